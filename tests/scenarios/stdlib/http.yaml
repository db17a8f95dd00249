- name: "http has statuses and methods"
  script: |
    from http import HTTPMethod, HTTPStatus
    s = HTTPStatus(404)
    print(s, repr(s), s.phrase, s.description, s.is_client_error, s.is_success, len(HTTPStatus), repr(HTTPStatus.REQUEST_ENTITY_TOO_LARGE))
    print(list(HTTPMethod)[:3], HTTPMethod.GET == "GET", HTTPMethod("PUT").description)
  stdout: |
    404 <HTTPStatus.NOT_FOUND: 404> Not Found Nothing matches the given URI True False 62 <HTTPStatus.CONTENT_TOO_LARGE: 413>
    [<HTTPMethod.CONNECT>, <HTTPMethod.DELETE>, <HTTPMethod.GET>] True Replace the target with the request payload.
- name: "cookies are read and written"
  script: |
    from http.cookies import CookieError, SimpleCookie
    for text in ('a=1; Path=/; Secure; b="x\\073\\"y"; Max-Age=3', "a=b=c; d", "Path=/; a=1", "$Version=1; a=[1]; $Path=/x", "a = 1 b=2",
                 "a=1; expires=Wed, 09 Jun 2021 10:18:14 GMT; HttpOnly", 'a=1; b={"x": 1}; c=3', "a=; b=2;", "a,b=1"):
        try:
            c = SimpleCookie(text)
            print(repr(c), repr(c.output()))
        except CookieError as e:
            print(e)
    c = SimpleCookie({"k": "é; x"})
    c["k"].update({"Comment": "a b", "samesite": "Lax"})
    print(c, c["k"].copy() == c["k"], c.js_output())
  stdout: |
    <SimpleCookie: a='1' b='x;"y'> 'Set-Cookie: a=1; Path=/; Secure\r\nSet-Cookie: b="x\\073\\"y"; Max-Age=3'
    <SimpleCookie: > ''
    <SimpleCookie: > ''
    <SimpleCookie: a='[1]'> 'Set-Cookie: a=[1]; Path=/x'
    <SimpleCookie: a='1' b='2'> 'Set-Cookie: a=1\r\nSet-Cookie: b=2'
    <SimpleCookie: a='1'> 'Set-Cookie: a=1; expires=Wed, 09 Jun 2021 10:18:14 GMT; HttpOnly'
    <SimpleCookie: a='1'> 'Set-Cookie: a=1'
    <SimpleCookie: a='' b='2'> 'Set-Cookie: a=\r\nSet-Cookie: b=2'
    Illegal key 'a,b'
    Set-Cookie: k="\351\073 x"; Comment="a b"; SameSite=Lax True 
            <script type="text/javascript">
            <!-- begin hiding
            document.cookie = decodeURIComponent("k%3D%22%5C351%5C073%20x%22%3B%20Comment%3D%22a%20b%22%3B%20SameSite%3DLax");
            // end hiding -->
            </script>
            
- name: "a response is parsed from a stream"
  script: |
    import http.client, io
    class Peer:
        def __init__(self, data): self.data = data
        def makefile(self, mode): return io.BufferedReader(io.BytesIO(self.data))
    OK = b"HTTP/1.1 200 OK\r\n"
    CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
    for data in (OK + b"Content-Length: 5\r\nA: 1\r\nA: 2\r\n\r\nab\ncdef", OK + b"Content-Length: 9\r\n\r\nab\nc", b"", b"junk\r\n",
                 CHUNKED + b"2;x\r\nab\r\n3\r\n\ncd\r\n0\r\nT: 1\r\n\r\n", CHUNKED + b"4\r\nab\nc\r\nzz\r\n",
                 b"HTTP/1.1 100 Go\r\n\r\nHTTP/1.0 404 Not Found\r\n\r\nall\nof it", b"HTTP/2 200\r\n\r\n"):
        r = http.client.HTTPResponse(Peer(data))
        try:
            r.begin()
            print(r.status, r.reason, r.version, r.will_close, r.getheader("a"), r.read(1), r.readline(), r.read(), r.isclosed())
        except http.client.HTTPException as e:
            print(repr(e))
    print(http.client.responses[404], repr(http.client.OK))
  stdout: |
    200 OK 11 False 1, 2 b'a' b'b\n' b'cd' True
    IncompleteRead(1 bytes read, 5 more expected)
    RemoteDisconnected('Remote end closed connection without response')
    BadStatusLine('junk\r\n')
    200 OK 11 False None b'a' b'b\n' b'cd' True
    IncompleteRead(1 bytes read)
    404 Not Found 10 True None b'a' b'll\n' b'of it' True
    UnknownProtocol('HTTP/2')
    Not Found <HTTPStatus.OK: 200>
- name: "a request is written to a supplied socket"
  script: |
    import http.client, io
    class Connection(http.client.HTTPConnection):
        def connect(self): self.sock = self
        def sendall(self, data): print(data)
    for host, args in (("h.invalid:81", ("GET", "/a")), ("[::1]", ("POST", "", "é", {"A": 1})), ("h.invalid", ("PUT", "/", iter([b"ab"]))),
                       ("h:x", ()), ("h.invalid", ("GET", "/a b")), ("h.invalid", ("GET", "/", None, {"A": "1\r\nB: 2"}))):
        try:
            Connection(host).request(*args)
        except Exception as e:
            print(repr(e))
  stdout: |
    b'GET /a HTTP/1.1\r\nHost: h.invalid:81\r\nAccept-Encoding: identity\r\n\r\n'
    b'POST / HTTP/1.1\r\nHost: [::1]\r\nAccept-Encoding: identity\r\nContent-Length: 1\r\nA: 1\r\n\r\n'
    b'\xe9'
    b'PUT / HTTP/1.1\r\nHost: h.invalid\r\nAccept-Encoding: identity\r\nTransfer-Encoding: chunked\r\n\r\n'
    b'2\r\nab\r\n'
    b'0\r\n\r\n'
    InvalidURL("nonnumeric port: 'x'")
    InvalidURL("URL can't contain control characters. '/a b' (found at least ' ')")
    ValueError("Invalid header value b'1\\r\\nB: 2'")
- name: "a handler serves a supplied connection"
  script: |
    import http.server, io
    class Peer:
        def __init__(self, data): self.data, self.sent = data, b""
        def makefile(self, *args): return io.BytesIO(self.data)
        def sendall(self, data): self.sent += data
    class Handler(http.server.BaseHTTPRequestHandler):
        sys_version, error_message_format = "", "%(code)d %(message)s %(explain)s"
        def date_time_string(self): return super().date_time_string(0)
        def log_date_time_string(self): return "now"
        def do_GET(self):
            self.send_response(200)
            self.send_header("Echo", self.headers["A"])
            self.end_headers()
            self.wfile.write(self.path.encode())
    for data in b"GET //x HTTP/1.1\r\nA: 1\r\n\r\n", b"PUT / HTTP/1.0\r\n\r\n", b"GET / x HTTP/1.1\r\n", b"":
        Handler(peer := Peer(data), ("client", 1), None)
        print(peer.sent)
  stdout: |
    b'HTTP/1.0 200 OK\r\nServer: BaseHTTP/0.6 \r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nEcho: 1\r\n\r\n/x'
    b"HTTP/1.0 501 Unsupported method ('PUT')\r\nServer: BaseHTTP/0.6 \r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nConnection: close\r\nContent-Type: text/html;charset=utf-8\r\nContent-Length: 69\r\n\r\n501 Unsupported method ('PUT') Server does not support this operation"
    b"HTTP/1.0 400 Bad request syntax ('GET / x HTTP/1.1')\r\nServer: BaseHTTP/0.6 \r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nConnection: close\r\nContent-Type: text/html;charset=utf-8\r\nContent-Length: 84\r\n\r\n400 Bad request syntax ('GET / x HTTP/1.1') Bad request syntax or unsupported method"
    b''
  stderr: |
    client - - [now] "GET //x HTTP/1.1" 200 -
    client - - [now] code 501, message Unsupported method ('PUT')
    client - - [now] "PUT / HTTP/1.0" 501 -
    client - - [now] code 400, message Bad request syntax ('GET / x HTTP/1.1')
    client - - [now] "GET / x HTTP/1.1" 400 -
- name: "urllib describes requests and paths"
  script: |
    import nturl2path, os, urllib.error, urllib.request as u
    r = u.Request("<URL:HTTP://A%41.invalid:8?q#f>", b"x", {"content-TYPE": "t"})
    print(r.full_url, r.type, r.host, r.selector, r.fragment, r.origin_req_host, r.get_method(), r.header_items())
    print(u.parse_http_list('a, "b,\\"c", d="e",, f,'), u.parse_keqv_list(['a="b"', "c=d"]), u.pathname2url("//a b"), u.url2pathname("///a%20b"))
    print(nturl2path.url2pathname("///c|/a%20b/"), nturl2path.pathname2url("c:\\a b"), nturl2path.pathname2url("\\\\h\\s"))
    os.environ.update(HTTP_PROXY="a", http_proxy="b", FTP_PROXY="c", ftp_proxy="", no_proxy=".x.invalid, y:8")
    print(u.getproxies(), [u.proxy_bypass(h) for h in ("a.x.invalid:1", "ax.invalid", "y:8", "y")])
    e = urllib.error.HTTPError("u", 404, "Gone", {}, None)
    print(e, repr(e), e.reason, e.status, e.read(), e.url, urllib.error.URLError("why"))
  stdout: |
    HTTP://A%41.invalid:8?q#f http AA.invalid:8 /?q f a%41.invalid POST [('Content-type', 't')]
    ['a', '"b,"c"', 'd="e"', '', 'f'] {'a': 'b', 'c': 'd'} ////a%20b /a b
    C:\a b\ ///C:/a%20b //h/s
    {'http': 'b', 'no': '.x.invalid, y:8'} [True, False, True, False]
    HTTP Error 404: Gone <HTTPError 404: 'Gone'> Gone 404 b'' u <urlopen error why>
- name: "urlopen reads data"
  script: |
    import urllib.request as u
    with u.urlopen("data:text/x;base64,aGk=") as f:
        print(f.read(), f.headers.items(), f.url, f.status)
    print(u.urlretrieve("data:,a%20b", "out", print)[0], open("out").read())
    for url in "zzz:x", "nothing":
        try:
            u.urlopen(url)
        except (OSError, ValueError) as e:
            print(repr(e))
  stdout: |
    b'hi' [('Content-type', 'text/x'), ('Content-length', '2')] data:text/x;base64,aGk= None
    0 8192 3
    1 8192 3
    out a b
    URLError('unknown url type: zzz')
    ValueError("unknown url type: 'nothing'")
- name: "urlopen reads files"
  script: |
    import os, urllib.request as u
    with open("a b.html", "w") as f:
        f.write("text")
    with u.urlopen("file://" + u.pathname2url(os.path.abspath("a b.html"))) as f:
        print(f.read(), f.headers["content-type"], f.headers["content-length"])
    try:
        u.urlopen("file://" + u.pathname2url(os.path.abspath("missing")))
    except OSError as e:
        print(type(e), type(e.reason))
  stdout: |
    b'text' text/html 4
    <class 'urllib.error.URLError'> <class 'FileNotFoundError'>
- name: "an opener follows redirections with cookies and passwords"
  script: |
    import http.client, io, urllib.request as u
    replies = [b"302 Found\r\nLocation: /b c\r\nSet-Cookie: k=v", b'401 No\r\nWWW-Authenticate: Basic realm="r"', b"200 OK",
               b'401 No\r\nWWW-Authenticate: Digest realm="r", nonce="n", opaque="o"', b"500 Oops"]
    class Connection(http.client.HTTPConnection):
        def connect(self): self.sock = Peer()
    class Peer:
        def sendall(self, data): print(data)
        def makefile(self, mode): return io.BytesIO(b"HTTP/1.1 " + replies.pop(0) + b"\r\n\r\nbody")
        def close(self): pass
    class Handler(u.HTTPHandler):
        def http_open(self, request): return self.do_open(Connection, request)
    passwords = u.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, "http://h.invalid/", "me", "pw")
    opener = u.OpenerDirector()
    for handler in (Handler(), u.HTTPCookieProcessor(), u.HTTPRedirectHandler(), u.HTTPErrorProcessor(), u.HTTPDefaultErrorHandler(),
                    u.HTTPBasicAuthHandler(passwords), u.HTTPDigestAuthHandler(passwords)):
        opener.add_handler(handler)
    response = opener.open("http://h.invalid/a", b"x=1")
    print(response.url, response.read())
    try:
        opener.open("http://h.invalid/d")
    except u.HTTPError as e:
        print(e, e.read())
  stdout: |
    b'POST /a HTTP/1.1\r\nAccept-Encoding: identity\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 3\r\nHost: h.invalid\r\nUser-Agent: Python-urllib/3.13\r\nConnection: close\r\n\r\n'
    b'x=1'
    b'GET /b%20c HTTP/1.1\r\nAccept-Encoding: identity\r\nHost: h.invalid\r\nUser-Agent: Python-urllib/3.13\r\nCookie: k=v\r\nConnection: close\r\n\r\n'
    b'GET /b%20c HTTP/1.1\r\nAccept-Encoding: identity\r\nHost: h.invalid\r\nUser-Agent: Python-urllib/3.13\r\nCookie: k=v\r\nAuthorization: Basic bWU6cHc=\r\nConnection: close\r\n\r\n'
    http://h.invalid/b%20c b'body'
    b'GET /d HTTP/1.1\r\nAccept-Encoding: identity\r\nHost: h.invalid\r\nUser-Agent: Python-urllib/3.13\r\nCookie: k=v\r\nConnection: close\r\n\r\n'
    b'GET /d HTTP/1.1\r\nAccept-Encoding: identity\r\nHost: h.invalid\r\nUser-Agent: Python-urllib/3.13\r\nCookie: k=v\r\nAuthorization: Digest username="me", realm="r", nonce="n", uri="/d", response="a687a8ed144a619372cb84c67e26932e", opaque="o", algorithm="MD5"\r\nConnection: close\r\n\r\n'
    HTTP Error 500: Oops b'body'
- name: "a jar takes, returns and saves cookies"
  script: |
    import email.message, http.cookiejar as cj, urllib.request as u
    class Response(email.message.Message):
        def info(self): return self
    response = Response()
    for text in ("a=1", "b=2; Domain=example.invalid; Path=/; Secure; HttpOnly; Expires=Wed, 09 Jun 2100 10:18:14 GMT", "c=3; Domain=other.invalid",
                 "d=4; Domain=.invalid", "e=5; Max-Age=0", "f; Version=1; Port", "g=7; Max-Age=x", "h=8; path=/p/q; expires=junk"):
        response["Set-Cookie"] = text
    response["Set-Cookie2"] = 'n="a b"; Version=1; Path="/p"; Port="80,443"'
    for kind in cj.MozillaCookieJar, cj.LWPCookieJar:
        jar = kind("jar", policy=cj.DefaultCookiePolicy(rfc2965=kind is cj.LWPCookieJar))
        jar.extract_cookies(response, u.Request("http://www.example.invalid/p/x"))
        for url in "http://www.example.invalid/p/q", "https://example.invalid/", "https://badexample.invalid/":
            jar.add_cookie_header(request := u.Request(url))
            print(request.header_items())
        jar.save(ignore_discard=True)
        jar.revert()
        print(open("jar").read(), repr(jar), jar)
    print([cj.http2time(t) for t in ("09 Feb 1994 22:23:32 +0100", "Tuesday, 08-Feb-1994 14:15 GMT", "1 Foo 2000", "")], cj.iso2time("1994-02-03 14:15:29Z"))
  stdout: "[('Cookie', 'h=8; f; a=1')]\n[('Cookie', 'b=2')]\n[]\n# Netscape HTTP Cookie File\n# http://curl.haxx.se/rfc/cookie_spec.html\n# This is a generated file!  Do not edit.\n\nwww.example.invalid\tFALSE\t/p\tFALSE\t\ta\t1\nwww.example.invalid\tFALSE\t/p/\tFALSE\t\t\tf\nwww.example.invalid\tFALSE\t/p/q\tFALSE\t\th\t8\n.example.invalid\tTRUE\t/\tTRUE\t4116219494\tb\t2\n <MozillaCookieJar[Cookie(version=0, name='b', value='2', port=None, port_specified=False, domain='.example.invalid', domain_specified=True, domain_initial_dot=True, path='/', path_specified=False, secure=True, expires=4116219494, discard=False, comment=None, comment_url=None, rest={}, rfc2109=False)]> <MozillaCookieJar[<Cookie b=2 for .example.invalid/>]>\n[('Cookie', 'h=8; f; $Port; n=a b; $Path=\"/p\"; $Port=\"80,443\"; a=1'), ('Cookie2', '$Version=\"1\"')]\n[('Cookie', 'b=2'), ('Cookie2', '$Version=\"1\"')]\n[]\n#LWP-Cookies-2.0\nSet-Cookie3: n=\"a b\"; path=\"/p\"; domain=www.example.invalid; port=\"80,443\"; path_spec; port_spec; discard; version=1\nSet-Cookie3: a=1; path=\"/p\"; domain=www.example.invalid; discard; version=0\nSet-Cookie3: f; path=\"/p/\"; domain=www.example.invalid; port=80; discard; version=1\nSet-Cookie3: h=8; path=\"/p/q\"; domain=www.example.invalid; path_spec; discard; version=0\nSet-Cookie3: b=2; path=\"/\"; domain=.example.invalid; path_spec; secure; expires=\"2100-06-09 10:18:14Z\"; HttpOnly=None; version=0\n <LWPCookieJar[Cookie(version=0, name='b', value='2', port=None, port_specified=False, domain='.example.invalid', domain_specified=True, domain_initial_dot=False, path='/', path_specified=True, secure=True, expires=4116219494, discard=False, comment=None, comment_url=None, rest={'HttpOnly': 'None'}, rfc2109=False)]> <LWPCookieJar[<Cookie b=2 for .example.invalid/>]>\n[760829012, 760716900, None, None] 760284929\n"
- name: "netrc reads logins"
  script: |
    import netrc
    for text in ('# note\r\nmachine a login "b c" password d\\ e # more\r\nmacdef m\r\nx\r\n\r\ndefault user u account z', "machine a\nlogin b\noops x\n", "what", "machine", "macdef m\nx"):
        with open("rc", "w", newline="") as f:
            f.write(text)
        try:
            n = netrc.netrc("rc")
            print(n.hosts, n.macros, n.authenticators("other"), n)
        except netrc.NetrcParseError as e:
            print(e)
  stdout: "{'a': ('b c', '', 'd e'), 'default': ('u', 'z', '')} {'m': ['x\\n']} ('u', 'z', '') machine a\n\tlogin b c\n\tpassword d e\nmachine default\n\tlogin u\n\taccount z\n\tpassword \nmacdef m\nx\n\n\nbad follower token 'oops' (rc, line 3)\nbad toplevel token 'what' (rc, line 1)\nmissing 'machine' name (rc, line 1)\nMacro definition missing null line terminator. (rc, line 2)\n"
- name: "a body that is cut short raises, however it is read"
  script: |
    import http.client, io
    class Peer:
        def __init__(self, data): self.data = data
        def makefile(self, mode): return io.BufferedReader(io.BytesIO(self.data))
    def response(rest, level=0):
        made = http.client.HTTPResponse(Peer(b"HTTP/1.1 " + rest), level)
        made.begin()
        return made
    chunks = b" x\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"
    short = response(b"200 OK\r\nContent-Length: 5\r\n\r\nab")
    print(short.read(9), short.isclosed())
    for read in short.read, response(b"200" + chunks + b"5\r\nde").read, response(b"200" + chunks + b"5\r\nde").readline:
        try:
            print(read())
        except http.client.IncompleteRead as e:
            print(e.partial, e.expected)
    print(response(b"204" + chunks + b"1\r\nd\r\n0\r\n\r\n").read(), response(b"200" + chunks[:-8] + b"zz").peek())
    response(b"100 Continue\r\nA: b\r\n\r\nHTTP/1.1 200 OK\r\nC: d\r\n\r\n", 1)
  stdout: |
    b'ab' False
    b'' 3
    b'abc' None
    b'' None
    b'abcd' b''
    reply: 'HTTP/1.1 100 Continue\r\n'
    headers: [b'A: b\r\n', b'\r\n']
    reply: 'HTTP/1.1 200 OK\r\n'
    header: C: d
- name: "a header's value must be text, and a cookie's last Max-Age counts"
  script: |
    import email, http.client, http.cookiejar, urllib.request
    connection = http.client.HTTPConnection("peer.invalid")
    connection.putrequest("GET", "/")
    for value in None, "a\rb", "a\r\n", "a\r\n b":
        try:
            print(connection.putheader("A", value))
        except (TypeError, ValueError) as e:
            print(e)
    class Response:
        def info(self): return email.message_from_string("Set-Cookie: r=1; max-age=0; max-age=500\n")
    print(*http.cookiejar.CookieJar().make_cookies(Response(), urllib.request.Request("http://peer.invalid/")))
  stdout: |
    expected string or bytes-like object, got 'NoneType'
    Invalid header value b'a\rb'
    Invalid header value b'a\r\n'
    None
    <Cookie r=1 for peer.invalid/>
- name: "a handler's text cannot start another header"
  differs: CPython writes the line break.
  script: |
    import http.server, io
    handler = object.__new__(http.server.BaseHTTPRequestHandler)
    handler.request_version, handler.wfile = "HTTP/1.1", io.BytesIO()
    for send, first in (handler.send_response_only, 200), (handler.send_header, "A"):
        for text in "b\r\nC: d", "b\r\n c":
            try:
                send(first, text)
            except ValueError as e:
                print(e)
    handler.end_headers()
    print(handler.wfile.getvalue())
  stdout: |
    Invalid header line 'HTTP/1.0 200 b\r\nC: d'
    Invalid header line 'A: b\r\nC: d'
    b'HTTP/1.0 200 b\r\n c\r\nA: b\r\n c\r\n\r\n'
- name: "a wrong password ends after one basic answer, or six digests"
  script: |
    import email, io, urllib.request as request, urllib.response
    class Peer(request.BaseHandler):
        def default_open(self, req):
            asked.append(req.has_header("Authorization"))
            headers = email.message_from_string(f'WWW-Authenticate: {scheme} realm="r", nonce="n"')
            response = urllib.response.addinfourl(io.BytesIO(), headers, req.full_url, 401)
            response.msg = "no"
            return response
    for scheme in "Basic", "Digest":
        asked, handler = [], getattr(request, f"HTTP{scheme}AuthHandler")()
        handler.add_password("r", "http://peer.invalid/", "u", "p")
        try:
            request.build_opener(Peer, handler).open("http://peer.invalid/")
        except request.HTTPError as e:
            print(e, sum(asked))
  stdout: |
    HTTP Error 401: no 1
    HTTP Error 401: digest auth failed 6
