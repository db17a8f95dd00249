package object

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// A Bytes is a bytes.
type Bytes struct {
	Header
	s    string
	hash uint32
	// spare is how much of its array lies after s. See ShareBytes.
	spare uint32
}

// EmptyBytes is b"".
var EmptyBytes = (&Bytes{Header: Header{typ: BytesType, kind: KindBytes, shared: true}}).Value()

// Bytes returns a copy of s as a bytes, for the same reason as Str. If a script chose its size,
// Charge for it before building it.
func (t *Thread) Bytes(s string) Value {
	if s != "" && len(s) <= maxShortBytes {
		return t.shortBytes(s)
	}
	return t.ownBytes(BytesType, strings.Clone(s))
}

// AdoptBytes is Bytes for a buffer that was made for the bytes, and that the caller gives up.
func (t *Thread) AdoptBytes(data []byte) Value { return t.ownBytes(BytesType, fitted(data)) }

// NewBytes returns the contents of b as an instance of bytes or of a subclass.
func (t *Thread) NewBytes(class *Type, b *Bytes) Value {
	v := t.ownBytes(class, b.s)
	if b.spare > 0 {
		v.Bytes().spare = b.spare
	}
	return v
}

// ShareBytes returns data as a bytes, without a copy. Data must begin an array that is already counted,
// and whose spare room is less than 4 GiB. Its owner may go on to fill that room, but never again writes data.
func (t *Thread) ShareBytes(data []byte) Value {
	b := allocate[Bytes](t, BytesType, KindBytes)
	b.s, b.spare = StringOf(data), uint32(cap(data)-len(data))
	return b.Value()
}

func (t *Thread) ownBytes(class *Type, s string) Value {
	if s == "" && class == BytesType {
		return EmptyBytes
	}
	t.Adopt(len(s))
	b := allocate[Bytes](t, class, KindBytes)
	b.s = s
	return b.Value()
}

// CopyBytes returns a copy of data as a bytes.
func (t *Thread) CopyBytes(data []byte) (Value, error) {
	if err := t.Charge(len(data)); err != nil {
		return Value{}, err
	}
	s, err := budget.Text(t, data)
	return t.ownBytes(BytesType, s), err
}

// String returns the contents.
func (b *Bytes) String() string { return b.s }

// Whole returns the contents, with the capacity of the array that they keep alive. They must not be written.
func (b *Bytes) Whole() []byte { return widen(BytesOf(b.s), int(b.spare)) }

// Hash returns hash(b).
func (b *Bytes) Hash(t *Thread) int64 {
	h := b.hash
	if h == 0 {
		if h = t.hashText(b.s); !b.shared {
			b.hash = h
		}
	}
	return widenHash(h)
}

// A ByteArray is a bytearray.
type ByteArray struct {
	Header
	// Data may be written, but is resized or replaced only by the methods.
	Data []byte
	// array is the whole of Data's array, if some of it lies before Data.
	array []byte
	// Exports counts the memoryviews that forbid resizing.
	Exports int
}

// NewByteArray returns an instance of bytearray or of a subclass that owns data.
func (t *Thread) NewByteArray(class *Type, data []byte) *ByteArray {
	t.Adopt(cap(data))
	b := allocate[ByteArray](t, class, KindByteArray)
	b.Data = data
	return b
}

// CheckResizable raises BufferError if a live memoryview holds an export that is counted
// in *exports. Views that a script merely dropped are collected first.
func (t *Thread) CheckResizable(exports *int, message string) error {
	if *exports > 0 {
		if _, err := t.Collect(); err != nil {
			return err
		}
		State[exportChecks](t).work += int64(t.watches.LastWork())
	}
	if *exports > 0 {
		return t.Raise(BufferError, "%s", message)
	}
	return nil
}

// exportChecks counts the objects that the collections of CheckResizable have visited.
type exportChecks struct{ work int64 }

// ExportsAreCheap reports whether looking for dropped exports has so far cost too little to be noticed.
func (t *Thread) ExportsAreCheap() bool {
	const freeWork, stepsPerObject = 2_000_000, 64
	return State[exportChecks](t).work <= freeWork+t.Steps()/stepsPerObject
}

// Resize sets the length, with zeros after the old contents.
func (b *ByteArray) Resize(t *Thread, n int) error {
	if n == len(b.Data) {
		return nil
	}
	if err := t.CheckResizable(&b.Exports, "Existing exports of data: object cannot be re-sized"); err != nil {
		return err
	}
	data, err := Resize(t, b.Data, n)
	if addressOf(data) != addressOf(b.Data) {
		b.array = nil
	}
	b.Data = data
	return err
}

// Adopt replaces the contents with an array that is already counted.
func (b *ByteArray) Adopt(data []byte) { b.Data, b.array = data, nil }

// Whole returns the array from its start to the end of Data.
func (b *ByteArray) Whole() []byte {
	if b.array == nil {
		return b.Data
	}
	return b.array[:cap(b.array)-cap(b.Data)+len(b.Data)]
}

// DropFront removes the first n bytes of an array that has no exports. The others
// move only once as many have been dropped, so that consuming an array takes linear time.
func (b *ByteArray) DropFront(t *Thread, n int) (err error) {
	whole, rest := b.Whole(), b.Data[n:]
	if len(whole) < 2*len(rest) {
		b.Data, b.array = rest, whole
		return nil
	}
	b.Adopt(whole[:copy(whole, rest)])
	if b.Data, err = Resize(t, b.Data, len(rest)); err != nil {
		return err
	}
	return t.SpendBytes(len(rest))
}

// Resize returns data, which an object holds, with length n and zeros after its old
// contents. It grows with room to spare, and gives back room that is far too large.
func Resize(t *Thread, data []byte, n int) ([]byte, error) {
	old, size := len(data), n
	switch {
	case n <= cap(data) && n >= cap(data)/4-64:
		data = data[:n]
		clear(data[min(old, n):])
		return data, nil
	case n > old && n < 2*old+64:
		size += min(n/2, t.MemoryLimit()/16) + 16
	}
	if err := t.Grow(max(size-cap(data), 0)); err != nil {
		return data, err
	}
	grown := make([]byte, n, size)
	copy(grown, data)
	return grown, nil
}

// A Buffer is a native object that exposes contiguous bytes, such as a memoryview.
type Buffer interface {
	Buffer(t *Thread) (data []byte, writable bool, err error)
}

// A Window is a Buffer whose contents may be only a part of an array.
type Window interface {
	Buffer
	// Whole returns all of that array.
	Whole() []byte
}

// IsBuffer reports whether v is a bytes-like object.
func (t *Thread) IsBuffer(v Value) bool {
	_, native := v.Native().(Buffer)
	return native || v.h.kind == KindBytes || v.h.kind == KindByteArray || !v.h.typ.shared && v.h.typ.Lookup(t, "__buffer__").Present()
}

// Buffer returns the contents of a bytes-like object, without copying. They must not be
// written, and are stale once Python code has run.
func (t *Thread) Buffer(v Value) ([]byte, error) {
	data, _, err := t.buffer(v)
	return data, err
}

// KeptBuffer is Buffer for an object that keeps the contents. It must keep whole too, in a field that
// the census sees, since v may let go of the array that they are in.
func (t *Thread) KeptBuffer(v Value) (data, whole []byte, err error) {
	data, whole, _, err = t.findBuffer(v)
	return data, whole, err
}

// WritableBuffer is Buffer for contents that the caller will change; what names the argument.
func (t *Thread) WritableBuffer(v Value, what string) ([]byte, error) {
	if t.IsBuffer(v) {
		if data, writable, err := t.buffer(v); writable || err != nil {
			return data, err
		}
	}
	return nil, t.WrongType(what, "read-write bytes-like object", v)
}

// KeepArray roots an array of bytes until the running built-in returns. Python code that runs
// meanwhile may make its owner let go of it, and Go would keep it uncounted.
func (t *Thread) KeepArray(whole []byte) {
	if cap(whole) >= minSharedBuffer {
		t.Account(smallBytes)
		t.Push((&ByteArray{Header: Header{typ: ByteArrayType, kind: KindByteArray}, Data: whole}).Value())
	}
}

func (t *Thread) buffer(v Value) (data []byte, writable bool, err error) {
	data, whole, writable, err := t.findBuffer(v)
	if v.h.kind != KindBytes {
		t.KeepArray(whole)
	}
	return data, writable, err
}

func (t *Thread) findBuffer(v Value) (data, whole []byte, writable bool, err error) {
	native, isNative := v.Native().(Buffer)
	switch {
	case v.h.kind == KindBytes:
		return BytesOf(v.Bytes().s), v.Bytes().Whole(), false, nil
	case v.h.kind == KindByteArray:
		return v.ByteArray().Data, v.ByteArray().Whole(), true, nil
	case !t.IsBuffer(v):
		return nil, nil, false, t.Raise(TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	case !isNative:
		view, err := t.CallOptional(v, "__buffer__", Int(0))
		if err != nil {
			return nil, nil, false, err
		}
		if native, isNative = view.Native().(Buffer); !isNative {
			return nil, nil, false, t.Raise(TypeError, "__buffer__ returned non-memoryview object")
		}
	}
	data, writable, err = native.Buffer(t)
	if window, ok := native.(Window); ok {
		return data, window.Whole(), writable, err
	}
	return data, data, writable, err
}

// maxShortBytes is the most that shares one allocation with its Bytes.
const maxShortBytes = 120

// shortBytes returns a copy of s, which is not empty.
func (t *Thread) shortBytes(s string) Value {
	b, room := unscanned[Bytes, byte](len(s))
	t.Account((strBytes + wordBytes + len(s) + 15) &^ 15)
	b.typ, b.mark, b.kind, b.s = BytesType, t.epoch, KindBytes, StringOf(room[:copy(room, s)])
	return b.Value()
}
