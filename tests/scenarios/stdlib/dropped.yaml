- name: "an iterator over a buffer forbids resizing it only while it lives"
  script: |
    import array, re, struct
    def resize(buffer):
        try: buffer.append(1); buffer.pop(); return "resized"
        except BufferError: return "locked"
    def first(iterator):
        for item in iterator: return item
    for buffer in bytearray(b"abc"), array.array("B", b"abc"):
        for make in lambda: re.finditer(b".", buffer), lambda: struct.iter_unpack("B", buffer):
            it = make(); kept = next(it); print(resize(buffer), end=" ")
            list(it); print(resize(buffer), end=" ")
            it = make(); del it; print(resize(buffer), end=" ")
            for kept in make(): break
            print(resize(buffer), end=" ")
            kept = next(make()); print(resize(buffer), end=" ")
            kept = first(make()); print(resize(buffer), end=" ")
            for kept in make(): print(resize(buffer), end=" ")
            print(resize(buffer))
    buffer = bytearray(b"abc")
    scanner = re.compile(b"a").scanner(buffer); print(resize(buffer))
    scanner = None; print(resize(buffer))
    m = re.search(b"bc", buffer)
    del buffer[0]; print(m.group())
    buffer.clear(); print(m.group())
  stdout: |
    locked resized resized resized resized resized locked locked locked resized
    locked resized resized resized resized resized locked locked locked resized
    locked resized resized resized resized resized locked locked locked resized
    locked resized resized resized resized resized locked locked locked resized
    locked
    resized
    b'c'
    b''
- name: "a dropped text or buffered layer closes what it wraps, from the outside in"
  script: |
    import gc, io
    class Sink(io.BytesIO):
        def close(self):
            print("closed with", self.getvalue()); super().close()
    class Raw(io.RawIOBase):
        def writable(self): return True
        def write(self, data): print("wrote", bytes(data)); return len(data)
        def close(self): print("raw closed"); super().close()
    sink = Sink()
    text = io.TextIOWrapper(sink, "ascii"); text.write("abc")
    del text; gc.collect()
    text = io.TextIOWrapper(io.BufferedWriter(Raw()), "ascii"); text.write("layers")
    del text; gc.collect()
    plain = io.BytesIO()
    writer = io.BufferedWriter(plain); del writer; gc.collect(); print(plain.closed)
    plain = io.BytesIO()
    text = io.TextIOWrapper(plain, "ascii"); text.write("kept"); text.detach()
    del text; gc.collect(); print(plain.getvalue())
  stdout: |
    closed with b'abc'
    wrote b'layers'
    raw closed
    True
    b'kept'
- name: after many dropped iterators, resizing under one fails at its next step
  differs: CPython always refuses the resizing itself.
  script: |
    import re, struct
    heap = [[i] for i in range(50000)]
    buffer = bytearray(b"line\n" * 200)
    while buffer:
        end = next(re.finditer(b"\n", buffer)).end()
        del buffer[:end]
    buffer += b"abc"
    for it in [re.finditer(b".", buffer), struct.iter_unpack("B", buffer)]:
        buffer.append(0)
        try: next(it)
        except BufferError as e: print(e)
  stdout: |
    buffer was resized during iteration
    buffer was resized during iteration
