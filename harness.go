package gopy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/object"
)

// An ImportError is an import that Check found the script could not make.
type ImportError struct {
	File, Module string
	Line         int
	Reason       string
}

func (e *ImportError) Error() string {
	return fmt.Sprintf("%s:%d: cannot import %s: %s", e.File, e.Line, e.Module, e.Reason)
}

// Check runs nothing. It returns a script's *SyntaxError or else, joined as by errors.Join, an
// *ImportError for each import statement that would fail under config, wherever it stands,
// or whose module, like socket, imports and then refuses to work.
func Check[S Source](ctx context.Context, name string, source S, config Config) error {
	config.PrintErrors = false
	_, err := runOnce(ctx, name, &config, func(s *Session) error {
		p, err := s.parse(name, scriptOf(source), ast.Exec)
		if err != nil {
			return err
		}
		var problems []error
		var visit func(ast.Node)
		visit = func(n ast.Node) {
			for _, module := range importedBy(n) {
				if reason := s.whyNot(module); reason != "" && s.t.Spend(1000) == nil {
					problems = append(problems, &ImportError{name, module, int(n.Pos().Line), reason})
				}
			}
			ast.Children(n, visit)
		}
		visit(p.Tree)
		return errors.Join(problems...)
	})
	return err
}

// importedBy returns the absolute names that a statement imports.
func importedBy(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.Import:
		for _, alias := range n.Names {
			names = append(names, alias.Name)
		}
	case *ast.ImportFrom:
		if n.Level == 0 {
			names = append(names, n.Module)
			for _, alias := range n.Names { // As in "from http import client".
				if below := n.Module + "." + alias.Name; modules.Powerless(below) != modules.Powerless(n.Module) {
					names = append(names, below)
				}
			}
		}
	}
	return names
}

// whyNot returns why a module cannot be imported or used, or "".
func (s *Session) whyNot(name string) string {
	top, _, _ := strings.Cut(name, ".")
	refusal := s.loader.Refusal(name)
	if refusal == "" && modules.Powerless(name) == "" && (modules.Has(name) || s.m.Modules().GetStr(s.t, top).Present()) {
		return ""
	}
	if found, err := s.m.Find(top, object.Value{}, false); (found != nil || err != nil) && !modules.Has(top) || found.IsScripts() {
		return ""
	}
	return cmp.Or(refusal, s.loader.Missing(name), modules.NotAvailable)
}

// CallJSON runs a script as the module "script", so that its main guard is false, and then
// calls one of its functions, all within one budget. An object as input gives keyword
// arguments, an array positional ones, and nil none. Result.Value is a json.RawMessage.
// A script that exits before the function has returned gives an *ExitError, even with status 0.
func CallJSON[S Source](ctx context.Context, name string, source S, function string, input json.RawMessage, config Config) (Result, error) {
	if len(config.Args) == 0 {
		config.Args = []string{name}
	}
	s := newSession(&config)
	s.owing = true
	return s.perform(ctx, true, func() (any, error) {
		t := s.t
		args, names, err := s.jsonArguments(input)
		if err == nil {
			s.main.Add(t, "__name__", t.Str("script"))
			err = s.m.Modules().SetStr(t, "script", s.main.Value())
		}
		if err == nil {
			err = s.runSource(name, scriptOf(source))
		}
		var v object.Value
		if err == nil {
			v, err = s.global(function)
		}
		if err == nil {
			v, err = s.apply(v, args, names)
		}
		if err != nil {
			return nil, err
		}
		return s.toJSON(v)
	})
}

func (s *Session) jsonArguments(input json.RawMessage) (args, names []object.Value, err error) {
	if input == nil {
		return nil, nil, nil
	}
	v, err := s.toPython(input, "input")
	switch {
	case err != nil:
		return nil, nil, err
	case v.List() != nil:
		return s.t.Flatten(v.List().Items, object.Value{})
	case v.Dict() != nil:
		return s.t.Flatten(nil, v)
	}
	return nil, nil, &ValueError{Path: "input", Reason: "it must be a JSON object or array"}
}

func (s *Session) toJSON(v object.Value) (any, error) {
	t := s.t
	t.Push(v)
	dumps, err := t.ImportFrom("json", "dumps")
	if err == nil {
		v, err = t.CallNamed(dumps, []object.Value{v, object.False}, []string{"allow_nan"})
	}
	if object.IsRaised(err, object.TypeError) || object.IsRaised(err, object.ValueError) {
		return nil, &ValueError{Path: "result", Reason: "JSON cannot hold it: " + err.Error()}
	}
	if err != nil {
		return nil, err
	}
	// The script may have replaced dumps.
	if v.Str() == nil || wtf8.IndexSurrogate(v.Str().String()) >= 0 || !json.Valid(object.BytesOf(v.Str().String())) {
		return nil, &ValueError{Path: "result", Reason: "json.dumps did not give JSON"}
	}
	return json.RawMessage(v.Str().String()), nil
}
