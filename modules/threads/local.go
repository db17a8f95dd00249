package threads

import "github.com/gopy/gopy/object"

var localType = object.NewType("_thread._local", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

// A local takes the dict of whichever thread uses it as its __dict__.
type local struct {
	object.Native
	args, kwargs object.Value
	dicts        *object.Dict // By the thread's ID.
	user         int          // The thread whose dict it has now.
}

// usedLocals lists those that have a dict of a thread other than the main one.
type usedLocals struct{ all []*local }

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
	if (len(args) > 1 || args[0].Present()) && t.Lookup(class.Class(), "__init__") == t.Lookup(object.ObjectType, "__init__") {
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
	if !user.IsMain() {
		used := object.StrandState[usedLocals](t)
		t.Account(object.ValueBytes)
		used.all = append(used.all, l)
	}
	if err := l.dicts.Set(t, object.Int(user.ID), d.Value()); err != nil {
		return err
	}
	t.SetInstanceDict(l.Value(), d)
	l.user = user.ID
	return nil
}

// forget drops the dict of the current thread.
func (l *local) forget(t *object.Thread) {
	_, _ = l.dicts.Delete(t, object.Int(t.Strand().ID)) // A small int fails neither to hash nor to compare.
	if l.user == t.Strand().ID {
		l.user = 0
		t.SetInstanceDict(l.Value(), t.NewDict())
	}
}

func forgetLocals(t *object.Thread) {
	mark := t.Mark()
	for _, l := range object.StrandState[usedLocals](t).all {
		l.forget(t)
		t.Release(mark)
	}
}

// enter readies the local for the current thread, and converts the name of an attribute.
func (l *local) enter(t *object.Thread, name object.Value) (string, error) {
	text, err := t.AttrName(name)
	for id := t.Strand().ID; err == nil && l.user != id; { // Another thread may have used it during __init__.
		if d, _ := l.dicts.QuickGet(t, object.Int(id)); d.Present() {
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
	init := t.Lookup(class, "__init__")
	if init.Absent() || init == t.Lookup(object.ObjectType, "__init__") {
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
