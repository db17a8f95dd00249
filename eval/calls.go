package eval

// This file holds the nodes of calls, which find the callee and choose the way into it.

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func (c *compiler) call(e *ast.Call) expr {
	member, ok := e.Func.(*ast.Attribute)
	if !ok || c.replay || c.t.NoShortcuts {
		n := &call{callee: c.expr(e.Func), arguments: c.callArguments(e, c.site(e))}
		n.name, _ = n.callee.(*global)
		c.lend(&n.arguments)
		if bound, ok := n.callee.(*attribute); ok && advances(bound.name) {
			c.inSight(bound.owner.node)
		}
		return c.intrinsic(n)
	}
	n := new(methodCall)
	c.fillAttribute(&n.method, c.expr(member.Value), member)
	n.arguments = c.callArguments(e, c.siteOf(fromAttribute(e.Span, member)))
	if c.lend(&n.arguments); advances(n.method.name) {
		c.inSight(n.method.owner.node)
	}
	if inner, ok := n.method.owner.node.(*call); ok && c.mayBeSuper(inner) {
		super := &superCall{methodCall: n, super: inner}
		c.cache(super)
		return super
	}
	return n
}

type call struct {
	callee expr
	name   *global // The callee, if it is one.
	arguments
}

func (n *call) eval(f *frame) (callee Value, err error) {
	if n.name != nil {
		callee = n.name.cached(f)
	}
	if callee.Absent() {
		if callee, err = n.callee.eval(f); err != nil {
			return Value{}, err
		}
	}
	if fn := object.As[Function](callee); fn != nil {
		return n.enter(f, fn, Value{})
	}
	if b := callee.Builtin(); b != nil && b.IsFunction() {
		return n.callBuiltin(f, b, Value{})
	}
	return n.invoke(f, callee, Value{})
}

// A methodCall calls an attribute without making a bound method.
type methodCall struct {
	method attribute
	arguments
}

func (n *methodCall) eval(f *frame) (self Value, err error) {
	a := &n.method
	if self = a.owner.peek(f); self.Absent() && a.owner.name != nil {
		self = a.owner.name.cached(f)
	}
	if self.Absent() {
		if self, err = a.owner.node.eval(f); err != nil {
			return Value{}, err
		}
	}
	callee := a.cache.Method(self)
	if callee.Absent() {
		owner := self
		if callee, self = a.cache.Peek(owner); callee.Absent() {
			f.site = a.at
			if callee, self, err = a.cache.Load(f.t, owner, a.name); err != nil {
				return Value{}, f.fail(a.at, err)
			}
		}
	}
	if fn := object.As[Function](callee); fn != nil {
		return n.enter(f, fn, self)
	}
	if b := callee.Builtin(); b != nil && (self.Present() || b.IsFunction()) {
		return n.callBuiltin(f, b, self)
	}
	return n.invoke(f, callee, self)
}

// A superCall is "super().name(...)" or "super(Class, self).name(...)", without the super object.
type superCall struct {
	*methodCall
	super *call
	// The method that was last found, after start in the MRO of the class with that version.
	version uint64
	start   *object.Type
	found   Value
}

// mayBeSuper reports whether n looks like a call of super whose arguments can be read without effects.
func (c *compiler) mayBeSuper(n *call) bool {
	switch {
	case n.name == nil || n.name.key.Str().String() != "super":
		return false
	case n.arity == 0:
		return c.code.scope.ClassCell >= 0 && c.code.params.positional > 0
	}
	return n.arity == 2 && (n.nodes[0].name != nil || n.nodes[0].slot >= 0) && n.nodes[1].slot >= 0
}

func (n *superCall) Forget() { n.start, n.found = nil, Value{} }

func (n *superCall) eval(f *frame) (Value, error) {
	var start, self Value
	if args := n.super.nodes; len(args) == 0 {
		start, self = f.superArgs()
	} else if start, self = args[0].peek(f), args[1].peek(f); start.Absent() && args[0].name != nil {
		start = args[0].name.cached(f)
	}
	if n.super.name.cached(f) != object.SuperType.Value() || start.Absent() || self.Absent() || start.Class() == nil {
		return n.methodCall.eval(f)
	}
	t, class := f.t, self.Type()
	onClass := self.Class() != nil && self.Class().Inherits(start.Class())
	if onClass {
		class = self.Class()
	}
	if version := class.Version(t); version != n.version || start.Class() != n.start {
		n.version, n.start, n.found = version, start.Class(), class.LookupAfter(t, start.Class(), n.method.name)
	}
	method, first := object.Unwrap(n.found, self, onClass)
	if method.Absent() || n.method.name == "__class__" {
		return n.methodCall.eval(f)
	}
	return n.invoke(f, method, first)
}

// invoke evaluates the arguments and calls callee, with self first if that is present.
func (n *arguments) invoke(f *frame, callee, self Value) (Value, error) {
	if bound := callee.Bound(); bound != nil && self.Absent() && bound.Func.Bound() == nil {
		callee, self = bound.Func, bound.Self
	}
	t := f.t
	switch fn, b, class := object.As[Function](callee), callee.Builtin(), callee.Class(); {
	case t.NoShortcuts:
	case fn != nil:
		return n.enter(f, fn, self)
	case b != nil && b.Suits(self):
		return n.callBuiltin(f, b, self)
	case b != nil || self.Present():
	case class != nil && class.Builtin():
		if create := class.Whole(); create != nil && n.arity != notSimple && !n.pours && (!n.sources || create.Iterates == 0) {
			return n.callBuiltin(f, create, callee)
		}
	case class != nil && callee.Type().Keeps(object.SlotCall):
		if init := class.OnlyInit(t); init.Present() {
			return n.construct(f, class, object.As[Function](init))
		}
	case n.countable(): // No message about the arguments names the callee.
		method := t.Special(callee.Type(), object.SlotCall).Or(object.None)
		if method.Type() == object.FunctionType && n.isInert() {
			return n.enter(f, object.As[Function](method), callee)
		}
		if b := method.Builtin(); b != nil && n.arity == 0 && b.Suits(callee) {
			return n.callBuiltin(f, b, callee)
		}
	}
	return n.apply(f, callee, self)
}

// isInert reports whether the arguments are variables and constants, and so cannot change what __call__ is.
func (n *arguments) isInert() bool {
	return allInert(n.nodes) && (n.keywords == nil || allInert(n.values))
}

func allInert(nodes []operand) bool {
	for i := range nodes {
		if o := &nodes[i]; o.slot < 0 && o.constant.Absent() {
			return false
		}
	}
	return true
}

// callBuiltin is invoke for a function, or for a method that suits self.
func (n *arguments) callBuiltin(f *frame, b *object.Builtin, self Value) (v Value, err error) {
	if n.arity == notSimple || n.pours || n.sources && b.Iterates != 0 || !b.Value().Shared() {
		return n.apply(f, b.Value(), self)
	}
	height := f.t.Height()
	f.t.Push(self)
	for i := range n.nodes {
		arg := &n.nodes[i]
		if v = arg.peek(f); v.Absent() {
			if v, err = arg.node.eval(f); err != nil {
				return Value{}, err
			}
		}
		f.t.Push(v)
	}
	f.site = n.at
	if v, err = b.Invoke(f.t, height, len(n.nodes)); err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return v, nil
}

// apply is the call that needs nothing of the callee or of the arguments.
func (n *arguments) apply(f *frame, callee, self Value) (Value, error) {
	if n.sources && callee.Shared() {
		if use := object.IteratorUseOf(callee, len(n.nodes)); use != 0 {
			return n.callConsumer(f, callee, self, use)
		}
	}
	t, height := f.t, f.t.Height()
	t.Push(callee)
	t.Push(self)
	args, names, err := n.pushNamed(f, callee, height+2)
	if err != nil {
		return Value{}, err
	}
	v, err := n.applyPushed(f, callee, self, args, names)
	if t.Drop(height); err == nil {
		n.passGenerator(f, callee, v)
	}
	return v, err
}

func (n *arguments) applyPushed(f *frame, callee, self Value, args, names []Value) (v Value, err error) {
	var poured *Generator
	if n.pours && callee.Shared() {
		poured = object.As[Generator](args[0])
		poured.private = poured.frame.code.kind == plainGenerator
	}
	if f.site = n.at; callee.Type() == object.TypeType && self.Absent() {
		v, err = callee.Class().Instantiate(f.t, args, names)
	} else if b := callee.Builtin(); b != nil && b.Suits(self) {
		v, err = b.Call(f.t, self, args, names)
	} else {
		v, err = f.t.Apply(callee, self, args, names)
	}
	if poured != nil {
		poured.private = false
	}
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return v, nil
}

// passGenerator hands over what a call has returned through Go, if the callee had to make it.
func (n *arguments) passGenerator(f *frame, callee, v Value) {
	if g := object.As[Generator](v); g != nil && makesGenerator(callee) {
		f.m.handOver(f, n.at, g)
	}
}

// callConsumer is apply for a built-in that accounts for the iterators that it is given.
func (n *arguments) callConsumer(f *frame, callee, self Value, use object.IteratorUse) (v Value, err error) {
	t, height, by := f.t, f.t.Height(), holder(n.at)
	t.Push(self)
	for i := 0; i < len(n.nodes) && err == nil; i++ {
		if v = n.nodes[i].peek(f); v.Absent() {
			s := source{n.nodes[i].node, noHandover, -1}
			if i == 0 || use == object.Wraps {
				s.made = handsOverAt(s.node)
				if l, ok := s.node.(*lent); ok {
					s.node, s.slot = &l.local, l.slot
				}
			}
			v, err = s.eval(f, by)
		}
		t.Push(v)
	}
	var names []Value
	if err == nil && n.keywords != nil {
		names, err = n.names, f.pushAll(n.values)
	}
	if v = (Value{}); err == nil {
		v, err = n.applyPushed(f, callee, self, t.Above(height+1), names)
	}
	if t.Drop(height); use == object.Wraps && err == nil {
		f.passOn(by, n.at)
		return v, nil
	}
	return v, f.letGo(by, v, err)
}
