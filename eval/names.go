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
		if c.code.scope.Slots[b.Slot].Volatile {
			return &volatileLocal{int(b.Slot), at}
		}
		c.sightingOf(int(b.Slot)).unseen++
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
	return f.drop(localHolder(n.slot), Value{}, err)
}

// A volatileLocal reads a local that a later operand may assign to. Its parent cannot tell it from
// any other node, and so holds on to the value instead of trusting the variable to.
type volatileLocal local

func (n *volatileLocal) eval(f *frame) (Value, error) { return (*local)(n).eval(f) }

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
// remembers where the value was, for as long as those keep their keys.
type global struct {
	globals         *object.Dict
	version         uint32
	builtinsVersion uint32
	place           *Value
	key             Value
	at              site
	namespace       bool
	builtin         bool // The place is in the run's builtins.
}

func (c *compiler) global(b ast.Binding, at site) *global {
	n := &global{key: c.name(b.Name), namespace: b.Kind == ast.Namespace, at: at}
	c.cache(n)
	return n
}

func (n *global) Forget() { n.globals, n.place = nil, nil }

// current reports whether the globals are those that place was found for.
func (n *global) current(f *frame) bool {
	return f.globals == n.globals && n.globals.Version() == n.version && f.namespace.Absent()
}

// own reports whether place is the name's, in the frame's globals.
func (n *global) own(f *frame) bool { return n.current(f) && !n.builtin }

// cached returns the value if it is where it was last time, and otherwise the zero Value.
func (n *global) cached(f *frame) Value {
	if n.current(f) && (!n.builtin || f.builtins == nil && f.t.BuiltinsVersion() == n.builtinsVersion) {
		return *n.place
	}
	return Value{}
}

func (n *global) eval(f *frame) (Value, error) {
	if v := n.cached(f); v.Present() {
		return v, nil
	}
	return n.find(f)
}

// locate points the cache at the name's entry in the globals, and reports whether it has one.
func (n *global) locate(f *frame) bool {
	g := f.globals
	i := g.IndexKey(f.t, n.key.Str())
	if i >= 0 {
		n.globals, n.version, n.place, n.builtin = g, g.Version(), &g.Entry(i).Value, false
	}
	return i >= 0
}

func (n *global) find(f *frame) (v Value, err error) {
	t := f.t
	if n.namespace && f.namespace.Present() {
		if v, err := t.OptionalItem(f.namespace, n.key); v.Present() || err != nil {
			return f.finish(n.at, v, err)
		}
	}
	ordinary := f.globals.Type() == object.DictType || n.namespace
	if !ordinary {
		v, err = t.OptionalItem(f.globals.Value(), n.key)
	} else if n.locate(f) {
		return *n.place, nil
	}
	switch {
	case v.Present() || err != nil:
	case f.builtins != nil:
		v, err = t.OptionalItem(builtinsValue(t, f.builtins), n.key)
	default:
		place := t.FindBuiltin(n.key.Str())
		if place == nil {
			break
		}
		if v = *place; ordinary {
			n.globals, n.version, n.place, n.builtin, n.builtinsVersion = f.globals, f.globals.Version(), place, true, t.BuiltinsVersion()
		}
	}
	if v.Absent() && err == nil {
		return v, f.nameError(n.at, n.key.Str().String(), "name '%s' is not defined")
	}
	return f.finish(n.at, v, err)
}

func (n *global) assign(f *frame, v Value) error {
	switch {
	case n.namespace && f.namespace.Present():
		return f.check(n.at, f.t.SetItem(f.namespace, n.key, v))
	case n.own(f), n.locate(f):
		*n.place = v
		return nil
	}
	return f.check(n.at, f.globals.Insert(f.t, n.key, n.key.Str().Hash(f.t), v))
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
