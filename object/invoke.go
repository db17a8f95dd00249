package object

// This file is the one way into a built-in. Its self and its arguments are pushed on the stack of roots,
// where they become its Args.

// bound, as a number of arguments, says that they are the Args already.
const bound = -1

// Invoke calls b with what is above height, and drops that: a self that suits b, and so many positional arguments.
func (b *Builtin) Invoke(t *Thread, height, given int) (Value, error) {
	if s := &b.sig; uint(given-s.required) < uint(s.counts) {
		for i := given; i < len(s.defaults); i++ {
			t.Push(s.defaults[i])
		}
	} else if given != bound && (given < s.positional || !b.gatherRest(t, height)) {
		v, err := b.callBinding(t, t.roots[height], t.Above(height+1), nil)
		t.Drop(height)
		return v, err
	}
	if t.Owe(1); t.mustLook() {
		if err := t.look(" while calling a Python object"); err != nil {
			t.Drop(height)
			return Value{}, err
		}
	}
	reserved := t.Reserved()
	t.nativeDepth++
	v, err := b.fn(t, t.roots[height], t.Above(height+1))
	t.nativeDepth--
	t.Release(Mark{height, reserved})
	return v, err
}

// gatherRest reports whether b takes *args, and if so puts the defaults of its keywords before them.
func (b *Builtin) gatherRest(t *Thread, height int) bool {
	s := &b.sig
	if !s.varArgs || s.needsKw {
		return false
	}
	if keywords := s.defaults[s.positional:]; len(keywords) > 0 {
		t.pushFew(keywords)
		rest := t.roots[height+1+s.positional:]
		for i := len(rest) - 1; i >= len(keywords); i-- {
			rest[i] = rest[i-len(keywords)]
		}
		copyFew(rest, keywords)
	}
	return true
}

// Call calls b, which self suits, with arguments as Apply takes them.
func (b *Builtin) Call(t *Thread, self Value, args, names []Value) (Value, error) {
	height := len(t.roots)
	switch {
	case b.sig.ignores:
		args = nil
	case len(names) > 0 || len(args) > maxUnchargedArgs:
		return b.callBinding(t, self, args, names)
	}
	t.Push(self)
	t.pushFew(args)
	return b.Invoke(t, height, len(args))
}

func (b *Builtin) callBinding(t *Thread, self Value, args, names []Value) (Value, error) {
	height := len(t.roots)
	t.Push(self)
	if err := b.bind(t, self, args, names); err != nil {
		t.Drop(height)
		return Value{}, err
	}
	return b.Invoke(t, height, bound)
}
