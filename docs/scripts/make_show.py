"""Writes the example show in fixtures/show: a made-up vote, as three operators would hand it over.

It also works out the result from what it planted, without tallygram, into expected.json.
All numbers are from the 555-01xx range, which is kept for fiction. It needs XlsxWriter.
"""

import csv
import json
import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import xlsxwriter

FOLDER = Path(__file__).resolve().parents[2] / "fixtures" / "show"
OPENS = datetime(2026, 5, 9, 0, 0, tzinfo=UTC)  # 20:00 in New York
MINUTES = 60
CAP = 3
NAMES = ["Iris", "Kofi", "Luz", "Omar"]
NOISE = ["STOP", "who is winning?", "love this show", "vote", "5", "VOTE 12"]


@dataclass
class Message:
    sender: str
    time: datetime
    choice: int | None
    operator: str
    billed: bool = True


def plant(dice: random.Random) -> tuple[list[Message], list[str]]:
    """The messages in the order of time, and the staff's numbers."""
    areas = [area for area in range(201, 990) if area % 100 != 11 and area // 10 % 10 != 9]
    numbers = [f"{area}55501{line:02}" for area in areas if area != 646 for line in range(100)]
    messages = []
    audience = dice.sample(numbers, 1900)
    for sender in audience:
        choice = dice.choices(range(4), [36, 30, 20, 14])[0]
        operator = dice.choice(["alpha", "alpha", "beta", "gamma"])
        second = dice.triangular(-200, MINUTES * 60 + 400, 900)
        for _ in range(dice.choices([1, 2, 3, 5], [66, 20, 9, 5])[0]):
            meant = None if operator != "gamma" and dice.random() < 0.04 else choice
            billed = operator != "alpha" or dice.random() > 0.02
            messages.append(Message(sender, OPENS + timedelta(seconds=int(second)), meant, operator, billed))
            second += 3 + dice.expovariate(1 / 40)
    # A hundred consecutive numbers each send all their votes to Kofi in the last quarter of an hour.
    for line in range(100):
        second = 2700 + dice.randrange(780)
        times = [OPENS + timedelta(seconds=second + 9 * vote) for vote in range(CAP)]
        messages += [Message(f"64655501{line:02}", time, 1, "beta") for time in times]
    return sorted(messages, key=lambda message: message.time), sorted(audience[:8])


def text(dice: random.Random, choice: int | None) -> str:
    if choice is None:
        return dice.choice(NOISE)
    name, number = NAMES[choice], choice + 1
    return dice.choice([f"VOTE {number}", f"vote{number}", f"{number}", name, f"Vote {name.lower()}!"])


def write_alpha(dice: random.Random, messages: list[Message]) -> int:
    """Two exports with ids, which overlap. Gives the number of billed rows that stand in both."""
    rows = [
        [
            f"A{index + 7001}",
            f"1{m.sender}",
            text(dice, m.choice),
            f"{m.time:%FT%TZ}",
            "billed" if m.billed else "failed",
        ]
        for index, m in enumerate(messages)
    ]
    middle = len(rows) // 2
    for name, part in [("alpha-1.csv", rows[: middle + 30]), ("alpha-2.csv", rows[middle - 30 :])]:
        with (FOLDER / name).open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(
                [["Ticket", "Handset", "Payload", "Logged", "Charge"], *part]
            )
    return sum(message.billed for message in messages[middle - 30 : middle + 30])


def write_beta(dice: random.Random, messages: list[Message]) -> None:
    """A workbook with a title, numbers as number cells, and Chicago's date and time apart."""
    with xlsxwriter.Workbook(FOLDER / "beta.xlsx") as book:
        book.set_properties({"created": datetime(2026, 5, 9, tzinfo=UTC)})
        sheet = book.add_worksheet("Inbound")
        day, clock = book.add_format({"num_format": "m/d/yy"}), book.add_format({"num_format": "h:mm AM/PM"})
        sheet.write(0, 0, "Inbound traffic, short code 55512")
        sheet.write_row(2, 0, ["Day", "Clock", "Subscriber", "Message"])
        for row, message in enumerate(messages, 3):
            local = message.time.astimezone(ZoneInfo("America/Chicago"))
            sheet.write_datetime(row, 0, local.date(), day)
            sheet.write_datetime(row, 1, local.time(), clock)
            sheet.write_number(row, 2, int(message.sender))
            sheet.write_string(row, 3, text(dice, message.choice))


def write_gamma(messages: list[Message]) -> None:
    """JSON Lines, newest first, in which each contestant has a short code."""
    with (FOLDER / "gamma.jsonl").open("w") as file:
        for m in reversed(messages):
            row = {"ts": int(m.time.timestamp()), "msisdn": f"+1{m.sender}", "to": 55521 + (m.choice or 0)}
            print(json.dumps(row), file=file)


def result(messages: list[Message], staff: list[str], copies: int) -> dict[str, object]:
    fates = Counter({"duplicate": copies, "filtered": 60 - copies})
    votes, used = [0] * len(NAMES), Counter[str]()
    for message in messages:
        if not message.billed:
            fate = "filtered"
        elif not OPENS <= message.time < OPENS + timedelta(minutes=MINUTES):
            fate = "outside-window"
        elif message.sender in staff:
            fate = "barred"
        else:
            fate = (
                "invalid-content" if message.choice is None else "repeat" if used[message.sender] == CAP else "counted"
            )
            used[message.sender] += fate == "counted"
            if message.choice is not None:
                votes[message.choice] += fate == "counted"
        fates[fate] += 1
    return {"votes": votes, "participants": len(used), "fates": fates}


def main() -> None:
    dice = random.Random(9)
    messages, staff = plant(dice)
    of = {name: [message for message in messages if message.operator == name] for name in ["alpha", "beta", "gamma"]}
    copies = write_alpha(dice, of["alpha"])
    write_beta(dice, of["beta"])
    write_gamma(of["gamma"])
    listed = [f"({number[:3]}) {number[3:6]}-{number[6:]}\n" for number in staff]
    (FOLDER / "staff.txt").write_text("# The production's own phones\n" + "".join(listed))
    (FOLDER / "expected.json").write_text(json.dumps(result(messages, staff, copies)) + "\n")


if __name__ == "__main__":
    main()
