package gopy

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// toPython returns a copy of a Go value, rooted until the thread's roots are next released.
func (s *Session) toPython(value any, root string) (object.Value, error) {
	v, err := (&crossing{s: s, t: s.t, root: root}).toPython(value)
	s.t.Push(v)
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
		return c.callLibrary("json", "loads", t.Str(wtf8.Repair(string(v))))
	case json.Number:
		return c.toPython(json.RawMessage(v))
	case time.Duration:
		return c.callLibrary("datetime", "timedelta", object.Int(0), object.Int(0), object.Int(v.Microseconds()))
	case time.Time:
		return c.timeToPython(v)
	case func(context.Context, []any, map[string]any) (any, error):
		return c.toPython(Func(v))
	case Func:
		if v != nil {
			return c.s.wrap(c.root, v), nil
		}
	case *Function:
		if v != nil && (v.session != c.s || v.value.Absent()) {
			return object.Value{}, c.refuse("the function was released, or belongs to another session")
		} else if v != nil {
			return v.value, nil
		}
	}
	return c.reflected(reflect.ValueOf(value))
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

func (c *crossing) reflected(v reflect.Value) (object.Value, error) {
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
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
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
		return c.toPython(v.Elem().Interface())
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
		item, err := c.toPython(v.Index(i).Interface())
		if err == nil {
			err = cmp.Or(list.Append(c.t, item), c.t.Spend(1))
		}
		if err != nil {
			return object.Value{}, within(err, "[%d]", i)
		}
	}
	return list.Value(), nil
}

// mapToPython sorts the keys, so that a run does not depend on Go's order.
func (c *crossing) mapToPython(v reflect.Value) (object.Value, error) {
	d, keys := c.t.NewDict(), v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		switch {
		case a.CanInt():
			return cmp.Compare(a.Int(), b.Int())
		case a.Kind() == reflect.String:
			return cmp.Compare(a.String(), b.String())
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	for _, key := range keys {
		if !v.MapIndex(key).IsValid() {
			return object.Value{}, c.refuse("a NaN cannot be a key")
		}
		if err := c.addItem(d, key.Interface(), v.MapIndex(key)); err != nil {
			return object.Value{}, within(err, "[%#v]", key)
		}
	}
	return d.Value(), nil
}

func (c *crossing) addItem(d *object.Dict, key any, value reflect.Value) error {
	k, err := c.toPython(key)
	if err != nil {
		return err
	}
	item, err := c.toPython(value.Interface())
	if err != nil {
		return err
	}
	return cmp.Or(d.Set(c.t, k, item), c.t.Spend(1))
}

// addFields adds a struct's exported fields under their json tags, as encoding/json chooses them.
func (c *crossing) addFields(d *object.Dict, v reflect.Value) error {
	var skipped []int // An embedded struct whose fields are not promoted.
	for _, field := range reflect.VisibleFields(v.Type()) {
		if skipped != nil && len(field.Index) > len(skipped) && slices.Equal(field.Index[:len(skipped)], skipped) {
			continue
		}
		tag := field.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		value, err := v.FieldByIndexErr(field.Index)
		if field.Anonymous && name != "" {
			skipped = field.Index
		}
		if err != nil || tag == "-" || !value.CanInterface() || field.Anonymous && name == "" && isStruct(field.Type) || omitted(value, options) {
			continue
		}
		if err := c.addItem(d, cmp.Or(name, field.Name), value); err != nil {
			return within(err, ".%s", field.Name)
		}
	}
	return nil
}

func isStruct(typ reflect.Type) bool {
	return typ.Kind() == reflect.Struct || typ.Kind() == reflect.Pointer && typ.Elem().Kind() == reflect.Struct
}

func omitted(v reflect.Value, options string) bool {
	list := strings.Split(options, ",")
	empty := v.Kind() != reflect.Struct && v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
	return empty && slices.Contains(list, "omitempty") || v.IsZero() && slices.Contains(list, "omitzero")
}
