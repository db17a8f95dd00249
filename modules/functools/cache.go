package functools

import "github.com/gopy/gopy/object"

var cacheType = object.NewType("functools._lru_cache_wrapper", object.InstanceDict|object.WeakReferable, object.ObjectType)

// A cache remembers a function's results, the least recently used first.
type cache struct {
	object.Native
	function, infoType object.Value
	results            *object.Dict
	limit              int // Negative if there is none.
	hits, misses       int
	typed              bool
}

func cacheClass() *object.Class {
	return &object.Class{
		Type: cacheType,
		New:  object.Method{Params: "user_function, maxsize, typed, cache_info_type", Func: cacheNew},
		Methods: object.Methods{
			object.CallerMethod(),
			{Name: "__copy__", Func: object.ReturnSelf},
			{Name: "__deepcopy__", Params: "memo, /", Func: object.ReturnSelf},
			{Name: "__get__", Params: "instance, owner=None, /", Func: cacheGet},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.GetAttr(self, "__qualname__")
			}},
			{Name: "cache_clear", Func: cacheClear},
			{Name: "cache_info", Func: cacheInfo},
		},
	}
}

func cacheNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.Callable(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "the first argument must be callable")
	}
	typed, err := t.Truth(args[2])
	if err != nil {
		return object.Value{}, err
	}
	c := object.New[cache](t, cacheType)
	c.function, c.infoType, c.results, c.limit, c.typed = args[0], args[3], t.NewDict(), -1, typed
	if args[1].Given() {
		if !t.IsIndex(args[1]) {
			return object.Value{}, t.Raise(object.TypeError, "maxsize should be integer or None")
		}
		c.limit, err = t.ToSize(args[1], object.OverflowError)
		c.limit = max(c.limit, 0)
	}
	return c.Value(), err
}

func cacheGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return self, nil
	}
	return t.Bind(self, args[0]), nil
}

func cacheClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[cache](self)
	c.results.Clear()
	c.hits, c.misses = 0, 0
	return object.None, nil
}

func cacheInfo(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c, limit := object.As[cache](self), object.None
	if c.limit >= 0 {
		limit = object.Int(c.limit)
	}
	return t.Call(c.infoType, object.Int(c.hits), object.Int(c.misses), limit, object.Int(c.results.Len()))
}

// key returns what stands for the arguments of a call.
func (c *cache) key(t *object.Thread, first object.Value, args, names []object.Value) (object.Value, error) {
	if first.Absent() && len(names) == 0 && !c.typed {
		if len(args) == 1 && (args[0].Type() == object.IntType || args[0].Type() == object.StrType) {
			return args[0], nil
		}
		return t.NewTuple(object.TupleType, args)
	}
	base := t.Height()
	if first.Present() {
		t.Push(first)
	}
	if err := t.PushAll(args); err != nil {
		return object.Value{}, err
	}
	values := t.Above(base)
	if len(names) > 0 {
		t.Push(c.Value()) // A mark that no other call has at this place.
	}
	for _, name := range names {
		t.Push(t.NewStr(object.StrType, name.Str()))
	}
	for i := 0; c.typed && i < len(values); i++ {
		t.Push(values[i].Type().Value())
	}
	return t.NewTuple(object.TupleType, t.Above(base))
}

// Call implements object.Caller.
func (c *cache) Call(t *object.Thread, first object.Value, args, names []object.Value) (object.Value, error) {
	if err := t.Enter(" while calling a Python object"); err != nil {
		return object.Value{}, err
	}
	mark := t.Mark()
	v, err := c.lookUp(t, first, args, names)
	t.Release(mark)
	t.Leave()
	return v, err
}

func (c *cache) lookUp(t *object.Thread, first object.Value, args, names []object.Value) (object.Value, error) {
	if c.limit == 0 {
		c.misses++
		return t.Apply(c.function, first, args, names)
	}
	key, err := c.key(t, first, args, names)
	if err != nil {
		return object.Value{}, err
	}
	t.Push(key)
	hash, err := t.Hash(key)
	if err != nil {
		return object.Value{}, err
	}
	d := c.results
	at, err := d.Find(t, key, hash)
	if err != nil {
		return object.Value{}, err
	}
	if at >= 0 {
		if c.hits++; c.limit < 0 || d.Next(at+1) < 0 {
			return d.Entry(at).Value, nil
		}
		e := d.DeleteAt(at)
		return e.Value, d.Insert(t, e.Key, e.Hash, e.Value)
	}
	c.misses++
	v, err := t.Apply(c.function, first, args, names)
	if err != nil {
		return object.Value{}, err
	}
	t.Push(v)
	if err := d.SetHashed(t, key, hash, v); err != nil {
		return object.Value{}, err
	}
	if c.limit > 0 && d.Len() > c.limit {
		d.DeleteAt(d.Next(0))
	}
	return v, nil
}
