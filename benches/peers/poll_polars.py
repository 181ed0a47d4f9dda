"""A recount in Polars: lazy, with integer keys. It knows only the log's spellings, and validates nothing."""

import sys

import polars as pl

log = pl.scan_csv(
    sys.argv[1], separator=":", has_header=False, quote_char=None, schema={"phone": pl.String, "content": pl.String}
)
number = pl.col("phone").str.replace_many(["+", "(", ")", "-"], [""]).cast(pl.Int64)
sender = pl.when(pl.col("phone").str.starts_with("+")).then(number).otherwise(number + 98 * 10**10)
choice = pl.when(pl.col("content").is_in(["1", "2", "3", "4"])).then(pl.col("content").cast(pl.Int8, strict=False))
firsts = log.select(sender=sender, choice=choice).group_by("sender").agg(pl.col("choice").first(ignore_nulls=True))
senders = dict(firsts.group_by("choice").len().collect().iter_rows())

votes = [senders.get(choice, 0) for choice in (1, 2, 3, 4)]
print(*(f"{100 * count // max(sum(votes), 1)}%" for count in votes), f"Participants:{sum(senders.values())}", sep="\n")
