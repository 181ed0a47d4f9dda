"""A recount of an export in Polars: `export_polars.py FILE FROM UNTIL [AUDIT]`. It validates nothing."""

import sys
from datetime import datetime
from pathlib import Path

import polars as pl

path, opens, closes, *audit = sys.argv[1:]
texts = dict.fromkeys(["sid", "from", "to", "body", "date_sent", "direction"], pl.String)
has_millis = Path(path).name.startswith("millis")
time = pl.col("date_sent").str.to_datetime(f"%Y-%m-%dT%H:%M:%S{'.%3f' * has_millis}Z", time_unit="ms")
if path.endswith(".xlsx"):
    rows, time = pl.read_excel(path).lazy(), pl.col("date_sent")
elif path.endswith(".jsonl"):
    rows = pl.scan_ndjson(path, schema=texts)
else:
    rows = pl.scan_csv(path, schema=texts)

rows = rows.with_columns(
    sender=pl.col("from").cast(pl.Int64, strict=False),
    time=time,
    choice=pl.when(pl.col("body").is_in(["1", "2", "3", "4"])).then(pl.col("body").cast(pl.Int64, strict=False)),
)
received = pl.col("direction") == "inbound"
inside = pl.col("time").is_between(*(datetime.fromisoformat(end.rstrip("Z")) for end in (opens, closes)), closed="left")
order = pl.col("time").dt.epoch("ms" if has_millis else "s")
if audit:
    # Each row's fate needs the very row that counted, and the rows a second time.
    rows, order = rows.with_row_index("line", 2).collect().lazy(), order * 2**24 + pl.col("line")
firsts = rows.filter(received & inside).group_by("sender").agg(first=(order * 8 + pl.col("choice")).min())
if audit:
    firsts = firsts.collect().lazy()
    fate = (
        pl.when(~received)
        .then(pl.lit("not-received"))
        .when(~inside)
        .then(pl.lit("outside-window"))
        .when(pl.col("choice").is_null())
        .then(pl.lit("invalid-content"))
        .when(pl.col("first") // 8 == order)
        .then(pl.lit("counted"))
        .otherwise(pl.lit("repeat"))
    )
    joined = rows.join(firsts, on="sender", how="left", maintain_order="left")
    joined.select("line", "date_sent", "from", "sender", "body", "choice", fate=fate).sink_csv(audit[0])
senders = dict(firsts.group_by(pl.col("first") % 8).len().collect().iter_rows())

votes = [senders.get(choice, 0) for choice in (1, 2, 3, 4)]
print(*(f"{100 * count // max(sum(votes), 1)}%" for count in votes), f"Participants:{sum(senders.values())}", sep="\n")
