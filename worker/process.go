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

	"github.com/gopy/gopy"
)

const (
	// processName is a worker's only argument, by which Main knows it.
	processName = "gopy-worker"
	// grace is how long a worker has to stop by itself, and say where it was, before it is killed.
	grace = 500 * time.Millisecond
	// startTimeout ends the wait for a program that does not call Main.
	startTimeout = 10 * time.Second
	// slack is what a worker may send beyond a limit, for the messages of its errors.
	slack = 16 << 20
)

// A process is a worker as its parent sees it. Nothing that it sends is trusted.
type process struct {
	*link
	cmd       *exec.Cmd
	pipes     [2]*os.File
	isolation string
	tenant    *string     // Whose jobs it has run, or nil before the first.
	preloaded *preloading // What it has a template of, or nil.
	lastWords head        // Its stderr, to be read once it has exited.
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
		g, err = w.complete(ctx, g, s)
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
	if err := w.sendJSON(frameSetup, s); err != nil {
		return g, err
	}
	kind, payload, err := w.receive(atMost(chunkSize))
	if errors.Is(err, errProtocol) || err == nil && (kind != frameReady || json.Unmarshal(payload, &g) != nil) {
		err = fmt.Errorf("%w; main must call worker.Main first", errProtocol)
	}
	return g, err
}

// complete raises the parent's half of the limits on resources, without which that wall is missing.
// A worker that has just died cannot be watched either, so it must then answer an empty job.
func (w *process) complete(ctx context.Context, g greeting, s setup) (greeting, error) {
	at := slices.Index(g.Walls, resourceWall)
	if at < 0 {
		return g, nil
	}
	err := w.boundMemory(s.footprint())
	if err == nil {
		return g, nil
	}
	g.Walls, g.Missing = slices.Delete(g.Walls, at, at+1), append(g.Missing, resourceWall+": "+err.Error())
	empty := request{Operation: opCheck}
	if err := empty.configure(gopy.Config{}, s.MaxMemory); err != nil {
		return g, err
	}
	x := exchange{link: w.link, limits: empty.Limits.Finite()}
	return g, x.perform(ctx, &empty, "")
}

func (w *process) kill() {
	w.dead.Store(true)
	_ = w.cmd.Process.Kill() // It fails only if the worker has gone.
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

// run gives the worker a job, and serves its streams until it ends.
func (w *process) run(caller context.Context, r *request, source string, config gopy.Config) (gopy.Result, error) {
	began := time.Now()
	if deadline, ok := caller.Deadline(); ok {
		r.Limits.Timeout = max(min(r.Limits.Finite().Timeout, deadline.Sub(began)), 1)
	}
	ctx, cancel := context.WithTimeout(caller, r.Limits.Finite().Timeout)
	defer cancel()
	ended := make(chan struct{})
	watched := make(chan struct{})
	unwatch := context.AfterFunc(ctx, func() {
		defer close(watched)
		defer time.AfterFunc(grace, w.kill).Stop()
		if errors.Is(ctx.Err(), context.Canceled) { // The worker keeps its own deadline.
			_ = w.send(frameCancel, nil) // A broken link is seen by the exchange.
		}
		<-ended
	})
	serving, release := context.WithCancel(ctx) // No callback or stream waits on behalf of a worker that has gone.
	defer release()
	defer context.AfterFunc(w.life, release)()
	x := exchange{link: w.link, config: config, limits: r.Limits.Finite()}
	broken := func() error {
		defer func() {
			if close(ended); !unwatch() {
				<-watched // So that neither the cancellation nor the kill meets the next job.
			}
		}()
		return x.perform(serving, r, source)
	}()
	if broken == nil {
		return x.result, x.err
	}
	released := serving.Err() != nil
	err := w.lost(broken)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		err = ctx.Err()
	case ctx.Err() != nil:
		err = &LimitError{Limit: gopy.LimitTime, Message: "the worker passed its deadline, and was killed"}
	case x.err != nil && !released:
		err = x.err
	}
	return gopy.Result{Time: time.Since(began)}, err
}

// preload has the worker make its template.
func (w *process) preload(ctx context.Context, script *preloading, streams gopy.Config) (gopy.Result, error) {
	w.preloaded, streams.Files, streams.Profile = nil, script.files, script.Profile
	result, err := w.run(ctx, new(script.request), script.source, streams)
	if err == nil {
		w.preloaded = script
	}
	return result, err
}
