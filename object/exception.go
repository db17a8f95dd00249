package object

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// An Exception is an instance of BaseException, and the Go error that carries it while
// it propagates. Errors are never wrapped inside the interpreter: each is an *Exception
// or a *Stop.
type Exception struct {
	Header
	own             Attrs
	Args            *Tuple
	Traceback       Value // Absent if there is none.
	Cause, Context  *Exception
	SuppressContext bool
	// OverLimit marks the MemoryError of the limit on memory, which no script can make.
	OverLimit bool
}

// Error runs no Python, so it gives the message only if that is a plain str.
func (e *Exception) Error() string {
	if args := e.Args.Items; len(args) == 1 && args[0].Str() != nil {
		return e.typ.Name + ": " + args[0].Str().s
	}
	return e.typ.Name
}

// NewException is BaseException.__new__.
func (t *Thread) NewException(class *Type, args *Tuple) *Exception {
	e := &Exception{Header: Header{typ: class, mark: t.epoch, kind: KindException, attrsAt: uint8((instanceBytes - attrsBytes) / wordBytes)}, Args: args}
	t.Account(exceptionBytes)
	t.initAttrs(&e.Header, &e.own)
	return e
}

// NewError returns an instance of a built-in exception type without calling its __init__,
// so the caller sets any fields.
func (t *Thread) NewError(class *Type, args ...Value) *Exception {
	return t.NewException(class, t.Tuple(args...).Tuple())
}

// maxQuoted is the most bytes of one argument that Raise puts in a message, since package fmt cannot be stopped.
const maxQuoted = 1 << 20

// Raise returns an exception with a formatted message, ready to propagate.
func (t *Thread) Raise(class *Type, format string, args ...any) error {
	for i, arg := range args {
		if text, ok := arg.(string); ok && len(text) > maxQuoted {
			args[i] = text[:budget.Boundary(text, maxQuoted)] + "..."
		}
	}
	message := t.Sprintf(format, args...)
	e := t.NewError(class, message)
	if layout := class.layout; layout == ImportError || layout == SyntaxError || layout == SystemExit || layout == StopIteration {
		*e.Field(0) = message
	}
	return t.Throw(e)
}

// RaiseWith calls an exception class with args, and returns the result ready to propagate.
func (t *Thread) RaiseWith(class *Type, args ...Value) error {
	if class.shared && class.layout == BaseException && t.onlyStoresArgs(class) {
		return t.Throw(t.NewError(class, args...))
	}
	height := t.Height()
	v, err := t.Call(class.Value(), args...)
	t.Drop(height)
	if err != nil {
		return err
	}
	if v.Exception() == nil {
		return t.Raise(TypeError, "calling <class '%s'> should have returned an instance of BaseException, not %s", class.QualifiedName(t), v.TypeName())
	}
	return t.Throw(v.Exception())
}

// RaiseRepr is Raise for a message whose only verb, a %s, stands for the repr of v.
func (t *Thread) RaiseRepr(class *Type, format string, v Value) error {
	shown, err := t.Repr(v)
	if err != nil {
		return err
	}
	return t.Raise(class, format, shown)
}

// RaiseStopIteration returns the StopIteration that carries a generator's result.
func (t *Thread) RaiseStopIteration(result Value) error {
	if !result.Given() {
		return t.Throw(t.NewError(StopIteration))
	}
	e := t.NewError(StopIteration, result)
	*e.Field(0) = result
	return t.Throw(e)
}

// Throw returns e ready to propagate, with the exception being handled as its context.
func (t *Thread) Throw(e *Exception) error {
	if t.Stopped() != nil {
		return t.Stopped()
	}
	if t.Handled != nil && t.Handled != e {
		t.SetContext(e, t.Handled)
	}
	return e
}

// SetContext sets e.__context__, cutting any cycle that this would close.
func (t *Thread) SetContext(e, context *Exception) {
	slow := context
	for link, n := context, 0; link.Context != nil; link, n = link.Context, n+1 {
		if link.Context == e {
			link.Context = nil
			break
		}
		if link.Context == slow {
			break
		}
		if n%2 == 1 {
			slow = slow.Context
			t.Owe(1)
		}
	}
	e.Context = context
}

// WithCause makes cause, if both are exceptions, the __cause__ of err, which it returns.
// If cause is a *Stop, it returns that.
func WithCause(err, cause error) error {
	e, c := AsException(err), AsException(cause)
	if c == nil && cause != nil {
		return cause
	}
	if e != nil {
		e.Cause, e.SuppressContext = c, true
		if c != nil {
			e.Context = c
		}
	}
	return err
}

// AsException returns err if it is a Python exception, and otherwise nil.
func AsException(err error) *Exception {
	e, _ := err.(*Exception) //nolint:errorlint // Exceptions are never wrapped.
	return e
}

// IsRaised reports whether err is an instance of class.
func IsRaised(err error, class *Type) bool {
	e := AsException(err)
	return e != nil && e.Value().IsA(class)
}

// AddNote adds a note to err, if that is an exception.
func (t *Thread) AddNote(err error, format string, args ...any) {
	if e := AsException(err); e != nil {
		_, _ = t.CallMethod(e.Value(), "add_note", t.Sprintf(format, args...)) // The first error is the one to report.
	}
}

// Sprintf returns a formatted str. Each argument must be well-formed text; see wtf8.Repair.
func (t *Thread) Sprintf(format string, args ...any) Value {
	if len(args) == 0 && !strings.Contains(format, "%") {
		return t.Str(format)
	}
	scratch := t.TakeScratch()
	defer t.KeepScratch(scratch)
	text := fmt.Appendf(scratch, format, args...)
	if len(text) > ScratchBytes {
		return t.AdoptStr(text)
	}
	return t.CopyStr(text)
}

// onlyStoresArgs reports whether the __init__ of an exception class is that of BaseException,
// or the copy of it that each built-in exception without fields has.
func (t *Thread) onlyStoresArgs(class *Type) bool {
	init := t.Special(class, SlotInit)
	if init.Absent() || init.h.kind != KindBuiltin {
		return false
	}
	b := init.Builtin()
	return b.special == SlotInit+1 && b.Owner != nil && b.Owner.layout == BaseException && b.Owner.module == BaseException.module && class.Inherits(b.Owner)
}
