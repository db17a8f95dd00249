- name: "a stream reader's lines with any size"
  script: |
    import codecs, io
    for size in None, -1, 0, 3:
        reader = codecs.getreader("utf-8")(io.BytesIO(b"ab\r\ncdef\ng"))
        print([reader.readline(size) for _ in range(4)])
  stdout: |
    ['ab\r\n', 'cdef\n', 'g', '']
    ['ab\r\n', 'cdef\n', 'g', '']
    ['ab\r\n', 'cdef\n', 'g', '']
    ['ab\r\n', 'cde', 'f\n', 'g']
- name: "a stream reader reads only a little past a long line"
  script: |
    import codecs, io
    reader = codecs.getreader("utf-8")(stream := io.BytesIO(b"x" * 20000 + b"\n" + b"a\n" * 20000))
    print(len(reader.readline()), stream.tell(), reader.readline())
  stdout: "20001 27576 a\n\n"
- name: "firstline puts off an error in a later line"
  script: |
    import codecs, io
    print(repr(codecs.getreader("utf-8")(io.BytesIO(b"ok\nok\nbad\xff")).read(chars=3, firstline=True)))
  stdout: |
    'ok\n'
- name: "a stream reader expects the byte order mark again after reset"
  script: |
    import codecs, io
    for name in "utf-8-sig", "utf-16", "utf-32":
        reader = codecs.getreader(name)(stream := io.BytesIO("ab".encode(name)))
        print(ascii([reader.read(), stream.seek(0), reader.reset(), reader.read()]))
  stdout: |
    ['ab', 0, None, 'ab']
    ['ab', 0, None, 'ab']
    ['ab', 0, None, 'ab']
- name: "a subclass of StreamReaderWriter calls its base"
  script: |
    import codecs, io
    class Loud(codecs.StreamReaderWriter):
        def write(self, data):
            super().write(data.upper())
    Loud(stream := io.BytesIO(), codecs.getreader("utf-8"), codecs.getwriter("utf-8")).write("a")
    print(stream.getvalue(), codecs.StreamReaderWriter, "open" in dir(codecs))
  stdout: |
    b'A' <class 'codecs.StreamReaderWriter'> True
- name: "an incremental decoder is pickled with what it holds"
  script: |
    import codecs, pickle
    decoder = codecs.getincrementaldecoder("utf-8")()
    decoder.decode(b"\xc3")
    print(type(decoder), ascii(pickle.loads(pickle.dumps(decoder)).decode(b"\xa9")))
  stdout: |
    <class 'encodings.utf_8.IncrementalDecoder'> '\xe9'
