package gopy

// This file records the calls into a session, and makes them again.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// A recorder is a session's side of its journal.
type recorder struct {
	s        *Session
	cursor   *journal.Cursor
	settings *journal.Settings // Nil once the journal has them.
	*converter

	stdin, lent *journal.Input // The latter is nil unless the call under way has its own.
	cells       []int          // Those that are under way, the outermost first.
	// functions has all that have crossed to the host, by their numbers from 1. When Go would collect one cannot be replayed.
	functions []*Function
	// thrown has the exceptions of the calls back that the outermost tool under way has made, by cell.
	thrown  map[int]*Exception
	held    []any // What the arguments of the request that is being entered hold by reference.
	anyLost bool  // A handle has been replayed.
}

// attachJournal puts Config.Journal between a new session and its host.
func (s *Session) attachJournal() {
	j, t, host := s.config.Journal, s.t, &s.t.Host
	c := journal.NewCursor(&j.log, j.sink(), &t.Run, func() { _ = streams.FlushAll(t) }) // What is still owed then is a departure.
	rec := &recorder{s: s, cursor: c, settings: s.settings(), stdin: c.Input(s.config.Stdin, false)}
	rec.converter = newConverter(s.config, s, c.Room())
	s.recorder, host.Journal = rec, c
	host.Stdin, host.Stdout, host.Stderr = rec.stdin, c.Output(journal.Stdout, host.Stdout), c.Output(journal.Stderr, host.Stderr)
	if cmp.Or(j.log.Settings(), rec.settings).Files {
		host.Files = c.Files(host.Files, host.Dir)
	} else {
		host.Files = sandbox.Files{}
	}
}

// prepare comes before a call from outside. It returns the overrides, which may be nil, as they must be under the journal.
func (rec *recorder) prepare(r *request, given *Overrides) (*Overrides, error) {
	c, o := rec.cursor, *cmp.Or(given, &Overrides{})
	next, lends := c.NextCell(), o.Stdin != nil
	if r.resumes && next == nil {
		return nil, errNothingLeft
	} else if next != nil && (r.op != "" || r.resumes) {
		limits, end := c.Foresee(next)
		o.Limits, lends = limitsForReplay(o.Limits.Or(rec.s.t.Host.Limits).Finite(), limits, end).Or(o.Limits), next.Stdin
		r.last = r.last || r.resumes && next.Last
	}
	stdin := o.Stdin
	if o.Stdin = nil; lends {
		rec.lent = c.Input(stdin, true)
		o.Stdin = rec.lent
	}
	for name, stream := range map[journal.Text]*io.Writer{journal.Stdout: &o.Stdout, journal.Stderr: &o.Stderr} {
		if *stream != nil {
			*stream = c.Output(name, *stream)
		}
	}
	return &o, nil
}

// tidy comes after a call from outside, once what was read ahead has been put back.
func (rec *recorder) tidy() {
	if rec.lent != nil {
		rec.lent.Release()
	}
	if rec.lent = nil; rec.s.closed {
		rec.stdin.Release()
	}
	rec.cursor.Mute(false)
}

// begin comes first in a call from outside.
func (rec *recorder) begin(ctx context.Context, r *request) error {
	c := rec.cursor
	if r.op == "" && !r.resumes {
		if c.Mute(true); c.Replaying() {
			return c.Fail(ErrClosed) // What it did would come before effects that have been had.
		}
		return nil
	} else if rec.s.misconfigured != nil {
		return rec.s.misconfigured
	}
	if ctx.Value(journal.ShowKey{}) != nil {
		c.Show()
	}
	if ctx.Value(journal.FarKey{}) != nil {
		c.CountAsFar()
	}
	if settings := rec.settings; settings != nil {
		var err error
		if settings.Members, err = rec.digests(); err != nil {
			return err
		} else if rec.settings = nil; c.Start(settings) != nil {
			return c.Fail(nil)
		}
	}
	return rec.enter(r)
}

// enter finds a request in the journal or records it, and makes r say just what the entry does.
func (rec *recorder) enter(r *request) (err error) {
	c := rec.cursor
	want := c.NextCell()
	if rec.held = nil; !r.resumes {
		if want, err = rec.entryFor(r); err != nil {
			return err
		}
	} else if want == nil {
		return errNothingLeft
	}
	e, err := c.Enter(want)
	if err != nil {
		return err
	}
	rec.cells, r.entered = append(rec.cells, e.N), true
	if r.resumes {
		err = rec.fill(r, e)
	}
	if err == nil && (r.op == opCall || r.op == opSet) {
		r.args, err = rec.arguments(e)
	}
	if err != nil || r.op == opSet && len(r.args) != 1 {
		return c.Failf(e.N, "it is malformed: %v", cmp.Or(err, errors.New("it must have one value")))
	}
	return nil
}

// The forms in which a source may be given, besides as text.
const (
	formBytes   = "bytes"
	formProgram = "program"
)

func (rec *recorder) entryFor(r *request) (e *journal.Entry, err error) {
	e = &journal.Entry{Op: r.op, Name: journal.Text(r.name), Last: r.last, Source: journal.Text(r.source.text), Entry: journal.Text(r.entry)}
	if len(rec.cells) == 0 {
		e.Stdin, e.Limits = rec.lent != nil, limitsForRecord(rec.s.t.Host.Limits)
	}
	switch {
	case r.program != nil:
		e.Name, e.Source, e.Form = journal.Text(r.program.Filename), journal.Text(r.program.Tree.Source), formProgram
	case !r.source.isText && r.source.text != "":
		e.Form = formBytes
	case r.function != nil && r.function.released.Load():
		return nil, ErrClosed
	case r.function != nil:
		e.Of = r.function.number
	}
	if r.input != nil {
		e.Args, err = journal.Encode([]any{string(r.input)}, rec.room, nil)
	} else if len(r.args) > 0 {
		e.Args, e.Kwargs, err = rec.recordArguments(r)
	}
	return e, rec.stopFor(err)
}

// fill makes r the request that an entry stands for, but for its arguments.
func (rec *recorder) fill(r *request, e *journal.Entry) (err error) {
	r.op, r.name, r.entry = e.Op, string(e.Name), string(e.Entry)
	r.source = scriptOf(string(e.Source))
	switch r.source.isText = r.source.isText && e.Form != formBytes; {
	case !slices.Contains([]string{opCall, opCheck, opEval, opGet, opInteract, opJSON, opModule, opRun, opSet}, e.Op):
		return errors.New("its op is unknown")
	case e.Of > len(rec.functions):
		return errors.New("it calls a function that the host was never given")
	case e.Of > 0:
		r.function = rec.functions[e.Of-1]
	case e.Form == formProgram:
		p, err := compile(r.name, r.source, true)
		if err != nil {
			return err
		}
		r.program = p.program
	case e.Op == opJSON && e.Args != nil:
		args, err := journal.Decode(e.Args)
		if texts, _ := args.([]any); len(texts) == 1 {
			r.input = fmt.Append(nil, texts[0])
		}
		return err
	}
	return nil
}

// leave ends the innermost cell, which gave err. Stop may be nil.
func (rec *recorder) leave(err error, stop *budget.Stop) {
	cell, raised, where := rec.cells[len(rec.cells)-1], "", ""
	rec.cells = rec.cells[:len(rec.cells)-1]
	switch e := err.(type) { //nolint:errorlint // These were made just now.
	case *Exception:
		if raised = e.Type; len(rec.cells) > 0 {
			if rec.thrown == nil {
				rec.thrown = map[int]*Exception{}
			}
			rec.thrown[cell] = e
		}
	case *SyntaxError:
		raised = e.Type
	case *ExitError:
		raised = "SystemExit"
	}
	if stop != nil {
		traceback, _ := stop.Traceback.(object.Value)
		if levels := eval.Levels(traceback); len(levels) > 0 {
			where = fmt.Sprintf("%s:%d", levels[len(levels)-1].Filename, levels[len(levels)-1].Span.Line)
		}
	}
	rec.cursor.Leave(raised, stop, where)
}

// forgetThrown lets go of the exceptions now, and not when Go happens to collect them.
func (rec *recorder) forgetThrown() {
	for _, e := range rec.thrown {
		e.original.Release()
	}
	rec.thrown = nil
}

// seal ends a call from outside, after all else. It reports whether the journal is over, and so the session.
func (rec *recorder) seal(result *Result, err *error) (over bool) {
	t := rec.s.t
	if len(rec.cells) > 0 {
		rec.cells = rec.cells[:1] // A panic may have left more.
		rec.leave(*err, t.Stopped())
	}
	rec.forgetThrown()
	cause, stop := rec.cursor.Over(), t.Stopped()
	if cause == nil {
		rec.refuseLost(result, err)
		return false
	}
	if stop == nil {
		_ = t.Stop(budget.StopHost, cause) // The thread keeps it.
	} else if stop != cause && stop.Reason != budget.StopInternal { //nolint:errorlint // The very same is meant.
		t.ReplaceStop(&budget.Stop{Reason: budget.StopHost, Cause: cause, Traceback: stop.Traceback})
	}
	return true
}

// refuseLost keeps from the host a result that holds a replayed handle.
func (rec *recorder) refuseLost(result *Result, err *error) {
	if lost := rec.lostIn(result.Value); lost != "" {
		result.Value, *err = nil, &ValueError{Path: "result", Reason: "it holds a handle of the class " + lost + ", whose Go value a journal cannot keep"}
	}
}

// Reenact implements tools.Recorder.
func (rec *recorder) Reenact(ctx context.Context) {
	for r := (request{entered: true}); r.entered && rec.cursor.NextCell() != nil && rec.s.t.Stopped() == nil; {
		r = request{resumes: true}
		_, _ = rec.s.do(ctx, &r) // The tool that heard of it has returned.
	}
}
