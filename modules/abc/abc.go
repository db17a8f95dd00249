// Package abc is the module _abc, which does the work of ABCMeta. It is not for importing from outside this module.
package abc

import "github.com/gopy/gopy/object"

// Module is _abc.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_abc",
		Functions: object.Methods{
			{Name: "abstract_names", Params: "cls, /", Func: abstractNames},
			{Name: "clear_verdicts", Params: "cls, /", Func: clearVerdicts},
			{Name: "get_cache_token", Func: cacheToken, Doc: "Return a value that changes whenever a virtual subclass is registered."},
			{Name: "is_instance", Params: "cls, instance, /", Func: isInstance},
			{Name: "is_subclass", Params: "cls, subclass, /", Func: isSubclass},
			{Name: "note_registration", Func: noteRegistration},
			{Name: "set_collection_kind", Params: "cls, kind, /", Func: setCollectionKind},
			{Name: "set_up", Params: "cls, /", Func: setUp},
		},
		Classes: []*object.Class{{Type: verdictsType, Hidden: true}},
	}
}

func classOf(t *object.Thread, v object.Value) (*object.Type, error) {
	if v.Class() == nil {
		return nil, t.WrongType("cls", "a class", v)
	}
	return v.Class(), nil
}

// setUp finishes a class that ABCMeta has just made, and returns it.
func setUp(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	names, err := abstractNames(t, object.Value{}, args)
	if err == nil {
		err = t.SetAttr(args[0], "__abstractmethods__", names)
	}
	if err == nil {
		err = t.SetAttr(args[0], "_abc_impl", object.New[verdicts](t, verdictsType).Value())
	}
	return args[0], err
}

// abstractNames returns the frozenset of the methods, its own or inherited, that a class leaves abstract.
func abstractNames(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	class, err := classOf(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	own, err := class.Dict(t)
	if err != nil {
		return object.Value{}, err
	}
	t.Push(own.Value())
	names := t.NewSet(object.FrozenSetType)
	_, err = t.EachItem(own.Value(), func(name, v object.Value) error { return addIfAbstract(t, names, name, v) })
	for _, base := range class.Bases(t) {
		if err == nil {
			err = addInherited(t, names, class, base)
		}
	}
	return names.Value(), err
}

func addInherited(t *object.Thread, names *object.Set, class, base *object.Type) error {
	if base.Builtin() {
		return nil
	}
	return t.Each(base.OwnAttr(t, "__abstractmethods__").Or(object.EmptyTuple), func(name object.Value) error {
		text, err := t.AttrName(name)
		if err != nil {
			return err
		}
		v, err := t.OptionalAttr(class.Value(), text)
		if v.Absent() {
			return err
		}
		t.Push(v)
		return addIfAbstract(t, names, name, v)
	})
}

func addIfAbstract(t *object.Thread, names *object.Set, name, v object.Value) error {
	mark, err := t.OptionalAttr(v, "__isabstractmethod__")
	if mark.Absent() {
		return err
	}
	t.Push(mark)
	if abstract, err := t.Truth(mark); !abstract {
		return err
	}
	return names.Add(t, name)
}

// setCollectionKind makes a class and its subclasses match sequence (32) or mapping (64) patterns.
func setCollectionKind(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Class() == nil {
		return object.Value{}, t.WrongType("cls", "a class", args[0])
	}
	for queue := []*object.Type{args[0].Class()}; len(queue) > 0; queue = queue[1:] {
		if class := queue[0]; !class.Builtin() {
			class.SetFlag(object.MatchSequence, args[1] == object.Int(32))
			class.SetFlag(object.MatchMapping, args[1] == object.Int(64))
			queue = append(queue, class.Subclasses(t)...)
		}
		if err := t.Charge(64); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}
