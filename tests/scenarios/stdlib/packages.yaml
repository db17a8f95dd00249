- name: "an imported module has a spec and a loader"
  script: |
    import importlib.machinery, importlib.resources, importlib.util, os, pkgutil, sys, zipfile

    os.makedirs("pkg/space")
    for name, text in {"pkg/__init__.py": "parent = __spec__.parent", "pkg/part.py": "", "pkg/space/data": "x"}.items():
        with open(name, "w") as file:
            file.write(text)
    with zipfile.ZipFile("lib.zip", "w") as archive:
        archive.writestr("packed.py", "")
    sys.path.append("lib.zip")
    import packed, pkg.part, pkg.space

    for module in pkg, pkg.part, pkg.space, packed:
        spec = module.__spec__
        print(type(spec), spec.name, repr(spec.parent), spec.has_location, type(spec.loader))
        print(spec.loader is module.__loader__, spec.origin == getattr(module, "__file__", None))
        print(spec.submodule_search_locations is getattr(module, "__path__", None), importlib.util.find_spec(spec.name) is spec)
    print(pkg.parent, pkg.__loader__.get_source("pkg"), pkgutil.get_data("pkg", "space/data"))
    print(importlib.resources.read_text(pkg.space, "data"), pkg.__loader__ == importlib.machinery.SourceFileLoader("pkg", pkg.__file__))
  stdout: |
    <class '_frozen_importlib.ModuleSpec'> pkg 'pkg' True <class '_frozen_importlib_external.SourceFileLoader'>
    True True
    True True
    <class '_frozen_importlib.ModuleSpec'> pkg.part 'pkg' True <class '_frozen_importlib_external.SourceFileLoader'>
    True True
    True True
    <class '_frozen_importlib.ModuleSpec'> pkg.space 'pkg.space' False <class '_frozen_importlib_external.NamespaceLoader'>
    True True
    True True
    <class '_frozen_importlib.ModuleSpec'> packed '' True <class 'zipimport.zipimporter'>
    True True
    True True
    pkg parent = __spec__.parent b'x'
    x True
- name: "a built tree may join any expressions that give strs"
  script: |
    import ast


    def build(source, *parts):
        tree = ast.parse(source)
        tree.body[0].body[0].value = ast.JoinedStr([ast.parse(part, mode="eval").body for part in parts])
        exec(compile(ast.fix_missing_locations(tree), "built", "exec"), space := {})
        return space["f"]


    print(build("def f(x): return", "'/'", "x.upper()", "x", "f'{x!r}'")("a"))
    paused = build("def f(x): return", "x.pop()", "(yield)", "x.pop()")(["c", "a"])
    next(paused)
    try:
        paused.send("b")
    except StopIteration as stop:
        print(stop.value)
    for wrong in "x", "1", "b''":
        try:
            build("def f(x): return", "'a'", wrong)(None)
        except TypeError as error:
            print(error)
  stdout: |
    /Aa'a'
    abc
    sequence item 1: expected str instance, NoneType found
    sequence item 1: expected str instance, int found
    sequence item 1: expected str instance, bytes found
- name: "classes can be registered with the bases of streams"
  script: |
    import abc, io


    @io.TextIOBase.register
    class Text:
        pass


    class Child(Text):
        pass


    class Both(io.RawIOBase, abc.ABC):
        pass


    class Raw:
        pass


    Both.register(Raw)
    for base in io.IOBase, io.TextIOBase, io.RawIOBase, io.StringIO, (int, io.IOBase), int:
        print(isinstance(Child(), base), issubclass(Text, base), isinstance(1.5, base))
    match Text():
        case io.IOBase():
            print(issubclass(Raw, Both))
    for wrong in 1, object:
        try:
            io.IOBase.register(wrong)
        except (TypeError, RuntimeError) as error:
            print(error)
  stdout: |
    True True False
    True True False
    False False False
    False False False
    True True False
    False False False
    True
    Can only register classes
    Refusing to create an inheritance cycle
- name: "submodules that CPython loads on its way are attributes of their packages"
  script: |
    import email, html, urllib

    print(hasattr(email, "utils"), hasattr(urllib, "response"), html.entities.html5["amp;"])
    import http.cookiejar

    print(email.utils.quote('"'), urllib.response.addbase.__name__, hasattr(email, "mime"))
  stdout: |
    False False &
    \" addbase False
- name: "the trees of patterns"
  script: |
    from re import _parser

    for pattern in r"""ab|ac a|b|[cd]|\d (?:a|) (?!)(?<=a)(?<!b)(?=c) (?i-s:a)+?(?:ab)*+ (?:a)(?:b|cd)|ax [a][^a][aa][]-][^\w\x41-\132\b]
            (?P<n>a)(?(n)b|c)(?(1)d)(?P=n)\1 (?x)a#b (?>a{2}b{,3}c{4,}){} ^\A\b\B\Z$. \0\101\n\.\N{COMMA}é(?#no)""".split():
        print(_parser.parse(pattern))
    tree = _parser.parse(rb"(?i)(?P<a>\xff)x")
    print(len(tree), tree[1:], tree.getwidth(), tree.state.flags, tree.state.groupdict, tree[0][0] is _parser.SUBPATTERN)
  stdout: |
    [(LITERAL, 97), (IN, [(LITERAL, 98), (LITERAL, 99)])]
    [(IN, [(LITERAL, 97), (LITERAL, 98), (LITERAL, 99), (LITERAL, 100), (CATEGORY, CATEGORY_DIGIT)])]
    [(BRANCH, (None, [[(LITERAL, 97)], []]))]
    [(FAILURE, ()), (ASSERT, (-1, [(LITERAL, 97)])), (ASSERT_NOT, (-1, [(LITERAL, 98)])), (ASSERT, (1, [(LITERAL, 99)]))]
    [(MIN_REPEAT, (1, MAXREPEAT, [(SUBPATTERN, (None, 2, 16, [(LITERAL, 97)]))])), (POSSESSIVE_REPEAT, (0, MAXREPEAT, [(LITERAL, 97), (LITERAL, 98)]))]
    [(LITERAL, 97), (BRANCH, (None, [[(BRANCH, (None, [[(LITERAL, 98)], [(LITERAL, 99), (LITERAL, 100)]]))], [(LITERAL, 120)]]))]
    [(LITERAL, 97), (NOT_LITERAL, 97), (LITERAL, 97), (IN, [(LITERAL, 93), (LITERAL, 45)]), (IN, [(NEGATE, None), (CATEGORY, CATEGORY_WORD), (RANGE, (65, 90)), (LITERAL, 8)])]
    [(SUBPATTERN, (1, 0, 0, [(LITERAL, 97)])), (GROUPREF_EXISTS, (1, [(LITERAL, 98)], [(LITERAL, 99)])), (GROUPREF_EXISTS, (1, [(LITERAL, 100)], None)), (GROUPREF, 1), (GROUPREF, 1)]
    [(LITERAL, 97)]
    [(ATOMIC_GROUP, [(MAX_REPEAT, (2, 2, [(LITERAL, 97)])), (MAX_REPEAT, (0, 3, [(LITERAL, 98)])), (MAX_REPEAT, (4, MAXREPEAT, [(LITERAL, 99)]))]), (LITERAL, 123), (LITERAL, 125)]
    [(AT, AT_BEGINNING), (AT, AT_BEGINNING_STRING), (AT, AT_BOUNDARY), (AT, AT_NON_BOUNDARY), (AT, AT_END_STRING), (AT, AT_END), (ANY, None)]
    [(LITERAL, 0), (LITERAL, 65), (LITERAL, 10), (LITERAL, 46), (LITERAL, 44), (LITERAL, 233)]
    2 [(LITERAL, 120)] (2, 2) 2 {'a': 1} True
- name: "the private modules that packages import"
  script: |
    import _ast, _collections_abc, _string, ast, dataclasses, email._parseaddr, importlib.util, pickle
    from email.headerregistry import parser
    from encodings import utf_8
    from importlib._bootstrap_external import SourceFileLoader
    from unittest.suite import _DebugResult
    from xml.dom import NoModificationAllowedErr, expatbuilder, minicompat, xmlbuilder
    from xml.etree import cElementTree

    print(_ast.Name is ast.Name, _ast.PyCF_ONLY_AST, _collections_abc.dict_keys, _collections_abc.Sized)
    print(_collections_abc._check_methods(list, "__len__"), _collections_abc._check_methods(list, "__len__", "__hash__"))
    for field in "0.a[1][b.c]", "", "a.", "a[b", "a[]", "a[b]c":
        first, rest = _string.formatter_field_name_split(field)
        try:
            print(repr(first), list(rest))
        except ValueError as error:
            print(error)
    print(list(_string.formatter_parser("a{0!r:>3}")), isinstance(dataclasses._FIELD, dataclasses._FIELD_BASE))
    print(email._parseaddr.parsedate_tz("1 Jan 2020 03:04 +0100"), pickle._getattribute(ast, "Name.__name__"))
    mailbox, rest = parser.get_mailbox("A B <a@b.c>, d")
    print(mailbox.display_name, mailbox.local_part, mailbox.domain, rest, cElementTree.XML("<a/>").tag)
    print(importlib.util._find_spec_from_path("main", None).loader.__class__ is SourceFileLoader, _DebugResult().shouldStop)


    class Upper(utf_8.IncrementalDecoder):
        def _buffer_decode(self, data, errors, final):
            return utf_8.IncrementalDecoder._buffer_decode(data.upper(), errors, final)


    class Counting(expatbuilder.ExpatBuilderNS):
        def start_element_handler(self, name, attributes):
            print(name)
            super().start_element_handler(name=name, attributes=attributes)

        def _get_size(self):
            return 3


    decoder = Upper()
    print(decoder.decode(b"a\xc3"), decoder.decode(b"\xa9"))
    minicompat.defproperty(Counting, "size", "")
    builder = Counting(xmlbuilder.Options())
    print(builder.parseString("<a b='c'><d/></a>").toxml(), builder.size)
    try:
        builder.size = 4
    except NoModificationAllowedErr as error:
        print(error)
  stdout: |
    True 1024 <class 'dict_keys'> <class 'collections.abc.Sized'>
    True NotImplemented
    0 [(True, 'a'), (False, 1), (False, 'b.c')]
    '' []
    Empty attribute in format string
    Missing ']' in format string
    Empty attribute in format string
    Only '.' or '[' may follow ']' in format field specifier
    [('a', '0', '>3', 'r')] True
    (2020, 1, 1, 3, 4, 0, 0, 1, -1, 3600) ('Name', <class 'ast.Name'>)
    A B a b.c , d a
    True False
    A é
    a
    d
    <?xml version="1.0" ?><a b="c"><d/></a> 3
    attempt to modify read-only attribute 'size'
- name: "the declarations of _markupbase"
  script: |
    import _markupbase


    class Parser(_markupbase.ParserBase):
        handle_comment = handle_decl = print

        def unknown_decl(self, data):
            print("unknown", data)


    parser = Parser()
    parser.reset()
    for text in "<!>", "<!DOCTYPE a 'b>' [<!ENTITY c ']'>]>x", "<!other a>", "<!a 'b", "<!a=>", "<![CDATA[a]b]]>", "<![if a]>", "<![x[]]>", "<![CD":
        parser.rawdata = text
        try:
            print(parser.parse_declaration(0))
        except AssertionError as error:
            print(error)
    parser.rawdata = "<!--a\nb-- >c<!--"
    print(parser.updatepos(0, parser.parse_comment(0)), parser.getpos(), parser.parse_comment(12))
  stdout: |
    3
    DOCTYPE a 'b>' [<!ENTITY c ']'>]
    35
    unknown other a
    10
    -1
    unexpected '=' char in declaration
    unknown CDATA[a]b
    15
    unknown if a
    9
    unknown status keyword 'x' in marked section
    -1
    a
    b
    11 (2, 5) -1
- name: "what anyio reads of a task"
  script: |
    import asyncio
    from asyncio.base_events import _run_until_complete_cb


    async def main():
        print([callback is _run_until_complete_cb for callback, context in asyncio.current_task()._callbacks])
        future = asyncio.Future()
        task = asyncio.create_task(asyncio.wait_for(future, None))
        await asyncio.sleep(0)
        print(task._fut_waiter is future, task._must_cancel)
        future.set_result(1)
        task.cancel()
        print(task._must_cancel, asyncio.subprocess.PIPE, issubclass(asyncio.subprocess.SubprocessStreamProtocol, asyncio.BaseProtocol))


    asyncio.new_event_loop().run_until_complete(main())
  stdout: |
    [True]
    True False
    True -1 True
- name: "pickletools.optimize drops what is never fetched"
  script: |
    import pickle, pickletools

    shared = ["a"]
    for protocol in range(6):
        short = pickletools.optimize(pickle.dumps([{"k": 1.5}, shared, (shared, 1 << 40)], protocol))
        print(short, pickle.loads(short))
        large = pickletools.optimize(pickle.dumps(["x" * 70000, shared, shared], protocol))
        print(len(large), pickle.loads(large)[1:])
    for wrong in b"", b"\xff", b"N":
        try:
            pickletools.optimize(wrong)
        except ValueError as error:
            print(error)
  stdout: |
    b'(l(dVk\nF1.5\nsa(lp0\nVa\naa(g0\nL1099511627776L\nta.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70020 [['a'], ['a']]
    b'](}X\x01\x00\x00\x00kG?\xf8\x00\x00\x00\x00\x00\x00s]q\x00X\x01\x00\x00\x00aa(h\x00L1099511627776L\nte.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70021 [['a'], ['a']]
    b'\x80\x02](}X\x01\x00\x00\x00kG?\xf8\x00\x00\x00\x00\x00\x00s]q\x00X\x01\x00\x00\x00aah\x00\x8a\x06\x00\x00\x00\x00\x00\x01\x86e.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70023 [['a'], ['a']]
    b'\x80\x03](}X\x01\x00\x00\x00kG?\xf8\x00\x00\x00\x00\x00\x00s]q\x00X\x01\x00\x00\x00aah\x00\x8a\x06\x00\x00\x00\x00\x00\x01\x86e.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70023 [['a'], ['a']]
    b'\x80\x04\x95#\x00\x00\x00\x00\x00\x00\x00](}\x8c\x01kG?\xf8\x00\x00\x00\x00\x00\x00s]\x94\x8c\x01aah\x00\x8a\x06\x00\x00\x00\x00\x00\x01\x86e.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70028 [['a'], ['a']]
    b'\x80\x05\x95#\x00\x00\x00\x00\x00\x00\x00](}\x8c\x01kG?\xf8\x00\x00\x00\x00\x00\x00s]\x94\x8c\x01aah\x00\x8a\x06\x00\x00\x00\x00\x00\x01\x86e.' [{'k': 1.5}, ['a'], (['a'], 1099511627776)]
    70028 [['a'], ['a']]
    pickle exhausted before seeing STOP
    at position 0, opcode b'\xff' unknown
    pickle exhausted before seeing STOP
- name: "no descriptor is a terminal"
  script: |
    import termios, tty

    with open("main.py") as file:
        for call, target in (termios.tcgetattr, file), (tty.setraw, file.fileno()), (termios.tcdrain, 99), (tty.setcbreak, "a"):
            try:
                call(target)
            except (termios.error, TypeError) as error:
                print(repr(error))
    for change in tty.cfmakeraw, tty.cfmakecbreak:
        change(mode := [0xFFFF, 0xFFFF, 0xFFCF, 0xFFFF, 1, 1, [9] * 8])
        print(mode)
  stdout: |
    error(25, 'Inappropriate ioctl for device')
    error(25, 'Inappropriate ioctl for device')
    error(9, 'Bad file descriptor')
    TypeError('argument must be an int, or have a fileno() method.')
    [57856, 65534, 65279, 32260, 1, 1, [9, 9, 9, 9, 9, 0, 1, 9]]
    [65535, 65535, 65487, 65525, 1, 1, [9, 9, 9, 9, 9, 0, 1, 9]]
- name: "the helpers of wsgiref, smtplib and ftplib"
  script: |
    import ftplib, io, smtplib
    from wsgiref import util

    environ = {"HTTPS": "on", "PATH_INFO": "/a/.//b c/", "QUERY_STRING": "q"}
    util.setup_testing_defaults(environ)
    print(sorted(item for item in environ.items() if not isinstance(item[1], io.IOBase)))
    del environ["HTTP_HOST"]
    for _ in range(4):
        print(util.request_uri(environ), repr(util.shift_path_info(environ)), util.application_uri(environ))
    print(list(util.FileWrapper(io.BytesIO(b"abc"), 2)), util.is_hop_by_hop("TE"))
    print(smtplib.quoteaddr("A <a@b>"), smtplib.quoteaddr(""), repr(smtplib.quotedata(".a\n.b\rc")))
    print(repr(error := smtplib.SMTPSenderRefused(1, b"no", "a")), error.smtp_code, error.sender, ftplib.all_errors)
  stdout: |
    [('HTTPS', 'on'), ('HTTP_HOST', '127.0.0.1'), ('PATH_INFO', '/a/.//b c/'), ('QUERY_STRING', 'q'), ('REQUEST_METHOD', 'GET'), ('SERVER_NAME', '127.0.0.1'), ('SERVER_PORT', '443'), ('SERVER_PROTOCOL', 'HTTP/1.0'), ('wsgi.multiprocess', 0), ('wsgi.multithread', 0), ('wsgi.run_once', 0), ('wsgi.url_scheme', 'https'), ('wsgi.version', (1, 0))]
    https://127.0.0.1/a/.//b%20c/?q 'a' https://127.0.0.1/a
    https://127.0.0.1/a/b%20c/?q 'b c' https://127.0.0.1/a/b%20c
    https://127.0.0.1/a/b%20c/?q '' https://127.0.0.1/a/b%20c/
    https://127.0.0.1/a/b%20c/?q None https://127.0.0.1/a/b%20c/
    [b'ab', b'c'] True
    <a@b> <> '..a\r\n..b\r\nc'
    SMTPSenderRefused(1, b'no', 'a') 1 a (<class 'ftplib.Error'>, <class 'OSError'>, <class 'EOFError'>, <class 'ssl.SSLError'>)
- name: "copymode and copystat succeed where the modes agree"
  script: |
    import os, shutil

    for name in "a", "b":
        open(name, "w").close()
    os.utime("a", (5, 5))
    shutil.copymode("a", "b")
    shutil.copystat("a", "b")
    print(os.stat("b").st_mtime)
  stdout: |
    5.0
- name: "a run without HOME has a home that does not exist"
  script: |
    import os, pathlib

    print(pathlib.Path.home(), os.path.expanduser("~/a"), pathlib.Path.home().exists())
  stdout: |
    /nonexistent /nonexistent/a False
  differs: CPython asks the system for the user's home.
- name: "mail and FTP clients, WSGI servers and profilers import, and refuse when used"
  script: |
    import cProfile, ftplib, profile, pstats, smtplib
    from wsgiref.simple_server import ServerHandler

    for make in smtplib.SMTP, ftplib.FTP_TLS, ServerHandler, cProfile.Profile, profile.Profile, pstats.Stats:
        try:
            make()
        except (PermissionError, NotImplementedError, TypeError) as error:
            print(error)
  stdout: |
    [Errno 1] smtplib.SMTP is not available: the sandbox has no network
    [Errno 1] ftplib.FTP is not available: the sandbox has no network
    [Errno 1] wsgiref.simple_server.ServerHandler is not available: the sandbox has no network
    cProfile.Profile is not available: gopy has no tracing or profiling hooks
    profile.Profile is not available: gopy has no tracing or profiling hooks
    pstats.Stats is not available: gopy has no tracing or profiling hooks
  differs: CPython has a network and profiling hooks.
- name: "dictConfig gives format as fmt to a factory that forwards its arguments"
  script: |
    import logging.config
    class Forwarding(logging.Formatter):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
    logging.config.dictConfig({
        "version": 1,
        "formatters": {"f": {"()": Forwarding, "format": "[{message}]", "style": "{"}},
        "handlers": {"h": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "f"}},
        "root": {"handlers": ["h"]},
    })
    logging.error("hello")
  stdout: |
    [hello]
- name: "hashlib.new passes parameters to BLAKE2"
  script: |
    import hashlib
    for name in "blake2b", "blake2s":
        made = hashlib.new(name, b"a", digest_size=16, key=b"k", person=b"p", usedforsecurity=False)
        print(type(made).__name__, made.hexdigest(), hashlib.new(name).MAX_KEY_SIZE)
    for make in hashlib.md5, hashlib.blake2s, lambda *args, **kwargs: hashlib.new("sha1", *args, **kwargs):
        print(make(data=b"a").hexdigest(), make(string=b"a").hexdigest())
        for attempt in lambda: make(b"a", string=b"b"), lambda: make(size=1):
            try:
                attempt()
            except TypeError as error:
                print(str(error).removeprefix("openssl_"))
  stdout: |
    blake2b 742545f5eb6f489ac3ca43e84337ec24 64
    blake2s 507ee08ae05e1b21afabc6737511c951 32
    0cc175b9c0f1b6a831c399e269772661 0cc175b9c0f1b6a831c399e269772661
    'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for removal in a future version.
    md5() got an unexpected keyword argument 'size'
    4a0d129873403037c2cd9b9048203687f6233fb6738956e0349bd4320fec3e90 4a0d129873403037c2cd9b9048203687f6233fb6738956e0349bd4320fec3e90
    'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for removal in a future version.
    blake2s() got an unexpected keyword argument 'size'
    86f7e437faa5a7fce15d1ddcb9eaeaea377667b8 86f7e437faa5a7fce15d1ddcb9eaeaea377667b8
    'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for removal in a future version.
    new() got an unexpected keyword argument 'size'
- name: "old protocols use the names of Python 2"
  script: |
    import dbm, pickle, urllib.error, urllib.parse
    for item in BlockingIOError, BrokenPipeError, urllib.parse.quote, urllib.error.URLError, dbm.whichdb, dbm.open:
        data = pickle.dumps(item, 2)
        print(data, pickle.loads(data).__name__)
  stdout: |
    b'\x80\x02c__builtin__\nBlockingIOError\nq\x00.' BlockingIOError
    b'\x80\x02cexceptions\nOSError\nq\x00.' OSError
    b'\x80\x02curllib\nquote\nq\x00.' quote
    b'\x80\x02curllib2\nURLError\nq\x00.' URLError
    b'\x80\x02cwhichdb\nwhichdb\nq\x00.' whichdb
    b'\x80\x02canydbm\nopen\nq\x00.' open
- name: "the parts of a parsed pattern have widths and can be changed"
  script: |
    from re import _parser
    for pattern in r"(a|bc)\1", "(?:a*)*", "(a)?(?(1)bb)", "(a)(?(1)bb|c)", "(?=a)^", "(?>ab){2,3}", "(?:a*){0}", "[ab]{2,}?":
        print(_parser.parse(pattern)[:].getwidth())
    tree = _parser.parse("ab")
    tree.append(tree[0])
    tree.insert(0, tree[1])
    tree[1] = _parser.ANY, None
    del tree[2]
    print(tree, tree.getwidth())
  stdout: |
    (2, 4)
    (0, 18446744073709551616)
    (0, 3)
    (2, 3)
    (0, 0)
    (4, 6)
    (0, 0)
    (2, 18446744073709551616)
    [(LITERAL, 98), (ANY, None), (LITERAL, 97)] (3, 3)
- name: "a namespace package has no file"
  script: |
    import os, sys
    os.mkdir("spaced")
    sys.path.insert(0, os.getcwd())
    import spaced
    print(spaced.__file__, "namespace" in repr(spaced).lower())
  stdout: |
    None True
- name: "termios with a negative descriptor, and shifting a path under the root"
  script: |
    import termios
    from wsgiref.util import shift_path_info
    try:
        termios.tcgetattr(-1)
    except ValueError as error:
        print(error)
    for path in "/", "/a/b":
        environ = {"SCRIPT_NAME": "/", "PATH_INFO": path}
        print(repr(shift_path_info(environ)), environ)
  stdout: |
    file descriptor cannot be a negative integer (-1)
    '' {'SCRIPT_NAME': '/', 'PATH_INFO': ''}
    'a' {'SCRIPT_NAME': '//a', 'PATH_INFO': '/b'}
- name: "old protocols make bytes with _codecs.encode"
  script: |
    import pickle
    for protocol in 0, 2:
        for fix_imports in True, False:
            data = pickle.dumps(b"a\xff", protocol, fix_imports=fix_imports)
            print(data, pickle.loads(data, fix_imports=fix_imports))
  stdout: |
    b'c_codecs\nencode\np0\n(Va\xff\np1\nVlatin1\np2\ntp3\nRp4\n.' b'a\xff'
    b'c_codecs\nencode\np0\n(Va\xff\np1\nVlatin1\np2\ntp3\nRp4\n.' b'a\xff'
    b'\x80\x02c_codecs\nencode\nq\x00X\x03\x00\x00\x00a\xc3\xbfq\x01X\x06\x00\x00\x00latin1q\x02\x86q\x03Rq\x04.' b'a\xff'
    b'\x80\x02c_codecs\nencode\nq\x00X\x03\x00\x00\x00a\xc3\xbfq\x01X\x06\x00\x00\x00latin1q\x02\x86q\x03Rq\x04.' b'a\xff'
