"""A recount with one vote for each sender and channel, in DuckDB: `grouped_duckdb.py FILE FROM UNTIL`.

It validates nothing, and is told the channels.
"""

import sys

import duckdb

path, opens, closes = sys.argv[1:]
CHANNELS = ["app", "call", "sms", "tv", "web"]
QUERY = """
WITH firsts AS MATERIALIZED (
    SELECT "from"::BIGINT AS sender, channel,
           min(epoch_ms(date_sent) // 1000 * 8 + CASE WHEN body IN ('1', '2', '3', '4') THEN body::TINYINT END) AS first
    FROM read_csv($path, header = true, auto_detect = false,
                  columns = {'sid': 'VARCHAR', 'from': 'VARCHAR', 'to': 'VARCHAR', 'body': 'VARCHAR',
                             'date_sent': 'TIMESTAMP', 'direction': 'VARCHAR', 'channel': 'VARCHAR'})
    WHERE direction = 'inbound' AND date_sent >= $opens::TIMESTAMP AND date_sent < $closes::TIMESTAMP
    GROUP BY ALL
)
SELECT channel, coalesce(first % 8, 0), count(*), (SELECT count(DISTINCT sender) FROM firsts) FROM firsts GROUP BY 1, 2
"""

duckdb.execute("SET enable_progress_bar = false")
counts = duckdb.execute(QUERY, {"path": path, "opens": opens, "closes": closes}).fetchall()
senders = {channel: [0] * 5 for channel in CHANNELS}
for channel, choice, count, _ in counts:
    senders[channel][choice] = count


def show(votes: list[int], participants: int) -> None:
    print(*(f"{100 * count // max(sum(votes), 1)}%" for count in votes), f"Participants:{participants}", sep="\n")


show([sum(column) for column in zip(*senders.values(), strict=True)][1:], counts[0][3])
for channel, row in senders.items():
    print(f"\nchannel={channel}")
    show(row[1:], sum(row))
