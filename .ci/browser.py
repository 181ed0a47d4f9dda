"""Checks reports in a real browser. Run it through .ci/browser.

On a phone, on a desktop, in dark mode, in high contrast and in print, each report must fetch nothing, run nothing, keep
within the width, hide no figure, let no text overlap another or break within a word, stand out from its background,
and show the figures that the same review gives as JSON.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

PROJECT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ["TALLYGRAM"]).resolve()
# In print, the width is that of A4 between the margins.
WIDTHS = {"small phone": 320, "phone": 360, "desktop": 1100, "dark": 360, "high contrast": 360, "print": 665}
START = datetime(2026, 3, 13, 19, tzinfo=UTC)
HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</svg><script>alert(1)</script>",
    "\u202eright\x1b[31m",
    "W" * 150,
    "'&amp;",
]
ENGLISH = ["Mohammed Rahman", "Alexandra Whitfield", "Siobhán O'Connor", "Wolfgang Mayer", "Priya Ramaswamy", "Li Na"]
PERSIAN = ["علی\u200cرضا محمدی", "مریم حسین\u200cزاده (تهران)", "گروه موسیقی ۳", "بهار اسفندیاری!", "محمدرضا طباطبایی"]

# Every word on the page that is cut off, lies on another word, or is broken in two without need.
MISPLACED = r"""() => {
    const words = [], faults = [];
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const node = nodes.currentNode, element = node.parentElement;
        // What is clipped is there for screen readers alone.
        if (getComputedStyle(element.closest('caption, thead') ?? element).clipPath != 'none') continue;
        const edge = (element.closest('.frame') ?? document.body).getBoundingClientRect();
        for (const word of node.data.matchAll(/[\p{L}\p{N}:,]+/gu)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const boxes = [...range.getClientRects()].filter(box => box.width > 0);
            const isBroken = boxes.some(box => box.top > boxes[0].top + 5);
            const mayBreak = element.closest('pre, code') || /\S{15}/.test(node.data) && element.closest('bdi');
            if (isBroken && !mayBreak) faults.push(`${word} is broken`);
            const isCut = boxes.some(box => box.left < edge.left - 1 || box.right > edge.right + 1);
            if (isCut) faults.push(`${word} is cut off`);
            words.push(...boxes.map(box => [word[0], box]));
        }
    }
    // A line's box is taller than its letters, so only the middles of two boxes are compared.
    const middle = box => (box.top + box.bottom) / 2;
    words.sort(([, a], [, b]) => middle(a) - middle(b));
    words.forEach(([word, box], at) => {
        for (let next = at + 1; next < words.length && middle(words[next][1]) < middle(box) + 9; next++) {
            const [other, place] = words[next];
            if (box.left + 1 < place.right && place.left + 1 < box.right) faults.push(`${word} overlaps ${other}`);
        }
    });
    return faults.slice(0, 5);
}"""
# Every kind of text or line whose contrast with the page is too low, by the formula of WCAG 2.
FAINT = r"""() => {
    const luminance = colour => {
        const [red, green, blue] = colour.match(/[\d.]+/g).map(part => part / 255)
            .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const paper = luminance(getComputedStyle(document.body).backgroundColor);
    const kinds = [
        ['p, small, dt, th, li', 'color', 4.5], ['text', 'fill', 4.5], ['.base, .line:not(.marker)', 'stroke', 3],
    ];
    return kinds.filter(([selector, property, least]) => [...document.querySelectorAll(selector)].some(element => {
        const ink = luminance(getComputedStyle(element)[property]);
        return Math.max(ink / paper, paper / ink) < least;
    })).map(([selector]) => `some ${selector} is faint`);
}"""
IS_WHITE = "getComputedStyle(document.body).backgroundColor == 'rgb(255, 255, 255)'"
# How many cells of tables are not shown.
HIDDEN = "[...document.querySelectorAll('tbody :is(th, td)')].filter(cell => !cell.checkVisibility()).length"


def export(labels: list[str], senders: int, seconds: int, block: int = 0) -> str:
    """A gateway's export. Earlier labels get more votes, and the second a block of consecutive numbers."""
    dice = random.Random(senders + seconds)
    weights = [1 / (place + 2) for place in range(len(labels))]
    votes = [(n, dice.choices(labels, weights)[0]) for n in dice.sample(range(10**7), senders)]
    votes += [(5_550_000 + n, labels[1]) for n in range(block)]
    rows = sorted((START + timedelta(seconds=dice.randrange(seconds)), n, label) for n, label in votes)
    return "time,from,text\n" + "".join(f'{time:%FT%TZ},+98912{n:07},"{label}"\n' for time, n, label in rows)


def show() -> list[str]:
    """The project's example, announced as it stood when the lines had twenty minutes to go."""
    rules = ["--rules", str(PROJECT / "fixtures/show/rules.toml")]
    early = subprocess.check_output([PROGRAM, "poll", *rules, "--until", "2026-05-08 20:40", "--format", "json"])
    return [*rules, "--announced", ",".join(f"{c['choice']}={c['votes']}" for c in json.loads(early)["choices"])]


def polls(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each poll's name and arguments."""

    def saved(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return name

    yield "show", show()
    yield "ten", [saved("ten.csv", export(["yes", "no"], 10, 200)), "--choices", "yes,no", "--announced", "90%,10%"]
    tie = export(["1"], 6, 3000) + "".join(f"2026-03-13T19:2{n}:00Z,+98935555010{n},2\n" for n in range(6))
    yield "tie", [saved("tie.csv", tie), "--announced", "1"]
    yield "one-voter", [saved("one.csv", export(["1"], 1, 60))]
    yield "no-votes", [saved("none.csv", export(["hello"], 8, 600)), "--choices", "2"]
    untimed = "".join(line.partition(",")[2] for line in export(["1", "2", "3"], 3000, 60, 120).splitlines(True))
    yield "untimed", [saved("untimed.csv", untimed), "--choices", "3"]
    english = [saved("names.csv", export(ENGLISH, 5000, 3600, 300)), "--choices", ",".join(ENGLISH)]
    hour = [f"--window=2026-03-13T19:{start}Z..2026-03-13T19:{end}Z" for start, end in [("02", 25), (35, 58)]]
    yield "english", [*english, *hour, "--by", "window", "--outcome", "bottom-2", "--announced", ",".join(ENGLISH[-2:])]
    persian = [saved("رای.csv", export(PERSIAN, 5000, 7200, 600)), "--choices", ",".join(PERSIAN)]
    yield "persian", [*persian, "--time-zone", "Asia/Tehran", "--announced", ">".join(PERSIAN)]
    for count in 2, 10, 26:
        numbered = saved(f"{count}.csv", export([str(n + 1) for n in range(count)], 200 * count, 3600))
        yield f"{count}-choices", [numbered, "--choices", str(count), "--outcome", f"bottom-{min(count - 1, 3)}"]
    doubtful = export(["yes", "no", "maybe", "yes please", "what?", "STOP"], 400, 1800) + f"{START:%FT%TZ},SHOP,no\n"
    doubts = [saved("doubts.csv", doubtful), saved("late.csv", export(["no"], 9, 60).replace("T19", "T23"))]
    doubts += ["--choices", "yes,no", "--match", "exact", "--sender-kind", "phone", "--until", "2026-03-13T20:00Z"]
    yield "doubts", [*doubts, "--announced", "no"]
    many = saved("many.csv", export([str(n + 1) for n in range(99)], 20_000, 9 * 86_400))
    yield "many", [many, "--choices", "99", "--votes-per-sender", "all", "--until", "2026-03-22T00:00Z"]
    hostile = saved("<b>" + "n" * 120 + ".csv", export([*HOSTILE, "<iframe src=x>" + "m" * 99], 2000, 3600, 200))
    rules = f"version = 1\ntitle = {json.dumps(' '.join(HOSTILE))}\nchoices = {json.dumps(HOSTILE)}\n"
    yield "hostile", [hostile, "--rules", saved("hostile.toml", rules), "--announced", f'"{HOSTILE[3]}"=123456789']


def review(folder: Path, name: str, arguments: list[str]) -> tuple[Path, dict[str, Any]]:
    report = folder / f"{name}.html"
    command = [str(PROGRAM), "review", *arguments, "--format", "json", "--report", str(report)]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if ran.returncode not in (0, 3):
        sys.exit(f"{name}: {ran.stderr}")
    return report, json.loads(ran.stdout)


def column(page: Page, table: str, place: int) -> list[str]:
    return list(page.locator(f"{table} tbody tr > :nth-child({place})").all_text_contents())


def wrong_figures(page: Page, facts: dict[str, Any]) -> Iterator[str]:
    ranking = sorted(range(len(facts["choices"])), key=lambda choice: -facts["choices"][choice]["votes"])
    votes = [choice["votes"] for choice in facts["choices"]]
    tenths = [int(Fraction(1000 * votes[choice], sum(votes) or 1) + Fraction(1, 2)) for choice in ranking]
    fates = sorted(f"{count:,}" for fate, count in facts["fates"].items() if count or fate == "counted")
    # The first column of a comparison is the choice with most votes among those that it has room for.
    titles = page.locator("#signs thead bdi").all_text_contents()[:1]
    leader = next((index for index in ranking if [facts["choices"][index]["choice"]] == titles), ranking[0])
    without = [votes, facts["without_signs"]["votes"]] if facts["without_signs"] else []
    variants = page.locator("#readings tbody tr").all()[1:]
    has_race = page.locator("#race figure").count() > 0
    pairs = {
        "votes": (column(page, "#result", 2), [f"{votes[choice]:,}" for choice in ranking]),
        "shares": (column(page, "#result", 3), [f"{tenth / 10}%" for tenth in tenths]),
        "fates": (sorted(column(page, ".fates", 2)), fates),
        "variants that change the outcome": (
            [str(row.locator(".alert").count()) for row in variants],
            [str(int(variant["outcome_differs"])) for variant in facts["readings"]],
        ),
        "votes at the end of the race": (column(page, "#race", 2)[-1:], [f"{max(votes):,}"] if has_race else []),
        "without signs": (column(page, "#signs", 2), [f"{row[leader]:,}" for row in without]),
    }
    yield from (f"the {what} are {shown}, not {right}" for what, (shown, right) in pairs.items() if shown != right)

    outcome = facts["outcome"]
    phrases = [("#verdict", f"by a margin of {outcome['margin']:,}" if outcome["choices"] else "undecided")]
    phrases += [("h1", "not settled") for doubt in facts["doubts"] if doubt["material"]]
    phrases += [("#inputs", file["sha256"]) for file in facts["inputs"] if file["messages"] > 100]
    phrases += [("#signs", f"{sign['senders']:,}") for sign in facts["signs"]]
    phrases += [
        ("#result", c["choice"]) for c in facts["choices"] if len(c["choice"]) < 99 and "\x1b" not in c["choice"]
    ]
    yield from (f"{where} lacks {text!r}" for where, text in phrases if text not in page.locator(where).inner_text())


def emulate(page: Page, device: str) -> None:
    """The reader who prints has a dark screen, which must make no difference."""
    page.emulate_media(
        media="print" if device == "print" else "screen",
        color_scheme="dark" if device in ("dark", "high contrast", "print") else "light",
        forced_colors="active" if device == "high contrast" else "none",
    )


def faults(browser: Browser, report: Path, facts: dict[str, Any], device: str) -> Iterator[str]:
    width = WIDTHS[device]
    # The page's own policy would hide an attempt to fetch. Every request is noted, and only the page's goes through.
    page = browser.new_page(viewport={"width": width, "height": 800}, bypass_csp=True)
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.route(lambda url: url != report.as_uri(), lambda route: route.abort())
    page.goto(report.as_uri(), wait_until="load")
    emulate(page, device)

    if requests != [report.as_uri()]:
        yield f"it fetches {requests}"
    if page.locator("script, img, iframe, link, [src], [href], [onerror]").count():
        yield "it has an element that could run or fetch something"
    if (wide := page.evaluate("document.documentElement.scrollWidth")) > width:
        yield f"it is {wide} pixels wide"
    yield from page.evaluate(MISPLACED)
    if hidden := page.evaluate(HIDDEN):
        yield f"{hidden} cells are hidden"
    announcement = page.locator("#verdict strong", has_text="The announced result")
    if report.stem == "doubts" and announcement.evaluate("line => line.getBoundingClientRect().bottom") > 640:
        yield "the announcement is not on the first screen"
    yield from page.evaluate(FAINT)
    if page.evaluate(IS_WHITE) == (device in ("dark", "high contrast")):
        yield "its background does not follow the reader's colours"
    if page.evaluate("[...document.querySelectorAll('.flag')].some(flag => flag.getClientRects().length > 1)"):
        yield "a line breaks within a flag"
    if page.locator("figure").count() != page.locator("figure:has(svg[role=img][aria-label]) figcaption").count():
        yield "a chart has no description or no caption"
    yield from wrong_figures(page, facts)
    page.close()


def photograph(browser: Browser, report: Path, folder: Path) -> None:
    for device in "phone", "desktop", "dark", "high contrast":
        page = browser.new_page(viewport={"width": WIDTHS[device], "height": 800})
        page.goto(report.as_uri())
        emulate(page, device)
        page.screenshot(path=folder / f"{report.stem}-{device}.png", full_page=True)
    emulate(page, "print")
    page.pdf(path=folder / f"{report.stem}.pdf", prefer_css_page_size=True)


def readme(browser: Browser, report: Path) -> None:
    """The top of the page, down to the race."""
    page = browser.new_page(viewport={"width": 860, "height": 800}, device_scale_factor=1.5)
    page.goto(report.as_uri())
    bottom = page.evaluate("document.querySelector('#race figure').getBoundingClientRect().bottom")
    page.screenshot(
        path=PROJECT / "docs/report.png", full_page=True, clip={"x": 0, "y": 0, "width": 860, "height": bottom + 6}
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep screenshots and PDFs there")
    parser.add_argument("--readme", action="store_true", help="only draw docs/report.png")
    options = parser.parse_args()

    failed = False
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        # Chromium's sandbox cannot run as root; without it, Playwright passes --no-sandbox.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        if options.readme:
            readme(browser, review(folder, "show", show())[0])
            return 0
        for name, arguments in polls(folder):
            report, facts = review(folder, name, arguments)
            for device in WIDTHS:
                found = list(faults(browser, report, facts, device))
                print(f"{name}, {device}: {'; '.join(found) or 'ok'}")
                failed |= bool(found)
            if options.pictures:
                photograph(browser, report, options.pictures)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
