package eval

// This file calls built-ins with positional arguments.

import "github.com/gopy/gopy/object"

// learn looks for a shortcut for calling a built-in, as a method or not, with these arguments.
func (n *arguments) learn(callee Value, isMethod bool) {
	n.builtin, n.quick = Value{}, nil
	if callee.Shared() {
		n.builtin, n.quick = callee, object.QuickFor(callee, isMethod, len(n.nodes))
	}
}

// callQuick calls the shortcut that learn found, or the built-in itself if that declines.
func (n *arguments) callQuick(f *frame, self Value) (v Value, err error) {
	callee, quick := n.builtin, n.quick // An argument may call another built-in through this very node.
	a, nodes := self, n.nodes
	var b, c Value
	if a.Absent() {
		if a = nodes[0].peek(f); a.Absent() {
			if a, err = nodes[0].node.eval(f); err != nil {
				return Value{}, err
			}
		}
		nodes = nodes[1:]
	}
	if len(nodes) > 0 {
		if b = nodes[0].peek(f); b.Absent() {
			b, err = f.evalHolding(nodes[0].node, a)
		}
		if len(nodes) > 1 && err == nil {
			if c = nodes[1].peek(f); c.Absent() {
				c, err = f.evalHoldingBoth(nodes[1].node, a, b)
			}
		}
		if err != nil {
			return Value{}, err
		}
	}
	if v, err = quick(f.t, a, b, c); v.Absent() && err == nil {
		v, err = n.callDeclined(f, callee, [...]Value{a, b, c})
	}
	return f.finish(n.at, v, err)
}

func (n *arguments) callDeclined(f *frame, callee Value, args [object.MaxQuickOperands]Value) (Value, error) {
	t, height := f.t, f.t.Height()
	for _, v := range args {
		if v.Present() {
			t.Push(v)
		}
	}
	f.site = n.at
	v, err := t.Apply(callee, Value{}, t.Above(height), nil)
	t.Drop(height)
	return v, err
}

// callBuiltin calls a function, or a method that is known to suit self.
func (n *arguments) callBuiltin(f *frame, b *object.Builtin, self Value) (v Value, err error) {
	t, height := f.t, f.t.Height()
	t.Push(self)
	for i := range n.nodes {
		arg := &n.nodes[i]
		if v = arg.peek(f); v.Absent() {
			if v, err = arg.node.eval(f); err != nil {
				return Value{}, err
			}
		}
		t.Push(v)
	}
	f.site = n.at
	for _, fallback := range b.Defaults(len(n.nodes)) {
		t.Push(fallback)
	}
	v, err = b.Invoke(t, self, t.Above(height+1), nil)
	t.Drop(height)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return v, nil
}
