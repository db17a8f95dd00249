// Package timefmt formats and parses times as C's strftime and Python's strptime do, in
// the C locale.
package timefmt

import (
	"strconv"
	"strings"
	"time"

	"github.com/gopy/gopy/internal/ucd"
)

// Fields is C's struct tm. Its parts need not agree with each other.
type Fields struct {
	Year, Month, Day, Hour, Minute, Second int
	Weekday                                int // Monday is 0.
	YearDay                                int // From 1.
	Zone                                   string
	Offset                                 int // Seconds east of UTC.
}

// Split returns the fields of a time, in its own location.
func Split(t time.Time) (f Fields) {
	year, month, day := t.Date()
	f = Fields{Year: year, Month: int(month), Day: day, Weekday: (int(t.Weekday()) + 6) % 7, YearDay: t.YearDay()}
	f.Hour, f.Minute, f.Second = t.Clock()
	f.Zone, f.Offset = t.Zone()
	return f
}

// In returns the time that the fields spell in a location.
func (f *Fields) In(location *time.Location) time.Time {
	// Each part may be any int32, and time.Date carries them in ints.
	const monthsPerCycle, daysPerCycle = 400 * 12, 146_097
	months := 12*int64(f.Year) + int64(f.Month)
	days := months/monthsPerCycle*daysPerCycle + int64(f.Day)
	wall := time.Date(0, time.Month(months%monthsPerCycle), 0, 0, 0, 0, 0, time.UTC).Unix() +
		((days*24+int64(f.Hour))*60+int64(f.Minute))*60 + int64(f.Second)
	// As in time.Date, the offset is that at the instant which a first guess leads to.
	_, offset := time.Unix(wall, 0).In(location).Zone()
	_, offset = time.Unix(wall-int64(offset), 0).In(location).Zone()
	return time.Unix(wall-int64(offset), 0).In(location)
}

// MaxWidth is the widest that one directive is padded.
const MaxWidth = 1024

// MaxDirective is the length at which Cut stops looking for the end of a directive.
const MaxDirective = 1024

// A Directive is one conversion of a format, with glibc's flags.
type Directive struct {
	Text  string // All of it, from the percent sign.
	Verb  byte   // Zero if the format ended first.
	pad   byte
	upper bool
	width int
}

// Cut returns the text before the first directive, that directive, and what follows it.
func Cut(format string) (literal string, d Directive, rest string) {
	at := strings.IndexByte(format, '%')
	if at < 0 {
		return format, d, ""
	}
	i, end := at+1, min(len(format), at+MaxDirective)
	for ; i < end && strings.IndexByte("_-0^#", format[i]) >= 0; i++ {
		if c := format[i]; c == '^' || c == '#' {
			d.upper = true
		} else {
			d.pad = c
		}
	}
	for ; i < end && '0' <= format[i] && format[i] <= '9'; i++ {
		d.width = min(10*d.width+int(format[i]-'0'), MaxWidth)
	}
	if i+1 < len(format) && (format[i] == 'E' || format[i] == 'O') {
		i++
	}
	if i < len(format) && format[i] < 0x80 {
		d.Verb = format[i]
		i++
	}
	d.Text = format[at:i]
	return format[:at], d, format[i:]
}

// shorthand returns what a directive that stands for several expands to.
func shorthand(verb byte) string {
	switch verb {
	case 'c':
		return "%a %b %e %H:%M:%S %Y"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'F':
		return "%Y-%m-%d"
	case 'r':
		return "%I:%M:%S %p"
	case 'R':
		return "%H:%M"
	case 'T', 'X':
		return "%H:%M:%S"
	}
	return ""
}

// Format is strftime for a format that no script chose.
func Format(format string, f *Fields) string {
	var b []byte
	for format != "" {
		literal, d, rest := Cut(format)
		b, format = d.Append(append(b, literal...), f), rest
	}
	return string(b)
}

// Append appends what the directive stands for, or itself if it is unknown.
func (d Directive) Append(b []byte, f *Fields) []byte {
	small, width, pad := f.number(d.Verb)
	n := int64(small)
	if d.Verb == 's' {
		n, width, pad = f.In(time.UTC).Unix()-int64(f.Offset), 1, '0'
	}
	if width == 0 {
		text := f.text(d)
		if d.upper {
			text = ucd.ToUpper(text)
		}
		return padded(b, text, d.width, d.pad == '0')
	}
	if d.pad != 0 {
		pad = d.pad
	}
	if pad == '-' {
		width = 0
	}
	var digits [20]byte
	return padded(b, string(strconv.AppendInt(digits[:0], n, 10)), max(width, d.width), pad == '0')
}

func padded(b []byte, text string, width int, zeros bool) []byte {
	fill := byte(' ')
	if zeros {
		fill = '0'
	}
	for range width - len(text) {
		b = append(b, fill)
	}
	return append(b, text...)
}

func (f *Fields) number(verb byte) (n, width int, pad byte) {
	switch verb {
	case 'C':
		return f.Year / 100, 1, '0'
	case 'd':
		return f.Day, 2, '0'
	case 'e':
		return f.Day, 2, '_'
	case 'g':
		year, _ := f.isoWeek()
		return year % 100, 2, '0'
	case 'G':
		year, _ := f.isoWeek()
		return year, 1, '0'
	case 'H':
		return f.Hour, 2, '0'
	case 'I':
		return (f.Hour+11)%12 + 1, 2, '0'
	case 'j':
		return f.YearDay, 3, '0'
	case 'k':
		return f.Hour, 2, '_'
	case 'l':
		return (f.Hour+11)%12 + 1, 2, '_'
	case 'm':
		return f.Month, 2, '0'
	case 'M':
		return f.Minute, 2, '0'
	case 'S':
		return f.Second, 2, '0'
	case 'u':
		return f.Weekday + 1, 1, '0'
	case 'U':
		return (f.YearDay + 6 - (f.Weekday+1)%7) / 7, 2, '0'
	case 'V':
		_, week := f.isoWeek()
		return week, 2, '0'
	case 'w':
		return (f.Weekday + 1) % 7, 1, '0'
	case 'W':
		return (f.YearDay + 6 - f.Weekday) / 7, 2, '0'
	case 'y':
		return (f.Year%100 + 100) % 100, 2, '0'
	case 'Y':
		return f.Year, 1, '0'
	}
	return 0, 0, 0
}

// isoWeek goes by the week's Thursday.
func (f *Fields) isoWeek() (year, week int) {
	thursday := time.Date(f.Year, time.January, f.YearDay+3-f.Weekday, 0, 0, 0, 0, time.UTC)
	return thursday.Year(), (thursday.YearDay() + 6) / 7
}

func weekdayName(weekday int) string { return time.Weekday((weekday + 1) % 7).String() }

func (f *Fields) text(d Directive) string {
	switch d.Verb {
	case 'a':
		return weekdayName(f.Weekday)[:3]
	case 'A':
		return weekdayName(f.Weekday)
	case 'b', 'h':
		return time.Month(f.Month).String()[:3]
	case 'B':
		return time.Month(f.Month).String()
	case 'n':
		return "\n"
	case 'p':
		return [...]string{"AM", "PM"}[f.Hour/12]
	case 'P':
		return [...]string{"am", "pm"}[f.Hour/12]
	case 't':
		return "\t"
	case 'z':
		return time.Unix(0, 0).In(time.FixedZone("", f.Offset)).Format("-0700")
	case 'Z':
		return f.Zone
	case '%':
		return "%"
	}
	if format := shorthand(d.Verb); format != "" {
		return Format(format, f)
	}
	return d.Text
}
