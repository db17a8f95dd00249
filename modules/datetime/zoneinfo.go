package datetime

import (
	"io/fs"
	"path"
	"time"

	"github.com/gopy/gopy/internal/zones"
	"github.com/gopy/gopy/object"
)

var (
	zoneInfoType     = object.NewType("zoneinfo.ZoneInfo", object.Subclassable|object.WeakReferable, tzinfoType)
	zoneNotFoundType = object.NewExceptionType("zoneinfo._common.ZoneInfoNotFoundError", object.KeyError)
)

// ZoneModule describes zoneinfo.
func ZoneModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "zoneinfo",
		Doc:       "The IANA time zones, from a database inside the interpreter.",
		Functions: object.Methods{{Name: "available_timezones", Func: availableZones}},
		Classes:   []*object.Class{zoneInfoClass(), {Type: zoneNotFoundType}},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "TZPATH", object.EmptyTuple)
			return nil
		},
	}
}

type zoneInfo struct {
	object.Native
	key      object.Value
	location *time.Location
}

// ForeignBytes implements object.Sizer, with the size of a zone that has many transitions.
func (*zoneInfo) ForeignBytes() int { return 4 << 10 }

func zoneInfoClass() *object.Class {
	return &object.Class{
		Type: zoneInfoType,
		Doc:  "An IANA time zone.",
		New:  object.Method{Params: "key", Func: zoneInfoNew},
		Methods: object.Methods{
			{Name: "__copy__", Func: object.ReturnSelf},
			{Name: "__deepcopy__", Params: "memo, /", Func: object.ReturnSelf},
			{Name: "__reduce__", Func: on((*zoneInfo).reduce)},
			{Name: "__repr__", Func: on((*zoneInfo).repr)},
			{Name: "__str__", Func: on((*zoneInfo).str)},
			{Name: "clear_cache", Params: "*, only_keys=None", Func: clearZoneCache, ClassMethod: true},
			zoneAnswer("dst", func(t *object.Thread, instant time.Time) object.Value {
				return span{seconds: summerShift(instant)}.value(t)
			}),
			{Name: "fromutc", Params: "dt, /", Func: on((*zoneInfo).fromUTC)},
			{Name: "no_cache", Params: "key", Func: loadZone, ClassMethod: true},
			zoneAnswer("tzname", func(t *object.Thread, instant time.Time) object.Value { return t.Str(instant.Format("MST")) }),
			zoneAnswer("utcoffset", func(t *object.Thread, instant time.Time) object.Value {
				return span{seconds: offsetOf(instant)}.value(t)
			}),
		},
		Getters: object.Getters{{Name: "key", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.As[zoneInfo](self).key, nil
		}}},
	}
}

// zoneCache makes a class give one instance for each key.
type zoneCache struct{ zones *object.Dict }

func cachedZones(t *object.Thread) *object.Dict {
	c := object.State[zoneCache](t)
	if c.zones == nil {
		c.zones = t.NewDict()
	}
	return c.zones
}

func zoneInfoNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	key := t.Pair(class, args[0])
	zone, err := cachedZones(t).Get(t, key)
	if zone.Present() || err != nil {
		return zone, err
	}
	if zone, err = loadZone(t, class, args); err != nil {
		return zone, err
	}
	return zone, cachedZones(t).Set(t, key, zone)
}

func clearZoneCache(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		cachedZones(t).Clear()
		return object.None, nil
	}
	return object.None, t.Each(args[0], func(key object.Value) error {
		_, err := cachedZones(t).Delete(t, t.Pair(class, key))
		return err
	})
}

// maxZoneKey is far longer than the name of any zone.
const maxZoneKey = 4096

func loadZone(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	key, err := t.ToText(args[0], "key")
	switch {
	case err != nil:
		return object.Value{}, err
	case len(key) > maxZoneKey:
		return object.Value{}, t.Raise(zoneNotFoundType, "No time zone found with key %s", key)
	case path.IsAbs(key):
		return object.Value{}, t.Raise(object.ValueError, "ZoneInfo keys may not be absolute paths, got: %s", key)
	case path.Clean(key) != key:
		return object.Value{}, t.Raise(object.ValueError, "ZoneInfo keys must be normalized relative paths, got: %s", key)
	case !fs.ValidPath(key):
		return object.Value{}, t.Raise(object.ValueError, "ZoneInfo keys must refer to subdirectories of TZPATH, got: %s", key)
	}
	z := object.New[zoneInfo](t, class.Class())
	if z.location, err = zones.Load(key); err != nil {
		return object.Value{}, t.Raise(zoneNotFoundType, "No time zone found with key %s", key)
	}
	z.key = args[0]
	return z.Value(), t.Grow(z.ForeignBytes())
}

func availableZones(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return t.Call(object.SetType.Value(), t.Strs(zones.Names()...))
}

func offsetOf(instant time.Time) int {
	_, offset := instant.Zone()
	return offset
}

// summerShift measures summer time against the standard time before it, or else after it.
func summerShift(instant time.Time) int {
	if !instant.IsDST() {
		return 0
	}
	start, end := instant.ZoneBounds()
	for _, neighbour := range [...]time.Time{start.Add(-time.Second), end} {
		if shift := offsetOf(instant) - offsetOf(neighbour); !neighbour.IsDST() && shift != 0 {
			return shift
		}
	}
	return 3600
}

func zoneAnswer(name string, answer func(*object.Thread, time.Time) object.Value) object.Method {
	return object.Method{Name: name, Params: "dt, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		location := object.As[zoneInfo](self).location
		if m := datetimeForm.own(args[0]); m != nil {
			return answer(t, m.resolve(location)), nil
		}
		if args[0].Given() {
			return object.Value{}, t.WrongType(name+"() argument", "a datetime or None", args[0])
		}
		// Without a date there is an answer only if the zone never changed.
		epoch := time.Unix(0, 0).In(location)
		if start, end := epoch.ZoneBounds(); start.IsZero() && end.IsZero() {
			return answer(t, epoch), nil
		}
		return object.None, nil
	}}
}

func (z *zoneInfo) fromUTC(t *object.Thread, args object.Args) (object.Value, error) {
	m, err := checkFromUTC(t, z.Value(), args[0])
	if err != nil {
		return object.Value{}, err
	}
	c, err := localAt(t, z.location, m.unix(), int(m.micro))
	if err != nil {
		return object.Value{}, t.Raise(object.OverflowError, "date value out of range")
	}
	return datetimeForm.build(t, m.Type(), c, m.zone)
}

func (z *zoneInfo) reduce(t *object.Thread, _ object.Args) (object.Value, error) {
	return t.Pair(z.Type().Value(), t.Tuple(z.key)), nil
}

func (z *zoneInfo) repr(t *object.Thread, _ object.Args) (object.Value, error) {
	return t.Sprintf("%s(key=%s)", z.Type().FullName, t.Quote(z.key.Str().String())), nil
}

func (z *zoneInfo) str(*object.Thread, object.Args) (object.Value, error) { return z.key, nil }
