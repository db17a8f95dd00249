package parser

import (
	"strconv"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/numfmt"
)

const defaultMaxDigits = 4300

// number returns the value of the current token, which the lexer has validated.
func (p *parser) number() any {
	text := p.text(p.tok)
	if len(text) == 1 {
		return int64(text[0] - '0')
	}
	text = strings.ReplaceAll(text, "_", "")
	switch text[1] | 0x20 {
	case 'x':
		return p.integer(text[2:], 16)
	case 'o':
		return p.integer(text[2:], 8)
	case 'b':
		return p.integer(text[2:], 2)
	}
	if last := len(text) - 1; text[last]|0x20 == 'j' {
		return complex(0, float(text[:last]))
	}
	if strings.ContainsAny(text, ".eE") {
		return float(text)
	}
	return p.integer(text, 10)
}

func float(text string) float64 {
	f := numfmt.Decimal(text)
	return f
}

func (p *parser) integer(digits string, base int) any {
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return n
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
	if err != nil {
		p.abort(err)
	}
	return n
}
