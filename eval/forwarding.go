package eval

// A decorator's wrapper takes *args and **kwargs only to spread them into another call. No script
// ever holds that tuple or that dict, so the next call can fill them again.

import "github.com/gopy/gopy/object"

// forwarded holds the emptied containers of a code object that only forwards its arguments.
type forwarded struct {
	args   *object.Tuple
	kwargs *object.Dict
}

// noteUse counts the nodes that read or write a local, less those that only spread it.
func (c *compiler) noteUse(slot, count int) {
	if p := &c.code.params; slot >= len(p.names) && slot < p.count() {
		c.packedUses += count
	}
}

// count returns the number of parameters, which fill the first slots.
func (p *parameters) count() int {
	count := len(p.names)
	for _, packed := range [...]bool{p.varArgs, p.varKw} {
		if packed {
			count++
		}
	}
	return count
}

// onlyForwards reports whether the body that has been compiled has a * or a ** parameter, and only spreads them.
func (c *compiler) onlyForwards() bool {
	code := c.code
	packed := code.scope.Slots[len(code.params.names):code.params.count()]
	for _, slot := range packed {
		if slot.Cell {
			return false
		}
	}
	return len(packed) > 0 && c.packedUses == 0 && code.kind == notGenerator && !c.plain
}

// packArgs returns the value of a * parameter.
func (f *frame) packArgs(items []Value) (Value, error) {
	if spare := f.code.forwarded; spare != nil && spare.args != nil && len(spare.args.Items) == len(items) {
		tuple := spare.args
		spare.args = nil
		for i, item := range items { //nolint:staticcheck // copy is a call, which is slower for a few values.
			tuple.Items[i] = item
		}
		return tuple.Value(), nil
	}
	return f.t.NewTuple(object.TupleType, items)
}

// packKeywords returns the value of a ** parameter, for up to that many keywords.
func (f *frame) packKeywords(count int) *object.Dict {
	if spare := f.code.forwarded; spare != nil && spare.kwargs != nil {
		d := spare.kwargs
		spare.kwargs = nil
		return d
	}
	return f.t.SmallDict(count)
}

// keepPacked takes the containers from a frame that has not escaped.
func (f *frame) keepPacked() {
	spare, p := f.code.forwarded, &f.code.params
	if v := f.locals[len(p.names)]; p.varArgs && v.Present() && !v.Shared() && len(v.Tuple().Items) <= maxForwarded {
		spare.args = v.Tuple()
		clear(spare.args.Items)
	}
	if v := f.locals[p.count()-1]; p.varKw && v.Present() && v.Dict().Len() <= maxForwarded {
		spare.kwargs = v.Dict()
		spare.kwargs.Truncate()
	}
}
