package threads

import "github.com/gopy/gopy/object"

var localType = object.NewType("_thread._local", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

// A local takes the dict of whichever thread uses it as its __dict__.
type local struct {
	object.Native
	args, kwargs object.Value
	dicts        *object.Dict // By the thread's ID.
	user         int          // The thread whose dict it has now.
	listed       bool         // It is in usedLocals, and watched so that it leaves.
}

// usedLocals has, by the ID of each thread but the main one, the locals that hold a dict for it.
type usedLocals struct {
	byThread map[int]map[*local]struct{} `heap:"weak"`
}

func (u *usedLocals) add(t *object.Thread, id int, l *local) {
	if u.byThread == nil {
		u.byThread = map[int]map[*local]struct{}{}
	}
	if u.byThread[id] == nil {
		u.byThread[id] = map[*local]struct{}{}
	}
	if u.byThread[id][l] = struct{}{}; !l.listed {
		l.listed = true
		t.OnCollect(l.Value(), u)
	}
}

// Finalize implements object.Finalizer.
func (u *usedLocals) Finalize(t *object.Thread, target object.Value) error {
	l := object.As[local](target)
	for i := l.dicts.Next(0); i >= 0; i = l.dicts.Next(i + 1) {
		delete(u.byThread[int(l.dicts.Entry(i).Key.Small())], l)
	}
	l.listed = false
	return t.Spend(l.dicts.Len())
}

func localClass() *object.Class {
	return &object.Class{
		Type: localType,
		Doc:  "Attributes that each thread has to itself.",
		New:  object.Method{Params: "*args, **kwargs", Func: localNew},
		Methods: object.Methods{
			{Name: "__delattr__", Params: "name, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return localSet(t, self, object.Args{args[0], {}})
			}},
			{Name: "__getattribute__", Params: "name, /", Func: localGet},
			{Name: "__setattr__", Params: "name, value, /", Func: localSet},
		},
	}
}

func localNew(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	if (len(args) > 1 || args[0].Present()) && class.Class().Lookup(t, "__init__") == object.ObjectType.Lookup(t, "__init__") {
		return object.Value{}, t.Raise(object.TypeError, "Initialization arguments are not supported")
	}
	l := object.New[local](t, class.Class())
	l.dicts, l.kwargs = t.NewDict(), args[0]
	if l.args, err = t.NewTuple(object.TupleType, args[1:]); err != nil {
		return object.Value{}, err
	}
	return l.Value(), l.admit(t)
}

// admit gives the current thread an empty dict.
func (l *local) admit(t *object.Thread) error {
	d, user := t.NewDict(), t.Strand()
	if err := l.dicts.Set(t, object.Int(user.ID), d.Value()); err != nil {
		return err
	}
	if !user.IsMain() {
		object.State[usedLocals](t).add(t, user.ID, l)
	}
	t.SetInstanceDict(l.Value(), d)
	l.user = user.ID
	return nil
}

// forget drops the dict of the current thread.
func (l *local) forget(t *object.Thread) {
	delete(object.State[usedLocals](t).byThread[t.Strand().ID], l)
	_, _ = l.dicts.Delete(t, object.Int(t.Strand().ID)) // A small int fails neither to hash nor to compare.
	if l.user == t.Strand().ID {
		l.user = 0
		t.SetInstanceDict(l.Value(), t.NewDict())
	}
}

func forgetLocals(t *object.Thread) {
	mark, used := t.Mark(), object.State[usedLocals](t)
	for l := range used.byThread[t.Strand().ID] {
		l.forget(t)
		t.Release(mark)
	}
	delete(used.byThread, t.Strand().ID)
}

// enter readies the local for the current thread, and converts the name of an attribute.
func (l *local) enter(t *object.Thread, name object.Value) (string, error) {
	text, err := t.AttrName(name)
	for id := t.Strand().ID; err == nil && l.user != id; { // Another thread may have used it during __init__.
		var d object.Value
		if d, err = l.dicts.Get(t, object.Int(id)); err != nil {
			break
		}
		if d.Present() {
			t.SetInstanceDict(l.Value(), d.Dict())
			l.user = id
		} else if err = l.admit(t); err == nil {
			err = l.initialize(t)
		}
	}
	return text, err
}

func (l *local) initialize(t *object.Thread) error {
	class := l.Value().Type()
	init := class.Lookup(t, "__init__")
	if init.Absent() || init == object.ObjectType.Lookup(t, "__init__") {
		return nil
	}
	bound, err := t.BindDescriptor(init, l.Value(), class)
	if err == nil {
		_, err = t.CallDict(bound, l.args.Tuple().Items, l.kwargs)
	}
	if err != nil {
		l.forget(t)
	}
	return err
}

func localGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := object.As[local](self).enter(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	v, err := t.GenericAttr(self, name)
	if v.Absent() && err == nil {
		err = t.NoAttribute(self, name)
	}
	return v, err
}

func localSet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := object.As[local](self).enter(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if name == "__dict__" {
		return object.Value{}, t.Raise(object.AttributeError, "'%s' object attribute '__dict__' is read-only", self.TypeName())
	}
	return object.None, t.GenericSetAttr(self, name, args[1])
}
