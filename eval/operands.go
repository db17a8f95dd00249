package eval

// slotOf returns the slot that a node reads, or -1 if it is not a local variable.
func (c *compiler) slotOf(node expr) int {
	if l, ok := node.(*local); ok && !c.t.NoShortcuts {
		return l.slot
	}
	return -1
}

// An operand is a node whose value its parent can often read without the cost of a call.
type operand struct {
	node     expr
	slot     int     // If the node is a local, and otherwise -1.
	constant Value   // If the node is one.
	name     *global // If the node is one.
}

func operandOf(node expr) operand {
	switch node := node.(type) {
	case *local:
		return operand{node: node, slot: node.slot}
	case *constant:
		return operand{node: node, slot: -1, constant: node.v}
	case *global:
		return operand{node: node, slot: -1, name: node}
	}
	return operand{node: node, slot: -1}
}

func operandsOf(nodes ...expr) []operand {
	all := make([]operand, len(nodes))
	for i, node := range nodes {
		all[i] = operandOf(node)
	}
	return all
}

// peek returns the value of a constant or of a bound local, and otherwise the zero Value.
func (o *operand) peek(f *frame) Value {
	if uint(o.slot) < uint(len(f.locals)) {
		return f.locals[o.slot]
	}
	return o.constant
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

// evalHolding is the frame's, for an operand that peek did not find.
func (o *operand) evalHolding(f *frame, held Value) (v Value, err error) {
	if o.name != nil {
		if v = o.name.cached(f); v.Present() {
			return v, nil
		}
	}
	return f.evalHolding(o.node, held)
}

func (o *operand) evalHoldingBoth(f *frame, a, b Value) (v Value, err error) {
	if o.name != nil {
		if v = o.name.cached(f); v.Present() {
			return v, nil
		}
	}
	if a.Shared() && b.Shared() {
		return o.node.eval(f)
	}
	height := f.t.Height()
	f.t.Push(a)
	f.t.Push(b)
	v, err = o.node.eval(f)
	f.t.Drop(height)
	return v, err
}

// pushAll evaluates nodes onto the stack of roots.
func (f *frame) pushAll(nodes []operand) (err error) {
	for i := range nodes {
		o := &nodes[i]
		v := o.peek(f)
		if v.Absent() && o.name != nil {
			v = o.name.cached(f)
		}
		if v.Absent() {
			if v, err = o.node.eval(f); err != nil {
				return err
			}
		}
		f.t.Push(v)
	}
	return nil
}
