package datetime

import (
	"slices"

	"github.com/gopy/gopy/internal/timefmt"
	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

const dateParams = "year=?, month=?, day=?"

var (
	firstDay = civil{calendarDay: calendarDay{minYear, 1, 1}}
	lastTick = civil{microsPerSecond - 1, calendarDay{maxYear, 12, 31}, clockTime{hour: 23, minute: 59, second: 59}}
)

func dateClass() *object.Class {
	return &object.Class{
		Type: dateType,
		Doc:  "A day of the Gregorian calendar.",
		New:  object.Method{Params: dateParams, Func: dateForm.create},
		Methods: dateForm.members(dateParams, slices.Concat(object.Operators(dateForm.binary, object.Add, object.Sub), object.Methods{
			{Name: "__str__", Func: calling("isoformat")},
			{Name: "ctime", Func: on((*moment).ctime)},
			{Name: "fromisocalendar", Params: "year, week, day", Func: fromISOCalendar, ClassMethod: true},
			{Name: "fromordinal", Params: "ordinal, /", Func: fromOrdinal, ClassMethod: true},
			{Name: "fromtimestamp", Params: "timestamp, /", Func: dateFromTimestamp, ClassMethod: true},
			{Name: "isocalendar", Func: on((*moment).isoCalendar)},
			{Name: "isoformat", Func: on((*moment).isoDate)},
			{Name: "isoweekday", Func: counting(func(c civil) int { return (c.ordinal()-1)%7 + 1 })},
			{Name: "timetuple", Func: on((*moment).timeTuple)},
			{Name: "today", Func: today, ClassMethod: true},
			{Name: "toordinal", Func: counting(civil.ordinal)},
			{Name: "weekday", Func: counting(func(c civil) int { return (c.ordinal() - 1) % 7 })},
		})),
		Getters: dateForm.getters(firstDay, lastTick.date(), span{days: 1}),
	}
}

func calling(method string) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.CallMethod(self, method)
	}
}

func counting(count func(civil) int) object.Func {
	return func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Int(count(object.As[moment](self).civil)), nil
	}
}

// binary adds and subtracts for dates and for datetimes.
func (f *form) binary(t *object.Thread, op object.Op, left, right object.Value) (object.Value, error) {
	if op == object.Add && f.own(left) == nil {
		left, right = right, left
	}
	m := f.own(left)
	if m == nil {
		return object.NotImplemented, nil
	}
	if d := object.As[delta](right); d != nil {
		step := d.span
		if !f.hasClock() {
			step = span{days: d.days}
		}
		if op == object.Sub {
			step = step.negated()
		}
		c, err := m.add(t, step)
		if err != nil {
			return object.Value{}, err
		}
		return f.build(t, left.Type(), c, m.zone)
	}
	other := f.own(right)
	if other == nil || op != object.Sub {
		return object.NotImplemented, nil
	}
	gap, alike, err := difference(t, m, other)
	if err == nil && !alike {
		err = t.Raise(object.TypeError, "can't subtract offset-naive and offset-aware datetimes")
	}
	return span{micros: gap}.value(t), err
}

// dayAt returns the instance of class for the day that those seconds since the epoch fall in.
func dayAt(t *object.Thread, class object.Value, seconds int64) (object.Value, error) {
	p := partsAt(seconds, 0)
	if err := p.check(t, partYear); err != nil {
		return object.Value{}, err
	}
	return dateForm.build(t, class.Class(), p.civil(), object.None)
}

func fromOrdinal(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	ordinal, err := toPart(t, args[0])
	if err == nil && ordinal < 1 {
		err = t.Raise(object.ValueError, "ordinal must be >= 1")
	}
	if err != nil {
		return object.Value{}, err
	}
	return dayAt(t, class, int64(ordinal-epochOrdinal)*secondsPerDay)
}

func fromISOCalendar(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	var n [3]int
	for i := range n {
		if n[i], err = toPart(t, args[i]); object.IsRaised(err, object.OverflowError) {
			return object.Value{}, t.Raise(object.ValueError, "ISO calendar component out of range")
		} else if err != nil {
			return object.Value{}, err
		}
	}
	day, err := timefmt.FromISOWeek(n[0], n[1], n[2])
	if err != nil {
		return object.Value{}, t.Raise(object.ValueError, "%s", err)
	}
	return dayAt(t, class, day.Unix())
}

func dateFromTimestamp(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	seconds, err := clock.Seconds(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	instant, err := clock.Instant(t, seconds)
	if err != nil {
		return object.Value{}, err
	}
	whole := instant.Unix()
	return dayAt(t, class, whole+offsetAt(clock.Location(t), whole))
}

func today(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return t.CallMethod(class, "fromtimestamp", object.Float(float64(clock.Now(t).UnixMicro())/microsPerSecond))
}

func (m *moment) ctime(t *object.Thread, _ object.Args) (object.Value, error) {
	f := m.fields()
	return t.Str(timefmt.Format("%a %b %e %T %4Y", &f)), nil
}

func (m *moment) timeTuple(t *object.Thread, _ object.Args) (object.Value, error) {
	shift, err := m.ask(t, "dst")
	if err != nil {
		return shift, err
	}
	f, summer := m.fields(), -1
	if d := object.As[delta](shift); d != nil {
		summer = int(min(max(d.small(), -d.small()), 1))
	}
	return clock.StructTime(t, &f, summer), nil
}

func (m *moment) isoCalendar(t *object.Thread, _ object.Args) (object.Value, error) {
	year, week := m.utcTime().ISOWeek()
	return t.SmallTupleOf(isoDateType, []object.Value{object.Int(year), object.Int(week), object.Int((m.ordinal()-1)%7 + 1)}), nil
}

func isoDateClass() *object.Class {
	return &object.Class{
		Type: isoDateType,
		New:  object.Method{Params: "year, week, weekday", Func: isoDateNew},
		Methods: object.Methods{
			{Name: "__reduce__", Func: isoDateReduce},
			{Name: "__repr__", Func: isoDateRepr},
		},
		Getters: object.Getters{isoDateItem(0, "year"), isoDateItem(1, "week"), isoDateItem(2, "weekday")},
		Hidden:  true,
	}
}

func isoDateItem(i int, name string) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return self.Tuple().Items[i], nil }}
}

func isoDateNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	items := make([]object.Value, len(args))
	for i, v := range args {
		n, err := toPart(t, v)
		if err != nil {
			return object.Value{}, err
		}
		items[i] = object.Int(n)
	}
	return t.SmallTupleOf(isoDateType, items), nil
}

func isoDateReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Pair(object.TupleType.Value(), t.Tuple(t.Tuple(self.Tuple().Items...))), nil
}

func isoDateRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	items := self.Tuple().Items
	return t.Sprintf("%s(year=%d, week=%d, weekday=%d)", self.TypeName(), items[0].Small(), items[1].Small(), items[2].Small()), nil
}
