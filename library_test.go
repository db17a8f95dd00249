package gopy_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
)

// TestEachModuleStandsAlone catches a module, or a name that it makes on first use, that works only after another import.
func TestEachModuleStandsAlone(t *testing.T) {
	const script = `
module = __import__(NAME, fromlist=["__name__"])
assert not hasattr(module, "absent")
for name in getattr(module, "__all__", ()):
    hasattr(module, name) or __import__(f"{NAME}.{name}")
`
	tried := 0
	require.NoError(t, fs.WalkDir(os.DirFS("modules/python/lib"), ".", func(path string, _ fs.DirEntry, err error) error {
		stem, isSource := strings.CutSuffix(path, ".py")
		if name := strings.ReplaceAll(strings.TrimSuffix(stem, "/__init__"), "/", "."); isSource && !strings.Contains("."+name, "._") {
			_, err := gopy.Run(t.Context(), "main.py", script, gopy.Config{Globals: map[string]any{"NAME": name}, Extensions: optional.All()})
			assert.NoError(t, err, name)
			tried++
		}
		return err
	}))
	assert.Greater(t, tried, 100)
}
