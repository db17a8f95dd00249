package object

// This file is the one way into a built-in. Its self and its Args are laid out on the stack of roots,
// by Open or by bind, and Invoke runs it on them.

import "slices"

// blankArgs is how many of a built-in's defaults Open copies in one move.
const blankArgs = 4

// Open pushes self, which suits b, and the Args for that many positional arguments. The caller puts
// the first named of those in place with SetArg, pushes the rest, and calls Invoke. If only Call can bind
// them, Open does nothing and named is -1.
func (b *Builtin) Open(t *Thread, self Value, given int) (named int) {
	s, base := &b.sig, len(t.roots)
	if uint(given-s.required) >= uint(s.counts) {
		return -1
	}
	if cap(t.roots)-base <= blankArgs {
		t.roots = slices.Grow(t.roots, 1+blankArgs)
	}
	window := (*[1 + blankArgs]Value)(t.roots[base : base+1+blankArgs])
	window[0], window[1], window[2] = self, s.blank[0], s.blank[1]
	if len(s.defaults) > 2 {
		window[3], window[4] = s.blank[2], s.blank[3]
	}
	t.roots = t.roots[:base+1+len(s.defaults)]
	return min(given, s.positional)
}

// SetArg sets an argument of the call that was opened at that height.
func (t *Thread) SetArg(height, i int, v Value) { t.roots[height+1+i] = v }

// Invoke runs b on the self and the Args that are above height, and drops them.
func (b *Builtin) Invoke(t *Thread, height int) (Value, error) {
	if t.Owe(1); t.nativeDepth >= t.nativeRoom || t.Overdrawn() {
		if err := t.enterCarefully(); err != nil {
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

func (t *Thread) enterCarefully() error {
	if t.nativeDepth >= t.nativeRoom && !t.deepen() {
		return t.tooDeep(" while calling a Python object")
	}
	return t.Spend(0)
}

// Call calls b, which self suits, with arguments as Apply takes them.
func (b *Builtin) Call(t *Thread, self Value, args []Value, names []string) (Value, error) {
	height := len(t.roots)
	if b.sig.ignores {
		t.Push(self)
		return b.Invoke(t, height)
	}
	if len(names) == 0 {
		if named := b.Open(t, self, len(args)); named >= 0 {
			for i, v := range args[:named] {
				t.SetArg(height, i, v)
			}
			t.pushFew(args[named:])
			return b.Invoke(t, height)
		}
	}
	t.Push(self)
	if err := b.bind(t, self, args, names); err != nil {
		t.Drop(height)
		return Value{}, err
	}
	return b.Invoke(t, height)
}
