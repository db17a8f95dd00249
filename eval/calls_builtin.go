package eval

// This file calls built-ins with positional arguments.

import "github.com/gopy/gopy/object"

// A shortcut is the object.Quick of a built-in, with the arguments that follow its first operand.
type shortcut struct {
	quick         object.Quick
	second, third *operand // Nil for those that the call lacks.
	callee        Value
}

// maxLessons is how many times the callee of one call may change before learning no longer pays.
const maxLessons = 16

// learn looks for a shortcut for calling a built-in, as a method or not, with these arguments.
func (n *arguments) learn(callee Value, isMethod bool) {
	if n.builtin, n.shortcut = (Value{}), nil; !callee.Shared() {
		return
	}
	n.builtin, n.asMethod = callee, isMethod
	if n.lessons == maxLessons {
		return
	}
	n.lessons++
	quick, rest := object.QuickFor(callee, isMethod, len(n.nodes)), n.nodes
	if quick == nil {
		return
	}
	if n.shortcut = (&shortcut{quick: quick, callee: callee}); !isMethod {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		n.shortcut.second = &rest[0]
	}
	if len(rest) > 1 {
		n.shortcut.third = &rest[1]
	}
}

// callQuick calls the shortcut that learn found for a function.
func (n *arguments) callQuick(f *frame) (v Value, err error) {
	s := n.shortcut // An argument may call another built-in through this very node.
	a := n.nodes[0].peek(f)
	if a.Absent() {
		if a, err = n.nodes[0].node.eval(f); err != nil {
			return Value{}, err
		}
	}
	if s.second != nil {
		return s.call(f, a, n.at)
	}
	if v, err = s.quick(f.t, a, Value{}, Value{}); v.Present() && err == nil {
		return v, nil
	}
	return s.fallBack(f, n.at, err, a, Value{}, Value{})
}

// call evaluates the operands after the first, and calls the shortcut.
func (s *shortcut) call(f *frame, a Value, at site) (v Value, err error) {
	var b, c Value
	if s.second != nil {
		if b = s.second.peek(f); b.Absent() {
			if b, err = s.second.evalHolding(f, a); err != nil {
				return Value{}, err
			}
		}
		if s.third != nil {
			if c = s.third.peek(f); c.Absent() {
				if c, err = s.third.evalHoldingBoth(f, a, b); err != nil {
					return Value{}, err
				}
			}
		}
	}
	if v, err = s.quick(f.t, a, b, c); v.Present() && err == nil {
		return v, nil
	}
	return s.fallBack(f, at, err, a, b, c)
}

// fallBack reports the shortcut's error or, if it declined, calls the built-in itself.
func (s *shortcut) fallBack(f *frame, at site, err error, a, b, c Value) (v Value, _ error) {
	if err == nil {
		t, height := f.t, f.t.Height()
		for _, operand := range [...]Value{a, b, c} {
			if operand.Present() {
				t.Push(operand)
			}
		}
		f.site = at
		v, err = t.Apply(s.callee, Value{}, t.Above(height), nil)
		t.Drop(height)
	}
	return f.finish(at, v, err)
}

// callBuiltin calls a function, or a method that is known to suit self.
func (n *arguments) callBuiltin(f *frame, b *object.Builtin, self Value) (Value, error) {
	height := f.t.Height()
	f.t.Push(self)
	if err := f.pushAll(n.nodes); err != nil {
		return Value{}, err
	}
	v, err := n.invokePushed(f, b, self, height+1)
	f.t.Drop(height)
	return v, err
}

// invokePushed calls a built-in whose arguments are the roots above a height.
func (n *arguments) invokePushed(f *frame, b *object.Builtin, self Value, height int) (Value, error) {
	f.site = n.at
	for _, fallback := range b.Defaults(len(n.nodes)) {
		f.t.Push(fallback)
	}
	v, err := b.Invoke(f.t, self, f.t.Above(height), nil)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return v, nil
}

// consumes reports whether the callee is a built-in that accounts for the iterators that it is given.
func (n *arguments) consumes(t *object.Thread, callee, self Value) bool {
	if bound := callee.Bound(); bound != nil {
		callee = bound.Func
	}
	if callee != n.consumer && callee.Shared() {
		n.consumer, n.use, n.quick = callee, object.IteratorUseOf(callee, len(n.nodes)), nil
		if n.simple && !n.pours && self.Absent() && !t.Plain {
			n.quick = object.QuickFor(callee, false, len(n.nodes))
		}
	}
	return callee == n.consumer && n.use != 0
}

// callConsumer is invoke for a callee that consumes has just accepted.
func (n *arguments) callConsumer(f *frame, callee, self Value) (v Value, err error) {
	t, height, by, use, quick := f.t, f.t.Height(), holder(n.at), n.use, n.quick
	t.Push(callee)
	t.Push(self)
	for i := 0; i < len(n.nodes) && err == nil; i++ {
		s := source{n.nodes[i].node, noHandover, -1}
		if i == 0 || use == object.Wraps {
			s.made = handsOverAt(s.node)
			if l, ok := s.node.(*lent); ok {
				s.node, s.slot = &l.local, l.slot
			}
		}
		v, err = s.eval(f, by)
		t.Push(v)
	}
	if err == nil {
		err = f.pushAll(n.keywords)
	}
	if v = (Value{}); err == nil {
		v, err = n.consumePushed(f, callee, self, height+2, quick)
	}
	if t.Drop(height); use == object.Wraps && err == nil {
		f.passOn(by, n.at)
		return v, nil
	}
	return v, f.letGo(by, v, err)
}

func (n *arguments) consumePushed(f *frame, callee, self Value, height int, quick object.Quick) (v Value, err error) {
	args := f.t.Above(height)
	if quick != nil && self.Absent() && callee.Shared() {
		var operands [object.MaxQuickOperands]Value
		copy(operands[:], args)
		if v, err = quick(f.t, operands[0], operands[1], operands[2]); v.Present() || err != nil {
			return f.finish(n.at, v, err)
		}
	}
	if n.pours {
		g := object.As[Generator](args[0])
		g.private = g.frame.code.kind == plainGenerator
		defer func() { g.private = false }()
	}
	if b := callee.Builtin(); b != nil && b.IsFunction() && n.simple && self.Absent() {
		return n.invokePushed(f, b, self, height)
	}
	f.site = n.at
	v, err = f.t.Apply(callee, self, args, n.names)
	return f.finish(n.at, v, err)
}
