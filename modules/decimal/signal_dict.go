package decimal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

// A signalDict is a view of the flags or the traps of a context. Its class also inherits from MutableMapping.
type signalDict struct {
	object.Native
	owner   *context
	isTraps bool
}

func signalDictClass() *object.Class {
	return &object.Class{
		Type: signalDictType, Hidden: true,
		New: object.Method{Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Value{}, t.Raise(object.ValueError, "invalid signal dict")
		}},
		Methods: append(object.Comparisons(signalDictCompare), object.Methods{
			{Name: "__delitem__", Params: "key, /", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Value{}, t.Raise(object.ValueError, "signal keys cannot be deleted")
			}},
			{Name: "__getitem__", Params: "key, /", Func: signalDictGet},
			{Name: "__iter__", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.Iter(t.Tuple(classesIn(signals[:], ^decimal.Signals(0))...))
			}},
			{Name: "__len__", Func: func(*object.Thread, object.Value, object.Args) (object.Value, error) {
				return object.Int(len(signals)), nil
			}},
			{Name: "__repr__", Func: signalDictRepr},
			{Name: "__setitem__", Params: "key, value, /", Func: signalDictSet},
			{Name: "copy", Func: signalDictCopy},
		}...),
	}
}

func (d *signalDict) set() *decimal.Signals {
	if d.isTraps {
		return &d.owner.traps
	}
	return &d.owner.flags
}

func newSignalDict(t *object.Thread, owner *context, isTraps bool) (object.Value, error) {
	s := stateOf(t)
	if s.signalDictClass == nil {
		mapping, err := t.ImportFrom("collections.abc", "MutableMapping")
		if err != nil {
			return object.Value{}, err
		}
		namespace := t.NewDict()
		if err := namespace.SetStr(t, "__module__", t.Str("abc")); err != nil {
			return object.Value{}, err
		}
		class, err := t.Call(object.TypeType.Value(), t.Str("SignalDict"), t.Tuple(signalDictType.Value(), mapping), namespace.Value())
		if err != nil {
			return object.Value{}, err
		}
		if class.Class() == nil || class.Class().BuiltinBase() != signalDictType {
			return object.Value{}, t.Raise(object.TypeError, "collections.abc.MutableMapping has been replaced")
		}
		s.signalDictClass = class.Class()
	}
	d := object.New[signalDict](t, s.signalDictClass)
	d.owner, d.isTraps = owner, isTraps
	return d.Value(), nil
}

func signalDictGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	bit, err := signalOf(t, args[0])
	return object.Bool(*object.As[signalDict](self).set()&bit != 0), err
}

func signalDictSet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	bit, err := signalOf(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	isSet, err := t.Truth(args[1])
	if set := object.As[signalDict](self).set(); isSet {
		*set |= bit
	} else if err == nil {
		*set &^= bit
	}
	return object.None, err
}

func signalDictCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if c != object.Eq && c != object.Ne || other.Dict() == nil && object.As[signalDict](other) == nil {
		return object.NotImplemented, nil
	}
	set, err := signalsOfDict(t, other)
	if object.IsRaised(err, object.KeyError) {
		return object.NotImplemented, nil
	}
	isSame := slices.Equal(classesIn(signals[:], set), classesIn(signals[:], *object.As[signalDict](self).set()))
	return object.Bool(isSame == (c == object.Eq)), err
}

func signalDictCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d, set := t.NewDict(), *object.As[signalDict](self).set()
	for _, each := range signals {
		if err := d.Set(t, each.class.Value(), object.Bool(set&each.bit != 0)); err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), nil
}

func signalDictRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var items []string
	for _, each := range signals {
		shown := "False"
		if *object.As[signalDict](self).set()&each.bit != 0 {
			shown = "True"
		}
		items = append(items, fmt.Sprintf("<class '%s'>:%s", each.class.FullName, shown))
	}
	return t.Sprintf("{%s}", strings.Join(items, ", ")), nil
}
