package cli

import (
	"fmt"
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

func TestThePromptParsesABlockOnce(t *testing.T) {
	allocations := func(lines int) float64 {
		return testing.AllocsPerRun(1, func() {
			var stdout strings.Builder
			stdin := strings.NewReader("def f(n):\n" + strings.Repeat("    n += 1\n", lines) + "    return n\n\nf(0)\n")
			(&Command{Name: "gopy", Base: gopy.Config{Stdin: stdin, Stdout: &stdout}}).Run(t.Context(), []string{"-qi"})
			require.Equal(t, fmt.Sprintln(lines), stdout.String())
		})
	}
	assert.Less(t, allocations(1000), 15*allocations(100))
}
