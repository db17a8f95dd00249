package decimal

import (
	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

// A bench is the run's Calc, with places for the operands that are small ints.
type bench struct {
	decimal.Calc
	operands [3]decimal.Number
}

// A work is one use of the bench. No Python runs between its start and its end.
type work struct {
	*bench
	t  *object.Thread
	in *context // Nil if nothing is signalled.
}

// exactWork starts what needs no context.
func exactWork(t *object.Thread) work { return work{&stateOf(t).bench, t, nil} }

func (s *state) workIn(t *object.Thread, c *context) work {
	s.bench.Context = c.Context
	return work{&s.bench, t, c}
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

// operand returns the value of a Decimal, or that of an int, which it keeps in the run's place for that position.
// A Number is too large for registers, and copying one that was just written is slow.
func (w work) operand(position int, v object.Value) *decimal.Number {
	if n := object.As[number](v); n != nil {
		return &n.Number
	}
	a := &w.operands[position]
	if small, fits := v.AsInt64(); fits {
		a.SetInt(small)
		return a
	}
	return new(w.FromBig(v.Big()))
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
	return newNumber(w.t, &a), nil
}

// text ends with a str.
func (w work) text(b []byte) (object.Value, error) {
	if err := w.end(); err != nil {
		return object.Value{}, err
	}
	return w.t.CopyStr(b), nil
}

// integer returns a finite number as an int.
func (w work) integer(a decimal.Number) object.Value {
	small, large := w.Int(a)
	if large != nil {
		return w.t.BigInt(large)
	}
	return object.Int(small)
}
