// Package weakref is Python's _weakref. A reference dies when a census finds its target
// unreachable. It is not for importing from outside this module.
package weakref

import (
	"strings"

	"github.com/gopy/gopy/object"
)

var refType = object.NewType("weakref.ReferenceType", object.Subclassable, object.ObjectType)

// Module describes _weakref.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_weakref",
		Functions: object.Methods{
			{Name: "getweakrefcount", Params: "object, /", Func: getRefCount},
			{Name: "getweakrefs", Params: "object, /", Func: getRefs},
			{Name: "proxy", Params: "object, callback=None, /", Func: newProxy},
		},
		Classes: []*object.Class{refClass(), proxyClass(proxyType), proxyClass(callableProxyType)},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "ref", refType.Value())
			return nil
		},
	}
}

// A ref is a weak reference or a proxy.
type ref struct {
	object.Native
	target   object.Value `heap:"weak"` // Absent once it is dead.
	callback object.Value
	hash     int64 // 0 until it is computed.
	doomed   bool  // It is going too, so its callback is not called.
	// The references to one target form a list, newest first.
	newer, older *ref `heap:"weak"`
}

// A registry leads from each target to its references, and keeps neither alive.
type registry struct{ byTarget map[object.Value]*referrers }

type referrers struct {
	newest *ref
	plain  map[*object.Type]*ref // Those without a callback, which are reused.
}

const referrersBytes = 160

// Trace implements object.Tracer.
func (r *registry) Trace(c *object.Census) { c.Add(len(r.byTarget) * referrersBytes) }

func newRef(t *object.Thread, class *object.Type, target, callback object.Value) (object.Value, error) {
	if !target.Type().Has(object.WeakReferable) {
		return object.Value{}, t.Raise(object.TypeError, "cannot create weak reference to '%s' object", target.TypeName())
	}
	all := object.State[registry](t)
	list := all.byTarget[target]
	if list == nil {
		if all.byTarget == nil {
			all.byTarget = map[object.Value]*referrers{}
		}
		list = &referrers{}
		all.byTarget[target] = list
		t.Account(referrersBytes)
		t.OnCollect(target, list)
	}
	reusable := callback.IsNone() && class.Builtin()
	if reusable && list.plain[class] != nil {
		return list.plain[class].Value(), nil
	}
	r := object.New[ref](t, class)
	r.target, r.callback, r.older = target, callback, list.newest
	if r.older != nil {
		r.older.newer = r
	}
	list.newest = r
	if reusable {
		if list.plain == nil {
			list.plain = map[*object.Type]*ref{}
		}
		list.plain[class] = r
	}
	t.OnCollect(r.Value(), r)
	return r.Value(), nil
}

// Finalize implements object.Finalizer: the target has gone. If the run is stopped meanwhile, the
// references that are left wait for the next collection.
func (list *referrers) Finalize(t *object.Thread, target object.Value) error {
	base := t.Height()
	for count := 1; list.newest != nil; count++ {
		if count%pollRefs == 0 {
			if err := t.Poll(); err != nil {
				t.OnCollect(target, list)
				return err
			}
		}
		if r := list.newest; r.callback.Given() && !r.doomed {
			t.Push(r.Value())
		}
		list.remove(list.newest)
	}
	delete(object.State[registry](t).byTarget, target)
	for _, due := range t.Above(base) {
		r := object.As[ref](due)
		callback := r.callback
		r.callback = object.None
		if _, err := t.Call(callback, due); object.AsException(err) != nil {
			t.Runtime.Unraisable(object.AsException(err), callback)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// pollRefs is how many references are killed between two polls.
const pollRefs = 4096

// Doom implements object.Doomed.
func (r *ref) Doom() { r.doomed = true }

// Finalize implements object.Finalizer: the reference itself has gone.
func (r *ref) Finalize(t *object.Thread, _ object.Value) error {
	if r.target.Present() {
		object.State[registry](t).byTarget[r.target].remove(r)
	}
	return nil
}

// remove kills a reference.
func (list *referrers) remove(r *ref) {
	if list.plain[r.Type()] == r {
		delete(list.plain, r.Type())
	}
	if r.older != nil {
		r.older.newer = r.newer
	}
	if r.newer != nil {
		r.newer.older = r.older
	} else {
		list.newest = r.older
	}
	r.target, r.newer, r.older = object.Value{}, nil, nil
}

// eachRef visits the references to target, newest first.
func eachRef(t *object.Thread, target object.Value, visit func(*ref) error) (err error) {
	if list := object.State[registry](t).byTarget[target]; list != nil {
		for r := list.newest; r != nil && err == nil; r = r.older {
			if err = visit(r); err == nil {
				err = t.Spend(1)
			}
		}
	}
	return err
}

func getRefCount(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	count := 0
	err := eachRef(t, args[0], func(*ref) error { count++; return nil })
	return object.Int(count), err
}

func getRefs(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	refs := t.NewList()
	return refs.Value(), eachRef(t, args[0], func(r *ref) error { return refs.Append(t, r.Value()) })
}

func refClass() *object.Class {
	return &object.Class{
		Type: refType, Generic: true,
		New: object.Method{Params: "object, callback=None, /, **kwargs", Func: func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			return newRef(t, class.Class(), args[0], args[1])
		}},
		Methods: append(object.Comparisons(refCompare), object.Methods{
			{Name: "__call__", Func: refCall},
			{Name: "__hash__", Func: refHash},
			{Name: "__init__", Params: "object, callback=None, /", Func: func(_ *object.Thread, _ object.Value, _ object.Args) (object.Value, error) { return object.None, nil }},
			{Name: "__repr__", Func: refRepr},
		}...),
		Getters: object.Getters{
			{Name: "__callback__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[ref](self).callback, nil
			}},
		},
	}
}

// refCall looks for garbage first, since the script may be asking whether a count reached zero.
func refCall(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[ref](self)
	if r.target.Present() && !r.target.Shared() {
		if err := t.HintGarbage(); err != nil {
			return object.Value{}, err
		}
	}
	return r.target.Or(object.None), nil
}

func refCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if c != object.Eq && c != object.Ne || !other.IsA(refType) {
		return object.NotImplemented, nil
	}
	a, b := object.As[ref](self).target, object.As[ref](other).target
	if a.Absent() || b.Absent() {
		return object.Bool((self == other) == (c == object.Eq)), nil
	}
	return t.Compare(c, a, b)
}

func refHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[ref](self)
	if r.hash == 0 {
		if r.target.Absent() {
			return object.Value{}, t.Raise(object.TypeError, "weak object has gone away")
		}
		var err error
		if r.hash, err = t.Hash(r.target); err != nil {
			return object.Value{}, err
		}
	}
	return object.Int(r.hash), nil
}

func refRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	noun, target := "weakref", object.As[ref](self).target
	if !self.IsA(refType) {
		noun = "weakproxy"
	}
	if target.Absent() {
		return t.Sprintf("<%s at %#x; dead>", noun, t.Address(self)), nil
	}
	name := ""
	if method := target.Type().Lookup(t, "__name__"); method.Present() && self.IsA(refType) {
		v, err := t.BindDescriptor(method, target, target.Type())
		if err != nil {
			return object.Value{}, err
		}
		if v.Str() != nil {
			name = " (" + v.Str().String() + ")"
		}
	}
	class := strings.TrimPrefix(target.Type().QualifiedName(t), "__main__.")
	return t.Sprintf("<%s at %#x; to '%s' at %#x%s>", noun, t.Address(self), class, t.Address(target), name), nil
}
