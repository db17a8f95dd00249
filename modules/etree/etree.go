// Package etree is the module _etree: the elements of xml.etree.ElementTree, and what builds them from a
// parser's events. It is not for importing from outside this module.
package etree

import "github.com/gopy/gopy/object"

// Module is _etree.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_etree",
		Functions: object.Methods{
			{Name: "SubElement", Params: "parent, tag, /, attrib=?, **extra", Func: subElement, Doc: "Add a new element to parent."},
		},
		Classes: []*object.Class{
			elementClass(), builderClass(), relayClass(),
			{Type: walkerType, Hidden: true, Iterator: true, Methods: object.Methods{{Name: "__length_hint__", Func: childrenLeft}}},
			{Type: textWalkerType, Hidden: true, Iterator: true},
		},
	}
}

// The modules that have the parts which are written in Python.
const (
	elementModule = "xml.etree._element"
	pathModule    = "xml.etree.ElementPath"
	readerModule  = "xml.etree._reader"
)

// callFrom calls a function of one of those. The caller has rooted args.
func callFrom(t *object.Thread, module, name string, args ...object.Value) (object.Value, error) {
	function, err := t.ImportFrom(module, name)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(function, args...)
}

// inPython returns a method that a function of a module implements.
func inPython(module, name string) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return callFrom(t, module, name, append([]object.Value{self}, args...)...)
	}
}

// kindOf names the type of a wrong argument.
func kindOf(v object.Value) string {
	if v.IsNone() {
		return "None"
	}
	return v.TypeName()
}
