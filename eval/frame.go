package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// A frame is one activation of a code object. It comes from the machine's pool, and goes back there.
type frame struct {
	variables
	t           *object.Thread
	site        site // Where it is running.
	resuming    bool // A generator is on its way back to where it suspended.
	unusual     bool // Releasing it takes more than clearing its locals.
	m           *Machine
	function    *Function
	back        *frame
	result      Value        // What is being returned or yielded.
	object      *frameObject // Nil until a script can see the frame.
	generator   *Generator
	claims      []claim
	suspect     *Generator // The latest generator with clean-up that this frame has started or lent. It is no root.
	*suspension            // Nil until the frame has served a generator.
	room        [localsGroup]Value
}

// variables are what a frame's code can name.
type variables struct {
	locals    []Value // The scope's slots, then the compiler's temporaries; absent beyond those.
	code      *Code
	globals   *object.Dict
	builtins  *object.Dict // Nil for the run's own.
	namespace Value        // The locals mapping of a class or of exec, if it is not the globals.
}

func (f *variables) trace(c *object.Census) {
	c.VisitAll(f.locals)
	c.Visit(f.namespace)
	c.Visit(f.code.Value())
	c.VisitDict(f.globals)
	c.VisitDict(f.builtins)
}

// A site is an index into the spans of a code object.
type site int32

const noSite site = -1

func (f *frame) visit(c *object.Census) {
	c.Add(frameBytes + (cap(f.locals)+cap(f.claims))*object.ValueBytes)
	f.trace(c)
	for _, claim := range f.claims {
		c.Visit(claim.g.Value())
	}
	if !f.suspect.awaitsCleanup() {
		f.suspect = nil
	}
	c.Visit(f.result)
	if f.function != nil {
		c.Visit(f.function.Value())
	}
	if f.object != nil {
		c.Visit(f.object.Value())
	}
	if f.generator != nil {
		c.Visit(f.generator.Value())
		c.VisitAll(f.saved)
		c.Visit(f.delegate)
		c.VisitException(f.handled)
		c.VisitException(object.AsException(f.thrown))
	}
	if f.suspension != nil {
		c.Add(suspensionBytes + cap(f.saved)*object.ValueBytes)
		clear(f.saved[len(f.saved):cap(f.saved)]) // Go would keep what the census does not count.
		if cap(f.saved) > len(f.suspension.room) {
			clear(f.suspension.room[:])
		}
	}
}

func (f *frame) makeCells() {
	for _, slot := range f.code.cells {
		f.locals[slot] = f.t.NewCell(f.locals[slot]).Value()
	}
}

func (f *frame) copyClosure() {
	for i, capture := range f.code.scope.Captures {
		f.locals[capture.Inner] = f.function.closure[i]
	}
}

// fail adds this frame to the traceback of an error that an operation at that site
// returned. Errors from evaluating a child node are passed on as they are.
func (f *frame) fail(at site, err error) error {
	f.site = at
	switch e := err.(type) { //nolint:errorlint // They are never wrapped.
	case *object.Exception:
		e.Traceback = newTraceback(f.t, f.escape(), at, e.Traceback)
	case *budget.Stop:
		inner, _ := e.Traceback.(Value)
		e.Traceback = newTraceback(f.t, f.escape(), at, inner)
	}
	return err
}

// reraise returns an exception that this frame has already added to its traceback, and moves
// the frame back to where that was.
func (f *frame) reraise(e *object.Exception) error {
	if e.Traceback.Given() {
		if tb := object.As[traceback](e.Traceback); tb.frame == f.object {
			f.site = tb.site
		}
	}
	return e
}

// check is fail for an error that may be nil.
func (f *frame) check(at site, err error) error {
	if err == nil {
		return nil
	}
	return f.fail(at, err)
}

// finish returns the outcome of an operation at a site.
func (f *frame) finish(at site, v Value, err error) (Value, error) {
	if err != nil {
		err = f.fail(at, err)
	}
	return v, err
}

func (f *frame) raise(at site, class *object.Type, format string, args ...any) error {
	return f.fail(at, f.t.Raise(class, format, args...))
}

// backEdge is called on each turn of a loop for which Tick reported true.
func (f *frame) backEdge(at site) error { return f.check(at, f.t.SafePoint()) }

// localsMapping is what locals() returns: the namespace itself, or a snapshot of a function's variables.
func (f *frame) localsMapping() (Value, error) {
	f.loseSightOfAll()
	return f.mapping(f.t)
}

func (f *variables) mapping(t *object.Thread) (Value, error) {
	scope := f.code.scope
	outer := Value{}
	if scope.Kind == ast.ModuleScope || scope.Kind == ast.ClassScope {
		outer = f.namespace.Or(f.globals.Value())
	}
	var d *object.Dict
	for _, hidden := range [...]bool{false, true} {
		for i, slot := range scope.Slots {
			v := f.locals[i]
			if slot.Cell && v.Present() {
				v = v.Cell().Content
			}
			if v.Absent() || slot.Hidden != hidden || outer.Present() && !hidden {
				continue
			}
			if d == nil {
				d = t.NewDict()
				if outer.Present() && outer.Dict() != nil && scope.Kind == ast.ModuleScope {
					if err := d.Merge(t, outer.Dict()); err != nil {
						return Value{}, err
					}
				}
			}
			if err := d.SetStr(t, slot.Name, v); err != nil {
				return Value{}, err
			}
		}
	}
	if d != nil {
		return d.Value(), nil
	}
	if outer.Present() {
		return outer, nil
	}
	return t.NewDict().Value(), nil
}

// Locals returns what locals() does in the running Python code.
func (m *Machine) Locals() (Value, error) {
	if m.current == nil {
		return Value{}, m.t.Raise(object.SystemError, "frame does not exist")
	}
	return m.current.localsMapping()
}

// Frame is sys._getframe. It returns the zero Value if the stack is not that deep.
func (m *Machine) Frame(depth int) Value {
	f := m.current
	for ; f != nil && depth > 0; depth-- {
		f = f.back
	}
	if f == nil {
		return Value{}
	}
	return f.escape().Value()
}

// SuperArgs returns the arguments that super() implies in the running Python code.
func (m *Machine) SuperArgs() (*object.Type, Value, error) {
	f, complaint := m.current, "no arguments"
	if f != nil && f.code.params.positional > 0 {
		class, self := f.superArgs()
		switch {
		case self.Absent():
			complaint = "arg[0] deleted"
		case f.code.scope.ClassCell < 0:
			complaint = "__class__ cell not found"
		case class.Absent():
			complaint = "empty __class__ cell"
		case class.Class() == nil:
			complaint = "__class__ is not a type (" + class.TypeName() + ")"
		default:
			return class.Class(), self, nil
		}
	}
	return nil, Value{}, m.t.Raise(object.RuntimeError, "super(): %s", complaint)
}

func (f *frame) superArgs() (class, self Value) {
	scope := f.code.scope
	if self = f.locals[0]; scope.Slots[0].Cell {
		self = self.Cell().Content
	}
	if scope.ClassCell >= 0 {
		class = f.locals[scope.ClassCell].Cell().Content
	}
	return class, self
}
