package check

// This file learns what a script defines, and how it could define more out of sight.

import (
	"maps"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/object"
)

// A variable is all the bindings of one name: the global ones, or those of every function together.
type variable struct {
	bindings int
	// updates counts the augmented assignments among them, which need another to come first.
	updates int
	// module is what all of them import, and attribute what they take from it; or module is "".
	module, attribute string
	// loads counts its uses, and misuses those that fail, or make no sense, on a coroutine.
	loads, misuses int
}

func (v *variable) isDefined() bool { return v.bindings > v.updates }

type survey struct {
	globals, locals map[string]*variable
	inClasses       map[string]bool
	stars           []*ast.ImportFrom
	// touched has the attributes that the script sets or asks about, on any object.
	touched map[string]bool
	// flags are variables that hold the answer to a probe.
	flags map[string]bool
	tries map[*ast.Try]guard
	// anyName and anyAttribute say that the script can make them by other means.
	anyName, anyAttribute bool
	// prepares says that a metaclass may put names in the body of a class.
	prepares bool
}

// variableBytes covers a variable and its place in a map.
const variableBytes = 160

// maxImportBytes bounds the name of an import that is followed, since each use of it reads the name again.
const maxImportBytes = 1024

// These reach a namespace as an object.
var (
	nameMakers      = strings.Fields("globals locals vars exec eval __builtins__ builtins __main__ f_globals f_locals __globals__ global_enum _convert_ install")
	attributeMakers = strings.Fields("setattr __setattr__ __dict__ vars exec patch")
)

func (c *checker) takeSurvey() {
	c.survey = survey{
		globals: map[string]*variable{}, locals: map[string]*variable{}, inClasses: map[string]bool{},
		touched: map[string]bool{}, flags: map[string]bool{}, tries: map[*ast.Try]guard{},
	}
	c.walk(c.tree, place{}, c.note)
	c.walk(c.tree, place{}, c.noteLoad)
}

func (c *checker) variable(b ast.Binding) *variable {
	table := c.globals
	if b.Kind == ast.Local || b.Kind == ast.Cell || b.Kind == ast.ClassCell {
		table = c.locals
	}
	if table[b.Name] == nil {
		c.proceed(c.t.Charge(variableBytes))
		table[b.Name] = &variable{}
	}
	return table[b.Name]
}

// bind notes a binding, which is an import if module is not "".
func (c *checker) bind(b ast.Binding, at place, module, attribute string) {
	if b.Name == "" {
		return
	} else if b.Kind == ast.Namespace && at.inClass() {
		c.inClasses[b.Name] = true
		return
	}
	v := c.variable(b)
	if v.bindings++; len(module)+len(attribute) > maxImportBytes || v.bindings > 1 && (v.module != module || v.attribute != attribute) {
		module, attribute = "", ""
	}
	v.module, v.attribute = module, attribute
}

// bindingOf returns what a node that is no import binds, which may have no name.
func bindingOf(n ast.Node) (b ast.Binding) {
	switch n := n.(type) {
	case *ast.Name:
		if n.Ctx != ast.Load {
			return n.Binding
		}
	case *ast.Arg:
		return ast.Binding{Name: n.Mangled, Kind: ast.Local}
	case *ast.FunctionDef:
		return n.Binding
	case *ast.ClassDef:
		return n.Binding
	case *ast.ExceptHandler:
		return n.Binding
	case *ast.MatchAs:
		return n.Binding
	case *ast.MatchStar:
		return n.Binding
	case *ast.MatchMapping:
		return n.Binding
	}
	return b
}

func (c *checker) note(n ast.Node, at place) {
	c.bind(bindingOf(n), at, "", "")
	switch n := n.(type) {
	case *ast.Attribute:
		c.touched[n.Attr] = c.touched[n.Attr] || n.Ctx != ast.Load
	case *ast.Call:
		if name := lastName(n.Func); (name == "hasattr" || name == "getattr") && len(n.Args) > 1 {
			if constant, ok := n.Args[1].(*ast.Constant); ok {
				text, _ := constant.Value.(string)
				c.touched[text] = true
			}
		}
	case *ast.AugAssign:
		if name, ok := n.Target.(*ast.Name); ok && !at.inClass() {
			c.variable(name.Binding).updates++
		}
	case *ast.Keyword:
		c.prepares = c.prepares || n.Arg == "metaclass"
	case *ast.Assign:
		c.noteFlag(n.Targets[0], n.Value, at)
	case *ast.AnnAssign:
		c.noteFlag(n.Target, n.Value, at)
	case *ast.Import:
		c.noteImport(n, at)
	case *ast.ImportFrom:
		c.noteImportFrom(n, at)
	}
	names, attributes := reachesNamespace(n, at.parent)
	c.anyName, c.anyAttribute = c.anyName || names, c.anyAttribute || attributes
}

// noteLoad needs the bindings to be known.
func (c *checker) noteLoad(n ast.Node, at place) {
	if name, ok := n.(*ast.Name); ok && name.Ctx == ast.Load {
		v := c.variable(name.Binding)
		if v.loads++; c.misuses(name, at.parent) {
			v.misuses++
		}
	}
}

// reachesNamespace reports whether n may be a way to set variables, or attributes of a module, by a computed name.
func reachesNamespace(n, parent ast.Node) (names, attributes bool) {
	name := lastName(n)
	if alias, ok := n.(*ast.Alias); ok {
		name = alias.Name
	}
	if call, ok := parent.(*ast.Call); ok && call.Func == n {
		switch {
		case len(call.Args) > 0 && slices.Contains([]string{"self", "cls"}, lastName(call.Args[0])):
			return false, false
		case len(call.Args) > 0 && name == "vars":
			return false, true
		case len(call.Args) > 1 && (name == "exec" || name == "eval"): // The code has a namespace of its own, unless that is None.
			_, isNone := call.Args[1].(*ast.Constant)
			return isNone, isNone
		}
	} else if _, isVariable := n.(*ast.Name); isVariable && (name == "vars" || name == "locals" || name == "patch" || name == "install") {
		return false, false // These are common names of variables.
	}
	if dotted, ok := n.(*ast.Attribute); ok && name == "modules" && lastName(dotted.Value) == "sys" {
		return true, true
	}
	return name != "" && slices.Contains(nameMakers, name), name != "" && slices.Contains(attributeMakers, name)
}

func (c *checker) noteFlag(target, value ast.Expr, at place) {
	if value == nil || lastName(target) == "" {
		return
	}
	_, isConstant := value.(*ast.Constant)
	if isConstant && at.guard&ofAbsence != 0 || !isConstant && c.isProbe(value) {
		c.flags[lastName(target)] = true
	}
}

func (c *checker) noteImport(n *ast.Import, at place) {
	for _, alias := range n.Names {
		module := alias.Name
		if alias.AsName == "" {
			module, _, _ = strings.Cut(module, ".")
		}
		c.bind(alias.Binding, at, module, "")
	}
}

func (c *checker) noteImportFrom(n *ast.ImportFrom, at place) {
	module := n.Module
	if n.Level > 0 {
		module = ""
	}
	isOurs := modules.Has(module)
	for _, alias := range n.Names {
		if alias.Name == "*" {
			c.stars = append(c.stars, n)
			continue
		}
		c.bind(alias.Binding, at, module, alias.Name)
		if !isOurs && !strings.ContainsFunc(alias.Name, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
			c.flags[alias.Binding.Name] = true // Such as compat.PY2.
		}
	}
}

// expandStars binds what "import *" does.
func (c *checker) expandStars() {
	for _, n := range c.stars {
		var module object.Value
		if n.Level == 0 {
			module = c.module(n.Module)
		}
		if module.Absent() || module.Module().Dict(c.t).GetStr(c.t, "__getattr__").Present() {
			c.anyName = true
			continue
		}
		for _, name := range c.keys(module.Module().Dict(c.t)) {
			c.bind(ast.Binding{Name: name, Kind: ast.Global}, place{}, n.Module, name)
		}
	}
}

func (c *checker) keys(d *object.Dict) (names []string) {
	for key := range d.All() {
		if key.Str() != nil {
			names = append(names, key.Str().String())
		}
	}
	c.proceed(c.t.Spend(len(names)))
	return names
}

// A history is what the functions of a session's earlier snippets may yet define.
type history struct {
	names   map[string]bool
	anyName bool
}

// maxHistory is how many names a history holds before it allows any.
const maxHistory = 1000

// Remember notes what a snippet that is about to run can define later, when another calls its functions.
func Remember(t *object.Thread, tree *ast.Module) {
	h := object.State[history](t)
	if h.anyName || !strings.Contains(tree.Source, "global") && !strings.Contains(tree.Source, "builtins") {
		return
	} else if h.names == nil {
		h.names = map[string]bool{}
	}
	var look func(n ast.Node, inFunction bool)
	look = func(n ast.Node, inFunction bool) {
		switch n := n.(type) {
		case *ast.FunctionDef, *ast.Lambda:
			inFunction = true
		case *ast.GlobalStmt:
			for _, name := range n.Names {
				h.names[strings.Clone(name)] = true
			}
		case *ast.Name:
			h.anyName = h.anyName || inFunction && (n.ID == "globals" || n.ID == "builtins")
		}
		t.Owe(1)
		ast.Children(n, func(child ast.Node) { look(child, inFunction) })
	}
	if look(tree, false); len(h.names) > maxHistory {
		h.names, h.anyName = nil, true
	}
}

// defined returns the names that the script binds globally, in order.
func (c *checker) defined() []string {
	c.proceed(c.t.Spend(8 * len(c.globals)))
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.globals)), func(name string) bool { return !c.globals[name].isDefined() })
}
