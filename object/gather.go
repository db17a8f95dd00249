package object

import "cmp"

// This file gathers the items of an iterable into a list, with as few allocations as it can.

// A Countdown is a native iterator that can guess how many items it has left, or 0 if it cannot.
// It runs no Python, and asks the iterators that it draws from only while depth is positive.
type Countdown interface {
	Left(depth int) int
}

// A Collection is a native object that holds the items which its iterator would yield.
type Collection interface {
	Len() int
	// CopyTo fills items, of which there are Len. It runs no Python, and returns how many places it has passed.
	CopyTo(t *Thread, items []Value) (passed int)
}

const (
	// countdownDepth is how many wrapped iterators Expected looks through.
	countdownDepth = 3
	// maxCopied is the most items that CopyTo is asked for, since it cannot be stopped.
	maxCopied = 1 << 12
)

// knownLen returns how many items a container of a built-in type yields, or -1.
func knownLen(v Value) int {
	if n := ExactLen(v); n >= 0 || !v.h.typ.shared {
		return n
	}
	switch native := v.Native().(type) {
	case *Range:
		if native.small {
			return native.count
		}
	case Collection:
		return native.Len()
	case nil:
		if v.h.typ == FrozenSetType {
			return v.Set().live
		}
	}
	return -1
}

// Expected guesses how many items iterable yields, without running Python. It is 0 if it cannot.
func Expected(iterable Value) int {
	if countdown, ok := iterable.Native().(Countdown); ok && iterable.h.typ.shared {
		return max(countdown.Left(countdownDepth), 0)
	}
	return max(knownLen(iterable), 0)
}

// ListOf returns list(iterable), rooted until the running built-in returns.
func (t *Thread) ListOf(iterable Value) (Value, error) {
	l, err := t.gather(iterable, 0)
	return l.Value(), err
}

// gather makes room for that many items if it cannot tell how many will come.
func (t *Thread) gather(iterable Value, guess int) (*List, error) {
	n := knownLen(iterable)
	if n < 0 {
		n = cmp.Or(Expected(iterable), guess)
	}
	l := t.ListFor(min(int64(n), t.Host.Limits.MaxItems))
	t.Push(l.Value())
	return l, l.Extend(t, iterable)
}

// Items returns what iterable yields. The slice must not be changed, no script can change
// it, and its items are rooted until the running built-in returns.
func (t *Thread) Items(iterable Value) ([]Value, error) {
	if iterable.h.typ == TupleType {
		t.Push(iterable)
		return iterable.Tuple().Items, nil
	}
	const usual = 9 // What is collected is mostly short, and soon dropped.
	l, err := t.gather(iterable, usual)
	return l.Items, err
}

// Extend adds what iterable yields.
func (l *List) Extend(t *Thread, iterable Value) error {
	if items, ok := ExactItems(iterable); ok {
		return l.AppendAll(t, items)
	}
	if n := knownLen(iterable); n >= 0 {
		return l.extendByKnown(t, iterable, n)
	}
	if _, pours := iterable.Native().(Pourer); pours {
		if len(l.Items) == 0 {
			return t.Feed(iterable, (*appender)(l))
		}
		return t.Feed(iterable, &extender{l, len(l.Items)})
	}
	defer t.Drop(t.Height())
	t.Push(iterable)
	it, err := t.Iter(iterable)
	if err == nil && !iterable.h.typ.shared { // A script's class expects to be asked.
		_, err = t.LengthHint(iterable, 0)
	}
	if err != nil {
		return err
	}
	return l.drain(t, it)
}

// drain is Extend for an iterator, which is rooted.
func (l *List) drain(t *Thread, it Value) (err error) {
	expected := Expected(it)
	if !t.plentyFor(int64(expected)) {
		expected = 0
	} else if err := l.Reserve(t, expected); err != nil {
		return err
	}
	direct, start, base := DirectIterator(it), len(l.Items), len(t.roots)
	for err == nil {
		var item Value
		if direct != nil {
			item, err = t.Advance(direct)
		} else {
			item, err = t.Next(it)
		}
		if item.Absent() || err != nil {
			break
		}
		if n := len(l.Items); n < cap(l.Items) && int64(n-start) < t.Host.Limits.MaxItems {
			l.Items = append(l.Items, item)
		} else {
			t.roots = append(t.roots[:base], item)
			err = (&extender{l, start}).Take(t, item)
		}
	}
	if err == nil && expected > 64 && len(l.Items) < expected/2 {
		return l.moveTo(t, len(l.Items))
	}
	return err
}

// extendByKnown is Extend for a container with n items.
func (l *List) extendByKnown(t *Thread, v Value, n int) error {
	err := t.CheckItems(n)
	if err == nil {
		err = l.Reserve(t, n)
	}
	if err != nil {
		return err
	}
	old := len(l.Items)
	if n > maxCopied || t.NoShortcuts || !t.copyItems(v, l.Items[old:old+n]) {
		return t.Feed(v, &extender{l, old})
	}
	l.Items = l.Items[:old+n]
	return t.Spend(n / 2)
}

// copyItems fills items from a container that has so many, and reports whether it could.
func (t *Thread) copyItems(v Value, items []Value) bool {
	switch v.h.kind {
	case KindStr:
		s := v.Str()
		if !s.ASCII() {
			return false
		}
		for i := range items {
			items[i] = ASCIIChar(s.s[i])
		}
	case KindDict:
		d, at := v.Dict(), -1
		for i := range items {
			at = d.Next(at + 1)
			items[i] = d.entries[at].Key
		}
		t.Owe((at - int(d.first)) / 16)
	case KindSet:
		s, at := v.Set(), -1
		for i := range items {
			at = s.Next(at + 1)
			items[i] = s.table[at].Key
		}
		t.Owe(at / 16)
	default:
		if r := As[Range](v); r != nil {
			start, step, _, _ := r.Small()
			for i := range items {
				items[i] = Int(start + int64(i)*step)
			}
		} else {
			passed := v.Native().(Collection).CopyTo(t, items)
			t.Owe(passed / 16)
		}
	}
	return true
}

// An extender appends to a list that had start items, up to the limit on those collected.
type extender struct {
	list  *List
	start int
}

func (e *extender) Take(t *Thread, item Value) error {
	if int64(len(e.list.Items)-e.start) >= t.Host.Limits.MaxItems {
		return t.CheckItems(maxInt)
	}
	return e.list.Append(t, item)
}

// An appender is the extender of a list that was empty, which needs no allocation.
type appender List

func (a *appender) Take(t *Thread, item Value) error {
	return (&extender{list: (*List)(a)}).Take(t, item)
}
