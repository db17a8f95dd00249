package classes

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// A Record is a subtype of tuple whose items have names, such as os.stat_result.
type Record struct {
	Type    *object.Type
	visible int
	fields  []string
}

// NewRecord declares a record type, for a package-level variable. The fields after the first
// visible are attributes only. A field whose name is empty is an item only.
func NewRecord(name string, visible int, fields ...string) *Record {
	return &Record{Type: object.NewType(name, 0, object.TupleType).WithFields(fields[visible:]...), visible: visible, fields: fields}
}

// Class returns the record's behaviour, for the Classes of its module.
func (r *Record) Class() *object.Class {
	visible, fields := r.visible, r.fields
	class := &object.Class{
		Type: r.Type,
		New:  object.Method{Params: "sequence, dict=?", Func: r.create},
		Methods: object.Methods{
			{Name: "__reduce__", Func: r.reduce},
			{Name: "__replace__", Params: "**changes", Func: r.replace},
			{Name: "__repr__", Func: r.repr},
		},
		Getters: object.Getters{
			{Name: "__match_args__", Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
				return t.Strs(named(fields[:visible])...), nil
			}, Constant: true},
			{Name: "n_fields", Get: func(_ *object.Thread, _ object.Value) (object.Value, error) { return object.Int(len(fields)), nil }, Constant: true},
			{Name: "n_sequence_fields", Get: func(_ *object.Thread, _ object.Value) (object.Value, error) { return object.Int(visible), nil }, Constant: true},
			{Name: "n_unnamed_fields", Get: func(_ *object.Thread, _ object.Value) (object.Value, error) {
				return object.Int(len(fields) - len(named(fields))), nil
			}, Constant: true},
		},
	}
	for i, field := range fields {
		if field != "" {
			class.Getters = append(class.Getters, readOnly(field, func(_ *object.Thread, self object.Value) (object.Value, error) { return r.field(self, i), nil }))
		}
	}
	return class
}

func named(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
}

// New returns an instance. Attribute-only fields that values lacks are None.
func (r *Record) New(t *object.Thread, values ...object.Value) object.Value {
	v := t.SmallTupleOf(r.Type, values[:r.visible])
	for i, value := range values[r.visible:] {
		*v.Field(i) = value
	}
	return v
}

func (r *Record) field(self object.Value, i int) object.Value {
	if i < r.visible {
		return self.Tuple().Items[i]
	}
	return self.Field(i - r.visible).Or(object.None)
}

func (r *Record) create(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.Iterable(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "constructor requires a sequence")
	}
	items, err := t.Items(args[0])
	if err != nil {
		return object.Value{}, err
	}
	name := r.Type.FullName
	switch n := len(items); {
	case args[1].Present() && args[1].Dict() == nil:
		return object.Value{}, t.Raise(object.TypeError, "%s() takes a dict as second arg, if any", name)
	case n != r.visible && r.visible == len(r.fields):
		return object.Value{}, t.Raise(object.TypeError, "%s() takes a %d-sequence (%d-sequence given)", name, r.visible, n)
	case n < r.visible:
		return object.Value{}, t.Raise(object.TypeError, "%s() takes an at least %d-sequence (%d-sequence given)", name, r.visible, n)
	case n > len(r.fields):
		return object.Value{}, t.Raise(object.TypeError, "%s() takes an at most %d-sequence (%d-sequence given)", name, len(r.fields), n)
	case args[1].Absent():
		return r.New(t, items...), nil
	}
	values, used := slices.Clone(items), 0
	for _, field := range r.fields[len(items):] {
		v := args[1].Dict().GetStr(t, field)
		if values = append(values, v); v.Present() {
			used++
		}
	}
	if used < args[1].Dict().Len() {
		return object.Value{}, t.Raise(object.TypeError, "%s() got duplicate or unexpected field name(s)", name)
	}
	return r.New(t, values...), nil
}

func (r *Record) reduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	rest := t.NewDict()
	for i := r.visible; i < len(r.fields); i++ {
		if err := rest.SetStr(t, r.fields[i], r.field(self, i)); err != nil {
			return object.Value{}, err
		}
	}
	return t.Tuple(r.Type.Value(), t.Tuple(t.Tuple(self.Tuple().Items...), rest.Value())), nil
}

func (r *Record) replace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if slices.Contains(r.fields, "") {
		return object.Value{}, t.Raise(object.TypeError, "__replace__() is not supported for %s because it has unnamed field(s)", r.Type.FullName)
	}
	changes := args[0].Or(t.NewDict().Value()).Dict()
	values := make([]object.Value, len(r.fields))
	for i, field := range r.fields {
		values[i] = changes.DeleteStr(t, field).Or(r.field(self, i))
	}
	if changes.Len() > 0 {
		names, err := t.Call(object.ListType.Value(), changes.Value())
		if err != nil {
			return object.Value{}, err
		}
		return object.Value{}, t.RaiseRepr(object.TypeError, "got unexpected field name(s): %s", names)
	}
	return r.New(t, values...), nil
}

// repr labels the items with the names in order, so an unnamed one borrows the next name.
func (r *Record) repr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b, names := t.NewBuilder(), named(r.fields)
	b.Add(r.Type.FullName + "(")
	for i, item := range self.Tuple().Items[:min(r.visible, len(names))] {
		if i > 0 {
			b.Add(", ")
		}
		b.Add(names[i] + "=")
		if err := b.AddRepr(item); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(")")
	return b.Str()
}
