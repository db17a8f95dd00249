package eval

// A template has no nodes. Each code object of a fork gets its own when it first runs there.

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Freeze finalises the garbage, calls settle, and returns an image of the run. No Python may be running.
func (m *Machine) Freeze(settle func() error) (*object.Image, error) {
	names, inherited := m.names, m.inheritedNames
	if _, err := m.t.Collect(); err != nil {
		return nil, err
	} else if err := settle(); err != nil {
		return nil, err
	}
	defer func() {
		if m.inheritedNames = inherited; m.names.taken == 0 { // The census has dropped them, which a script could tell.
			m.names = names
			m.t.Account(names.bytes)
		}
	}()
	m.inheritedNames = strTable{}
	for _, s := range slices.Concat(inherited.places, names.places) {
		if s != nil {
			m.inheritedNames.add(m.t, s)
		}
	}
	return m.t.Freeze()
}

// Frozen implements object.Freezer.
func (c *Code) Frozen() { c.ready, c.arity, c.room = false, -1, -1 }

// Frozen implements object.Freezer.
func (u *unit) Frozen() { u.reused = true }

// Forked implements object.Forker. A generator goes on in new nodes, which must be like those that it has left.
func (g *Generator) Forked(t *object.Thread) error {
	if g.state == stateFinished {
		return nil
	}
	f := g.frame
	if f.code.variant != f.code.wantedVariant() {
		return t.Raise(object.RuntimeError, "the template's %s '%s' needs the template's MaxIntBits", f.code.kind, g.qualName())
	}
	f.loseSightOfAll() // The nodes that kept its locals in sight are gone.
	return f.code.prepare()
}
