package decimal

import (
	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

// An operation is a method of Context, and usually one of Decimal too.
type operation struct {
	name  string
	arity int
	// params are those of Decimal's method, whose last is the context, if it takes one; or onlyContext.
	params string
	apply  func(w work, a, b, c decimal.Number) (object.Value, error)
}

const (
	onlyContext  = "-"
	withNothing  = ""
	withContext  = "context=None"
	withOther    = "other, context=None"
	withRounding = "rounding=None, context=None"
)

type calc = decimal.Calc

func unary(name, params string, f func(*calc, decimal.Number) decimal.Number) operation {
	return operation{name, 1, params, func(w work, a, _, _ decimal.Number) (object.Value, error) { return w.number(f(w.Calc, a)) }}
}

func binary(name, params string, f func(*calc, decimal.Number, decimal.Number) decimal.Number) operation {
	return operation{name, 2, params, func(w work, a, b, _ decimal.Number) (object.Value, error) { return w.number(f(w.Calc, a, b)) }}
}

func predicate(name, params string, f func(*calc, decimal.Number) bool) operation {
	return operation{name, 1, params, func(w work, a, _, _ decimal.Number) (object.Value, error) {
		return w.value(object.Bool(f(w.Calc, a)))
	}}
}

func hasForm(name string, form decimal.Form) operation {
	return predicate(name, withNothing, func(_ *calc, a decimal.Number) bool { return a.Form() == form })
}

func notation(name, params string, engineering bool) operation {
	return operation{name, 1, params, func(w work, a, _, _ decimal.Number) (object.Value, error) {
		var room [shortText]byte
		return w.text(w.AppendText(room[:0], a, engineering))
	}}
}

func operations() []operation {
	return []operation{
		unary("_apply", onlyContext, (*calc).Fit),
		unary("abs", onlyContext, (*calc).Abs),
		binary("add", onlyContext, (*calc).Add),
		binary("compare", withOther, (*calc).Compare),
		binary("compare_signal", withOther, (*calc).CompareSignal),
		binary("compare_total", withOther, (*calc).CompareTotal),
		binary("compare_total_mag", withOther, (*calc).CompareTotalMag),
		unary("copy_abs", withNothing, func(_ *calc, a decimal.Number) decimal.Number { return a.WithSign(false) }),
		unary("copy_decimal", onlyContext, func(_ *calc, a decimal.Number) decimal.Number { return a }),
		unary("copy_negate", withNothing, func(_ *calc, a decimal.Number) decimal.Number { return a.WithSign(!a.Negative()) }),
		binary("copy_sign", withOther, func(_ *calc, a, b decimal.Number) decimal.Number { return a.WithSign(b.Negative()) }),
		binary("divide", onlyContext, (*calc).Divide),
		binary("divide_int", onlyContext, (*calc).DivideInt),
		{"divmod", 2, onlyContext, func(w work, a, b, _ decimal.Number) (object.Value, error) { return w.divMod(a, b) }},
		unary("exp", withContext, (*calc).Exp),
		{"fma", 3, "other, third, context=None", func(w work, a, b, c decimal.Number) (object.Value, error) { return w.number(w.FMA(a, b, c)) }},
		hasForm("is_finite", decimal.Finite),
		hasForm("is_infinite", decimal.Infinite),
		predicate("is_nan", withNothing, func(_ *calc, a decimal.Number) bool { return a.IsNaN() }),
		predicate("is_normal", withContext, (*calc).IsNormal),
		hasForm("is_qnan", decimal.QuietNaN),
		predicate("is_signed", withNothing, func(_ *calc, a decimal.Number) bool { return a.Negative() }),
		hasForm("is_snan", decimal.SignalingNaN),
		predicate("is_subnormal", withContext, (*calc).IsSubnormal),
		predicate("is_zero", withNothing, func(_ *calc, a decimal.Number) bool { return a.IsZero() }),
		unary("ln", withContext, (*calc).Ln),
		unary("log10", withContext, (*calc).Log10),
		unary("logb", withContext, (*calc).Logb),
		binary("logical_and", withOther, (*calc).And),
		unary("logical_invert", withContext, (*calc).Invert),
		binary("logical_or", withOther, (*calc).Or),
		binary("logical_xor", withOther, (*calc).Xor),
		binary("max", withOther, (*calc).Max),
		binary("max_mag", withOther, (*calc).MaxMag),
		binary("min", withOther, (*calc).Min),
		binary("min_mag", withOther, (*calc).MinMag),
		unary("minus", onlyContext, (*calc).Minus),
		binary("multiply", onlyContext, (*calc).Multiply),
		unary("next_minus", withContext, (*calc).NextMinus),
		unary("next_plus", withContext, (*calc).NextPlus),
		binary("next_toward", withOther, (*calc).NextToward),
		unary("normalize", withContext, (*calc).Normalize),
		{"number_class", 1, withContext, func(w work, a, _, _ decimal.Number) (object.Value, error) { return w.value(w.t.Str(w.Class(a))) }},
		unary("plus", onlyContext, (*calc).Plus),
		binary("quantize", "exp, "+withRounding, (*calc).Quantize),
		binary("remainder", onlyContext, (*calc).Remainder),
		binary("remainder_near", withOther, (*calc).RemainderNear),
		binary("rotate", withOther, (*calc).Rotate),
		{"same_quantum", 2, withOther, func(w work, a, b, _ decimal.Number) (object.Value, error) {
			return w.value(object.Bool(decimal.SameQuantum(a, b)))
		}},
		binary("scaleb", withOther, (*calc).Scaleb),
		binary("shift", withOther, (*calc).Shift),
		unary("sqrt", withContext, (*calc).Sqrt),
		binary("subtract", onlyContext, (*calc).Subtract),
		notation("to_eng_string", withContext, true),
		unary("to_integral", withRounding, (*calc).ToIntegral),
		unary("to_integral_exact", withRounding, (*calc).ToIntegralExact),
		unary("to_integral_value", withRounding, (*calc).ToIntegral),
		notation("to_sci_string", onlyContext, false),
	}
}

func contextOperations() object.Methods {
	methods := object.Methods{{Name: "power", Params: "a, b, modulo=None", Func: contextPower}}
	for _, op := range operations() {
		params := "x, y, z, "[:3*op.arity] + "/"
		methods = append(methods, object.Method{Name: op.name, Params: params, Func: op.ofContext})
	}
	return methods
}

func numberOperations() (methods object.Methods) {
	for _, op := range operations() {
		if op.params != onlyContext {
			methods = append(methods, object.Method{Name: op.name, Params: op.params, Func: op.ofNumber})
		}
	}
	return methods
}

func (op *operation) ofContext(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w, err := chosenWork(t, self, args...)
	if err != nil {
		return object.Value{}, err
	}
	return op.on(w, args[0], args[1:])
}

func (op *operation) ofNumber(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if len(args) == 0 {
		return op.on(exactWork(t), self, nil)
	}
	operands, options := args[:op.arity-1], args[op.arity-1:]
	w, err := chosenWork(t, options[len(options)-1], operands...)
	if err == nil && len(options) > 1 && options[0].Given() {
		err = setRounding(t, &w.Rounding, options[0])
	}
	if err != nil {
		return object.Value{}, err
	}
	return op.on(w, self, operands)
}

func (op *operation) on(w work, first object.Value, others []object.Value) (object.Value, error) {
	var rest [2]decimal.Number
	for i, v := range others {
		rest[i] = w.operand(v)
	}
	return op.apply(w, w.operand(first), rest[0], rest[1])
}

func (w work) divMod(a, b decimal.Number) (object.Value, error) {
	return w.value(w.t.Pair(newNumber(w.t, w.DivideInt(a, b)), newNumber(w.t, w.Remainder(a, b))))
}

func contextPower(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	operands := args
	if args[2].IsNone() {
		operands = args[:2]
	}
	w, err := chosenWork(t, self, operands...)
	if err != nil {
		return object.Value{}, err
	}
	return w.power(args[0], args[1], args[2])
}

func (w work) power(a, b, modulus object.Value) (object.Value, error) {
	if modulus.IsNone() {
		return w.number(w.Power(w.operand(a), w.operand(b)))
	}
	return w.number(w.PowerMod(w.operand(a), w.operand(b), w.operand(modulus)))
}
