// Package syntax converts between our syntax trees and the objects of Python's ast module.
// It is not for importing from outside this module.
package syntax

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/ucd"
)

// Trees is the eval.Trees of every run.
type Trees struct{}

// nodesModule holds the Python classes.
const nodesModule = "ast._nodes"

// A shape pairs one of package ast's structs with a Python class.
type shape struct {
	class   string
	typ     reflect.Type
	flag    int // The bool field that is set for this class, if several share the struct, or 0.
	ctx     int // The field Ctx, or 0.
	located bool
	fields  []field
}

type field struct {
	name     string // In Python.
	index    int
	optional bool // It may be None or, if it is a list, hold None.
}

type grammar struct {
	byClass map[string]*shape
	byType  map[reflect.Type][]*shape // The flagged shape comes second.
	enums   map[reflect.Type][]string
}

var shapes = sync.OnceValue(func() *grammar {
	g := &grammar{byClass: map[string]*shape{}, byType: map[reflect.Type][]*shape{}, enums: map[reflect.Type][]string{
		reflect.TypeFor[ast.Context]():       strings.Fields("Load Store Del"),
		reflect.TypeFor[ast.BoolOperator]():  strings.Fields("And Or"),
		reflect.TypeFor[ast.UnaryOperator](): strings.Fields("Invert Not UAdd USub"),
		reflect.TypeFor[ast.CmpOp]():         strings.Fields("Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn"),
		reflect.TypeFor[ast.Operator]():      strings.Fields("Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv"),
	}}
	for _, node := range []any{
		ast.Alias{}, ast.AnnAssign{}, ast.Arg{}, ast.Arguments{}, ast.Assert{}, ast.Assign{}, ast.Attribute{},
		ast.AugAssign{}, ast.Await{}, ast.BinOp{}, ast.BoolOp{}, ast.Break{}, ast.Call{}, ast.ClassDef{}, ast.Compare{},
		ast.Comprehension{}, ast.Constant{}, ast.Continue{}, ast.Delete{}, ast.Dict{}, ast.DictComp{},
		ast.ExceptHandler{}, ast.ExprStmt{}, ast.For{}, ast.FormattedValue{}, ast.FunctionDef{}, ast.GeneratorExp{},
		ast.GlobalStmt{}, ast.If{}, ast.IfExp{}, ast.Import{}, ast.ImportFrom{}, ast.JoinedStr{}, ast.Keyword{},
		ast.Lambda{}, ast.List{}, ast.ListComp{}, ast.Match{}, ast.MatchAs{}, ast.MatchCase{}, ast.MatchClass{},
		ast.MatchMapping{}, ast.MatchOr{}, ast.MatchSequence{}, ast.MatchSingleton{}, ast.MatchStar{}, ast.MatchValue{},
		ast.Name{}, ast.NamedExpr{}, ast.Nonlocal{}, ast.ParamSpec{}, ast.Pass{}, ast.Raise{}, ast.Return{}, ast.Set{},
		ast.SetComp{}, ast.Slice{}, ast.Starred{}, ast.Subscript{}, ast.Try{}, ast.Tuple{}, ast.TypeAlias{},
		ast.TypeVar{}, ast.TypeVarTuple{}, ast.UnaryOp{}, ast.While{}, ast.With{}, ast.WithItem{}, ast.Yield{},
		ast.YieldFrom{},
	} {
		g.add(reflect.TypeOf(node))
	}
	return g
})

// optionalFields are those that Python's grammar marks with "?".
const optionalFields = ` Alias.AsName AnnAssign.Value Arg.Annotation Arguments.KwArg Arguments.KwDefaults
	Arguments.VarArg Assert.Msg Constant.Kind Dict.Keys ExceptHandler.Name ExceptHandler.Type FormattedValue.FormatSpec
	FunctionDef.Returns ImportFrom.Level ImportFrom.Module Keyword.Arg MatchAs.Name MatchAs.Pattern MatchCase.Guard
	MatchMapping.Rest MatchStar.Name ParamSpec.DefaultValue Raise.Cause Raise.Exc Return.Value Slice.Lower Slice.Step
	Slice.Upper TypeVar.Bound TypeVar.DefaultValue TypeVarTuple.DefaultValue WithItem.OptionalVars Yield.Value`

func (g *grammar) add(typ reflect.Type) {
	name := typ.Name()
	s := &shape{class: strings.TrimSuffix(name, "Stmt"), typ: typ, located: true}
	switch name {
	case "Alias", "Arg", "Keyword":
		s.class = pythonName(name)
	case "Arguments", "Comprehension", "MatchCase", "WithItem":
		s.class, s.located = pythonName(name), false
	}
	flag, flagIndex := "", 0
	if f, ok := typ.FieldByName("Ctx"); ok {
		s.ctx = f.Index[0]
	}
	for i := range typ.NumField() {
		switch f := typ.Field(i).Name; {
		case f == "Star" || f == "Async" && s.located:
			flag, flagIndex = f, i
		case !strings.HasSuffix(f, "Scope") && !slices.Contains([]string{"Span", "Binding", "Slots", "Mangled", "Deferred"}, f):
			s.fields = append(s.fields, field{pythonName(f), i, slices.Contains(strings.Fields(optionalFields), name+"."+f)})
		}
	}
	g.byClass[s.class], g.byType[typ] = s, []*shape{s}
	if flag != "" {
		flagged := *s
		if flagged.flag, flagged.class = flagIndex, flag+name; flag == "Star" {
			flagged.class = name + flag
		}
		g.byClass[flagged.class], g.byType[typ] = &flagged, []*shape{s, &flagged}
	}
}

func pythonName(name string) string {
	switch name {
	case "Async":
		return "is_async"
	case "AsName", "FinalBody", "ID", "KwArg", "KwOnlyArgs", "OrElse", "PosOnlyArgs", "VarArg", "WithItem":
		return ucd.ToLower(name)
	}
	var snake []rune
	for i, r := range name {
		if i > 0 && ucd.IsUpper(r) {
			snake = append(snake, '_')
		}
		snake = append(snake, ucd.SimpleLower(r))
	}
	return string(snake)
}

func rootClass(mode ast.Mode) string {
	return [...]string{ast.Exec: "Module", ast.Eval: "Expression", ast.Single: "Interactive"}[mode]
}

// spanNames are the attributes that hold the fields of an ast.Span, in order.
func spanNames() [4]string { return [4]string{"lineno", "col_offset", "end_lineno", "end_col_offset"} }
