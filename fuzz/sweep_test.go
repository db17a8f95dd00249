package fuzz

import (
	"context"
	_ "embed"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/sandbox"
)

//go:embed testdata/sweep.py
var sweepScript string

// TestSweep calls every function and method that is written in Go with hostile arguments.
func TestSweep(t *testing.T) {
	for seed := range longtest.Seeds(t, 1) {
		t.Run("seed", func(t *testing.T) {
			for _, module := range goModules() {
				t.Run(module, func(t *testing.T) {
					t.Parallel()
					sweep(t, module, seed)
				})
			}
		})
	}
}

func sweep(t *testing.T, module string, seed int) {
	const attempts = 60
	limits := sandbox.Limits{MaxSteps: 300_000, MaxMemory: 8 << 20, Timeout: 20 * time.Second}
	s, names := startSweep(t, module, sweepScript, limits)
	accepted, ctx := 0, context.WithValue(t.Context(), tuning.TrialKey{}, &tuning.Trial{})
	for index, name := range names {
		end := (seed + 1) * attempts
		if len(names) == 1 { // A function that is alone in its module needs more to meet arguments that fit.
			end += 50 * attempts
		}
		for attempt := seed * attempts; attempt < end; attempt++ {
			result, err := s.Call(ctx, "attempt", index, attempt)
			if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
				t.Errorf("%s, attempt %d: %v\n%.1500s", name, attempt, internal, internal.Stack)
				s, _ = startSweep(t, module, sweepScript, limits)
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
	if len(names) > 0 {
		assert.Positive(t, accepted, "no call got past the checks of its arguments")
	}
}
