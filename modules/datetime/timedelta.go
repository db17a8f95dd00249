package datetime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

const maxDays = 999_999_999

// A span is a duration, normal if only its days can be negative.
type span struct{ days, seconds, micros int64 }

func (s span) normal() span {
	carry, micros := divMod(s.micros, microsPerSecond)
	days, seconds := divMod(s.seconds+carry, secondsPerDay)
	return span{s.days + days, seconds, micros}
}

func (s span) negated() span { return span{-s.days, -s.seconds, -s.micros} }

// small returns the microseconds in a span of less than about 290,000 years.
func (s span) small() int64 { return (s.days*secondsPerDay+s.seconds)*microsPerSecond + s.micros }

// total returns the microseconds in a span, as an int.
func (s span) total(t *object.Thread) (object.Value, error) {
	if max(s.days, -s.days) < math.MaxInt64/microsPerDay-1 {
		return object.Int(s.small()), nil
	}
	c := calculator{t: t}
	total := c.do(object.Add, c.do(object.Mul, object.Int(s.days), object.Int[int64](microsPerDay)), object.Int(span{0, s.seconds, s.micros}.small()))
	return total, c.err
}

// A calculator does Python's arithmetic, and keeps the first error.
type calculator struct {
	t   *object.Thread
	err error
}

func (c *calculator) do(op object.Op, a, b object.Value) (v object.Value) {
	if c.err == nil {
		v, c.err = c.t.Binary(op, a, b)
	}
	if c.err != nil {
		return object.Int(0)
	}
	return v
}

func (c *calculator) keep(v object.Value, err error) object.Value {
	if c.err = cmp.Or(c.err, err); c.err != nil {
		return object.Int(0)
	}
	return v
}

// whole is do for a script's int, whose class may have arithmetic of its own. The result is a plain int.
func (c *calculator) whole(op object.Op, a, b object.Value) object.Value {
	return c.t.ExactInt(c.keep(c.t.Index(c.do(op, a, b))))
}

// nearest returns a / b for ints, with halves rounded to even.
func (c *calculator) nearest(a, b object.Value) object.Value {
	q, twice := c.do(object.FloorDiv, a, b), c.do(object.Mul, c.do(object.Mod, a, b), object.Int(2))
	if c.err != nil {
		return q
	}
	if order := c.t.NumberOrder(twice, b) * b.Sign(); order > 0 || order == 0 && c.do(object.And, q, object.Int(1)).Sign() != 0 {
		return c.do(object.Add, q, object.Int(1))
	}
	return q
}

// delta returns a timedelta of that many microseconds.
func (c *calculator) delta(class *object.Type, total object.Value) (object.Value, error) {
	days, micros := c.do(object.FloorDiv, total, object.Int[int64](microsPerDay)), c.do(object.Mod, total, object.Int[int64](microsPerDay))
	if c.err != nil {
		return object.Value{}, c.err
	}
	if !days.IsSmall() || days.Small() != int64(int32(days.Small())) {
		return object.Value{}, c.t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	return newDelta(c.t, class, span{days: days.Small(), micros: micros.Small()})
}

type delta struct {
	object.Native
	span
}

func deltaClass() *object.Class {
	return &object.Class{
		Type: deltaType,
		Doc:  "The difference between two dates or times.",
		New:  object.Method{Params: "days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0", Func: deltaNew},
		Methods: slices.Concat(
			object.Comparisons(deltaCompare),
			object.Operators(deltaBinary, object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod),
			object.Methods{
				{Name: "__abs__", Func: on((*delta).abs)},
				{Name: "__bool__", Func: on((*delta).truth)},
				{Name: "__hash__", Func: on((*delta).hashMethod)},
				{Name: "__neg__", Func: on((*delta).negate)},
				{Name: "__pos__", Func: on((*delta).plus)},
				{Name: "__reduce__", Func: on((*delta).reduce)},
				{Name: "__repr__", Func: on((*delta).repr)},
				{Name: "__str__", Func: on((*delta).str)},
				{Name: "total_seconds", Func: on((*delta).totalSeconds)},
			}),
		Getters: object.Getters{
			intAttr("days", func(d *delta) int64 { return d.days }),
			intAttr("microseconds", func(d *delta) int64 { return d.micros }),
			intAttr("seconds", func(d *delta) int64 { return d.seconds }),
			classConstant(deltaType, "max", span{maxDays, secondsPerDay - 1, microsPerSecond - 1}.value),
			classConstant(deltaType, "min", span{days: -maxDays}.value),
			classConstant(deltaType, "resolution", span{micros: 1}.value),
		},
	}
}

// value returns a span that is in range as a timedelta.
func (s span) value(t *object.Thread) object.Value {
	d := object.New[delta](t, deltaType)
	d.span = s.normal()
	return d.Value()
}

func newDelta(t *object.Thread, class *object.Type, s span) (object.Value, error) {
	if s = s.normal(); s.days < -maxDays || s.days > maxDays {
		return object.Value{}, t.Raise(object.OverflowError, "days=%d; must have magnitude <= %d", s.days, maxDays)
	}
	d := object.New[delta](t, class)
	d.span = s
	return d.Value(), nil
}

// deltaUnits describes the arguments of timedelta, in the order in which they are added up.
var deltaUnits = [...]struct {
	name   string
	index  int
	micros int64
}{
	{"microseconds", 2, 1}, {"milliseconds", 3, 1000}, {"seconds", 1, microsPerSecond}, {"minutes", 4, 60 * microsPerSecond},
	{"hours", 5, 3600 * microsPerSecond}, {"days", 0, microsPerDay}, {"weeks", 6, 7 * microsPerDay},
}

func deltaNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if !slices.ContainsFunc(args, func(v object.Value) bool { return !v.IsSmall() || v.Small() != int64(int32(v.Small())) }) {
		n := func(i int) int64 { return args[i].Small() }
		return newDelta(t, class.Class(), span{n(0) + 7*n(6), n(1) + 60*n(4) + 3600*n(5), n(2) + 1000*n(3)})
	}
	c, total, leftover := calculator{t: t}, object.Int(0), 0.0
	for _, unit := range deltaUnits {
		v := args[unit.index]
		if f, isFloat := v.AsFloat(); isFloat {
			whole, fraction := math.Modf(f)
			if v = c.keep(t.FloatToInt(whole)); c.err != nil {
				break
			}
			micros, rest := math.Modf(fraction * float64(unit.micros))
			total, leftover = c.do(object.Add, total, object.Int(int64(micros))), leftover+rest
		} else if !v.IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "unsupported type for timedelta %s component: %s", unit.name, v.TypeName())
		}
		total = c.do(object.Add, total, c.whole(object.Mul, v, object.Int(unit.micros)))
	}
	odd := float64(c.do(object.And, total, object.Int(1)).Small())
	return c.delta(class.Class(), c.do(object.Add, total, object.Int(int64(math.RoundToEven(leftover+odd)-odd))))
}

func deltaCompare(_ *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := object.As[delta](self), object.As[delta](other)
	if b == nil {
		return object.NotImplemented, nil
	}
	return object.Bool(c.Holds(cmp.Or(cmp.Compare(a.days, b.days), cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.micros, b.micros)))), nil
}

func deltaBinary(t *object.Thread, op object.Op, left, right object.Value) (object.Value, error) {
	a, b := object.As[delta](left), object.As[delta](right)
	switch {
	case a == nil && op == object.Mul:
		return b.scale(t, op, left)
	case a == nil:
		return object.NotImplemented, nil
	case b == nil:
		return a.scale(t, op, right)
	case op == object.Add:
		return newDelta(t, deltaType, span{a.days + b.days, a.seconds + b.seconds, a.micros + b.micros})
	case op == object.Sub:
		return newDelta(t, deltaType, span{a.days - b.days, a.seconds - b.seconds, a.micros - b.micros})
	case op == object.Mul:
		return object.NotImplemented, nil
	}
	c := calculator{t: t}
	result := c.do(op, c.keep(a.total(t)), c.keep(b.total(t)))
	switch {
	case op == object.Mod:
		return c.delta(deltaType, result)
	case op == object.DivMod && c.err == nil:
		rest, err := c.delta(deltaType, result.Tuple().Items[1])
		return t.Pair(result.Tuple().Items[0], rest), err
	}
	return result, c.err
}

// scale multiplies or divides by a number.
func (d *delta) scale(t *object.Thread, op object.Op, by object.Value) (object.Value, error) {
	c := calculator{t: t}
	total := c.keep(d.total(t))
	var above object.Value
	below := object.Int(1)
	switch {
	case by.IsInt() && op == object.FloorDiv:
		return c.delta(deltaType, c.whole(op, total, by))
	case by.IsInt() && op == object.Mul:
		return c.delta(deltaType, c.whole(op, by, total))
	case op != object.Mul && op != object.TrueDiv:
		return object.NotImplemented, nil
	case by.IsA(object.FloatType):
		ratio, err := t.CallMethod(by, "as_integer_ratio")
		if err != nil {
			return ratio, err
		}
		if ratio.Tuple() == nil {
			return object.Value{}, t.Raise(object.TypeError, "unexpected return type from as_integer_ratio(): expected tuple, got '%s'", ratio.TypeName())
		}
		if len(ratio.Tuple().Items) != 2 {
			return object.Value{}, t.Raise(object.ValueError, "as_integer_ratio() must return a 2-tuple")
		}
		above, below = c.keep(t.Index(ratio.Tuple().Items[0])), c.keep(t.Index(ratio.Tuple().Items[1]))
	case by.IsInt():
		above = t.ExactInt(by)
	default:
		return object.NotImplemented, nil
	}
	if op == object.TrueDiv {
		above, below = below, above
	}
	return c.delta(deltaType, c.nearest(c.do(object.Mul, total, above), below))
}

func (d *delta) abs(t *object.Thread, args object.Args) (object.Value, error) {
	if d.days < 0 {
		return d.negate(t, args)
	}
	return d.plus(t, args)
}

func (d *delta) negate(t *object.Thread, _ object.Args) (object.Value, error) {
	return newDelta(t, deltaType, d.negated())
}

func (d *delta) plus(t *object.Thread, _ object.Args) (object.Value, error) { return d.value(t), nil }

func (d *delta) truth(*object.Thread, object.Args) (object.Value, error) {
	return object.Bool(d.span != span{}), nil
}

func (s span) items() []object.Value {
	return []object.Value{object.Int(s.days), object.Int(s.seconds), object.Int(s.micros)}
}

func (s span) hash(t *object.Thread) (object.Value, error) {
	h, err := t.HashItems(s.normal().items())
	return object.Int(h), err
}

func (d *delta) hashMethod(t *object.Thread, _ object.Args) (object.Value, error) { return d.hash(t) }

func (d *delta) reduce(t *object.Thread, _ object.Args) (object.Value, error) {
	return t.Pair(d.Type().Value(), t.Tuple(d.items()...)), nil
}

func (d *delta) repr(t *object.Thread, _ object.Args) (object.Value, error) {
	var shown []string
	for i, n := range [...]int64{d.days, d.seconds, d.micros} {
		if n != 0 {
			shown = append(shown, fmt.Sprintf("%s=%d", [...]string{"days", "seconds", "microseconds"}[i], n))
		}
	}
	return t.Sprintf("%s(%s)", d.Type().FullName, cmp.Or(strings.Join(shown, ", "), "0")), nil
}

func (d *delta) str(t *object.Thread, _ object.Args) (object.Value, error) {
	var b []byte
	if d.days != 0 {
		b = fmt.Appendf(b, "%d day%s, ", d.days, object.Plural(int(max(d.days, -d.days))))
	}
	if b = fmt.Appendf(b, "%d:%02d:%02d", d.seconds/3600, d.seconds/60%60, d.seconds%60); d.micros != 0 {
		b = fmt.Appendf(b, ".%06d", d.micros)
	}
	return t.CopyStr(b), nil
}

func (d *delta) totalSeconds(t *object.Thread, _ object.Args) (object.Value, error) {
	total, err := d.total(t)
	if err != nil {
		return total, err
	}
	return t.Binary(object.TrueDiv, total, object.Int(microsPerSecond))
}
