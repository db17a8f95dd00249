package parser

import (
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// strings parses adjacent string literals as one expression.
func (p *parser) strings() ast.Expr {
	start := p.tok.Span
	if next := p.peek(1); p.at(lexer.String) && next != lexer.String && next != lexer.FStringStart {
		return p.stringLiteral()
	}
	mark := p.exprs.mark()
	var hasBytes, hasText, formatted bool
	for p.at(lexer.String) || p.at(lexer.FStringStart) {
		if p.tick(); p.at(lexer.FStringStart) {
			p.fstring()
			hasText, formatted = true, true
			continue
		}
		literal := p.stringLiteral()
		_, isBytes := literal.Value.(ast.Bytes)
		hasBytes, hasText = hasBytes || isBytes, hasText || !isBytes
		p.exprs.push(literal)
	}
	if hasBytes && hasText {
		p.checkLexer()
		p.reject(p.tok.Span, "cannot mix bytes and nonbytes literals")
	}
	if formatted {
		return &ast.JoinedStr{Span: p.from(start), Values: p.joinedValues(mark)}
	}
	whole := concatenate(p.exprs.stack[mark:])
	p.exprs.stack = p.exprs.stack[:mark]
	return whole
}

func (p *parser) stringLiteral() *ast.Constant {
	text := p.text(p.tok)
	var raw, isBytes bool
	prefix := 0
	for ; text[prefix] != '"' && text[prefix] != '\''; prefix++ {
		raw, isBytes = raw || text[prefix]|0x20 == 'r', isBytes || text[prefix]|0x20 == 'b'
	}
	quotes := 1
	if len(text)-prefix >= 6 && text[prefix+1] == text[prefix] {
		quotes = 3
	}
	body := text[prefix+quotes : len(text)-quotes]
	if isBytes && !p.isASCII(body) {
		p.reject(p.tok.Span, "bytes can only contain ASCII literal characters")
	}
	if !raw {
		body = p.unescape(body, prefix+quotes, isBytes)
	}
	n := p.constant(p.tok.Span, nil)
	switch {
	case isBytes:
		n.Value = ast.Bytes(body)
	case p.arena == p.scratch:
		n.Value = "" // Vetting needs only the type, and this allocates nothing.
	default:
		n.Value = body
	}
	if text[0] == 'u' {
		n.Kind = "u"
	}
	p.next()
	return n
}

// concatenate folds constants, all strings or all bytes, into the first.
func concatenate(parts []ast.Expr) *ast.Constant {
	first := parts[0].(*ast.Constant)
	if len(parts) == 1 {
		return first
	}
	var b strings.Builder
	for _, part := range parts {
		switch v := part.(*ast.Constant).Value.(type) {
		case string:
			b.WriteString(v)
		case ast.Bytes:
			b.WriteString(string(v))
		}
	}
	if _, ok := first.Value.(string); ok {
		first.Value = b.String()
	} else {
		first.Value = ast.Bytes(b.String())
	}
	first.Span = between(first.Span, parts[len(parts)-1].Pos())
	return first
}

// joinedValues takes the parts pushed since mark, joining adjacent constants and
// dropping empty ones.
func (p *parser) joinedValues(mark int) []ast.Expr {
	parts := p.exprs.stack[mark:]
	p.exprs.stack = p.exprs.stack[:mark] // what is pushed back never overtakes what is read
	for len(parts) > 0 {
		n := 0
		for ; n < len(parts); n++ {
			if _, ok := parts[n].(*ast.Constant); !ok {
				break
			}
		}
		if n == 0 {
			p.exprs.push(parts[0])
		} else if text := concatenate(parts[:n]); text.Value != "" {
			p.exprs.push(text)
		}
		parts = parts[max(n, 1):]
	}
	return p.exprs.take(mark)
}
