package shell_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

func TestTheShellOutlivesAPanic(t *testing.T) {
	const script = `
python -c 'open("a")'; echo $?
python a.py; echo $?
python -c 'import atexit; atexit.register(open, "a")' | python -c 'print("alive")'`
	files := sandbox.Files{Open: func(context.Context, string, int) (io.ReadWriteCloser, error) { panic("boom") }}
	var out lockedBuffer
	handler := shell.Handler(shell.Options{Config: gopy.Config{Files: files, Profile: sandbox.Default()}})
	runner, err := interp.New(interp.StdIO(nil, &out, io.Discard), interp.ExecHandlers(handler))
	require.NoError(t, err)
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	require.NoError(t, err)
	require.NoError(t, runner.Run(t.Context(), parsed))
	assert.Equal(t, "70\n70\nalive\n", out.text.String())
}
