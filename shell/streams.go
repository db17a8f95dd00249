package shell

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gopy/gopy/internal/budget"
)

const (
	// grace is how long the last transfers of a stopped run may take.
	grace = 40 * time.Millisecond
	// patience is how long one of the command's own messages waits for a reader.
	patience = time.Second
)

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// stoppableReader returns r as a reader that takes nothing once the run has stopped. A read that
// was left waiting would take the input of the shell's next command.
func stoppableReader(r io.Reader) io.Reader {
	switch file, ok := r.(*os.File); {
	case ok && file == nil:
		return nil
	case ok && !isRegular(file):
		return reader{file}
	}
	return r
}

type reader struct{ file *os.File }

func (r reader) Read(p []byte) (int, error) { return r.file.Read(p) }

func (r reader) ReadContext(ctx context.Context, p []byte) (int, error) {
	if err := awaitInput(ctx, r.file); err != nil {
		return 0, err
	}
	buffer := make([]byte, len(p))
	n, err := attempt(ctx, func(context.Context) (int, error) { return r.file.Read(buffer) })
	return copy(p, buffer[:n]), err
}

// stoppableWriter returns w as a writer that gives up once the run has stopped. Deadlines would
// not do: an inherited file takes none, and nor does one whose Fd method was called.
func stoppableWriter(w io.Writer) io.Writer {
	switch w := w.(type) {
	case nil, *bytes.Buffer, *strings.Builder, interface {
		WriteContext(context.Context, []byte) (int, error)
	}:
		return w
	case *os.File:
		if isRegular(w) {
			return w
		}
	}
	return &writer{to: w}
}

type writer struct {
	to    io.Writer
	stuck error // Set once a write has been given up, after which no other may overtake it.
}

// Write is for the command's own messages, which come when the run's context has ended.
func (w *writer) Write(data []byte) (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return w.WriteContext(ctx, data)
}

func (w *writer) WriteContext(ctx context.Context, data []byte) (int, error) {
	if w.stuck != nil {
		return 0, w.stuck
	}
	data = bytes.Clone(data)
	n, err := attempt(ctx, func(ctx context.Context) (int, error) {
		if file, ok := w.to.(*os.File); ok {
			return writeAsRoomComes(ctx, file, data)
		}
		return w.to.Write(data)
	})
	if err != nil && ctx.Err() != nil {
		w.stuck = err
	}
	return n, err
}

// attempt runs transfer on a goroutine, with a context that ends a grace after ctx does, and stops
// waiting after another. Even a file that was ready can block, if another command shares it.
func attempt(ctx context.Context, transfer func(context.Context) (int, error)) (int, error) {
	type result struct {
		n        int
		err      error
		panicked any
	}
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	done := make(chan result, 1)
	go func() {
		budget.Contain(func() {
			n, err := transfer(late)
			done <- result{n: n, err: err}
		}, func(p *budget.Panic) { done <- result{panicked: p.Value} })
	}()
	var expired <-chan time.Time
	for stopped := ctx.Done(); ; {
		select {
		case r := <-done:
			if r.panicked != nil {
				panic(r.panicked) // Where the run's boundary can recover it.
			}
			return r.n, r.err
		case <-stopped:
			stopped, expired = nil, time.After(grace)
		case <-expired:
			if late.Err() != nil {
				return 0, ctx.Err()
			}
			cancel()
			expired = time.After(grace)
		}
	}
}
