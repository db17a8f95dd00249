package eval

import (
	"cmp"

	"github.com/gopy/gopy/object"
)

// A strTable holds one str for each identifier and short constant. Every name in every node passes
// through it, and a Go map takes more room and hashes each text again as it grows.
type strTable struct {
	places []*object.Str `heap:"fixed"` // At most half are taken.
	taken  int
	bytes  int // What it has put on the account.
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

// get returns the str with that text, or nil.
func (table *strTable) get(t *object.Thread, text string, hash int64) *object.Str {
	if table.taken == 0 {
		return nil
	}
	return *table.find(t, text, hash)
}

// placeFor is find, where the caller may fill the place if it is free.
func (table *strTable) placeFor(t *object.Thread, text string, hash int64) **object.Str {
	if len(table.places) > 0 {
		if place := table.find(t, text, hash); *place != nil || 2*table.taken < len(table.places) {
			return place
		}
	}
	table.grow(t)
	return table.find(t, text, hash)
}

// add does nothing if the table has a str with that text.
func (table *strTable) add(t *object.Thread, s *object.Str) {
	if place := table.placeFor(t, s.String(), s.Hash(t)); *place == nil {
		*place = s
		table.taken++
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
	t, table := m.t, &m.names
	key := t.Hashed(text)
	if known := m.inheritedNames.get(t, text, key.Hash()); known != nil {
		return known.Value()
	}
	room := t.Room()
	place := table.placeFor(t, text, key.Hash())
	if *place == nil {
		*place = key.Str(t).Str()
		table.taken++
		table.bytes += room - t.Room()
	}
	return (*place).Value()
}

// Interned returns the str that constants with the text of s share, or s if there is none.
func (m *Machine) Interned(s Value) Value {
	text, hash := s.Str().String(), s.Str().Hash(m.t)
	if known := cmp.Or(m.inheritedNames.get(m.t, text, hash), m.names.get(m.t, text, hash)); known != nil {
		return known.Value()
	}
	return s
}
