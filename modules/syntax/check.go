package syntax

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
)

// contextOf returns the context of the expressions in a field, given that of their parent.
func contextOf(class, name string, parent ast.Context) ast.Context {
	switch {
	case class == "Delete":
		return ast.Del
	case name == "target" || name == "targets" || name == "optional_vars" || class == "TypeAlias" && name == "name":
		return ast.Store
	case class == "List" || class == "Tuple" || class == "Starred":
		return parent
	}
	return ast.Load
}

// check says how a node, whose children have passed, differs from any that the parser makes.
// The resolver and the evaluator rely on there being no difference.
func check(node ast.Node, s *shape, at place) string {
	v, contexts := reflect.ValueOf(node).Elem(), shapes().enums[reflect.TypeFor[ast.Context]()]
	if ctx := v.Field(s.ctx); s.ctx == 0 && at.ctx != ast.Load {
		return fmt.Sprintf("expression which can't be assigned to in %s context", contexts[at.ctx])
	} else if s.ctx != 0 && ctx.Uint() != uint64(at.ctx) {
		return fmt.Sprintf("expression must have %s context but has %s instead", contexts[at.ctx], contexts[ctx.Uint()])
	}
	for _, f := range s.fields {
		needed := slices.Contains([]string{"body", "cases", "items", "names", "targets"}, f.name)
		if list := v.Field(f.index); needed && list.Kind() == reflect.Slice && list.Len() == 0 {
			return fmt.Sprintf("empty %s on %s", f.name, s.class)
		} else if f.name == "generators" && list.Len() == 0 {
			return "comprehension with no generators"
		}
	}
	if at.name == "target" && (at.owner == "AugAssign" || at.owner == "AnnAssign") &&
		s.class != "Name" && s.class != "Attribute" && s.class != "Subscript" {
		return fmt.Sprintf("invalid node type (%s) for the target of %s", s.class, at.owner)
	}
	return checkParts(node, at)
}

func isA[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// A rule is a fault, and whether a node has it.
type rule struct {
	broken bool
	fault  string
}

func firstFault(rules ...rule) string {
	for _, r := range rules {
		if r.broken {
			return r.fault
		}
	}
	return ""
}

func checkParts(node ast.Node, at place) string {
	switch n := node.(type) {
	case *ast.AnnAssign:
		return firstFault(rule{n.Simple && !isA[*ast.Name](n.Target), "AnnAssign with simple non-Name target"})
	case *ast.Arguments:
		return firstFault(
			rule{len(n.Defaults) > len(n.PosOnlyArgs)+len(n.Args), "more positional defaults than args on arguments"},
			rule{len(n.KwDefaults) != len(n.KwOnlyArgs), "length of kwonlyargs is not the same as kw_defaults on arguments"})
	case *ast.BoolOp:
		return firstFault(rule{len(n.Values) < 2, "BoolOp with less than 2 values"})
	case *ast.Compare:
		return firstFault(
			rule{len(n.Comparators) == 0, "Compare with no comparators"},
			rule{len(n.Ops) != len(n.Comparators), "Compare has a different number of comparators and operands"})
	case *ast.Dict:
		return firstFault(rule{len(n.Keys) != len(n.Values), "Dict doesn't have the same number of keys as values"})
	case *ast.FormattedValue:
		return firstFault(
			rule{at.owner != "JoinedStr", "FormattedValue outside a JoinedStr"},
			rule{n.Conversion != -1 && !strings.ContainsRune("sra", n.Conversion), "unrecognized conversion character"},
			rule{n.FormatSpec != nil && !isA[*ast.JoinedStr](n.FormatSpec), "format_spec must be a JoinedStr"})
	case *ast.ImportFrom:
		return firstFault(rule{n.Level < 0, "Negative ImportFrom level"})
	case *ast.MatchAs:
		return firstFault(rule{n.Pattern != nil && n.Name == "", "MatchAs must specify a target name if a pattern is given"})
	case *ast.MatchClass:
		return firstFault(rule{len(n.KwdAttrs) != len(n.KwdPatterns), "MatchClass doesn't have the same number of keyword attributes as patterns"})
	case *ast.MatchMapping:
		return firstFault(rule{len(n.Keys) != len(n.Patterns), "MatchMapping doesn't have the same number of keys as patterns"})
	case *ast.MatchOr:
		return firstFault(rule{len(n.Patterns) < 2, "MatchOr requires at least 2 patterns"})
	case *ast.MatchSingleton:
		return firstFault(rule{n.Value != nil && !isA[bool](n.Value), "MatchSingleton can only contain None, True and False"})
	case *ast.MatchStar:
		return firstFault(rule{at.owner != "MatchSequence", "can't use MatchStar here"})
	case *ast.Name:
		return firstFault(rule{n.ID == "None" || n.ID == "True" || n.ID == "False", "identifier field can't represent '" + n.ID + "' constant"})
	case *ast.Raise:
		return firstFault(rule{n.Exc == nil && n.Cause != nil, "Raise with cause but no exception"})
	case *ast.Try:
		class := "Try"
		if n.Star {
			class = "TryStar"
		}
		return firstFault(
			rule{len(n.Handlers)+len(n.FinalBody) == 0, class + " has neither except handlers nor finalbody"},
			rule{len(n.Handlers) == 0 && len(n.OrElse) > 0, class + " has orelse but no except handlers"},
			rule{n.Star && slices.ContainsFunc(n.Handlers, func(h *ast.ExceptHandler) bool { return h.Type == nil }), "TryStar has a handler without a type"})
	}
	return ""
}
