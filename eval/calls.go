package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// arguments are the arguments of a call or of a class statement.
type arguments struct {
	elements
	keywords []expr
	names    []string // Of keywords; "" stands for **.
	spread   bool     // Some name is "".
	simple   bool     // Positional ones only, none starred.
	pours    bool     // The first is a generator expression.

	// The code that was last called here with keywords, and the slot for each, or nil if
	// they need binding in full.
	keywordCode  *Code
	keywordFirst int
	keywordSlots []int

	// The class that was last called here, as of a version, and its __init__.
	class   *object.Type
	version uint64
	init    *Function
}

func (c *compiler) arguments(positional []ast.Expr, keywords []*ast.Keyword, at site) arguments {
	n := arguments{elements: c.elements(positional, at)}
	for _, k := range keywords {
		n.keywords, n.names, n.spread = append(n.keywords, c.expr(k.Value)), append(n.names, k.Arg), n.spread || k.Arg == ""
	}
	n.simple = n.starred == nil && len(keywords) == 0
	if len(positional) > 0 && n.starred == nil && !c.plain {
		_, n.pours = n.nodes[0].(*generatorExp)
	}
	return n
}

func (n *arguments) Forget() { n.class, n.init, n.keywordCode = nil, nil, nil }

func (c *compiler) call(e *ast.Call) expr {
	member, ok := e.Func.(*ast.Attribute)
	if !ok || c.replay || c.plain {
		n := &call{callee: c.expr(e.Func), arguments: c.arguments(e.Args, e.Keywords, c.site(e))}
		c.cache(n)
		return c.intrinsic(n)
	}
	method := c.attribute(c.expr(member.Value), member)
	n := &methodCall{method: method, arguments: c.arguments(e.Args, e.Keywords, c.siteOf(fromAttribute(e.Span, member)))}
	c.cache(n)
	if inner, ok := method.owner.(*call); ok && inner.simple && len(inner.nodes) == 0 && c.code.scope.ClassCell >= 0 && c.code.params.positional > 0 {
		if _, ok := inner.callee.(*global); ok {
			super := &superCall{general: n, super: inner.callee}
			c.cache(super)
			return super
		}
	}
	return n
}

type call struct {
	callee expr
	arguments
}

func (n *call) eval(f *frame) (Value, error) {
	callee, err := n.callee.eval(f)
	if err != nil {
		return Value{}, err
	}
	if fn := object.As[Function](callee); fn != nil && fn.code.simple && n.simple && fn.code.params.positional == len(n.nodes) {
		// The commonest call of all, with one Go frame fewer than through invoke.
		inner := f.m.acquire(fn.code, fn.globals, fn.builtins)
		inner.function = fn
		for i, node := range n.nodes {
			if inner.locals[i], err = node.eval(f); err != nil {
				f.m.release(inner)
				return Value{}, err
			}
		}
		f.site = n.at
		v, err := f.m.start(inner, fn.closure)
		return f.finish(n.at, v, err)
	}
	return n.invoke(f, callee, Value{})
}

// A methodCall calls an attribute without making a bound method.
type methodCall struct {
	method *attribute
	arguments
}

func (n *methodCall) eval(f *frame) (self Value, err error) {
	a := n.method
	if a.slot >= 0 && f.locals[a.slot].Present() {
		self = f.locals[a.slot]
	} else if self, err = a.owner.eval(f); err != nil {
		return Value{}, err
	}
	if method := a.cache.Method(self); method.Present() {
		if b := method.Builtin(); b != nil && n.simple && !n.pours {
			return n.invokeBuiltin(f, b, self)
		}
		return n.invoke(f, method, self)
	}
	callee, unbound, err := a.lookUp(f, self)
	if err != nil {
		return Value{}, f.fail(a.at, err)
	}
	if !unbound {
		self = Value{}
	}
	return n.invoke(f, callee, self)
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
	t := f.t
	if fn := object.As[Function](callee); fn != nil && fn.code.simple && n.simple {
		if v, ok, err := n.enter(f, fn, self); ok {
			return v, err
		}
	} else if fn != nil && n.starred == nil && !n.spread && n.slotsFor(fn.code, self) != nil {
		return n.enterWithKeywords(f, fn, self)
	} else if class := callee.Class(); class != nil && n.simple && self.Absent() && !class.Builtin() && n.initOf(t, class) != nil {
		instance := t.NewInstance(class)
		if result, ok, err := n.enter(f, n.init, instance); ok {
			if err == nil && !result.IsNone() {
				err = f.fail(n.at, t.CheckInitResult(result))
			}
			return instance, err
		}
	}
	height := t.Height()
	t.Push(callee)
	t.Push(self)
	var names []string
	var err error
	if n.simple {
		err = f.pushAll(n.nodes)
	} else {
		names, err = n.pushAll(f, callee)
	}
	if err != nil {
		return Value{}, err
	}
	f.site = n.at
	var v Value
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
	return v, nil
}

// invokeBuiltin calls a method that is known to suit self, with positional arguments.
func (n *arguments) invokeBuiltin(f *frame, b *object.Builtin, self Value) (Value, error) {
	t, height := f.t, f.t.Height()
	t.Push(self)
	for _, node := range n.nodes {
		v, err := node.eval(f)
		if err != nil {
			return Value{}, err
		}
		t.Push(v)
	}
	f.site = n.at
	v, err := b.Invoke(t, self, t.Above(height+1), nil)
	t.Drop(height)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return v, nil
}

// initOf returns the __init__ of class if calling the class does nothing else of note.
func (n *arguments) initOf(t *object.Thread, class *object.Type) *Function {
	if class != n.class || class.Version() != n.version {
		n.class, n.version, n.init = class, class.Version(), nil
		if init := t.Special(class, object.SlotInit); init.Present() && t.IsPlainClass(class) && t.Special(class, object.SlotDel).Absent() {
			n.init = object.As[Function](init)
		}
	}
	if n.init == nil || !n.init.code.simple || class.Type() != object.TypeType && !t.Inherited(class.Type(), object.SlotCall, object.TypeType) {
		return nil
	}
	return n.init
}

// enter calls a Python function by evaluating the arguments straight into its frame. It
// reports false, having done nothing, if their number is wrong.
func (n *arguments) enter(f *frame, fn *Function, self Value) (Value, bool, error) {
	m, code, first := f.m, fn.code, 0
	if self.Present() {
		first = 1
	}
	var defaults []Value
	if missing := code.params.positional - first - len(n.nodes); missing != 0 {
		if missing < 0 || fn.defaults == nil || missing > len(fn.defaults.Items) {
			return Value{}, false, nil
		}
		defaults = fn.defaults.Items[len(fn.defaults.Items)-missing:]
	}
	callee := m.acquire(code, fn.globals, fn.builtins)
	callee.function = fn
	locals := callee.locals
	if first == 1 {
		locals[0] = self
	}
	for i, node := range n.nodes {
		v, err := node.eval(f)
		if err != nil {
			m.release(callee)
			return Value{}, true, err
		}
		locals[first+i] = v
	}
	for i, v := range defaults {
		locals[first+len(n.nodes)+i] = v
	}
	f.site = n.at
	v, err := m.start(callee, fn.closure)
	if err != nil {
		return Value{}, true, f.fail(n.at, err)
	}
	return v, true, nil
}

// slotsFor returns the parameter that each keyword names, or nil unless all of the arguments
// plainly fit the code's parameters.
func (n *arguments) slotsFor(code *Code, self Value) []int {
	first := 0
	if self.Present() {
		first = 1
	}
	if code == n.keywordCode && first == n.keywordFirst {
		return n.keywordSlots
	}
	p, given := &code.params, first+len(n.nodes)
	if !code.ready || code.m.Plain {
		return nil
	}
	n.keywordCode, n.keywordFirst, n.keywordSlots = code, first, nil
	if p.varArgs || p.varKw || given > p.positional {
		return nil
	}
	slots := make([]int, len(n.names))
	for i, name := range n.names {
		if slots[i] = slices.Index(p.names, name); slots[i] < max(given, p.posOnly) {
			return nil
		}
	}
	n.keywordSlots = slots
	return slots
}

// enterWithKeywords is enter for arguments that slotsFor has just accepted.
func (n *arguments) enterWithKeywords(f *frame, fn *Function, self Value) (v Value, err error) {
	m, slots, given := f.m, n.keywordSlots, n.keywordFirst
	callee := m.acquire(fn.code, fn.globals, fn.builtins)
	if callee.function = fn; given == 1 {
		callee.locals[0] = self
	}
	for i := 0; i < len(n.nodes) && err == nil; i, given = i+1, given+1 {
		callee.locals[given], err = n.nodes[i].eval(f)
	}
	for i := 0; i < len(slots) && err == nil; i++ {
		callee.locals[slots[i]], err = n.keywords[i].eval(f)
	}
	if err == nil {
		err = f.check(n.at, fn.fillDefaults(f.t, callee, given))
	}
	if err != nil {
		m.release(callee)
		return Value{}, err
	}
	f.site = n.at
	v, err = m.start(callee, fn.closure)
	return f.finish(n.at, v, err)
}

// pushAll pushes the arguments as Apply takes them, and returns the keywords' names.
func (n *arguments) pushAll(f *frame, callee Value) ([]string, error) {
	if err := n.push(f, callee); err != nil {
		return nil, err
	}
	if !n.spread {
		return n.names, f.pushAll(n.keywords)
	}
	t, height := f.t, f.t.Height()
	var all *object.Dict
	for i, node := range n.keywords {
		v, err := node.eval(f)
		if err != nil {
			return nil, err
		}
		if len(n.keywords) == 1 && v.Type() == object.DictType {
			all = v.Dict()
			break
		}
		if t.Push(v); all == nil {
			all = t.NewDict()
		}
		if err := addKeywords(t, all, n.names[i], v, callee); err != nil {
			return nil, f.fail(n.at, err)
		}
	}
	t.Drop(height)
	if all.Len() == 0 {
		return nil, nil
	}
	names, err := t.PushKeywords(all)
	return names, f.check(n.at, err)
}

// addKeywords adds one keyword argument or, if the name is empty, those of a mapping.
func addKeywords(t *object.Thread, all *object.Dict, name string, v, callee Value) error {
	add := func(key, v Value) error {
		before := all.Len()
		if err := all.Set(t, key, v); err != nil || all.Len() > before {
			return err
		}
		shown, err := t.String(key)
		if err != nil {
			return err
		}
		return t.Raise(object.TypeError, "%s got multiple values for keyword argument '%s'", describeCallee(t, callee), shown)
	}
	if name != "" {
		return add(t.Str(name), v)
	}
	ok, err := t.EachItem(v, add)
	if !ok && err == nil {
		return t.Raise(object.TypeError, "%s argument after ** must be a mapping, not %s", describeCallee(t, callee), v.TypeName())
	}
	return err
}

// describeCallee names a function for a message about its arguments, as best it can.
func describeCallee(t *object.Thread, callee Value) string {
	name, _ := t.OptionalAttr(callee, "__qualname__")
	if name.Absent() || name.Str() == nil {
		text, _ := t.String(callee)
		return text
	}
	if module, _ := t.OptionalAttr(callee, "__module__"); module.Present() && module.Str() != nil && module.Str().String() != "builtins" {
		return module.Str().String() + "." + name.Str().String() + "()"
	}
	return name.Str().String() + "()"
}
