package budget

import (
	"slices"
	"unicode/utf8"
)

const (
	// PieceBytes is how much text may be examined, a character at a time, between two calls of a Meter.
	PieceBytes = 1 << 14
	// examinedPerStep is BytesPerStep for such a loop.
	examinedPerStep = 8
	// copyBytes is PieceBytes for copying.
	copyBytes = 1 << 20
	// ShortRepeat is the most copies of a byte that are appended one by one.
	ShortRepeat = 32
)

// A Pace meters a loop whose turns are too cheap for a call of the Meter each.
type Pace struct {
	Meter Meter
	// Err is the Meter's first error.
	Err    error
	unpaid int
}

// Advance counts n bytes examined, and reports whether the loop may go on.
func (p *Pace) Advance(n int) bool {
	p.unpaid += n
	return p.unpaid < PieceBytes || p.pay()
}

func (p *Pace) pay() bool {
	if p.Err == nil {
		p.Err = p.Meter.Spend(p.unpaid / examinedPerStep)
	}
	if p.Err == nil {
		p.unpaid = 0
	}
	return p.Err == nil
}

// Finish pays for what Advance has not yet, and returns the first error.
func (p *Pace) Finish() error {
	p.pay()
	return p.Err
}

// Boundary returns the offset at or just before at that splits no character of UTF-8.
func Boundary(s string, at int) int {
	for back := range utf8.UTFMax {
		if utf8.RuneStart(s[at-back]) {
			return at - back
		}
	}
	return at
}

// Span returns the length of the start of s that pass passes over. It hands pass one piece after another,
// cut between characters, for as long as pass returns the whole length of its piece. It spends nothing for
// the last piece, so that short text costs only the call.
func Span(m Meter, s string, pass func(piece string) int) (int, error) {
	at := 0
	for len(s)-at > PieceBytes {
		end := Boundary(s, at+PieceBytes)
		if at += pass(s[at:end]); at < end {
			return at, nil
		}
		if err := m.Spend(PieceBytes / examinedPerStep); err != nil {
			return at, err
		}
	}
	return at + pass(s[at:]), nil
}

// SpanBack is Span for the end of s.
func SpanBack(m Meter, s string, pass func(piece string) int) (int, error) {
	end := len(s)
	for end > 2*PieceBytes {
		start := Boundary(s, end-PieceBytes)
		if end -= pass(s[start:end]); end > start {
			return len(s) - end, nil
		}
		if err := m.Spend(PieceBytes / examinedPerStep); err != nil {
			return len(s) - end, err
		}
	}
	return len(s) - end + pass(s[:end]), nil
}

// Each hands do the whole of s, in the pieces of Span.
func Each(m Meter, s string, do func(piece string)) error {
	_, err := Span(m, s, func(piece string) int {
		do(piece)
		return len(piece)
	})
	return err
}

// Ranges hands do the numbers below n, as ranges of at most PieceBytes. Each but the last
// has the same length, which is a power of two.
func Ranges(m Meter, n int, do func(from, to int)) error {
	from := 0
	for ; n-from > PieceBytes; from += PieceBytes {
		do(from, from+PieceBytes)
		if err := m.Spend(PieceBytes / examinedPerStep); err != nil {
			return err
		}
	}
	do(from, n)
	return nil
}

// Reverse is slices.Reverse. If it fails, it has swapped only some of the items.
func Reverse[T any](m Meter, items []T) error {
	return Ranges(m, len(items)/2, func(from, to int) {
		for i, j := from, len(items)-1-from; i < to; i, j = i+1, j-1 {
			items[i], items[j] = items[j], items[i]
		}
	})
}

// Repeat appends count copies of unit to b. The caller has charged for them.
func Repeat(m Meter, b []byte, unit string, count int) ([]byte, error) {
	if count <= 0 || unit == "" {
		return b, nil
	}
	if len(unit) == 1 && count <= ShortRepeat {
		b = append(b, make([]byte, count)...)
		for i, fill := 0, b[len(b)-count:]; i < len(fill); i++ {
			fill[i] = unit[0]
		}
		return b, nil
	}
	start, end := len(b), len(b)+len(unit)*count
	if end > cap(b) {
		// Unlike append, make does not touch fresh memory.
		b = append(make([]byte, 0, max(end+end/64, cap(b)+cap(b)/4)), b...)
	}
	most := max(copyBytes/len(unit), 1) * len(unit)
	for b = append(b, unit...); len(b) < end; {
		n := min(len(b)-start, end-len(b), most)
		if b = append(b, b[start:start+n]...); n >= PieceBytes {
			if err := m.Spend(n / BytesPerStep); err != nil {
				return b, err
			}
		}
	}
	return b, nil
}

// Sort is slices.SortFunc. If it fails, the items are all there, in some order.
func Sort[T any](m Meter, items []T, compare func(a, b T) int) error {
	pace := Pace{Meter: m}
	slices.SortFunc(items, func(a, b T) int {
		if !pace.Advance(examinedPerStep) {
			return 0 // Equal items take one pass.
		}
		return compare(a, b)
	})
	return pace.Err
}
