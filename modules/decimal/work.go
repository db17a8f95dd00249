package decimal

import (
	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

// A work is one use of the run's Calc. No Python runs between its start and its end.
type work struct {
	*decimal.Calc
	t  *object.Thread
	in *context // Nil if nothing is signalled.
}

// exactWork starts what needs no context.
func exactWork(t *object.Thread) work { return work{&stateOf(t).calc, t, nil} }

func (s *state) workIn(t *object.Thread, c *context) work {
	s.calc.Context = c.Context
	return work{&s.calc, t, c}
}

func currentWork(t *object.Thread) work {
	s := stateOf(t)
	return s.workIn(t, s.currentContext(t))
}

// chosenWork starts in the context that an optional argument stands for, once it has checked the operands.
func chosenWork(t *object.Thread, chosen object.Value, operands ...object.Value) (work, error) {
	s := stateOf(t)
	c, err := s.chosenContext(t, chosen)
	if err != nil {
		return work{}, err
	}
	for _, v := range operands {
		if !isOperand(v) {
			return work{}, unsupported(t, v)
		}
	}
	return s.workIn(t, c), nil
}

func unsupported(t *object.Thread, v object.Value) error {
	return t.Raise(object.TypeError, "conversion from %s to Decimal is not supported", v.TypeName())
}

func isOperand(v object.Value) bool { return v.Type() == numberType || v.IsInt() || v.IsA(numberType) }

// operand returns the value of a Decimal or an int.
func (w work) operand(v object.Value) decimal.Number {
	if n := object.As[number](v); n != nil {
		return n.Number
	}
	if small, fits := v.AsInt64(); fits {
		return decimal.FromInt(small)
	}
	return w.FromBig(v.Big())
}

// end returns the budget's error or that of a trap.
func (w work) end() error {
	conditions, err := w.End()
	if conditions == 0 || err != nil {
		return err
	}
	return w.in.signal(w.t, conditions)
}

// value ends with a result.
func (w work) value(v object.Value) (object.Value, error) {
	if err := w.end(); err != nil {
		return object.Value{}, err
	}
	return v, nil
}

// number ends with a Decimal.
func (w work) number(a decimal.Number) (object.Value, error) {
	if err := w.end(); err != nil {
		return object.Value{}, err
	}
	return newNumber(w.t, a), nil
}

// text ends with a str of ASCII.
func (w work) text(b []byte) (object.Value, error) {
	if err := w.end(); err != nil {
		return object.Value{}, err
	}
	return w.t.CopyASCII(b), nil
}

// integer returns a finite number as an int.
func (w work) integer(a decimal.Number) object.Value {
	small, large := w.Int(a)
	if large != nil {
		return w.t.BigInt(large)
	}
	return object.Int(small)
}
