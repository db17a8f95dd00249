package fuzz

import "testing"

func FuzzSQL(f *testing.F) {
	fuzzScript(f, `
import sqlite3
con = sqlite3.connect(":memory:")
con.executescript("create table t(a primary key, b); insert into t values(1, 'x')")
con.create_function("f", -1, lambda *args: len(con.execute("select * from t").fetchall()))
for work in sqlite3.complete_statement, lambda sql: con.execute(sql).fetchmany(99), con.executescript:
    try: work(text)
    except (sqlite3.Error, ValueError): pass
`, "select f(a), sum(a) over () from t; -- x", "create trigger g after insert on t begin select 1; end;", "attach 'f' as x", "/* '")
}

func FuzzDatabaseFile(f *testing.F) {
	fuzzScript(f, `
import sqlite3
con = sqlite3.connect(":memory:")
con.executescript("pragma page_size = 512; create table t(a primary key, b); insert into t values(1, 'x')")
image = bytearray(con.serialize())
for i in range(0, len(data) - 2, 3):
    image[int.from_bytes(data[i:i + 2]) % len(image)] = data[i + 2]
try:
    con.deserialize(image)
    con.execute("pragma integrity_check").fetchall()
    list(con.iterdump())
except (sqlite3.Error, ValueError, TypeError, AttributeError): pass
`, "", "\x02\x00\x05", "\x00\x10\xff\x01\xf0a")
}
