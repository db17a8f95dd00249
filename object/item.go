package object

import "strings"

// ExactLen returns the length of a core container of exactly its type, or -1.
func ExactLen(v Value) int {
	switch v.h.typ {
	case ListType:
		return len(v.List().Items)
	case StrType:
		return v.Str().Len()
	case TupleType:
		return len(v.Tuple().Items)
	case DictType:
		return v.Dict().Len()
	case SetType:
		return v.Set().live
	}
	return -1
}

// storedLen returns the length of a container of one of the coreTypes, whatever its class says, or -1.
func storedLen(v Value) int {
	switch v.h.kind {
	case KindList:
		return len(v.List().Items)
	case KindStr:
		return v.Str().Len()
	case KindTuple:
		return len(v.Tuple().Items)
	case KindDict:
		return v.Dict().Len()
	case KindSet:
		return v.Set().live
	case KindBytes:
		return len(v.Bytes().s)
	default:
		return -1
	}
}

// Len returns len(v).
func (t *Thread) Len(v Value) (int, error) {
	if n := storedLen(v); n >= 0 && v.h.typ.Keeps(SlotLen) && !t.NoShortcuts {
		return n, nil
	}
	method := t.Special(v.h.typ, SlotLen)
	if method.Absent() {
		return 0, t.Raise(TypeError, "object of type '%s' has no len()", v.TypeName())
	}
	result, err := t.CallSpecial(method, v)
	if err == nil {
		result, err = t.Index(result)
	}
	if err != nil {
		return 0, err
	}
	if result.Sign() < 0 {
		return 0, t.Raise(ValueError, "__len__() should return >= 0")
	}
	return t.ToSize(result, OverflowError)
}

// Position returns index as a position in a sequence of that length, counting from the end
// if it is negative, and whether it is in range.
func Position(index int64, length int) (int, bool) {
	if index < 0 {
		index += int64(length)
	}
	return int(index), uint64(index) < uint64(length)
}

// GetItem returns v[key].
func (t *Thread) GetItem(v, key Value) (Value, error) {
	typ := v.h.typ
	switch {
	case t.NoShortcuts:
	case typ == ByteArrayType && key.IsSmall():
		if i, ok := Position(key.Small(), len(v.ByteArray().Data)); ok {
			return Int(v.ByteArray().Data[i]), nil
		}
	case !typ.Keeps(SlotGetItem):
	case v.h.kind == KindDict:
		return v.Dict().Item(t, key)
	case key.h.kind == KindSlice && key.Slice().Step.IsNone():
		if part, err := t.QuickSlice(v, key.Slice().Start, key.Slice().Stop); part.Present() || err != nil {
			return part, err
		}
	case !key.IsSmall():
	case v.h.kind == KindList:
		if i, ok := Position(key.Small(), len(v.List().Items)); ok {
			return v.List().Items[i], nil
		}
	case v.h.kind == KindTuple:
		if i, ok := Position(key.Small(), len(v.Tuple().Items)); ok {
			return v.Tuple().Items[i], nil
		}
	case v.h.kind == KindStr:
		if i, ok := Position(key.Small(), v.Str().Len()); ok {
			return v.Str().At(t, i), nil
		}
	case v.h.kind == KindBytes:
		if i, ok := Position(key.Small(), len(v.Bytes().s)); ok {
			return Int(v.Bytes().s[i]), nil
		}
	}
	if method := t.Special(typ, SlotGetItem); method.Present() {
		return t.CallSpecial(method, v, key)
	}
	if v.h.kind != KindType {
		return Value{}, t.Raise(TypeError, "'%s' object is not subscriptable", v.TypeName())
	}
	defer t.Release(t.Mark())
	if v.Class() == TypeType {
		return classGetItem(t, v, Args{key})
	}
	switch method, err := t.OptionalAttr(v, "__class_getitem__"); {
	case err != nil:
		return Value{}, err
	case method.Given():
		return t.Call(method, key)
	}
	return Value{}, t.Raise(TypeError, "type '%s' is not subscriptable", v.Class().FullName)
}

// Item is dict.__getitem__.
func (d *Dict) Item(t *Thread, key Value) (Value, error) {
	if v, err := d.Get(t, key); v.Present() || err != nil {
		return v, err
	}
	if missing := t.Special(d.typ, SlotMissing); missing.Present() {
		return t.CallSpecial(missing, d.Value(), key)
	}
	return Value{}, t.RaiseWith(KeyError, key)
}

// OptionalItem returns v[key], or the zero Value in place of KeyError.
func (t *Thread) OptionalItem(v, key Value) (Value, error) {
	if v.h.typ == DictType {
		return v.Dict().Get(t, key)
	}
	item, err := t.GetItem(v, key)
	if IsRaised(err, KeyError) {
		return Value{}, nil
	}
	return item, err
}

// SetItem sets v[key].
func (t *Thread) SetItem(v, key, value Value) error {
	typ := v.h.typ
	switch {
	case t.NoShortcuts:
	case v.h.kind == KindDict && typ.Keeps(SlotSetItem):
		return v.Dict().Set(t, key, value)
	case v.h.kind == KindList && key.IsSmall() && typ.Keeps(SlotSetItem):
		if i, ok := Position(key.Small(), len(v.List().Items)); ok {
			v.List().Items[i] = value
			return nil
		}
	case typ == ByteArrayType && key.IsSmall() && value.IsSmall() && value.n <= 0xFF:
		if i, ok := Position(key.Small(), len(v.ByteArray().Data)); ok {
			v.ByteArray().Data[i] = byte(value.n)
			return nil
		}
	}
	method := t.Special(typ, SlotSetItem)
	if method.Absent() {
		return t.Raise(TypeError, "'%s' object does not support item assignment", v.TypeName())
	}
	_, err := t.CallSpecial(method, v, key, value)
	return err
}

// DelItem deletes v[key].
func (t *Thread) DelItem(v, key Value) error {
	if v.h.kind == KindDict && v.h.typ.Keeps(SlotDelItem) && !t.NoShortcuts {
		return v.Dict().Remove(t, key)
	}
	method := t.Special(v.h.typ, SlotDelItem)
	if method.Absent() {
		if t.IsIndex(key) && t.Special(v.h.typ, SlotLen).Present() {
			return t.Raise(TypeError, "'%s' object doesn't support item deletion", v.TypeName())
		}
		return t.Raise(TypeError, "'%s' object does not support item deletion", v.TypeName())
	}
	_, err := t.CallSpecial(method, v, key)
	return err
}

// Contains returns "item in container".
func (t *Thread) Contains(container, item Value) (bool, error) {
	switch typ := container.h.typ; {
	case t.NoShortcuts:
	case !typ.Keeps(SlotContains):
	case container.h.kind == KindDict:
		v, err := container.Dict().Get(t, item)
		return v.Present(), err
	case container.h.kind == KindSet && item.h.kind != KindSet:
		return container.Set().Has(t, item)
	case container.h.kind == KindStr && item.h.kind == KindStr && len(container.Str().s) <= maxQuickSlice:
		return strings.Contains(container.Str().s, item.Str().s), t.Spend(len(container.Str().s) / 32)
	case container.h.kind == KindTuple || container.h.kind == KindList:
		at, err := t.FindItem(container, item, 0, maxInt)
		return at >= 0, err
	}
	method := t.Special(container.h.typ, SlotContains)
	switch {
	case method.Given():
		result, err := t.CallSpecial(method, container, item)
		if err != nil {
			return false, err
		}
		return t.Truth(result)
	case method.Present():
		return false, t.Raise(TypeError, "'%s' object is not a container", container.TypeName())
	case !t.Iterable(container):
		return false, t.Raise(TypeError, "argument of type '%s' is not iterable", container.TypeName())
	}
	return t.search(container, item)
}

// FindItem returns the first position of sought in a list or a tuple, from start up to stop, or -1.
func (t *Thread) FindItem(sequence, sought Value, start, stop int) (at int, err error) {
	items, height := ItemsOf(sequence), t.Height()
	for at = start; at < min(stop, len(*items)); at++ {
		piece := (*items)[at:min(stop, len(*items), at+maxQuickSlice)]
		passed := t.passUnequal(piece, sought)
		if at += min(passed, len(piece)-1); passed < len(piece) && piece[passed] == sought {
			return at, t.Spend(passed / 4)
		}
		t.Push(sequence)
		t.Push(sought)
		found := false
		if err = t.Spend(1 + passed/4); err == nil && passed < len(piece) {
			found, err = t.Equal(piece[passed], sought)
		}
		if t.Drop(height); found || err != nil {
			return at, err
		}
	}
	return -1, nil
}

// passUnequal returns how many of the first items are plainly unequal to sought.
func (t *Thread) passUnequal(items []Value, sought Value) int {
	for i, item := range items {
		switch {
		case item == sought || t.NoShortcuts:
			return i
		case item.h == &intHeader && sought.h == &intHeader:
		case item.h.typ == StrType && sought.h.typ == StrType:
			if a, b := item.knownStr().s, sought.knownStr().s; len(a) == len(b) && (len(a) == 0 || a[0] == b[0] && a[len(a)-1] == b[len(a)-1]) {
				return i
			}
		default:
			if equal, sure := simplyEqual(item, sought); equal || !sure {
				return i
			}
		}
	}
	return len(items)
}

func (t *Thread) search(iterable, item Value) (found bool, err error) {
	base := len(t.roots)
	t.Push(item)
	err = t.Each(iterable, func(candidate Value) (err error) {
		if found, err = t.Equal(candidate, item); found {
			return ErrBreak
		}
		return err
	})
	t.Drop(base)
	return found, err
}
