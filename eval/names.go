package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type constant struct{ v Value }

func (n *constant) eval(*frame) (Value, error) { return n.v, nil }

func (c *compiler) load(b ast.Binding, at site) expr {
	if b.Name == "__debug__" {
		return &constant{object.Bool(c.optimize() == 0)}
	}
	switch b.Kind {
	case ast.Local:
		return &local{int(b.Slot), at}
	case ast.Cell:
		return &cellVariable{int(b.Slot), at}
	case ast.ClassCell:
		return &classVariable{c.name(b.Name), &cellVariable{int(b.Slot), at}, at}
	case ast.ClassGlobal:
		return &classVariable{c.name(b.Name), c.global(b, at), at}
	default:
		return c.global(b, at)
	}
}

func (c *compiler) store(b ast.Binding, at site) variable {
	switch b.Kind {
	case ast.Local:
		return &local{int(b.Slot), at}
	case ast.Cell:
		return &cellVariable{int(b.Slot), at}
	default:
		return c.global(b, at)
	}
}

// A variable is a name that can be assigned and deleted.
type variable interface {
	target
	deleter
}

type deleter interface{ remove(f *frame) error }

type local struct {
	slot int
	at   site
}

func (n *local) eval(f *frame) (Value, error) {
	if v := f.locals[n.slot]; v.Present() {
		return v, nil
	}
	return Value{}, f.unbound(n.slot, n.at)
}

func (n *local) assign(f *frame, v Value) error {
	f.locals[n.slot] = v
	return nil
}

func (n *local) remove(f *frame) error {
	_, err := n.eval(f)
	f.locals[n.slot] = Value{}
	return err
}

func (f *frame) unbound(slot int, at site) error {
	s := f.code.scope.Slots[slot]
	if s.Free {
		return f.nameError(at, s.Name, "cannot access free variable '%s' where it is not associated with a value in enclosing scope")
	}
	return f.raise(at, object.UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", s.Name)
}

func (f *frame) nameError(at site, name, format string) error {
	e := f.t.NewError(object.NameError, f.t.Sprintf(format, name))
	*e.Field(0) = f.t.Str(name)
	return f.fail(at, f.t.Throw(e))
}

type cellVariable struct {
	slot int
	at   site
}

func (n *cellVariable) eval(f *frame) (Value, error) {
	if v := f.locals[n.slot].Cell().Content; v.Present() {
		return v, nil
	}
	return Value{}, f.unbound(n.slot, n.at)
}

func (n *cellVariable) assign(f *frame, v Value) error {
	f.locals[n.slot].Cell().Content = v
	return nil
}

func (n *cellVariable) remove(f *frame) error {
	_, err := n.eval(f)
	f.locals[n.slot].Cell().Content = Value{}
	return err
}

// A classVariable is read from a class's namespace if it is there.
type classVariable struct {
	key       Value
	otherwise expr
	at        site
}

func (n *classVariable) eval(f *frame) (Value, error) {
	namespace := f.namespace
	if scope := f.code.scope; scope.Kind != ast.ClassScope && scope.ClassDict >= 0 {
		namespace = f.locals[scope.ClassDict].Cell().Content
	}
	if namespace.Present() {
		if v, err := f.t.OptionalItem(namespace, n.key); v.Present() || err != nil {
			return f.finish(n.at, v, err)
		}
	}
	return n.otherwise.eval(f)
}

// A global is a name in the globals or the builtins, or first in the frame's namespace. It
// remembers where in the dict the name was.
type global struct {
	index     int
	found     Value // The key at index.
	namespace bool
	at        site
	key       Value

	// For a builtin: the globals that lacked the name, as of a version.
	lacking *object.Dict
	version uint32
	frozen  Value
	builtin struct {
		index int
		found Value
	}
}

func (c *compiler) global(b ast.Binding, at site) *global {
	n := &global{key: c.name(b.Name), namespace: b.Kind == ast.Namespace, at: at}
	c.cache(n)
	return n
}

func (n *global) Forget() { n.lacking = nil }

func (n *global) eval(f *frame) (Value, error) {
	if n.namespace && f.namespace.Present() {
		if v, err := f.t.OptionalItem(f.namespace, n.key); v.Present() || err != nil {
			return f.finish(n.at, v, err)
		}
	}
	g := f.globals
	if e := g.EntryAt(n.index, n.found); e != nil {
		return e.Value, nil
	}
	if g == n.lacking && g.Version() == n.version {
		if b := f.builtinsDict(); b == nil {
			if n.frozen.Present() {
				return n.frozen, nil
			}
		} else if e := b.EntryAt(n.builtin.index, n.builtin.found); e != nil {
			return e.Value, nil
		}
	}
	return n.find(f)
}

// builtinsDict returns the frame's built-in namespace, or nil if that is still the frozen one.
func (f *frame) builtinsDict() *object.Dict {
	if f.builtins != nil {
		return f.builtins
	}
	return f.t.BuiltinsDict()
}

func (n *global) find(f *frame) (v Value, err error) {
	t, g, name := f.t, f.globals, n.key.Str().String()
	if g.Type() != object.DictType && !n.namespace {
		v, err = t.OptionalItem(g.Value(), n.key)
	} else if i := g.IndexStr(t, name); i >= 0 {
		n.index, n.found, v = i, g.Entry(i).Key, g.Entry(i).Value
	} else {
		n.lacking, n.version = g, g.Version()
	}
	if v.Absent() && err == nil {
		if b := f.builtinsDict(); b == nil {
			n.frozen = t.FrozenBuiltin(name)
			v = n.frozen
		} else if b.Type() != object.DictType {
			v, err = t.OptionalItem(b.Value(), n.key)
		} else if i := b.IndexStr(t, name); i >= 0 {
			n.builtin.index, n.builtin.found, v = i, b.Entry(i).Key, b.Entry(i).Value
		}
	}
	if v.Absent() && err == nil {
		return v, f.nameError(n.at, name, "name '%s' is not defined")
	}
	return f.finish(n.at, v, err)
}

func (n *global) assign(f *frame, v Value) error {
	t, g := f.t, f.globals
	if n.namespace && f.namespace.Present() {
		return f.check(n.at, t.SetItem(f.namespace, n.key, v))
	}
	if e := g.EntryAt(n.index, n.found); e != nil {
		e.Value = v
		return nil
	}
	if i := g.IndexStr(t, n.key.Str().String()); i >= 0 {
		n.index, n.found, g.Entry(i).Value = i, g.Entry(i).Key, v
		return nil
	}
	return f.check(n.at, g.Insert(t, n.key, n.key.Str().Hash(t), v))
}

func (n *global) remove(f *frame) error {
	name := n.key.Str().String()
	if n.namespace && f.namespace.Present() {
		if err := f.t.DelItem(f.namespace, n.key); object.AsException(err) == nil {
			return f.check(n.at, err)
		}
	} else if f.globals.DeleteStr(f.t, name).Present() {
		return nil
	}
	return f.nameError(n.at, name, "name '%s' is not defined")
}
