package object

// A Set is a set or a frozenset. Scripts print sets of numbers and Reserve CPython's
// order, so the table probes and grows as CPython's is known to.
type Set struct {
	Header
	table  []SetEntry
	live   int
	filled int // Live and deleted entries.
	finger int // Where Pop looks first.
	// CachedHash is the hash of a frozenset, or 0 until it is computed.
	CachedHash int64
}

// A SetEntry is a member and its hash. The Key of an unused or deleted entry is absent.
type SetEntry struct {
	Key  Value
	Hash int64
}

const (
	minSetTable  = 8
	linearProbes = 9
	deletedHash  = -1 // No key has it.
)

func (e *SetEntry) is(key Value, hash int64) bool { return e.Hash == hash && e.Key == key }

func (e *SetEntry) unused() bool { return e.Key.h == nil && e.Hash != deletedHash }

// NewSet returns an empty instance of set, frozenset or a subclass, rooted until the running
// built-in returns.
func (t *Thread) NewSet(class *Type) *Set {
	s := allocate[Set](t, class, KindSet)
	t.Push(s.Value())
	return s
}

// Len returns the number of members.
func (s *Set) Len() int { return s.live }

// run returns the end of the places that are tried in a row from p.
func (p probe) run() uint64 {
	if p.at+linearProbes <= p.mask {
		return p.at + linearProbes
	}
	return p.at
}

// locate returns the place of key or, if it is not a member, the place for it.
func (s *Set) locate(t *Thread, key Value, hash int64) (at int, found bool, err error) {
restart:
	for len(s.table) > 0 {
		size, free := len(s.table), -1 // Not the table itself, which a comparison may make the set drop.
		for p := newProbe(hash, size); ; p = p.next() {
			for i, end := p.at, p.run(); i <= end; i++ {
				switch e := s.table[i]; {
				case e.unused() && free >= 0 && s.table[free].Key.h == nil:
					return free, false, nil
				case e.unused():
					return int(i), false, nil
				case e.Key.h == nil:
					free = int(i)
				case e.Hash != hash:
				case plainlyEqual(e.Key, key):
					return int(i), true, nil
				default:
					height := t.Height()
					t.Push(s.Value())
					equal, err := t.Equal(e.Key, key)
					t.Drop(height)
					if err == nil && !equal {
						err = t.Spend(1)
					}
					if err == nil && (len(s.table) != size || s.table[i] != e) {
						continue restart
					}
					if equal || err != nil {
						return int(i), equal, err
					}
				}
			}
			t.Owe(1)
		}
	}
	return -1, false, nil
}

// firstStop returns the first place for a hash that is unused or has a member with that hash. There must be a table.
func (s *Set) firstStop(t *Thread, hash int64) int {
	table := s.table
	for p := newProbe(hash, len(table)); ; p = p.next() {
		for i, end := p.at, p.run(); i <= end; i++ {
			if e := &table[i]; e.Hash == hash && e.Key.h != nil || e.unused() {
				return int(i)
			}
		}
		t.Owe(1)
	}
}

// firstCandidate returns the first member with that hash, or the zero Value.
func (s *Set) firstCandidate(t *Thread, hash int64) Value {
	if len(s.table) == 0 {
		return Value{}
	}
	return s.table[s.firstStop(t, hash)].Key
}

// Has reports whether key is a member.
func (s *Set) Has(t *Thread, key Value) (_ bool, err error) {
	hash, ok := readyHash(key)
	if !ok {
		if hash, err = t.hashFor(s.Value(), key); err != nil {
			return false, err
		}
	}
	if e := s.home(hash); e != nil && (e.is(key, hash) || e.unused()) {
		return e.Key.h != nil, nil
	}
	return s.HasEntry(t, SetEntry{key, hash})
}

// home returns the first place for a hash, which settles most searches, or nil if there is no table.
func (s *Set) home(hash int64) *SetEntry {
	if at := uint(hash) & uint(len(s.table)-1); at < uint(len(s.table)) {
		return &s.table[at]
	}
	return nil
}

// HasEntry is Has where the hash is known.
func (s *Set) HasEntry(t *Thread, e SetEntry) (bool, error) {
	if member := s.firstCandidate(t, e.Hash); member.Absent() || plainlyEqual(member, e.Key) {
		return member.Present(), nil
	}
	_, found, err := s.locate(t, e.Key, e.Hash)
	return found, err
}

// Add makes key a member.
func (s *Set) Add(t *Thread, key Value) (err error) {
	hash, ok := readyHash(key)
	if !ok {
		if hash, err = t.hashFor(s.Value(), key); err != nil {
			return err
		}
	}
	return s.AddEntry(t, SetEntry{key, hash})
}

// addAtHome is AddEntry if the first place has the key, or is unused and the table need not grow.
func (s *Set) addAtHome(key Value, hash int64) bool {
	e := s.home(hash)
	if e == nil || !e.unused() || (s.filled+1)*5 >= (len(s.table)-1)*3 {
		return e != nil && e.is(key, hash)
	}
	e.Key, e.Hash = key, hash
	s.live++
	s.filled++
	return true
}

// AddEntry is Add where the hash is known.
func (s *Set) AddEntry(t *Thread, e SetEntry) error {
	if s.addAtHome(e.Key, e.Hash) {
		return nil
	}
	at, found, err := -1, false, error(nil)
	if len(s.table) > 0 {
		at = s.firstStop(t, e.Hash)
		if stop := s.table[at].Key; stop.Present() && plainlyEqual(stop, e.Key) {
			return nil
		} else if stop.Present() || s.filled != s.live { // It may take the place of a deleted member.
			at, found, err = s.locate(t, e.Key, e.Hash)
		}
	}
	if found || err != nil {
		return err
	}
	if at < 0 {
		t.Account(minSetTable * setEntryBytes)
		s.table, at = newSetTable(minSetTable), int(e.Hash&(minSetTable-1))
	}
	old := s.table[at]
	s.table[at] = e
	s.live++
	if !old.unused() {
		return nil
	}
	if s.filled++; s.filled*5 < (len(s.table)-1)*3 {
		return nil
	}
	size := 4 * s.live
	if s.live > 50000 {
		size = 2 * s.live
	}
	if err = s.resize(t, size); err != nil { // The table must never fill up.
		s.table[at] = old
		s.live--
		s.filled--
	}
	return err
}

// newSetTable is make([]SetEntry, size), but quicker for a small one: see NewValues.
func newSetTable(size int) []SetEntry {
	switch size {
	case 8:
		return new([8]SetEntry)[:]
	case 16:
		return new([16]SetEntry)[:]
	}
	return make([]SetEntry, size)
}

// resize rebuilds the table with more than atLeast places. If it is stopped, it changes nothing.
func (s *Set) resize(t *Thread, atLeast int) error {
	size := minSetTable
	for size <= atLeast {
		size *= 2
	}
	if err := t.Grow(max(size-len(s.table), 0) * setEntryBytes); err != nil {
		return err
	}
	fresh := Set{table: newSetTable(size)}
	for rest := s.table; len(rest) > 0; {
		piece := rest[:min(len(rest), rehashedPiece)]
		fresh.placeAll(t, piece)
		if rest = rest[len(piece):]; len(rest) > 0 {
			if err := t.Poll(); err != nil {
				return err
			}
		}
	}
	s.table, s.filled = fresh.table, s.live
	return nil
}

// placeAll adds entries that are distinct from each other and from the members.
func (s *Set) placeAll(t *Thread, entries []SetEntry) {
	table := s.table
next:
	for at := range entries {
		e := &entries[at]
		if e.Key.h == nil {
			continue
		}
		for p := newProbe(e.Hash, len(table)); ; p = p.next() {
			for i, end := p.at, p.run(); i <= end; i++ {
				if place := &table[i]; place.Key.h == nil {
					place.Key, place.Hash = e.Key, e.Hash
					continue next
				}
			}
			t.Owe(1)
		}
	}
}

// Discard removes key, and reports whether it was a member.
func (s *Set) Discard(t *Thread, key Value) (bool, error) {
	hash, err := t.hashFor(s.Value(), key)
	if err != nil {
		return false, err
	}
	return s.DiscardEntry(t, SetEntry{key, hash})
}

// DiscardEntry is Discard where the hash is known.
func (s *Set) DiscardEntry(t *Thread, e SetEntry) (bool, error) {
	at, found, err := s.locate(t, e.Key, e.Hash)
	if found && err == nil {
		s.table[at] = SetEntry{Hash: deletedHash}
		s.live--
	}
	return found, err
}

// Compact rebuilds the table if many entries are deleted, as after difference_update.
func (s *Set) Compact(t *Thread) error {
	if s.filled-s.live <= (len(s.table)-1)/4 {
		return nil
	}
	if s.live > 50000 {
		return s.resize(t, 2*s.live)
	}
	return s.resize(t, 4*s.live)
}

// Pop removes and returns some member, or the zero Value if there is none.
func (s *Set) Pop() Value {
	if s.live == 0 {
		return Value{}
	}
	at := s.Next(s.finger & (len(s.table) - 1))
	if at < 0 {
		at = s.Next(0)
	}
	key := s.table[at].Key
	s.table[at], s.finger = SetEntry{Hash: deletedHash}, at+1
	s.live--
	return key
}

// Clear removes every member.
func (s *Set) Clear() { s.table, s.live, s.filled = nil, 0, 0 }

// Swap exchanges the members of two sets.
func (s *Set) Swap(other *Set) {
	s.table, other.table = other.table, s.table
	s.live, other.live = other.live, s.live
	s.filled, other.filled = other.filled, s.filled
}

// Next returns the place of the first member at or after from, or -1.
func (s *Set) Next(from int) int {
	for i := from; i < len(s.table); i++ {
		if s.table[i].Key.h != nil {
			return i
		}
	}
	return -1
}

// Places returns the size of the table, which after deletions may be far more than Len.
func (s *Set) Places() int { return len(s.table) }

// Entry returns the member at a place that Next has just returned.
func (s *Set) Entry(at int) SetEntry { return s.table[at] }

// Each calls visit for each member, and spends a step for each. It is safe, if imprecise,
// while the set changes.
func (s *Set) Each(t *Thread, visit func(SetEntry) error) error {
	for i := 0; i < len(s.table); i++ { //nolint:intrange // It may get another table.
		if s.table[i].Key.h == nil {
			continue
		}
		if err := visit(s.table[i]); err != nil {
			return err
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return t.Spend(len(s.table) / 16)
}

// Seek returns the first member at or after from for which being in other is want, and its place or -1.
func (s *Set) Seek(t *Thread, from int, other *Set, want bool) (at int, e SetEntry, err error) {
	for at = from; at < len(s.table); at++ {
		for table := s.table; table[at].Key.h == nil && at < len(table)-1; {
			at++
		}
		if s.table[at].Key.h == nil {
			continue
		}
		e = s.table[at]
		home := other.home(e.Hash)
		found := home != nil && home.is(e.Key, e.Hash)
		if t.Owe(1); home != nil && !found && !home.unused() || t.Overdrawn() {
			if err = t.Spend(0); err == nil {
				found, err = other.HasEntry(t, e)
			}
		}
		if found == want || err != nil {
			return at, e, err
		}
	}
	return -1, e, t.Spend((at - from) / 16)
}

// Reserve makes room for more members.
func (s *Set) Reserve(t *Thread, more int) error {
	if (s.filled+more)*5 >= (max(len(s.table), minSetTable)-1)*3 {
		return s.resize(t, 2*(s.live+more))
	}
	if len(s.table) == 0 {
		return s.resize(t, 0)
	}
	return nil
}

// Update adds what iterable yields.
func (s *Set) Update(t *Thread, iterable Value) error {
	if other := iterable.Set(); other != nil {
		return s.merge(t, other)
	}
	if iterable.h.typ == DictType {
		d := iterable.Dict()
		err := s.Reserve(t, d.Len())
		for i := d.Next(0); i >= 0 && err == nil; i = d.Next(i + 1) {
			if err = s.AddEntry(t, SetEntry{d.entries[i].Key, d.entries[i].Hash}); err == nil {
				err = t.Spend(1)
			}
		}
		return err
	}
	if s.live == 0 {
		return t.Feed(iterable, (*filler)(s))
	}
	return t.Feed(iterable, &adder{s, s.live})
}

type adder struct {
	set   *Set
	start int
}

func (a *adder) Take(t *Thread, item Value) error {
	if err := a.set.Add(t, item); err != nil {
		return err
	}
	return t.CheckItems(a.set.live - a.start)
}

// A filler is the adder of a set that was empty, which needs no allocation.
type filler Set

func (f *filler) Take(t *Thread, item Value) error {
	if err := (*Set)(f).Add(t, item); err != nil || int64(f.live) <= t.Host.Limits.MaxItems {
		return err
	}
	return t.CheckItems(f.live)
}

func (s *Set) merge(t *Thread, other *Set) error {
	if other == s || other.live == 0 {
		return nil
	}
	if err := s.Reserve(t, other.live); err != nil {
		return err
	}
	if s.filled > 0 {
		for at := other.Next(0); at >= 0; at = other.Next(at + 1) {
			if err := s.AddEntry(t, other.table[at]); err != nil {
				return err
			}
			if err := t.Spend(1); err != nil {
				return err
			}
		}
		return t.Spend(len(other.table) / 16)
	}
	for at := 0; at < len(other.table); at += rehashedPiece {
		if piece := other.table[at:min(at+rehashedPiece, len(other.table))]; len(s.table) == len(other.table) && other.filled == other.live {
			copy(s.table[at:], piece)
		} else {
			s.placeAll(t, piece)
		}
		if at > 0 && t.Poll() != nil {
			s.Clear()
			return t.Poll()
		}
	}
	s.live, s.filled = other.live, other.live
	return t.Spend(len(other.table) / 4)
}
