package pickle

import "github.com/gopy/gopy/object"

// A recipe is what __reduce__ returns. Its last four parts may be None or absent.
type recipe struct{ maker, args, state, items, pairs, setter object.Value }

// saveObject writes an object for which there is no opcode.
func (w *writer) saveObject(v object.Value) error {
	t := w.t
	reduced, err := w.reduce(v)
	switch {
	case err != nil:
		return err
	case reduced.Str() != nil:
		return w.saveGlobal(v, reduced)
	case reduced.Tuple() == nil:
		return t.Raise(picklingError, "__reduce__ must return a string or tuple")
	case len(reduced.Tuple().Items) < 2 || len(reduced.Tuple().Items) > 6:
		return t.Raise(picklingError, "tuple returned by __reduce__ must contain 2 through 6 elements")
	}
	var parts [6]object.Value
	copy(parts[:], reduced.Tuple().Items)
	r := recipe{parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]}
	if err := r.check(t); err != nil {
		return err
	}
	return w.saveRecipe(v, &r)
}

// reduce returns, rooted, what stands for v: a recipe or the name of a global, unless the script is at fault.
func (w *writer) reduce(v object.Value) (_ object.Value, err error) {
	t, typ := w.t, v.Type()
	if w.reducerOverride.Present() {
		if reduced, err := t.Call(w.reducerOverride, v); err != nil || reduced != object.NotImplemented {
			return reduced, err
		}
	}
	var reducer object.Value
	switch {
	case typ == object.TypeType || typ == object.FunctionType:
	case w.dispatchTable.Present():
		reducer, err = entryIn(t, w.dispatchTable, typ.Value())
	default:
		reducer, err = registered(t, "dispatch_table", typ.Value())
	}
	switch {
	case err != nil:
		return object.Value{}, err
	case reducer.Present():
		return t.Call(reducer, v)
	case typ == object.FunctionType || v.Class() != nil:
		return reduceNamed(t, v)
	}
	if reducer, err = attribute(t, v, "__reduce_ex__"); reducer.Present() {
		return t.Call(reducer, object.Int(w.protocol))
	} else if err == nil {
		reducer, err = attribute(t, v, "__reduce__")
	}
	if reducer.Present() {
		return t.Call(reducer)
	} else if err == nil {
		err = t.Raise(picklingError, "Can't pickle '%s' object", typ.FullName)
	}
	return object.Value{}, err
}

// reduceNamed is reduce for a function or a class.
func reduceNamed(t *object.Thread, v object.Value) (reduced object.Value, err error) {
	for _, singleton := range [...]object.Value{object.None, object.Ellipsis, object.NotImplemented} {
		if v == singleton.Type().Value() {
			reduced = t.Pair(object.TypeType.Value(), t.Tuple(singleton))
		}
	}
	if reduced.Absent() {
		reduced, err = t.GetAttr(v, "__qualname__")
	}
	t.Push(reduced)
	return reduced, err
}

func (r *recipe) check(t *object.Thread) error {
	const mustBe = "of the tuple returned by __reduce__ must be"
	switch {
	case !t.Callable(r.maker):
		return t.Raise(picklingError, "first item %s callable", mustBe)
	case r.args.Tuple() == nil:
		return t.Raise(picklingError, "second item %s a tuple", mustBe)
	case r.items.Given() && t.Special(r.items.Type(), object.SlotNext).Absent():
		return t.Raise(picklingError, "fourth element %s an iterator, not %s", mustBe, r.items.TypeName())
	case r.pairs.Given() && t.Special(r.pairs.Type(), object.SlotNext).Absent():
		return t.Raise(picklingError, "fifth element %s an iterator, not %s", mustBe, r.pairs.TypeName())
	case r.setter.Given() && !t.Callable(r.setter):
		return t.Raise(picklingError, "sixth element %s a function, not %s", mustBe, r.setter.TypeName())
	}
	return nil
}

// saveCall writes v as the result of maker(*args).
func (w *writer) saveCall(v, maker object.Value, args ...object.Value) error {
	r := recipe{maker: maker, args: w.t.Tuple(args...)}
	w.t.Push(r.args)
	return w.saveRecipe(v, &r)
}

func (w *writer) saveRecipe(v object.Value, r *recipe) error {
	err := w.saveCreation(v, r)
	if err != nil {
		return err
	}
	if n, made := w.memo.find(v); made { // An argument has led back to v.
		w.out.AddByte(opPop)
		w.recall(n)
	} else {
		err = w.remember(v)
	}
	if err == nil && r.items.Given() {
		err = w.saveYielded(r.items, opAppend, opAppends)
	}
	if err == nil && r.pairs.Given() {
		err = w.saveYielded(r.pairs, opSetItem, opSetItems)
	}
	switch {
	case err != nil || !r.state.Given():
	case r.setter.Given():
		err = w.saveAll(r.setter, v, r.state)
		w.out.AddBytes([]byte{opTuple2, opReduce, opPop})
	default:
		err = w.save(r.state)
		w.out.AddByte(opBuild)
	}
	return err
}

// saveCreation writes the instructions that make v, as yet without its state.
func (w *writer) saveCreation(v object.Value, r *recipe) error {
	if w.protocol >= 2 {
		switch name, err := w.t.OptionalAttr(r.maker, "__name__"); {
		case err != nil:
			return err
		case name.Absent() || name.Str() == nil:
		case name.Str().String() == "__newobj__":
			return w.saveNew(v, r.args.Tuple().Items)
		case name.Str().String() == "__newobj_ex__":
			return w.saveNewWithKeywords(r.args.Tuple().Items)
		}
	}
	err := w.saveAll(r.maker, r.args)
	w.out.AddByte(opReduce)
	return err
}

func (w *writer) saveNew(v object.Value, args []object.Value) error {
	t := w.t
	if len(args) == 0 {
		return t.Raise(picklingError, "__newobj__ arglist is empty")
	} else if args[0].Class() == nil {
		return t.Raise(picklingError, "args[0] from __newobj__ args is not a type")
	}
	if class, err := t.OptionalAttr(v, "__class__"); err != nil {
		return err
	} else if class.Or(v.Type().Value()) != args[0] {
		return t.Raise(picklingError, "args[0] from __newobj__ args has the wrong class")
	}
	rest, err := t.NewTuple(object.TupleType, args[1:])
	if err != nil {
		return err
	}
	t.Push(rest)
	err = w.saveAll(args[0], rest)
	w.out.AddByte(opNewObj)
	return err
}

func (w *writer) saveNewWithKeywords(args []object.Value) error {
	const mustBe = "item from NEWOBJ_EX argument tuple must be a"
	t := w.t
	switch {
	case len(args) != 3:
		return t.Raise(picklingError, "length of the NEWOBJ_EX argument tuple must be exactly 3, not %d", len(args))
	case args[0].Class() == nil:
		return t.Raise(picklingError, "first %s class, not %s", mustBe, args[0].TypeName())
	case args[1].Tuple() == nil:
		return t.Raise(picklingError, "second %s tuple, not %s", mustBe, args[1].TypeName())
	case args[2].Dict() == nil:
		return t.Raise(picklingError, "third %s dict, not %s", mustBe, args[2].TypeName())
	case w.protocol >= 4:
		err := w.saveAll(args...)
		w.out.AddByte(opNewObjEx)
		return err
	}
	partial, err := t.ImportFrom("functools", "partial")
	if err != nil {
		return err
	}
	t.Push(partial)
	create, err := t.GetAttr(args[0], "__new__")
	if err != nil {
		return err
	}
	height := t.Height()
	t.Push(create)
	t.Push(args[0])
	if err := t.PushAll(args[1].Tuple().Items); err != nil {
		return err
	}
	if create, err = t.CallDict(partial, t.Above(height), args[2]); err == nil {
		err = w.saveAll(create, object.EmptyTuple)
	}
	w.out.AddByte(opReduce)
	return err
}
