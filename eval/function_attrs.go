package eval

import (
	"cmp"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func functionClass() *object.Class {
	return &object.Class{
		Type: object.FunctionType, Hidden: true,
		New: object.Method{Params: "code, globals, name=None, argdefs=None, closure=None, kwdefaults=None", Func: functionNew},
		Methods: object.Methods{
			object.CallerMethod(),
			{Name: "__get__", Params: "instance, owner=None, /", Func: functionGet},
			{Name: "__repr__", Func: functionRepr},
		},
		Getters: object.Getters{
			functionAttr("__annotations__", func(t *object.Thread, fn *Function) Value {
				if fn.more().annotations.Absent() {
					fn.details.annotations = t.NewDict().Value()
				}
				return fn.details.annotations
			}, object.DictType, func(fn *Function, v Value) { fn.more().annotations = v }),
			getter("__builtins__", func(t *object.Thread, fn *Function) Value { return builtinsValue(t, fn.builtins) }),
			getter("__closure__", func(t *object.Thread, fn *Function) Value {
				if len(fn.closure) == 0 {
					return object.None
				}
				return t.Tuple(fn.closure...)
			}),
			{Name: "__code__", Get: getter("", func(_ *object.Thread, fn *Function) Value { return fn.code.Value() }).Get, Set: setFunctionCode, Deletable: true},
			functionAttr("__defaults__", func(_ *object.Thread, fn *Function) (v Value) {
				if fn.defaults != nil {
					v = fn.defaults.Value()
				}
				return v
			}, object.TupleType, func(fn *Function, v Value) { fn.defaults = v.Or(object.None).Tuple() }),
			{Name: "__doc__", Get: functionDoc, Deletable: true, Set: func(_ *object.Thread, self, v Value) error {
				object.As[Function](self).more().doc = v.Or(object.None)
				return nil
			}},
			getter("__globals__", func(_ *object.Thread, fn *Function) Value { return fn.globals.Value() }),
			functionAttr("__kwdefaults__", func(_ *object.Thread, fn *Function) (v Value) {
				if fn.kwDefaults != nil {
					v = fn.kwDefaults.Value()
				}
				return v
			}, object.DictType, func(fn *Function, v Value) { fn.kwDefaults = v.Or(object.None).Dict() }),
			functionAttr("__module__", func(_ *object.Thread, fn *Function) Value { return fn.module },
				object.ObjectType, func(fn *Function, v Value) { fn.module = v }),
			textAttr("__name__", func(fn *Function) *Value { return &fn.more().name }, (*Function).Name),
			textAttr("__qualname__", func(fn *Function) *Value { return &fn.more().qualName }, (*Function).QualName),
			{Name: "__type_params__", Deletable: true, Set: setFunctionTypeParams, Get: getter("", func(_ *object.Thread, fn *Function) Value {
				return fn.more().typeParams.Or(object.EmptyTuple)
			}).Get},
		},
	}
}

// functionAttr declares an attribute that takes an instance of class. Setting it to None is
// deleting it, for which set gets the zero Value.
func functionAttr(name string, get func(*object.Thread, *Function) Value, class *object.Type, set func(*Function, Value)) object.Getter {
	g := getter(name, get)
	g.Deletable = true
	g.Set = func(t *object.Thread, self, v Value) error {
		if !v.Given() {
			v = Value{}
		} else if !v.IsA(class) {
			return t.Raise(object.TypeError, "%s must be set to a %s object", name, class.Name)
		}
		set(object.As[Function](self), v)
		return nil
	}
	return g
}

func setFunctionTypeParams(t *object.Thread, self, v Value) error {
	if v.Absent() || v.Tuple() == nil {
		return t.Raise(object.TypeError, "__type_params__ must be set to a tuple")
	}
	object.As[Function](self).more().typeParams = v
	return nil
}

func setFunctionCode(t *object.Thread, self, v Value) error {
	fn, code := object.As[Function](self), object.As[Code](v.Or(object.None))
	if code == nil {
		return t.Raise(object.TypeError, "__code__ must be set to a code object")
	}
	if free := len(code.scope.Captures); free != len(fn.closure) {
		return t.Raise(object.ValueError, "%s() requires a code object with %d free vars, not %d", fn.Name(), len(fn.closure), free)
	}
	if err := cmp.Or(code.prepare(), fn.code.prepare()); err != nil {
		return err
	}
	if code.kind != fn.code.kind {
		err := t.Warn(object.DeprecationWarning, "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)")
		if err != nil {
			return err
		}
	}
	if _, err := functionDoc(t, self); err != nil { // It keeps the one of its old code.
		return err
	}
	d := fn.more()
	d.name, d.qualName = t.Str(fn.Name()), t.Str(fn.QualName())
	fn.code = code
	return nil
}

func functionNew(t *object.Thread, _ Value, args object.Args) (Value, error) {
	code, globals, name, defaults, closure, kwDefaults := object.As[Code](args[0]), args[1].Dict(), args[2], args[3], args[4], args[5]
	switch {
	case code == nil:
		return Value{}, t.WrongType("function() argument 'code'", "code", args[0])
	case globals == nil:
		return Value{}, t.WrongType("function() argument 'globals'", "dict", args[1])
	case name.Given() && name.Str() == nil:
		return Value{}, t.Raise(object.TypeError, "arg 3 (name) must be None or string")
	case defaults.Given() && defaults.Tuple() == nil:
		return Value{}, t.Raise(object.TypeError, "arg 4 (defaults) must be None or tuple")
	case closure.Tuple() == nil && (closure.Given() || len(code.scope.Captures) > 0):
		return Value{}, t.Raise(object.TypeError, "arg 5 (closure) must be tuple")
	case kwDefaults.Given() && kwDefaults.Dict() == nil:
		return Value{}, t.Raise(object.TypeError, "arg 6 (kwdefaults) must be None or dict")
	}
	cells, ok := code.closureFrom(closure)
	if !ok {
		return Value{}, t.Raise(object.ValueError, "%s requires closure of length %d, not %d", code.name, len(code.scope.Captures), len(cells))
	}
	builtins := code.m.builtinsOf(globals)
	if caller := code.m.current; caller != nil && globals.GetStr(t, "__builtins__").Absent() {
		builtins = caller.builtins
	}
	fn := newFunction(t, code, globals, builtins, cells)
	if fn.defaults, fn.kwDefaults = defaults.Tuple(), kwDefaults.Dict(); name.Given() {
		fn.more().name = name
	}
	return fn.Value(), nil
}

// closureFrom returns the items of a tuple or None, and whether they are the cells that c needs.
func (c *Code) closureFrom(v Value) (cells []Value, ok bool) {
	if v.Tuple() != nil {
		cells = v.Tuple().Items
	}
	for _, cell := range cells {
		if cell.Cell() == nil {
			return cells, false
		}
	}
	return cells, len(cells) == len(c.scope.Captures)
}

func functionGet(t *object.Thread, self Value, args object.Args) (Value, error) {
	if args[0].IsNone() {
		return self, nil
	}
	return t.Bind(self, args[0]), nil
}

func functionRepr(t *object.Thread, self Value, _ object.Args) (Value, error) {
	return t.Sprintf("<function %s at %#x>", object.As[Function](self).QualName(), t.Address(self)), nil
}

func functionDoc(t *object.Thread, self Value) (Value, error) {
	fn := object.As[Function](self)
	if fn.more().doc.Absent() {
		doc, err := fn.code.doc(t)
		if err != nil {
			return Value{}, err
		}
		fn.details.doc = doc
	}
	return fn.details.doc, nil
}

func (c *Code) doc(t *object.Thread) (Value, error) {
	def, ok := c.node.(*ast.FunctionDef)
	if !ok || c.scope != def.Scope || c.unit.optimize(t) >= 2 {
		return object.None, nil
	}
	defer t.Release(t.Mark())
	doc, ok, err := def.Docstring(c.unit.meter(t))
	if !ok {
		return object.None, RaiseSyntax(t, c.filename, err)
	}
	return cleanDoc(t, doc)
}
