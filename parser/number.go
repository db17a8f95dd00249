package parser

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/substr"
)

const defaultMaxDigits = 4300

// number returns the value of the current token, which the lexer has validated.
func (p *parser) number() any {
	text := p.text(p.tok)
	if len(text) == 1 {
		return int64(text[0] - '0')
	}
	text = p.replace(text, "_", "")
	switch text[1] | 0x20 {
	case 'x':
		return p.integer(text[2:], 16)
	case 'o':
		return p.integer(text[2:], 8)
	case 'b':
		return p.integer(text[2:], 2)
	}
	if last := len(text) - 1; text[last]|0x20 == 'j' {
		return complex(0, p.float(text[:last]))
	}
	if strings.Contains(text, ".") || strings.Contains(text, "e") || strings.Contains(text, "E") { // ContainsAny is slow on long text.
		return p.float(text)
	}
	return p.integer(text, 10)
}

func (p *parser) float(text string) float64 {
	scanner := numfmt.NewScanner(p.meter)
	f := scanner.Decimal(text)
	p.check(scanner.Err)
	return f
}

func (p *parser) integer(digits string, base int) any {
	significant, err := substr.TrimLeft(p.meter, digits, "0")
	if p.check(err); len(significant) < 64 {
		if n, err := strconv.ParseInt(cmp.Or(significant, "0"), base, 64); err == nil {
			return n
		}
	}
	limit := p.MaxDigits
	if limit == 0 {
		limit = defaultMaxDigits
	}
	if base == 10 && limit > 0 && len(digits) > limit {
		p.reject(ast.Span{Line: p.tok.Line, Col: -1, EndLine: p.tok.Line, EndCol: -1},
			"Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
				"use sys.set_int_max_str_digits() to increase the limit - "+
				"Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", limit, len(digits))
	}
	n, err := bigint.Parse(p.meter, digits, base)
	p.check(err)
	return n
}
