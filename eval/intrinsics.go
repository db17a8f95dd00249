package eval

import "github.com/gopy/gopy/object"

// An intrinsic is a call of one of the commonest built-ins. While the name still means that
// built-in, and the arguments are of the usual kinds, it computes the result in place.
type intrinsic struct {
	*call
	builtin Value
	// apply returns the zero Value for arguments that it does not handle.
	apply func(t *object.Thread, a, b, c Value) Value
}

func (c *compiler) intrinsic(n *call) expr {
	name, ok := n.callee.(*global)
	if !ok || !n.simple || c.plain {
		return n
	}
	fast := &intrinsic{call: n}
	switch text, count := name.key.Str().String(), len(n.nodes); {
	case text == "len" && count == 1:
		fast.apply = quickLen
	case text == "abs" && count == 1:
		fast.apply = quickAbs
	case text == "isinstance" && count == 2:
		fast.apply = quickIsInstance
	case text == "min" && (count == 2 || count == 3):
		fast.apply = quickMin
	case text == "max" && (count == 2 || count == 3):
		fast.apply = quickMax
	case text == "range" && count >= 1 && count <= 3:
		fast.apply = quickRange
	default:
		return n
	}
	fast.builtin = c.t.FrozenBuiltin(name.key.Str().String())
	return fast
}

func (n *intrinsic) eval(f *frame) (Value, error) {
	callee, err := n.callee.eval(f)
	if err != nil {
		return Value{}, err
	}
	if callee != n.builtin {
		return n.invoke(f, callee, Value{})
	}
	t, height := f.t, f.t.Height()
	var args [3]Value
	for i, node := range n.nodes {
		if args[i], err = node.eval(f); err != nil {
			return Value{}, err
		}
		if i+1 < len(n.nodes) && !args[i].Shared() {
			t.Push(args[i])
		}
	}
	v := n.apply(t, args[0], args[1], args[2])
	if v.Absent() {
		f.site = n.at
		v, err = t.Call(callee, args[:len(n.nodes)]...)
	}
	t.Drop(height)
	return f.finish(n.at, v, err)
}

func quickLen(_ *object.Thread, v, _, _ Value) Value {
	if n := object.ExactLen(v); n >= 0 {
		return object.Int(n)
	}
	return Value{}
}

func quickAbs(_ *object.Thread, v, _, _ Value) Value {
	if n := v.Small(); v.IsSmall() && max(n, -n) >= 0 {
		return object.Int(max(n, -n))
	}
	return Value{}
}

func quickIsInstance(_ *object.Thread, v, class, _ Value) Value {
	if v.Type().Value() == class || class.Type() == object.TypeType && v.IsA(class.Class()) {
		return object.True
	}
	return Value{}
}

func quickMin(_ *object.Thread, a, b, c Value) Value {
	if c = c.Or(b); a.IsSmall() && b.IsSmall() && c.IsSmall() {
		return object.Int(min(a.Small(), b.Small(), c.Small()))
	}
	return Value{}
}

func quickMax(_ *object.Thread, a, b, c Value) Value {
	if c = c.Or(b); a.IsSmall() && b.IsSmall() && c.IsSmall() {
		return object.Int(max(a.Small(), b.Small(), c.Small()))
	}
	return Value{}
}

func quickRange(t *object.Thread, start, stop, step Value) Value {
	if stop.Absent() {
		start, stop = object.Int(0), start
	}
	if step = step.Or(object.Int(1)); !start.IsSmall() || !stop.IsSmall() || !step.IsSmall() || step.Small() == 0 {
		return Value{}
	}
	v, err := t.NewRange(start, stop, step)
	if err != nil {
		return Value{}
	}
	return v
}
