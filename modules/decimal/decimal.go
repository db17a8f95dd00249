// Package decimal is Python's decimal module. It is not for importing from outside this module.
package decimal

import (
	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/modules/contextvars"
	"github.com/gopy/gopy/object"
)

// Module describes decimal.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "decimal",
		Doc:  "Decimal floating point.",
		Functions: object.Methods{
			{Name: "getcontext", Func: getContext},
			{Name: "localcontext", Params: "ctx=None, " + settingParams, Func: localContext},
			{Name: "setcontext", Params: "c, /", Func: setContext},
		},
		Classes: append(signalClasses(), numberClass(), contextClass(), blockClass(), signalDictClass()),
		Init:    initialize,
	}
}

type state struct {
	calc                      decimal.Calc
	current                   object.Value // The ContextVar.
	defaults, basic, extended *context
	roundings                 [len(roundingNames)]object.Value
	tupleClass                object.Value
	signalDictClass           *object.Type // Made on first use.
}

// stateOf returns the run's state, which is the same however often the module is imported.
func stateOf(t *object.Thread) *state {
	s := object.State[state](t)
	if s.defaults == nil {
		s.start(t)
	}
	return s
}

func (s *state) start(t *object.Thread) {
	const grave = decimal.AnyInvalid | decimal.DivisionByZero | decimal.Overflow
	template := func(prec int64, mode decimal.Rounding, traps decimal.Signals) *context {
		c := object.New[context](t, contextType)
		c.Context, c.traps = decimal.Context{Prec: prec, Emin: -999999, Emax: 999999, Rounding: mode, Capitals: true}, traps
		return c
	}
	s.calc.Meter, s.current = t, contextvars.NewVariable(t, "current_context")
	s.defaults = template(28, decimal.RoundHalfEven, grave)
	s.basic = template(9, decimal.RoundHalfUp, grave|decimal.Clamped|decimal.Underflow)
	s.extended = template(9, decimal.RoundHalfEven, 0)
	for mode, name := range roundingNames {
		s.roundings[mode] = t.Str(name)
	}
}

func initialize(t *object.Thread, m *object.Module) error {
	s := stateOf(t)
	for mode, name := range roundingNames {
		m.Add(t, name, s.roundings[mode])
	}
	m.Add(t, "BasicContext", s.basic.Value())
	m.Add(t, "DefaultContext", s.defaults.Value())
	m.Add(t, "ExtendedContext", s.extended.Value())
	m.Add(t, "HAVE_CONTEXTVAR", object.True)
	m.Add(t, "HAVE_THREADS", object.True)
	m.Add(t, "MAX_EMAX", object.Int[int64](decimal.MaxEmax))
	m.Add(t, "MAX_PREC", object.Int[int64](decimal.MaxPrec))
	m.Add(t, "MIN_EMIN", object.Int[int64](decimal.MinEmin))
	m.Add(t, "MIN_ETINY", object.Int[int64](decimal.MinEtiny))
	m.Add(t, "__version__", t.Str("1.70"))
	tuple, err := s.decimalTuple(t)
	if err != nil {
		return err
	}
	m.Add(t, "DecimalTuple", tuple)
	abstract, err := t.ImportFrom("numbers", "Number")
	if err == nil {
		_, err = t.CallMethod(abstract, "register", numberType.Value())
	}
	return err
}

func (s *state) decimalTuple(t *object.Thread) (object.Value, error) {
	if s.tupleClass.Present() {
		return s.tupleClass, nil
	}
	namedTuple, err := t.ImportFrom("collections", "namedtuple")
	if err != nil {
		return object.Value{}, err
	}
	args := []object.Value{t.Str("DecimalTuple"), t.Str("sign digits exponent"), t.Str("decimal")}
	s.tupleClass, err = t.CallNamed(namedTuple, args, []string{"module"})
	return s.tupleClass, err
}
