package parser

import (
	"fmt"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

const msgExpectedColon = "expected ':'"

// statementsUntil parses statements up to a token that it does not consume.
func (p *parser) statementsUntil(end lexer.Kind) []ast.Stmt {
	mark := p.stmts.mark()
	for !p.at(end) {
		if s := p.compoundStatement(); s != nil {
			p.stmts.push(s)
		} else {
			p.simpleStatements()
			p.nextLine()
		}
	}
	return p.stmts.take(mark)
}

// compoundStatement returns nil if no compound statement starts here.
func (p *parser) compoundStatement() ast.Stmt {
	kind := p.tok.Kind
	if kind == lexer.Async {
		if kind = p.peek(1); kind != lexer.Def && kind != lexer.For && kind != lexer.With {
			p.next()
			p.fail()
		}
	}
	switch kind {
	case lexer.If:
		return p.ifStatement("'if' statement")
	case lexer.While:
		return p.whileStatement()
	case lexer.For:
		return p.forStatement()
	case lexer.Try:
		return p.tryStatement()
	case lexer.With:
		return p.withStatement()
	case lexer.Def:
		return p.functionDef(nil)
	case lexer.Class:
		return p.classDef(nil)
	case lexer.At:
		return p.decorated()
	case lexer.Name:
		if p.atWord("match") && p.atMatchStatement() {
			return p.matchStatement()
		}
	}
	return nil
}

// colon consumes the colon that ends a header.
func (p *parser) colon() {
	if p.at(lexer.Newline) {
		p.failHere(msgExpectedColon)
	}
	p.expect(lexer.Colon)
}

// forcedColon consumes a colon in a place where nothing else could stand.
func (p *parser) forcedColon() {
	if !p.accept(lexer.Colon) {
		p.failHere(msgExpectedColon)
	}
}

// block parses what follows the colon of the header that starts at owner.
func (p *parser) block(what string, owner ast.Span) []ast.Stmt {
	if !p.at(lexer.Newline) {
		mark := p.stmts.mark()
		p.simpleStatements()
		p.nextLine()
		return p.stmts.take(mark)
	}
	p.indent(what, owner)
	p.descend()
	body := p.statementsUntil(lexer.Dedent)
	p.depth--
	p.skip()
	return body
}

// indent consumes the Newline and the Indent that open a block.
func (p *parser) indent(what string, owner ast.Span) {
	p.expect(lexer.Newline)
	if !p.at(lexer.Indent) {
		p.checkLexer()
		panic(&failure{
			kind: ast.IndentationError, span: p.spanHere(),
			msg: fmt.Sprintf("expected an indented block after %s on line %d", what, owner.Line),
		})
	}
	p.skip()
}

// clause parses an optional clause that is a keyword, a colon and a block.
func (p *parser) clause(keyword lexer.Kind, what string) []ast.Stmt {
	start := p.tok.Span
	if !p.accept(keyword) {
		return nil
	}
	p.forcedColon()
	return p.block(what, start)
}

func (p *parser) elseClause() []ast.Stmt { return p.clause(lexer.Else, "'else' statement") }

func (p *parser) ifStatement(what string) ast.Stmt {
	start := p.tok.Span
	p.next()
	n := p.ifs.New(ast.If{Test: p.namedExpression()})
	p.colon()
	n.Body = p.block(what, start)
	if p.at(lexer.Elif) {
		p.descend()
		n.OrElse = []ast.Stmt{p.ifStatement("'elif' statement")}
		p.depth--
	} else {
		n.OrElse = p.elseClause()
	}
	n.Span = p.from(start)
	return n
}

func (p *parser) whileStatement() ast.Stmt {
	start := p.tok.Span
	p.next()
	n := &ast.While{Test: p.namedExpression()}
	p.colon()
	n.Body = p.block("'while' statement", start)
	n.OrElse = p.elseClause()
	n.Span = p.from(start)
	return n
}

func (p *parser) forStatement() ast.Stmt {
	start := p.tok.Span
	n := &ast.For{Async: p.accept(lexer.Async)}
	p.next()
	n.Target = p.loopTarget(false)
	n.Iter = p.starExpressions()
	p.colon()
	n.Body = p.block("'for' statement", start)
	n.OrElse = p.elseClause()
	n.Span = p.from(start)
	return n
}

func (p *parser) withStatement() ast.Stmt {
	start := p.tok.Span
	n := &ast.With{Async: p.accept(lexer.Async)}
	p.next()
	parenthesized := p.atParenthesizedItems()
	if parenthesized {
		p.next()
	}
	for {
		item := &ast.WithItem{ContextExpr: p.expression()}
		if p.accept(lexer.As) {
			item.OptionalVars = p.store(p.starExpression())
		}
		n.Items = append(n.Items, item)
		if !p.accept(lexer.Comma) || parenthesized && p.at(lexer.RParen) {
			break
		}
	}
	if parenthesized {
		p.expect(lexer.RParen)
	}
	p.colon()
	n.Body = p.block("'with' statement", start)
	n.Span = p.from(start)
	return n
}

// atParenthesizedItems reports whether a parenthesis opens the items of a with
// statement, rather than its first expression.
func (p *parser) atParenthesizedItems() bool {
	if !p.at(lexer.LParen) || p.peek(1) == lexer.RParen {
		return false
	}
	inLambda := false // where a star starts a parameter
	for i := p.index + 1; i < len(p.tokens)-1; i++ {
		t := &p.tokens[i]
		if t.Level == 0 {
			return p.tokens[i+1].Kind == lexer.Colon
		}
		if t.Level > 1 {
			continue
		}
		switch t.Kind {
		case lexer.As:
			return true
		case lexer.For, lexer.Walrus, lexer.Yield:
			return false
		case lexer.Lambda, lexer.Colon:
			inLambda = t.Kind == lexer.Lambda
		case lexer.Star:
			if before := p.tokens[i-1].Kind; !inLambda && (before == lexer.Comma || before == lexer.LParen) {
				return false
			}
		}
	}
	return false
}

func (p *parser) tryStatement() ast.Stmt {
	start := p.tok.Span
	n := &ast.Try{Body: p.clause(lexer.Try, "'try' statement")}
	if !p.at(lexer.Except) && !p.at(lexer.Finally) {
		p.failHere("expected 'except' or 'finally' block")
	}
	n.Star = p.at(lexer.Except) && p.peek(1) == lexer.Star
	for p.at(lexer.Except) {
		n.Handlers = append(n.Handlers, p.exceptHandler(n.Star))
	}
	n.OrElse = p.elseClause()
	n.FinalBody = p.clause(lexer.Finally, "'finally' statement")
	n.Span = p.from(start)
	return n
}

func (p *parser) exceptHandler(wantStar bool) *ast.ExceptHandler {
	start, what := p.tok.Span, "'except' statement"
	p.next()
	star := p.accept(lexer.Star)
	keyword := p.from(start)
	n := &ast.ExceptHandler{}
	if !p.at(lexer.Colon) && !p.at(lexer.Newline) {
		n.Type = p.expression()
		if p.at(lexer.Comma) {
			p.diagnoseExceptionTypes(n.Type)
		}
		if p.accept(lexer.As) {
			n.Name = p.identifier()
		}
	}
	if star {
		if what = "'except*' statement"; n.Type == nil {
			p.failHere("expected one or more exception types")
		}
	}
	p.colon()
	if star != wantStar {
		p.failAt(keyword, "cannot have both 'except' and 'except*' on the same 'try'")
	}
	n.Body = p.block(what, start)
	n.Span = p.from(start)
	return n
}

func (p *parser) diagnoseExceptionTypes(first ast.Expr) {
	p.attempt(func() {
		p.next()
		p.tupleOf((*parser).expression)
		if p.accept(lexer.As) {
			p.identifier()
		}
		p.require(lexer.Colon)
		p.failFrom(first.Pos(), "multiple exception types must be parenthesized")
	})
}
