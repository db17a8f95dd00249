package tools

// This file makes the classes that a host declares: those of its handles and of its exceptions.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A HandleSpec has the fields of gopy.HandleClass.
type HandleSpec struct {
	Type    reflect.Type
	Doc     string
	Methods map[string]Spec
}

// Check returns what is wrong with the Type, given those that have a class already.
func (spec HandleSpec) Check(isHandle func(reflect.Type) bool) error {
	if spec.Type == nil || spec.Type.Kind() == reflect.Interface && spec.Type.NumMethod() == 0 || spec.Type.PkgPath() == "" && spec.Type.Name() != "" {
		return errors.New("a HandleClass needs a Type of the host's own")
	} else if isHandle(spec.Type) {
		return fmt.Errorf("the Go %s has a HandleClass already", spec.Type)
	}
	return nil
}

// An ExceptionSpec has the fields of gopy.ExceptionClass.
type ExceptionSpec struct {
	Base, Doc string
	Is        error
}

// A Member is a global variable of the host's or, if Module is set, an attribute of its module. Its Value is
// a Spec, a HandleSpec, an ExceptionSpec or any other Go value.
type Member struct {
	Module, Name string
	Value        any
}

// Path returns the dotted name.
func (m Member) Path() string {
	if m.Module == "" {
		return m.Name
	}
	return m.Module + "." + m.Name
}

var handleType = object.NewType("handle", object.Subclassable, object.ObjectType)

// A handle is a Go value that Python holds, and cannot look into.
type handle struct {
	object.Native
	value any `heap:"cache"` // Nil in a fork, until it is bound again.
	named bool
}

type handleClass struct {
	typ   reflect.Type `heap:"shared"`
	class *object.Type
	path  string
}

type exceptionClass struct {
	name, path string
	is         error `heap:"shared"`
	class      *object.Type
}

// HandleValue returns the Go value behind a handle, or nil.
func HandleValue(v object.Value) any {
	if h := object.As[handle](v); h != nil {
		return h.value
	}
	return nil
}

// handleIndex returns the first of types that is typ or, failing that, an interface which it implements; or -1.
func handleIndex[T any](classes []T, typeOf func(T) reflect.Type, typ reflect.Type) int {
	if at := slices.IndexFunc(classes, func(c T) bool { return typeOf(c) == typ }); at >= 0 {
		return at
	}
	return slices.IndexFunc(classes, func(c T) bool { return typeOf(c).Kind() == reflect.Interface && typ.Implements(typeOf(c)) })
}

// HandleIndex returns the place among types of the one whose class a Go type has, or -1.
func HandleIndex(types []reflect.Type, typ reflect.Type) int {
	return handleIndex(types, func(each reflect.Type) reflect.Type { return each }, typ)
}

// HandleClass returns the class whose instances hold values of a Go type, or nil.
func (k *Kit) HandleClass(typ reflect.Type) *object.Type {
	if at := handleIndex(k.handles, func(h handleClass) reflect.Type { return h.typ }, typ); at >= 0 {
		return k.handles[at].class
	}
	return nil
}

// NewHandle returns a rooted instance of a HandleClass.
func NewHandle(t *object.Thread, class *object.Type, value any) object.Value {
	h := object.New[handle](t, class)
	h.value = value
	return h.Value()
}

// ExceptionNamed returns the host's class of that name, which may be dotted, or else the built-in one, or nil.
func (k *Kit) ExceptionNamed(t *object.Thread, name string) *object.Type {
	if k != nil {
		at := slices.IndexFunc(k.exceptions, func(e exceptionClass) bool { return e.path == name })
		if at < 0 {
			at = slices.IndexFunc(k.exceptions, func(e exceptionClass) bool { return e.name == name })
		}
		if at >= 0 {
			return k.exceptions[at].class
		}
	}
	if v := t.FrozenBuiltin(name); v.Present() && v.Class() != nil && v.Class().Inherits(object.BaseException) {
		return v.Class()
	}
	return nil
}

// ExceptionFor returns the most derived of the host's classes that stand for err, or nil.
func (k *Kit) ExceptionFor(err error) (class *object.Type) {
	for _, e := range k.exceptions {
		if e.is != nil && errors.Is(err, e.is) && (class == nil || e.class.Inherits(class)) {
			class = e.class
		}
	}
	return class
}

// Declare makes the classes among members, and hands each to define. It returns the member at fault with an error.
func (k *Kit) Declare(t *object.Thread, members []Member, define func(Member, object.Value) error) (Member, error) {
	members = basesFirst(members)
	for _, m := range members {
		class, err := k.newClass(t, m)
		if class != nil && err == nil {
			err = define(m, class.Value())
		}
		if err != nil {
			return m, err
		}
	}
	for _, m := range members { // A method may take any of the handles.
		if spec, ok := m.Value.(HandleSpec); ok {
			if err := k.addMethods(t, m, spec); err != nil {
				return m, err
			}
		}
	}
	return Member{}, nil
}

// basesFirst returns members with each exception class after its base.
func basesFirst(members []Member) (sorted []Member) {
	placed := make([]bool, len(members))
	var place func(i int)
	place = func(i int) {
		if i < 0 || placed[i] {
			return
		}
		placed[i] = true
		if spec, ok := members[i].Value.(ExceptionSpec); ok {
			place(slices.IndexFunc(members, func(m Member) bool { return m.Path() == spec.Base || m.Name == spec.Base }))
		}
		sorted = append(sorted, members[i])
	}
	for i := range members {
		place(i)
	}
	return sorted
}

// newClass returns nil for a member that is none.
func (k *Kit) newClass(t *object.Thread, m Member) (class *object.Type, err error) {
	switch spec := m.Value.(type) {
	case HandleSpec:
		if err := spec.Check(k.declares); err != nil {
			return nil, err
		}
		if class, err = k.subclass(t, m, handleType, spec.Doc); err == nil {
			k.handles = append(k.handles, handleClass{spec.Type, class, m.Path()})
		}
	case ExceptionSpec:
		base := k.ExceptionNamed(t, cmp.Or(spec.Base, "Exception"))
		if base == nil {
			return nil, fmt.Errorf("its Base, %s, is no exception class", spec.Base)
		}
		if class, err = k.subclass(t, m, base, spec.Doc); err == nil {
			k.exceptions = append(k.exceptions, exceptionClass{m.Name, m.Path(), spec.Is, class})
		}
	}
	return class, err
}

// subclass returns the template's class of that name if it has that base, and otherwise a new one.
func (k *Kit) subclass(t *object.Thread, m Member, base *object.Type, doc string) (*object.Type, error) {
	if old := k.Inherited(m).Class(); old != nil && old.Base() == base {
		return old, nil
	}
	namespace := t.NewDict()
	err := namespace.SetStr(t, "__module__", t.Str(wtf8.Repair(cmp.Or(m.Module, "__main__"))))
	if doc != "" {
		err = cmp.Or(err, namespace.SetStr(t, "__doc__", t.Str(wtf8.Repair(doc))))
	}
	if base == handleType {
		err = cmp.Or(err, namespace.SetStr(t, "__slots__", object.EmptyTuple))
	}
	if err != nil {
		return nil, err
	}
	return t.NewClass(object.TypeType, wtf8.Repair(m.Name), []object.Value{base.Value()}, namespace, object.Value{})
}

func (k *Kit) addMethods(t *object.Thread, m Member, spec HandleSpec) error {
	class := k.HandleClass(spec.Type)
	for _, name := range slices.Sorted(maps.Keys(spec.Methods)) {
		method, err := k.newTool(t, m.Module, name, m.Name+"."+name, spec.Methods[name], spec.Type)
		if err != nil {
			return fmt.Errorf("method %s: %w", name, err)
		}
		method, _ = k.Name(t, Member{Module: m.Module, Name: m.Name + "." + name}, method)
		if err := class.SetAttr(t, wtf8.Repair(name), method); err != nil {
			return err
		}
	}
	return nil
}
