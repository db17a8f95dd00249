package journal

// These tests stand in for a later release, which uses its host in other pieces than the one that recorded.

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// begin returns a cursor that is in the first cell of a log.
func begin(t *testing.T, log *Log, settings Settings) (*Cursor, error) {
	run := &budget.Run{}
	budget.Init(run, budget.Limits{Timeout: time.Minute, Steps: 1 << 40, Memory: 1 << 20}, nil)
	run.Begin(t.Context())
	t.Cleanup(run.End)
	c := NewCursor(log, Sink{Limit: 1 << 24}, run, func() {})
	if err := c.Start(&settings); err != nil {
		return nil, err
	}
	_, err := c.Enter(&Entry{Op: "run"})
	return c, err
}

// prefix returns the first n entries of a log.
func prefix(t *testing.T, log *Log, n int) *Log {
	var lines bytes.Buffer
	for _, entry := range log.entries[:n] {
		lines.Write(entry)
	}
	shorter := &Log{}
	require.NoError(t, shorter.Read(&lines, 1<<24))
	return shorter
}

// copyLines copies a file and stdin to another file and to stdout, with a wait after each few lines, through buffers of
// any size. It goes no further once the log has that many entries.
func copyLines(t *testing.T, r *rand.Rand, log *Log, disk *sandbox.Memory, stdin io.Reader, stdout io.Writer, entries int) {
	c, err := begin(t, log, Settings{})
	require.NoError(t, err)
	c.sink.Store = func([]byte) error {
		if len(log.entries) >= entries {
			return io.ErrShortWrite
		}
		return nil
	}
	files := c.Files(disk.Files(), "")
	from, err := files.Open(t.Context(), "from", os.O_RDONLY)
	if err != nil {
		return
	}
	to, err := files.Open(t.Context(), "to", os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return
	}
	size := func() int { return 16 + r.IntN(200) }
	readers := []*bufio.Reader{bufio.NewReaderSize(from, size()), bufio.NewReaderSize(c.Input(stdin, false), size())}
	writers := []*bufio.Writer{bufio.NewWriterSize(to, size()), bufio.NewWriterSize(c.Output(Stdout, stdout), size())}
	c.flush = func() { _, _ = writers[0].Flush(), writers[1].Flush() }
	for n := 0; n < 60 && c.Over() == nil; n++ {
		for i, reader := range readers {
			line, _ := reader.ReadString('\n')
			_, _ = writers[i].WriteString(line)
		}
		for range 1 + r.IntN(3) {
			c.Read(Wall, time.Now)
		}
		if n%7 == 6 {
			_ = c.Wait(func(Turn) bool { return true }, func() (Turn, error) { return Turn{}, nil })
		}
	}
	c.flush()
	_, _ = from.Close(), to.Close()
	c.Leave("", nil, "")
	if c.Over() != nil {
		require.ErrorIs(t, c.Over(), io.ErrShortWrite)
	}
}

func TestBuffersOfAnySizeResumeAJournal(t *testing.T) {
	for seed := range longtest.Seeds(t, 300) {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		var text string
		for n := range 60 {
			text += strings.Repeat(string(rune('A'+n)), r.IntN(30)) + "\n"
		}
		disk, log, stdin := sandbox.NewMemory(1<<20), &Log{}, strings.NewReader(text)
		require.NoError(t, disk.WriteFile("from", []byte(text)))
		var stdout strings.Builder
		for _, entries := range []int{6 + r.IntN(40), 1 << 20, 1 << 20} {
			log = prefix(t, log, len(log.entries))
			copyLines(t, r, log, disk, stdin, &stdout, entries)
		}
		copied, err := fs.ReadFile(disk, "to")
		require.NoError(t, err)
		assert.Equal(t, text, string(copied))
		assert.Equal(t, text, stdout.String())
	}
}

func TestALibraryMayLookMoreOrLess(t *testing.T) {
	log, disk := &Log{}, sandbox.NewMemory(1<<20)
	require.NoError(t, disk.WriteFile("re.py", nil))
	wait := func(c *Cursor) {
		require.NoError(t, c.Wait(func(Turn) bool { return true }, func() (Turn, error) { return Turn{}, nil }))
	}
	at := func(second int64) func() time.Time { return func() time.Time { return time.Unix(second, 0) } }
	c, err := begin(t, log, Settings{})
	require.NoError(t, err)
	_, err = c.Files(disk.Files(), "").Stat(t.Context(), "enum.py")
	require.Error(t, err)
	c.Read(Wall, at(1))
	c.Read(Wall, at(2))
	_, _ = c.Output(Stderr, nil).Write([]byte("a warning"))
	wait(c)
	c.Read(Wall, at(3))
	wait(c)

	c, err = begin(t, log, Settings{})
	require.NoError(t, err)
	search, end := grant.BeginSearch(t.Context())
	defer end()
	files := c.Files(disk.Files(), "")
	_, err = files.Open(search, "re.py", os.O_RDONLY)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	c.Entropy("random", make([]byte, 8))
	_, _ = c.Output(Stderr, nil).Write([]byte("a warning in other words"))
	assert.Equal(t, int64(1), c.Read(Wall, nil).Unix())
	wait(c)
	assert.Equal(t, int64(3), c.Read(Wall, nil).Unix())
	assert.Equal(t, int64(3), c.Read(Wall, nil).Unix())
	require.NoError(t, c.Over())

	_, err = files.Stat(t.Context(), "re.py")
	assert.ErrorContains(t, err, "it holds a wait, and the replay came to stat of re.py", "the script's own question has no answer")
}

func TestAJournalKnowsItsOrigin(t *testing.T) {
	log := &Log{}
	_, err := begin(t, log, Settings{Origin: "a"})
	require.NoError(t, err)
	_, err = begin(t, log, Settings{Origin: "b"})
	assert.ErrorContains(t, err, "the same template")
}
