- name: "urllib.parse"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    from urllib.parse import *
    u = urlparse("HTTP://me:pw@Example.org:80/a;p?q=1&q=%C3%A9+x&e=#f")
    print(u, u.hostname, u.port, u.password, u.geturl(), parse_qs(u.query), urlsplit(b"//[::1]/x").hostname)
    print([urljoin("http://a/b/c/d?q", r) for r in ("g", "../../../g", ".", "?y", "//h", "#s")])
    print(urlencode({"a b": [1, "é"], "c": "/"}, doseq=True), quote("a b/é"), unquote("%ff%41"))
    attempt(lambda: urlsplit("//h:x").port)
    attempt(urlsplit, "//[::1")
  stdout: |
    ParseResult(scheme='http', netloc='me:pw@Example.org:80', path='/a', params='p', query='q=1&q=%C3%A9+x&e=', fragment='f') example.org 80 pw http://me:pw@Example.org:80/a;p?q=1&q=%C3%A9+x&e=#f {'q': ['1', 'é x']} b'::1'
    ['http://a/b/c/g', 'http://a/g', 'http://a/b/c/', 'http://a/b/c/d?y', 'http://h', 'http://a/b/c/d?q#s']
    a+b=1&a+b=%C3%A9&c=%2F a%20b/%C3%A9 �A
    ValueError Port could not be cast to integer value as 'x'
    ValueError Invalid IPv6 URL
- name: "ipaddress"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    from ipaddress import *
    n = ip_network("10.0.0.0/255.255.255.248")
    print(repr(n), list(n.hosts())[-1], list(n.subnets()), n.supernet(), n.is_private, ip_address("10.0.0.7") in n)
    print(list(n.address_exclude(ip_network("10.0.0.2/31"))), list(collapse_addresses([n, ip_network("10.0.0.8/29")])))
    a = ip_address("2001:db8:0:0:1:0:0:1")
    print(a, a.exploded, a + 1, f"{a:#_x}", ip_interface("::ffff:1.2.3.4/120").network)
    attempt(ip_network, "10.0.0.1/8")
    attempt(IPv4Address, "1.2.3.256")
    attempt(IPv6Address, "1::2::3")
  stdout: |
    IPv4Network('10.0.0.0/29') 10.0.0.6 [IPv4Network('10.0.0.0/30'), IPv4Network('10.0.0.4/30')] 10.0.0.0/28 True True
    [IPv4Network('10.0.0.4/30'), IPv4Network('10.0.0.0/31')] [IPv4Network('10.0.0.0/28')]
    2001:db8::1:0:0:1 2001:0db8:0000:0000:0001:0000:0000:0001 2001:db8::1:0:0:2 0x2001_0db8_0000_0000_0001_0000_0000_0001 ::ffff:1.2.3.0/120
    ValueError 10.0.0.1/8 has host bits set
    AddressValueError Octet 256 (> 255) not permitted in '1.2.3.256'
    AddressValueError At most one '::' permitted in '1::2::3'
- name: "email.utils"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    from email.utils import *
    for text in "Mon, 20 Nov 1995 19:12:08 -0500", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994", "1 Jan 2020 1:02 -0000", "soon":
        print(parsedate_tz(text))
        attempt(parsedate_to_datetime, text)
    print(formatdate(0), formatdate(1e9, usegmt=True), formataddr(("Doe, J", "j@x.org")), formataddr(("Zoë", "z@x.org")))
    print(getaddresses(['"Doe, J" <j@x.org>, k@x.org (Kay)', "Al B. Cee <a@x.org>"]), parseaddr("a@x.org <b@x.org>"), parseaddr("name"))
  stdout: |
    (1995, 11, 20, 19, 12, 8, 0, 1, -1, -18000)
    datetime.datetime(1995, 11, 20, 19, 12, 8, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=68400)))
    (1994, 11, 6, 8, 49, 37, 0, 1, -1, 0)
    datetime.datetime(1994, 11, 6, 8, 49, 37, tzinfo=datetime.timezone.utc)
    (1994, 11, 6, 8, 49, 37, 0, 1, -1, 0)
    datetime.datetime(1994, 11, 6, 8, 49, 37)
    (2020, 1, 1, 1, 2, 0, 0, 1, -1, 0)
    datetime.datetime(2020, 1, 1, 1, 2)
    None
    ValueError Invalid date value or format "soon"
    Thu, 01 Jan 1970 00:00:00 -0000 Sun, 09 Sep 2001 01:46:40 GMT "Doe, J" <j@x.org> =?utf-8?q?Zo=C3=AB?= <z@x.org>
    [('Doe, J', 'j@x.org'), ('Kay', 'k@x.org'), ('Al B. Cee', 'a@x.org')] ('', '') ('', 'name')
- name: "idna and punycode"
  script: |
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(type(e).__name__, e)
    for text in "bücher.example.", "例え。テスト", "Straße.de", "a..b":
        attempt(lambda: (text.encode("idna"), text.encode("idna").decode("idna")))
    print("ليهمابتكلموشعربي؟ ok".encode("punycode"), b"3B-ww4c5e180e575a65lsy2b".decode("punycode"))
  stdout: |
    (b'xn--bcher-kva.example.', 'bücher.example.')
    (b'xn--r8jz45g.xn--zckzah', '例え.テスト')
    (b'strasse.de', 'strasse.de')
    UnicodeEncodeError 'idna' codec can't encode character '\x2e' in position 2: label empty
    b' ok-qye3bgap7d3a9c2gjekf1az3an' 3年B組金八先生
- name: "urllib.parse has its deprecated splitters"
  script: |
    import urllib.parse
    import warnings
    from urllib.parse import splitnport, to_bytes

    warnings.simplefilter("ignore")
    urls = "", "HTTP://ann:pw@x@host:8", "//host?a=b?c#d#e", "//host/p;a=1;b", "host:", "host:http", "a/b:c", ":1"
    for part in "type host user passwd port nport query tag attr value".split():
        print(part, *map(getattr(urllib.parse, "split" + part), urls))
    print(splitnport("host", 80), to_bytes("a"), to_bytes(b"\xff"), hasattr(urllib.parse, "splitnothing"))
    try:
        to_bytes("é")
    except UnicodeError as error:
        print(error)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        splitnport("a"), urllib.parse.splitvalue("a"), to_bytes("a")
    for each in caught:
        print(each.category.__name__, each.filename == __file__, each.message)
    for name in "uses_query", "uses_fragment", "non_hierarchical", "scheme_chars":
        print(*sorted(getattr(urllib.parse, name)))
  stdout: |
    type (None, '') ('http', '//ann:pw@x@host:8') (None, '//host?a=b?c#d#e') (None, '//host/p;a=1;b') ('host', '') ('host', 'http') (None, 'a/b:c') (None, ':1')
    host (None, '') (None, 'HTTP://ann:pw@x@host:8') ('host', '/?a=b?c#d#e') ('host', '/p;a=1;b') (None, 'host:') (None, 'host:http') (None, 'a/b:c') (None, ':1')
    user (None, '') ('HTTP://ann:pw@x', 'host:8') (None, '//host?a=b?c#d#e') (None, '//host/p;a=1;b') (None, 'host:') (None, 'host:http') (None, 'a/b:c') (None, ':1')
    passwd ('', None) ('HTTP', '//ann:pw@x@host:8') ('//host?a=b?c#d#e', None) ('//host/p;a=1;b', None) ('host', '') ('host', 'http') ('a/b', 'c') ('', '1')
    port ('', None) ('HTTP://ann:pw@x@host', '8') ('//host?a=b?c#d#e', None) ('//host/p;a=1;b', None) ('host', None) ('host:http', None) ('a/b:c', None) ('', '1')
    nport ('', -1) ('HTTP://ann:pw@x@host', 8) ('//host?a=b?c#d#e', -1) ('//host/p;a=1;b', -1) ('host', -1) ('host', None) ('a/b', None) ('', 1)
    query ('', None) ('HTTP://ann:pw@x@host:8', None) ('//host?a=b', 'c#d#e') ('//host/p;a=1;b', None) ('host:', None) ('host:http', None) ('a/b:c', None) (':1', None)
    tag ('', None) ('HTTP://ann:pw@x@host:8', None) ('//host?a=b?c#d', 'e') ('//host/p;a=1;b', None) ('host:', None) ('host:http', None) ('a/b:c', None) (':1', None)
    attr ('', []) ('HTTP://ann:pw@x@host:8', []) ('//host?a=b?c#d#e', []) ('//host/p', ['a=1', 'b']) ('host:', []) ('host:http', []) ('a/b:c', []) (':1', [])
    value ('', None) ('HTTP://ann:pw@x@host:8', None) ('//host?a', 'b?c#d#e') ('//host/p;a', '1;b') ('host:', None) ('host:http', None) ('a/b:c', None) (':1', None)
    ('host', 80) a b'\xff' False
    URL 'é' contains non-ASCII characters
    DeprecationWarning True urllib.parse.splitnport() is deprecated as of 3.8, use urllib.parse.urlparse() instead
    DeprecationWarning True urllib.parse.splitvalue() is deprecated as of 3.8, use urllib.parse.parse_qsl() instead
    DeprecationWarning True urllib.parse.to_bytes() is deprecated as of 3.8
     gopher http https imap mms rtsp rtsps rtspu shttp sip sips wais
     file ftp gopher hdl http https news nntp prospero shttp snews wais
    gopher hdl imap mailto news sip sips snews telnet wais
    + - . 0 1 2 3 4 5 6 7 8 9 A B C D E F G H I J K L M N O P Q R S T U V W X Y Z a b c d e f g h i j k l m n o p q r s t u v w x y z
- name: "a network keeps its scope unless it is merged"
  script: |
    from ipaddress import collapse_addresses, ip_network

    for texts in ["fe80::%a/64"], ["fe80::%a/80", "fe80::%a/64"], ["fe80::%a/65", "fe80::8000:0:0:0%a/65"], ["fe80::1%a/128"]:
        print(*collapse_addresses(map(ip_network, texts)))
    print(*ip_network("fe80::1%a/128").hosts(), *ip_network("10.0.0.1/32").hosts())
  stdout: |
    fe80::%a/64
    fe80::%a/64
    fe80::/64
    fe80::1/128
    fe80::1%a 10.0.0.1
- name: "addresses with a stray comma or bracket, or only a name"
  script: |
    from email.utils import getaddresses, parseaddr

    for text in "Ann Lee", '"Ann Lee" x (note)', "a@b.org,", "a@b.org, ", "a@b.org, c@d.org,", "a@b.org>", "Ann Lee, c@d.org":
        print(parseaddr(text), getaddresses([text]))
    print(getaddresses(["a@b.org, c@d.org,"], strict=False))
  stdout: |
    ('', 'Ann') [('', 'Ann')]
    ('note', 'Ann Lee') [('note', 'Ann Lee')]
    ('', 'a@b.org') [('', '')]
    ('', '') [('', 'a@b.org'), ('', '')]
    ('', '') [('', '')]
    ('', '') [('', '')]
    ('', '') [('', 'Ann'), ('', 'c@d.org')]
    [('', 'a@b.org'), ('', 'c@d.org')]
