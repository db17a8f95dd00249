// Package array is Python's array module. It is not for importing from outside this module.
package array

import (
	"math"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

var (
	arrayType    = object.NewType("array.array", object.Subclassable|object.WeakReferable|object.MatchSequence, object.ObjectType)
	iteratorType = object.NewType("array.arrayiterator", 0, object.ObjectType)
)

// Module describes array.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "array",
		Doc:  "Compact sequences of numbers.",
		Functions: object.Methods{
			{Name: reconstructorName, Params: "arraytype, typecode, mformat_code, items, /", Func: reconstruct},
		},
		Classes: []*object.Class{arrayClass(), iteratorClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "ArrayType", arrayType.Value())
			m.Add(t, "typecodes", t.Str(typeCodes))
			return nil
		},
	}
}

func arrayClass() *object.Class {
	return &object.Class{
		Type: arrayType, Generic: true,
		New: object.Method{Params: "typecode, initializer=?, /", Func: arrayNew},
		Methods: append(object.Comparisons(compare), object.Methods{
			{Name: "__add__", Params: "value, /", Func: add},
			{Name: "__buffer__", Params: "flags, /", Func: text.ExportBuffer},
			{Name: "__contains__", Params: "key, /", Func: contains},
			{Name: "__copy__", Func: clone},
			{Name: "__deepcopy__", Params: "memo, /", Func: clone},
			{Name: "__delitem__", Params: "key, /", Func: delItem},
			{Name: "__getitem__", Params: "key, /", Func: getItem},
			{Name: "__iadd__", Params: "value, /", Func: addInPlace},
			{Name: "__imul__", Params: "value, /", Func: repeatInPlace},
			{Name: "__iter__", Func: newIterator},
			{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(of(self).len()), nil
			}},
			{Name: "__mul__", Params: "value, /", Func: repeat},
			{Name: "__reduce_ex__", Params: "protocol, /", Func: reduce},
			{Name: "__repr__", Func: repr},
			{Name: "__rmul__", Params: "value, /", Func: repeat},
			{Name: "__setitem__", Params: "key, value, /", Func: setItem},
			{Name: "__sizeof__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				const headerBytes = 64 // As in CPython.
				return object.Int(headerBytes + int64(len(of(self).data))), nil
			}},
			{Name: "append", Params: "v, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, of(self).insert(t, math.MaxInt, args[0])
			}},
			{Name: "buffer_info", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(t.ID(self), object.Int(of(self).len())), nil
			}},
			{Name: "byteswap", Func: byteSwap},
			{Name: "clear", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.None, of(self).splice(t, 0, of(self).len(), nil)
			}},
			{Name: "count", Params: "v, /", Func: count},
			{Name: "extend", Params: "bb, /", Func: extend},
			{Name: "frombytes", Params: "buffer, /", Func: fromBytes},
			{Name: "fromfile", Params: "f, n, /", Func: fromFile},
			{Name: "fromlist", Params: "list, /", Func: fromList},
			{Name: "fromunicode", Params: "ustr, /", Func: fromUnicode},
			{Name: "index", Params: "v, start=0, stop=9223372036854775807, /", Func: index},
			{Name: "insert", Params: "i, v, /", Func: insert},
			{Name: "pop", Params: "i=-1, /", Func: pop},
			{Name: "remove", Params: "v, /", Func: remove},
			{Name: "reverse", Func: reverse},
			{Name: "tobytes", Func: toBytes},
			{Name: "tofile", Params: "f, /", Func: toFile},
			{Name: "tolist", Func: toList},
			{Name: "tounicode", Func: toUnicode},
		}...),
		Getters: object.Getters{
			{Name: "itemsize", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Int(of(self).field.Size), nil
			}},
			{Name: "typecode", Get: typeCode},
		},
	}
}

func of(v object.Value) *array { return object.As[array](v) }

func typeCode(t *object.Thread, self object.Value) (object.Value, error) {
	return t.Char(rune(of(self).field.Code)), nil
}

func arrayNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	code, source := args[0].Str(), args[1]
	if code == nil || code.Len() != 1 {
		return object.Value{}, t.WrongType("array() argument 1", "a unicode character", args[0])
	}
	if !strings.Contains(typeCodes, code.String()) {
		return object.Value{}, t.Raise(object.ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
	}
	a := newArray(t, class.Class(), code.String()[0])
	if a.field.Code == 'u' {
		if err := t.Warn(object.DeprecationWarning, "The 'u' type code is deprecated and will be removed in Python 3.16"); err != nil {
			return object.Value{}, err
		}
	}
	switch {
	case source.Absent():
		return a.Value(), nil
	case source.Bytes() != nil || source.ByteArray() != nil || of(source) != nil && of(source).field.Code == a.field.Code:
		_, err := fromBytes(t, a.Value(), args[1:])
		return a.Value(), err
	case !a.isText() && source.Str() != nil:
		return object.Value{}, t.Raise(object.TypeError, "cannot use a str to initialize an array with typecode '%c'", a.field.Code)
	case !a.isText() && of(source) != nil && of(source).isText():
		return object.Value{}, t.Raise(object.TypeError, "cannot use a unicode array to initialize an array with typecode '%c'", a.field.Code)
	case source.List() != nil:
		return a.Value(), a.appendIndexed(t, source, len(source.List().Items))
	case source.Tuple() != nil:
		return a.Value(), a.appendIndexed(t, source, len(source.Tuple().Items))
	case source.Str() != nil:
		source = t.Str(source.Str().String())
		t.Push(source)
	}
	return a.Value(), a.appendEach(t, source)
}

func extend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a, other := of(self), of(args[0])
	if other == nil {
		return object.None, a.appendEach(t, args[0])
	}
	if other.field.Code != a.field.Code {
		return object.Value{}, t.Raise(object.TypeError, "can only extend with array of same kind")
	}
	return object.None, a.appendBytes(t, other.data)
}

func byteSwap(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a := of(self)
	for i := range a.len() {
		slices.Reverse(a.slot(i))
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}

func reverse(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if err := budget.Reverse(t, of(self).data); err != nil {
		return object.Value{}, err
	}
	return byteSwap(t, self, nil)
}

func fromBytes(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, of(self).appendBytes(t, data)
}

func fromFile(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if n < 0 {
		return object.Value{}, t.Raise(object.ValueError, "negative count")
	}
	size := object.Product(n, of(self).field.Size)
	data, err := t.CallMethod(args[0], "read", object.Int(size))
	if err != nil {
		return object.Value{}, err
	}
	if data.Bytes() == nil {
		return object.Value{}, t.Raise(object.TypeError, "read() didn't return bytes")
	}
	if _, err = fromBytes(t, self, object.Args{data}); err != nil {
		return object.Value{}, err
	}
	if len(data.Bytes().String()) != size {
		return object.Value{}, t.Raise(object.EOFError, "read() didn't return enough bytes")
	}
	return object.None, nil
}

// fromList leaves the array as it was if an item is refused.
func fromList(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].List() == nil {
		return object.Value{}, t.Raise(object.TypeError, "arg must be list")
	}
	more := newArray(t, arrayType, of(self).field.Code)
	items, err := t.Call(t.Special(object.ListType, object.SlotIter), args[0])
	if err == nil {
		err = more.appendEach(t, items)
	}
	if err != nil {
		return object.Value{}, err
	}
	return object.None, of(self).appendBytes(t, more.data)
}

func fromUnicode(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if _, err := t.ToText(args[0], "fromunicode() argument"); err != nil {
		return object.Value{}, err
	}
	if !of(self).isText() {
		return object.Value{}, t.Raise(object.ValueError, "fromunicode() may only be called on unicode type arrays ('u' or 'w')")
	}
	return object.None, of(self).appendEach(t, args[0])
}

func toBytes(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.CopyBytes(of(self).data)
}

func toFile(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	data, err := toBytes(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	_, err = t.CallMethod(args[0], "write", data)
	return object.None, err
}

func toList(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it, err := newIterator(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(object.ListType.Value(), it)
}

func toUnicode(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !of(self).isText() {
		return object.Value{}, t.Raise(object.ValueError, "tounicode() may only be called on unicode type arrays ('u' or 'w')")
	}
	chars, err := toList(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(object.EmptyStr, "join", chars)
}

func repr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a, contents := of(self), toList
	if a.len() == 0 {
		return t.Sprintf("%s('%c')", self.Type().Name, a.field.Code), nil
	}
	if a.isText() {
		contents = toUnicode
	}
	v, err := contents(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	shown, err := t.Repr(v)
	return t.Sprintf("%s('%c', %s)", self.Type().Name, a.field.Code, shown), err
}

type iterator struct {
	object.Native
	array *array // Nil once it is exhausted.
	next  int
}

func newIterator(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.New[iterator](t, iteratorType)
	it.array = of(self)
	return it.Value(), nil
}

func (it *iterator) Next(t *object.Thread) (object.Value, error) {
	if it.array == nil || it.next >= it.array.len() {
		it.array = nil
		return object.Value{}, nil
	}
	it.next++
	return it.array.get(t, it.next-1)
}

func iteratorClass() *object.Class {
	return &object.Class{Type: iteratorType, Hidden: true, Iterator: true, Methods: object.Methods{
		{Name: "__reduce__", Func: iteratorReduce},
		{Name: "__setstate__", Params: "state, /", Func: iteratorSetState},
	}}
}

func iteratorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.As[iterator](self)
	if it.array == nil {
		return t.Tuple(t.FrozenBuiltin("iter"), t.Tuple(object.EmptyTuple)), nil
	}
	return t.Tuple(t.FrozenBuiltin("iter"), t.Tuple(it.array.Value()), object.Int(it.next)), nil
}

func iteratorSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if it := object.As[iterator](self); it.array != nil {
		it.next = max(0, min(n, it.array.len()))
	}
	return object.None, nil
}
