package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// Main returns at once, unless this process is a worker. Then it serves the pool that started
// it, and never returns. Call it first in main, and in TestMain: all that runs before it,
// package initialisers included, runs unconfined in every worker.
func Main() {
	if !isWorker() {
		return
	}
	if err := serve(newLink(fromParent(), os.Stdout)); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// serve returns when the link fails, even in the middle of a job. That is how a worker ends
// with its parent on any system.
func serve(l *link) error {
	var s setup
	f, err := l.receive(anySize)
	if err == nil {
		err = json.Unmarshal(f.message, &s)
	}
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), 2)) // The script's, and one for the collector.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(2*min(s.footprint(), maxBudget) + 32<<20)
	paths := sandbox.AllowedPaths{Read: journal.Convert[string](s.Read), Write: journal.Convert[string](s.Write), Dir: string(s.Dir)}
	g := confine(paths)
	if err := l.send(frame{kind: frameReady, message: jsonOf(g)}); err != nil || len(g.Missing) > 0 && !s.Auto {
		return errors.Join(err, io.EOF)
	}

	r := &reader{link: l, setup: s, paths: paths, files: paths.Files(), greeting: g, jobs: make(chan *job, 1), templates: map[int64]*gopy.Template{}}
	r.questions.link = l
	go func() {
		for j := range r.jobs {
			j.run()
		}
	}()
	for err == nil {
		if f, err = l.receive(anySize); err == nil {
			err = r.hear(f)
		}
	}
	return err
}

// maxBudget is a limit on memory so large that it means none.
const maxBudget = 1 << 50

// A reader takes the parent's frames, and never waits for a script.
type reader struct {
	link      *link
	setup     setup
	paths     sandbox.AllowedPaths
	files     sandbox.Files
	greeting  greeting
	jobs      chan *job // The calls from outside.
	questions questions
	cancels   sync.Map // The context.CancelCauseFunc of each request that is under way, by its Serial.

	templates map[int64]*gopy.Template // They belong to the goroutine that runs the jobs.
	zone      *time.Location
	guest     atomic.Pointer[guest] // Nil between sessions.
	before    frame                 // The journal or the source that the next frame takes.
}

func (r *reader) hear(f frame) error {
	before := r.before
	switch r.before = (frame{}); f.kind {
	case frameSetup:
		return r.link.send(frame{kind: frameReady, message: jsonOf(r.greeting)})
	case frameJournal, frameSource:
		r.before = f
	case frameOpen:
		return r.open(f, before.data)
	case frameRequest:
		j, err := r.guest.Load().newJob(f, before)
		if err != nil {
			return err
		} else if f.number == 0 {
			r.jobs <- j
		} else {
			r.questions.interrupt(f.number, j)
		}
	case frameCancel:
		var c cancellation
		if err := json.Unmarshal(f.message, &c); err != nil {
			return err
		} else if cancel, ok := r.cancels.Load(f.number); ok {
			cancel.(context.CancelCauseFunc)(c.cause())
		}
	case frameAnswer:
		r.questions.settle(f)
	}
	return nil
}
