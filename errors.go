package gopy

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
)

// ErrClosed is the error of a call into a session that has been closed.
var ErrClosed = errors.New("gopy: session is closed")

// A SyntaxError is a fault in the source that the host gave. Nothing has run.
type SyntaxError struct {
	// Type is "SyntaxError", "IndentationError" or "TabError", or "RecursionError" for source
	// that nests too deeply.
	Type, Message, File string
	// Lines and columns count from 1, in characters. They are 0 where they are unknown.
	Line, Column, EndLine, EndColumn int
	// Incomplete says that more lines could mend the source.
	Incomplete bool
	// Traceback is what CPython prints.
	Traceback string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.File, e.Line, e.Column, e.Type, e.Message)
}

func newSyntaxError(file string, e *ast.Error) *SyntaxError {
	text := e.Kind.String() + ": " + e.Msg + "\n"
	if e.Line > 0 {
		text = report.SyntaxPlace(file, e.Text, e.Line, e.Offset, e.EndLine, e.EndOffset) + text
	}
	return &SyntaxError{
		Type: e.Kind.String(), Message: e.Msg, File: file, Line: e.Line, Column: max(e.Offset, 0),
		EndLine: e.EndLine, EndColumn: max(e.EndOffset, 0), Incomplete: e.Incomplete, Traceback: report.Printable(text),
	}
}

// A Frame is one level of a Python traceback.
type Frame struct {
	File, Function string
	Line           int
}

// An Exception is a Python exception that the script did not catch. A host function may
// return one, with the name of a built-in exception or an ExceptionClass as its Type, to raise that.
type Exception struct {
	// Type is the name of its class, such as "KeyError" or "json.decoder.JSONDecodeError".
	Type string
	// Message is its str.
	Message string
	// Frames is its traceback, outermost first.
	Frames []Frame
	// Traceback is what CPython prints.
	Traceback string
	// Refusal is set if the exception is the sandbox refusing a file or a module.
	Refusal *Refusal
	// Limit is LimitMemory if it is the MemoryError of that limit, and not one that the script has made. Otherwise it is "".
	Limit Limit

	cause    error          // The host function's error, if that is what was raised.
	original *object.Handle // Kept while it passes through a host function.
	session  *Session
}

func (e *Exception) Error() string { return strings.TrimSuffix(e.Type+": "+e.Message, ": ") }

// Unwrap returns the error of the host function that raised the exception, or nil.
func (e *Exception) Unwrap() error { return e.cause }

// A Refusal is something that a script asked for and was not granted: a Path or a Module.
type Refusal struct {
	Path  string
	Write bool
	// From is the old path, if Path is the new one of a move.
	From string
	// Module is Withheld if it is a standard one that the Config does not allow.
	Module   string
	Withheld bool
}

// An ExitError is a call of sys.exit. A status of 0 is one only in a session, where the host
// may want to know, and in CallJSON, which then has no result.
type ExitError struct {
	// Code is the status, or 1 if sys.exit was given a Message instead.
	Code    int
	Message string
}

func (e *ExitError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("exit status %d: %s", e.Code, e.Message), ": ")
}

// A Limit names a part of the budget that can stop a script for good.
type Limit string

// The limits.
const (
	LimitTime      Limit = "time"
	LimitSteps     Limit = "steps"
	LimitOutput    Limit = "output"
	LimitRunTime   Limit = "run time"
	LimitToolCalls Limit = "tool calls"
	// LimitMemory stops a script that goes on hoarding after catching MemoryError.
	LimitMemory Limit = "memory"
	// LimitSource is Compile or Check refusing a script.
	LimitSource Limit = "source"
	// LimitJournal is Journal.MaxSize.
	LimitJournal Limit = "journal"
)

// A LimitError says that the budget stopped the script. For LimitTime, errors.Is finds
// context.DeadlineExceeded in it.
type LimitError struct {
	Limit Limit
	// Frames is where the script was, outermost first, and Traceback the same as Python prints it.
	Frames    []Frame
	Traceback string
	// Err states the limit.
	Err error
}

func (e *LimitError) Error() string { return e.Err.Error() }
func (e *LimitError) Unwrap() error { return e.Err }

func checkSourceSize(size int, limit int64) error {
	if int64(size) > limit {
		return &LimitError{Limit: LimitSource, Err: fmt.Errorf("source exceeds the limit of %s", budget.FormatBytes(limit))}
	}
	return nil
}

// An InternalError is a Go panic during a run, in gopy or in the host's own code. It
// affects that run alone, and closes a session.
type InternalError struct {
	Panic any
	Stack string
}

func (e *InternalError) Error() string { return fmt.Sprintf("internal error: %v", e.Panic) }

func internalError(p *budget.Panic) error { return &InternalError{p.Value, string(p.Stack)} }

func framesOf(levels []eval.Level) []Frame {
	frames := make([]Frame, len(levels))
	for i, level := range levels {
		frames[i] = Frame{level.Filename, level.Function, int(level.Span.Line)}
	}
	return frames
}

func stopError(stop *budget.Stop) error {
	switch {
	case stop.Reason == budget.StopInternal:
		return internalError(stop.Cause.(*budget.Panic)) //nolint:errorlint // Guard made it.
	case stop.Reason == budget.StopPipe:
		return fmt.Errorf("%w: %w", io.ErrClosedPipe, stop.Cause)
	case stop.Reason > budget.StopMemory && !journal.IsFault(stop.Cause):
		return stop.Cause
	}
	traceback, _ := stop.Traceback.(object.Value)
	levels := eval.Levels(traceback)
	e := &LimitError{Frames: framesOf(levels), Err: stop.Cause}
	if len(levels) > 0 {
		e.Traceback = "Traceback (most recent call last):\n" + report.Printable(report.Stack(levels))
	}
	if stop.Reason > budget.StopMemory {
		return journalError(stop.Cause, e)
	}
	e.Limit = [...]Limit{
		budget.StopTime: LimitTime, budget.StopSteps: LimitSteps, budget.StopOutput: LimitOutput,
		budget.StopRunTime: LimitRunTime, budget.StopToolCalls: LimitToolCalls, budget.StopMemory: LimitMemory,
	}[stop.Reason]
	return e
}

// describe turns an exception into the host's error, which is nil for a whole run's sys.exit(0).
func (s *Session) describe(e *object.Exception) error {
	t := s.t
	t.Push(e.Value())
	if e.Value().IsA(object.SystemExit) && !s.inspecting {
		switch code := e.Field(0).Or(object.None); {
		case (code.IsNone() || code.IsInt() && code.Sign() == 0) && s.ending && !s.owing:
			return nil
		case code.IsNone():
			return &ExitError{}
		case code.IsInt():
			if n, ok := code.AsInt64(); ok && int64(int(n)) == n {
				return &ExitError{Code: int(n)}
			}
			return &ExitError{Code: -1}
		default:
			return &ExitError{Code: 1, Message: report.Printable(report.Message(t, code))}
		}
	}
	out := &Exception{Type: report.TypeName(t, e), Message: report.Printable(report.Message(t, e.Value())), Frames: framesOf(eval.Levels(e.Traceback))}
	var err error
	if out.Traceback, err = report.Exception(t, e); err != nil {
		out.Traceback = out.Error() + "\n"
	}
	if e.OverLimit {
		out.Limit = LimitMemory
	}
	for _, r := range s.raised {
		if r.exception.Value() == e {
			out.cause = r.cause
		}
	}
	if from, path, write, ok := streams.Refusal(t, e); ok {
		out.Refusal = &Refusal{Path: path, Write: write, From: from}
	} else if e.Type() == object.ModuleNotFoundError && strings.HasPrefix(out.Message, "No module named") && e.Field(1).Given() && e.Field(1).Str() != nil {
		out.Refusal = &Refusal{Module: e.Field(1).Str().String(), Withheld: strings.HasSuffix(out.Message, modules.NotAllowed)}
	}
	return out
}

// print shows an error as the python command does. Raised is the exception behind it, if any.
func (s *Session) print(err error, raised *object.Exception) error {
	t, text := s.t, ""
	switch e := err.(type) { //nolint:errorlint // These were made just now.
	case *SyntaxError:
		text = e.Traceback
	case *ExitError:
		if e.Message != "" {
			text = e.Message + "\n"
		}
	case *Exception:
		text = e.Traceback
		if hook, _ := s.m.SysAttr("excepthook"); hook.Given() && hook.Builtin() == nil && s.main != nil {
			_, failure := t.Call(hook, raised.Type().Value(), raised.Value(), raised.Traceback.Or(object.None))
			second := object.AsException(failure)
			if second == nil {
				return err
			} else if second.Value().IsA(object.SystemExit) {
				return s.describe(second)
			}
			shown, _ := report.Exception(t, second)
			text = "Error in sys.excepthook:\n" + shown + "\nOriginal exception was:\n" + text
		}
	}
	if text != "" && s.main == nil { // A fork that is not set up can run none of its script.
		_ = streams.WriteStderr(t, text)
	} else if text != "" {
		_ = sys.WriteError(t, text) // A stop is seen by the caller.
	}
	return err
}
