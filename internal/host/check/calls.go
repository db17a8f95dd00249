package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/object"
)

func (c *checker) checkCall(n *ast.Call, at place) {
	tool := object.As[tools.Tool](c.resolve(n.Func).Or(object.None))
	if tool == nil || at.guard&ofCalls != 0 {
		return
	} else if dotted, ok := n.Func.(*ast.Attribute); tool.IsMethod() && (!ok || tools.HandleValue(c.resolve(dotted.Value)) == nil) {
		return
	}
	call, nodes := callOf(n)
	err := tool.Fit(c.t, call)
	if misfit, ok := errors.AsType[*tools.Misfit](err); !ok {
		c.proceed(err)
	} else if misfit.Argument >= 0 {
		c.report(nodes[misfit.Argument].Pos(), "TypeError", tool.Name()+misfit.Message, misfit.Suggestion)
	} else {
		c.report(n.Span, "TypeError", tool.Name()+misfit.Message, "")
	}
	if _, awaited := at.parent.(*ast.Await); awaited && !tool.IsAsync() {
		c.report(at.parent.Pos(), "TypeError", tool.Name()+"() is not async, so its result cannot be awaited", "")
	} else if tool.IsAsync() && c.isNeverAwaited(n, at) {
		c.report(n.Span, "RuntimeWarning", tool.Name()+"() is async, and is never awaited", "")
	}
}

// literals implements tools.Values.
type literals []ast.Expr

func (l *literals) Get(i int) (any, error) {
	value, _ := tools.Literal((*l)[i])
	return value, nil
}

// callOf returns the arguments whose parameters are known, and their nodes.
func callOf(n *ast.Call) (call *tools.Call, nodes []ast.Node) {
	var values literals
	call = &tools.Call{Values: &values}
	for _, arg := range n.Args {
		if _, call.Partial = arg.(*ast.Starred); call.Partial {
			break
		}
		values, nodes = append(values, arg), append(nodes, arg)
	}
	call.Positional = len(values)
	for _, keyword := range n.Keywords {
		if keyword.Arg == "" {
			call.Partial = true
		} else {
			values, nodes, call.Names = append(values, keyword.Value), append(nodes, keyword), append(call.Names, keyword.Arg)
		}
	}
	return call, nodes
}

// isNeverAwaited reports whether the coroutine that a call gives is dropped, or taken for its result.
func (c *checker) isNeverAwaited(n *ast.Call, at place) bool {
	switch parent := at.parent.(type) {
	case *ast.ListComp:
		if _, dropped := at.grandparent.(*ast.ExprStmt); dropped {
			return true
		}
	case *ast.Assign:
		name, ok := parent.Targets[0].(*ast.Name)
		if ok && len(parent.Targets) == 1 && !at.inClass() && !c.anyName {
			v := c.variable(name.Binding)
			return v.bindings == 1 && v.loads == v.misuses && (v.loads > 0 || !c.Lasting || !isGlobal(name.Binding))
		}
	}
	return c.misuses(n, at.parent)
}

// consumers are the built-ins that have no use for a coroutine.
var consumers = strings.Fields("all any dict enumerate float int len list max min print reversed set sorted str sum tuple zip")

// isConsumer reports whether a function is one of the consumers, and no namesake, or is a dumps.
func (c *checker) isConsumer(function ast.Expr) bool {
	name, ok := function.(*ast.Name)
	if !ok || !slices.Contains(consumers, name.ID) {
		return lastName(function) == "dumps"
	}
	return c.variable(name.Binding).bindings == 0 && c.Globals.GetStr(c.t, name.ID).Absent()
}

// misuses reports whether parent would fail on e if that were a coroutine, or would drop it or only show it.
func (c *checker) misuses(e ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ExprStmt, *ast.BinOp, *ast.FormattedValue, *ast.Starred, *ast.For, *ast.If, *ast.While, *ast.UnaryOp, *ast.AugAssign:
		return true
	case *ast.Compare:
		at := slices.Index(parent.Comparators, e)
		return at >= 0 && (parent.Ops[at] == ast.In || parent.Ops[at] == ast.NotIn)
	case *ast.Subscript:
		return parent.Value == e
	case *ast.Comprehension:
		return parent.Iter == e
	case *ast.Attribute:
		return !slices.Contains([]string{"send", "throw", "close"}, parent.Attr) && !strings.HasPrefix(parent.Attr, "cr_") && parent.Attr[0] != '_'
	case *ast.Assign:
		_, unpacks := parent.Targets[0].(*ast.Tuple)
		return unpacks && parent.Value == e
	case *ast.Call:
		return parent.Func == e || c.isConsumer(parent.Func)
	}
	return false
}
