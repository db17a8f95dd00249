package streams_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func TestAReadGrantChangesNothing(t *testing.T) {
	dir, then := t.TempDir(), time.Unix(1_000_000, 0)
	name := filepath.Join(dir, "a")
	require.NoError(t, os.WriteFile(name, []byte("text"), 0o600))
	require.NoError(t, os.Chtimes(name, then, then))
	config := gopy.Config{Files: sandbox.AllowedPaths{Read: []string{"."}, Dir: dir}.Files()}
	for _, call := range []string{
		"os.open('a', os.O_WRONLY)", "os.open('a', os.O_RDWR)", "os.open('a', os.O_TRUNC)", "os.open('b', os.O_CREAT)",
		"os.truncate('a', 0)", "os.utime('a')", "os.renames('a', 'b/c')", "tempfile.mkstemp(dir='.')", "pathlib.Path('a').touch()",
		"os.close(1)",
	} {
		_, err := run(t, "import os, pathlib, tempfile; "+call, config)
		require.ErrorContains(t, err, "PermissionError", call)
	}
	info, err := os.Stat(name)
	require.NoError(t, err)
	assert.Equal(t, []int64{4, then.Unix()}, []int64{info.Size(), info.ModTime().Unix()})
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestATemporaryFileIsItsOwners(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	dir := t.TempDir()
	config := gopy.Config{Dir: dir, Files: sandbox.AllowedPaths{Write: []string{"."}, Dir: dir}.Files()}
	_, err := run(t, "import os, tempfile; os.rename(tempfile.mkstemp(dir='.')[1], 'made')", config)
	require.NoError(t, err)
	info, err := os.Stat(filepath.Join(dir, "made"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestALinkLeadsNoChangeOutOfAGrant(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "out"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "beyond"), []byte("text"), 0o600))
	if err := os.Symlink("../beyond", filepath.Join(dir, "out", "link")); err != nil {
		t.Skip(err)
	}
	config := gopy.Config{Files: sandbox.AllowedPaths{Write: []string{"out"}, Dir: dir}.Files()}
	for call, refusal := range map[string]string{
		"os.utime('out/link')": "PermissionError", "os.truncate('out/link', 0)": "PermissionError",
		"os.open('out/link', 0)": "PermissionError", "os.open('out/link', os.O_NOFOLLOW)": "Too many levels of symbolic links",
	} {
		_, err := run(t, "import os; "+call, config)
		require.ErrorContains(t, err, refusal, call)
	}
}

// countedFile would take a write whatever it was opened for.
type countedFile struct {
	strings.Builder
	closes int
}

func (*countedFile) Read([]byte) (int, error) { return 0, io.EOF }

func (f *countedFile) Close() error {
	f.closes++
	return nil
}

func TestEachHostFileIsClosedOnceAfterItsWrites(t *testing.T) {
	for script, want := range map[string]string{
		"os.write(os.open('a', os.O_WRONLY), b'x')":                                              "x",
		"f = os.fdopen(os.open('a', os.O_WRONLY), 'w'); f.write('x')":                            "x",
		"f = open(os.open('a', os.O_WRONLY), 'w', closefd=False); f.write('x')":                  "x",
		"f = open('a', 'w'); f.write('x'); os.close(f.fileno())":                                 "x",
		"f = os.fdopen(os.open('a', os.O_WRONLY), 'w'); f.write('x')\nwhile True: pass":          "x",
		"d = os.open('a', os.O_WRONLY); e = os.dup(d); os.close(d); os.write(e, b'x')":           "x",
		"f = open('a', 'w'); os.dup2(f.fileno(), 1); f.close(); print(end='x')":                  "x",
		"os.dup2(os.open('a', os.O_WRONLY), 1); os.dup2(1, 2); print(end='x')\nwhile True: pass": "x",
		"f = open('a', 'w'); f.write('x'); os.dup2(1, f.fileno()); f.close()":                    "x",
		"try: os.dup2(os.open('a', os.O_RDONLY), 1); print('x')\nexcept OSError: pass":           "",
		"try: open(os.open('a', os.O_RDONLY), 'wb', 0).write(b'x')\nexcept OSError: pass":        "",
	} {
		var file countedFile
		_, err := run(t, "import os\n"+script, gopy.Config{
			Limits: sandbox.Limits{MaxSteps: 100_000},
			Files:  sandbox.Files{Open: func(context.Context, string, int) (io.ReadWriteCloser, error) { return &file, nil }},
		})
		assert.Equal(t, strings.Contains(script, "while"), err != nil, "%s: %v", script, err)
		assert.Equal(t, want, file.String(), script)
		assert.Equal(t, 1, file.closes, script)
	}
}

func TestDuplicatesStayWithinTheLimits(t *testing.T) {
	limits := sandbox.Limits{MaxOpenFiles: 8, MaxFileWrite: 1 << 10, MaxOutput: 1 << 12, MaxSteps: 1_000_000}
	files := sandbox.Files{Open: func(context.Context, string, int) (io.ReadWriteCloser, error) { return &countedFile{}, nil }}
	for script, want := range map[string]string{
		"while True: os.dup(1)": "the limit is 8",
		"os.dup2(1, 3 + 8)":     "Bad file descriptor",
		"os.dup2(os.open('a', os.O_WRONLY), 1)\nwhile True: print('x')":                                               "file write limit",
		"copy = os.dup(1)\nwhile True: os.write(copy, b'x')":                                                          "output limit",
		"f = open(os.dup(1), 'wb', 1 << 20); f.write(bytes(1 << 13)); os.dup2(os.open('a', os.O_WRONLY), f.fileno())": "output limit",
	} {
		_, err := run(t, "import os\n"+script, gopy.Config{Limits: limits, Files: files})
		assert.ErrorContains(t, err, want, script)
	}
}

func TestTheStrictProfileHasNoWayToChangeThings(t *testing.T) {
	const script = `import os; print([n for n in "open dup dup2 write truncate ftruncate utime renames putenv unsetenv fstat".split() if hasattr(os, n)])`
	out, err := run(t, script, gopy.Config{Profile: sandbox.Strict()})
	require.NoError(t, err)
	assert.Equal(t, "['fstat']\n", out)
}
