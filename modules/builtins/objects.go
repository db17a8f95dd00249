package builtins

import "github.com/gopy/gopy/object"

// localsSource is the part of the evaluator that knows the running function's variables.
type localsSource interface {
	Locals() (object.Value, error)
}

func ascii(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.ASCII(args[0])
}

func callable(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.Bool(t.Callable(args[0])), nil
}

func id(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.ID(args[0]), nil
}

func repr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.ReprValue(args[0])
}

func format(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if _, err := t.ToText(args[1], "format() argument 2"); err != nil {
		return object.Value{}, err
	}
	return t.Format(args[0], args[1])
}

func hashOf(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	h, err := t.Hash(args[0])
	return object.Int(h), err
}

func length(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.Len(args[0])
	return object.Int(n), err
}

func isinstance(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	ok, err := t.IsInstance(args[0], args[1])
	return object.Bool(ok), err
}

func issubclass(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	ok, err := t.IsSubclass(args[0], args[1])
	return object.Bool(ok), err
}

func getattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if args[2].Absent() {
		return t.GetAttr(args[0], name)
	}
	v, err := t.OptionalAttr(args[0], name)
	return v.Or(args[2]), err
}

func hasattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[1])
	if err != nil {
		return object.Value{}, err
	}
	v, err := t.OptionalAttr(args[0], name)
	return object.Bool(v.Present()), err
}

func setattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[1])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.SetAttr(args[0], name, args[2])
}

func delattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return setattr(t, object.Value{}, object.Args{args[0], args[1], {}})
}

func dir(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var names object.Value
	var err error
	if args[0].Present() {
		names, err = t.CallOptional(args[0], "__dir__")
	} else if names, err = vars(t, object.Value{}, args); err == nil {
		names, err = t.CallMethod(names, "keys")
	}
	if err != nil {
		return object.Value{}, err
	}
	if names.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "object does not provide __dir__")
	}
	return sorted(t, object.Value{}, object.Args{object.None, object.False, names})
}

func vars(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Absent() {
		return t.Runtime.(localsSource).Locals()
	}
	d, err := t.OptionalAttr(args[0], "__dict__")
	if d.Absent() && err == nil {
		return object.Value{}, t.Raise(object.TypeError, "vars() argument must have __dict__ attribute")
	}
	return d, err
}
