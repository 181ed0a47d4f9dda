"""Seeded inputs for the benchmarks: `generate.py KIND SIZE FILE`."""

import random
import sys
from collections.abc import Callable, Iterator

Lines = Iterator[str]


def spelling(rng: random.Random, sender: int) -> str:
    """One of four spellings of a mobile number. Multiplying scatters the senders over the range."""
    area, local = 910 + sender % 30, 1_000_000 + sender // 30 * 7919 % 9_000_000
    head, tail = divmod(local, 10_000)
    match rng.getrandbits(2):
        case 0:
            return f"0{area}{local}"
        case 1:
            return f"+98{area}{local}"
        case 2:
            return f"+98({area}){head}-{tail:04}"
        case _:
            return f"0{area}-{head}-{tail:04}"


def log(rng: random.Random, messages: int) -> Lines:
    """A log in which 36 senders write for every 100 messages, and one content in ten is no vote."""
    contents = ["1", "2", "3", "4"] * 9 + ["", "5", "12", "hello"]
    for _ in range(messages):
        yield f"{spelling(rng, rng.randrange(messages * 39 // 100))}:{rng.choice(contents)}\n"


def numbers(rng: random.Random, count: int) -> Lines:
    for _ in range(count):
        yield spelling(rng, rng.randrange(10**8)) + "\n"


def word(rng: random.Random) -> str:
    return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(3, 9)))


def groups(rng: random.Random, count: int) -> Lines:
    """Contest groups, with sizes spread evenly up to the contest's limits."""
    words = [word(rng) for _ in range(5000)]
    for _ in range(count):
        people = rng.randint(2, 20)
        yield f"{people}\n"
        for person in range(1, people + 1):
            others = [other for other in range(1, people + 1) if other != person]
            friends = rng.sample(others, rng.randint(1, max(1, people // 2)))
            yield " ".join(map(str, [*friends, 0])) + "\n"
        for _ in range(rng.randint(1, 100)):
            low, high = sorted(rng.choices(range(11), k=2))
            yield f"{rng.randint(1, people)} {low} {high} {' '.join(rng.choices(words, k=3))}\n"
        yield "0\n"
        yield from (name.title() + "\n" for name in rng.choices(words, k=people))
    yield "0\n"


def edges(rng: random.Random, people: int) -> Lines:
    """Ten edges a person, in random order. A few people send much, as in real networks."""
    for _ in range(people * 10):
        yield f"{int(people * rng.random() ** 2) * 7919 % people} {rng.randrange(people)}\n"


def messages(rng: random.Random, people: int) -> Lines:
    """100 messages for `edges`, from its busier people."""
    for _ in range(100):
        low, high = sorted(rng.choices(range(30), k=2))
        yield f"{rng.randrange(people // 10) * 7919 % people} {low} {high} poor rich millionaire\n"


KINDS: dict[str, Callable[[random.Random, int], Lines]] = {
    kind.__name__: kind for kind in (log, numbers, groups, edges, messages)
}

if __name__ == "__main__":
    kind, size, path = sys.argv[1:]
    with open(path, "w", encoding="ascii") as file:
        file.writelines(KINDS[kind](random.Random(2026), int(size)))
