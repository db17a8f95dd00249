package streams_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func run(t *testing.T, script string, config gopy.Config) (string, error) {
	t.Helper()
	var out strings.Builder
	config.Stdout = &out
	_, err := gopy.Run(t.Context(), "main.py", script, config)
	return out.String(), err
}

func TestLimitsAllowExactlyTheirSize(t *testing.T) {
	const write = "f = open('a', 'wb'); f.write(b'x' * SIZE); f.close(); "
	const create = "import os; fd = os.open('a', os.O_RDWR | os.O_CREAT)\n"
	for _, c := range []struct {
		script, refusal string
		limits          sandbox.Limits
	}{
		{"import sys; sys.stdin.read()", "stdin limit", sandbox.Limits{MaxStdin: 100}},
		{"import sys; list(sys.stdin.buffer)", "stdin limit", sandbox.Limits{MaxStdin: 100}},
		{"open(0, 'rb', 0).read()", "stdin limit", sandbox.Limits{MaxStdin: 100}},
		{"input()", "stdin limit", sandbox.Limits{MaxStdin: 100}},
		{write + "open('a').read()", "file read limit", sandbox.Limits{MaxFileRead: 100}},
		{write, "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{"open('a', 'wb').truncate(SIZE)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{"f = open('a', 'wb'); f.seek(SIZE - 1); f.write(b'x')", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.write(fd, b'x' * SIZE)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.writev(fd, [b'x'] * SIZE)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.pwrite(fd, b'x', SIZE - 1)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.ftruncate(fd, SIZE)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.truncate('a', SIZE)", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "os.lseek(fd, SIZE - 1, 0); os.write(fd, b'x')", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{create + "open(fd, 'rb', 0, closefd=False).seek(SIZE - 1); os.write(fd, b'x')", "file write limit", sandbox.Limits{MaxFileWrite: 100}},
		{write + create + "while os.read(fd, 7): pass", "file read limit", sandbox.Limits{MaxFileRead: 100}},
		{"import os\nwhile os.read(0, 7): pass", "stdin limit", sandbox.Limits{MaxStdin: 100}},
		{create + "[os.open('a', 0) for _ in range(SIZE - 1)]", "the limit is 100", sandbox.Limits{MaxOpenFiles: 100}},
		{create + "[open(fd, closefd=False) for _ in range(SIZE)]", "the limit is 100", sandbox.Limits{MaxOpenFiles: 100}},
		{"kept = [open('a', 'w') for _ in range(SIZE)]", "the limit is 100", sandbox.Limits{MaxOpenFiles: 100}},
	} {
		for size, text := range map[int]string{100: "100", 101: "101"} {
			_, err := run(t, strings.ReplaceAll(c.script, "SIZE", text), gopy.Config{
				Limits: c.limits, Stdin: strings.NewReader(strings.Repeat("x", size)),
				Files: sandbox.AllowedPaths{Write: []string{"."}, Dir: t.TempDir()}.Files(),
			})
			if size == 100 {
				require.NoError(t, err, c.script)
			} else {
				require.ErrorContains(t, err, c.refusal, c.script)
			}
		}
	}
}

func TestAnExceededLimitIsNeverAnEnd(t *testing.T) {
	const script = `
import sys
f = open("a", "w"); f.write("x" * 200); f.close()
for stream in sys.stdin, open("a"):
    for _ in range(3):
        try:
            print(len(stream.read()))
        except OSError:
            print("refused")
`
	out, err := run(t, script, gopy.Config{
		Limits: sandbox.Limits{MaxStdin: 100, MaxFileRead: 100}, Stdin: strings.NewReader(strings.Repeat("x", 200)),
		Files: sandbox.AllowedPaths{Write: []string{"."}, Dir: t.TempDir()}.Files(),
	})
	require.NoError(t, err)
	assert.Equal(t, strings.Repeat("refused\n", 6), out)
}

func TestDroppedFilesAreFlushedAndClosed(t *testing.T) {
	dir := t.TempDir()
	_, err := run(t, "for i in range(50): open('a', 'a').write('x')\nwhile True: pass", gopy.Config{
		Limits: sandbox.Limits{MaxOpenFiles: 4, MaxSteps: 1_000_000}, Files: sandbox.AllowedPaths{Write: []string{"."}, Dir: dir}.Files(),
	})
	require.ErrorContains(t, err, "step")
	data, err := os.ReadFile(filepath.Join(dir, "a"))
	require.NoError(t, err)
	assert.Len(t, data, 50)
}

func TestTheHostGetsBackUnreadInput(t *testing.T) {
	stdin := sandbox.NewInput(strings.NewReader("één\ntwée\xff\r\nthree"))
	out, err := run(t, "print(input('> '))", gopy.Config{Stdin: stdin})
	require.NoError(t, err)
	assert.Equal(t, "> één\n", out)
	rest, err := io.ReadAll(stdin)
	require.NoError(t, err)
	assert.Equal(t, "twée\xff\r\nthree", string(rest))
}

func TestARedirectedStdinPutsNothingIntoTheHosts(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "lines"), []byte("read\nread ahead\n"), 0o600))
	stdin := sandbox.NewInput(strings.NewReader("the host's\n"))
	config := gopy.Config{Stdin: stdin, Dir: dir, Files: sandbox.AllowedPaths{Read: []string{"."}, Dir: dir}.Files()}
	out, err := run(t, "import os\nos.dup2(os.open('lines', os.O_RDONLY), 0)\nprint(input())", config)
	require.NoError(t, err)
	assert.Equal(t, "read\n", out)
	rest, err := io.ReadAll(stdin)
	require.NoError(t, err)
	assert.Equal(t, "the host's\n", string(rest))
}

func TestCharactersSurviveShortReads(t *testing.T) {
	out, err := run(t, "import sys; print(list(sys.stdin))", gopy.Config{Stdin: iotest.OneByteReader(strings.NewReader("é€\n😀"))})
	require.NoError(t, err)
	assert.Equal(t, "['é€\\n', '😀']\n", out)
}

func TestStdoutIsFlushedBeforeStderr(t *testing.T) {
	var both bytes.Buffer
	_, err := gopy.Run(t.Context(), "main.py", "import sys\nprint(1)\nprint(2, file=sys.stderr)\nprint(3)", gopy.Config{Stdout: &both, Stderr: &both})
	require.NoError(t, err)
	assert.Equal(t, "1\n2\n3\n", both.String())
}

type bareFile struct{ bytes.Buffer }

func (*bareFile) Close() error { return nil }

func TestHostFilesNeedOnlyReadWriteAndClose(t *testing.T) {
	const script = `
open("kept", "a").write("text")
f = open("kept")
print(f.read(), f.seekable())
for name in "missing", "broken":
    try:
        open(name)
    except OSError as e:
        print(type(e).__name__, e)
`
	var kept bareFile
	out, err := run(t, script, gopy.Config{Files: sandbox.Files{Open: func(_ context.Context, path string, _ int) (io.ReadWriteCloser, error) {
		return &kept, map[string]error{"missing": fs.ErrNotExist, "broken": errors.New("no signal")}[path]
	}}})
	require.NoError(t, err)
	assert.Equal(t, "text False\nFileNotFoundError [Errno 2] No such file or directory: 'missing'\nOSError [Errno 5] no signal: 'broken'\n", out)
}

func TestEveryClockFollowsTheHost(t *testing.T) {
	const script = `
import time, datetime
print(time.time(), time.monotonic() - time.monotonic(), time.strftime("%H %Z"), datetime.datetime.now(), datetime.date.today())
`
	out, err := run(t, script, gopy.Config{Now: func() time.Time { return time.Unix(86399, 0) }, Location: time.FixedZone("EET", 7200)})
	require.NoError(t, err)
	assert.Equal(t, "86399.0 0.0 01 EET 1970-01-02 01:59:59 1970-01-02\n", out)
}
