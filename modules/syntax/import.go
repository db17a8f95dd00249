package syntax

import (
	"math"
	"reflect"
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// An importer reads Python's objects, which may be anything, shared or cyclic.
type importer struct {
	t       *object.Thread
	nodes   object.Value
	tree    *ast.Module
	depth   int
	classes map[*object.Type]string // What classOf has found.
}

// maxKnownClasses is room for all the classes of the ast module.
const maxKnownClasses = 128

// A place is the field that a value is read for.
type place struct {
	owner, name string
	optional    bool
	listed      bool        // The field is a list.
	ctx         ast.Context // What an expression there must have.
}

// FromPython implements eval.Trees.
func (Trees) FromPython(t *object.Thread, v object.Value, mode ast.Mode) (*ast.Module, error) {
	nodes, err := t.Import(nodesModule)
	if err != nil {
		return nil, err
	}
	tree := &ast.Module{Mode: mode}
	r := importer{t: t, nodes: nodes, tree: tree, classes: map[*object.Type]string{}}
	class, err := r.classOf(v)
	if err != nil || class == "" {
		return nil, err
	}
	if class != rootClass(mode) {
		return nil, t.Raise(object.TypeError, "expected %s node, got %s", rootClass(mode), v.TypeName())
	}
	if mode != ast.Eval {
		return tree, r.field(v, reflect.ValueOf(&tree.Body).Elem(), place{owner: class, name: "body"})
	}
	only := &ast.ExprStmt{}
	if err := r.field(v, reflect.ValueOf(&only.Value).Elem(), place{owner: class, name: "body"}); err != nil {
		return nil, err
	}
	only.Span, tree.Body = only.Value.Pos(), []ast.Stmt{only}
	return tree, nil
}

// classOf names the class of the ast module that v is an instance of, if any.
func (r *importer) classOf(v object.Value) (string, error) {
	typ := v.Type()
	if class, ok := r.classes[typ]; ok {
		return class, nil
	}
	name, err := r.t.CallMethod(r.nodes, "_class_name", v)
	if err != nil {
		return "", err
	}
	class, err := r.t.ToText(name, "a node's class name")
	if err == nil && len(r.classes) < maxKnownClasses {
		r.classes[typ] = class
	}
	return class, err
}

func (r *importer) field(node object.Value, into reflect.Value, at place) error {
	t := r.t
	defer t.Drop(t.Height()) // The charges stay, as the tree does.
	v, err := t.OptionalAttr(node, at.name)
	isList := into.Kind() == reflect.Slice
	switch {
	case err != nil || v.Absent() && (at.optional || isList):
		return err
	case v.Absent():
		return t.Raise(object.TypeError, "required field \"%s\" missing from %s", at.name, at.owner)
	case isList && v.List() == nil:
		return t.Raise(object.TypeError, "%s field \"%s\" must be a list, not a %s", at.owner, at.name, v.TypeName())
	}
	if t.Push(v); !isList {
		return r.value(v, into, at)
	}
	at.listed = true
	return t.Each(v, func(item object.Value) error {
		into.Grow(1)
		into.SetLen(into.Len() + 1)
		return r.value(item, into.Index(into.Len()-1), at)
	})
}

// valueBytes is about what one value of a tree takes.
const valueBytes = 64

// descend counts v as often as the tree will hold it, since each place may get a copy.
func (r *importer) descend(v object.Value) error {
	if r.depth++; r.depth > ast.MaxDepth {
		return r.t.Raise(object.RecursionError, "%s", ast.DepthError().Msg)
	}
	if err := r.t.Spend(1); err != nil {
		return err
	}
	size := valueBytes
	if v.Str() != nil || v.Bytes() != nil || v.IsInt() {
		size += r.t.SizeOf(v)
	}
	r.tree.ExtraBytes += size
	return r.t.Charge(size)
}

func (r *importer) value(v object.Value, into reflect.Value, at place) error {
	t := r.t
	defer func() { r.depth-- }()
	if err := r.descend(v); err != nil {
		return err
	}
	switch kind := into.Kind(); {
	case kind == reflect.Interface && into.NumMethod() == 0:
		constant, err := r.constant(v)
		into.Set(reflect.ValueOf(&constant).Elem())
		return err
	case kind == reflect.Bool || into.CanInt():
		return r.integer(v, into, at.optional)
	case v.IsNone() && at.optional:
	case v.IsNone() && at.listed && into.Type() == reflect.TypeFor[ast.Expr]():
		return t.Raise(object.ValueError, "None disallowed in expression list")
	case v.IsNone() && at.listed && into.Type() == reflect.TypeFor[ast.Stmt]():
		return t.Raise(object.ValueError, "None disallowed in statement list")
	case v.IsNone():
		return t.Raise(object.ValueError, "field '%s' is required for %s", at.name, at.owner)
	case kind == reflect.String && (v.Str() == nil || v.Str().String() == ""):
		return t.Raise(object.TypeError, "AST identifier must be of type str")
	case kind == reflect.String:
		into.SetString(v.Str().String())
	default:
		return r.instance(v, into, at)
	}
	return nil
}

func (r *importer) integer(v object.Value, into reflect.Value, optional bool) error {
	switch n, ok := v.AsInt64(); {
	case v.IsNone() && optional:
	case !ok || n < -1 || n > math.MaxInt32:
		return r.t.RaiseRepr(object.ValueError, "invalid integer value: %s", v)
	case into.Kind() == reflect.Bool:
		into.SetBool(n != 0)
	default:
		into.SetInt(n)
	}
	return nil
}

func (r *importer) instance(v object.Value, into reflect.Value, at place) error {
	class, err := r.classOf(v)
	if err != nil {
		return err
	}
	wanted := into.Type()
	if into.CanUint() {
		if i := slices.Index(shapes().enums[wanted], class); i >= 0 {
			into.SetUint(uint64(i))
			return nil
		}
	}
	if s := shapes().byClass[class]; s != nil {
		if node := reflect.New(s.typ); store(node, into) {
			return r.complete(v, node, s, at)
		}
	}
	if wanted.Kind() == reflect.Pointer {
		wanted = wanted.Elem()
	}
	return r.t.RaiseRepr(object.TypeError, "expected some sort of "+pythonName(wanted.Name())+", but got %s", v)
}

// store puts a node in a place, and reports whether it may stand there. Asking
// reflection whether a type implements an interface is slow, so the usual ones are asserted.
func store(node, into reflect.Value) (ok bool) {
	switch place := into.Addr().Interface().(type) {
	case *ast.Expr:
		*place, ok = node.Interface().(ast.Expr)
	case *ast.Stmt:
		*place, ok = node.Interface().(ast.Stmt)
	default:
		if ok = node.Type().AssignableTo(into.Type()); ok {
			into.Set(node)
		}
	}
	return ok
}

// complete fills a new node from v, and checks it.
func (r *importer) complete(v object.Value, node reflect.Value, s *shape, at place) error {
	if err := r.fill(v, node.Elem(), s, at.ctx); err != nil {
		return err
	}
	if fault := check(node.Interface().(ast.Node), s, at); fault != "" {
		return r.t.Raise(object.ValueError, "%s", fault)
	}
	return nil
}

func (r *importer) fill(v object.Value, node reflect.Value, s *shape, ctx ast.Context) error {
	if s.flag != 0 {
		node.Field(s.flag).SetBool(true)
	}
	for _, f := range s.fields {
		if err := r.field(v, node.Field(f.index), place{owner: s.class, name: f.name, optional: f.optional, ctx: contextOf(s.class, f.name, ctx)}); err != nil {
			return err
		}
	}
	if !s.located {
		return nil
	}
	owner, span := s.class, node.Field(0)
	switch node.Addr().Interface().(type) {
	case ast.Stmt:
		owner = "stmt"
	case ast.Expr:
		owner = "expr"
	}
	for i, name := range spanNames() {
		span.Field(i).Set(span.Field(i % 2)) // A node without an end ends where it starts.
		if err := r.field(v, span.Field(i), place{owner: owner, name: name, optional: i >= 2}); err != nil {
			return err
		}
	}
	return nil
}

func (r *importer) constant(v object.Value) (any, error) {
	switch typ := v.Type(); {
	case v.IsNone():
		return nil, nil
	case v.IsBool():
		return v.Sign() != 0, nil
	case typ == object.IntType:
		if n, ok := v.AsInt64(); ok {
			return n, nil
		}
		return v.Big(), nil
	case typ == object.FloatType:
		return v.PlainFloat(), nil
	case typ == object.ComplexType:
		return v.Complex().C, nil
	case typ == object.StrType:
		return v.Str().String(), nil
	case typ == object.BytesType:
		return ast.Bytes(v.Bytes().String()), nil
	case typ == object.EllipsisType:
		return ast.Ellipsis{}, nil
	case typ == object.TupleType:
		items := []any{}
		err := r.t.Each(v, func(item object.Value) error {
			items = append(items, nil)
			return r.value(item, reflect.ValueOf(items).Index(len(items)-1), place{})
		})
		return items, err
	}
	return nil, r.t.Raise(object.TypeError, "got an invalid type in Constant: %s", v.TypeName())
}
