package gopy_test

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

func TestRefusedHierarchiesChangeNothing(t *testing.T) {
	const classes = `
hook = None
class Meta(type):
    def mro(cls):
        global hook
        once, hook = hook, None
        return once and once(cls) or type.mro(cls)
class A: pass
class B: pass
class C(A, metaclass=Meta): pass
class D(C): pass
class Bare: __slots__ = ()
class Other: __slots__ = ()
class Lean(Bare): __slots__ = ()
class Slotted: __slots__ = 'x',
def shape(): return [(c.__base__, c.__bases__, c.__mro__) for c in (A, B, C, D, Lean)], [c.__subclasses__() for c in (A, B, C)]
before = shape()`
	for change, want := range map[string]string{
		"hook = lambda c: setattr(c, '__bases__', (A,)); C.__bases__ = B,":          "TypeError: gopy does not allow assigning __bases__ from the mro() that is settling them",
		"hook = lambda c: setattr(B, '__bases__', (C,)); C.__bases__ = B,":          "TypeError: gopy does not allow assigning __bases__ from the mro() that is settling them",
		"hook = lambda c: setattr(c, '__bases__', (B,)); Meta('E', (A,), {})":       "TypeError: gopy does not allow assigning __bases__ from the mro() that is settling them",
		"hook = lambda c: Meta('E', (c,), {}) and None; C.__bases__ = B,":           "TypeError: gopy does not allow making a subclass of 'C' from the mro() that is settling its bases",
		"hook = lambda c: Meta('F', (c,), {}); Meta('E', (), {})":                   "TypeError: Cannot extend an incomplete type 'E'",
		"hook = lambda c: setattr(C(), '__class__', c); Meta('E', (A,), {})":        "TypeError: __class__ assignment: 'E' is an incomplete type",
		"hook = lambda c: [c]; C.__bases__ = B,":                                    "TypeError: mro() left out the built-in base 'object', which gopy does not allow",
		"hook = lambda c: [c, object]; Meta('E', (list,), {})":                      "TypeError: mro() left out the built-in base 'list', which gopy does not allow",
		"hook = lambda c: [c, int, object]; C.__bases__ = B,":                       "TypeError: mro() returned base with unsuitable layout ('int')",
		"hook = lambda c: [c, Slotted, object]; C.__bases__ = B,":                   "TypeError: mro() returned base with unsuitable layout ('Slotted')",
		"hook = lambda c: [c, 1, object]; C.__bases__ = B,":                         "TypeError: mro() returned a non-class ('int')",
		"hook = lambda c: [c] * 5000 + [object]; C.__bases__ = B,":                  "MemoryError: class exceeds the limit of 4096 ancestors",
		"Lean.__bases__ = Other, B":                                                 "TypeError: __bases__ assignment: instances of 'Lean' have no __dict__ for 'B', and gopy does not add one",
		"A.__bases__ = D,":                                                          "TypeError: a __bases__ item causes an inheritance cycle",
		"hook = lambda c: globals().update(hook=lambda c: 1 / 0); C.__bases__ = B,": "ZeroDivisionError: division by zero",
		"hook = lambda c: sum(range(10**9)); C.__bases__ = B,":                      "step limit of 100000 exceeded",
	} {
		s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxSteps: 100_000}})
		execute(t, s, classes)
		_, err := s.Exec(t.Context(), change)
		assert.EqualError(t, err, want, change)
		assert.Equal(t, true, evaluate(t, s, "shape() == before"), change)
		execute(t, s, "D.__bases__ = B,\nassert D.__mro__ == (D, B, object)")
	}
}

// This is no scenario, since it crashes CPython.
func TestAnAdoptedClassBringsItsDict(t *testing.T) {
	s := newSession(t, gopy.Config{})
	execute(t, s, "class Guest: pass")
	for _, order := range []string{"cls, Guest", "Guest, cls"} {
		execute(t, s, "class Meta(type):\n  def mro(cls): return "+order+", object\nclass C(metaclass=Meta): __slots__ = ()\nc = C(); c.a = 1")
		assert.Equal(t, map[string]any{"a": int64(1)}, evaluate(t, s, "c.__dict__"), order)
	}
}

func TestRandomHierarchiesStaySound(t *testing.T) {
	source, err := os.ReadFile("testdata/hierarchies.py")
	require.NoError(t, err)
	program, err := gopy.Compile("hierarchies.py", source)
	require.NoError(t, err)
	accepted := map[any]bool{}
	for seed := range longtest.Seeds(t, 40) {
		s := gopy.NewSession(gopy.Config{Seed: new(int64(seed)), Limits: sandbox.Limits{MaxSteps: 20_000_000}})
		_, err := s.Run(t.Context(), program)
		require.NoError(t, err)
		result, err := s.Call(t.Context(), "run", seed)
		if raised, ok := errors.AsType[*gopy.Exception](err); ok {
			t.Log(raised.Traceback)
		} else if crash, ok := errors.AsType[*gopy.InternalError](err); ok {
			t.Log(crash.Stack)
		}
		require.NoError(t, err)
		require.NoError(t, s.Close(t.Context()))
		for _, kind := range result.Value.([]any) {
			accepted[kind] = true
		}
	}
	assert.Equal(t, map[any]bool{"__bases__": true, "__class__": true}, accepted)
}
