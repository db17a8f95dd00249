package crossing

import (
	"github.com/gopy/gopy/object"
)

// standInFor returns the plainer value, rooted, as which one of the library's kinds crosses. For any other
// it returns no value.
func (c *crossing) standInFor(v object.Value) (object.Value, error) {
	t := c.t
	for _, class := range v.Type().MRO() {
		switch class.QualifiedName(t) {
		case "enum.Enum":
			value, err := t.GetAttr(v, "value")
			t.Push(value)
			return value, err
		case "decimal.Decimal", "uuid.UUID", "pathlib._local.PurePath":
			return t.Call(object.StrType.Value(), v)
		case "datetime.date", "datetime.time":
			return t.CallMethod(v, "isoformat")
		case "datetime.timedelta":
			return t.CallMethod(v, "total_seconds")
		case "range":
			if n, err := t.Len(v); err != nil || n > t.MemoryLimit()/goValueBytes {
				return object.Value{}, c.refuse("the range is too long for the memory limit")
			}
			return t.ListOf(v)
		case "collections.deque", "dict_keys", "dict_values", "dict_items":
			return t.ListOf(v)
		case "mappingproxy":
			return t.Call(object.DictType.Value(), v)
		}
	}
	if v.Type().Lookup(t, "__dataclass_fields__").Absent() {
		return object.Value{}, nil
	}
	return c.dataclassFields(v)
}

func (c *crossing) dataclassFields(v object.Value) (object.Value, error) {
	t, d := c.t, c.t.NewDict()
	fields, err := c.callLibrary("dataclasses", "fields", v)
	if err != nil {
		return fields, err
	}
	return d.Value(), t.Each(fields, func(field object.Value) error {
		name, err := t.GetAttr(field, "name")
		if t.Push(name); err != nil {
			return err
		}
		text, err := t.AttrName(name)
		if err != nil {
			return err
		}
		value, err := t.OptionalAttr(v, text)
		if value.Absent() { // It has init=False, and was never set.
			return err
		}
		return d.Set(t, name, value)
	})
}

// ForJSON returns a rooted copy of v in which the library's kinds, even as keys, are replaced by their stand-ins.
func ForJSON(t *object.Thread, v object.Value, root string) (object.Value, error) {
	plain, err := (&crossing{t: t, root: root}).forJSON(v)
	t.Push(plain)
	return plain, err
}

func (c *crossing) forJSON(v object.Value) (object.Value, error) {
	t := c.t
	if _, isFloat := v.AsFloat(); isFloat || v.IsNone() || v.IsInt() || v.Str() != nil {
		return v, nil
	}
	if err := c.enter(v); err != nil {
		return v, err
	}
	defer c.leave(v)
	defer t.Drop(t.Height())
	t.Push(v)
	switch {
	case v.Dict() != nil:
		return c.dictForJSON(v)
	case v.List() != nil || v.Tuple() != nil:
		list := t.NewList()
		return list.Value(), t.Each(v, func(item object.Value) error {
			plain, err := c.forJSON(item)
			if err != nil {
				return Within(err, "[%d]", len(list.Items))
			}
			return list.Append(t, plain)
		})
	}
	plain, err := c.standInFor(v)
	if t.Push(plain); plain.Absent() || err != nil {
		return v, err // The encoder says what is wrong with it.
	}
	return c.forJSON(plain)
}

func (c *crossing) dictForJSON(v object.Value) (object.Value, error) {
	t, d := c.t, c.t.NewDict()
	_, err := t.EachItem(v, func(key, item object.Value) (err error) {
		if key.Tuple() == nil {
			if key, err = c.forJSON(key); err != nil {
				return err
			}
		}
		t.Push(key)
		if item, err = c.forJSON(item); err != nil {
			return Within(err, "[%s]", keyInPath(key))
		}
		t.Push(item)
		return d.Set(t, key, item)
	})
	return d.Value(), err
}
