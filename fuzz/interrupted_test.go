package fuzz

import (
	"context"
	"math/rand"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
)

// Most of churn's time goes into moving a container to a new array, which a stop can cut short.
const churnScript = `
from collections import deque
N = 100_000
whole_dict, whole_set, whole_list = dict.fromkeys(range(N)), set(range(N)), list(range(N))
d, s, l, q = {}, set(), [], deque()

def churn():
    global d, s, l, q
    while True:
        d, s, l = whole_dict.copy(), set(), whole_list.copy()
        d[N] = None
        s |= whole_set
        s.update(range(N, N + 60_000))
        l += l
        q = deque()
        q.extendleft(range(2 * N))

def sound():
    return (
        len(d) == sum(1 for k in d if k in d) and len(s) == sum(1 for k in s if k in s)
        and all(item == i % N for i, item in enumerate(l)) and list(reversed(q)) == list(range(len(q)))
    )
`

// TestInterruptedGrowth stops a session while its containers grow, and checks that they are whole.
func TestInterruptedGrowth(t *testing.T) {
	s := gopy.NewSession(gopy.Config{})
	_, err := s.Exec(t.Context(), churnScript)
	require.NoError(t, err)
	for seed := range longtest.Seeds(t, 20) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(rand.New(rand.NewSource(int64(seed))).Int63n(int64(20*time.Millisecond))))
		_, err := s.Call(ctx, "churn")
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		result, err := s.Call(t.Context(), "sound")
		require.NoError(t, err)
		require.Equal(t, true, result.Value)
	}
}
