package cli

// This file is what a batch writes.

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"

	"github.com/gopy/gopy"
)

// An answer is the line that a batch writes for a job. Clients rely on its first field being the id.
type answer struct {
	*Report
	// Stopped is "cancelled" or "paused" if the host did that. A script cannot imitate it.
	Stopped  string            `json:"stopped,omitempty"`
	Problems []problem         `json:"problems,omitempty"`
	Files    map[string]any    `json:"files,omitempty"`
	Journal  []json.RawMessage `json:"journal,omitempty"`
	Pending  []pendingCall     `json:"pending,omitempty"`
}

// errCancelled is the cause of a job that its host has cancelled.
var errCancelled = errors.New("the job was cancelled")

// note puts an outcome in the answer, and returns it as the report is to have it.
func (a *answer) note(ctx context.Context, err error) error {
	cause := err
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		cause = context.Cause(ctx)
	}
	switch {
	case errors.Is(cause, gopy.ErrPause):
		a.Stopped = "paused"
		return &Failure{Type: "Paused", Message: "the job was paused", Status: ExitFailure}
	case errors.Is(cause, errCancelled):
		a.Stopped = "cancelled"
		return &Failure{Type: "Cancelled", Message: cause.Error(), Status: ExitInterrupt}
	case errors.Is(err, gopy.ErrClosed):
		return &Failure{Type: "SessionEnded", Message: "the session has ended, and can only be closed", Status: ExitFailure}
	}
	return err
}

// about marks the answer as that to a line.
func (a *answer) about(id json.RawMessage, line int) *answer {
	if a.ID, a.Line = id, line; id == nil {
		a.ID = json.RawMessage("null")
	}
	return a
}

// failed returns the answer to a line that ran nothing.
func failed(err error) *answer { return &answer{Report: NewReport(gopy.Result{}, err)} }

func misuse(line int, err error) error { return usageError{fmt.Errorf("line %d: %w", line, err)} }

// A problem is one finding of a check.
type problem struct {
	Type       string `json:"type"`
	Message    string `json:"message"`
	Line       int    `json:"line"`
	Column     int    `json:"column,omitempty"`
	Suggestion string `json:"suggestion,omitempty"`
}

func problemsIn(err error) (problems []problem) {
	switch e := err.(type) { //nolint:errorlint // It walks the tree itself, to find them all.
	case *gopy.SyntaxError:
		return []problem{{Type: e.Type, Message: e.Message, Line: e.Line, Column: e.Column}}
	case *gopy.ImportError:
		return []problem{{Type: "ImportError", Message: fmt.Sprintf("cannot import %s: %s", e.Module, e.Reason), Line: e.Line}}
	case *gopy.CheckError:
		return []problem{{e.Type, e.Message, e.Line, e.Column, e.Suggestion}}
	case interface{ Unwrap() []error }:
		for _, each := range e.Unwrap() {
			problems = append(problems, problemsIn(each)...)
		}
	}
	return problems
}

// writeLines holds a line back only while another is ready to follow it.
func writeLines(w io.Writer, lines <-chan any, p *progress) error {
	out := bufio.NewWriterSize(w, 64<<10)
	defer p.finish()
	for l := range lines {
		if a, ok := l.(*answer); ok {
			p.count(a.Report)
		}
		err := writeJSON(out, l)
		if err == nil && len(lines) == 0 {
			err = out.Flush()
		}
		if errors.Is(err, syscall.EPIPE) {
			return io.ErrClosedPipe
		} else if err != nil {
			return fmt.Errorf("can't write the answers: %w", err)
		}
	}
	return nil
}

// A contextWriter waits for a slow reader for as long as the batch lasts.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (int, error) {
	if w, ok := c.w.(interface {
		WriteContext(context.Context, []byte) (int, error)
	}); ok {
		return w.WriteContext(c.ctx, p)
	}
	return c.w.Write(p)
}

// A progress keeps one line of a terminal up to date, unless the terminal is nil.
type progress struct {
	terminal     io.Writer
	began, shown time.Time
	done, failed int
}

func (p *progress) count(r *Report) {
	if p.done++; r.Error != nil {
		p.failed++
	}
	if p.terminal != nil && time.Since(p.shown) > 100*time.Millisecond {
		p.show("")
	}
}

func (p *progress) finish() {
	if p.terminal != nil {
		p.show("\n")
	}
}

func (p *progress) show(end string) {
	p.shown = time.Now()
	rate := float64(p.done) / max(p.shown.Sub(p.began), 1).Seconds()
	_, _ = fmt.Fprintf(p.terminal, "\r%d done, %d failed, %.0f a second\x1b[K%s", p.done, p.failed, rate, end) // It is only a courtesy.
}
