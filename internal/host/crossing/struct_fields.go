package crossing

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A structField is a field that encoding/json sends, perhaps promoted from an embedded struct.
type structField struct {
	key, goName                 string
	index                       []int
	omitEmpty, omitZero, quoted bool
}

// fieldCache maps a struct type to its []structField.
var fieldCache sync.Map

// fieldsOf returns the fields that encoding/json sends of a struct type, in order. It leaves the
// choice to that package: it marshals a stand-in that has the same names, tags and embedding,
// but a serial number in each field, and sees which numbers come out under which keys.
func fieldsOf(typ reflect.Type) ([]structField, error) {
	if cached, ok := fieldCache.Load(typ); ok {
		return cached.([]structField), nil
	}
	var fields []structField
	text, err := json.Marshal(standIn(typ, nil, nil, &fields).Interface())
	if err != nil {
		return nil, err
	}
	var sent map[string]json.RawMessage
	if err := json.Unmarshal(text, &sent); err != nil {
		return nil, err
	}
	for key, number := range sent {
		serial, err := strconv.Atoi(strings.Trim(string(number), `"`))
		if err != nil {
			return nil, err
		}
		fields[serial-1].key, fields[serial-1].quoted = key, number[0] == '"'
	}
	fields = slices.DeleteFunc(fields, func(f structField) bool { return f.key == "" })
	fieldCache.Store(typ, fields)
	return fields, nil
}

// standIn returns the stand-in for typ, which is embedded at index by way of the types in outer.
// It appends the fields that it numbers, from 1 so that none is omitted as empty, to numbered.
func standIn(typ reflect.Type, index []int, outer []reflect.Type, numbered *[]structField) reflect.Value {
	var fields []reflect.StructField
	var values []reflect.Value
	outer = append(outer, typ)
	for field := range typ.Fields() {
		tag, at, embedded := field.Tag.Get("json"), slices.Concat(index, field.Index), embeddedStruct(field)
		// Naming the owner keeps the stand-ins of two types distinct, as encoding/json needs them to be.
		twin := reflect.StructField{Name: exportedName(typ, field), Tag: reflect.StructTag(fmt.Sprintf(`json:%q owner:"%p"`, tag, typ))}
		var value reflect.Value
		switch twin.Anonymous = embedded != nil && promotes(twin.Tag); {
		case embedded == nil && !field.IsExported(), twin.Anonymous && slices.Contains(outer, embedded):
			continue
		case twin.Anonymous:
			value = standIn(embedded, at, outer, numbered)
		default:
			options := strings.Split(tag, ",")[1:]
			*numbered = append(*numbered, structField{
				goName: field.Name, index: at,
				omitEmpty: slices.Contains(options, "omitempty"), omitZero: slices.Contains(options, "omitzero"),
			})
			value = reflect.ValueOf(len(*numbered))
		}
		twin.Type = value.Type()
		fields, values = append(fields, twin), append(values, value)
	}
	result := reflect.New(reflect.StructOf(fields)).Elem()
	for i, value := range values {
		result.Field(i).Set(value)
	}
	return result
}

// embeddedStruct returns the struct type that a field embeds, by value or by pointer, or nil.
func embeddedStruct(field reflect.StructField) reflect.Type {
	typ := field.Type
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if !field.Anonymous || typ.Kind() != reflect.Struct {
		return nil
	}
	return typ
}

// exportedName renames an unexported field, which reflect.StructOf cannot embed.
func exportedName(owner reflect.Type, field reflect.StructField) string {
	name := field.Name
	for taken := !field.IsExported(); taken; {
		name = "X" + name
		_, taken = owner.FieldByName(name)
	}
	return name
}

// promotes asks encoding/json whether it promotes the fields of a struct embedded with that tag.
func promotes(tag reflect.StructTag) bool {
	probe := reflect.StructOf([]reflect.StructField{{Name: "Outer", Type: reflect.TypeFor[struct{ Inner int }](), Tag: tag, Anonymous: true}})
	text, err := json.Marshal(reflect.Zero(probe).Interface())
	return err == nil && string(text) == `{"Inner":0}`
}

// omits reports whether the field is left out when it holds v.
func (f *structField) omits(v reflect.Value) bool {
	if !v.CanInterface() && hasMarshaler(v) {
		return true // An unexported struct, embedded under a name: reflect cannot call its methods.
	}
	return f.omitEmpty && isEmpty(v) || f.omitZero && isZero(v)
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice:
		return v.Len() == 0
	default:
		return v.Kind() != reflect.Struct && v.IsZero()
	}
}

type zeroer interface{ IsZero() bool }

// isZero prefers an IsZero method, with either kind of receiver. If reflect cannot call the
// method, the value counts as zero, since the method may be there to hide it.
func isZero(v reflect.Value) bool {
	typ, want := v.Type(), reflect.TypeFor[zeroer]()
	switch {
	case !typ.Implements(want) && !reflect.PointerTo(typ).Implements(want):
		return v.IsZero()
	case isNil(v) || !v.CanInterface():
		return true
	case typ.Implements(want):
	case v.CanAddr():
		v = v.Addr()
	default:
		copied := reflect.New(typ)
		copied.Elem().Set(v)
		v = copied
	}
	return v.Interface().(zeroer).IsZero()
}

// isNil reports whether v is a nil pointer, a nil interface, or an interface that holds a nil pointer.
func isNil(v reflect.Value) bool {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// A Field is a key of the dict that stands for a struct.
type Field struct {
	Key  string
	Type reflect.Type
	// Optional says that the key may be left out.
	Optional bool
}

// Fields returns the keys of a struct type, in order.
func Fields(typ reflect.Type) ([]Field, error) {
	fields, err := fieldsOf(typ)
	described := make([]Field, len(fields))
	for i, f := range fields {
		if described[i] = (Field{f.key, typ.FieldByIndex(f.index).Type, f.omitEmpty || f.omitZero}); f.quoted && isQuotable(described[i].Type) {
			described[i].Type = reflect.TypeFor[string]()
		}
	}
	return described, err
}
