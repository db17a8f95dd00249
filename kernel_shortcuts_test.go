package gopy_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/tuning"
)

// A shortcut shows only in the steps that it saves. These calls are made by starmap, so that no node has a part in them.
func TestTheSwitchTurnsOffTheKernelsShortcuts(t *testing.T) {
	saved := func(call string) int64 {
		var steps [2]int64
		for i, noShortcuts := range []any{nil, true} {
			s, ctx := newSession(t, gopy.Config{}), context.WithValue(t.Context(), tuning.NoShortcuts{}, noShortcuts)
			_, err := s.Exec(ctx, "from operator import *\nimport collections, itertools\nclass Mine(Exception): pass\nf, *args = "+call)
			require.NoError(t, err)
			result, err := s.Exec(ctx, "collections.deque(itertools.starmap(f, itertools.repeat(tuple(args), 1000)), 0)")
			require.NoError(t, err)
			steps[i] = result.Steps
		}
		return (steps[1] - steps[0]) / 1000
	}
	require.Zero(t, saved("is_, 1, 2"))
	for _, call := range []string{
		"add, 1, 2", "iadd, 1.5, 2", "lt, 1, 2", "len, [1]", "getitem, [1], 0", "setitem, [1], 0, 1", "contains, {1}, 1",
		"sum, ()", "Mine, 1", "list.sort, [2, 1]", "list.sort, list(range(50))",
		"list.sort, [(i, i) for i in range(50)]",
	} {
		assert.Positive(t, saved(call), call)
	}
}
