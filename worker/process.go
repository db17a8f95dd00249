package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// processName is a worker's only argument, by which Main knows it.
	processName = "gopy-worker"
	// startTimeout ends the wait for a program that does not call Main.
	startTimeout = 10 * time.Second
)

// A process is a worker as its parent sees it. Nothing that it sends is trusted.
type process struct {
	*link
	cmd       *exec.Cmd
	pipes     [2]*os.File
	isolation string
	tenant    *string        // Whose jobs it has run, or nil before the first.
	serial    uint64         // Of its last request.
	templates []*recipe      // Those that it holds. The one that was used last is last.
	zone      *time.Location // The last that it was sent.
	lastWords head           // Its stderr, to be read once it has exited.
	exited    chan struct{}
	life      context.Context // It ends when the worker exits.
	dead      atomic.Bool
	killedFor atomic.Pointer[string]
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 200-len(*h))]...)
	return len(p), nil
}

func start(ctx context.Context, s setup) (*process, error) {
	w, err := spawn()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("the worker did not answer; main must call worker.Main first"))
	defer cancel()
	defer context.AfterFunc(ctx, w.kill)()
	g, err := w.greet(s)
	if err == nil && (len(g.Missing) == 0 || s.Auto) { // Otherwise it is exiting.
		g, err = w.complete(g, s)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	case err != nil:
		err = fmt.Errorf("%w, while starting", w.lost(err))
	case len(g.Missing) > 0 && !s.Auto:
		err = fmt.Errorf("cannot confine a worker: %s (%w)", strings.Join(g.Missing, "; "), errors.ErrUnsupported)
	default:
		w.isolation = cmp.Or(strings.Join(g.Walls, "+"), "process")
		return w, nil
	}
	w.stop()
	return nil, err
}

func spawn() (*process, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close() //nolint:errcheck // The worker has its own copy.
	answers, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer stdout.Close() //nolint:errcheck // Likewise.
	w := &process{link: newLink(answers, requests), pipes: [2]*os.File{answers, requests}, exited: make(chan struct{})}
	w.cmd = &exec.Cmd{
		Path: path, Args: []string{processName}, Env: []string{},
		Stdin: stdin, Stdout: stdout, Stderr: &w.lastWords, SysProcAttr: attributes(),
	}
	life, end := context.WithCancel(context.Background())
	w.life = life
	started := make(chan error)
	go func() {
		defer end()
		// Linux kills the worker when the thread that started it ends, so that thread is kept.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := w.cmd.Start()
		if started <- err; err == nil {
			_ = w.cmd.Wait() // ProcessState has the reason.
			w.dead.Store(true)
			close(w.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, errors.Join(err, answers.Close(), requests.Close())
	}
	return w, nil
}

func (w *process) greet(s setup) (g greeting, err error) {
	if err := w.send(frame{kind: frameSetup, message: jsonOf(s)}); err != nil {
		return g, err
	}
	f, err := w.receive(func(byte) (message, data int64) { return chunkSize, 0 })
	if errors.Is(err, errProtocol) || err == nil && (f.kind != frameReady || json.Unmarshal(f.message, &g) != nil) {
		err = fmt.Errorf("%w; main must call worker.Main first", errProtocol)
	}
	return g, err
}

// complete raises the parent's half of the limits on resources, without which that wall is missing.
// A worker that has just died cannot be watched either, so it must then answer once more.
func (w *process) complete(g greeting, s setup) (greeting, error) {
	at := slices.Index(g.Walls, resourceWall)
	if at < 0 {
		return g, nil
	}
	err := w.boundMemory(s.footprint())
	if err == nil {
		return g, nil
	}
	g.Walls, g.Missing = slices.Delete(g.Walls, at, at+1), append(g.Missing, resourceWall+": "+err.Error())
	_, err = w.greet(s)
	return g, err
}

func (w *process) kill() {
	w.dead.Store(true)
	_ = w.cmd.Process.Kill() // It fails only if the worker has gone.
}

func (w *process) killFor(reason string) {
	w.killedFor.CompareAndSwap(nil, &reason)
	w.kill()
}

// stop kills the worker and waits for it. It may be called twice.
func (w *process) stop() {
	w.kill()
	<-w.exited
	for _, pipe := range w.pipes {
		_ = pipe.Close()
	}
}

// lost stops a worker whose link has failed, and explains why it did.
func (w *process) lost(cause error) error {
	w.stop()
	if reason := w.killedFor.Load(); reason != nil {
		return fmt.Errorf("%w: %s", ErrLost, *reason)
	} else if errors.Is(cause, errProtocol) {
		return fmt.Errorf("%w: %w", ErrLost, cause)
	} else if line, _, _ := strings.Cut(string(w.lastWords), "\n"); line != "" {
		return fmt.Errorf("%w: %v: %q", ErrLost, w.cmd.ProcessState, line)
	}
	return fmt.Errorf("%w: %v", ErrLost, w.cmd.ProcessState)
}
