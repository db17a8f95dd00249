package csv

import (
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

var readerType = object.NewType("_csv.reader", object.Subclassable, object.ObjectType)

type reader struct {
	object.Native
	dialect  *dialect
	settings *settings
	lines    object.Value
	count    int
	spare    []byte // Room for a field, kept between rows.
	width    int    // The fields in the last row.
}

func readerClass() *object.Class {
	return &object.Class{
		Type: readerType,
		Getters: object.Getters{
			{Name: "dialect", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[reader](self).dialect.Value(), nil
			}},
			{Name: "line_num", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Int(object.As[reader](self).count), nil
			}},
		},
		Iterator: true,
		Hidden:   true,
	}
}

func newReader(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	r := object.New[reader](t, readerType)
	if r.lines, err = t.Iter(args[0]); err != nil {
		return object.Value{}, err
	}
	r.settings, r.width = settingsOf(t), 4
	r.dialect, err = dialectOf(t, args[1], args[2])
	return r.Value(), err
}

// A record is one row in the reading, which may take several lines.
type record struct {
	*reader
	t      *object.Thread
	row    *object.List
	line   string // What is left of the current one.
	field  []byte
	quoted bool
	ended  bool // There are no more lines.
}

// Next implements object.Iterator.
func (r *reader) Next(t *object.Thread) (object.Value, error) {
	c := record{reader: r, t: t, row: t.ListFor(int64(min(r.width, 64))), field: r.spare[:0]}
	t.Push(c.row.Value())
	r.spare = nil
	if err := c.nextLine(); err != nil || c.ended {
		return object.Value{}, err
	}
	var err error
	for more := c.line != "" && !isBreak(rune(c.line[0])); more && err == nil; {
		if more, err = c.readField(); err == nil {
			err = c.addField()
		}
	}
	if err == nil {
		c.line, err = substr.TrimLeft(t, c.line, "\r\n")
	}
	if err == nil && c.line != "" {
		err = t.Raise(errorType, "new-line character seen in unquoted field - do you need to open the file with newline=''?")
	}
	r.spare, r.width = c.field, len(c.row.Items)
	return c.row.Value(), err
}

func isBreak(c rune) bool { return c == '\r' || c == '\n' }

func (c *record) nextLine() error {
	c.line = "" // Or it would keep the last line, uncounted, while the next is made.
	line, err := c.t.Next(c.lines)
	if c.ended = line.Absent(); err != nil || c.ended {
		return err
	}
	if line.Str() == nil {
		return c.t.Raise(errorType, "iterator should return strings, not %s (the file should be opened in text mode)", line.TypeName())
	}
	c.line = line.Str().String()
	c.count++
	return c.t.SpendBytes(len(c.line))
}

// continueLine moves to the next line in the middle of a field.
func (c *record) continueLine() error {
	err := c.nextLine()
	if err == nil && c.ended && c.dialect.strict {
		return c.t.Raise(errorType, "unexpected end of data")
	}
	return err
}

// endOfLine is what peek returns when nothing is left of the line.
const endOfLine = -2

func (c *record) peek() (rune, int) {
	switch {
	case c.line == "":
		return endOfLine, 0
	case c.line[0] < utf8.RuneSelf:
		return rune(c.line[0]), 1
	}
	return wtf8.Decode(c.line)
}

func (c *record) skip(want rune) bool {
	r, width := c.peek()
	if r == want {
		c.line = c.line[width:]
	}
	return r == want
}

// keep moves n bytes from the line to the field.
func (c *record) keep(n int) error {
	if needed := len(c.field) + n; needed > cap(c.field) {
		if err := c.t.Charge(2 * needed); err != nil {
			return err
		}
	}
	c.field, c.line = append(c.field, c.line[:n]...), c.line[n:]
	if limit := c.settings.fieldLimit; len(c.field) > limit && (len(c.field)/utf8.UTFMax > limit || c.line == "" && c.isTooLong()) {
		return c.errTooLong()
	}
	return c.t.Spend(1)
}

func (c *record) isTooLong() bool {
	limit := c.settings.fieldLimit
	return len(c.field) > limit && c.t.SpendBytes(len(c.field)) == nil && wtf8.Count(object.StringOf(c.field)) > limit
}

func (c *record) errTooLong() error {
	return c.t.Raise(errorType, "field larger than field limit (%d)", c.settings.fieldLimit)
}

// keepUntil moves text to the field up to stop, an escape or, with breaks, a line break.
func (c *record) keepUntil(stop rune, breaks bool) error {
	line, escape := c.line, c.dialect.escape
	n := 0
	for short := line[:min(len(line), 256)]; n < len(short); n++ {
		if r := rune(short[n]); r == stop || r == escape || r <= '\r' || r >= utf8.RuneSelf {
			break
		}
	}
	for pace := (budget.Pace{Meter: c.t}); n < len(line); {
		if !pace.Advance(1) {
			return pace.Err
		}
		r, width := rune(line[n]), 1
		if r >= utf8.RuneSelf {
			r, width = wtf8.Decode(line[n:])
		}
		if r == stop || r == escape || breaks && isBreak(r) {
			break
		}
		n += width
	}
	return c.keep(n)
}

// keepEscaped moves the character after an escape to the field. If that is a line break,
// or the line has ended, the field goes on in the next line.
func (c *record) keepEscaped() error {
	r, width := c.peek()
	if r == endOfLine {
		c.field = append(c.field, '\n')
	} else if err := c.keep(width); err != nil || !isBreak(r) || c.line != "" {
		return err
	}
	return c.continueLine()
}

// readField reads a field and the delimiter after it, and reports whether there was one.
func (c *record) readField() (more bool, err error) {
	d := c.dialect
	if d.skipSpace {
		if c.line, err = substr.TrimLeft(c.t, c.line, " "); err != nil {
			return false, err
		}
	}
	if c.field, c.quoted = c.field[:0], d.quoting != quoteNone && c.skip(d.quote); c.quoted {
		if err := c.readQuoted(); err != nil {
			return false, err
		}
		if r, width := c.peek(); d.doubleQuote && r != d.delimiter && r != endOfLine && !isBreak(r) {
			if d.strict {
				return false, c.t.Raise(errorType, "'%c' expected after '%c'", d.delimiter, d.quote)
			}
			if err := c.keep(width); err != nil { // Even an escape stands for itself here.
				return false, err
			}
		}
	}
	for {
		if err := c.keepUntil(d.delimiter, true); err != nil {
			return false, err
		}
		if !c.skip(d.escape) {
			return c.skip(d.delimiter), nil
		}
		if err := c.keepEscaped(); err != nil {
			return false, err
		}
	}
}

// readQuoted reads up to and past the closing quote.
func (c *record) readQuoted() (err error) {
	for d := c.dialect; err == nil && !c.ended; {
		if err := c.keepUntil(d.quote, false); err != nil {
			return err
		}
		switch {
		case c.skip(d.escape):
			err = c.keepEscaped()
		case !c.skip(d.quote):
			err = c.continueLine()
		case d.doubleQuote && c.skip(d.quote):
			c.field = wtf8.Append(c.field, d.quote)
		default:
			return nil
		}
	}
	return err
}

func (c *record) addField() (err error) {
	if c.isTooLong() {
		return c.errTooLong()
	}
	v, quoting := c.t.CopyStr(c.field), c.dialect.quoting
	switch {
	case c.quoted:
	case len(c.field) == 0 && (quoting == quoteNotNull || quoting == quoteStrings):
		v = object.None
	case len(c.field) > 0 && (quoting == quoteNonNumeric || quoting == quoteStrings):
		defer c.t.Drop(c.t.Height())
		if v, err = c.t.Call(object.FloatType.Value(), v); err != nil {
			return err
		}
	}
	return c.row.Append(c.t, v)
}
