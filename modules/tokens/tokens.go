// Package tokens is _tokenize, which gives Python's tokenize and codeop modules what only the lexer
// and the parser know. It is not for importing from outside this module.
package tokens

import (
	"errors"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/object"
)

var scannerType = object.NewType("_tokenize.LineScanner", 0, object.ObjectType)

// Module describes _tokenize.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_tokenize",
		Doc:  "The lexer, fed one line at a time.",
		Classes: []*object.Class{{
			Type:    scannerType,
			Methods: object.Methods{{Name: "feed", Params: "line, /", Func: feed}},
		}},
		Functions: object.Methods{
			{Name: "incomplete", Params: "source, mode, /", Func: incomplete},
			{Name: "scanner", Func: newScanner},
		},
	}
}

// stackBytes is more than a Stream's stacks hold at the lexer's limits on nesting.
const stackBytes = 20 << 10

type scanner struct {
	object.Native
	stream lexer.Stream `heap:"host"`
	broken bool         // the budget ran out within a line
}

// ForeignBytes implements object.Sizer.
func (*scanner) ForeignBytes() int { return stackBytes }

func newScanner(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	if err := t.Charge(stackBytes); err != nil {
		return object.Value{}, err
	}
	return object.New[scanner](t, scannerType).Value(), nil
}

// tokenTypes has the numbers of the token module. An unfinished string has none.
var tokenTypes = [...]int{
	lexer.EOF: 0, lexer.Name: 1, lexer.Number: 2, lexer.String: 3, lexer.Newline: 4, lexer.Indent: 5, lexer.Dedent: 6,
	lexer.Stray: 55, lexer.FStringStart: 59, lexer.FStringMiddle: 60, lexer.FStringEnd: 61, lexer.Comment: 62,
	lexer.SoftBreak: 63, lexer.Unfinished: -1,
}

var faultTypes = map[ast.ErrorKind]*object.Type{
	ast.SyntaxError: object.SyntaxError, ast.IndentationError: object.IndentationError, ast.TabError: object.TabError,
}

// feed returns a list of the line's tokens, each with the fields of a TokenInfo, and the fault
// that follows them, which is None or (class, message, row, offset).
func feed(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	line, err := t.ToText(args[0], "feed() argument")
	if err == nil {
		err = t.SpendBytes(len(line))
	}
	if err != nil {
		return object.Value{}, err
	}
	s := object.As[scanner](self)
	if s.broken {
		return object.Value{}, t.Raise(object.ValueError, "the scanner was stopped within a line")
	}
	stream, found := &s.stream, t.NewList()
	err = stream.Feed(line, t, func(w lexer.Word) error {
		if err := t.Charge(len(w.Text)); err != nil {
			return err
		}
		row := object.Int(stream.Row())
		return found.Append(t, t.Tuple(object.Int(tokenTypes[w.Kind]), t.Str(strings.Clone(w.Text)),
			t.Pair(row, object.Int(w.Col)), t.Pair(row, object.Int(w.EndCol)), args[0]))
	})
	if e, ok := errors.AsType[*ast.Error](err); ok {
		return t.Pair(found.Value(), t.Tuple(faultTypes[e.Kind].Value(), t.Str(e.Msg), object.Int(e.Line), object.Int(e.Offset))), nil
	}
	if err != nil {
		// The stream would keep the exception, and whatever a script hangs on it, out of the census's sight.
		s.stream, s.broken = lexer.Stream{}, true
		return object.Value{}, err
	}
	return t.Pair(found.Value(), object.None), nil
}
