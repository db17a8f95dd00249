package object

// A Caller is a native object that can be called without looking up __call__. The last
// len(names) of args are keyword arguments; first, if present, comes before them all.
// Its Class lists CallMethod as well.
type Caller interface {
	Call(t *Thread, first Value, args, names []Value) (Value, error)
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
	t.Push(fn)
	for _, name := range names {
		t.Push(t.Runtime.Intern(name))
	}
	v, err := t.Apply(fn, Value{}, t.roots[base:base+len(args)], t.Above(base+len(args)+1))
	t.roots = append(t.roots[:base], v)
	return v, err
}

const maxUnchargedArgs = 16

// CallDict is Call with the keyword arguments in kwargs, which may be the zero Value.
func (t *Thread) CallDict(fn Value, args []Value, kwargs Value) (Value, error) {
	base := len(t.roots)
	t.Push(fn)
	t.Push(kwargs)
	args, names, err := t.Flatten(args, kwargs)
	if err != nil {
		return Value{}, err
	}
	v, err := t.Apply(fn, Value{}, args, names)
	t.roots = append(t.roots[:base], v)
	return v, err
}

// PushKeywords adds kwargs to the arguments that are above height, and returns them all as Apply takes them.
func (t *Thread) PushKeywords(height int, kwargs *Dict) (args, names []Value, err error) {
	n := kwargs.Len()
	if err := t.reserveRoots(2 * n); err != nil {
		return nil, nil, err
	}
	start := len(t.roots)
	t.roots = t.roots[:start+2*n]
	values, names, at := t.roots[start:start+n], t.Above(start+n), -1
	for i := range values {
		at = kwargs.Next(at + 1)
		if values[i], names[i] = kwargs.entries[at].Value, kwargs.entries[at].Key; names[i].h.kind != KindStr {
			t.Drop(start)
			return nil, nil, t.Raise(TypeError, "keywords must be strings")
		}
	}
	return t.roots[height : start+n], names, t.Spend(at / 4)
}

// CallMethod calls the method of that name. The result is rooted as by Call.
func (t *Thread) CallMethod(self Value, name string, args ...Value) (Value, error) {
	base := len(t.roots)
	t.Push(self) // The lookup can run Python too.
	if err := t.PushAll(args); err != nil {
		return Value{}, err
	}
	v, first, err := t.follow(t.loadRoute(self.h, name, t.hashText(name)), self, name)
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
// arguments, whose names are strs, and first, if present, comes before them all. The caller has rooted
// everything, and the result is not rooted.
func (t *Thread) Apply(fn, first Value, args, names []Value) (Value, error) {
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

func (t *Thread) callThroughType(fn Value, args, names []Value) (Value, error) {
	if b := fn.Bound(); b != nil {
		return t.Apply(b.Func, b.Self, args, names)
	}
	if fn.h.typ == TypeType {
		return fn.Class().Instantiate(t, args, names)
	}
	call := t.Special(fn.h.typ, SlotCall)
	switch {
	case call.Absent():
		return Value{}, t.notCallable(fn)
	case isFrom(call, TypeType) && fn.h.kind == KindType:
		return fn.Class().Instantiate(t, args, names)
	}
	return t.applySpecial(call, fn, args, names)
}

func (t *Thread) callPrepended(fn, first Value, args, names []Value) (Value, error) {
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
		if name := v.Module().Name(t); name != "" {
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
func (t *Thread) Flatten(args []Value, kwargs Value) (flat, names []Value, err error) {
	base := len(t.roots)
	if err := t.PushAll(args); err != nil || kwargs.Absent() {
		return t.Above(base), nil, err
	}
	return t.PushKeywords(base, kwargs.Dict())
}

// isFrom reports whether method is one of owner's own built-in methods.
func isFrom(method Value, owner *Type) bool {
	return method.h != nil && method.h.kind == KindBuiltin && method.Builtin().Owner == owner
}

// Inherited reports whether typ takes a special method from the built-in type owner.
func (typ *Type) Inherited(t *Thread, slot Slot, owner *Type) bool {
	method := t.Special(typ, slot)
	return isFrom(method, owner) && method.Builtin().special == slot+1
}
