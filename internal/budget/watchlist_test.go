package budget

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func watching(interest Interest, watches ...int) *Watchlist[int] {
	l := new(Watchlist[int])
	for _, w := range watches {
		l.Add(w, interest)
	}
	return l
}

// finding returns a census that visits that many objects, and takes those watches for dead.
func finding(l *Watchlist[int], objects int, dead ...int) func() (Tally, error) {
	return func() (Tally, error) {
		l.Condemn(func(w int) bool { return slices.Contains(dead, w) })
		return Tally{Objects: objects}, nil
	}
}

func TestAFinaliserMayCollect(t *testing.T) {
	r, _ := begin(t.Context(), t, ample)
	l := watching(OfScript, 1, 2, 3, 4)
	var order []int
	var finalize func(int)
	finalize = func(w int) {
		if order = append(order, w); w == 1 {
			require.NoError(t, l.Collect(r, finding(l, 0, 4), finalize))
		}
	}
	require.NoError(t, l.Collect(r, finding(l, 0, 1, 3), finalize))
	assert.Equal(t, []int{1, 4, 3}, order)
	assert.Equal(t, []int{2}, slices.Collect(l.Watched))
	assert.Equal(t, 1, l.Len())
}

func TestTheNextCallFinalisesWhatAStopHasLeft(t *testing.T) {
	r, _ := begin(t.Context(), t, ample)
	l := watching(OfScript, 1, 2, 3)
	var order []int
	finalize := func(w int) {
		if order = append(order, w); w == 1 {
			_ = r.Stop(StopPipe, errors.New("closed"))
		}
	}
	assert.Equal(t, StopPipe, reasonOf(l.Collect(r, finding(l, 0, 1, 2, 3), finalize)))
	assert.Equal(t, []int{1}, order)
	r.End()
	r.Begin(t.Context())
	require.NoError(t, l.Collect(r, finding(l, 0), finalize))
	assert.Equal(t, []int{1, 2, 3}, order)
}

func TestOnlyARecentWatchCanBeRemoved(t *testing.T) {
	l := watching(OfScript, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	assert.False(t, l.Remove(1))
	assert.True(t, l.Remove(2))
	assert.False(t, l.Remove(2))
	assert.Equal(t, 8, l.Len())
}

func TestHintsCostWhatTheirInterestAllows(t *testing.T) {
	const objects = 1000
	for name, test := range map[string]struct {
		interest  Interest
		inPackage bool
		steps     int
		allowed   int
	}{
		"a package's watch":            {interest: OfPackage, allowed: freePackageWork},
		"which earns more by steps":    {interest: OfPackage, steps: 5 * objects * stepsPerHintWork, allowed: freePackageWork + 5*objects},
		"a script's, never found dead": {interest: OfScript, allowed: freeIdleWork},
		"a script's __del__":           {interest: OfScriptDel, allowed: freeHintWork},
		"on a package's hint":          {interest: OfScriptDel, inPackage: true, allowed: freePackageWork},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := begin(t.Context(), t, ample)
			require.NoError(t, r.Spend(test.steps))
			l, visited := watching(test.interest, 1), 0
			for range 2 * freeHintWork / objects {
				require.NoError(t, l.Hint(r, func() bool { return test.inPackage }, func() error {
					visited += objects
					return l.Collect(r, finding(l, objects), nil)
				}))
			}
			assert.InDelta(t, test.allowed, visited, objects)
		})
	}
}
