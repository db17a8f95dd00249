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
- name: "transactions"
  script: |
    import sqlite3
    for options in {}, {"isolation_level": None}, {"isolation_level": "immediate"}, {"autocommit": False}, {"autocommit": True}:
        con, said = sqlite3.connect(":memory:", **options), []
        con.set_trace_callback(lambda sql: said.append(sql.split()[0]))
        con.execute("create table t(a unique)")
        with con:
            con.execute("insert into t values(1)")
        try:
            with con:
                con.executemany("insert into t values(?)", [(2,), (1,)])
        except sqlite3.IntegrityError:
            print(con.in_transaction, con.execute("select count(*) from t").fetchone())
        con.close()
        print(*said)
  stdout: |
    False (1,)
    create BEGIN insert COMMIT BEGIN insert insert ROLLBACK select
    False (2,)
    create insert insert insert select
    False (1,)
    create BEGIN insert COMMIT BEGIN insert insert ROLLBACK select
    True (1,)
    create insert COMMIT BEGIN insert insert ROLLBACK BEGIN select ROLLBACK
    False (2,)
    create insert insert insert select
- name: "adapters and converters"
  script: |
    import datetime, sqlite3, warnings
    class Point:
        def __conform__(self, protocol): return "1;2"
    sqlite3.register_adapter(complex, str)
    sqlite3.register_converter("Pair", lambda data: data.split(b";"))
    con = sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES | sqlite3.PARSE_COLNAMES)
    con.execute("create table t(a pair(2), b, c timestamp)")
    with warnings.catch_warnings(record=True, action="always") as warned:
        con.execute("insert into t values(?, ?, ?)", (Point(), 1j, datetime.datetime(2001, 2, 3, 4, 5, 6, 700)))
        cur = con.execute("select *, b as 'd [pair]', null as 'e [pair]' from t")
        print(cur.fetchall(), [column[0] for column in cur.description])
    print([(w.category.__name__, w.lineno) for w in warned])
    con.close()
  stdout: |
    [([b'1', b'2'], '1j', datetime.datetime(2001, 2, 3, 4, 5, 6, 700), [b'1j'], None)] ['a', 'b', 'c', 'd', 'e']
    [('DeprecationWarning', 9), ('DeprecationWarning', 11)]
- name: "callbacks that fail"
  script: |
    import sqlite3
    def fail(kind):
        raise kind
    class Broken:
        def step(self): pass
        def finalize(self): 1 / 0
    con = sqlite3.connect(":memory:")
    for name, function in {"a": lambda: fail(KeyError), "b": lambda: fail(OverflowError), "c": lambda: fail(MemoryError), "d": list}.items():
        con.create_function(name, 0, function)
    con.create_aggregate("e", 0, Broken)
    con.create_aggregate("f", 0, object)
    con.create_function("g", 0, con.interrupt)
    for sql in *[f"select {name}()" for name in "abcdef"], "select g() union all select 2":
        try: con.execute(sql).fetchall()
        except Exception as e: print(repr(e))
    for install in lambda: con.set_progress_handler(lambda: 1, 1), lambda: con.set_authorizer(lambda *args: sqlite3.SQLITE_DENY):
        install()
        try: con.execute("select 3")
        except sqlite3.Error as e: print(repr(e))
        con.set_progress_handler(None, 1)
  stdout: |
    OperationalError('user-defined function raised exception')
    DataError('string or blob too big')
    MemoryError()
    OperationalError('user-defined function raised exception')
    OperationalError("user-defined aggregate's 'finalize' method raised error")
    OperationalError("user-defined aggregate's 'step' method not defined")
    OperationalError('interrupted')
    OperationalError('interrupted')
    DatabaseError('not authorized')
- name: "mathematics agrees to the last digit"
  script: |
    import sqlite3
    con = sqlite3.connect(":memory:")
    print(con.execute("select tan(1), pow(1.1, 77), exp(7.3), log(3, 81), log(1e15), log2(10), ln('7'), atan2(1, 3), acos(.999), sinh(.7)").fetchone())
    print(con.execute("select ln(0), ln('x'), log(1, 5), log(.5, 5), log(2, -1), log(2, null), log(2, '8'), acos(2), pow(0, -1), exp(1e3)").fetchone())
  stdout: |
    (1.5574077246549023, 1538.9933993880381, 1480.299927584545, 4.0, 15.0, 3.321928094887362, 1.9459101490553132, 0.3217505543966422, 0.044725087168733454, 0.7585837018395334)
    (None, None, None, None, None, None, 3.0, None, inf, inf)
- name: "a shared database in memory can be attached, and attaches files"
  script: |
    import os, sqlite3
    NAME = "file:one?mode=memory&cache=shared"
    def tables(name, schema="main", con=None):
        return (con or sqlite3.connect(name, uri=True)).execute(f"select name from {schema}.sqlite_master").fetchall()
    shared, other = sqlite3.connect(NAME, uri=True), sqlite3.connect(":memory:", uri=True)
    shared.executescript("create table t(a); vacuum into 'copy.db'; attach 'side.db' as side; create table side.u(a)")
    print(tables("copy.db"), tables("side.db"), sorted(os.listdir()))
    for _ in range(2):
        other.execute(f"attach '{NAME}' as one")
        print(tables("", "one", other))
        other.execute("detach one")
    for name in "file::memory:?cache=shared", "file:private?vfs=memdb", "file:/public?vfs=memdb", "file:private?mode=memory":
        kept = sqlite3.connect(name, uri=True)
        kept.execute("create table v(a)")
        print(tables(name))
    shared.close()
    print(tables(NAME))
  stdout: |
    [('t',)] [('u',)] ['copy.db', 'main.py', 'side.db']
    [('t',)]
    [('t',)]
    [('v',)]
    []
    [('v',)]
    []
    []
- name: "a connection belongs to its thread"
  script: |
    import sqlite3, threading
    strict, free = sqlite3.connect(":memory:"), sqlite3.connect(":memory:", check_same_thread=False)
    cur = strict.execute("select 1")
    def work():
        for use in strict.cursor, strict.commit, strict.close, cur.fetchone, cur.close, lambda: strict.backup(free):
            try: use()
            except sqlite3.ProgrammingError as e: print(str(e)[:72])
        print(strict.total_changes, strict.in_transaction, free.execute("select 2").fetchone())
    (thread := threading.Thread(target=work)).start()
    thread.join()
    print(cur.fetchone())
  stdout: |
    SQLite objects created in a thread can only be used in that same thread.
    SQLite objects created in a thread can only be used in that same thread.
    SQLite objects created in a thread can only be used in that same thread.
    SQLite objects created in a thread can only be used in that same thread.
    SQLite objects created in a thread can only be used in that same thread.
    SQLite objects created in a thread can only be used in that same thread.
    0 False (2,)
    (1,)
- name: "threads wait for each other's locks"
  script: |
    import sqlite3, time
    from concurrent.futures import ThreadPoolExecutor
    def add(name):
        con = sqlite3.connect(name, timeout=60)
        for _ in range(2):
            con.execute("begin immediate")
            n, = con.execute("select n from t").fetchone()
            time.sleep(0.001)
            con.execute("update t set n = ?", (n + 1,))
            con.commit()
        con.close()
    for mode in "delete", "wal":
        con = sqlite3.connect(mode)
        con.executescript(f"pragma journal_mode = {mode}; create table t(n); insert into t values(0)")
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(add, [mode] * 3))
            print(con.execute("select n from t").fetchall())
            con.execute("begin immediate")
            print(repr(pool.submit(lambda: sqlite3.connect(mode, timeout=0.005).execute("begin immediate")).exception()))
  stdout: |
    [(6,)]
    OperationalError('database is locked')
    [(6,)]
    OperationalError('database is locked')
- name: "another thread interrupts a query"
  script: |
    import sqlite3, threading
    con, began = sqlite3.connect(":memory:"), threading.Event()
    con.create_function("begin_now", 0, lambda: began.set() or 1)
    def watch():
        began.wait()
        print(sqlite3.connect(":memory:").execute("select 'meanwhile'").fetchone())
        con.interrupt()
    threading.Thread(target=watch).start()
    try:
        con.execute("with recursive n(i) as (select begin_now() union all select i + 1 from n limit 100000000) select count(*) from n")
    except sqlite3.OperationalError as e:
        print(e, con.execute("select 1").fetchone())
  stdout: |
    ('meanwhile',)
    interrupted (1,)
- name: "a function waits for another thread"
  script: |
    import sqlite3
    from concurrent.futures import ThreadPoolExecutor
    with ThreadPoolExecutor(1) as pool:
        con = sqlite3.connect(":memory:")
        con.create_function("ask", 1, lambda sql: pool.submit(lambda: sqlite3.connect(":memory:").execute(sql).fetchone()[0]).result())
        print(con.execute("select ask('select 6 * 7')").fetchone())
  stdout: |
    (42,)
- name: "a backup waits for a thread that is writing to its source"
  script: |
    import sqlite3, threading
    source, target = sqlite3.connect("a.db", check_same_thread=False), sqlite3.connect(":memory:")
    source.executescript("create table t(a); begin; insert into t values(1)")
    hindered = threading.Event()
    (writer := threading.Thread(target=lambda: hindered.wait() and source.commit())).start()
    statuses = set()
    source.backup(target, sleep=0.001, progress=lambda status, *pages: statuses.add(status) or hindered.set())
    writer.join()
    print(sorted(statuses), target.execute("select * from t").fetchall())
  stdout: |
    [5, 101] [(1,)]
- name: "an interrupt reaches blobopen, which hides it if the schema must be read"
  script: |
    import sqlite3, threading
    for stale in False, True:
        con = sqlite3.connect(":memory:", check_same_thread=False)
        con.executescript("create table t(x); insert into t values (x'2a')")
        running = con.execute("select 1 union all select 2 union all select 3")
        if stale:
            con.execute("pragma writable_schema = reset")
        other = threading.Thread(target=con.interrupt)
        other.start()
        other.join()
        try:
            con.blobopen("t", "x", 1)
        except sqlite3.OperationalError as e:
            print(e.sqlite_errorname, e)
        running.close()
        print(con.execute("select count(*) from t").fetchall(), con.blobopen("t", "x", 1).read())
        con.close()
  stdout: |
    SQLITE_INTERRUPT interrupted
    [(1,)] b'*'
    SQLITE_ERROR SQL logic error
    [(1,)] b'*'
