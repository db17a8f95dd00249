package object

// NewHostFunction is NewFunction for a closure of the host's, which takes any arguments and which no fork has.
func (t *Thread) NewHostFunction(name string, fn Func) *Builtin {
	b := t.NewFunction(Method{Name: name, Params: "*args, **kwargs", Func: fn})
	b.OfHost = true
	return b
}

// Frozen implements Freezer.
func (b *Builtin) Frozen() {
	if name := b.Name; b.OfHost {
		b.fn = func(t *Thread, _ Value, _ Args) (Value, error) { return Value{}, t.Unbound(name) }
	}
}

// Forward makes a host function call callee, which the caller keeps alive.
func (b *Builtin) Forward(callee Value) {
	b.fn = func(t *Thread, _ Value, args Args) (Value, error) { return t.CallDict(callee, args[1:], args[0]) }
}

// Unbound returns the error for using something of a template's host that the fork's has not replaced.
func (t *Thread) Unbound(name string) error {
	return t.Raise(RuntimeError, "'%s' is not available: the template had it, and this fork's host has not given it", name)
}
