package eval

import (
	"errors"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/parser/scope"
)

// A Program is a resolved tree. It is immutable, and any number of runs can share it.
type Program struct {
	Filename string
	Tree     *ast.Module `heap:"shared"`
	// Library marks our own modules, whose function annotations are not kept.
	Library bool
	// ImportsAnything lets its import statements bypass the host's lists of modules.
	ImportsAnything bool
	// NoSource marks a string given to compile, whose lines CPython's tracebacks lack.
	NoSource bool
	// Snippet makes the value of a last statement that is an expression the result of Exec.
	Snippet bool

	// level is the optimisation that compile was asked for, if hasLevel.
	level    int
	hasLevel bool

	bytes int    // An estimate; 0 for the library, which every run shares.
	shelf *shelf `heap:"shared"`
}

// optimize returns the program's level of optimisation in a run.
func (p *Program) optimize(t *object.Thread) int {
	if p.hasLevel {
		return p.level
	}
	return t.Host.Flags.Optimize
}

// The memory of a resolved tree is about this much, and this much for each node.
const (
	treeBytes     = 1024
	treeNodeBytes = 112
)

func newProgram(filename string, tree *ast.Module) *Program {
	return &Program{Filename: filename, Tree: tree, shelf: &shelf{}, bytes: treeBytes + len(filename) + len(tree.Source) + tree.ExtraBytes + sizeOf(tree.Body)}
}

// sizeOf estimates the memory of statements.
func sizeOf(body []ast.Stmt) (bytes int) {
	var count func(ast.Node)
	count = func(n ast.Node) {
		bytes += treeNodeBytes
		switch n := n.(type) {
		case *ast.ExprStmt:
			doc, _ := ast.Docstring([]ast.Stmt{n})
			bytes += 8 * strings.Count(doc, "\t") // See cleanDoc.
		case *ast.Constant: // One with escapes, or in several parts, is not a part of the source.
			if text, ok := n.Value.(string); ok {
				bytes += len(text)
			} else if data, ok := n.Value.(ast.Bytes); ok {
				bytes += len(data)
			}
		}
		ast.Children(n, count)
	}
	for _, s := range body {
		count(s)
	}
	return bytes
}

// Parse returns the program in source. An error is an *ast.Error or comes from the meter.
func Parse(filename, source string, options parser.Options, topLevelAwait bool, meter budget.Meter) (*Program, error) {
	tree, err := parser.Parse(source, options, meter)
	if err == nil {
		err = scope.Resolve(tree, scope.Options{Meter: meter, TopLevelAwait: topLevelAwait})
	}
	if err != nil {
		return nil, err
	}
	return newProgram(filename, tree), nil
}

// ParseLibrary returns the program of one of our own modules, which is trusted.
func ParseLibrary(filename, source string) (*Program, error) {
	tree, err := parser.Parse(source, parser.Options{Trusted: true}, budget.Unlimited{})
	if err == nil {
		err = scope.Resolve(tree, scope.Options{})
	}
	if err != nil {
		return nil, err
	}
	return &Program{Filename: filename, Tree: tree, Library: true, ImportsAnything: true, shelf: &shelf{}}, nil
}

// ParseBytes is Parse for the contents of a file, with its BOM or coding line.
func ParseBytes(filename, data string, options parser.Options, topLevelAwait bool, meter budget.Meter) (*Program, error) {
	source, err := lexer.Decode(data, filename, meter)
	if err != nil {
		return nil, err
	}
	return Parse(filename, source, options, topLevelAwait, meter)
}

// CheckSource refuses source of that size if it passes the limit.
func CheckSource(t *object.Thread, size int) error {
	if limit := t.Host.Limits.MaxSource; int64(size) > limit {
		return t.Raise(object.MemoryError, "source exceeds the limit of %s", budget.FormatBytes(limit))
	}
	return nil
}

// ParserOptions returns the options for parsing on behalf of t.
func ParserOptions(t *object.Thread, mode ast.Mode) parser.Options {
	options := parser.Options{Mode: mode, MaxDigits: t.MaxStrDigits}
	if options.MaxDigits == 0 {
		options.MaxDigits = -1
	}
	return options
}

// RaiseSyntax turns an *ast.Error into its Python exception, and returns any other error as it is.
func RaiseSyntax(t *object.Thread, filename string, err error) error {
	var e *ast.Error
	if !errors.As(err, &e) {
		return err
	}
	class := [...]*object.Type{object.SyntaxError, object.IndentationError, object.TabError, object.RecursionError}[e.Kind]
	if e.Line == 0 {
		return t.RaiseWith(class, t.Str(e.Msg))
	}
	text := object.None
	if e.Text != "" && (!e.AfterParse || !strings.HasPrefix(filename, "<")) {
		text = t.Str(e.Text)
	}
	place := t.Tuple(t.Str(filename), object.Int(e.Line), object.Int(e.Offset), text, object.Int(e.EndLine), object.Int(e.EndOffset))
	return t.RaiseWith(class, t.Str(e.Msg), place)
}

// Load returns the code object of a program, after issuing its SyntaxWarnings. The object is
// rooted until the running built-in returns.
func (m *Machine) Load(p *Program) (Value, error) {
	for _, w := range p.Tree.Warnings {
		if err := m.warnSyntax(p, w); err != nil {
			return Value{}, err
		}
	}
	unit := &unit{Program: *p, header: ast.Module{Source: p.Tree.Source, Future: p.Tree.Future}, reused: p.shelf.loads.Add(1) > 1}
	unit.Tree = &unit.header
	unit.Init(m.t, unitType, unit, p.bytes)
	c := m.newCode(unit, newOutline(p.Filename, p.Tree, p.Tree.Scope))
	m.t.Push(c.Value())
	return c.Value(), nil
}

func (m *Machine) warnSyntax(p *Program, w ast.Warning) error {
	t := m.t
	defer t.Release(t.Mark())
	warn, err := t.ImportFrom("warnings", "warn_explicit")
	if err == nil {
		_, err = t.Call(warn, t.Str(w.Msg), object.SyntaxWarning.Value(), t.Str(p.Filename), object.Int(w.Line))
	}
	if !object.IsRaised(err, object.SyntaxWarning) {
		return err
	}
	line := ast.SourceLine(p.Tree.Source, int(w.Line))
	return RaiseSyntax(t, p.Filename, &ast.Error{
		Msg: w.Msg, Text: line, Line: int(w.Line), Offset: ast.CharOffset(line, int(w.Col)) + 1,
		EndLine: int(w.EndLine), EndOffset: int(w.EndCol) + 1,
	})
}

// A unit is a Program as one run holds it, so that the census counts its tree once. Its Tree is only
// the header, which lets Go free a module's own statements once they have run.
type unit struct {
	object.Native
	Program
	header ast.Module `heap:"shared"`
	reused bool       // The program has run before, and so may again.
}

// meter returns what pays for parsing a deferred body. The library's are free.
func (u *unit) meter(t *object.Thread) budget.Meter {
	if u.Library {
		return budget.Unlimited{}
	}
	return t
}

// force completes the tree of a function that was deferred.
func (u *unit) force(t *object.Thread, def *ast.FunctionDef) error {
	mark, isFirst := t.Mark(), def.Pending()
	bytes, err := def.Force(u.meter(t))
	if t.Release(mark); err == nil && !u.Library {
		bytes += sizeOf(def.Body)
		u.bytes += bytes
		if t.Account(bytes); isFirst {
			u.shelf.note(bytes)
		}
	}
	return err
}

var unitType = object.NewType("program", 0, object.ObjectType)

func (u *unit) Trace(c *object.Census) { c.Add(u.bytes) }

// Exec runs a code object with those namespaces; locals may be absent. The result is that of
// an expression, and otherwise None.
func (m *Machine) Exec(code Value, globals *object.Dict, locals Value) (Value, error) {
	return m.execCode(object.As[Code](code), globals, locals, nil)
}

func (m *Machine) execCode(c *Code, globals *object.Dict, locals Value, closure []Value) (Value, error) {
	if err := c.prepare(); err != nil {
		return Value{}, err
	}
	var fn *Function
	builtins := m.builtinsOf(globals)
	if len(closure) > 0 {
		fn = newFunction(m.t, c, globals, builtins, closure)
	}
	f := m.acquire(fn, c, globals, builtins)
	if locals != globals.Value() || globals.Type() != object.DictType {
		f.namespace, f.unusual = locals, true
	}
	return f.startFromGo()
}
