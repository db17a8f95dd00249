package eval

import (
	"github.com/gopy/gopy/object"
)

// A Function is a function written in Python.
type Function struct {
	object.Native
	code              *Code
	globals, builtins *object.Dict
	defaults          *object.Tuple
	kwDefaults        *object.Dict
	closure           []Value
	module            Value
	details           *functionDetails
	room              [1]Value // For the commonest closure.
}

// functionDetails holds the attributes that are absent until a script sets or reads them.
type functionDetails struct {
	name, qualName, doc, annotations, typeParams Value
}

func (fn *Function) more() *functionDetails {
	if fn.details == nil {
		fn.code.m.t.Account(5 * object.ValueBytes)
		fn.details = &functionDetails{}
	}
	return fn.details
}

// newFunction returns a function that is rooted as by object.New.
func newFunction(t *object.Thread, code *Code, globals, builtins *object.Dict, closure []Value) *Function {
	fn := object.New[Function](t, object.FunctionType)
	fn.code, fn.globals, fn.builtins, fn.closure = code, globals, builtins, closure
	if first := globals.Next(0); first >= 0 {
		if e := globals.Entry(first); e.Key.Str() != nil && e.Key.Str().String() == "__name__" { // As it nearly always is.
			fn.module = e.Value
		} else {
			fn.module = globals.GetStr(t, "__name__")
		}
	}
	return fn
}

// define returns a function of code that closes over the frame's cells, rooted as by object.New.
func (f *frame) define(code *Code) *Function {
	fn, captures := newFunction(f.t, code, f.globals, f.builtins, nil), code.scope.Captures
	if len(captures) > len(fn.room) {
		f.t.Account(len(captures) * object.ValueBytes)
		fn.closure = make([]Value, len(captures))
	} else if len(captures) > 0 {
		fn.closure = fn.room[:]
	}
	for i := range fn.closure {
		fn.closure[i] = f.locals[captures[i].Outer] // Another run may be setting Inner: see ast.FunctionDef.
	}
	return fn
}

// Trace implements object.Tracer.
func (fn *Function) Trace(c *object.Census) {
	c.Add(len(fn.closure) * object.ValueBytes)
	c.VisitAll(fn.closure)
	c.Visit(fn.code.Value())
	c.Visit(fn.module)
	c.VisitDict(fn.globals)
	c.VisitDict(fn.builtins)
	c.VisitDict(fn.kwDefaults)
	if fn.defaults != nil {
		c.Visit(fn.defaults.Value())
	}
	if fn.details != nil {
		c.VisitStruct(fn.details)
	}
}

// functionBehind returns the function that calling v enters at once, or nil.
func functionBehind(v Value) *Function {
	if bound := v.Bound(); bound != nil {
		v = bound.Func
	}
	return object.As[Function](v)
}

// makesGenerator reports whether calling v, which may be absent, returns a new generator of any kind.
func makesGenerator(v Value) bool {
	fn := functionBehind(v.Or(object.None))
	return fn != nil && fn.code.kind != notGenerator
}

// Name returns __name__.
func (fn *Function) Name() string {
	if fn.details != nil && fn.details.name.Present() {
		return fn.details.name.Str().String()
	}
	return fn.code.name
}

// QualName returns __qualname__.
func (fn *Function) QualName() string {
	if fn.details != nil && fn.details.qualName.Present() {
		return fn.details.qualName.Str().String()
	}
	return fn.code.qualName
}
