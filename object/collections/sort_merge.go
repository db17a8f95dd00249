package collections

import "github.com/gopy/gopy/object"

// gallopFrom is the length of a streak at which galloping pays.
const gallopFrom = 7

// A search looks for the place of a key in a sorted run, before or after those equal to it.
type search struct {
	*valueSorter
	run        []entry
	key        object.Value
	afterEqual bool
}

func (s search) goesAfter(i int) bool {
	if s.afterEqual {
		return !s.less(s.key, s.run[i].key)
	}
	return s.less(s.run[i].key, s.key)
}

func (s search) bisect(low, high int) int {
	for low < high {
		if mid := low + (high-low)/2; s.goesAfter(mid) {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// gallop searches from one end, in strides that double, and returns the place's distance from that end.
func (s search) gallop(fromEnd bool) int {
	n, near, far := len(s.run), 0, 0
	for far < n && (fromEnd && !s.goesAfter(n-1-far) || !fromEnd && s.goesAfter(far)) {
		near, far = far+1, 2*far+1
	}
	if far = min(far, n); fromEnd {
		return n - s.bisect(n-far, n-near)
	}
	return s.bisect(near, far)
}

// A merger moves two runs into the place where they lay. The shorter has been set aside, and the
// gap that it left is filled first: from the start for the first run, and from the end for the second.
type merger struct {
	*valueSorter
	unfilled []entry
	runs     [2][]entry
	aside    int // The index of the run that was set aside.
}

// merge joins the sorted parts on either side of mid.
func (s *valueSorter) merge(entries []entry, mid int) {
	placed := search{s, entries[:mid], entries[mid].key, true}.gallop(false)
	if entries, mid = entries[placed:], mid-placed; mid == 0 {
		return
	}
	placed = search{s, entries[mid:], entries[mid-1].key, false}.gallop(true)
	if entries = entries[:len(entries)-placed]; len(entries) == mid || s.err != nil {
		return
	}
	m := merger{s, entries, [2][]entry{entries[:mid], entries[mid:]}, 0}
	if mid > len(entries)-mid {
		m.aside = 1
	}
	s.spare = append(s.spare[:0], m.runs[m.aside]...)
	m.runs[m.aside] = s.spare
	for more := m.take(1-m.aside, 1); more; {
		more = m.alternate() && m.leap()
	}
	if s.err == nil { // The last of those set aside is known to go at the far end.
		m.take(1-m.aside, len(m.runs[1-m.aside]))
	}
	m.take(m.aside, len(m.runs[m.aside]))
}

// next returns the key that a run would give next.
func (m *merger) next(side int) object.Value {
	run := m.runs[side]
	return run[m.aside*(len(run)-1)].key
}

// take moves n entries of a run, and reports whether there is still anything to compare.
func (m *merger) take(side, n int) bool {
	if run := m.runs[side]; m.aside == 0 {
		copy(m.unfilled, run[:n])
		m.unfilled, m.runs[side] = m.unfilled[n:], run[n:]
	} else {
		copy(m.unfilled[len(m.unfilled)-n:], run[len(run)-n:])
		m.unfilled, m.runs[side] = m.unfilled[:len(m.unfilled)-n], run[:len(run)-n]
	}
	return len(m.runs[m.aside]) > 1 && len(m.runs[1-m.aside]) > 0
}

// alternate takes one entry at a time until one run has a streak, and reports whether the merge goes on.
func (m *merger) alternate() bool {
	for last, streak := 0, 0; streak < m.patience; streak++ {
		side := m.aside
		if m.less(m.next(1), m.next(0)) {
			side = 1 - side
		}
		if m.err != nil || !m.take(side, 1) {
			return false
		}
		if side != last {
			last, streak = side, 0
		}
	}
	return true
}

// leap gallops in each run in turn for as long as that pays, and reports whether the merge goes on.
func (m *merger) leap() bool {
	m.patience++
	for longest := gallopFrom; longest >= gallopFrom; {
		m.patience, longest = max(m.patience-1, 1), 0
		for side := range m.runs {
			n := search{m.valueSorter, m.runs[side], m.next(1 - side), side == 0}.gallop(m.aside == 1)
			if m.err != nil || !m.take(side, n) || !m.take(1-side, 1) {
				return false
			}
			longest = max(longest, n)
		}
	}
	m.patience++
	return true
}
