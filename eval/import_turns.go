package eval

import "github.com/gopy/gopy/object"

// imports keeps a strand from seeing a module that another is still importing.
type imports struct {
	runner  map[*object.Module]*object.Strand // Who runs each module's code.
	awaited map[*object.Strand]*object.Module
	line    object.WaitLine
}

// beginImport marks a module as the current strand's, until the function that it returns is called.
func (m *Machine) beginImport(module *object.Module) (end func()) {
	i := &m.imports
	if i.runner == nil {
		i.runner, i.awaited = map[*object.Module]*object.Strand{}, map[*object.Strand]*object.Module{}
	}
	i.runner[module], module.Initializing = m.t.Strand(), true
	return func() {
		delete(i.runner, module)
		module.Initializing = false
		m.t.WakeAll(&i.line)
	}
}

// awaitImport waits for some import to end, if module is another strand's. It reports false instead
// if that strand waits in turn for this one, which then gets the module half made, as in a circular import.
func (m *Machine) awaitImport(module *object.Module) (waited bool, err error) {
	t, i := m.t, &m.imports
	if module == nil || !module.Initializing || t.Strands() == 0 || t.Pinned() {
		return false, nil
	}
	self := t.Strand()
	for s := i.runner[module]; s != nil; s = i.runner[i.awaited[s]] {
		if s == self {
			return false, nil
		}
	}
	i.awaited[self] = module
	defer delete(i.awaited, self)
	_, err = t.Wait(&i.line, object.Forever)
	return true, err
}
