"""Writes src/phone/numbering-plans.tsv from the metadata in the installed `phonenumbers` package."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import phonenumbers
from phonenumbers import PhoneMetadata, PhoneNumberDesc

TABLE = Path(__file__).resolve().parents[2] / "src/phone/numbering-plans.tsv"
COLUMNS = [
    "code",
    "regions",
    "trunk_prefix",
    "lengths",
    "mobile_lengths",
    "fixed_lengths",
    "exit_prefixes",
    "local_lengths",
    "other_prefixes",
    "lost_zero",
    "keeps_leading_zero",
]
NO_REGION = "001"
# The few prefixes that are longer than these pick a carrier's special service.
LONGEST_EXIT_PREFIX = 5
LONGEST_OTHER_PREFIX = 4
# How many first digits tell a number that has lost its zero from one that has not.
LOST_ZERO_DIGITS = 3
# Fewer digits are more likely a local number or a short code.
LOST_ZERO_LENGTHS = range(7, 15)


def metadata(code: int) -> list[PhoneMetadata]:
    """That of each region with this calling code, the main one first."""
    regions = phonenumbers.COUNTRY_CODE_TO_REGION_CODE[code]
    found = (PhoneMetadata.metadata_for_region_or_calling_code(code, region) for region in regions)
    return [region for region in found if region is not None]


def lengths(kinds: Iterable[PhoneNumberDesc | None]) -> str:
    found = {length for kind in kinds if kind is not None for length in kind.possible_length if length > 0}
    return ",".join(map(str, sorted(found)))


@cache
def runs(width: int) -> list[str]:
    """Every run of this many digits."""
    return [f"{value:0{width}}" for value in range(10**width)]


def matches(pattern: str | None, longest: int) -> list[str]:
    """Every short run of digits that the pattern matches."""
    if not pattern:
        return []
    return [run for width in range(1, longest + 1) for run in filter(re.compile(pattern).fullmatch, runs(width))]


def other_prefixes(region: PhoneMetadata) -> list[str]:
    """What may be dialled in place of the trunk prefix. A pattern that rewrites the number is more than a prefix."""
    if region.national_prefix_transform_rule:
        return []
    found = matches(region.national_prefix_for_parsing, LONGEST_OTHER_PREFIX)
    return [prefix for prefix in found if prefix not in (region.national_prefix, "0")]


def kinds_of(region: PhoneMetadata) -> list[PhoneNumberDesc]:
    """Every kind of number that the region has."""
    kinds = [kind for kind in vars(region).values() if isinstance(kind, PhoneNumberDesc)]
    return [kind for kind in kinds if kind is not region.general_desc]


def has_number(kinds: Iterable[PhoneNumberDesc | None], start: str, length: int) -> bool:
    """Whether a number of one of these kinds has this start and length. Two more digits and a filling find one."""
    patterns = [kind.national_number_pattern for kind in kinds if kind is not None and length in kind.possible_length]
    numbers = [(start + more).ljust(length, filling)[:length] for more in runs(2) for filling in "058"]
    return any(any(map(re.compile(pattern).fullmatch, numbers)) for pattern in patterns if pattern)


def lost_zero(regions: list[PhoneMetadata]) -> list[str]:
    """The starts, each with its lengths, of digits that are a subscriber's number with a 0 before them, and no number
    without. They are listed only where that 0 is part of the number, or of a longer trunk prefix such as 06."""
    trunk = regions[0].national_prefix or ""
    if not (keeps_leading_zero(regions[0]) or (trunk.startswith("0") and trunk != "0")):
        return []
    subscribers = [kind for region in regions for kind in (region.mobile, region.fixed_line)]
    everything = [kind for region in regions for kind in kinds_of(region)]

    def entries(start: str) -> dict[str, list[int]]:
        if len(start) == LOST_ZERO_DIGITS:
            if not f"0{start}".startswith(trunk):
                return {start: []}
            national = f"0{start}".removeprefix(trunk)[:LOST_ZERO_DIGITS]
            restored = [n for n in LOST_ZERO_LENGTHS if has_number(subscribers, national, n + 1 - len(trunk))]
            # Digits that could be a number with its last digit dropped are left alone too.
            return {start: [n for n in restored if not any(has_number(everything, start, n + k) for k in (0, 1))]}
        below = {key: value for digit in "0123456789" for key, value in entries(start + digit).items()}
        first = next(iter(below.values()))
        return {start: first} if all(value == first for value in below.values()) else below

    found = (entry for digit in "123456789" for entry in entries(digit).items())
    return [f"{start}:{'/'.join(map(str, lengths))}" for start, lengths in found if lengths]


def can_begin_with_zero(kind: PhoneNumberDesc | None) -> bool:
    """Four more digits and a filling are enough to find such a number."""
    if kind is None or kind.national_number_pattern is None:
        return False
    pattern = re.compile(kind.national_number_pattern)
    starts = [f"0{value:04}" for value in range(10**4)]
    numbers = (start.ljust(length, "5")[:length] for length in kind.possible_length for start in starts)
    return any(map(pattern.fullmatch, numbers))


def keeps_leading_zero(region: PhoneMetadata) -> bool:
    """Whether there is no trunk prefix, and a subscriber's number or some service's example begins with 0."""
    example = any((kind.example_number or "").startswith("0") for kind in kinds_of(region))
    return not region.national_prefix and (example or any(map(can_begin_with_zero, [region.mobile, region.fixed_line])))


def row(code: int) -> list[str]:
    regions = metadata(code)
    main = regions[0]
    return [
        str(code),
        ",".join(region.id for region in regions if region.id != NO_REGION),
        main.national_prefix or "",
        lengths(region.general_desc for region in regions),
        lengths(region.mobile for region in regions),
        lengths(region.fixed_line for region in regions),
        ",".join(matches(main.international_prefix, LONGEST_EXIT_PREFIX)),
        ",".join(map(str, main.fixed_line.possible_length_local_only if main.fixed_line else ())),
        ",".join(other_prefixes(main)),
        ",".join(lost_zero(regions)),
        "yes" if keeps_leading_zero(main) else "no",
    ]


if __name__ == "__main__":
    credit = f"# Facts from the metadata of Google's libphonenumber {phonenumbers.__version__} (Apache-2.0)."
    rows = [COLUMNS, *map(row, sorted(phonenumbers.COUNTRY_CODE_TO_REGION_CODE))]
    TABLE.write_text("\n".join([credit, *("\t".join(cells) for cells in rows), ""]), encoding="utf-8")
