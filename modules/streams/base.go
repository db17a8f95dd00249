package streams

import (
	"io"

	"github.com/gopy/gopy/object"
)

// base starts the struct of every stream.
type base struct {
	object.Native
	closed bool
	// patched is set once a script has assigned an attribute, which may hide a method.
	patched bool
}

func (b *base) state() *base { return b }

// isOurs reports whether the stream's methods are certainly those of this package.
func (b *base) isOurs() bool { return !b.patched && b.Type().Builtin() }

func baseOf(v object.Value) *base { return v.Native().(interface{ state() *base }).state() }

// access says what a stream is open for.
type access struct{ read, write bool }

func baseClass() *object.Class {
	return &object.Class{
		Type: baseType,
		Doc:  "The base class of all streams.",
		New:  blank[base](),
		Methods: object.Methods{
			{Name: "__del__", Func: baseDel},
			{Name: "__enter__", Func: whileOpen(object.ReturnSelf)},
			{Name: "__exit__", Params: "*args", Func: calling("close")},
			{Name: "__iter__", Func: whileOpen(object.ReturnSelf)},
			{Name: "__next__", Func: baseNext},
			{Name: "__setattr__", Params: "name, value, /", Func: baseSetAttr},
			{Name: "_checkClosed", Func: whileOpen(constant(object.None))},
			{Name: "_checkReadable", Func: requiring("readable")},
			{Name: "_checkSeekable", Func: requiring("seekable")},
			{Name: "_checkWritable", Func: requiring("writable")},
			{Name: "close", Func: baseClose},
			{Name: "fileno", Func: refusing("fileno")},
			{Name: "flush", Func: baseFlush},
			{Name: "isatty", Func: whileOpen(constant(object.False))},
			{Name: "readable", Func: constant(object.False)},
			{Name: "readline", Params: "size=-1, /", Func: baseReadLine},
			{Name: "readlines", Params: "hint=-1, /", Func: baseReadLines},
			{Name: "register", Params: "subclass", Func: baseRegister, ClassMethod: true},
			{Name: "seek", Params: "offset, whence=0, /", Func: refusing("seek")},
			{Name: "seekable", Func: constant(object.False)},
			{Name: "tell", Func: calling("seek", object.Int(0), object.Int(io.SeekCurrent))},
			{Name: "truncate", Params: "size=None, /", Func: refusing("truncate")},
			{Name: "writable", Func: constant(object.False)},
			{Name: "writelines", Params: "lines, /", Func: whileOpen(baseWriteLines)},
		},
		Getters: object.Getters{{Name: "closed", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.Bool(baseOf(self).closed), nil
		}}},
	}
}

// baseRegister stands in for the method of ABCMeta, which is the metaclass of IOBase in CPython.
func baseRegister(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	own, err := t.OptionalAttr(class.Type().Value(), "register")
	switch {
	case err != nil:
		return object.Value{}, err
	case own.Present():
		return t.Call(own, class, args[0])
	case args[0].Class() == nil:
		return object.Value{}, t.Raise(object.TypeError, "Can only register classes")
	}
	return args[0], class.Class().RegisterSubclass(t, args[0].Class())
}

func rawBaseClass() *object.Class {
	return &object.Class{
		Type: rawBaseType,
		Doc:  "The base class of unbuffered streams of bytes.",
		Methods: object.Methods{
			{Name: "read", Params: "size=-1, /", Func: rawRead},
			{Name: "readall", Func: rawReadAll},
			{Name: "readinto", Params: "*args", Func: notImplemented},
			{Name: "write", Params: "*args", Func: notImplemented},
		},
	}
}

func bufferedBaseClass() *object.Class {
	return &object.Class{
		Type: bufferedBaseType,
		Doc:  "The base class of buffered streams of bytes.",
		Methods: object.Methods{
			{Name: "detach", Func: refusing("detach")},
			{Name: "read", Params: "size=-1, /", Func: refusing("read")},
			{Name: "read1", Params: "size=-1, /", Func: refusing("read1")},
			{Name: "readinto", Params: "buffer, /", Func: readingInto("read")},
			{Name: "readinto1", Params: "buffer, /", Func: readingInto("read1")},
			{Name: "write", Params: "b, /", Func: refusing("write")},
		},
	}
}

func textBaseClass() *object.Class {
	return &object.Class{
		Type: textBaseType,
		Doc:  "The base class of streams of text.",
		Methods: object.Methods{
			{Name: "detach", Func: refusing("detach")},
			{Name: "read", Params: "size=-1, /", Func: refusing("read")},
			{Name: "readline", Params: "size=-1, /", Func: refusing("readline")},
			{Name: "write", Params: "s, /", Func: refusing("write")},
		},
		Getters: object.Getters{{Name: "encoding", Get: getNone}, {Name: "errors", Get: getNone}, {Name: "newlines", Get: getNone}},
	}
}

// blank is the __new__ of a stream, which leaves the arguments to __init__.
func blank[T any, P interface {
	*T
	Value() object.Value
	object.NativeStruct
}]() object.Method {
	return object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
		return object.New[T, P](t, class.Class()).Value(), nil
	}}
}

func getNone(*object.Thread, object.Value) (object.Value, error) { return object.None, nil }

func constant(v object.Value) object.Func {
	return func(*object.Thread, object.Value, object.Args) (object.Value, error) { return v, nil }
}

func refusing(name string) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Value{}, unsupported(t, "%s", name)
	}
}

func notImplemented(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, t.RaiseWith(object.NotImplementedError)
}

func calling(name string, args ...object.Value) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.CallMethod(self, name, args...)
	}
}

func requiring(ability string) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.True, require(t, self, ability)
	}
}

// require refuses a stream unless it is readable, writable or seekable.
func require(t *object.Thread, stream object.Value, ability string) error {
	able, err := ask(t, stream, ability)
	if err == nil && !able {
		return unsupported(t, "File or stream is not %s.", ability)
	}
	return err
}

func ask(t *object.Thread, stream object.Value, method string) (bool, error) {
	answer, err := t.CallMethod(stream, method)
	if err != nil {
		return false, err
	}
	return t.Truth(answer)
}

func isClosed(t *object.Thread, stream object.Value) (bool, error) {
	switch s := stream.Native().(type) {
	case *buffered:
		if s.file != nil && s.Type().Builtin() {
			return s.file.closed, nil
		}
	case *file, *bytesIO, *stringIO:
		if stream.Type().Builtin() {
			return baseOf(stream).closed, nil
		}
	}
	closed, err := t.OptionalAttr(stream, "closed")
	if err != nil || closed.Absent() {
		return false, err
	}
	return t.Truth(closed)
}

func checkOpen(t *object.Thread, stream object.Value) error {
	closed, err := isClosed(t, stream)
	if closed {
		return errClosed(t)
	}
	return err
}

func whileOpen(f object.Func) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if err := checkOpen(t, self); err != nil {
			return object.Value{}, err
		}
		return f(t, self, args)
	}
}

// toSize converts the size of a read, where None and negative numbers mean everything.
func toSize(t *object.Thread, v object.Value) (int, error) {
	switch {
	case !v.Given():
		return -1, nil
	case !t.IsIndex(v):
		return 0, t.Raise(object.TypeError, "argument should be integer or None, not '%s'", v.TypeName())
	}
	return t.ToSize(v, object.OverflowError)
}

func baseSetAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	baseOf(self).patched = true
	return object.None, t.GenericSetAttr(self, name, args[1])
}

// baseDel closes a dropped instance of a subclass, which may have something left to write.
func baseDel(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Type().Builtin() {
		return object.None, nil
	}
	if err := object.State[droppedLayers](t).close(t); err != nil {
		return object.Value{}, err
	}
	return object.None, closeIfOpen(t, self)
}

func baseFlush(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if baseOf(self).closed {
		return object.Value{}, errClosed(t)
	}
	return object.None, nil
}

func baseClose(t *object.Thread, self object.Value, _ object.Args) (_ object.Value, err error) {
	if b := baseOf(self); !b.closed {
		_, err = t.CallMethod(self, "flush")
		b.closed = true
	}
	return object.None, err
}

// closeLayer flushes a stream that wraps inner, and closes inner even if that fails.
func closeLayer(t *object.Thread, self, inner object.Value) (object.Value, error) {
	if closed, err := isClosed(t, inner); closed || err != nil {
		return object.None, err
	}
	t.Push(inner)
	t.Unwatch(self, watchOf(t, self))
	_, flushed := t.CallMethod(self, "flush")
	if _, err := t.CallMethod(inner, "close"); err != nil {
		return object.None, err
	}
	return object.None, flushed
}

func baseNext(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	line, err := t.CallMethod(self, "readline")
	if err != nil {
		return line, err
	}
	if n, err := t.Len(line); n > 0 || err != nil {
		return line, err
	}
	return object.Value{}, t.RaiseStopIteration(object.None)
}

// iterating is the __next__ of a stream that is an Iterator. Subclasses go through readline.
func iterating(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !self.Type().Builtin() {
		return baseNext(t, self, args)
	}
	line, err := self.Native().(object.Iterator).Next(t)
	if line.Absent() && err == nil {
		err = t.RaiseStopIteration(object.None)
	}
	return line, err
}

func baseReadLine(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := toSize(t, args[0])
	line := t.NewBuilder()
	for height := t.Height(); err == nil && line.Len() != size; t.Drop(height) {
		var piece string
		if piece, err = callForBytes(t, self, "read", 1); piece == "" {
			break
		}
		line.Add(piece)
		if err = line.Err(); piece[len(piece)-1] == '\n' {
			break
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	return line.Bytes()
}

// callForBytes calls one of the methods that read.
func callForBytes(t *object.Thread, stream object.Value, method string, size int) (string, error) {
	data, err := t.CallMethod(stream, method, object.Int(size))
	switch {
	case err != nil:
		return "", err
	case data.Bytes() == nil:
		return "", t.Raise(object.TypeError, "%s() should return bytes", method)
	}
	return data.Bytes().String(), nil
}

func baseReadLines(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	hint, err := toSize(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	lines := t.NewList()
	if hint <= 0 {
		return lines.Value(), lines.Extend(t, self)
	}
	return lines.Value(), t.Each(self, func(line object.Value) error {
		n, err := t.Len(line)
		if err == nil {
			err = lines.Append(t, line)
		}
		// A BytesIO stops when it has reached the hint, and other streams when they have passed it.
		if hint -= n; err == nil && (hint < 0 || hint == 0 && self.IsA(bytesIOType)) {
			return object.ErrBreak
		}
		return err
	})
}

func baseWriteLines(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, t.Each(args[0], func(line object.Value) (err error) {
		if line.Str() != nil {
			_, err = Write(t, self, line)
		} else {
			_, err = t.CallMethod(self, "write", line)
		}
		return err
	})
}

func rawRead(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := toSize(t, args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case size < 0:
		return t.CallMethod(self, "readall")
	}
	data, ready, err := readRaw(t, self, size)
	if err != nil || !ready {
		return object.None, err
	}
	return t.CopyBytes(data)
}

// readRaw reads through the readinto method of a stream, which may have nothing ready.
func readRaw(t *object.Thread, raw object.Value, size int) (data []byte, ready bool, err error) {
	if err := t.Charge(size); err != nil {
		return nil, false, err
	}
	room := t.NewByteArray(object.ByteArrayType, make([]byte, size))
	count, err := t.CallMethod(raw, "readinto", room.Value())
	if err != nil || count.IsNone() {
		return nil, false, err
	}
	n, err := t.ToInt(count)
	if err == nil && (n < 0 || n > min(size, len(room.Data))) {
		err = t.Raise(object.OSError, "raw readinto() returned invalid length %d (should have been between 0 and %d)", n, size)
	}
	if err != nil {
		return nil, false, err
	}
	return room.Data[:n], true, nil
}

func rawReadAll(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	all := t.NewBuilder()
	for height := t.Height(); all.Err() == nil; t.Drop(height) {
		piece, err := callForBytes(t, self, "read", defaultBufferSize)
		if err != nil {
			return object.Value{}, err
		}
		if piece == "" {
			break
		}
		all.Add(piece)
	}
	return all.Bytes()
}

func readingInto(method string) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		room, err := t.WritableBuffer(args[0], "readinto() argument")
		if err != nil {
			return object.Value{}, err
		}
		data, err := callForBytes(t, self, method, len(room))
		if err != nil {
			return object.Value{}, err
		}
		if room, err = t.WritableBuffer(args[0], "readinto() argument"); err == nil && len(data) > len(room) {
			err = t.Raise(object.ValueError, "%s() returned too much data: %d bytes requested, %d returned", method, len(room), len(data))
		}
		return object.Int(copy(room, data)), err
	}
}

func refusePickling(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "cannot pickle '%s' instances", self.Type().Name)
}

// describe is the repr of a stream, which shows those of the attributes that it has.
func describe(attributes ...string) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		b := t.NewBuilder()
		b.Add("<" + self.TypeName())
		for _, name := range attributes {
			v, err := t.OptionalAttr(self, name)
			if v.Present() && err == nil {
				b.Add(" " + name + "=")
				err = b.AddRepr(v)
			}
			if err != nil && !object.IsRaised(err, object.ValueError) {
				return object.Value{}, err
			}
		}
		b.Add(">")
		return b.Str()
	}
}
