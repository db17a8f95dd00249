package scope

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/gopy/gopy/ast"
)

// captures is the set of names that a pattern binds.
type captures map[string]bool

func (r *resolver) match(n *ast.Match) {
	r.expr(n.Subject)
	for i, c := range n.Cases {
		r.pattern(c.Pattern, captures{}, c.Guard != nil || i == len(n.Cases)-1)
		r.expr(c.Guard)
		r.statements(c.Body)
	}
}

// pattern walks a pattern, which must be able to fail unless mayBeIrrefutable.
func (r *resolver) pattern(pattern ast.Pattern, bound captures, mayBeIrrefutable bool) {
	r.descend()
	switch n := pattern.(type) {
	case *ast.MatchValue:
		if _, ok := n.Value.(*ast.JoinedStr); ok {
			r.failLate(n.Span, "patterns may only match literals and attribute lookups")
		}
		r.expr(n.Value)
	case *ast.MatchSequence:
		r.sequencePattern(n, bound)
	case *ast.MatchMapping:
		r.mappingPattern(n, bound)
	case *ast.MatchClass:
		r.classPattern(n, bound)
	case *ast.MatchStar:
		r.capture(n.Name, &n.Binding, n.Span, bound)
	case *ast.MatchAs:
		switch {
		case n.Pattern != nil:
			r.pattern(n.Pattern, bound, mayBeIrrefutable)
		case mayBeIrrefutable:
		case n.Name == "":
			r.failLate(n.Span, "wildcard makes remaining patterns unreachable")
		default:
			r.failLate(n.Span, "name capture '%s' makes remaining patterns unreachable", n.Name)
		}
		r.capture(n.Name, &n.Binding, n.Span, bound)
	case *ast.MatchOr:
		r.orPattern(n, bound, mayBeIrrefutable)
	}
	r.depth--
}

func (r *resolver) subpatterns(patterns []ast.Pattern, bound captures) {
	for _, p := range patterns {
		r.pattern(p, bound, true)
	}
}

func (r *resolver) capture(name string, binding *ast.Binding, at ast.Span, bound captures) {
	if name != "" {
		r.define(name, isAssigned, binding, at)
		r.addCapture(name, at, bound)
	}
}

func (r *resolver) addCapture(name string, at ast.Span, bound captures) {
	if r.step(); bound[name] {
		r.failLate(at, "multiple assignments to name '%s' in pattern", name)
	}
	bound[name] = true
}

func (r *resolver) orPattern(n *ast.MatchOr, bound captures, mayBeIrrefutable bool) {
	var first captures
	for i, alternative := range n.Patterns {
		names := captures{}
		r.pattern(alternative, names, mayBeIrrefutable && i == len(n.Patterns)-1)
		if i == 0 {
			first = names
		} else if !maps.Equal(names, first) {
			r.failLate(n.Span, "alternative patterns bind different names")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(first)) {
		r.addCapture(name, n.Span, bound)
	}
}

func (r *resolver) sequencePattern(n *ast.MatchSequence, bound captures) {
	seen := false
	for i, p := range n.Patterns {
		if star, ok := p.(*ast.MatchStar); ok {
			if seen {
				r.failLate(n.Span, "multiple starred names in sequence pattern")
			} else if i > maxBeforeStar && star.Name != "" {
				r.failLate(n.Span, "too many expressions in star-unpacking sequence pattern")
			}
			seen = true
		}
	}
	r.subpatterns(n.Patterns, bound)
}

func (r *resolver) classPattern(n *ast.MatchClass, bound captures) {
	seen := map[string]bool{}
	for i, name := range n.KwdAttrs {
		at := n.KwdPatterns[i].Pos()
		if r.checkAssignable(name, at); seen[name] {
			r.failLate(at, "attribute name repeated in class pattern: %s", name)
		}
		seen[name] = true
		r.step()
	}
	r.expr(n.Cls)
	r.subpatterns(n.Patterns, bound)
	r.subpatterns(n.KwdPatterns, bound)
}

func (r *resolver) mappingPattern(n *ast.MatchMapping, bound captures) {
	seen := map[any]bool{}
	for _, key := range n.Keys {
		r.expr(key)
		if _, ok := key.(*ast.Attribute); ok {
			continue
		}
		value, ok := literalValue(key)
		if !ok {
			r.failLate(n.Span, "mapping pattern keys may only match literals and attribute lookups")
			continue
		}
		identity := keyIdentity(value)
		if seen[identity] && r.late == nil {
			r.failLate(n.Span, "mapping pattern checks duplicate key (%s)", ast.Repr(value))
		}
		seen[identity] = true
	}
	r.subpatterns(n.Patterns, bound)
	r.capture(n.Rest, &n.Binding, n.Span, bound)
}

// literalValue evaluates a constant, a negated number or a complex literal.
func literalValue(e ast.Expr) (any, bool) {
	switch n := e.(type) {
	case *ast.Constant:
		_, isTuple := n.Value.([]any)
		return n.Value, !isTuple
	case *ast.UnaryOp:
		operand, _ := literalValue(n.Operand)
		switch v := operand.(type) {
		case int64:
			return -v, true
		case *big.Int:
			return new(big.Int).Neg(v), true
		case float64:
			return -v, true
		case complex128:
			return -v, true
		}
	case *ast.BinOp:
		left, _ := literalValue(n.Left)
		right, _ := literalValue(n.Right)
		imaginary, ok := right.(complex128)
		if n.Op == ast.Sub {
			imaginary = 0 - imaginary
		}
		switch v := left.(type) {
		case int64:
			return complex(float64(v), 0) + imaginary, ok
		case *big.Int:
			f, _ := v.Float64()
			return complex(f, 0) + imaginary, ok
		case float64:
			return complex(v, 0) + imaginary, ok
		}
	}
	return nil, false
}

// A wholeNumber is the hexadecimal text of a number that has no fraction.
type wholeNumber string

// keyIdentity returns Go values that are equal when the constants are equal in Python.
func keyIdentity(value any) any {
	switch v := value.(type) {
	case bool:
		if v {
			return keyIdentity(int64(1))
		}
		return keyIdentity(int64(0))
	case int64:
		return keyIdentity(big.NewInt(v))
	case *big.Int:
		return wholeNumber(v.Text(16))
	case float64:
		if v == math.Trunc(v) && !math.IsInf(v, 0) {
			whole, _ := big.NewFloat(v).Int(nil)
			return keyIdentity(whole)
		}
	case complex128:
		if imag(v) == 0 {
			return keyIdentity(real(v))
		}
	}
	return value
}
