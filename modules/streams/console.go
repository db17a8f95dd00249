package streams

import (
	"cmp"
	"context"
	"errors"
	"io"
	"syscall"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// The numbers of the console's streams, and then of files.
const (
	stdinFD = iota
	stdoutFD
	stderrFD
	firstFileFD
)

// A console is a run's side of its host's three streams.
type console struct {
	pending  []byte `heap:"own"` // For stdout.
	scratch  [32]byte
	consumed int64 `heap:"own"` // Of stdin.
	// offered is what the script has written to each stream in this call, and dropped how much of both was not kept.
	offered  [firstFileFD]int64
	dropped  int64
	standard [firstFileFD]*wrapper
	// redirected holds what os.dup2 has put in the place of each of the host's streams, or nil.
	redirected [firstFileFD]*descriptor
	// foreignInput says that sys.stdin may have read ahead in something other than the host's stdin.
	foreignInput bool
}

func isStandard(fd int) bool { return stdinFD <= fd && fd < firstFileFD }

func accessOf(standard int) access {
	return access{read: standard == stdinFD, write: standard != stdinFD}
}

func consoleOf(t *object.Thread) *console { return object.State[console](t) }

// Standard returns the run's own sys.stdin, sys.stdout and sys.stderr.
func Standard(t *object.Thread) (stdin, stdout, stderr object.Value) {
	c := consoleOf(t)
	return c.stream(t, stdinFD).Value(), c.stream(t, stdoutFD).Value(), c.stream(t, stderrFD).Value()
}

func (c *console) stream(t *object.Thread, fd int) *wrapper {
	if c.standard[fd] != nil {
		return c.standard[fd]
	}
	defer t.Drop(t.Height())
	raw, typ, mode := object.New[file](t, fileType), writerType, "w"
	if fd == stdinFD {
		typ, mode = readerType, "r"
	}
	raw.attach(t, fd, accessOf(fd))
	raw.name = t.Str([...]string{"<stdin>", "<stdout>", "<stderr>"}[fd])
	b := object.New[buffered](t, typ)
	b.attach(raw.Value(), raw.access, defaultBufferSize)
	w := object.New[wrapper](t, wrapperType)
	w.attach(b.Value(), raw.access)
	w.newlines, w.mode, w.writeThrough = newlines{ending: "\n"}, t.Str(mode), t.Host.Unbuffered
	if w.errors = "surrogateescape"; fd == stderrFD {
		w.errors, w.lineBuffering = "backslashreplace", true
	}
	c.standard[fd] = w
	return w
}

// Flush hands the host what the script has printed. It runs no Python, and works after a stop.
func Flush(t *object.Thread) error { return consoleOf(t).flush(t) }

// FlushAll is Flush, and writes what the script's files hold too.
func FlushAll(t *object.Thread) error {
	flushed := Flush(t)
	return cmp.Or(flushed, object.State[openFiles](t).flush(t))
}

// Close ends a run. It closes the files that are still open, and hands back to the host the stdin
// that was read ahead but not consumed. It runs no Python, and works after a stop.
func Close(t *object.Thread) {
	object.State[openFiles](t).closeAll(t)
	consoleOf(t).unreadAhead(t)
}

func (c *console) unreadAhead(t *object.Thread) {
	if host, ok := t.Host.Stdin.(unreader); ok && c.standard[stdinFD] != nil && !c.foreignInput {
		host.Unread(c.standard[stdinFD].takeReadAhead())
	}
}

// Settle leaves nothing of the host's streams in the run's buffers, so that no fork has it.
func Settle(t *object.Thread) error {
	c := consoleOf(t)
	c.unreadAhead(t)
	return c.flush(t)
}

// Forked implements object.Forker.
func (c *console) Forked(t *object.Thread) error {
	for _, w := range c.standard {
		if w != nil && t.Host.Unbuffered != t.ForkedFrom.Unbuffered {
			w.writeThrough = t.Host.Unbuffered
		}
	}
	return nil
}

// An Input is a stdin that takes back what was read ahead.
type Input interface {
	ReadContext(ctx context.Context, p []byte) (int, error)
	unreader
}

// LendStdin makes input the host's stdin, with its own count towards the limit, until restore is
// called. What was read ahead goes back to where it came from. It runs no Python.
func LendStdin(t *object.Thread, input Input) (restore func()) {
	c := consoleOf(t)
	c.unreadAhead(t)
	own, consumed := t.Host.Stdin, c.consumed
	t.Host.Stdin, c.consumed = input, 0
	return func() {
		c.unreadAhead(t)
		t.Host.Stdin, c.consumed = own, consumed
	}
}

// TakeDropped returns how much output has been cut off, and starts the count for the next call.
func TakeDropped(t *object.Thread) (bytes int64) {
	c := consoleOf(t)
	bytes, c.dropped, c.offered = c.dropped, 0, [firstFileFD]int64{}
	return bytes
}

// cut returns the part of data that is within Limits.KeptOutput, which ends with a whole character.
func (c *console) cut(t *object.Thread, fd int, data string) string {
	left := max(t.Host.Limits.KeptOutput-c.offered[fd], 0)
	if c.offered[fd] += int64(len(data)); int64(len(data)) <= left {
		return data
	}
	for left > 0 && !utf8.RuneStart(data[left]) {
		left--
	}
	c.dropped += int64(len(data)) - left
	return data[:left]
}

type unreader interface{ Unread(p []byte) }

// WriteStderr writes a report of the interpreter's own, after what the script has
// printed. It is not counted as output, and works after a stop.
func WriteStderr(t *object.Thread, text string) error {
	flushed := Flush(t)
	if err := send(t, t.Host.Stderr, object.BytesOf(text)); err != nil {
		return err
	}
	return flushed
}

// write is the script's way to stdout and stderr.
func (c *console) write(t *object.Thread, fd int, data string) error {
	if d := c.redirected[fd]; d != nil {
		return d.writeAll(t, data)
	}
	return c.writeHost(t, fd, data)
}

func (c *console) writeHost(t *object.Thread, fd int, data string) error {
	data = c.cut(t, fd, data)
	n, stop := t.SpendOutput(len(data))
	data = data[:n]
	if fd == stderrFD || len(c.pending)+n > maxChunk || t.Host.Unbuffered {
		if err := c.flush(t); err != nil {
			return err
		}
	}
	var err error
	switch {
	case fd == stderrFD:
		err = send(t, t.Host.Stderr, object.BytesOf(data))
	case n > maxChunk || t.Host.Unbuffered:
		err = send(t, t.Host.Stdout, object.BytesOf(data))
	default:
		if c.pending == nil {
			c.pending = make([]byte, 0, 64)
		}
		c.pending = append(c.pending, data...)
	}
	if stop != nil {
		return stop
	}
	return err
}

func (c *console) flush(t *object.Thread) error {
	data := c.pending
	c.pending = data[:0]
	return send(t, t.Host.Stdout, data)
}

// send writes to one of the host's streams.
func send(t *object.Thread, w io.Writer, data []byte) (err error) {
	if w == nil || len(data) == 0 {
		return nil
	}
	was := t.SetWaiting(true)
	if patient, ok := w.(interface {
		WriteContext(ctx context.Context, p []byte) (int, error)
	}); ok {
		_, err = patient.WriteContext(t.Context(), data)
	} else {
		_, err = w.Write(data)
	}
	t.SetWaiting(was)
	switch t.HostRan(); {
	case err == nil:
		return t.Spend(1 + len(data)/64)
	case errors.Is(err, syscall.EPIPE) || errors.Is(err, io.ErrClosedPipe):
		return t.Stop(budget.StopPipe, err)
	}
	return Error(t, err)
}

// read is the script's way to stdin. It returns 0 at the end.
func (c *console) read(t *object.Thread, p []byte) (int, error) {
	if d := c.redirected[stdinFD]; d != nil {
		c.foreignInput = true
		return d.view().readInto(t, p)
	}
	return c.readHost(t, p)
}

func (c *console) readHost(t *object.Thread, p []byte) (int, error) {
	if err := c.flush(t); err != nil || t.Host.Stdin == nil {
		return 0, err
	}
	left := t.Host.Limits.MaxStdin - c.consumed
	n, err := readWithin(t, left, p, func(p []byte) (int, error) {
		defer t.SetWaiting(t.SetWaiting(true))
		return t.Host.Stdin.ReadContext(t.Context(), p)
	})
	if int64(n) > left {
		if host, ok := t.Host.Stdin.(unreader); ok {
			host.Unread(p[:n])
		} else {
			c.consumed++
		}
		return 0, exceeded(t, "stdin", t.Host.Limits.MaxStdin)
	}
	c.consumed += int64(n)
	return n, err
}

// readWithin reads at least one byte unless the input has ended, and no more than left.
// If nothing is left it reads one byte, which tells the end from an excess. It expects no
// error together with data.
func readWithin(t *object.Thread, left int64, p []byte, read func([]byte) (int, error)) (int, error) {
	if left < 0 || len(p) == 0 {
		return 0, nil
	}
	p = p[:min(int64(len(p)), max(left, 1), maxTransfer)]
	for {
		n, err := read(p)
		if err != nil && err != io.EOF { //nolint:errorlint // An error that wraps io.EOF says that the end came too soon.
			return 0, Error(t, err)
		}
		if stop := t.Poll(); stop != nil || n > 0 || err != nil {
			return n, stop
		}
	}
}

// maxTransfer is the most that one call moves to or from a file, so that a stop is prompt.
const maxTransfer = 1 << 20

func exceeded(t *object.Thread, what string, limit int64) error {
	return t.Raise(object.OSError, "%s limit of %s exceeded", what, budget.FormatBytes(limit))
}
