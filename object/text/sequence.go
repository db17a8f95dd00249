package text

import (
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// sequenceMethods are the operators that str, bytes and bytearray share.
func sequenceMethods() object.Methods {
	return append(object.Methods{
		{Name: "__add__", Params: "value, /", Func: concatenate},
		{Name: "__contains__", Params: "key, /", Func: contains},
		{Name: "__getitem__", Params: "key, /", Func: getItem},
		{Name: "__iter__", Func: iterate},
		{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.Int(textOf(self).length), nil
		}},
		{Name: "__mod__", Params: "value, /", Func: percent},
		{Name: "__mul__", Params: "value, /", Func: repeat},
		{Name: "__rmod__", Params: "value, /", Func: reflectedPercent},
		{Name: "__rmul__", Params: "value, /", Func: repeat},
	}, object.Comparisons(compare)...)
}

func compare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	switch x := textOf(self); {
	case other.Kind() == self.Kind():
		return t.CompareText(c, x.s, textOf(other).s)
	case x.isMutable() && t.IsBuffer(other):
		if s, err := bufferString(t, other); err == nil {
			return t.CompareText(c, x.s, s)
		}
	case t.Host.Flags.BytesWarning > 0 && (c == object.Eq || c == object.Ne):
		if err := warnOfComparison(t, self, other); err != nil {
			return object.Value{}, err
		}
	}
	return object.NotImplemented, nil
}

func concatenate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x, other := textOf(self), args[0]
	switch {
	case x.isStr() && other.Str() != nil:
		return t.Concat(self.Str(), other.Str())
	case x.isStr():
		return object.Value{}, t.Raise(object.TypeError, `can only concatenate str (not "%s") to str`, other.TypeName())
	case other.Bytes() == nil && !t.IsBuffer(other):
		return object.Value{}, t.Raise(object.TypeError, "can't concat %s to %s", other.TypeName(), self.TypeName())
	}
	s, err := bufferString(t, other)
	if err != nil {
		return object.Value{}, err
	}
	out, err := x.buffer(t, len(x.s)+len(s))
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, append(append(out, x.s...), s...)), nil
}

func contains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x := textOf(self)
	switch {
	case x.isStr() && args[0].Str() == nil:
		return object.Value{}, t.Raise(object.TypeError, "'in <string>' requires string as left operand, not %s", args[0].TypeName())
	case !x.isStr() && !t.IsIndex(args[0]) && !t.IsBuffer(args[0]):
		_, err := t.Buffer(args[0])
		return object.Value{}, err
	}
	sub, err := x.needle(t, "", args[0])
	if err != nil {
		return object.Value{}, err
	}
	i, err := substr.Index(t, x.s, sub)
	return object.Bool(i >= 0), err
}

// repetitions converts a count, and checks the size that it would give x.
func repetitions(t *object.Thread, self, count object.Value) (int, error) {
	n, err := t.ToSize(count, object.OverflowError)
	if n = max(n, 0); err != nil {
		return 0, err
	}
	x := textOf(self)
	if object.Product(n, x.length) == math.MaxInt && n > 1 && x.length > 1 && !x.isMutable() {
		return 0, t.Raise(object.OverflowError, "repeated %s too long", map[bool]string{true: "string is", false: "bytes are"}[x.isStr()])
	}
	return n, t.CheckRepeat(object.Product(n, x.length))
}

func repeat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := repetitions(t, self, args[0])
	x := textOf(self)
	if err != nil || n == 1 {
		return x.part(t, x.s), err
	}
	size := object.Product(len(x.s), n)
	if err := t.CheckTextBytes(int64(size)); err != nil {
		return object.Value{}, err
	}
	out, err := x.buffer(t, size)
	if err == nil {
		out, err = budget.Repeat(t, out, x.s, n)
	}
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, out), nil
}

// position returns where an index lies in self, once converting it has run.
func position(t *object.Thread, self, key object.Value) (int, error) {
	if !t.IsIndex(key) {
		switch x := textOf(self); {
		case x.isStr():
			return 0, t.Raise(object.TypeError, "string indices must be integers, not '%s'", key.TypeName())
		case x.isMutable():
			return 0, t.Raise(object.TypeError, "bytearray indices must be integers or slices, not %s", key.TypeName())
		}
		return 0, t.Raise(object.TypeError, "byte indices must be integers or slices, not %s", key.TypeName())
	}
	n, err := t.ToSize(key, object.IndexError)
	x := textOf(self)
	switch i, ok := object.Position(int64(n), x.length); {
	case ok || err != nil:
		return i, err
	case x.isStr():
		return 0, t.Raise(object.IndexError, "string index out of range")
	case x.isMutable():
		return 0, t.Raise(object.IndexError, "bytearray index out of range")
	}
	return 0, t.Raise(object.IndexError, "index out of range")
}

func getItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if slice := args[0].Slice(); slice != nil {
		span, err := slice.Unpack(t)
		if err != nil {
			return object.Value{}, err
		}
		x := textOf(self)
		return x.slice(t, span.Clip(x.length))
	}
	switch i, err := position(t, self, args[0]); {
	case err != nil:
		return object.Value{}, err
	case self.Str() != nil:
		return self.Str().At(t, i), nil
	default:
		return object.Int(textOf(self).s[i]), nil
	}
}

func (x text) slice(t *object.Thread, span object.Span) (object.Value, error) {
	if span.Step == 1 {
		return x.part(t, x.s[x.offset(t, span.Start):x.offset(t, span.Start+span.Count)]), t.SpendBytes(span.Count)
	}
	out, err := x.buffer(t, span.Count)
	if err == nil && !x.isWide() {
		out = out[:span.Count]
		err = budget.Ranges(t, span.Count, func(from, to int) {
			for n := from; n < to; n++ {
				out[n] = x.s[span.Start+n*span.Step]
			}
		})
	}
	for n, i := 0, span.Start; x.isWide() && n < span.Count && err == nil; n, i = n+1, i+span.Step {
		if err = t.Spend(1); err == nil {
			s := x.s[x.offset(t, i):]
			out, err = write(t, out, s[:wtf8.Width(s[0])])
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, out), nil
}

var (
	asciiIteratorType     = object.NewType("str_ascii_iterator", 0, object.ObjectType)
	strIteratorType       = object.NewType("str_iterator", 0, object.ObjectType)
	bytesIteratorType     = object.NewType("bytes_iterator", 0, object.ObjectType)
	byteArrayIteratorType = object.NewType("bytearray_iterator", 0, object.ObjectType)
)

type iterator struct {
	object.Native
	source object.Value // absent once it is exhausted
	offset int
}

const iteratorBytes = 64

func iteratorClass(typ *object.Type) *object.Class {
	return &object.Class{Type: typ, Hidden: true, Iterator: true, Methods: object.Methods{
		{Name: "__length_hint__", Func: iteratorLengthHint},
		{Name: "__reduce__", Func: iteratorReduce},
		{Name: "__setstate__", Params: "index, /", Func: iteratorSetState},
	}}
}

func iterate(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	typ := bytesIteratorType
	switch x := textOf(self); {
	case x.isWide():
		typ = strIteratorType
	case x.isStr():
		typ = asciiIteratorType
	case x.isMutable():
		typ = byteArrayIteratorType
	}
	it := &iterator{source: self}
	it.Init(t, typ, it, iteratorBytes)
	return it.Value(), nil
}

// Next returns the next character or byte.
func (it *iterator) Next(t *object.Thread) (object.Value, error) {
	if it.source.Absent() {
		return object.Value{}, nil
	}
	if str := it.source.Str(); str != nil && it.offset < len(str.String()) {
		r, n := wtf8.Decode(str.String()[it.offset:])
		it.offset += n
		return t.Char(r), nil
	}
	if s := textOf(it.source).s; it.offset < len(s) {
		it.offset++
		return object.Int(s[it.offset-1]), nil
	}
	it.source = object.Value{}
	return object.Value{}, nil
}

// index returns how many characters have been yielded.
func (it *iterator) index(t *object.Thread) int {
	if s := it.source.Str(); s != nil {
		return s.IndexOf(t, it.offset)
	}
	return it.offset
}

func iteratorLengthHint(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.As[iterator](self)
	if it.source.Absent() {
		return object.Int(0), nil
	}
	return object.Int(max(textOf(it.source).length-it.index(t), 0)), nil
}

func iteratorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	iter, err := t.GetAttr(t.Builtins().Value(), "iter")
	switch it := object.As[iterator](self); {
	case it.source.Present():
		return t.Tuple(iter, t.Tuple(it.source), object.Int(it.index(t))), err
	case strings.HasPrefix(self.TypeName(), "str"):
		return t.Tuple(iter, t.Tuple(object.EmptyStr)), err
	}
	return t.Tuple(iter, t.Tuple(object.EmptyTuple)), err
}

func iteratorSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	index, err := t.ToInt(args[0])
	if it := object.As[iterator](self); err == nil && it.source.Present() {
		x := textOf(it.source)
		it.offset = x.offset(t, max(0, min(index, x.length)))
	}
	return object.None, err
}
