package clock

import (
	"strings"
	"time"

	"github.com/gopy/gopy/internal/zones"
	"github.com/gopy/gopy/object"
)

// localZone is the run's state of tzset.
type localZone struct {
	module   *object.Module
	location *time.Location `heap:"shared"` // Nil for the host's.
	// put is the TZ that os.putenv gave, which holds while os.environ's is still beside.
	put, beside object.Value
}

// Location returns the run's local time zone.
func Location(t *object.Thread) *time.Location {
	if chosen := object.State[localZone](t).location; chosen != nil {
		return chosen
	}
	if t.Host.Location == nil {
		return time.UTC
	}
	return t.Host.Location
}

// PutZone records a TZ that bypassed os.environ, where it is current. Either is None if unset.
func PutZone(t *object.Thread, zone, current object.Value) {
	z := object.State[localZone](t)
	z.put, z.beside = zone, current
}

func addZoneNames(t *object.Thread, m *object.Module) {
	standard, summer := seasons(t)
	m.Add(t, "timezone", object.Int(-standard.Offset))
	m.Add(t, "altzone", object.Int(-summer.Offset))
	m.Add(t, "daylight", object.Int(min(summer.Offset-standard.Offset, 1)))
	m.Add(t, "tzname", t.Strs(standard.Zone, summer.Zone))
}

// Forked implements object.Forker.
func (z *localZone) Forked(t *object.Thread) error {
	if z.module != nil && t.Host.Location != t.ForkedFrom.Location {
		addZoneNames(t, z.module)
	}
	return nil
}

// tzSet moves only the run, to the zone in its own TZ, or without one back to the host's.
func tzSet(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	os, err := t.Import("os")
	if err != nil {
		return os, err
	}
	name, err := t.CallMethod(os, "getenv", t.Str("TZ"))
	if err != nil {
		return name, err
	}
	z := object.State[localZone](t)
	if name == z.beside {
		name = z.put
	}
	if z.location = nil; name.Str() != nil {
		z.location = zoneNamed(strings.TrimPrefix(name.Str().String(), ":"))
	}
	addZoneNames(t, z.module)
	return object.None, t.Spend(1024)
}

// maxZoneName exceeds the length of any zone's name or rule.
const maxZoneName = 256

// zoneNamed takes a name from the database, or a POSIX rule such as "EST5EDT,M3.2.0,M11.1.0".
// Anything else is UTC, as in C.
func zoneNamed(name string) *time.Location {
	if len(name) > maxZoneName {
		return time.UTC
	}
	if known, err := zones.Load(name); err == nil {
		return known
	}
	ruled, err := zones.FromRule(name)
	if err != nil {
		return time.UTC
	}
	return ruled
}
