package eval

// A local can hold claims if every read of it is in sight: by a source, as a positional argument,
// after "in", or to call a method that only advances it. See claims.go.

import "slices"

// A sighting is what is known of the reads of one local.
type sighting struct {
	unseen  int       // How many are not in sight.
	lenders []lending // The arguments that read it, until a claim has made them lent nodes.
}

type lending struct {
	call  *arguments
	index int
}

func (c *compiler) sightingOf(slot int) *sighting {
	if c.sightings == nil {
		c.sightings = make([]sighting, len(c.code.scope.Slots))
	}
	return &c.sightings[slot]
}

// inSight notes that the parent of node accounts for it, and returns its slot if it reads a
// variable that is a local. Otherwise it returns -1.
func (c *compiler) inSight(node expr) int {
	l, ok := node.(*local)
	if !ok || l.slot >= len(c.code.scope.Slots) {
		return -1
	}
	c.sightingOf(l.slot).unseen--
	return l.slot
}

// lend notes the locals among the arguments of a call.
func (c *compiler) lend(n *arguments) {
	for i := 0; i < len(n.nodes) && n.countable(); i++ {
		if slot := c.inSight(n.nodes[i].node); slot >= 0 {
			s := c.sightingOf(slot)
			s.lenders = append(s.lenders, lending{n, i})
		}
	}
}

// advances reports whether the method of that name, of any iterator, keeps no reference to it.
func advances(name string) bool {
	return slices.Contains([]string{"send", "throw", "close", "__next__"}, name)
}

// A lent is a local as an argument. Only callConsumer reads it without losing sight of it.
type lent struct{ local }

func (n *lent) eval(f *frame) (Value, error) {
	f.loseSight(localHolder(n.slot))
	return n.local.eval(f)
}

// mayChangeClaims reports, just after the assignment, whether reclaim is needed.
func (n *assignLocal) mayChangeClaims(f *frame) bool {
	return n.sighting != nil && (f.m.made.at == n.made || len(f.claims) > 0)
}

// reclaim exchanges the claims on the variable's old value for those on its new one.
func (n *assignLocal) reclaim(f *frame) error {
	const old = holder(1<<31 - 1)
	for i := range f.claims {
		if c := &f.claims[i]; c.holder == localHolder(n.slot) {
			c.holder = old
		}
	}
	if made := &f.m.made; made.at == n.made && made.frame == f && len(made.generators) > 0 && n.sighting.unseen == 0 {
		for _, use := range n.sighting.lenders {
			f.code.wiring.private = true
			arg := &use.call.nodes[use.index]
			*arg = operandOf(&lent{*arg.node.(*local)})
			use.call.sources = true
		}
		n.sighting.lenders, f.unusual = nil, true
		f.adopt(localHolder(n.slot))
	}
	return f.drop(old, Value{}, nil)
}
