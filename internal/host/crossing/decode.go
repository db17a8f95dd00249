package crossing

// This file fills Go values of any type from those that ToGo returns, as encoding/json would from their JSON.

import (
	"cmp"
	"context"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/ucd"
)

// Unknown stands for a value that a check cannot foresee. It fits every type.
type Unknown struct{}

var (
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// DecodesItself reports whether a type has an unmarshaler.
func DecodesItself(typ reflect.Type) bool {
	if typ.PkgPath() == "" && typ.Kind() != reflect.Struct {
		return false
	}
	pointer := reflect.PointerTo(typ)
	return pointer.Implements(jsonUnmarshaler) || pointer.Implements(textUnmarshaler)
}

// Refuse returns an *Error whose path is still empty.
func Refuse(format string, args ...any) error { return &Error{Reason: fmt.Sprintf(format, args...)} }

// Mismatch returns the *Error for a value that is not of the wanted Python type.
func Mismatch(want string, value any) error { return Refuse("must be %s, not %s", want, kindOf(value)) }

// kindOf names the Python type that a value most likely had.
func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "None"
	case *big.Int:
		return "int"
	case json.Number:
		return "Decimal"
	case journal.Dict:
		return "dict"
	}
	return KindFor(reflect.TypeOf(value))
}

// KindFor names the Python type that stands for a Go type, without its parameters.
func KindFor(typ reflect.Type) string {
	switch kind := typ.Kind(); {
	case typ == reflect.TypeFor[time.Time]():
		return "datetime"
	case typ == reflect.TypeFor[time.Duration]():
		return "timedelta"
	case kind == reflect.Bool:
		return "bool"
	case kind <= reflect.Uintptr:
		return "int"
	case kind <= reflect.Float64 || typ == reflect.TypeFor[json.Number]():
		return "float"
	case kind <= reflect.Complex128:
		return "complex"
	case kind == reflect.String:
		return "str"
	case kind == reflect.Slice && typ.Elem().Kind() == reflect.Uint8 && !marshalsItems(typ):
		return "bytes"
	case kind == reflect.Slice || kind == reflect.Array:
		return "list"
	case kind == reflect.Map || kind == reflect.Struct:
		return "dict"
	case kind == reflect.Pointer:
		typ = typ.Elem()
	}
	return cmp.Or(typ.Name(), "object")
}

// IsFunction reports whether typ is *gopy.Function, which this package cannot name.
func IsFunction(typ reflect.Type) bool {
	return typ.Kind() == reflect.Pointer && typ.Implements(reflect.TypeFor[interface {
		Call(ctx context.Context, args ...any) (any, error)
		Release(ctx context.Context)
	}]())
}

// A Decoder fills Go values.
type Decoder struct {
	Meter budget.Meter
	// Opaque, which may be nil, reports whether a type takes only a value that has it already.
	Opaque func(reflect.Type) bool
}

// Decode fills into, which is settable. An *Error has a path that starts below value.
func (d Decoder) Decode(value any, into reflect.Value) error {
	typ, given := into.Type(), reflect.TypeOf(value)
	switch kind := typ.Kind(); {
	case given == reflect.TypeFor[Unknown](), given == reflect.TypeFor[Lost]() && value.(Lost).fits(typ):
		return nil
	case given == typ && (kind != reflect.Map || into.IsNil()):
		into.Set(reflect.ValueOf(value))
		return nil
	case d.Opaque != nil && d.Opaque(typ), value != nil && IsFunction(typ):
		if value == nil || !given.AssignableTo(typ) {
			return Mismatch(cmp.Or(typ.Name(), KindFor(typ)), value)
		}
		into.Set(reflect.ValueOf(value))
		return nil
	case kind == reflect.Pointer || kind == reflect.Interface:
		return d.indirect(value, into)
	case DecodesItself(typ):
		return d.unmarshal(value, into)
	case value == nil:
		if kind == reflect.Map || kind == reflect.Slice {
			into.SetZero()
		}
		return nil
	case kind == reflect.Slice || kind == reflect.Array:
		return d.items(value, into)
	case kind == reflect.Map:
		return d.entries(value, into)
	case kind == reflect.Struct:
		return d.fields(value, into)
	}
	return decodeScalar(value, into)
}

func (d Decoder) indirect(value any, into reflect.Value) error {
	switch held := into.Elem(); {
	case value == nil:
		into.SetZero()
		return nil
	case into.Kind() == reflect.Pointer && into.IsNil():
		if err := d.Meter.Charge(int(into.Type().Elem().Size())); err != nil {
			return err
		}
		into.Set(reflect.New(into.Type().Elem()))
		return d.Decode(value, into.Elem())
	case into.Kind() == reflect.Pointer:
		return d.Decode(value, held)
	case held.Kind() == reflect.Pointer && !held.IsNil() && held.Interface() != into.Addr().Interface():
		return d.Decode(value, held.Elem())
	case !reflect.TypeOf(value).AssignableTo(into.Type()):
		return Mismatch(KindFor(into.Type()), value)
	}
	into.Set(reflect.ValueOf(value))
	return nil
}

func (d Decoder) unmarshal(value any, into reflect.Value) (err error) {
	text, isText := value.(string)
	switch target := into.Addr().Interface().(type) {
	case *time.Time:
		if !isText && value != nil {
			return Mismatch("datetime", value)
		} else if day, notDay := time.Parse(time.DateOnly, text); notDay == nil {
			*target = day
		} else if isText {
			err = target.UnmarshalText([]byte(text))
		}
	case json.Unmarshaler:
		var data []byte
		if data, err = d.marshal(value); errors.Is(err, errUnknown) {
			return nil
		} else if err != nil {
			return err
		}
		err = target.UnmarshalJSON(data)
	case encoding.TextUnmarshaler:
		if isText {
			err = target.UnmarshalText([]byte(text))
		} else if value != nil {
			return Mismatch("str", value)
		}
	}
	if err != nil {
		return Refuse("is not valid: %s", err.Error())
	}
	return nil
}

func (d Decoder) items(value any, into reflect.Value) error {
	typ := into.Type()
	if typ.Kind() == reflect.Slice && typ.Elem().Kind() == reflect.Uint8 {
		switch value := value.(type) {
		case []byte:
			into.SetBytes(value)
			return nil
		case string:
			data, err := base64.StdEncoding.DecodeString(value)
			if err != nil {
				return Refuse("must be bytes, or a str in base64")
			}
			into.SetBytes(data)
			return d.Meter.Charge(len(data))
		}
	}
	items, ok := value.([]any)
	if !ok {
		return Mismatch(KindFor(typ), value)
	}
	if into.SetZero(); typ.Kind() == reflect.Slice {
		if err := d.Meter.Charge(len(items) * int(typ.Elem().Size())); err != nil {
			return err
		}
		into.Set(reflect.MakeSlice(typ, len(items), len(items)))
	}
	for i := range min(len(items), into.Len()) {
		if err := cmp.Or(d.Decode(items[i], into.Index(i)), d.Meter.Spend(1)); err != nil {
			return Within(err, "[%d]", i)
		}
	}
	return nil
}

// EachEntry visits a dict or a named tuple in a fixed order, and reports whether value is one.
func EachEntry(meter budget.Meter, value any, visit func(key, item any) error) (ok bool, err error) {
	var keys []any
	var itemAt func(i int) any
	switch value := value.(type) {
	case map[string]any:
		names := slices.Collect(maps.Keys(value))
		err = budget.Sort(meter, names, cmp.Compare)
		for _, name := range names {
			keys = append(keys, name)
		}
		itemAt = func(i int) any { return value[names[i]] }
	case map[any]any:
		keys, itemAt = slices.Collect(maps.Keys(value)), func(i int) any { return value[keys[i]] }
		err = budget.Sort(meter, keys, func(a, b any) int { return cmp.Compare(keyText(a), keyText(b)) })
	case journal.Dict:
		for pair := range slices.Chunk(value, 2) {
			keys = append(keys, pair[0])
		}
		itemAt = func(i int) any { return value[2*i+1] }
	case []any:
		if keys, itemAt = namesOf(value), func(i int) any { return value[i] }; keys == nil {
			return false, nil
		}
	default:
		return false, nil
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		if err = cmp.Or(visit(keys[i], itemAt(i)), meter.Spend(1)); err != nil {
			err = Within(err, "[%#v]", keys[i])
		}
	}
	return true, err
}

// keyText returns a key as JSON has it.
func keyText(key any) string {
	switch key := key.(type) {
	case string:
		return key
	case int64:
		return strconv.FormatInt(key, 10)
	case nil:
		return "null"
	case time.Time:
		return key.Format(time.RFC3339Nano)
	}
	return fmt.Sprint(key)
}

func (d Decoder) entries(value any, into reflect.Value) error {
	typ := into.Type()
	if into.IsNil() {
		into.Set(reflect.MakeMap(typ))
	}
	ok, err := EachEntry(d.Meter, value, func(key, item any) error {
		if err := d.Meter.Charge(2 * int(typ.Key().Size()+typ.Elem().Size())); err != nil {
			return err
		}
		k, v := reflect.New(typ.Key()).Elem(), reflect.New(typ.Elem()).Elem()
		if text, isText := key.(string); k.Kind() == reflect.String || DecodesItself(k.Type()) {
			key = keyText(key)
		} else if isText && (k.CanInt() || k.CanUint()) {
			key = json.Number(text)
		}
		if err := d.Decode(key, k); err != nil || key == nil && k.Kind() != reflect.Interface {
			return cmp.Or(ignoreRefusal(err), Refuse("has a key that is not a valid %s", KindFor(k.Type())))
		}
		err := d.Decode(item, v)
		into.SetMapIndex(k, v)
		return err
	})
	if !ok {
		return Mismatch("dict", value)
	}
	return err
}

func (d Decoder) fields(value any, into reflect.Value) error {
	fields, err := fieldsOf(into.Type())
	if err != nil {
		return Refuse("cannot be a Go %s: %v", into.Type(), err)
	}
	ok, err := EachEntry(d.Meter, value, func(key, item any) error {
		name := keyText(key)
		at := slices.IndexFunc(fields, func(f structField) bool { return f.key == name })
		if at < 0 {
			at = slices.IndexFunc(fields, func(f structField) bool { return ucd.EqualFold(f.key, name) })
		}
		if at < 0 {
			return nil
		}
		return d.field(item, into, &fields[at])
	})
	if !ok {
		return Mismatch("dict", value)
	}
	return err
}

func (d Decoder) field(value any, into reflect.Value, field *structField) error {
	for _, i := range field.index {
		if into.Kind() == reflect.Pointer && into.IsNil() && into.CanSet() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		if into = reflect.Indirect(into); into.IsValid() {
			into = into.Field(i)
		} else {
			break
		}
	}
	if !into.CanSet() {
		return Refuse("cannot be set, since its Go struct embeds an unexported one")
	}
	if !field.quoted || !isQuotable(into.Type()) || value == nil || value == (Unknown{}) {
		return d.Decode(value, into)
	}
	text, ok := value.(string)
	if !ok {
		return Mismatch("str", value)
	} else if json.Unmarshal([]byte(text), into.Addr().Interface()) != nil {
		return Refuse("must be a str that holds JSON for its type")
	}
	return nil
}

// isQuotable reports whether the option "string" makes a field of that type a str.
func isQuotable(typ reflect.Type) bool {
	if typ.Kind() == reflect.Pointer && typ.Name() == "" {
		typ = typ.Elem()
	}
	return (typ.Kind() <= reflect.Float64 || typ.Kind() == reflect.String) && typ != reflect.TypeFor[time.Duration]() && !DecodesItself(typ)
}

func ignoreRefusal(err error) error {
	if _, refused := errors.AsType[*Error](err); refused {
		return nil
	}
	return err
}
