package object

import "github.com/gopy/gopy/internal/budget"

// A Tuple is a tuple. Its Items change only while the function that made it fills them.
type Tuple struct {
	Header
	Items []Value `heap:"fixed"`
	hash  int64   // Once it has been computed without Python; otherwise 0.
}

// EmptyTuple is ().
var EmptyTuple = (&Tuple{Header: Header{typ: TupleType, kind: KindTuple, shared: true}}).Value()

// BlankTuple returns a tuple of n absent items, for the caller to fill. If a script chose
// n, Charge for it first. The tuple is not rooted.
func (t *Thread) BlankTuple(n int) *Tuple {
	var tuple *Tuple
	switch n {
	case 0:
		return EmptyTuple.Tuple()
	case 1:
		w := new(inline[Tuple, [1]Value])
		tuple, w.object.Items = &w.object, w.room[:]
	case 2:
		w := new(inline[Tuple, [2]Value])
		tuple, w.object.Items = &w.object, w.room[:]
	case 3:
		w := new(inline[Tuple, [3]Value])
		tuple, w.object.Items = &w.object, w.room[:]
	case 4:
		w := new(inline[Tuple, [4]Value])
		tuple, w.object.Items = &w.object, w.room[:]
	case 5, 6:
		w := new(inline[Tuple, [6]Value])
		tuple, w.object.Items = &w.object, w.room[:n:n]
	case 7, 8, 9:
		w := new(inline[Tuple, [9]Value])
		tuple, w.object.Items = &w.object, w.room[:n:n]
	case 10, 11, 12, 13:
		w := new(inline[Tuple, [13]Value])
		tuple, w.object.Items = &w.object, w.room[:n:n]
	case 14, 15, 16:
		w := new(inline[Tuple, [17]Value])
		tuple, w.object.Items = &w.object, w.room[:n:n]
	default:
		t.Adopt(n * ValueBytes)
		tuple, n = &Tuple{Items: make([]Value, n)}, 0
	}
	tuple.typ, tuple.mark, tuple.kind = TupleType, t.epoch, KindTuple
	t.Account(tupleBytes + n*ValueBytes)
	return tuple
}

// Tuple returns a tuple of a copy of items. Use NewTuple if there may be very many.
func (t *Thread) Tuple(items ...Value) Value {
	tuple := t.BlankTuple(len(items))
	copyFew(tuple.Items, items)
	return tuple.Value()
}

// NewTuple returns a copy of items as an instance of tuple or of a subclass.
func (t *Thread) NewTuple(class *Type, items []Value) (Value, error) {
	if class == TupleType && len(items) <= maxUnchargedArgs {
		return t.Tuple(items...), nil
	}
	if err := t.Grow(len(items) * ValueBytes); err != nil {
		return Value{}, err
	}
	items, err := budget.Append(t, make([]Value, 0, len(items)), items)
	if err != nil {
		return Value{}, err
	}
	tuple := allocate[Tuple](t, class, KindTuple)
	tuple.Items = items
	return tuple.Value(), nil
}

// Strs returns a tuple of strs.
func (t *Thread) Strs(texts ...string) Value {
	tuple := t.BlankTuple(len(texts))
	for i, text := range texts {
		tuple.Items[i] = t.Str(text)
	}
	return tuple.Value()
}

// Pair returns the tuple (a, b).
func (t *Thread) Pair(a, b Value) Value {
	w := &inline[Tuple, [2]Value]{room: [2]Value{a, b}}
	w.object.typ, w.object.mark, w.object.kind, w.object.Items = TupleType, t.epoch, KindTuple, w.room[:]
	t.Account(tupleBytes + 2*ValueBytes)
	return w.object.Value()
}

// SmallTupleOf is NewTuple for a number of items that no script chose.
func (t *Thread) SmallTupleOf(class *Type, items []Value) Value {
	t.Account(len(items) * ValueBytes)
	tuple := allocate[Tuple](t, class, KindTuple)
	tuple.Items = append(make([]Value, 0, len(items)), items...)
	return tuple.Value()
}
