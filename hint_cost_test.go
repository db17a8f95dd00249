package gopy_test

import (
	"context"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/sandbox"
)

// hintingLoop does, again and again, each thing that hints at garbage.
const hintingLoop = `
import weakref
def suspended():
    try: yield
    finally: pass
def main():
    reference, proxy = weakref.ref(main), weakref.proxy(main)
    for i in range(100_000):
        x = [i]; del x
        x = [i]; x = None
        reference()
        proxy.__name__
        if i == 50_000:
            for _ in [suspended()][0]: break
main()
`

// A census takes about as long for an object as a script does for a step, so one object for a
// hundred steps is well within 3% of a run. The rest is an allowance, which is given once.
func TestHintsCostLittle(t *testing.T) {
	const stepsPerObject, withDel = 100, "class A:\n def __del__(self): pass\na = A()"
	for name, test := range map[string]struct {
		path, setup string
		allowance   int64
	}{
		"a package after logging":     {"pkg/__init__.py", "import logging", 10_000},
		"a package with a __del__":    {"pkg/__init__.py", withDel, 10_000},
		"a package with a large heap": {"pkg/__init__.py", withDel + "\nkept = [[i] for i in range(9000)]", 10_000},
		"a script after logging":      {"pkg.py", "import logging", 160_000},
		"a script with a __del__":     {"pkg.py", withDel, 2_000_000},
	} {
		var visited int64
		ctx, cancel := context.WithCancel(t.Context())
		ctx = context.WithValue(ctx, tuning.TrialKey{}, &tuning.Trial{Hinted: func(objects int) {
			if visited += int64(objects); visited > 10*test.allowance {
				cancel()
			}
		}})
		result, err := gopy.Run(ctx, "main.py", "import pkg", gopy.Config{
			Path: []string{""}, Files: sandbox.FromFS(fstest.MapFS{test.path: {Data: []byte(test.setup + hintingLoop)}}),
		})
		cancel()
		assert.Less(t, visited, test.allowance+result.Steps/stepsPerObject, name)
		assert.NoError(t, err, name)
		assert.Positive(t, visited, name)
	}
}

func TestAPackagesFinalisersDoNotSpendTheScriptsAllowance(t *testing.T) {
	const pkg = `
kept = [[i] for i in range(9000)]
class Stream:
    def __del__(self): pass
def run(callback):
    stream = Stream()
    callback()
`
	for setup, allowance := range map[string]int64{
		"": 15_000, "import logging": 15_000,
		"import weakref; r = weakref.ref(pkg)":                       180_000,
		"import io, zipfile; z = zipfile.ZipFile(io.BytesIO(), 'w')": 180_000,
	} {
		var visited int64
		ctx := context.WithValue(t.Context(), tuning.TrialKey{}, &tuning.Trial{Hinted: func(objects int) { visited += int64(objects) }})
		result, err := gopy.Run(ctx, "main.py", "import pkg\n"+setup+"\ndef hi(): len('')\nfor _ in range(300): pkg.run(hi)", gopy.Config{
			Path: []string{""}, Files: sandbox.FromFS(fstest.MapFS{"pkg/__init__.py": {Data: []byte(pkg)}}),
		})
		assert.NoError(t, err, setup)
		assert.Less(t, visited, allowance+result.Steps/100, setup)
	}
}
