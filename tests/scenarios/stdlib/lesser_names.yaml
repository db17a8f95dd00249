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
