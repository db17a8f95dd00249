- name: "a message is parsed into headers and parts"
  script: |
    import email
    text = "From me\r\nTo: a@b.c\r\nto: d@e.f\r\nSubject: one\r\n two\r\nContent-Type: multipart/mixed; boundary=X\r\n\r\nbefore\r\n--X\r\n\r\nfirst\r\n--X \r\nContent-Transfer-Encoding: base64\r\nContent-Disposition: attachment; filename*=utf-8''%C3%A9.txt\r\n\r\naGk\r\n--X--\r\nafter"
    m = email.message_from_string(text)
    print(m.get_unixfrom(), m.get_all("TO"), repr(m["subject"]), m["absent"], repr(m.preamble), repr(m.epilogue))
    for part in m.walk():
        print(part.get_content_type(), part.get_filename(), part.get_payload(decode=True), part.defects)
    print(m.as_string())
  stdout: |
    From me ['a@b.c', 'd@e.f'] 'one\r\n two' None 'before' 'after'
    multipart/mixed None None []
    text/plain None b'first' []
    text/plain é.txt b'hi' [InvalidBase64PaddingDefect()]
    To: a@b.c
    to: d@e.f
    Subject: one
     two
    Content-Type: multipart/mixed; boundary=X

    before
    --X

    first
    --X
    Content-Transfer-Encoding: base64
    Content-Disposition: attachment; filename*=utf-8''%C3%A9.txt

    aGk
    --X--
    after
- name: "a malformed message has defects, which a strict policy raises"
  script: |
    import email
    from email.policy import compat32
    for text in [" x\nA: b\n\n", "A: b\nbody", "Content-Type: multipart/mixed\n\n", "Content-Type: multipart/a; boundary=B\n\n--B\n\nx"]:
        print(email.message_from_string(text).defects)
    try:
        email.message_from_string("A: b\nbody", policy=compat32.clone(raise_on_defect=True))
    except ValueError as error:
        print(repr(error))
  stdout: |
    [FirstHeaderLineIsContinuationDefect(' x\n')]
    [MissingHeaderBodySeparatorDefect()]
    [NoBoundaryInMultipartDefect(), MultipartInvariantViolationDefect()]
    [CloseBoundaryNotFoundDefect()]
    MissingHeaderBodySeparatorDefect()
- name: "a feed parser takes pieces that end anywhere"
  script: |
    from email.feedparser import BytesFeedParser
    parser = BytesFeedParser()
    for byte in b"A: \xff\r\nB: c\r\n\r\nbody\xfe":
        parser.feed(bytes([byte]))
    m = parser.close()
    print(type(m["a"]).__name__, m["b"], m.get_payload(decode=True), m.as_bytes())
  stdout: |
    Header c b'body\xfe' b'A: \xff\nB: c\n\nbody\xfe'
- name: "Header encodes and decode_header decodes"
  script: |
    from email.header import Header, decode_header, make_header
    print(Header("Grüße " * 4, "utf-8", 40, "Subject").encode())
    print(Header("one, two; three four five six", maxlinelen=20).encode())
    pieces = decode_header("Re: =?iso-8859-1?q?caf=E9?= =?iso-8859-1?b?IQ==?= end")
    print(pieces, make_header(pieces))
  stdout: |
    =?utf-8?b?R3LDvMOfZSBHcsO8?=
     =?utf-8?b?w59lIEdyw7zDn2UgR3LDvMOf?=
     =?utf-8?b?ZSA=?=
    one, two;
     three four five six
    [(b'Re: ', None), (b'caf\xe9!', 'iso-8859-1'), (b' end', None)] Re: café! end
- name: "the MIME classes build a message"
  script: |
    from email.mime.application import MIMEApplication
    from email.mime.image import MIMEImage
    from email.mime.multipart import MIMEMultipart
    from email.mime.text import MIMEText
    print(MIMEMultipart(boundary="B", _subparts=[MIMEText("é\n", _charset="latin-1"), MIMEApplication(b"\0\1"), MIMEImage(b"GIF89a")]))
  stdout: "Content-Type: multipart/mixed; boundary=\"B\"\nMIME-Version: 1.0\n\n--B\nMIME-Version: 1.0\nContent-Type: text/plain; charset=\"iso-8859-1\"\nContent-Transfer-Encoding: quoted-printable\n\n=E9\n\n--B\nContent-Type: application/octet-stream\nMIME-Version: 1.0\nContent-Transfer-Encoding: base64\n\nAAE=\n\n--B\nContent-Type: image/gif\nMIME-Version: 1.0\nContent-Transfer-Encoding: base64\n\nR0lGODlh\n\n--B--\n\n"
- name: "EmailMessage builds a message with an attachment"
  script: |
    from email.message import EmailMessage
    m = EmailMessage()
    m["To"] = 'Jörg <j@x.de>, "Doe, J" <d@x.org>'
    m.set_content("héllo")
    m.add_attachment(b"\0", "application", "pdf", filename="é.pdf")
    m.set_boundary("B")
    print(m.as_string(), m.get_body().get_content(), [part.get_filename() for part in m.iter_attachments()])
  stdout: |
    To: =?utf-8?q?J=C3=B6rg?= <j@x.de>, "Doe, J" <d@x.org>
    MIME-Version: 1.0
    Content-Type: multipart/mixed; boundary="B"

    --B
    Content-Type: text/plain; charset="utf-8"
    Content-Transfer-Encoding: base64

    aMOpbGxvCg==

    --B
    Content-Type: application/pdf
    Content-Transfer-Encoding: base64
    Content-Disposition: attachment; filename*=utf-8''%C3%A9.pdf
    MIME-Version: 1.0

    AA==

    --B--
     héllo
     ['é.pdf']
- name: "headers are parsed by their grammar"
  script: |
    from email.policy import default
    to = default.header_factory("To", "Team: =?utf-8?q?J=C3=B6?= <j@x.de>, (c) k@y;, A. B <a@b")
    print(to, to.groups[0].display_name, to.addresses, to.defects, sep="\n")
    kind = default.header_factory("Content-Type", "Text/HTML; a*0*=utf-8''%C3%A9; a*1=b; c=d (e)")
    print(kind, kind.content_type, dict(kind.params))
    print(repr(default.header_factory("Date", "1 Jan 2020 10:00 +0100").datetime))
  stdout: |
    Team: Jö <j@x.de>, k@y;, "A. B" <a@b>
    Team
    (Address(display_name='Jö', username='j', domain='x.de'), Address(display_name='', username='k', domain='y'), Address(display_name='A. B', username='a', domain='b'))
    (ObsoleteHeaderDefect("period in 'phrase'"), InvalidHeaderDefect("missing trailing '>' on angle-addr"))
    Text/HTML; a="éb"; c="d" text/html {'a': 'éb', 'c': 'd'}
    datetime.datetime(2020, 1, 1, 10, 0, tzinfo=datetime.timezone(datetime.timedelta(seconds=3600)))
- name: "long headers are folded"
  script: |
    from email.policy import default
    narrow = default.clone(max_line_length=36)
    for name, value in [("Subject", "plain words and then naïve café"), ("To", "Some One <a@example.org>, b@example.org"), ("Content-Type", "a/b; name=" + "n" * 40)]:
        print(narrow.header_factory(name, value).fold(policy=narrow), end="")
  stdout: |
    Subject: plain words and then
     =?utf-8?q?na=C3=AFve_caf=C3=A9?=
    To: Some One <a@example.org>,
     b@example.org
    Content-Type: a/b;
     name*0*=us-ascii''nnnnnnnnnnnnnnnn;
     name*1*=nnnnnnnnnnnnnnnnnnnnnnnn
- name: "a newline in a value starts no header"
  script: |
    from email.message import EmailMessage, Message
    for m, value in [(EmailMessage(), "a\nBcc: b"), (EmailMessage(), "=?utf-8?q?a=0ABcc:_b?="), (Message(), "a\nBcc: b"), (Message(), "a\rBcc b")]:
        try:
            m["Subject"] = value
            print(m.as_bytes())
        except Exception as error:
            print(type(error).__name__, error)
  stdout: |
    ValueError Header values may not contain linefeed or carriage return characters
    b'Subject: =?utf-8?q?a=0ABcc=3A?= b\n\n'
    HeaderParseError header value appears to contain an embedded header: 'a\nBcc: b'
    HeaderWriteError folded header contains newline: b'Subject: a\nBcc b\n'
- name: "parseaddr takes what it can"
  script: |
    from email.utils import getaddresses, parseaddr
    for text in ['"A \\(B\\)" <a@b>', "a (x (y)) @ b", "a@b <c@d>", "<@r:a@b>", "a@b)", "a@[1]"]:
        print(parseaddr(text), getaddresses([text], strict=False))
  stdout: |
    ('A (B)', 'a@b') [('A (B)', 'a@b')]
    ('x y x y', 'a@b') [('x y x y', 'a@b')]
    ('', '') [('', 'a@b'), ('', 'c@d')]
    ('', 'a@b') [('', 'a@b')]
    ('', '') [('', 'a@b'), ('', '')]
    ('', '') [('', 'a@[1]')]
- name: "mimetypes guesses both ways"
  script: |
    import io, mimetypes
    mimetypes.knownfiles = []
    for name in "a.HTML", "a.tgz", "http://h/a.png?x=.txt", "data:a/b;base64,", "none":
        print(mimetypes.guess_type(name))
    print(mimetypes.guess_extension("image/jpeg"), mimetypes.guess_type("a.pict", strict=False))
    own = mimetypes.MimeTypes()
    own.readfp(io.StringIO("# note\nx/y one two # three\n"))
    print(own.guess_all_extensions("X/Y"), mimetypes.guess_type("a.one"))
  stdout: |
    ('text/html', None)
    ('application/x-tar', 'gzip')
    ('image/png', None)
    ('a/b', None)
    (None, None)
    .jpg ('image/pict', None)
    ['.one', '.two'] (None, None)
- name: "quopri encodes and decodes"
  script: |
    import io, quopri
    data = "é = \t\n".encode() + b"x" * 80
    print(quopri.encodestring(data), quopri.encodestring(b"a b", header=True), quopri.decodestring(b"a=\n_=3d", header=True))
    quopri.decode(io.BytesIO(quopri.encodestring(data, quotetabs=True)), out := io.BytesIO())
    print(out.getvalue() == data)
  stdout: |
    b'=C3=A9 =3D =09\nxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx=\nxxxxx' b'a_b' b'a ='
    True
- name: "folding keeps the space between raw bytes and an encoded word"
  script: |
    import email, email.policy
    message = email.message_from_bytes(b"Subject: Gr\xc3\xbc\xc3\x9fe =?iso-8859-1?q?caf=E9?= more\n\n", policy=email.policy.default)
    print(data := message.as_bytes())
    print(ascii(email.message_from_bytes(data, policy=email.policy.default)["Subject"]))
  stdout: |
    b'Subject: =?unknown-8bit?q?Gr=C3=BC=C3=9Fe?= =?utf-8?q?_caf=C3=A9?= more\n\n'
    'Gr\xfc\xdfe caf\xe9 more'
- name: "folding joins many short words that are not ASCII"
  script: |
    from email.message import EmailMessage
    message = EmailMessage()
    message["Subject"] = "\xe9 \xfc and " * 9 + "end"
    print(message.as_string())
  stdout: "Subject: =?utf-8?b?w6kgw7wgYW5kIMOpIMO8IGFuZCDDqSDDvCBhbmQgw6kgw7wgYW5kIMOp?=\n =?utf-8?b?IMO8IGFuZCDDqSDDvCBhbmQgw6kgw7wgYW5kIMOpIMO8IGFuZCDDqSDDvA==?= and\n end\n\n\n"
