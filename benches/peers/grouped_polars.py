"""A recount with one vote for each sender and channel, in Polars: `grouped_polars.py FILE FROM UNTIL`.

It validates nothing, and is told the channels.
"""

import sys
from datetime import datetime

import polars as pl

path, opens, closes = sys.argv[1:]
CHANNELS = ["app", "call", "sms", "tv", "web"]
NO_VOTE = 2**62  # Later than any vote, and of choice 0.

schema = dict.fromkeys(["sid", "from", "to", "body", "date_sent", "direction"], pl.String)
rows = pl.scan_csv(path, schema=schema | {"channel": pl.Enum(CHANNELS)}).with_columns(
    sender=pl.col("from").cast(pl.Int64, strict=False),
    time=pl.col("date_sent").str.to_datetime("%Y-%m-%dT%H:%M:%SZ", time_unit="ms"),
    choice=pl.when(pl.col("body").is_in(["1", "2", "3", "4"])).then(pl.col("body").cast(pl.Int64, strict=False)),
)
inside = pl.col("time").is_between(*(datetime.fromisoformat(end.rstrip("Z")) for end in (opens, closes)), closed="left")
firsts = (
    rows.filter((pl.col("direction") == "inbound") & inside)
    .group_by(key=pl.col("sender") * 8 + pl.col("channel").to_physical())
    .agg(first=(pl.col("time").dt.epoch("s") * 8 + pl.col("choice")).fill_null(NO_VOTE).min())
    .cache()
)
counts, distinct = pl.collect_all(
    [firsts.group_by(pl.col("key") % 8, pl.col("first") % 8).len(), firsts.select((pl.col("key") // 8).n_unique())]
)
senders = [[0] * 5 for _ in CHANNELS]
for channel, choice, count in counts.iter_rows():
    senders[channel][choice] = count


def show(votes: list[int], participants: int) -> None:
    print(*(f"{100 * count // max(sum(votes), 1)}%" for count in votes), f"Participants:{participants}", sep="\n")


show([sum(column) for column in zip(*senders, strict=True)][1:], distinct.item())
for channel, row in zip(CHANNELS, senders, strict=True):
    print(f"\nchannel={channel}")
    show(row[1:], sum(row))
