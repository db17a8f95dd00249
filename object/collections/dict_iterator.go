package collections

import (
	"math"
	"slices"

	"github.com/gopy/gopy/object"
)

// A Part says what a view or an iterator of a dict yields.
type Part uint8

// The parts.
const (
	Keys Part = iota
	Values
	Items
)

func (part Part) of(t *object.Thread, e *object.DictEntry) object.Value {
	switch part {
	case Keys:
		return e.Key
	case Values:
		return e.Value
	}
	return t.Pair(e.Key, e.Value)
}

var (
	forwardIteratorTypes = [...]*object.Type{
		object.NewType("dict_keyiterator", 0, object.ObjectType),
		object.NewType("dict_valueiterator", 0, object.ObjectType),
		object.NewType("dict_itemiterator", 0, object.ObjectType),
	}
	reverseIteratorTypes = [...]*object.Type{
		object.NewType("dict_reversekeyiterator", 0, object.ObjectType),
		object.NewType("dict_reversevalueiterator", 0, object.ObjectType),
		object.NewType("dict_reverseitemiterator", 0, object.ObjectType),
	}
)

// A dictCursor walks the entries of a dict, and notices if keys come or go.
type dictCursor struct {
	dict             *object.Dict // Nil once it is exhausted.
	next, size, left int32
	version          uint32 // The dict's, when the latest entry was yielded.
	reverse          bool
}

type dictIterator struct {
	object.Native
	cursor dictCursor
	part   Part
}

// A DictItemsIterator yields the items of a dict.
type DictItemsIterator struct {
	object.Native
	cursor dictCursor
}

func dictIteratorClasses() []*object.Class {
	var all []*object.Class
	for _, typ := range slices.Concat(forwardIteratorTypes[:], reverseIteratorTypes[:]) {
		all = append(all, iteratorClass(typ, dictIteratorLeft, dictIteratorReduce, nil))
	}
	return all
}

func newDictCursor(d *object.Dict, reverse bool) dictCursor {
	c := dictCursor{dict: d, version: d.Version(), size: int32(d.Len()), left: int32(d.Len()), reverse: reverse}
	if reverse {
		c.next = int32(d.Previous(math.MaxInt))
	}
	return c
}

func newDictIterator(t *object.Thread, d *object.Dict, part Part, reverse bool) object.Value {
	typ, cursor := forwardIteratorTypes[part], newDictCursor(d, reverse)
	if reverse {
		typ = reverseIteratorTypes[part]
	}
	if part == Items {
		it := &DictItemsIterator{cursor: cursor}
		it.Init(t, typ, it, iteratorBytes)
		return it.Value()
	}
	it := &dictIterator{cursor: cursor, part: part}
	it.Init(t, typ, it, iteratorBytes)
	return it.Value()
}

// advance returns the next entry, or nil at the end.
func (c *dictCursor) advance(t *object.Thread) (*object.DictEntry, error) {
	d := c.dict
	if d == nil {
		return nil, nil
	}
	if int(c.size) != d.Len() {
		c.size = -1
		return nil, t.Raise(object.RuntimeError, "dictionary changed size during iteration")
	}
	at, from := 0, int(c.next)
	if !c.reverse && c.left > 0 && d.Holds(from) {
		c.next, c.left, c.version = c.next+1, c.left-1, d.Version()
		return d.Entry(from), nil
	}
	if c.reverse {
		at = d.Previous(int(c.next))
		c.next = int32(at - 1)
	} else {
		at = d.Next(int(c.next))
		c.next = int32(at + 1)
	}
	if at >= 0 && c.left > 0 {
		if skipped := max(at-from, from-at); skipped >= skipsPerStep && c.left < c.size {
			if err := t.Spend(skipped / skipsPerStep); err != nil {
				return nil, err
			}
		}
		c.left--
		c.version = d.Version()
		return d.Entry(at), nil
	}
	if c.dict = nil; at >= 0 || c.left == 0 && c.size > 0 && c.version != d.Version() && !c.reverse {
		return nil, t.Raise(object.RuntimeError, "dictionary keys changed during iteration")
	}
	return nil, nil
}

func (it *dictIterator) Next(t *object.Thread) (object.Value, error) {
	e, err := it.cursor.advance(t)
	if e == nil {
		return object.Value{}, err
	}
	if it.part == Keys {
		return e.Key, nil
	}
	return e.Value, nil
}

// Left implements object.Countdown.
func (it *dictIterator) Left(int) int { return int(it.cursor.left) }

// Left implements object.Countdown.
func (it *DictItemsIterator) Left(int) int { return int(it.cursor.left) }

// NextPair is Next without the tuple. The key is absent at the end. It spends no step.
func (it *DictItemsIterator) NextPair(t *object.Thread) (key, value object.Value, err error) {
	e, err := it.cursor.advance(t)
	if e == nil {
		return object.Value{}, object.Value{}, err
	}
	return e.Key, e.Value, nil
}

// Next implements object.Iterator.
func (it *DictItemsIterator) Next(t *object.Thread) (object.Value, error) {
	e, err := it.cursor.advance(t)
	if e == nil {
		return object.Value{}, err
	}
	return t.Pair(e.Key, e.Value), nil
}

func dictIteratorLeft(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var c dictCursor
	if it := object.As[dictIterator](self); it != nil {
		c = it.cursor
	} else {
		c = object.As[DictItemsIterator](self).cursor
	}
	if c.dict == nil || int(c.size) != c.dict.Len() {
		return object.Int(0), nil
	}
	return object.Int(c.left), nil
}

func dictIteratorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if it := object.As[dictIterator](self); it != nil {
		return ReduceRest(t, &dictIterator{cursor: it.cursor, part: it.part})
	}
	return ReduceRest(t, &DictItemsIterator{cursor: object.As[DictItemsIterator](self).cursor})
}
