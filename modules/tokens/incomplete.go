package tokens

import (
	"errors"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser"
)

var modes = map[string]ast.Mode{"exec": ast.Exec, "eval": ast.Eval, "single": ast.Single}

// incomplete tells codeop whether a source has an error that more lines may mend.
func incomplete(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	source, err := t.ToText(args[0], "incomplete() argument 1")
	if err != nil {
		return object.Value{}, err
	}
	name, err := t.ToText(args[1], "incomplete() argument 2")
	if err != nil {
		return object.Value{}, err
	}
	mode, ok := modes[name]
	if !ok {
		return object.Value{}, t.Raise(object.ValueError, "compile() mode must be 'exec', 'eval' or 'single'")
	}
	if err := eval.CheckSource(t, len(source)); err != nil {
		return object.Value{}, err
	}
	err = t.OnSpareStack(func() error {
		_, err := parser.Parse(source, eval.ParserOptions(t, mode), t)
		return err
	})
	if fault, ok := errors.AsType[*ast.Error](err); ok {
		return object.Bool(fault.Incomplete), nil
	}
	return object.Bool(false), err
}
