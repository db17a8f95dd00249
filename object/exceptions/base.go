package exceptions

import (
	"slices"

	"github.com/gopy/gopy/object"
)

const anyArguments = "*args, **kwargs"

func baseClass() *object.Class {
	return &object.Class{
		Type: object.BaseException,
		Doc:  "The base of every exception.",
		New:  object.Method{Params: anyArguments, Func: baseNew},
		Methods: object.Methods{
			initializer(nil),
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return reduceWith(t, self, self.Exception().Args.Value())
			}},
			{Name: "__repr__", Func: baseRepr},
			{Name: "__setstate__", Params: "state, /", Func: baseSetState},
			{Name: "__str__", Func: baseStr},
			{Name: "add_note", Params: "note, /", Func: baseAddNote},
			{Name: "with_traceback", Params: "traceback, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self, setTraceback(t, self, args[0])
			}},
		},
		Getters: object.Getters{
			{Name: "__cause__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return orNone(self.Exception().Cause), nil
			}, Set: setCause, Deletable: true},
			{Name: "__context__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return orNone(self.Exception().Context), nil
			}, Set: setContext, Deletable: true},
			{Name: "__suppress_context__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Bool(self.Exception().SuppressContext), nil
			}, Set: setSuppressContext},
			{Name: "__traceback__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return self.Exception().Traceback.Or(object.None), nil
			}, Set: setTraceback, Deletable: true},
			{Name: "args", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return self.Exception().Args.Value(), nil
			}, Set: setArgs, Deletable: true},
		},
	}
}

func baseNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	tuple, err := t.NewTuple(object.TupleType, args[1:])
	if err != nil {
		return object.Value{}, err
	}
	return t.NewException(class.Class(), tuple.Tuple()).Value(), nil
}

func storeArgs(t *object.Thread, e *object.Exception, args []object.Value) error {
	if slices.Equal(e.Args.Items, args) {
		return nil
	}
	tuple, err := t.NewTuple(object.TupleType, args)
	if err != nil {
		return err
	}
	e.Args = tuple.Tuple()
	return nil
}

// initializer returns an __init__ that stores its arguments, and then calls fill if that is not nil.
func initializer(fill func(t *object.Thread, e *object.Exception, args []object.Value) error) object.Method {
	return object.Method{Name: "__init__", Params: anyArguments, Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if args[0].Present() {
			return object.Value{}, t.Raise(object.TypeError, "%s() takes no keyword arguments", self.TypeName())
		}
		if err := storeArgs(t, self.Exception(), args[1:]); err != nil || fill == nil {
			return object.None, err
		}
		return object.None, fill(t, self.Exception(), args[1:])
	}}
}

func baseStr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	switch all := self.Exception().Args; len(all.Items) {
	case 0:
		return object.EmptyStr, nil
	case 1:
		return t.StrValue(all.Items[0])
	default:
		return t.StrValue(all.Value())
	}
}

func baseRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	all, b := self.Exception().Args, t.NewBuilder()
	b.Add(self.Type().Name)
	if len(all.Items) != 1 {
		if err := b.AddRepr(all.Value()); err != nil {
			return object.Value{}, err
		}
		return b.Str()
	}
	b.Add("(")
	if err := b.AddRepr(all.Items[0]); err != nil {
		return object.Value{}, err
	}
	b.Add(")")
	return b.Str()
}

// reduceWith returns the recipe for an exception whose state includes the named fields that are set.
func reduceWith(t *object.Thread, self, args object.Value, fields ...string) (object.Value, error) {
	t.Push(args)
	state, err := t.InstanceDict(self).Copy(t)
	if err != nil {
		return object.Value{}, err
	}
	for _, name := range fields {
		v, err := t.GetAttr(self, name)
		if err != nil {
			return object.Value{}, err
		}
		if v.Given() {
			if err := state.SetStr(t, name, v); err != nil {
				return object.Value{}, err
			}
		}
	}
	if state.Len() == 0 {
		return t.Tuple(self.Type().Value(), args), nil
	}
	return t.Tuple(self.Type().Value(), args, state.Value()), nil
}

func baseSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return object.None, nil
	}
	if args[0].Dict() == nil {
		return object.Value{}, t.Raise(object.TypeError, "state is not a dictionary")
	}
	for key, v := range args[0].Dict().All() {
		name, err := t.AttrName(key)
		if err != nil {
			return object.Value{}, err
		}
		if err := t.SetAttr(self, name, v); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}

func baseAddNote(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "note must be a str, not '%s'", args[0].TypeName())
	}
	notes, err := t.OptionalAttr(self, "__notes__")
	if err != nil {
		return object.Value{}, err
	}
	if notes.Absent() {
		notes = t.NewList().Value()
		if err := t.SetAttr(self, "__notes__", notes); err != nil {
			return object.Value{}, err
		}
	}
	if notes.List() == nil {
		return object.Value{}, t.Raise(object.TypeError, "Cannot add note: __notes__ is not a list")
	}
	return object.None, notes.List().Append(t, args[0])
}

func orNone(e *object.Exception) object.Value {
	if e == nil {
		return object.None
	}
	return e.Value()
}

func checkLink(t *object.Thread, v object.Value, link string) error {
	if v.Absent() {
		return t.Raise(object.TypeError, "__%s__ may not be deleted", link)
	}
	if !v.IsNone() && v.Exception() == nil {
		return t.Raise(object.TypeError, "exception %s must be None or derive from BaseException", link)
	}
	return nil
}

func setCause(t *object.Thread, self, v object.Value) error {
	if err := checkLink(t, v, "cause"); err != nil {
		return err
	}
	self.Exception().Cause, self.Exception().SuppressContext = v.Exception(), true
	return nil
}

func setContext(t *object.Thread, self, v object.Value) error {
	if err := checkLink(t, v, "context"); err != nil {
		return err
	}
	self.Exception().Context = v.Exception()
	return nil
}

func setSuppressContext(t *object.Thread, self, v object.Value) error {
	if !v.IsBool() {
		return t.Raise(object.TypeError, "attribute value type must be bool")
	}
	self.Exception().SuppressContext = v == object.True
	return nil
}

func setTraceback(t *object.Thread, self, v object.Value) error {
	switch {
	case v.Absent():
		return t.Raise(object.TypeError, "__traceback__ may not be deleted")
	case v.IsNone():
		v = object.Value{}
	case !v.Type().Builtin() || v.TypeName() != "traceback":
		return t.Raise(object.TypeError, "__traceback__ must be a traceback or None")
	}
	self.Exception().Traceback = v
	return nil
}

func setArgs(t *object.Thread, self, v object.Value) error {
	if v.Absent() {
		return t.Raise(object.TypeError, "args may not be deleted")
	}
	items, err := t.Items(v)
	if err != nil {
		return err
	}
	return storeArgs(t, self.Exception(), items)
}
