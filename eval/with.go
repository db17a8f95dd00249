package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A withStmt has one item; further ones are nested in its body.
type withStmt struct {
	manager expr
	target  target // May be nil.
	body    block
	async   bool
	at      site
}

func (c *compiler) with(s *ast.With, items []*ast.WithItem) stmt {
	c.code.hasCleanup = c.code.hasCleanup || c.suspending[s]
	if s.Async {
		c.suspensions++
	}
	item := items[0]
	n := &withStmt{manager: c.root(item.ContextExpr), async: s.Async, at: c.site(item.ContextExpr)}
	body := func() block {
		if len(items) > 1 {
			return block{{c.with(s, items[1:]), n.at}}
		}
		return c.block(s.Body)
	}
	if item.OptionalVars == nil {
		n.body = body()
	} else {
		n.target, n.body = c.bindThen(item.OptionalVars, body)
	}
	return n
}

// The phases of a with statement, after inHead and inBody. The last is followed by one for each flow.
const (
	awaitingEnter = inBody + 1 + iota
	awaitingExitOnError
	awaitingExit
)

// A withState is what a suspended with statement saves besides its phase.
type withState struct {
	manager, exit Value
	pending       Value // The exception, or the value being returned.
}

func (n *withStmt) exec(f *frame) (how flow, err error) {
	t, mark, phase := f.t, f.t.Mark(), f.phase()
	var s withState
	if phase != inHead {
		s = withState{f.restore(), f.restore(), f.restore()}
	} else if s.manager, err = n.manager.eval(f); err != nil {
		return flowNext, f.savePhase(err, inHead)
	}
	t.Push(s.manager)
	t.Push(s.exit)
	phase, how, err = n.proceed(f, &s, phase)
	t.Release(mark)
	if suspended(err) {
		f.saved = append(f.saved, s.pending, s.exit, s.manager, object.Int(phase))
	}
	return how, err
}

func (n *withStmt) proceed(f *frame, s *withState, phase int) (_ int, how flow, err error) {
	t := f.t
	if phase == inHead || phase == awaitingEnter {
		entered, err := n.enter(f, s)
		if err != nil {
			return awaitingEnter, flowNext, err
		}
		if phase = inBody; n.target != nil {
			if err := n.target.assign(f, entered); object.AsException(err) != nil {
				phase, s.pending = awaitingExitOnError, object.AsException(err).Value()
			} else if err != nil {
				return phase, flowNext, err
			}
		}
	}
	if phase == inBody {
		switch how, err = f.run(n.body); {
		case object.AsException(err) != nil:
			phase, s.pending = awaitingExitOnError, object.AsException(err).Value()
		case err != nil:
			return inBody, how, err
		default:
			phase, s.pending, f.result = awaitingExit+int(how), f.result, Value{}
		}
	}
	if t.Push(s.pending); phase != awaitingExitOnError {
		if _, err = n.exit(f, s, object.None, object.None, object.None); err == nil {
			f.result = s.pending
		}
		return phase, flow(phase - awaitingExit), err
	}
	e := s.pending.Exception()
	_, err = f.handling(e, func() (flow, error) {
		v, err := n.exit(f, s, e.Type().Value(), e.Value(), e.Traceback.Or(object.None))
		if err != nil {
			return flowNext, err
		}
		if swallow, err := t.Truth(v); swallow || err != nil {
			return flowNext, f.check(n.at, err)
		}
		return flowNext, f.reraise(e)
	})
	return phase, flowNext, err
}

func (n *withStmt) enter(f *frame, s *withState) (Value, error) {
	if f.resuming {
		return f.receive(n.at)
	}
	t, typ := f.t, s.manager.Type()
	enterSlot, exitSlot, protocol := object.SlotEnter, object.SlotExit, "context manager"
	if n.async {
		enterSlot, exitSlot, protocol = object.SlotAEnter, object.SlotAExit, "asynchronous context manager"
	}
	enter := t.Special(typ, enterSlot)
	if s.exit = t.Special(typ, exitSlot); enter.Absent() {
		return Value{}, f.raise(n.at, object.TypeError, "'%s' object does not support the %s protocol", typ.FullName, protocol)
	} else if s.exit.Absent() {
		return Value{}, f.raise(n.at, object.TypeError, "'%s' object does not support the %s protocol (missed %s method)", typ.FullName, protocol, exitSlot.Name())
	}
	t.Push(s.exit)
	f.site = n.at
	v, err := t.CallSpecial(enter, s.manager)
	if n.async && err == nil {
		return f.await(v, "__aenter__", n.at)
	}
	return f.finish(n.at, v, err)
}

func (n *withStmt) exit(f *frame, s *withState, class, e, traceback Value) (Value, error) {
	if f.resuming {
		return f.receive(n.at)
	}
	f.site = n.at
	v, err := f.t.CallSpecial(s.exit, s.manager, class, e, traceback)
	if n.async && err == nil {
		return f.await(v, "__aexit__", n.at)
	}
	return f.finish(n.at, v, err)
}
