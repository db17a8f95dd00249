package eval

import (
	"github.com/gopy/gopy/object"
)

// The types of generators and their awaitables.
var (
	GeneratorType        = object.NewType("generator", object.WeakReferable, object.ObjectType)
	CoroutineType        = object.NewType("coroutine", object.WeakReferable, object.ObjectType)
	AsyncGeneratorType   = object.NewType("async_generator", object.WeakReferable, object.ObjectType)
	coroutineWrapperType = object.NewType("coroutine_wrapper", 0, object.ObjectType)
	asendType            = object.NewType("async_generator_asend", 0, object.ObjectType)
	athrowType           = object.NewType("async_generator_athrow", 0, object.ObjectType)
)

func generatorClasses() []*object.Class {
	throwParams := "typ, val=?, tb=?, /"
	driven := func(more ...object.Method) object.Methods {
		return append(object.Methods{
			{Name: "close", Func: resumerClose},
			{Name: "send", Params: "value, /", Func: resumerSend},
			{Name: "throw", Params: throwParams, Func: resumerThrow},
		}, more...)
	}
	repr := object.Method{Name: "__repr__", Func: generatorRepr}
	iter := object.Method{Name: "__iter__", Func: object.ReturnSelf}
	next := object.Method{Name: "__next__", Func: resumerNext, Doc: "Implement next(self)."}
	await := object.Method{Name: "__await__", Func: object.ReturnSelf}
	return []*object.Class{
		{Type: GeneratorType, Hidden: true, Generic: true, Iterator: true, Methods: driven(repr, next), Getters: generatorGetters("gi_", "gi_yieldfrom")},
		{
			Type: CoroutineType, Hidden: true, Generic: true,
			Methods: driven(repr, object.Method{Name: "__await__", Func: coroutineAwait}),
			Getters: append(generatorGetters("cr_", "cr_await"), fixed("cr_origin", object.None)),
		},
		{Type: AsyncGeneratorType, Hidden: true, Generic: true, Getters: generatorGetters("ag_", "ag_await"), Methods: object.Methods{
			repr,
			{Name: "__aiter__", Func: object.ReturnSelf},
			{Name: "__anext__", Func: asyncGeneratorSend},
			{Name: "aclose", Func: asyncGeneratorThrow},
			{Name: "asend", Params: "value, /", Func: asyncGeneratorSend},
			{Name: "athrow", Params: throwParams, Func: asyncGeneratorThrow},
		}},
		{Type: coroutineWrapperType, Hidden: true, Methods: driven(iter, next)},
		{Type: asendType, Hidden: true, Methods: driven(iter, next, await)},
		{Type: athrowType, Hidden: true, Methods: driven(iter, next, await)},
	}
}

// getter declares a read-only attribute of the native struct T.
func getter[T any](name string, get func(t *object.Thread, self *T) Value) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self Value) (Value, error) {
		return get(t, object.As[T](self)).Or(object.None), nil
	}}
}

func fixed(name string, v Value) object.Getter {
	return object.Getter{Name: name, Get: func(*object.Thread, Value) (Value, error) { return v, nil }}
}

// textAttr declares an attribute that a script may set to any str.
func textAttr[T any](name string, field func(*T) *Value, initial func(*T) string) object.Getter {
	g := getter(name, func(t *object.Thread, self *T) Value {
		if field(self).Absent() {
			*field(self) = t.Str(initial(self))
		}
		return *field(self)
	})
	g.Deletable = true
	g.Set = func(t *object.Thread, self, v Value) error {
		if v.Absent() || v.Str() == nil {
			return t.Raise(object.TypeError, "%s must be set to a string object", name)
		}
		*field(object.As[T](self)) = v
		return nil
	}
	return g
}

func generatorGetters(prefix, delegate string) object.Getters {
	return object.Getters{
		textAttr("__name__", func(g *Generator) *Value { return &g.more().name }, (*Generator).name),
		textAttr("__qualname__", func(g *Generator) *Value { return &g.more().qualName }, (*Generator).qualName),
		getter(delegate, func(_ *object.Thread, g *Generator) Value {
			if g.state != stateSuspended {
				return object.None
			}
			g.frame.loseSight(theDelegate)
			return g.frame.delegate
		}),
		getter(prefix+"code", func(_ *object.Thread, g *Generator) Value { return g.frame.code.Value() }),
		getter(prefix+"frame", func(_ *object.Thread, g *Generator) Value {
			if g.state == stateFinished {
				return object.None
			}
			return g.frame.escape().Value()
		}),
		getter(prefix+"running", func(_ *object.Thread, g *Generator) Value {
			return object.Bool(g.state == stateRunning || g.details != nil && g.details.busy)
		}),
		getter(prefix+"suspended", func(_ *object.Thread, g *Generator) Value { return object.Bool(g.state == stateSuspended) }),
	}
}

func (g *Generator) name() string {
	if g.function != nil {
		return g.function.Name()
	}
	return g.frame.code.name
}

func (g *Generator) qualName() string {
	switch {
	case g.details != nil && g.details.qualName.Present():
		return g.details.qualName.Str().String()
	case g.function != nil:
		return g.function.QualName()
	}
	return g.frame.code.qualName
}

func generatorRepr(t *object.Thread, self Value, _ object.Args) (Value, error) {
	return t.Sprintf("<%s object %s at %#x>", self.TypeName(), object.As[Generator](self).qualName(), t.Address(self)), nil
}

func resumeForScript(t *object.Thread, self, sent Value, thrown error) (Value, error) {
	v, done, err := self.Native().(resumer).resume(sent, thrown)
	if done && err == nil {
		return Value{}, t.RaiseStopIteration(v)
	}
	return v, err
}

func resumerNext(t *object.Thread, self Value, _ object.Args) (Value, error) {
	return resumeForScript(t, self, object.None, nil)
}

func resumerSend(t *object.Thread, self Value, args object.Args) (Value, error) {
	return resumeForScript(t, self, args[0], nil)
}

func resumerThrow(t *object.Thread, self Value, args object.Args) (Value, error) {
	if err := warnOfLongThrow(t, "throw", args); err != nil {
		return Value{}, err
	}
	e, err := exceptionToThrow(t, args)
	if err != nil {
		return Value{}, err
	}
	return resumeForScript(t, self, object.None, e)
}

func resumerClose(_ *object.Thread, self Value, _ object.Args) (Value, error) {
	return self.Native().(interface{ close() (Value, error) }).close()
}

func warnOfLongThrow(t *object.Thread, method string, args object.Args) error {
	if args[1].Absent() {
		return nil
	}
	return t.Warn(object.DeprecationWarning, "the (type, exc, tb) signature of %s() is deprecated, use the single-arg signature instead.", method)
}

// exceptionToThrow returns the exception that the arguments of throw or athrow describe.
func exceptionToThrow(t *object.Thread, args object.Args) (*object.Exception, error) {
	class, v, traceback := args[0], args[1], args[2]
	if traceback.Given() && traceback.Type() != TracebackType {
		return nil, t.Raise(object.TypeError, "throw() third argument must be a traceback object")
	}
	e := class.Exception()
	var err error
	switch {
	case e != nil && v.Given():
		return nil, t.Raise(object.TypeError, "instance exception may not have a separate value")
	case e != nil:
	case !isExceptionClass(class):
		return nil, t.Raise(object.TypeError, "exceptions must be classes or instances deriving from BaseException, not %s", class.TypeName())
	case !v.Given():
		err = t.RaiseWith(class.Class())
	case v.IsA(class.Class()):
		e = v.Exception()
	case v.Tuple() != nil:
		err = t.RaiseWith(class.Class(), v.Tuple().Items...)
	default:
		err = t.RaiseWith(class.Class(), v)
	}
	if e == nil {
		if e = object.AsException(err); e == nil {
			return nil, err
		}
		e.Context = nil
	}
	if traceback.Given() {
		e.Traceback = traceback
	}
	return e, nil
}

func isExceptionClass(v Value) bool {
	return v.Class() != nil && v.Class().Inherits(object.BaseException)
}

// A coroutineWrapper is what a coroutine's __await__ returns.
type coroutineWrapper struct {
	object.Native
	coroutine *Generator
}

func coroutineAwait(t *object.Thread, self Value, _ object.Args) (Value, error) {
	w := object.New[coroutineWrapper](t, coroutineWrapperType)
	w.coroutine = object.As[Generator](self)
	return w.Value(), nil
}

func (w *coroutineWrapper) resume(sent Value, thrown error) (Value, bool, error) {
	return w.coroutine.resume(sent, thrown)
}

func (w *coroutineWrapper) close() (Value, error) { return w.coroutine.close() }
