- name: "a shelf keeps objects between openings"
  script: |
    import dbm, os, shelve
    with shelve.open("shelf", writeback=True) as shelf:
        shelf["é"], shelf["gone"] = [1], 2
        shelf["é"].append({3})
        del shelf["gone"]
    with shelve.open("shelf", "r") as shelf:
        print(dict(shelf), len(shelf), "gone" in shelf, shelf.get("gone", 0), dbm.whichdb("shelf"))
    try:
        shelf["é"]
    except ValueError as error:
        print(error)
  stdout: |
    {'é': [1, {3}]} 1 False 0 dbm.sqlite3
    invalid operation on closed shelf
- name: "dbm stores bytes in either format"
  script: |
    import dbm.dumb, dbm.sqlite3
    def show(work):
        try:
            print(repr(work()))
        except Exception as error:
            print(type(error).__name__, error)
    for kind in dbm.dumb, dbm.sqlite3:
        name = kind.__name__ + "?#"
        with kind.open(name, "n") as db:
            db["a"], db["é"], db["gone"] = "short", b"x" * 600, ""
            db["a"], db["é"] = "y" * 513, "fits"
            del db["gone"]
            show(lambda: db["gone"])
        show(lambda: db["a"])
        with dbm.open(name) as db:
            print(dbm.whichdb(name), sorted(db.keys()), len(db["a"]), db["é"])
            show(lambda: db.setdefault("new", "1"))
        show(lambda: kind.open(name, "x"))
    print(open("dbm.dumb?#.dir", "rb").read())
    with open("junk", "w") as file:
        file.write("junk" * 9)
    show(lambda: dbm.open("junk"))
    show(lambda: dbm.open("absent"))
  stdout: |
    KeyError b'gone'
    OSError DBM object has already been closed
    dbm.dumb [b'a', b'\xc3\xa9'] 513 b'fits'
    OSError The database is opened for reading only
    ValueError Flag must be one of 'r', 'w', 'c', or 'n'
    KeyError 'gone'
    error DBM object has already been closed
    dbm.sqlite3 [b'a', b'\xc3\xa9'] 513 b'fits'
    error attempt to write a readonly database
    ValueError Flag must be one of 'r', 'w', 'c', or 'n', not 'x'
    b"'a', (1536, 513)\n'\xc3\xa9', (512, 4)\n"
    error db type could not be determined
    error db file doesn't exist; use 'c' or 'n' flag to create a new db
- name: "clearing a shelf reads none of its values"
  script: |
    import dbm.dumb, os, shelve
    for name in "default", "dumb":
        if name == "dumb":
            dbm.dumb.open(name).close()
        with shelve.open(name, writeback=True) as shelf:
            shelf["a"] = [1]
            shelf.clear()
            print(len(shelf), shelf.cache)
    with shelve.open("default") as shelf:
        shelf.dict[b"broken"] = b"no pickle"
        shelf.clear()
        print(len(shelf))
  stdout: |
    0 {}
    0 {}
    0
- name: "a new database has its mode and its name"
  script: |
    import dbm, dbm.dumb, os
    dbm.open("private", "c", 0o600).close()
    dbm.dumb.open("dumb", "c", 0o600).close()
    print([os.stat(name).st_mode & 0o77 for name in ("private", "dumb.dat", "dumb.dir")])
    with dbm.open(":memory:", "c") as database:
        database["a"] = "1"
    with dbm.open(":memory:", "w") as database:
        print(database["a"])
  stdout: |
    [0, 0, 0]
    b'1'
