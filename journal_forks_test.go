package gopy_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// seededTemplate is the same in every process.
func seededTemplate(t *testing.T, config gopy.Config, source string) *gopy.Template {
	t.Helper()
	config.Seed = new(int64(7))
	s := newSession(t, config)
	execute(t, s, source)
	template, err := s.Template(t.Context())
	require.NoError(t, err)
	return template
}

func TestPausingAForkChangesNoEffect(t *testing.T) {
	prelude := generatedPrelude[:strings.Index(generatedPrelude, "out, log")]
	for seed := range longtest.Seeds(t, 5) {
		source := generateProgram(rand.New(rand.NewPCG(uint64(seed), 3)))
		value, want := runUnbroken(t, source)

		w, journal := newWorld(t, true), gopy.NewJournal()
		for {
			config := w.config(journal)
			config.Template = seededTemplate(t, w.config(nil), prelude+"await asyncio.sleep(0.0001)")
			result, err := gopy.Run(t.Context(), "plan.py", strings.TrimPrefix(source, prelude), config)
			if journal = throughJSON(t, journal); !errors.Is(err, gopy.ErrPause) {
				require.NoError(t, err, source)
				assert.Equal(t, value, result.Value)
				break
			}
		}
		assert.Empty(t, cmp.Diff(want, w.state(t)), source)
	}
}

func TestAForkIsRestoredWithItsChanceTimeAndStops(t *testing.T) {
	const prelude = `import json, random, time
began, n, seen = time.monotonic(), 0, []
def churn():
    global n
    while True: n += len(json.dumps({"n": {"a", "b", str(n)}.pop()}, indent=1))`
	config := gopy.Config{Journal: gopy.NewJournal(), Template: seededTemplate(t, gopy.Config{}, prelude)}
	s := newSession(t, config)
	execute(t, s, "seen += random.random(), time.monotonic() - began, list({'x', 'y', 'z'})")
	for _, limits := range []sandbox.Limits{{MaxSteps: 700}, {Timeout: 3 * time.Millisecond}} {
		_, err := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: limits}), "churn()")
		require.ErrorAs(t, err, new(*gopy.LimitError))
	}

	config.Template = seededTemplate(t, gopy.Config{}, prelude)
	again, _, err := restored(t, config)
	require.ErrorAs(t, err, new(*gopy.LimitError))
	assert.Equal(t, evaluate(t, s, "n, seen"), evaluate(t, again, "n, seen"))
}

func TestAJournalNeedsItsTemplate(t *testing.T) {
	config := gopy.Config{Journal: gopy.NewJournal(), Template: seededTemplate(t, gopy.Config{}, "x = 1")}
	s := newSession(t, config)
	execute(t, s, "x += 1")
	_, err := s.Template(t.Context())
	require.ErrorContains(t, err, "journal")
	assert.Equal(t, int64(2), evaluate(t, s, "x"))

	unseeded, err := newSession(t, gopy.Config{}).Template(t.Context())
	require.NoError(t, err)
	for _, config.Template = range []*gopy.Template{nil, unseeded} {
		_, _, err = restored(t, config)
		requireJournalError(t, err, "the same template")
	}
}
