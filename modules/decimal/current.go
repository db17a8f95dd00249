package decimal

import (
	"github.com/gopy/gopy/modules/contextvars"
	"github.com/gopy/gopy/modules/undo"
	"github.com/gopy/gopy/object"
)

var blockType = object.NewType("decimal.ContextManager", 0, object.ObjectType)

// currentContext returns that of the running task or thread.
func (s *state) currentContext(t *object.Thread) *context {
	if v := contextvars.Get(t, s.current); v.Present() {
		if c := object.As[context](v); c != nil { // A script can find the variable, and set it to anything.
			return c
		}
	}
	c := s.defaults.clone(t, contextType)
	c.flags = 0
	contextvars.Set(t, s.current, c.Value())
	return c
}

// chosenContext returns the context that an optional argument stands for.
func (s *state) chosenContext(t *object.Thread, v object.Value) (*context, error) {
	if !v.Given() {
		return s.currentContext(t), nil
	}
	if c := object.As[context](v); c != nil {
		return c, nil
	}
	return nil, t.Raise(object.TypeError, "optional argument must be a context")
}

func getContext(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return stateOf(t).currentContext(t).Value(), nil
}

func setContext(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s, c := stateOf(t), object.As[context](args[0])
	switch c {
	case nil:
		return object.Value{}, t.Raise(object.TypeError, "argument must be a context")
	case s.defaults, s.basic, s.extended:
		c = c.clone(t, contextType)
		c.flags = 0
	}
	contextvars.Set(t, s.current, c.Value())
	return object.None, nil
}

// A block is what localcontext returns.
type block struct {
	object.Native
	inner, outer *context
	undo         *undo.Undo
}

func blockClass() *object.Class {
	return &object.Class{Type: blockType, Hidden: true, Methods: object.Methods{
		{Name: "__enter__", Func: blockEnter},
		{Name: "__exit__", Params: "*args", Func: blockExit},
		{Name: "_abandon", Func: blockAbandon},
	}}
}

func localContext(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := stateOf(t)
	model, err := s.chosenContext(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	b := object.New[block](t, blockType)
	b.inner, b.outer = model.clone(t, contextType), s.currentContext(t)
	_, err = contextInit(t, b.inner.Value(), args[1:])
	return b.Value(), err
}

func blockEnter(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[block](self)
	if b.undo == nil && undo.IsTracking(t) {
		b.undo = undo.Note(t, t.Strand(), t.Tuple(blockType.Lookup(t, "_abandon"), self))
	}
	contextvars.Set(t, stateOf(t).current, b.inner.Value())
	return b.inner.Value(), nil
}

func blockExit(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[block](self)
	if b.undo != nil {
		b.undo.Cancel()
		b.undo = nil
	}
	contextvars.Set(t, stateOf(t).current, b.outer.Value())
	return object.None, nil
}

// blockAbandon leaves a block that was stopped, unless it ran in a task, whose context went with it.
func blockAbandon(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[block](self)
	if b.undo = nil; stateOf(t).currentContext(t) != b.inner {
		return object.None, nil
	}
	return blockExit(t, self, nil)
}
