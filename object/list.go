package object

import (
	"math"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A List is a list. Items may be read and assigned directly, but any Python code that runs
// may change its length. Its methods change that length inside the budget.
type List struct {
	Header
	Items  []Value
	popped int32 // Items dropped from the front, which the array still has room for.
	room   uint8 // How many items fit in the list's own allocation.
	inRoom bool  // Items are there.
}

// NewList returns an empty list, rooted until the running built-in returns.
func (t *Thread) NewList() *List {
	l := t.AdoptList(nil)
	t.Push(l.Value())
	return l
}

// NewListOf is NewList for an instance of list or of a subclass.
func (t *Thread) NewListOf(class *Type) *List {
	l := allocate[List](t, class, KindList)
	t.Push(l.Value())
	return l
}

// AdoptList returns a list that owns items. If a script chose their number, Charge for
// them before making the slice. The list is not rooted.
func (t *Thread) AdoptList(items []Value) *List {
	t.account(listBytes)
	t.adopt(cap(items) * ValueBytes)
	return &List{Header: Header{typ: ListType, mark: t.epoch, kind: KindList}, Items: items}
}

// List returns a list of a copy of items. It is not rooted.
func (t *Thread) List(items ...Value) (Value, error) {
	l := t.ListFor(int64(len(items)))
	if len(items) > min(cap(l.Items), maxUnchargedArgs) {
		return l.Value(), l.AppendAll(t, items)
	}
	l.Items = l.Items[:len(items)]
	for i, item := range items { //nolint:staticcheck // copy is a call, which is slower for a few values.
		l.Items[i] = item
	}
	return l.Value(), nil
}

// maxExpected is the most items that ListFor makes room for.
const maxExpected = 1 << 22

// ListFor returns an empty list with room for n items that may never come, if memory is
// plentiful. It is not rooted.
func (t *Thread) ListFor(n int64) (l *List) {
	switch {
	case n <= 0 || n > int64(min(t.Room()/4/ValueBytes, maxExpected)):
		l = new(List)
	case n <= 2:
		w := new(inline[List, [2]Value])
		l, w.object.room, w.object.inRoom, w.object.Items = &w.object, 2, true, w.room[:0]
	case n <= 4:
		w := new(inline[List, [4]Value])
		l, w.object.room, w.object.inRoom, w.object.Items = &w.object, 4, true, w.room[:0]
	default:
		l = &List{Items: make([]Value, 0, n)}
		t.Owe(int(n) / 16)
	}
	l.typ, l.mark, l.kind = ListType, t.epoch, KindList
	t.account(listBytes + cap(l.Items)*ValueBytes)
	return l
}

// replaceArray puts the list's items elsewhere. What stayed in its own room, Go would keep alive.
func (l *List) replaceArray(items []Value) {
	if l.inRoom {
		for i := range l.Items {
			l.Items[i] = None
		}
	}
	l.Items, l.popped, l.inRoom = items, 0, false
}

func (l *List) size() int {
	if l.inRoom {
		return listBytes + int(l.room)*ValueBytes
	}
	return listBytes + (int(l.room)+int(l.popped)+cap(l.Items))*ValueBytes
}

// Reserve makes room for n more items.
func (l *List) Reserve(t *Thread, n int) error {
	if n <= cap(l.Items)-len(l.Items) {
		return nil
	}
	old := len(l.Items)
	size := old + min(n, maxInt/2)
	if old >= n { // Growing by steps.
		size = max(size, old+max(min(old, 256), old/4, min(old/2, t.MemoryLimit()/ValueBytes/32), 4))
	}
	// The old array is garbage from here on.
	if err := t.Grow(Product(size, ValueBytes) - cap(l.Items)*ValueBytes); err != nil {
		return err
	}
	return l.moveTo(t, size)
}

func (l *List) moveTo(t *Thread, size int) error {
	items, err := budget.Append(t, make([]Value, 0, size), l.Items)
	if err == nil {
		l.replaceArray(items)
	}
	return err
}

// Append adds v at the end.
func (l *List) Append(t *Thread, v Value) error {
	if len(l.Items) == cap(l.Items) {
		return l.growAndAppend(t, v)
	}
	l.Items = append(l.Items, v)
	return nil
}

func (l *List) growAndAppend(t *Thread, v Value) error {
	if len(l.Items) == 0 {
		t.account(4 * ValueBytes)
		l.replaceArray(new([4]Value)[:0])
	} else if err := l.Reserve(t, 1); err != nil {
		return err
	}
	l.Items = append(l.Items, v)
	return nil
}

// AppendAll adds items, which may be the list's own, at the end.
func (l *List) AppendAll(t *Thread, items []Value) error {
	if l.inRoom && len(items) > 0 && len(l.Items) > 0 && &items[0] == &l.Items[0] {
		items = slices.Clone(items)
	}
	if err := l.Reserve(t, len(items)); err != nil {
		return err
	}
	var err error
	if l.Items, err = budget.Append(t, l.Items, items); err != nil {
		return err
	}
	return t.Spend(len(items) / 8)
}

// Extend adds what iterable yields.
func (l *List) Extend(t *Thread, iterable Value) error {
	if items, ok := ExactItems(iterable); ok {
		return l.AppendAll(t, items)
	}
	if r := As[Range](iterable); r != nil && r.small {
		if err := t.CheckItems(r.count); err != nil {
			return err
		}
		if err := l.Reserve(t, r.count); err != nil {
			return err
		}
	}
	if n := ExactLen(iterable); n >= 0 {
		return l.extendByKnown(t, iterable, n)
	}
	start := len(l.Items)
	add := func(item Value) error {
		if len(l.Items)-start >= int(min(t.Host.Limits.MaxItems, maxInt)) {
			return t.CheckItems(maxInt)
		}
		return l.Append(t, item)
	}
	if iterable.h.typ.shared {
		return t.Each(iterable, add)
	}
	return t.eachAfterHint(iterable, add)
}

// extendByKnown is Extend for a str, a dict or a set of exactly that type, with n items.
func (l *List) extendByKnown(t *Thread, v Value, n int) error {
	err := t.CheckItems(n)
	if err == nil {
		err = l.Reserve(t, n)
	}
	if s := v.Str(); s != nil && s.ASCII() && n <= maxQuickSlice && err == nil {
		for i := range len(s.s) {
			l.Items = append(l.Items, ASCIIChar(s.s[i]))
		}
		return t.Spend(n / 8)
	}
	if err != nil {
		return err
	}
	return t.Feed(v, (*appender)(l))
}

type appender List

func (a *appender) Take(t *Thread, item Value) error { return (*List)(a).Append(t, item) }

// eachAfterHint is Each, but first asks for the length, as a script's class expects of list.
func (t *Thread) eachAfterHint(iterable Value, visit func(item Value) error) error {
	defer t.Drop(t.Height())
	t.Push(iterable)
	it, err := t.Iter(iterable)
	if err == nil {
		_, err = t.LengthHint(iterable, 0)
	}
	for err == nil {
		var item Value
		if item, err = t.Next(it); item.Absent() || err != nil {
			break
		}
		err = visit(item)
	}
	return err
}

// Replace puts items, which must not be the list's own, in place of Items[start:end].
func (l *List) Replace(t *Thread, start, end int, items []Value) error {
	old, change := len(l.Items), len(items)-(end-start)
	if err := l.Reserve(t, change); err != nil {
		return err
	}
	moved := old - end
	switch {
	case change == 0:
		moved = 0
	case change < 0 && start < moved: // Closing the gap from the front is less work.
		copy(l.Items[-change:], l.Items[:start])
		clear(l.Items[:-change])
		l.Items, l.popped, moved = l.Items[-change:], int32(min(int(l.popped)-change, math.MaxInt32)), start
	default:
		l.Items = l.Items[:max(old, old+change)]
		copy(l.Items[end+change:], l.Items[end:old])
		clear(l.Items[old+change:])
		l.Items = l.Items[:old+change]
	}
	copy(l.Items[start:], items)
	if room := cap(l.Items) + int(l.popped); room > 64 && len(l.Items) < room/4 {
		if err := l.moveTo(t, 2*len(l.Items)); err != nil {
			return err
		}
	}
	return t.Spend((moved + len(items)) / 16)
}

// Clear removes every item.
func (l *List) Clear() { l.replaceArray(nil) }

// Take empties the list, and returns its items for another list to own.
func (l *List) Take() []Value {
	items := l.Items
	if l.inRoom {
		items = slices.Clone(items)
	}
	l.Clear()
	return items
}

// ExactItems returns the items of v if it is a list or a tuple of exactly that type.
func ExactItems(v Value) ([]Value, bool) {
	switch v.h.typ {
	case ListType:
		return v.List().Items, true
	case TupleType:
		return v.Tuple().Items, true
	}
	return nil, false
}

// Items returns what iterable yields. The slice must not be changed, no script can change
// it, and its items are rooted until the running built-in returns.
func (t *Thread) Items(iterable Value) ([]Value, error) {
	if iterable.h.typ == TupleType {
		t.Push(iterable)
		return iterable.Tuple().Items, nil
	}
	l := t.NewList()
	err := l.Extend(t, iterable)
	return l.Items, err
}
