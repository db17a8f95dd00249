package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type forStmt struct {
	target       target
	slot         int        // Of the target if it is a local, and otherwise -1.
	pair         *unpacking // The target, if it is two plain names or places.
	iterable     expr
	body, orElse block
	at           site
}

func (c *compiler) loop(async bool, to target, iterable expr, body, orElse block, at site) stmt {
	n := forStmt{target: to, slot: -1, iterable: iterable, body: body, orElse: orElse, at: at}
	if async {
		return &asyncFor{n}
	}
	if !c.plain {
		markTailYields(body)
	}
	switch to := to.(type) {
	case *local:
		n.slot = to.slot
	case *unpacking:
		if len(to.targets) == 2 && to.star < 0 && !c.plain {
			n.pair = to
		}
	}
	return &n
}

// A pairIterator yields pairs without making tuples of them.
type pairIterator interface {
	NextPair(t *object.Thread) (first, second Value, err error)
}

// begin returns what a loop over v walks: a list, a tuple or a range itself, or an iterator.
func (f *frame) begin(v Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == GeneratorType:
		return v, nil
	case f.m.Plain:
	case typ == object.ListType || typ == object.TupleType:
		return v, nil
	case typ == object.RangeType:
		if _, _, _, small := object.As[object.Range](v).Small(); small {
			return v, nil
		}
	}
	return f.t.Iter(v)
}

// A suspended loop saves its source, and then twice its index, plus one if it suspended
// between turns. Before and after that it saves one of these.
const (
	loopInHead = -1
	loopInElse = -2
)

func (n *forStmt) exec(f *frame) (how flow, err error) {
	t, height := f.t, f.t.Height()
	index, source := loopInHead, Value{}
	if f.resuming {
		index = f.phase()
	}
	switch index {
	case loopInHead:
		if source, err = n.iterable.eval(f); err != nil {
			return flowNext, f.savePhase(err, loopInHead)
		}
		if source, err = f.begin(source); err != nil {
			return flowNext, f.fail(n.at, err)
		}
		index = 0
	case loopInElse:
	default:
		source = f.restore()
		between := index&1 != 0
		if index >>= 1; between {
			if _, err := f.receive(f.yieldSite); err != nil {
				return flowNext, err
			}
		}
	}
	if source.Present() {
		t.Push(source)
		if index, how, err = n.iterate(f, source, index); err != nil {
			return how, f.savePhase(f.save(err, source), 2*index)
		} else if how == flowYield {
			f.saved = append(f.saved, source, object.Int(2*(index+1)+1))
			return flowNext, errSuspend
		}
		if t.Drop(height); how != flowNext {
			return n.leaveEarly(f, source, how)
		}
	}
	if len(n.orElse) == 0 {
		return flowNext, nil
	}
	how, err = f.run(n.orElse)
	return how, f.savePhase(err, loopInElse)
}

// leaveEarly gives a generator that the loop may have been the last to hold its chance to clean up.
func (n *forStmt) leaveEarly(f *frame, source Value, how flow) (flow, error) {
	if how == flowBreak {
		how = flowNext
	}
	if g := object.As[Generator](source); g != nil && g.watched {
		return how, f.check(n.at, f.t.HintGarbage())
	}
	return how, nil
}

// iterate runs the loop from the item at index, and returns the index at which it left.
func (n *forStmt) iterate(f *frame, source Value, index int) (int, flow, error) {
	t := f.t
	var items *[]Value
	var start, stride int64
	var generator *Generator
	var direct object.Iterator
	var pairs pairIterator
	count := -1
	switch source.Type() {
	case object.ListType:
		items = &source.List().Items
	case object.TupleType:
		items = &source.Tuple().Items
	case object.RangeType:
		start, stride, count, _ = object.As[object.Range](source).Small()
	case GeneratorType:
		generator = object.As[Generator](source)
	default:
		if direct = object.DirectIterator(source); n.pair != nil && direct != nil {
			pairs, _ = direct.(pairIterator)
		}
	}
	for ; ; index++ {
		if !f.resuming {
			var item, second Value
			var err error
			switch {
			case count >= 0:
				if index >= count {
					return index, flowNext, nil
				}
				item = object.Int(start + int64(index)*stride)
			case items != nil:
				if index < len(*items) {
					item = (*items)[index]
				}
			case generator != nil:
				f.site = n.at
				item, err = generator.Next(t)
			case pairs != nil:
				item, second, err = pairs.NextPair(t)
			case direct != nil:
				item, err = t.Advance(direct)
			default:
				f.site = n.at
				item, err = t.Next(source)
			}
			switch {
			case err != nil || item.Absent():
				return index, flowNext, f.check(n.at, err)
			case n.slot >= 0:
				f.locals[n.slot] = item
			case pairs != nil:
				if err = n.pair.targets[0].assign(f, item); err == nil {
					err = n.pair.targets[1].assign(f, second)
				}
			default:
				err = n.target.assign(f, item)
			}
			if err != nil {
				return index, flowNext, err
			}
		}
		var how flow
		var err error
		if len(n.body) == 1 {
			f.site = n.body[0].site
			how, err = n.body[0].exec(f)
		} else {
			how, err = f.run(n.body)
		}
		if err != nil || how != flowNext && how != flowContinue {
			return index, how, err
		}
		if t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return index, flowNext, err
			}
		}
	}
}

type asyncFor struct{ forStmt }

const awaitingNext = inElse + 1

func (n *asyncFor) exec(f *frame) (how flow, err error) {
	t, height := f.t, f.t.Height()
	var it Value
	phase := f.phase()
	switch phase {
	case inHead:
		if it, err = n.iterable.eval(f); err != nil {
			return flowNext, f.savePhase(err, inHead)
		}
		// A generator expression's outermost iterable has been through aiter already.
		if first, ok := n.iterable.(*local); !ok || first.slot != 0 || f.code.scope.Kind != ast.GeneratorExpScope {
			if it, err = asyncIter(t, it); err != nil {
				return flowNext, f.fail(n.at, err)
			}
		}
	case inBody, awaitingNext:
		it = f.restore()
	}
	for t.Push(it); phase != inElse; phase = inHead {
		if phase != inBody {
			item, err := n.next(f, it)
			if object.IsRaised(err, object.StopAsyncIteration) {
				break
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
		if t.Drop(height + 1); err != nil || how == flowReturn {
			return how, f.savePhase(f.save(err, it), inBody)
		}
		if how == flowBreak {
			t.Drop(height)
			return flowNext, nil
		}
	}
	t.Drop(height)
	how, err = f.run(n.orElse)
	return how, f.savePhase(err, inElse)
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
