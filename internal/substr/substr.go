// Package substr finds substrings in time that is linear whatever the input, and
// under a budget.
package substr

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

const (
	// shortNeedle is the longest needle for which the standard library's worst
	// case, a comparison at every offset, is still cheap.
	shortNeedle = 64
	// window is how much is searched between calls of the meter.
	window = 1 << 18
)

// Index returns the offset of the first sub in s, or -1.
func Index(m budget.Meter, s, sub string) (int, error) {
	if len(sub) > shortNeedle {
		return long(m, s, sub, false)
	}
	for at := 0; ; at += window {
		part := s[at:min(at+window+len(sub), len(s))]
		if i := strings.Index(part, sub); i >= 0 {
			return at + i, spend(m, i)
		}
		if err := spend(m, len(part)); err != nil || at+len(part) == len(s) {
			return -1, err
		}
	}
}

// LastIndex returns the offset of the last sub in s, or -1.
func LastIndex(m budget.Meter, s, sub string) (int, error) {
	if len(sub) > shortNeedle {
		return long(m, s, sub, true)
	}
	for end := len(s); ; end -= window {
		start := max(end-window-len(sub), 0)
		if i := strings.LastIndex(s[start:end], sub); i >= 0 {
			return start + i, spend(m, end-start-i)
		}
		if err := spend(m, end-start); err != nil || start == 0 {
			return -1, err
		}
	}
}

// Count returns how often sub, which is not empty, occurs in s without
// overlapping, up to a limit.
func Count(m budget.Meter, s, sub string, limit int) (int, error) {
	if len(sub) == 1 || len(sub) <= shortNeedle && len(s) <= window {
		return min(strings.Count(s, sub), limit), spend(m, len(s))
	}
	n := 0
	for ; n < limit; n++ {
		i, err := Index(m, s, sub)
		if err == nil {
			err = m.Spend(1)
		}
		if i < 0 || err != nil {
			return n, err
		}
		s = s[i+len(sub):]
	}
	return n, nil
}

// Replace is strings.ReplaceAll, where old is short and not empty. It charges for as much as s,
// and so the caller must for any growth.
func Replace(m budget.Meter, s, old, with string) (string, error) {
	if len(s) <= budget.PieceBytes || !strings.Contains(s, old) {
		return strings.ReplaceAll(s, old, with), nil
	}
	if err := m.Charge(len(s)); err != nil {
		return "", err
	}
	var out strings.Builder
	out.Grow(len(s))
	for pace := (budget.Pace{Meter: m}); ; {
		before, after, found := strings.Cut(s, old)
		if out.WriteString(before); !found || !pace.Advance(len(before)+8) {
			return out.String(), pace.Err
		}
		out.WriteString(with)
		s = after
	}
}

// TrimLeft is strings.TrimLeft.
func TrimLeft(m budget.Meter, s, cutset string) (string, error) {
	n, err := budget.Span(m, s, func(piece string) int { return len(piece) - len(strings.TrimLeft(piece, cutset)) })
	return s[n:], err
}

// TrimRight is strings.TrimRight.
func TrimRight(m budget.Meter, s, cutset string) (string, error) {
	n, err := budget.SpanBack(m, s, func(piece string) int { return len(piece) - len(strings.TrimRight(piece, cutset)) })
	return s[:len(s)-n], err
}

// Before returns the length of what comes before the first of chars in s, which is all of s if there is none.
func Before(m budget.Meter, s, chars string) (int, error) {
	return budget.Span(m, s, func(piece string) int {
		if i := strings.IndexAny(piece, chars); i >= 0 {
			return i
		}
		return len(piece)
	})
}

func spend(m budget.Meter, bytes int) error {
	if bytes < budget.BytesPerStep {
		return nil
	}
	return m.Spend(bytes / budget.BytesPerStep)
}

// long is the Knuth-Morris-Pratt search, from either end.
func long(m budget.Meter, s, sub string, backwards bool) (int, error) {
	if len(sub) > len(s) {
		return -1, nil
	}
	at := func(text string, i int) byte {
		if backwards {
			i = len(text) - 1 - i
		}
		return text[i]
	}
	const wordBytes = 8
	if len(sub) > window/wordBytes {
		if err := m.Charge(len(sub) * wordBytes); err != nil {
			return -1, err
		}
	}
	borders, pace := make([]int, len(sub)), budget.Pace{Meter: m}
	// extend returns how much of sub is matched after one more byte.
	extend := func(matched int, c byte) int {
		for matched > 0 && at(sub, matched) != c && pace.Advance(1) {
			matched = borders[matched-1]
		}
		if at(sub, matched) == c {
			matched++
		}
		return matched
	}
	for i := 1; i < len(sub) && pace.Advance(1); i++ {
		borders[i] = extend(borders[i-1], at(sub, i))
	}
	for i, matched := 0, 0; i < len(s) && pace.Advance(1); i++ {
		if matched = extend(matched, at(s, i)); matched < len(sub) {
			continue
		}
		if backwards {
			return len(s) - 1 - i, pace.Finish()
		}
		return i + 1 - len(sub), pace.Finish()
	}
	return -1, pace.Finish()
}
