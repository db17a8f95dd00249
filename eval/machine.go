// Package eval turns a resolved syntax tree into executable nodes, and runs them. It holds
// frames, functions, generators and import. It is not for importing from outside this module.
package eval

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Value is object.Value, which nearly every line here mentions.
type Value = object.Value

// A Machine is the evaluator's state for one thread.
type Machine struct {
	t *object.Thread
	frames
	end         frame      `heap:"own"`   // It has no room, so no code fits it.
	spare       []*frame   `heap:"cache"` // Frames that generators have finished with.
	made        handover   `heap:"cache"`
	doubt       *Generator // One that the next expression statement asks a census about. It is no root.
	scratch     []byte     `heap:"cache"` // For f-strings.
	spareTables tables     `heap:"cache"` // For building nodes.
	names       strTable   `heap:"cache"`
	// inheritedNames are a template's, which all its forks share.
	inheritedNames strTable
	lent           lentCodes `heap:"cache"`
	hashingSteps   int64     // See reading.
	censuses       int

	loader  Loader `heap:"own"`
	modules *object.Dict
	sys     *object.Module // Nil until it is imported.
	imports imports        `heap:"own"`

	// Report prints an exception that nobody can catch. It may be nil.
	Report func(err *object.Exception, source Value) `heap:"own"`
	// Main is the module __main__, which lives even if a script drops it from sys.modules.
	Main Value
}

// frames is the part of a Machine that each strand has to itself.
type frames struct {
	current *frame   `heap:"own"`
	pool    []*frame `heap:"own"` // One frame for each depth, and then the Machine's end; the first top are in use.
	top     int      `heap:"own"`
	// FirstIterHook and FinalizerHook are those of sys.set_asyncgen_hooks, or absent.
	FirstIterHook, FinalizerHook Value
}

// Trace implements object.Tracer.
func (s *frames) Trace(c *object.Census) {
	c.Visit(s.FirstIterHook)
	c.Visit(s.FinalizerHook)
	s.pool = append(s.pool[:s.top:s.top], s.pool[len(s.pool)-1])
	for _, f := range s.pool[:s.top] {
		f.visit(c)
	}
	for f := s.current; f != nil; f = f.back {
		if f.generator != nil {
			c.Visit(f.generator.Value())
		}
	}
}

// ExchangeFrames implements object.Runtime.
func (m *Machine) ExchangeFrames(next object.Tracer) object.Tracer {
	other, started := next.(*frames)
	if !started {
		other = &frames{pool: []*frame{&m.end}}
	}
	m.frames, *other, m.made = *other, m.frames, handover{}
	return other
}

// InLibrary implements object.Runtime.
func (m *Machine) InLibrary() bool { return m.current == nil || m.current.code.unit.Library }

// NewMachine makes a Machine the runtime of t, or returns the one that a fork has.
func NewMachine(t *object.Thread, loader Loader) *Machine {
	m, isFork := t.Runtime.(*Machine)
	if !isFork {
		m = &Machine{t: t}
		t.Runtime = m
		height := t.Height()
		m.modules = t.NewDict()
		t.Drop(height)
		t.Builtins()
	}
	m.loader, m.pool = loader, append(make([]*frame, 0, 4), &m.end)
	return m
}

// Of returns the Machine of t.
func Of(t *object.Thread) *Machine { return t.Runtime.(*Machine) }

// HasModule reports whether one of our modules has that dotted name.
func (m *Machine) HasModule(name string) bool { return m.loader.Has(name) }

// Modules returns sys.modules.
func (m *Machine) Modules() *object.Dict { return m.modules }

// Reset drops the frames that a panic left behind.
func (m *Machine) Reset() {
	if m.top > 0 || m.current != nil {
		for _, f := range slices.Backward(m.pool[:m.top]) {
			f.back = nil
			f.empty()
		}
		m.current, m.pool, m.top = nil, []*frame{&m.end}, 0
	}
}

// Unraisable implements object.Runtime.
func (m *Machine) Unraisable(err *object.Exception, source Value) {
	if m.Report != nil {
		m.Report(err, source)
	}
}

// Globals implements object.Runtime.
func (m *Machine) Globals() *object.Dict {
	if m.current == nil {
		return nil
	}
	return m.current.globals
}

// IsLibraryMethod implements object.Runtime.
func (*Machine) IsLibraryMethod(v Value) bool { return isLibraryMethod(v) }

// InPackage implements object.Runtime.
func (m *Machine) InPackage() bool {
	const searched = 8
	for f, depth := m.current, 0; f != nil && depth < searched; f, depth = f.back, depth+1 {
		if !f.code.unit.Library {
			name := f.globals.GetStr(m.t, "__package__").Or(object.None).Str()
			return name != nil && name.Len() > 0
		}
		if f.code.name == "<module>" {
			break
		}
	}
	return true
}

// spareFrames is how many frames of finished generators are kept.
const spareFrames = 64

// Trace implements object.Tracer.
func (m *Machine) Trace(c *object.Census) {
	c.VisitDict(m.modules)
	if m.sys != nil {
		c.Visit(m.sys.Value())
	}
	c.Visit(m.Main)
	m.spare, m.spareTables, m.made = nil, tables{}, handover{}
	if !m.doubt.awaitsCleanup() {
		m.doubt = nil
	}
	m.names = strTable{} // Only a saving: code keeps the names that it uses.
	m.lent.empty()
	m.censuses++
	m.frames.Trace(c)
}
