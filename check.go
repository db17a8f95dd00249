package gopy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/host/check"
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

// A CheckError is a mistake in a snippet, which would fail if it were reached.
type CheckError struct {
	// Type is the exception that it would raise, or "RuntimeWarning" for an async tool that is never awaited.
	Type, Message, File string
	// Line and Column count from 1, in characters.
	Line, Column int
	// Suggestion is the name that was probably meant, or "".
	Suggestion string
}

func (e *CheckError) Error() string {
	text := fmt.Sprintf("%s:%d:%d: %s: %s", e.File, e.Line, e.Column, e.Type, e.Message)
	if e.Suggestion != "" {
		text += ". Did you mean: '" + e.Suggestion + "'?"
	}
	return text
}

// Check runs nothing. It returns a script's *SyntaxError or else, joined as by errors.Join, an
// *ImportError for each import statement that would fail under config, wherever it stands,
// or whose module, like socket, imports and then refuses to work.
//
// With Config.Snippet it passes over an import that the script guards, and adds a *CheckError for a name
// that is defined nowhere, an attribute that a module lacks, and a call of a tool that does not fit or is
// never awaited. To know their attributes, it imports the standard modules that the script does.
func Check[S Source](ctx context.Context, name string, source S, config Config) error {
	config.PrintErrors, config.Journal = false, nil
	_, err := runOnce(ctx, name, &config, &request{op: opCheck, name: name, source: scriptOf(source)})
	return err
}

// Check is the function Check, for source that Exec would run with the variables that the session has now.
func (s *Session) Check(ctx context.Context, source string) error {
	_, err := s.do(ctx, &request{op: opCheck, name: "<string>", source: scriptOf(source)})
	return err
}

func (s *Session) check(name string, source script) error {
	s.printing = false
	p, err := s.parse(name, source, ast.Exec)
	if err != nil {
		return err
	}
	world := check.World{Globals: s.main.Dict(s.t), WhyNot: s.whyNot, Snippet: s.config.Snippet, Lasting: !s.ending}
	found, err := check.Run(s.t, p.Tree, world)
	problems := make([]error, len(found))
	for i, f := range found {
		if problems[i] = (&ImportError{name, f.Module, f.Line, f.Message}); f.Module == "" {
			problems[i] = &CheckError{f.Type, report.Printable(f.Message), name, f.Line, f.Column, f.Suggestion}
		}
	}
	return cmp.Or(err, errors.Join(problems...))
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
