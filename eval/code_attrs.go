package eval

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// CodeType is the type of code objects.
var CodeType = object.NewType("code", object.WeakReferable, object.ObjectType)

// The bits of co_flags.
const (
	flagFunction          = 0x1 | 0x2 // CO_OPTIMIZED and CO_NEWLOCALS.
	flagVarArgs           = 0x4
	flagVarKeywords       = 0x8
	flagNested            = 0x10
	flagIterableCoroutine = 0x100
)

func codeClass() *object.Class {
	return &object.Class{
		Type: CodeType, Hidden: true,
		Methods: object.Methods{
			{Name: "__replace__", Params: replaceParams, Func: codeReplace},
			{Name: "__repr__", Func: codeRepr},
			{Name: "co_lines", Func: codeLines},
			{Name: "co_positions", Func: codePositions},
			{Name: "replace", Params: replaceParams, Func: codeReplace},
		},
		Getters: object.Getters{
			codeAttr("co_argcount", func(_ *object.Thread, c *Code) Value { return object.Int(c.params.positional) }),
			codeAttr("co_cellvars", func(t *object.Thread, c *Code) Value {
				return t.Strs(slices.Sorted(slices.Values(c.slotNames(func(_ int, s ast.Slot) bool { return s.Cell && !s.Free })))...)
			}),
			{Name: "co_consts", Get: codeConsts},
			getter("co_filename", func(t *object.Thread, c *Code) Value { return t.Str(c.filename) }),
			getter("co_firstlineno", func(_ *object.Thread, c *Code) Value { return object.Int(c.firstLine) }),
			codeAttr("co_flags", func(_ *object.Thread, c *Code) Value { return object.Int(c.flags()) }),
			codeAttr("co_freevars", func(t *object.Thread, c *Code) Value {
				var names []string
				for _, capture := range c.scope.Captures {
					names = append(names, c.scope.Slots[capture.Inner].Name)
				}
				return t.Strs(names...)
			}),
			codeAttr("co_kwonlyargcount", func(_ *object.Thread, c *Code) Value { return object.Int(c.params.keyword) }),
			getter("co_name", func(t *object.Thread, c *Code) Value { return t.Str(c.name) }),
			codeAttr("co_names", codeNames),
			codeAttr("co_nlocals", func(_ *object.Thread, c *Code) Value { return object.Int(len(c.varNames())) }),
			codeAttr("co_posonlyargcount", func(_ *object.Thread, c *Code) Value { return object.Int(c.params.posOnly) }),
			getter("co_qualname", func(t *object.Thread, c *Code) Value { return t.Str(c.qualName) }),
			codeAttr("co_varnames", func(t *object.Thread, c *Code) Value { return t.Strs(c.varNames()...) }),
		},
	}
}

// codeAttr declares an attribute that is known only once the code is compiled.
func codeAttr(name string, get func(*object.Thread, *Code) Value) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self Value) (Value, error) {
		c := object.As[Code](self)
		if err := c.prepare(); err != nil {
			return Value{}, err
		}
		return get(t, c), t.Spend(c.nodes)
	}}
}

func (c *Code) flags() int {
	flags := c.extraFlags | int(c.unit.Tree.Future) | [...]int{plainGenerator: 0x20, coroutine: 0x80, asyncGenerator: 0x200}[c.kind]
	for flag, set := range map[int]bool{
		flagFunction: c.scope.Kind != ast.ModuleScope && c.scope.Kind != ast.ClassScope,
		flagVarArgs:  c.params.varArgs, flagVarKeywords: c.params.varKw,
		flagNested: strings.Contains(c.scope.QualName, "<locals>"),
	} {
		if set {
			flags |= flag
		}
	}
	return flags
}

func (c *Code) slotNames(keep func(int, ast.Slot) bool) (names []string) {
	for i, slot := range c.scope.Slots {
		if keep(i, slot) {
			names = append(names, slot.Name)
		}
	}
	return names
}

func (c *Code) varNames() []string {
	count := c.params.count()
	return c.slotNames(func(i int, s ast.Slot) bool { return i < count || !s.Cell })
}

// walk visits the nodes of the code's own scope, in the order of the source.
func (c *Code) walk(visit func(ast.Node)) {
	var descend func(ast.Node)
	descend = func(n ast.Node) {
		switch n.(type) {
		case *ast.FunctionDef, *ast.Lambda, *ast.ClassDef, *ast.GeneratorExp:
		default:
			ast.Children(n, descend)
		}
		visit(n)
	}
	_ = c.m.t.OnSpareStack(func() error { ast.Children(c.node, descend); return nil }) // The thread keeps a stop.
}

func codeNames(t *object.Thread, c *Code) Value {
	var names []string
	seen := map[string]bool{"": true}
	c.walk(func(n ast.Node) {
		name := ""
		if attr, ok := n.(*ast.Attribute); ok {
			name = attr.Mangled
		} else if v, ok := n.(*ast.Name); ok && v.Binding.Kind != ast.Local && v.Binding.Kind != ast.Cell {
			name = v.Binding.Name
		}
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	})
	return t.Strs(names...)
}

// codeConsts lists a function's docstring or None, the literals, and the nested code objects.
func codeConsts(t *object.Thread, self Value) (Value, error) {
	c := object.As[Code](self)
	if err := c.prepare(); err != nil {
		return Value{}, err
	}
	var values []Value
	if c.scope.Kind != ast.ModuleScope {
		doc, err := c.doc(t)
		if err != nil {
			return Value{}, err
		}
		values = append(values, doc)
	}
	seen, builder := map[any]bool{nil: len(values) > 0 && values[0].IsNone()}, compiler{code: c, t: t}
	c.walk(func(n ast.Node) {
		if k, ok := n.(*ast.Constant); ok {
			if _, isTuple := k.Value.([]any); !isTuple && !seen[k.Value] {
				seen[k.Value], values = true, append(values, builder.literal(k.Value))
			}
		}
	})
	for _, v := range c.constants {
		if v.Type() == CodeType {
			values = append(values, v)
		}
	}
	return t.Tuple(values...), nil
}

func codeRepr(t *object.Thread, self Value, _ object.Args) (Value, error) {
	c := object.As[Code](self)
	return t.Sprintf(`<code object %s at %#x, file "%s", line %d>`, c.name, t.Address(self), c.filename, c.firstLine), nil
}

// eachSite returns an iterator with an item for each site, which stands in for an instruction.
func eachSite(t *object.Thread, self Value, item func(at int, span ast.Span) Value) (Value, error) {
	c, items := object.As[Code](self), t.NewList()
	err := c.prepare()
	for i := 0; i < len(c.spans) && err == nil; i++ {
		err = items.Append(t, item(i, c.spans[i]))
	}
	if err != nil {
		return Value{}, err
	}
	return t.Iter(items.Value())
}

func codePositions(t *object.Thread, self Value, _ object.Args) (Value, error) {
	return eachSite(t, self, func(_ int, s ast.Span) Value {
		if s.Col < 0 {
			return t.Tuple(object.Int(s.Line), object.Int(s.EndLine), object.None, object.None)
		}
		return t.Tuple(object.Int(s.Line), object.Int(s.EndLine), object.Int(s.Col), object.Int(s.EndCol))
	})
}

func codeLines(t *object.Thread, self Value, _ object.Args) (Value, error) {
	return eachSite(t, self, func(at int, s ast.Span) Value {
		return t.Tuple(object.Int(2*at), object.Int(2*at+2), object.Int(s.Line))
	})
}

const replaceParams = "*, co_name=?, co_qualname=?, co_filename=?, co_firstlineno=?, co_flags=?, **changes"

func codeReplace(t *object.Thread, self Value, args object.Args) (_ Value, err error) {
	old := object.As[Code](self)
	if err := old.prepare(); err != nil {
		return Value{}, err
	}
	c := old.m.newCode(old.unit, new(*old.outline))
	c.edited = true
	for i, field := range [...]*string{&c.name, &c.qualName, &c.filename} {
		if args[i].Present() && err == nil {
			*field, err = t.ToText(args[i], "replace() argument")
		}
	}
	flags := old.flags()
	for i, field := range [...]*int{&c.firstLine, &flags} {
		if args[3+i].Present() && err == nil {
			*field, err = t.ToInt(args[3+i])
		}
	}
	if err == nil && (args[5].Present() || (flags^old.flags())&^flagIterableCoroutine != 0) {
		err = t.Raise(object.NotImplementedError, "code objects have no bytecode in gopy: only their names, file name and first line can be replaced")
	}
	c.extraFlags = flags & flagIterableCoroutine
	return c.Value(), err
}
