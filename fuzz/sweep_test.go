package fuzz

import (
	_ "embed"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/sandbox"
)

//go:embed testdata/sweep.py
var sweepScript string

// TestSweep finds every function and method that is written in Go, and calls each with hostile
// arguments. GOPY_SWEEP=long tries many more combinations.
func TestSweep(t *testing.T) {
	const memory = 8 << 20
	attempts := 60
	if os.Getenv("GOPY_SWEEP") == "long" {
		attempts = 1200
	}
	for _, module := range append(modules.Library().ModuleNames(), "builtins") {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			start := func() *gopy.Session {
				s := gopy.NewSession(gopy.Config{
					Seed: new(int64(1)), Globals: map[string]any{"MODULE": module},
					Limits: sandbox.Limits{MaxSteps: 300_000, MaxMemory: memory, Timeout: 20 * time.Second},
				})
				_, err := s.Exec(t.Context(), sweepScript)
				require.NoError(t, err)
				return s
			}
			s := start()
			targets, err := s.Eval(t.Context(), "[name for name, _, _ in TARGETS]")
			require.NoError(t, err)
			accepted := 0
			for index, name := range targets.Value.([]any) {
				for attempt := range attempts {
					result, err := s.Call(t.Context(), "attempt", index, attempt)
					if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
						t.Errorf("%s, attempt %d: %v\n%.1500s", name, attempt, internal, internal.Stack)
						s = start()
						break
					}
					if limit, ok := errors.AsType[*gopy.LimitError](err); ok {
						assert.NotContains(t, []gopy.Limit{gopy.LimitTime, gopy.LimitMemory}, limit.Limit, "%s, attempt %d", name, attempt)
					} else {
						require.NoError(t, err, "%s, attempt %d", name, attempt)
					}
					if result.Value == true {
						accepted++
					}
				}
			}
			if len(targets.Value.([]any)) > 0 {
				assert.Positive(t, accepted, "no call got past the checks of its arguments")
			}
		})
	}
}
