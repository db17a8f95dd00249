//go:build unix

package shell_test

import (
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

// eachPipe tests with a pipe of Go's, and with one that takes no deadline, like an inherited one.
func eachPipe(t *testing.T, test func(t *testing.T, r, w *os.File)) {
	var fds [2]int
	require.NoError(t, syscall.Pipe(fds[:]))
	r, w, err := os.Pipe()
	require.NoError(t, err)
	for name, ends := range map[string][2]*os.File{
		"Go's": {r, w}, "inherited": {os.NewFile(uintptr(fds[0]), "r"), os.NewFile(uintptr(fds[1]), "w")},
	} {
		t.Run(name, func(t *testing.T) { test(t, ends[0], ends[1]) })
		assert.NoError(t, ends[0].Close())
		assert.NoError(t, ends[1].Close())
	}
}

// hurried returns a function that runs scripts in one shell, whose python soon times out.
func hurried(t *testing.T, stdin io.Reader, stdout io.Writer) func(script string) error {
	python := shell.Handler(shell.Options{Config: gopy.Config{Limits: sandbox.Limits{Timeout: 100 * time.Millisecond}}})
	runner, err := interp.New(interp.StdIO(stdin, stdout, nil), interp.ExecHandlers(python))
	require.NoError(t, err)
	return func(script string) error {
		file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
		require.NoError(t, err)
		return runner.Run(t.Context(), file)
	}
}

func TestTheTimeoutHoldsOnABlockedStdout(t *testing.T) {
	const script = `python -c 'while True: print("x" * 100000)' 2>&1`
	eachPipe(t, func(t *testing.T, _, w *os.File) {
		assert.Equal(t, interp.ExitStatus(124), hurried(t, nil, w)(script))
		assert.Eventually(t, func() bool {
			stacks := make([]byte, 1<<20)
			return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "shell.attempt")
		}, time.Minute, time.Millisecond)
	})
	r, w := io.Pipe()
	assert.Equal(t, interp.ExitStatus(124), hurried(t, nil, w)(script))
	assert.NoError(t, r.Close())
}

func TestAStoppedPythonLeavesTheNextLine(t *testing.T) {
	eachPipe(t, func(t *testing.T, r, w *os.File) {
		var out lockedBuffer
		run := hurried(t, r, &out)
		for _, script := range []string{"python -c 'input()'", "python -"} {
			require.Error(t, run(script))
			_, err := w.WriteString("next\n")
			require.NoError(t, err)
			require.NoError(t, run("read line; echo $line"))
		}
		assert.Equal(t, "next\nnext\n", out.text.String())
	})
}
