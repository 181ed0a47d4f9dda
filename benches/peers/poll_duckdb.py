"""A recount in DuckDB, with integer keys. It knows only the log's spellings, and validates nothing."""

import sys

import duckdb

QUERY = """
WITH messages AS (
    SELECT row_number() OVER () AS line,
           replace(replace(replace(phone, '-', ''), '(', ''), ')', '')::BIGINT
               + CASE WHEN starts_with(phone, '+') THEN 0 ELSE 980000000000 END AS sender,
           CASE WHEN content IN ('1', '2', '3', '4') THEN content::TINYINT END AS choice
    FROM read_csv(?, delim = ':', header = false, quote = '', auto_detect = false,
                  columns = {'phone': 'VARCHAR', 'content': 'VARCHAR'})
)
SELECT earliest % 8, count(*)
FROM (SELECT min(line * 8 + choice) AS earliest FROM messages GROUP BY sender)
GROUP BY ALL
"""

duckdb.execute("SET enable_progress_bar = false")
senders = dict(duckdb.execute(QUERY, [sys.argv[1]]).fetchall())
total = sum(count for choice, count in senders.items() if choice)
for choice in range(1, 5):
    print(f"{100 * senders.get(choice, 0) // max(total, 1)}%")
print(f"Participants:{sum(senders.values())}")
