package object

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gopy/gopy/internal/budget"
)

// Flags are properties of a type.
type Flags uint16

// The flags. All but Subclassable and Abstract are inherited.
const (
	// Subclassable lets scripts inherit from the type.
	Subclassable Flags = 1 << iota
	// InstanceDict gives instances a __dict__.
	InstanceDict
	// WeakReferable lets scripts make weak references to instances.
	WeakReferable
	// MatchSelf makes a class pattern with one positional argument match the subject itself.
	MatchSelf
	// Abstract means that __abstractmethods__ is not empty.
	Abstract
	// MatchSequence makes instances match sequence patterns.
	MatchSequence
	// MatchMapping makes instances match mapping patterns.
	MatchMapping
	// SameLayout says that a built-in type needs no other Go struct than its base, so
	// that it can be combined with its base's other subclasses.
	SameLayout

	inheritedFlags = InstanceDict | WeakReferable | MatchSelf
)

// A Type is a Python type. Built-in types are shared between runs and frozen.
type Type struct {
	Header
	// Name is __name__, and FullName what error messages show: for a built-in type
	// outside builtins it starts with the module.
	Name, FullName, QualName string

	base    *Type
	bases   []*Type
	mro     []*Type
	layout  *Type // The nearest ancestor that changes how instances are stored.
	flags   Flags
	nslots  int                      // Values that each instance holds for __slots__ or built-in fields.
	fields  []string                 `heap:"fixed"` // The slots that this type adds.
	version uint64                   // See Type.Version.
	special atomic.Pointer[specials] `heap:"cache"`
	// The slotSets of overridden and defined, or 0 until they are asked for.
	overrides, ownSlots atomic.Uint64

	// For built-in types.
	module string
	class  atomic.Pointer[Class] `heap:"shared"`
	freeze sync.Once             `heap:"shared"`
	frozen *frozenAttrs          `heap:"shared"`

	// For classes that a script made.
	dict       *Dict
	nameStr    *Str    // See Type.NameValue.
	subclasses []*Type // Not roots.
	shapes     shapeTree
	adopted    bool // A custom mro() has named it, so it may be an ancestor of classes that are not below it.
}

type frozenAttrs struct {
	byName   map[string]Value
	names    []string
	whole    *Builtin    // See Type.Whole.
	name     Value       // A type's __name__.
	iterates IteratorUse // Of a type's New.
}

// typeType is filled in by TypeType's initialiser, which breaks the cycle between the two.
var typeType Type

// The types that the kernel itself needs.
var (
	ObjectType = NewType("object", Subclassable)
	TypeType   = typeType.define("type", Subclassable|WeakReferable, ObjectType)

	NoneType           = NewType("NoneType", 0, ObjectType)
	EllipsisType       = NewType("ellipsis", 0, ObjectType)
	NotImplementedType = NewType("NotImplementedType", 0, ObjectType)

	IntType       = NewType("int", Subclassable|MatchSelf, ObjectType)
	BoolType      = NewType("bool", 0, IntType)
	FloatType     = NewType("float", Subclassable|MatchSelf, ObjectType)
	ComplexType   = NewType("complex", Subclassable, ObjectType)
	StrType       = NewType("str", Subclassable|MatchSelf, ObjectType)
	BytesType     = NewType("bytes", Subclassable|MatchSelf, ObjectType)
	ByteArrayType = NewType("bytearray", Subclassable|MatchSelf, ObjectType)
	TupleType     = NewType("tuple", Subclassable|MatchSelf|MatchSequence, ObjectType)
	ListType      = NewType("list", Subclassable|MatchSelf|MatchSequence, ObjectType)
	DictType      = NewType("dict", Subclassable|MatchSelf|MatchMapping, ObjectType)
	SetType       = NewType("set", Subclassable|MatchSelf|WeakReferable, ObjectType)
	FrozenSetType = NewType("frozenset", Subclassable|MatchSelf|WeakReferable, ObjectType)
	RangeType     = NewType("range", MatchSequence, ObjectType)
	SliceType     = NewType("slice", 0, ObjectType)
	CellType      = NewType("cell", 0, ObjectType)
	ModuleType    = NewType("module", Subclassable|InstanceDict|WeakReferable, ObjectType)

	FunctionType              = NewType("function", InstanceDict|WeakReferable, ObjectType)
	MethodType                = NewType("method", WeakReferable, ObjectType)
	BuiltinFunctionType       = NewType("builtin_function_or_method", WeakReferable, ObjectType)
	MethodDescriptorType      = NewType("method_descriptor", 0, ObjectType)
	ClassMethodDescriptorType = NewType("classmethod_descriptor", 0, ObjectType)
	WrapperDescriptorType     = NewType("wrapper_descriptor", 0, ObjectType)
	MethodWrapperType         = NewType("method-wrapper", 0, ObjectType)
	GetSetDescriptorType      = NewType("getset_descriptor", 0, ObjectType)
	MemberDescriptorType      = NewType("member_descriptor", 0, ObjectType)
	PropertyType              = NewType("property", Subclassable, ObjectType)
	ClassMethodType           = NewType("classmethod", Subclassable|InstanceDict, ObjectType)
	StaticMethodType          = NewType("staticmethod", Subclassable|InstanceDict, ObjectType)
	SuperType                 = NewType("super", Subclassable, ObjectType)
	MappingProxyType          = NewType("mappingproxy", MatchMapping, ObjectType)
	GenericAliasType          = NewType("types.GenericAlias", Subclassable|WeakReferable, ObjectType)
	UnionType                 = NewType("types.UnionType", 0, ObjectType)
)

// NewType declares a built-in type, for a package-level variable. The name starts with
// the module, unless that is builtins. A Class gives the type its methods.
func NewType(name string, flags Flags, bases ...*Type) *Type {
	return new(Type).define(name, flags, bases...)
}

func (typ *Type) define(name string, flags Flags, bases ...*Type) *Type {
	typ.Header = Header{typ: &typeType, kind: KindType, shared: true}
	typ.version = unversioned + builtinVersions.Add(1)
	typ.FullName, typ.Name, typ.module = name, name, "builtins"
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		typ.module, typ.Name = name[:dot], name[dot+1:]
	}
	typ.QualName, typ.flags, typ.bases, typ.layout = typ.Name, flags&^SameLayout, bases, typ
	if len(bases) == 0 {
		typ.mro = []*Type{typ}
		return typ
	}
	typ.base = bases[0]
	typ.nslots = typ.base.nslots
	typ.mro, _, _ = linearize(typ, bases, ordersOf(bases, (*Type).MRO), budget.Unlimited{})
	typ.inheritFlags()
	if flags&SameLayout != 0 {
		typ.layout = typ.base.layout
	}
	return typ
}

// WithFields gives a built-in type that NewType has just returned attributes that are
// stored like __slots__, and read as None until they are set. See Header.Field.
func (typ *Type) WithFields(names ...string) *Type {
	typ.fields, typ.layout = names, typ
	typ.nslots += len(names)
	return typ
}

func (typ *Type) inheritFlags() {
	for _, base := range typ.mro { // A custom mro() need not put typ first.
		typ.flags |= base.flags & inheritedFlags
		if typ.flags&(MatchSequence|MatchMapping) == 0 {
			typ.flags |= base.flags & (MatchSequence | MatchMapping)
		}
	}
}

// Has reports whether the type has any of flags.
func (typ *Type) Has(flags Flags) bool { return typ.flags&flags != 0 }

// SetFlag sets or clears Abstract, MatchSequence or MatchMapping on a class that a
// script made. It does nothing to a built-in type.
func (typ *Type) SetFlag(flag Flags, on bool) {
	if typ.shared {
		return
	}
	typ.flags &^= flag
	if on {
		typ.flags |= flag
	}
}

// FieldCount returns the number of an instance's fields and __slots__.
func (typ *Type) FieldCount() int { return typ.nslots }

// Builtin reports whether the type is written in Go, and so frozen.
func (typ *Type) Builtin() bool { return typ.shared }

// Base returns __base__, which is nil for object.
func (typ *Type) Base() *Type { return typ.base }

// MRO returns the order in which attributes are looked up, which must not be changed.
func (typ *Type) MRO() []*Type { return typ.mro }

// Inherits reports whether other is in the type's MRO.
func (typ *Type) Inherits(other *Type) bool { return slices.Contains(typ.mro, other) }

// BuiltinBase returns the nearest built-in type along __base__.
func (typ *Type) BuiltinBase() *Type {
	for !typ.shared {
		typ = typ.base
	}
	return typ
}

// NameValue returns __name__.
func (typ *Type) NameValue(t *Thread) Value {
	if typ.shared {
		return typ.frozenAttrs().name
	}
	if typ.nameStr == nil || typ.nameStr.s != typ.Name {
		typ.nameStr = t.Str(typ.Name).Str()
	}
	return typ.nameStr.Value()
}

// ModuleName returns the type's __module__ if it is a str, and otherwise "".
func (typ *Type) ModuleName(t *Thread) string {
	if typ.shared {
		return typ.module
	}
	if v := typ.dict.GetStr(t, "__module__"); v.Present() && v.Str() != nil {
		return v.Str().s
	}
	return ""
}

// QualifiedName returns the type's __qualname__, after its module unless that is builtins.
func (typ *Type) QualifiedName(t *Thread) string {
	if module := typ.ModuleName(t); module != "" && module != "builtins" {
		return module + "." + typ.QualName
	}
	return typ.QualName
}

// OwnAttr returns the entry for name in the type's own __dict__, or the zero Value.
func (typ *Type) OwnAttr(t *Thread, name string) Value {
	if typ.shared {
		return typ.frozenAttrs().byName[name]
	}
	return typ.dict.GetStr(t, name)
}

// Dict returns the type's own attributes, to be read only. For a built-in type it
// is a copy, rooted as by NewDict.
func (typ *Type) Dict(t *Thread) (*Dict, error) {
	if !typ.shared {
		return typ.dict, nil
	}
	if d := t.builtinDicts[typ]; d != nil {
		t.Push(d.Value())
		return d, nil
	}
	attrs, d := typ.frozenAttrs(), t.NewDict()
	for _, name := range attrs.names {
		if err := d.SetStr(t, name, attrs.byName[name]); err != nil {
			return nil, err
		}
	}
	if t.builtinDicts == nil {
		t.builtinDicts = map[*Type]*Dict{}
	}
	t.builtinDicts[typ] = d
	return d, nil
}

// Subclasses returns the direct subclasses of typ that this run can see.
func (typ *Type) Subclasses(t *Thread) []*Type {
	if !typ.shared {
		return slices.Clone(typ.subclasses)
	}
	var found []*Type
	consider := func(c *Type) {
		if t.Owe(1); slices.Contains(c.bases, typ) {
			found = append(found, c)
		}
	}
	for _, class := range t.Library.core() {
		consider(class.Type)
	}
	for _, c := range t.classes {
		consider(c)
	}
	return found
}

func (typ *Type) trace(c *Census) {
	c.bytes += typeBytes + len(typ.Name) + len(typ.QualName) + typ.shapes.bytes +
		wordBytes*(1+cap(typ.mro)+len(typ.bases)+cap(typ.subclasses)+2*len(typ.fields))
	c.VisitDict(typ.dict)
	for _, ancestors := range [...][]*Type{typ.mro, typ.bases, {typ.base, typ.layout}} {
		c.work += len(ancestors)
		for _, ancestor := range ancestors {
			c.Visit(ancestor.Value())
		}
	}
	for _, name := range typ.fields {
		c.bytes += len(name)
	}
	// The cache can outlast an entry, since a script can reach the dict through __classdictcell__.
	if table := typ.special.Load(); table != nil {
		c.visitSlice(table[:])
	}
	c.VisitAll(typ.shapes.keys)
	if typ.nameStr != nil {
		c.Visit(typ.nameStr.Value())
	}
}
