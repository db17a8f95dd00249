package crossing

import (
	"encoding/json"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
)

// ToGo returns a copy of v, which stays charged until the running built-in returns. Root names it in errors.
func ToGo(t *object.Thread, host Host, v object.Value, root string) (any, error) {
	if v.IsSmall() {
		return v.Small(), nil
	}
	if v.Type() == object.StrType && v.Str().ASCII() {
		return strings.Clone(v.Str().String()), t.Charge(v.Str().Len())
	}
	defer t.Drop(t.Height())
	t.Push(v)
	return (&crossing{host: host, t: t, root: root}).toGo(v)
}

// ToOrdered is ToGo, but gives each dict as a journal.Dict.
func ToOrdered(t *object.Thread, host Host, v object.Value, root string) (any, error) {
	defer t.Drop(t.Height())
	t.Push(v)
	return (&crossing{host: host, t: t, root: root, ordered: true}).toGo(v)
}

// goValueBytes is charged for each value that goes to the host, who gets a copy of a shared
// structure for each time that it occurs.
const goValueBytes = 32

func (c *crossing) toGo(v object.Value) (any, error) {
	t := c.t
	switch f, isFloat := v.AsFloat(); {
	case v.IsNone():
		return nil, nil
	case v.IsBool():
		return v == object.True, nil
	case isFloat:
		return f, nil
	case v.IsInt():
		if n, ok := v.AsInt64(); ok {
			return n, nil
		}
		return new(big.Int).Set(v.Big()), t.Charge(v.Big().BitLen() / 8)
	case v.Complex() != nil:
		return v.Complex().C, nil
	case v.Str() != nil:
		text := report.Printable(v.Str().String())
		return strings.Clone(text), t.Charge(len(text))
	case v.Bytes() != nil || v.ByteArray() != nil:
		data, _ := t.Buffer(v) // It cannot fail for these.
		return append([]byte{}, data...), t.Charge(len(data))
	case v.List() != nil || v.Tuple() != nil || v.Set() != nil || v.Dict() != nil:
		if err := c.enter(v); err != nil {
			return nil, err
		}
		defer c.leave(v)
		if v.Dict() != nil {
			return c.mapToGo(v)
		}
		return c.sliceToGo(v)
	case v.Type().BuiltinBase().FullName == "datetime.datetime" || v.Type().BuiltinBase().FullName == "datetime.timedelta":
		return c.timeToGo(v)
	}
	if held := c.host.ToGo(v); held != nil {
		return held, nil
	}
	return c.standInToGo(v)
}

func (c *crossing) standInToGo(v object.Value) (any, error) {
	if err := c.enter(v); err != nil {
		return nil, err
	}
	defer c.leave(v)
	defer c.t.Drop(c.t.Height())
	plain, err := c.standInFor(v)
	switch {
	case err != nil:
		return nil, err
	case plain.Absent():
		return nil, c.refuse("a Python %s cannot cross to Go", v.TypeName())
	case v.Type().BuiltinBase().FullName != "decimal.Decimal" || plain.Str() == nil:
		return c.toGo(plain)
	case IsNumber(object.BytesOf(plain.Str().String())):
		return json.Number(strings.Clone(plain.Str().String())), c.t.Charge(len(plain.Str().String()))
	}
	if infinite, err := strconv.ParseFloat(plain.Str().String(), 64); err == nil {
		return infinite, nil
	}
	return math.NaN(), nil
}

// IsNumber reports whether text is a number in JSON, with no space around it.
func IsNumber(text []byte) bool {
	return json.Valid(text) && strings.IndexByte("-0123456789", text[0]) >= 0 && text[len(text)-1] > ' '
}

// fieldNames lies just beyond the end of the slice for a named tuple, where only Decode looks.
type fieldNames []any

func namesOf(items []any) (names fieldNames) {
	if cap(items) > len(items) {
		names, _ = items[:len(items)+1][len(items)].(fieldNames)
	}
	if len(names) != len(items) { // A script can change _fields while its tuples cross.
		return nil
	}
	return names
}

// withNames adds the fieldNames to the items of v, if that is a named tuple.
func (c *crossing) withNames(v object.Value, items []any) ([]any, error) {
	fields := v.Type().Lookup(c.t, "_fields")
	if fields.Absent() || fields.Type() != object.TupleType || len(fields.Tuple().Items) != len(items) {
		return items, nil
	}
	names, known := c.fields[v.Type()]
	if !known {
		for _, field := range fields.Tuple().Items {
			if field.Str() == nil {
				return items, nil
			}
			name, err := c.toGo(field)
			if err != nil {
				return nil, err
			}
			names = append(names, name)
		}
		if c.fields == nil {
			c.fields = map[*object.Type]fieldNames{}
		}
		c.fields[v.Type()] = names
	}
	return append(items, names)[:len(items)], c.t.Charge(goValueBytes)
}

func (c *crossing) sliceToGo(v object.Value) (any, error) {
	out := []any{}
	err := c.t.Each(v, func(item object.Value) error {
		converted, err := c.toGo(item)
		if err != nil {
			return Within(err, "[%d]", len(out))
		}
		out = append(out, converted)
		return c.t.Charge(goValueBytes)
	})
	if err != nil || v.Tuple() == nil || v.Type() == object.TupleType {
		return out, err
	}
	return c.withNames(v, out)
}

// IsKey reports whether a value that has crossed may be a key.
func IsKey(value any) bool {
	switch value.(type) {
	case nil, bool, int64, float64, complex128, string, time.Time, time.Duration, json.Number:
		return true
	}
	return false
}

func (c *crossing) mapToGo(v object.Value) (any, error) {
	pairs := journal.Dict{}
	named, other := map[string]any{}, map[any]any{}
	_, err := c.t.EachItem(v, func(key, item object.Value) error {
		k, err := c.toGo(key)
		if err != nil {
			return err
		}
		converted, err := c.toGo(item)
		switch name, isText := k.(string); {
		case !IsKey(k):
			return c.refuse("a key of type %s cannot cross to Go", key.TypeName())
		case c.ordered:
			pairs = append(pairs, k, converted)
		case isText:
			named[name] = converted
		default:
			other[k] = converted
		}
		if err != nil {
			return Within(err, "[%#v]", k)
		}
		return c.t.Charge(3 * goValueBytes)
	})
	if c.ordered {
		return pairs, err
	} else if len(other) == 0 {
		return named, err
	}
	for k, item := range named {
		other[k] = item
	}
	return other, err
}

// integers returns attributes of v that are small ints.
func (c *crossing) integers(v object.Value, names ...string) ([]int, error) {
	values := make([]int, len(names))
	for i, name := range names {
		attr, err := c.t.GetAttr(v, name)
		if err == nil {
			values[i], err = c.t.ToInt(attr)
		}
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (c *crossing) durationToGo(v object.Value) (time.Duration, error) {
	const maxDays = 106750
	n, err := c.integers(v, "days", "seconds", "microseconds")
	if err != nil {
		return 0, err
	}
	if n[0] > maxDays || n[0] < -maxDays {
		return 0, c.refuse("the timedelta does not fit a time.Duration")
	}
	return time.Duration(n[0])*24*time.Hour + time.Duration(n[1])*time.Second + time.Duration(n[2])*time.Microsecond, nil
}

// timeToGo puts a naive datetime in the script's time zone.
func (c *crossing) timeToGo(v object.Value) (any, error) {
	if v.Type().BuiltinBase().Name == "timedelta" {
		return c.durationToGo(v)
	}
	n, err := c.integers(v, "year", "month", "day", "hour", "minute", "second", "microsecond")
	if err != nil {
		return nil, err
	}
	zone, d := c.t.Host.Location, time.Duration(0)
	offset, err := c.t.CallMethod(v, "utcoffset")
	if err == nil && offset.Given() {
		if d, err = c.durationToGo(offset); d == 0 {
			zone = time.UTC
		} else {
			zone = time.FixedZone("", int(d/time.Second))
		}
	}
	at := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 1000*n[6], zone)
	if err == nil && (d.Abs() >= 24*time.Hour || at.Year() < 0 || at.Year() > 10_000) { // A subclass can claim anything.
		return nil, c.refuse("the datetime's year or offset is out of range")
	}
	return at, err
}
