package containers

import (
	"cmp"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// A ring is a queue of values that is open at both ends.
type ring struct {
	slots   []object.Value // Its length is 0 or a power of two, and unused slots are zero.
	head    int
	size    int
	version uint32 // Changes whenever a value comes, goes or moves.
}

const minRing = 8

func (r *ring) at(i int) *object.Value { return &r.slots[(r.head+i)&(len(r.slots)-1)] }

// resize moves the values to n slots. If it is stopped, it changes nothing.
func (r *ring) resize(m budget.Meter, n int) error {
	unwrapped := min(r.size, len(r.slots)-r.head)
	slots, err := budget.Append(m, object.NewValues(n), r.slots[r.head:r.head+unwrapped])
	if err == nil {
		slots, err = budget.Append(m, slots, r.slots[:r.size-unwrapped])
	}
	if err == nil {
		r.slots, r.head = slots[:n], 0
	}
	return err
}

func (r *ring) push(t *object.Thread, v object.Value, front bool) error {
	if r.size == len(r.slots) {
		if err := r.reserve(t, 1); err != nil {
			return err
		}
	}
	r.place(v, front)
	return nil
}

// reserve makes room for n more values.
func (r *ring) reserve(t *object.Thread, n int) error {
	if r.size+n <= len(r.slots) {
		return nil
	}
	size := max(1<<bits.Len(uint(r.size+n-1)), minRing)
	if err := t.Grow((size - len(r.slots)) * object.ValueBytes); err != nil {
		return err
	}
	return r.resize(t, size)
}

// place is push where there is room.
func (r *ring) place(v object.Value, front bool) {
	if front {
		r.head = (r.head - 1) & (len(r.slots) - 1)
		r.slots[r.head] = v
	} else {
		*r.at(r.size) = v
	}
	r.size++
	r.version++
}

// pop removes a value from a ring that is not empty. It leaves room for one.
func (r *ring) pop(front bool) object.Value {
	if len(r.slots) > 8*minRing && r.size < len(r.slots)/8 {
		_ = r.resize(budget.Unlimited{}, len(r.slots)/2) // It cannot fail, and copies only an eighth.
	}
	r.size--
	r.version++
	slot := r.at(r.size)
	if front {
		slot, r.head = &r.slots[r.head], (r.head+1)&(len(r.slots)-1)
	}
	v := *slot
	*slot = object.Value{}
	return v
}

// rotate moves n values from the back to the front, by the shorter way round.
func (r *ring) rotate(t *object.Thread, n int) error {
	if r.size < 2 {
		return nil
	}
	n = (n%r.size + r.size) % r.size
	toFront := n <= r.size/2
	if !toFront {
		n = r.size - n
	}
	for range n {
		r.place(r.pop(!toFront), toFront)
	}
	return t.Spend(n / 4)
}

// sink moves the value at from to the position to, and shifts those between.
func (r *ring) sink(t *object.Thread, from, to int) error {
	v, step := *r.at(from), cmp.Compare(to, from)
	for i := from; i != to; i += step {
		*r.at(i) = *r.at(i + step)
	}
	*r.at(to) = v
	return t.Spend((to - from) * step / 4)
}

func (r *ring) remove(t *object.Thread, i int) error {
	front, to := i < r.size/2, r.size-1
	if front {
		to = 0
	}
	err := r.sink(t, i, to)
	r.pop(front)
	return err
}

func (r *ring) clear() { *r = ring{version: r.version + 1} }

// list returns the values as a rooted list.
func (r *ring) list(t *object.Thread) (*object.List, error) {
	l := t.NewList()
	if err := l.Reserve(t, r.size); err != nil {
		return nil, err
	}
	for i := range r.size {
		l.Items = append(l.Items, *r.at(i))
	}
	return l, nil
}
