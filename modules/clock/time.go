// Package clock is Python's time module, over the host's clock and time zone. It is not
// for importing by hosts.
package clock

import (
	"math"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// Module describes time.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "time",
		Doc:  "Clocks, and conversions of their readings.",
		Functions: object.Methods{
			{Name: "asctime", Params: "time_tuple=?, /", Func: ascTime},
			{Name: "clock_getres", Params: "clk_id, /", Func: byClockID(resolution, resolution, resolution)},
			{Name: "clock_gettime", Params: "clk_id, /", Func: byClockID(inSeconds(sinceEpoch), inSeconds(elapsed), inSeconds(awake))},
			{Name: "clock_gettime_ns", Params: "clk_id, /", Func: byClockID(inNanoseconds(sinceEpoch), inNanoseconds(elapsed), inNanoseconds(awake))},
			{Name: "ctime", Params: "seconds=None, /", Func: cTime},
			{Name: "get_clock_info", Params: "name, /", Func: clockInfo},
			{Name: "gmtime", Params: "seconds=None, /", Func: gmTime},
			{Name: "localtime", Params: "seconds=None, /", Func: localTime},
			{Name: "mktime", Params: "time_tuple, /", Func: makeTime},
			{Name: "monotonic", Func: inSeconds(elapsed)},
			{Name: "monotonic_ns", Func: inNanoseconds(elapsed)},
			{Name: "perf_counter", Func: inSeconds(elapsed)},
			{Name: "perf_counter_ns", Func: inNanoseconds(elapsed)},
			{Name: "process_time", Func: inSeconds(awake)},
			{Name: "process_time_ns", Func: inNanoseconds(awake)},
			{Name: "sleep", Params: "seconds, /", Func: sleep},
			{Name: "strftime", Params: "format, time_tuple=?, /", Func: strFTime},
			{Name: "strptime", Params: "string, format='%a %b %d %H:%M:%S %Y', /", Func: strPTime},
			{Name: "thread_time", Func: inSeconds(awake)},
			{Name: "thread_time_ns", Func: inNanoseconds(awake)},
			{Name: "time", Func: inSeconds(sinceEpoch)},
			{Name: "time_ns", Func: inNanoseconds(sinceEpoch)},
			{Name: "tzset", Func: tzSet},
		},
		Classes: []*object.Class{structTime.Class()},
		Init: func(t *object.Thread, m *object.Module) error {
			for id, name := range clockNames {
				if name != "" {
					m.Add(t, name, object.Int(id))
				}
			}
			object.State[localZone](t).module = m
			addZoneNames(t, m)
			return nil
		},
	}
}

// clockNames are the clocks of clock_gettime, by their numbers on Linux.
var clockNames = [...]string{
	"CLOCK_REALTIME", "CLOCK_MONOTONIC", "CLOCK_PROCESS_CPUTIME_ID", "CLOCK_THREAD_CPUTIME_ID", "CLOCK_MONOTONIC_RAW",
	7: "CLOCK_BOOTTIME", 11: "CLOCK_TAI",
}

// byClockID takes TAI to be UTC, as Linux does until it is told of leap seconds.
func byClockID(wall, monotonic, cpu object.Func) object.Func {
	clocks := [len(clockNames)]object.Func{wall, monotonic, cpu, cpu, monotonic, 7: monotonic, 11: wall}
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		id, err := t.ToInt(args[0])
		if err != nil {
			return object.Value{}, err
		}
		if id < 0 || id >= len(clocks) || clocks[id] == nil {
			const einval = 22
			return object.Value{}, t.RaiseWith(object.OSError, object.Int(einval), t.Str("Invalid argument"))
		}
		return clocks[id](t, self, nil)
	}
}

func resolution(*object.Thread, object.Value, object.Args) (object.Value, error) {
	return object.Float(time.Nanosecond.Seconds()), nil
}

// Now reads the run's clock. Nothing else that a script can reach does.
func Now(t *object.Thread) time.Time {
	read := t.Host.Now
	if read == nil {
		read = time.Now
	}
	if t.Host.Journal != nil {
		return t.Host.Journal.Read(journal.Wall, read)
	}
	return read()
}

// A stopwatch is the run's monotonic clock. It says nothing of the host's uptime.
type stopwatch struct {
	start               time.Time
	last, slept, worked time.Duration
	lead                time.Duration // The sleep that the host's clock did not show, as a fixed one does not.
}

// firstReading keeps the monotonic clock away from zero, which scripts take to mean never.
const firstReading = 24 * time.Hour

func sinceEpoch(t *object.Thread) time.Duration { return time.Duration(Now(t).UnixNano()) }

func elapsed(t *object.Thread) time.Duration {
	s, now := object.State[stopwatch](t), Now(t)
	if s.last == 0 {
		s.start = now
	}
	s.last = max(s.last, firstReading+s.lead+now.Sub(s.start))
	return s.last
}

// Forked implements object.Forker. Unless both clocks are the real one, and no journal has it, it goes on from its last reading.
func (s *stopwatch) Forked(t *object.Thread) error {
	if s.last != 0 && (t.Host.Now != nil || t.ForkedFrom.Now != nil || t.Host.Journal != nil) {
		s.start, s.lead = Now(t), s.last-firstReading
	}
	return nil
}

// awake stands in for processor time, which Go does not count for one goroutine.
func awake(t *object.Thread) time.Duration {
	s := object.State[stopwatch](t)
	s.worked = max(s.worked, elapsed(t)-firstReading-s.slept)
	return s.worked
}

func inSeconds(read func(*object.Thread) time.Duration) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Float(read(t).Seconds()), nil
	}
}

func inNanoseconds(read func(*object.Thread) time.Duration) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Int(read(t).Nanoseconds()), nil
	}
}

// Seconds converts a timestamp or a duration: a float that is not a NaN, or an integer.
func Seconds(t *object.Thread, v object.Value) (float64, error) {
	seconds, isFloat := v.AsFloat()
	switch {
	case !isFloat:
		n, err := t.Index(v)
		if err != nil {
			return 0, err
		}
		if !n.IsSmall() {
			return float64(n.Sign()) * math.MaxInt64, nil
		}
		return float64(n.Small()), nil
	case math.IsNaN(seconds):
		return 0, t.Raise(object.ValueError, "Invalid value NaN (not a number)")
	}
	return seconds, nil
}

func sleep(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	seconds, err := Seconds(t, args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case math.Abs(seconds) >= math.MaxInt64/1e9:
		return object.Value{}, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	case seconds < 0:
		return object.Value{}, t.Raise(object.ValueError, "sleep length must be non-negative")
	}
	_, err = Wait(t, nil, time.Duration(math.Ceil(seconds*1e9)))
	return object.None, err
}

// Wait is Thread.Wait as a script sees it: what it has printed comes out first, and a timeout
// shows on its monotonic clock.
func Wait(t *object.Thread, line *object.WaitLine, timeout time.Duration) (woken bool, err error) {
	if timeout != object.Forever || t.Strands() == 0 {
		if err := streams.Flush(t); err != nil {
			return false, err
		}
	}
	s, before := object.State[stopwatch](t), elapsed(t)
	if woken, err = t.Wait(line, timeout); err == nil && !woken && elapsed(t) < before+timeout {
		s.last = before + timeout
		s.lead = s.last - firstReading - Now(t).Sub(s.start)
	}
	if gone, idle := elapsed(t)-before, t.TakeIdle(); t.Strands() == 0 && line == nil {
		s.slept += gone
	} else {
		s.slept += min(gone, idle)
	}
	return woken, err
}

func clockInfo(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.ToText(args[0], "get_clock_info() argument 1")
	if err != nil {
		return object.Value{}, err
	}
	switch name {
	case "time", "monotonic", "perf_counter", "process_time", "thread_time":
	default:
		return object.Value{}, t.Raise(object.ValueError, "unknown clock")
	}
	namespace, err := t.ImportFrom("types", "SimpleNamespace")
	if err != nil {
		return namespace, err
	}
	return t.CallNamed(namespace, []object.Value{object.Bool(name == "time"), t.Str("host"), object.Bool(name != "time"), object.Float(1e-9)},
		[]string{"adjustable", "implementation", "monotonic", "resolution"})
}
