package object

import "slices"

// A Mark is a height of the stack of roots and of the reserved bytes.
type Mark struct{ roots, reserved int }

// Mark returns the point to which Release returns.
func (t *Thread) Mark() Mark { return Mark{len(t.roots), t.Reserved()} }

// Release drops the roots and the charges since m. A long loop that calls Python or
// makes temporary containers releases them on each turn.
func (t *Thread) Release(m Mark) {
	t.roots = t.roots[:m.roots]
	t.Unreserve(m.reserved)
}

// Push roots v until the running built-in returns or Release is called.
func (t *Thread) Push(v Value) { t.roots = append(t.roots, v) }

func (t *Thread) pushFew(values []Value) {
	for _, v := range values { //nolint:staticcheck // Appending the slice is a call, which is slower for a few values.
		t.roots = append(t.roots, v)
	}
}

// Height returns the number of roots.
func (t *Thread) Height() int { return len(t.roots) }

// Above returns the roots that were pushed since the stack had that height.
func (t *Thread) Above(height int) []Value { return t.roots[height:len(t.roots):len(t.roots)] }

// Drop pops the roots above height.
func (t *Thread) Drop(height int) { t.roots = t.roots[:height] }

// PushAll pushes a number of values that the script controls.
func (t *Thread) PushAll(values []Value) error {
	if len(values) <= 4 {
		t.pushFew(values)
		return nil
	}
	if err := t.reserveRoots(len(values)); err != nil {
		return err
	}
	t.roots = append(t.roots, values...)
	return t.Spend(len(values) / 4)
}

func (t *Thread) reserveRoots(n int) error {
	if len(t.roots)+n <= cap(t.roots) {
		return nil
	}
	err := t.Grow((len(t.roots) + n) * ValueBytes)
	if err == nil {
		t.roots = slices.Grow(t.roots, n)
	}
	return err
}
