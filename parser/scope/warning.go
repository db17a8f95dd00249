package scope

import (
	"fmt"
	"math/big"

	"github.com/gopy/gopy/ast"
)

// warningCost is the memory charged for a warning.
const warningCost = 128

func (r *resolver) warn(at ast.Span, format string, args ...any) {
	r.charge(warningCost)
	r.warnings = append(r.warnings, ast.Warning{Span: at, Msg: fmt.Sprintf(format, args...)})
}

// evidentType returns the name of the type that e plainly has, or "".
func evidentType(e ast.Expr) string {
	switch n := e.(type) {
	case *ast.Constant:
		return constantType(n.Value)
	case *ast.UnaryOp:
		if c, ok := n.Operand.(*ast.Constant); ok && n.Op != ast.Not {
			if name := constantType(c.Value); name == "int" || name == "float" || name == "complex" {
				return name
			}
		}
	case *ast.Tuple:
		return "tuple"
	case *ast.List, *ast.ListComp:
		return "list"
	case *ast.Dict, *ast.DictComp:
		return "dict"
	case *ast.Set, *ast.SetComp:
		return "set"
	case *ast.GeneratorExp:
		return "generator"
	case *ast.Lambda:
		return "function"
	case *ast.JoinedStr:
		return "str"
	}
	return ""
}

func constantType(value any) string {
	switch value.(type) {
	case bool:
		return "bool"
	case int64, *big.Int:
		return "int"
	case float64:
		return "float"
	case complex128:
		return "complex"
	case string:
		return "str"
	case ast.Bytes:
		return "bytes"
	case ast.Ellipsis:
		return "ellipsis"
	case []any:
		return "tuple"
	}
	return "NoneType"
}

// isLiteral reports whether e is a constant, a signed number or a tuple of such.
func (r *resolver) isLiteral(e ast.Expr) bool {
	r.descend()
	defer func() { r.depth-- }()
	switch n := e.(type) {
	case *ast.Constant, *ast.UnaryOp:
		return evidentType(e) != ""
	case *ast.Tuple:
		for _, elt := range n.Elts {
			if !r.isLiteral(elt) {
				return false
			}
		}
		return true
	}
	return false
}

func (r *resolver) checkIdentity(n *ast.Compare) {
	left := n.Left
	for i, op := range n.Ops {
		right := n.Comparators[i]
		if op == ast.Is || op == ast.IsNot {
			for _, operand := range [...]ast.Expr{left, right} {
				name := evidentType(operand)
				if name != "" && name != "NoneType" && name != "bool" && name != "ellipsis" && r.isLiteral(operand) {
					r.warn(n.Span, `"%s" with '%s' literal. Did you mean "%s"?`, op, name, ast.Eq+op-ast.Is)
					return
				}
			}
		}
		left = right
	}
}

func (r *resolver) checkAssertion(n *ast.Assert) {
	if test, ok := n.Test.(*ast.Tuple); ok && len(test.Elts) > 0 {
		r.warn(n.Span, "assertion is always true, perhaps remove parentheses?")
	}
}

func (r *resolver) checkCallee(callee ast.Expr) {
	if name := evidentType(callee); name != "" && name != "function" {
		r.warn(callee.Pos(), "'%s' object is not callable; perhaps you missed a comma?", name)
	}
}

func (r *resolver) checkSubscript(n *ast.Subscript) {
	if n.Ctx != ast.Load {
		return
	}
	switch name := evidentType(n.Value); name {
	case "", "dict":
	case "str", "bytes", "tuple", "list":
		if index := evidentType(n.Slice); index != "" && index != "int" && index != "bool" {
			r.warn(n.Value.Pos(), "%s indices must be integers or slices, not %s; perhaps you missed a comma?", name, index)
		}
	default:
		r.warn(n.Value.Pos(), "'%s' object is not subscriptable; perhaps you missed a comma?", name)
	}
}
