package check

// This file walks the code that would run, and knows what guards each part of it.

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
)

// A guard is a set of the failures that a script is ready for.
type guard uint8

const (
	ofNames guard = 1 << iota
	ofAttributes
	ofImports
	ofCalls
	// ofAnything is a handler for every exception, which says less about what its author expects.
	ofAnything
	// ofAbsence is that of code which runs only on some systems, or only if something exists.
	ofAbsence = ofNames | ofAttributes | ofImports
)

// A place is where a node stands.
type place struct {
	guard
	// parent is nil for the root, and grandparent for its children too.
	parent, grandparent ast.Node
	scope               *ast.Scope
}

func (p place) inClass() bool { return p.scope != nil && p.scope.Kind == ast.ClassScope }

// walk visits n and all in it, apart from the annotations that are never evaluated.
func (c *checker) walk(n ast.Node, at place, visit func(ast.Node, place)) {
	if !c.proceed(c.t.Spend(1)) {
		return
	}
	visit(n, at)
	var later guard // For the children from here on.
	ast.Children(n, func(child ast.Node) {
		inner := place{at.guard | later | c.guardOf(n, child), n, at.parent, scopeOf(n, child, at.scope)}
		if !c.isUnevaluated(n, child, at) {
			c.walk(child, inner, visit)
		}
		later |= c.guardAfter(n, child)
	})
}

func scopeOf(parent, child ast.Node, outer *ast.Scope) *ast.Scope {
	_, isBody := child.(ast.Stmt)
	switch n := parent.(type) {
	case *ast.FunctionDef:
		if isBody {
			return n.Scope
		}
	case *ast.ClassDef:
		if isBody {
			return n.Scope
		}
	case *ast.Lambda:
		if child == n.Body {
			return n.Scope
		}
	}
	return outer
}

func (c *checker) isUnevaluated(parent, child ast.Node, at place) bool {
	postponed := c.tree.Future&ast.FutureAnnotations != 0
	switch n := parent.(type) {
	case *ast.Arg:
		return postponed
	case *ast.FunctionDef:
		return postponed && child == n.Returns
	case *ast.AnnAssign:
		return child == n.Annotation && (postponed || at.scope != nil && !at.inClass())
	case *ast.TypeAlias:
		return child != n.Name
	case ast.TypeParam:
		return true
	}
	return false
}

// guardOf returns what parent does to guard one of its children.
func (c *checker) guardOf(parent, child ast.Node) (g guard) {
	if !c.Snippet {
		return 0
	}
	switch n := parent.(type) {
	case *ast.Try:
		if g = c.guardOfTry(n); child.Pos().Line <= n.Body[len(n.Body)-1].Pos().EndLine {
			return g
		} else if g&ofAbsence != 0 { // A fallback, or the use of what was found.
			return ofAbsence
		}
		return 0
	case *ast.IfExp:
		if child != n.Test && c.isProbe(n.Test) {
			return ofAbsence
		}
	}
	return 0
}

func (c *checker) guardOfTry(n *ast.Try) guard {
	g, known := c.tries[n]
	if !known {
		for _, handler := range n.Handlers {
			g |= caughtBy(handler.Type)
		}
		c.tries[n] = g
	}
	return g
}

// guardAfter returns what a child does to guard those that follow it.
func (c *checker) guardAfter(parent, child ast.Node) (g guard) {
	if !c.Snippet {
		return 0
	}
	switch n := child.(type) {
	case *ast.WithItem: // As in suppress(NameError) and assertRaises(TypeError).
		if call, ok := n.ContextExpr.(*ast.Call); ok {
			for _, arg := range call.Args {
				g |= caughtBy(arg)
			}
		}
		return g
	case *ast.If:
		if (leaves(n.Body) || leaves(n.OrElse)) && c.isProbe(n.Test) {
			return ofAbsence
		}
	case *ast.Assert:
		if c.isProbe(n.Test) {
			return ofAbsence
		}
	case ast.Expr:
		switch parent.(type) {
		case *ast.If, *ast.While, *ast.BoolOp:
			if c.isProbe(n) {
				return ofAbsence
			}
		}
	}
	return 0
}

func leaves(body []ast.Stmt) bool {
	if len(body) > 0 {
		switch body[len(body)-1].(type) {
		case *ast.Return, *ast.Raise, *ast.Continue, *ast.Break:
			return true
		}
	}
	return false
}

// caughtBy returns the guard of a handler's type, which may be nil.
func caughtBy(e ast.Expr) (g guard) {
	if e == nil {
		return ofAnything
	} else if tuple, ok := e.(*ast.Tuple); ok {
		for _, each := range tuple.Elts {
			g |= caughtBy(each)
		}
		return g
	}
	switch lastName(e) {
	case "NameError":
		return ofNames
	case "AttributeError":
		return ofAttributes
	case "ImportError", "ModuleNotFoundError":
		return ofImports
	case "TypeError":
		return ofCalls
	case "Exception", "BaseException":
		return ofAnything
	}
	return 0
}

// lastName returns a name, the last part of a dotted one, or "".
func lastName(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Name:
		return n.ID
	case *ast.Attribute:
		return n.Attr
	}
	return ""
}

// probes are what a script asks in order to learn where it runs.
var probes = strings.Fields(`hasattr getattr dir find_spec TYPE_CHECKING version_info hexversion platform implementation
	builtin_module_names`)

// isProbe reports whether a condition depends on the system, on what exists, or is never true.
func (c *checker) isProbe(e ast.Node) (found bool) {
	if constant, ok := e.(*ast.Constant); ok {
		return constant.Value == false || constant.Value == int64(0)
	}
	var look func(ast.Node)
	look = func(n ast.Node) {
		name := lastName(n)
		if dotted, ok := n.(*ast.Attribute); ok && name == "name" && lastName(dotted.Value) == "os" {
			found = true
		}
		if found = found || name != "" && (c.flags[name] || slices.Contains(probes, name)); !found && c.proceed(c.t.Spend(1)) {
			ast.Children(n, look)
		}
	}
	look(e)
	return found
}
