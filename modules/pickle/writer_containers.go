package pickle

import "github.com/gopy/gopy/object"

// batchSize is the most items that one instruction adds to a container.
const batchSize = 1000

// saveEmpty writes and remembers a list or a dict that has yet to be filled.
func (w *writer) saveEmpty(v object.Value, empty, fromMark byte) error {
	if w.protocol > 0 {
		w.out.AddByte(empty)
	} else {
		w.out.AddBytes([]byte{opMark, fromMark})
	}
	return w.remember(v)
}

func (w *writer) saveList(v object.Value) error {
	l := v.List()
	if err := w.saveEmpty(v, opEmptyList, opList); err != nil {
		return err
	}
	size, code := batchSize, byte(opAppends)
	if w.protocol == 0 || len(l.Items) == 1 {
		size, code = 1, opAppend
	}
	for i := 0; i < len(l.Items); {
		if code == opAppends {
			w.out.AddByte(opMark)
		}
		for end := i + size; i < min(end, len(l.Items)); i++ {
			if err := w.save(l.Items[i]); err != nil {
				return err
			}
		}
		w.out.AddByte(code)
	}
	return nil
}

func (w *writer) saveDict(v object.Value) error {
	d := v.Dict()
	if err := w.saveEmpty(v, opEmptyDict, opDict); err != nil || d.Len() == 0 {
		return err
	}
	size, count := d.Len(), 0
	batched := w.protocol > 0 && size > 1
	if batched {
		w.out.AddByte(opMark)
	}
	for at := d.Next(0); at >= 0; at = d.Next(at + 1) {
		entry, height := *d.Entry(at), w.t.Height()
		w.t.Push(entry.Value)
		if err := w.saveAll(entry.Key, entry.Value); err != nil {
			return err
		}
		w.t.Drop(height)
		if count++; d.Len() != size || count > size {
			return w.t.Raise(object.RuntimeError, "dictionary changed size during iteration")
		} else if !batched {
			w.out.AddByte(opSetItem)
		} else if count%batchSize == 0 { // If that was the last, CPython writes an empty batch too.
			w.out.AddBytes([]byte{opSetItems, opMark})
		}
	}
	if batched {
		w.out.AddByte(opSetItems)
	}
	return nil
}

func (w *writer) saveSet(v object.Value) error {
	s := v.Set()
	if w.protocol < 4 || v.Type() == object.FrozenSetType {
		members := w.t.NewList()
		if err := members.Extend(w.t, v); err != nil {
			return err
		} else if w.protocol < 4 {
			return w.saveCall(v, v.Type().Value(), members.Value())
		}
		return w.saveImmutable(v, members.Items, opFrozenSet)
	}
	w.out.AddByte(opEmptySet)
	if err := w.remember(v); err != nil || s.Len() == 0 {
		return err
	}
	size, count := s.Len(), 0
	w.out.AddByte(opMark)
	for at := s.Next(0); at >= 0; at = s.Next(at + 1) {
		if err := w.save(s.Entry(at).Key); err != nil {
			return err
		}
		if count++; s.Len() != size || count > size {
			return w.t.Raise(object.RuntimeError, "set changed size during iteration")
		} else if count%batchSize == 0 {
			w.out.AddBytes([]byte{opAddItems, opMark})
		}
	}
	w.out.AddByte(opAddItems)
	return w.t.Spend(s.Places() / 16)
}

func (w *writer) saveTuple(v object.Value) error {
	switch items := v.Tuple().Items; {
	case len(items) == 0 && w.protocol > 0:
		w.out.AddByte(opEmptyTuple)
	case len(items) == 0:
		w.out.AddBytes([]byte{opMark, opTuple})
	case len(items) <= 3 && w.protocol >= 2:
		return w.saveImmutable(v, items, byte(opTuple1+len(items)-1))
	default:
		return w.saveImmutable(v, items, opTuple)
	}
	return nil
}

// saveImmutable writes items and the opcode that makes v of them. If one of them has led back to v,
// that has been made already, and the items are dropped again.
func (w *writer) saveImmutable(v object.Value, items []object.Value, code byte) error {
	marked := code == opTuple || code == opFrozenSet
	if marked {
		w.out.AddByte(opMark)
	}
	if err := w.saveAll(items...); err != nil {
		return err
	}
	n, made := w.memo.find(v)
	switch {
	case !made:
		w.out.AddByte(code)
		return w.remember(v)
	case !marked:
		w.out.Repeat(string(opPop), len(items))
	case w.protocol == 0:
		w.out.Repeat(string(opPop), len(items)+1)
	default:
		w.out.AddByte(opPopMark)
	}
	w.recall(n)
	return nil
}

// saveYielded adds what an iterable yields to the container on the stack, with the opcodes for one item and for many.
func (w *writer) saveYielded(iterable object.Value, one, many byte) error {
	t := w.t
	it, err := t.Iter(iterable)
	if err != nil {
		return err
	}
	for height := t.Height(); ; t.Drop(height) {
		first, err := t.Next(it)
		if first.Absent() || err != nil {
			return err
		}
		t.Push(first)
		var item object.Value
		if w.protocol > 0 {
			if item, err = t.Next(it); err != nil {
				return err
			}
		}
		if item.Absent() {
			err = w.saveItem(first, one)
			if w.out.AddByte(one); err != nil || w.protocol > 0 {
				return err
			}
			continue
		}
		t.Push(item)
		w.out.AddByte(opMark)
		err = w.saveItem(first, one)
		for count := 2; item.Present() && err == nil; count++ {
			if err = w.saveItem(item, one); err != nil || count == batchSize {
				break
			}
			t.Drop(height)
			item, err = t.Next(it)
			t.Push(item)
		}
		if w.out.AddByte(many); item.Absent() || err != nil {
			return err
		}
	}
}

// saveItem writes what the opcode adds to a container: item, or the key and the value in it.
func (w *writer) saveItem(item object.Value, code byte) error {
	if code != opSetItem {
		return w.save(item)
	} else if item.Tuple() == nil || len(item.Tuple().Items) != 2 {
		return w.t.Raise(object.TypeError, "dict items iterator must return 2-tuples")
	}
	return w.saveAll(item.Tuple().Items...)
}
