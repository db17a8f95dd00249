- name: "xmlrpc messages go to text and back"
  script: |
    import datetime, xmlrpc.client as x
    def attempt(*fs):
        for f in fs:
            try:
                print(f())
            except Exception as e:
                print(type(e).__name__, e)
    class Point:
        def __init__(self): self.x = 1
    when = datetime.datetime(2024, 1, 2, 3, 4, 5)
    text = x.dumps((1, True, 1e100, "<é&'", b"\0a", when, None, [(), {"<": Point()}]), "a.b", allow_none=True)
    print(text, x.loads(text, use_builtin_types=True))
    data, moment = x.loads(text)[0][4:6]
    print(data == b"\0a", data.data, moment, moment == when, moment < "2025", moment.timetuple()[:3], x.DateTime(86400))
    print(x.dumps((1,)), x.dumps(("a",), methodresponse=True, encoding="ascii"), x.METHOD_NOT_FOUND, x.TRANSPORT_ERROR)
    loop = []
    loop.append(loop)
    attempt(*(lambda v=v: x.dumps((v,)) for v in (None, 2**31, {1: 2}, loop, {1})), lambda: x.loads(x.dumps(x.Fault(3, "no"))))
    attempt(*(lambda v=v: x.loads(f"<params><param><value>{v}</value></param></params>")
              for v in ("bare", "<ex:i8>7</ex:i8>", "<boolean>2</boolean>", "<odd/>", "<")), lambda: x.loads("<a/>"))
  stdout: |
    <?xml version='1.0'?>
    <methodCall>
    <methodName>a.b</methodName>
    <params>
    <param>
    <value><int>1</int></value>
    </param>
    <param>
    <value><boolean>1</boolean></value>
    </param>
    <param>
    <value><double>1e+100</double></value>
    </param>
    <param>
    <value><string>&lt;é&amp;'</string></value>
    </param>
    <param>
    <value><base64>
    AGE=
    </base64></value>
    </param>
    <param>
    <value><dateTime.iso8601>20240102T03:04:05</dateTime.iso8601></value>
    </param>
    <param>
    <value><nil/></value></param>
    <param>
    <value><array><data>
    <value><array><data>
    </data></array></value>
    <value><struct>
    <member>
    <name>&lt;</name>
    <value><struct>
    <member>
    <name>x</name>
    <value><int>1</int></value>
    </member>
    </struct></value>
    </member>
    </struct></value>
    </data></array></value>
    </param>
    </params>
    </methodCall>
     ((1, True, 1e+100, "<é&'", b'\x00a', datetime.datetime(2024, 1, 2, 3, 4, 5), None, [[], {'<': {'x': 1}}]), 'a.b')
    True b'\x00a' 20240102T03:04:05 True True (2024, 1, 2) 19700102T00:00:00
    <params>
    <param>
    <value><int>1</int></value>
    </param>
    </params>
     <?xml version='1.0' encoding='ascii'?>
    <methodResponse>
    <params>
    <param>
    <value><string>a</string></value>
    </param>
    </params>
    </methodResponse>
     -32601 -32300
    TypeError cannot marshal None unless allow_none is enabled
    OverflowError int exceeds XML-RPC limits
    TypeError dictionary key must be string
    TypeError cannot marshal recursive sequences
    TypeError cannot marshal <class 'set'> objects
    Fault <Fault 3: 'no'>
    (('bare',), None)
    ((7,), None)
    TypeError bad boolean value
    ResponseError ResponseError("unknown tag 'odd'")
    ExpatError not well-formed (invalid token): line 1, column 23
    ResponseError ResponseError()
- name: "an xmlrpc proxy calls through the script's connection"
  script: |
    import io, xmlrpc.client as x
    class Wire:
        def sendall(self, data): sent.append(data)
        def makefile(self, *args): return io.BytesIO(reply)
        def close(self): pass
    class Local(x.Transport):
        def make_connection(self, host):
            connection = super().make_connection(host)
            connection.sock = Wire()
            return connection
    def answer(value, status=b"200 OK"):
        return b"HTTP/1.0 " + status + b"\r\n\r\n" + x.dumps((value,), methodresponse=True).encode()
    with x.ServerProxy("http://u:p@example.invalid", Local()) as proxy:
        sent, reply = [], answer(5)
        print(proxy, proxy.math.add(2, 3), b"".join(sent))
        reply = answer([[1], {"faultCode": 2, "faultString": "bad"}])
        many = x.MultiCall(proxy)
        many.a.b(1)
        many.c()
        results = many()
        print(results[0], x.loads(sent[-1]))
        reply = answer(0, b"500 Oops")
        for call in lambda: results[1], proxy.f, lambda: x.ServerProxy("ftp://a"):
            try:
                call()
            except (x.Error, OSError) as e:
                print(e)
  stdout: |
    <ServerProxy for u:p@example.invalid/RPC2> 5 b"POST /RPC2 HTTP/1.1\r\nHost: example.invalid\r\nAuthorization: Basic dTpw\r\nAccept-Encoding: gzip\r\nContent-Type: text/xml\r\nUser-Agent: Python-xmlrpc/3.13\r\nContent-Length: 192\r\n\r\n<?xml version='1.0'?>\n<methodCall>\n<methodName>math.add</methodName>\n<params>\n<param>\n<value><int>2</int></value>\n</param>\n<param>\n<value><int>3</int></value>\n</param>\n</params>\n</methodCall>\n"
    1 (([{'methodName': 'a.b', 'params': [1]}, {'methodName': 'c', 'params': []}],), 'system.multicall')
    <Fault 2: 'bad'>
    <ProtocolError for u:p@example.invalid/RPC2: 500 Oops>
    unsupported XML-RPC protocol
