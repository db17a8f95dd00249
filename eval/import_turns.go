package eval

import "github.com/gopy/gopy/object"

// imports keeps a strand from seeing a module that another is still importing, and from importing it again.
type imports struct {
	importer map[string]*object.Strand // By the name of the module.
	awaited  map[*object.Strand]string
	line     object.WaitLine
}

// beginImport marks a name as the current strand's, unless it is marked, until the function that it returns is called.
func (m *Machine) beginImport(name string) (end func()) {
	i := &m.imports
	if i.importer == nil {
		i.importer, i.awaited = map[string]*object.Strand{}, map[*object.Strand]string{}
	}
	if i.importer[name] != nil {
		return func() {}
	}
	i.importer[name] = m.t.Strand()
	return func() {
		delete(i.importer, name)
		i.line.WakeAll(m.t)
	}
}

// awaitImport waits while another strand is importing a name. It gives up if that strand waits in
// turn for this one, which then gets the module half made, as in a circular import.
func (m *Machine) awaitImport(name string) (err error) {
	t, i := m.t, &m.imports
	if t.Strands() == 0 || t.Pinned() {
		return nil
	}
	self := t.Strand()
	for err == nil && i.importer[name] != nil && !i.leadsTo(name, self) {
		i.awaited[self] = name
		_, err = t.Wait(&i.line, object.Forever)
		delete(i.awaited, self)
	}
	return err
}

// leadsTo reports whether the import of a name cannot end before strand goes on.
func (i *imports) leadsTo(name string, strand *object.Strand) bool {
	for range len(i.awaited) + 1 {
		importer := i.importer[name]
		if importer == strand {
			return true
		}
		var waits bool
		if name, waits = i.awaited[importer]; !waits {
			break
		}
	}
	return false
}
