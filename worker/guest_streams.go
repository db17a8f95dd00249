package worker

// This file is a worker's side of stdin, stdout and stderr.

import (
	"context"
	"io"
	"slices"

	"github.com/gopy/gopy/sandbox"
)

// A farInput is a stdin that the parent reads.
type farInput struct {
	guest  *guest // Nil once it is over.
	lent   bool
	shared *sandbox.Input // It holds what was read ahead, if the parent takes that back.
}

// attach returns the reader for a session, or for a call that is lent it.
func (in *farInput) attach(g *guest, kind inputKind, lent bool) io.Reader {
	switch in.guest, in.lent = g, lent; kind {
	case plainInput:
		return in
	case sharedInput:
		in.shared = sandbox.NewInput(in)
		return in.shared
	}
	return nil
}

func (in *farInput) Read(p []byte) (int, error) { return in.ReadContext(context.Background(), p) }

// ReadContext needs no context, since the parent's read ends with its own.
func (in *farInput) ReadContext(_ context.Context, p []byte) (int, error) {
	if in.guest == nil {
		return 0, io.EOF
	}
	r, err := in.guest.call(frameInput, inputCall{Lent: in.lent, Size: int64(min(len(p), chunkSize))}, nil)
	return copy(p, r.data), err
}

// PassOver is for journal.PassOver.
func (in *farInput) PassOver(n int64, sum []byte) {
	_, _ = in.guest.call(frameInput, inputCall{Lent: in.lent, Size: n, Sum: sum}, nil) // It has no error.
}

// readAhead ends the input, and returns how many bytes the script was given and did not consume.
func (in *farInput) readAhead() (n int64) {
	if in.guest = nil; in.shared != nil {
		n, _ = io.Copy(io.Discard, in.shared) // It reads only what is held.
	}
	return n
}

// A stream is a script's stdout or stderr.
type stream struct {
	link *link
	kind byte
}

func (s stream) Write(p []byte) (n int, err error) {
	for chunk := range slices.Chunk(p, chunkSize) {
		if err := s.link.send(frame{kind: s.kind, data: chunk}); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}
