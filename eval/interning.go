package eval

import "github.com/gopy/gopy/object"

// A strTable holds one str for each identifier and short constant. Every name in every node passes
// through it, and a Go map takes more room and hashes each text again as it grows.
type strTable struct {
	places []*object.Str // At most half are taken.
	taken  int
}

// find returns the place that has that text, or else where it would go.
func (table *strTable) find(t *object.Thread, text string, hash int64) **object.Str {
	for i := uint64(hash) >> 32; ; i++ {
		place := &table.places[i&uint64(len(table.places)-1)]
		if s := *place; s == nil || s.Hash(t) == hash && s.String() == text {
			return place
		}
	}
}

func (table *strTable) grow(t *object.Thread) {
	old := table.places
	table.places = make([]*object.Str, max(4*len(old), 16))
	t.Account(len(table.places) * object.ValueBytes / 2)
	for _, s := range old {
		if s != nil {
			*table.find(t, s.String(), s.Hash(t)) = s
		}
	}
}

// Intern implements object.Runtime.
func (m *Machine) Intern(text string) Value {
	table := &m.names
	if 2*table.taken >= len(table.places) {
		table.grow(m.t)
	}
	place := table.find(m.t, text, m.t.HashText(text))
	if *place == nil {
		*place = m.t.Str(text).Str()
		table.taken++
	}
	return (*place).Value()
}

// Interned returns the str that constants with the text of s share, or s if there is none.
func (m *Machine) Interned(s Value) Value {
	if m.names.taken > 0 {
		if known := *m.names.find(m.t, s.Str().String(), s.Str().Hash(m.t)); known != nil {
			return known.Value()
		}
	}
	return s
}
