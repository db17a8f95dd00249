package itertools

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

type count struct {
	object.Native
	next, step object.Value
}

func countNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	for _, v := range args {
		if !t.IsReal(v) && v.Complex() == nil && t.Special(v.Type(), object.SlotInt).Absent() {
			return object.Value{}, t.Raise(object.TypeError, "a number is required")
		}
	}
	c := object.New[count](t, class.Class())
	if c.next, c.step = args[0], args[1]; c.next.IsInt() && c.step == object.Int(1) {
		c.next = t.ExactInt(c.next)
	}
	return c.Value(), nil
}

func (c *count) Next(t *object.Thread) (object.Value, error) {
	v := c.next
	next, err := t.Binary(object.Add, v, c.step)
	if err != nil {
		return object.Value{}, err
	}
	c.next = next
	return v, nil
}

func countRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[count](self)
	if step, ok := c.step.AsInt64(); ok && step == 1 {
		return callRepr(t, self, c.next)
	}
	return callRepr(t, self, c.next, c.step)
}

func callRepr(t *object.Thread, self object.Value, args ...object.Value) (object.Value, error) {
	b := t.NewBuilder()
	b.Add(self.Type().Name + "(")
	for i, arg := range args {
		if i > 0 {
			b.Add(", ")
		}
		if err := b.AddRepr(arg); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(")")
	return b.Str()
}

type cycle struct {
	object.Native
	source   collections.Source
	saved    *object.List
	next     int
	complete bool // A restored state has saved the rest of the source already.
}

func cycleNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[0])
	c := object.New[cycle](t, class.Class())
	c.source, c.saved = source, t.NewList()
	return c.Value(), err
}

func (c *cycle) Next(t *object.Thread) (object.Value, error) {
	v, err := c.source.Next(t)
	if err != nil {
		return object.Value{}, err
	}
	if v.Present() && c.complete {
		return v, nil
	}
	if v.Present() {
		return v, c.saved.Append(t, v)
	}
	if c.source = (collections.Source{}); len(c.saved.Items) == 0 {
		return object.Value{}, nil
	}
	at := c.next % len(c.saved.Items) // A script may hold the list of a restored state.
	c.next = at + 1
	return c.saved.Items[at], nil
}

type repeat struct {
	object.Native
	item object.Value
	left int // Negative for ever.
}

func repeatNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	r := object.New[repeat](t, class.Class())
	if r.item, r.left = args[0], -1; args[1].Present() {
		times, err := t.ToInt(args[1])
		if err != nil {
			return object.Value{}, err
		}
		r.left = max(times, 0)
	}
	return r.Value(), nil
}

func (r *repeat) Next(*object.Thread) (object.Value, error) {
	if r.left == 0 {
		return object.Value{}, nil
	}
	if r.left > 0 {
		r.left--
	}
	return r.item, nil
}

// Left implements object.Countdown.
func (r *repeat) Left(int) int { return max(r.left, 0) }

func repeatLeft(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if r := object.As[repeat](self); r.left >= 0 {
		return object.Int(r.left), nil
	}
	return object.Value{}, t.Raise(object.TypeError, "len() of unsized object")
}

func repeatRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[repeat](self)
	if r.left < 0 {
		return callRepr(t, self, r.item)
	}
	return callRepr(t, self, r.item, object.Int(r.left))
}
