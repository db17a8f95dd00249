package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type asyncFor struct{ forStmt }

const awaitingNext = inElse + 1

func (n *asyncFor) exec(f *frame) (flow, error) {
	if f.resuming && f.saved[len(f.saved)-1] == object.Int(inElse) {
		f.restore()
		return n.runElse(f)
	}
	height := f.t.Height()
	how, err := n.turns(f)
	if suspended(err) {
		return how, err
	}
	f.t.Drop(height)
	switch err = f.letGo(holder(n.at), Value{}, err); {
	case how == flowBreak:
		return flowNext, err
	case how == flowReturn || err != nil:
		return how, err
	}
	return n.runElse(f)
}

// turns runs the loop without its else clause.
func (n *asyncFor) turns(f *frame) (how flow, err error) {
	t, height := f.t, f.t.Height()
	var it Value
	phase := f.phase()
	switch phase {
	case inHead:
		if it, err = n.iterable.eval(f, holder(n.at)); err != nil {
			return flowNext, f.savePhase(err, inHead)
		}
		// A generator expression's outermost iterable has been through aiter already.
		if first, ok := n.iterable.node.(*local); !ok || first.slot != 0 || f.code.scope.Kind != ast.GeneratorExpScope {
			iterable := it
			if it, err = asyncIter(t, iterable); err != nil {
				return flowNext, f.fail(n.at, err)
			}
			f.claimIterator(it, iterable, object.SlotAIter, holder(n.at))
		}
	case inBody, awaitingNext:
		it = f.restore()
	}
	for t.Push(it); ; phase = inHead {
		if phase != inBody {
			item, err := n.next(f, it)
			if object.IsRaised(err, object.StopAsyncIteration) {
				return flowNext, nil
			}
			if err != nil {
				return flowNext, f.savePhase(f.save(err, it), awaitingNext)
			}
			if err := n.target.assign(f, item); err != nil {
				return flowNext, err
			}
		}
		if how, err = f.run(n.body); err == nil && t.Tick() {
			err = f.backEdge(n.at)
		}
		if t.Drop(height + 1); err != nil || !how.goesOn() {
			return how, f.savePhase(f.save(err, it), inBody)
		}
	}
}

func (n *asyncFor) next(f *frame, it Value) (Value, error) {
	if f.resuming {
		return f.receive(n.at)
	}
	step, err := f.t.CallSpecial(f.t.Special(it.Type(), object.SlotANext).Or(object.None), it)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return f.await(step, "__anext__", n.at)
}

func asyncIter(t *object.Thread, v Value) (Value, error) {
	method := t.Special(v.Type(), object.SlotAIter)
	if method.Absent() {
		return Value{}, t.Raise(object.TypeError, "'async for' requires an object with __aiter__ method, got %s", v.TypeName())
	}
	it, err := t.CallSpecial(method, v)
	if err == nil && t.Special(it.Type(), object.SlotANext).Absent() {
		err = t.Raise(object.TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: %s", it.TypeName())
	}
	return it, err
}
