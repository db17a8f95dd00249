package builtins

import (
	"math"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

var (
	enumerateType = object.NewType("enumerate", object.Subclassable, object.ObjectType)
	filterType    = object.NewType("filter", object.Subclassable, object.ObjectType)
	mapType       = object.NewType("map", object.Subclassable, object.ObjectType)
	reversedType  = object.NewType("reversed", object.Subclassable, object.ObjectType)
	zipType       = object.NewType("zip", object.Subclassable, object.ObjectType)
)

// An Enumerate is an instance of enumerate.
type Enumerate struct {
	object.Native
	source collections.Source
	count  object.Value
}

func enumerateClass() *object.Class {
	return &object.Class{
		Type: enumerateType, Iterator: true, Generic: true,
		New: object.Method{Params: "iterable, start=0", Func: enumerateNew, Iterates: object.Wraps},
		Methods: object.Methods{{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			e := object.As[Enumerate](self)
			return reduceTo(t, self, e.source.Value, e.count), nil
		}}},
	}
}

func reduceTo(t *object.Thread, self object.Value, args ...object.Value) object.Value {
	return t.Tuple(self.Type().Value(), t.Tuple(args...))
}

func enumerateNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	e := object.New[Enumerate](t, class.Class())
	var err error
	if e.count, err = t.Index(args[1]); err != nil {
		return object.Value{}, err
	}
	e.source, err = collections.Open(t, args[0])
	return e.Value(), err
}

// NextPair is Next without the tuple. The count is absent at the end.
func (e *Enumerate) NextPair(t *object.Thread) (count, item object.Value, err error) {
	if item, err = e.source.Next(t); item.Absent() {
		return object.Value{}, object.Value{}, err
	}
	if count = e.count; count.IsSmall() && count.Small() < math.MaxInt64 {
		e.count = object.Int(count.Small() + 1)
		return count, item, nil
	}
	following, err := t.IntBinary(object.Add, count, object.Int(1))
	if err != nil {
		return object.Value{}, object.Value{}, err
	}
	e.count = following
	return count, item, nil
}

// Next implements object.Iterator.
func (e *Enumerate) Next(t *object.Thread) (object.Value, error) {
	count, item, err := e.NextPair(t)
	if count.Absent() {
		return object.Value{}, err
	}
	return t.Pair(count, item), nil
}

// Left implements object.Countdown.
func (e *Enumerate) Left(depth int) int { return e.source.Left(depth) }

type filter struct {
	object.Native
	predicate object.Value
	source    collections.Source
}

func filterClass() *object.Class {
	return &object.Class{
		Type: filterType, Iterator: true,
		New: object.Method{Params: "function, iterable, /", Func: filterNew, Iterates: object.Wraps},
		Methods: object.Methods{{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			f := object.As[filter](self)
			return reduceTo(t, self, f.predicate, f.source.Value), nil
		}}},
	}
}

func filterNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	f := object.New[filter](t, class.Class())
	f.predicate, f.source = args[0], source
	return f.Value(), nil
}

// Left implements object.Countdown. It saves the first steps of a list's growth.
func (f *filter) Left(depth int) int { return min(f.source.Left(depth), 16) }

func (f *filter) Next(t *object.Thread) (object.Value, error) {
	for height := t.Height(); ; t.Drop(height) {
		item, err := f.source.Next(t)
		if item.Absent() {
			return item, err
		}
		t.Push(item)
		verdict := item
		if f.predicate.Given() {
			if verdict, err = t.Apply(f.predicate, object.Value{}, t.Above(height), nil); err != nil {
				return object.Value{}, err
			}
		}
		if keep, err := t.Truth(verdict); keep || err != nil {
			return item, err
		}
	}
}

type mapper struct {
	object.Native
	function object.Value
	sources  []collections.Source
}

func mapClass() *object.Class {
	return &object.Class{
		Type: mapType, Iterator: true,
		New: object.Method{Params: "*args", Func: mapNew, Iterates: object.Wraps},
		Methods: object.Methods{{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			m := object.As[mapper](self)
			return reduceTo(t, self, append([]object.Value{m.function}, iterators(m.sources)...)...), nil
		}}},
	}
}

func iterators(sources []collections.Source) []object.Value {
	values := make([]object.Value, len(sources))
	for i, source := range sources {
		values[i] = source.Value
	}
	return values
}

func mapNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if len(args) < 2 {
		return object.Value{}, t.Raise(object.TypeError, "map() must have at least two arguments.")
	}
	sources, err := collections.OpenAll(t, args[1:])
	if err != nil {
		return object.Value{}, err
	}
	m := object.New[mapper](t, class.Class())
	m.function, m.sources = args[0], sources
	return m.Value(), nil
}

func (m *mapper) Next(t *object.Thread) (object.Value, error) {
	height := t.Height()
	for i := range m.sources {
		item, err := m.sources[i].Next(t)
		if item.Absent() {
			return item, err
		}
		t.Push(item)
	}
	return t.Apply(m.function, object.Value{}, t.Above(height), nil)
}

// Left implements object.Countdown.
func (m *mapper) Left(depth int) int { return collections.LeastLeft(m.sources, depth) }

type zip struct {
	object.Native
	sources []collections.Source
	strict  bool
}

func zipClass() *object.Class {
	return &object.Class{
		Type: zipType, Iterator: true,
		New: object.Method{Params: "*iterables, strict=False", Func: zipNew, Iterates: object.Wraps},
		Methods: object.Methods{
			{Name: "__reduce__", Func: zipReduce},
			{Name: "__setstate__", Params: "state, /", Func: zipSetState},
		},
	}
}

func zipNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	z := object.New[zip](t, class.Class())
	var err error
	if z.strict, err = t.Truth(args[0]); err != nil {
		return object.Value{}, err
	}
	z.sources, err = collections.OpenAll(t, args[1:])
	return z.Value(), err
}

func (z *zip) Next(t *object.Thread) (object.Value, error) {
	switch len(z.sources) {
	case 0:
		return object.Value{}, nil
	case 2:
		first, second, err := z.NextPair(t)
		if first.Absent() {
			return first, err
		}
		return t.Pair(first, second), nil
	}
	height := t.Height()
	for i := range z.sources {
		item, err := z.sources[i].Next(t)
		if err != nil {
			return object.Value{}, err
		}
		if item.Absent() {
			return object.Value{}, z.checkEnd(t, i)
		}
		t.Push(item)
	}
	return t.Tuple(t.Above(height)...), nil
}

// NextPair is Next without the tuple, for a zip of two. The first is absent at the end.
func (z *zip) NextPair(t *object.Thread) (first, second object.Value, err error) {
	if first, err = z.sources[0].Next(t); first.Absent() {
		if err == nil {
			err = z.checkEnd(t, 0)
		}
		return first, first, err
	}
	height := t.Height()
	t.Push(first)
	second, err = z.sources[1].Next(t)
	if t.Drop(height); second.Present() {
		return first, second, nil
	}
	if err == nil {
		err = z.checkEnd(t, 1)
	}
	return second, second, err
}

// Left implements object.Countdown.
func (z *zip) Left(depth int) int { return collections.LeastLeft(z.sources, depth) }

// YieldsPairs reports whether NextPair may be called.
func (z *zip) YieldsPairs() bool { return len(z.sources) == 2 }

// checkEnd makes sure, for a strict zip, that the others end with the source that has.
func (z *zip) checkEnd(t *object.Thread, ended int) error {
	if !z.strict {
		return nil
	}
	if ended > 0 {
		return unevenZip(t, ended, "shorter")
	}
	for i := 1; i < len(z.sources); i++ {
		item, err := z.sources[i].Next(t)
		if err != nil {
			return err
		}
		if item.Present() {
			return unevenZip(t, i, "longer")
		}
	}
	return nil
}

func unevenZip(t *object.Thread, index int, how string) error {
	others := " "
	if index > 1 {
		others = "s 1-"
	}
	return t.Raise(object.ValueError, "zip() argument %d is %s than argument%s%d", index+1, how, others, index)
}

func zipReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	z := object.As[zip](self)
	if z.strict {
		return t.Tuple(self.Type().Value(), t.Tuple(iterators(z.sources)...), object.True), nil
	}
	return reduceTo(t, self, iterators(z.sources)...), nil
}

func zipSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	strict, err := t.Truth(args[0])
	object.As[zip](self).strict = strict
	return object.None, err
}

type reversed struct {
	object.Native
	sequence object.Value // Absent once it is exhausted.
	next     int
}

func reversedClass() *object.Class {
	return &object.Class{
		Type: reversedType, Iterator: true,
		New: object.Method{Params: "sequence, /", Func: reversedNew},
		Methods: object.Methods{
			{Name: "__length_hint__", Func: reversedLeft},
			{Name: "__reduce__", Func: reversedReduce},
			{Name: "__setstate__", Params: "state, /", Func: reversedSetState},
		},
	}
}

func reversedNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	method := args[0].Type().Lookup(t, "__reversed__")
	if method.Given() {
		return t.CallSpecial(method, args[0])
	}
	if method.IsNone() || !t.IsSequence(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "'%s' object is not reversible", args[0].TypeName())
	}
	n, err := t.Len(args[0])
	if err != nil {
		return object.Value{}, err
	}
	r := object.New[reversed](t, class.Class())
	r.sequence, r.next = args[0], n-1
	return r.Value(), nil
}

func (r *reversed) Next(t *object.Thread) (v object.Value, err error) {
	if r.next >= 0 && r.sequence.Present() {
		if v, err = t.GetItem(r.sequence, object.Int(r.next)); err == nil {
			r.next--
			return v, nil
		}
	}
	r.sequence, r.next = object.Value{}, -1
	if object.IsRaised(err, object.IndexError) {
		err = nil
	}
	return object.Value{}, err
}

// Left implements object.Countdown.
func (r *reversed) Left(int) int { return r.next + 1 }

func reversedLeft(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[reversed](self)
	if r.sequence.Absent() {
		return object.Int(0), nil
	}
	n, err := t.Len(r.sequence)
	if n <= r.next {
		return object.Int(0), err
	}
	return object.Int(r.next + 1), err
}

func reversedReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[reversed](self)
	if r.sequence.Absent() {
		return reduceTo(t, self, object.EmptyTuple), nil
	}
	return t.Tuple(self.Type().Value(), t.Tuple(r.sequence), object.Int(r.next)), nil
}

func reversedSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	r := object.As[reversed](self)
	at, err := t.ToInt(args[0])
	if err != nil || r.sequence.Absent() {
		return object.None, err
	}
	n, err := t.Len(r.sequence)
	r.next = max(-1, min(at, n-1))
	return object.None, err
}
