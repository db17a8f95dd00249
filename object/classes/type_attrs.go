package classes

import (
	"strings"

	"github.com/gopy/gopy/object"
)

func typeGetters() object.Getters {
	return object.Getters{
		mutable("__abstractmethods__", true, typeAbstractMethods, typeSetAbstractMethods),
		mutable("__annotations__", true, typeAnnotations, removeOrStore("__annotations__")),
		{Name: "__base__", Get: typeBase},
		mutable("__bases__", false, func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Tuple(typeValues(self.Class().Bases(t))...), nil
		}, typeSetBases),
		{Name: "__dict__", Get: typeDict},
		mutable("__doc__", false, typeDoc, removeOrStore("__doc__")),
		{Name: "__flags__", Get: typeFlags},
		mutable("__module__", false, typeModule, typeSetModule),
		{Name: "__mro__", Get: typeLinearization},
		mutable("__name__", false, func(t *object.Thread, self object.Value) (object.Value, error) { return self.Class().NameValue(t), nil }, typeSetName),
		mutable("__qualname__", false, func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Str(self.Class().QualName), nil
		}, typeSetQualName),
		{Name: "__text_signature__", Get: typeTextSignature},
		mutable("__type_params__", false, typeParams, removeOrStore("__type_params__")),
	}
}

// mutable returns an attribute that can be set on the classes that a script made.
func mutable(name string, deletable bool, get func(*object.Thread, object.Value) (object.Value, error), set func(*object.Thread, object.Value, object.Value) error) object.Getter {
	return object.Getter{Name: name, Get: get, Deletable: true, Set: func(t *object.Thread, self, v object.Value) error {
		if self.Class().Builtin() {
			return t.Raise(object.TypeError, "cannot set '%s' attribute of immutable type '%s'", name, self.Class().FullName)
		}
		if v.Absent() && !deletable {
			return t.Raise(object.TypeError, "cannot delete '%s' attribute of immutable type '%s'", name, self.Class().FullName)
		}
		return set(t, self, v)
	}}
}

func removeOrStore(name string) func(*object.Thread, object.Value, object.Value) error {
	return func(t *object.Thread, self, v object.Value) error {
		if v.Absent() && self.Class().OwnAttr(t, name).Absent() {
			return t.Raise(object.AttributeError, "%s", name)
		}
		return self.Class().SetOwnAttr(t, name, v)
	}
}

func typeAbstractMethods(t *object.Thread, self object.Value) (object.Value, error) {
	if v := self.Class().OwnAttr(t, "__abstractmethods__"); v.Present() && self.Class() != object.TypeType {
		return v, nil
	}
	return object.Value{}, t.Raise(object.AttributeError, "__abstractmethods__")
}

func typeSetAbstractMethods(t *object.Thread, self, v object.Value) error {
	abstract, err := t.Truth(v.Or(object.False))
	if err != nil {
		return err
	}
	self.Class().SetFlag(object.Abstract, abstract)
	return removeOrStore("__abstractmethods__")(t, self, v)
}

func typeAnnotations(t *object.Thread, self object.Value) (object.Value, error) {
	typ := self.Class()
	if typ.Builtin() {
		return object.Value{}, t.NoAttribute(self, "__annotations__")
	}
	if v := typ.OwnAttr(t, "__annotations__"); v.Present() {
		return t.BindDescriptor(v, object.Value{}, typ)
	}
	v := t.NewDict().Value()
	return v, typ.SetOwnAttr(t, "__annotations__", v)
}

func typeBase(_ *object.Thread, self object.Value) (object.Value, error) {
	if base := self.Class().Base(); base != nil {
		return base.Value(), nil
	}
	return object.None, nil
}

func typeSetBases(t *object.Thread, self, v object.Value) error {
	name := self.Class().FullName
	if v.Tuple() == nil {
		return t.Raise(object.TypeError, "can only assign tuple to %s.__bases__, not %s", name, v.TypeName())
	}
	if len(v.Tuple().Items) == 0 {
		return t.Raise(object.TypeError, "can only assign non-empty tuple to %s.__bases__, not ()", name)
	}
	var bases []*object.Type
	for _, item := range v.Tuple().Items {
		if item.Class() == nil {
			return t.Raise(object.TypeError, "%s.__bases__ must be tuple of classes, not '%s'", name, item.TypeName())
		}
		bases = append(bases, item.Class())
	}
	return self.Class().SetBases(t, bases)
}

func typeDict(t *object.Thread, self object.Value) (object.Value, error) {
	d, err := self.Class().Dict(t)
	if err != nil {
		return object.Value{}, err
	}
	proxy := object.New[mappingProxy](t, object.MappingProxyType)
	proxy.mapping, proxy.guarded = d.Value(), true
	return proxy.Value(), nil
}

func typeDoc(t *object.Thread, self object.Value) (object.Value, error) {
	doc := self.Class().OwnAttr(t, "__doc__")
	if doc.Absent() || self.Class().Builtin() && doc.Str() == nil {
		return object.None, nil
	}
	return t.BindDescriptor(doc, object.Value{}, self.Class())
}

// typeFlags gives the bits of CPython's that libraries test.
func typeFlags(_ *object.Thread, self object.Value) (object.Value, error) {
	const managedDict, sequence, mapping, immutable, heap, base, ready, abstract = 1 << 4, 1 << 5, 1 << 6, 1 << 8, 1 << 9, 1 << 10, 1 << 12, 1 << 20
	typ, flags := self.Class(), ready|immutable
	if !typ.Builtin() {
		flags = ready | heap
		if typ.Has(object.InstanceDict) {
			flags |= managedDict
		}
	}
	for flag, bit := range map[object.Flags]int{object.MatchSequence: sequence, object.MatchMapping: mapping, object.Subclassable: base, object.Abstract: abstract} {
		if typ.Has(flag) {
			flags |= bit
		}
	}
	return object.Int(flags), nil
}

func typeModule(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Class().Builtin() {
		return t.Str(self.Class().ModuleName(t)), nil
	}
	if v := self.Class().OwnAttr(t, "__module__"); v.Present() {
		return v, nil
	}
	return object.Value{}, t.Raise(object.AttributeError, "__module__")
}

func typeSetModule(t *object.Thread, self, v object.Value) error {
	if err := self.Class().SetOwnAttr(t, "__firstlineno__", object.Value{}); err != nil {
		return err
	}
	return self.Class().SetOwnAttr(t, "__module__", v)
}

func typeLinearization(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Class().MRO() == nil {
		return object.None, nil
	}
	return t.Tuple(typeValues(self.Class().Linearization(t))...), nil
}

func typeSetName(t *object.Thread, self, v object.Value) error {
	typ := self.Class()
	if v.Str() == nil {
		return t.Raise(object.TypeError, "can only assign string to %s.__name__, not '%s'", typ.FullName, v.TypeName())
	}
	if err := t.CheckTypeName(v.Str().String()); err != nil {
		return err
	}
	typ.Name, typ.FullName = v.Str().String(), v.Str().String()
	return nil
}

func typeSetQualName(t *object.Thread, self, v object.Value) error {
	if v.Str() == nil {
		return t.Raise(object.TypeError, "can only assign string to %s.__qualname__, not '%s'", self.Class().FullName, v.TypeName())
	}
	self.Class().QualName = v.Str().String()
	return nil
}

func typeTextSignature(t *object.Thread, self object.Value) (object.Value, error) {
	typ := self.Class()
	if !typ.Builtin() {
		return object.None, nil
	}
	if text, ok := signatures()[typ.Name]; ok {
		return strOrNone(t, text), nil
	}
	for _, name := range [...]string{"__init__", "__new__"} {
		if v := typ.OwnAttr(t, name); v.Present() && !strings.HasPrefix(v.Builtin().Params(), "*args") {
			return t.Sprintf("(%s)", v.Builtin().Params()), nil
		}
	}
	return object.None, nil
}

func typeParams(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Class() == object.TypeType {
		return object.EmptyTuple, nil
	}
	return self.Class().OwnAttr(t, "__type_params__").Or(object.EmptyTuple), nil
}
