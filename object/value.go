package object

import "math"

// A Value is any Python value. Ints that fit 64 bits, floats and bools are held in
// the value itself. Comparing two Values with == is Python's "is".
//
// The zero Value is no value: an absent argument, an unbound variable or the end
// of an iteration. It must never reach a script.
type Value struct {
	h *Header
	n uint64
}

// A Kind says which Go struct holds an object. Instances of a subclass have the
// kind of its built-in base.
type Kind uint8

// The kinds. Every type that is defined outside this package is KindNative.
const (
	KindInstance Kind = iota + 1
	KindSingleton
	KindInt
	KindBool
	KindFloat
	KindBigInt
	KindBoxedFloat
	KindComplex
	KindStr
	KindBytes
	KindByteArray
	KindTuple
	KindList
	KindDict
	KindSet
	KindSlice
	KindCell
	KindType
	KindModule
	KindException
	KindBuiltin
	KindBound
	KindNative
)

// A Header starts every object.
type Header struct {
	typ     *Type
	id      uint32 // Assigned on first use.
	mark    uint8  // The last census that reached the object, or that came before it was made; or 0.
	kind    Kind
	shared  bool  // The object belongs to every run, and is never written.
	attrsAt uint8 // Where the object's Attrs are, in words from its start; 0 if it has none.
}

// Value returns the object as a Value.
func (h *Header) Value() Value { return Value{h: h} }

// Type returns the object's type.
func (h *Header) Type() *Type { return h.typ }

var (
	intHeader            = Header{typ: IntType, kind: KindInt, shared: true}
	floatHeader          = Header{typ: FloatType, kind: KindFloat, shared: true}
	boolHeader           = Header{typ: BoolType, kind: KindBool, shared: true}
	noneHeader           = Header{typ: NoneType, kind: KindSingleton, shared: true}
	ellipsisHeader       = Header{typ: EllipsisType, kind: KindSingleton, shared: true}
	notImplementedHeader = Header{typ: NotImplementedType, kind: KindSingleton, shared: true}
)

// The singletons.
var (
	None           = Value{h: &noneHeader}
	True           = Value{h: &boolHeader, n: 1}
	False          = Value{h: &boolHeader}
	Ellipsis       = Value{h: &ellipsisHeader}
	NotImplemented = Value{h: &notImplementedHeader}
)

// Int returns n as an int.
func Int[N int | int32 | int64 | uint8 | uint16 | uint32](n N) Value {
	return Value{&intHeader, uint64(n)}
}

// Float returns f as a float.
func Float(f float64) Value { return Value{&floatHeader, math.Float64bits(f)} }

// Bool returns True or False.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{&boolHeader, n}
}

// Absent reports whether v is the zero Value.
func (v Value) Absent() bool { return v.h == nil }

// Present reports whether v is not the zero Value.
func (v Value) Present() bool { return v.h != nil }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.h == &noneHeader }

// Given reports whether v is neither absent nor None.
func (v Value) Given() bool { return v.h != nil && v.h != &noneHeader }

// Or returns v, or fallback if v is absent.
func (v Value) Or(fallback Value) Value {
	if v.h == nil {
		return fallback
	}
	return v
}

// Type returns the type of v.
func (v Value) Type() *Type { return v.h.typ }

// TypeName returns the name of v's type, as error messages show it.
func (v Value) TypeName() string { return v.h.typ.FullName }

// Kind returns the kind of v.
func (v Value) Kind() Kind { return v.h.kind }

// Shared reports whether v is unboxed or belongs to every run.
func (v Value) Shared() bool { return v.h.shared }

// IsA reports whether the type of v is typ or inherits from it.
func (v Value) IsA(typ *Type) bool { return v.h.typ == typ || v.h.typ.Inherits(typ) }

// IsSmall reports whether v is an int of exactly that type which fits 64 bits.
func (v Value) IsSmall() bool { return v.h == &intHeader }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.h == &boolHeader }

// Small returns the number in v, for which IsSmall or IsBool holds.
func (v Value) Small() int64 { return int64(v.n) }

// IsPlainFloat reports whether v is an unboxed float.
func (v Value) IsPlainFloat() bool { return v.h == &floatHeader }

// PlainFloat returns the number in v, for which IsPlainFloat holds.
func (v Value) PlainFloat() float64 { return math.Float64frombits(v.n) }

// A Cell holds a variable that closures share.
type Cell struct {
	Header
	Content Value
}

// NewCell returns a cell that holds v, which may be absent.
func (t *Thread) NewCell(v Value) *Cell {
	t.Account(cellBytes)
	return &Cell{Header{typ: CellType, kind: KindCell}, v}
}
