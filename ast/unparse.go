package ast

import (
	"slices"
	"strings"
)

// How tightly an expression binds, from the loosest.
const (
	levelTuple = iota
	levelTest
	levelOr
	levelAnd
	levelNot
	levelCompare
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelTerm
	levelFactor
	levelPower
	levelAwait
	levelAtom
)

// Unparse returns the text that CPython keeps of an annotation under
// "from __future__ import annotations".
func Unparse(e Expr) string { return unparse(e, levelTest) }

func unparse(e Expr, level int) string {
	var w writer
	w.expr(e, level)
	return w.String()
}

type writer struct{ strings.Builder }

func levelOf(e Expr) int {
	switch n := e.(type) {
	case *Tuple:
		if len(n.Elts) > 0 {
			return levelTuple
		}
	case *NamedExpr:
		return levelTuple
	case *Lambda, *IfExp:
		return levelTest
	case *BoolOp:
		return [...]int{And: levelAnd, Or: levelOr}[n.Op]
	case *Compare:
		return levelCompare
	case *BinOp:
		return [...]int{
			Add: levelSum, Sub: levelSum, Mult: levelTerm, MatMult: levelTerm, Div: levelTerm, Mod: levelTerm,
			FloorDiv: levelTerm, Pow: levelPower, LShift: levelShift, RShift: levelShift,
			BitOr: levelBitOr, BitXor: levelBitXor, BitAnd: levelBitAnd,
		}[n.Op]
	case *UnaryOp:
		if n.Op == Not {
			return levelNot
		}
		return levelFactor
	case *Await:
		return levelAwait
	}
	return levelAtom
}

// expr writes e, in parentheses if it binds less tightly than level.
func (w *writer) expr(e Expr, level int) {
	own := levelOf(e)
	switch {
	case own < level:
		w.after("(", e, own)
		w.WriteString(")")
	case own < levelAtom:
		w.operation(e, own)
	default:
		w.atom(e)
	}
}

// after writes prefix and e, unless e is nil.
func (w *writer) after(prefix string, e Expr, level int) {
	if e != nil {
		w.WriteString(prefix)
		w.expr(e, level)
	}
}

func (w *writer) join(list []Expr, separator string, level int) {
	for i, e := range list {
		if i > 0 {
			w.WriteString(separator)
		}
		w.expr(e, level)
	}
}

func (w *writer) operation(e Expr, own int) {
	switch n := e.(type) {
	case *Tuple:
		if w.join(n.Elts, ", ", levelTest); len(n.Elts) == 1 {
			w.WriteString(",")
		}
	case *NamedExpr:
		w.after(n.Target.ID+" := ", n.Value, levelAtom)
	case *Lambda:
		w.lambda(n)
	case *IfExp:
		w.expr(n.Body, levelOr)
		w.after(" if ", n.Test, levelOr)
		w.after(" else ", n.OrElse, levelTest)
	case *BoolOp:
		w.join(n.Values, " "+n.Op.String()+" ", own+1)
	case *Compare:
		w.expr(n.Left, own+1)
		for i, op := range n.Ops {
			w.after(" "+op.String()+" ", n.Comparators[i], own+1)
		}
	case *BinOp:
		left, right := own, own+1
		if n.Op == Pow {
			left, right = right, left
		}
		w.expr(n.Left, left)
		w.after(" "+n.Op.String()+" ", n.Right, right)
	case *UnaryOp:
		if w.WriteString(n.Op.String()); n.Op == Not {
			w.WriteString(" ")
		}
		w.expr(n.Operand, own)
	case *Await:
		w.after("await ", n.Value, levelAtom)
	}
}

func (w *writer) atom(e Expr) {
	switch n := e.(type) {
	case *Name:
		w.WriteString(n.ID)
	case *Constant:
		w.constant(n)
	case *Attribute:
		w.expr(n.Value, levelAtom)
		if c, ok := n.Value.(*Constant); ok && strings.Trim(Repr(c.Value), "0123456789") == "" {
			w.WriteString(" ") // or the dot would join the integer
		}
		w.WriteString("." + n.Attr)
	case *Subscript:
		w.expr(n.Value, levelAtom)
		w.after("[", n.Slice, levelTuple)
		w.WriteString("]")
	case *Slice:
		w.after("", n.Lower, levelTest)
		w.WriteString(":")
		w.after("", n.Upper, levelTest)
		w.after(":", n.Step, levelTest)
	case *Starred:
		w.after("*", n.Value, levelBitOr)
	case *Call:
		w.call(n)
	case *Yield:
		w.WriteString("(yield")
		w.after(" ", n.Value, levelTest)
		w.WriteString(")")
	case *YieldFrom:
		w.after("(yield from ", n.Value, levelTest)
		w.WriteString(")")
	case *JoinedStr:
		var body writer
		body.formatted(n)
		w.WriteString("f" + Repr(body.String()))
	case *FormattedValue:
		w.formatted(n)
	default:
		w.display(e)
	}
}

func (w *writer) display(e Expr) {
	switch n := e.(type) {
	case *Tuple:
		w.WriteString("()")
	case *List:
		w.WriteString("[")
		w.join(n.Elts, ", ", levelTest)
		w.WriteString("]")
	case *Set:
		w.WriteString("{")
		if w.join(n.Elts, ", ", levelTest); len(n.Elts) == 0 {
			w.WriteString("*()")
		}
		w.WriteString("}")
	case *Dict:
		w.WriteString("{")
		separator := ""
		for i, key := range n.Keys {
			if key == nil {
				w.after(separator+"**", n.Values[i], levelBitOr)
			} else {
				w.after(separator, key, levelTest)
				w.after(": ", n.Values[i], levelTest)
			}
			separator = ", "
		}
		w.WriteString("}")
	case *ListComp:
		w.comprehension("[", n.Elt, n.Generators, "]")
	case *SetComp:
		w.comprehension("{", n.Elt, n.Generators, "}")
	case *GeneratorExp:
		w.comprehension("(", n.Elt, n.Generators, ")")
	case *DictComp:
		w.after("{", n.Key, levelTest)
		w.comprehension(": ", n.Value, n.Generators, "}")
	}
}

func (w *writer) comprehension(open string, elt Expr, generators []*Comprehension, closer string) {
	w.after(open, elt, levelTest)
	for _, g := range generators {
		if g.Async {
			w.WriteString(" async")
		}
		w.after(" for ", g.Target, levelTuple)
		w.after(" in ", g.Iter, levelOr)
		for _, test := range g.Ifs {
			w.after(" if ", test, levelOr)
		}
	}
	w.WriteString(closer)
}

func (w *writer) constant(n *Constant) {
	switch n.Value.(type) {
	case Ellipsis:
		w.WriteString("...")
	case float64, complex128:
		w.WriteString(strings.ReplaceAll(Repr(n.Value), "inf", "1e309"))
	default:
		w.WriteString(n.Kind + Repr(n.Value))
	}
}

func (w *writer) call(n *Call) {
	w.expr(n.Func, levelAtom)
	if len(n.Args) == 1 && len(n.Keywords) == 0 {
		if generator, ok := n.Args[0].(*GeneratorExp); ok {
			w.display(generator)
			return
		}
	}
	w.WriteString("(")
	w.join(n.Args, ", ", levelTest)
	for i, k := range n.Keywords {
		if i > 0 || len(n.Args) > 0 {
			w.WriteString(", ")
		}
		if k.Arg == "" {
			w.after("**", k.Value, levelTest)
		} else {
			w.after(k.Arg+"=", k.Value, levelTest)
		}
	}
	w.WriteString(")")
}

func (w *writer) lambda(n *Lambda) {
	a := n.Args
	positional := len(a.PosOnlyArgs) + len(a.Args)
	w.WriteString("lambda")
	separator := ""
	if positional > 0 {
		separator = " "
	}
	item := func(text string, value Expr) {
		w.WriteString(separator + text)
		w.after("=", value, levelTest)
		separator = ", "
	}
	for i, arg := range slices.Concat(a.PosOnlyArgs, a.Args) {
		var value Expr
		if d := i - positional + len(a.Defaults); d >= 0 {
			value = a.Defaults[d]
		}
		if item(arg.Arg, value); i+1 == len(a.PosOnlyArgs) {
			item("/", nil)
		}
	}
	if a.VarArg != nil {
		item("*"+a.VarArg.Arg, nil)
	} else if len(a.KwOnlyArgs) > 0 {
		item("*", nil)
	}
	for i, arg := range a.KwOnlyArgs {
		item(arg.Arg, a.KwDefaults[i])
	}
	if a.KwArg != nil {
		item("**"+a.KwArg.Arg, nil)
	}
	w.after(": ", n.Body, levelTest)
}

// formatted writes a part of an f-string as it stands between the quotes.
func (w *writer) formatted(e Expr) {
	switch n := e.(type) {
	case *JoinedStr:
		for _, part := range n.Values {
			w.formatted(part)
		}
	case *Constant:
		text, _ := n.Value.(string)
		w.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}"))
	case *FormattedValue:
		value := unparse(n.Value, levelOr)
		if w.WriteString("{"); strings.HasPrefix(value, "{") {
			w.WriteString(" ")
		}
		if w.WriteString(value); n.Conversion > 0 {
			w.WriteString("!" + string(n.Conversion))
		}
		if n.FormatSpec != nil {
			w.WriteString(":")
			w.formatted(n.FormatSpec)
		}
		w.WriteString("}")
	default:
		w.formatted(&FormattedValue{Value: e})
	}
}
