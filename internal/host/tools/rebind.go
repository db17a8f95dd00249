package tools

// A fork has its template's tools and handles without the Go functions and values behind them. Those that
// the host had named get what the fork's host gives under the same name.

import (
	"reflect"

	"github.com/gopy/gopy/object"
)

type memberName struct{ module, name string }

// A namedObject is a tool, a host function, a handle or a class.
type namedObject struct {
	value object.Value
	// callee is what a host function has been bound to.
	callee object.Value `heap:"own"`
	bound  bool         `heap:"own"`
	// inherited says that what has been bound is the template's object.
	inherited bool `heap:"own"`
}

// Inherited returns the template's object that the member has yet to be bound to, or None.
func (k *Kit) Inherited(m Member) object.Value {
	if k != nil {
		if old := k.named[memberName{m.Module, m.Name}]; !old.bound {
			return old.value.Or(object.None)
		}
	}
	return object.None
}

// IsBindable reports whether v stands for something of the host's.
func IsBindable(v object.Value) bool {
	return object.As[Tool](v) != nil || object.As[handle](v) != nil || v.Builtin() != nil && v.Builtin().OfHost
}

// Name records that v is the member. If a template's object of that name can do v's work, it is bound and
// returned in place of v.
func (k *Kit) Name(t *object.Thread, m Member, v object.Value) (_ object.Value, inherited bool) {
	old, named := k.Inherited(m), namedObject{value: v, bound: true}
	tool, held := object.As[Tool](v), object.As[handle](v)
	switch {
	case held != nil && old.Type() == v.Type():
		object.As[handle](old).value, named.value = held.value, old
	case held != nil:
		held.named = true
	case tool != nil && object.As[Tool](old) != nil:
		object.As[Tool](old).sig, object.As[Tool](old).bound, named.value = tool.sig, true, old
	case v.Class() == nil && old.Builtin() != nil:
		old.Builtin().Forward(v)
		named.value, named.callee = old, v
	}
	if k.named == nil {
		k.named = map[memberName]namedObject{}
	}
	t.Account(4 * object.ValueBytes)
	named.inherited = named.value == old
	k.named[memberName{m.Module, m.Name}] = named
	return named.value, named.inherited
}

// Restart forgets the members that a set-up which failed has defined, so that another can define them all. K may be nil.
func (k *Kit) Restart() {
	if k == nil {
		return
	}
	k.handles, k.exceptions = nil, nil
	for name, named := range k.named {
		if named.inherited {
			k.named[name] = namedObject{value: named.value, callee: named.callee}
		} else if named.bound {
			delete(k.named, name)
		}
	}
}

// Frozen implements object.Freezer. A template keeps a tool's description, and not its function.
func (tool *Tool) Frozen() {
	tool.sig = new(*tool.sig)
	if tool.sig.far = nil; tool.sig.fn.IsValid() {
		tool.sig.fn = reflect.Zero(tool.sig.fn.Type())
	}
}

// BoundTo implements object.Binding.
func (h *handle) BoundTo() string {
	if h.named || h.value == nil {
		return ""
	}
	return "a handle of class '" + h.Type().Name + "' that is not itself in Globals or Modules"
}

// BoundTo implements object.Binding.
func (p *producer) BoundTo() string {
	if p.seq.IsValid() {
		return "a tool's iterator that has not ended"
	}
	return ""
}

// BoundTo implements object.Binding.
func (f *flight) BoundTo() string {
	if _, flying := f.tool.kit.flying[f]; flying || !f.started {
		return "a call of the async tool '" + f.tool.qualName + "' that has not ended"
	}
	return ""
}

// Forked implements object.Forker.
func (f *flight) Forked(*object.Thread) error {
	f.cargo = &cargo{}
	return nil
}
