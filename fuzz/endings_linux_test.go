package fuzz

import (
	"context"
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

// endings are scripts that leave N objects for a collection, or for the end of their run, to deal with.
var endings = map[string]string{
	"references to one":    "a = A()\nkept = [weakref.ref(a, id) for _ in range(N)]",
	"references to many":   "kept = [(a := A(), weakref.ref(a, id)) for _ in range(N // 2)]",
	"references collected": "a = A()\nkept = [weakref.ref(a, id) for _ in range(N)]\ndel a\ngc.collect()",
	"references dropped":   "a = A()\nkept = [weakref.ref(a, id) for _ in range(N)]\ndel kept\ngc.collect()",
	"proxies":              "a = A()\nkept = [weakref.proxy(a, id) for _ in range(N)]\nweakref.getweakrefs(a)",
	"finalisers":           "A.__del__ = int\nkept = [A() for _ in range(N)]",
	"generators":           "def g():\n try: yield\n finally: pass\nkept = [g() for _ in range(N // 4)]\nlist(map(next, kept))",
	"views":                "b = bytearray(1)\nkept = [memoryview(b) for _ in range(N // 2)]",
	"classes":              "kept = [type('B', (A,), {}) for _ in range(N // 8)]\ndel kept\ngc.collect()",
}

// TestStretchesOfEndings is TestStretches for whole runs, since no call contains their ends.
func TestStretchesOfEndings(t *testing.T) {
	config := gopy.Config{Globals: map[string]any{"N": 200_000}, Limits: sandbox.Limits{MaxMemory: 256 << 20}}
	if longtest.On() {
		config.Globals["N"] = 600_000
	}
	for name, script := range endings {
		t.Run(name, func(t *testing.T) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			stretch, place := leastStretch(func() (time.Duration, string) {
				defer debug.SetGCPercent(debug.SetGCPercent(-1))
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				watch := watchPolls(ctx, cancel, maxStretch, time.Minute)
				_, err := gopy.Run(watch, "ending.py", "import gc, weakref\nclass A: pass\n"+script, config)
				stretch := watch.stop()
				if watch.place == "" {
					require.NoError(t, err)
				}
				return stretch, watch.place
			})
			t.Log(stretch)
			assert.LessOrEqual(t, stretch, maxStretch, place)
		})
	}
}
