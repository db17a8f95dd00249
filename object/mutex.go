package object

// A Mutex keeps other strands out of an object while its Go code calls Python. The strand that
// holds it may take it again.
type Mutex struct {
	owner, depth int
	line         WaitLine
}

// Lock waits, as Wait does, until no other strand holds m. Unless it fails, Unlock must follow.
func (m *Mutex) Lock(t *Thread) error {
	id := t.Strand().ID
	if m.depth == 0 || m.owner == id {
		m.owner, m.depth = id, m.depth+1
		return nil
	}
	_, err := t.Wait(&m.line, Forever)
	if err != nil && m.depth > 0 && m.owner == id {
		m.Unlock(t)
	}
	return err
}

// Unlock hands m to the first in line, so that nobody starves.
func (m *Mutex) Unlock(t *Thread) {
	if m.depth--; m.depth > 0 {
		return
	}
	if next := m.line.Wake(t); next != nil {
		m.owner, m.depth = next.ID, 1
	}
}
