package cli

// This file runs a batch, whose lines docs/batches.md describes. One goroutine reads, and itself acts on replies
// and cancellations. Jobs wait in a queue for one of a fixed number of goroutines, and one more writes.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/sandbox"
)

const (
	// maxLine bounds the memory of a batch, which holds one line for each running job. --max-journal adds to it.
	maxLine = 16 << 20
	// maxJobs is far above any useful --jobs, and below what would exhaust the host's threads.
	maxJobs = 1024
)

// Parallelism returns how many scripts may run at once.
func (o *Options) Parallelism() int {
	if !o.Batch {
		return 1
	}
	return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
}

// finite returns a limit, or a number that nothing reaches if it is lifted.
func finite(limit int64) int64 {
	if limit == sandbox.Unlimited {
		return 1 << 60
	}
	return limit
}

// holding tells Holding of bytes that may be kept alive until release is called.
func (o *Options) holding(bytes int64) (release func()) {
	if o.Holding == nil {
		return func() {}
	}
	bytes = min(bytes, 1<<40)
	o.Holding(bytes)
	return func() { o.Holding(-bytes) }
}

// A server is the state of a batch.
type server struct {
	command   *Command
	options   *Options
	out       chan any // The lines to write.
	queue     *queue
	questions *questions
	sessions  sessions
}

// batch answers each line of stdin. Its status is about the batch, and not about the jobs.
func (c *Command) batch(caller context.Context, o *Options) int {
	ctx, cancel := context.WithCancel(caller)
	defer cancel()
	lineLimit := maxLine + finite(o.MaxJournal)
	o.Config.Limits.MaxOutput = cmp.Or(o.Config.Limits.MaxOutput, capturedOutput)
	o.MaxJournal, o.MaxFolder = cmp.Or(o.MaxJournal, defaultBatchJournal), cmp.Or(o.MaxFolder, defaultFolder)
	if o.Preload != "" {
		if err := c.preload(ctx, o); err != nil {
			return c.explain(o, err)
		}
	}
	s := &server{command: c, options: o, out: make(chan any, 16), queue: newQueue(o.Queue)}
	s.questions, s.sessions.limit = newQuestions(s.out, s.queue.urge), cmp.Or(o.Sessions, defaultSessions)
	var readErr error
	var running sync.WaitGroup
	running.Go(func() {
		defer s.queue.close()
		defer s.questions.close()
		input := contextReader{ctx, sandbox.NewInput(cmp.Or[io.Reader](o.Config.Stdin, strings.NewReader("")))}
		readErr = contain(func() error { return readLines(input, lineLimit, s.receive) })
	})
	var serve func()
	serve = func() {
		var t *task
		budget.Contain(func() {
			for t = s.queue.take(ctx); t != nil; t = s.queue.take(ctx) {
				if ctx.Err() == nil {
					s.out <- s.answer(t).about(t.id, t.line)
				}
				s.queue.finish(t)
			}
		}, func(p *budget.Panic) { // After runtime.Goexit, only another goroutine can go on.
			s.out <- failed(internalError(p)).about(t.id, t.line)
			s.queue.finish(t)
			running.Go(serve)
		})
	}
	for range o.Parallelism() {
		running.Go(serve)
	}
	go func() {
		defer close(s.out)
		running.Wait()
		_ = contain(func() error { s.sessions.closeAll(ctx); return nil }) // No line is left to answer.
	}()
	err := contain(func() error {
		return writeLines(contextWriter{ctx, o.Config.Stdout}, s.out, &progress{terminal: o.Progress, began: time.Now()})
	})
	cancel()
	for range s.out { // Jobs that a failed write has cut short.
	}
	return c.explain(o, cmp.Or(caller.Err(), err, readErr))
}

// receive acts on a line, or queues it.
func (s *server) receive(l line) {
	fields, err := l.fields()
	switch {
	case fields.has("reply"):
		err = s.questions.reply(fields, err)
	case err != nil:
	case fields.has("cancel"):
		err = s.cancel(fields)
	default:
		err = s.enqueue(l, fields)
	}
	if _, known := errors.AsType[*Failure](err); err != nil && !known {
		err = misuse(l.number, err)
	}
	if err != nil {
		s.out <- failed(err).about(fields["id"], l.number)
	}
}

func (s *server) enqueue(l line, f fields) error {
	t := &task{id: f["id"], line: l.number, fields: f, bytes: int64(len(l.text)) + taskBytes}
	if f.has("session") && (parseString(f["session"], &t.session) != nil || t.session == "") {
		return errors.New(`field "session": want a string that is not empty`)
	}
	return s.queue.add(t)
}

// cancel stops the jobs with an id. Those that have not begun are answered at once.
func (s *server) cancel(f fields) error {
	var order struct {
		Cancel json.RawMessage
		Pause  bool
	}
	if err := f.decode(&order); err != nil {
		return err
	}
	cause := errCancelled
	if order.Pause {
		cause = gopy.ErrPause
	}
	for _, t := range s.queue.cancel(order.Cancel, cause) {
		a := &answer{}
		a.Report = NewReport(gopy.Result{}, a.note(context.Background(), cause))
		s.out <- a.about(t.id, t.line)
	}
	return nil
}

// answer runs a line under its own copy of the options.
func (s *server) answer(t *task) *answer {
	base, session := s.options, s.sessions.find(t.session)
	if session != nil {
		base = &session.options
	}
	r, err := parseRequest(base, t)
	switch {
	case err != nil:
	case r.op == opOpen && session != nil:
		err = fmt.Errorf("the session %q is open already", t.session)
	case r.op == opOpen:
		return s.open(r)
	case t.session == "":
		return s.runAlone(r)
	case session == nil:
		err = fmt.Errorf("no session %q is open", t.session)
	default:
		return s.runIn(session, r)
	}
	return failed(misuse(t.line, err))
}

// runAlone answers a line that has no session.
func (s *server) runAlone(r *request) *answer {
	o, ctx, sur := &r.options, r.task.ctx, &surroundings{questions: s.questions}
	defer sur.release()
	return sur.carryOut(r, func() (gopy.Result, error) {
		if err := sur.arrange(r); err != nil {
			return gopy.Result{}, err
		}
		switch r.op {
		case opPending:
			return gopy.Result{}, nil
		case opStubs:
			return stubsOf(o.Config)
		case opReplay:
			recorded, err := recordingIn(o.Config.Journal)
			if err != nil {
				return gopy.Result{}, misuse(r.task.line, fmt.Errorf(`field "journal": %w`, err))
			}
			return s.command.show(crossing.WithForm(ctx, crossing.AsJSON), o, recorded)
		}
		return s.command.execute(ctx, o, r.job)
	})
}
