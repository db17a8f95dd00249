package scenarios

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/optional"
)

// TestUsedNodesAreLikeNew runs one program three times: the second run leaves its nodes to the third. It
// catches a node that changes as it runs, and is neither a cache nor marks its wiring as private.
func TestUsedNodesAreLikeNew(t *testing.T) {
	forEach(t, func(t *testing.T, s scenario) {
		program, err := gopy.Compile("main.py", []byte(s.Script))
		if err != nil || s.Flags != nil || s.Exit == cli.ExitLimit || !strings.HasPrefix(s.Name, "language") && !strings.HasPrefix(s.Name, "core") {
			t.Skip("the other tests reuse the nodes of the library")
		}
		type outcome struct {
			output        string
			steps, memory int64
		}
		run := func(seed int64) outcome {
			var output strings.Builder
			result, _ := program.Run(t.Context(), gopy.Config{
				Stdout: &output, Stderr: io.Discard, Seed: &seed, Now: func() time.Time { return time.Unix(0, 0) }, Extensions: optional.All(),
			})
			return outcome{output.String(), result.Steps, result.PeakMemory}
		}
		first := run(1)
		run(2)
		assert.Equal(t, first, run(1))
	})
}
