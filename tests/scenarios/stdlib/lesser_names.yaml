- name: "codecs reads, writes and recodes one stream"
  script: |
    import codecs, io
    info = codecs.lookup("utf-16")
    both = codecs.StreamReaderWriter(io.BytesIO(), info.streamreader, info.streamwriter)
    both.write("é\nb\n")
    both.seek(0)
    print(list(both), both.getvalue())
    both.seek(0)
    print(both.readline(), both.read())
    with codecs.EncodedFile(raw := io.BytesIO(), "utf-8", "latin-1") as file:
        file.writelines([b"\xc3", b"\xa9\n", b"x"])
        file.seek(0)
        print(raw.getvalue(), file.readlines(), file.file_encoding)
    print(raw.closed, codecs.BOM32_BE, codecs.BOM64_LE, len(codecs.__all__))
    print(codecs.utf_8_encode("é"), codecs.utf_8_decode(b"a\xc3"), codecs.utf_8_decode(b"a\xc3", "replace", True))
    print(codecs.latin_1_decode(b"\xe9"), codecs.utf_16_be_encode("a"), codecs.unicode_escape_decode(b"\\n"))
  stdout: |
    ['é\n', 'b\n'] b'\xff\xfe\xe9\x00\n\x00b\x00\n\x00'
    é
     b

    b'\xe9\nx' [b'\xc3\xa9\n', b'x'] latin-1
    True b'\xfe\xff' b'\xff\xfe\x00\x00' 44
    (b'\xc3\xa9', 1) ('a', 1) ('a�', 2)
    ('é', 1) (b'\x00a', 1) ('\n', 2)
- name: "threading has its hooks"
  script: |
    import sys, threading
    sys.stderr = sys.stdout
    threading.excepthook(threading.ExceptHookArgs([KeyError, KeyError(1), None, threading.current_thread()]))
    threading.excepthook(threading.ExceptHookArgs([SystemExit, SystemExit(), None, None]))
    threading.settrace(len)
    print(threading.gettrace(), threading.getprofile())
    threading.settrace_all_threads(None)
    print(threading.gettrace())
  stdout: |
    Exception in thread MainThread:
    KeyError: 1
    <built-in function len> None
    None
- name: "XML is made canonical"
  script: |
    from xml.etree.ElementTree import canonicalize
    text = """<?pi  x?><!--a--><r xmlns="urn:d" xmlns:p="urn:p" xmlns:u="urn:u" z="1&#10;" p:a='"' b="u:v"> <p:e/> <!--b-->
    <q>u:n</q><s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other"><![CDATA[&]]></p:e></r><!--c-->"""
    for options in [{}, {"with_comments": True}, {"strip_text": True}, {"rewrite_prefixes": True},
                    {"exclude_tags": ["{urn:d}q"], "exclude_attrs": ["z"]},
                    {"qname_aware_tags": ["{urn:d}q"], "rewrite_prefixes": True}, {"qname_aware_attrs": ["b"]}]:
        print(canonicalize(text, **options))
    print(canonicalize("<a b='1'><c/></a>", rewrite_prefixes=True), canonicalize("<a xmlns='u'><b xmlns=''/></a>"))
  stdout: |
    <?pi x?>
    <r xmlns="urn:d" xmlns:p="urn:p" b="u:v" z="1&#xA;" p:a="&quot;"> <p:e></p:e> 
    <q>u:n</q><s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other">&amp;</p:e></r>
    <?pi x?>
    <!--a-->
    <r xmlns="urn:d" xmlns:p="urn:p" b="u:v" z="1&#xA;" p:a="&quot;"> <p:e></p:e> <!--b-->
    <q>u:n</q><s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other">&amp;</p:e></r>
    <!--c-->
    <?pi x?>
    <r xmlns="urn:d" xmlns:p="urn:p" b="u:v" z="1&#xA;" p:a="&quot;"><p:e></p:e><q>u:n</q><s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other">&amp;</p:e></r>
    <?pi x?>
    <n1:r xmlns:n0="" xmlns:n1="urn:d" xmlns:n2="urn:p" b="u:v" z="1&#xA;" n2:a="&quot;"> <n2:e></n2:e> 
    <n1:q>u:n</n1:q><n1:s xml:space="preserve"> &lt;&gt; </n1:s><n3:e xmlns:n3="urn:other">&amp;</n3:e></n1:r>
    <?pi x?>
    <r xmlns="urn:d" xmlns:p="urn:p" b="u:v" p:a="&quot;"> <p:e></p:e> 
    <s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other">&amp;</p:e></r>
    <?pi x?>
    <n1:r xmlns:n0="" xmlns:n1="urn:d" xmlns:n2="urn:p" b="u:v" z="1&#xA;" n2:a="&quot;"> <n2:e></n2:e> 
    <n1:q xmlns:n3="urn:u">n3:n</n1:q><n1:s xml:space="preserve"> &lt;&gt; </n1:s><n4:e xmlns:n4="urn:other">&amp;</n4:e></n1:r>
    <?pi x?>
    <r xmlns="urn:d" xmlns:p="urn:p" xmlns:u="urn:u" b="u:v" z="1&#xA;" p:a="&quot;"> <p:e></p:e> 
    <q>u:n</q><s xml:space="preserve"> &lt;&gt; </s><p:e xmlns:p="urn:other">&amp;</p:e></r>
    <n0:a xmlns:n0="" b="1"><n0:c></n0:c></n0:a> <a xmlns="u"><b xmlns=""></b></a>
- name: "pickle names its opcodes"
  script: |
    import pickle
    print(pickle.loads(pickle.PROTO + b"\2" + pickle.MARK + pickle.NEWTRUE + pickle.FALSE + pickle.TUPLE + pickle.STOP))
    print(pickle.READONLY_BUFFER, pickle.EMPTY_DICT, pickle.FRAME, "STOP" in pickle.__all__)
  stdout: |
    (True, False)
    b'\x98' b'}' b'\x95' True
- name: "logging has a base configurator and a queue listener"
  script: |
    import logging.config, logging.handlers, queue, sys
    base = logging.config.BaseConfigurator({"a": {"b": [4, 5]}})
    print(base.convert("cfg://a.b[1]"), base.convert("ext://logging.INFO"), base.configure_custom({"()": dict, "k": 1}))
    out = logging.StreamHandler(sys.stdout)
    out.setLevel("ERROR")
    listener = logging.handlers.QueueListener(records := queue.Queue(), out, respect_handler_level=True)
    logging.root.addHandler(logging.handlers.QueueHandler(records))
    logging.warning("low")
    logging.error("high")
    while not records.empty():
        listener.handle(listener.dequeue(False))
  stdout: |
    5 20 {'k': 1}
    high
- name: "unittest registers results"
  script: |
    import unittest
    unittest.registerResult(result := unittest.TestResult())
    print(unittest.removeResult(result), unittest.removeResult(result))
  stdout: |
    True False
- name: "asyncio has protocols, transports and a stream reader"
  script: |
    import asyncio
    class Loopback(asyncio.Transport):
        def write(self, data):
            asyncio.get_running_loop().call_soon(self.get_extra_info("reader").feed_data, data)
    async def main():
        reader = asyncio.StreamReader(limit=8)
        Loopback({"reader": reader}).writelines([b"one\n", b"a;b", b"far too long\n", b"x\nend"])
        print(await reader.readline(), await reader.readuntil((b"b", b";")), await reader.read(1))
        try:
            await reader.readline()
        except ValueError as error:
            print(error)
        reader.feed_eof()
        print([line async for line in reader], reader.at_eof(), asyncio.Protocol().eof_received())
        try:
            await reader.readexactly(2)
        except asyncio.IncompleteReadError as error:
            print(error)
    asyncio.run(main())
  stdout: |
    b'one\n' b'a;' b'b'
    Separator is found, but chunk is longer than limit
    [b'x\n', b'end'] True None
    0 bytes read on a total of 2 expected bytes
- name: "a lazy loader runs its module on first use"
  script: |
    import importlib.abc, importlib.util
    class Text(importlib.abc.InspectLoader):
        def get_source(self, name):
            return "print('running'); a = b = 1"
    spec = importlib.util.spec_from_loader("m", importlib.util.LazyLoader(Text()))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.b = 2
    print("loaded")
    print(module.a, module.b, type(module), importlib.util.spec_from_loader("m", Text()).parent == "")
    print(issubclass(importlib.abc.SourceLoader, importlib.abc.ExecutionLoader), sorted(importlib.abc.SourceLoader.__abstractmethods__))
  stdout: |
    loaded
    running
    1 2 <class 'module'> True
    True ['get_data', 'get_filename']
- name: "uuid and ast have commands"
  script: |
    import ast, pathlib, sys, uuid
    sys.argv[1:] = "-u uuid5 -n @dns -N example.org".split()
    uuid.main()
    pathlib.Path("source.py").write_text("x + 1")
    sys.argv[1:] = "-m eval -i 1 source.py".split()
    ast.main()
    pathlib.Path("source.py").unlink()
  stdout: |
    aad03681-8b63-5304-89e0-8ca8f49461b5
    Expression(
     body=BinOp(
      left=Name(id='x', ctx=Load()),
      op=Add(),
      right=Constant(value=1)))
- name: "calendar and re warn of what is deprecated"
  script: |
    import calendar, re, warnings
    with warnings.catch_warnings(record=True, action="always") as seen:
        print(calendar.February, re.sub("a", "b", "AaA", 2, re.I), re.split(",", "a,b,c", 1), re.subn("a", "", "aa", count=1))
    print(*[(w.category.__name__, str(w.message), w.lineno) for w in seen], sep="\n")
    for call in lambda: re.sub("a", "b", "a", 1, count=1), lambda: re.split("a", "a", 1, 1, 1):
        try:
            call()
        except TypeError as error:
            print(error)
  stdout: |
    2 bbA ['a', 'b,c'] ('a', 1)
    ('DeprecationWarning', "The 'February' attribute is deprecated, use 'FEBRUARY' instead", 3)
    ('DeprecationWarning', "'count' is passed as positional argument", 3)
    ('DeprecationWarning', "'maxsplit' is passed as positional argument", 3)
    sub() got multiple values for argument 'count'
    split() takes from 2 to 4 positional arguments but 5 were given
- name: "zipimport refuses a path"
  script: |
    import zipimport
    try:
        zipimport.zipimporter("absent.zip")
    except ImportError as error:
        print(type(error).__name__)
  stdout: |
    ZipImportError
- name: "os and stat have their constants"
  script: |
    import os, stat
    print(os.EX_OK, os.EX_USAGE, os.EX_CONFIG, os.defpath, os.path.isdevdrive("."), stat.S_ISDOOR(0), stat.S_ENFMT)
    print(stat.UF_HIDDEN, stat.SF_SETTABLE, stat.FILE_ATTRIBUTE_HIDDEN)
  stdout: |
    0 64 78 /bin:/usr/bin False False 1024
    32768 4294901760 2
- name: "io decodes line ends piece by piece"
  script: |
    import codecs, io
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")(), True)
    for piece in b"a\r", b"", b"\n\xc3", b"\xa9\r", b"b\n":
        print(repr(decoder.decode(piece)), decoder.getstate(), repr(decoder.newlines))
    decoder.reset()
    print(decoder.newlines, repr(io.IncrementalNewlineDecoder(None, False).decode("a\r", True)), hasattr(io, "nothing"))
  stdout: |
    'a' (b'', 1) None
    '' (b'', 1) None
    '\n' (b'\xc3', 0) '\r\n'
    'é' (b'', 1) '\r\n'
    '\nb\n' (b'', 0) ('\r', '\n', '\r\n')
    None 'a\r' False
- name: "samestat compares inodes"
  script: |
    from os.path import samestat
    from types import SimpleNamespace as Stat
    print([samestat(Stat(st_ino=5, st_dev=1), Stat(st_ino=i, st_dev=d)) for i, d in [(5, 1), (5, 2), (6, 1)]])
  stdout: |
    [True, False, False]
- name: "Unicode 3.2"
  script: |
    import unicodedata, zlib
    old = unicodedata.ucd_3_2_0
    print(old.unidata_version, type(old) is unicodedata.UCD, old.lookup("SNOWMAN"))
    chars = [chr(code) for code in [*range(0x3400), *range(0x3400, 0x30000, 37), *range(0x2F860, 0x2F9C0), 0xE0001, 0x10FFFF]]
    def digest(values):
        return zlib.crc32(ascii(list(values)).encode())
    for name in "category bidirectional combining decomposition east_asian_width mirrored".split():
        print(name, digest(map(getattr(old, name), chars)))
    for name in "decimal digit numeric name".split():
        print(name, digest(getattr(old, name)(c, None) for c in chars))
    for form in "NFC", "NFD", "NFKC", "NFKD":
        print(form, digest(old.normalize(form, f"e\u0301{c}\xe9") for c in chars))
    print(old.is_normalized("NFKC", "\u1d2c"), unicodedata.is_normalized("NFKC", "\u1d2c"))
  stdout: |
    3.2.0 True ☃
    category 45733306
    bidirectional 3550503991
    combining 4159871051
    decomposition 923049265
    east_asian_width 1980517282
    mirrored 1292928590
    decimal 479651530
    digit 139711942
    numeric 709976642
    name 581780336
    NFC 359790500
    NFD 4167821179
    NFKC 2960209522
    NFKD 1505243569
    True False
- name: "scrypt"
  script: |
    import hashlib
    print(hashlib.scrypt(b"", salt=b"", n=16, r=1, p=1).hex())
    print(hashlib.scrypt(b"password", salt=b"NaCl", n=64, r=3, p=2, dklen=33).hex())
    print(hashlib.scrypt(b"", salt=b"", n=2, r=1, p=1, maxmem=640, dklen=1))
    for change in (
        dict(salt=None), dict(n=None), dict(n=3), dict(n=2.0), dict(r=-1), dict(p=0), dict(n=2**16), dict(n=2**15, r=8),
        dict(dklen=0), dict(maxmem=-1), dict(maxmem=639),
    ):
        try:
            hashlib.scrypt(b"", **{k: v for k, v in (dict(salt=b"", n=2, r=1, p=1) | change).items() if v is not None})
        except Exception as e:
            print(repr(e))
  stdout: |
    77d6576238657b203b19ca42c18a0497f16b4844e3074ae8dfdffa3fede21442fcd0069ded0948f8326a753a0fc81f17e8d3e0fb2e0d3628cf35e20c38d18906
    5af4afb80ab06145a3b8da10812c0130737fd32bd37d530dab71b092178dd44075
    b'\xfa'
    TypeError('salt is required')
    TypeError('n is required and must be an unsigned int')
    ValueError('n must be a power of 2.')
    TypeError("scrypt() argument 'n' must be int, not float")
    TypeError('r is required and must be an unsigned int')
    ValueError('Invalid parameter combination for n, r, p, maxmem.')
    ValueError('[digital envelope routines] memory limit exceeded')
    ValueError('[digital envelope routines] memory limit exceeded')
    ValueError('dklen must be greater than 0 and smaller than 2147483647')
    ValueError('maxmem must be positive and smaller than 2147483647')
    ValueError('[digital envelope routines] memory limit exceeded')
- name: "gc calls its callbacks and counts collections"
  script: |
    import gc, sys
    gc.disable()
    gc.collect()
    before = [stats["collections"] for stats in gc.get_stats()]
    def fail(phase, info):
        raise ValueError(phase)
    sys.unraisablehook = lambda details: print(repr(details.exc_value))
    gc.callbacks += [lambda phase, info: print(phase, info["generation"], list(info), gc.collect()), fail]
    gc.collect(1)
    gc.callbacks.clear()
    gc.collect(0)
    print(gc.get_count()[1:], [stats["collections"] - n for stats, n in zip(gc.get_stats(), before)], gc.freeze(), gc.unfreeze())
  stdout: |
    start 1 ['generation', 'collected', 'uncollectable'] 0
    ValueError('start')
    stop 1 ['generation', 'collected', 'uncollectable'] 0
    ValueError('stop')
    (1, 1) [1, 1, 0] None None
- name: "a limit given twice to re's functions"
  script: |
    import re, warnings
    warnings.simplefilter("ignore")
    print(re.sub("a", "b", "aAa", 2, flags=re.I), re.split(",", "a,b,c", maxsplit=1), re.subn("a", "b", "aA", 0, re.I))
    for attempt in lambda: re.sub("a", "b", "a", 1, count=0), lambda: re.subn("a", "b", "a", 1, 0, flags=0), lambda: re.split("a", "a", 1, maxsplit=0):
        try:
            attempt()
        except TypeError as e:
            print(e)
    scanner = re.Scanner([(r"\d+", None), ("[a-z]+|_", None)]).scanner
    print(scanner.groups, scanner.match("ab1").lastindex, [m.group() for m in iter(scanner.scanner("12ab_").match, None)])
  stdout: |
    bba ['a', 'b,c'] ('bb', 2)
    sub() got multiple values for argument 'count'
    subn() got multiple values for argument 'flags'
    split() got multiple values for argument 'maxsplit'
    2 2 ['12', 'ab', '_']
- name: "codecs.open returns a reader and writer"
  script: |
    import codecs
    with codecs.open("a", "w", "utf-16") as f:
        print(type(f).__name__, f.encoding, f.mode, f.write("é\r\n"), f.writelines(["b\u2028", "c"]))
    with codecs.open("a", "r+", "utf-16") as f:
        print(ascii(list(f)), f.seek(0), f.read(1), ascii(f.readline()), ascii(f.readlines()))
    print(f.closed, type(codecs.open("a")).__name__)
    try:
        codecs.open("a", encoding="none")
    except LookupError as e:
        print(e)
  stdout: |
    StreamReaderWriter utf-16 wb None None
    ['\xe9\r\n', 'b\u2028', 'c'] None é '\r\n' ['b\u2028', 'c']
    True TextIOWrapper
    unknown encoding: none
- name: "audit hooks hear the script's events"
  script: |
    import sys
    def hook(event, args):
        if event.startswith("app.") or event == "sys.addaudithook":
            print(event, args)
            if event != "app.fine":
                raise RuntimeError(event)
    sys.addaudithook(hook)
    sys.addaudithook(print)
    sys.audit("app.fine", 1, "a")
    for event in "app.refused", 1:
        try:
            sys.audit(event)
        except Exception as e:
            print(repr(e))
    print(sys.getswitchinterval(), sys.setswitchinterval(0.5), sys.getswitchinterval())
  stdout: |
    sys.addaudithook ()
    app.fine (1, 'a')
    app.refused ()
    RuntimeError('app.refused')
    TypeError("expected str for argument 'event', not int")
    0.005 None 0.5
- name: "the names of locales and of systems"
  script: |
    import locale, platform
    for name in """C POSIX c.utf8 en en_US en_us.utf8 en_US.UTF-8 en_GB:latin1 de_DE@euro de_DE.UTF-8@euro fr xx_YY.utf8 en-US ja_JP
        ja_JP.eucjp ja_JP.sjis ru_RU.cp1251 ru_RU.koi8r sr_RS@latin sr_RS.UTF-8@latin ca_ES@valencia en_US@other french el.iso8859-7""".split():
        print(name, locale.normalize(name))
    for system, release in ("SunOS", "5.10"), ("SunOS", "4.1"), ("SunOS", "x"), ("win32", "1"), ("Linux", "6"):
        print(platform.system_alias(system, release, "v"))
    print(platform.mac_ver(), platform.win32_ver())
  stdout: |
    C C
    POSIX C
    c.utf8 C.UTF-8
    en en_US.ISO8859-1
    en_US en_US.ISO8859-1
    en_us.utf8 en_US.UTF-8
    en_US.UTF-8 en_US.UTF-8
    en_GB:latin1 en_GB.ISO8859-1
    de_DE@euro de_DE.ISO8859-15
    de_DE.UTF-8@euro de_DE.UTF-8
    fr fr_FR.ISO8859-1
    xx_YY.utf8 xx_YY.utf8
    en-US en-US
    ja_JP ja_JP.eucJP
    ja_JP.eucjp ja_JP.eucJP
    ja_JP.sjis ja_JP.SJIS
    ru_RU.cp1251 ru_RU.CP1251
    ru_RU.koi8r ru_RU.KOI8-R
    sr_RS@latin sr_RS.UTF-8@latin
    sr_RS.UTF-8@latin sr_RS.UTF-8@latin
    ca_ES@valencia ca_ES.UTF-8@valencia
    en_US@other en_US.ISO8859-1@other
    french fr_FR.ISO8859-1
    el.iso8859-7 el_GR.ISO8859-7
    ('Solaris', '2.10', 'v')
    ('SunOS', '4.1', 'v')
    ('Solaris', 'x', 'v')
    ('Windows', '1', 'v')
    ('Linux', '6', 'v')
    ('', ('', '', ''), '') ('', '', '', '')
- name: "gettext reads catalogs"
  script: |
    import gettext, io, os, struct
    def catalog(order, messages):
        texts = [text.encode("latin-1") for text in [*messages, *messages.values()]]
        at, table = 28 + 8 * len(texts), b""
        for text in texts:
            table, at = table + struct.pack(order + "2I", len(text), at), at + len(text) + 1
        return struct.pack(order + "7I", 0x950412DE, 0, len(messages), 28, 28 + 8 * len(messages), 0, 0) + table + b"\0".join(texts) + b"\0"
    header = "Content-Type: text/plain; charset=latin-1\nPlural-Forms: nplurals=3; plural=%s;\n"
    rule = "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || !(n%100<20)) ? 1 : 2)"
    for name, order, messages in (
        ("pl_PL", "<", {"": header % rule, "file\0files": "plik\0pliki\0plików", "menu\4Open": "Otwórz", "menu\4tab\0tabs": "a\0b\0c"}),
        ("pl", ">", {"": header % "0", "Yes": "Tak"}),
    ):
        os.makedirs(f"lang/{name}/LC_MESSAGES")
        with open(f"lang/{name}/LC_MESSAGES/app.mo", "wb") as f:
            f.write(catalog(order, messages))
    print(gettext.find("app", "lang", ["pl"], all=True), gettext.find("app", "lang", ["C", "pl"]), gettext.find("app", "lang"))
    t = gettext.Catalog("app", "lang", ["pl_PL.UTF-8"])
    print([t.ngettext("file", "files", n) for n in (1, 2, 5, 12, 22)], t.gettext("file"), t.gettext("Yes"), t.ngettext("x", "xs", 2), t.charset(), t.info())
    os.environ["LANGUAGE"] = "de:pl"
    gettext.bindtextdomain("app", "lang")
    print(gettext.dpgettext("app", "menu", "Open"), gettext.dnpgettext("app", "menu", "tab", "tabs", 3), gettext.gettext("Yes"))
    gettext.textdomain("app")
    gettext.install("app", "lang")
    print(gettext.gettext("Yes"), _("Yes"))
    for data in bytes(28), catalog("<", {"a": "b"})[:-1], catalog("<", {"": header % "n +"}), catalog("<", {"": header % "n n"}):
        try:
            gettext.GNUTranslations(io.BytesIO(data))
        except (OSError, ValueError) as e:
            print(e)
  stdout: |
    ['lang/pl_PL/LC_MESSAGES/app.mo', 'lang/pl/LC_MESSAGES/app.mo'] None None
    ['plik', 'pliki', 'plików', 'plików', 'pliki'] plik Tak xs latin-1 {'content-type': 'text/plain; charset=latin-1', 'plural-forms': 'nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || !(n%100<20)) ? 1 : 2);'}
    Otwórz b Yes
    Tak Tak
    [Errno 0] Bad magic number: ''
    [Errno 0] File is corrupt: ''
    unexpected end of plural form
    unexpected token in plural form: n
- name: "scrypt stays within the memory limit"
  differs: CPython has no limit on memory.
  flags: [--max-memory, 16M]
  script: |
    import hashlib
    try:
        hashlib.scrypt(b"", salt=b"", n=2**15, r=8, p=1, maxmem=2**26)
    except MemoryError:
        print("refused")
  stdout: |
    refused
- name: "an example of a doctest may keep stdout for the next"
  script: |
    import doctest

    text = ">>> import sys; out = sys.stdout\n>>> print(1, file=out)\n1\n>>> print(2)\n2\n"
    print(doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "kept", None, 0)))
  stdout: |
    TestResults(failed=0, attempted=3)
- name: "makedirs of a path that ends in two dots"
  script: |
    import os

    os.makedirs("q/a/..", exist_ok=True)
    print(os.listdir("q"))
  stdout: |
    ['a']
