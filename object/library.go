package object

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Args are the arguments of a built-in function, as its Params bind them: first each
// named parameter in order (keyword-only ones too), then the dict for **kwargs (the
// zero Value if it would be empty), then the values for *args. They are valid only
// during the call, and must not be changed.
type Args []Value

// A Func implements a built-in function or method. For a method, self is an instance
// of the type; for a class method or New, it is the class; otherwise it is absent.
type Func func(t *Thread, self Value, args Args) (Value, error)

// AnyArgs is the Params of a New that leaves the arguments to __init__. It must not read its Args.
const AnyArgs = "*_, **_"

// A Method declares a built-in function or method.
type Method struct {
	Name string
	// Params is a Python parameter list without self. A default is None, True, False, a
	// number, a quoted str or bytes without commas, (), or ? for the zero Value.
	Params string
	Func   Func
	// Iterates lets the evaluator close a generator among the arguments as soon as CPython would. On
	// a Class's New it stands for calling the type itself.
	Iterates IteratorUse
	// ClassMethod and Static make a method a classmethod or a staticmethod.
	ClassMethod, Static bool
	Doc                 string
}

// Methods is a table of methods, in alphabetical order.
type Methods []Method

// A Getter declares a computed attribute.
type Getter struct {
	Name string
	Get  func(t *Thread, self Value) (Value, error)
	// Set is nil for a read-only attribute. It gets the zero Value for a deletion only if
	// Deletable is set.
	Set       func(t *Thread, self, value Value) error
	Deletable bool
	// Constant makes the attribute readable on the class too, where self is the class.
	Constant bool
}

// Getters is a table of computed attributes.
type Getters []Getter

// A Class gives a built-in type its behaviour. Operators and protocols are ordinary
// methods under their Python names, such as __len__ and __radd__.
type Class struct {
	Type *Type
	Doc  string
	// New is __new__; its Name is not needed. Without it the type takes that of its base,
	// unless that is object, in which case scripts cannot make instances. If it takes no keywords,
	// it ignores them for a subclass that has its own __init__.
	New Method
	// Whole, for a type that has an __init__, is all that calling exactly that type does. Its self is the type.
	Whole   Method
	Methods Methods
	Getters Getters
	// Iterator adds __iter__ and __next__, for a struct that implements Iterator.
	Iterator bool
	// Generic adds __class_getitem__, as in list[int].
	Generic bool
	// Unhashable sets __hash__ to None. A type with __eq__ and no __hash__ is so anyway.
	Unhashable bool
	// Hidden keeps the type's name out of its module.
	Hidden bool
}

// A ModuleDef describes a module that is written in Go.
type ModuleDef struct {
	Name      string
	Doc       string
	Functions Methods
	// Classes lists every type that the module defines.
	Classes []*Class
	// Init adds whatever else the module holds, once for each run that imports it.
	Init func(t *Thread, m *Module) error

	once      sync.Once
	functions []*Builtin
}

// A Listing names a Go module, and has the function that describes it.
type Listing struct {
	Name     string
	Describe func() *ModuleDef
}

// A Library is the frozen description of the built-in types and Go modules. Each part is
// asked for when a run first needs it, so that a process does not pay for the others.
type Library struct {
	core     func() []*Class
	modules  atomic.Pointer[[]*lazyModule]
	builtins func() *frozenAttrs
	dynamic  func() *frozenAttrs
}

type lazyModule struct {
	Listing
	once sync.Once
	def  *ModuleDef
}

func (m *lazyModule) get() *ModuleDef {
	m.once.Do(func() {
		m.def = m.Describe()
		bindClasses(m.def.Classes)
	})
	return m.def
}

func bindClasses(classes []*Class) []*Class {
	for _, class := range classes {
		class.Type.class.Store(class)
	}
	return classes
}

// processLibrary is where a built-in type finds its Class. It is set once.
var processLibrary atomic.Pointer[Library]

// NewLibrary gathers the core types and the modules. The built-in namespace is made of
// builtins and, for runs that are granted dynamic code, dynamic. It is called once for a
// process, before any run.
func NewLibrary(core func() []*Class, builtins, dynamic func() *ModuleDef, modules []Listing) *Library {
	l, storage, listed := &Library{}, make([]lazyModule, len(modules)), make([]*lazyModule, len(modules))
	for i, listing := range modules {
		storage[i].Listing, listed[i] = listing, &storage[i]
	}
	l.modules.Store(&listed)
	namespace := func(def *ModuleDef) *frozenAttrs {
		bindClasses(def.Classes)
		return def.namespace()
	}
	l.core = sync.OnceValue(func() []*Class { return bindClasses(core()) })
	l.builtins = sync.OnceValue(func() *frozenAttrs { return withCore(namespace(builtins()), l.core()) })
	l.dynamic = sync.OnceValue(func() *frozenAttrs { return namespace(dynamic()) })
	processLibrary.Store(l)
	return l
}

// Add lists one more module. Only package initialisers call it, so only one does at a time.
func (l *Library) Add(listing Listing) {
	l.modules.Store(new(append(slices.Clip(*l.modules.Load()), &lazyModule{Listing: listing})))
}

// Bind gives types that belong to no module their behaviour. It must come before their first instance.
func (*Library) Bind(classes ...*Class) { bindClasses(classes) }

func (l *Library) find(name string) *lazyModule {
	for _, m := range *l.modules.Load() {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// Lists reports whether there is a Go module of that name, without describing it.
func (l *Library) Lists(name string) bool { return l.find(name) != nil }

// Module returns the Go module of that name, or nil.
func (l *Library) Module(name string) *ModuleDef {
	if m := l.find(name); m != nil {
		return m.get()
	}
	return nil
}

// ModuleNames returns the names of the Go modules, in order.
func (l *Library) ModuleNames() (names []string) {
	for _, m := range *l.modules.Load() {
		names = append(names, m.Name)
	}
	slices.Sort(names)
	return names
}

// classOf returns the Class of a built-in type, or nil. Go code can make an instance before a
// script imports its module, as open does, so this looks in every part, the likeliest first.
func (l *Library) classOf(typ *Type) *Class {
	unbound := func() bool { return typ.class.Load() == nil }
	if unbound() {
		l.core()
	}
	if unbound() {
		l.Module(strings.TrimPrefix(typ.module, "_"))
	}
	if unbound() {
		l.builtins()
		l.dynamic()
	}
	for _, m := range *l.modules.Load() {
		if unbound() {
			m.get()
		}
	}
	return typ.class.Load()
}

func (f *frozenAttrs) add(name string, v Value) {
	if _, replaced := f.byName[name]; !replaced {
		f.names = append(f.names, name)
	}
	f.byName[name] = v
}

func newFrozenAttrs(size int) *frozenAttrs {
	return &frozenAttrs{byName: make(map[string]Value, size), names: make([]string, 0, size)}
}

func (def *ModuleDef) builtinFunctions() []*Builtin {
	def.once.Do(func() {
		for i := range def.Functions {
			b := newBuiltin(&def.Functions[i], nil, roleFunction)
			b.Module = def.Name
			def.functions = append(def.functions, b)
		}
	})
	return def.functions
}

func (def *ModuleDef) namespace() *frozenAttrs {
	f := newFrozenAttrs(len(def.Functions))
	for _, b := range def.builtinFunctions() {
		f.add(b.Name, b.Value())
	}
	f.addClasses(def.Classes)
	return f
}

func (f *frozenAttrs) addClasses(classes []*Class) {
	for _, class := range classes {
		if !class.Hidden {
			f.add(class.Type.Name, class.Type.Value())
		}
	}
}

// withCore completes the built-in namespace.
func withCore(f *frozenAttrs, core []*Class) *frozenAttrs {
	f.addClasses(core)
	f.add("None", None)
	f.add("Ellipsis", Ellipsis)
	f.add("NotImplemented", NotImplemented)
	f.add("False", False)
	f.add("True", True)
	f.add("EnvironmentError", OSError.Value())
	f.add("IOError", OSError.Value())
	return f
}

// frozenAttrs returns the __dict__ of a built-in type, which is built on first use.
func (typ *Type) frozenAttrs() *frozenAttrs {
	typ.freeze.Do(func() {
		class := processLibrary.Load().classOf(typ)
		if class == nil {
			class = &Class{}
		}
		typ.frozen = class.attrs(typ)
	})
	return typ.frozen
}

func (class *Class) attrs(typ *Type) *frozenAttrs {
	f := newFrozenAttrs(len(class.Methods) + len(class.Getters) + 4)
	if f.name = SharedStr(typ.Name); class.New.Func != nil {
		b := newBuiltin(&class.New, typ, roleNew)
		b.Name, f.iterates = "__new__", b.Iterates
		f.add(b.Name, b.Value())
	}
	for _, table := range [...]Methods{class.implied(), class.Methods} {
		for i := range table {
			m := &table[i]
			f.add(m.Name, newBuiltin(m, typ, m.role()).Value())
		}
	}
	for i := range class.Getters {
		f.add(class.Getters[i].Name, newGetter(&class.Getters[i], typ).Value())
	}
	for i, name := range typ.fields {
		if f.byName[name].Absent() {
			f.add(name, newMember(name, typ, typ.nslots-len(typ.fields)+i).Value())
		}
	}
	if typ.flags&InstanceDict != 0 && typ.base.flags&InstanceDict == 0 && f.byName["__dict__"].Absent() {
		f.add("__dict__", newGetter(dictGetter(), typ).Value())
	}
	if class.Unhashable || f.byName["__eq__"].Present() && f.byName["__hash__"].Absent() {
		f.add("__hash__", None)
	}
	if create := f.byName["__new__"]; create.Present() && f.byName["__init__"].Absent() && len(typ.bases) == 1 &&
		(typ.base == ObjectType || typ.base.Whole() != nil && typ.base.frozenAttrs().byName["__init__"].Absent()) {
		f.whole = create.Builtin()
	} else if class.Whole.Func != nil {
		f.whole = newBuiltin(&class.Whole, typ, roleNew)
		f.whole.Name, f.whole.Iterates = "__new__", f.iterates
	}
	if f.byName["__doc__"].Absent() {
		f.add("__doc__", SharedDoc(class.Doc))
	}
	return f
}

// SharedDoc returns a docstring that runs can share, or None if it is empty.
func SharedDoc(doc string) Value {
	if doc == "" {
		return None
	}
	return SharedStr(doc)
}

func (class *Class) implied() Methods {
	var methods Methods
	if class.Iterator {
		methods = append(methods, Method{Name: "__iter__", Func: ReturnSelf}, Method{Name: "__next__", Func: nativeNext})
	}
	if class.Generic {
		methods = append(methods, Method{Name: "__class_getitem__", Params: "item, /", Func: classGetItem, ClassMethod: true})
	}
	return methods
}

// ReturnSelf is the Func of methods such as __iter__ and __enter__.
func ReturnSelf(_ *Thread, self Value, _ Args) (Value, error) { return self, nil }

func classGetItem(t *Thread, class Value, args Args) (Value, error) {
	return t.Call(GenericAliasType.Value(), class, args[0])
}
