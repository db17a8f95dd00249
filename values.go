package gopy

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/object"
)

// A ValueError is a value that cannot cross between Go and Python.
type ValueError struct {
	// Path says where it is, as in `result["rows"][3]`.
	Path   string
	Reason string
}

func (e *ValueError) Error() string { return e.Path + ": " + e.Reason }

func (s *Session) toGo(v object.Value, root string) (any, error) {
	value, err := crossing.ToGo(s.t, functionsOf{s}, v, root)
	return value, asValueError(err)
}

// toPython returns a copy of a Go value, rooted until the thread's roots are next released.
func (s *Session) toPython(value any, root string) (object.Value, error) {
	v, err := crossing.ToPython(s.t, functionsOf{s}, value, root)
	return v, asValueError(err)
}

func asValueError(err error) error {
	if e, ok := err.(*crossing.Error); ok { //nolint:errorlint // It is never wrapped.
		return &ValueError{Path: e.Path, Reason: e.Reason}
	}
	return err
}

// inArgument adds a position to the path of err, if that is a *ValueError about an "argument".
func inArgument(err error, i int) error {
	if e, ok := errors.AsType[*ValueError](err); ok {
		e.Path = fmt.Sprintf("argument[%d]%s", i, strings.TrimPrefix(e.Path, "argument"))
	}
	return err
}

// functionsOf implements crossing.Host.
type functionsOf struct{ s *Session }

type bareFunc = func(context.Context, []any, map[string]any) (any, error)

func (h functionsOf) FunctionToGo(v object.Value) any { return h.s.newFunction(v) }

func (functionsOf) IsFunction(typ reflect.Type) bool {
	return typ == reflect.TypeFor[Func]() || typ == reflect.TypeFor[bareFunc]() || typ == reflect.TypeFor[*Function]()
}

func (h functionsOf) FunctionToPython(value any, name string) object.Value {
	switch v := value.(type) {
	case bareFunc:
		return h.s.wrap(name, v)
	case Func:
		return h.s.wrap(name, v)
	case *Function:
		if v.session == h.s {
			return v.handle.Value()
		}
	}
	return object.Value{}
}
