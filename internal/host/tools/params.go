package tools

// This file reads Python's spelling of parameters and literals, and writes its names.

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/parser"
)

func parseParams(text string) (params []param, err error) {
	tree, err := parser.Parse("def f("+wtf8.Repair(text)+"\n): pass", parser.Options{}, budget.Unlimited{})
	if fault, ok := errors.AsType[*ast.Error](err); ok {
		return nil, fmt.Errorf("cannot read Params: %s", fault.Msg)
	} else if err != nil || len(tree.Body) != 1 {
		return nil, errors.New("cannot read Params: it is more than a parameter list")
	}
	list := tree.Body[0].(*ast.FunctionDef).Args
	add := func(arg *ast.Arg, kind paramKind, fallback ast.Expr) {
		p := param{name: arg.Arg, key: arg.Arg, kind: kind, optional: fallback != nil}
		if arg.Annotation != nil {
			p.annotation = ast.Unparse(arg.Annotation)
		}
		if slices.ContainsFunc(params, func(other param) bool { return other.name == p.name }) {
			err = fmt.Errorf("cannot read Params: it has %s twice", p.name)
		}
		if p.optional && ast.Unparse(fallback) != "..." {
			var whole bool
			if p.fallback, whole = Literal(fallback); !whole {
				err = fmt.Errorf("the default of %s must be a literal", p.name)
			}
			p.defaultText = ast.Unparse(fallback)
		}
		params = append(params, p)
	}
	positional := slices.Concat(list.PosOnlyArgs, list.Args)
	defaults := append(make([]ast.Expr, len(positional)-len(list.Defaults)), list.Defaults...)
	for i, arg := range positional {
		if i < len(list.PosOnlyArgs) {
			add(arg, byPlace, defaults[i])
		} else {
			add(arg, byEither, defaults[i])
		}
	}
	if list.VarArg != nil {
		add(list.VarArg, restByPlace, nil)
	}
	for i, arg := range list.KwOnlyArgs {
		add(arg, byName, list.KwDefaults[i])
	}
	if list.KwArg != nil {
		add(list.KwArg, restByName, nil)
	}
	return params, err
}

// Literal returns the value of an expression as it would cross to Go. A part that is no literal is a
// crossing.Unknown, and then the value is not whole.
func Literal(e ast.Expr) (value any, whole bool) {
	switch e := e.(type) {
	case *ast.Constant:
		switch constant := e.Value.(type) {
		case ast.Bytes:
			return []byte(constant), true
		case nil, bool, int64, *big.Int, float64, complex128, string:
			return constant, true
		}
	case *ast.UnaryOp:
		switch operand, _ := Literal(e.Operand); number := operand.(type) {
		case int64:
			if e.Op == ast.USub && number != math.MinInt64 {
				return -number, true
			}
		case float64:
			if e.Op == ast.USub {
				return -number, true
			}
		}
	case *ast.List:
		return literalItems(e.Elts)
	case *ast.Tuple:
		return literalItems(e.Elts)
	case *ast.Dict:
		return literalEntries(e)
	}
	return crossing.Unknown{}, false
}

func literalItems(elements []ast.Expr) (value any, whole bool) {
	items, whole := make([]any, len(elements)), true
	for i, e := range elements {
		if _, starred := e.(*ast.Starred); starred {
			return crossing.Unknown{}, false
		}
		var known bool
		items[i], known = Literal(e)
		whole = whole && known
	}
	return items, whole
}

func literalEntries(display *ast.Dict) (value any, whole bool) {
	entries, whole := map[string]any{}, true
	for i, e := range display.Keys {
		key, _ := Literal(e)
		name, isText := key.(string)
		if !isText {
			return crossing.Unknown{}, false
		}
		var known bool
		entries[name], known = Literal(display.Values[i])
		whole = whole && known
	}
	return entries, whole
}

// clone copies a default, which a tool may change.
func clone(value any) any {
	switch value := value.(type) {
	case []byte:
		return slices.Clone(value)
	case *big.Int:
		return new(big.Int).Set(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = clone(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(value))
		for key, item := range value {
			entries[key] = clone(item)
		}
		return entries
	}
	return value
}

// isName reports whether a script can write text as the name of a variable.
func isName(text string) bool {
	tree, err := parser.Parse(wtf8.Repair(text), parser.Options{Mode: ast.Eval}, budget.Unlimited{})
	if err != nil {
		return false
	}
	name, ok := tree.Body[0].(*ast.ExprStmt).Value.(*ast.Name)
	return ok && name.ID == text && text != "__debug__"
}

// asName returns a name for any text, with "_" for what a name cannot hold.
func asName(text string) string {
	if isName(text) {
		return text
	}
	name := strings.Map(func(r rune) rune {
		if r < 0x80 && ucd.IsIdentifierPart(r) {
			return r
		}
		return '_'
	}, text)
	if name != "" && name[0] <= '9' {
		name = "_" + name
	}
	return unusedName(name, func(name string) bool { return !isName(name) })
}

func unusedName(name string, taken func(string) bool) string {
	for taken(name) {
		name += "_"
	}
	return name
}

// Names returns a different name for each of keys, and none that is reserved. A key that is a name already keeps it.
func Names(keys []string, reserved func(name string) bool) []string {
	names, taken := make([]string, len(keys)), map[string]bool{}
	for i, key := range keys {
		if isName(key) && !taken[key] && !reserved(key) {
			names[i], taken[key] = key, true
		}
	}
	for i, key := range keys {
		if names[i] != "" {
			continue
		}
		isTaken := func(name string) bool { return taken[name] || reserved(name) }
		if names[i] = asName(key); isTaken(names[i]) {
			base := names[i] + "_"
			names[i] = base
			for n := 2; isTaken(names[i]); n++ {
				names[i] = base + strconv.Itoa(n)
			}
		}
		taken[names[i]] = true
	}
	return names
}

// nameParams names params after their keys.
func nameParams(params []param) {
	taken := map[string]bool{}
	for _, p := range params {
		taken[p.key] = true
	}
	for i := range params {
		p := &params[i]
		if p.name = asName(p.key); p.name != p.key {
			p.name = unusedName(p.name, func(name string) bool { return taken[name] })
			taken[p.name] = true
		}
	}
}

func fieldFor(fields []crossing.Field, key string) *crossing.Field {
	at := slices.IndexFunc(fields, func(f crossing.Field) bool { return f.Key == key })
	if at < 0 {
		at = slices.IndexFunc(fields, func(f crossing.Field) bool { return ucd.EqualFold(f.Key, key) })
	}
	if at < 0 {
		return nil
	}
	return &fields[at]
}
