package datetime

import (
	"strings"

	"github.com/gopy/gopy/internal/timefmt"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// An isoScanner reads ISO 8601. After a mismatch it is failed, and reads zeros.
type isoScanner struct {
	rest   string
	failed bool
}

func (s *isoScanner) skip(c byte) bool {
	found := s.rest != "" && s.rest[0] == c
	if found {
		s.rest = s.rest[1:]
	}
	return found
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && s[n]-'0' < 10 {
		n++
	}
	return n
}

func (s *isoScanner) number(width int) (n int) {
	if s.failed = s.failed || leadingDigits(s.rest[:min(width, len(s.rest))]) < width; s.failed {
		return 0
	}
	for i := range width {
		n = 10*n + int(s.rest[i]-'0')
	}
	s.rest = s.rest[width:]
	return n
}

// date reads a calendar date or a week date, with or without hyphens.
func (s *isoScanner) date(p *parts) {
	p[partYear] = s.number(4)
	hyphens := s.skip('-')
	if !s.skip('W') {
		p[partMonth] = s.number(2)
		s.failed = s.failed || hyphens && !s.skip('-')
		p[partDay] = s.number(2)
		return
	}
	// Any character may part a date from a time, so only the count of the digits that
	// follow tells whether the next is a weekday: a time starts with an even number.
	week, weekday := s.number(2), 1
	if digits := leadingDigits(s.rest); !hyphens && (digits == 1 || digits > 0 && digits%2 == 0) {
		weekday = s.number(1)
	} else if hyphens && strings.HasPrefix(s.rest, "-") && leadingDigits(s.rest[1:]) < 2 {
		s.skip('-')
		weekday = s.number(1)
	}
	day, err := timefmt.FromISOWeek(p[partYear], week, weekday)
	s.failed, *p = s.failed || err != nil, partsAt(day.Unix(), 0)
}

// clock reads hours, and perhaps minutes, seconds and a fraction, whose digits it counts.
func (s *isoScanner) clock(p *parts) (decimals int) {
	p[partHour] = s.number(2)
	colons := strings.HasPrefix(s.rest, ":")
	for i := partMinute; i <= partSecond; i++ {
		if colons && !s.skip(':') || !colons && leadingDigits(s.rest) == 0 {
			break
		}
		p[i] = s.number(2)
	}
	if s.skip('.') || s.skip(',') {
		decimals = leadingDigits(s.rest)
		s.failed, p[partMicro], s.rest = s.failed || decimals == 0, timefmt.Micros(s.rest[:decimals]), s.rest[decimals:]
	}
	return decimals
}

func (s *isoScanner) offset() (offset span, found bool) {
	if s.skip('Z') {
		return offset, true
	}
	negative := s.skip('-')
	if !negative && !s.skip('+') {
		return offset, false
	}
	var p parts
	s.clock(&p)
	if offset = (span{0, int64(3600*p[partHour] + 60*p[partMinute] + p[partSecond]), int64(p[partMicro])}); negative {
		offset = offset.negated()
	}
	return offset, true
}

func (f *form) fromISO(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "fromisoformat: argument must be str")
	}
	var p parts
	s, hasClock := isoScanner{rest: args[0].Str().String()}, f.hasClock()
	if f == timeForm {
		s.skip('T')
	} else if s.date(&p); hasClock {
		if hasClock = s.rest != "" && !s.failed; hasClock {
			s.rest = s.rest[wtf8.Width(s.rest[0]):]
		}
	}
	offset, aware := span{}, false
	if hasClock {
		// CPython lets a space come before an offset, unless a fraction of under six digits comes before that.
		decimals := s.clock(&p)
		if rest := strings.TrimPrefix(s.rest, " "); (decimals == 0 || decimals >= 6) && rest != "" && strings.IndexByte("+-Z", rest[0]) >= 0 {
			s.rest = rest
		}
		offset, aware = s.offset()
	}
	if s.failed || s.rest != "" {
		return object.Value{}, t.RaiseRepr(object.ValueError, "Invalid isoformat string: %s", args[0])
	}
	zone := object.None
	if aware && offset == (span{}) {
		zone = utc(t)
	} else if aware {
		zone, err = timezoneNew(t, class, object.Args{offset.value(t), {}})
	}
	if err == nil {
		err = p.check(t, f.first)
	}
	if err != nil {
		return object.Value{}, err
	}
	return f.build(t, class.Class(), p.civil(), zone)
}
