package eval

// Real packages call isinstance, len and type far more than other built-in functions. While the name
// means what it does at the start, these nodes ask the kernel without a call.

import "github.com/gopy/gopy/object"

type namedBuiltin struct {
	*call
	builtin Value
}

// intrinsic returns the best node for n.
func (c *compiler) intrinsic(n *call) expr {
	if n.name == nil || c.t.NoShortcuts || c.replay {
		return n
	}
	switch name := n.name.key.Str().String(); {
	case name == "isinstance" && n.arity == 2:
		return &instanceCheck{namedBuiltin{n, c.t.FrozenBuiltin(name)}}
	case name == "len" && n.arity == 1:
		return &length{namedBuiltin{n, c.t.FrozenBuiltin(name)}}
	case name == "type" && n.arity == 1:
		return &typeOf{namedBuiltin{n, object.TypeType.Value()}}
	}
	return n
}

type instanceCheck struct{ namedBuiltin }

func (n *instanceCheck) eval(f *frame) (Value, error) {
	if n.name.cached(f) != n.builtin {
		return n.call.eval(f)
	}
	ok, err := n.check(f)
	return object.Bool(ok), err
}

// An instanceTest is an instanceCheck as a condition.
type instanceTest struct {
	*instanceCheck
	otherwise truth
}

func (n *instanceTest) test(f *frame) (bool, error) {
	if n.name.cached(f) != n.builtin {
		return n.otherwise.test(f)
	}
	return n.check(f)
}

func (n *instanceCheck) check(f *frame) (ok bool, err error) {
	args := (*[2]operand)(n.nodes)
	v := args[0].peek(f)
	if v.Absent() {
		if v, err = args[0].node.eval(f); err != nil {
			return false, err
		}
	}
	var classes Value
	if name := args[1].name; name != nil {
		classes = name.cached(f)
	} else if tuple, isDisplay := args[1].node.(*tupleDisplay); isDisplay && tuple.starred == nil {
		t, height := f.t, f.t.Height()
		t.Push(v)
		if err := f.pushAll(tuple.nodes); err != nil {
			return false, err
		}
		ok, sure := t.SurelyInstance(v, t.Above(height+1))
		if !sure {
			classes, err = t.NewTuple(object.TupleType, t.Above(height+1))
		}
		if t.Drop(height); sure || err != nil {
			return ok, f.check(n.at, err)
		}
	}
	if classes.Absent() {
		if classes, err = f.evalHolding(args[1].node, v); err != nil {
			return false, err
		}
	}
	f.site = n.at
	ok, err = f.t.IsInstance(v, classes)
	return ok, f.check(n.at, err)
}

type length struct{ namedBuiltin }

func (n *length) eval(f *frame) (v Value, err error) {
	if n.name.cached(f) != n.builtin {
		return n.call.eval(f)
	}
	if v = n.nodes[0].peek(f); v.Absent() {
		if v, err = n.nodes[0].node.eval(f); err != nil {
			return Value{}, err
		}
	}
	size := object.ExactLen(v)
	if size < 0 {
		f.site = n.at
		size, err = f.t.Len(v)
	}
	return f.finish(n.at, object.Int(size), err)
}

type typeOf struct{ namedBuiltin }

func (n *typeOf) eval(f *frame) (Value, error) {
	if n.name.cached(f) != n.builtin {
		return n.call.eval(f)
	}
	v, err := n.nodes[0].node.eval(f)
	if err != nil {
		return Value{}, err
	}
	return v.Type().Value(), nil
}
