package eval

import "github.com/gopy/gopy/object"

type forStmt struct {
	target       target
	slot         int        // Of the target if it is a local, and otherwise -1.
	name         *global    // The target, if it is one.
	pair         *unpacking // The target, if it is two plain names or places.
	iterable     source
	counted      *call  // The iterable, if it looks like range(stop) or range(start, stop).
	fills        *local // For the outermost loop of a list comprehension, the place of the list, which it makes.
	filtered     bool   // Its turns may add fewer items, or more, than one each.
	body, orElse block
	at           site
}

func (c *compiler) loop(async bool, to target, iterable expr, body, orElse block, at site) stmt {
	n := &forStmt{target: to, slot: -1, iterable: c.source(c.unchanging(iterable)), body: body, orElse: orElse, at: at}
	if async {
		c.suspensions++
		return &asyncFor{*n}
	}
	if c.t.NoShortcuts {
		return n
	}
	markTailYields(body)
	switch to := to.(type) {
	case *local:
		n.slot = to.slot
	case *global:
		n.name = to
	case *unpacking:
		if len(to.targets) == 2 && to.star < 0 {
			n.pair = to
		}
	}
	if call, ok := iterable.(*call); ok && call.name != nil && (call.arity == 1 || call.arity == 2) {
		n.counted = call
	}
	return n
}

// A pairIterator yields pairs without making tuples of them. If it has a YieldsPairs, that says whether it can.
type pairIterator interface {
	NextPair(t *object.Thread) (first, second Value, err error)
}

// begin returns what a loop over v walks: a list, a tuple, an ASCII str or a range itself, or an iterator.
func (f *frame) begin(v Value, by holder) (Value, error) {
	switch typ := v.Type(); {
	case typ == GeneratorType:
		return v, nil
	case f.t.NoShortcuts:
	case typ == object.ListType || typ == object.TupleType || typ == object.StrType && v.Str().ASCII():
		return v, nil
	case typ == object.RangeType:
		if _, _, _, small := object.As[object.Range](v).Small(); small {
			return v, nil
		}
	}
	it, err := f.t.Iter(v)
	if err == nil {
		f.claimIterator(it, v, object.SlotIter, by)
	}
	return it, err
}

// claimIterator claims what a special method of v has returned, if that is a generator function.
func (f *frame) claimIterator(it, v Value, method object.Slot, by holder) {
	if g := object.As[Generator](it); g != nil && makesGenerator(f.t.Special(v.Type(), method)) && g.references == 1 && g.claims == 0 && g.state == stateCreated {
		f.claim(g, by)
	}
}

// open returns the loop's source and its first index. The source is as from begin or, for a
// range with a step of one, is the int that the index runs up to.
func (n *forStmt) open(f *frame) (source Value, index int64, err error) {
	if c := n.counted; c == nil || c.name.cached(f) != object.RangeType.Value() {
		source, err = n.iterable.eval(f, holder(n.at))
	} else {
		var stop Value
		start := object.Int(0)
		if stop, err = c.nodes[0].node.eval(f); len(c.nodes) == 2 && err == nil {
			start = stop
			stop, err = c.nodes[1].evalHolding(f, start)
		}
		if err != nil || start.IsSmall() && stop.IsSmall() {
			return stop, start.Small(), err
		}
		f.site = c.at
		source, err = f.t.Call(object.RangeType.Value(), start, stop)
		err = f.check(c.at, err)
	}
	if err != nil {
		return Value{}, 0, err
	}
	source, err = f.begin(source, holder(n.at))
	return source, 0, f.check(n.at, err)
}

// fewItems is what a list has room for once it has any.
const fewItems = 4

// turns returns how many items there are in what open returned, or 0 if that is unknown.
func turns(source Value, index int64) int64 {
	if source.IsSmall() {
		return source.Small() - index
	}
	if source.Type() == object.RangeType {
		_, _, count, _ := object.As[object.Range](source).Small()
		return int64(count)
	}
	return int64(max(object.ExactLen(source), 0))
}

// The phases of a for loop, after inHead, inBody and inElse. In all but the first and the third
// it saves its source and its index as well.
const (
	betweenTurns = inElse + 1 + iota
	loopEnded    // Followed by one for each flow; see Generator.leaveTurns.
)

func (n *forStmt) exec(f *frame) (how flow, err error) {
	t, height := f.t, f.t.Height()
	var source Value
	var index int64
	phase := f.phase()
	switch phase {
	case inHead:
		if source, index, err = n.open(f); err != nil {
			return flowNext, f.savePhase(f.drop(holder(n.at), Value{}, err), inHead)
		}
		if n.fills != nil {
			expected := turns(source, index)
			if n.filtered {
				expected = min(expected, fewItems)
			}
			f.locals[n.fills.slot] = t.ListFor(expected).Value()
		}
	case inElse:
		return n.runElse(f)
	default:
		index, source = f.restore().Small(), f.restore()
	}
	switch t.Push(source); {
	case phase == inBody:
		if how, err = f.run(n.body); how.goesOn() && err == nil {
			index++
			how, err = flowNext, n.tick(f)
		}
	case phase == betweenTurns:
		_, err = f.receive(f.yieldSite)
	case phase >= loopEnded:
		how, err, f.thrown, f.resuming = flow(phase-loopEnded), f.thrown, nil, false
	}
	if phase < loopEnded && how == flowNext && err == nil {
		index, how, err = n.iterate(f, source, index)
	}
	switch {
	case suspended(err):
		return how, f.savePhase(f.save(f.save(err, source), object.Int(index)), inBody)
	case how == flowYield:
		f.handled, f.yieldSite, f.generator.yielded = t.Handled, f.site, true
		f.loop, f.saved = n, append(f.saved, source, object.Int(index+1), object.Int(betweenTurns))
		return flowNext, errSuspend
	}
	t.Drop(height)
	if len(f.claims) > 0 || f.suspect != nil {
		err = f.letGo(holder(n.at), Value{}, err)
	}
	switch {
	case err != nil:
		return how, err
	case how != flowNext:
		return n.leaveEarly(f, source, how)
	case len(n.orElse) == 0:
		return flowNext, nil
	}
	return n.runElse(f)
}

func (n *forStmt) runElse(f *frame) (flow, error) {
	how, err := f.run(n.orElse)
	return how, f.savePhase(err, inElse)
}

// leaveEarly gives a generator that the loop may have been the last to hold its chance to clean up.
func (n *forStmt) leaveEarly(f *frame, source Value, how flow) (flow, error) {
	if how == flowBreak {
		how = flowNext
	}
	if g := object.As[Generator](source); g != f.suspect && !f.code.unit.Library {
		return how, g.hint(Value{}, nil)
	}
	return how, nil
}

func (n *forStmt) tick(f *frame) error {
	if f.t.Tick() {
		return f.backEdge(n.at)
	}
	return nil
}

// iterate runs the loop from the item at index, and returns the index at which it left.
func (n *forStmt) iterate(f *frame, source Value, index int64) (_ int64, how flow, err error) {
	for ; ; index++ {
		var item Value
		switch {
		case source.IsSmall():
			if index >= source.Small() {
				return index, flowNext, nil
			}
			item = object.Int(index)
		case source.Type() == object.ListType:
			items := source.List().Items
			if uint64(index) >= uint64(len(items)) {
				return index, flowNext, nil
			}
			item = items[index]
		case source.Type() == object.TupleType:
			items := source.Tuple().Items
			if uint64(index) >= uint64(len(items)) {
				return index, flowNext, nil
			}
			item = items[index]
		case source.Type() == GeneratorType:
			f.site = n.at
			if item, err = object.As[Generator](source).Next(f.t); item.Absent() {
				return index, flowNext, f.check(n.at, err)
			}
		case source.Type() == object.StrType:
			text := source.Str().String()
			if uint64(index) >= uint64(len(text)) {
				return index, flowNext, nil
			}
			item = object.ASCIIChar(text[index])
		case source.Type() == object.RangeType:
			start, stride, count, _ := object.As[object.Range](source).Small()
			if index >= int64(count) {
				return index, flowNext, nil
			}
			item = object.Int(start + index*stride)
		default:
			how, err = n.iterateIterator(f, source)
			return index, how, err
		}
		if uint(n.slot) < uint(len(f.locals)) {
			f.locals[n.slot] = item
		} else if g := n.name; g != nil && g.own(f) {
			*g.place = item
		} else if err = n.target.assign(f, item); err != nil {
			return index, flowNext, err
		}
		if len(n.body) == 1 {
			f.site = n.body[0].site
			how, err = n.body[0].exec(f)
		} else {
			how, err = f.run(n.body)
		}
		if err != nil || !how.goesOn() {
			return index, how, err
		}
		if f.t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return index, flowNext, err
			}
		}
	}
}

// iterateIterator is iterate for a source that keeps its own position.
func (n *forStmt) iterateIterator(f *frame, source Value) (how flow, err error) {
	direct := object.DirectIterator(source)
	if n.pair != nil && direct != nil {
		if some, ok := direct.(interface{ YieldsPairs() bool }); !ok || some.YieldsPairs() {
			if pairs, ok := direct.(pairIterator); ok {
				return n.iteratePairs(f, pairs)
			}
		}
	}
	for {
		var item Value
		if f.site = n.at; direct != nil {
			item, err = f.t.Advance(direct)
		} else {
			item, err = f.t.Next(source)
		}
		if err != nil || item.Absent() {
			return flowNext, f.check(n.at, err)
		}
		if uint(n.slot) < uint(len(f.locals)) {
			f.locals[n.slot] = item
		} else if err = n.target.assign(f, item); err != nil {
			return flowNext, err
		}
		if how, err = f.run(n.body); err != nil || !how.goesOn() {
			return how, err
		}
		if f.t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return flowNext, err
			}
		}
	}
}

func (n *forStmt) iteratePairs(f *frame, pairs pairIterator) (flow, error) {
	for {
		f.site = n.at
		first, second, err := pairs.NextPair(f.t)
		if err != nil || first.Absent() {
			return flowNext, f.check(n.at, err)
		}
		if slots := n.pair.slots; len(slots) == 2 {
			f.locals[slots[0]], f.locals[slots[1]] = first, second
		} else if err := n.assignPair(f, first, second); err != nil {
			return flowNext, err
		}
		if how, err := f.run(n.body); err != nil || !how.goesOn() {
			return how, err
		}
		if f.t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return flowNext, err
			}
		}
	}
}

func (n *forStmt) assignPair(f *frame, first, second Value) error {
	height := f.t.Height()
	f.t.Push(second)
	if err := n.pair.targets[0].assign(f, first); err != nil {
		return err
	}
	f.t.Drop(height)
	return n.pair.targets[1].assign(f, second)
}
