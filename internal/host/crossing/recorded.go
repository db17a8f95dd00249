package crossing

// This file converts the values that a journal holds. What a host gives is first made a Python value on a thread of
// its own, and from that a record. The script's thread sees only records, so that it does the very same in a replay.

import (
	"cmp"
	"errors"
	"math/big"
	"reflect"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A Lost takes the place of the Go value of a handle that was replayed.
type Lost struct {
	Class string
	Type  reflect.Type // That of the class.
}

// fits reports whether the value that was lost may have been of a type.
func (l Lost) fits(typ reflect.Type) bool {
	return l.Type.AssignableTo(typ) || l.Type.Kind() == reflect.Interface && typ.Implements(l.Type)
}

// TypeOf is reflect.TypeOf, but gives a Lost the type of its class.
func TypeOf(value any) reflect.Type {
	if lost, ok := value.(Lost); ok {
		return lost.Type
	}
	return reflect.TypeOf(value)
}

// A bystander is a Host that makes nothing of what crosses by reference, but a tuple with its index in held.
// No other value crosses as a tuple.
type bystander struct {
	t    *object.Thread
	owns func(reflect.Type) bool // It may be nil.
	held []any
}

func (*bystander) ToGo(object.Value) any        { return nil }
func (b *bystander) Owns(typ reflect.Type) bool { return b.owns != nil && b.owns(typ) }

func (b *bystander) ToPython(value any, _ string) (object.Value, error) {
	b.held = append(b.held, value)
	return b.t.Tuple(object.Int(len(b.held) - 1)), nil
}

// ToRecord returns a Go value as it would cross, for journal.Encode. The values of the types that the host owns are left as they are.
func ToRecord(t *object.Thread, owns func(reflect.Type) bool, value any, root string) (any, error) {
	host := &bystander{t: t, owns: owns}
	v, err := ToPython(t, host, value, root)
	if err != nil {
		return nil, err
	}
	return (&crossing{host: host, t: t, root: root}).toRecord(v, 1)
}

func (c *crossing) toRecord(v object.Value, depth int) (_ any, err error) {
	var items []any
	add := func(item object.Value) error {
		converted, err := c.toRecord(item, depth+1)
		items = append(items, converted)
		return err
	}
	switch {
	case depth >= journal.MaxDepth:
		return nil, c.refuse("the value is nested deeper than a journal's limit of %d", journal.MaxDepth)
	case v.Str() != nil:
		return v.Str().String(), nil
	case v.Tuple() != nil:
		return c.host.(*bystander).held[v.Tuple().Items[0].Small()], nil
	case v.List() != nil:
		err = c.t.Each(v, add)
		return items, err
	case v.Dict() != nil:
		_, err = c.t.EachItem(v, func(key, item object.Value) error { return cmp.Or(add(key), add(item)) })
		return journal.Dict(items), err
	case v.Type().FullName == "datetime.timedelta": // It was made from a Duration, so it fits one.
		n, err := c.integers(v, "days", "seconds", "microseconds")
		if err != nil {
			return nil, err
		}
		return time.Duration(n[0])*24*time.Hour + time.Duration(n[1])*time.Second + time.Duration(n[2])*time.Microsecond, nil
	}
	return c.toGo(v)
}

// FromRecord returns the rooted value for what journal.Decode gave. Any error but Python's and a stop says that the record is wrong.
func FromRecord(t *object.Thread, record any, deref func(journal.Ref) (object.Value, error)) (v object.Value, err error) {
	height := t.Height()
	defer func() { t.Drop(height); t.Push(v) }()
	if err := t.Spend(1); err != nil {
		return v, err
	}
	switch r := record.(type) {
	case journal.Ref:
		return deref(r)
	case string:
		if !wtf8.Valid(r) {
			return v, errors.New("a str is ill-formed")
		} else if err := t.Charge(len(r)); err != nil {
			return v, err
		}
		return t.Str(r), nil
	case []any:
		list := t.NewList()
		for i := 0; i < len(r) && err == nil; i++ {
			if v, err = FromRecord(t, r[i], deref); err == nil {
				err = list.Append(t, v)
			}
			t.Drop(height + 1)
		}
		return list.Value(), err
	case journal.Tuple:
		if v, err = FromRecord(t, []any(r), deref); err != nil {
			return v, err
		}
		return t.NewTuple(object.TupleType, v.List().Items)
	case journal.Dict:
		return dictFromRecord(t, r, deref)
	case *big.Int:
		if err := t.Charge(r.BitLen() / 8); err != nil {
			return v, err
		}
	}
	return (&crossing{host: &bystander{}, t: t, root: "value"}).toPython(record)
}

func dictFromRecord(t *object.Thread, record journal.Dict, deref func(journal.Ref) (object.Value, error)) (object.Value, error) {
	d := t.NewDict()
	for height := t.Height(); len(record) > 0; record = record[2:] {
		key, err := FromRecord(t, record[0], deref)
		if err != nil {
			return key, err
		}
		item, err := FromRecord(t, record[1], deref)
		if err == nil {
			err = d.Set(t, key, item)
		}
		if t.Drop(height); err != nil {
			return item, err
		}
	}
	return d.Value(), nil
}
