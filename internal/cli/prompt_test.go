package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func TestThePromptCompilesWithinTheMemoryLimit(t *testing.T) {
	source, dir := "["+strings.Repeat("a,", 500_000)+"]\n", t.TempDir() // Its tree takes about 100 MB.
	require.NoError(t, os.WriteFile(filepath.Join(dir, "large.py"), []byte(source), 0o600))
	for script, stdin := range map[string]string{"large.py": "", "-": source} {
		var stderr strings.Builder
		var before, after runtime.MemStats
		command := &Command{Name: "gopy", Privileged: true, From: dir, Base: gopy.Config{Stdin: strings.NewReader(stdin), Stderr: &stderr, Dir: dir}}
		runtime.ReadMemStats(&before)
		command.Run(t.Context(), []string{"--max-memory", "4MiB", "-qi", script})
		runtime.ReadMemStats(&after)
		assert.Contains(t, stderr.String(), "memory limit of 4 MiB exceeded", script)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<20), script)
	}
}
