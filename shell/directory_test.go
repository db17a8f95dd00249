//go:build unix

package shell_test

import (
	"os"
	"path/filepath"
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

// The directory is top/link, which leads to top/real/deep. Beside the link is a decoy.
func TestLinkedWorkingDirectory(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, text := range map[string]string{
		"data/s.py": "print('decoy')", "real/data/s.py": "import os; print(os.getcwd())", "real/deep/t.py": "print('deep')",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(top+"/"+name), 0o700))
		require.NoError(t, os.WriteFile(top+"/"+name, []byte(text), 0o600))
	}
	require.NoError(t, os.Symlink("real/deep", top+"/link"))
	t.Chdir(top + "/link")
	const script = `python ../data/s.py; python t.py; cd TOP; python link/t.py; python data/s.py || echo refused`
	for _, paths := range []sandbox.AllowedPaths{
		{Write: []string{"../data"}, Read: []string{"."}},
		{Write: []string{".."}, Read: []string{"."}},
		{Write: []string{"../data"}, Read: []string{"."}, Dir: top + "/link"},
	} {
		var out strings.Builder
		python := shell.Handler(shell.Options{Paths: paths, Config: gopy.Config{Profile: sandbox.Default()}})
		runner, err := interp.New(interp.Dir(top+"/link"), interp.StdIO(nil, &out, nil), interp.ExecHandlers(python))
		require.NoError(t, err)
		file, err := syntax.NewParser().Parse(strings.NewReader(strings.ReplaceAll(script, "TOP", top)), "")
		require.NoError(t, err)
		require.NoError(t, runner.Run(t.Context(), file))
		assert.Equal(t, top+"/real/deep\ndeep\ndeep\nrefused\n", out.String(), "%+v", paths)
	}
}
