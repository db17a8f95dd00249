package journal

// This file gives the values that cross a form in JSON which keeps their types. It survives a store that sorts
// keys, respells numbers or reads them as floats.

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Tuple is the results of a tool that has several.
type Tuple []any

// A Dict is keys and values by turns, in order.
type Dict []any

// A Ref stands for something that crosses by reference.
type Ref struct {
	Kind string
	// Name is the class of a handle, or the number of a Python function.
	Name string
}

// The kinds of Ref.
const (
	RefHandle   = "handle"
	RefIterator = "iterator"
	RefFunction = "function"
)

// MaxDepth bounds the nesting of a value, so that its JSON is within the bounds of package json.
const MaxDepth = 2000

// The parts of a datetime. Package time misprints an offset that is less than a minute west, and misreads one of a second.
const (
	wallLayout   = "2006-01-02T15:04:05.999999999"
	offsetLayout = "15:04:05"
)

func timeText(t time.Time) string {
	_, offset := t.Zone()
	sign := "+"
	if offset == 0 {
		return t.Format(wallLayout) + "Z"
	} else if offset < 0 {
		sign, offset = "-", -offset
	}
	return t.Format(wallLayout) + sign + time.Unix(int64(offset), 0).UTC().Format(offsetLayout)
}

func parseTime(text string) (time.Time, error) {
	at := len(text) - len(offsetLayout) - 1
	if wall, isUTC := strings.CutSuffix(text, "Z"); isUTC {
		return time.Parse(wallLayout, wall)
	} else if at < 0 || text[at] != '+' && text[at] != '-' {
		return time.Time{}, errForm
	}
	clock, err := time.Parse(offsetLayout, text[at+1:])
	if err != nil {
		return time.Time{}, err
	}
	offset := (clock.Hour()*60+clock.Minute())*60 + clock.Second()
	if text[at] == '-' {
		offset = -offset
	}
	return time.ParseInLocation(wallLayout, text[:at], time.FixedZone("", offset))
}

// Encode returns the JSON for a value as it crosses to Go, a Tuple, a Dict or a Ref. Other gives the Ref for any
// other value. It fails with Full if the result must be larger than limit.
func Encode(value any, limit int64, other func(any) Ref) (json.RawMessage, error) {
	e := encoder{room: limit, other: other}
	tree := e.encode(value)
	if e.room < 0 {
		return nil, Full(limit)
	}
	return marshal(tree), nil
}

type encoder struct {
	room  int64
	other func(any) Ref
}

func tagged(tag string, value any) any { return map[string]any{tag: value} }

func floatText(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }

func (e *encoder) encode(value any) any {
	if e.room--; e.room < 0 {
		return nil
	}
	switch v := value.(type) {
	case nil, bool:
		return v
	case int64:
		if -maxExact <= v && v <= maxExact {
			return v
		}
		return e.encode(big.NewInt(v))
	case *big.Int:
		if e.room -= int64(v.BitLen() / 4); e.room < 0 {
			return nil
		}
		return tagged("int", v.Text(16))
	case float64:
		if v == math.Trunc(v) || math.IsNaN(v) {
			return tagged("float", floatText(v))
		}
		return v
	case complex128:
		return tagged("complex", []string{floatText(real(v)), floatText(imag(v))})
	case string:
		return e.text(v)
	case []byte:
		return tagged("bytes", e.text(string(v)))
	case json.Number:
		return tagged("decimal", e.text(string(v)))
	case time.Time:
		return tagged("datetime", timeText(v))
	case time.Duration:
		return tagged("timedelta", v.String())
	case []any:
		return e.items(v)
	case Tuple:
		return tagged("tuple", e.items(v))
	case Dict:
		return tagged("dict", e.items(v))
	case map[string]any:
		return encodeMap(e, v, slices.Sorted(maps.Keys(v)))
	case map[any]any:
		return e.encodeAnyMap(v)
	case Ref:
		return tagged(v.Kind, e.text(v.Name))
	}
	return e.encode(e.other(value))
}

func (e *encoder) text(s string) any {
	if e.room -= Text(s).leastSize(); e.room < 0 {
		return nil
	}
	return Text(s).stored()
}

func (e *encoder) items(values []any) []any {
	items := make([]any, len(values))
	for i, v := range values {
		items[i] = e.encode(v)
	}
	return items
}

func encodeMap(e *encoder, m map[string]any, keys []string) any {
	items := make([]any, 0, 2*len(keys))
	for _, key := range keys {
		items = append(items, e.encode(key), e.encode(m[key]))
	}
	return tagged("dict", items)
}

// encodeAnyMap puts the items in the order of their keys' JSON, and then of their values'. Keys may be NaN, so they
// may be alike, and cannot be looked up.
func (e *encoder) encodeAnyMap(m map[any]any) any {
	type item struct {
		order      []byte
		key, value any
	}
	items := make([]item, 0, len(m))
	for k, v := range m {
		key := e.encode(k)
		items = append(items, item{marshal(key), key, e.encode(v)})
	}
	byOrder := func(a, b item) int { return bytes.Compare(a.order, b.order) }
	slices.SortFunc(items, byOrder)
	for first, end := 0, 0; first < len(items); first = end {
		for end < len(items) && byOrder(items[first], items[end]) == 0 {
			end++
		}
		if alike := items[first:end]; len(alike) > 1 {
			for i := range alike {
				alike[i].order = marshal(alike[i].value)
			}
			slices.SortFunc(alike, byOrder)
		}
	}
	flat := make([]any, 0, 2*len(items))
	for _, i := range items {
		flat = append(flat, i.key, i.value)
	}
	return tagged("dict", flat)
}

// Decode undoes Encode. A map comes back as a Dict.
func Decode(data json.RawMessage) (any, error) {
	var tree any
	if data == nil {
		return nil, nil
	} else if err := json.Unmarshal(data, &tree); err != nil {
		return nil, err
	}
	return decode(tree, 0)
}

var errForm = errors.New("a value has no known form")

func decode(tree any, depth int) (_ any, err error) {
	switch v := tree.(type) {
	case float64:
		if v == math.Trunc(v) && math.Abs(v) <= maxExact {
			return int64(v), nil
		}
	case []any:
		if depth > MaxDepth {
			return nil, fmt.Errorf("a value is nested deeper than the limit of %d", MaxDepth)
		}
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = decode(v[i], depth+1)
		}
	case map[string]any:
		for tag, inner := range v {
			if _, isTagged := inner.(map[string]any); len(v) > 1 || isTagged && depth < 0 {
				break
			} else if isTagged {
				depth = -1 // Only a text may be there.
			}
			if inner, err = decode(inner, depth); err != nil {
				return nil, err
			}
			return decodeTagged(tag, inner)
		}
		return nil, errForm
	}
	return tree, err
}

func decodeTagged(tag string, inner any) (any, error) {
	items, isList := inner.([]any)
	switch {
	case isList && tag == "tuple":
		return Tuple(items), nil
	case isList && tag == "dict" && len(items)%2 == 0:
		return Dict(items), nil
	case len(items) == 2 && tag == "complex":
		re, err := strconv.ParseFloat(fmt.Sprint(items[0]), 64)
		im, other := strconv.ParseFloat(fmt.Sprint(items[1]), 64)
		return complex(re, im), errors.Join(err, other)
	}
	text, isText := inner.(string)
	if !isText {
		return nil, errForm
	}
	switch tag {
	case "base64":
		data, err := base64.StdEncoding.DecodeString(text)
		return string(data), err
	case "bytes":
		return []byte(text), nil
	case "int":
		if n, ok := new(big.Int).SetString(text, 16); ok && n.IsInt64() {
			return n.Int64(), nil
		} else if ok {
			return n, nil
		}
	case "float":
		return strconv.ParseFloat(text, 64)
	case "decimal":
		return json.Number(text), nil
	case "datetime":
		return parseTime(text)
	case "timedelta":
		return time.ParseDuration(text)
	case RefHandle, RefIterator, RefFunction:
		return Ref{tag, text}, nil
	}
	return nil, errForm
}

// Plain returns what Decode gave in the forms that cross to Go. A Ref becomes a string, such as "<handle Shelf>".
func Plain(value any) any {
	switch v := value.(type) {
	case Tuple:
		return Plain([]any(v))
	case []any:
		for i := range v {
			v[i] = Plain(v[i])
		}
	case Ref:
		return fmt.Sprintf("<%s %s>", v.Kind, v.Name)
	case Dict:
		named, other := map[string]any{}, map[any]any{}
		for pair := range slices.Chunk(v, 2) {
			switch key := Plain(pair[0]).(type) {
			case string:
				named[key] = Plain(pair[1])
			case []any, []byte, map[string]any, map[any]any: // No run records these.
			default:
				other[key] = Plain(pair[1])
			}
		}
		if len(other) == 0 {
			return named
		}
		for key, item := range named {
			other[key] = item
		}
		return other
	}
	return value
}
