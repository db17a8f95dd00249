package budget

import (
	"errors"
	"fmt"
	"math"
)

// An account is of a run's memory. Allocations use up Run.room; when none is left, a
// census resets the account to what is alive.
type account struct {
	limit     int
	threshold int // The account is threshold - room.
	peak      int
	opening   int // The account at Begin, until the call takes a census; then 0.
	begun     bool
	// counted is what discountGarbage last found alive. Since that grew, so many calls have begun; or 0.
	counted, sinceGrowth int
}

// maxMemory is the highest limit, which is 256 MiB where an int has 32 bits. The size of anything alive
// can be counted in bits. Times 16, it is at worst negative, which fits no limit.
const maxMemory = math.MaxInt/8 + 1

// credit is what a call may allocate in a session that is already out of memory, so that a script
// can still let go of something. It is given until the session holds half as much again as its limit.
const credit = 64 << 10

// A Tally is what a census found, in bytes.
type Tally struct {
	Live    int
	Held    int // The part of Live that only the host holds.
	Garbage int // What is unreachable, and stays in memory until a collection has dealt with it.
	Objects int // How many it visited.
	// Lapsed names the type of an object that it found and the census before did not, or is "".
	Lapsed string
}

// MemoryLimit returns the most that may be alive.
func (r *Run) MemoryLimit() int { return r.limit }

// Room returns how much may be allocated before the next census.
func (r *Run) Room() int { return r.room }

func (r *Run) used() int { return r.threshold - r.room }

func (r *Run) notePeak() { r.peak = max(r.peak, min(r.used(), r.limit)) }

// PeakMemory returns the highest value of the account since Begin. It includes garbage that no
// census has yet discounted, so it is an upper bound on what was alive.
func (r *Run) PeakMemory() int64 {
	r.notePeak()
	return int64(r.peak)
}

// discountGarbage keeps what earlier calls dropped out of the peak of this one. Its census is paid for
// by as many bytes allocated as are alive. What a call has added, the next few often drop, so
// growth earns another census after 1, 2, 4... calls.
func (r *Run) discountGarbage() {
	const slack = 256 << 10
	if r.sinceGrowth > 0 {
		r.sinceGrowth++
	}
	isDue := r.used() > 2*r.counted+slack || r.sinceGrowth > 0 && r.sinceGrowth&(r.sinceGrowth-1) == 0
	if !isDue || r.trial != nil || r.parent.Err() != nil {
		return
	}
	found, err := r.count()
	if err != nil {
		return
	}
	live := r.burden(found)
	if live > r.counted/4*5+slack {
		r.sinceGrowth = 1
	}
	r.counted = live
	r.setAccount(min(live, r.used()), r.threshold)
}

// Account records a small allocation, or one that has already happened. It cannot fail: if the limit is
// passed, the next step raises MemoryError. Use Grow where the script chooses the size.
func (r *Run) Account(bytes int) {
	r.room -= bytes
	if r.room < 0 && r.fuel > 0 {
		r.granted -= int64(r.fuel)
		r.fuel = 0
	}
}

// Grow checks that bytes more fit, before an object that the census can find grows
// by them. It also spends the steps for filling them.
func (r *Run) Grow(bytes int) error {
	if bytes > r.room || bytes < 0 {
		if err := r.makeRoom(bytes); err != nil {
			return err
		}
	}
	r.room -= bytes
	return r.SpendBytes(bytes)
}

// Charge is Grow for a Go buffer that no object holds yet. The bytes stay counted
// until the running built-in returns or Release is called. Making a str, a bytes or a
// list from the buffer next does not count them twice.
func (r *Run) Charge(bytes int) error {
	if err := r.Grow(bytes); err != nil {
		return err
	}
	r.share.reserved += bytes
	r.share.lastCharge = bytes
	return nil
}

// Reserved returns the bytes that have been charged and not released.
func (r *Run) Reserved() int { return r.share.reserved }

// Unreserve releases the charges since Reserved returned that many bytes.
func (r *Run) Unreserve(to int) { r.share.reserved, r.share.lastCharge = to, 0 }

// HandOver says that the next Adopt is of a charged buffer with that capacity.
func (r *Run) HandOver(bytes int) { r.share.lastCharge = min(r.share.reserved, bytes) }

// Refund takes back the charge for a buffer that is sure to be garbage, or never came from the heap.
func (r *Run) Refund(bytes int) { r.share.lastCharge, r.room = 0, r.room+bytes }

// Borrow charges bytes while work runs, and then takes them back, so that it leaves no garbage. If they
// do not fit, it returns the error of Grow.
func (r *Run) Borrow(bytes int, work func()) error {
	if bytes > r.room {
		if err := r.makeRoom(bytes); err != nil {
			return err
		}
	}
	reserved, threshold := r.share.reserved, r.threshold
	r.room -= bytes
	r.share.reserved += bytes
	work()
	if r.Unreserve(reserved); r.threshold == threshold {
		r.room += bytes
	}
	return nil
}

// Adopt is Account for a buffer that becomes part of an object, and may just have been charged.
func (r *Run) Adopt(bytes int) {
	if charged := min(bytes, r.share.lastCharge); charged > 0 {
		r.share.lastCharge -= charged
		r.share.reserved -= charged
		bytes -= charged
	}
	r.Account(bytes)
}

// makeRoom takes a census, and raises MemoryError unless request more bytes fit.
func (r *Run) makeRoom(request int) error {
	if request < 0 || request > r.limit {
		return r.OutOfMemory()
	}
	if settled, err := r.tryCharge(request); settled {
		return err
	}
	r.notePeak()
	unspent := r.opening + credit - r.used()
	isOpening := r.opening > 0 && request < unspent
	r.opening = 0
	found, err := r.count()
	if live := r.burden(found); err == nil && live+request > r.limit && live-found.Held+request <= r.limit && r.heap.AwaitDropped() {
		found, err = r.count()
	}
	if err != nil {
		return err
	}
	switch live := r.burden(found); {
	case live+request <= r.limit:
		// The slack above the limit keeps censuses apart when the limit is nearly reached.
		r.setAccount(live, max(r.limit, min((live+request)/5*6, r.limit/20*23)))
		if isOpening {
			r.setAccount(live, max(r.threshold, live+unspent))
		}
	case isOpening && live < r.limit/2*3+16*credit:
		r.setAccount(live, live+unspent)
	case live > r.limit/5*6:
		r.setAccount(live, live)
		return r.stopForMemory()
	default:
		r.setAccount(live, max(r.limit, live+r.limit/32)) // Room for the handler.
		return r.OutOfMemory()
	}
	return nil
}

func (r *Run) count() (Tally, error) {
	r.audited = false
	return r.heap.Count()
}

// collected resets the account to what a census at a safe point has found.
func (r *Run) collected(found Tally) {
	r.audit(found)
	live, threshold := r.burden(found), r.threshold
	if r.opening > 0 {
		r.opening = max(1, r.opening+live-r.used())
	}
	if live < r.limit/6*5 { // The slack above the limit is for a run that is still near it.
		threshold = min(threshold, r.limit)
	}
	r.setAccount(live, threshold)
	r.Account(0)
}

// burden returns the bytes that count against the limit. Garbage that waits for a collection is
// forgiven up to the size of the limit, since a script may drop all that it has at once.
func (r *Run) burden(found Tally) int {
	return found.Live + r.share.reserved + max(0, found.Garbage-r.limit)
}

func (r *Run) stopForMemory() error { return r.Stop(StopMemory, errors.New(r.memoryComplaint())) }

func (r *Run) setAccount(live, threshold int) {
	r.threshold, r.room = threshold, threshold-live
}

// OutOfMemory returns the MemoryError that names the limit.
func (r *Run) OutOfMemory() error { return r.heap.OutOfMemory(r.memoryComplaint()) }

func (r *Run) memoryComplaint() string {
	return fmt.Sprintf("memory limit of %s exceeded", FormatBytes(int64(r.limit)))
}
