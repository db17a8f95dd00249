package re

import (
	"errors"
	"strings"

	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

var errorType = object.NewExceptionType("re.PatternError", object.ExceptionType)

func errorClass() *object.Class {
	return &object.Class{
		Type:    errorType,
		Doc:     "Exception raised for invalid regular expressions.",
		Methods: object.Methods{{Name: "__init__", Params: "msg, pattern=None, pos=None", Func: errorInit}},
	}
}

// raise turns a fault in source, a pattern or a template, into its exception.
func raise(t *object.Thread, err error, source object.Value) error {
	fault, ok := errors.AsType[*regex.Error](err)
	if !ok {
		return err
	}
	if fault.Kind != regex.BadSyntax {
		return t.Raise([...]*object.Type{
			regex.BadFlags: object.ValueError, regex.TooLarge: object.OverflowError,
			regex.TooDeep: object.RecursionError, regex.BadName: object.IndexError,
		}[fault.Kind], "%s", fault.Message)
	}
	args := []object.Value{t.Str(fault.Message), source, object.Int(fault.Pos)}
	if fault.Pos < 0 {
		args = args[:1]
	}
	return t.RaiseWith(errorType, args...)
}

func errorInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	message, line, column := args[0], object.None, object.None
	if args[1].Given() && args[2].Given() {
		s, err := newSubject(t, args[1])
		if err != nil {
			return object.Value{}, err
		}
		pos, err := t.ToInt(args[2])
		if err != nil {
			return object.Value{}, err
		}
		text, err := t.String(message)
		if err != nil {
			return object.Value{}, err
		}
		before := s.text[:s.offset(t, max(0, min(pos, s.length)))]
		line = object.Int(strings.Count(before, "\n") + 1)
		column = object.Int(pos - s.index(t, strings.LastIndexByte(before, '\n')+1) + 1)
		if message = t.Sprintf("%s at position %d", text, pos); strings.Contains(s.text, "\n") {
			message = t.Sprintf("%s at position %d (line %d, column %d)", text, pos, line.Small(), column.Small())
		}
	}
	values := [...]object.Value{args[0], args[1], args[2], line, column, t.Tuple(message)}
	for i, name := range [...]string{"msg", "pattern", "pos", "lineno", "colno", "args"} {
		if err := t.SetAttr(self, name, values[i]); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}
