package crossing

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/gopy/gopy/object"
)

// An entry is an item of a Go map.
type entry struct {
	key, value reflect.Value
	// text is what MarshalText made of the key, if the key crosses that way.
	text object.Value
}

// compare puts keys that are text after any others, in the order of that text.
func (a entry) compare(b entry) int {
	switch x, y := a.text.Present(), b.text.Present(); {
	case x && y:
		if order := cmp.Compare(a.text.Str().String(), b.text.Str().String()); order != 0 {
			return order
		}
	case x:
		return 1
	case y:
		return -1
	}
	switch {
	case a.key.CanInt():
		return cmp.Compare(a.key.Int(), b.key.Int())
	case a.key.Kind() == reflect.String:
		return cmp.Compare(a.key.String(), b.key.String())
	}
	return cmp.Compare(fmt.Sprint(a.key), fmt.Sprint(b.key))
}

// mapToPython sorts the keys, so that a run does not depend on Go's order.
func (c *crossing) mapToPython(v reflect.Value) (object.Value, error) {
	d := c.t.NewDict()
	if err := c.t.Spend(v.Len()); err != nil {
		return object.Value{}, err
	}
	entries := make([]entry, 0, v.Len())
	for items := v.MapRange(); items.Next(); {
		key := items.Key()
		if !key.Equal(key) {
			return object.Value{}, c.refuse("a NaN cannot be a key")
		}
		text, err := c.keyText(key)
		if err != nil {
			return object.Value{}, err
		}
		entries = append(entries, entry{key, items.Value(), text})
	}
	slices.SortFunc(entries, entry.compare)
	for _, e := range entries {
		if err := c.addEntry(d, e); err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), nil
}

// keyText returns a rooted str if encoding/json would send the key by its MarshalText, which
// it never does for a string, and otherwise no value.
func (c *crossing) keyText(key reflect.Value) (object.Value, error) {
	if key.Kind() == reflect.String || isNil(key) || c.hasOwnForm(key) {
		return object.Value{}, nil
	}
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	if !key.Type().Implements(textMarshaler) {
		return object.Value{}, nil
	}
	text, err := c.marshaled(textMarshaler, key)
	c.t.Push(text)
	return text, cmp.Or(err, c.t.Spend(1))
}

func (c *crossing) addEntry(d *object.Dict, e entry) (err error) {
	key := e.text
	switch {
	case key.Present():
	case isPredeclared(e.key), !c.hasOwnForm(e.key) && (e.key.Kind() == reflect.String || e.key.CanInt() || e.key.CanUint()):
		key, err = c.byKind(e.key) // As a key, encoding/json sends it whatever its methods.
	default:
		key, err = c.member(e.key)
	}
	if err != nil {
		return err
	}
	if err := c.addItem(d, key, e.value, false); err != nil {
		return Within(err, "[%s]", keyInPath(key))
	}
	return nil
}

// keyInPath describes the key that crossed, and not Go's, since a script may read the path.
func keyInPath(key object.Value) string {
	if n, ok := key.AsInt64(); ok && !key.IsBool() {
		return strconv.FormatInt(n, 10)
	}
	if f, ok := key.AsFloat(); ok {
		return fmt.Sprint(f)
	}
	switch {
	case key.IsBool():
		return strconv.FormatBool(key == object.True)
	case key.Str() != nil:
		return strconv.Quote(key.Str().String())
	}
	return "<" + key.TypeName() + ">"
}
