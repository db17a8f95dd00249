package datetime

import (
	"errors"
	"io/fs"
	"path"
	"time"

	"github.com/gopy/gopy/internal/wtf8"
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
	// For a zone that came from a file, file is its repr and size the memory that location takes.
	file object.Value
	size int
}

// ForeignBytes implements object.Sizer, with at least the size of a zone that has many transitions.
func (z *zoneInfo) ForeignBytes() int { return 4<<10 + z.size }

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
				return span{seconds: int64(summerShift(instant))}.value(t)
			}),
			{Name: "from_file", Params: "file_obj, /, key=None", Func: zoneFromFile, ClassMethod: true},
			{Name: "fromutc", Params: "dt, /", Func: on((*zoneInfo).fromUTC)},
			{Name: "no_cache", Params: "key", Func: loadZone, ClassMethod: true},
			zoneAnswer("tzname", func(t *object.Thread, instant time.Time) object.Value {
				name, _ := instant.Zone()
				return t.Str(wtf8.Repair(name))
			}),
			zoneAnswer("utcoffset", func(t *object.Thread, instant time.Time) object.Value {
				return span{seconds: int64(offsetOf(instant))}.value(t)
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

func zoneFromFile(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	location, size, err := zones.Read(func(n int) ([]byte, error) {
		defer t.Release(t.Mark())
		part, err := t.CallMethod(args[0], "read", object.Int(n))
		if err != nil {
			return nil, err
		}
		return t.Buffer(part)
	})
	if invalid, ok := errors.AsType[zones.Error](err); ok {
		err = t.Raise(object.ValueError, "Invalid TZif file: %s", invalid)
	}
	if err != nil {
		return object.Value{}, err
	}
	shown, err := t.Repr(args[0])
	if err != nil {
		return object.Value{}, err
	}
	z := object.New[zoneInfo](t, class.Class())
	z.key, z.location, z.size, z.file = args[1], location, size, t.Str(shown)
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
	if z.file.Absent() {
		return t.Pair(z.Type().Value(), t.Tuple(z.key)), nil
	}
	class, err := t.ImportFrom("pickle", "PicklingError")
	if err != nil {
		return object.Value{}, err
	}
	if class.Class() == nil || !class.Class().Inherits(object.BaseException) { // A script may have replaced it.
		class = object.TypeError.Value()
	}
	return object.Value{}, t.RaiseWith(class.Class(), t.Str("Cannot pickle a ZoneInfo file from a file stream."))
}

func (z *zoneInfo) repr(t *object.Thread, _ object.Args) (object.Value, error) {
	b := t.NewBuilder()
	if b.Add(z.Type().FullName); z.key.IsNone() {
		b.Add(".from_file(")
		b.Add(z.file.Str().String())
	} else {
		b.Add("(key=")
		if err := b.AddRepr(z.key); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(")")
	return b.Str()
}

func (z *zoneInfo) str(t *object.Thread, _ object.Args) (object.Value, error) {
	if z.key.IsNone() {
		return z.repr(t, nil)
	}
	return z.key, nil
}
