- name: "socket converts addresses"
  script: |
    import socket
    print(socket.AF_INET, repr(socket.AF_INET6), repr(socket.SOCK_STREAM), socket.IPPROTO_TCP, socket.TCP_NODELAY, socket.timeout)
    def show(f, *args):
        try:
            print(f(*args))
        except Exception as e:
            print(type(e).__name__, e)
    for text in "1.2.3.4", "1.2", "0x7f.1", "010.0.0.1 x", "256.1.1.1", "1.2.3.4.5", "", "08", "4294967296", b"1":
        show(socket.inet_aton, text)
    for text in "::1", "1:0:0:2::3", "::ffff:1.2.3.4", "::1.2.3.4", "::1%a", "1.2.3.4":
        show(lambda: socket.inet_ntop(socket.AF_INET6, socket.inet_pton(socket.AF_INET6, text)))
    show(socket.inet_pton, socket.AF_INET, "01.2.3.4")
    show(socket.inet_ntoa, b"abc")
    show(socket.inet_ntop, 99, b"abcd")
    for number in 258, -1, 1 << 16, 1 << 32, "1":
        show(socket.htons, number)
        show(socket.ntohl, number)
    socket.setdefaulttimeout(2)
    print(socket.getdefaulttimeout())
    show(socket.setdefaulttimeout, -1)
  stdout: |
    2 <AddressFamily.AF_INET6: 10> <SocketKind.SOCK_STREAM: 1> 6 1 <class 'TimeoutError'>
    b'\x01\x02\x03\x04'
    b'\x01\x00\x00\x02'
    b'\x7f\x00\x00\x01'
    b'\x08\x00\x00\x01'
    OSError illegal IP address string passed to inet_aton
    OSError illegal IP address string passed to inet_aton
    OSError illegal IP address string passed to inet_aton
    OSError illegal IP address string passed to inet_aton
    OSError illegal IP address string passed to inet_aton
    TypeError inet_aton() argument must be str, not bytes
    ::1
    1:0:0:2::3
    ::ffff:1.2.3.4
    ::1.2.3.4
    OSError illegal IP address string passed to inet_pton
    OSError illegal IP address string passed to inet_pton
    OSError illegal IP address string passed to inet_pton
    OSError packed IP wrong length for inet_ntoa
    ValueError unknown address family 99
    513
    33619968
    OverflowError htons: can't convert negative Python int to C 16-bit unsigned integer
    OverflowError can't convert negative value to unsigned int
    OverflowError htons: Python int too large to convert to C 16-bit unsigned integer
    256
    OverflowError Python int too large to convert to C int
    OverflowError int larger than 32 bits
    TypeError 'str' object cannot be interpreted as an integer
    TypeError expected int, str found
    2.0
    ValueError Timeout value out of range
- name: "ssl keeps settings"
  script: |
    import ssl
    c = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    print(repr(c.protocol), repr(c.verify_mode), c.check_hostname, repr(c.maximum_version), repr(ssl.OP_NO_TICKET))
    try:
        c.verify_mode = ssl.CERT_NONE
    except ValueError as e:
        print(e)
    c.check_hostname = False
    c.verify_mode = 0
    print(repr(c.verify_mode), ssl.SSLError(1, "bad"), ssl.SSLError("x"), ssl.CertificateError.__mro__[:3], repr(ssl.Purpose.SERVER_AUTH))
    print(ssl.cert_time_to_seconds("Jan  5 09:34:43 2018 GMT"), ssl.PEM_cert_to_DER_cert(pem := ssl.DER_cert_to_PEM_cert(b"x" * 60)), pem)
  stdout: "<_SSLMethod.PROTOCOL_TLS_CLIENT: 16> <VerifyMode.CERT_REQUIRED: 2> True <TLSVersion.MAXIMUM_SUPPORTED: -1> <Options.OP_NO_TICKET: 16384>\nCannot set verify_mode to CERT_NONE when check_hostname is enabled.\n<VerifyMode.CERT_NONE: 0> bad ('x',) (<class 'ssl.SSLCertVerificationError'>, <class 'ssl.SSLError'>, <class 'OSError'>) <Purpose.SERVER_AUTH: _ASN1Object(nid=129, shortname='serverAuth', longname='TLS Web Server Authentication', oid='1.3.6.1.5.5.7.3.1')>\n1515144883 b'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx' -----BEGIN CERTIFICATE-----\neHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4\neHh4eHh4eHh4eHh4\n-----END CERTIFICATE-----\n\n"
- name: "subprocess has results and errors"
  script: |
    import subprocess as s
    print(s.list2cmdline(["a b", "", 'q"\\"', "c\\", "d e\\", b"f"]), s.PIPE, s.Popen[bytes])
    done = s.CompletedProcess(["x"], 2, "out")
    try:
        done.check_returncode()
    except s.CalledProcessError as e:
        print(done, e, e.stdout, e.args)
    print(s.CalledProcessError(-9, "x"), s.CalledProcessError(-99, "x"), s.TimeoutExpired("x", 1.5))
  stdout: |
    "a b" "" q\"\\\" c\ "d e\\" f -1 subprocess.Popen[bytes]
    CompletedProcess(args=['x'], returncode=2, stdout='out') Command '['x']' returned non-zero exit status 2. out (2, ['x'], 'out', None)
    Command 'x' died with <Signals.SIGKILL: 9>. Command 'x' died with unknown signal 99. Command 'x' timed out after 1.5 seconds
- name: "signal calls a handler that is raised"
  script: |
    import signal
    print(repr(signal.SIGTERM), signal.Signals(2).name, signal.strsignal(15), signal.strsignal(40), len(signal.valid_signals()), signal.NSIG)
    print(repr(signal.signal(signal.SIGUSR1, lambda number, frame: print(number, frame.f_lineno))), signal.alarm(0))
    signal.raise_signal(signal.SIGUSR1)
    for args in (0, print), (signal.SIGKILL, print), (signal.SIGUSR1, 5):
        try:
            signal.signal(*args)
        except Exception as e:
            print(repr(e))
  stdout: |
    <Signals.SIGTERM: 15> SIGINT Terminated Real-time signal 6 62 65
    <Handlers.SIG_DFL: 0> 0
    10 4
    ValueError('signal number out of range')
    OSError(22, 'Invalid argument')
    TypeError('signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object')
- name: "selectors keep a registry"
  script: |
    import select, selectors, mmap
    with selectors.SelectSelector() as s:
        print(s.register(5, selectors.EVENT_READ, "d"), s.modify(5, 3), list(s.get_map()), s.unregister(5), s.select(0))
        for f in lambda: s.get_key(5), lambda: s.register(-1, 1), lambda: s.register("x", 1), lambda: s.register(1, 0):
            try:
                f()
            except Exception as e:
                print(repr(e))
    print(s.get_map(), select.POLLIN, select.error, mmap.ACCESS_READ)
  stdout: |
    SelectorKey(fileobj=5, fd=5, events=1, data='d') SelectorKey(fileobj=5, fd=5, events=3, data=None) [5] SelectorKey(fileobj=5, fd=5, events=3, data=None) []
    KeyError('5 is not registered')
    ValueError('Invalid file descriptor: -1')
    ValueError("Invalid file object: 'x'")
    ValueError('Invalid events: 0')
    None 1 <class 'OSError'> 1
- name: "multiprocessing describes its one process"
  script: |
    import multiprocessing as m
    from multiprocessing import connection, managers, pool, queues, synchronize
    p = m.Process(target=print, args=("ran",))
    p.run()
    print(m.current_process(), p.name, p.is_alive(), p.pid, m.active_children(), m.parent_process(), m.get_all_start_methods())
    m.set_start_method("spawn")
    print(m.get_start_method(), m.get_context("fork").Process, m.TimeoutError.__mro__[:2], pool.AsyncResult[int], queues.Queue[int])
    print(managers.SyncManager.__base__, synchronize.Lock, connection.Connection)
  stdout: |
    ran
    <_MainProcess name='MainProcess' parent=None started> Process-1 False None [] None ['fork', 'spawn', 'forkserver']
    spawn <class 'multiprocessing.context.ForkProcess'> (<class 'multiprocessing.context.TimeoutError'>, <class 'multiprocessing.context.ProcessError'>) multiprocessing.pool.ApplyResult[int] multiprocessing.queues.Queue[int]
    <class 'multiprocessing.managers.BaseManager'> <class 'multiprocessing.synchronize.Lock'> <class 'multiprocessing.connection.Connection'>
- name: "ctypes lays out data"
  script: |
    from ctypes import *
    from ctypes import wintypes
    print(c_int(2**31), c_uint8(-1), c_float(0.1), c_char(b"a"), c_wchar("é"), c_bool(3), c_void_p(), c_void_p(5), c_float(1e40), bool(c_int()))
    class Point(Structure):
        _fields_ = [("tag", c_char), ("x", c_int), ("name", c_char * 3), ("pair", c_short * 2), ("next", POINTER(c_int))]
    class Wire(BigEndianStructure):
        _pack_ = 1
        _fields_ = [("a", c_uint8), ("b", c_uint32), ("c", c_uint16 * 2)]
    class Both(Union):
        _fields_ = [("whole", c_uint32), ("parts", c_uint8 * 4)]
    p = Point(b"t", 7, b"ab", (1, 2))
    p.pair[1] = -1
    print(sizeof(Point), alignment(p), Point.pair.offset, p.name, p.pair[:], bytes(p), bytes(Wire(1, 2, (3, 4))), list(Both(258).parts))
    shared = bytearray(4)
    c_int.from_buffer(shared).value = 65
    text = create_string_buffer(b"hi", 4)
    print(shared, text.value, text.raw, len(text), create_unicode_buffer("hé").value, Wire.from_buffer_copy(b"abcdefghi").b)
    print(sizeof(wintypes.MSG), wintypes.RECT(1, 2).top, wintypes.LPDWORD.__name__, c_long, type(text).__name__)
  stdout: |
    c_int(-2147483648) c_ubyte(255) c_float(0.10000000149011612) c_char(b'a') c_wchar('é') c_bool(True) c_void_p(None) c_void_p(5) c_float(inf) False
    24 8 12 b'ab' [1, -1] b't\x00\x00\x00\x07\x00\x00\x00ab\x00\x00\x01\x00\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00' b'\x01\x00\x00\x00\x02\x00\x03\x00\x04' [2, 1, 0, 0]
    bytearray(b'A\x00\x00\x00') b'hi' b'hi\x00\x00' 4 hé 1650680933
    56 2 LP_c_ulong <class 'ctypes.c_long'> c_char_Array_4
- name: "debugging modules have their tables"
  script: |
    import bdb, dis, faulthandler, opcode, tracemalloc
    print(dis.opmap["LOAD_CONST"], dis.opname[83], len(opcode.opname), dis.HAVE_ARGUMENT, dis.hasconst, dis.cmp_op, dis.COMPILER_FLAG_NAMES)
    print(dis.Instruction._fields, bdb.BdbQuit.__base__, tracemalloc.is_tracing(), tracemalloc.get_object_traceback(dis))
    faulthandler.enable()
    print(faulthandler.is_enabled(), faulthandler.disable(), faulthandler.is_enabled())
    faulthandler.dump_traceback(all_threads=False)
  stdout: |
    83 LOAD_CONST 268 44 [83, 103, 240] ('<', '<=', '==', '!=', '>', '>=') {1: 'OPTIMIZED', 2: 'NEWLOCALS', 4: 'VARARGS', 8: 'VARKEYWORDS', 16: 'NESTED', 32: 'GENERATOR', 64: 'NOFREE', 128: 'COROUTINE', 256: 'ITERABLE_COROUTINE', 512: 'ASYNC_GENERATOR'}
    ('opname', 'opcode', 'arg', 'argval', 'argrepr', 'offset', 'start_offset', 'starts_line', 'line_number', 'label', 'positions', 'cache_info') <class 'Exception'> False None
    True True False
  stderr: |
    Stack (most recent call first):
      File "main.py", line 6 in <module>
- name: "webbrowser uses a registered controller"
  script: |
    import webbrowser
    class Printer(webbrowser.BaseBrowser):
        def open(self, url, new=0, autoraise=True):
            print(url, new)
            return True
    print(Printer().open_new_tab("about:blank"), Printer("p").name)
  stdout: |
    about:blank 2
    True p
- name: "what needs a missing power says why"
  differs: CPython has these powers.
  script: |
    import ctypes, dis, mmap, multiprocessing, pdb, select, signal, socket, ssl, subprocess, tracemalloc
    class Derived(socket.socket): pass
    for use in (Derived, socket.getaddrinfo, subprocess.run, subprocess.Popen, multiprocessing.Process().start,
                multiprocessing.Pipe, ctypes.CDLL, lambda: ctypes.pythonapi.Py_IsInitialized, lambda: ctypes.c_char_p(b"a"),
                mmap.mmap, lambda: select.select([0], [], [], 0), signal.sigpending, ssl.SSLContext().wrap_socket,
                ssl.MemoryBIO, pdb.Pdb, dis.dis, tracemalloc.start):
        try:
            use()
        except (PermissionError, NotImplementedError) as e:
            print(type(e).__name__, e)
  stdout: |
    PermissionError [Errno 1] socket.socket is not available: the sandbox has no network
    PermissionError [Errno 1] socket.getaddrinfo is not available: the sandbox has no network
    PermissionError [Errno 1] subprocess.run is not available: the sandbox has no processes
    PermissionError [Errno 1] subprocess.Popen is not available: the sandbox has no processes
    PermissionError [Errno 1] multiprocessing.process.BaseProcess.start is not available: the sandbox has no processes
    PermissionError [Errno 1] multiprocessing.Pipe is not available: the sandbox has no processes
    PermissionError [Errno 1] ctypes.CDLL is not available: the sandbox has no native code or system calls
    PermissionError [Errno 1] ctypes.CDLL.__getitem__ is not available: the sandbox has no native code or system calls
    PermissionError [Errno 1] the value of a c_char_p is not available: the sandbox has no native code or system calls
    PermissionError [Errno 1] mmap.mmap.__new__ is not available: the sandbox has no native code or system calls
    PermissionError [Errno 1] select.select is not available: the sandbox has no native code or system calls
    PermissionError [Errno 1] signal.sigpending is not available: the sandbox has none of the system's signals
    PermissionError [Errno 1] ssl.SSLContext.wrap_socket is not available: the sandbox has no network
    NotImplementedError ssl.MemoryBIO is not available: gopy has no OpenSSL
    NotImplementedError pdb.Pdb is not available: gopy has no tracing or profiling hooks
    NotImplementedError dis.dis is not available: gopy has no bytecode
    NotImplementedError tracemalloc.start is not available: gopy has no tracing or profiling hooks
- name: "check passes a script's own module of a refusing one's name"
  differs: CPython has no such flag.
  flags: [--check, --allow-read, .]
  files: {signal.py: ""}
  script: |
    import signal
    import select
  stderr: |
    gopy: main.py:2: cannot import select: it is not available in the sandbox, which has no network
  exit: 1
- name: "ctypes lays out fields of any name, nested anonymous members and derived numbers"
  script: |
    import copy
    from ctypes import *
    def record(base, *fields, **more):
        return type("T", (base,), {"_fields_": list(fields), **more})
    named = record(Structure, ("_size", c_byte), ("_order", c_byte), ("_view", c_byte), ("_names", c_byte))(1, 2, 3, 4)
    named.note = "kept"
    print(bytes(named), named._size, copy.copy(named).note, type(named)._order)
    inner = record(Union, ("s", record(Structure, ("w", c_byte), ("x", c_byte))), _anonymous_=["s"])
    print(bytes(record(Structure, ("a", c_byte), ("u", inner), _anonymous_=["u"])(x=3)))
    class Mine(c_int): pass
    print(record(BigEndianStructure, ("a", Mine))(1).a.value, bytes(record(Structure, ("a", c_char * 4))(b"a\0bc")))
    view = memoryview((c_int * 3)())
    print(len(view), view.itemsize, bytes((c_short * 2)(1, 2)), create_string_buffer(b"ab", 4).raw)
  stdout: |
    b'\x01\x02\x03\x04' 1 kept <Field type=c_byte, ofs=1, size=1>
    b'\x00\x00\x03'
    1 b'a\x00\x00\x00'
    3 4 b'\x01\x00\x02\x00' b'ab\x00\x00'
- name: "ctypes rejects layouts and values that make no sense"
  script: |
    from ctypes import *
    def record(base, *fields, **more):
        return type("T", (base,), {"_fields_": list(fields), **more})
    class Used(Structure): pass
    class Own(Structure): pass
    Used()
    for use in (lambda: setattr(Used, "_fields_", [("a", c_int)]), lambda: setattr(Own, "_fields_", [("a", Own)]),
                lambda: record(Structure, ("a", c_int), _pack_=-1), lambda: record(Structure, ("a", int)),
                lambda: record(BigEndianStructure, ("a", c_void_p)), lambda: record(BigEndianStructure, ("a", c_bool)),
                lambda: record(Structure, ("a", c_char * 2))(b"abc"), lambda: record(Structure, ("a", c_char * 2))("a"),
                lambda: setattr(create_string_buffer(2), "value", "a"), lambda: c_int * 1.5, lambda: (c_int * 2)()[1.0],
                Structure, lambda: sizeof(Structure), lambda: hash(c_int()), lambda: c_int(1, 2), lambda: c_wchar("ab")):
        try:
            print(use())
        except Exception as e:
            print(type(e).__name__, e)
  stdout: |
    AttributeError _fields_ is final
    AttributeError Structure or union cannot contain itself
    ValueError _pack_ must be a non-negative integer
    TypeError second item in _fields_ tuple (index 0) must be a C type
    TypeError This type does not support other endian: <class 'ctypes.c_void_p'>
    TypeError This type does not support other endian: <class 'ctypes.c_bool'>
    ValueError bytes too long (3, maximum length 2)
    TypeError expected bytes, str found
    TypeError bytes expected instead of str instance
    TypeError can't multiply sequence by non-int of type 'float'
    TypeError indices must be integers
    TypeError abstract class
    TypeError this type has no size
    TypeError unhashable type
    TypeError __init__ expected at most 1 argument, got 2
    TypeError one character unicode string expected
- name: "an SSL context checks its settings, and socket its arguments"
  script: |
    import socket, ssl
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags, context.minimum_version = 0, 0x304
    print(repr(context.verify_flags), repr(context.minimum_version))
    with open("none.pem", "w") as file:
        file.write("text\n")
    for use in (lambda: context.load_verify_locations("none.pem"), lambda: context.load_verify_locations(cadata="text"),
                lambda: context.load_verify_locations(cadata=""), lambda: setattr(context, "minimum_version", 99),
                lambda: setattr(context, "protocol", 3), lambda: ssl.cert_time_to_seconds("x"),
                lambda: socket.inet_ntop(2.0, b"1234"), lambda: socket.inet_pton("x", ""), lambda: socket.setdefaulttimeout(1e300)):
        try:
            print(use())
        except Exception as e:
            print(type(e).__name__, str(e).partition(" (_ssl")[0])
  stdout: |
    <VerifyFlags.VERIFY_DEFAULT: 0> <TLSVersion.TLSv1_3: 772>
    SSLError [X509: NO_CERTIFICATE_OR_CRL_FOUND] no certificate or crl found
    SSLError no start line: cadata does not contain a certificate
    ValueError Empty certificate data
    ValueError Unsupported TLS/SSL version 0x63
    AttributeError property 'protocol' of 'SSLContext' object has no setter
    ValueError time data 'x' does not match format "%b %d %H:%M:%S %Y GMT"
    TypeError 'float' object cannot be interpreted as an integer
    TypeError 'str' object cannot be interpreted as an integer
    OverflowError timestamp out of range for C PyTime_t
- name: "unittest's handler stops results at the first interrupt"
  script: |
    import signal, unittest
    installed = [signal.default_int_handler]
    signal.getsignal, signal.signal = lambda number: installed[-1], lambda number, handler: installed.append(handler)
    unittest.registerResult(result := unittest.TestResult())
    unittest.installHandler()
    print(unittest.removeHandler(lambda: installed[-1] is signal.default_int_handler)())
    installed[-1](2, None)
    print(result.shouldStop)
    try:
        installed[-1](2, None)
    except KeyboardInterrupt:
        print("second")
    unittest.removeHandler()
    print(installed[-1] is signal.default_int_handler)
  stdout: |
    True
    True
    second
    True
- name: "logging's handlers write to a script's own socket"
  script: |
    import logging, logging.handlers as handlers, pickle
    class Peer:
        def sendall(self, data):
            fields = pickle.loads(data[4:])
            print(int.from_bytes(data[:4]) == len(data) - 4, fields["msg"], fields["args"])
        def __getattr__(self, name):
            return lambda *args: print(name, *args[-2 + (name == "sendto"):])
    record = logging.makeLogRecord({"msg": "a %s", "args": ("b",)})
    for kind in handlers.SocketHandler, handlers.DatagramHandler:
        handler = kind("peer.invalid", handlers.DEFAULT_TCP_LOGGING_PORT)
        handler.makeSocket = Peer
        handler.emit(record)
        handler.close()
    for method in "get", "post":
        handler = handlers.HTTPHandler("peer.invalid", "/log?x", method, credentials=("u", "p"))
        handler.getConnection, handler.mapLogRecord = lambda *args: Peer(), lambda record: {"m": "a\r\nb"}
        handler.emit(record)
  stdout: |
    True a b None
    close
    sendto ('peer.invalid', 9020)
    close
    putrequest GET /log?x&m=a%0D%0Ab
    putheader Authorization Basic dTpw
    endheaders
    getresponse
    putrequest POST /log?x
    putheader Content-type application/x-www-form-urlencoded
    putheader Content-length 10
    putheader Authorization Basic dTpw
    endheaders
    send b'm=a%0D%0Ab'
    getresponse
- name: "logging's handlers report that there is no network"
  differs: CPython has a network.
  script: |
    import logging, logging.handlers as handlers, sys
    for handler in (handlers.SocketHandler("127.0.0.1", 0), handlers.DatagramHandler("127.0.0.1", 0),
                    handlers.SMTPHandler(("127.0.0.1", 0), "a", [], "c"), handlers.HTTPHandler("127.0.0.1:0", "/")):
        handler.handleError = lambda record: print(sys.exception().strerror)
        handler.emit(logging.makeLogRecord({}))
  stdout: |
    socket.create_connection is not available: the sandbox has no network
    socket.socket is not available: the sandbox has no network
    SMTP is not available: the sandbox has no network
    socket.create_connection is not available: the sandbox has no network
- name: the machine's name is not told
  script: |
    import socket

    print(socket.gethostname())
  stdout: |
    localhost
  differs: CPython tells it.
- name: the strict profile gains no module through an archive or help
  flags: [--profile, strict, --allow-read, .]
  files: {a.zip: ""}
  script: |
    import sys

    sys.path.append("a.zip")
    try:
        import inside
    except ImportError as e:
        print(e)
    try:
        help(len)
    except ImportError as e:
        print(e.name)
    print({"zipfile", "zlib", "pydoc"} & set(sys.modules))
  stdout: |
    No module named 'inside'
    pydoc
    set()
  differs: CPython has no profiles.
- name: "the clients of mail and FTP have their names"
  script: |
    import cProfile, ftplib, smtplib
    print(sorted(smtplib.__all__), smtplib.SMTP_SSL.default_port, ftplib.all_errors, cProfile.__all__)
    print([smtplib.quoteaddr(text) for text in ("A <a@b>", "", " <>")], repr(smtplib.quotedata(".a\n.b\rc\r\n")))
    print(vars(error := smtplib.SMTPSenderRefused(550, b"no", "a@b")), error.args, isinstance(error, OSError))
  stdout: |
    ['SMTP', 'SMTPAuthenticationError', 'SMTPConnectError', 'SMTPDataError', 'SMTPException', 'SMTPHeloError', 'SMTPNotSupportedError', 'SMTPRecipientsRefused', 'SMTPResponseException', 'SMTPSenderRefused', 'SMTPServerDisconnected', 'SMTP_SSL', 'quoteaddr', 'quotedata'] 465 (<class 'ftplib.Error'>, <class 'OSError'>, <class 'EOFError'>, <class 'ssl.SSLError'>) ['run', 'runctx', 'Profile']
    ['<a@b>', '<>', ' <>'] '..a\r\n..b\r\nc\r\n'
    {'smtp_code': 550, 'smtp_error': b'no', 'sender': 'a@b'} (550, b'no', 'a@b') True
