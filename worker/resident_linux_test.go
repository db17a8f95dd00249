package worker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// Each block is too large for the holes that the others have left, so the mappings add up.
func TestFreedMemoryDoesNotCount(t *testing.T) {
	const source = `
kept = []
for size in range(300, 421, 20):
    block = bytes(size << 20)
    kept.append(bytes(1 << 20))
    del block
`
	_, err := needWalls(t, Options{}).Run(t.Context(), "a.py", source, gopy.Config{})
	assert.NoError(t, err)
}

// A job with a larger budget than its worker's stands for a fault in the interpreter's account.
func TestAWorkerThatHoldsTooMuchIsKilled(t *testing.T) {
	for name, source := range map[string]string{
		"one allocation": "kept = b'x' * (300 << 20)",
		"many":           "kept = [b'x' * (1 << 20) for _ in range(300)]",
	} {
		t.Run(name, func(t *testing.T) {
			p := needWalls(t, Options{MaxMemory: 8 << 20})
			p.setup.MaxMemory = 512 << 20
			config := gopy.Config{Limits: sandbox.Limits{Timeout: 20 * time.Second}}
			_, err := p.Run(t.Context(), "a.py", source+"\nimport time\ntime.sleep(30)", config)
			require.ErrorIs(t, err, ErrLost)
			assert.ErrorContains(t, err, "it held more than 216 MiB of memory")
			_, err = p.Run(t.Context(), "a.py", "pass", config)
			assert.NoError(t, err)
		})
	}
}

func TestAWallThatCannotBeWatchedIsMissing(t *testing.T) {
	p := needWalls(t, Options{})
	w, gone := p.idle[0], needWalls(t, Options{}).idle[0]
	gone.stop()
	unseen := &process{link: w.link, cmd: gone.cmd}
	g, err := unseen.complete(greeting{Walls: []string{"landlock", "seccomp", "rlimit"}}, setup{MaxMemory: 64 << 20})
	require.NoError(t, err)
	assert.Equal(t, []string{"landlock", "seccomp"}, g.Walls)
	assert.Contains(t, strings.Join(g.Missing, ""), "rlimit: ")
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	assert.NoError(t, err)
}

func TestAWorkerThatDiesAfterItsGreetingIsLostAndNotUnconfined(t *testing.T) {
	w := needWalls(t, Options{}).idle[0]
	w.kill()
	<-w.exited
	_, err := w.complete(greeting{Walls: []string{"landlock", "seccomp", "rlimit"}}, setup{MaxMemory: 64 << 20})
	assert.Error(t, err)
}

func TestClosingAPoolClosesItsGauges(t *testing.T) {
	gauges := func() (n int) {
		descriptors, _ := filepath.Glob("/proc/self/fd/*") // The pattern is sound.
		for _, descriptor := range descriptors {
			if target, _ := os.Readlink(descriptor); strings.Contains(target, "statm") {
				n++
			}
		}
		return n
	}
	p := needWalls(t, Options{})
	require.NotZero(t, gauges())
	p.Close()
	assert.Eventually(t, func() bool { return gauges() == 0 }, 10*time.Second, time.Millisecond)
}
