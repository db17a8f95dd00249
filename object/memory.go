package object

import (
	"fmt"
	"math/bits"
)

// memory is the run's account. Allocations use up Thread.room; when none is left, a
// census resets the account to what is alive.
type memory struct {
	limit      int
	threshold  int // The account is threshold - room.
	peak       int
	opening    int // The account at Begin, until the call takes a census; then 0.
	begun      bool
	epoch      uint8
	unfinished uint8 // Censuses begun since one came to its end.
}

// maxMemory is the highest limit, which is 256 MiB where an int has 32 bits. The size of anything alive
// can be counted in bits. Times 16, it is at worst negative, which fits no limit.
const maxMemory = maxInt/8 + 1

// credit is what a call may allocate in a session that is already out of memory, so that a script
// can still let go of something. It is given until the session holds half as much again as its limit.
const credit = 64 << 10

func (t *Thread) used() int { return t.threshold - t.room }

func (t *Thread) notePeak() { t.peak = max(t.peak, min(t.used(), t.limit)) }

// PeakMemory returns the highest value of the account. It includes garbage that no
// census has yet discounted, so it is an upper bound on what was alive.
func (t *Thread) PeakMemory() int64 {
	t.notePeak()
	return int64(t.peak)
}

// account records a small allocation, or one that has already happened. It cannot
// fail: if the limit is passed, the next step raises MemoryError.
func (t *Thread) account(bytes int) {
	t.room -= bytes
	if t.room < 0 && t.fuel > 0 {
		t.granted -= int64(t.fuel)
		t.fuel = 0
	}
}

// Account records bytes that an object now holds and that the census will find.
// Use Grow where the script chooses the size.
func (t *Thread) Account(bytes int) { t.account(bytes) }

// Grow checks that bytes more fit, before an object that the census can find grows
// by them. It also spends the steps for filling them.
func (t *Thread) Grow(bytes int) error {
	if bytes > t.room || bytes < 0 {
		if err := t.makeRoom(bytes); err != nil {
			return err
		}
	}
	t.room -= bytes
	return t.SpendBytes(bytes)
}

// Charge is Grow for a Go buffer that no object holds yet. The bytes stay counted
// until the running built-in returns or Release is called. Making a str, a bytes or a
// list from the buffer next does not count them twice.
func (t *Thread) Charge(bytes int) error {
	if err := t.Grow(bytes); err != nil {
		return err
	}
	t.reserved += bytes
	t.lastCharge = bytes
	return nil
}

// adopt accounts for a buffer that becomes part of an object.
func (t *Thread) adopt(bytes int) {
	if charged := min(bytes, t.lastCharge); charged > 0 {
		t.lastCharge -= charged
		t.reserved -= charged
		bytes -= charged
	}
	t.account(bytes)
}

// makeRoom takes a census, and raises MemoryError unless request more bytes fit.
func (t *Thread) makeRoom(request int) error {
	if request < 0 || request > t.limit {
		return t.outOfMemory()
	}
	if settled, err := t.tryCharge(request); settled {
		return err
	}
	t.notePeak()
	unspent := t.opening + credit - t.used()
	isOpening := t.opening > 0 && request < unspent
	t.opening = 0
	found, err := t.count()
	if live := t.burden(found); err == nil && live+request > t.limit && live-found.held+request <= t.limit && t.awaitDropped() {
		found, err = t.count()
	}
	if err != nil {
		return err
	}
	switch live := t.burden(found); {
	case live+request <= t.limit:
		// The slack above the limit keeps censuses apart when the limit is nearly reached.
		t.setAccount(live, max(t.limit, min((live+request)/5*6, t.limit/20*23)))
		if isOpening {
			t.setAccount(live, max(t.threshold, live+unspent))
		}
	case isOpening && live < t.limit/2*3+16*credit:
		t.setAccount(live, live+unspent)
	case live > t.limit/5*6:
		t.setAccount(live, live)
		return t.stopForMemory()
	default:
		t.setAccount(live, max(t.limit, live+t.limit/32)) // Room for the handler.
		return t.outOfMemory()
	}
	return nil
}

// count takes a census where Go code may be holding what seems dead, so it finalises nothing.
func (t *Thread) count() (tally, error) {
	t.audited = false
	return t.takeCensus(func(c *Census) {
		if t.hasGarbage() {
			t.requestCollection()
		}
		for _, class := range t.classes {
			c.Visit(class.Value())
		}
	})
}

// burden returns the bytes that count against the limit. Garbage that waits for a collection is
// forgiven up to the size of the limit, since a script may drop all that it has at once.
func (t *Thread) burden(found tally) int {
	return found.live + t.reserved + max(0, found.garbage-t.limit)
}

func (t *Thread) stopForMemory() error {
	return t.Stop(StopMemory, fmt.Errorf("memory limit of %s exceeded", FormatBytes(int64(t.limit))))
}

func (t *Thread) setAccount(live, threshold int) {
	t.threshold, t.room = threshold, threshold-live
}

func (t *Thread) outOfMemory() error {
	return t.Raise(MemoryError, "memory limit of %s exceeded", FormatBytes(int64(t.limit)))
}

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

// A Mark is a height of the stack of roots and of the reserved bytes.
type Mark struct{ roots, reserved int }

// Mark returns the point to which Release returns.
func (t *Thread) Mark() Mark { return Mark{len(t.roots), t.reserved} }

// Release drops the roots and the charges since m. A long loop that calls Python or
// makes temporary containers releases them on each turn.
func (t *Thread) Release(m Mark) {
	t.roots = t.roots[:m.roots]
	t.reserved, t.lastCharge = m.reserved, 0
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
	if len(t.roots)+len(values) > cap(t.roots) {
		if err := t.Grow((len(t.roots) + len(values)) * ValueBytes); err != nil {
			return err
		}
	}
	t.roots = append(t.roots, values...)
	return t.Spend(len(values) / 4)
}
