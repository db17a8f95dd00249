package eval

// This file calls Python functions from nodes. Arguments that plainly fit are evaluated straight into
// the frame.

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// enter is invoke for a Python function.
func (n *arguments) enter(f *frame, fn *Function, self Value) (v Value, err error) {
	code, given := fn.code, int(n.arity)
	if self.Present() {
		given++
	}
	if given > code.room {
		return n.enterAnyhow(f, fn, self)
	}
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
	if f.site = n.at; fn.code != code {
		return n.callAfresh(f, inner, fn.Value(), inner.locals[:given], nil)
	}
	if given == code.arity {
		v, err = inner.start()
	} else {
		v, err = inner.startWith(given)
	}
	return f.finish(n.at, v, err)
}

// construct is invoke for a class whose OnlyInit is init.
func (n *arguments) construct(f *frame, class *object.Type, init *Function) (v Value, err error) {
	t, code, given := f.t, init.code, int(n.arity)+1
	var slots []int32
	if given > code.room {
		if slots = n.slotsFor(code, 1); slots == nil {
			return n.constructByBinding(f, class)
		}
		given = 1 + len(n.nodes)
	}
	inner, err := n.fill(f, init, class.Value(), slots) // The class is a root there.
	if err != nil {
		return Value{}, err
	}
	if init.code != code || class.OnlyInit(t) != init.Value() {
		return n.callAfresh(f, inner, class.Value(), inner.locals[1:given], slots)
	}
	instance, height := class.BlankInstance(t), t.Height()
	inner.locals[0] = instance
	t.Push(instance) // __init__ may let go of self.
	v, err = inner.startWith(given)
	if t.Drop(height); err == nil && !v.IsNone() {
		err = t.CheckInitResult(v)
	}
	return f.finish(n.at, instance, err)
}

// callAfresh gives up a frame because its arguments have changed what is being called, and makes the
// call in the general way.
func (n *arguments) callAfresh(f, inner *frame, callee Value, positional []Value, slots []int32) (Value, error) {
	t, height := f.t, f.t.Height()
	t.Push(callee)
	for _, v := range positional {
		t.Push(v)
	}
	var names []Value
	for _, slot := range slots {
		names = n.names
		t.Push(inner.locals[slot])
	}
	f.m.release(inner)
	v, err := t.Apply(callee, Value{}, t.Above(height+1), names)
	t.Drop(height)
	return f.finish(n.at, v, err)
}

// slotsFor returns the parameter that each keyword names, if all the arguments plainly fit the code
// after that many others. Otherwise it returns nil.
func (n *arguments) slotsFor(code *Code, before int) []int32 {
	given := before + len(n.nodes)
	if n.keywords == nil || !n.countable() || given > code.room {
		return nil
	}
	if code == n.code && given == n.given {
		return n.slots
	}
	if n.misses++; n.misses > maxKeywordMisses {
		n.misses = maxKeywordMisses
		return nil
	}
	p := &code.params
	n.code, n.given, n.slots = code, given, make([]int32, len(n.names))
	for i, name := range n.names {
		if n.slots[i] = int32(slices.Index(p.names, name.Str().String())); int(n.slots[i]) < max(given, p.posOnly) {
			n.slots = nil
			break
		}
	}
	return n.slots
}

// maxKeywordMisses is how often the callee may change before matching its keywords no longer pays.
const maxKeywordMisses = 16

// fill returns a frame for fn that holds self, if that is present, the positional arguments, and the
// keywords in those slots.
func (n *arguments) fill(f *frame, fn *Function, self Value, slots []int32) (inner *frame, err error) {
	if inner = f.m.take(fn); inner == nil {
		inner = f.m.acquireFor(fn)
	}
	locals := inner.locals
	if self.Present() {
		locals[0], locals = self, locals[1:]
	}
	for i := 0; i < len(n.nodes) && err == nil; i++ {
		if locals[i] = n.nodes[i].peek(f); locals[i].Absent() {
			locals[i], err = n.nodes[i].node.eval(f)
		}
	}
	for i := 0; i < len(slots) && err == nil; i++ {
		v := n.values[i].peek(f)
		if v.Absent() {
			v, err = n.values[i].node.eval(f)
		}
		inner.locals[slots[i]] = v
	}
	if err != nil {
		f.m.release(inner)
		return nil, err
	}
	f.site = n.at
	return inner, nil
}

// enterAnyhow is enter for any arguments.
func (n *arguments) enterAnyhow(f *frame, fn *Function, self Value) (Value, error) {
	code, before := fn.code, 0
	if self.Present() {
		before = 1
	}
	slots, given := n.slotsFor(code, before), before+len(n.nodes)
	if slots == nil {
		return n.enterByBinding(f, fn, self)
	}
	inner, err := n.fill(f, fn, self, slots)
	if err != nil {
		return Value{}, err
	}
	if fn.code != code {
		return n.callAfresh(f, inner, fn.Value(), inner.locals[:given], slots)
	}
	v, err := inner.startWith(given)
	return f.finish(n.at, v, err)
}

// enterByBinding is enter for arguments that go through the stack of roots.
func (n *arguments) enterByBinding(f *frame, fn *Function, self Value) (Value, error) {
	t, height := f.t, f.t.Height()
	t.Push(fn.Value())
	t.Push(self)
	args, names, err := n.pushNamed(f, fn.Value(), height+2)
	if err != nil {
		return Value{}, err
	}
	f.site = n.at
	inner, err := fn.frameFor(self, args, names)
	if t.Drop(height); err != nil {
		return Value{}, f.fail(n.at, err)
	}
	v, err := inner.start()
	return f.finish(n.at, v, err)
}

// constructByBinding is the same for construct.
func (n *arguments) constructByBinding(f *frame, class *object.Type) (v Value, err error) {
	t, height := f.t, f.t.Height()
	t.Push(class.Value())
	args, names, err := n.pushNamed(f, class.Value(), height+1)
	if err != nil {
		return Value{}, err
	}
	init := class.OnlyInit(t)
	if f.site = n.at; init.Absent() {
		v, err = t.Apply(class.Value(), Value{}, args, names)
		t.Drop(height)
		return f.finish(n.at, v, err)
	}
	instance := class.BlankInstance(t)
	t.Push(instance)
	inner, err := object.As[Function](init).frameFor(instance, args, names)
	if err == nil {
		v, err = inner.start()
	}
	if t.Drop(height); err == nil {
		err = t.CheckInitResult(v)
	}
	return f.finish(n.at, instance, err)
}
