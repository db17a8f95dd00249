package osys

import (
	"encoding/binary"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

var timesResult = classes.NewRecord("posix.times_result", 5, "user", "system", "children_user", "children_system", "elapsed")

// process is what a run has in place of the facts of the host's process.
type process struct {
	id int `heap:"own"`
}

// getPID makes a number up, within Linux's range. Scripts name files after it, so runs
// that are not seeded seldom share one.
func getPID(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	const first, last = 2, 1<<22 - 1
	p := object.State[process](t)
	if p.id == 0 {
		n := t.Host.Seed
		if !t.Host.Seeded {
			var drawn [8]byte
			t.Host.Journal.Entropy("pid", drawn[:])
			n = binary.LittleEndian.Uint64(drawn[:])
		}
		p.id = first + int(n%(last-first+1))
	}
	return object.Int(p.id), nil
}

func times(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	clocks, err := t.Import("time")
	if err != nil {
		return clocks, err
	}
	user, err := t.CallMethod(clocks, "process_time")
	if err != nil {
		return user, err
	}
	elapsed, err := t.CallMethod(clocks, "monotonic")
	if err != nil {
		return elapsed, err
	}
	zero := object.Float(0)
	return timesResult.New(t, user, zero, zero, zero, elapsed), nil
}

// undetermined answers questions about the machine, which is not the script's to know.
func undetermined(*object.Thread, object.Value, object.Args) (object.Value, error) {
	return object.None, nil
}

// cpuCount is undetermined, unless -X cpu_count gives it.
func cpuCount(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	if n := t.Host.Flags.CPUCount; n > 0 {
		return object.Int(n), nil
	}
	return object.None, nil
}
