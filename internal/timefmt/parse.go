package timefmt

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/ucd"
)

// ErrMismatch is the error for text that does not fit its format.
var ErrMismatch = errors.New("does not match format")

// A DirectiveError names a directive that strptime does not have, or "" for a stray percent sign.
type DirectiveError string

func (e DirectiveError) Error() string { return "bad directive " + string(e) }

// Parsed is what strptime found.
type Parsed struct {
	Fields
	Microsecond  int
	HasOffset    bool
	OffsetMicros int // Beyond Offset, with the same sign.
}

const verbs = "aAbBdfGHIjmMpSuUVwWyYzZ"

// A matcher backtracks over the widths of numbers. Each verb comes at most once, which
// bounds both its depth and its time.
type matcher struct {
	zones  []string
	found  [len(verbs)]string
	values [len(verbs)]int
	after  [len(verbs)]int // How much of the format follows each verb.
	rest   string
}

// synonym returns what strptime reads in place of a directive, or "".
func synonym(verb byte) string {
	if i := strings.IndexByte("ehklP", verb); i >= 0 {
		return "%" + "dbHIp"[i:i+1]
	}
	if verb == 'D' || verb == 'F' {
		return ""
	}
	return shorthand(verb)
}

// A Layout is a checked format, with only plain directives.
type Layout struct {
	text []byte
	seen [len(verbs)]bool
}

// Compile checks a format for strptime.
func Compile(format string) (l Layout, err error) {
	l.text = make([]byte, 0, len(format))
	err = l.add(format)
	return l, err
}

func (l *Layout) add(format string) error {
	for format != "" {
		literal, d, rest := Cut(format)
		l.text, format = append(l.text, literal...), rest
		switch i := strings.IndexByte(verbs, d.Verb); {
		case d.Text == "":
		case d.Text == "%" || d.Verb == ' ':
			return DirectiveError("")
		case d.Verb == '%':
			l.text = append(l.text, "%%"...)
		case synonym(d.Verb) != "":
			if err := l.add(synonym(d.Verb)); err != nil {
				return err
			}
		case i < 0:
			return DirectiveError(d.Text[1:])
		case l.seen[i]:
			return fmt.Errorf("directive '%s' is repeated in the format", d.Text)
		default:
			l.text, l.seen[i] = append(l.text, '%', d.Verb), true
		}
	}
	return nil
}

func (l *Layout) String() string { return string(l.text) }

// Has reports whether the layout has one of the verbs.
func (l *Layout) Has(among string) bool {
	return strings.ContainsFunc(among, func(verb rune) bool { return l.seen[strings.IndexRune(verbs, verb)] })
}

// Parse is strptime. Zones are the names that %Z accepts beside UTC and GMT.
func (l *Layout) Parse(text string, zones ...string) (Parsed, error) {
	m := matcher{zones: zones}
	if !m.match(text, string(l.text)) {
		return Parsed{}, ErrMismatch
	}
	if m.rest != "" {
		return Parsed{}, errors.New("unconverted data remains: " + m.rest)
	}
	return m.assemble()
}

func (m *matcher) match(text, format string) bool {
	for format != "" {
		want, size := utf8.DecodeRuneInString(format)
		switch {
		case want == '%' && format[1] != '%':
			return m.directive(text, format[1], format[2:])
		case want == '%':
			format = format[1:]
		case ucd.IsSpace(want):
			rest := strings.TrimLeftFunc(text, ucd.IsSpace)
			if len(rest) == len(text) {
				return false
			}
			text, format = rest, strings.TrimLeftFunc(format, ucd.IsSpace)
			continue
		}
		if !hasPrefixFold(text, format[:size]) {
			return false
		}
		text, format = text[size:], format[size:]
	}
	m.rest = text
	return true
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && ucd.EqualFold(s[:len(prefix)], prefix)
}

// numberShape returns the fewest and most digits of a numeric directive, and its range.
func numberShape(verb byte) (fewest, most, low, high int) {
	switch verb {
	case 'd':
		return 1, 2, 1, 31
	case 'f':
		return 1, 6, 0, 999999
	case 'G', 'Y':
		return 4, 4, 0, 9999
	case 'H':
		return 1, 2, 0, 23
	case 'I', 'm':
		return 1, 2, 1, 12
	case 'j':
		return 1, 3, 1, 366
	case 'M':
		return 1, 2, 0, 59
	case 'S':
		return 1, 2, 0, 61
	case 'u':
		return 1, 1, 1, 7
	case 'U', 'V', 'W':
		return 1, 2, 0, 53
	case 'w':
		return 1, 1, 0, 6
	case 'y':
		return 2, 2, 0, 99
	}
	return 0, 0, 0, 0
}

func countDigits(s string, most int) int {
	n := 0
	for n < min(most, len(s)) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

// name returns the i-th word that a directive accepts, or "" after the last.
func (m *matcher) name(verb byte, i int) string {
	switch {
	case verb|0x20 == 'a' && i < 7:
		return (&Fields{Weekday: i}).text(Directive{Verb: verb})
	case verb|0x20 == 'b' && i < 12:
		return (&Fields{Month: i + 1}).text(Directive{Verb: verb})
	case verb == 'p' && i < 2:
		return [...]string{"am", "pm"}[i]
	case verb == 'Z' && i < 2:
		return [...]string{"utc", "gmt"}[i]
	case verb == 'Z' && i-2 < len(m.zones):
		return m.zones[i-2]
	}
	return ""
}

func (m *matcher) directive(text string, verb byte, format string) bool {
	slot := strings.IndexByte(verbs, verb)
	try := func(length, value int) bool {
		m.found[slot], m.values[slot], m.after[slot] = text[:length], value, len(format)
		return m.match(text[length:], format)
	}
	if verb == 'z' {
		n := offsetLength(text)
		return n > 0 && try(n, 0)
	}
	for i := 0; m.name(verb, i) != ""; i++ {
		if name := m.name(verb, i); hasPrefixFold(text, name) && try(len(name), i) {
			return true
		}
	}
	fewest, most, low, high := numberShape(verb)
	for n := countDigits(text, most); n >= max(fewest, 1); n-- {
		if value, _ := strconv.Atoi(text[:n]); low <= value && value <= high && try(n, value) {
			return true
		}
	}
	return (verb == 'd' || verb == 'H' || verb == 'I') && len(text) > 1 && text[0] == ' ' && '1' <= text[1] && text[1] <= '9' && try(2, int(text[1]-'0'))
}

// offsetLength measures the Z, or the signed hours, minutes and perhaps more, that start s.
func offsetLength(s string) int {
	if strings.HasPrefix(s, "Z") {
		return 1
	}
	if s == "" || s[0] != '+' && s[0] != '-' || countDigits(s[1:], 2) < 2 {
		return 0
	}
	sixtieths := func(at int) int {
		if strings.HasPrefix(s[at:], ":") {
			at++
		}
		if countDigits(s[at:], 2) < 2 || s[at] > '5' {
			return 0
		}
		return at + 2
	}
	minutes := sixtieths(3)
	if minutes == 0 || sixtieths(minutes) == 0 {
		return minutes
	}
	seconds := sixtieths(minutes)
	if strings.HasPrefix(s[seconds:], ".") && countDigits(s[seconds+1:], 6) > 0 {
		return seconds + 1 + countDigits(s[seconds+1:], 6)
	}
	return seconds
}

// Micros converts the digits after a decimal point, of which it ignores all but six.
func Micros(digits string) int {
	n := 0
	for i := range 6 {
		if n *= 10; i < len(digits) {
			n += int(digits[i] - '0')
		}
	}
	return n
}

func (p *Parsed) setOffset(s string) error {
	if p.HasOffset = s != ""; len(s) <= 1 {
		return nil
	}
	whole, fraction, _ := strings.Cut(s[1:], ".")
	digits := strings.ReplaceAll(whole, ":", "")
	if colons := len(whole) - len(digits); colons != 0 && colons != len(digits)/2-1 {
		return errors.New("Inconsistent use of : in " + s) //nolint:staticcheck // Python's text.
	}
	for i, unit := range [...]int{3600, 60, 1} {
		if 2*i < len(digits) {
			n, _ := strconv.Atoi(digits[2*i : 2*i+2])
			p.Offset += n * unit
		}
	}
	if p.OffsetMicros = Micros(fraction); s[0] == '-' {
		p.Offset, p.OffsetMicros = -p.Offset, -p.OffsetMicros
	}
	return nil
}

func (m *matcher) text(verb byte) string { return m.found[strings.IndexByte(verbs, verb)] }

func (m *matcher) has(verb byte) bool { return m.text(verb) != "" }

func (m *matcher) hasYear() bool { return m.has('y') || m.has('Y') || m.has('G') }

func (m *matcher) get(verb byte) int { return m.values[strings.IndexByte(verbs, verb)] }

// last returns the verb that comes last in the format, or 0. Of those that give one field, it is the one that counts.
func (m *matcher) last(among string) (verb byte) {
	least := math.MaxInt
	for i := range len(among) {
		if after := m.after[strings.IndexByte(verbs, among[i])]; m.has(among[i]) && after < least {
			verb, least = among[i], after
		}
	}
	return verb
}

// or returns the value of a verb, or fallback if it was not matched.
func (m *matcher) or(verb byte, fallback int) int {
	if m.has(verb) {
		return m.get(verb)
	}
	return fallback
}

// weekday counts from 0 for Monday, and is -1 if the text has none.
func (m *matcher) weekday() int {
	switch verb := m.last("aAuw"); verb {
	case 0:
		return -1
	case 'u', 'w':
		return (m.get(verb) + 6) % 7
	default:
		return m.get(verb)
	}
}

func (m *matcher) assemble() (p Parsed, err error) {
	p.Year, p.Month, p.Day, p.Hour = m.or('Y', 1900), m.or('m', 1), m.or('d', 1), m.get('H')
	if m.last("yY") == 'y' {
		p.Year = 1969 + (m.get('y')+31)%100
	}
	if verb := m.last("mbB"); verb == 'b' || verb == 'B' {
		p.Month = m.get(verb) + 1
	}
	if m.last("HI") == 'I' {
		p.Hour = m.get('I')%12 + 12*m.get('p')
	}
	p.Minute, p.Second, p.Microsecond, p.Zone = m.get('M'), m.get('S'), Micros(m.text('f')), m.text('Z')
	if err := p.setOffset(m.text('z')); err != nil {
		return p, err
	}
	weekday := m.weekday()
	day, err := m.date(&p, weekday)
	if err != nil {
		return p, err
	}
	f := Split(day)
	if m.hasYear() || f.Year != leapYear {
		p.Year = f.Year
	}
	if p.Month, p.Day, p.YearDay, p.Weekday = f.Month, f.Day, m.or('j', f.YearDay), weekday; weekday < 0 {
		p.Weekday = f.Weekday
	}
	return p, nil
}

// leapYear stands in for 1900 when a 29th of February has no year.
const leapYear = 1904

//nolint:staticcheck // The texts are Python's.
func (m *matcher) date(p *Parsed, weekday int) (time.Time, error) {
	january := func(year, day int) time.Time { return time.Date(year, time.January, day, 0, 0, 0, 0, time.UTC) }
	switch {
	case m.has('G') && m.has('j'):
		return time.Time{}, errors.New("Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead.")
	case m.has('G') && (!m.has('V') || weekday < 0):
		return time.Time{}, errors.New("ISO year directive '%G' must be used with the ISO week directive '%V' and a weekday directive ('%A', '%a', '%w', or '%u').")
	case m.has('G'):
		return FromISOWeek(m.get('G'), m.get('V'), weekday+1)
	case m.has('V') && (!m.hasYear() || weekday < 0):
		return time.Time{}, errors.New("ISO week directive '%V' must be used with the ISO year directive '%G' and a weekday directive ('%A', '%a', '%w', or '%u').")
	case m.has('V'):
		return time.Time{}, errors.New("ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead.")
	case p.Year == 0:
		return time.Time{}, errors.New("year 0 is out of range")
	case m.has('j'):
		return january(p.Year, m.get('j')), nil
	case weekday >= 0 && (m.has('U') || m.has('W')):
		first := Split(january(p.Year, 1)).Weekday
		verb := m.last("UW")
		if verb == 'U' {
			first, weekday = (first+1)%7, (weekday+1)%7
		}
		if week := m.get(verb); week > 0 {
			return january(p.Year, 1+(7-first)%7+7*(week-1)+weekday), nil
		}
		return january(p.Year, 1+weekday-first), nil
	}
	year := p.Year
	if !m.hasYear() && p.Month == 2 && p.Day == 29 {
		year = leapYear
	}
	day := time.Date(year, time.Month(p.Month), p.Day, 0, 0, 0, 0, time.UTC)
	if day.Day() != p.Day {
		return day, errors.New("day is out of range for month")
	}
	return day, nil
}

// FromISOWeek returns a day of the ISO calendar, in which Monday is 1.
//
//nolint:staticcheck // The texts are Python's.
func FromISOWeek(year, week, weekday int) (time.Time, error) {
	if year < 1 || year > 9999 {
		return time.Time{}, fmt.Errorf("Year is out of range: %d", year)
	}
	fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
	monday := fourth.AddDate(0, 0, 7*(min(max(week, 0), 54)-1)-Split(fourth).Weekday)
	if y, w := monday.ISOWeek(); y != year || w != week {
		return time.Time{}, fmt.Errorf("Invalid week: %d", week)
	}
	if weekday < 1 || weekday > 7 {
		return time.Time{}, fmt.Errorf("Invalid day: %d (range is [1, 7])", weekday)
	}
	return monday.AddDate(0, 0, weekday-1), nil
}
