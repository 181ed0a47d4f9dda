"""A recount of a gateway's log in Polars: `pattern_polars.py FILE FROM UNTIL`. It validates nothing."""

import sys
from datetime import datetime

import polars as pl

path, opens, closes = sys.argv[1:]
LINE = r"^VOTE (?<time>[^ ]*) Round:[^ ]* Choice:(?<text>[^ ]*) MSISDN:(?<sender>[^ ]*) "

fields = pl.scan_lines(path).select(pl.col("line").str.extract_groups(LINE)).unnest("line")
rows = fields.select(
    sender=pl.col("sender").cast(pl.Int64, strict=False),
    time=pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%SZ", time_unit="ms"),
    choice=pl.when(pl.col("text").is_in(["1", "2", "3", "4"])).then(pl.col("text").cast(pl.Int64, strict=False)),
)
inside = pl.col("time").is_between(*(datetime.fromisoformat(end.rstrip("Z")) for end in (opens, closes)), closed="left")
firsts = rows.filter(inside).group_by("sender").agg(first=(pl.col("time").dt.epoch("s") * 8 + pl.col("choice")).min())
senders = dict(firsts.group_by(pl.col("first") % 8).len().collect().iter_rows())

votes = [senders.get(choice, 0) for choice in (1, 2, 3, 4)]
print(*(f"{100 * count // max(sum(votes), 1)}%" for count in votes), f"Participants:{sum(senders.values())}", sep="\n")
