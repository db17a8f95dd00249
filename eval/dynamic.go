package eval

import (
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/parser/scope"
)

// Builtins are the built-in functions that need frames.
var Builtins = object.Methods{
	{Name: "__build_class__", Params: "func, name, /, *args, **kwds", Func: buildClass},
	{Name: "globals", Func: builtinGlobals},
	{Name: "locals", Func: builtinLocals},
}

// DynamicCode are the built-in functions that only some profiles grant.
func DynamicCode() *object.ModuleDef {
	return &object.ModuleDef{Name: "builtins", Functions: object.Methods{
		{Name: "__import__", Params: "name, globals=None, locals=None, fromlist=(), level=0", Func: builtinImport},
		{Name: "compile", Params: "source, filename, mode, flags=0, dont_inherit=False, optimize=-1, *, _feature_version=-1", Func: builtinCompile},
		{Name: "eval", Params: "source, /, globals=None, locals=None", Func: builtinEval},
		{Name: "exec", Params: "source, /, globals=None, locals=None, *, closure=None", Func: builtinExec},
	}}
}

func builtinGlobals(t *object.Thread, _ Value, _ object.Args) (Value, error) {
	if globals := Of(t).Globals(); globals != nil {
		return globals.Value(), nil
	}
	return Value{}, t.Raise(object.SystemError, "frame does not exist")
}

func builtinLocals(t *object.Thread, _ Value, _ object.Args) (Value, error) { return Of(t).Locals() }

// The flags of compile.
const (
	flagOnlyAST       = 0x400
	flagTypeComments  = 0x1000
	flagTopLevelAwait = 0x2000
	flagOptimizedAST  = 0x8000
	flagsAccepted     = 0x1FE0000 | 0xF600 | flagNested
	futureFlags       = ast.FutureAnnotations | ast.FutureBarryAsFLUFL
)

// Trees converts between our syntax trees and the objects of the ast module.
type Trees interface {
	ToPython(t *object.Thread, tree *ast.Module) (Value, error)
	// FromPython returns nil if v is not a node. It checks that the tree is well-formed.
	FromPython(t *object.Thread, v Value, mode ast.Mode) (*ast.Module, error)
}

// sourceText returns the text of a str or a bytes-like object.
func sourceText(t *object.Thread, v Value, filename, function, alternative string) (string, error) {
	if s := v.Str(); s != nil {
		return s.String(), CheckSource(t, len(s.String()))
	}
	if !t.IsBuffer(v) {
		return "", t.Raise(object.TypeError, "%s() arg 1 must be a string, bytes or %s object", function, alternative)
	}
	data, err := t.Buffer(v)
	if err == nil {
		err = CheckSource(t, len(data))
	}
	if err != nil {
		return "", err
	}
	text, err := lexer.Decode(string(data), filename, t)
	return text, RaiseSyntax(t, filename, err)
}

func (m *Machine) inheritedFuture() ast.Future {
	if m.current == nil || m.current.code.unit.Library {
		return 0
	}
	return m.current.code.unit.Tree.Future
}

func builtinCompile(t *object.Thread, _ Value, args object.Args) (Value, error) {
	m := Of(t)
	filename, options, flags, optimize, err := m.compileOptions(args)
	if err != nil {
		return Value{}, err
	}
	var p *Program
	var converted Value
	err = t.OnSpareStack(func() error {
		tree, err := m.treeOf(args[0], filename, options)
		switch {
		case err != nil:
			return err
		case flags&flagOnlyAST != 0 && !isSource(t, args[0]):
			converted = args[0]
		case flags&flagOnlyAST != 0:
			converted, err = m.loader.Trees().ToPython(t, tree)
		default:
			if err = scope.Resolve(tree, scope.Options{Meter: t, TopLevelAwait: flags&flagTopLevelAwait != 0}); err == nil {
				p = newProgram(filename, tree)
			}
		}
		return RaiseSyntax(t, filename, err)
	})
	if p == nil || err != nil {
		return converted, err
	}
	p.NoSource, p.level, p.hasLevel = strings.HasPrefix(filename, "<"), optimize, optimize >= 0
	return m.Load(p)
}

func isSource(t *object.Thread, v Value) bool { return v.Str() != nil || t.IsBuffer(v) }

// treeOf returns the tree of what compile was given.
func (m *Machine) treeOf(v Value, filename string, options parser.Options) (*ast.Module, error) {
	t := m.t
	if !isSource(t, v) {
		if tree, err := m.loader.Trees().FromPython(t, v, options.Mode); err != nil {
			return nil, err
		} else if tree != nil {
			tree.Future |= options.Future
			return tree, nil
		}
	}
	source, err := sourceText(t, v, filename, "compile", "AST")
	if err != nil {
		return nil, err
	}
	tree, err := parser.Parse(source, options, t)
	return tree, RaiseSyntax(t, filename, err)
}

func (m *Machine) compileOptions(args object.Args) (filename string, options parser.Options, flags, optimize int, err error) {
	t, name := m.t, args[1]
	if name.Str() == nil {
		var decode Value
		if decode, err = t.ImportFrom("os", "fsdecode"); err == nil {
			name, err = t.Call(decode, name)
		}
	}
	var mode string
	var dontInherit bool
	if err == nil {
		filename, err = t.ToText(name, "compile() argument 'filename'")
	}
	if err == nil {
		mode, err = t.ToText(args[2], "compile() argument 'mode'")
	}
	if err == nil {
		flags, err = t.ToInt(args[3])
	}
	if err == nil {
		dontInherit, err = t.Truth(args[4])
	}
	if err == nil {
		optimize, err = t.ToInt(args[5])
	}
	known, ok := map[string]ast.Mode{"exec": ast.Exec, "eval": ast.Eval, "single": ast.Single}[mode]
	switch {
	case err != nil:
	case flags&^flagsAccepted != 0:
		err = t.Raise(object.ValueError, "compile(): unrecognised flags")
	case flags&flagOnlyAST != 0 && flags&(flagTypeComments|flagOptimizedAST) != 0:
		err = t.Raise(object.NotImplementedError, "type comments and optimized trees are not available")
	case optimize < -1 || optimize > 2:
		err = t.Raise(object.ValueError, "compile(): invalid optimize value")
	case !ok:
		err = t.Raise(object.ValueError, "compile() mode must be 'exec', 'eval' or 'single'")
	}
	options = ParserOptions(t, known)
	if options.Future = ast.Future(flags) & futureFlags; !dontInherit {
		options.Future |= m.inheritedFuture()
	}
	return filename, options, flags, optimize, err
}

func builtinEval(t *object.Thread, _ Value, args object.Args) (Value, error) {
	switch globals, locals := args[1], args[2]; {
	case locals.Given() && t.Special(locals.Type(), object.SlotGetItem).Absent():
		return Value{}, t.Raise(object.TypeError, "locals must be a mapping")
	case globals.Given() && globals.Dict() == nil && t.Special(globals.Type(), object.SlotGetItem).Present():
		return Value{}, t.Raise(object.TypeError, "globals must be a real dict; try eval(expr, {}, mapping)")
	case globals.Given() && globals.Dict() == nil:
		return Value{}, t.Raise(object.TypeError, "globals must be a dict")
	}
	return Of(t).runDynamic("eval", ast.Eval, args[0], args[1], args[2], object.None)
}

func builtinExec(t *object.Thread, _ Value, args object.Args) (Value, error) {
	switch globals, locals := args[1], args[2]; {
	case globals.Given() && globals.Dict() == nil:
		return Value{}, t.Raise(object.TypeError, "exec() globals must be a dict, not %s", globals.TypeName())
	case locals.Given() && t.Special(locals.Type(), object.SlotGetItem).Absent():
		return Value{}, t.Raise(object.TypeError, "locals must be a mapping or None, not %s", locals.TypeName())
	}
	_, err := Of(t).runDynamic("exec", ast.Exec, args[0], args[1], args[2], args[3])
	return object.None, err
}

func (m *Machine) runDynamic(function string, mode ast.Mode, source, globals, locals, closure Value) (_ Value, err error) {
	t := m.t
	if globals.IsNone() {
		if globals, err = builtinGlobals(t, Value{}, nil); err == nil && locals.IsNone() {
			locals, err = m.Locals()
		}
	} else if locals.IsNone() {
		locals = globals
	}
	if err == nil && globals.Dict().GetStr(t, "__builtins__").Absent() {
		var builtins *object.Dict
		if m.current != nil {
			builtins = m.current.builtins
		}
		err = globals.Dict().SetStr(t, "__builtins__", builtinsValue(t, builtins))
	}
	if err == nil && source.Type() != CodeType {
		if closure.Given() {
			return Value{}, t.Raise(object.TypeError, "closure can only be used when source is a code object")
		}
		source, err = m.compileString(function, mode, source)
	}
	if err != nil {
		return Value{}, err
	}
	code := object.As[Code](source)
	cells, ok := code.closureFrom(closure)
	switch free := len(code.scope.Captures); {
	case free == 0 && closure.Given():
		return Value{}, t.Raise(object.TypeError, "cannot use a closure with this code object")
	case !ok && mode == ast.Eval:
		return Value{}, t.Raise(object.TypeError, "code object passed to eval() may not contain free variables")
	case !ok:
		return Value{}, t.Raise(object.TypeError, "code object requires a closure of exactly length %d", free)
	case code.scope.Kind != ast.ModuleScope && code.scope.Kind != ast.ClassScope:
		return t.Call(newFunction(t, code, globals.Dict(), m.builtinsOf(globals.Dict()), cells).Value())
	}
	return m.execCode(code, globals.Dict(), locals, cells)
}

func (m *Machine) compileString(function string, mode ast.Mode, v Value) (Value, error) {
	const filename = "<string>"
	t := m.t
	source, err := sourceText(t, v, filename, function, "code")
	if err != nil {
		return Value{}, err
	}
	if mode == ast.Eval {
		trimmed, err := substr.TrimLeft(t, source, " \t")
		if err != nil {
			return Value{}, err
		}
		if len(trimmed) < len(source) {
			source = strings.Clone(trimmed)
		}
	}
	options, mark := ParserOptions(t, mode), t.Mark()
	options.Future = m.inheritedFuture()
	var p *Program
	err = t.OnSpareStack(func() (err error) {
		p, err = Parse(filename, source, options, false, t)
		return err
	})
	if t.Release(mark); err != nil {
		return Value{}, RaiseSyntax(t, filename, err)
	}
	p.NoSource = true
	return m.Load(p)
}
