package sandbox

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"strings"
)

// An Input is a stdin that a host shares with its scripts. A run that is cancelled while
// it waits for input returns at once, and whatever arrives afterwards, like whatever the
// run read ahead without consuming, is the next thing that the Input yields.
//
// An error that the reader returns together with data is returned after that data. A reader
// that has a ReadContext method like Input's is read through it, and needs no goroutine.
//
// An Input is for one goroutine at a time.
type Input struct {
	reader io.Reader
	prompt bool // The reader never waits for anybody.
	held   []byte
	err    error        // To return once held is empty.
	flight chan arrival // The read that a goroutine is blocked in, or nil.
}

type contextReader interface {
	ReadContext(ctx context.Context, p []byte) (int, error)
}

type arrival struct {
	data     []byte
	err      error
	panicked any
}

// NewInput returns an Input that reads from r, or r itself if it is one.
func NewInput(r io.Reader) *Input {
	in := &Input{reader: r}
	switch r := r.(type) {
	case *Input:
		return r
	case *bytes.Reader, *bytes.Buffer, *strings.Reader:
		in.prompt = true
	case *os.File:
		info, err := r.Stat()
		in.prompt = err == nil && info.Mode().IsRegular()
	}
	return in
}

// Read implements io.Reader.
func (in *Input) Read(p []byte) (int, error) { return in.ReadContext(context.Background(), p) }

// ReadContext is Read, but gives up when ctx is done. One goroutine then stays blocked
// in the underlying reader until that returns.
func (in *Input) ReadContext(ctx context.Context, p []byte) (int, error) {
	if err := ctx.Err(); err != nil || len(p) == 0 {
		return 0, err
	}
	if len(in.held) == 0 && in.err == nil {
		if reader, ok := in.reader.(contextReader); ok {
			return in.postpone(reader.ReadContext(ctx, p))
		} else if in.flight == nil && (in.prompt || ctx.Done() == nil) {
			return in.postpone(in.reader.Read(p))
		}
		if err := in.await(ctx, len(p)); err != nil {
			return 0, err
		}
	}
	if len(in.held) == 0 {
		err := in.err
		in.err = nil
		return 0, err
	}
	n := copy(p, in.held)
	in.held = in.held[n:]
	return n, nil
}

// postpone keeps an error that came with data for the next read.
func (in *Input) postpone(n int, err error) (int, error) {
	if n > 0 {
		in.err, err = err, nil
	}
	return n, err
}

// await reads into a buffer of its own, since the caller's may be gone when the read ends.
func (in *Input) await(ctx context.Context, size int) error {
	if in.flight == nil {
		in.flight = make(chan arrival, 1)
		go func(flight chan<- arrival) {
			a := arrival{panicked: "runtime.Goexit was called"}
			defer func() {
				if value := recover(); value != nil {
					a.panicked = value
				}
				flight <- a
			}()
			buffer := make([]byte, size)
			n, err := in.reader.Read(buffer)
			a = arrival{data: buffer[:n], err: err}
		}(in.flight)
	}
	select {
	case a := <-in.flight:
		if in.flight, in.held, in.err = nil, a.data, a.err; a.panicked != nil {
			panic(a.panicked) // Where the reader's caller can recover it.
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Unread puts a copy of p before whatever is still to be read.
func (in *Input) Unread(p []byte) {
	if len(p) > 0 {
		in.held = slices.Concat(p, in.held)
	}
}
