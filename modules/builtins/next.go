package builtins

import "github.com/gopy/gopy/object"

var (
	callIteratorType = object.NewType("callable_iterator", 0, object.ObjectType)
	anextType        = object.NewType("anext_awaitable", 0, object.ObjectType)
)

// A callIterator calls a function until it returns the sentinel.
type callIterator struct {
	object.Native
	function, sentinel object.Value // Absent once it is exhausted.
}

func callIteratorClass() *object.Class {
	return &object.Class{Type: callIteratorType, Hidden: true, Iterator: true, Methods: object.Methods{{Name: "__reduce__", Func: callIteratorReduce}}}
}

func iter(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].Absent() {
		return t.Iter(args[0])
	}
	if !t.Callable(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "iter(v, w): v must be callable")
	}
	it := object.New[callIterator](t, callIteratorType)
	it.function, it.sentinel = args[0], args[1]
	return it.Value(), nil
}

func (it *callIterator) Next(t *object.Thread) (object.Value, error) {
	if it.function.Absent() {
		return object.Value{}, nil
	}
	v, err := t.Call(it.function)
	ended := object.IsRaised(err, object.StopIteration) || it.function.Absent()
	if err == nil && !ended {
		ended, err = t.Equal(it.sentinel, v)
	}
	if ended {
		it.function, it.sentinel = object.Value{}, object.Value{}
		return object.Value{}, nil
	}
	return v, err
}

func callIteratorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it, parts := object.As[callIterator](self), t.Tuple(object.EmptyTuple)
	if it.function.Present() {
		parts = t.Tuple(it.function, it.sentinel)
	}
	return t.Tuple(t.FrozenBuiltin("iter"), parts), nil
}

func next(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].Present() {
		v, err := t.Next(args[0])
		return v.Or(args[1]), err
	}
	// Only __next__ itself keeps the value of a StopIteration.
	method := t.Special(args[0].Type(), object.SlotNext)
	if method.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "'%s' object is not an iterator", args[0].TypeName())
	}
	return t.CallSpecial(method, args[0])
}

func aiter(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	method := t.Special(args[0].Type(), object.SlotAIter)
	if method.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "'%s' object is not an async iterable", args[0].TypeName())
	}
	it, err := t.CallSpecial(method, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if t.Special(it.Type(), object.SlotANext).Absent() {
		return object.Value{}, t.Raise(object.TypeError, "aiter() returned not an async iterator of type '%s'", it.TypeName())
	}
	return it, nil
}

// An anextAwaitable awaits the next item, and gives a default in place of StopAsyncIteration.
type anextAwaitable struct {
	object.Native
	awaitable, iterator, fallback object.Value
}

func anextClass() *object.Class {
	return &object.Class{Type: anextType, Hidden: true, Methods: object.Methods{
		{Name: "__await__", Func: object.ReturnSelf},
		{Name: "__iter__", Func: object.ReturnSelf},
		{Name: "__next__", Func: anextForward("__next__")},
		{Name: "close", Func: anextForward("close")},
		{Name: "send", Params: "value, /", Func: anextForward("send")},
		{Name: "throw", Params: "*args", Func: anextForward("throw")},
	}}
}

func anext(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	method := t.Special(args[0].Type(), object.SlotANext)
	if method.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "'%s' object is not an async iterator", args[0].TypeName())
	}
	awaitable, err := t.CallSpecial(method, args[0])
	if err != nil || args[1].Absent() {
		return awaitable, err
	}
	a := object.New[anextAwaitable](t, anextType)
	a.awaitable, a.fallback = awaitable, args[1]
	return a.Value(), nil
}

func (a *anextAwaitable) start(t *object.Thread) error {
	it := a.awaitable
	if method := t.Special(it.Type(), object.SlotAwait); method.Present() {
		var err error
		if it, err = t.CallSpecial(method, it); err != nil {
			return err
		}
		if t.Special(it.Type(), object.SlotNext).Absent() {
			return t.Raise(object.TypeError, "__await__() returned non-iterator of type '%s'", it.TypeName())
		}
	} else if !it.Type().Builtin() || it.Type().Lookup(t, "gi_code").Absent() {
		return t.Raise(object.TypeError, "object %s can't be used in 'await' expression", it.TypeName())
	}
	a.iterator = it
	return nil
}

func anextForward(name string) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		a := object.As[anextAwaitable](self)
		if a.iterator.Absent() {
			if err := a.start(t); err != nil {
				return object.Value{}, err
			}
		}
		v, err := t.CallMethod(a.iterator, name, args...)
		if object.IsRaised(err, object.StopAsyncIteration) {
			return object.Value{}, t.RaiseStopIteration(a.fallback)
		}
		return v, err
	}
}
