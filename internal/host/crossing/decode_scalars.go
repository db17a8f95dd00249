package crossing

import (
	"encoding/json"
	"errors"
	"math/big"
	"reflect"
	"strconv"
	"time"
)

func decodeScalar(value any, into reflect.Value) error {
	switch given := value.(type) {
	case bool:
		if into.Kind() == reflect.Bool {
			into.SetBool(given)
			return nil
		}
	case string:
		if into.Type() == reflect.TypeFor[json.Number]() {
			if number := json.Number(""); json.Unmarshal([]byte(given), &number) == nil && given == string(number) {
				into.SetString(given)
				return nil
			}
		} else if into.Kind() == reflect.String {
			into.SetString(given)
			return nil
		}
	case time.Time:
		if into.Kind() == reflect.String {
			into.SetString(given.Format(time.RFC3339Nano))
			return nil
		}
	case time.Duration:
		return decodeNumber(strconv.FormatFloat(given.Seconds(), 'f', -1, 64), value, into)
	case int64:
		if into.CanInt() && !into.OverflowInt(given) {
			into.SetInt(given)
			return nil
		}
		return decodeNumber(strconv.FormatInt(given, 10), value, into)
	case *big.Int:
		if given.BitLen() > maxNumberBits {
			return Refuse("is out of range for a Go %s", into.Kind())
		}
		return decodeNumber(given.String(), value, into)
	case float64:
		if into.CanFloat() && !into.OverflowFloat(given) {
			into.SetFloat(given)
			return nil
		} else if !into.CanInt() && !into.CanUint() {
			return decodeNumber(strconv.FormatFloat(given, 'g', -1, 64), value, into)
		}
	case json.Number:
		if into.Kind() == reflect.String {
			into.SetString(string(given))
			return nil
		}
		return decodeNumber(string(given), value, into)
	case complex128:
		if into.CanComplex() {
			into.SetComplex(given)
			return nil
		}
	}
	return Mismatch(KindFor(into.Type()), value)
}

// maxNumberBits is about Python's limit of 4,300 digits, beyond which turning an int into text is slow.
const maxNumberBits = 14_285

// decodeNumber sets into to a number that is spelled as text.
func decodeNumber(text string, value any, into reflect.Value) error {
	err := strconv.ErrSyntax
	switch {
	case into.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, 10, into.Type().Bits())
		into.SetInt(n)
	case into.CanUint():
		var n uint64
		if n, err = strconv.ParseUint(text, 10, into.Type().Bits()); len(text) > 1 && text[0] == '-' {
			err = strconv.ErrRange
		}
		into.SetUint(n)
	case into.CanFloat():
		var f float64
		f, err = strconv.ParseFloat(text, into.Type().Bits())
		into.SetFloat(f)
	case into.CanComplex():
		var c complex128
		c, err = strconv.ParseComplex(text, into.Type().Bits())
		into.SetComplex(c)
	case into.Type() == reflect.TypeFor[json.Number]() && json.Valid([]byte(text)):
		into.SetString(text)
		return nil
	}
	if errors.Is(err, strconv.ErrRange) {
		return Refuse("is out of range for a Go %s", into.Kind())
	} else if err != nil {
		return Mismatch(KindFor(into.Type()), value)
	}
	return nil
}

var errUnknown = errors.New("a part of the value is unknown")

// marshal returns the JSON of a value, for an unmarshaler.
func (d Decoder) marshal(value any) ([]byte, error) {
	plain, err := d.forMarshal(value)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(plain)
	if err != nil {
		return nil, Refuse("cannot be JSON: %v", err)
	}
	return data, nil
}

// forMarshal returns a copy of value that encoding/json takes, and charges for the JSON.
func (d Decoder) forMarshal(value any) (_ any, err error) {
	const longestEscape = len(`\u0000`)
	switch given := value.(type) {
	case Unknown:
		return nil, errUnknown
	case nil, bool, int64, float64, time.Time:
		return value, d.Meter.Charge(goValueBytes)
	case string, []byte, json.Number:
		return value, d.Meter.Charge(longestEscape * reflect.ValueOf(value).Len())
	case time.Duration:
		return given.Seconds(), nil
	case *big.Int:
		if given.BitLen() <= maxNumberBits {
			return value, d.Meter.Charge(given.BitLen())
		}
	case []any:
		items := make([]any, len(given))
		for i, item := range given {
			if items[i], err = d.forMarshal(item); err != nil {
				return nil, Within(err, "[%d]", i)
			}
		}
		return items, d.Meter.Charge(goValueBytes * len(items))
	case map[string]any, map[any]any:
		entries := map[string]any{}
		_, err = EachEntry(d.Meter, value, func(key, item any) (err error) {
			name := keyText(key)
			if err = d.Meter.Charge(3*goValueBytes + longestEscape*len(name)); err == nil {
				entries[name], err = d.forMarshal(item)
			}
			return err
		})
		return entries, err
	}
	return nil, Refuse("is a %s, which cannot be JSON", kindOf(value))
}
