package scope

import (
	"strings"

	"github.com/gopy/gopy/ast"
)

func (r *resolver) statements(body []ast.Stmt) {
	for _, s := range body {
		r.descend()
		r.statement(s)
		r.depth--
	}
}

func (r *resolver) statement(stmt ast.Stmt) {
	switch n := stmt.(type) {
	case *ast.ExprStmt:
		r.expr(n.Value)
	case *ast.Assign:
		r.expr(n.Value)
		r.exprs(n.Targets)
	case *ast.AugAssign:
		r.expr(n.Target)
		r.expr(n.Value)
	case *ast.AnnAssign:
		r.annotatedAssignment(n)
	case *ast.Delete:
		r.exprs(n.Targets)
	case *ast.If:
		r.expr(n.Test)
		r.statements(n.Body)
		r.statements(n.OrElse)
	case *ast.For:
		if n.Async {
			r.requireAsync(n.Span, "'async for' outside async function")
		}
		r.expr(n.Iter)
		r.expr(n.Target)
		r.loop(n.Span, n.Body, n.OrElse)
	case *ast.While:
		r.expr(n.Test)
		r.loop(n.Span, n.Body, n.OrElse)
	case *ast.Break:
		r.jump(n.Span, "'break' outside loop")
	case *ast.Continue:
		r.jump(n.Span, "'continue' not properly in loop")
	case *ast.Return:
		r.returnStatement(n)
	case *ast.With:
		r.with(n)
	case *ast.Try:
		r.try(n)
	case *ast.Match:
		r.match(n)
	case *ast.Raise:
		r.expr(n.Exc)
		r.expr(n.Cause)
	case *ast.Assert:
		r.checkAssertion(n)
		r.expr(n.Test)
		r.expr(n.Msg)
	case *ast.Import:
		r.aliases(n.Span, n.Names)
	case *ast.ImportFrom:
		r.checkFuturePlace(n)
		r.aliases(n.Span, n.Names)
	case *ast.GlobalStmt:
		r.declare(&n.Span, n.Names, isGlobal, "global")
	case *ast.Nonlocal:
		r.declare(&n.Span, n.Names, isNonlocal, "nonlocal")
	case *ast.FunctionDef:
		r.functionDef(n)
	case *ast.ClassDef:
		r.classDef(n)
	case *ast.TypeAlias:
		r.typeAlias(n)
	}
}

func (r *resolver) annotatedAssignment(n *ast.AnnAssign) {
	b := r.block
	b.scope.HasAnnotations = !b.isFunction()
	r.expr(n.Value)
	name, isName := n.Target.(*ast.Name)
	switch {
	case isName && n.Simple:
		s := r.note(name.ID, isAssigned|isAnnotated, &name.Binding)
		if s.flags&isGlobal != 0 && b.parent != nil {
			r.fail(n.Span, "annotated name '%s' can't be global", name.ID)
		} else if s.flags&isNonlocal != 0 && b.parent != nil {
			r.fail(n.Span, "annotated name '%s' can't be nonlocal", name.ID)
		}
		if n.Value != nil {
			r.checkAssignable(name.ID, name.Span)
		}
		r.checkAssignable(name.ID, n.Span)
	case isName && n.Value == nil:
		r.define(name.ID, 0, &name.Binding, n.Span)
	default:
		if attribute, ok := n.Target.(*ast.Attribute); ok && n.Value == nil {
			r.checkAssignable(attribute.Attr, n.Span)
		}
		r.expr(n.Target)
	}
	late := r.late
	if r.annotation(n.Annotation); b.isFunction() {
		r.late = late // it is never compiled
	}
}

func (r *resolver) aliases(at ast.Span, aliases []*ast.Alias) {
	for _, alias := range aliases {
		r.step()
		name := alias.AsName
		if name == "" {
			name, _, _ = strings.Cut(alias.Name, ".")
		}
		if name != "*" {
			r.define(name, isImported, &alias.Binding, at)
		} else if !r.block.is(ast.ModuleScope) {
			r.fail(alias.Span, "import * only allowed at module level")
		}
	}
}

// declare handles a global or a nonlocal statement.
func (r *resolver) declare(at *ast.Span, names []string, what flags, keyword string) {
	r.requireNames()
	for _, name := range names {
		r.step()
		mangled := r.mangle(name)
		switch before := r.block.flagsOf(mangled); {
		case before&isParameter != 0:
			r.fail(*at, "name '%s' is parameter and %s", name, keyword)
		case before&isUsed != 0:
			r.fail(*at, "name '%s' is used prior to %s declaration", name, keyword)
		case before&isAnnotated != 0:
			r.fail(*at, "annotated name '%s' can't be %s", name, keyword)
		case before&isAssigned != 0:
			r.fail(*at, "name '%s' is assigned to before %s declaration", name, keyword)
		}
		r.direct(r.symbol(r.block, mangled), what, at)
	}
}

// direct makes a symbol global or nonlocal. A name that is global anywhere is
// also global in the module's own code, which may have separate locals.
func (r *resolver) direct(s *symbol, what flags, at *ast.Span) {
	if s.flags |= what; s.directive == nil {
		s.directive = at
	}
	if what == isGlobal {
		r.symbol(r.blocks[0], s.name).flags |= isGlobal
	}
}
