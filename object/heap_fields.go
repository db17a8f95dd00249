package object

// A struct's fields and their tags are its one description, for the census and for the copy that makes a
// fork. Both find what it holds by reflection, so that a module cannot forget to report it.

import (
	"reflect"
	"strings"
)

// A fieldRule is the value of a field's tag "heap". The package comment says what each is for.
type fieldRule string

const (
	ordinaryField fieldRule = ""
	fixedField    fieldRule = "fixed"
	ownField      fieldRule = "own"
	weakField     fieldRule = "weak"
	sharedField   fieldRule = "shared"
	cacheField    fieldRule = "cache"
	hostField     fieldRule = "host"
)

func ruleOf(field reflect.StructField) fieldRule { return fieldRule(field.Tag.Get("heap")) }

func (r fieldRule) isCounted() bool { return r == ordinaryField || r == fixedField || r == ownField }

var valueType = reflect.TypeFor[Value]()

// isTransparent reports whether a struct is ours, or one of the few others that are plain data. The rest may be the host's.
func isTransparent(typ reflect.Type) bool {
	switch path := typ.PkgPath(); path {
	case "", "math/big", "bytes", "strings", "container/list":
		return true
	default:
		root := strings.TrimSuffix(valueType.PkgPath(), "object")
		ours, ok := strings.CutPrefix(path, root)
		top, _, _ := strings.Cut(ours, "/")
		return ok && (top == "object" || top == "eval" || top == "modules" || top == "internal")
	}
}

func startsWithHeader(typ reflect.Type) bool {
	for typ != reflect.TypeFor[Header]() {
		if typ.Kind() != reflect.Struct || typ.NumField() == 0 {
			return false
		}
		typ = typ.Field(0).Type
	}
	return true
}

// isFlat reports whether values of typ lead to no other memory.
func isFlat(typ reflect.Type) bool {
	switch typ.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.String, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return false
	case reflect.Array:
		return typ.Len() == 0 || isFlat(typ.Elem())
	case reflect.Struct:
		for i := range typ.NumField() {
			if !isFlat(typ.Field(i).Type) {
				return false
			}
		}
	default:
	}
	return true
}
