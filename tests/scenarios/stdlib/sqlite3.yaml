- name: "values, rows and descriptions"
  script: |
    import sqlite3
    con = sqlite3.connect(":memory:")
    con.execute("create table t(id integer primary key, v)")
    cur = con.executemany("insert into t(v) values(?)", [(None,), (-2**63,), (1.5,), ("é\0x",), (b"",), (True,)])
    print(cur.rowcount, con.in_transaction, con.execute("select v from t").fetchall())
    cur = con.execute("update t set v = :v where id < :n returning id", {"v": 0, "n": 3})
    print(cur.description, cur.rowcount, list(cur), cur.rowcount)
    con.row_factory = sqlite3.Row
    row = con.execute('select 1 as One, "two"').fetchone()
    print(dict(row), row["ONE"], row[-1], con.execute("pragma foreign_keys").fetchone()[0])
    con.text_factory = bytes
    print(tuple(con.execute("select 'é', x'41'").fetchone()))
  stdout: |
    6 True [(None,), (-9223372036854775808,), (1.5,), ('é\x00x',), (b'',), (1,)]
    (('id', None, None, None, None, None, None),) 0 [(1,), (2,)] 2
    {'One': 1, '"two"': 'two'} 1 two 0
    (b'\xc3\xa9', b'A')
- name: "errors"
  script: |
    import sqlite3
    con = sqlite3.connect(":memory:")
    con.execute("create table t(a unique)")
    for args in [("selec",), ("select 1; select 2",), ("select ?", ()), ("select ?", ([],)), ("select :a", {}), ("select ?", (2**63,)),
                 ("insert into t values(1), (1)",), ("select cast(x'ff' as text) as c",), ("select 'a' regexp 'b'",), ("select '\0'",)]:
        try:
            con.execute(*args).fetchall()
        except Exception as e:
            print(repr(e), getattr(e, "sqlite_errorname", None))
    print([sqlite3.complete_statement(s) for s in ("a;", "a; -- b", "';", "a; /*", "create trigger t begin a;", "create temp trigger t begin a; end;")])
  stdout: |
    OperationalError('near "selec": syntax error') SQLITE_ERROR
    ProgrammingError('You can only execute one statement at a time.') None
    ProgrammingError('Incorrect number of bindings supplied. The current statement uses 1, and there are 0 supplied.') None
    ProgrammingError("Error binding parameter 1: type 'list' is not supported") None
    ProgrammingError('You did not supply a value for binding parameter :a.') None
    OverflowError('Python int too large to convert to SQLite INTEGER') None
    IntegrityError('UNIQUE constraint failed: t.a') SQLITE_CONSTRAINT_UNIQUE
    OperationalError("Could not decode to UTF-8 column 'c' with text '�'") None
    OperationalError('no such function: regexp') SQLITE_ERROR
    ProgrammingError('the query contains a null character') None
    [True, False, False, False, False, True]
- name: "functions, aggregates, windows and collations"
  script: |
    import sqlite3
    class Sum:
        total = 0
        def step(self, n): self.total += n
        def inverse(self, n): self.total -= n
        def value(self): return self.total
        finalize = value
    con = sqlite3.connect(":memory:")
    con.executescript("create table t(a); insert into t values(1), (2), (4)")
    con.create_function("count_below", 1, lambda n: con.execute("select count(*) from t where a < ?", (n,)).fetchone()[0])
    con.create_window_function("w", 1, Sum)
    con.create_aggregate("s", 1, Sum)
    con.create_collation("back", lambda a, b: (a < b) - (a > b))
    con.set_trace_callback(print)
    print(con.execute("select count_below(a), w(a) over (rows 1 preceding) from t order by a || '' collate back").fetchall())
    print(con.execute("select s(a), (select s(a) from t where 0) from t").fetchall())
    con.set_authorizer(lambda action, *names: sqlite3.SQLITE_IGNORE if action == sqlite3.SQLITE_READ else sqlite3.SQLITE_OK)
    print(con.execute("select a from t").fetchall())
  stdout: |
    select count_below(a), w(a) over (rows 1 preceding) from t order by a || '' collate back
    -- select count(*) from t where a < ?
    -- select count(*) from t where a < ?
    -- select count(*) from t where a < ?
    [(2, 6), (1, 3), (0, 1)]
    select s(a), (select s(a) from t where 0) from t
    [(7, None)]
    select a from t
    [(None,), (None,), (None,)]
- name: "connections lock each other, and dropped cursors lock nothing"
  script: |
    import sqlite3
    for mode in "delete", "wal":
        a, b = sqlite3.connect(mode, timeout=0), sqlite3.connect(f"./{mode}", timeout=0)
        print(a.execute(f"pragma journal_mode = {mode}").fetchone())
        a.executescript("create table t(a); insert into t values(1), (2); create table u(a)")
        a.execute("insert into t values(3)")
        try:
            b.execute("insert into t values(4)")
        except sqlite3.OperationalError as e:
            print(e)
        b.rollback()
        print(b.execute("select * from t").fetchone(), b.execute("select count(*) from t").fetchone())
        a.commit()
        print(a.execute("select * from t").fetchone(), b.execute("select count(*) from t").fetchone())
        a.execute("drop table u")
        a.close()
        b.close()
  stdout: |
    ('delete',)
    database is locked
    (1,) (2,)
    (1,) (3,)
    ('wal',)
    database is locked
    (1,) (2,)
    (1,) (3,)
- name: "blobs, copies and dumps"
  script: |
    import sqlite3
    con = sqlite3.connect("file:one?mode=memory&cache=shared", uri=True)
    con.executescript("""create table "t'"(id integer primary key autoincrement, b); insert into "t'"(b) values(zeroblob(4)); create index i on "t'"(b);
    create table n(a); insert into n values('it''s'), (null), (0.1)""")
    con.execute("drop index i")
    with con.blobopen("t'", "b", 1) as blob:
        blob.write(b"ab")
        blob[-1] = 33
        print(blob.read(), blob[::2])
    copy, loaded = sqlite3.connect(":memory:"), sqlite3.connect(":memory:")
    sqlite3.connect("file:one?mode=memory&cache=shared", uri=True).backup(copy, pages=3, progress=print)
    loaded.deserialize(copy.serialize())
    print(*loaded.iterdump(), sep="\n")
  stdout: |
    b'\x00!' b'a\x00'
    0 2 5
    101 0 5
    BEGIN TRANSACTION;
    CREATE TABLE n(a);
    INSERT INTO "n" VALUES('it''s');
    INSERT INTO "n" VALUES(NULL);
    INSERT INTO "n" VALUES(0.1);
    CREATE TABLE "t'"(id integer primary key autoincrement, b);
    INSERT INTO "t'" VALUES(1,X'61620021');
    DELETE FROM "sqlite_sequence";
    INSERT INTO "sqlite_sequence" VALUES('t''',1);
    COMMIT;
