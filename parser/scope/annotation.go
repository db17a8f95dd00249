package scope

import (
	"strings"

	"github.com/gopy/gopy/ast"
)

const plainAnnotation = "an annotation"

// annotation walks an annotation, which may be nil. One that is only kept as
// text is checked in a block that is then forgotten.
func (r *resolver) annotation(e ast.Expr) {
	if e == nil || r.future&ast.FutureAnnotations == 0 {
		r.element(e)
		return
	}
	blocks, uses, warnings, late := len(r.blocks), len(r.uses), len(r.warnings), r.late
	r.enterScratch(ast.TypeVariableScope)
	r.block.annotation = plainAnnotation
	r.element(e)
	r.leave()
	r.forget(blocks, uses)
	r.warnings, r.late = r.warnings[:warnings], late
}

func (r *resolver) refuseInAnnotation(at ast.Span, what string) {
	if place := r.block.annotation; place != "" {
		r.fail(at, "%s cannot be used within %s", what, place)
	}
}

// enterAnnotationScope starts one of the scopes of PEP 695, which messages call place.
func (r *resolver) enterAnnotationScope(kind ast.ScopeKind, name, place string) *ast.Scope {
	class := r.block.seenClass
	if r.block.is(ast.ClassScope) {
		class = r.block
	}
	scope := r.enter(kind, name)
	r.block.annotation, r.block.seenClass = place, class
	return scope
}

// lazy resolves an expression, which may be nil, in an annotation scope of its own.
func (r *resolver) lazy(kind ast.ScopeKind, name, place string, e ast.Expr, walk func(*resolver, ast.Expr)) *ast.Scope {
	if e == nil {
		return nil
	}
	scope := r.enterAnnotationScope(kind, name, place)
	walk(r, e)
	r.leave()
	return scope
}

func (r *resolver) typeAlias(n *ast.TypeAlias) {
	r.expr(n.Name)
	n.TypeScope = r.enterTypeParameters(n.Name.ID, n.TypeParams, false)
	n.Scope = r.lazy(ast.TypeAliasScope, n.Name.ID, "a type alias", n.Value, (*resolver).expr)
	if n.TypeScope != nil {
		r.leave()
	}
}

// enterTypeParameters starts the scope of a definition's type parameters, unless
// it has none.
func (r *resolver) enterTypeParameters(owner string, params []ast.TypeParam, ofClass bool) *ast.Scope {
	if len(params) == 0 {
		return nil
	}
	scope := r.enterAnnotationScope(ast.TypeParamsScope, "<generic parameters of "+owner+">", "the definition of a generic")
	if ofClass {
		r.block.private, r.block.mangleOnly = strings.TrimLeft(owner, "_"), map[string]bool{}
	}
	seenDefault := false
	for _, param := range params {
		name, hasDefault := r.typeParameter(param)
		if seenDefault && !hasDefault {
			r.failLate(param.Pos(), "non-default type parameter '%s' follows default type parameter", name)
		}
		seenDefault = seenDefault || hasDefault
	}
	return scope
}

func (r *resolver) typeParameter(param ast.TypeParam) (name string, hasDefault bool) {
	const kind = ast.TypeVariableScope
	switch n := param.(type) {
	case *ast.TypeVar:
		r.defineTypeParameter(n.Name, &n.Binding, n.Span)
		place := "a TypeVar bound"
		if _, ok := n.Bound.(*ast.Tuple); ok {
			place = "a TypeVar constraint"
		}
		n.BoundScope = r.lazy(kind, n.Name, place, n.Bound, (*resolver).expr)
		n.DefaultScope = r.lazy(kind, n.Name, "a TypeVar default", n.DefaultValue, (*resolver).expr)
		return n.Name, n.DefaultValue != nil
	case *ast.ParamSpec:
		r.defineTypeParameter(n.Name, &n.Binding, n.Span)
		n.DefaultScope = r.lazy(kind, n.Name, "a ParamSpec default", n.DefaultValue, (*resolver).expr)
		return n.Name, n.DefaultValue != nil
	case *ast.TypeVarTuple:
		r.defineTypeParameter(n.Name, &n.Binding, n.Span)
		n.DefaultScope = r.lazy(kind, n.Name, "a TypeVarTuple default", n.DefaultValue, (*resolver).element)
		return n.Name, n.DefaultValue != nil
	}
	return "", false
}

func (r *resolver) defineTypeParameter(name string, binding *ast.Binding, at ast.Span) {
	r.step()
	if r.block.mangleOnly != nil {
		r.block.mangleOnly[name] = true
	}
	if r.block.flagsOf(r.mangle(name))&isTypeParameter != 0 {
		r.fail(at, "duplicate type parameter '%s'", name)
	}
	if name == classDictName {
		r.fail(at, "reserved name '%s' cannot be used for type parameter", name)
	}
	r.define(name, isAssigned|isTypeParameter, binding, at)
}
