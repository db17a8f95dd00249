package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// An exchange is the parent's side of one job. Nothing that the worker sends is trusted.
type exchange struct {
	*link
	config   gopy.Config
	limits   sandbox.Limits
	input    *sandbox.Input
	written  int64
	files    *fileServer // Nil until it is needed.
	fileData []byte

	result gopy.Result
	err    error
}

// perform returns an error only if the worker can no longer be used.
func (x *exchange) perform(ctx context.Context, r *request, source string) error {
	defer func() { x.files.close() }()
	x.queue(frameSource, []byte(source))
	err := x.sendJSON(frameRequest, r)
	for err == nil {
		var kind byte
		var payload []byte
		if kind, payload, err = x.receive(x.frameLimit); err != nil {
			break
		}
		switch kind {
		case frameStdout:
			err = x.write(ctx, x.config.Stdout, payload)
		case frameStderr:
			err = x.write(ctx, x.config.Stderr, payload)
		case frameRead:
			err = x.read(ctx)
		case frameFileData:
			x.fileData = payload
		case frameFileCall:
			err = x.serveFile(ctx, payload)
		case frameValue:
			if x.result.Value = json.RawMessage(payload); !json.Valid(payload) {
				err = errProtocol
			}
		case frameOutcome:
			return x.finish(payload)
		default:
			err = errProtocol
		}
	}
	return err
}

func (x *exchange) frameLimit(kind byte) int64 {
	switch kind {
	case frameStdout, frameStderr:
		return chunkSize
	case frameFileCall:
		return maxFileCall
	case frameFileData:
		return maxTransfer
	case frameValue, frameOutcome:
		return x.limits.MaxMemory + slack
	}
	return 0
}

func (x *exchange) serveFile(ctx context.Context, call []byte) error {
	if x.files == nil {
		x.files = newFileServer(servedFiles(x.config.Files, x.config.Profile), x.limits)
	}
	r, err := x.files.answer(ctx, call, x.fileData)
	if x.fileData = nil; err != nil {
		return err
	} else if len(r.data) > 0 {
		x.queue(frameFileData, r.data)
	}
	return x.sendJSON(frameFileReply, r)
}

func (x *exchange) finish(payload []byte) error {
	var o outcome
	var faults []fault
	if json.Unmarshal(payload, &o) != nil {
		return errProtocol
	} else if partsOf(o.Faults) > x.frameLimit(frameOutcome)/partSize {
		return fmt.Errorf("%w: its error has too many parts", errProtocol)
	} else if o.Faults != nil && json.Unmarshal(o.Faults, &faults) != nil {
		return errProtocol
	}
	x.result.DroppedOutput = o.DroppedOutput
	x.result.Steps, x.result.PeakMemory, x.result.Time, x.err = o.Steps, o.PeakMemory, o.Time, errorOf(faults)
	return nil
}

// partSize is about the memory that an object or an item of a fault takes once it is decoded, however short its JSON.
const partSize = 64

// partsOf counts the objects of valid JSON, and the items of its arrays after their first.
func partsOf(valid []byte) (n int64) {
	var open []byte
	for i, quoted := 0, false; i < len(valid); i++ {
		switch c := valid[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			n, open = n+1, append(open, c)
		case c == '[':
			open = append(open, c)
		case c == '}' || c == ']':
			open = open[:len(open)-1]
		case c == ',' && open[len(open)-1] == '[':
			n++
		}
	}
	return n
}

// write passes output on. The script has already gone on, so a failure ends the job.
func (x *exchange) write(ctx context.Context, to io.Writer, data []byte) (err error) {
	if x.written += int64(len(data)); x.written > x.limits.MaxOutput+slack {
		return fmt.Errorf("%w: it wrote past the limit on output", errProtocol)
	}
	if w, ok := to.(interface {
		WriteContext(context.Context, []byte) (int, error)
	}); ok {
		_, err = w.WriteContext(ctx, data)
	} else if to != nil {
		_, err = to.Write(data)
	}
	if x.err = err; errors.Is(err, syscall.EPIPE) {
		x.err = fmt.Errorf("%w: %w", io.ErrClosedPipe, err)
	}
	return err
}

func (x *exchange) read(ctx context.Context) error {
	if x.config.Stdin == nil {
		return errProtocol
	} else if x.input == nil {
		x.input = sandbox.NewInput(x.config.Stdin)
	}
	buffer := make([]byte, chunkSize/2)
	for {
		switch n, err := x.input.ReadContext(ctx, buffer); {
		case n > 0 || err == io.EOF: //nolint:errorlint // An error that wraps it is no end.
			return x.send(frameInput, buffer[:n])
		case ctx.Err() != nil:
			return nil // The worker is about to stop too.
		case err != nil:
			return x.send(frameInputError, []byte(err.Error()))
		}
	}
}
