package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// The methods in this file run only on invalid programs. Each fails with a
// specialised message, or returns for its caller to fail in the ordinary way.

// longest parses with item, or if that fails, as little as makes an expression.
func (p *parser) longest(item rule) ast.Expr {
	var e ast.Expr
	var end int
	if p.attempt(func() { e, end = item(p), p.index }) {
		for p.index < end {
			p.next()
			p.tick()
		}
		return e
	}
	return p.atom()
}

func isSoftKeyword(word string) bool {
	return word == "_" || word == "case" || word == "match" || word == "type"
}

// legacyStatement returns the name if e is "print" or "exec", and "" otherwise.
func legacyStatement(e ast.Expr) string {
	if n, ok := e.(*ast.Name); ok && (n.ID == "print" || n.ID == "exec") {
		return n.ID
	}
	return ""
}

// diagnoseAdjacent explains an expression that directly follows e, which began
// at the token with index first.
func (p *parser) diagnoseAdjacent(e ast.Expr, first int) {
	start := &p.tokens[first]
	if start == p.undiagnosed {
		return
	}
	if name := legacyStatement(e); name != "" {
		p.attempt(func() {
			p.failAt(between(e.Pos(), p.longest((*parser).starExpressions).Pos()),
				"Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name)
		})
		return
	}
	if start.Kind != lexer.Name || p.tokens[first+1].Kind != lexer.String && !isSoftKeyword(p.text(start)) {
		p.diagnoseMissingComma(e)
	}
}

func (p *parser) diagnoseMissingComma(before ast.Expr) {
	if p.tokens[p.index-1].Level == 0 {
		if name := legacyStatement(before); name != "" {
			p.diagnoseAdjacent(before, p.index-1)
		}
		return
	}
	var after ast.Expr
	for _, item := range [...]rule{(*parser).expression, (*parser).disjunction, (*parser).primary, (*parser).atom} {
		if p.attempt(func() { p.plain = true; after = item(p) }) {
			p.failAt(between(before.Pos(), after.Pos()), "invalid syntax. Perhaps you forgot a comma?")
		}
	}
}

// diagnoseNot fails at a "not" that is the operand of a tighter operator.
func (p *parser) diagnoseNot() {
	switch p.tokens[max(p.index-1, 0)].Kind {
	case lexer.Plus, lexer.Minus, lexer.Star, lexer.Slash, lexer.Percent, lexer.DoubleSlash, lexer.At, lexer.Tilde:
		p.attempt(func() {
			p.failAt(p.unary(ast.Not, precNot).Pos(), "'not' after an operator must be parenthesized")
		})
	}
	p.fail()
}

// diagnoseNamed explains a ":=" or an "=" after e, which began at the token with
// index first, in a place that takes no assignment statement.
func (p *parser) diagnoseNamed(e ast.Expr, first int) {
	start := &p.tokens[first]
	if start.Kind == lexer.Name && p.tokens[first+1].Kind == lexer.Walrus {
		return
	}
	if p.at(lexer.Walrus) {
		if p.attempt(func() { p.next(); p.longest((*parser).expression) }) {
			p.failAt(e.Pos(), "cannot use assignment expressions with %s", describe(e))
		}
		return
	}
	isName := start.Kind == lexer.Name && p.index == first+1
	if !isName && !p.looksLikeComparand(e, first) {
		return
	}
	p.attempt(func() {
		p.next()
		value := p.longest((*parser).bitwiseOr)
		switch {
		case p.at(lexer.Assign) || p.at(lexer.Walrus):
		case isName:
			p.failAt(between(e.Pos(), value.Pos()), msgMaybeEquality)
		default:
			p.failAt(e.Pos(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(e))
		}
	})
}

// looksLikeComparand reports whether e, which began at the token with index
// first, could be the left side of "==" and does not start like a target list.
func (p *parser) looksLikeComparand(e ast.Expr, first int) bool {
	start := &p.tokens[first]
	head := e
	for next := e; next != nil; {
		switch head = next; n := head.(type) {
		case *ast.BinOp:
			next = n.Left
		case *ast.Attribute:
			next = n.Value
		case *ast.Subscript:
			next = n.Value
		case *ast.Call:
			next = n.Func
		default:
			next = nil
		}
	}
	if s := head.Pos(); s.Line != start.Line || s.Col != start.Col {
		return true // it starts with a group
	}
	switch n := head.(type) {
	case *ast.List, *ast.Tuple, *ast.GeneratorExp, *ast.Starred, *ast.Yield, *ast.YieldFrom,
		*ast.Compare, *ast.BoolOp, *ast.IfExp, *ast.Lambda:
		return false
	case *ast.UnaryOp:
		return n.Op != ast.Not
	}
	return start.Kind != lexer.True && start.Kind != lexer.False && start.Kind != lexer.None
}

// describe names an expression as error messages do.
func describe(e ast.Expr) string {
	switch n := e.(type) {
	case *ast.Attribute:
		return "attribute"
	case *ast.Subscript:
		return "subscript"
	case *ast.Starred:
		return "starred"
	case *ast.Name:
		return "name"
	case *ast.List:
		return "list"
	case *ast.Tuple:
		return "tuple"
	case *ast.Lambda:
		return "lambda"
	case *ast.Call:
		return "function call"
	case *ast.GeneratorExp:
		return "generator expression"
	case *ast.Yield, *ast.YieldFrom:
		return "yield expression"
	case *ast.Await:
		return "await expression"
	case *ast.ListComp:
		return "list comprehension"
	case *ast.SetComp:
		return "set comprehension"
	case *ast.DictComp:
		return "dict comprehension"
	case *ast.Dict:
		return "dict literal"
	case *ast.Set:
		return "set display"
	case *ast.JoinedStr:
		return "f-string expression"
	case *ast.Compare:
		return "comparison"
	case *ast.IfExp:
		return "conditional expression"
	case *ast.NamedExpr:
		return "named expression"
	case *ast.Constant:
		switch n.Value {
		case nil:
			return "None"
		case true:
			return "True"
		case false:
			return "False"
		case ast.Ellipsis{}:
			return "ellipsis"
		}
		return "literal"
	}
	return "expression"
}
