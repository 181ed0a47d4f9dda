"""Compares `tallygram check` with the `phonenumbers` package, on generated numbers of every region.

Usage: compare_phonenumbers.py TALLYGRAM

Each number is one that the package calls a valid mobile or fixed one, so its complete form is known. Both read it in
each way of writing it. The default country is its own, or a random one if it is dialled from abroad; a number from
abroad without its `+` is read with `--country none`. Then both read its national spelling with each kind of slip, and
must not make a possible number of another country of it. Last, `--assigned` is held against the package's
`is_valid_number`, `number_type` and `region_code_for_number`, on numbers of every type and on their neighbours.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

NUMBERS_OF_EACH_KIND = 20
TRIES = 4000
KINDS = {"mobile": PhoneNumberType.MOBILE, "fixed": PhoneNumberType.FIXED_LINE}
REGIONS = sorted(phonenumbers.SUPPORTED_REGIONS)
NEIGHBOURS = 20
EXTENSIONS = [" x{}", " ext. {}", ";ext={}", "#{}"]
TYPE_NAMES = {
    PhoneNumberType.FIXED_LINE: "fixed",
    PhoneNumberType.MOBILE: "mobile",
    PhoneNumberType.FIXED_LINE_OR_MOBILE: "fixed-or-mobile",
    PhoneNumberType.TOLL_FREE: "toll-free",
    PhoneNumberType.PREMIUM_RATE: "premium-rate",
    PhoneNumberType.SHARED_COST: "shared-cost",
    PhoneNumberType.VOIP: "voip",
    PhoneNumberType.PERSONAL_NUMBER: "personal",
    PhoneNumberType.PAGER: "pager",
    PhoneNumberType.UAN: "universal-access",
    PhoneNumberType.VOICEMAIL: "voicemail",
}


class Case(NamedTuple):
    home: str
    text: str
    way: str
    kind: str
    complete: str


class Result(NamedTuple):
    """What one tool made of a case. The complete form is None if it refused the text."""

    complete: str | None
    possible: bool = False


Spellings = Callable[[random.Random, str, PhoneNumber], Iterator[tuple[str, str, str]]]


def e164(number: PhoneNumber) -> str:
    return str(phonenumbers.format_number(number, PhoneNumberFormat.E164))


def numbers(rng: random.Random, region: str, kind: int) -> list[PhoneNumber]:
    """Valid numbers of this kind: a random walk from the package's example, which changes digits and length."""
    example = phonenumbers.example_number_for_type(region, kind)
    if example is None:
        return []
    found = {phonenumbers.national_significant_number(example): example}
    for _ in range(TRIES):
        start = rng.choice(list(found))
        length = len(start) + rng.choice([-1, 0, 0, 1])
        kept = start[: rng.randrange(length)]
        digits = kept + "".join(rng.choices("0123456789", k=length - len(kept)))
        zeros = len(digits) - len(digits.lstrip("0"))
        number = PhoneNumber(example.country_code, int(digits), None, zeros > 0 or None, zeros if zeros > 1 else None)
        is_kind = phonenumbers.number_type(number) in (kind, PhoneNumberType.FIXED_LINE_OR_MOBILE)
        if is_kind and phonenumbers.is_valid_number_for_region(number, region):
            found[digits] = number
        if len(found) >= 5 * NUMBERS_OF_EACH_KIND:
            break
    return rng.sample(list(found.values()), min(len(found), NUMBERS_OF_EACH_KIND))


def examples(region: str) -> Iterator[PhoneNumber]:
    """The package's example of each type of number that the region has."""
    for kind in sorted(phonenumbers.supported_types_for_region(region)):
        if example := phonenumbers.example_number_for_type(region, kind):
            yield example


def spellings(rng: random.Random, region: str, number: PhoneNumber) -> Iterator[tuple[str, str, str]]:
    """The way of writing, the default region, and the text."""
    complete, abroad = e164(number)[1:], rng.choice(REGIONS)
    yield "E.164", region, f"+{complete}"
    yield "international", region, phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL)
    yield "tel: URI", region, phonenumbers.format_number(number, PhoneNumberFormat.RFC3966)
    yield "national", region, phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
    yield "national, no trunk prefix", region, phonenumbers.national_significant_number(number)
    yield "no plus, at home", region, complete
    # The package prints `~` where the caller waits for a tone.
    dialled = phonenumbers.format_out_of_country_calling_number(number, abroad).replace("~", " ")
    yield "dialled from abroad", abroad, dialled
    yield "no plus, abroad", "none", complete


def slips(rng: random.Random, region: str, number: PhoneNumber) -> Iterator[tuple[str, str, str]]:
    """The kind of slip, the default region, and the mistyped national spelling."""
    national = phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
    bare = phonenumbers.normalize_digits_only(national)
    for text, style in ((national, ""), (bare, ", no separators")):
        places = [at for at, character in enumerate(text) if character.isdigit()]
        at = rng.choice([*places, len(text)])
        yield f"a digit added{style}", region, text[:at] + rng.choice("0123456789") + text[at:]
        at = rng.choice(places)
        yield f"a digit dropped{style}", region, text[:at] + text[at + 1 :]
    if bare.startswith("0"):
        yield "the first zero lost", region, bare[1:]
    code, rest = phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL)[1:].split(" ", 1)
    yield "the home code in parentheses", region, f"({code}) {rest}"


def cases() -> tuple[list[Case], list[Case]]:
    """The valid spellings and the mistyped ones, of the same numbers."""
    valid: list[Case] = []
    mistyped: list[Case] = []
    rng = random.Random(1)
    writers: list[tuple[list[Case], Spellings, random.Random]] = [
        (valid, spellings, rng),
        (mistyped, slips, random.Random(2)),
    ]
    for region in REGIONS:
        for name, kind in KINDS.items():
            for number in numbers(rng, region, kind):
                for found, write, dice in writers:
                    written = write(dice, region, number)
                    found.extend(Case(home, text, way, name, e164(number)[1:]) for way, home, text in written)
        for example in examples(region):
            text = phonenumbers.format_number(example, PhoneNumberFormat.NATIONAL)
            valid.append(Case(region, text, "the example of each type, national", "any", e164(example)[1:]))
    return valid, mistyped


def by_package(case: Case) -> Result:
    try:
        number = (
            phonenumbers.parse(f"+{case.text}") if case.home == "none" else phonenumbers.parse(case.text, case.home)
        )
    except phonenumbers.NumberParseException:
        return Result(None)
    return Result(e164(number)[1:], phonenumbers.is_possible_number(number))


def by_tallygram(program: str, options: list[str], texts: list[str]) -> list[dict[str, Any]]:
    command = [program, "check", "--format", "json", *options]
    ran = subprocess.run(command, input="\n".join(texts), capture_output=True, encoding="utf-8", check=False)
    if ran.returncode > 1:
        sys.exit(ran.stderr)
    return [json.loads(line) for line in ran.stdout.splitlines()]


def results(program: str, all_cases: list[Case]) -> Iterator[tuple[Case, Result, Result]]:
    """Each case, with tallygram's result and the package's."""
    at_home: dict[str, list[Case]] = defaultdict(list)
    for case in all_cases:
        at_home[case.home].append(case)
    for home, group in at_home.items():
        for case, ours in zip(
            group, by_tallygram(program, ["--country", home], [case.text for case in group]), strict=True
        ):
            yield case, Result(ours["complete"], ours["possible"]), by_package(case)


def judge_valid(case: Case, ours: Result, theirs: Result) -> tuple[dict[str, bool], bool]:
    """The columns in which a valid spelling counts, and whether it is a miss."""
    right = ours.complete == case.complete
    return {
        "right": right,
        "refused": ours.complete is None,
        "misread": not right and ours.complete is not None,
        "package right": theirs.complete == case.complete,
        "agree": ours.complete == theirs.complete,
    }, not right


def judge_mistyped(case: Case, ours: Result, theirs: Result) -> tuple[dict[str, bool], bool]:
    """The same for a mistyped one, which is a miss if it changes country."""
    code = str(phonenumbers.country_code_for_region(case.home))

    def is_foreign(result: Result) -> bool:
        return result.possible and result.complete is not None and not result.complete.startswith(code)

    return {
        "foreign": is_foreign(ours),
        "recovered": ours.complete == case.complete,
        "package foreign": is_foreign(theirs),
        "package recovered": theirs.complete == case.complete,
    }, is_foreign(ours)


def report(
    found: Iterator[tuple[Case, Result, Result]], judge: Callable[[Case, Result, Result], tuple[dict[str, bool], bool]]
) -> None:
    """Prints a table with a row for each way of writing, and then examples of the misses."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    misses: dict[tuple[str, str], list[str]] = defaultdict(list)
    for case, ours, theirs in found:
        cells, is_miss = judge(case, ours, theirs)
        for row in (case.way, "all"):
            counts[row].update({"spellings": 1, **{column: int(holds) for column, holds in cells.items()}})
        if is_miss:
            misses[case.way, case.kind].append(
                f"{case.home} `{case.text}` {ours.complete} (package: {theirs.complete})"
            )

    columns = list(counts["all"])
    print("\n| written | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    for way in sorted(counts, key=lambda way: way == "all"):
        print(f"| {way} | " + " | ".join(f"{counts[way][column]:,}" for column in columns) + " |")
    for key, examples in sorted(misses.items()):
        homes = Counter(example[:2] for example in examples).most_common(12)
        print(f"\n{', '.join(key)}: {len(examples)}; most in", ", ".join(f"{home} ({count})" for home, count in homes))
        for home, _ in homes[:6]:
            print("   ", next(example for example in examples if example.startswith(home)))


def neighbours(rng: random.Random) -> Iterator[str]:
    """Each example with other last digits, and now and then a digit more or fewer; plain, and with an extension."""
    for region in REGIONS:
        for example in examples(region):
            national = phonenumbers.national_significant_number(example)
            for _ in range(NEIGHBOURS):
                length = len(national) + rng.choice([-1, 0, 0, 0, 0, 1])
                kept = national[: rng.randrange(length)]
                text = f"+{example.country_code} {kept}" + "".join(rng.choices("0123456789", k=length - len(kept)))
                yield text
                yield text + rng.choice(EXTENSIONS).format(rng.randrange(10_000))


def verdict_of_package(text: str) -> tuple[str, list[str | None]]:
    """The class of a number; and for a valid one its E.164 form, type, region and extension."""
    number = phonenumbers.parse(text)
    if not phonenumbers.is_valid_number(number):
        is_possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
        return "unassigned" if is_possible else "impossible", [None] * 4
    kind, region = TYPE_NAMES[phonenumbers.number_type(number)], phonenumbers.region_code_for_number(number)
    return "valid", [e164(number), kind, region, number.extension]


def report_ranges(program: str) -> None:
    """Prints how often `--assigned` agrees with the package, and then where it does not."""
    texts = list(neighbours(random.Random(3)))
    total: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    misses = []
    for text, record in zip(texts, by_tallygram(program, ["--loose", "--assigned"], texts), strict=True):
        row, theirs = verdict_of_package(text)
        ours = [record[field] for field in ("e164", "type", "region", "extension")]
        total.update([row, "all"])
        if ours == theirs:
            agreed.update([row, "all"])
        else:
            misses.append(f"    `{text}` {ours} (package: {theirs})")
    print("\n| the package says | numbers | agree |\n|---|--:|--:|")
    for row in ("valid", "unassigned", "impossible", "all"):
        print(f"| {row} | {total[row]:,} | {agreed[row]:,} |")
    print("", *misses, sep="\n")


def main(program: str) -> None:
    print(f"phonenumbers {phonenumbers.__version__}, {len(REGIONS)} regions")
    valid, mistyped = cases()
    report(results(program, valid), judge_valid)
    report(results(program, mistyped), judge_mistyped)
    report_ranges(program)


if __name__ == "__main__":
    main(*sys.argv[1:])
