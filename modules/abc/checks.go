package abc

import "github.com/gopy/gopy/object"

var verdictsType = object.NewType("_abc._abc_data", 0, object.ObjectType)

// verdicts is the _abc_impl of an abstract class: what it has said of other classes.
type verdicts struct {
	object.Native
	// byAddress keeps no class alive. A value is True, or the number of registrations at which the answer was no.
	byAddress *object.Dict
}

// maxVerdicts is the size at which they are forgotten, since nothing removes those of dead classes.
const maxVerdicts = 4096

// registrations counts the calls of register in a run, each of which may turn any no into a yes.
type registrations struct{ count int }

func cacheToken(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Int(object.State[registrations](t).count), nil
}

func noteRegistration(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	object.State[registrations](t).count++
	return object.None, nil
}

func verdictsOf(t *object.Thread, v object.Value) (*verdicts, error) {
	class, err := classOf(t, v)
	if err != nil {
		return nil, err
	}
	impl := class.Lookup(t, "_abc_impl")
	if impl.Absent() {
		return nil, t.NoAttribute(v, "_abc_impl")
	} else if known := object.As[verdicts](impl); known != nil {
		return known, nil
	}
	return nil, t.Raise(object.TypeError, "_abc_impl is set to a wrong type")
}

func clearVerdicts(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	known, err := verdictsOf(t, args[0])
	if err == nil {
		known.byAddress = nil
	}
	return object.None, err
}

// recall returns True, False, or the zero Value if there is no verdict that still holds.
func (known *verdicts) recall(t *object.Thread, class object.Value) (object.Value, error) {
	if known.byAddress == nil {
		return object.Value{}, nil
	}
	switch verdict, err := known.byAddress.Get(t, object.Int(t.Address(class))); {
	case verdict == object.True:
		return verdict, nil
	case verdict == object.Int(object.State[registrations](t).count):
		return object.False, nil
	default:
		return object.Value{}, err
	}
}

func isInstance(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	class, actual := args[0], args[1].Type()
	known, err := verdictsOf(t, class)
	if err != nil {
		return object.Value{}, err
	}
	t.Push(known.Value())
	t.Push(actual.Value())
	claimed, err := t.GetAttr(args[1], "__class__")
	if err != nil {
		return object.Value{}, err
	}
	if claimed != actual.Value() {
		verdict, err := t.CallMethod(class, "__subclasscheck__", claimed)
		if err != nil {
			return object.Value{}, err
		}
		if yes, err := t.Truth(verdict); yes || err != nil {
			return verdict, err
		}
	}
	if verdict, err := known.recall(t, actual.Value()); verdict.Present() || err != nil {
		return verdict, err
	}
	return t.CallMethod(class, "__subclasscheck__", actual.Value())
}

func isSubclass(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	class, subclass := args[0], args[1]
	if subclass.Class() == nil {
		return object.Value{}, t.Raise(object.TypeError, "issubclass() arg 1 must be a class")
	}
	known, err := verdictsOf(t, class)
	if err != nil {
		return object.Value{}, err
	}
	if verdict, err := known.recall(t, subclass); verdict.Present() || err != nil {
		return verdict, err
	}
	t.Push(known.Value())
	record := object.Int(object.State[registrations](t).count)
	yes, err := decide(t, class, subclass)
	if err != nil {
		return object.Value{}, err
	} else if yes {
		record = object.True
	}
	if known.byAddress == nil || known.byAddress.Len() >= maxVerdicts {
		known.byAddress = t.SmallDict(1)
	}
	return object.Bool(yes), known.byAddress.Set(t, object.Int(t.Address(subclass)), record)
}

// decide asks the hook, the ancestors of subclass, the classes that are registered, and then those below class.
func decide(t *object.Thread, class, subclass object.Value) (bool, error) {
	switch verdict, err := t.CallMethod(class, "__subclasshook__", subclass); {
	case err != nil || verdict.IsBool():
		return verdict == object.True, err
	case verdict != object.NotImplemented:
		return false, t.Raise(object.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented")
	}
	if yes, err := t.PlainIsSubclass(subclass, class); yes || err != nil {
		return yes, err
	}
	if virtual := class.Class().OwnAttr(t, "_abc_virtual"); virtual.Present() {
		if yes, err := isBelowAny(t, subclass, virtual); yes || err != nil {
			return yes, err
		}
	}
	children, err := t.CallMethod(class, "__subclasses__")
	if err != nil {
		return false, err
	} else if children.List() == nil {
		return false, t.Raise(object.TypeError, "__subclasses__() must return a list")
	}
	return isBelowAny(t, subclass, children)
}

func isBelowAny(t *object.Thread, subclass, classes object.Value) (yes bool, err error) {
	err = t.Each(classes, func(class object.Value) (err error) {
		if yes, err = t.IsSubclass(subclass, class); yes && err == nil {
			return object.ErrBreak
		}
		return err
	})
	return yes, err
}
