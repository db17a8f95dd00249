package object

import "strings"

type role uint8

const (
	roleFunction role = iota
	roleMethod
	roleClassMethod
	roleNew
	roleGetter
	roleMember
)

func (m *Method) role() role {
	switch {
	case m.ClassMethod:
		return roleClassMethod
	case m.Static:
		return roleFunction
	}
	return roleMethod
}

// A Builtin is a function, a method or an attribute descriptor that is written in Go.
type Builtin struct {
	Header
	Name   string
	Module string // For a module's function.
	Owner  *Type  // Nil for a module's function.
	Doc    string
	// Iterates is Method.Iterates.
	Iterates IteratorUse
	OfHost   bool // See NewHostFunction.

	role    role
	special Slot // See slotNamed.
	fn      Func `heap:"shared"`
	params  string
	sig     signature `heap:"shared"`
	getter  *Getter   `heap:"shared"`
	slot    int       // For a member: its index among the instance's values.
}

func newBuiltin(m *Method, owner *Type, r role) *Builtin {
	typ, special := BuiltinFunctionType, slotNamed(m.Name)
	switch {
	case r == roleNew:
		special = SlotNew + 1
	case r == roleMethod && special != 0 && (special - 1).isWrapped():
		typ = WrapperDescriptorType
	case r == roleMethod:
		typ = MethodDescriptorType
	case r == roleClassMethod:
		typ = ClassMethodDescriptorType
	}
	return &Builtin{
		Header: Header{typ: typ, kind: KindBuiltin, shared: true},
		Name:   m.Name, Owner: owner, Doc: m.Doc, Iterates: m.Iterates,
		role: r, special: special, fn: m.Func, params: m.Params, sig: parseSignature(m.Params),
	}
}

func newGetter(g *Getter, owner *Type) *Builtin {
	h := Header{typ: GetSetDescriptorType, kind: KindBuiltin, shared: owner.shared}
	return &Builtin{Header: h, Name: g.Name, Owner: owner, role: roleGetter, getter: g}
}

func newMember(name string, owner *Type, slot int) *Builtin {
	h := Header{typ: MemberDescriptorType, kind: KindBuiltin, shared: owner.shared}
	return &Builtin{Header: h, Name: name, Owner: owner, role: roleMember, slot: slot}
}

// NewFunction returns a built-in function that belongs to this run. The census does not
// see into m.Func, so it must not be the only holder of any value; use Bind for that.
func (t *Thread) NewFunction(m Method) *Builtin {
	b := newBuiltin(&m, nil, roleFunction)
	b.shared = false
	t.Account(3 * smallBytes)
	return b
}

// QualName returns __qualname__.
func (b *Builtin) QualName() string {
	if b.Owner == nil {
		return b.Name
	}
	return b.Owner.QualName + "." + b.Name
}

// TextSignature returns __text_signature__, or "" if there is none.
func (b *Builtin) TextSignature() string {
	if b.fn == nil {
		return ""
	}
	first := "$self"
	switch b.role {
	case roleNew:
		return "($type, *args, **kwargs)"
	case roleClassMethod:
		first = "$type"
	case roleFunction:
		first = "$module"
	}
	if b.sig.posOnly == 0 {
		first += ", /"
	}
	return "(" + strings.TrimSuffix(first+", "+b.Params(), ", ") + ")"
}

// Params returns the parameter list, without self, as a text signature spells it.
func (b *Builtin) Params() string {
	if b.sig.ignores {
		return "*args, **kwargs"
	}
	return strings.ReplaceAll(b.params, "=?", "=<unrepresentable>")
}

// shortName is the name in most messages about arguments.
func (b *Builtin) shortName() string {
	if b.Owner != nil && (b.role == roleNew || b.Name == "__init__") {
		return b.Owner.Name
	}
	return b.Name
}

// callName is the name in the other messages about arguments.
func (b *Builtin) callName() string {
	switch {
	case b.shortName() != b.Name:
		return b.shortName()
	case b.typ == WrapperDescriptorType:
		return "wrapper " + b.Name
	case b.Owner == nil && b.Module != "builtins" && b.Module != "":
		return b.Module + "." + b.Name
	}
	return b.QualName()
}

// IsFunction reports whether b can be called, and takes no self.
func (b *Builtin) IsFunction() bool { return b.role == roleFunction }

// Suits reports whether b is a method that can be called on self or, if that is absent, a function.
func (b *Builtin) Suits(self Value) bool {
	if self.Absent() {
		return b.IsFunction()
	}
	return b.role == roleMethod && self.IsA(b.Owner)
}

// apply calls b with first, if it is present, before args.
func (b *Builtin) apply(t *Thread, first Value, args, names []Value) (Value, error) {
	switch {
	case b.fn == nil:
		return Value{}, t.notCallable(b.Value())
	case b.role == roleFunction && first.Present():
		return t.callPrepended(b.Value(), first, args, names)
	case b.role == roleFunction:
		return b.Call(t, Value{}, args, names)
	case first.Absent() && len(args) == len(names):
		return Value{}, b.needsSelf(t)
	case first.Absent():
		first, args = args[0], args[1:]
	}
	if b.role != roleMethod || first.h.typ != b.Owner {
		if err := b.checkSelf(t, first); err != nil {
			return Value{}, err
		}
	}
	return b.Call(t, first, args, names)
}

func (b *Builtin) needsSelf(t *Thread) error {
	switch {
	case b.role == roleNew:
		return t.Raise(TypeError, "%s.__new__(): not enough arguments", b.Owner.FullName)
	case b.typ == MethodDescriptorType:
		return t.Raise(TypeError, "unbound method %s() needs an argument", b.QualName())
	}
	return t.Raise(TypeError, "descriptor '%s' of '%s' object needs an argument", b.Name, b.Owner.FullName)
}

func (b *Builtin) checkSelf(t *Thread, self Value) error {
	owner := b.Owner.FullName
	switch class := self.Class(); {
	case b.role == roleNew:
		return b.checkNew(t, self)
	case b.role == roleClassMethod && class == nil:
		return t.Raise(TypeError, "descriptor '%s' for type '%s' needs a type, not a '%s' as arg 2", b.Name, owner, self.TypeName())
	case b.role == roleClassMethod && !class.Inherits(b.Owner):
		return t.Raise(TypeError, "descriptor '%s' requires a subtype of '%s' but received '%s'", b.Name, owner, class.FullName)
	case b.role == roleClassMethod || self.IsA(b.Owner):
		return nil
	case b.typ == WrapperDescriptorType:
		return t.Raise(TypeError, "descriptor '%s' requires a '%s' object but received a '%s'", b.Name, owner, self.TypeName())
	}
	return t.Raise(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", b.Name, owner, self.TypeName())
}

// checkNew makes sure that an instance of class gets the Go struct that its methods expect.
func (b *Builtin) checkNew(t *Thread, self Value) error {
	owner, class := b.Owner.FullName, self.Class()
	switch {
	case class == b.Owner:
		return nil
	case class == nil:
		return t.Raise(TypeError, "%s.__new__(X): X is not a type object (%s)", owner, self.TypeName())
	case !class.Inherits(b.Owner):
		return t.Raise(TypeError, "%s.__new__(%s): %[2]s is not a subtype of %[1]s", owner, class.FullName)
	}
	base := class.BuiltinBase()
	if base.layout == b.Owner.layout || t.Special(base, SlotNew) == b.Value() && b.Owner != ObjectType ||
		b.Owner.Inherits(BaseException) {
		return nil
	}
	if t.Special(base, SlotNew) == b.Value() {
		return t.Raise(TypeError, "cannot create '%s' instances", class.FullName)
	}
	return t.Raise(TypeError, "%s.__new__(%s) is not safe, use %s.__new__()", owner, class.FullName, base.FullName)
}

// A Bound is a callable together with its first argument.
type Bound struct {
	Header
	Func, Self Value
}

// Bind returns a method object that calls fn with self first.
func (t *Thread) Bind(fn, self Value) Value { return t.newBound(MethodType, fn, self) }

// BindMethod binds a function, or a built-in method that suits self.
func (t *Thread) BindMethod(method, self Value) Value {
	switch method.h.typ {
	case FunctionType:
		return t.newBound(MethodType, method, self)
	case WrapperDescriptorType:
		return t.newBound(MethodWrapperType, method, self)
	}
	return t.newBound(BuiltinFunctionType, method, self)
}

func (t *Thread) newBound(typ *Type, fn, self Value) Value {
	t.Account(smallBytes)
	return (&Bound{Header{typ: typ, kind: KindBound}, fn, self}).Value()
}

// Get is b.__get__; instance is absent for access on the class.
func (b *Builtin) Get(t *Thread, instance Value, class *Type) (Value, error) {
	switch {
	case b.role == roleFunction || b.role == roleNew:
		return b.Value(), nil
	case b.role == roleClassMethod:
		return t.newBound(BuiltinFunctionType, b.Value(), class.Value()), b.checkSelf(t, class.Value())
	case instance.Absent() && b.role == roleGetter && b.getter.Constant:
		defer t.Release(t.Mark())
		return b.getter.Get(t, class.Value())
	case instance.Absent():
		return b.Value(), nil
	case !instance.IsA(b.Owner):
		return Value{}, b.checkSelf(t, instance)
	case b.role == roleGetter:
		return b.read(t, instance)
	case b.role == roleMember:
		v := instance.h.attrs().values[b.slot]
		if v.Absent() && !b.Owner.shared {
			return v, t.raiseAttribute(instance, b.Name, "'%s' object has no attribute '%s'", t.mainlessName(instance.h.typ), b.Name)
		}
		return v.Or(None), nil
	}
	return t.BindMethod(b.Value(), instance), nil
}

// read runs a getter on an instance of its owner.
func (b *Builtin) read(t *Thread, instance Value) (Value, error) {
	if t.Owe(1); t.mustLook() {
		if err := t.look(""); err != nil {
			return Value{}, err
		}
	}
	mark := t.Mark()
	t.Push(instance)
	t.nativeDepth++
	v, err := b.getter.Get(t, instance)
	t.nativeDepth--
	t.Release(mark)
	return v, err
}

func (t *Thread) mainlessName(typ *Type) string {
	return strings.TrimPrefix(typ.QualifiedName(t), "__main__.")
}

func (b *Builtin) isData() bool { return b.role >= roleGetter }

// Set is b.__set__ for an attribute descriptor, or b.__delete__ if v is absent.
func (b *Builtin) Set(t *Thread, instance, v Value) error {
	switch {
	case !instance.IsA(b.Owner):
		return b.checkSelf(t, instance)
	case b.role == roleMember:
		slot := &instance.h.attrs().values[b.slot]
		if v.Absent() && slot.Absent() && !b.Owner.shared {
			return t.Raise(AttributeError, "%s", b.Name)
		}
		*slot = v
		return nil
	case b.getter.Set == nil:
		return t.Raise(AttributeError, "attribute '%s' of '%s' objects is not writable", b.Name, b.Owner.FullName)
	case v.Absent() && !b.getter.Deletable:
		return t.Raise(TypeError, "cannot delete '%s' attribute of '%s' objects", b.Name, b.Owner.FullName)
	}
	if err := t.Enter(""); err != nil {
		return err
	}
	defer t.Leave()
	defer t.Release(t.Mark())
	t.Push(instance)
	t.Push(v)
	return b.getter.Set(t, instance, v)
}
