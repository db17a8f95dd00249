package pickle

import "github.com/gopy/gopy/object"

// construct returns what an opcode makes of the values that it takes from the stack.
func (m *machine) construct(code byte, values []object.Value) (object.Value, error) {
	t := m.t
	switch code {
	case opList:
		return t.List(values...)
	case opDict:
		d := t.NewDict().Value()
		return d, setItems(t, d, values, "DICT")
	case opFrozenSet:
		s := t.NewSet(object.FrozenSetType)
		return s.Value(), addMembers(t, s, values)
	case opReduce:
		if values[1].Tuple() == nil {
			return object.Value{}, t.Raise(object.TypeError, "argument list must be a tuple")
		}
		return t.Call(values[0], values[1].Tuple().Items...)
	case opNewObj:
		return create(t, "NEWOBJ", values[0], values[1], object.Value{})
	case opNewObjEx:
		return create(t, "NEWOBJ_EX", values[0], values[1], values[2])
	case opInst:
		class, err := m.namedGlobal()
		if err != nil {
			return object.Value{}, err
		}
		return instantiate(t, class, values)
	case opObj:
		if len(values) == 0 {
			return object.Value{}, m.underflow()
		}
		return instantiate(t, values[0], values[1:])
	case opStackGlobal:
		if values[0].Type() != object.StrType || values[1].Type() != object.StrType {
			return object.Value{}, t.Raise(unpicklingError, "STACK_GLOBAL requires str")
		}
		return m.global(values[0], values[1])
	case opBinPersID:
		return m.loadPersistent(values[0])
	case opReadOnlyBuffer:
		view, readOnly, err := viewOf(t, values[0])
		if readOnly || err != nil {
			return values[0], err
		}
		return t.CallMethod(view, "toreadonly")
	}
	return t.NewTuple(object.TupleType, values)
}

// create calls class.__new__. Kwargs may be absent.
func create(t *object.Thread, opcode string, class, args, kwargs object.Value) (object.Value, error) {
	switch {
	case class.Class() == nil:
		return object.Value{}, t.Raise(unpicklingError, "%s class argument must be a type, not %s", opcode, class.TypeName())
	case args.Tuple() == nil:
		return object.Value{}, t.Raise(unpicklingError, "%s args argument must be a tuple, not %s", opcode, args.TypeName())
	case kwargs.Present() && kwargs.Dict() == nil:
		return object.Value{}, t.Raise(unpicklingError, "%s kwargs argument must be a dict, not %s", opcode, kwargs.TypeName())
	}
	method, err := t.GetAttr(class, "__new__")
	if err != nil {
		return object.Value{}, err
	}
	t.Push(method)
	height := t.Height()
	t.Push(class)
	if err := t.PushAll(args.Tuple().Items); err != nil {
		return object.Value{}, err
	}
	return t.CallDict(method, t.Above(height), kwargs)
}

// instantiate makes an instance in the way of Python 2's old classes.
func instantiate(t *object.Thread, class object.Value, args []object.Value) (object.Value, error) {
	if len(args) == 0 && class.Class() != nil {
		if method, err := t.OptionalAttr(class, "__getinitargs__"); err != nil {
			return object.Value{}, err
		} else if method.Absent() {
			return t.CallMethod(class, "__new__", class)
		}
	}
	return t.Call(class, args...)
}

// global returns what a name stands for, rooted.
func (m *machine) global(module, name object.Value) (object.Value, error) {
	if m.findClass.Present() {
		return m.t.Call(m.findClass, module, name)
	}
	return m.findGlobal(m.t, module, name)
}

// namedGlobal returns the global that the next two lines name.
func (m *machine) namedGlobal() (object.Value, error) {
	var names [2]object.Value
	for i := range names {
		line, err := m.in.line(m.t)
		if err != nil {
			return object.Value{}, err
		} else if line == "" {
			return object.Value{}, truncated(m.t)
		}
		if names[i], err = decodeUTF8(m.t, line, "strict"); err != nil {
			return object.Value{}, err
		}
		m.t.Push(names[i])
	}
	return m.global(names[0], names[1])
}

// extension returns the global that copyreg knows by a number.
func (m *machine) extension(code int32) (object.Value, error) {
	t := m.t
	if code <= 0 {
		return object.Value{}, t.Raise(unpicklingError, "EXT specifies code <= 0")
	}
	switch pair, err := registered(t, "_inverted_registry", object.Int(code)); {
	case err != nil:
		return object.Value{}, err
	case pair.Absent():
		return object.Value{}, t.Raise(object.ValueError, "unregistered extension code %d", code)
	case pair.Tuple() == nil || len(pair.Tuple().Items) != 2:
		return object.Value{}, t.Raise(object.ValueError, "_inverted_registry[%d] isn't a 2-tuple of strings", code)
	default:
		return m.global(pair.Tuple().Items[0], pair.Tuple().Items[1])
	}
}

func (m *machine) loadPersistent(id object.Value) (object.Value, error) {
	if m.persistentLoad.Absent() {
		return object.Value{}, noPersistentLoad(m.t)
	}
	return m.t.Call(m.persistentLoad, id)
}

func appendItems(t *object.Thread, target object.Value, items []object.Value) error {
	if target.Type() == object.ListType {
		return target.List().AppendAll(t, items)
	}
	extend, err := attribute(t, target, "extend")
	if err != nil {
		return err
	} else if extend.Absent() {
		return callForEach(t, target, "append", items)
	}
	list, err := t.List(items...)
	if err == nil {
		_, err = t.Call(extend, list)
	}
	return err
}

func callForEach(t *object.Thread, target object.Value, name string, items []object.Value) error {
	method, err := t.GetAttr(target, name)
	t.Push(method)
	for mark := t.Mark(); len(items) > 0 && err == nil; items = items[1:] {
		_, err = t.Call(method, items[0])
		t.Release(mark)
	}
	return err
}

// setItems takes keys and values by turns.
func setItems(t *object.Thread, target object.Value, items []object.Value, opcode string) (err error) {
	if len(items)%2 != 0 {
		return t.Raise(unpicklingError, "odd number of items for %s", opcode)
	}
	plain := target.Type() == object.DictType
	if plain && target.Dict().Len() == 0 {
		err = target.Dict().Reserve(t, min(len(items)/2, batchSize))
	}
	for ; len(items) > 0 && err == nil; items = items[2:] {
		if plain {
			err = target.Dict().Set(t, items[0], items[1])
		} else {
			err = t.SetItem(target, items[0], items[1])
		}
		if err == nil {
			err = t.Spend(1)
		}
	}
	return err
}

func addItems(t *object.Thread, target object.Value, items []object.Value) error {
	if target.IsA(object.SetType) {
		return addMembers(t, target.Set(), items)
	}
	return callForEach(t, target, "add", items)
}

func addMembers(t *object.Thread, target *object.Set, items []object.Value) (err error) {
	for ; len(items) > 0 && err == nil; items = items[1:] {
		if err = target.Add(t, items[0]); err == nil {
			err = t.Spend(1)
		}
	}
	return err
}

// setState gives an object its state, which without __setstate__ is its __dict__, or that and its slots.
func setState(t *object.Thread, target, state object.Value) error {
	if method, err := attribute(t, target, "__setstate__"); err != nil {
		return err
	} else if method.Present() {
		_, err = t.Call(method, state)
		return err
	}
	slots := object.None
	if pair := state.Tuple(); pair != nil && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if !state.IsNone() {
		if state.Dict() == nil {
			return t.Raise(unpicklingError, "state is not a dictionary")
		} else if err := updateAttributes(t, target, state.Dict()); err != nil {
			return err
		}
	}
	if slots.IsNone() {
		return nil
	} else if slots.Dict() == nil {
		return t.Raise(unpicklingError, "slot state is not a dictionary")
	}
	_, err := t.EachItem(slots, func(key, v object.Value) error {
		name, err := t.AttrName(key)
		if err != nil {
			return err
		}
		return t.SetAttr(target, name, v)
	})
	return err
}

func updateAttributes(t *object.Thread, target object.Value, state *object.Dict) error {
	attributes, err := t.GetAttr(target, "__dict__")
	if err != nil {
		return err
	}
	if t.Push(attributes); attributes.Type() == object.DictType {
		return attributes.Dict().Merge(t, state)
	}
	_, err = t.EachItem(state.Value(), func(key, v object.Value) error { return t.SetItem(attributes, key, v) })
	return err
}
