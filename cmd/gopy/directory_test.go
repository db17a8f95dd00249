//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The working directory is top/link, which leads to top/real/deep. Beside the link are decoys.
func TestLinkedWorkingDirectory(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, text := range map[string]string{
		"s.py": "print('decoy')", "data/a": "decoy", "lib/helper.py": "NAME = 'decoy'",
		"real/s.py":   "import os, sys; print(__file__, sys.path[0], os.getcwd())",
		"real/data/a": "real", "real/lib/helper.py": "NAME = 'real'", "real/deep/b": "deep", "real/deep/x/y/c": "",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(top+"/"+name), 0o700))
		require.NoError(t, os.WriteFile(top+"/"+name, []byte(text), 0o600))
	}
	require.NoError(t, os.Symlink("real/deep", top+"/link"))
	require.NoError(t, os.Symlink("x/y", top+"/real/deep/down"))
	for _, test := range []struct{ args, code, want string }{
		{"../s.py", "", "TOP/real/deep/../s.py TOP/real TOP/real/deep"},
		{"TOP/link/../s.py", "", "TOP/link/../s.py TOP/real TOP/real/deep"},
		{"--allow-write ../data", "open('../data/new', 'w').close(); print(open('../data/a').read(), os.path.exists('TOP/data/a'))", "real False"},
		{"--allow-write ..", "print(open(os.path.abspath('../data/a')).read())", "real"},
		{"--allow-read .", "print(open('b').read(), open('TOP/link/b').read())", "deep deep"},
		{"--allow-read TOP/link", "print(open('b').read())", "deep"},
		{"--lib ../lib", "import helper; print(helper.NAME)", "real"},
		{"--lib TOP/link/../lib", "import helper; print(helper.NAME)", "real"},
		{"--allow-read .", "os.chdir('down'); print(os.getcwd()); os.chdir('..'); print(os.getcwd(), os.listdir())", "TOP/real/deep/x/y\nTOP/real/deep/x ['y']"},
	} {
		for _, mode := range []string{"--json", "--json --isolate=auto", "--batch", "--batch --isolate=auto"} {
			args := strings.Fields(mode + " " + strings.ReplaceAll(test.args, "TOP", top))
			code := "import os\n" + strings.ReplaceAll(test.code, "TOP", top)
			switch isBatch := args[0] == "--batch"; {
			case isBatch && test.code == "":
				continue
			case !isBatch && test.code != "":
				args = append(args, "-c", code)
			}
			job, err := json.Marshal(map[string]string{"code": code})
			require.NoError(t, err)
			c := command(t, args...)
			c.Dir, c.Env, c.Stdin = top+"/link", append(c.Env, "PWD="+top+"/link"), strings.NewReader(string(job))
			out, _ := c.Output() // The report has the error.
			var report struct{ Stdout string }
			require.NoError(t, json.Unmarshal(out, &report))
			assert.Equal(t, test.want+"\n", strings.ReplaceAll(report.Stdout, top, "TOP"), "%s %s: %s", mode, test.args, out)
		}
	}
	assert.FileExists(t, top+"/real/data/new")
	assert.NoFileExists(t, top+"/data/new")
}
