package scenarios

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
)

// TestCollectingInCallbacks collects where a missing root would show: in Python that Go code has called,
// the first time that each line of Go does so, and wherever the script goes next. The long mode samples later calls too.
func TestCollectingInCallbacks(t *testing.T) {
	safePoints := 10_000
	if longtest.On() {
		safePoints = 1_000_000
	}
	forSeeds(t, func(t *testing.T, s scenario, random *rand.Rand) {
		sites, seen := callSites{}, map[uint64]int{}
		var last uint64
		left, owed := safePoints, 0
		s.check(t, onGopy(tuning.TrialKey{}, &tuning.Trial{Collect: func() bool {
			if left--; left < 0 {
				return false
			}
			site := sites.current()
			if site == last {
				return false
			}
			last = site
			if seen[site]++; seen[site] == 1 || longtest.On() && random.IntN(seen[site]) < 4 {
				owed = 3
			}
			owed--
			return owed >= 0
		}}))
	})
}

// callSites remembers which program counters belong to the evaluator.
type callSites map[uintptr]bool

// current returns a hash of the Go frames that called the Python which is running.
func (c callSites) current() (site uint64) {
	var stack [48]uintptr
	inPython := false
	for _, pc := range stack[:runtime.Callers(0, stack[:])] {
		switch evaluates := c.evaluates(pc); {
		case evaluates && site != 0:
			return site
		case evaluates:
			inPython = true
		case inPython:
			site = site*1_000_003 + uint64(pc)
		}
	}
	return site
}

func (c callSites) evaluates(pc uintptr) bool {
	is, known := c[pc]
	if !known {
		frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		is = strings.Contains(frame.Function, "/gopy/eval.")
		c[pc] = is
	}
	return is
}
