package regex

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Mode says where a match may lie.
type Mode uint8

// The modes.
const (
	Search    Mode = iota // anywhere from the start on
	Match                 // at the start
	FullMatch             // from the start to the end
)

const (
	// pollSteps is how many steps pass between calls of the meter.
	pollSteps = 2048
	// keptFrames is the largest stack that a Matcher keeps between searches.
	keptFrames = 256
	// longestPrefix bounds the literal that a search looks for, so that looking
	// takes linear time.
	longestPrefix = 32
)

// A Matcher holds the working memory for matching one Regexp, and the groups of
// the last match. It serves one goroutine.
type Matcher struct {
	re        *Regexp
	meter     budget.Meter
	registers []int
	stack     []frame
	steps     int // not yet reported
	err       error

	subject string
	full    bool
	barred  int // the offset at which a match may not end, or -1
	skipTo  int // the end of the leading run of the last attempt
}

// NewMatcher returns a Matcher that works under a meter.
func (re *Regexp) NewMatcher(m budget.Meter) *Matcher {
	return &Matcher{re: re, meter: m, registers: make([]int, re.registers)}
}

// Size is roughly the memory that m keeps between searches.
func (m *Matcher) Size() int { return cap(m.stack)*frameBytes + len(m.registers)*8 }

// Spans returns the start and end of each group of the last match, with -1 for
// a group that took no part. They are valid until the next call of Find.
func (m *Matcher) Spans() []int { return m.registers[:2*len(m.re.Names)] }

// LastGroup returns the last group to close in the last match, or -1.
func (m *Matcher) LastGroup() int { return m.registers[2*len(m.re.Names)] }

// Find looks for a match from an offset of subject. With advance set, as after
// an empty match, a match that is empty at that offset does not count.
func (m *Matcher) Find(subject string, start int, mode Mode, advance bool) (found bool, err error) {
	m.subject, m.full, m.barred, m.err = subject, mode == FullMatch, -1, nil
	if advance {
		m.barred = start
	}
	if mode == Search && !m.re.anchored {
		found = m.search(start)
	} else {
		found = m.attempt(start)
	}
	if m.subject = ""; cap(m.stack) > keptFrames {
		m.stack = nil
	}
	if m.steps > pollSteps {
		m.poll()
	}
	if err, m.err = m.err, nil; err != nil || !found { // The error may lead to much memory.
		return false, err
	}
	spans := m.Spans()
	for i := 2; i < len(spans); i += 2 {
		if spans[i+1] < 0 {
			spans[i] = -1
		}
	}
	return true, nil
}

// poll reports the steps taken, and whether matching may go on.
func (m *Matcher) poll() bool {
	if m.err == nil {
		m.err, m.steps = m.meter.Spend(m.steps), 0
	}
	return m.err == nil
}

func (m *Matcher) search(at int) bool {
	s, re := m.subject, m.re
	prefix := re.prefix[:min(len(re.prefix), longestPrefix)]
	for m.err == nil {
		from := at
		if prefix != "" {
			if at = strings.Index(s[from:], prefix); at < 0 {
				at = len(s) - from
			}
			at += from
		} else if first := re.first; first != nil {
			for at < len(s) && !first[s[at]] {
				at++
			}
		}
		m.steps += (at - from) / 16
		if at == len(s) && (prefix != "" || re.first != nil) {
			break
		}
		m.skipTo = at
		if m.attempt(at) {
			return true
		}
		switch {
		case m.skipTo > at:
			at = m.skipTo
		case at == len(s):
			return false
		case re.text:
			at += wtf8.Width(s[at])
		default:
			at++
		}
	}
	return false
}

// char returns the character at an offset and its width.
func (m *Matcher) char(at int) (rune, int) {
	if c := m.subject[at]; c < 0x80 || !m.re.text {
		return rune(c), 1
	}
	return wtf8.Decode(m.subject[at:])
}

// previous returns the offset of the character before an offset.
func (m *Matcher) previous(at int) int {
	for at--; m.re.text && m.subject[at]&0xC0 == 0x80; {
		at--
	}
	return at
}

// wideMember returns the width of the character beyond ASCII at an offset if it
// is in the set, and otherwise 0.
func (m *Matcher) wideMember(set *charSet, at int) int {
	if set.wide && at < len(m.subject) && m.subject[at] >= 0x80 {
		m.steps++
		if r, n := wtf8.Decode(m.subject[at:]); set.has(r) {
			return n
		}
	}
	return 0
}

// scan returns the end and the length of the run of up to limit members of a
// set at an offset.
func (m *Matcher) scan(set *charSet, at, limit int) (stop, count int) {
	for s := m.subject; ; {
		window := s[at : at+min(len(s)-at, limit-count)]
		n := 0
		for n < len(window) && set.quick[window[n]] {
			n++
		}
		at, count, m.steps = at+n, count+n, m.steps+n/16
		if n == len(window) || window[n] < 0x80 {
			return at, count
		}
		if n = m.wideMember(set, at); n == 0 || m.steps > pollSteps && !m.poll() {
			return at, count
		}
		at, count = at+n, count+1
	}
}

func (m *Matcher) isWordAt(at int, wide bool) bool {
	r, _ := m.char(at)
	return isWord(r, wide)
}

func (m *Matcher) holds(in *instruction, at int) bool {
	s := m.subject
	switch in.assertion {
	case atStart:
		return at == 0
	case atLineStart:
		return at == 0 || s[at-1] == '\n'
	case atEnd:
		return at == len(s) || at == len(s)-1 && s[at] == '\n'
	case atLineEnd:
		return at == len(s) || s[at] == '\n'
	case atVeryEnd:
		return at == len(s)
	}
	before := at > 0 && m.isWordAt(m.previous(at), in.unicode)
	after := at < len(s) && m.isWordAt(at, in.unicode)
	return s != "" && (before != after) == (in.assertion == atBoundary)
}

// matched reports whether the group that starts at a register has matched.
func (m *Matcher) matched(register int32) bool {
	return m.registers[register] >= 0 && m.registers[register+1] >= m.registers[register]
}

// again matches a group's text at an offset, and returns its end or -1.
func (m *Matcher) again(in *instruction, at int) int {
	if !m.matched(in.register) {
		return -1
	}
	from, to := m.registers[in.register], m.registers[in.register+1]
	if !in.fold {
		if m.steps += (to - from) / budget.BytesPerStep; !strings.HasPrefix(m.subject[at:], m.subject[from:to]) {
			return -1
		}
		return at + to - from
	}
	for ; from < to && at < len(m.subject); m.steps++ {
		want, n := m.char(from)
		got, k := m.char(at)
		if lowerCase(want, in.unicode) != lowerCase(got, in.unicode) {
			break
		}
		from, at = from+n, at+k
	}
	if from < to {
		return -1
	}
	return at
}

// stepBack returns the offset n characters before another, or -1.
func (m *Matcher) stepBack(at, n int) int {
	if n > at {
		return -1
	}
	for m.steps += n / 16; n > 0; n-- {
		if at == 0 {
			return -1
		}
		at = m.previous(at)
	}
	return at
}
