package crossing

import (
	"cmp"
	"encoding/json"
	"math/big"
	"reflect"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// ToPython returns a copy of a Go value, rooted until the thread's roots are next released.
func ToPython(t *object.Thread, host Host, value any, root string) (object.Value, error) {
	v, err := (&crossing{host: host, t: t, root: root}).toPython(value)
	t.Push(v)
	return v, err
}

func (c *crossing) toPython(value any) (object.Value, error) {
	t := c.t
	switch v := value.(type) {
	case nil:
		return object.None, nil
	case int:
		return object.Int(v), nil
	case int64:
		return object.Int(v), nil
	case *big.Int:
		if v != nil {
			return t.BigInt(new(big.Int).Set(v)), nil
		}
	case json.RawMessage:
		if v == nil {
			return object.None, nil
		}
		return c.loads(c.textToPython(v))
	case json.Number:
		return c.loads(c.encoded(v))
	case time.Duration:
		return c.callLibrary("datetime", "timedelta", object.Int(0), object.Int(0), object.Int(v.Microseconds()))
	case time.Time:
		return c.timeToPython(v)
	case Str:
		return t.Str(string(v)), t.Charge(len(v))
	case journal.Dict:
		return c.orderedToPython(v)
	case *Refusal:
		return object.Value{}, c.refusal(v)
	}
	v := reflect.ValueOf(value)
	if isNil(v) || isPredeclared(v) || !c.host.Owns(v.Type()) {
		return c.reflected(v)
	}
	owned, err := c.host.ToPython(value, c.root)
	if err != nil && object.AsException(err) == nil && t.Stopped() == nil {
		err = c.refuse("%v", err)
	}
	return owned, err
}

// hasOwnForm reports whether toPython has a case for v's type, or for what v points to. That
// comes before any marshaler of the type.
func (c *crossing) hasOwnForm(v reflect.Value) bool {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	switch v.Type() {
	case reflect.TypeFor[*big.Int](), reflect.TypeFor[json.Number](), reflect.TypeFor[time.Duration](),
		reflect.TypeFor[json.RawMessage](), reflect.TypeFor[*json.RawMessage](),
		reflect.TypeFor[time.Time](), reflect.TypeFor[*time.Time]():
		return true
	}
	return c.host.Owns(v.Type())
}

// member converts a part of another value. Its declared type, and whether it is addressable,
// choose its marshaler, so it must not pass through an interface on the way.
func (c *crossing) member(v reflect.Value) (object.Value, error) {
	switch {
	case isPredeclared(v):
		return c.byKind(v)
	case v.Kind() == reflect.Interface && (v.Type() == reflect.TypeFor[any]() || !hasMarshaler(v)), c.hasOwnForm(v):
		return c.toPython(v.Interface())
	}
	return c.reflected(v)
}

// isPredeclared reports whether v is a bool, a number or a string of one of Go's own types,
// which saves looking for its methods.
func isPredeclared(v reflect.Value) bool {
	return (v.Kind() <= reflect.Complex128 || v.Kind() == reflect.String) && v.Type().PkgPath() == ""
}

// reflected converts a value by its marshaler, or else by its kind.
func (c *crossing) reflected(v reflect.Value) (object.Value, error) {
	if isNil(v) {
		return object.None, nil
	}
	if isPredeclared(v) {
		return c.byKind(v)
	}
	switch marshaler, receiver := marshalerOf(v); {
	case marshaler == nil || v.Kind() == reflect.Pointer: // What it points to has the same methods.
		return c.byKind(v)
	case c.hasOwnForm(receiver):
		return c.toPython(receiver.Interface())
	default:
		return c.marshaled(marshaler, receiver)
	}
}

func (c *crossing) textToPython(text []byte) (object.Value, error) {
	if err := c.t.Charge(len(text)); err != nil {
		return object.Value{}, err
	}
	return c.t.Str(wtf8.Repair(string(text))), nil
}

// loads decodes a str of JSON, unless making it failed with err.
func (c *crossing) loads(text object.Value, err error) (object.Value, error) {
	if err != nil {
		return text, err
	}
	return c.callLibrary("json", "loads", text)
}

func (c *crossing) callLibrary(module, name string, args ...object.Value) (object.Value, error) {
	fn, err := c.t.ImportFrom(module, name)
	if err != nil {
		return object.Value{}, err
	}
	v, err := c.t.Call(fn, args...)
	if object.IsRaised(err, object.ValueError) {
		return v, c.refuse("%v", err)
	}
	return v, err
}

func (c *crossing) timeToPython(v time.Time) (object.Value, error) {
	n := object.Int[int]
	_, offset := v.Zone()
	zone, err := c.toPython(time.Duration(offset) * time.Second)
	if err == nil {
		zone, err = c.callLibrary("datetime", "timezone", zone)
	}
	if err != nil {
		return zone, err
	}
	return c.callLibrary("datetime", "datetime",
		n(v.Year()), n(int(v.Month())), n(v.Day()), n(v.Hour()), n(v.Minute()), n(v.Second()), n(v.Nanosecond()/1000), zone)
}

func (c *crossing) byKind(v reflect.Value) (object.Value, error) {
	t := c.t
	var identity any
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return object.Bool(v.Bool()), nil
	case v.CanInt():
		return object.Int(v.Int()), nil
	case v.CanUint():
		return t.Uint64(v.Uint()), nil
	case v.CanFloat():
		return object.Float(v.Float()), nil
	case v.CanComplex():
		return t.NewComplex(object.ComplexType, v.Complex()), nil
	case kind == reflect.String:
		if err := t.Charge(v.Len()); err != nil {
			return object.Value{}, err
		}
		return t.Str(wtf8.Repair(v.String())), nil
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 && !marshalsItems(v.Type()):
		return t.CopyBytes(v.Bytes())
	case (kind == reflect.Pointer || kind == reflect.Func) && v.IsNil():
		return object.None, nil
	case kind == reflect.Pointer || kind == reflect.Map:
		identity = [2]any{v.Pointer(), v.Type()}
	case kind == reflect.Slice:
		identity = [3]any{v.Pointer(), v.Type(), v.Len()}
	case kind != reflect.Struct && kind != reflect.Array:
		return object.Value{}, c.refuse("a Go %s cannot cross to Python", v.Type())
	}
	if err := c.enter(identity); err != nil {
		return object.Value{}, err
	}
	defer c.leave(identity)
	defer t.Drop(t.Height())
	switch v.Kind() {
	case reflect.Pointer:
		return c.member(v.Elem())
	case reflect.Map:
		return c.mapToPython(v)
	case reflect.Struct:
		d := t.NewDict()
		return d.Value(), c.addFields(d, v)
	default:
		return c.sliceToPython(v)
	}
}

func (c *crossing) sliceToPython(v reflect.Value) (object.Value, error) {
	list := c.t.NewList()
	for i := range v.Len() {
		item, err := c.member(v.Index(i))
		if err == nil {
			err = cmp.Or(list.Append(c.t, item), c.t.Spend(1))
		}
		if err != nil {
			return object.Value{}, Within(err, "[%d]", i)
		}
	}
	return list.Value(), nil
}

func (c *crossing) addItem(d *object.Dict, key object.Value, value reflect.Value, quoted bool) (err error) {
	defer c.t.Drop(c.t.Height())
	c.t.Push(key)
	var item object.Value
	if quoted {
		item, err = c.quoted(value)
	} else {
		item, err = c.member(value)
	}
	if err != nil {
		return err
	}
	return cmp.Or(d.Set(c.t, key, item), c.t.Spend(1))
}

// addFields adds the fields of a struct that encoding/json would send.
func (c *crossing) addFields(d *object.Dict, v reflect.Value) error {
	fields, err := fieldsOf(v.Type())
	if err != nil {
		return c.refuse("a Go %s cannot cross to Python: %v", v.Type(), err)
	}
	for _, field := range fields {
		value, err := v.FieldByIndexErr(field.index) // It fails at a nil embedded pointer.
		if err != nil || field.omits(value) {
			err = c.t.Spend(1)
		} else {
			err = c.addItem(d, c.t.Str(field.key), value, field.quoted)
		}
		if err != nil {
			return Within(err, ".%s", field.goName)
		}
	}
	return nil
}
