package eval

// This file calls Python functions by evaluating the arguments straight into their frames.

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// callFunction is invoke for a Python function.
func (n *arguments) callFunction(f *frame, fn *Function, self Value) (v Value, err error) {
	given := n.arity
	if self.Present() {
		given++
	}
	switch code := fn.code; {
	case given == code.arity:
		return n.enter(f, fn, self, 0)
	case !code.ready || f.t.Plain:
		v, err = n.apply(f, fn.Value(), self)
	case n.starred == nil && !n.spread && n.slotsFor(code, self) != nil:
		return n.enterWithKeywords(f, fn, self, 0)
	default:
		v, err = n.enterByBinding(f, fn, self)
	}
	// The arguments were roots until now. A census would lose the handover of a new generator.
	if f.m.doubt != nil && err == nil && fn.code.kind == notGenerator {
		return f.finish(n.at, v, f.settleDoubt(v))
	}
	return v, err
}

// enter calls a function that takes exactly these positional arguments. The stamp is 0, or the
// stampOf a self that is being constructed.
func (n *arguments) enter(f *frame, fn *Function, self Value, stamp uint64) (v Value, err error) {
	inner := f.m.take(fn)
	if inner == nil {
		inner = f.m.acquireFor(fn)
	}
	locals := inner.locals
	if self.Present() {
		locals[0], locals = self, locals[1:]
	}
	for i := range n.nodes {
		arg := &n.nodes[i]
		if v = arg.peek(f); v.Absent() {
			if v, err = arg.node.eval(f); err != nil {
				f.m.release(inner)
				return Value{}, err
			}
		}
		locals[i] = v
	}
	if inner.outdated(stamp) {
		return n.callAfresh(f, inner, self, stamp, nil)
	}
	if inner.code.stores != nil && inner.storeParameters() {
		f.m.top--
		inner.clearLocals()
		return object.None, nil
	}
	f.site = n.at
	v, err = inner.start()
	return f.finish(n.at, v, err)
}

// outdated reports whether the arguments that were evaluated into a frame changed what is being called.
func (f *frame) outdated(stamp uint64) bool {
	return f.code != f.function.code || stamp != 0 && stamp != stampOf(f.locals[0])
}

// callAfresh takes the arguments out of an outdated frame, and makes the call in the general way.
func (n *arguments) callAfresh(f, inner *frame, self Value, stamp uint64, keywordSlots []int) (Value, error) {
	t, height, callee, given := f.t, f.t.Height(), inner.function.Value(), inner.locals
	if self.Present() {
		given = given[1:]
	}
	if stamp != 0 {
		callee, self = self.Type().Value(), Value{}
	}
	t.Push(callee)
	t.Push(self)
	for _, v := range given[:len(n.nodes)] {
		t.Push(v)
	}
	for _, slot := range keywordSlots {
		t.Push(inner.locals[slot])
	}
	f.m.release(inner)
	f.site = n.at
	v, err := t.Apply(callee, self, t.Above(height+2), n.names)
	if t.Drop(height); err == nil && stamp != 0 {
		return v, errConstructed
	}
	return f.finish(n.at, v, err)
}

// plainStores returns the body if all that it does is to set attributes of the first parameter to
// variables and constants, as most __init__ methods do. Otherwise it returns nil.
func plainStores(body block) (stores []*assignAttribute) {
	for _, step := range body {
		s, ok := step.stmt.(*assignAttribute)
		if !ok || s.owner.slot != 0 || s.value.slot < 0 && s.value.constant.Absent() {
			return nil
		}
		stores = append(stores, s)
	}
	return stores
}

// storeParameters does the work of a body of plainStores without entering the frame. If a cache
// misses it reports false, and the body can run from its start: no script has seen the difference.
func (f *frame) storeParameters() bool {
	self := f.locals[0]
	for _, s := range f.code.stores {
		if v := s.value.peek(f); v.Absent() || !s.cache.Put(self, v) {
			return false
		}
	}
	return true
}

// slotsFor returns the parameter that each keyword names, or nil unless all of the arguments
// plainly fit the code's parameters.
func (n *arguments) slotsFor(code *Code, self Value) []int {
	first := 0
	if self.Present() {
		first = 1
	}
	if code != n.keywordCode || first != n.keywordFirst {
		n.keywordCode, n.keywordFirst, n.keywordSlots = code, first, n.matchKeywords(&code.params, first+len(n.nodes))
	}
	return n.keywordSlots
}

func (n *arguments) matchKeywords(p *parameters, given int) []int {
	if p.varArgs || p.varKw || given > p.positional {
		return nil
	}
	slots := make([]int, len(n.names))
	for i, name := range n.names {
		if slots[i] = slices.Index(p.names, name); slots[i] < max(given, p.posOnly) {
			return nil
		}
	}
	return slots
}

// enterWithKeywords is enter for arguments that slotsFor has just accepted.
func (n *arguments) enterWithKeywords(f *frame, fn *Function, self Value, stamp uint64) (v Value, err error) {
	slots, given := n.keywordSlots, n.keywordFirst
	inner := f.m.acquireFor(fn)
	if given == 1 {
		inner.locals[0] = self
	}
	for i := 0; i < len(n.nodes) && err == nil; i, given = i+1, given+1 {
		inner.locals[given], err = n.nodes[i].node.eval(f)
	}
	for i := 0; i < len(slots) && err == nil; i++ {
		inner.locals[slots[i]], err = n.keywords[i].node.eval(f)
	}
	if err == nil && inner.outdated(stamp) {
		return n.callAfresh(f, inner, self, stamp, slots)
	}
	if err == nil && given+len(slots) < len(inner.code.params.names) {
		err = f.check(n.at, fn.fillDefaults(inner, given))
	}
	if err != nil {
		f.m.release(inner)
		return Value{}, err
	}
	f.site = n.at
	v, err = inner.start()
	return f.finish(n.at, v, err)
}

// maxForwarded is how many spread keywords enterByBinding passes on without allocating.
const maxForwarded = 4

// enterByBinding is apply for a function that is ready. It hands over the keywords as strs, which
// a ** parameter would otherwise have to make.
func (n *arguments) enterByBinding(f *frame, fn *Function, self Value) (v Value, err error) {
	t, height := f.t, f.t.Height()
	t.Push(fn.Value())
	t.Push(self)
	spread, err := n.pushAll(f, fn.Value())
	if err != nil {
		return Value{}, err
	}
	keys := n.keys
	if f.site = n.at; spread == nil && len(keys) == 0 {
		v, err = f.m.CallFunction(fn.Value(), self, t.Above(height+2))
		if t.Drop(height); err == nil {
			n.passGenerator(f, fn.Value(), v)
		}
		return f.finish(n.at, v, err)
	}
	if n.spread {
		var room [maxForwarded]Value
		if keys, err = pushValues(t, spread, room[:0]); err != nil {
			return Value{}, f.fail(n.at, err)
		}
	}
	inner := f.m.acquireFor(fn)
	if err = fn.bind(inner, self, t.Above(height+2), keys); err != nil {
		f.m.release(inner)
		return Value{}, f.fail(n.at, err)
	}
	t.Drop(height)
	v, err = inner.start()
	return f.finish(n.at, v, err)
}

// pushValues pushes the values of kwargs, which may be nil, and appends their keys.
func pushValues(t *object.Thread, kwargs *object.Dict, keys []Value) ([]Value, error) {
	if kwargs == nil {
		return keys, nil
	}
	if kwargs.Len() > maxForwarded {
		if err := t.Grow(2 * kwargs.Len() * object.ValueBytes); err != nil {
			return nil, err
		}
	}
	for i := kwargs.Next(0); i >= 0; i = kwargs.Next(i + 1) {
		e := kwargs.Entry(i)
		if e.Key.Str() == nil {
			return nil, t.Raise(object.TypeError, "keywords must be strings")
		}
		keys = append(keys, e.Key)
		t.Push(e.Value)
	}
	return keys, nil
}
