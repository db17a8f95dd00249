package streams

import (
	"bytes"
	"io"
	"slices"

	"github.com/gopy/gopy/object"
)

// A buffered is a BufferedReader, a BufferedWriter or a BufferedRandom. It holds bytes
// that were read ahead or bytes that are to be written, never both.
type buffered struct {
	base
	access
	raw      object.Value
	file     *file // The raw stream, if it is a plain FileIO.
	detached bool
	size     int
	room     []byte // What ahead is a part of.
	ahead    []byte
	pending  []byte
	mutex    object.Mutex // Held while a raw stream that is not a plain FileIO may be called.
}

func bufferedClass(typ *object.Type, read, write bool) *object.Class {
	a := access{read, write}
	methods := object.Methods{
		{Name: "__getstate__", Func: refusePickling},
		{Name: "__init__", Params: "raw, buffer_size=8192", Func: a.initBuffered},
		{Name: "__repr__", Func: describe("name")},
		{Name: "close", Func: alone(bufferedClose)},
		{Name: "detach", Func: alone(bufferedDetach)},
		{Name: "fileno", Func: onBuffered(askRaw("fileno"))},
		{Name: "flush", Func: alone(bufferedFlush)},
		{Name: "isatty", Func: onBuffered(askRaw("isatty"))},
		{Name: "seek", Params: "target, whence=0, /", Func: alone(bufferedSeek)},
		{Name: "seekable", Func: onBuffered(askRaw("seekable"))},
		{Name: "tell", Func: onBuffered(bufferedTell)},
		{Name: "truncate", Params: "pos=None, /", Func: alone(bufferedTruncate)},
	}
	if read {
		methods = append(methods, object.Methods{
			{Name: "__next__", Func: iterating},
			{Name: "peek", Params: "size=0, /", Func: reading("peek", (*buffered).peek)},
			{Name: "read", Params: "size=-1, /", Func: reading("read", (*buffered).readFully)},
			{Name: "read1", Params: "size=-1, /", Func: reading("read", (*buffered).readOnce)},
			{Name: "readable", Func: onBuffered(askRaw("readable"))},
			{Name: "readline", Params: "size=-1, /", Func: reading("readline", (*buffered).readLine)},
		}...)
	}
	if write {
		methods = append(methods, object.Methods{
			{Name: "writable", Func: onBuffered(askRaw("writable"))},
			{Name: "write", Params: "buffer, /", Func: onBuffered(bufferedWrite)},
		}...)
	}
	return &object.Class{
		Type: typ, Doc: "A buffer over a raw stream.", New: blank[buffered](), Methods: methods,
		Getters: object.Getters{rawAttr("closed"), rawAttr("mode"), rawAttr("name"), {
			Name: "raw",
			Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[buffered](self).raw.Or(object.None), nil
			},
		}},
	}
}

func newBuffered(t *object.Thread, raw *file, size int) *buffered {
	typ := randomType
	if !raw.write {
		typ = readerType
	} else if !raw.read {
		typ = writerType
	}
	if size <= 1 {
		size = defaultBufferSize
	}
	b := object.New[buffered](t, typ)
	b.attach(raw.Value(), raw.access, size)
	return b
}

func (b *buffered) attach(raw object.Value, a access, size int) {
	b.raw, b.access, b.size = raw, a, min(size, maxChunk)
	b.file, b.detached, b.ahead, b.pending = nil, false, nil, nil
	if raw.Type() == fileType {
		b.file = object.As[file](raw)
		if a.write {
			b.file.owner = b
		}
	}
}

func (a access) initBuffered(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[1])
	if err == nil && a.read && a.write {
		err = require(t, args[0], "seekable")
	}
	if err == nil && a.read {
		err = require(t, args[0], "readable")
	}
	if err == nil && a.write {
		err = require(t, args[0], "writable")
	}
	if err == nil && size <= 0 {
		err = t.Raise(object.ValueError, "buffer size must be strictly positive")
	}
	if b := object.As[buffered](self); err == nil {
		if b.file != nil && b.file.owner == b {
			b.file.owner = nil
		}
		b.attach(args[0], a, size)
		watchLayer(t, self, args[0])
	}
	return object.None, err
}

func (b *buffered) checkAttached(t *object.Thread) error {
	switch {
	case b.detached:
		return t.Raise(object.ValueError, "raw stream has been detached")
	case b.raw.Absent():
		return t.Raise(object.ValueError, "I/O operation on uninitialized object")
	}
	return nil
}

// check refuses an operation, which the message names, once the raw stream is closed.
func (b *buffered) check(t *object.Thread, operation string) error {
	if b.file != nil && !b.file.closed {
		return nil
	}
	if err := b.checkAttached(t); err != nil {
		return err
	}
	closed, err := isClosed(t, b.raw)
	if closed {
		return t.Raise(object.ValueError, "%s closed file", operation)
	}
	return err
}

// callRaw calls a method of the raw stream, which Python may have detached meanwhile.
func (b *buffered) callRaw(t *object.Thread, method string, args ...object.Value) (object.Value, error) {
	if err := b.checkAttached(t); err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(b.raw, method, args...)
}

// fill reads ahead if nothing is left, and reports whether there is anything now.
func (b *buffered) fill(t *object.Thread) (bool, error) {
	if len(b.ahead) > 0 {
		return true, nil
	}
	if err := b.drain(t); err != nil {
		return false, err
	}
	if b.file == nil {
		defer t.Release(t.Mark())
		data, _, err := readRaw(t, b.raw.Or(object.None), b.size)
		b.room = append(b.room[:0], data...)
		b.ahead = b.room
		return len(data) > 0, err
	}
	// Small files get a small buffer, and long ones fewer calls.
	if size := min(max(b.size, 2*len(b.room)), maxChunk); len(b.room) == 0 || size > len(b.room) && b.file.hasRead(size) {
		t.Account(size)
		b.room = make([]byte, size)
	}
	n, err := b.file.readInto(t, b.room)
	if b.ahead = b.room[:n]; err != nil {
		return false, err
	}
	return n > 0, t.SpendBytes(n)
}

// take consumes up to n bytes that were read ahead, or all if n is negative. They are
// valid until the next read.
func (b *buffered) take(n int) []byte {
	data := b.ahead[:min(uint(n), uint(len(b.ahead)))]
	b.ahead = b.ahead[len(data):]
	return data
}

func (b *buffered) peek(t *object.Thread, _ int) (object.Value, error) {
	if _, err := b.fill(t); err != nil {
		return object.Value{}, err
	}
	return t.CopyBytes(b.ahead)
}

func (b *buffered) readOnce(t *object.Thread, size int) (object.Value, error) {
	if size != 0 {
		if _, err := b.fill(t); err != nil {
			return object.Value{}, err
		}
	}
	return t.CopyBytes(b.take(size))
}

func (b *buffered) readFully(t *object.Thread, size int) (object.Value, error) {
	if size < -1 {
		return object.Value{}, t.Raise(object.ValueError, "read length must be non-negative or -1")
	}
	return b.gather(t, size, false)
}

func (b *buffered) readLine(t *object.Thread, size int) (object.Value, error) {
	return b.gather(t, max(size, -1), true)
}

func (b *buffered) gather(t *object.Thread, size int, line bool) (object.Value, error) {
	all := t.NewBuilder()
	for size != 0 && all.Err() == nil {
		more, err := b.fill(t)
		if err != nil {
			return object.Value{}, err
		}
		n := int(min(uint(size), uint(len(b.ahead))))
		done := !more || n == size
		if line {
			if at := bytes.IndexByte(b.ahead[:n], '\n'); at >= 0 {
				n, done = at+1, true
			}
		}
		if done && all.Len() == 0 {
			return t.CopyBytes(b.take(n))
		}
		if all.AddBytes(b.take(n)); done {
			break
		}
		if size > 0 {
			size -= n
		}
	}
	return all.Bytes()
}

// Next implements object.Iterator.
func (b *buffered) Next(t *object.Thread) (object.Value, error) {
	if !b.read && b.raw.Present() {
		return object.Value{}, unsupported(t, "read")
	}
	if err := b.check(t, "readline of"); err != nil {
		return object.Value{}, err
	}
	if b.file == nil {
		if err := b.mutex.Lock(t); err != nil {
			return object.Value{}, err
		}
		defer b.mutex.Unlock(t)
	}
	line, err := b.gather(t, -1, true)
	if err != nil || line.Bytes().String() == "" {
		return object.Value{}, err
	}
	return line, nil
}

func (b *buffered) put(t *object.Thread, data []byte) error {
	if b.file == nil {
		// Python may change the caller's bytes from here on.
		if err := t.Charge(len(data)); err != nil {
			return err
		}
		data = slices.Clone(data)
		if err := b.mutex.Lock(t); err != nil {
			return err
		}
		defer b.mutex.Unlock(t)
	}
	if err := b.check(t, "write to"); err != nil {
		return err
	}
	if err := b.rewind(t); err != nil {
		return err
	}
	if f := b.file; f != nil {
		if err := f.admit(t, len(data)); err != nil {
			return err
		}
		// The console has a buffer of its own, and only one buffer can be flushed for a file.
		if f.console != nil || f.owner != b || len(data) >= b.size {
			if err := b.drain(t); err != nil {
				return err
			}
			_, err := f.send(t, data)
			return err
		}
	}
	t.Account(max(len(b.pending)+len(data)-cap(b.pending), 0))
	if b.pending = append(b.pending, data...); len(b.pending) >= b.size {
		return b.drain(t)
	}
	return nil
}

// drain writes what is pending. It runs no Python if the raw stream is a plain FileIO.
func (b *buffered) drain(t *object.Thread) error {
	if b.file != nil && len(b.pending) > 0 {
		n, err := b.file.send(t, b.pending)
		b.pending = slices.Delete(b.pending, 0, n)
		return err
	}
	defer t.Release(t.Mark())
	for mark := t.Mark(); len(b.pending) > 0; t.Release(mark) {
		data, err := t.CopyBytes(b.pending)
		if err != nil {
			return err
		}
		count, err := b.callRaw(t, "write", data)
		if err != nil {
			return err
		}
		n, ok := count.AsInt64()
		if !ok || n < 0 || n > int64(len(b.pending)) {
			return t.RaiseRepr(object.OSError, "raw write() returned invalid length %s", count)
		}
		b.pending = b.pending[n:]
	}
	return nil
}

// rewind gives up what was read ahead, so that the raw stream is where the script is.
func (b *buffered) rewind(t *object.Thread) (err error) {
	if n := len(b.ahead); n > 0 {
		b.ahead = nil
		_, err = b.callRaw(t, "seek", object.Int(-n), object.Int(io.SeekCurrent))
	}
	return err
}

type bufferedMethod func(t *object.Thread, b *buffered, args object.Args) (object.Value, error)

func onBuffered(method bufferedMethod) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		b := object.As[buffered](self)
		if err := b.checkAttached(t); err != nil {
			return object.Value{}, err
		}
		return method(t, b, args)
	}
}

// alone is onBuffered for a method that other threads must wait for, since it uses the buffer.
func alone(method bufferedMethod) object.Func {
	checked := onBuffered(method)
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if b := object.As[buffered](self); b.file == nil {
			if err := b.mutex.Lock(t); err != nil {
				return object.Value{}, err
			}
			defer b.mutex.Unlock(t)
		}
		return checked(t, self, args)
	}
}

func reading(name string, read func(b *buffered, t *object.Thread, size int) (object.Value, error)) object.Func {
	operation := name + " of"
	return alone(func(t *object.Thread, b *buffered, args object.Args) (object.Value, error) {
		size, err := toSize(t, args[0])
		if err == nil {
			err = b.check(t, operation)
		}
		if err != nil {
			return object.Value{}, err
		}
		return read(b, t, size)
	})
}

func askRaw(method string) bufferedMethod {
	return func(t *object.Thread, b *buffered, _ object.Args) (object.Value, error) { return b.callRaw(t, method) }
}

func rawAttr(name string) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
		b := object.As[buffered](self)
		if err := b.checkAttached(t); err != nil {
			return object.Value{}, err
		}
		return t.GetAttr(b.raw, name)
	}}
}

func bufferedWrite(t *object.Thread, b *buffered, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.Int(len(data)), b.put(t, data)
}

func bufferedFlush(t *object.Thread, b *buffered, _ object.Args) (object.Value, error) {
	err := b.check(t, "flush of")
	if err == nil {
		err = b.drain(t)
	}
	if err != nil || b.file == nil {
		return object.None, err
	}
	return fileFlush(t, b.file, nil)
}

func bufferedClose(t *object.Thread, b *buffered, _ object.Args) (object.Value, error) {
	return closeLayer(t, b.Value(), b.raw)
}

func bufferedDetach(t *object.Thread, b *buffered, _ object.Args) (object.Value, error) {
	raw := b.raw
	t.Push(raw)
	if _, err := t.CallMethod(b.Value(), "flush"); err != nil {
		return object.Value{}, err
	}
	b.raw, b.file, b.detached, b.pending = object.Value{}, nil, true, nil
	return raw, nil
}

func bufferedTell(t *object.Thread, b *buffered, _ object.Args) (object.Value, error) {
	at, err := b.callRaw(t, "tell")
	if err != nil {
		return at, err
	}
	position, err := t.ToInt(at)
	return object.Int(max(position-len(b.ahead)+len(b.pending), 0)), err
}

func bufferedSeek(t *object.Thread, b *buffered, args object.Args) (object.Value, error) {
	offset, whence, err := twoInts(t, args)
	if err == nil && (whence < io.SeekStart || whence > io.SeekEnd) {
		err = t.Raise(object.ValueError, "whence value %d unsupported", whence)
	}
	if err == nil {
		err = b.check(t, "seek of")
	}
	if err == nil {
		err = require(t, b.raw, "seekable")
	}
	if err == nil {
		err = b.drain(t)
	}
	if err != nil {
		return object.Value{}, err
	}
	if b.file == nil && len(b.ahead) > 0 && whence != io.SeekEnd {
		if position, err := b.seekInRoom(t, offset, whence); position.Present() || err != nil {
			return position, err
		}
	}
	if whence == io.SeekCurrent {
		offset -= len(b.ahead)
	}
	position, err := b.callRaw(t, "seek", object.Int(offset), object.Int(whence))
	if err == nil {
		b.dropAhead()
	}
	return position, err
}

// seekInRoom moves within what has been read, or returns the zero Value. To go back, a raw stream that
// decompresses has to start again.
func (b *buffered) seekInRoom(t *object.Thread, offset, whence int) (object.Value, error) {
	here, err := bufferedTell(t, b, nil)
	if err != nil {
		return object.Value{}, err
	}
	if whence == io.SeekStart {
		offset -= int(here.Small())
	}
	used := len(b.room) - len(b.ahead)
	if len(b.ahead) == 0 || b.file != nil || offset < -min(used, int(here.Small())) || offset > len(b.ahead) {
		return object.Value{}, nil
	}
	b.ahead = b.room[used+offset:]
	return object.Int(here.Small() + int64(offset)), nil
}

// dropAhead forgets the read-ahead, which then does not count towards the limit on reading.
func (b *buffered) dropAhead() {
	if b.file != nil && b.file.descriptor != nil {
		b.file.descriptor.taken -= int64(len(b.ahead))
	}
	b.ahead = nil
}

func bufferedTruncate(t *object.Thread, b *buffered, args object.Args) (object.Value, error) {
	err := b.check(t, "truncate of")
	if err == nil && !b.write {
		err = unsupported(t, "truncate")
	}
	if err == nil {
		err = b.drain(t)
	}
	if err == nil {
		err = b.rewind(t)
	}
	if err != nil {
		return object.Value{}, err
	}
	return b.callRaw(t, "truncate", args[0])
}
