"""Compares `tallygram check --loose` with the `phonenumbers` package, on generated numbers of every region.

Usage: compare_phonenumbers.py TALLYGRAM

Each number is one that the package calls a valid mobile or fixed one, so its complete form is known. Both read it in
each way of writing it. The default country is its own, or for the ways from abroad a random one. Then both read its
national spelling with each kind of slip, and must not make a possible number of another country of it in silence.
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

NUMBERS_OF_EACH_KIND = 20
TRIES = 4000
KINDS = {"mobile": PhoneNumberType.MOBILE, "fixed": PhoneNumberType.FIXED_LINE}
REGIONS = sorted(phonenumbers.SUPPORTED_REGIONS)

WARNED_LINE = re.compile(r"^warning\[.*\n *--> .*:(\d+):\d+$", re.MULTILINE)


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
    warned: bool = False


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
    yield "no plus, abroad", abroad, complete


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
    return valid, mistyped


def by_package(case: Case) -> Result:
    try:
        number = phonenumbers.parse(case.text, case.home)
    except phonenumbers.NumberParseException:
        return Result(None)
    return Result(e164(number)[1:], phonenumbers.is_possible_number(number))


def by_tallygram(program: str, home: str, texts: list[str]) -> Iterator[Result]:
    command = [program, "check", "--loose", "--format", "json", "--country", home]
    ran = subprocess.run(command, input="\n".join(texts), capture_output=True, encoding="utf-8", check=False)
    if ran.returncode > 1:
        sys.exit(ran.stderr)
    warned = set(map(int, WARNED_LINE.findall(ran.stderr)))
    for line, record in enumerate(map(json.loads, ran.stdout.splitlines()), 1):
        yield Result(record["complete"], record["possible"], line in warned)


def results(program: str, all_cases: list[Case]) -> Iterator[tuple[Case, Result, Result]]:
    """Each case, with tallygram's result and the package's."""
    at_home: dict[str, list[Case]] = defaultdict(list)
    for case in all_cases:
        at_home[case.home].append(case)
    for home, group in at_home.items():
        for case, ours in zip(group, by_tallygram(program, home, [case.text for case in group]), strict=True):
            yield case, ours, by_package(case)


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
    """The same for a mistyped one, which is a miss if it changes country in silence."""
    code = str(phonenumbers.country_code_for_region(case.home))

    def is_foreign(result: Result) -> bool:
        return result.possible and result.complete is not None and not result.complete.startswith(code)

    silent = is_foreign(ours) and not ours.warned
    return {
        "foreign, silent": silent,
        "foreign, warned": is_foreign(ours) and ours.warned,
        "recovered": ours.complete == case.complete,
        "package foreign": is_foreign(theirs),
        "package recovered": theirs.complete == case.complete,
    }, silent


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


def main(program: str) -> None:
    print(f"phonenumbers {phonenumbers.__version__}, {len(REGIONS)} regions")
    valid, mistyped = cases()
    report(results(program, valid), judge_valid)
    report(results(program, mistyped), judge_mistyped)


if __name__ == "__main__":
    main(*sys.argv[1:])
