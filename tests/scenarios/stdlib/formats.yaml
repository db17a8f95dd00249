- name: "configparser"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import configparser, sys
    c = configparser.ConfigParser(inline_comment_prefixes=";", converters={"list": str.split})
    c.read_string("[DEFAULT]\nroot = /r\n[a]\nPath: %(root)s/x ; why\nn = 3\nlong = 1\n  2\n\n  3\nbad = %(no)s\nodd = 5%\n")
    print(c["a"]["path"], c["a"].getint("n"), c["a"].getlist("long"), list(c["a"]), c.get("z", "y", fallback=0))
    for key in "bad", "odd", "none":
        attempt(c.get, "a", key)
    for text in "x=1", "[a]\n[a]", "[q]\nk=1\nk=2", "[r]\nnonsense\n":
        attempt(c.read_string, text)
    c.write(sys.stdout)
    c = configparser.ConfigParser(interpolation=configparser.ExtendedInterpolation())
    c.read_dict({"a": {"x": "1$$", "y": "${x}"}, "b": {"z": "${a:y}!", "loop": "${loop}"}})
    print(c["b"]["z"])
    attempt(c.get, "b", "loop")
  stdout: "/r/x 3 ['1', '2', '3'] ['path', 'n', 'long', 'bad', 'odd', 'root'] 0\nInterpolationMissingOptionError Bad value substitution: option 'bad' in section 'a' contains an interpolation key 'no' which is not a valid option name. Raw value: '%(no)s'\nInterpolationSyntaxError '%' must be followed by '%' or '(', found: '%'\nNoOptionError No option 'none' in section: 'a'\nMissingSectionHeaderError File contains no section headers.\nfile: '<string>', line: 1\n'x=1'\nDuplicateSectionError While reading from '<string>' [line  2]: section 'a' already exists\nDuplicateOptionError While reading from '<string>' [line  3]: option 'k' in section 'q' already exists\nParsingError Source contains parsing errors: '<string>'\n\t[line  2]: 'nonsense\\n'\n[DEFAULT]\nroot = /r\n\n[a]\npath = %(root)s/x\nn = 3\nlong = 1\n\t2\n\t\n\t3\nbad = %(no)s\nodd = 5%\n\n[q]\nk = 1\n\n[r]\n\n1$!\nInterpolationDepthError Recursion limit exceeded in value substitution: option 'loop' in section 'b' contains an interpolation key which cannot be substituted in 10 steps. Raw value: '${loop}'\n"
- name: "tomllib"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import tomllib
    for text in ['a.b = [1, 0x1f, 1e3, "\\u00e9", {c = true}]\n[[t]]\nd = 2020-01-02T03:04:05Z\n[[t]]\n[t.u]', "[a]\n[a]",
                 "a = 1\na = 2", "a = ", 'a = "x', "a = {b = 1}\na.c = 2", "a = '''\nx''''", "a = 1 2"]:
        attempt(tomllib.loads, text)
  stdout: |
    {'a': {'b': [1, 31, 1000.0, 'é', {'c': True}]}, 't': [{'d': datetime.datetime(2020, 1, 2, 3, 4, 5, tzinfo=datetime.timezone.utc)}, {'u': {}}]}
    TOMLDecodeError Cannot declare ('a',) twice (at line 2, column 3)
    TOMLDecodeError Cannot overwrite a value (at end of document)
    TOMLDecodeError Invalid value (at end of document)
    TOMLDecodeError Unterminated string (at end of document)
    TOMLDecodeError Cannot mutate immutable namespace ('a',) (at end of document)
    {'a': "x'"}
    TOMLDecodeError Expected newline or end of document after a statement (at line 1, column 7)
- name: "gzip"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import gzip
    data = gzip.compress(b"one\n" * 3, mtime=0) + gzip.compress(b"two\n")
    print(data[:10], gzip.decompress(data))
    with gzip.open("a.gz", "wt") as file:
        file.write("line\n" * 50000)
    with gzip.open("a.gz", "rt") as file:
        print(sum(map(len, file)))
    for bad in b"plain", data[:-3], data[:-8] + bytes(8):
        attempt(gzip.decompress, bad)
  stdout: |
    b'\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\xff' b'one\none\none\ntwo\n'
    250000
    BadGzipFile Not a gzipped file (b'pl')
    EOFError Compressed file ended before the end-of-stream marker was reached
    BadGzipFile CRC check failed
- name: "ElementTree"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import io, xml.etree.ElementTree as ET
    text = """<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "x&amp;<b/>">]>
    <r xmlns:n="urn:n"><a k="1&#10;">t&e;</a>tail<!--c--><a k="2"><n:c><![CDATA[<>]]></n:c></a></r>"""
    root = ET.fromstring(text)
    for path in "a", ".//b/..", "a[@k='2']/*", "a[last()]", ".//{*}c", "a[n:c='<>']":
        print([(e.tag, e.attrib) for e in root.findall(path, {"n": "urn:n"})])
    print(ET.tostring(ET.fromstringlist(text)) == ET.tostring(root), list(root.itertext()))
    ET.indent(root)
    print(ET.tostring(root, "unicode"), ET.tostring(ET.Element("é"), "latin-1"))
    print([(event, e.tag) for event, e in ET.iterparse(io.BytesIO("<a><é/></a>".encode("utf-16")), ("start", "end"))])
    for bad in "", "<a>", "<a></b>", "<a/><b/>", "<a>&x;</a>", "<a>x & y</a>", "<a b=1/>", "<p:a/>", "<a b='1' b='2'/>", "text":
        attempt(ET.fromstring, bad)
  stdout: |
    [('a', {'k': '1\n'}), ('a', {'k': '2'})]
    [('a', {'k': '1\n'})]
    [('{urn:n}c', {})]
    [('a', {'k': '2'})]
    [('{urn:n}c', {})]
    [('a', {'k': '2'})]
    True ['tx&', 'tail', '<>']
    <r xmlns:ns0="urn:n">
      <a k="1&#10;">tx&amp;<b />
      </a>tail<a k="2">
        <ns0:c>&lt;&gt;</ns0:c>
      </a>
    </r> b"<?xml version='1.0' encoding='latin-1'?>\n<\xe9 />"
    [('start', 'a'), ('start', 'é'), ('end', 'é'), ('end', 'a')]
    ParseError no element found: line 1, column 0
    ParseError no element found: line 1, column 3
    ParseError mismatched tag: line 1, column 5
    ParseError junk after document element: line 1, column 4
    ParseError undefined entity: line 1, column 3
    ParseError not well-formed (invalid token): line 1, column 6
    ParseError not well-formed (invalid token): line 1, column 5
    ParseError unbound prefix: line 1, column 0
    ParseError duplicate attribute: line 1, column 9
    ParseError syntax error: line 1, column 0
- name: "ElementTree bounds entities, and reads no external one"
  script: |
    import xml.etree.ElementTree as ET
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(4))
    for subset in f'<!ENTITY e0 "{"x" * 2000}">{entities}', '<!ENTITY e4 "&e4;">', '<!ENTITY e4 SYSTEM "main.py">':
        try:
            ET.fromstring(f"<!DOCTYPE a [{subset}]><a>&e4;</a>")
        except ET.ParseError as e:
            print(e.code)
  stdout: |
    43
    12
    11
- name: "pickle"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import collections, pickle
    class Point:
        def __init__(self):
            self.x = self
    loop = []
    loop.append((loop,))
    plain = [None, True, -1, 300, 2**70, 1.5, "é\n", (1, 2), {"k": [1]}, {1}, frozenset([2]), range(3), int]
    for protocol in range(6):
        print(pickle.dumps(plain, protocol))
        a, b, *rest = pickle.loads(pickle.dumps([Point(), loop, plain, b"\xff", bytearray(1), collections.OrderedDict(a=1j), len], protocol))
        print(a.x is a, b[0][0] is b, rest)
    for bad in b"", b"\x80\x09", b"?", b"\x8c\x05a":
        attempt(pickle.loads, bad)
  stdout: |
    b'(lp0\nNaI01\naI-1\naI300\naL1180591620717411303424L\naF1.5\naV\xe9\\u000a\np1\na(I1\nI2\ntp2\na(dp3\nVk\np4\n(lp5\nI1\nasac__builtin__\nset\np6\n((lp7\nI1\natp8\nRp9\nac__builtin__\nfrozenset\np10\n((lp11\nI2\natp12\nRp13\nac__builtin__\nxrange\np14\n(I0\nI3\nI1\ntp15\nRp16\nac__builtin__\nlong\np17\na.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    b']q\x00(NI01\nJ\xff\xff\xff\xffM,\x01L1180591620717411303424L\nG?\xf8\x00\x00\x00\x00\x00\x00X\x03\x00\x00\x00\xc3\xa9\nq\x01(K\x01K\x02tq\x02}q\x03X\x01\x00\x00\x00kq\x04]q\x05K\x01asc__builtin__\nset\nq\x06(]q\x07K\x01atq\x08Rq\tc__builtin__\nfrozenset\nq\n(]q\x0bK\x02atq\x0cRq\rc__builtin__\nxrange\nq\x0e(K\x00K\x03K\x01tq\x0fRq\x10c__builtin__\nlong\nq\x11e.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    b'\x80\x02]q\x00(N\x88J\xff\xff\xff\xffM,\x01\x8a\t\x00\x00\x00\x00\x00\x00\x00\x00@G?\xf8\x00\x00\x00\x00\x00\x00X\x03\x00\x00\x00\xc3\xa9\nq\x01K\x01K\x02\x86q\x02}q\x03X\x01\x00\x00\x00kq\x04]q\x05K\x01asc__builtin__\nset\nq\x06]q\x07K\x01a\x85q\x08Rq\tc__builtin__\nfrozenset\nq\n]q\x0bK\x02a\x85q\x0cRq\rc__builtin__\nxrange\nq\x0eK\x00K\x03K\x01\x87q\x0fRq\x10c__builtin__\nlong\nq\x11e.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    b'\x80\x03]q\x00(N\x88J\xff\xff\xff\xffM,\x01\x8a\t\x00\x00\x00\x00\x00\x00\x00\x00@G?\xf8\x00\x00\x00\x00\x00\x00X\x03\x00\x00\x00\xc3\xa9\nq\x01K\x01K\x02\x86q\x02}q\x03X\x01\x00\x00\x00kq\x04]q\x05K\x01ascbuiltins\nset\nq\x06]q\x07K\x01a\x85q\x08Rq\tcbuiltins\nfrozenset\nq\n]q\x0bK\x02a\x85q\x0cRq\rcbuiltins\nrange\nq\x0eK\x00K\x03K\x01\x87q\x0fRq\x10cbuiltins\nint\nq\x11e.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    b'\x80\x04\x95o\x00\x00\x00\x00\x00\x00\x00]\x94(N\x88J\xff\xff\xff\xffM,\x01\x8a\t\x00\x00\x00\x00\x00\x00\x00\x00@G?\xf8\x00\x00\x00\x00\x00\x00\x8c\x03\xc3\xa9\n\x94K\x01K\x02\x86\x94}\x94\x8c\x01k\x94]\x94K\x01as\x8f\x94(K\x01\x90(K\x02\x91\x94\x8c\x08builtins\x94\x8c\x05range\x94\x93\x94K\x00K\x03K\x01\x87\x94R\x94h\x08\x8c\x03int\x94\x93\x94e.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    b'\x80\x05\x95o\x00\x00\x00\x00\x00\x00\x00]\x94(N\x88J\xff\xff\xff\xffM,\x01\x8a\t\x00\x00\x00\x00\x00\x00\x00\x00@G?\xf8\x00\x00\x00\x00\x00\x00\x8c\x03\xc3\xa9\n\x94K\x01K\x02\x86\x94}\x94\x8c\x01k\x94]\x94K\x01as\x8f\x94(K\x01\x90(K\x02\x91\x94\x8c\x08builtins\x94\x8c\x05range\x94\x93\x94K\x00K\x03K\x01\x87\x94R\x94h\x08\x8c\x03int\x94\x93\x94e.'
    True True [[None, True, -1, 300, 1180591620717411303424, 1.5, 'é\n', (1, 2), {'k': [1]}, {1}, frozenset({2}), range(0, 3), <class 'int'>], b'\xff', bytearray(b'\x00'), OrderedDict({'a': 1j}), <built-in function len>]
    EOFError Ran out of input
    ValueError unsupported pickle protocol: 9
    UnpicklingError invalid load key, '?'.
    UnpicklingError pickle data was truncated
- name: "marshal"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import marshal
    print(marshal.loads(marshal.dumps([1, -2**70, 1.5, 2j, "é", b"b", (None, ...), {1: {2}}])))
    print(marshal.loads(b"\xdb\x02\0\0\0\xda\x01ar\x01\0\0\0"))
    attempt(marshal.dumps, object())
  stdout: |
    [1, -1180591620717411303424, 1.5, 2j, 'é', b'b', (None, Ellipsis), {1: {2}}]
    ['a', 'a']
    ValueError unmarshallable object
- name: "html"
  script: |
    import html, html.parser
    print(html.escape("<a b='&'>"), html.unescape("&notit; &#x80; &amp &nosuch; &#0;"))
    class Show(html.parser.HTMLParser):
        handle_starttag = handle_endtag = handle_data = handle_comment = handle_decl = staticmethod(print)
    parser = Show()
    parser.feed("<!DOCTYPE html><P a=1 b c='&lt;'>x &gt; y<br/><!--z--><script>a<b</script></p")
    parser.feed(">")
    parser.close()
  stdout: |
    &lt;a b=&#x27;&amp;&#x27;&gt; ¬it; € & &nosuch; �
    DOCTYPE html
    p [('a', '1'), ('b', None), ('c', '<')]
    x > y
    br []
    br
    z
    script []
    a<b
    script
    p
- name: "base64, hmac, secrets and uuid"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    import base64, hmac, secrets, uuid
    for name in "b16", "b32", "b32hex", "urlsafe_b64", "a85", "b85", "z85":
        text = getattr(base64, name + "encode")(b"\0\0\0\0\xff\xfeabc")
        print(text, getattr(base64, name + "decode")(text))
    attempt(base64.b32decode, "ABC")
    print(hmac.new(b"k" * 99, b"m", "sha256").hexdigest(), hmac.compare_digest("a", "ab"), len(secrets.token_urlsafe(9)))
    u = uuid.uuid5(uuid.NAMESPACE_DNS, "example.org")
    print(repr(u), u.fields, u.bytes_le, u.variant, uuid.uuid4().version, uuid.uuid1().version)
    attempt(uuid.UUID, "12")
  stdout: |
    b'00000000FFFE616263' b'\x00\x00\x00\x00\xff\xfeabc'
    b'AAAAAAH77ZQWEYY=' b'\x00\x00\x00\x00\xff\xfeabc'
    b'0000007VVPGM4OO=' b'\x00\x00\x00\x00\xff\xfeabc'
    b'AAAAAP_-YWJj' b'\x00\x00\x00\x00\xff\xfeabc'
    b'zs8HG9@f' b'\x00\x00\x00\x00\xff\xfeabc'
    b'00000|NdcOV*' b'\x00\x00\x00\x00\xff\xfeabc'
    b'00000%nDCov/' b'\x00\x00\x00\x00\xff\xfeabc'
    Error Incorrect padding
    92bf6ef68127f63026905d9046e9ad732333c8a1582e86d4774966a66aef6415 False 12
    UUID('aad03681-8b63-5304-89e0-8ca8f49461b5') (2865772161, 35683, 21252, 137, 224, 154657285759413) b'\x816\xd0\xaac\x8b\x04S\x89\xe0\x8c\xa8\xf4\x94a\xb5' specified in RFC 4122 4 1
    ValueError badly formed hexadecimal UUID string
- name: "html.parser lets a subclass take over a construct"
  script: |
    from html.parser import HTMLParser
    class Raw(HTMLParser):
        def parse_starttag(self, i):
            stop = self.check_for_whole_start_tag(i)
            print(self.rawdata[i:stop], self.getpos())
            return stop
        def handle_pi(self, data): print('pi', data)
    Raw().feed('<a title=">">\n<?x y><br/>')
  stdout: |
    <a title=">"> (1, 0)
    pi x y
    <br/> (2, 6)
- name: "arrays are pickled as CPython's are, and read from any machine"
  script: |
    import array
    import copy
    import pickle

    class Samples(array.array):
        pass

    for code in "bBhHiIlLqQfdw":
        made = Samples(code, "hé" if code == "w" else [1, 2])
        made.unit = "m"
        back = pickle.loads(pickle.dumps(made))
        print(made.__reduce_ex__(3)[1][1:], back, back.unit, pickle.loads(pickle.dumps(made, 2)) == made)
    print(pickle.loads(b"\x80\x03carray\n_array_reconstructor\n(carray\narray\nX\x01\x00\x00\x00hK\x04C\x04\x01\x00\xff\xfftR."))
    rebuild = array.array("b").__reduce_ex__(4)[0]
    for arguments in [
        (array.array, "l", 9, b"\xff\xff\xff\xfe"),
        (array.array, "i", 11, b"\0\0\0\0\0\0\1\0"),
        (array.array, "B", 1, b"\xff"),
        (array.array, "d", 15, b"\x3f\x80\0\0"),
        (array.array, "w", 19, b"\0a\0b"),
        (array.array, "w", 21, b"\0\0\0a\0\0\0b"),
        (array.array, "i", 9, b"\0"),
        (array.array, "i", 8, b"\0"),
        (array.array, "i", 22, b""),
        (array.array, "x", 8, b""),
        (array.array, "i", 8, ""),
        (list, "i", 8, b""),
        (None, "i", 8, b""),
    ]:
        try:
            print(rebuild(*arguments))
        except (TypeError, ValueError) as error:
            print(repr(error))
  stdout: |
    ('b', 1, b'\x01\x02') Samples('b', [1, 2]) m True
    ('B', 0, b'\x01\x02') Samples('B', [1, 2]) m True
    ('h', 4, b'\x01\x00\x02\x00') Samples('h', [1, 2]) m True
    ('H', 2, b'\x01\x00\x02\x00') Samples('H', [1, 2]) m True
    ('i', 8, b'\x01\x00\x00\x00\x02\x00\x00\x00') Samples('i', [1, 2]) m True
    ('I', 6, b'\x01\x00\x00\x00\x02\x00\x00\x00') Samples('I', [1, 2]) m True
    ('l', 12, b'\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00') Samples('l', [1, 2]) m True
    ('L', 10, b'\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00') Samples('L', [1, 2]) m True
    ('q', 12, b'\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00') Samples('q', [1, 2]) m True
    ('Q', 10, b'\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00') Samples('Q', [1, 2]) m True
    ('f', 14, b'\x00\x00\x80?\x00\x00\x00@') Samples('f', [1.0, 2.0]) m True
    ('d', 16, b'\x00\x00\x00\x00\x00\x00\xf0?\x00\x00\x00\x00\x00\x00\x00@') Samples('d', [1.0, 2.0]) m True
    ('w', 20, b'h\x00\x00\x00\xe9\x00\x00\x00') Samples('w', 'hé') m True
    array('h', [1, -1])
    array('i', [-2])
    array('Q', [256])
    array('b', [-1])
    array('d', [1.0])
    array('w', 'ab')
    array('w', 'ab')
    ValueError('string length not a multiple of item size')
    ValueError('bytes length not a multiple of item size')
    ValueError('third argument must be a valid machine format code.')
    ValueError('second argument must be a valid type code')
    TypeError('fourth argument should be bytes, not str')
    TypeError('list is not a subtype of array.array')
    TypeError('first argument must be a type object, not NoneType')
- name: "one-byte encodings and their aliases"
  script: |
    import codecs

    for name in "koi8-u cp500 EBCDIC-CP-US cp737 cp857 cp864 tis-620 thai mac-greek mac-arabic hp-roman8 ISO_8859-2:1987 csISOLatin1".split():
        text = b"%(A\x9c\xa4\xb7\xe1\xfd".decode(name, "replace")
        print(codecs.lookup(name).name, ascii(text), text.encode(name, "ignore"), "(5%) é".encode(name, "replace"))
    for convert in lambda: b"a\xfd".decode("tis-620"), lambda: "a\ufffd".encode("cp857"), lambda: codecs.lookup("ibm1252"):
        try:
            convert()
        except (UnicodeError, LookupError) as error:
            print(error)
    with open("greek.txt", "w", encoding="cp869") as file:
        file.write("λόγος\n")
    print(open("greek.txt", "rb").read(), open("greek.txt", encoding="cp869").read())
  stdout: "koi8-u '%(A\\xb0\\u0454\\u0407\\u0410\\u0429' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) ?'\ncp500 '\\n\\x88\\xa0\\xe6u\\xbc\\xf7\\xd9' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'M\\xf5l]@Q'\ncp037 '\\n\\x88\\xa0\\xe6u\\xbc\\xf7\\xd9' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'M\\xf5l]@Q'\ncp737 '%(A\\u03b5\\u03bd\\u2556\\u03ac\\xb2' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) ?'\ncp857 '%(A\\xa3\\xf1\\xc0\\xdf\\xb2' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) \\x82'\ncp864 '\\u066a(A\\ufffd\\xa4\\u0667\\ufed3\\ufef1' b'%(A\\xa4\\xb7\\xe1\\xfd' b'(5?) ?'\ntis-620 '%(A\\x9c\\u0e04\\u0e17\\u0e41\\ufffd' b'%(A\\x9c\\xa4\\xb7\\xe1' b'(5%) ?'\niso8859-11 '%(A\\x9c\\u0e04\\u0e17\\u0e41\\ufffd' b'%(A\\x9c\\xa4\\xb7\\xe1' b'(5%) ?'\nmac-greek '%(A\\u20ac\\u039b\\u0396\\u03b1\\u0390' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) \\x8e'\nmac-arabic '%(A\\xfa$\\u0667\\u0641}' b'%\\xa8A\\x9c\\xa4\\xb7\\xe1\\xfd' b'\\xa85%\\xa9\\xa0\\x8e'\nhp-roman8 '%(A\\x9c\\xca\\xf1\\xc3\\xbb' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) \\xc5'\niso8859-2 '%(A\\x9c\\xa4\\u02c7\\xe1\\xfd' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) \\xe9'\niso8859-1 '%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'%(A\\x9c\\xa4\\xb7\\xe1\\xfd' b'(5%) \\xe9'\n'charmap' codec can't decode byte 0xfd in position 1: character maps to <undefined>\n'charmap' codec can't encode character '\\ufffd' in position 1: character maps to <undefined>\nunknown encoding: ibm1252\nb'\\xe5\\xa2\\xd8\\xe9\\xed\\n' λόγος\n\n"
- name: "the slashes of an element's path can be left out, or come before a predicate"
  script: |
    import xml.etree.ElementTree as ET

    root = ET.fromstring('<r><a x="1"><b>t</b><b x="2"/></a><a><a x="3"/></a><c.d/></r>')
    for path in "./a/[@x='1']", "a/[b]/b", ".//b/[2]", ".a", ".*", "*a", "**", "a[1]b", "a[last()]..", "c.d", ".//..", ".//[@x]":
        try:
            print(path, [each.tag + each.get("x", "") for each in root.findall(path)])
        except SyntaxError as error:
            print(path, error)
  stdout: |
    ./a/[@x='1'] ['a1']
    a/[b]/b ['b', 'b2']
    .//b/[2] ['b2']
    .a ['a1', 'a']
    .* ['a1', 'a', 'c.d']
    *a ['a3']
    ** ['b', 'b2', 'a3']
    a[1]b ['b', 'b2']
    a[last()].. ['r']
    c.d ['c.d']
    .//.. invalid descendant
    .//[@x] invalid descendant
