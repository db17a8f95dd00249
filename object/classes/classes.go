// Package classes gives their methods to the types that classes are made of: object, type,
// module, the descriptors, super and the types of annotations. It is not for importing from
// outside this module.
package classes

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Classes returns the behaviour of the package's types.
func Classes() []*object.Class {
	return slices.Concat([]*object.Class{
		objectClass(), typeClass(), moduleClass(), cellClass(), methodClass(), propertyClass(), superClass(),
		mappingProxyClass(), aliasClass(), aliasIteratorClass(), unionClass(), namespaceClass(),
	}, singletonClasses(), descriptorClasses(), wrapperClasses())
}

// readOnly returns an attribute that refuses assignment as a member of a C struct does.
func readOnly(name string, get func(t *object.Thread, self object.Value) (object.Value, error)) object.Getter {
	return object.Getter{Name: name, Get: get, Deletable: true, Set: func(t *object.Thread, _, _ object.Value) error {
		return t.Raise(object.AttributeError, "readonly attribute")
	}}
}

// equality returns __eq__ and __ne__ for a type whose instances equal only each other.
func equality(typ *object.Type, equal func(t *object.Thread, a, b object.Value) (bool, error)) object.Methods {
	return object.Comparisons(func(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
		if c != object.Eq && c != object.Ne || !other.IsA(typ) {
			return object.NotImplemented, nil
		}
		same, err := equal(t, self, other)
		return object.Bool(same == (c == object.Eq)), err
	})
}

// existing turns the zero Value that a lookup returned into AttributeError.
func existing(t *object.Thread, self, name object.Value, find func(name string) (object.Value, error)) (object.Value, error) {
	text, err := t.AttrName(name)
	if err != nil {
		return object.Value{}, err
	}
	v, err := find(text)
	if v.Absent() && err == nil {
		return object.Value{}, t.NoAttribute(self, text)
	}
	return v, err
}

func strOrNone(t *object.Thread, s string) object.Value {
	if s == "" {
		return object.None
	}
	return t.Str(s)
}
