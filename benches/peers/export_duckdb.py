"""A recount of an export in DuckDB: `export_duckdb.py FILE FROM UNTIL [AUDIT]`. It validates nothing."""

import sys

import duckdb

path, opens, closes, *audit = sys.argv[1:]
COLUMNS = """columns = {'sid': 'VARCHAR', 'from': 'VARCHAR', 'to': 'VARCHAR', 'body': 'VARCHAR',
                        'date_sent': 'TIMESTAMP', 'direction': 'VARCHAR'}"""
reader = "read_ndjson($path," if path.endswith(".jsonl") else "read_csv($path, header = true, auto_detect = false,"
ROWS = f"""
SELECT *, "from"::BIGINT AS sender, direction = 'inbound' AS received,
       date_sent >= $opens::TIMESTAMP AND date_sent < $closes::TIMESTAMP AS inside,
       CASE WHEN body IN ('1', '2', '3', '4') THEN body::TINYINT END AS choice
FROM {reader} {COLUMNS})
"""
FIRSTS = "SELECT sender, min(({}) * 8 + choice) AS earliest FROM {} WHERE received AND inside GROUP BY sender"
values = {"path": path, "opens": opens, "closes": closes}

duckdb.execute("SET enable_progress_bar = false")
if audit:
    # Each row's fate needs the very row that counted, and the rows a second time.
    order = "epoch_ms(date_sent) // 1000 * 16777216 + messages.rowid"
    duckdb.execute(f"CREATE TABLE messages AS {ROWS}", values)
    duckdb.execute(f"CREATE TABLE firsts AS {FIRSTS.format(order, 'messages')}")
    fates = f"""
    SELECT messages.rowid + 2 AS line, date_sent, "from", sender, body, choice,
           CASE WHEN NOT received THEN 'not-received' WHEN NOT inside THEN 'outside-window'
                WHEN choice IS NULL THEN 'invalid-content' WHEN earliest // 8 = {order} THEN 'counted'
                ELSE 'repeat' END AS fate
    FROM messages LEFT JOIN firsts USING (sender)
    """
    duckdb.sql(fates).write_csv(audit[0])
    result = duckdb.execute("SELECT earliest % 8, count(*) FROM firsts GROUP BY ALL")
else:
    firsts = FIRSTS.format("epoch_ms(date_sent)", f"({ROWS})")
    result = duckdb.execute(f"SELECT earliest % 8, count(*) FROM ({firsts}) GROUP BY ALL", values)

senders = dict(result.fetchall())
total = sum(count for choice, count in senders.items() if choice)
for choice in range(1, 5):
    print(f"{100 * senders.get(choice, 0) // max(total, 1)}%")
print(f"Participants:{sum(senders.values())}")
