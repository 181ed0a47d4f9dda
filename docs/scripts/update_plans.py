"""Writes src/phone/numbering-plans.tsv from the metadata in the installed `phonenumbers` package."""

import re
from collections.abc import Iterable
from pathlib import Path

import phonenumbers
from phonenumbers import PhoneMetadata, PhoneNumberDesc

TABLE = Path(__file__).resolve().parents[2] / "src/phone/numbering-plans.tsv"
COLUMNS = "code regions trunk_prefix lengths mobile_lengths fixed_lengths exit_prefixes keeps_leading_zero".split()
NO_REGION = "001"
# The few that are longer pick a carrier's special service.
LONGEST_EXIT_PREFIX = 5


def metadata(code: int) -> list[PhoneMetadata]:
    """That of each region with this calling code, the main one first."""
    regions = phonenumbers.COUNTRY_CODE_TO_REGION_CODE[code]
    found = (PhoneMetadata.metadata_for_region_or_calling_code(code, region) for region in regions)
    return [region for region in found if region is not None]


def lengths(kinds: Iterable[PhoneNumberDesc | None]) -> str:
    found = {length for kind in kinds if kind is not None for length in kind.possible_length if length > 0}
    return ",".join(map(str, sorted(found)))


def exit_prefixes(region: PhoneMetadata) -> str:
    """Every short run of digits that the region's pattern matches."""
    if not region.international_prefix:
        return ""
    pattern = re.compile(region.international_prefix)
    runs = (f"{value:0{width}}" for width in range(1, LONGEST_EXIT_PREFIX + 1) for value in range(10**width))
    return ",".join(filter(pattern.fullmatch, runs))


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
    kinds = [kind for kind in vars(region).values() if isinstance(kind, PhoneNumberDesc)]
    example = any((kind.example_number or "").startswith("0") for kind in kinds)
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
        exit_prefixes(main),
        "yes" if keeps_leading_zero(main) else "no",
    ]


if __name__ == "__main__":
    credit = f"# Facts from the metadata of Google's libphonenumber {phonenumbers.__version__} (Apache-2.0)."
    rows = [COLUMNS, *map(row, sorted(phonenumbers.COUNTRY_CODE_TO_REGION_CODE))]
    TABLE.write_text("\n".join([credit, *("\t".join(cells) for cells in rows), ""]), encoding="utf-8")
