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
	t.Account(listBytes)
	t.Adopt(cap(items) * ValueBytes)
	return &List{Header: Header{typ: ListType, mark: t.epoch, kind: KindList}, Items: items}
}

// List returns a list of a copy of items. It is not rooted.
func (t *Thread) List(items ...Value) (Value, error) {
	l := t.ListFor(int64(len(items)))
	if len(items) > min(cap(l.Items), 32) {
		return l.Value(), l.AppendAll(t, items)
	}
	l.Items = l.Items[:len(items)]
	copyFew(l.Items, items)
	return l.Value(), nil
}

// copyFew is copy into a new object. That is a call, which is slower than a loop for a few values.
func copyFew(to, from []Value) {
	if len(from) > 6 {
		copy(to, from)
		return
	}
	for i, item := range from { //nolint:staticcheck // See above.
		to[i] = item
	}
}

// maxExpected is the most items that ListFor makes room for.
const maxExpected = 1 << 22

// plentyFor reports whether memory is plentiful enough to make room for n items that may never come.
func (t *Thread) plentyFor(n int64) bool { return n <= int64(min(t.Room()/4/ValueBytes, maxExpected)) }

// ListFor returns an empty list with room for n items that may never come, if memory is
// plentiful. It is not rooted.
func (t *Thread) ListFor(n int64) *List {
	if n <= 0 || !t.plentyFor(n) {
		n = 0
	}
	t.Owe(int(n) / 16)
	return t.listWithRoom(int(n))
}

// BlankList returns a list of n absent items, for the caller to fill. If a script chose n, and
// it is more than a few, Charge for it first. The list is not rooted.
func (t *Thread) BlankList(n int) *List {
	if n > 32 {
		return t.AdoptList(make([]Value, n))
	}
	l := t.listWithRoom(n)
	l.Items = l.Items[:n]
	return l
}

// maxInRoom is the most items that lie in a list's own allocation. Each size fills one of Go's.
const maxInRoom = 17

func (t *Thread) listWithRoom(n int) (l *List) {
	switch {
	case n == 0:
		l = new(List)
	case n <= 2:
		w := new(inline[List, [2]Value])
		l, w.object.Items = &w.object, w.room[:0]
	case n <= 4:
		w := new(inline[List, [4]Value])
		l, w.object.Items = &w.object, w.room[:0]
	case n <= 6:
		w := new(inline[List, [6]Value])
		l, w.object.Items = &w.object, w.room[:0]
	case n <= 9:
		w := new(inline[List, [9]Value])
		l, w.object.Items = &w.object, w.room[:0]
	case n <= 13:
		w := new(inline[List, [13]Value])
		l, w.object.Items = &w.object, w.room[:0]
	case n <= maxInRoom:
		w := new(inline[List, [maxInRoom]Value])
		l, w.object.Items = &w.object, w.room[:0]
	default:
		l = &List{Items: NewValues(n)}
	}
	if n > 0 && n <= maxInRoom {
		l.room, l.inRoom = uint8(cap(l.Items)), true
	}
	l.typ, l.mark, l.kind = ListType, t.epoch, KindList
	t.Account(listBytes + cap(l.Items)*ValueBytes)
	return l
}

// NewValues is make([]Value, 0, n), but may give a little more room. Go allocates a short
// array of a fixed size faster, since it describes the pointers of a slice one item at a time.
func NewValues(n int) []Value {
	switch {
	case n <= 2 || n > 32:
		return make([]Value, 0, n)
	case n <= 4:
		return new([4]Value)[:0]
	case n <= 8:
		return new([8]Value)[:0]
	case n <= 12:
		return new([12]Value)[:0]
	case n <= 16:
		return new([16]Value)[:0]
	case n <= 24:
		return new([24]Value)[:0]
	}
	return new([32]Value)[:0]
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

func (l *List) moveTo(t *Thread, size int) (err error) {
	items := NewValues(size)
	if len(l.Items) <= 32 {
		items = append(items, l.Items...)
	} else {
		items, err = budget.Append(t, items, l.Items)
	}
	if err == nil {
		t.Account((cap(items) - size) * ValueBytes)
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
		t.Account(4 * ValueBytes)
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
	if len(items) <= 32 {
		l.Items = append(l.Items, items...)
		return t.Spend(len(items) / 8)
	}
	var err error
	if l.Items, err = budget.Append(t, l.Items, items); err != nil {
		return err
	}
	return t.Spend(len(items) / 8)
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

// ItemsOf returns where a list or a tuple keeps its items, which any Python that runs may change.
func ItemsOf(v Value) *[]Value {
	if l := v.List(); l != nil {
		return &l.Items
	}
	return &v.Tuple().Items
}
