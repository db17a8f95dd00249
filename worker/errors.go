package worker

import (
	"context"
	"errors"
	"fmt"

	"github.com/gopy/gopy"
)

// ErrLost is in the error of a job whose worker died. The job may have partly run.
var ErrLost = errors.New("the worker was lost")

// ErrClosed is the error of a job in a pool that has been closed.
var ErrClosed = errors.New("the pool of workers is closed")

// A LimitError is a gopy.LimitError from a worker, or the pool's killing of a worker that
// passed its deadline. errors.As finds a *gopy.LimitError in it and, for gopy.LimitTime,
// errors.Is finds context.DeadlineExceeded.
type LimitError struct {
	Limit   gopy.Limit
	Message string
	// Frames is where the script was, outermost first, and Traceback the same as Python prints it.
	Frames    []gopy.Frame
	Traceback string
}

func (e *LimitError) Error() string { return e.Message }

func (e *LimitError) Unwrap() error {
	if e.Limit == gopy.LimitTime {
		return context.DeadlineExceeded
	}
	return nil
}

// As lets errors.As give the same error as a *gopy.LimitError.
func (e *LimitError) As(target any) bool {
	to, ok := target.(**gopy.LimitError)
	if ok {
		*to = &gopy.LimitError{Limit: e.Limit, Frames: e.Frames, Traceback: e.Traceback, Err: e}
	}
	return ok
}

// A fault is an error on its way from a worker. One field is set.
type fault struct {
	Syntax    *gopy.SyntaxError   `json:",omitempty"`
	Exception *gopy.Exception     `json:",omitempty"`
	Exit      *gopy.ExitError     `json:",omitempty"`
	Limit     *LimitError         `json:",omitempty"`
	Internal  *gopy.InternalError `json:",omitempty"`
	Value     *gopy.ValueError    `json:",omitempty"`
	Import    *gopy.ImportError   `json:",omitempty"`
	Check     *gopy.CheckError    `json:",omitempty"`
	Cancelled bool                `json:",omitempty"`
	Other     string              `json:",omitempty"`
}

// faultsOf returns err, or the errors that Check has joined in it.
func faultsOf(err error) (faults []fault) {
	var f fault
	switch e := err.(type) { //nolint:errorlint // Package gopy returns these unwrapped.
	case nil:
		return nil
	case *gopy.SyntaxError:
		f.Syntax = e
	case *gopy.Exception:
		f.Exception = e
	case *gopy.ExitError:
		f.Exit = e
	case *gopy.LimitError:
		f.Limit = &LimitError{e.Limit, e.Error(), e.Frames, e.Traceback}
	case *gopy.InternalError:
		f.Internal = &gopy.InternalError{Panic: fmt.Sprint(e.Panic), Stack: e.Stack}
	case *gopy.ValueError:
		f.Value = e
	case *gopy.ImportError:
		f.Import = e
	case *gopy.CheckError:
		f.Check = e
	case interface{ Unwrap() []error }:
		for _, each := range e.Unwrap() {
			faults = append(faults, faultsOf(each)...)
		}
		return faults
	default:
		f.Cancelled, f.Other = errors.Is(err, context.Canceled), err.Error()
	}
	return []fault{f}
}

func errorOf(faults []fault) error {
	errs := make([]error, len(faults))
	for i, f := range faults {
		errs[i] = f.err()
	}
	if len(faults) == 1 && faults[0].Import == nil && faults[0].Check == nil {
		return errs[0]
	}
	return errors.Join(errs...)
}

func (f fault) err() error {
	switch {
	case f.Syntax != nil:
		return f.Syntax
	case f.Exception != nil:
		return f.Exception
	case f.Exit != nil:
		return f.Exit
	case f.Limit != nil:
		return f.Limit
	case f.Internal != nil:
		return f.Internal
	case f.Value != nil:
		return f.Value
	case f.Import != nil:
		return f.Import
	case f.Check != nil:
		return f.Check
	case f.Cancelled:
		return context.Canceled
	}
	return errors.New(f.Other)
}
