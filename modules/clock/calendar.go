package clock

import (
	"errors"
	"math"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/timefmt"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

var structTime = classes.NewRecord("time.struct_time", 9,
	"tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst", "tm_zone", "tm_gmtoff")

// StructTime returns a struct_time without a zone. Summer is its tm_isdst.
func StructTime(t *object.Thread, f *timefmt.Fields, summer int) object.Value {
	return structTime.New(t, object.Int(f.Year), object.Int(f.Month), object.Int(f.Day), object.Int(f.Hour), object.Int(f.Minute),
		object.Int(f.Second), object.Int(f.Weekday), object.Int(f.YearDay), object.Int(summer), object.None, object.None)
}

// seasons returns the local zone in its standard time and in its summer time, this year.
func seasons(t *object.Thread) (standard, summer timefmt.Fields) {
	location := Location(t)
	year := 1970
	if location != time.UTC {
		year = Now(t).Year()
	}
	standard = timefmt.Split(time.Date(year, time.January, 1, 0, 0, 0, 0, location))
	summer = timefmt.Split(time.Date(year, time.July, 1, 0, 0, 0, 0, location))
	if summer.Offset < standard.Offset {
		return summer, standard
	}
	return standard, summer
}

// maxSeconds is about where the year stops fitting C's int.
const maxSeconds = 67e15

// Instant returns the time that many whole seconds from the epoch.
func Instant(t *object.Thread, seconds float64) (time.Time, error) {
	switch {
	case math.Abs(seconds) >= math.MaxInt64:
		return time.Time{}, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	case math.Abs(seconds) > maxSeconds:
		const eoverflow = 75
		return time.Time{}, t.RaiseWith(object.OSError, object.Int(eoverflow), t.Str("Value too large for defined data type"))
	}
	return time.Unix(int64(math.Floor(seconds)), 0), nil
}

func instantArgument(t *object.Thread, v object.Value) (time.Time, error) {
	if !v.Given() {
		return Now(t), nil
	}
	seconds, err := Seconds(t, v)
	if err != nil {
		return time.Time{}, err
	}
	return Instant(t, seconds)
}

func breakDown(t *object.Thread, v object.Value, location *time.Location) (object.Value, error) {
	instant, err := instantArgument(t, v)
	if err != nil {
		return object.Value{}, err
	}
	f, summer := timefmt.Split(instant.In(location)), 0
	if instant.In(location).IsDST() {
		summer = 1
	}
	record := StructTime(t, &f, summer)
	*record.Field(0), *record.Field(1) = t.Str(f.Zone), object.Int(f.Offset)
	return record, nil
}

func gmTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return breakDown(t, args[0], time.FixedZone("GMT", 0))
}

func localTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return breakDown(t, args[0], Location(t))
}

// fieldsOf converts a time tuple, and returns its tm_isdst too.
func fieldsOf(t *object.Thread, v object.Value, function string) (f timefmt.Fields, summer int, err error) {
	if v.Tuple() == nil {
		return f, 0, t.Raise(object.TypeError, "Tuple or struct_time argument required")
	}
	places := [...]*int{&f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second, &f.Weekday, &f.YearDay, &summer}
	if len(v.Tuple().Items) != len(places) {
		return f, 0, t.Raise(object.TypeError, "%s(): illegal time tuple argument", function)
	}
	for i, item := range v.Tuple().Items {
		if *places[i], err = t.ToInt(item); err != nil {
			return f, 0, err
		}
		if *places[i] != int(int32(*places[i])) {
			return f, 0, t.Raise(object.OverflowError, "signed integer is greater than maximum")
		}
	}
	if standard, daylight := seasons(t); summer == 0 {
		f.Zone, f.Offset = standard.Zone, standard.Offset
	} else if summer > 0 {
		f.Zone, f.Offset = daylight.Zone, daylight.Offset
	}
	if v.Type() == structTime.Type {
		if zone := *v.Field(0); zone.Given() && zone.Str() != nil {
			f.Zone = zone.Str().String()
		}
		if offset := *v.Field(1); offset.Given() {
			f.Offset, err = t.ToInt(offset)
		}
	}
	return f, summer, err
}

// checkedFields converts an optional time tuple for formatting.
func checkedFields(t *object.Thread, v object.Value, function string) (timefmt.Fields, error) {
	if v.Absent() {
		return timefmt.Split(Now(t).In(Location(t))), nil
	}
	f, _, err := fieldsOf(t, v, function)
	if err != nil {
		return f, err
	}
	for _, part := range [...]struct {
		name        string
		value, high int
	}{
		{"month", f.Month, 12}, {"day of month", f.Day, 31}, {"hour", f.Hour, 23}, {"minute", f.Minute, 59},
		{"seconds", f.Second, 61}, {"day of week", f.Weekday + 1, math.MaxInt32}, {"day of year", f.YearDay, 366},
	} {
		if part.value < 0 || part.value > part.high {
			return f, t.Raise(object.ValueError, "%s out of range", part.name)
		}
	}
	f.Month, f.Day, f.YearDay, f.Weekday = max(f.Month, 1), max(f.Day, 1), max(f.YearDay, 1), (f.Weekday+7)%7
	return f, nil
}

func ascTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, err := checkedFields(t, args[0], "asctime")
	if err != nil {
		return object.Value{}, err
	}
	return t.Str(timefmt.Format("%c", &f)), nil
}

func cTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	instant, err := instantArgument(t, args[0])
	f := timefmt.Split(instant.In(Location(t)))
	return t.Str(timefmt.Format("%c", &f)), err
}

func makeTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, summer, err := fieldsOf(t, args[0], "mktime")
	if err != nil {
		return object.Value{}, err
	}
	instant := f.In(Location(t))
	if summer >= 0 && instant.IsDST() != (summer > 0) {
		standard, daylight := seasons(t)
		instant = f.In(time.FixedZone("", [...]int{standard.Offset, daylight.Offset}[min(summer, 1)]))
	}
	return object.Float(float64(instant.Unix())), nil
}

func strFTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	format, err := t.ToText(args[0], "strftime() argument 1")
	if err != nil {
		return object.Value{}, err
	}
	f, err := checkedFields(t, args[1], "strftime")
	if err != nil {
		return object.Value{}, err
	}
	return Format(t, format, &f, nil)
}

// Format is strftime. If special is not nil it gets each directive and the text after it
// first, and returns how much of the two it has dealt with.
func Format(t *object.Thread, format string, f *timefmt.Fields, special func(b *object.Builder, from string) (int, error)) (object.Value, error) {
	b := t.NewBuilder()
	var scratch [64]byte
	for format != "" && b.Err() == nil {
		literal, d, rest := timefmt.Cut(format)
		if len(d.Text) > timefmt.MaxDirective {
			return object.Value{}, t.Raise(object.ValueError, "a directive exceeds the limit of %d bytes", timefmt.MaxDirective)
		}
		if b.Add(literal); special != nil && d.Text != "" {
			n, err := special(&b, format[len(literal):])
			if err != nil {
				return object.Value{}, err
			}
			if n > 0 {
				format = format[len(literal)+n:]
				continue
			}
		}
		b.AddBytes(d.Append(scratch[:0], f))
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
		format = rest
	}
	return b.Str()
}

// Parse is strptime, for arguments that are strs.
func Parse(t *object.Thread, text, format object.Value) (timefmt.Parsed, error) {
	s, layout := text.Str().String(), format.Str().String()
	if len(s)+len(layout) > maxParsed {
		return timefmt.Parsed{}, t.Raise(object.ValueError, "time data and format exceed the limit of %s", budget.FormatBytes(maxParsed))
	}
	var p timefmt.Parsed
	compiled, err := timefmt.Compile(layout)
	if err == nil {
		p, err = parseWith(t, &compiled, s)
	}
	switch bad, isDirective := errors.AsType[timefmt.DirectiveError](err); {
	case t.Stopped() != nil || object.AsException(err) != nil:
		return p, err
	case err == nil:
		return p, t.Spend(len(layout))
	case isDirective && bad == "":
		return p, t.Raise(object.ValueError, "stray %% in format '%s'", layout)
	case isDirective:
		return p, t.Raise(object.ValueError, "'%s' is a bad directive in format '%s'", string(bad), layout)
	case errors.Is(err, timefmt.ErrMismatch):
		return p, t.Raise(object.ValueError, "time data %s does not match format %s", t.Quote(s), t.Quote(layout))
	}
	return p, t.Raise(object.ValueError, "%s", wtf8.Repair(err.Error()))
}

// yearless is the last format that was warned of. CPython too warns once for a format.
type yearless struct{ layout string }

func parseWith(t *object.Thread, layout *timefmt.Layout, s string) (timefmt.Parsed, error) {
	if layout.Has("d") && !layout.Has("yYG") {
		if warned := object.State[yearless](t); warned.layout != layout.String() {
			err := t.Warn(object.DeprecationWarning, "Parsing dates involving a day of month without a year specified is ambiguious\n"+ //nolint:misspell // Python's text.
				"and fails to parse leap day. The default behavior will change in Python 3.15\n"+
				"to either always raise an exception or to use a different default year (TBD).\n"+
				"To avoid trouble, add a specific year to the input & format.\nSee https://github.com/python/cpython/issues/70647.")
			if err != nil {
				return timefmt.Parsed{}, err
			}
			warned.layout = layout.String()
		}
	}
	if !layout.Has("Z") {
		return layout.Parse(s)
	}
	standard, summer := seasons(t)
	return layout.Parse(s, standard.Zone, summer.Zone)
}

// maxParsed keeps the backtracking of one strptime within milliseconds.
const maxParsed = 64 << 10

func strPTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for i, v := range args {
		if v.Str() == nil {
			return object.Value{}, t.Raise(object.TypeError, "strptime() argument %d must be str, not <class '%s'>", i, v.TypeName())
		}
	}
	p, err := Parse(t, args[0], args[1])
	if err != nil {
		return object.Value{}, err
	}
	summer := -1
	if standard, daylight := seasons(t); ucd.EqualFold(p.Zone, daylight.Zone) && daylight.Zone != standard.Zone {
		summer = 1
	} else if p.Zone != "" {
		summer = 0
	}
	record := StructTime(t, &p.Fields, summer)
	if p.Zone != "" {
		*record.Field(0) = t.CopyStr(object.BytesOf(p.Zone))
	}
	if p.HasOffset {
		*record.Field(1) = object.Int(p.Offset)
	}
	return record, nil
}
