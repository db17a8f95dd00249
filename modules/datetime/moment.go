package datetime

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/gopy/gopy/object"
)

// A moment is a date, a time or a datetime.
type moment struct {
	object.Native
	civil
	zone object.Value // A tzinfo, or None.
}

// A form says which parts one of the three classes has: from first to before end.
type form struct {
	typ        *object.Type
	first, end int
}

var (
	dateForm     = &form{dateType, partYear, partHour}
	timeForm     = &form{timeType, partHour, partCount}
	datetimeForm = &form{datetimeType, partYear, partCount}
)

func (f *form) hasClock() bool { return f.end == partCount }

// own returns v if it is of this form, which a datetime is not for dates.
func (f *form) own(v object.Value) *moment {
	if v.Type() != f.typ && (!v.IsA(f.typ) || f == dateForm && v.IsA(datetimeType)) {
		return nil
	}
	return object.As[moment](v)
}

// members returns what the three classes have in common.
func (f *form) members(params string, methods object.Methods) object.Methods {
	return slices.Concat(object.Comparisons(f.compare), methods, object.Methods{
		{Name: "__format__", Params: "format, /", Func: formatMoment},
		{Name: "__hash__", Func: on((*moment).hash)},
		{Name: "__reduce__", Func: f.reduce},
		{Name: "__reduce_ex__", Params: "protocol, /", Func: f.reduceFor},
		{Name: "__replace__", Params: params, Func: f.replace},
		{Name: "__repr__", Func: f.repr},
		{Name: "fromisoformat", Params: "string, /", Func: f.fromISO, ClassMethod: true},
		{Name: "replace", Params: params, Func: f.replace},
		{Name: "strftime", Params: "format", Func: on((*moment).strftime)},
	})
}

func (f *form) getters(least, most civil, resolution span) object.Getters {
	bound := func(c civil) func(*object.Thread) object.Value {
		return func(t *object.Thread) object.Value { return newMoment(t, f.typ, c, object.None).Value() }
	}
	getters := object.Getters{
		classConstant(f.typ, "min", bound(least)), classConstant(f.typ, "max", bound(most)), classConstant(f.typ, "resolution", resolution.value),
	}
	for i := f.first; i < f.end; i++ {
		getters = append(getters, intAttr(partNames[i], func(m *moment) int { return m.parts()[i] }))
	}
	if f.hasClock() {
		getters = append(getters, intAttr("fold", func(m *moment) int { return int(m.fold) }), object.Getter{
			Name: "tzinfo",
			Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[moment](self).zone, nil
			},
		})
	}
	return getters
}

func newMoment(t *object.Thread, class *object.Type, c civil, zone object.Value) *moment {
	m := object.New[moment](t, class)
	m.civil, m.zone = c, zone
	return m
}

// build returns an instance of class, through its constructor if it is a subclass. An absent zone is not passed to it.
func (f *form) build(t *object.Thread, class *object.Type, c civil, zone object.Value) (object.Value, error) {
	if class == f.typ {
		if !f.hasClock() {
			c, zone = c.date(), object.None
		}
		return newMoment(t, class, c, zone.Or(object.None)).Value(), nil
	}
	var args []object.Value
	var names []string
	p := c.parts()
	for _, n := range p[f.first:f.end] {
		args = append(args, object.Int(n))
	}
	if f.hasClock() && zone.Present() {
		if args = append(args, zone); c.fold != 0 {
			args, names = append(args, object.Int(1)), []string{"fold"}
		}
	}
	return t.CallNamed(class.Value(), args, names)
}

func toPart(t *object.Thread, v object.Value) (int, error) {
	n, err := t.ToInt(v)
	switch {
	case n > math.MaxInt32:
		return 0, t.Raise(object.OverflowError, "signed integer is greater than maximum")
	case n < math.MinInt32:
		return 0, t.Raise(object.OverflowError, "signed integer is less than minimum")
	}
	return n, err
}

// apply returns c and zone with the arguments that are present: parts, then tzinfo and fold.
func (f *form) apply(t *object.Thread, c civil, zone object.Value, args object.Args) (_ civil, _ object.Value, err error) {
	p, fold, count := c.parts(), int(c.fold), f.end-f.first
	for i, v := range args[:count] {
		if v.Present() {
			if p[f.first+i], err = toPart(t, v); err != nil {
				return c, zone, err
			}
		}
	}
	if f.hasClock() {
		if zone = args[count].Or(zone); args[count+1].Present() {
			fold, err = toPart(t, args[count+1])
		}
	}
	if err == nil {
		err = p.check(t, f.first)
	}
	if err == nil && fold != 0 && fold != 1 {
		err = t.Raise(object.ValueError, "fold must be either 0 or 1")
	}
	if err == nil {
		err = checkZone(t, zone)
	}
	c = p.civil()
	c.fold = uint8(fold)
	return c, zone, err
}

func (f *form) create(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if args[0].Present() && !args[0].IsSmall() {
		if v, err := f.unpickle(t, class.Class(), args); v.Present() || err != nil {
			return v, err
		}
	}
	for i := f.first; i < partHour; i++ {
		if args[i].Absent() {
			return object.Value{}, t.Raise(object.TypeError, "function missing required argument '%s' (pos %d)", partNames[i], i+1)
		}
	}
	c, zone, err := f.apply(t, civil{}, object.None, args)
	if err != nil {
		return object.Value{}, err
	}
	return newMoment(t, class.Class(), c, zone).Value(), nil
}

func (f *form) replace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m := object.As[moment](self)
	c, zone, err := f.apply(t, m.civil, m.zone, args)
	if err != nil {
		return object.Value{}, err
	}
	return f.build(t, self.Type(), c, zone)
}

// The pickled state is the parts as big-endian bytes, with the fold in the top bit of
// the month or, for a time, of the hour.
const (
	dateStateBytes = 4
	fullStateBytes = 10
	foldBit        = 0x80
)

func (f *form) stateBounds() (start, end, foldAt int) {
	switch f {
	case dateForm:
		return 0, dateStateBytes, 2
	case timeForm:
		return dateStateBytes, fullStateBytes, dateStateBytes
	}
	return 0, fullStateBytes, 2
}

func (f *form) state(t *object.Thread, m *moment, withFold bool) object.Value {
	state := binary.BigEndian.AppendUint16(nil, uint16(m.year))
	state = append(state, m.month, m.day, m.hour, m.minute, m.second, byte(m.micro>>16), byte(m.micro>>8), byte(m.micro))
	start, end, foldAt := f.stateBounds()
	if withFold && f.hasClock() {
		state[foldAt] |= foldBit * m.fold
	}
	args := []object.Value{t.Bytes(string(state[start:end]))}
	if m.zone.Given() {
		args = append(args, m.zone)
	}
	return t.Pair(m.Type().Value(), t.Tuple(args...))
}

func (f *form) reduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return f.state(t, object.As[moment](self), false), nil
}

func (f *form) reduceFor(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !f.hasClock() {
		return t.CallMethod(self, "__reduce__")
	}
	protocol, err := t.ToInt(args[0])
	return f.state(t, object.As[moment](self), protocol > 3), err
}

// unpickle returns the zero Value unless the arguments are a pickled state.
func (f *form) unpickle(t *object.Thread, class *object.Type, args object.Args) (object.Value, error) {
	start, end, foldAt := f.stateBounds()
	given := args[0]
	if s := given.Str(); s != nil && s.Len() == end-start { // Python 2 wrote a str.
		var err error
		if given, err = t.CallMethod(given, "encode", t.Str("latin-1"), t.Str("replace")); err != nil {
			return given, err
		}
	}
	if given.Bytes() == nil || len(given.Bytes().String()) != end-start {
		return object.Value{}, nil
	}
	var s [fullStateBytes]byte
	copy(s[start:], given.Bytes().String())
	fold := s[foldAt] / foldBit
	s[foldAt] %= foldBit
	if f.first == partYear && (s[2] < 1 || s[2] > 12) || f == timeForm && s[foldAt] > 23 {
		return object.Value{}, nil
	}
	p := parts{int(binary.BigEndian.Uint16(s[:])), int(s[2]), int(s[3]), int(s[4]), int(s[5]), int(s[6]), int(s[7])<<16 | int(s[8])<<8 | int(s[9])}
	zone := args[1].Or(object.None)
	if zone.Given() && !zone.IsA(tzinfoType) {
		return object.Value{}, t.Raise(object.TypeError, "bad tzinfo state arg")
	}
	m := newMoment(t, class, p.civil(), zone)
	m.fold = fold
	return m.Value(), p.check(t, f.first)
}

func (f *form) repr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	m := object.As[moment](self)
	p, end := m.parts(), f.end
	for end > partSecond && p[end-1] == 0 {
		end--
	}
	b := t.NewBuilder()
	b.Add(fmt.Sprintf("%s(%d", self.TypeName(), p[f.first]))
	for _, n := range p[f.first+1 : end] {
		b.Add(fmt.Sprintf(", %d", n))
	}
	if m.fold != 0 && f == datetimeForm {
		b.Add(", fold=1")
	}
	if m.zone.Given() {
		b.Add(", tzinfo=")
		if err := b.AddRepr(m.zone); err != nil {
			return object.Value{}, err
		}
	}
	if m.fold != 0 && f == timeForm {
		b.Add(", fold=1")
	}
	b.Add(")")
	return b.Str()
}

// difference returns a - b in microseconds, and false if only one of them is aware.
func difference(t *object.Thread, a, b *moment) (int64, bool, error) {
	gap := a.micros() - b.micros()
	if a.zone == b.zone {
		return gap, true, nil
	}
	first, firstAware, err := a.offset(t)
	if err != nil {
		return 0, false, err
	}
	second, secondAware, err := b.offset(t)
	return gap - first + second, firstAware == secondAware, err
}

func (f *form) compare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := f.own(self), f.own(other)
	switch {
	case a == nil || b == nil:
		return object.NotImplemented, nil
	case a.zone == b.zone:
		return object.Bool(c.Holds(cmp.Compare(a.key(), b.key()))), nil
	}
	gap, alike, err := difference(t, a, b)
	switch equality := c == object.Eq || c == object.Ne; {
	case err != nil:
		return object.Value{}, err
	case !alike && !equality:
		return object.Value{}, t.Raise(object.TypeError, "can't compare offset-naive and offset-aware %ss", f.typ.Name)
	case alike && equality && gap == 0 && f == datetimeForm:
		// A reading whose offset depends on its fold equals nothing in another zone.
		for _, m := range [...]*moment{a, b} {
			if ambiguous, err := m.isAmbiguous(t); ambiguous || err != nil {
				return object.Bool(c == object.Ne), err
			}
		}
	case !alike:
		gap = 1
	}
	return object.Bool(c.Holds(cmp.Compare(gap, 0))), nil
}

func (m *moment) withFold(t *object.Thread, fold uint8) *moment {
	if m.fold == fold {
		return m
	}
	other := newMoment(t, m.Type().BuiltinBase(), m.civil, m.zone)
	other.fold = fold
	return other
}

func (m *moment) isAmbiguous(t *object.Thread) (bool, error) {
	first, _, err := m.offset(t)
	if err != nil {
		return false, err
	}
	second, _, err := m.withFold(t, 1-m.fold).offset(t)
	return first != second, err
}

func (m *moment) hash(t *object.Thread, _ object.Args) (object.Value, error) {
	offset, aware, err := m.withFold(t, 0).offset(t)
	if err != nil {
		return object.Value{}, err
	}
	if aware {
		return span{micros: m.micros() - offset}.hash(t)
	}
	return span{days: m.key()}.hash(t)
}
