package journal

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/gopy/gopy/internal/errno"
)

// A Failure is an error of the host's, with all about it that decides what a script sees.
type Failure struct {
	Text Text `json:"text"`
	// Errno is the name of its number. System says that the operating system gave it, and not a grant.
	Errno  string `json:"errno,omitempty"`
	System bool   `json:"system,omitempty"`
	Detail Text   `json:"detail,omitempty"`
	// Path is set for a tool's error that was only an fs.PathError.
	Path *Text `json:"path,omitempty"`
	// Is has "deadline" or "closed pipe".
	Is string `json:"is,omitempty"`

	// Type and Message are those of the exception that a tool named, and Class is the host's class that stands for its error.
	Type    Text `json:"type,omitempty"`
	Message Text `json:"message,omitempty"`
	Class   Text `json:"class,omitempty"`
	// Cell is the call back whose exception the tool has passed on, or 0.
	Cell int `json:"cell,omitempty"`
}

const (
	isDeadline   = "deadline"
	isClosedPipe = "closed pipe"
)

// FailureOf returns what can be told of err without a session, or nil for nil.
func FailureOf(err error) *Failure {
	if err == nil {
		return nil
	}
	f := &Failure{Text: Text(err.Error())}
	if number, known := errno.Of(err); known {
		f.Errno = errno.Table[number].Name
		_, f.System = errors.AsType[syscall.Errno](err)
		if detailed, ok := errors.AsType[*errno.Detailed](err); ok {
			f.Detail = Text(detailed.Detail)
		}
		if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped has more to say.
			f.Path = new(Text(e.Path))
		}
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
		f.Is = isDeadline
	} else if errors.Is(err, io.ErrClosedPipe) {
		f.Is = isClosedPipe
	}
	return f
}

// FileFailure is FailureOf for a file or a stream, whose errors show a script no path of the host's.
func FileFailure(err error) *Failure {
	f := FailureOf(err)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		f.Text, f.Path = Text(inner.Err.Error()), nil
	}
	return f
}

// Err returns an error that has the same effect as the one that was recorded, and in which errors.Is
// finds the causes too. It returns nil for nil.
func (f *Failure) Err(causes ...error) error {
	if f == nil {
		return nil
	}
	if cause := errno.Cause(f.Errno); cause != nil {
		causes = append(causes, cause)
	}
	if f.Detail != "" || f.System {
		var system error = syscall.Errno(0)
		if f.Detail != "" {
			system = &errno.Detailed{Detail: string(f.Detail)}
		}
		causes = append(causes, system)
	}
	switch f.Is {
	case isDeadline:
		causes = append(causes, context.DeadlineExceeded)
	case isClosedPipe:
		causes = append(causes, io.ErrClosedPipe)
	}
	if f.Path != nil {
		op, text, _ := strings.Cut(string(f.Text), " "+string(*f.Path)+": ")
		return &fs.PathError{Op: op, Path: string(*f.Path), Err: &replayed{text, causes}}
	}
	return &replayed{string(f.Text), causes}
}

// A replayed stands for an error that is in a journal.
type replayed struct {
	text   string
	causes []error
}

func (e *replayed) Error() string   { return e.text }
func (e *replayed) Unwrap() []error { return e.causes }
