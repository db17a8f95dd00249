package scenarios

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
)

// forSeeds runs a test on every scenario, once for each seed.
func forSeeds(t *testing.T, test func(*testing.T, scenario, *rand.Rand)) {
	for seed := range longtest.Seeds(t, 1) {
		t.Run("seed", func(t *testing.T) {
			forEach(t, func(t *testing.T, s scenario) {
				test(t, s, rand.New(rand.NewPCG(uint64(seed), uint64(crc32.ChecksumIEEE([]byte(s.Name))))))
			})
		})
	}
}

// TestCollectingEverywhere collects at each safe point, where the kernel checks that nothing it has taken
// for dead comes back. A script that has very many gets bursts of collections, ever further apart.
// The long mode starts them at a random point.
func TestCollectingEverywhere(t *testing.T) {
	forSeeds(t, func(t *testing.T, s scenario, random *rand.Rand) {
		burst, gap, left := 1000, 16, 0
		if longtest.On() {
			burst, left = 300, int(pick(random, 30_000))-1
		}
		trial := &tuning.Trial{Collect: func() bool {
			if left--; left < -burst {
				burst, gap = 16, gap+gap/4
				left = random.IntN(gap)
			}
			return left < 0
		}}
		s.check(t, onGopy(tuning.TrialKey{}, trial))
	})
}

// TestFailingBudget ends each scenario at its nth step, and fails its nth charge of memory both with
// MemoryError and for good. Nothing may crash, and the session must work afterwards.
func TestFailingBudget(t *testing.T) {
	forSeeds(t, func(t *testing.T, s scenario, random *rand.Rand) {
		if s.Exit == cli.ExitLimit {
			t.Skip("it runs until it is stopped")
		}
		var charges int64
		whole := openSandbox(t, s, random.Int64())
		result, _ := whole.run(t.Context(), &tuning.Trial{Charge: func() tuning.Verdict { charges++; return tuning.Grant }})
		modules := whole.imported()
		whole.close()

		n := pick(random, result.Steps)
		box := openSandbox(t, s, whole.seed)
		_, err := box.run(t.Context(), &tuning.Trial{Steps: n})
		box.expectStop(err, gopy.LimitSteps, n < result.Steps/2, "step %d of %d", n, result.Steps)
		box.recover(modules, "step %d", n)

		for _, verdict := range []tuning.Verdict{tuning.Raise, tuning.Stop} {
			n, seen := pick(random, charges), int64(0)
			box := openSandbox(t, s, whole.seed)
			// A task that dies of MemoryError may leave the others waiting for ever.
			ctx, cancel := context.WithCancel(t.Context())
			_, err := box.run(ctx, &tuning.Trial{Charge: func() tuning.Verdict {
				if seen++; seen != n {
					return tuning.Grant
				}
				time.AfterFunc(time.Second+result.Time, cancel)
				return verdict
			}})
			cancel()
			box.expectStop(err, gopy.LimitMemory, verdict == tuning.Stop && seen >= n, "charge %d, verdict %d", n, verdict)
			box.recover(modules, "charge %d, verdict %d", n, verdict)
		}
	})
}

// pick returns a number from 1 to most. Half of the time it prefers small ones, which a long loop would drown.
func pick(random *rand.Rand, most int64) int64 {
	if most = max(most, 1); random.IntN(2) == 0 {
		most = int64(math.Pow(float64(most), math.Sqrt(random.Float64())))
	}
	return 1 + random.Int64N(most)
}

// A sandbox is a session with a scenario's flags and files.
type sandbox struct {
	t       *testing.T
	s       scenario
	seed    int64
	dir     string
	output  bytes.Buffer
	session *gopy.Session
}

func openSandbox(t *testing.T, s scenario, seed int64) *sandbox {
	box := &sandbox{t: t, s: s, seed: seed, dir: s.folder(t)}
	command, args := s.command(box.dir, &box.output, &box.output)
	command.Prepare = func(_ context.Context, o *cli.Options) (int, bool) {
		o.Config.Seed = &seed
		box.session = gopy.NewSession(o.Config)
		return 0, true
	}
	require.Zero(t, command.Run(t.Context(), args), &box.output)
	return box
}

func (b *sandbox) run(ctx context.Context, trial *tuning.Trial) (gopy.Result, error) {
	program, err := gopy.Compile(filepath.Join(b.dir, "main.py"), b.s.Script)
	if err != nil {
		b.t.Skip("it does not compile")
	}
	result, err := b.session.Run(context.WithValue(ctx, tuning.TrialKey{}, trial), program)
	b.requireNoCrash(err, "the script")
	return result, err
}

func (b *sandbox) requireNoCrash(err error, what string) {
	if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
		b.t.Fatalf("%s: %v\n%.3000s", what, internal, internal.Stack)
	}
}

// expectStop checks that a stop, if there was one or there must be, is for that limit.
func (b *sandbox) expectStop(err error, limit gopy.Limit, must bool, format string, args ...any) {
	when := fmt.Sprintf(format, args...)
	if stop, stopped := errors.AsType[*gopy.LimitError](err); stopped {
		assert.Equal(b.t, limit, stop.Limit, when)
	} else if must {
		b.t.Errorf("%s: no stop, but %v", when, err)
	}
}

// imported returns the modules of the library that the session has loaded.
func (b *sandbox) imported() (names []string) {
	_, err := b.session.Exec(b.t.Context(), "import sys as _sys")
	require.NoError(b.t, err)
	result, err := b.session.Eval(b.t.Context(), "[n for n, m in _sys.modules.items() if m and n.split('.')[0] in _sys.stdlib_module_names and n == m.__name__]")
	require.NoError(b.t, err)
	for _, name := range result.Value.([]any) {
		if _, err := b.session.Exec(b.t.Context(), fmt.Sprintf("import %s as _module", name)); err == nil { // The profile may forbid it.
			names = append(names, name.(string))
		}
	}
	return names
}

// recover checks that the session still computes, imports what the script might have been importing, runs
// the script again without a crash, and closes.
func (b *sandbox) recover(modules []string, format string, args ...any) {
	when := "after " + fmt.Sprintf(format, args...)
	for _, module := range modules {
		_, err := b.session.Exec(b.t.Context(), "import "+module+" as _module")
		require.NoError(b.t, err, when)
	}
	result, err := b.session.Eval(b.t.Context(), "'%r' % {k: [*(f'{k}{i}' for i in (1, 2))] for k in 'a'}")
	require.NoError(b.t, err, when)
	assert.Equal(b.t, "{'a': ['a1', 'a2']}", result.Value, when)
	_, err = b.run(b.t.Context(), nil)
	b.expectStop(err, "", false, "%s", when)
	b.close()
}

func (b *sandbox) close() {
	b.requireNoCrash(b.session.Close(b.t.Context()), "closing")
	require.NoError(b.t, os.RemoveAll(b.dir))
}
