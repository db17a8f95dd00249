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
	leastSize = 32 << 10
	// repeats is how often a case must be too slow. Noise only ever adds time.
	repeats = 3
)

// TestStretches calls every Go function, method and operator, and each form of syntax, with large
// inputs, and fails if one runs for maxStretch without polling the budget. GOPY_TARGETS, a regular
// expression, chooses among the targets by name.
func TestStretches(t *testing.T) {
	s := stretchSweep{t: t, size: 8 << 20, cases: 3}
	if longtest.On() {
		s.size, s.cases = 32<<20, 12
	}
	fmt.Sscan(os.Getenv("DEV"), &s.size, &s.cases) //DEV
	names := s.start()
	chosen := regexp.MustCompile(os.Getenv("GOPY_TARGETS"))

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for seed := range longtest.Seeds(t, 1) {
		for index, name := range names {
			if chosen.MatchString(name) {
				s.sweep(index, seed)
			}
		}
	}
	t.Logf("%d of %d cases took their arguments; the longest stretch that passed was %v, in %s", s.accepted, s.tried, s.longest, s.slowest)
	assert.Greater(t, s.accepted, s.tried/4, "few calls got past the checks of their arguments")
}

type stretchSweep struct {
	t       *testing.T
	session *gopy.Session
	size    int // The bytes of the largest inputs.
	cases   int // For each target and seed.

	full bool // The session ran out of memory, perhaps for what earlier calls left in it.

	tried, accepted int
	longest         time.Duration
	slowest         string
}

// start makes a fresh session, and returns the names of its targets.
func (s *stretchSweep) start() (names []string) {
	// The limit is low, since a result may be as large as the product of two inputs, and allocating it is not split.
	limits := sandbox.Limits{MaxMemory: int64(48<<20 + 8*s.size)}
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
	began := time.Now() //DEV
	defer func() {
		if d := time.Since(began); d > time.Second {
			fmt.Println("SLOW", s.call("devname", target), d)
		}
	}() //DEV
	for number, name := range s.call("plan", target, seed, s.cases).([]any) {
		if !s.climb(number, name.(string)) || s.full {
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
func (s *stretchSweep) climb(number int, name string) bool {
	s.tried++
	for size := leastSize; ; size = min(size*4, s.size) {
		harmless := maxStretch / time.Duration(s.size/size)
		stretch := s.measure(number, name, size)
		for try := 1; try < repeats && stretch > maxStretch; try++ {
			runtime.GC() // Memory that is used again needs no page faults, whose cost is the machine's.
			stretch = min(stretch, s.measure(number, name, size))
		}
		if stretch > maxStretch {
			s.t.Errorf("%s ran for %v without a poll, with inputs of %d KiB", name, stretch.Round(time.Millisecond), size>>10)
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

// measure returns the longest stretch of one call.
func (s *stretchSweep) measure(number int, name string, size int) time.Duration {
	if prepared, err := s.session.Call(s.t.Context(), "prepare", number, size); s.failed(err, name) || prepared.Value != true {
		return 0
	}
	if size >= 2<<20 {
		// Go's collector would make this thread help it, for a time that depends on the whole process.
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
	}
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	watch := watchPolls(ctx, cancel, maxStretch*3/5, 5*time.Millisecond+time.Duration(size)*30)
	result, err := s.session.Call(watch, "run")
	stretch := watch.stop()
	if !s.failed(err, name) && size == leastSize && result.Value != false {
		s.accepted++
	}
	return stretch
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
