package object

import "math"

// A Range is a range. Its fields are ints, and never change.
type Range struct {
	Native
	Start, Stop, Step, Length Value

	small bool // Every item, and the count, fits 64 bits.
	count int
}

// NewRange returns range(start, stop, step) for instances of int, with a step that is not zero.
func (t *Thread) NewRange(start, stop, step Value) (Value, error) {
	r := &Range{Start: start, Stop: stop, Step: step, Length: Int(0)}
	r.Init(t, RangeType, r, 2*smallBytes)
	if start.IsSmall() && stop.IsSmall() && step.IsSmall() {
		if n := RangeCount(start.Small(), stop.Small(), step.Small()); n <= math.MaxInt {
			r.small, r.count, r.Length = true, int(n), Int(int(n))
			return r.Value(), nil
		}
	}
	if t.NumberOrder(stop, start) != step.Sign() {
		return r.Value(), nil
	}
	// The length is -((start - stop) // step).
	n, err := t.IntBinary(Sub, start, stop)
	if err == nil {
		n, err = t.IntBinary(FloorDiv, n, step)
	}
	if err == nil {
		r.Length, err = t.IntUnary(SlotNeg, n)
	}
	return r.Value(), err
}

// RangeCount returns the length of a range whose step is not zero.
func RangeCount(start, stop, step int64) uint64 {
	switch {
	case step == 1 && start < stop:
		return uint64(stop - start)
	case step > 0 && start < stop:
		return uint64(stop-start-1)/uint64(step) + 1
	case step < 0 && start > stop:
		return uint64(start-stop-1)/uint64(-step) + 1
	}
	return 0
}

// Small returns the range as machine integers, if it fits them.
func (r *Range) Small() (start, step int64, count int, ok bool) {
	return r.Start.Small(), r.Step.Small(), r.count, r.small
}
