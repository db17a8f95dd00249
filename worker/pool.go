// Package worker runs scripts in worker processes, which on Linux the kernel confines: a second
// wall behind the interpreter's own sandbox. docs/workers.md says what each wall stops.
//
// A worker is the host's own executable, started again, so main must begin by calling [Main]:
//
//	func main() {
//		worker.Main()
//		pool, err := worker.New(ctx, worker.Options{})
//		...
//		result, err := pool.Run(ctx, "job.py", source, gopy.Config{Stdout: os.Stdout})
//	}
package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/sandbox"
)

// Options is what all the workers of a pool share. It is fixed before they read a script.
type Options struct {
	// Size is the most workers at once, or 0 for GOMAXPROCS. They start as they are needed.
	Size int
	// Paths is the files that a job may use, unless it has Config.Files. Those the parent serves, in place of these and Scratch.
	Paths sandbox.AllowedPaths
	// Scratch, unless 0, gives each job an empty folder in memory with that quota, which may be
	// sandbox.Unlimited. It is /tmp unless Paths covers that, and TMPDIR names it unless Config.Env sets that.
	Scratch int64
	// MaxMemory is the ceiling for each job's Limits.MaxMemory, from which the bound on a
	// worker's resident memory follows. It is 0 for the default profile's, and may be sandbox.Unlimited.
	MaxMemory int64
	// Auto takes whichever walls the system has, down to none. Without it, a missing wall is
	// an error.
	Auto bool
}

// A Result is a job's gopy.Result, and the walls that it ran behind.
type Result struct {
	gopy.Result
	// Isolation is as [Pool.Isolation].
	Isolation string
}

// A Pool is a set of workers. Any number of goroutines may use it at once. Each job gets a
// fresh sandbox, in a worker that runs one job at a time and is then used again for the same tenant.
//
// Its operations are those of package gopy, and return the same errors, except that a stop is
// also a [*LimitError] and that a worker's death is [ErrLost]. A Config must leave out what cannot
// leave the process: Globals, Modules, Template, Journal, Now and Location.
type Pool struct {
	setup     setup
	isolation string
	slots     chan struct{} // Holds a token for each running job.
	closed    context.Context
	close     context.CancelFunc
	preloaded atomic.Pointer[preloading]

	mu   sync.Mutex
	idle []*process // The one that ran last is last.
	busy int
}

// New returns a pool with one worker started. If the system lacks a wall, and options.Auto is
// not set, the error names the wall and errors.Is finds errors.ErrUnsupported in it.
func New(ctx context.Context, options Options) (*Pool, error) {
	if isWorker() {
		return nil, errors.New("worker: main must call worker.Main first")
	} else if options.Size < 0 {
		return nil, errors.New("worker: the size is negative")
	}
	paths, err := grant.Paths(options.Paths).Anchor()
	if err != nil {
		return nil, err
	}
	p := &Pool{
		setup: setup{
			Read: convert[text](paths.Read), Write: convert[text](paths.Write), Dir: text(paths.Dir),
			MaxMemory: sandbox.Limits{MaxMemory: options.MaxMemory}.Or(sandbox.Default().Limits).Finite().MaxMemory,
			Scratch:   options.Scratch, Auto: options.Auto,
		},
		slots: make(chan struct{}, cmp.Or(options.Size, runtime.GOMAXPROCS(0))),
	}
	first, err := start(ctx, p.setup)
	if err != nil {
		return nil, err
	}
	p.closed, p.close = context.WithCancel(context.Background())
	p.isolation, p.idle = first.isolation, []*process{first}
	return p, nil
}

func isWorker() bool { return len(os.Args) == 1 && os.Args[0] == processName }

// Isolation names the walls around the workers: "landlock+seccomp+rlimit", or with
// Options.Auto those of the three that the system has, or "process" for none.
func (p *Pool) Isolation() string { return p.isolation }

// Close kills the workers. Jobs that are running, and later ones, fail with ErrClosed.
func (p *Pool) Close() {
	p.close()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.idle {
		w.stop()
	}
	p.idle = nil
}

// Run is gopy.Run in a worker, for a source that is a string. The value of a snippet is a json.RawMessage.
func (p *Pool) Run(ctx context.Context, name, source string, config gopy.Config) (Result, error) {
	if config.Snippet {
		return p.CallJSON(ctx, name, source, "", nil, config)
	}
	return p.do(ctx, request{Operation: opRun, Name: text(name)}, source, config)
}

// RunModule is gopy.RunModule in a worker.
func (p *Pool) RunModule(ctx context.Context, module string, config gopy.Config) (Result, error) {
	return p.do(ctx, request{Operation: opModule, Name: text(module)}, "", config)
}

// CallJSON is gopy.CallJSON in a worker.
func (p *Pool) CallJSON(ctx context.Context, name, source, function string, input json.RawMessage, config gopy.Config) (Result, error) {
	return p.do(ctx, request{Operation: opCall, Name: text(name), Function: text(function), Input: input}, source, config)
}

// Check is gopy.Check in a worker.
func (p *Pool) Check(ctx context.Context, name, source string, config gopy.Config) error {
	_, err := p.do(ctx, request{Operation: opCheck, Name: text(name)}, source, config)
	return err
}

// A preloading is a script that each worker runs once.
type preloading struct {
	request
	source string
	files  sandbox.Files
}

// Preload makes each later job start from a fork of what a script leaves, as by gopy.Template. Each worker runs
// the script before its next job, so its effects on files are repeated. Only this first run has config's streams.
func (p *Pool) Preload(ctx context.Context, name, source string, config gopy.Config) error {
	script := &preloading{request{Operation: opPreload, Name: text(name)}, source, config.Files}
	if err := script.configure(config, p.setup.MaxMemory); err != nil {
		return err
	}
	script.Stdin = false
	_, err := p.withWorker(ctx, func(w *process) (gopy.Result, error) { return w.preload(ctx, script, config) })
	if err == nil {
		p.preloaded.Store(script)
	}
	return err
}

func (p *Pool) do(ctx context.Context, r request, source string, config gopy.Config) (Result, error) {
	if err := r.configure(config, p.setup.MaxMemory); err != nil {
		return Result{Isolation: p.isolation}, err
	}
	script := p.preloaded.Load()
	r.Forks = script != nil
	return p.withWorker(ctx, func(w *process) (gopy.Result, error) {
		if r.Forks && w.preloaded != script {
			if result, err := w.preload(ctx, script, gopy.Config{}); err != nil {
				return result, err
			}
		}
		return w.run(ctx, &r, source, config)
	})
}

// withWorker waits for a worker, and lends it to work.
func (p *Pool) withWorker(ctx context.Context, work func(*process) (gopy.Result, error)) (Result, error) {
	result := Result{Isolation: p.isolation}
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return result, ctx.Err()
	}
	w, err := p.take(ctx)
	if err != nil {
		return result, err
	}
	w.tenant = new(tenantOf(ctx))
	forget := context.AfterFunc(p.closed, w.kill)
	defer p.release(w)
	defer forget()
	budget.Contain(func() { result.Result, err = work(w) }, func(crash *budget.Panic) {
		w.kill() // One of the host's streams has left it in the middle of the job.
		err = &gopy.InternalError{Panic: crash.Value, Stack: string(crash.Stack)}
	})
	if !forget() && errors.Is(err, ErrLost) {
		err = ErrClosed
	}
	return result, err
}

type tenantKey struct{}

// WithTenant returns a context whose jobs never share a worker with another tenant's, so that a script which had taken
// over its worker would not see them. A pool that is full retires an idle worker to make room. Other jobs have the tenant "".
func WithTenant(ctx context.Context, tenant string) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenant)
}

func tenantOf(ctx context.Context) string {
	tenant, _ := ctx.Value(tenantKey{}).(string)
	return tenant
}

// takeIdle returns the tenant's idle worker that ran last, or else nil once there is room for a new one.
func (p *Pool) takeIdle(tenant string) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := len(p.idle) - 1; i >= 0; i-- {
		if w := p.idle[i]; w.dead.Load() {
			w.stop()
			p.idle = slices.Delete(p.idle, i, i+1)
		} else if w.tenant == nil || *w.tenant == tenant {
			p.idle = slices.Delete(p.idle, i, i+1)
			p.busy++
			return w
		}
	}
	if p.busy++; p.busy+len(p.idle) > cap(p.slots) {
		p.idle[0].stop()
		p.idle = slices.Delete(p.idle, 0, 1)
	}
	return nil
}

// take returns a worker for the context's tenant.
func (p *Pool) take(ctx context.Context) (*process, error) {
	if p.closed.Err() != nil {
		return nil, ErrClosed
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if w := p.takeIdle(tenantOf(ctx)); w != nil {
		return w, nil
	}
	w, err := start(ctx, p.setup)
	if err == nil && w.isolation != p.isolation {
		w.stop()
		err = fmt.Errorf("a new worker has the walls %q, and the pool %q", w.isolation, p.isolation)
	}
	if err != nil {
		p.release(nil)
		return nil, err
	}
	return w, nil
}

// release takes back a worker, or with nil the room for one.
func (p *Pool) release(w *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.busy--; w == nil {
		return
	} else if w.dead.Load() || p.closed.Err() != nil {
		w.stop()
	} else {
		p.idle = append(p.idle, w)
	}
}
