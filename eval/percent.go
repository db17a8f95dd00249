package eval

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gopy/gopy/ast"
)

// textField matches "%%", or a field with its flags, width, precision and conversion.
var textField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%(?:%|([-+ #0]*)(\d{0,2})(?:\.(\d{0,2}))?([sra]))`)
})

// asFString returns the f-string that CPython compiles a constant format and a tuple to, if the
// format has only %s, %r and %a. That converts each value before it evaluates the next.
func (c *compiler) asFString(e *ast.BinOp) *ast.JoinedStr {
	format, isConstant := e.Left.(*ast.Constant)
	tuple, isTuple := e.Right.(*ast.Tuple)
	if e.Op != ast.Mod || !isConstant || !isTuple || len(tuple.Elts) == 0 || slices.ContainsFunc(tuple.Elts, isStarred) {
		return nil
	}
	rest, _ := format.Value.(string)
	joined, values := &ast.JoinedStr{Span: e.Span}, tuple.Elts
	literal := func(text string) ast.Expr { return &ast.Constant{Span: e.Span, Value: text} }
	for rest != "" {
		c.count()
		if before, _, _ := strings.Cut(rest, "%"); before != "" {
			joined.Values, rest = append(joined.Values, literal(before)), rest[len(before):]
			continue
		}
		match := textField().FindStringSubmatch(rest[:min(len(rest), 32)])
		if match == nil || match[0] != "%%" && len(values) == 0 {
			return nil
		}
		if rest = rest[len(match[0]):]; match[0] == "%%" {
			joined.Values = append(joined.Values, literal("%"))
			continue
		}
		field, spec := &ast.FormattedValue{Span: values[0].Pos(), Value: values[0], Conversion: int32(match[4][0])}, match[2]
		if spec != "" && !strings.Contains(match[1], "-") {
			spec = ">" + spec
		}
		if strings.Contains(match[0], ".") {
			spec += ".0" + match[3]
		}
		if spec != "" {
			field.FormatSpec = literal(spec)
		}
		if c.suspending[values[0]] {
			c.suspending[field] = true
		}
		joined.Values, values = append(joined.Values, field), values[1:]
	}
	if len(values) > 0 {
		return nil
	}
	return joined
}

func isStarred(e ast.Expr) bool {
	_, ok := e.(*ast.Starred)
	return ok
}
