"""Writes fixtures/libreoffice/: one seeded vote as LibreOffice saves it in each format, and its result.

The result is worked out here, without the program. It needs `soffice`; the tests do not.
"""

import json
import random
import subprocess
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[2] / "fixtures/libreoffice"
OPENS, CLOSES = datetime(2026, 3, 13, 19, 58), datetime(2026, 3, 13, 20, 0)
CHOICES = ["Zoë", "Bo Li", "3"]

PREFIXES = {"office": "office", "table": "table", "text": "text", "style": "style", "number": "datastyle"}
CLOCK = (
    '<number:hours number:style="long"/><number:text>:</number:text><number:minutes number:style="long"/>'
    '<number:text>:</number:text><number:seconds number:style="long" number:decimal-places="1"/>'
)
DAY = (
    '<number:year number:style="long"/><number:text>-</number:text><number:month number:style="long"/>'
    '<number:text>-</number:text><number:day number:style="long"/><number:text> </number:text>'
)
STYLES = (
    f'<number:date-style style:name="full">{DAY}{CLOCK}</number:date-style>'
    f'<number:time-style style:name="clock">{CLOCK}</number:time-style>'
    '<style:style style:name="full" style:family="table-cell" style:data-style-name="full"/>'
    '<style:style style:name="clock" style:family="table-cell" style:data-style-name="clock"/>'
)
COVERED = "<table:covered-table-cell/>"


class Message(NamedTuple):
    time: datetime
    sender: int
    text: str


def text(value: str, spans: str = "") -> str:
    return f'<table:table-cell office:value-type="string" {spans}><text:p>{value}</text:p></table:table-cell>'


def number(value: int, spans: str = "") -> str:
    return f'<table:table-cell office:value-type="float" office:value="{value}" {spans}/>'


def moment(value: datetime) -> str:
    date = f'office:value-type="date" office:date-value="{value.isoformat()}"'
    return f'<table:table-cell table:style-name="full" {date}/>'


def clock(value: datetime) -> str:
    """A date and time of which only the clock is shown."""
    days = (value - datetime(1899, 12, 30)) / timedelta(days=1)
    return f'<table:table-cell table:style-name="clock" office:value-type="float" office:value="{days!r}"/>'


def save(name: str, rows: list[list[str]], formats: list[str]) -> None:
    """Has LibreOffice open a flat sheet of these cells, and save it in each format."""
    spaces = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in PREFIXES.items())
    table = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    document = (
        f'<?xml version="1.0"?>\n<office:document {spaces} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f"<office:automatic-styles>{STYLES}</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="Votes">{table}</table:table></office:spreadsheet></office:body></office:document>'
    )
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / f"{name}.fods"
        source.write_text(document, encoding="utf-8")
        for kind in formats:
            subprocess.run(["soffice", "--headless", "--convert-to", kind, "--outdir", FOLDER, source], check=True)


def vote() -> list[Message]:
    """Messages every few tenths of a second around the window, some in the last half second before each of its ends."""
    rng = random.Random(18)
    tenths = sorted({*rng.sample(range(-100, 1300), 150), -4, 0, 1196, 1200})
    return [
        Message(OPENS + timedelta(milliseconds=100 * at), 12025550100 + rng.randrange(90), rng.choice([*CHOICES, "hi"]))
        for at in tenths
    ]


def result(messages: list[Message]) -> dict[str, object]:
    inside = [message for message in messages if OPENS <= message.time < CLOSES]
    first = {message.sender: message.text for message in reversed(inside) if message.text in CHOICES}
    return {
        "votes": [list(first.values()).count(choice) for choice in CHOICES],
        "participants": len({message.sender for message in inside}),
        "outside-window": len(messages) - len(inside),
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    messages = vote()
    header = [text("time"), text("phone"), text("text")]
    rows = [[moment(m.time), number(m.sender), number(3) if m.text == "3" else text(m.text)] for m in messages]
    title = [text("The final", 'table:number-columns-spanned="3"'), COVERED, COVERED]
    utf8_csv = "csv:Text - txt - csv (StarCalc):44,34,76"
    save("vote", [title, header, *rows, [text("Total"), number(len(rows))]], ["xlsx", "xls", "ods", utf8_csv])
    lines = [f"{m.time.isoformat()}  IN\tfrom=+{m.sender} text={m.text}\n" for m in messages]
    (FOLDER / "vote.log").write_text("".join(lines), encoding="utf-8")
    (FOLDER / "expected.json").write_text(json.dumps(result(messages)) + "\n")

    times = [clock(OPENS + timedelta(seconds=20 * step)) for step in range(4)]
    merged = [
        header,
        [times[0], number(12025550101, 'table:number-rows-spanned="3"'), text("1")],
        [times[1], COVERED, text("2", 'table:number-rows-spanned="2"')],
        [times[2], COVERED, COVERED],
        [times[3], number(12025550102), text("1")],
    ]
    save("merged", merged, ["xlsx", "xls", "ods"])


if __name__ == "__main__":
    main()
