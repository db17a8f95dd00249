package decimal

import (
	"cmp"
	"strings"

	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

var (
	baseError      = object.NewExceptionType("decimal.DecimalException", object.ArithmeticError)
	invalidError   = object.NewExceptionType("decimal.InvalidOperation", baseError)
	inexactError   = object.NewExceptionType("decimal.Inexact", baseError)
	roundedError   = object.NewExceptionType("decimal.Rounded", baseError)
	subnormalError = object.NewExceptionType("decimal.Subnormal", baseError)
	contextError   = object.NewExceptionType("decimal.InvalidContext", invalidError)

	signalDictType = object.NewType("decimal.SignalDictMixin", object.Subclassable, object.ObjectType)
)

type condition struct {
	bit   decimal.Signals
	class *object.Type
}

// signals are the keys of flags and traps, the gravest first.
var signals = [...]condition{
	{decimal.AnyInvalid, invalidError},
	{decimal.FloatOperation, object.NewExceptionType("decimal.FloatOperation", baseError, object.TypeError)},
	{decimal.DivisionByZero, object.NewExceptionType("decimal.DivisionByZero", baseError, object.ZeroDivisionError)},
	{decimal.Overflow, object.NewExceptionType("decimal.Overflow", inexactError, roundedError)},
	{decimal.Underflow, object.NewExceptionType("decimal.Underflow", inexactError, roundedError, subnormalError)},
	{decimal.Subnormal, subnormalError},
	{decimal.Inexact, inexactError},
	{decimal.Rounded, roundedError},
	{decimal.Clamped, object.NewExceptionType("decimal.Clamped", baseError)},
}

// invalidKinds are the conditions that signal InvalidOperation.
var invalidKinds = [...]condition{
	{decimal.InvalidOperation, invalidError},
	{decimal.ConversionSyntax, object.NewExceptionType("decimal.ConversionSyntax", invalidError)},
	{decimal.DivisionImpossible, object.NewExceptionType("decimal.DivisionImpossible", invalidError)},
	{decimal.DivisionUndefined, object.NewExceptionType("decimal.DivisionUndefined", invalidError, object.ZeroDivisionError)},
}

func signalClasses() []*object.Class {
	classes := []*object.Class{{Type: baseError}, {Type: contextError}}
	for _, each := range append(signals[1:], invalidKinds[:]...) {
		classes = append(classes, &object.Class{Type: each.class})
	}
	return classes
}

// classesIn returns the class of each of conditions that is in set.
func classesIn(conditions []condition, set decimal.Signals) (classes []object.Value) {
	for _, each := range conditions {
		if set&each.bit != 0 {
			classes = append(classes, each.class.Value())
		}
	}
	return classes
}

// signal sets the flags for conditions, and raises the gravest that is trapped.
func (c *context) signal(t *object.Thread, conditions decimal.Signals) error {
	if c.flags |= conditions; conditions&c.traps == 0 {
		return nil
	}
	trapped := classesIn(signals[:], conditions&c.traps)
	class := trapped[0].Class()
	if class == invalidError {
		trapped = append(classesIn(invalidKinds[:], conditions), trapped[1:]...)
	}
	return t.RaiseWith(class, t.AdoptList(trapped).Value())
}

// signalNames lists a set as the repr of a context does.
func signalNames(set decimal.Signals) string {
	var names []string
	for bit := decimal.Clamped; bit <= decimal.Underflow; bit <<= 1 {
		for _, each := range signals {
			if set&bit&each.bit != 0 {
				names, set = append(names, each.class.Name), set&^each.bit
			}
		}
	}
	return strings.Join(names, ", ")
}

func signalOf(t *object.Thread, key object.Value) (decimal.Signals, error) {
	for _, each := range signals {
		if key == each.class.Value() {
			return each.bit, nil
		}
	}
	return 0, t.Raise(object.KeyError, "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"+
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]")
}

func setSignals(t *object.Thread, set *decimal.Signals, list *object.List) error {
	var given decimal.Signals
	for _, item := range list.Items {
		bit, err := signalOf(t, item)
		if err = cmp.Or(err, t.Spend(1)); err != nil {
			return err
		}
		given |= bit
	}
	*set = given
	return nil
}

// signalsOfDict reads a SignalDict, or a dict that has the same keys.
func signalsOfDict(t *object.Thread, v object.Value) (set decimal.Signals, err error) {
	if d := object.As[signalDict](v); d != nil {
		return *d.set(), nil
	}
	if v.Dict() == nil {
		return 0, t.Raise(object.TypeError, "argument must be a signal dict")
	}
	for _, each := range signals {
		item, err := v.Dict().Get(t, each.class.Value())
		if err != nil {
			return 0, err
		}
		if item.Absent() || v.Dict().Len() != len(signals) {
			return 0, t.Raise(object.KeyError, "invalid signal dict")
		}
		if isSet, err := t.Truth(item); err != nil {
			return 0, err
		} else if isSet {
			set |= each.bit
		}
	}
	return set, nil
}
