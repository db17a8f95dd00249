package fuzz

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

var (
	//go:embed testdata/large.py
	largeScript string
	//go:embed testdata/forms.py
	formsScript string
	//go:embed testdata/stretch.py
	stretchScript string
)

const (
	// maxStretch is the processor time for which a script may be deaf to its deadline.
	maxStretch = 50 * time.Millisecond
	// leastSize is the bytes of the inputs with which each case is first tried.
	leastSize    = 32 << 10
	casesPerSeed = 3
	// repeats is how often a case must be too slow. Noise only ever adds time.
	repeats = 5
)

// TestStretches calls every Go function, method and operator, and each form of syntax, with large
// inputs, and fails if one runs for maxStretch without polling the budget. Each seed stands for some
// cases of one target. GOPY_TARGETS, a regular expression, chooses among the targets by name.
func TestStretches(t *testing.T) {
	s := stretchSweep{t: t, size: 8 << 20}
	if longtest.On() {
		s.size = 16 << 20
	}
	names := s.start()
	chosen, quick := regexp.MustCompile(os.Getenv("GOPY_TARGETS")), len(names)
	if longtest.On() {
		quick = 0
	}

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for seed := range longtest.Seeds(t, quick) {
		if target := seed % len(names); chosen.MatchString(names[target]) {
			s.sweep(target, seed)
		}
	}
	t.Logf("%d targets; %d of %d cases took their arguments; the longest stretch that passed was %v, in %s",
		len(names), s.accepted, s.tried, s.longest, s.slowest)
	assert.Greater(t, s.accepted, s.tried/4, "few calls got past the checks of their arguments")
	for _, finding := range s.findings {
		t.Error(finding)
	}
}

type stretchSweep struct {
	t       *testing.T
	session *gopy.Session
	size    int // The bytes of the largest inputs.

	full bool // The session ran out of memory, perhaps for what earlier calls left in it.

	tried, accepted int
	longest         time.Duration
	slowest         string
	findings        []string // They wait for the end, since a failure would end the seeds.
}

// start makes a fresh session, and returns the names of its targets.
func (s *stretchSweep) start() (names []string) {
	// The limit is low, since a result may be as large as the product of two inputs, and allocating it is not split.
	limits := sandbox.Limits{MaxMemory: 112 << 20}
	s.session, names = startSweep(s.t, "builtins", largeScript+formsScript+stretchScript, limits)
	for _, module := range goModules() {
		for _, name := range s.call("add_module", module).([]any) {
			names = append(names, name.(string))
		}
	}
	return names
}

func (s *stretchSweep) call(function string, args ...any) any {
	result, err := s.session.Call(s.t.Context(), function, args...)
	require.NoError(s.t, err, "%s%v", function, args)
	return result.Value
}

// sweep tries some cases of one target, up to the first that fails.
func (s *stretchSweep) sweep(target, seed int) {
	planned, err := s.session.Call(s.t.Context(), "plan", target, seed, casesPerSeed)
	if s.failed(err, "plan") { // A module's cache may have kept the last target's inputs.
		s.start()
		s.full, planned.Value = false, s.call("plan", target, seed, casesPerSeed)
	}
	for number, name := range planned.Value.([]any) {
		if !s.climb(seed, number, name.(string)) || s.full {
			break
		}
	}
	if s.full {
		s.start()
		s.full = false
	}
}

// climb tries a case with ever larger inputs, until its stretch is so short that it would pass
// even if it grew with the input. Only cases that do not poll, or poll seldom, reach the full size.
func (s *stretchSweep) climb(seed, number int, name string) bool {
	s.tried++
	for size := leastSize; ; size = min(size*4, s.size) {
		harmless := maxStretch / time.Duration(s.size/size)
		stretch, place := leastStretch(func() (time.Duration, string) { return s.measure(number, name, size) })
		if stretch > maxStretch {
			s.findings = append(s.findings, fmt.Sprintf("GOPY_SEED=%d: %s ran for %v without a poll, with inputs of %d KiB%s",
				seed, name, stretch.Round(time.Millisecond), size>>10, place))
			return false
		}
		if stretch > s.longest {
			s.longest, s.slowest = stretch, name
		}
		if stretch <= harmless {
			return true
		}
	}
}

// leastStretch repeats a measurement while it is too long, and returns the last.
func leastStretch(measure func() (time.Duration, string)) (stretch time.Duration, place string) {
	stretch, place = measure()
	for try := 1; try < repeats && stretch > maxStretch; try++ {
		runtime.GC() // Memory that is used again needs no page faults, whose cost is the machine's.
		stretch, place = measure()
	}
	return stretch, place
}

// measure returns the longest stretch of one call, and where it was if that was long.
func (s *stretchSweep) measure(number int, name string, size int) (time.Duration, string) {
	if prepared, err := s.session.Call(s.t.Context(), "prepare", number, size); s.failed(err, name) || prepared.Value != true {
		return 0, ""
	}
	if size >= 2<<20 {
		// Go's collector would make this thread help it, for a time that depends on the whole process.
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
	}
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	watch := watchPolls(ctx, cancel, maxStretch/2, 5*time.Millisecond+time.Duration(size)*30)
	result, err := s.session.Call(watch, "run")
	stretch := watch.stop()
	if !s.failed(err, name) && size == leastSize && result.Value != false {
		s.accepted++
	}
	return stretch, watch.place
}

// failed reports whether the session ran out of memory. It ends the test for any other error but the watch's.
func (s *stretchSweep) failed(err error, name string) bool {
	limit, isLimit := errors.AsType[*gopy.LimitError](err)
	raised, isRaised := errors.AsType[*gopy.Exception](err)
	if isLimit && limit.Limit == gopy.LimitMemory || isRaised && raised.Type == "MemoryError" {
		s.full = true
		return true
	}
	if !errors.Is(err, context.Canceled) {
		require.NoError(s.t, err, name)
	}
	return false
}
