package eval

// slotOf returns the slot that a node reads, or -1 if it is not a local variable.
func (c *compiler) slotOf(node expr) int {
	if l, ok := node.(*local); ok && !c.plain {
		return l.slot
	}
	return -1
}

// peek returns the value of a node that is a constant or a bound local, without the cost of a
// call, and otherwise the zero Value.
func (f *frame) peek(node expr) Value {
	if l, ok := node.(*local); ok {
		return f.locals[l.slot]
	}
	if k, ok := node.(*constant); ok {
		return k.v
	}
	return Value{}
}

// evalHolding evaluates node while held stays rooted.
func (f *frame) evalHolding(node expr, held Value) (Value, error) {
	if held.Shared() {
		return node.eval(f)
	}
	height := f.t.Height()
	f.t.Push(held)
	v, err := node.eval(f)
	f.t.Drop(height)
	return v, err
}

func (f *frame) evalHoldingBoth(node expr, a, b Value) (Value, error) {
	if a.Shared() && b.Shared() {
		return node.eval(f)
	}
	height := f.t.Height()
	f.t.Push(a)
	f.t.Push(b)
	v, err := node.eval(f)
	f.t.Drop(height)
	return v, err
}

// pushAll evaluates nodes onto the stack of roots.
func (f *frame) pushAll(nodes []expr) error {
	for _, node := range nodes {
		v := f.peek(node)
		if v.Absent() {
			var err error
			if v, err = node.eval(f); err != nil {
				return err
			}
		}
		f.t.Push(v)
	}
	return nil
}
