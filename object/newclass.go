package object

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// MetaclassFor returns the most derived of meta and the types of bases.
func (meta *Type) MetaclassFor(t *Thread, bases []Value) (*Type, error) {
	for _, base := range bases {
		switch other := base.h.typ; {
		case meta.Inherits(other):
		case other.Inherits(meta):
			meta = other
		default:
			return nil, t.Raise(TypeError, "metaclass conflict: the metaclass of a derived class must be "+
				"a (non-strict) subclass of the metaclasses of all its bases")
		}
		if err := t.Spend(1 + len(meta.mro)/16); err != nil {
			return nil, err
		}
	}
	return meta, nil
}

// NewClass is type.__new__ once the metaclass is settled. Keywords, which go to
// __init_subclass__, may be the zero Value.
func (t *Thread) NewClass(meta *Type, name string, bases []Value, namespace *Dict, keywords Value) (*Type, error) {
	if err := t.CheckTypeName(name); err != nil {
		return nil, err
	}
	if len(bases) > maxMRO {
		return nil, t.tooManyAncestors()
	}
	typ := &Type{Header: Header{typ: meta, mark: t.epoch, kind: KindType}, Name: name, FullName: name, QualName: name, version: unversioned, bases: []*Type{ObjectType}}
	if len(bases) > 0 {
		typ.bases = make([]*Type, len(bases))
	}
	for i, base := range bases {
		if typ.bases[i] = base.Class(); typ.bases[i] == nil {
			return nil, t.Raise(TypeError, "bases must be types")
		}
	}
	var err error
	if typ.base, err = t.bestBase(typ.bases); err != nil {
		return nil, err
	}
	typ.layout, typ.nslots, typ.flags = typ.base.layout, typ.base.nslots, Subclassable|WeakReferable&typ.base.flags
	typ.dict = t.NewDict()
	if err = typ.dict.Reserve(t, namespace.Len()+4); err == nil { // With room for what layOutClass adds.
		err = typ.dict.Merge(t, namespace)
	}
	if err != nil {
		return nil, err
	}
	t.Account(typeBytes + len(name))
	t.Push(typ.Value())
	cells := [...]Value{typ.dict.DeleteStr(t, classCells[0]), typ.dict.DeleteStr(t, classCells[1])}
	t.pushFew(cells[:])
	fillCells := func(typ *Type) error { return t.fillClassCells(typ, cells) }
	for _, step := range [...]func(*Type) error{t.fillClassDict, t.layOutClass, fillCells, t.computeMRO} {
		if err := step(typ); err != nil {
			return nil, err
		}
	}
	typ.inheritFlags()
	if typ.flags&InstanceDict != 0 {
		typ.shapes.root = &shape{}
	}
	typ.joinBases()
	if t.classes = append(t.classes, typ); len(t.classes)%budget.MinWatchGrowth == 0 {
		t.requestCollection()
	}
	if err := t.warnOfOddKeys(typ); err != nil {
		return nil, err
	}
	if err := t.announceNames(typ); err != nil {
		return nil, err
	}
	return typ, t.initSubclass(typ, keywords)
}

// CheckTypeName refuses what cannot be a class's __name__.
func (t *Thread) CheckTypeName(name string) error {
	if strings.Contains(name, "\x00") {
		return t.Raise(ValueError, "type name must not contain null characters")
	}
	if wtf8.IndexSurrogate(name) >= 0 {
		_, err := t.CallMethod(t.Str(name), "encode")
		return err
	}
	return t.SpendBytes(len(name))
}

func (t *Thread) fillClassDict(typ *Type) error {
	d := typ.dict
	set := func(name string, v Value) {
		key := t.Str(name)
		d.appendNew(t, key, key.Str().Hash(t), v)
	}
	if globals := t.Runtime.Globals(); globals != nil && d.GetStr(t, "__module__").Absent() {
		if module := globals.GetStr(t, "__name__"); module.Present() {
			set("__module__", module)
		}
	}
	if name := d.DeleteStr(t, "__qualname__"); name.Present() {
		if name.Str() == nil {
			return t.Raise(TypeError, "type __qualname__ must be a str, not %s", name.TypeName())
		}
		typ.QualName = name.Str().s
	}
	for _, implicit := range [...]struct {
		name    string
		wrapper *Type
	}{{"__new__", StaticMethodType}, {"__init_subclass__", ClassMethodType}, {"__class_getitem__", ClassMethodType}} {
		if i := d.IndexStr(t, implicit.name); i >= 0 && d.entries[i].Value.h.typ == FunctionType {
			wrapped, err := t.Call(implicit.wrapper.Value(), d.entries[i].Value)
			if err != nil {
				return err
			}
			if err := d.SetStr(t, implicit.name, wrapped); err != nil {
				return err
			}
		}
	}
	return nil
}

// layOutClass adds the descriptors for __slots__, __dict__ and __weakref__.
func (t *Thread) layOutClass(typ *Type) error {
	isMeta := typ.base.extendsLayout(TypeType)
	mayAdd := (InstanceDict | WeakReferable) &^ typ.base.flags
	if isMeta {
		mayAdd = 0
	}
	varSized := isMeta || slices.ContainsFunc([]*Type{IntType, TupleType, BytesType}, typ.base.extendsLayout)
	if varSized {
		mayAdd &^= WeakReferable
	}
	add := mayAdd
	if slots := typ.dict.GetStr(t, "__slots__"); slots.Present() {
		var err error
		if add, err = t.readSlots(typ, slots, mayAdd, varSized); err != nil {
			return err
		}
		for _, base := range typ.bases {
			add |= base.flags & mayAdd
		}
	}
	typ.flags |= add
	var err error
	addAttr := func(name string, v Value) {
		if err == nil && typ.dict.GetStr(t, name).Absent() {
			t.Account(3 * smallBytes)
			err = typ.dict.SetStr(t, name, v)
		}
	}
	for _, name := range typ.fields {
		addAttr(name, newMember(name, typ, typ.nslots).Value())
		typ.nslots++
		typ.layout = typ
		if err = cmp.Or(err, t.Spend(1)); err != nil {
			return err
		}
	}
	if add&InstanceDict != 0 {
		addAttr("__dict__", newGetter(dictGetter(), typ).Value())
	}
	if add&WeakReferable != 0 {
		addAttr("__weakref__", newGetter(&Getter{Name: "__weakref__", Get: firstWeakReference}, typ).Value())
	}
	addAttr("__doc__", None)
	if typ.dict.GetStr(t, "__eq__").Present() {
		addAttr("__hash__", None)
	}
	return err
}

func firstWeakReference(t *Thread, self Value) (Value, error) {
	list, err := t.ImportFrom("_weakref", "getweakrefs")
	if err == nil {
		list, err = t.Call(list, self)
	}
	if err != nil || list.List() == nil || len(list.List().Items) == 0 {
		return None, err
	}
	return list.List().Items[0], nil
}

// readSlots fills typ.fields, and returns which of __dict__ and __weakref__ are named.
func (t *Thread) readSlots(typ *Type, slots Value, mayAdd Flags, varSized bool) (add Flags, err error) {
	items := []Value{slots}
	if slots.Str() == nil {
		if items, err = t.Items(slots); err != nil {
			return 0, err
		}
	}
	if len(items) > 0 && varSized {
		return 0, t.Raise(TypeError, "nonempty __slots__ not supported for subtype of '%s'", typ.base.FullName)
	}
	for _, item := range items {
		if item.Str() == nil {
			return 0, t.Raise(TypeError, "__slots__ items must be strings, not '%s'", item.TypeName())
		}
		name := mangle(typ.Name, item.Str().s)
		switch valid, err := ucd.IsIdentifier(t, name); {
		case err != nil:
			return 0, err
		case !valid:
			return 0, t.Raise(TypeError, "__slots__ must be identifiers")
		case name == "__dict__" && mayAdd&^add&InstanceDict == 0:
			return 0, t.Raise(TypeError, "__dict__ slot disallowed: we already got one")
		case name == "__dict__":
			add |= InstanceDict
		case name == "__weakref__" && mayAdd&^add&WeakReferable == 0:
			return 0, t.Raise(TypeError, "__weakref__ slot disallowed: we already got one")
		case name == "__weakref__":
			add |= WeakReferable
		case typ.dict.GetStr(t, name).Present():
			return 0, t.Raise(ValueError, "'%s' in __slots__ conflicts with class variable", name)
		default:
			typ.fields = append(typ.fields, name)
		}
		if err := t.Grow(len(item.Str().s)); err != nil {
			return 0, err
		}
	}
	return add, budget.Sort(t, typ.fields, strings.Compare)
}

// mangle returns a private name as it is stored for the class.
func mangle(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

var classCells = [...]string{"__classcell__", "__classdictcell__"}

func (t *Thread) fillClassCells(typ *Type, cells [len(classCells)]Value) error {
	for i, v := range cells {
		if v.Absent() {
			continue
		}
		if v.Cell() == nil {
			return t.Raise(TypeError, "%s must be a nonlocal cell, not <class '%s'>", classCells[i], v.TypeName())
		}
		if v.Cell().Content = typ.Value(); i == 1 {
			v.Cell().Content = typ.dict.Value()
		}
	}
	return nil
}

func (t *Thread) warnOfOddKeys(typ *Type) error {
	for key := range typ.dict.All() {
		if key.Str() == nil {
			return t.Warn(RuntimeWarning, "non-string key in the __dict__ of class %s", typ.Name)
		}
	}
	return nil
}

func (t *Thread) announceNames(typ *Type) error {
	defer t.Release(t.Mark())
	base := t.Height()
	if err := t.Charge(2 * typ.dict.Len() * ValueBytes); err != nil {
		return err
	}
	for key, v := range typ.dict.All() { // A hook may change the dict.
		if v.h.typ != FunctionType && v.h.typ != StrType {
			t.roots = append(t.roots, key, v)
		}
	}
	for entries := t.Above(base); len(entries) > 0; entries = entries[2:] {
		key, v := entries[0], entries[1]
		if _, err := t.CallOptional(v, "__set_name__", typ.Value(), key); err != nil {
			if shown, reprErr := t.Repr(key); reprErr == nil {
				t.AddNote(err, "Error calling __set_name__ on '%s' instance %s in '%s'", v.TypeName(), shown, typ.Name)
			}
			return err
		}
	}
	return nil
}

func (t *Thread) initSubclass(typ *Type, keywords Value) error {
	hook := typ.LookupAfter(t, typ, "__init_subclass__")
	if hook.Absent() {
		return nil
	}
	hook, err := t.BindDescriptor(hook, Value{}, typ)
	if err == nil {
		_, err = t.CallDict(hook, nil, keywords)
	}
	return err
}
