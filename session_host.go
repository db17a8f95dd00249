package gopy

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"weak"

	"github.com/gopy/gopy/internal/errno"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// sessionHost implements tools.Host, and so crossing.Host: all that those packages cannot know of the API.
type sessionHost struct{ s *Session }

type bareFunc = func(context.Context, []any, map[string]any) (any, error)

// asFunc returns nil for a value of any other type.
func asFunc(value any) Func {
	if fn, ok := value.(bareFunc); ok {
		return fn
	}
	fn, _ := value.(Func)
	return fn
}

func (h sessionHost) ToGo(v object.Value) any {
	if held := tools.HandleValue(v); held != nil {
		return held
	} else if h.s.transient || !h.s.t.Callable(v) {
		return nil
	}
	return h.s.newFunction(v)
}

func (h sessionHost) Owns(typ reflect.Type) bool {
	switch typ {
	case reflect.TypeFor[Func](), reflect.TypeFor[bareFunc](), reflect.TypeFor[*Function](),
		reflect.TypeFor[Tool](), reflect.TypeFor[HandleClass](), reflect.TypeFor[ExceptionClass]():
		return true
	}
	return tools.IsSequence(typ) && typ.NumMethod() == 0 || h.s.kit != nil && h.s.kit.HandleClass(typ) != nil
}

func (h sessionHost) ToPython(value any, name string) (object.Value, error) {
	s := h.s
	switch v := value.(type) {
	case bareFunc, Func:
		return s.wrap(name, asFunc(v)), nil
	case *Function:
		if v.session != s || v.handle.Value().Absent() {
			return object.Value{}, errors.New("the function was released, or belongs to another session")
		}
		return v.handle.Value(), nil
	case Tool:
		return s.tools().NewTool(s.t, "", name, v.spec())
	case HandleClass, ExceptionClass:
		return object.Value{}, errors.New("a class must be a global, or an attribute of a module")
	}
	if class := s.tools().HandleClass(reflect.TypeOf(value)); class != nil {
		return tools.NewHandle(s.t, class, value), nil
	}
	return s.kit.NewSequence(s.t, name, value), nil
}

func (h sessionHost) Lend(work func(context.Context)) error {
	s, t := h.s, h.s.t
	if err := streams.Flush(t); err != nil { // The host may write to the same streams.
		return err
	}
	if s.inside == nil {
		s.inside = context.WithValue(t.Context(), insideKey{s}, s.turns.call)
	}
	if s.lend(work); t.Stopped() != nil || s.recorder == nil && t.Context().Err() != nil {
		return t.Poll()
	}
	return nil
}

// lend calls the host, which may use the session until it returns.
func (s *Session) lend(work func(context.Context)) {
	ctx := s.inside
	defer s.t.HostRan()
	defer s.t.SetWaiting(s.t.SetWaiting(true))
	defer s.turns.pop(s.turns.lend())
	work(ctx)
}

func (h sessionHost) Apart() context.Context {
	if h.s.apart == nil {
		h.s.apart = context.WithValue(h.s.t.Context(), insideKey{h.s}, besideScript{})
	}
	return h.s.apart
}

func (sessionHost) StopCause(err error) error {
	if request, ok := errors.AsType[*stopRequest](err); ok {
		return request.cause
	} else if errors.Is(err, ErrPause) {
		return err
	}
	return nil
}

func (h sessionHost) Recorder() tools.Recorder { return h.s.recorder }

// A standIn is an exception that was raised for an error of the host's.
type standIn struct {
	exception weak.Pointer[object.Exception]
	cause     error
}

// maxStandIns is how many a call remembers. Async tools can fail together, and the first is the one that escapes.
const maxStandIns = 256

func (h sessionHost) Raise(err error, typed bool) error {
	if object.AsException(err) != nil {
		return err
	}
	s := h.s
	named, _ := errors.AsType[*Exception](err)
	if named != nil && named.session == s {
		return named.original.Value().Exception()
	}
	raised := s.exceptionFor(err, named, typed)
	if len(s.raised) == maxStandIns {
		s.raised = slices.Delete(s.raised, 0, 1)
	}
	s.raised = append(s.raised, standIn{weak.Make(object.AsException(raised)), err})
	return raised
}

func (s *Session) exceptionFor(err error, named *Exception, typed bool) error {
	t, message := s.t, err.Error()
	var class *object.Type
	_, refused := errors.AsType[*ValueError](err)
	switch {
	case named != nil:
		if class = s.kit.ExceptionNamed(t, named.Type); class != nil {
			message = named.Message
		}
	case refused:
		class = object.TypeError
	case typed:
		if class = s.kit.ExceptionFor(err); class != nil {
			break
		} else if number, known := errno.Of(err); known {
			return osError(t, number, err)
		} else if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
			class = t.FrozenBuiltin("TimeoutError").Class()
		}
	}
	return t.RaiseWith(cmp.Or(class, object.RuntimeError), t.Str(wtf8.Repair(message)))
}

// osError keeps the tool's own words, unless they are only those of package fs.
func osError(t *object.Thread, number int, err error) error {
	if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped has more to say.
		return t.RaiseWith(object.OSError, object.Int(number), t.Str(errno.Text(number)), t.Str(wtf8.Repair(e.Path)))
	}
	return t.RaiseWith(object.OSError, object.Int(number), t.Str(wtf8.Repair(err.Error())))
}
