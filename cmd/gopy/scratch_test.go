//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScratchIsPrivateAndKeepsTheGrants(t *testing.T) {
	const code = `
import os, shutil, sys, tempfile, helper
granted, other = sys.argv[1:]
assert os.listdir("/tmp") == [] and not os.path.exists(other)
assert open("a.txt").read() == open(os.path.abspath("a.txt")).read() == "alpha"
for path, mode in ("tool.py", "r"), ("a.txt", "w"), ("new", "w"):
    try: open(path, mode)
    except PermissionError: pass
    else: print("opened", path)
os.mkdir(other)
os.chdir(other)
for name in "kept", "moved":
    with open(name, "w") as f: f.write(name)
shutil.move("moved", granted)
print(tempfile.gettempdir(), os.environ["TMPDIR"], os.listdir(other))
`
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		var real [2]string
		for i := range real {
			dir, err := os.MkdirTemp("/tmp", "gopy-test")
			require.NoError(t, err)
			t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
			real[i] = dir
		}
		stdout, stderr, _ := execute(t, "", append(where, "--scratch", "--lib=lib", "--allow-read=a.txt", "--allow-write", real[0], "-c", code, real[0], real[1])...)
		assert.Equal(t, "/tmp /tmp ['kept']\n", stdout, stderr)
		assert.FileExists(t, filepath.Join(real[0], "moved"))
		assert.NoFileExists(t, filepath.Join(real[1], "kept"))
	})
}

func TestScratchOptions(t *testing.T) {
	const (
		folder = "import tempfile; print(tempfile.gettempdir())"
		job    = `{"code": "import os; print(os.listdir('/tmp')); os.mkdir('/tmp/gopy-test-job')"}` + "\n"
	)
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for _, test := range []struct {
			args   []string
			want   string
			status int
		}{
			{[]string{"--scratch=none", "-c", folder}, "/tmp\n", 0},
			{[]string{"--scratch", "--allow-read=/tmp", "-c", folder}, "/scratch", 0},
			{[]string{"--scratch", "--allow-read=/", "-c", folder}, "/scratch", 0},
			{[]string{"--scratch", "--env=TMPDIR=/mine", "-c", "import os; print(os.environ['TMPDIR'])"}, "/mine\n", 0},
			{[]string{"--scratch", "-c", "open('a.txt')"}, "pass --allow-read a.txt", 1},
			{[]string{"--scratch=8KiB", "-c", "import tempfile; tempfile.TemporaryFile().truncate(9000)"}, "(the quota is 8 KiB)", 1},
			{[]string{"--scratch=8KiB", "-c", "import tempfile; tempfile.TemporaryFile().truncate(9000)"}, "a higher --scratch", 1},
			{[]string{"--scratch=0", "-c", "pass"}, "want more than 0", 2},
			{[]string{"--scratch", "--profile=strict", "-c", "pass"}, "--profile strict forbids", 2},
		} {
			stdout, stderr, status := execute(t, "", append(where, test.args...)...)
			assert.Contains(t, stdout+stderr, test.want, test.args)
			assert.Equal(t, test.status, status, test.args)
		}
		stdout, _, _ := execute(t, job+job, append(where, "--scratch", "--batch", "--jobs=1")...)
		assert.Equal(t, 2, strings.Count(stdout, `"stdout":"[]\n","stderr":""`), stdout)
	})
}

func TestThePromptKeepsItsScratch(t *testing.T) {
	stdout, stderr, _ := execute(t, "import os, tempfile\nd = tempfile.mkdtemp()\nlen(os.listdir('/tmp'))\n", "--scratch", "-i")
	assert.Equal(t, "1\n", stdout, stderr)
}

func TestAWorkerHasRoomForItsScratch(t *testing.T) {
	const code = "import tempfile\nf, block = tempfile.TemporaryFile(), b'x' * 2**20\nfor _ in range(250): f.write(block)\nprint(f.tell() >> 20)"
	stdout, stderr, _ := execute(t, "", "--isolate=auto", "--max-memory=8MiB", "--scratch=256MiB", "-c", code)
	assert.Equal(t, "250\n", stdout, stderr)
}
