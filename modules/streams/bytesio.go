package streams

import (
	"bytes"
	"io"
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// A bytesIO is a BytesIO. Its contents are a bytearray, which getbuffer can export.
type bytesIO struct {
	base
	contents *object.ByteArray
	position int
	lent     int // How much of the contents is shared with a bytes, and so must not be written.
}

func bytesIOClass() *object.Class {
	return &object.Class{
		Type: bytesIOType,
		Doc:  "A stream of bytes in memory.",
		New:  object.Method{Params: object.AnyArgs, Func: bytesNew},
		Methods: object.Methods{
			{Name: "__getstate__", Func: onBytesIO(bytesGetState)},
			{Name: "__init__", Params: "initial_bytes=None", Func: bytesInit},
			{Name: "__next__", Func: bytesNext},
			{Name: "__setstate__", Params: "state, /", Func: onBytesIO(bytesSetState)},
			{Name: "close", Func: bytesClose},
			{Name: "getbuffer", Func: onBytesIO(bytesView)},
			{Name: "getvalue", Func: onBytesIO(bytesValue)},
			{Name: "read", Params: "size=-1, /", Func: readingBytes(false)},
			{Name: "read1", Params: "size=-1, /", Func: readingBytes(false)},
			{Name: "readable", Func: onBytesIO(bytesAble)},
			{Name: "readinto", Params: "buffer, /", Func: onBytesIO(bytesReadInto)},
			{Name: "readline", Params: "size=-1, /", Func: readingBytes(true)},
			{Name: "seek", Params: "pos, whence=0, /", Func: onBytesIO(bytesSeek)},
			{Name: "seekable", Func: onBytesIO(bytesAble)},
			{Name: "tell", Func: onBytesIO(bytesTell)},
			{Name: "truncate", Params: "size=None, /", Func: onBytesIO(bytesTruncate)},
			{Name: "writable", Func: onBytesIO(bytesAble)},
			{Name: "write", Params: "b, /", Func: onBytesIO(bytesWrite)},
		},
	}
}

func onBytesIO(method func(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		b := object.As[bytesIO](self)
		if b.closed {
			return object.Value{}, errClosed(t)
		}
		return method(t, b, args)
	}
}

func (b *bytesIO) rest() []byte { return b.contents.Data[min(b.position, len(b.contents.Data)):] }

func (b *bytesIO) checkResizable(t *object.Thread) error {
	return t.CheckResizable(&b.contents.Exports, "Existing exports of data: object cannot be re-sized")
}

// keep moves the first n bytes to an array of their own, and drops the others.
func (b *bytesIO) keep(t *object.Thread, n int) error {
	if err := t.Grow(n); err != nil {
		return err
	}
	data, err := budget.Append(t, make([]byte, 0, n), b.contents.Data[:n])
	if err == nil {
		b.contents.Adopt(data)
		b.lent = 0
	}
	return err
}

// reclaim makes the contents safe to write from an offset on.
func (b *bytesIO) reclaim(t *object.Thread, offset int) error {
	if offset >= b.lent {
		return nil
	}
	return b.keep(t, len(b.contents.Data))
}

func (b *bytesIO) read(t *object.Thread, size int, line bool) (object.Value, error) {
	if b.closed {
		return object.Value{}, errClosed(t)
	}
	data := b.rest()
	data = data[:min(uint(size), uint(len(data)))]
	if line {
		if at := bytes.IndexByte(data, '\n'); at >= 0 {
			data = data[:at+1]
		}
	}
	v, err := t.CopyBytes(data)
	if err == nil {
		b.position += len(data)
	}
	return v, err
}

// Next implements object.Iterator.
func (b *bytesIO) Next(t *object.Thread) (object.Value, error) {
	if len(b.rest()) == 0 && !b.closed {
		return object.Value{}, nil
	}
	return b.read(t, -1, true)
}

func bytesNext(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	line, err := object.As[bytesIO](self).Next(t)
	if line.Absent() && err == nil {
		err = t.RaiseStopIteration(object.None)
	}
	return line, err
}

func readingBytes(line bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		size, err := toSize(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		return object.As[bytesIO](self).read(t, size, line)
	}
}

func bytesNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	b := object.New[bytesIO](t, class.Class())
	b.contents = t.NewByteArray(object.ByteArrayType, nil)
	return b.Value(), nil
}

func (b *bytesIO) clear(t *object.Thread) error {
	if err := b.checkResizable(t); err != nil {
		return err
	}
	b.position, b.lent = 0, 0
	b.contents.Adopt(nil)
	return nil
}

func bytesInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	b := object.As[bytesIO](self)
	err := b.clear(t)
	b.closed = false
	switch given := args[0].Bytes(); {
	case err != nil || !args[0].Given():
	case given != nil && len(given.String()) == cap(given.Whole()):
		b.contents.Adopt(given.Whole())
		b.lent = len(given.String())
	default:
		_, err = bytesWrite(t, b, args)
		b.position = 0
	}
	return object.None, err
}

func bytesClose(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[bytesIO](self)
	err := b.clear(t)
	b.closed = err == nil
	return object.None, err
}

func bytesAble(*object.Thread, *bytesIO, object.Args) (object.Value, error) { return object.True, nil }

func bytesView(t *object.Thread, b *bytesIO, _ object.Args) (object.Value, error) {
	if err := b.reclaim(t, 0); err != nil {
		return object.Value{}, err
	}
	return text.NewView(t, b.contents.Value())
}

// minShared is the size from which getvalue shares its result in place of copying it.
const minShared = 1024

// bytesValue lends the contents, which appending leaves as they are.
func bytesValue(t *object.Thread, b *bytesIO, _ object.Args) (object.Value, error) {
	size := len(b.contents.Data)
	if size < minShared || b.contents.Exports > 0 {
		return t.CopyBytes(b.contents.Data)
	}
	if cap(b.contents.Data)-size > min(size/2+minShared, math.MaxInt32) {
		if err := b.keep(t, size); err != nil {
			return object.Value{}, err
		}
	}
	b.lent = size
	return t.ShareBytes(b.contents.Data), nil
}

func bytesTell(_ *object.Thread, b *bytesIO, _ object.Args) (object.Value, error) {
	return object.Int(b.position), nil
}

func bytesReadInto(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error) {
	room, err := t.WritableBuffer(args[0], "readinto() argument")
	if err != nil {
		return object.Value{}, err
	}
	n := copy(room, b.rest())
	b.position += n
	return object.Int(n), t.SpendBytes(n)
}

func bytesWrite(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error) {
	if err := b.checkResizable(t); err != nil {
		return object.Value{}, err
	}
	data, err := t.Buffer(args[0])
	if err == nil && len(data) > 0 {
		err = b.reclaim(t, b.position)
	}
	switch end := b.position + len(data); {
	case err != nil || len(data) == 0:
		return object.Int(0), err
	case end < 0:
		return object.Value{}, t.Raise(object.OverflowError, "new buffer size too large")
	case end > len(b.contents.Data):
		if err := b.contents.Resize(t, end); err != nil {
			return object.Value{}, err
		}
	}
	b.position += copy(b.rest(), data)
	return object.Int(len(data)), t.SpendBytes(len(data))
}

func bytesSeek(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error) {
	offset, whence, err := twoInts(t, args)
	switch {
	case err != nil:
		return object.Value{}, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return object.Value{}, t.Raise(object.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return object.Value{}, t.Raise(object.ValueError, "negative seek value %d", offset)
	}
	origin := [...]int{0, b.position, len(b.contents.Data)}[whence]
	if offset > math.MaxInt-origin {
		return object.Value{}, t.Raise(object.OverflowError, "new position too large")
	}
	b.position = max(origin+offset, 0)
	return object.Int(b.position), nil
}

func bytesTruncate(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error) {
	size, err := toSize(t, args[0])
	if args[0].IsNone() {
		size = b.position
	}
	if err == nil && size < 0 {
		err = t.Raise(object.ValueError, "negative size value %d", size)
	}
	if err == nil {
		err = b.checkResizable(t)
	}
	if err == nil && size < b.lent {
		err = b.keep(t, size)
	} else if err == nil && size < len(b.contents.Data) {
		err = b.contents.Resize(t, size)
	}
	return object.Int(size), err
}

func bytesGetState(t *object.Thread, b *bytesIO, _ object.Args) (object.Value, error) {
	attributes, err := copyAttributes(t, b.Value())
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.CopyBytes(b.contents.Data)
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(data, object.Int(b.position), attributes), nil
}

func bytesSetState(t *object.Thread, b *bytesIO, args object.Args) (object.Value, error) {
	state, err := stateItems(t, b.Value(), args[0], 3)
	if err == nil {
		err = b.clear(t)
	}
	if err == nil {
		_, err = bytesWrite(t, b, state)
	}
	if err == nil {
		b.position, err = restore(t, b.Value(), state[1:])
	}
	return object.None, err
}

// copyAttributes returns the last item of the pickled state of a stream in memory.
func copyAttributes(t *object.Thread, self object.Value) (object.Value, error) {
	attributes := t.InstanceDict(self)
	if attributes.Len() == 0 {
		return object.None, nil
	}
	attributes, err := attributes.Copy(t)
	if err != nil {
		return object.Value{}, err
	}
	return attributes.Value(), nil
}

func stateItems(t *object.Thread, self, state object.Value, count int) ([]object.Value, error) {
	if state.Tuple() == nil || len(state.Tuple().Items) < count {
		return nil, t.Raise(object.TypeError, "%s.__setstate__ argument should be %d-tuple, got %s", self.TypeName(), count, state.TypeName())
	}
	return state.Tuple().Items, nil
}

// restore takes the position and the attributes that end a pickled state.
func restore(t *object.Thread, self object.Value, state []object.Value) (position int, err error) {
	if position, err = t.ToInt(state[0]); err != nil {
		return 0, err
	}
	switch attributes := state[1]; {
	case position < 0:
		return 0, t.Raise(object.ValueError, "position value cannot be negative")
	case attributes.IsNone():
		return position, nil
	case attributes.Dict() == nil:
		return 0, t.Raise(object.TypeError, "last item of state should be a dict, got a %s", attributes.TypeName())
	default:
		baseOf(self).patched = true
		return position, t.InstanceDict(self).Merge(t, attributes.Dict())
	}
}
