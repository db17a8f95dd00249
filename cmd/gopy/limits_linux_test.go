package main

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Whether a mapping passes a tight limit on address space depends on where Go's heap happens to
// start, so the script also reports how much is mapped.
func TestTheWarmUpFitsTheProcessLimits(t *testing.T) {
	sh, err := exec.LookPath("sh")
	require.NoError(t, err)
	const script = "import time; time.sleep(0.1); print(open('/proc/self/status').read().split('VmData:')[1].split()[0])"
	for _, limit := range []string{"-d 200000", "-d 1000000", "-v 4000000"} {
		c := command(t, "--allow-read", "/proc/self/status", "-c", script)
		c.Path, c.Args = sh, append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, c.Args...)
		c.Env = append(c.Env, "GOMAXPROCS=2") // With cgo, each thread maps a stack.
		out, err := c.CombinedOutput()
		require.NoError(t, err, "%s: %.200s", limit, out)
		kilobytes, err := strconv.Atoi(strings.TrimSpace(string(out)))
		require.NoError(t, err)
		assert.Less(t, kilobytes<<10, warmHeap, limit)
	}
}
