package fuzz

import (
	_ "embed"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
)

//go:embed testdata/growth.py
var growthScript string

const smallContainer, largeContainer = 200, 2000

var (
	shifting = []string{"__delitem__(i)", "pop(i)", "insert(0, ", "insert(i, "}
	ofArrays = append([]string{"__delitem__(0)", "__delitem__(1)", "__delitem__(slice(1))", "pop(0)", "pop(1)", "remove("}, shifting...)
)

// linearCalls gives the starts of the calls that take time in proportion to the container, in CPython too.
var linearCalls = map[string][]string{
	"list": shifting, "UserList": shifting, "bytearray": append([]string{"__delitem__(n + i)", "pop(n + i)", "insert(n + i, "}, shifting...),
	"array": append([]string{"byteswap("}, ofArrays...), "array of text": ofArrays,
	"deque": {"__delitem__(i)", "insert(i, "}, "deque that is full": {"__delitem__(i)", "__imul__(n + i)"},
	"Element": shifting,
	"Counter": {"__iadd__(", "__iand__(", "__ior__(", "__isub__("}, "WeakSet": {"__iand__(", "intersection_update("},
}

// refusingMethods take none of the script's arguments, and are meant not to.
var refusingMethods = map[string][]any{
	"array": {"fromunicode", "tounicode"}, "array of text": {"byteswap", "fromfile"}, "memoryview": {"__delitem__"},
	"deque that is full": {"insert"}, "ChainMap": {"__missing__"},
	"BytesIO": {"fileno"}, "StringIO": {"fileno"}, "StringIO of wide text": {"fileno"},
}

type growthSession struct {
	*gopy.Session
	t *testing.T
}

func startGrowth(t *testing.T) growthSession {
	s := gopy.NewSession(gopy.Config{Seed: new(int64(1)), Globals: map[string]any{"LARGEST": largeContainer}, Extensions: optional.All()})
	_, err := s.Exec(t.Context(), growthScript)
	require.NoError(t, err)
	return growthSession{s, t}
}

func (s growthSession) call(function string, args ...any) gopy.Result {
	result, err := s.Call(s.t.Context(), function, args...)
	require.NoError(s.t, err, args)
	return result
}

// cost returns the steps and the allocated bytes of a call, averaged over many on one container of n items.
func (s growthSession) cost(kind, call string, n, times int) (steps, bytes float64) {
	var before, after runtime.MemStats
	s.call("prepare", kind, call, n)
	runtime.ReadMemStats(&before)
	spent := s.call("repeat", times).Steps
	runtime.ReadMemStats(&after)
	return float64(spent) / float64(times), float64(after.TotalAlloc-before.TotalAlloc) / float64(times)
}

func (s growthSession) checkConstant(kind, call string) {
	const resizeSteps, resizeBytes = 12, 1000 // Each call's share, if one of them moves the container.
	steps, bytes := s.cost(kind, call, smallContainer, smallContainer/4)
	moreSteps, moreBytes := s.cost(kind, call, largeContainer, largeContainer/4)
	assert.Less(s.t, moreSteps, 2*steps+resizeSteps, "steps of %s", call)
	assert.Less(s.t, moreBytes, 2*bytes+resizeBytes, "bytes of %s", call)
}

// growth returns how many times more steps a call takes on the large container.
func (s growthSession) growth(kind, call string) float64 {
	const times = 10
	steps, _ := s.cost(kind, call, smallContainer, times)
	moreSteps, _ := s.cost(kind, call, largeContainer, times)
	return moreSteps / steps
}

// TestGrowth calls each method that changes a container, on one of n items and on one of 10n. It reads
// the process's allocations, and so is not parallel.
func TestGrowth(t *testing.T) {
	s := startGrowth(t)
	assert.Empty(t, s.call("forgotten", append(goModules(), "collections", "queue", "weakref")).Value, "these need a maker")
	for _, name := range s.call("kinds").Value.([]any) {
		kind := name.(string)
		t.Run(kind, func(t *testing.T) {
			s := startGrowth(t)
			found := s.call("survey", kind).Value.([]any)
			require.NotEmpty(t, found[0])
			assert.ElementsMatch(t, refusingMethods[kind], found[1], "each method needs a form that it takes")
			for _, call := range found[0].([]any) {
				s.check(kind, call.(string))
			}
		})
	}
}

func (s growthSession) check(kind, call string) {
	starts := func(start string) bool { return strings.HasPrefix(call, start) }
	switch {
	case slices.ContainsFunc(linearCalls[kind], starts):
		assert.Less(s.t, s.growth(kind, call), 15.0, call)
	default:
		s.checkConstant(kind, call)
	}
}
