"""Measures how often `tallygram review` raises a sign or a material doubt on simulated votes.

It prints the figures of docs/method.md. Each trial is `honest`, `landslide`, or an attack or a quirk of
simulate_vote.py. It needs numpy and a release build.

    python3 benches/signs.py                          every trial
    python3 benches/signs.py one-in-10 --votes 20     one trial, with fewer votes
"""

import argparse
import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from simulate_vote import ATTACKS, CAP, CHOICES, QUIRKS, SHOW, START, Array, Messages, as_csv, simulate

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/tallygram"
RULES = [
    "--choices",
    str(CHOICES),
    "--votes-per-sender",
    str(CAP),
    "--from",
    f"{START}Z",
    "--until",
    f"{START + SHOW}Z",
]
# The thresholds of the tests were chosen on other seeds.
FIRST_SEED = 1000
# How many votes a trial has unless --votes says otherwise. The others have 10.
VOTES = {"honest": 100, "landslide": 1000} | dict.fromkeys(
    ["consecutive", "dialler", "one-in-3", "one-in-10", "decoys-ordered", "pools"], 100
)


def review(program: Path, text: str, rules: list[str]) -> Any:  # noqa: ANN401
    command = [str(program), "review", *rules, "--format", "json"]
    return json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)


def landslide(seed: int) -> str:
    """A log in which 3,000 consecutive numbers and 10 to 1,000 scattered ones all vote for 1 with a chance of 93%."""
    rng = np.random.default_rng(seed)
    scattered = rng.choice(10_000, int(10 ** rng.uniform(1, 3)), replace=False) * 1000 + 500
    numbers = np.concatenate([5_000_000 + np.arange(3000), scattered + 4000 * (scattered >= 5_000_000)])
    return "".join(f"+{989_120_000_000 + n}:{1 if rng.random() < 0.93 else 2}\n" for n in numbers.tolist())


def flagged(signs: Any, messages: Messages) -> Array:  # noqa: ANN401
    """The senders in a sign's range for whom its choice is the commonest."""
    number, choice, _ = messages
    senders, sender = np.unique(number, return_inverse=True)
    commonest = np.bincount(sender * CHOICES + choice, minlength=len(senders) * CHOICES).reshape(-1, CHOICES).argmax(1)
    is_flagged = np.zeros(len(senders), bool)
    for sign in signs:
        within = slice(*np.searchsorted(senders, [int(sign["first"]), int(sign["last"]) + 1]))
        is_flagged[within] |= commonest[within] == int(sign["choice"]) - 1
    return senders[is_flagged]


def trial(program: Path, name: str, seeds: range) -> str:
    """An attack is found if 90% of its senders are flagged, and 85% of the flagged are its senders."""
    with_sign = with_doubt = 0
    recalls, precisions = [], []
    for seed in seeds:
        if name == "landslide":
            result = review(program, landslide(seed), [])
        else:
            messages, truth = simulate(seed, attacks=[name] * (name in ATTACKS), quirks=[name] * (name in QUIRKS))
            result = review(program, as_csv(messages), RULES)
        with_sign += bool(result["signs"])
        with_doubt += any(doubt["material"] for doubt in result.get("doubts", []))
        if name in ATTACKS:
            senders = flagged(result["signs"], messages)
            hits = np.isin(senders, truth[name]).sum()
            recalls.append(hits / len(truth[name]))
            precisions.append(hits / max(len(senders), 1))
    line = f"{name}: of {len(seeds)} votes, {with_sign} with a sign, {with_doubt} with a material doubt"
    if not recalls:
        return line
    found = sum(recall >= 0.9 and precision >= 0.85 for recall, precision in zip(recalls, precisions, strict=True))
    medians = f"median recall {statistics.median(recalls):.0%}, precision {statistics.median(precisions):.0%}"
    return f"{line}, {found} found; {medians}"


def main() -> None:
    names = ["honest", "landslide", *ATTACKS, *QUIRKS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TRIAL", help=f"any of {', '.join(names)}; by default all")
    parser.add_argument("--votes", type=int, help="how many votes each trial has")
    parser.add_argument("--program", type=Path, default=RELEASE_BUILD)
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"no such trial: {', '.join(sorted(unknown))}")
    for name in options.names or names:
        seeds = range(FIRST_SEED, FIRST_SEED + (options.votes or VOTES.get(name, 10)))
        print(trial(options.program, name, seeds), flush=True)


if __name__ == "__main__":
    main()
