package object

import "math/bits"

// Product returns a*b for sizes, or the largest int, which fits no limit, on overflow.
func Product(a, b int) int {
	if hi, lo := bits.Mul(uint(a), uint(b)); hi == 0 && lo <= maxInt {
		return int(lo)
	}
	return maxInt
}

// CheckRepeat refuses a repetition, or a bytes(n), whose result has that length.
func (t *Thread) CheckRepeat(length int) error {
	if limit := t.Host.Limits.MaxRepeat; int64(length) > limit {
		return t.Raise(MemoryError, "result exceeds the repetition limit of %d items", limit)
	}
	return nil
}

// CheckItems refuses to collect count items from one iterable.
func (t *Thread) CheckItems(count int) error {
	if limit := t.Host.Limits.MaxItems; int64(count) > limit {
		return t.Raise(MemoryError, "iterable exceeds the limit of %d collected items", limit)
	}
	return nil
}

// CheckTextBytes raises MemoryError if no str can be that long, whatever the limit on memory.
func (t *Thread) CheckTextBytes(size int64) error {
	if size > MaxTextBytes {
		return t.Raise(MemoryError, "text exceeds the limit of %d bytes", MaxTextBytes)
	}
	return nil
}
