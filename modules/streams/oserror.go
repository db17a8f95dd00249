package streams

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/gopy/gopy/internal/errno"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// Error returns the OSError for an error of the host's, about up to two paths. If the
// run was stopped meanwhile, it returns that instead.
func Error(t *object.Thread, err error, paths ...object.Value) error {
	if stop := t.Poll(); stop != nil {
		return stop
	}
	if object.AsException(err) != nil {
		return err
	}
	number, known := errno.Of(err)
	message := errno.Text(number)
	if !known {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err // Its path is the host's.
		}
		message = wtf8.Repair(err.Error())
	} else if detailed, ok := errors.AsType[*errno.Detailed](err); ok {
		message += " (" + detailed.Detail + ")"
	}
	args := []object.Value{object.Int(number), t.Str(message)}
	switch len(paths) {
	case 1:
		args = append(args, paths[0])
	case 2:
		args = append(args, paths[0], object.None, paths[1])
	}
	return t.RaiseWith(object.OSError, args...)
}

// A refusal is the last PermissionError that the host's grants caused.
type refusal struct {
	exception  *object.Exception
	from, path string
	write      bool
}

// AccessError is Error for an attempt to read or to change files, which Refusal can report.
func AccessError(t *object.Thread, err error, write bool, paths ...Path) error {
	names := make([]object.Value, len(paths))
	for i, path := range paths {
		names[i] = path.Given
	}
	raised := Error(t, err, names...)
	// A refusal of the operating system's is not one that a grant would lift.
	if _, system := errors.AsType[syscall.Errno](err); errors.Is(err, fs.ErrPermission) && !system {
		last := object.State[refusal](t)
		if *last = (refusal{exception: object.AsException(raised), path: paths[len(paths)-1].Name, write: write}); len(paths) > 1 {
			last.from = paths[0].Name
		}
	}
	return raised
}

// Refusal reports whether e is how the host's grants last refused a path, and for what. For a move, from is the old path.
func Refusal(t *object.Thread, e *object.Exception) (from, path string, write, ok bool) {
	last := object.State[refusal](t)
	return last.from, last.path, last.write, e != nil && last.exception == e
}

func unsupported(t *object.Thread, format string, args ...any) error {
	return t.RaiseWith(unsupportedType, t.Str(fmt.Sprintf(format, args...)))
}

func errClosed(t *object.Thread) error {
	return t.Raise(object.ValueError, "I/O operation on closed file.")
}
