- name: "encodes and decodes in each family"
  script: |
    for name, text in [("sjis", "日本語ｱ"), ("ms932", "①髙"), ("EUC-JP", "丂か"), ("gbk", "们"), ("gb18030", "€\x80😀"), ("hz", "a~啊"),
                       ("big5-hkscs", "Ê\u0304Ê"), ("euc-kr", "가똠"), ("johab", "똠"), ("iso-2022-jp", "a漢¥"), ("iso2022_kr", "가\n가")]:
        data = text.encode(name)
        print(name, data, data.decode(name) == text)
  stdout: |
    sjis b'\x93\xfa\x96{\x8c\xea\xb1' True
    ms932 b'\x87@\xee\xe0' True
    EUC-JP b'\x8f\xb0\xa1\xa4\xab' True
    gbk b'\xc3\xc7' True
    gb18030 b'\xa2\xe3\x810\x810\x949\xfc6' True
    hz b'a~~~{0!~}' True
    big5-hkscs b'\x88b\x88f' True
    euc-kr b'\xb0\xa1\xa4\xd4\xa4\xa8\xa4\xc7\xa4\xb1' True
    johab b'\x99\xb1' True
    iso-2022-jp b'a\x1b$B4A\x1b(J\\\x1b(B' True
    iso2022_kr b'\x1b$)C\x0e0!\x0f\n\x0e0!\x0f' True
- name: "reports faults and obeys handlers"
  script: |
    import codecs
    codecs.register_error("smile", lambda error: ("a😀", error.end))
    codecs.register_error("far", lambda error: ("", 99))
    codecs.register_error("huge", lambda error: ("", 2**70))
    codecs.register_error("float", lambda error: ("", 1.0))
    for errors in "strict replace backslashreplace surrogateescape xmlcharrefreplace smile far huge float".split():
        for convert in "漢€€".encode, b"\x1b$B4A\x80\xff4".decode:
            try:
                print(convert("iso2022_jp", errors))
            except Exception as error:
                print(repr(error), error.__notes__)
    try:
        b"\x1b.J\x1bNa".decode("iso2022_jp_2")
    except RuntimeError as error:
        print(error)
  stdout: |
    UnicodeEncodeError('iso2022_jp', '漢€€', 1, 2, 'illegal multibyte sequence') ["encoding with 'iso2022_jp' codec failed"]
    UnicodeDecodeError('iso2022_jp', b'\x1b$B4A\x80\xff4', 5, 6, 'illegal multibyte sequence') ["decoding with 'iso2022_jp' codec failed"]
    b'\x1b$B4A\x1b(B??'
    漢���
    b'\x1b$B4A\x1b(B\\u20ac\\u20ac'
    漢\x80\xff\x34
    UnicodeEncodeError('iso2022_jp', '漢€€', 1, 2, 'illegal multibyte sequence') ["encoding with 'iso2022_jp' codec failed"]
    UnicodeDecodeError('iso2022_jp', b'\x1b$B4A\x80\xff4', 5, 6, 'illegal multibyte sequence') ["decoding with 'iso2022_jp' codec failed"]
    b'\x1b$B4A\x1b(B&#8364;&#8364;'
    TypeError("don't know how to handle UnicodeDecodeError in error callback") ["decoding with 'iso2022_jp' codec failed"]
    UnicodeEncodeError('iso2022_jp', 'a😀', 1, 2, 'illegal multibyte sequence') ["encoding with 'iso2022_jp' codec failed"]
    漢a😀a😀a😀
    IndexError('position 99 from error handler out of bounds') ["encoding with 'iso2022_jp' codec failed"]
    IndexError('position 99 from error handler out of bounds') ["decoding with 'iso2022_jp' codec failed"]
    IndexError('position -1 from error handler out of bounds') ["encoding with 'iso2022_jp' codec failed"]
    IndexError('position -1 from error handler out of bounds') ["decoding with 'iso2022_jp' codec failed"]
    TypeError('encoding error handler must return (str, int) tuple') ["encoding with 'iso2022_jp' codec failed"]
    TypeError('decoding error handler must return (str, int) tuple') ["decoding with 'iso2022_jp' codec failed"]
    internal codec error
- name: "saves and restores incremental state"
  script: |
    import codecs
    encoder = codecs.getincrementalencoder("iso2022_jp_2004")()
    print(encoder.encode("漢か"), hex(state := encoder.getstate()), encoder.encode("\u309a", True))
    encoder.setstate(state)
    print(encoder.encode("a"), encoder.reset(), hex(encoder.getstate()))
    decoder = codecs.getincrementaldecoder("iso2022_kr")()
    print(decoder.decode(b"\x1b$)C\x0e0!0"), state := decoder.getstate())
    try:
        decoder.decode(b"", True)
    except UnicodeDecodeError as error:
        print(error, decoder.getstate() == state)
    print(decoder.reset(), decoder.getstate(), decoder.setstate(state), decoder.decode(b"!"))
    try:
        decoder.decode(b"\x1b(aaaaaaaaa")
    except UnicodeDecodeError as error:
        print(error)
  stdout: |
    b'\x1b$B4A' 0x42c28b81e303 b'\x1b$(Q$w\x1b(B'
    b'$+\x1b(Ba' None 0x424200
    가 (b'0', 4299342658)
    'iso2022_kr' codec can't decode byte 0x30 in position 0: incomplete multibyte sequence True
    None (b'', 4375362) None 가
    'iso2022_kr' codec can't decode bytes in position 0-10: pending buffer overflow
- name: "keeps a byte order mark in the incremental state"
  script: |
    import codecs
    for name, data in ("utf-16", b"\xfe\xff\0a\0"), ("utf-8-sig", b"\xef\xbb\xbfa\xc3"):
        encoder, decoder = codecs.getincrementalencoder(name)(), codecs.getincrementaldecoder(name)()
        print(state := encoder.getstate(), encoder.encode("a"), encoder.getstate(), encoder.setstate(state), encoder.encode("a"))
        print(decoder.getstate(), decoder.decode(data), decoder.getstate(), decoder.buffer)
    print(codecs.lookup("charmap").name)
  stdout: |
    2 b'\xff\xfea\x00' 0 None b'\xff\xfea\x00'
    (b'', 2) a (b'\x00', 1) b'\x00'
    1 b'\xef\xbb\xbfa' 0 None b'\xef\xbb\xbfa'
    (b'', 1) a (b'\xc3', 0) b'\xc3'
    charmap
- name: "reads and writes streams"
  script: |
    import codecs, io
    from encodings import euc_jis_2004
    writer = euc_jis_2004.StreamWriter(stream := io.BytesIO())
    writer.writelines(["漢\n字", "か"])
    print(stream.getvalue(), writer.reset(), stream.getvalue())
    reader = codecs.getreader("eucjis2004")(io.BytesIO(stream.getvalue() + b"\xa4"), "replace")
    print(reader.read(1), repr(reader.readline()), reader.readlines(), codecs.lookup("eucjis2004").name)
  stdout: |
    b'\xb4\xc1\n\xbb\xfa' None b'\xb4\xc1\n\xbb\xfa\xa4\xab'
    漢 '\n' ['字か�'] euc_jis_2004
- name: "tells and seeks in text files"
  script: |
    for name in "shift_jis_2004", "iso2022_jp_2004":
        with open("f", "w", encoding=name) as file:
            file.write("漢か")
            file.write("\u309a字\n")
        with open("f", "a", encoding=name) as file:
            file.write("a\n")
        with open("f", encoding=name) as file:
            places = [(file.tell(), file.read(1))[0] for _ in range(6)]
            print([hex(place) for place in places[:2]], [(file.seek(place), file.readline())[1] for place in places])
        with open("f", "rb") as file:
            print(file.read())
  stdout: |
    ['0x0', '0x2'] ['漢か゚字\n', 'か゚字\n', '゚字\n', '字\n', '\n', 'a\n']
    b'\x8a\xbf\x82\xf5\x8e\x9a\na\n'
    ['0x0', '0x8485840000000000000005'] ['漢か゚字\n', 'か゚字\n', '゚字\n', '字\n', '\n', 'a\n']
    b'\x1b$B4A\x1b$(Q$w\x1b$B;z\x1b(B\n\x1b(Ba\n'
- name: "serves source files and mail"
  script: |
    import email.header
    exec("# coding: cp932\nprint('表示')".encode("cp932"))
    for name in "euc-jp", "gb2312", "big5":
        word = email.header.Header("中文", name).encode()
        print(word, email.header.make_header(email.header.decode_header(word)))
  stdout: |
    表示
    =?iso-2022-jp?b?GyRCQ2ZKOBsoQg==?= 中文
    =?gb2312?b?1tDOxA==?= 中文
    =?big5?b?pKSk5Q==?= 中文
