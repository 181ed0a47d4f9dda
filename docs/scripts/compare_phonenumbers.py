"""Compares `tallygram check --loose` with the `phonenumbers` package, on generated numbers of every region.

Usage: compare_phonenumbers.py TALLYGRAM

Each number is one that the package calls a valid mobile or fixed one, so its complete form is known. Both read it in
each way of writing it. The default country is its own, or for the ways from abroad a random one.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

NUMBERS_OF_EACH_KIND = 20
TRIES = 4000
KINDS = {"mobile": PhoneNumberType.MOBILE, "fixed": PhoneNumberType.FIXED_LINE}
REGIONS = sorted(phonenumbers.SUPPORTED_REGIONS)


class Case(NamedTuple):
    home: str
    text: str
    way: str
    kind: str
    complete: str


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


def cases() -> Iterator[Case]:
    rng = random.Random(1)
    for region in REGIONS:
        for name, kind in KINDS.items():
            for number in numbers(rng, region, kind):
                for way, home, text in spellings(rng, region, number):
                    yield Case(home, text, way, name, e164(number)[1:])


def by_package(case: Case) -> str | None:
    try:
        return e164(phonenumbers.parse(case.text, case.home))[1:]
    except phonenumbers.NumberParseException:
        return None


def by_tallygram(program: str, home: str, texts: list[str]) -> list[str | None]:
    command = [program, "check", "--loose", "--format", "json", "--country", home]
    ran = subprocess.run(command, input="\n".join(texts), capture_output=True, encoding="utf-8", check=False)
    if ran.returncode > 1:
        sys.exit(ran.stderr)
    return [json.loads(line)["complete"] for line in ran.stdout.splitlines()]


def main(program: str) -> None:
    at_home: dict[str, list[Case]] = defaultdict(list)
    for case in cases():
        at_home[case.home].append(case)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    misses: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for home, group in at_home.items():
        for case, ours in zip(group, by_tallygram(program, home, [case.text for case in group]), strict=True):
            theirs = by_package(case)
            outcome = "right" if ours == case.complete else "refused" if ours is None else "misread"
            for row in (case.way, "all"):
                counts[row].update(["spellings", outcome])
                counts[row].update({"package right": theirs == case.complete, "agree": ours == theirs})
            if outcome != "right":
                misses[case.way, case.kind, outcome].append(f"{home} `{case.text}` {ours} (package: {theirs})")

    columns = ["spellings", "right", "refused", "misread", "package right", "agree"]
    print(f"phonenumbers {phonenumbers.__version__}, {len(REGIONS)} regions\n")
    print("| written | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    for way in sorted(counts, key=lambda way: way == "all"):
        print(f"| {way} | " + " | ".join(f"{counts[way][column]:,}" for column in columns) + " |")
    for key, examples in sorted(misses.items()):
        homes = Counter(example[:2] for example in examples).most_common(12)
        print(f"\n{', '.join(key)}: {len(examples)}; most in", ", ".join(f"{home} ({count})" for home, count in homes))
        for home, _ in homes[:6]:
            print("   ", next(example for example in examples if example.startswith(home)))


if __name__ == "__main__":
    main(*sys.argv[1:])
