package worker

import (
	"context"
	"errors"

	"github.com/gopy/gopy"
)

// ErrLost is in the error of a job or a call whose worker died. It may have partly run, and a session is closed.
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
		*to = limitError(e)
	}
	return ok
}

// limitError returns e as a session gives it.
func limitError(e *LimitError) *gopy.LimitError {
	return &gopy.LimitError{Limit: e.Limit, Frames: e.Frames, Traceback: e.Traceback, Err: e}
}

// forJob returns an error of package gopy's as the pool's own operations give it.
func forJob(err error) error {
	if e, ok := err.(*gopy.LimitError); ok { //nolint:errorlint // One that is wrapped is a tool's own.
		if own, ok := e.Err.(*LimitError); ok { //nolint:errorlint // Likewise.
			return own
		}
		return &LimitError{e.Limit, e.Error(), e.Frames, e.Traceback}
	}
	return err
}
