package classes

import (
	"strings"

	"github.com/gopy/gopy/object"
)

func singletonClasses() []*object.Class {
	none, ellipsis, notImplemented := singleton(object.None, "None"), singleton(object.Ellipsis, "Ellipsis"), singleton(object.NotImplemented, "NotImplemented")
	none.Methods = append(none.Methods, object.Method{Name: "__bool__", Func: func(_ *object.Thread, _ object.Value, _ object.Args) (object.Value, error) { return object.False, nil }})
	notImplemented.Methods = append(notImplemented.Methods, object.Method{Name: "__bool__", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.True, t.Warn(object.DeprecationWarning, "NotImplemented should not be used in a boolean context")
	}})
	return []*object.Class{none, ellipsis, notImplemented}
}

func singleton(v object.Value, name string) *object.Class {
	show := func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) { return t.Str(name), nil }
	class := &object.Class{
		Type: v.Type(), Hidden: true,
		New: object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if hasArguments(args) {
				return object.Value{}, t.Raise(object.TypeError, "%s takes no arguments", strings.TrimSuffix(name, "Type")+"Type")
			}
			return v, nil
		}},
		Methods: object.Methods{{Name: "__repr__", Func: show}},
	}
	if !v.IsNone() {
		class.Methods = append(class.Methods, object.Method{Name: "__reduce__", Func: show})
	}
	return class
}
