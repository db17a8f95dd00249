package decimal

import (
	"slices"
	"sync"

	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

var contextType = object.NewType("decimal.Context", object.Subclassable, object.ObjectType)

var roundingNames = [...]string{
	decimal.RoundUp: "ROUND_UP", decimal.RoundDown: "ROUND_DOWN", decimal.RoundCeiling: "ROUND_CEILING",
	decimal.RoundFloor: "ROUND_FLOOR", decimal.RoundHalfUp: "ROUND_HALF_UP", decimal.RoundHalfDown: "ROUND_HALF_DOWN",
	decimal.RoundHalfEven: "ROUND_HALF_EVEN", decimal.Round05Up: "ROUND_05UP",
}

type context struct {
	object.Native
	decimal.Context
	flags, traps         decimal.Signals
	flagsView, trapsView object.Value // Made on first use.
}

func contextClass() *object.Class {
	return &object.Class{
		Type: contextType,
		Doc:  "A precision, a rounding mode, limits on exponents, and which signals are raised or recorded.",
		New:  object.Method{Params: "*args, **kwargs", Func: contextNew},
		Methods: append(contextOperations(), object.Methods{
			{Name: "Etiny", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(object.As[context](self).Etiny()), nil
			}},
			{Name: "Etop", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(object.As[context](self).Etop()), nil
			}},
			{Name: "__copy__", Func: contextCopy},
			{Name: "__init__", Params: settingParams, Func: contextInit},
			{Name: "__reduce__", Func: contextReduce},
			{Name: "__repr__", Func: contextRepr},
			{Name: "__setattr__", Params: "name, value, /", Func: contextSetAttr},
			{Name: "canonical", Params: "x, /", Func: contextCanonical},
			{Name: "clear_flags", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				object.As[context](self).flags = 0
				return object.None, nil
			}},
			{Name: "clear_traps", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				object.As[context](self).traps = 0
				return object.None, nil
			}},
			{Name: "copy", Func: contextCopy},
			{Name: "create_decimal", Params: "num='0', /", Func: createDecimal},
			{Name: "create_decimal_from_float", Params: "f, /", Func: createDecimalFromFloat},
			{Name: "is_canonical", Params: "x, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				_, err := contextCanonical(t, self, args)
				return object.True, err
			}},
			{Name: "radix", Func: radix},
		}...),
		Getters: settings(),
	}
}

// settingParams names the attributes of a context, in the order of settings.
const settingParams = "prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None"

// scalarSettings is how many of them come before the sets of signals.
const scalarSettings = 6

var settings = sync.OnceValue(func() object.Getters {
	return object.Getters{
		limitSetting("prec", func(c *context) *int64 { return &c.Prec }, 1, decimal.MaxPrec, "[1, MAX_PREC]"),
		setting("rounding", func(t *object.Thread, c *context) (object.Value, error) {
			return stateOf(t).roundings[c.Rounding], nil
		}, func(t *object.Thread, c *context, v object.Value) error { return setRounding(t, &c.Rounding, v) }),
		limitSetting("Emin", func(c *context) *int64 { return &c.Emin }, decimal.MinEmin, 0, "[MIN_EMIN, 0]"),
		limitSetting("Emax", func(c *context) *int64 { return &c.Emax }, 0, decimal.MaxEmax, "[0, MAX_EMAX]"),
		switchSetting("capitals", func(c *context) *bool { return &c.Capitals }),
		switchSetting("clamp", func(c *context) *bool { return &c.Clamp }),
		signalsSetting("flags", func(c *context) (*decimal.Signals, *object.Value) { return &c.flags, &c.flagsView }),
		signalsSetting("traps", func(c *context) (*decimal.Signals, *object.Value) { return &c.traps, &c.trapsView }),
	}
})

func setting(name string, get func(*object.Thread, *context) (object.Value, error), set func(*object.Thread, *context, object.Value) error) object.Getter {
	return object.Getter{
		Name: name, Deletable: true,
		Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			return get(t, object.As[context](self))
		},
		Set: func(t *object.Thread, self, v object.Value) error {
			if v.Absent() {
				return t.Raise(object.AttributeError, "context attributes cannot be deleted")
			}
			return set(t, object.As[context](self), v)
		},
	}
}

// toInt64 converts an int, and nothing that merely has __index__.
func toInt64(t *object.Thread, v object.Value) (int64, error) {
	if !v.IsInt() {
		return 0, t.Raise(object.TypeError, "an integer is required")
	}
	n, fits := v.AsInt64()
	if !fits {
		return 0, t.Raise(object.OverflowError, "Python int too large to convert to C ssize_t")
	}
	return n, nil
}

func limitSetting(name string, field func(*context) *int64, low, high int64, shown string) object.Getter {
	return setting(name, func(_ *object.Thread, c *context) (object.Value, error) {
		return object.Int(*field(c)), nil
	}, func(t *object.Thread, c *context, v object.Value) error {
		n, err := toInt64(t, v)
		if err == nil && (n < low || n > high) {
			return t.Raise(object.ValueError, "valid range for %s is %s", name, shown)
		} else if err == nil {
			*field(c) = n
		}
		return err
	})
}

func switchSetting(name string, field func(*context) *bool) object.Getter {
	return setting(name, func(_ *object.Thread, c *context) (object.Value, error) {
		return bit(*field(c)), nil
	}, func(t *object.Thread, c *context, v object.Value) error {
		n, err := toInt64(t, v)
		if err == nil && n != 0 && n != 1 {
			return t.Raise(object.ValueError, "valid values for %s are 0 or 1", name)
		} else if err == nil {
			*field(c) = n == 1
		}
		return err
	})
}

// bit returns the int 0 or 1.
func bit(isSet bool) object.Value { return object.Int(object.Bool(isSet).Small()) }

func signalsSetting(name string, fields func(*context) (*decimal.Signals, *object.Value)) object.Getter {
	return setting(name, func(t *object.Thread, c *context) (_ object.Value, err error) {
		set, view := fields(c)
		if view.Absent() {
			*view, err = newSignalDict(t, c, set == &c.traps)
		}
		return *view, err
	}, func(t *object.Thread, c *context, v object.Value) error {
		given, err := signalsOfDict(t, v)
		if set, _ := fields(c); err == nil {
			*set = given
		}
		return err
	})
}

func setRounding(t *object.Thread, mode *decimal.Rounding, v object.Value) error {
	if v.Str() != nil {
		if i := slices.Index(roundingNames[:], v.Str().String()); i >= 0 {
			*mode = decimal.Rounding(i)
			return nil
		}
	}
	return t.Raise(object.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
}

// clone returns a copy of c as an instance of class.
func (c *context) clone(t *object.Thread, class *object.Type) *context {
	twin := object.New[context](t, class)
	twin.Context, twin.flags, twin.traps = c.Context, c.flags, c.traps
	return twin
}

func contextNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return stateOf(t).defaults.clone(t, class.Class()).Value(), nil
}

func contextInit(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	c := object.As[context](self)
	for i, v := range args {
		switch {
		case v.IsNone():
		case i < scalarSettings || v.List() == nil:
			err = settings()[i].Set(t, self, v)
		case i == scalarSettings:
			err = setSignals(t, &c.flags, v.List())
		default:
			err = setSignals(t, &c.traps, v.List())
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}

// contextSetAttr is object's, but for the words of its refusal, which do not speak of __dict__.
func contextSetAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.GenericSetAttr(self, name, args[1])
}

func contextCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.As[context](self).clone(t, contextType).Value(), nil
}

func contextReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[context](self)
	return t.Pair(self.Type().Value(), t.Tuple(
		object.Int(c.Prec), stateOf(t).roundings[c.Rounding], object.Int(c.Emin), object.Int(c.Emax), bit(c.Capitals), bit(c.Clamp),
		t.AdoptList(classesIn(signals[:], c.flags)).Value(), t.AdoptList(classesIn(signals[:], c.traps)).Value())), nil
}

func contextRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[context](self)
	return t.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=[%s], traps=[%s])",
		c.Prec, roundingNames[c.Rounding], c.Emin, c.Emax, bit(c.Capitals).Small(), bit(c.Clamp).Small(),
		signalNames(c.flags), signalNames(c.traps)), nil
}

func contextCanonical(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if object.As[number](args[0]) == nil {
		return object.Value{}, t.Raise(object.TypeError, "argument must be a Decimal")
	}
	return args[0], nil
}
