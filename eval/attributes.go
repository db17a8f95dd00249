package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type attribute struct {
	owner operand
	cache object.AttrCache
	name  string
	at    site
}

func (c *compiler) attribute(owner expr, e *ast.Attribute) *attribute {
	n := new(attribute)
	c.fillAttribute(n, owner, e)
	return n
}

func (c *compiler) fillAttribute(n *attribute, owner expr, e *ast.Attribute) {
	n.owner, n.name, n.at = operandOf(owner), e.Mangled, c.siteOf(fromAttribute(e.Span, e))
	c.cache(&n.cache)
}

// fromAttribute starts a span at the attribute's name if that is on a later line, as CPython does.
func fromAttribute(span ast.Span, e *ast.Attribute) ast.Span {
	if span.Line != e.EndLine {
		span.Line, span.Col = e.EndLine, max(e.EndCol-int32(len(e.Attr)), 0)
	}
	return span
}

func (n *attribute) eval(f *frame) (Value, error) {
	owner, err := n.owner.node.eval(f)
	if err != nil {
		return Value{}, err
	}
	if v := n.cache.Own(owner); v.Present() {
		return v, nil
	}
	return n.load(f, owner)
}

// A localAttribute is an attribute whose owner is a local variable.
type localAttribute attribute

func (c *compiler) loadAttribute(owner expr, e *ast.Attribute) expr {
	n := c.attribute(owner, e)
	if n.owner.slot >= 0 && !c.t.NoShortcuts {
		return (*localAttribute)(n)
	}
	return n
}

func (n *localAttribute) eval(f *frame) (Value, error) {
	owner := f.locals[n.owner.slot]
	if owner.Absent() {
		return n.owner.node.eval(f)
	}
	if v := n.cache.Own(owner); v.Present() {
		return v, nil
	}
	return (*attribute)(n).load(f, owner)
}

func (n *attribute) load(f *frame, owner Value) (v Value, err error) {
	if getter := n.cache.Getter(owner); getter.Present() {
		height := f.t.Height()
		f.t.Push(owner)
		f.site = n.at
		if v, err = f.m.CallFunction(getter, owner, nil); err != nil {
			v, err = f.t.AfterFailedGetter(err, owner, n.name)
		}
		f.t.Drop(height)
		return f.finish(n.at, v, err)
	}
	v, self := n.cache.Peek(owner)
	if v.Absent() {
		f.site = n.at
		v, self, err = n.cache.Load(f.t, owner, n.name)
	}
	if self.Present() {
		return f.t.BindMethod(v, self), nil
	}
	return f.finish(n.at, v, err)
}

func (n *attribute) assign(f *frame, v Value) (err error) {
	owner := n.owner.peek(f)
	if owner.Absent() {
		if owner, err = n.owner.evalHolding(f, v); err != nil {
			return err
		}
	}
	f.site = n.at
	return f.check(n.at, n.cache.Store(f.t, owner, n.name, v))
}

// An assignAttribute is "local.name = value".
type assignAttribute struct {
	*attribute
	value operand
}

func (n *assignAttribute) exec(f *frame) (_ flow, err error) {
	v := n.value.peek(f)
	if v.Absent() {
		if v, err = n.value.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	if owner := f.locals[n.owner.slot]; owner.Present() && n.cache.Put(owner, v) {
		return flowNext, nil
	}
	return flowNext, n.assign(f, v)
}

func (n *attribute) remove(f *frame) error {
	owner, err := n.owner.node.eval(f)
	if err != nil {
		return err
	}
	return f.check(n.at, f.t.SetAttr(owner, n.name, Value{}))
}
