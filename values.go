package gopy

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gopy/gopy/internal/budget"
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

// Decode fills what target points to from r.Value, as json.Unmarshal would from its JSON: a dict, a dataclass
// or a named tuple fills a struct by its tags, and unmarshalers are called. Besides, keys may be numbers, bytes
// fill a []byte, and an interface gets the value as it is in r.Value, with which it may share memory.
// A value that does not fit is a *ValueError.
func (r Result) Decode(target any) error {
	into := reflect.ValueOf(target)
	if text, isJSON := r.Value.(json.RawMessage); isJSON || into.Kind() != reflect.Pointer || into.IsNil() {
		if !isJSON {
			return &json.InvalidUnmarshalError{Type: reflect.TypeOf(target)}
		}
		return json.Unmarshal(text, target)
	}
	err := crossing.Decoder{Meter: budget.Unlimited{}}.Decode(r.Value, into.Elem())
	if e, ok := errors.AsType[*crossing.Error](err); ok {
		return &ValueError{Path: "result" + e.Path, Reason: e.Reason}
	}
	return err
}

func (s *Session) toGo(v object.Value, root string) (any, error) {
	value, err := crossing.ToGo(s.t, sessionHost{s}, v, root)
	return value, asValueError(err)
}

// formed returns the value of a call in the form that its caller wants.
func (s *Session) formed(v object.Value, root string) (any, error) {
	switch {
	case s.form == crossing.AsJSON:
		return s.toJSON(v)
	case s.form == crossing.AsRepr && !v.IsNone():
		return s.printableRepr(v)
	}
	return s.toGo(v, root)
}

// toPython returns a copy of a Go value, rooted until the thread's roots are next released.
func (s *Session) toPython(value any, root string) (object.Value, error) {
	if recorded, ok := value.(recordedValue); ok {
		return s.recorder.toPython(recorded)
	}
	v, err := crossing.ToPython(s.t, sessionHost{s}, value, root)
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
