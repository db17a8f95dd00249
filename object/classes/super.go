package classes

import "github.com/gopy/gopy/object"

type super struct {
	object.Native
	start, selfClass *object.Type // selfClass is nil if the object is unbound.
	self             object.Value
}

// superSource is the part of the evaluator that knows the arguments of a bare super().
type superSource interface {
	SuperArgs() (class *object.Type, self object.Value, err error)
}

func superClass() *object.Class {
	return &object.Class{
		Type: object.SuperType,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[super](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__get__", Params: "instance, owner=None, /", Func: superGet},
			{Name: "__getattribute__", Params: "name, /", Func: superGetAttribute},
			{Name: "__init__", Params: "*args", Func: superInit},
			{Name: "__repr__", Func: superRepr},
		},
		Getters: object.Getters{
			readOnly("__self__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[super](self).self.Or(object.None), nil
			}),
			readOnly("__self_class__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return typeOrNone(object.As[super](self).selfClass), nil
			}),
			readOnly("__thisclass__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return typeOrNone(object.As[super](self).start), nil
			}),
		},
	}
}

func typeOrNone(typ *object.Type) object.Value {
	if typ == nil {
		return object.None
	}
	return typ.Value()
}

func superInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := object.As[super](self)
	switch {
	case len(args) > 2:
		return object.Value{}, t.Raise(object.TypeError, "super() expected at most 2 arguments, got %d", len(args))
	case len(args) == 0:
		class, instance, err := t.Runtime.(superSource).SuperArgs()
		if err != nil {
			return object.Value{}, err
		}
		return object.None, s.bind(t, class, instance)
	case args[0].Class() == nil:
		return object.Value{}, t.Raise(object.TypeError, "super() argument 1 must be a type, not %s", args[0].TypeName())
	case len(args) == 1:
		return object.None, s.bind(t, args[0].Class(), object.None)
	}
	return object.None, s.bind(t, args[0].Class(), args[1])
}

func (s *super) bind(t *object.Thread, start *object.Type, instance object.Value) error {
	var class *object.Type
	switch {
	case instance.IsNone():
	case instance.Class() != nil && instance.Class().Inherits(start):
		class = instance.Class()
	case instance.IsA(start):
		class = instance.Type()
	default:
		claimed, err := t.OptionalAttr(instance, "__class__")
		if err != nil {
			return err
		}
		if class = claimed.Or(object.None).Class(); class == nil || !class.Inherits(start) {
			noun, name := "instance of", instance.TypeName()
			if instance.Class() != nil {
				noun, name = "type", instance.Class().FullName
			}
			return t.Raise(object.TypeError, "super(type, obj): obj (%s %s) is not an instance or subtype of type (%s).", noun, name, start.FullName)
		}
	}
	s.start, s.selfClass, s.self = start, class, instance
	return nil
}

func superGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := object.As[super](self)
	if args[0].IsNone() || s.selfClass != nil || s.start == nil {
		return self, nil
	}
	return t.Call(self.Type().Value(), s.start.Value(), args[0])
}

func superGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := object.As[super](self)
	return existing(t, self, args[0], func(name string) (object.Value, error) {
		if s.selfClass == nil || name == "__class__" {
			return t.GenericAttr(self, name)
		}
		attr := s.selfClass.LookupAfter(t, s.start, name)
		if attr.Absent() {
			return t.GenericAttr(self, name)
		}
		if s.self == s.selfClass.Value() {
			return t.BindDescriptor(attr, object.Value{}, s.selfClass)
		}
		return t.BindDescriptor(attr, s.self, s.selfClass)
	})
}

func superRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	s, start := object.As[super](self), "NULL"
	if s.start != nil {
		start = s.start.FullName
	}
	if s.selfClass == nil {
		return t.Sprintf("<super: <class '%s'>, NULL>", start), nil
	}
	return t.Sprintf("<super: <class '%s'>, <%s object>>", start, s.selfClass.FullName), nil
}
