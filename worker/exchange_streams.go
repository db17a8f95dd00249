package worker

// This file serves the host's stdin, stdout and stderr to a worker.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// write passes output on. The script has already gone on, so a failure cancels the call.
func (x *exchange) write(to io.Writer, data []byte) (err error) {
	if x.written += int64(len(data)); x.written > x.limits.MaxOutput+relay.Slack {
		return fmt.Errorf("%w: it wrote past the limit on output", errProtocol)
	} else if x.unwritten != nil {
		return nil
	}
	if w, ok := to.(interface {
		WriteContext(context.Context, []byte) (int, error)
	}); ok {
		x.waitFor(func() { _, err = w.WriteContext(x.serving, data) })
	} else if to != nil {
		x.waitFor(func() { _, err = to.Write(data) })
	}
	if errors.Is(err, syscall.EPIPE) {
		err = fmt.Errorf("%w: %w", io.ErrClosedPipe, err)
	}
	if err != nil && x.serving.Err() == nil {
		x.unwritten = err
		x.cancel()
	}
	return nil
}

// An input is a stdin of the host's.
type input struct {
	reader io.Reader      // It may be nil.
	in     *sandbox.Input // Nil until it is read.
	sent   []byte         // The last that the worker was given, if it may give that back.
}

// maxUnread is the most that a script can read ahead and give back.
const maxUnread = 1 << 20

func (x *exchange) read(f frame) error {
	var c inputCall
	var r fileReply
	stdin := &x.stdin
	if json.Unmarshal(f.message, &c) != nil {
		return errProtocol
	} else if c.Lent {
		stdin = &x.lent
	}
	if stdin.reader == nil || c.Size < 0 || c.Sum == nil && c.Size > chunkSize || c.Sum != nil && (stdin.in != nil || c.Size > x.pastSize) {
		return fmt.Errorf("%w: it asked for input that it does not have", errProtocol)
	} else if stdin.in == nil {
		stdin.in = sandbox.NewInput(stdin.reader)
	}
	if c.Sum != nil {
		journal.PassOver(stdin.reader, c.Size, c.Sum)
		return x.answer(f, jsonOf(r), nil)
	}
	buffer := make([]byte, c.Size)
	n, err := stdin.in.ReadContext(x.serving, buffer)
	if r.EOF = err == io.EOF; !r.EOF { //nolint:errorlint // An error that wraps it is no end.
		r.Failure, r.Stopped = journal.FileFailure(err), err != nil && x.serving.Err() != nil
	}
	if kindOf(stdin.reader) == sharedInput {
		stdin.sent = append(stdin.sent[max(len(stdin.sent)-maxUnread, 0):], buffer[:n]...)
	}
	return x.answer(f, jsonOf(r), buffer[:n])
}

// unread gives the host back the last n bytes. The worker only counts them, so that it cannot put its own into the next script's input.
func (in *input) unread(n int64) {
	if n > 0 && len(in.sent) > 0 {
		in.in.Unread(in.sent[max(int64(len(in.sent))-n, 0):])
		in.sent = nil
	}
}
