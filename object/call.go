package object

// A Caller is a native object that can be called without looking up __call__. The last
// len(names) of args are keyword arguments; first, if present, comes before them all.
// Its Class lists CallMethod as well.
type Caller interface {
	Call(t *Thread, first Value, args []Value, names []string) (Value, error)
}

// Call calls fn. The result is rooted until the running built-in returns.
func (t *Thread) Call(fn Value, args ...Value) (Value, error) { return t.CallNamed(fn, args, nil) }

// CallNamed is Call where the last len(names) of args are keyword arguments.
func (t *Thread) CallNamed(fn Value, args []Value, names []string) (Value, error) {
	base := len(t.roots)
	if len(args) > maxUnchargedArgs {
		if err := t.PushAll(args); err != nil {
			return Value{}, err
		}
	} else {
		t.pushFew(args)
	}
	t.roots = append(t.roots, fn)
	v, err := t.Apply(fn, Value{}, t.roots[base:base+len(args)], names)
	t.roots = append(t.roots[:base], v)
	return v, err
}

const maxUnchargedArgs = 16

// CallDict is Call with the keyword arguments in kwargs, which may be the zero Value.
func (t *Thread) CallDict(fn Value, args []Value, kwargs Value) (Value, error) {
	if kwargs.Absent() {
		return t.CallNamed(fn, args, nil)
	}
	base := len(t.roots)
	t.Push(fn)
	t.Push(kwargs)
	if err := t.PushAll(args); err != nil {
		return Value{}, err
	}
	names, err := t.PushKeywords(kwargs.Dict())
	if err != nil {
		return Value{}, err
	}
	v, err := t.Apply(fn, Value{}, t.Above(base+2), names)
	t.roots = append(t.roots[:base], v)
	return v, err
}

// PushKeywords pushes the values of kwargs, and returns their names.
func (t *Thread) PushKeywords(kwargs *Dict) ([]string, error) {
	if err := t.Grow(2 * kwargs.Len() * ValueBytes); err != nil {
		return nil, err
	}
	names := make([]string, 0, kwargs.Len())
	for key, v := range kwargs.All() {
		if key.Str() == nil {
			return nil, t.Raise(TypeError, "keywords must be strings")
		}
		names = append(names, key.Str().s)
		t.Push(v)
	}
	return names, nil
}

// CallMethod calls the method of that name. The result is rooted as by Call.
func (t *Thread) CallMethod(self Value, name string, args ...Value) (Value, error) {
	base := len(t.roots)
	t.Push(self) // The lookup can run Python too.
	if err := t.PushAll(args); err != nil {
		return Value{}, err
	}
	v, first, err := t.follow(t.loadRoute(self.h, name), self, name)
	if v.Absent() || err != nil {
		t.Drop(base)
		return Value{}, t.explainAttr(err, self, name)
	}
	t.Push(v)
	v, err = t.Apply(v, first, t.roots[base+1:base+1+len(args)], nil)
	t.roots = append(t.roots[:base], v)
	return v, err
}

// Apply is the call that the others rest on. The last len(names) of args are keyword
// arguments, and first, if present, comes before them all. The caller has rooted
// everything, and the result is not rooted.
func (t *Thread) Apply(fn, first Value, args []Value, names []string) (Value, error) {
	switch fn.h.kind {
	case KindBuiltin:
		return fn.Builtin().apply(t, first, args, names)
	case KindNative:
		if fn.h.typ == FunctionType && len(names) == 0 {
			return t.Runtime.CallFunction(fn, first, args)
		}
		if caller, ok := fn.Native().(Caller); ok && fn.h.typ.shared {
			return caller.Call(t, first, args, names)
		}
	case KindBound:
		if b := fn.Bound(); first.Absent() && b.Func.h.kind != KindBound {
			return t.Apply(b.Func, b.Self, args, names)
		}
	default:
	}
	if first.Present() {
		return t.callPrepended(fn, first, args, names)
	}
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	var v Value
	var err error
	if t.collectDue { // A built-in's loop may make garbage for ever, and reach no other safe point.
		err = t.collectIfDue()
	}
	if err == nil {
		v, err = t.callThroughType(fn, args, names)
	}
	t.Leave()
	return v, err
}

func (t *Thread) callThroughType(fn Value, args []Value, names []string) (Value, error) {
	if b := fn.Bound(); b != nil {
		return t.Apply(b.Func, b.Self, args, names)
	}
	if fn.h.typ == TypeType {
		return t.Instantiate(fn.Class(), args, names)
	}
	call := t.Special(fn.h.typ, SlotCall)
	switch {
	case call.Absent():
		return Value{}, t.notCallable(fn)
	case isFrom(call, TypeType) && fn.h.kind == KindType:
		return t.Instantiate(fn.Class(), args, names)
	}
	return t.applySpecial(call, fn, args, names)
}

func (t *Thread) callPrepended(fn, first Value, args []Value, names []string) (Value, error) {
	base := len(t.roots)
	t.Push(first)
	if err := t.PushAll(args); err != nil {
		t.Drop(base)
		return Value{}, err
	}
	v, err := t.Apply(fn, Value{}, t.Above(base), names)
	t.Drop(base)
	return v, err
}

func (t *Thread) notCallable(v Value) error {
	if v.h.kind == KindModule {
		if name := t.ModuleNameOf(v.Module()); name != "" {
			if inner := v.Module().Dict(t).GetStr(t, name); inner.Present() && t.Callable(inner) {
				return t.Raise(TypeError, "'module' object is not callable. Did you mean: '%s.%[1]s(...)'?", name)
			}
		}
	}
	return t.Raise(TypeError, "'%s' object is not callable", v.TypeName())
}

// Callable reports whether v can be called.
func (t *Thread) Callable(v Value) bool { return t.Special(v.h.typ, SlotCall).Present() }

// CallerMethod returns the __call__ of a type whose struct is a Caller.
func CallerMethod() Method {
	return Method{Name: "__call__", Params: "*args, **kwargs", Func: func(t *Thread, self Value, args Args) (Value, error) {
		flat, names, err := t.Flatten(args[1:], args[0])
		if err != nil {
			return Value{}, err
		}
		return self.Native().(Caller).Call(t, Value{}, flat, names)
	}}
}

// Flatten pushes args and the values of kwargs, which may be the zero Value, in the form
// that Apply takes.
func (t *Thread) Flatten(args []Value, kwargs Value) (flat []Value, names []string, err error) {
	if kwargs.Absent() {
		return args, nil, nil
	}
	base := len(t.roots)
	if err := t.PushAll(args); err != nil {
		return nil, nil, err
	}
	names, err = t.PushKeywords(kwargs.Dict())
	return t.Above(base), names, err
}

// isFrom reports whether method is one of owner's own built-in methods.
func isFrom(method Value, owner *Type) bool {
	return method.h != nil && method.h.kind == KindBuiltin && method.Builtin().Owner == owner
}

// Inherited reports whether typ takes a special method from the built-in type owner.
func (t *Thread) Inherited(typ *Type, slot Slot, owner *Type) bool {
	method := t.Special(typ, slot)
	return isFrom(method, owner) && method.Builtin().special == slot+1
}
