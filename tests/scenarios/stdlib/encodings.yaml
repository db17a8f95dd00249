- name: "a table defines a codec"
  script: |
    import codecs
    table = codecs.charmap_build("ab?\ufffeé")
    print(codecs.charmap_encode("bé€", "replace", table), codecs.charmap_decode(b"\0\3\4", "replace", "ab?\ufffeé"))
    try:
        codecs.charmap_encode("a€€b", "strict", table)
    except UnicodeEncodeError as error:
        print(error)
    print(codecs.make_encoding_map({**codecs.make_identity_dict(range(2)), 2: 1}))
  stdout: |
    (b'\x01\x04\x02', 3) ('a�é', 3)
    'charmap' codec can't encode characters in position 1-2: character maps to <undefined>
    {0: 0, 1: None}
- name: "the escapes of bytes literals"
  script: |
    import codecs
    print(codecs.escape_encode(b"a'\"\n\xff"), codecs.escape_decode(rb"\x41\101\n\x4z", "replace"))
  stdout: |
    (b'a\\\'"\\n\\xff', 5) (b'AA\n?z', 14)
- name: "transforms work whole, in pieces and on streams"
  script: |
    import codecs, io
    for name in "hex", "base64", "uu", "zlib":
        data = codecs.encode(b"one\ntwo", name)
        print(codecs.getreader(name)(io.BytesIO(data)).readline(), codecs.getincrementaldecoder(name)().decode(data, True))
    try:
        codecs.decode(b"z", "hex")
    except ValueError as error:
        print(error, error.__notes__)
  stdout: |
    b'one\n' b'one\ntwo'
    b'one\n' b'one\ntwo'
    b'one\n' b'one\ntwo'
    b'one\n' b'one\ntwo'
    Odd-length string ["decoding with 'hex' codec failed"]
- name: "domain names are converted label by label"
  script: |
    import codecs
    from encodings import idna
    print(idna.nameprep("Stra\u00dfe\u00ad"), idna.ToASCII("bücher"), idna.ToUnicode(b"xn--bcher-kva"))
    print(list(codecs.iterencode("bü.de.", "idna")), b"a-!".decode("punycode", "ignore"))
    try:
        "ok..x".encode("idna")
    except UnicodeError as error:
        print(error)
  stdout: |
    strasse b'xn--bcher-kva' bücher
    [b'xn--b-eha.', b'de.'] a
    'idna' codec can't encode character '\x2e' in position 3: label empty
- name: "each codec has a module"
  script: |
    import encodings.aliases, encodings.cp1252, encodings.utf_8
    print(encodings.aliases.aliases["latin1"], encodings.normalize_encoding(" UTF--8 "), encodings.search_function("none"))
    print(encodings.cp1252.decoding_table[128], encodings.utf_8.getregentry().name, encodings.utf_8.IncrementalDecoder().decode(b"a\xc3"))
    try:
        import encodings.absent
    except ImportError as error:
        print(type(error).__name__, error.name)
  stdout: |
    latin_1 UTF_8 None
    € utf-8 a
    ModuleNotFoundError encodings.absent
- name: "UTF-16 tells its byte order"
  script: |
    import codecs, io
    print(codecs.utf_16_ex_decode(b"\xfe\xff\0a\0"), codecs.utf_32_ex_decode(b"a\0\0\0", None, -1))
    try:
        codecs.getreader("utf-16")(io.BytesIO(b"a\0")).read()
    except UnicodeError as error:
        print(error)
  stdout: |
    ('a', 4, 1) ('a', 4, -1)
    'utf-16' codec can't decode bytes in position 0-1: Stream does not start with BOM
