package crossing

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"time"

	"github.com/gopy/gopy/object"
)

var (
	jsonMarshaler = reflect.TypeFor[json.Marshaler]()
	textMarshaler = reflect.TypeFor[encoding.TextMarshaler]()
)

// marshalerOf returns the interface through which encoding/json would send v, or nil, and the
// receiver. A method on a pointer counts only if v is addressable.
func marshalerOf(v reflect.Value) (reflect.Type, reflect.Value) {
	pointer := v
	if v.CanAddr() {
		pointer = v.Addr()
	}
	for _, marshaler := range [...]reflect.Type{jsonMarshaler, textMarshaler} {
		if v.CanAddr() && pointer.Type().Implements(marshaler) {
			return marshaler, pointer
		}
		if v.Type().Implements(marshaler) {
			return marshaler, v
		}
	}
	return nil, v
}

func hasMarshaler(v reflect.Value) bool {
	marshaler, _ := marshalerOf(v)
	return marshaler != nil
}

// marshalsItems reports whether the items of a slice type, which are addressable, have a marshaler.
func marshalsItems(slice reflect.Type) bool {
	pointer := reflect.PointerTo(slice.Elem())
	return pointer.Implements(jsonMarshaler) || pointer.Implements(textMarshaler)
}

// marshaled converts what a marshaler makes of its receiver.
func (c *crossing) marshaled(marshaler reflect.Type, receiver reflect.Value) (object.Value, error) {
	if marshaler == textMarshaler {
		text, err := receiver.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return object.Value{}, c.refuse("MarshalText of a Go %s failed: %s", receiver.Type(), err.Error())
		}
		return c.textToPython(text)
	}
	text, err := receiver.Interface().(json.Marshaler).MarshalJSON()
	if err != nil {
		return object.Value{}, c.refuse("MarshalJSON of a Go %s failed: %s", receiver.Type(), err.Error())
	}
	str, err := c.textToPython(text)
	if err != nil {
		return str, err
	}
	if !json.Valid(text) { // Python would accept NaN and Infinity.
		return object.Value{}, c.refuse("MarshalJSON of a Go %s gave invalid JSON", receiver.Type())
	}
	v, err := c.callLibrary("json", "loads", str)
	if object.IsRaised(err, object.RecursionError) {
		return v, c.refuse("MarshalJSON of a Go %s gave JSON that is nested too deeply", receiver.Type())
	}
	return v, err
}

// encoded returns the JSON for a bool, a number or a string, as a str.
func (c *crossing) encoded(value any) (object.Value, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return object.Value{}, c.refuse("%v", err)
	}
	return c.textToPython(text)
}

// quoted converts a field that has the option "string", which applies only to plain scalars.
func (c *crossing) quoted(v reflect.Value) (object.Value, error) {
	scalar := v
	if v.Kind() == reflect.Pointer && v.Type().Name() == "" {
		scalar = v.Elem()
	}
	switch kind := scalar.Kind(); {
	case kind == reflect.Invalid || scalar.Type() == reflect.TypeFor[time.Duration]() || hasMarshaler(scalar):
	case kind == reflect.String:
		const longestEscape = len(`\u0000`)
		defer c.t.Release(c.t.Mark())
		if err := c.t.Charge(longestEscape * scalar.Len()); err != nil {
			return object.Value{}, err
		}
		return c.encoded(scalar.Interface())
	case kind == reflect.Bool || scalar.CanInt() || scalar.CanUint(),
		scalar.CanFloat() && !math.IsNaN(scalar.Float()) && !math.IsInf(scalar.Float(), 0):
		return c.encoded(scalar.Interface())
	}
	return c.member(v)
}
