package datetime

import (
	"math"
	"slices"
	"time"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

const (
	timeParams     = "hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?"
	datetimeParams = dateParams + ", " + timeParams
)

func zoneMethods() object.Methods {
	return object.Methods{
		{Name: "dst", Func: asking("dst")},
		{Name: "tzname", Func: asking("tzname")},
		{Name: "utcoffset", Func: asking("utcoffset")},
	}
}

func timeClass() *object.Class {
	return &object.Class{
		Type: timeType,
		Doc:  "A time of day.",
		New:  object.Method{Params: timeParams, Func: timeForm.create},
		Methods: timeForm.members(timeParams, slices.Concat(zoneMethods(), object.Methods{
			{Name: "__str__", Func: calling("isoformat")},
			{Name: "isoformat", Params: "timespec='auto'", Func: on((*moment).isoTime)},
		})),
		Getters: timeForm.getters(civil{}, lastTick.clock(), span{micros: 1}),
	}
}

func datetimeClass() *object.Class {
	return &object.Class{
		Type: datetimeType,
		Doc:  "A date with a time of day.",
		New:  object.Method{Params: datetimeParams, Func: datetimeForm.create},
		Methods: datetimeForm.members(datetimeParams, slices.Concat(zoneMethods(), object.Operators(datetimeForm.binary, object.Add, object.Sub), object.Methods{
			{Name: "__str__", Func: datetimeStr},
			{Name: "astimezone", Params: "tz=None", Func: on((*moment).asTimezone)},
			{Name: "combine", Params: "date, time, tzinfo=?", Func: combine, ClassMethod: true},
			{Name: "date", Func: on((*moment).datePart)},
			{Name: "fromtimestamp", Params: "timestamp, tz=None", Func: fromTimestamp, ClassMethod: true},
			{Name: "isoformat", Params: "sep='T', timespec='auto'", Func: on((*moment).isoDatetime)},
			{Name: "now", Params: "tz=None", Func: now, ClassMethod: true},
			{Name: "strptime", Params: "string, format, /", Func: strptime, ClassMethod: true},
			{Name: "time", Func: on((*moment).timePart)},
			{Name: "timestamp", Func: on((*moment).timestamp)},
			{Name: "timetz", Func: on((*moment).zonedTimePart)},
			{Name: "utcfromtimestamp", Params: "timestamp, /", Func: utcFromTimestamp, ClassMethod: true},
			{Name: "utcnow", Func: utcNow, ClassMethod: true},
			{Name: "utctimetuple", Func: on((*moment).utcTimeTuple)},
		})),
		Getters: datetimeForm.getters(firstDay, lastTick, span{micros: 1}),
	}
}

func datetimeStr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.CallMethod(self, "isoformat", t.Str(" "))
}

func (m *moment) datePart(t *object.Thread, _ object.Args) (object.Value, error) {
	return newMoment(t, dateType, m.date(), object.None).Value(), nil
}

func (m *moment) timePart(t *object.Thread, _ object.Args) (object.Value, error) {
	return newMoment(t, timeType, m.clock(), object.None).Value(), nil
}

func (m *moment) zonedTimePart(t *object.Thread, _ object.Args) (object.Value, error) {
	return newMoment(t, timeType, m.clock(), m.zone).Value(), nil
}

func combine(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if !args[0].IsA(dateType) {
		return object.Value{}, t.WrongType("combine() argument 1", dateType.FullName, args[0])
	}
	if !args[1].IsA(timeType) {
		return object.Value{}, t.WrongType("combine() argument 2", timeType.FullName, args[1])
	}
	day, hour := object.As[moment](args[0]), object.As[moment](args[1])
	c, zone := hour.civil, args[2].Or(hour.zone)
	if err := checkZone(t, zone); err != nil {
		return object.Value{}, err
	}
	c.year, c.month, c.day = day.year, day.month, day.day
	return datetimeForm.build(t, class.Class(), c, zone)
}

// at returns the datetime for an instant: in zone or, if that is None, naive in location.
func at(t *object.Thread, class object.Value, instant time.Time, zone object.Value, location *time.Location) (object.Value, error) {
	if err := checkZone(t, zone); err != nil {
		return object.Value{}, err
	}
	if zone.Given() {
		location = time.UTC
	}
	c, err := localAt(t, location, instant.Unix(), instant.Nanosecond()/1000)
	if err != nil {
		return object.Value{}, err
	}
	v, err := datetimeForm.build(t, class.Class(), c, zone)
	if err != nil || zone.IsNone() {
		return v, err
	}
	return t.CallMethod(zone, "fromutc", v)
}

func now(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	return at(t, class, clock.Now(t), args[0], clock.Location(t))
}

func warnNaiveUTC(t *object.Thread, old, replacement string) error {
	return t.Warn(object.DeprecationWarning, "datetime.datetime.%s() is deprecated and scheduled for removal in a future version. "+
		"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.%s.", old, replacement)
}

func utcNow(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	if err := warnNaiveUTC(t, "utcnow", "now(datetime.UTC)"); err != nil {
		return object.Value{}, err
	}
	return at(t, class, clock.Now(t), object.None, time.UTC)
}

func atTimestamp(t *object.Thread, class, timestamp, zone object.Value, location *time.Location) (object.Value, error) {
	seconds, err := clock.Seconds(t, timestamp)
	if err != nil {
		return object.Value{}, err
	}
	whole, fraction := math.Modf(seconds)
	instant, err := clock.Instant(t, whole)
	if err != nil {
		return object.Value{}, err
	}
	return at(t, class, instant.Add(time.Duration(math.RoundToEven(fraction*microsPerSecond))*time.Microsecond), zone, location)
}

func fromTimestamp(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	return atTimestamp(t, class, args[0], args[1], clock.Location(t))
}

func utcFromTimestamp(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if err := warnNaiveUTC(t, "utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)"); err != nil {
		return object.Value{}, err
	}
	return atTimestamp(t, class, args[0], object.None, time.UTC)
}

// actualOffset is offset, where a naive datetime is in the local zone.
func (m *moment) actualOffset(t *object.Thread) (int64, error) {
	offset, aware, err := m.offset(t)
	if aware || err != nil {
		return offset, err
	}
	_, seconds := m.resolve(clock.Location(t)).Zone()
	return int64(seconds) * microsPerSecond, nil
}

func (m *moment) timestamp(t *object.Thread, _ object.Args) (object.Value, error) {
	offset, err := m.actualOffset(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.Binary(object.TrueDiv, object.Int(m.micros()-offset), object.Int(microsPerSecond))
}

func (m *moment) asTimezone(t *object.Thread, args object.Args) (object.Value, error) {
	zone := args[0]
	if err := checkZone(t, zone); err != nil || zone.Given() && zone == m.zone {
		return m.Value(), err
	}
	offset, err := m.actualOffset(t)
	if err != nil {
		return object.Value{}, err
	}
	c, err := m.add(t, span{micros: -offset})
	if err != nil {
		return object.Value{}, err
	}
	if zone.IsNone() {
		name, seconds := c.utcTime().In(clock.Location(t)).Zone()
		zone = newTimezone(t, span{seconds: int64(seconds)}.value(t), t.Str(name))
	}
	v, err := datetimeForm.build(t, m.Type(), c, zone)
	if err != nil {
		return v, err
	}
	return t.CallMethod(zone, "fromutc", v)
}

func (m *moment) utcTimeTuple(t *object.Thread, _ object.Args) (object.Value, error) {
	offset, _, err := m.offset(t)
	if err != nil {
		return object.Value{}, err
	}
	c, err := m.add(t, span{micros: -offset})
	f := c.fields()
	return clock.StructTime(t, &f, 0), err
}

func strptime(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	for i, what := range [...]string{"strptime() argument 1", "strptime() argument 2"} {
		if _, err := t.ToText(args[i], what); err != nil {
			return object.Value{}, err
		}
	}
	found, err := clock.Parse(t, args[0], args[1])
	if err != nil {
		return object.Value{}, err
	}
	var zone object.Value // A subclass is given no tzinfo at all, so that it can have a default.
	if found.HasOffset {
		var name object.Value
		if found.Zone != "" {
			name = t.CopyStr(object.BytesOf(found.Zone))
		}
		if zone, err = timezoneNew(t, class, object.Args{span{0, int64(found.Offset), int64(found.OffsetMicros)}.value(t), name}); err != nil {
			return zone, err
		}
	}
	p := parts{found.Year, found.Month, found.Day, found.Hour, found.Minute, found.Second, found.Microsecond}
	if err := p.check(t, partYear); err != nil {
		return object.Value{}, err
	}
	return datetimeForm.build(t, class.Class(), p.civil(), zone)
}
