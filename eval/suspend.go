package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// Generators suspend in place, with no goroutine. A yield returns errSuspend, which unwinds
// the frame's nodes like any error; each statement on the way saves how far it had got.
// Resuming sets frame.resuming and runs the body again: each statement restores its
// position, and the yield that is reached clears the flag. An expression that contains a
// yield is evaluated again from its start, with its finished operands remembered by memo nodes.

var errSuspend error = suspendSignal{}

type suspendSignal struct{}

func (suspendSignal) Error() string { return "generator suspended" }

// suspension is the part of a frame that only generators use.
type suspension struct {
	saved    []Value // The positions of the suspended statements, innermost first.
	delegate Value   // What "yield from" or "await" is waiting on.
	thrown   error
	handled  *object.Exception // What its own except clause was handling when it suspended.
	// sink, if set, takes what is yielded, and the generator suspends only when it fails with sinkErr.
	sink      object.Sink
	sinkErr   error
	yieldSite site     // Of the latest tailYield.
	loop      *forStmt `heap:"cache"` // Set while the innermost suspended statement is this loop, between turns.
	room      [4]Value // For saved.
}

const suspensionBytes = 176

func suspended(err error) bool {
	_, ok := err.(suspendSignal) //nolint:errorlint // It is never wrapped.
	return ok
}

// save records a statement's state if err is a suspension, and returns err.
func (f *frame) save(err error, state Value) error {
	if suspended(err) {
		f.saved = append(f.saved, state)
	}
	return err
}

func (f *frame) savePhase(err error, phase int) error { return f.save(err, object.Int(phase)) }

// restore returns the state that was saved last, which belongs to the outermost statement.
func (f *frame) restore() Value {
	last := len(f.saved) - 1
	state := f.saved[last]
	f.saved = f.saved[:last]
	return state
}

// phase returns what savePhase recorded if the frame is resuming, and otherwise 0.
func (f *frame) phase() int {
	if f.resuming {
		return int(f.restore().Small())
	}
	return 0
}

// findSuspensions fills c.suspending, and reports whether n can suspend this frame. It
// overstates that for a node that holds a nested scope's yield, which costs only speed.
func (c *compiler) findSuspensions(n ast.Node, top bool) bool {
	found := false
	switch n := n.(type) {
	case *ast.Yield, *ast.YieldFrom, *ast.Await:
		found = true
	case *ast.Comprehension:
		found = n.Async
	case *ast.For:
		found = n.Async
	case *ast.With:
		found = n.Async
	case *ast.FunctionDef:
		if !top {
			for _, part := range append([]ast.Expr{n.Returns}, n.DecoratorList...) {
				found = part != nil && c.findSuspensions(part, false) || found
			}
			found = c.findSuspensions(n.Args, false) || found
			c.suspending[n] = found
			return found
		}
	}
	ast.Children(n, func(child ast.Node) { found = c.findSuspensions(child, false) || found })
	if found {
		c.suspending[n] = true
	}
	return found
}

// A memo keeps an operand's value, so that it is not evaluated again on resuming.
type memo struct {
	operand expr
	slot    int
}

func (c *compiler) memoize(node expr) expr {
	if _, isConstant := node.(*constant); !c.replay || isConstant || node == nil {
		return node
	}
	return &memo{node, c.temp()}
}

func (n *memo) eval(f *frame) (Value, error) {
	if f.resuming && f.locals[n.slot].Present() {
		return f.locals[n.slot], nil
	}
	f.locals[n.slot] = Value{}
	v, err := n.operand.eval(f)
	if err == nil {
		f.locals[n.slot] = v
	}
	return v, err
}

// A once is an assignment that is not made again on resuming.
type once struct {
	target target
	slot   int
}

func (n *once) assign(f *frame, v Value) error {
	if f.resuming && f.locals[n.slot].Present() {
		return nil
	}
	f.locals[n.slot] = Value{}
	err := n.target.assign(f, v)
	if err == nil {
		f.locals[n.slot] = object.True
	}
	return err
}

// A progress keeps a container that is being filled across a suspension, with the index of the
// first operand that is not in it. It is the second of two slots, or 0 where nothing can suspend.
type progress int

func (c *compiler) progress() progress {
	if !c.replay {
		return 0
	}
	c.temp()
	return progress(c.temp())
}

// keep records the progress if err is a suspension, and returns err.
func (p progress) keep(f *frame, err error, container Value, next int) error {
	if p != 0 && suspended(err) {
		f.locals[p-1], f.locals[p] = container, object.Int(next)
	}
	return err
}

// resume returns what keep recorded, rooted, and otherwise the zero Value.
func (p progress) resume(f *frame) (container Value, next int) {
	if p == 0 || !f.resuming {
		return Value{}, 0
	}
	container, next = f.locals[p-1], int(f.locals[p].Small())
	f.locals[p-1], f.locals[p] = Value{}, Value{}
	f.t.Push(container)
	return container, next
}

type yieldExpr struct {
	operand operand
	nested  bool // The operand can suspend too, so the two must be told apart.
	at      site
}

func (c *compiler) yield(operand expr, nested bool, at site) *yieldExpr {
	if operand == nil {
		operand = &constant{object.None}
	}
	c.suspensions++
	return &yieldExpr{operandOf(operand), nested, at}
}

func (n *yieldExpr) eval(f *frame) (Value, error) {
	if f.resuming && (!n.nested || f.phase() == 1) {
		return f.receive(n.at)
	}
	v, err := n.operand.node.eval(f)
	if err != nil {
		return Value{}, f.savePhase(err, 0)
	}
	f.generator.yielded = true
	return Value{}, f.suspend(v, n.nested, n.at)
}

// A yieldStmt is a whole statement, whose operand cannot suspend.
type yieldStmt yieldExpr

func (n *yieldStmt) exec(f *frame) (_ flow, err error) {
	if f.resuming {
		_, err = f.receive(n.at)
		return flowNext, err
	}
	v := n.operand.peek(f)
	if v.Absent() {
		if v, err = n.operand.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	f.result, f.site, f.handled, f.generator.yielded = v, n.at, f.t.Handled, true
	return flowNext, errSuspend
}

func (f *frame) suspend(v Value, nested bool, at site) error {
	f.result, f.site, f.handled = v, at, f.t.Handled
	if nested {
		return f.savePhase(errSuspend, 1)
	}
	return errSuspend
}

// receive returns what was sent or thrown into the generator, at the place where it suspended.
func (f *frame) receive(at site) (Value, error) {
	f.resuming = false
	if err := f.thrown; err != nil {
		f.thrown = nil
		if e := object.AsException(err); e != nil && f.handled != nil && f.handled != e && e.Context == nil {
			f.t.SetContext(e, f.handled)
		}
		return Value{}, f.fail(at, err)
	}
	sent := f.result
	f.result = Value{}
	return sent, nil
}
