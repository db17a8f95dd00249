// Package datetime is Python's datetime and zoneinfo modules. It is not for importing by hosts.
package datetime

import "github.com/gopy/gopy/object"

const (
	minYear = 1
	maxYear = 9999

	secondsPerDay   = 24 * 60 * 60
	microsPerSecond = 1_000_000
	microsPerDay    = secondsPerDay * microsPerSecond
)

var (
	dateType     = object.NewType("datetime.date", object.Subclassable, object.ObjectType)
	datetimeType = object.NewType("datetime.datetime", object.Subclassable, dateType)
	timeType     = object.NewType("datetime.time", object.Subclassable, object.ObjectType)
	deltaType    = object.NewType("datetime.timedelta", object.Subclassable, object.ObjectType)
	tzinfoType   = object.NewType("datetime.tzinfo", object.Subclassable, object.ObjectType)
	timezoneType = object.NewType("datetime.timezone", 0, tzinfoType)
	isoDateType  = object.NewType("datetime.IsoCalendarDate", 0, object.TupleType)
)

// Module describes datetime.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:    "datetime",
		Doc:     "Dates, times, durations and time zones.",
		Classes: []*object.Class{dateClass(), datetimeClass(), timeClass(), deltaClass(), tzinfoClass(), timezoneClass(), isoDateClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "MINYEAR", object.Int(minYear))
			m.Add(t, "MAXYEAR", object.Int(maxYear))
			m.Add(t, "UTC", utc(t))
			m.Add(t, "__all__", t.Strs("date", "datetime", "time", "timedelta", "timezone", "tzinfo", "MINYEAR", "MAXYEAR", "UTC"))
			return nil
		},
	}
}

// constants holds the attributes of the classes, such as date.min, once the run has used them.
type constants struct {
	utc    object.Value
	byName map[string]object.Value
}

func classConstant(class *object.Type, name string, build func(t *object.Thread) object.Value) object.Getter {
	key := class.Name + "." + name
	return object.Getter{Name: name, Constant: true, Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
		c := object.State[constants](t)
		if c.byName == nil {
			c.byName = map[string]object.Value{}
		}
		if c.byName[key].Absent() {
			c.byName[key] = build(t)
		}
		return c.byName[key], nil
	}}
}

// on makes a method of a function that takes the struct of self.
func on[T any](method func(self *T, t *object.Thread, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return method(object.As[T](self), t, args)
	}
}

func intAttr[T any, N int | int64](name string, get func(*T) N) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.Int(get(object.As[T](self))), nil
	}}
}

// divMod rounds down, for a positive b.
func divMod(a, b int64) (int64, int64) {
	q := object.FloorDivSmall(a, b)
	return q, a - q*b
}
