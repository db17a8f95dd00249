package main

// This file keeps the session in which snippets run.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/worker"
)

// closePatience is how long a session has for its threads, its atexit functions and its open files.
const closePatience = 500 * time.Millisecond

// An interpreter is for one goroutine at a time.
type interpreter struct {
	options *options
	pool    *worker.Pool  // Nil if no worker can start.
	session *gopy.Session // Nil until a snippet needs one.
	offered catalog       // What the session's modules hold.
	// lost says that a session has ended by itself, and that the model has not been told.
	lost bool
}

func newInterpreter(ctx context.Context, o *options) (*interpreter, error) {
	required := o.Isolate == "require"
	pool, err := worker.New(ctx, worker.Options{Size: 1, Paths: o.Grants, Scratch: o.Scratch, MaxMemory: o.Limits().MaxMemory, Auto: !required})
	switch {
	case err == nil:
		log.Printf("isolation: %s", pool.Isolation())
	case required:
		return nil, err
	default:
		log.Printf("isolation: none, so scripts run in this process: %v", err)
	}
	return &interpreter{options: o, pool: pool}, nil
}

func (p *interpreter) close() {
	if p.discard(); p.pool != nil {
		p.pool.Close()
	}
}

// reset starts afresh, at the model's wish.
func (p *interpreter) reset() {
	p.discard()
	p.lost = false
}

// discard ends the session, and its scratch folder with it.
func (p *interpreter) discard() {
	if p.session != nil {
		ctx, cancel := context.WithTimeout(context.Background(), closePatience)
		defer cancel()
		_ = p.session.Close(ctx) // Nothing of it is wanted any more.
	}
	p.session = nil
}

// run checks a snippet and runs it, and returns the repr of its value or "".
func (p *interpreter) run(ctx context.Context, code string, offered catalog, output io.Writer) (string, error) {
	err := p.prepare(ctx, code, offered)
	if endsSession(err) { // It ended before this snippet, which can have a new one.
		p.discard()
		p.lost, err = true, p.prepare(ctx, code, offered)
	}
	var result gopy.Result
	if err == nil {
		call := p.session.With(crossing.WithForm(ctx, crossing.AsRepr), gopy.Overrides{Stdout: output, Stderr: output})
		result, err = p.session.Exec(call, code)
	}
	_, stopped := errors.AsType[*gopy.LimitError](err) // A worker that is slow to stop is killed.
	if endsSession(err) || stopped && p.session != nil && endsSession(p.session.Check(ctx, "")) {
		p.discard()
		p.lost = true
	}
	value, _ := result.Value.(string)
	return value, err
}

func endsSession(err error) bool {
	_, crashed := errors.AsType[*gopy.InternalError](err)
	return crashed || errors.Is(err, gopy.ErrClosed) || errors.Is(err, worker.ErrLost)
}

// prepare makes a session that has the catalog's tools, and checks the code in it.
func (p *interpreter) prepare(ctx context.Context, code string, offered catalog) error {
	if p.session == nil {
		if err := p.open(ctx, offered); err != nil {
			p.discard()
			return err
		}
	}
	for i, m := range offered {
		if err := p.update(ctx, p.offered[i], m); err != nil {
			return fmt.Errorf("the session cannot take the new tools of %s, and may need a reset: %w", m.name, err)
		}
	}
	p.offered = offered
	return objection(p.session.Check(ctx, code), code, offered)
}

func (p *interpreter) open(ctx context.Context, offered catalog) error {
	config, newSession := p.options.SessionConfig(), gopy.NewSession
	if p.pool != nil {
		config, newSession = p.options.Config, p.pool.NewSession
		config.Files = sandbox.Files{} // The pool has the grants.
	}
	var imports string
	config.Modules = map[string]map[string]any{}
	for _, m := range offered {
		config.Modules[m.name] = map[string]any{}
		for _, f := range m.functions {
			config.Modules[m.name][f.name] = f.tool
		}
		imports += "import " + m.name + "\n"
		if key := m.server.Name(); m.name == key+"_" && modules.Has(key) { // The name is free until a script imports that module.
			imports += key + " = " + m.name + "\n"
		}
	}
	if len(offered) > 0 {
		config.Globals = map[string]any{toolError: gopy.ExceptionClass{Base: "RuntimeError", Doc: "A call of a server's tool has failed."}}
	}
	p.session, p.offered = newSession(config), offered
	_, err := p.session.Exec(ctx, imports)
	return err
}

// updateSource changes a module in place, so that every name for it sees that. It needs nothing that a script can have
// hidden. A tool takes the name of the global that brings it, which has a dot and so is none of the script's.
const updateSource = `
import %[1]s as __module__
for __key__, __stays__ in __changes__.items():
    __module__.__dict__.pop(__key__, None)
    if __stays__:
        __module__.__dict__[__key__] = (lambda: 0).__globals__.pop("%[1]s." + __key__)
del __module__, __key__, __stays__, __changes__`

// update makes the session's module, which is as before, as after.
func (p *interpreter) update(ctx context.Context, before, after *module) error {
	if slices.Equal(before.functions, after.functions) {
		return nil
	}
	old, stays := before.byName(), map[string]bool{}
	for name := range old {
		stays[name] = false
	}
	for _, f := range after.functions {
		if stays[f.name] = true; old[f.name] == f {
			delete(stays, f.name)
		} else if err := p.session.Set(ctx, f.path(), f.tool); err != nil {
			return err
		}
	}
	if err := p.session.Set(ctx, "__changes__", stays); err != nil {
		return err
	}
	_, err := p.session.Exec(ctx, fmt.Sprintf(updateSource, after.name))
	return err
}
