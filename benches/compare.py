"""Runs tallygram and its peers on the same inputs, checks that they agree, and prints the ratios.

Run it through `benches/run`, which sets up the Python peers. See docs/performance.md.
"""

import argparse
import hashlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "target" / "bench"
TALLYGRAM = str(WORK / "release" / "tallygram")
RUNS = 5
SUFFIXES = {"export": "csv", "millis": "csv", "channels": "csv", "objects": "jsonl", "workbook": "xlsx"}
WINDOW = ["2026-03-13T19:05:00Z", "2026-03-13T20:55:00Z"]
RULES = ["--from", WINDOW[0], "--until", WINDOW[1], "--choices", "4", "--match", "exact", "--time-zone", "UTC"]
AUDIT, REPORT = str(WORK / "audit.csv"), str(WORK / "report.html")
BY_CHANNEL = ["--by", "channel", "--cap-per", "channel"]
PATTERN = ["--pattern", "VOTE {time} Round:{} Choice:{text} MSISDN:{sender} {}"]
USAGE_ERROR = 2


@dataclass
class Settings:
    """What the command line chose."""

    other_builds: list[str] = field(default_factory=list)
    shrink: int = 1


SETTINGS = Settings()


class Unsupported(Exception):
    """Another build of tallygram refuses the command, as an earlier release does a newer flag."""


@dataclass
class Entry:
    name: str
    command: list[str]
    is_other_build: bool = False
    seconds: list[float] = field(default_factory=list)
    peak_mib: float = 0
    answer: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def run(self) -> None:
        """One run. GNU time reports the memory, since a child of Python would inherit Python's."""
        out, err, memory = WORK / "out", WORK / "err", WORK / "memory"
        # A BLAS kernel that is pinned from outside could slow the NumPy peers.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS")}
        for written in (out, Path(AUDIT), Path(REPORT)):
            written.unlink(missing_ok=True)
        with out.open("wb") as stdout, err.open("wb") as stderr:
            command = ["time", "-f", "%M", "-o", str(memory), *self.command]
            start = time.perf_counter()
            status = subprocess.run(command, stdout=stdout, stderr=stderr, env=environment, check=False).returncode
            self.seconds.append(time.perf_counter() - start)
        if status == USAGE_ERROR and self.is_other_build:
            raise Unsupported(err.read_text().partition("\n")[0])
        if status != 0:
            sys.exit(f"{self.name} failed:\n{err.read_text()}")
        self.peak_mib = max(self.peak_mib, int(memory.read_text()) / 1024)
        self.answer = hashlib.sha256(out.read_bytes()).hexdigest()


def data(kind: str, size: int) -> str:
    """A generated input, kept until the generator changes."""
    size //= SETTINGS.shrink
    path, generator = WORK / f"{kind}-{size}.{SUFFIXES.get(kind, 'txt')}", HERE / "generate.py"
    if not path.exists() or path.stat().st_mtime < generator.stat().st_mtime:
        subprocess.run([sys.executable, generator, kind, str(size), WORK / "partial"], check=True)
        (WORK / "partial").rename(path)
    return str(path)


def cargo(folder: Path) -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", WORK], cwd=folder, check=True)


def cpp(name: str) -> str:
    source = HERE / "peers" / f"{name}.cpp"
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", "-o", WORK / name, source], check=True)
    return str(WORK / name)


def python(name: str) -> list[str]:
    return [sys.executable, str(HERE / "peers" / f"{name}.py")]


def other_builds(*arguments: str) -> list[Entry]:
    return [Entry(program, [program, *arguments], is_other_build=True) for program in SETTINGS.other_builds]


def ours(*arguments: str) -> list[Entry]:
    return [
        Entry("tallygram", [TALLYGRAM, *arguments]),
        Entry("tallygram --threads 1", [TALLYGRAM, *arguments, "--threads", "1"]),
        *other_builds(*arguments),
    ]


def race(title: str, entries: list[Entry], same_input: bool = True) -> None:
    """Takes turns, so that a busy spell of the machine slows all alike."""
    if SETTINGS.shrink > 1:
        title += f" (shrunk to 1/{SETTINGS.shrink})"
    for _ in range(RUNS):
        for entry in list(entries):
            try:
                entry.run()
            except Unsupported as cause:
                print(f"{title}: {entry.name} is left out: {cause}", file=sys.stderr)
                entries.remove(entry)
        if same_input and (odd := [entry.name for entry in entries if entry.answer != entries[0].answer]):
            sys.exit(f"{title}: {', '.join(odd)} and {entries[0].name} disagree")
    print(f"\n{title}\n\n| program | median s | range s | peak MiB | ratio |\n|---|--:|--:|--:|--:|")
    for entry in entries:
        spread = f"{min(entry.seconds):.3f}-{max(entry.seconds):.3f}"
        ratio = entry.median / entries[0].median
        print(f"| {entry.name} | {entry.median:.3f} | {spread} | {entry.peak_mib:.0f} | {ratio:.2f} |", flush=True)


def poll() -> None:
    log = data("log", 10_000_000)
    peers = [
        Entry("tuned C++, one thread", [cpp("poll_tuned"), log]),
        Entry("Polars", [*python("poll_polars"), log]),
        Entry("DuckDB", [*python("poll_duckdb"), log]),
        Entry("plain C++", [cpp("poll_plain"), log]),
    ]
    race("poll: a log of 10 million messages", ours("poll", log) + peers)


def on_export(title: str, path: str, peers: list[str], audit: bool = False) -> None:
    entries = ours("poll", path, *RULES, *["--audit", AUDIT] * audit)
    entries += [Entry(peer, [*python(f"export_{peer.lower()}"), path, *WINDOW, *[AUDIT] * audit]) for peer in peers]
    race(title, entries)


def export() -> None:
    on_export("poll: an export of 4.5 million rows", data("export", 4_500_000), ["Polars", "DuckDB"])


def millis() -> None:
    on_export("poll: the same export with milliseconds", data("millis", 4_500_000), ["Polars", "DuckDB"])


def audit() -> None:
    on_export("poll --audit: the same export", data("export", 4_500_000), ["Polars", "DuckDB"], audit=True)


def grouped() -> None:
    path = data("channels", 4_500_000)
    peers = [Entry(peer, [*python(f"grouped_{peer.lower()}"), path, *WINDOW]) for peer in ("Polars", "DuckDB")]
    race("poll --by --cap-per: the export with five channels", ours("poll", path, *RULES, *BY_CHANNEL) + peers)


def pattern() -> None:
    path = data("gateway", 4_500_000)
    peer = Entry("Polars", [*python("pattern_polars"), path, *WINDOW])
    race("poll --pattern: 4.5 million lines", [*ours("poll", path, *RULES, *PATTERN), peer])


def workbook() -> None:
    on_export("poll: a workbook of 1 million rows", data("workbook", 1_000_000), ["Polars"])


def json() -> None:
    on_export("poll: 1 million JSON lines", data("objects", 1_000_000), ["Polars", "DuckDB"])


def review() -> None:
    arguments = [data("export", 4_500_000), *RULES]
    command = ["review", *arguments, "--report", REPORT]
    entries = [
        Entry("tallygram review --report", [TALLYGRAM, *command]),
        *other_builds(*command),
        Entry("tallygram poll", [TALLYGRAM, "poll", *arguments]),
    ]
    race("review: the same export", entries, same_input=False)


def check() -> None:
    numbers = data("numbers", 1_000_000)
    cargo(HERE / "peers" / "phone")
    peer = Entry("rlibphonenumber", [str(WORK / "release" / "phone-peer"), numbers])
    race("check: 1 million numbers", [*ours("check", "--file", numbers), peer])


def spam() -> None:
    groups = data("groups", 20_000)
    race("spam: 20,000 contest groups", [*ours("spam", groups), Entry("plain C++", [cpp("spam_plain"), groups])])


def network(people: int) -> list[str]:
    return [data("edges", people), data("messages", people)]


def graph() -> None:
    files = network(1_000_000)
    peer = Entry("SciPy", [*python("spam_scipy"), *files])
    race("spam --graph: 1 million people, 10 million edges", [*ours("spam", "--summary", "--graph", *files), peer])


def scaling() -> None:
    works: list[tuple[str, int, Callable[[int], list[str]]]] = [
        ("poll", 10_000_000, lambda size: ["poll", data("log", size)]),
        ("poll, export", 4_500_000, lambda size: ["poll", data("export", size), *RULES]),
        ("poll, milliseconds", 4_500_000, lambda size: ["poll", data("millis", size), *RULES]),
        ("poll --audit", 4_500_000, lambda size: ["poll", data("export", size), *RULES, "--audit", AUDIT]),
        ("poll --by", 4_500_000, lambda size: ["poll", data("channels", size), *RULES, *BY_CHANNEL]),
        ("poll --pattern", 4_500_000, lambda size: ["poll", data("gateway", size), *RULES, *PATTERN]),
        ("poll, workbook", 1_000_000, lambda size: ["poll", data("workbook", size), *RULES]),
        ("poll, JSON", 1_000_000, lambda size: ["poll", data("objects", size), *RULES]),
        ("review", 4_500_000, lambda size: ["review", data("export", size), *RULES, "--report", REPORT]),
        ("check", 10_000_000, lambda size: ["check", "--file", data("numbers", size)]),
        ("spam", 20_000, lambda size: ["spam", data("groups", size)]),
        ("spam --graph", 1_000_000, lambda size: ["spam", "--summary", "--graph", *network(size)]),
    ]
    for name, full, arguments in works:
        entries = [Entry(f"{name}, {size:,}", [TALLYGRAM, *arguments(size)]) for size in (full // 10, full)]
        race(f"{name}: ten times the input", entries, same_input=False)


def main() -> None:
    every = (poll, export, millis, audit, grouped, pattern, workbook, json, review, check, spam, graph, scaling)
    benchmarks = {benchmark.__name__: benchmark for benchmark in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(benchmarks)}; by default all")
    parser.add_argument(
        "--also",
        action="append",
        default=[],
        metavar="PROGRAM",
        help="time another build of tallygram too, such as the packaged one or an earlier release; repeatable",
    )
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="divide each input by N, for a quick trial")
    arguments = parser.parse_args()
    SETTINGS.other_builds = arguments.also
    SETTINGS.shrink = arguments.shrink
    names = arguments.names or list(benchmarks)
    if unknown := set(names) - set(benchmarks):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    WORK.mkdir(parents=True, exist_ok=True)
    cargo(HERE.parent)
    for name in names:
        benchmarks[name]()


if __name__ == "__main__":
    main()
