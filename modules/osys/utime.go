package osys

import (
	"io/fs"
	"math"
	"time"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

func setTimes(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	pair, convert, complaint := args[1], fromSeconds, "'times' must be either a tuple of two ints or None"
	if args[2].Present() {
		if pair.Given() {
			return object.Value{}, t.Raise(object.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
		}
		pair, convert, complaint = args[2], fromNanoseconds, "'ns' must be a tuple of two ints"
	}
	now := clock.Now(t)
	moments := [2]time.Time{now, now}
	if pair.Given() || args[2].Present() {
		if pair.Tuple() == nil || len(pair.Tuple().Items) != len(moments) {
			return object.Value{}, t.Raise(object.TypeError, "utime: %s", complaint)
		}
		for i, v := range pair.Tuple().Items {
			var err error
			if moments[i], err = convert(t, v); err != nil {
				return object.Value{}, err
			}
		}
	}
	follow, err := t.Truth(args[3])
	if err != nil {
		return object.Value{}, err
	}
	return changing(func(t *object.Thread, name string) error {
		if t.Host.Files.SetTimes == nil {
			return fs.ErrPermission
		}
		if !follow {
			if info, err := describe(t, name, false); err == nil && isLink(info.Mode()) {
				return t.Raise(object.NotImplementedError, "utime: follow_symlinks unavailable on this platform")
			}
		}
		return t.Host.Files.SetTimes(streams.ChangeContext(t), name, moments[0], moments[1])
	})(t, self, args)
}

// fromSeconds keeps to the times that package os can set: nanoseconds that fit 64 bits.
func fromSeconds(t *object.Thread, v object.Value) (time.Time, error) {
	seconds, err := clock.Seconds(t, v)
	if err == nil && math.Abs(seconds) >= math.MaxInt64/1e9 {
		err = t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	}
	whole, fraction := math.Modf(seconds)
	return time.Unix(int64(whole), int64(math.Floor(fraction*1e9))), err
}

func fromNanoseconds(t *object.Thread, v object.Value) (time.Time, error) {
	n, err := t.ToInt64(v)
	return time.Unix(0, n), err
}
