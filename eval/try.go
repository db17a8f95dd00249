package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func (c *compiler) try(s *ast.Try) stmt {
	c.code.hasCleanup = c.code.hasCleanup || c.suspending[s]
	body := c.block(s.Body)
	if len(s.Handlers) > 0 {
		n := &tryExcept{body: body, star: s.Star}
		for _, h := range s.Handlers {
			clause := handler{class: c.root(h.Type), at: c.site(h)}
			if h.Type != nil {
				clause.at = c.site(h.Type)
			}
			if h.Name != "" {
				clause.name = c.store(h.Binding, clause.at)
			}
			clause.body = c.block(h.Body)
			n.handlers = append(n.handlers, clause)
		}
		if n.orElse = c.block(s.OrElse); len(s.FinalBody) == 0 {
			return n
		}
		body = block{{n, c.site(s)}}
	}
	return &tryFinally{body, c.block(s.FinalBody), c.site(s.FinalBody[len(s.FinalBody)-1])}
}

// handling runs a block with e as the exception being handled.
func (f *frame) handling(e *object.Exception, run func() (flow, error)) (flow, error) {
	t := f.t
	outer, height := t.Handled, t.Height()
	if outer != nil {
		t.Push(outer.Value())
	}
	t.Handled = e
	how, err := run()
	t.Handled = outer
	t.Drop(height)
	return how, err
}

type tryExcept struct {
	body, orElse block
	handlers     []handler
	star         bool
}

type handler struct {
	class expr     // Nil for a bare except.
	name  variable // May be nil.
	body  block
	at    site
}

const inHandlers = inElse + 1

func (n *tryExcept) exec(f *frame) (how flow, err error) {
	var e *object.Exception
	phase := f.phase()
	if phase == inHandlers {
		e = f.restore().Exception()
	} else if phase != inElse {
		mark := f.t.Mark()
		how, err = f.run(n.body)
		if e = object.AsException(err); e == nil && (err != nil || how != flowNext) {
			return how, f.savePhase(err, inBody)
		}
		f.t.Release(mark)
	}
	if e == nil {
		how, err = f.run(n.orElse)
		return how, f.savePhase(err, inElse)
	}
	how, err = f.handling(e, func() (flow, error) {
		if n.star {
			return flowNext, n.handleGroup(f, e)
		}
		return n.handle(f, e)
	})
	return how, f.savePhase(f.save(err, e.Value()), inHandlers)
}

// handle saves twice the index of a suspended handler, plus one if it is in the body.
func (n *tryExcept) handle(f *frame, e *object.Exception) (flow, error) {
	for phase := f.phase(); phase/2 < len(n.handlers); phase += 2 {
		h := &n.handlers[phase/2]
		if phase%2 == 0 && h.class != nil {
			class, err := h.class.eval(f)
			if err != nil {
				return flowNext, f.savePhase(err, phase)
			}
			if ok, err := catches(f.t, class, e.Type()); err != nil {
				return flowNext, f.fail(h.at, err)
			} else if !ok {
				continue
			}
		}
		how, err := h.run(f, e.Value())
		return how, f.savePhase(err, phase|1)
	}
	f.site = n.handlers[len(n.handlers)-1].at
	return flowNext, e
}

func (h *handler) run(f *frame, caught Value) (flow, error) {
	if h.name == nil {
		return f.run(h.body)
	}
	if !f.resuming {
		if err := h.name.assign(f, caught); err != nil {
			return flowNext, err
		}
	}
	how, err := f.run(h.body)
	if !suspended(err) && h.name.assign(f, object.None) == nil {
		_ = h.name.remove(f) // It was just assigned.
	}
	return how, err
}

// catches reports whether an except clause that names classes catches an instance of typ.
func catches(t *object.Thread, classes Value, typ *object.Type) (bool, error) {
	if classes == typ.Value() {
		return true, nil
	}
	list := []Value{classes}
	if tuple := classes.Tuple(); tuple != nil {
		list = tuple.Items
	}
	found := false
	for _, class := range list {
		if !isExceptionClass(class) {
			return false, t.Raise(object.TypeError, "catching classes that do not inherit from BaseException is not allowed")
		}
		found = found || typ.Inherits(class.Class())
		if err := t.Spend(1); err != nil {
			return false, err
		}
	}
	return found, nil
}

type tryFinally struct {
	body, final block
	last        site // Of the last statement, where an exception goes on its way.
}

func (n *tryFinally) exec(f *frame) (how flow, err error) {
	t, mark := f.t, f.t.Mark()
	var pending Value // The exception, or the value being returned.
	const raising = flowYield + 1
	if phase := f.phase(); phase > 0 {
		how, pending = flow(phase-1), f.restore()
	} else {
		how, err = f.run(n.body)
		if e := object.AsException(err); e != nil {
			how, pending = raising, e.Value()
		} else if err != nil {
			return how, f.savePhase(err, 0)
		} else if how == flowReturn {
			pending, f.result = f.result, Value{}
		}
		t.Release(mark)
	}
	var then flow
	if t.Push(pending); how == raising {
		then, err = f.handling(pending.Exception(), func() (flow, error) { return f.run(n.final) })
	} else {
		then, err = f.run(n.final)
	}
	t.Release(mark)
	switch {
	case err != nil || then != flowNext:
		return then, f.savePhase(f.save(err, pending), int(how)+1)
	case how == raising:
		f.site = n.last
		return flowNext, pending.Exception()
	case how == flowReturn:
		f.result = pending
	}
	return how, nil
}
