package journal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"hash"
	"io"
	"slices"

	"github.com/gopy/gopy/sandbox"
)

// An Input is stdin under a journal: a stream of bytes, of which a replay may read ahead more or less than the recording.
type Input struct {
	c      *Cursor
	reader io.Reader
	host   *sandbox.Input // It is made when the journal has no more.
	op     string
	after  int // Its entries come after this one.

	held    []byte
	failure error // It follows held.
	// replayed and sum are of what the journal has given, and fresh counts what the host has.
	replayed, fresh int64
	sum             hash.Hash
}

// Input returns the session's own stdin or, if lent is set, that of the next cell alone. Host may be nil.
func (c *Cursor) Input(host io.Reader, lent bool) *Input {
	in := &Input{c: c, reader: host, sum: sha256.New()}
	if lent {
		in.op, in.after = "lent", c.passed
	}
	return in
}

// Read implements io.Reader.
func (in *Input) Read(p []byte) (int, error) { return in.ReadContext(in.c.run.Context(), p) }

// ReadContext is that of sandbox.Input.
func (in *Input) ReadContext(ctx context.Context, p []byte) (n int, err error) {
	if len(in.held) == 0 && in.failure == nil {
		want := &Entry{Kind: kindRead, Op: in.op, Name: stdin}
		e := in.c.take(want, in.after)
		if e == nil {
			return in.readHost(ctx, want, p)
		}
		in.held, in.failure, in.replayed = []byte(e.Data), readError(e), in.replayed+int64(len(e.Data))
		in.sum.Write(in.held)
	}
	if len(in.held) == 0 {
		err, in.failure = in.failure, nil
		return 0, err
	}
	n = copy(p, in.held)
	in.held = in.held[n:]
	return n, nil
}

// readError returns what follows the data of a read.
func readError(e *Entry) error {
	if e.Error == nil && e.Data == "" {
		return io.EOF
	}
	return e.Error.Err()
}

func (in *Input) readHost(ctx context.Context, e *Entry, p []byte) (n int, err error) {
	if err := cmp.Or(in.c.mayLook(e), in.c.storeReadings()); err != nil {
		return 0, err
	} else if in.host == nil {
		in.host = sandbox.NewInput(in.resumed())
	}
	n, err = in.host.ReadContext(ctx, p)
	in.fresh += int64(n)
	return in.c.noteRead(e, p[:n], err)
}

// resumed returns the host's reader, after PassOver.
func (in *Input) resumed() io.Reader {
	if in.reader == nil {
		return bytes.NewReader(nil)
	} else if in.replayed > 0 {
		PassOver(in.reader, in.replayed, in.sum.Sum(nil))
	}
	return in.reader
}

// PassOver skips what a replay has read, n bytes with that SHA-256, if r can seek and is that input from its beginning.
// A reader that stands for one in another process has a method for this.
func PassOver(r io.Reader, n int64, want []byte) {
	if far, ok := r.(interface{ PassOver(int64, []byte) }); ok {
		far.PassOver(n, want)
	} else if seeker, ok := r.(io.ReadSeeker); ok {
		if at, err := seeker.Seek(0, io.SeekCurrent); err == nil && at == 0 {
			sum := sha256.New()
			if _, _ = io.CopyN(sum, seeker, n); !bytes.Equal(sum.Sum(nil), want) { // A failure makes them differ.
				_, _ = seeker.Seek(0, io.SeekStart) // It has just worked.
			}
		}
	}
}

// noteRead records what the host's reader returned, and returns that as a replay will.
func (c *Cursor) noteRead(e *Entry, data []byte, err error) (int, error) {
	if err != io.EOF { //nolint:errorlint // An error that wraps it is a failure.
		if len(data) == 0 && (err == nil || c.cutShort(err) != nil) {
			return 0, c.cutShort(err)
		}
		e.Error = FileFailure(err)
	}
	if e.Data = Text(data); c.append(e) != nil {
		return 0, c.refusal()
	}
	return len(data), readError(e)
}

// Unread puts p before whatever is still to be read.
func (in *Input) Unread(p []byte) { in.held = slices.Concat(p, in.held) }

// Release hands back to the host what was read ahead of it and not consumed. After a pause that stays in the journal instead.
func (in *Input) Release() {
	if in.host != nil && in.c.over == nil {
		in.host.Unread(in.held[len(in.held)-int(min(in.fresh, int64(len(in.held)))):])
	}
	in.held = nil
}
