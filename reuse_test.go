package gopy_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// importing returns a Config whose path has one module, m.
func importing(source string) gopy.Config {
	return gopy.Config{Files: sandbox.FromFS(fstest.MapFS{"lib/m.py": {Data: []byte(source)}}), Path: []string{"/lib"}, Snippet: true}
}

func TestModuleIsReusedOnlyForTheSameBytes(t *testing.T) {
	var running sync.WaitGroup
	for worker := range 8 {
		running.Go(func() {
			for round := range 20 {
				n := (worker + round) % 3
				result, err := gopy.Run(t.Context(), "a.py", "import m\nm.seen.append(1)\nm.f(), m.seen",
					importing(fmt.Sprintf("seen = []\ndef f():\n    'doc'\n    return [f.__doc__ for _ in {'a'}], %d", n)))
				assert.NoError(t, err)
				assert.Equal(t, []any{[]any{[]any{"doc"}, int64(n)}, []any{int64(1)}}, result.Value)
			}
		})
	}
	running.Wait()
	_, err := gopy.Run(t.Context(), "a.py", "import m", gopy.Config{Path: []string{"/lib"}})
	assert.ErrorContains(t, err, "No module named 'm'")
}

func TestReuseSavesWorkButNoBudget(t *testing.T) {
	config := importing("# " + t.TempDir() + strings.Repeat("\ndef f(a, *, b='text'):\n    '''Doc.'''\n    return a in {'x', 'y'}, (a, b)[0:1]\nf(f.__doc__)", 300))
	config.Seed = new(int64(1))
	var allocated []uint64
	var costs [][2]int64
	for range 4 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := gopy.Run(t.Context(), "a.py", "import m", config)
		require.NoError(t, err)
		runtime.ReadMemStats(&after)
		allocated, costs = append(allocated, after.TotalAlloc-before.TotalAlloc), append(costs, [2]int64{result.Steps, result.PeakMemory})
		assert.Equal(t, costs[0], costs[len(costs)-1])
	}
	assert.Less(t, allocated[3], allocated[0]/3)
}

func TestKeptModulesAreBounded(t *testing.T) {
	before := heapInUse()
	for name, filler := range map[string]string{
		"many nodes":      strings.Repeat("\nx = [a.b.c for a in ()], 1", 3000),
		"large constants": strings.Repeat("\nx = 99999999999999999999999999999999999999 ** 128", 1000),
	} {
		for i := range 40 {
			for range 2 {
				_, err := gopy.Run(t.Context(), "a.py", "import m", importing(fmt.Sprint("#", i, filler)))
				require.NoError(t, err)
			}
		}
		assert.Less(t, heapInUse()-before, int64(48<<20), name)
	}
}

// TestProgramKeepsNothingOfItsRuns runs it often enough for its nodes to be used again.
func TestProgramKeepsNothingOfItsRuns(t *testing.T) {
	program, err := gopy.Compile("a.py", "import json\nclass A:\n    def f(self, *, k=1): return super().__repr__(), self.x\na = A(); a.x = tool\njson.dumps(a.f(k=2)[0])")
	require.NoError(t, err)
	var held []weak.Pointer[[64]int]
	for range 4 {
		captured := new([64]int)
		held = append(held, weak.Make(captured))
		_, err := program.Run(t.Context(), gopy.Config{Globals: map[string]any{"tool": func() int { return captured[0] }}})
		require.NoError(t, err)
	}
	heapInUse()
	for _, pointer := range held {
		assert.Nil(t, pointer.Value())
	}
	runtime.KeepAlive(program)
}

func TestReplacedCodeLeavesNothingToLaterRuns(t *testing.T) {
	config := importing("# " + t.TempDir() + "\ndef f():\n    class A:\n        def g(self): return lambda: 0\n    return A")
	run := func(source string) any {
		result, err := gopy.Run(t.Context(), "a.py", "import m\n"+source, config)
		require.NoError(t, err)
		return result.Value
	}
	const inner = "def inner(code): return next(c for c in code.co_consts if type(c) is type(code))\n"
	run("")
	moved := inner + "d = {}; exec(inner(m.f.__code__).replace(co_firstlineno=99), {'__name__': ''}, d); d['__firstlineno__']"
	for range 2 {
		assert.EqualValues(t, 99, run(moved))
		assert.EqualValues(t, 3, run("m.f().__firstlineno__"))
	}

	before := heapInUse()
	assert.EqualValues(t, 8<<20, run(inner+"len(inner(inner(inner(m.f.__code__.replace(co_filename='x' * (8 << 20))))).co_filename)"))
	assert.Less(t, heapInUse()-before, int64(4<<20))
}
