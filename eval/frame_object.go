package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A frameObject is what a script sees of a frame. When that ends and goes back to the pool, this takes over
// its variables.
type frameObject struct {
	object.Native
	running *frame // Nil once it has ended.
	variables
	back *frameObject // Once it has ended.
	site site         // Likewise.
}

const frameObjectBytes = 128

// escape returns the frame's object.
func (f *frame) escape() *frameObject {
	if f.object != nil {
		return f.object
	}
	var o *frameObject
	switch n := len(f.code.scope.Slots); {
	case n <= 3:
		w := new(struct {
			frameObject
			room [3]Value
		})
		o, w.locals = &w.frameObject, w.room[:0]
	case n <= 6:
		w := new(struct {
			frameObject
			room [6]Value
		})
		o, w.locals = &w.frameObject, w.room[:0]
	default:
		o = &frameObject{variables: variables{locals: object.NewValues(n)}}
	}
	o.running, o.code, o.globals, o.builtins = f, f.code, f.globals, f.builtins
	o.Init(f.t, FrameType, o, frameObjectBytes+cap(o.locals)*object.ValueBytes)
	f.object, f.unusual = o, true
	return o
}

func (o *frameObject) takeOver() {
	f := o.running
	o.locals = append(o.locals, f.locals[:len(o.code.scope.Slots)]...)
	o.namespace, o.site, o.running, f.object = f.namespace, f.site, nil, nil
	if f.back != nil {
		o.back = f.back.escape()
	}
}

// Trace implements object.Tracer.
func (o *frameObject) Trace(c *object.Census) {
	c.Add(cap(o.locals) * object.ValueBytes)
	o.trace(c)
	if o.back != nil {
		c.Visit(o.back.Value())
	}
	if o.running != nil && o.running.generator != nil {
		c.Visit(o.running.generator.Value())
	}
}

func (o *frameObject) place() site {
	if o.running != nil {
		return o.running.site
	}
	return o.site
}

func frameClass() *object.Class {
	return &object.Class{
		Type: FrameType, Hidden: true,
		Methods: object.Methods{{Name: "__repr__", Func: frameRepr}, {Name: "clear", Func: frameClear}},
		Getters: object.Getters{
			getter("f_back", frameBack),
			getter("f_builtins", func(t *object.Thread, o *frameObject) Value { return builtinsValue(t, o.builtins) }),
			getter("f_code", func(_ *object.Thread, o *frameObject) Value { return o.code.Value() }),
			getter("f_globals", func(_ *object.Thread, o *frameObject) Value { return o.globals.Value() }),
			getter("f_lasti", func(_ *object.Thread, o *frameObject) Value { return object.Int(2 * int(o.place())) }),
			getter("f_lineno", func(_ *object.Thread, o *frameObject) Value { return object.Int(o.code.lineAt(o.place())) }),
			{Name: "f_locals", Get: frameLocals},
			fixed("f_trace", object.None),
		},
	}
}

func frameBack(_ *object.Thread, o *frameObject) Value {
	switch {
	case o.running != nil && o.running.back != nil:
		return o.running.back.escape().Value()
	case o.back != nil:
		return o.back.Value()
	}
	return object.None
}

// frameLocals gives a function's variables as a read-only snapshot, so that a write, which in
// CPython would reach the frame, fails instead of being lost.
func frameLocals(t *object.Thread, self Value) (locals Value, err error) {
	o := object.As[frameObject](self)
	if o.running != nil {
		locals, err = o.running.localsMapping()
	} else {
		locals, err = o.mapping(t)
	}
	if kind := o.code.scope.Kind; err != nil || kind == ast.ModuleScope || kind == ast.ClassScope {
		return locals, err
	}
	return t.Call(object.MappingProxyType.Value(), locals)
}

func frameRepr(t *object.Thread, self Value, _ object.Args) (Value, error) {
	o := object.As[frameObject](self)
	return t.Sprintf("<frame at %#x, file %s, line %d, code %s>", t.Address(self), t.Quote(o.code.filename), o.code.lineAt(o.place()), o.code.name), nil
}

func frameClear(t *object.Thread, self Value, _ object.Args) (Value, error) {
	o := object.As[frameObject](self)
	if o.running != nil {
		g := o.running.generator
		switch {
		case g == nil || g.state == stateRunning:
			return Value{}, t.Raise(object.RuntimeError, "cannot clear an executing frame")
		case g.state == stateSuspended:
			return Value{}, t.Raise(object.RuntimeError, "cannot clear a suspended frame")
		}
		if err := (generatorFinalizer{}).Finalize(t, g.Value()); err != nil {
			return Value{}, err
		}
		g.finish()
	}
	clear(o.locals)
	return object.None, t.Spend(len(o.locals) / 16)
}
