"""Seeded inputs for the benchmarks: `generate.py KIND SIZE FILE`."""

import json
import random
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

import xlsxwriter

Lines = Iterator[str]
COLUMNS = ["sid", "from", "to", "body", "date_sent", "direction"]
CHANNELS = ["app", "call", "sms", "tv", "web"]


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


def records(rng: random.Random, messages: int) -> Iterator[tuple[str, str, str, str, datetime, str]]:
    """A gateway's two hours, nearly in order: 4 senders for every 9 messages, and one body in 16 with a comma."""
    start = datetime(2026, 3, 13, 19)
    times = [start + timedelta(seconds=second) for second in range(7203)]
    for index in range(messages):
        sender, second = rng.randrange(messages * 53 // 100), index * 7200 // messages + rng.choice([0, 0, 0, 1, 2])
        number = f"+98{910 + sender % 30}{1_000_000 + sender // 30 * 7919 % 9_000_000}"
        # One sender's votes within a second are alike, since the peers break no ties.
        vote = "1112223344"[(sender * 2_654_435_761 >> 9 ^ second) % 10]
        body = rng.choice(["2, please", 'I say "3"', "hi,\nwho won?"]) if rng.random() < 1 / 16 else vote
        ends = ("3000190", number, "outbound-reply") if rng.random() < 0.01 else (number, "3000190", "inbound")
        yield f"SM{rng.getrandbits(56):014x}", ends[0], ends[1], body, times[second], ends[2]


def export(rng: random.Random, messages: int) -> Lines:
    yield ",".join(COLUMNS) + "\n"
    for sid, sender, to, body, time, direction in records(rng, messages):
        cell = body if len(body) == 1 else '"' + body.replace('"', '""') + '"'
        yield f"{sid},{sender},{to},{cell},{time.isoformat()}Z,{direction}\n"


def millis(rng: random.Random, messages: int) -> Lines:
    """The export with milliseconds in its times."""
    rows = export(rng, messages)
    yield next(rows)
    for row in rows:
        yield row.replace("Z,", f".{rng.randrange(1000):03}Z,")


def channels(rng: random.Random, messages: int) -> Lines:
    """The export with a seventh column of five values. Two messages in three come by their sender's usual channel."""
    rows = export(rng, messages)
    yield next(rows).replace("\n", ",channel\n")
    for index, row in enumerate(rows):
        usual = CHANNELS[int(row.split(",")[1]) % len(CHANNELS)]
        channel = usual if rng.random() < 0.6 else rng.choice(CHANNELS)
        # Groups are listed in order of first appearance, so the first rows fix the order that the peers print.
        yield f"{row[:-1]},{CHANNELS[index] if index < len(CHANNELS) else channel}\n"


def gateway(rng: random.Random, messages: int) -> Lines:
    """The export's senders, votes and times as a gateway's log, which needs a pattern. Every line is a message."""
    for sid, sender, to, body, time, direction in records(rng, messages):
        number = sender if direction == "inbound" else to
        text = body if len(body) == 1 else "hello"
        yield f"VOTE {time.isoformat()}Z Round:1 Choice:{text} MSISDN:{number} GUID:{sid}\n"


def objects(rng: random.Random, messages: int) -> Lines:
    """The export as JSON Lines."""
    for *cells, time, direction in records(rng, messages):
        yield json.dumps(dict(zip(COLUMNS, [*cells, f"{time.isoformat()}Z", direction], strict=True))) + "\n"


def workbook(rng: random.Random, messages: int, path: str) -> None:
    """The export as Excel saves it: with shared strings, and times as day numbers."""
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, COLUMNS)
        for row, cells in enumerate(records(rng, messages), 1):
            sheet.write_row(row, 0, cells)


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
    kind.__name__: kind for kind in (log, export, millis, channels, gateway, objects, numbers, groups, edges, messages)
}

if __name__ == "__main__":
    kind, size, path = sys.argv[1:]
    if kind == "workbook":
        workbook(random.Random(2026), int(size), path)
    else:
        with open(path, "w", encoding="ascii") as file:
            file.writelines(KINDS[kind](random.Random(2026), int(size)))
