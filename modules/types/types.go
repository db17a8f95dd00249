// Package types is the module _types, which names the built-in types for the module types.
// It is not for importing from outside this module.
package types

import (
	"slices"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

// Module is _types.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_types",
		Functions: object.Methods{
			{Name: "builtin", Params: "function, /", Func: eval.AsBuiltin},
			{Name: "class_attribute", Params: "cls, name, default, /", Func: classAttribute},
			{Name: "import_for_script", Params: "name, /", Func: eval.ImportForScript},
			{Name: "loaded_module", Params: "name, /", Func: loadedModule},
			{Name: "show_fields", Params: "instance, title, names, separator, /", Func: showFields},
			{Name: "unite", Params: "left, right, /", Func: classes.Unite},
		},
		Init: addTypes,
	}
}

func addTypes(t *object.Thread, m *object.Module) error {
	for _, entry := range [...]struct {
		name string
		typ  *object.Type
	}{
		{"AsyncGeneratorType", eval.AsyncGeneratorType}, {"BuiltinFunctionType", object.BuiltinFunctionType},
		{"BuiltinMethodType", object.BuiltinFunctionType}, {"CellType", object.CellType},
		{"ClassMethodDescriptorType", object.ClassMethodDescriptorType}, {"CodeType", eval.CodeType},
		{"CoroutineType", eval.CoroutineType}, {"EllipsisType", object.EllipsisType}, {"FrameType", eval.FrameType},
		{"FunctionType", object.FunctionType}, {"GeneratorType", eval.GeneratorType}, {"GenericAlias", object.GenericAliasType},
		{"GetSetDescriptorType", object.GetSetDescriptorType}, {"LambdaType", object.FunctionType},
		{"MappingProxyType", object.MappingProxyType}, {"MemberDescriptorType", object.MemberDescriptorType},
		{"MethodDescriptorType", object.MethodDescriptorType}, {"MethodType", object.MethodType},
		{"MethodWrapperType", object.MethodWrapperType}, {"ModuleType", object.ModuleType}, {"NoneType", object.NoneType},
		{"NotImplementedType", object.NotImplementedType}, {"SimpleNamespace", classes.SimpleNamespaceType},
		{"TracebackType", eval.TracebackType}, {"UnionType", object.UnionType}, {"WrapperDescriptorType", object.WrapperDescriptorType},
	} {
		m.Add(t, entry.name, entry.typ.Value())
	}
	return nil
}

// classAttribute returns the first entry for a name in the __dict__ of a class or of its ancestors, unbound.
func classAttribute(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Class() == nil {
		return object.Value{}, t.WrongType("cls", "a class", args[0])
	} else if args[1].Str() == nil {
		return args[2], nil
	}
	name := args[1].Str().String()
	return args[0].Class().Lookup(t, name).Or(args[2]), t.SpendBytes(len(name))
}

// loadedModule is sys.modules.get, without the cost of making sys.
func loadedModule(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.CallMethod(eval.Of(t).Modules().Value(), "get", args[0])
}

// beingShown is apart from Thread.EnterRepr, which a base such as list uses for the same instance.
type beingShown struct{ instances []object.Value }

// showFields returns "title(name=value, ...)" for those attributes, or "..." within the repr of the same instance.
func showFields(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].Str() == nil || args[3].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "the title and the separator must be str")
	}
	showing := object.StrandState[beingShown](t)
	if t.Owe(len(showing.instances) / 16); slices.Contains(showing.instances, args[0]) {
		return t.Str("..."), nil
	}
	showing.instances = append(showing.instances, args[0])
	defer func() {
		showing.instances = slices.Delete(showing.instances, len(showing.instances)-1, len(showing.instances))
	}()
	b, separator := t.NewBuilder(), ""
	b.Add(args[1].Str().String())
	b.AddByte('(')
	if err := t.Each(args[2], func(item object.Value) error {
		name, err := t.AttrName(item)
		if err != nil {
			return err
		}
		v, err := t.GetAttr(args[0], name)
		if err != nil {
			return err
		}
		t.Push(v)
		b.Add(separator)
		b.Add(name)
		b.AddByte('=')
		separator = args[3].Str().String()
		if v, err = t.ReprValue(v); err == nil {
			v, err = t.Format(v, object.EmptyStr) // As an f-string does.
		}
		if err != nil {
			return err
		}
		b.Add(v.Str().String())
		return b.Err()
	}); err != nil {
		return object.Value{}, err
	}
	b.AddByte(')')
	return b.Str()
}
