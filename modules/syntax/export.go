package syntax

import (
	"math/big"
	"reflect"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// An exporter makes Python's objects. After a failure it makes only None.
type exporter struct {
	t     *object.Thread
	nodes object.Value
	known *object.Dict // What once has returned, by name.
	err   error
}

// ToPython implements eval.Trees.
func (Trees) ToPython(t *object.Thread, tree *ast.Module) (object.Value, error) {
	e := exporter{t: t, known: t.NewDict()}
	e.nodes, e.err = t.Import(nodesModule)
	body := any(tree.Body)
	if tree.Mode == ast.Eval {
		body = tree.Body[0].(*ast.ExprStmt).Value
	}
	root := e.call(rootClass(tree.Mode))
	e.set(root, "body", e.value(reflect.ValueOf(body)))
	return root, e.err
}

func (e *exporter) call(function string, args ...object.Value) object.Value {
	result := object.None
	if e.err == nil {
		result, e.err = e.t.CallMethod(e.nodes, function, args...)
	}
	return result
}

// once is call for a function of a class's name, which it asks only the first time.
func (e *exporter) once(function, class string) object.Value {
	v := e.known.GetStr(e.t, class)
	if v.Absent() {
		if v = e.call(function, e.t.Str(class)); e.err == nil {
			e.err = e.known.SetStr(e.t, class, v)
		}
	}
	return v
}

// blank returns a node that has no fields.
func (e *exporter) blank(class string) object.Value {
	sample := e.once("_blank", class)
	if e.err == nil && sample.Kind() != object.KindInstance {
		e.err = e.t.Raise(object.TypeError, "a node cannot be a %s", sample.TypeName())
	}
	if e.err != nil {
		return object.None
	}
	node := sample.Type().NewInstance(e.t)
	e.t.Push(node)
	e.err = e.t.Spend(1)
	return node
}

func (e *exporter) set(node object.Value, name string, v object.Value) {
	if e.err == nil {
		e.err = e.t.SetAttr(node, name, v)
	}
}

func (e *exporter) value(v reflect.Value) object.Value {
	if e.err != nil {
		return object.None
	}
	switch v.Kind() {
	case reflect.Interface:
		if v.NumMethod() == 0 {
			return e.constant(v.Interface())
		}
		return e.value(v.Elem())
	case reflect.Pointer:
		return e.value(v.Elem())
	case reflect.Struct:
		return e.node(v)
	case reflect.Slice:
		items := make([]object.Value, v.Len())
		for i := range items {
			items[i] = e.value(v.Index(i))
		}
		list := e.t.AdoptList(items).Value()
		e.t.Push(list)
		return list
	case reflect.Uint8:
		return e.once("_shared", shapes().enums[v.Type()][v.Uint()])
	case reflect.Int, reflect.Int32:
		return object.Int(v.Int())
	case reflect.Bool:
		if v.Bool() {
			return object.Int(1)
		}
		return object.Int(0)
	case reflect.String:
		if v.Len() > 0 {
			return e.t.Str(v.String())
		}
	}
	return object.None
}

func (e *exporter) node(v reflect.Value) object.Value {
	variants := shapes().byType[v.Type()]
	s := variants[len(variants)-1]
	if s.flag != 0 && !v.Field(s.flag).Bool() {
		s = variants[0]
	}
	node := e.blank(s.class)
	defer e.t.Release(e.t.Mark())
	for _, f := range s.fields {
		e.set(node, f.name, e.value(v.Field(f.index)))
	}
	if s.located {
		for i, name := range spanNames() {
			e.set(node, name, object.Int(v.Field(0).Field(i).Int()))
		}
	}
	return node
}

// constant converts the values that the parser makes.
func (e *exporter) constant(value any) object.Value {
	switch v := value.(type) {
	case bool:
		return object.Bool(v)
	case int64:
		return object.Int(v)
	case *big.Int:
		return e.t.BigInt(v)
	case float64:
		return object.Float(v)
	case complex128:
		return e.t.NewComplex(object.ComplexType, v)
	case string:
		return e.t.Str(v)
	case ast.Bytes:
		return e.t.Bytes(string(v))
	case ast.Ellipsis:
		return object.Ellipsis
	}
	return object.None
}
