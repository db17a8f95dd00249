package datetime

import (
	"slices"

	"github.com/gopy/gopy/object"
)

type tzinfo struct{ object.Native }

func tzinfoClass() *object.Class {
	return &object.Class{
		Type: tzinfoType,
		Doc:  "The base class of time zones.",
		New:  object.Method{Params: object.AnyArgs, Func: tzinfoNew},
		Methods: object.Methods{
			{Name: "__reduce__", Func: tzinfoReduce},
			abstract("dst"),
			{Name: "fromutc", Params: "dt, /", Func: tzinfoFromUTC},
			abstract("tzname"),
			abstract("utcoffset"),
		},
	}
}

func tzinfoNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return object.New[tzinfo](t, class.Class()).Value(), nil
}

func abstract(name string) object.Method {
	return object.Method{Name: name, Params: "dt, /", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Value{}, t.Raise(object.NotImplementedError, "a tzinfo subclass must implement %s()", name)
	}}
}

func tzinfoReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	args, err := t.CallOptional(self, "__getinitargs__")
	if err != nil {
		return args, err
	}
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return state, err
	}
	return t.Tuple(self.Type().Value(), args.Or(object.EmptyTuple), state), nil
}

func checkZone(t *object.Thread, zone object.Value) error {
	if zone.Given() && !zone.IsA(tzinfoType) {
		return t.Raise(object.TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '%s'", zone.TypeName())
	}
	return nil
}

const offsetRule = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"

func (s span) isOffset() bool { return s.days == 0 || s.days == -1 && s != span{days: -1} }

// ask returns the checked answer of the zone's utcoffset, dst or tzname.
func (m *moment) ask(t *object.Thread, method string) (object.Value, error) {
	if m.zone.IsNone() {
		return object.None, nil
	}
	subject := m.Value()
	if m.year == 0 {
		subject = object.None
	}
	answer, err := t.CallMethod(m.zone, method, subject)
	switch {
	case err != nil || answer.IsNone() || method == "tzname" && answer.Str() != nil:
	case method == "tzname":
		err = t.Raise(object.TypeError, "tzinfo.tzname() must return None or a string, not '%s'", answer.TypeName())
	case !answer.IsA(deltaType):
		err = t.Raise(object.TypeError, "tzinfo.%s() must return None or timedelta, not '%s'", method, answer.TypeName())
	case !object.As[delta](answer).isOffset():
		err = t.Raise(object.ValueError, "%s.", offsetRule)
	}
	return answer, err
}

func asking(method string) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[moment](self).ask(t, method)
	}
}

// offset returns the microseconds east of UTC, and whether m is aware.
func (m *moment) offset(t *object.Thread) (int64, bool, error) {
	if z := object.As[timezone](m.zone); z != nil {
		return z.offset.small(), true, nil
	}
	answer, err := m.ask(t, "utcoffset")
	if err != nil || answer.IsNone() {
		return 0, false, err
	}
	return object.As[delta](answer).small(), true, nil
}

func checkFromUTC(t *object.Thread, zone, v object.Value) (*moment, error) {
	m := datetimeForm.own(v)
	switch {
	case m == nil:
		return nil, t.Raise(object.TypeError, "fromutc: argument must be a datetime")
	case m.zone != zone:
		return nil, t.Raise(object.ValueError, "fromutc: dt.tzinfo is not self")
	}
	return m, nil
}

func (m *moment) shifted(t *object.Thread, by span) (object.Value, error) {
	c, err := m.add(t, by)
	if err != nil {
		return object.Value{}, err
	}
	return datetimeForm.build(t, m.Type(), c, m.zone)
}

// tzinfoFromUTC moves to standard time, and then by the summer time that applies there.
func tzinfoFromUTC(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m, err := checkFromUTC(t, self, args[0])
	if err != nil {
		return object.Value{}, err
	}
	required := func(m *moment, method, refusal string) int64 {
		var answer object.Value
		if err == nil {
			answer, err = m.ask(t, method)
		}
		if err == nil && answer.IsNone() {
			err = t.Raise(object.ValueError, "fromutc: %s", refusal)
		}
		if err != nil {
			return 0
		}
		return object.As[delta](answer).small()
	}
	standard := required(m, "utcoffset", "non-None utcoffset() result required") - required(m, "dst", "non-None dst() result required")
	if err != nil {
		return object.Value{}, err
	}
	c, err := m.add(t, span{micros: standard})
	summer := required(newMoment(t, datetimeType, c, self), "dst", "tz.dst() gave inconsistent results; cannot convert")
	if err != nil {
		return object.Value{}, err
	}
	return m.shifted(t, span{micros: standard + summer})
}

type timezone struct {
	object.Native
	offset *delta
	name   object.Value // It may be absent.
}

func timezoneClass() *object.Class {
	return &object.Class{
		Type: timezoneType,
		Doc:  "A fixed offset from UTC.",
		New:  object.Method{Params: "offset, name=?", Func: timezoneNew},
		Methods: slices.Concat(object.Comparisons(timezoneCompare), object.Methods{
			{Name: "__getinitargs__", Func: on((*timezone).initArgs)},
			{Name: "__hash__", Func: on((*timezone).hash)},
			{Name: "__repr__", Func: on((*timezone).repr)},
			{Name: "__str__", Func: on((*timezone).str)},
			fixedAnswer("dst", func(*timezone, *object.Thread, object.Args) (object.Value, error) { return object.None, nil }),
			{Name: "fromutc", Params: "dt, /", Func: on((*timezone).fromUTC)},
			fixedAnswer("tzname", (*timezone).str),
			fixedAnswer("utcoffset", func(z *timezone, _ *object.Thread, _ object.Args) (object.Value, error) { return z.offset.Value(), nil }),
		}),
		Getters: object.Getters{
			classConstant(timezoneType, "max", span{seconds: secondsPerDay - 60}.zone),
			classConstant(timezoneType, "min", span{seconds: 60 - secondsPerDay}.zone),
			classConstant(timezoneType, "utc", utc),
		},
	}
}

func newTimezone(t *object.Thread, offset, name object.Value) object.Value {
	z := object.New[timezone](t, timezoneType)
	z.offset, z.name = object.As[delta](offset), name
	return z.Value()
}

func (s span) zone(t *object.Thread) object.Value { return newTimezone(t, s.value(t), object.Value{}) }

func utc(t *object.Thread) object.Value {
	c := object.State[constants](t)
	if c.utc.Absent() {
		c.utc = span{}.zone(t)
	}
	return c.utc
}

func timezoneNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch offset, name := object.As[delta](args[0]), args[1]; {
	case offset == nil:
		return object.Value{}, t.WrongType("timezone() argument 1", deltaType.FullName, args[0])
	case name.Present() && name.Str() == nil:
		return object.Value{}, t.WrongType("timezone() argument 2", "str", name)
	case !offset.isOffset():
		return object.Value{}, t.RaiseRepr(object.ValueError, offsetRule+", not %s.", args[0])
	case name.Absent() && offset.span == span{}:
		return utc(t), nil
	}
	return newTimezone(t, args[0], args[1]), nil
}

func fixedAnswer(name string, answer func(*timezone, *object.Thread, object.Args) (object.Value, error)) object.Method {
	return object.Method{Name: name, Params: "dt, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if args[0].Given() && !args[0].IsA(datetimeType) {
			return object.Value{}, t.Raise(object.TypeError, "%s(dt) argument must be a datetime instance or None, not %s", name, args[0].TypeName())
		}
		return answer(object.As[timezone](self), t, args)
	}}
}

func timezoneCompare(_ *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := object.As[timezone](self), object.As[timezone](other)
	if b == nil || c != object.Eq && c != object.Ne {
		return object.NotImplemented, nil
	}
	return object.Bool((a.offset.span == b.offset.span) == (c == object.Eq)), nil
}

func (z *timezone) initArgs(t *object.Thread, _ object.Args) (object.Value, error) {
	if z.name.Absent() {
		return t.Tuple(z.offset.Value()), nil
	}
	return t.Pair(z.offset.Value(), z.name), nil
}

func (z *timezone) hash(t *object.Thread, _ object.Args) (object.Value, error) {
	return z.offset.hash(t)
}

func (z *timezone) repr(t *object.Thread, _ object.Args) (object.Value, error) {
	if z.Value() == utc(t) {
		return t.Str("datetime.timezone.utc"), nil
	}
	b := t.NewBuilder()
	b.Add("datetime.timezone(")
	if err := b.AddRepr(z.offset.Value()); err != nil {
		return object.Value{}, err
	}
	if z.name.Present() {
		b.Add(", ")
		b.AddQuoted(z.name.Str().String())
	}
	b.Add(")")
	return b.Str()
}

func (z *timezone) str(t *object.Thread, _ object.Args) (object.Value, error) {
	switch {
	case z.name.Present():
		return z.name, nil
	case z.offset.span == span{}:
		return t.Str("UTC"), nil
	}
	return t.CopyStr(appendOffset([]byte("UTC"), z.offset.small(), ":")), nil
}

func (z *timezone) fromUTC(t *object.Thread, args object.Args) (object.Value, error) {
	m, err := checkFromUTC(t, z.Value(), args[0])
	if err != nil {
		return object.Value{}, err
	}
	return m.shifted(t, z.offset.span)
}
