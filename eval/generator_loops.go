package eval

// This file holds the fast paths for a generator that yields at the end of a for loop's body.

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// A tailYield is a yield statement that ends a turn of a for loop, with no try in between. It
// leaves the suspending to the loop, which resumes with its next turn and need not come back here.
type tailYield yieldExpr

func (n *tailYield) exec(f *frame) (_ flow, err error) {
	v := n.operand.peek(f)
	if v.Absent() {
		if v, err = n.operand.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	if f.result, f.site = v, n.at; f.sink != nil && f.pour(v) {
		return flowNext, nil
	}
	return flowYield, nil
}

// pour hands a yielded value to the sink, and reports whether that wants more.
func (f *frame) pour(v Value) bool {
	height := f.t.Height()
	f.m.current = f.back
	err := f.sink.Take(f.t, v)
	f.m.current = f
	if f.t.Drop(height); err != nil {
		f.sinkErr = err
	}
	return err == nil
}

// markTailYields replaces the yields that end a loop's body, and returns their number.
func markTailYields(body block) (count int) {
	if len(body) == 0 {
		return 0
	}
	last := &body[len(body)-1]
	switch s := last.stmt.(type) {
	case *ifStmt:
		if count = markTailYields(s.body) + markTailYields(s.orElse); count == s.suspensions {
			last.stmt = (*straightIf)(s)
		}
	case *yieldStmt:
		last.stmt, count = (*tailYield)(s), 1
	}
	return count
}

// Next implements object.Iterator.
func (g *Generator) Next(t *object.Thread) (Value, error) {
	f := g.frame
	n := f.loop
	if n == nil || f.handled != nil || !t.FrameWouldFit(f.code.stackBytes) || t.Tick() {
		return item(g.resume(object.None, nil))
	}
	// It waits between two turns of a loop. Run the next turn without descending to the loop: if that
	// ends at a tailYield too, all that has changed in the saved positions is the index.
	height, outer := t.Height(), len(f.saved)
	t.EnterFrame(f.code.stackBytes)
	g.state, f.loop, f.back, f.m.current = stateRunning, nil, f.m.current, f
	index, how, err := n.iterate(f, f.saved[0], f.saved[1].Small())
	t.LeaveFrame(f.code.stackBytes)
	t.Drop(height)
	g.state, f.m.current, f.back = stateSuspended, f.back, nil
	if how != flowYield || err != nil {
		return g.leaveTurns(outer, index, how, err)
	}
	f.loop, f.yieldSite, f.saved[1] = n, f.site, object.Int(index+1)
	return f.result, nil
}

// leaveTurns goes on after a turn that did not end at a tailYield. The frame had saved that many
// positions before it.
func (g *Generator) leaveTurns(outer int, index int64, how flow, err error) (Value, error) {
	f := g.frame
	if !suspended(err) { // The loop learns how it ended when the generator has descended to it.
		f.saved[2], f.thrown = object.Int(loopEnded+int(how)), err
		return item(g.resume(f.result, nil))
	}
	f.saved[1], f.saved[2] = object.Int(index), object.Int(inBody)
	slices.Reverse(f.saved[:outer]) // The new positions are further in, so they go first.
	slices.Reverse(f.saved[outer:])
	slices.Reverse(f.saved)
	if f.handled == f.t.Handled {
		f.handled = nil
	}
	return f.result, nil
}

func item(v Value, done bool, err error) (Value, error) {
	if done || err != nil {
		return Value{}, err
	}
	return v, nil
}

// Pour implements object.Pourer.
func (g *Generator) Pour(_ *object.Thread, sink object.Sink) (bool, error) {
	f := g.frame
	if !g.private || g.state != stateCreated {
		return false, nil
	}
	g.private, f.sink = false, sink
	_, done, err := g.resume(object.None, nil)
	if !done && err == nil {
		err = f.sinkErr
	}
	f.sink, f.sinkErr = nil, nil
	return true, err
}
