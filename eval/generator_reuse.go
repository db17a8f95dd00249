package eval

// Most generators are made by the expression that consumes them: "await f()", "for x in f()",
// "sum(x for x in xs)". No script can reach such an owned generator, so when its consumer has
// finished, the next generator takes over its frame and the object itself.

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A generatorMaker is a node that can tell whether evaluating it now will make a new generator.
type generatorMaker interface {
	makesGenerator(f *frame) bool
}

// A source is a node whose value is consumed by its parent alone.
type source struct {
	node  expr
	maker generatorMaker // The node, if it is one.
}

func (c *compiler) source(node expr) source {
	s := source{node: node}
	if !c.plain {
		s.maker, _ = node.(generatorMaker)
	}
	return s
}

// eval marks a generator that the node makes as owned.
func (s *source) eval(f *frame) (Value, error) {
	if s.maker == nil || !s.maker.makesGenerator(f) {
		return s.node.eval(f)
	}
	v, err := s.node.eval(f)
	if err == nil {
		if g := object.As[Generator](v); g != nil {
			g.owned = g.state == stateCreated
		}
	}
	return v, err
}

func isGeneratorFunction(v Value) bool {
	if v.Absent() {
		return false
	}
	fn := object.As[Function](v)
	return fn != nil && (fn.code.kind == plainGenerator || fn.code.kind == coroutine)
}

func (n *generatorExp) makesGenerator(*frame) bool { return !n.async }

func (n *call) makesGenerator(f *frame) bool {
	return n.name != nil && isGeneratorFunction(n.name.cached(f))
}

func (n *methodCall) makesGenerator(f *frame) bool {
	self := n.method.owner.peek(f)
	return self.Present() && isGeneratorFunction(n.method.cache.Method(self))
}

// discard is called by the consumer of v once it has no more use for it. A generator that is
// watched has clean-up to run, and is left to the census.
func discard(v Value) {
	g := object.As[Generator](v.Or(object.None))
	if g == nil || !g.owned || g.watched {
		return
	}
	if f := g.frame; g.state != stateFinished {
		if f.code.scope.Kind == ast.GeneratorExpScope {
			discard(f.locals[0]) // Only as deep as the source nests.
		}
		g.finish()
	}
	if m := g.frame.m; len(m.spareGenerators) < spareFrames {
		g.owned = false
		m.spareGenerators = append(m.spareGenerators, g)
	}
}

// expose returns v, which may be absent, for a script to see.
func expose(v Value) Value {
	if g := object.As[Generator](v.Or(object.None)); g != nil {
		g.owned = false
	}
	return v
}

// blankGenerator returns a generator that is waiting to be reused, or a new one.
func (m *Machine) blankGenerator() *Generator {
	last := len(m.spareGenerators) - 1
	if last < 0 {
		m.t.Account(generatorBytes)
		return &Generator{}
	}
	g := m.spareGenerators[last]
	m.spareGenerators = m.spareGenerators[:last]
	g.state, g.yielded, g.private = stateCreated, false, false
	return g
}
