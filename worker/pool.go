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
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// Options is what all the workers of a pool share. It is fixed before they read a script.
type Options struct {
	// Size is the most workers at once, besides those of sessions, or 0 for GOMAXPROCS. They start as they are needed.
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
// also a [*LimitError] and that a worker's death is [ErrLost]. Tools, files, streams, the clock and a
// journal's store stay in this process, and the worker asks for them. Config.Template must come from [Pool.Template].
type Pool struct {
	setup     setup
	isolation string
	slots     chan struct{} // Holds a token for each running job.
	closed    context.Context
	close     context.CancelFunc
	preloaded atomic.Pointer[recipe]
	recipes   atomic.Int64 // It numbers them.

	mu   sync.Mutex
	idle []*process // The one that ran last is last.
	busy int        // The workers that jobs have.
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
			Read: journal.Convert[text](paths.Read), Write: journal.Convert[text](paths.Write), Dir: text(paths.Dir),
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

// Close kills the workers. Jobs and calls into sessions that are running, and later ones, fail with ErrClosed.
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
	return p.resultOf(gopy.Run(crossing.WithForm(ctx, crossing.AsJSON), name, source, p.place(config)))
}

// RunModule is gopy.RunModule in a worker.
func (p *Pool) RunModule(ctx context.Context, module string, config gopy.Config) (Result, error) {
	return p.resultOf(gopy.RunModule(ctx, module, p.place(config)))
}

// CallJSON is gopy.CallJSON in a worker.
func (p *Pool) CallJSON(ctx context.Context, name, source, function string, input json.RawMessage, config gopy.Config) (Result, error) {
	return p.resultOf(gopy.CallJSON(ctx, name, source, function, input, p.place(config)))
}

// Check is gopy.Check in a worker.
func (p *Pool) Check(ctx context.Context, name, source string, config gopy.Config) error {
	return forJob(gopy.Check(ctx, name, source, p.place(config)))
}

// NewSession is gopy.NewSession in a worker, which it has to itself from its first call until Close. That call's context
// names its tenant. Sessions do not count towards Options.Size. A call whose worker dies, or has to be killed, closes the session.
func (p *Pool) NewSession(config gopy.Config) *gopy.Session { return gopy.NewSession(p.place(config)) }

func (p *Pool) resultOf(result gopy.Result, err error) (Result, error) {
	return Result{result, p.isolation}, forJob(err)
}

// lease returns a worker for the context's tenant. For a job, it waits until fewer than Size are running.
func (p *Pool) lease(ctx context.Context, isJob bool) (w *process, giveBack func(), err error) {
	leave := func() {}
	if isJob {
		select {
		case p.slots <- struct{}{}:
			leave = func() { <-p.slots }
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
	if w, err = p.take(ctx, isJob); err != nil {
		p.release(w, isJob)
		leave()
		return nil, nil, err
	}
	w.tenant = new(tenantOf(ctx))
	forget := context.AfterFunc(p.closed, w.kill)
	return w, func() {
		forget()
		p.release(w, isJob)
		leave()
	}, nil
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
func (p *Pool) takeIdle(tenant string, isJob bool) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if isJob {
		p.busy++
	}
	defer p.retire()
	for i := len(p.idle) - 1; i >= 0; i-- {
		if w := p.idle[i]; w.dead.Load() {
			w.stop()
			p.idle = slices.Delete(p.idle, i, i+1)
		} else if w.tenant == nil || *w.tenant == tenant {
			p.idle = slices.Delete(p.idle, i, i+1)
			return w
		}
	}
	return nil
}

// retire stops the worker that has been idle for longest, if there is one too many. The lock is held.
func (p *Pool) retire() {
	if p.busy+len(p.idle) > cap(p.slots) {
		p.idle[0].stop()
		p.idle = slices.Delete(p.idle, 0, 1)
	}
}

// take returns a worker for the context's tenant. Release must follow, even if it fails.
func (p *Pool) take(ctx context.Context, isJob bool) (*process, error) {
	w := p.takeIdle(tenantOf(ctx), isJob)
	if p.closed.Err() != nil {
		return w, ErrClosed
	} else if w != nil || ctx.Err() != nil {
		return w, ctx.Err()
	}
	w, err := start(ctx, p.setup)
	if err == nil && w.isolation != p.isolation {
		w.kill()
		err = fmt.Errorf("a new worker has the walls %q, and the pool %q", w.isolation, p.isolation)
	}
	return w, err
}

// release takes back a worker, or with nil the room for one.
func (p *Pool) release(w *process, isJob bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if isJob {
		p.busy--
	}
	if w == nil {
		return
	} else if w.dead.Load() || p.closed.Err() != nil {
		w.stop()
		return
	}
	p.idle = append(p.idle, w)
	p.retire()
}
