package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A makeClass is a class statement.
type makeClass struct {
	code *Code
	name Value
	arguments
	typeParams expr // Nil unless the class is generic.
}

func (c *compiler) classDef(s *ast.ClassDef) expr {
	if s.TypeScope == nil {
		return c.plainClass(s)
	}
	return c.withTypeParams(s, s.TypeScope, s.TypeParams, func(c *compiler, params expr) expr {
		n := c.plainClass(s)
		n.typeParams = params
		n.nodes = append(n.nodes, operandOf(c.typingCall("generic_base", n.at, params)))
		if n.starred != nil {
			n.starred = append(n.starred, false)
		}
		return n
	})
}

func (c *compiler) plainClass(s *ast.ClassDef) *makeClass {
	return &makeClass{code: c.nested(s, s.Scope), name: c.name(s.Name), arguments: c.arguments(c.sequence(s.Bases, c.site(s)), s.Keywords)}
}

func (n *makeClass) eval(f *frame) (_ Value, err error) {
	t, height := f.t, f.t.Height()
	body := f.define(n.code)
	if n.typeParams != nil {
		if body.more().typeParams, err = n.typeParams.eval(f); err != nil {
			return Value{}, err
		}
	}
	t.Push(n.name)
	build, err := f.builtin("__build_class__")
	if err != nil {
		return Value{}, f.fail(n.at, err)
	} else if build.Absent() {
		return Value{}, f.raise(n.at, object.NameError, "__build_class__ not found")
	}
	args, names, err := n.pushNamed(f, build, height)
	if err != nil {
		return Value{}, err
	}
	f.site = n.at
	v, err := t.Apply(build, Value{}, args, names)
	t.Drop(height)
	return f.finish(n.at, v, err)
}

// A slotContent is a node for what a slot holds, which is the cell itself if it has one.
type slotContent int32

func (n slotContent) eval(f *frame) (Value, error) { return f.locals[n], nil }

// ownTypeParams is a node for the type parameters of the class whose body is running.
type ownTypeParams struct{}

func (ownTypeParams) eval(f *frame) (Value, error) {
	if f.function == nil {
		return object.EmptyTuple, nil
	}
	return f.function.more().typeParams.Or(object.EmptyTuple), nil
}

// ownNamespace is a node for its namespace.
type ownNamespace struct{}

func (ownNamespace) eval(f *frame) (Value, error) { return f.namespace.Or(f.globals.Value()), nil }

func (c *compiler) classBody(s *ast.ClassDef) block {
	scope := s.Scope
	b := block{
		c.define("__module__", c.global(ast.Binding{Name: "__name__", Kind: ast.Namespace}, 0)),
		c.define("__qualname__", &constant{c.name(scope.QualName)}),
		c.define("__firstlineno__", &constant{object.Int(c.code.firstLine)}),
	}
	if s.TypeScope != nil {
		b = append(b, c.define("__type_params__", ownTypeParams{}))
	}
	if scope.ClassDict >= 0 {
		b = append(b, step{stmt: &assignStmt{&cellVariable{slot: int(scope.ClassDict)}, ownNamespace{}}})
	}
	b = append(append(b, c.prologue(s.Body)...), c.block(s.Body)...)
	b = append(b, c.define("__static_attributes__", &constant{c.names(scope.StaticAttributes)}))
	if scope.ClassDict >= 0 {
		b = append(b, c.define("__classdictcell__", slotContent(scope.ClassDict)))
	}
	if scope.ClassCell >= 0 {
		b = append(b, c.define("__classcell__", slotContent(scope.ClassCell)), step{stmt: &returnStmt{operandOf(slotContent(scope.ClassCell))}})
	}
	return b
}

// buildClass is __build_class__.
func buildClass(t *object.Thread, _ Value, args object.Args) (Value, error) {
	body, name, keywords := object.As[Function](args[0]), args[1], args[2]
	if body == nil {
		return Value{}, t.Raise(object.TypeError, "__build_class__: func must be a function")
	}
	if name.Str() == nil {
		return Value{}, t.Raise(object.TypeError, "__build_class__: name is not a string")
	}
	written := t.Tuple(args[3:]...)
	t.Push(written)
	bases, err := resolveBases(t, written)
	if err != nil {
		return Value{}, err
	}
	meta, err := chooseMetaclass(t, bases.Tuple().Items, keywords)
	if err != nil {
		return Value{}, err
	}
	namespace, err := prepareNamespace(t, meta, name, bases, keywords)
	if err == nil {
		err = body.code.prepare()
	}
	if err != nil {
		return Value{}, err
	}
	if d := namespace.Dict(); d != nil {
		_ = d.Reserve(t, len(body.code.body)+4) // Only a saving: the body meets any shortage itself.
	}
	m := body.code.m
	f := m.acquireFor(body)
	f.namespace, f.unusual = namespace, true
	cell, err := f.startFromGo()
	if t.Push(cell); err == nil && bases != written {
		err = t.SetItem(namespace, t.Str("__orig_bases__"), written)
	}
	if err != nil {
		return Value{}, err
	}
	class, err := t.CallDict(meta, []Value{name, bases, namespace}, keywords)
	if err != nil || class.Class() == nil || cell.Cell() == nil || cell.Cell().Content == class {
		return class, err
	}
	shown := "<class '" + class.Class().QualifiedName(t) + "'>"
	if cell.Cell().Content.Absent() {
		return Value{}, t.Raise(object.RuntimeError, "__class__ not set defining '%s' as %s. Was __classcell__ propagated to type.__new__?", name.Str(), shown)
	}
	other, err := t.Repr(cell.Cell().Content)
	if err != nil {
		return Value{}, err
	}
	return Value{}, t.Raise(object.TypeError, "__class__ set to %s defining '%s' as %s", other, name.Str(), shown)
}

// resolveBases applies __mro_entries__, and returns written itself if no base has one.
func resolveBases(t *object.Thread, written Value) (Value, error) {
	resolved, changed := t.NewList(), false
	for _, base := range written.Tuple().Items {
		entries := []Value{base}
		if base.Class() == nil {
			hook, err := t.OptionalAttr(base, "__mro_entries__")
			if hook.Present() {
				if base, err = t.Call(hook, written); err == nil && base.Tuple() == nil {
					err = t.Raise(object.TypeError, "__mro_entries__ must return a tuple")
				} else if err == nil {
					entries, changed = base.Tuple().Items, true
				}
			}
			if err != nil {
				return Value{}, err
			}
		}
		if err := resolved.AppendAll(t, entries); err != nil {
			return Value{}, err
		}
	}
	if changed {
		written = t.Tuple(resolved.Items...)
		t.Push(written)
	}
	return written, nil
}

// chooseMetaclass takes any metaclass out of keywords.
func chooseMetaclass(t *object.Thread, bases []Value, keywords Value) (meta Value, err error) {
	if keywords.Present() {
		meta = keywords.Dict().DeleteStr(t, "metaclass")
		t.Push(meta)
	}
	if meta.Absent() && len(bases) > 0 {
		meta = bases[0].Type().Value()
	}
	if meta = meta.Or(object.TypeType.Value()); meta.Class() == nil {
		return meta, nil
	}
	winner, err := meta.Class().MetaclassFor(t, bases)
	if err != nil {
		return Value{}, err
	}
	return winner.Value(), nil
}

func prepareNamespace(t *object.Thread, meta, name, bases, keywords Value) (Value, error) {
	prepare, err := t.OptionalAttr(meta, "__prepare__")
	if prepare.Absent() {
		return t.NewDict().Value(), err
	}
	namespace, err := t.CallDict(prepare, []Value{name, bases}, keywords)
	if err == nil && t.Special(namespace.Type(), object.SlotGetItem).Absent() {
		owner := "<metaclass>"
		if meta.Class() != nil {
			owner = meta.Class().FullName
		}
		err = t.Raise(object.TypeError, "%s.__prepare__() must return a mapping, not %s", owner, namespace.TypeName())
	}
	return namespace, err
}
