package eval

import (
	"errors"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func (c *compiler) call(e *ast.Call) expr {
	member, ok := e.Func.(*ast.Attribute)
	if !ok || c.replay || c.plain {
		n := &call{callee: c.expr(e.Func), arguments: c.callArguments(e, c.site(e))}
		n.name, _ = n.callee.(*global)
		c.cache(n)
		c.lend(&n.arguments)
		if bound, ok := n.callee.(*attribute); ok && advances(bound.name) {
			c.inSight(bound.owner.node)
		}
		return n
	}
	method := c.attribute(c.expr(member.Value), member)
	n := &methodCall{method: method, arguments: c.callArguments(e, c.siteOf(fromAttribute(e.Span, member)))}
	c.cache(n)
	if c.lend(&n.arguments); advances(method.name) {
		c.inSight(method.owner.node)
	}
	if inner, ok := method.owner.node.(*call); ok && inner.simple && len(inner.nodes) == 0 && c.code.scope.ClassCell >= 0 && c.code.params.positional > 0 {
		if inner.name != nil {
			super := &superCall{general: n, super: inner.callee}
			c.cache(super)
			return super
		}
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
	fn := object.As[Function](callee)
	if fn == nil || fn.code.arity != n.arity {
		if callee == n.builtin && n.shortcut != nil {
			return n.callQuick(f)
		}
		if class := callee.Class(); class != nil && class == n.class {
			return n.construct(f, class)
		}
		return n.invoke(f, callee, Value{})
	}
	// The commonest call of all, with fewer Go frames than through invoke.
	inner := f.m.take(fn)
	if inner == nil {
		inner = f.m.acquireFor(fn)
	}
	for i := range n.nodes {
		arg := &n.nodes[i]
		v := arg.peek(f)
		if v.Absent() {
			if v, err = arg.node.eval(f); err != nil {
				f.m.release(inner)
				return Value{}, err
			}
		}
		inner.locals[i] = v
	}
	if inner.code != inner.function.code {
		return n.callAfresh(f, inner, Value{}, 0, nil)
	}
	f.site = n.at
	v, err := inner.start()
	return f.finish(n.at, v, err)
}

// A methodCall calls an attribute without making a bound method.
type methodCall struct {
	method *attribute
	arguments
}

func (n *methodCall) eval(f *frame) (self Value, err error) {
	a := n.method
	if self = a.owner.peek(f); self.Absent() {
		if self, err = a.owner.node.eval(f); err != nil {
			return Value{}, err
		}
	}
	callee := a.cache.Method(self)
	if callee == n.builtin && n.shortcut != nil && n.asMethod {
		return n.shortcut.call(f, self, n.at)
	}
	if callee.Absent() {
		var unbound bool
		if callee, unbound, err = a.lookUp(f, self); err != nil {
			return Value{}, f.fail(a.at, err)
		}
		if !unbound {
			if callee == n.builtin && n.shortcut != nil && !n.asMethod {
				return n.callQuick(f)
			}
			return n.invoke(f, callee, Value{})
		}
	}
	if fn := object.As[Function](callee); fn != nil && fn.code.arity == n.arity+1 {
		return n.enter(f, fn, self, 0)
	}
	if callee.Kind() != object.KindBuiltin || !n.simple || n.pours || n.sources && callee.Builtin().Iterates != 0 {
		return n.invoke(f, callee, self)
	}
	if callee != n.builtin || !n.asMethod {
		n.learn(callee, true)
	}
	if n.shortcut != nil {
		return n.shortcut.call(f, self, n.at)
	}
	return n.callBuiltin(f, callee.Builtin(), self)
}

// A superCall is "super().name(...)", without the super object.
type superCall struct {
	general      *methodCall
	super        expr
	class, start *object.Type
	version      uint64
	method       Value
}

func (n *superCall) Forget() { n.class, n.start, n.method = nil, nil, Value{} }

func (n *superCall) eval(f *frame) (Value, error) {
	super, err := n.super.eval(f)
	if err != nil {
		return Value{}, err
	}
	start, self := f.superArgs()
	if super != object.SuperType.Value() || start.Absent() || self.Absent() || start.Class() == nil {
		return n.general.eval(f)
	}
	if class := self.Type(); class != n.class || class.Version() != n.version || start.Class() != n.start {
		n.class, n.version, n.start = class, class.Version(), start.Class()
		if n.method = f.t.LookupAfter(class, n.start, n.general.method.name); self.Class() != nil || n.method.Present() && !object.BindsSelf(n.method) {
			n.method = Value{}
		}
	}
	if n.method.Absent() {
		return n.general.eval(f)
	}
	return n.general.invoke(f, n.method, self)
}

// invoke evaluates the arguments and calls callee, with self first if that is present.
func (n *arguments) invoke(f *frame, callee, self Value) (Value, error) {
	if fn := object.As[Function](callee); fn != nil {
		return n.callFunction(f, fn, self)
	}
	if n.sources && n.consumes(f.t, callee, self) {
		return n.callConsumer(f, callee, self)
	}
	switch b, class, bound := callee.Builtin(), callee.Class(), callee.Bound(); {
	case n.starred != nil || n.spread || self.Present() || f.t.Plain:
	case callee.Shared() && n.simple && !n.pours:
		if callee != n.builtin || n.asMethod {
			n.learn(callee, false)
		}
		if n.shortcut != nil {
			return n.callQuick(f)
		}
		if b != nil && b.IsFunction() {
			return n.callBuiltin(f, b, self)
		}
	case class != nil && !class.Builtin() && n.initOf(f.t, class) != nil:
		return n.initialize(f, f.t.BlankInstance(class))
	case bound != nil && bound.Func.Type() == object.FunctionType:
		return n.callFunction(f, object.As[Function](bound.Func), bound.Self)
	}
	return n.apply(f, callee, self)
}

// apply is the call that needs nothing of the callee or of the arguments.
func (n *arguments) apply(f *frame, callee, self Value) (v Value, err error) {
	t, height := f.t, f.t.Height()
	t.Push(callee)
	t.Push(self)
	names, err := n.pushNamed(f, callee)
	if err != nil {
		return Value{}, err
	}
	f.site = n.at
	if args := t.Above(height + 2); n.pours && callee.Shared() {
		g := object.As[Generator](args[0])
		g.private = g.frame.code.kind == plainGenerator
		v, err = t.Apply(callee, self, args, names)
		g.private = false
	} else {
		v, err = t.Apply(callee, self, args, names)
	}
	t.Drop(height)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	n.passGenerator(f, callee, v)
	return v, nil
}

// passGenerator hands over what a call has returned through Go, if the callee had to make it.
func (n *arguments) passGenerator(f *frame, callee, v Value) {
	if g := object.As[Generator](v); g != nil && makesGenerator(callee) {
		f.m.handOver(f, n.at, g)
	}
}

// construct is invoke for the class that was called last time.
func (n *arguments) construct(f *frame, class *object.Type) (Value, error) {
	if class.Version() != n.version || n.init == nil || class.Type() != object.TypeType {
		return n.invoke(f, class.Value(), Value{})
	}
	return n.initialize(f, f.t.BlankInstance(class))
}

func (n *arguments) initialize(f *frame, instance Value) (result Value, err error) {
	switch init, stamp := n.init, stampOf(instance); {
	case init.code.arity == n.arity+1:
		result, err = n.enter(f, init, instance, stamp)
	case init.code.ready && n.slotsFor(init.code, instance) != nil:
		result, err = n.enterWithKeywords(f, init, instance, stamp)
	default:
		return n.apply(f, instance.Type().Value(), Value{})
	}
	switch {
	case err == errConstructed: //nolint:errorlint // It is never wrapped.
		return result, nil
	case err == nil && !result.IsNone():
		err = f.fail(n.at, f.t.CheckInitResult(result))
	}
	return instance, err
}

// errConstructed tells initialize that its instance was set aside, and that the result is the call's.
var errConstructed = errors.New("constructed afresh")

// stampOf returns a number, never 0, that changes when the class of instance or its metaclass does.
func stampOf(instance Value) uint64 {
	return 1 + instance.Type().Version() + instance.Type().Type().Version()
}

// initOf returns the __init__ of class if calling the class does nothing else of note.
func (n *arguments) initOf(t *object.Thread, class *object.Type) *Function {
	if class != n.class || class.Version() != n.version {
		n.class, n.version, n.init = class, class.Version(), nil
		if init := t.Special(class, object.SlotInit); init.Present() && t.IsPlainClass(class) && t.Special(class, object.SlotDel).Absent() {
			n.init = object.As[Function](init)
		}
	}
	if class.Type() != object.TypeType && !t.Inherited(class.Type(), object.SlotCall, object.TypeType) {
		return nil
	}
	return n.init
}
