package collections

import (
	"cmp"
	"errors"

	"github.com/gopy/gopy/object"
)

// Which operand is walked, and which is copied, decides the order of a result. The choices
// here give the orders that CPython prints.

// emptyLike returns a plain set or frozenset, as s is.
func emptyLike(t *object.Thread, s *object.Set) *object.Set { return t.NewSet(s.Type().BuiltinBase()) }

func cloneSet(t *object.Thread, s *object.Set) (*object.Set, error) {
	clone := emptyLike(t, s)
	return clone, clone.Update(t, s.Value())
}

// eachEntry calls visit for each item of iterable and its hash, until it returns object.ErrBreak.
func eachEntry(t *object.Thread, iterable object.Value, visit func(object.SetEntry) error) error {
	if s := iterable.Set(); s != nil {
		if err := s.Each(t, visit); !errors.Is(err, object.ErrBreak) {
			return err
		}
		return nil
	}
	if iterable.Type() == object.DictType {
		return eachKey(t, iterable.Dict(), visit)
	}
	return t.Each(iterable, func(item object.Value) error {
		hash, err := t.Hash(item)
		if err != nil {
			return err
		}
		return visit(object.SetEntry{Key: item, Hash: hash})
	})
}

// everyEntry reports whether being in s is want for each item of iterable.
func everyEntry(t *object.Thread, iterable object.Value, s *object.Set, want bool) (object.Value, error) {
	if members := iterable.Set(); members != nil {
		at, _, err := members.Seek(t, 0, s, !want)
		return object.Bool(at < 0), err
	}
	holds := true
	err := eachEntry(t, iterable, func(e object.SetEntry) error {
		found, err := s.HasEntry(t, e)
		if err == nil && found != want {
			holds, err = false, object.ErrBreak
		}
		return err
	})
	return object.Bool(holds), err
}

// filterInto adds to result each item of iterable for which being in s is want.
func filterInto(t *object.Thread, result *object.Set, iterable object.Value, s *object.Set, want bool) error {
	for members, from := iterable.Set(), 0; members != nil; {
		at, e, err := members.Seek(t, from, s, want)
		if at < 0 || err != nil {
			return err
		}
		if err := result.AddEntry(t, e); err != nil {
			return err
		}
		from = at + 1
	}
	return eachEntry(t, iterable, func(e object.SetEntry) error {
		if found, err := s.HasEntry(t, e); found != want || err != nil {
			return err
		}
		return result.AddEntry(t, e)
	})
}

func setCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := self.Set(), other.Set()
	switch {
	case b == nil:
		return object.NotImplemented, nil
	case c == object.Ne:
		equal, err := setCompare(t, object.Eq, self, other)
		return object.Bool(equal == object.False), err
	case !c.Holds(cmp.Compare(a.Len(), b.Len())):
		return object.False, nil
	case c == object.Gt || c == object.Ge:
		a, b = b, a
	}
	return everyEntry(t, a.Value(), b, true)
}

func setIsDisjoint(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	other := args[0]
	switch {
	case other.Set() == nil || other == self:
	case !other.Type().Builtin(): // Only this method asks a subclass for its members.
		members, err := t.Iter(other)
		if err != nil {
			return object.Value{}, err
		}
		other = members
	case other.Set().Len() > self.Set().Len():
		self, other = other, self
	}
	return everyEntry(t, other, self.Set(), false)
}

func setIsSubset(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Set() != nil {
		return setCompare(t, object.Le, self, args[0])
	}
	common, err := combine(t, object.And, self.Set(), args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.Bool(common.Set().Len() == self.Set().Len()), nil
}

func setIsSuperset(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return everyEntry(t, args[0], self.Set(), true)
}

func setOperator(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	if a.Set() == nil || b.Set() == nil {
		return object.NotImplemented, nil
	}
	return combine(t, op, a.Set(), b)
}

// combine returns s op other as a new set, for any iterable.
func combine(t *object.Thread, op object.Op, s *object.Set, other object.Value) (object.Value, error) {
	result, rival := emptyLike(t, s), other.Set()
	switch {
	case op == object.And && rival == s:
		return result.Value(), result.Update(t, other)
	case op == object.And:
		if rival != nil && rival.Len() > s.Len() {
			s, other = rival, s.Value()
		}
		return result.Value(), filterInto(t, result, other, s, true)
	case op == object.Sub && rival != nil && s.Len()/4 <= rival.Len():
		return result.Value(), filterInto(t, result, s.Value(), rival, false)
	case op == object.Xor:
		if err := result.Update(t, other); err != nil {
			return object.Value{}, err
		}
		return result.Value(), combineInto(t, op, result, s.Value())
	}
	if err := result.Update(t, s.Value()); err != nil {
		return object.Value{}, err
	}
	if op == object.Or && rival == s {
		return result.Value(), nil
	}
	return result.Value(), combineInto(t, op, result, other)
}

// combineInto is "s op= other", for any iterable.
func combineInto(t *object.Thread, op object.Op, s *object.Set, other object.Value) error {
	switch {
	case op == object.Or:
		return s.Update(t, other)
	case op == object.And:
		common, err := combine(t, op, s, other)
		if err != nil {
			return err
		}
		s.Swap(common.Set())
		return nil
	case other.Set() == s:
		s.Clear()
		return nil
	case op == object.Xor && other.Set() == nil:
		distinct := t.NewSet(object.SetType)
		if err := distinct.Update(t, other); err != nil {
			return err
		}
		other = distinct.Value()
	case op == object.Sub && other.Set() != nil && other.Set().Len()/8 > s.Len():
		var err error
		if other, err = combine(t, object.And, s, other); err != nil {
			return err
		}
	}
	err := eachEntry(t, other, func(e object.SetEntry) error {
		if found, err := s.DiscardEntry(t, e); found || err != nil || op == object.Sub {
			return err
		}
		return s.AddEntry(t, e)
	})
	if err != nil || op == object.Xor {
		return err
	}
	return s.Compact(t)
}

// combiner returns a method such as union.
func combiner(op object.Op) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if len(args) == 0 {
			clone, err := cloneSet(t, self.Set())
			return clone.Value(), err
		}
		result, err := combine(t, op, self.Set(), args[0])
		if err != nil {
			return object.Value{}, err
		}
		_, err = updater(op)(t, result, args[1:])
		return result, err
	}
}

// updater returns a method such as update.
func updater(op object.Op) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		for _, other := range args {
			mark := t.Mark()
			if err := combineInto(t, op, self.Set(), other); err != nil {
				return object.Value{}, err
			}
			t.Release(mark)
		}
		return object.None, nil
	}
}

// eachKey is eachEntry for a dict, which knows the hashes.
func eachKey(t *object.Thread, d *object.Dict, visit func(object.SetEntry) error) (err error) {
	for i := d.Next(0); i >= 0 && err == nil; i = d.Next(i + 1) {
		if err = visit(object.SetEntry{Key: d.Entry(i).Key, Hash: d.Entry(i).Hash}); err == nil {
			err = t.Spend(1)
		}
	}
	if errors.Is(err, object.ErrBreak) {
		return nil
	}
	return err
}
