package object

// This file holds the kernel's uses of package unsafe. Each cast is guarded by the
// header's kind, which only the constructor of that struct sets and which no script
// can change, so a wrong assumption elsewhere yields nil and not another struct.

import (
	"unsafe"
)

// Sizes for the memory account.
const (
	wordBytes      = int(unsafe.Sizeof(uintptr(0)))
	ValueBytes     = int(unsafe.Sizeof(Value{}))
	attrsBytes     = int(unsafe.Sizeof(Attrs{}))
	bigIntBytes    = int(unsafe.Sizeof(bigInt{}))
	cellBytes      = int(unsafe.Sizeof(Cell{}))
	dictBytes      = int(unsafe.Sizeof(Dict{}))
	dictEntryBytes = int(unsafe.Sizeof(DictEntry{}))
	exceptionBytes = int(unsafe.Sizeof(Exception{}))
	instanceBytes  = int(unsafe.Sizeof(instance{}))
	listBytes      = 48
	routeBytes     = int(unsafe.Sizeof(namedRoute{}))
	setBytes       = int(unsafe.Sizeof(Set{}))
	setEntryBytes  = int(unsafe.Sizeof(SetEntry{}))
	smallBytes     = 64 // Any of the other fixed-size objects.
	strBytes       = int(unsafe.Sizeof(Str{}))
	tupleBytes     = int(unsafe.Sizeof(Tuple{}))
	typeBytes      = int(unsafe.Sizeof(Type{}))
)

func cast[T any](v Value, kind Kind) *T {
	if v.h.kind != kind {
		return nil
	}
	return (*T)(unsafe.Pointer(v.h))
}

// Str returns v if it is a str, and otherwise nil. Like its siblings below, it
// accepts instances of subclasses, and v must not be absent.
func (v Value) Str() *Str { return cast[Str](v, KindStr) }

// Bytes returns v if it is a bytes.
func (v Value) Bytes() *Bytes { return cast[Bytes](v, KindBytes) }

// ByteArray returns v if it is a bytearray.
func (v Value) ByteArray() *ByteArray { return cast[ByteArray](v, KindByteArray) }

// Tuple returns v if it is a tuple.
func (v Value) Tuple() *Tuple { return cast[Tuple](v, KindTuple) }

// List returns v if it is a list.
func (v Value) List() *List { return cast[List](v, KindList) }

// Dict returns v if it is a dict.
func (v Value) Dict() *Dict { return cast[Dict](v, KindDict) }

// Set returns v if it is a set or a frozenset.
func (v Value) Set() *Set { return cast[Set](v, KindSet) }

// Slice returns v if it is a slice.
func (v Value) Slice() *Slice { return cast[Slice](v, KindSlice) }

// Complex returns v if it is a complex.
func (v Value) Complex() *Complex { return cast[Complex](v, KindComplex) }

// Cell returns v if it is a cell.
func (v Value) Cell() *Cell { return cast[Cell](v, KindCell) }

// Class returns v if it is a type.
func (v Value) Class() *Type { return cast[Type](v, KindType) }

// Module returns v if it is a module.
func (v Value) Module() *Module { return cast[Module](v, KindModule) }

// Exception returns v if it is an instance of BaseException.
func (v Value) Exception() *Exception { return cast[Exception](v, KindException) }

// Builtin returns v if it is a function, an unbound method or an attribute written in Go.
func (v Value) Builtin() *Builtin { return cast[Builtin](v, KindBuiltin) }

// Bound returns v if it is a bound method.
func (v Value) Bound() *Bound { return cast[Bound](v, KindBound) }

// knownStr is Str where the caller has seen that v's type is str.
func (v Value) knownStr() *Str { return (*Str)(unsafe.Pointer(v.h)) }

func (v Value) bigInt() *bigInt         { return cast[bigInt](v, KindBigInt) }
func (v Value) boxedFloat() *boxedFloat { return cast[boxedFloat](v, KindBoxedFloat) }

// Native returns the pointer that New returned for v, or nil if v is of another kind.
func (v Value) Native() any {
	if v.h.kind != KindNative {
		return nil
	}
	return (*Native)(unsafe.Pointer(v.h)).self
}

// attrs returns the object's own attributes, or nil if it cannot have any.
func (h *Header) attrs() *Attrs {
	if h.attrsAt == 0 {
		return nil
	}
	return h.knownAttrs()
}

// shape returns the object's shape, or nil if it has none.
func (h *Header) shape() *shape {
	if h.attrsAt == 0 {
		return nil
	}
	return h.knownAttrs().shape
}

func (h *Header) knownAttrs() *Attrs {
	return (*Attrs)(unsafe.Add(unsafe.Pointer(h), int(h.attrsAt)*wordBytes))
}

type withAttrs[T any] struct {
	object T
	attrs  Attrs
}

// allocate returns a zeroed T, which starts with a Header, as an instance of typ. It
// is followed by Attrs if typ has a dictionary or slots.
func allocate[T any](t *Thread, typ *Type, kind Kind) *T {
	if typ.shared && typ.flags&InstanceDict == 0 && typ.nslots == 0 {
		object := new(T)
		*(*Header)(unsafe.Pointer(object)) = Header{typ: typ, mark: t.epoch, kind: kind}
		t.Account(int(unsafe.Sizeof(*object)))
		return object
	}
	w := new(withAttrs[T])
	at := int(unsafe.Offsetof(w.attrs)) / wordBytes
	if at > 255 {
		panic("object: struct too large to have attributes")
	}
	h := (*Header)(unsafe.Pointer(w))
	*h = Header{typ: typ, mark: t.epoch, kind: kind, attrsAt: uint8(at)}
	t.Account(int(unsafe.Sizeof(*w)))
	t.initAttrs(h, &w.attrs)
	return &w.object
}

// unscanned returns a zeroed T and room for n items after it, in memory that Go's collector does not scan,
// which is quicker to allocate. That is sound only for an object that never points to anything but itself
// and its built-in type, which lives for ever.
func unscanned[T, Item any](n int) (*T, []Item) {
	var start unsafe.Pointer
	switch total := unsafe.Sizeof(*new(T)) + uintptr(n)*unsafe.Sizeof(*new(Item)); { // Go's own size classes.
	case total <= 48:
		start = unsafe.Pointer(new([48 / 8]uint64))
	case total <= 64:
		start = unsafe.Pointer(new([64 / 8]uint64))
	default:
		start = unsafe.Pointer(unsafe.SliceData(make([]uint64, (total+7)/8)))
	}
	return (*T)(start), unsafe.Slice((*Item)(unsafe.Add(start, unsafe.Sizeof(*new(T)))), n)
}

// long returns s as the longStr that it was allocated as, or nil if it may not have been.
func (s *Str) long() *longStr {
	if len(s.s) <= maxShortText || s.shared {
		return nil
	}
	return (*longStr)(unsafe.Pointer(s))
}

// Native is embedded, as the first field, in the struct of each type that is
// defined outside this package.
type Native struct {
	Header
	self any
}

func (n *Native) native() *Native { return n }

// New returns a zeroed T as an instance of typ, which is T's Python type or a
// subclass. The object is rooted until the running built-in returns.
func New[T any, P interface {
	*T
	native() *Native
}](t *Thread, typ *Type) P {
	object := P(allocate[T](t, typ, KindNative))
	n := object.native()
	if unsafe.Pointer(n) != unsafe.Pointer(object) {
		panic("object: Native must be the first field")
	}
	n.self = object
	t.Push(n.Value())
	return object
}

// Init is New for hot paths: it makes self, a struct that the caller allocated, that
// embeds n and is about size bytes long, an instance of the built-in type typ. The
// object has no attributes of its own and is not rooted.
func (n *Native) Init(t *Thread, typ *Type, self any, size int) {
	n.typ, n.mark, n.kind, n.self = typ, t.epoch, KindNative, self
	t.Account(size)
}

// NativeStruct is a pointer to a struct that embeds Native, for generic callers of New.
type NativeStruct interface{ native() *Native }

// As returns v as the struct of a native type, or nil if it is something else.
func As[T any](v Value) *T {
	object, _ := v.Native().(*T)
	return object
}

// StringOf returns b as a string without copying. The bytes must not change while
// the string is in use.
func StringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// BytesOf returns s as bytes without copying. They must not be written.
func BytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// widen returns b with room for that many more bytes, which its array must have.
func widen(b []byte, spare int) []byte {
	return unsafe.Slice(unsafe.SliceData(b), len(b)+spare)[:len(b)]
}

func addressOf(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// headerAt returns the header of a struct that embeds one as its first field.
func headerAt(p unsafe.Pointer) *Header { return (*Header)(p) }
