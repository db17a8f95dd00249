package classes

import "github.com/gopy/gopy/object"

// A Property is a property. An accessor that it lacks is None or absent.
type Property struct {
	object.Native
	Get, Set, Delete object.Value
	doc, name        object.Value
	docIsGetters     bool
}

// Held implements object.Holder.
func (p *Property) Held() object.Value { return p.Get }

func propertyClass() *object.Class {
	return &object.Class{
		Type: object.PropertyType,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[Property](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__delete__", Params: "instance, /", Func: propertyDelete},
			{Name: "__get__", Params: "instance, owner=None, /", Func: propertyGet},
			{Name: "__init__", Params: "fget=None, fset=None, fdel=None, doc=None", Func: propertyInit},
			{Name: "__set__", Params: "instance, value, /", Func: propertySet},
			{Name: "__set_name__", Params: "*args", Func: propertySetName},
			{Name: "deleter", Params: "object, /", Func: propertyWith(2)},
			{Name: "getter", Params: "object, /", Func: propertyWith(0)},
			{Name: "setter", Params: "object, /", Func: propertyWith(1)},
		},
		Getters: object.Getters{
			{Name: "__doc__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[Property](self).doc.Or(object.None), nil
			}, Set: propertySetDoc, Deletable: true},
			{Name: "__isabstractmethod__", Get: propertyIsAbstract},
			{Name: "__name__", Get: propertyName, Set: propertyRename, Deletable: true},
			readOnly("fdel", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[Property](self).Delete.Or(object.None), nil
			}),
			readOnly("fget", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[Property](self).Get.Or(object.None), nil
			}),
			readOnly("fset", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[Property](self).Set.Or(object.None), nil
			}),
		},
	}
}

func propertyInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[Property](self)
	if p.Get.Given() {
		t.DescriptorsChanged()
	}
	p.Get, p.Set, p.Delete, p.doc, p.name, p.docIsGetters = args[0], args[1], args[2], args[3], object.Value{}, false
	if p.doc.IsNone() && p.Get.Given() {
		doc, err := t.OptionalAttr(p.Get, "__doc__")
		if err != nil {
			return object.Value{}, err
		}
		p.doc, p.docIsGetters = doc.Or(object.None), doc.Given()
	}
	if self.Type() == object.PropertyType {
		return object.None, nil
	}
	// A subclass's own __doc__ would hide the property's.
	err := t.SetAttr(self, "__doc__", p.doc)
	if !p.docIsGetters && object.IsRaised(err, object.AttributeError) {
		err = nil
	}
	return object.None, err
}

func propertyGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[Property](self)
	if args[0].IsNone() && args[1].IsNone() {
		return object.Value{}, t.Raise(object.TypeError, "__get__(None, None) is invalid")
	}
	if args[0].IsNone() {
		return self, nil
	}
	if !p.Get.Given() {
		return object.Value{}, p.lacks(t, args[0], "getter")
	}
	return t.Apply(p.Get, object.Value{}, args[:1], nil)
}

func propertySet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[Property](self)
	if !p.Set.Given() {
		return object.Value{}, p.lacks(t, args[0], "setter")
	}
	_, err := t.Apply(p.Set, object.Value{}, args, nil)
	return object.None, err
}

func propertyDelete(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[Property](self)
	if !p.Delete.Given() {
		return object.Value{}, p.lacks(t, args[0], "deleter")
	}
	_, err := t.Call(p.Delete, args[0])
	return object.None, err
}

func (p *Property) lacks(t *object.Thread, instance object.Value, accessor string) error {
	name, err := p.findName(t)
	if err != nil {
		return err
	}
	shown := ""
	if name.Present() {
		if shown, err = t.Repr(name); err != nil {
			return err
		}
		shown += " "
	}
	return t.Raise(object.AttributeError, "property %sof %s object has no %s", shown, t.Quote(instance.Type().QualName), accessor)
}

func (p *Property) findName(t *object.Thread) (object.Value, error) {
	if p.name.Present() || !p.Get.Given() {
		return p.name, nil
	}
	return t.OptionalAttr(p.Get, "__name__")
}

func propertyName(t *object.Thread, self object.Value) (object.Value, error) {
	name, err := object.As[Property](self).findName(t)
	if name.Absent() && err == nil {
		return object.Value{}, t.Raise(object.AttributeError, "'property' object has no attribute '__name__'")
	}
	return name, err
}

func propertyRename(_ *object.Thread, self, v object.Value) error {
	object.As[Property](self).name = v
	return nil
}

func propertySetName(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if len(args) != 2 {
		return object.Value{}, t.Raise(object.TypeError, "__set_name__() takes 2 positional arguments but %d were given", len(args))
	}
	return object.None, propertyRename(t, self, args[1])
}

func propertySetDoc(_ *object.Thread, self, v object.Value) error {
	object.As[Property](self).doc = v
	return nil
}

// propertyWith returns the method that copies a property with one accessor replaced.
func propertyWith(accessor int) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		p := object.As[Property](self)
		parts := []object.Value{p.Get.Or(object.None), p.Set.Or(object.None), p.Delete.Or(object.None), p.doc.Or(object.None)}
		if args[0].Given() {
			parts[accessor] = args[0]
		}
		if p.docIsGetters {
			parts[3] = object.None
		}
		v, err := t.Call(self.Type().Value(), parts...)
		if err != nil {
			return object.Value{}, err
		}
		if made := object.As[Property](v); made != nil {
			made.name = p.name
		}
		return v, nil
	}
}

func propertyIsAbstract(t *object.Thread, self object.Value) (object.Value, error) {
	p := object.As[Property](self)
	return anyAbstract(t, p.Get, p.Set, p.Delete)
}

func anyAbstract(t *object.Thread, functions ...object.Value) (object.Value, error) {
	for _, fn := range functions {
		flag, err := t.OptionalAttr(fn.Or(object.None), "__isabstractmethod__")
		if err != nil {
			return object.Value{}, err
		}
		if abstract, err := t.Truth(flag.Or(object.False)); abstract || err != nil {
			return object.True, err
		}
	}
	return object.False, nil
}
