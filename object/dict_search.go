package object

import "math"

// A place in a dict's index is 0 if it is empty. Otherwise its low bits, under the table's mask,
// are an entry's number plus one, and the rest are those bits of the entry's hash, which spare
// most searches a look at the wrong entry.

// probe is the sequence of places that a hash visits. Every bit of the hash comes to matter.
type probe struct{ at, rest, mask uint64 }

func newProbe(hash int64, size int) probe {
	mask := uint64(size - 1)
	return probe{uint64(hash) & mask, uint64(hash), mask}
}

// next takes and returns a value, which lets Go keep a probe in registers.
func (p probe) next() probe {
	rest := p.rest >> 5
	return probe{(5*p.at + 1 + rest) & p.mask, rest, p.mask}
}

func (d *Dict) link(i int) {
	hash, index := d.entries[i].Hash, d.index
	p := newProbe(hash, len(index))
	for ; index[p.at] != vacated; p = p.next() {
		if index[p.at] == 0 {
			d.filled++
			break
		}
	}
	index[p.at] = uint32(hash)&^uint32(p.mask) | uint32(i+1)
}

// vacated is the place of a deleted entry. Searches go past it, as its number is no entry's.
const vacated = math.MaxUint32

func (d *Dict) unlink(i int) {
	p := newProbe(d.entries[i].Hash, len(d.index))
	for d.index[p.at]&uint32(p.mask) != uint32(i+1) {
		p = p.next()
	}
	d.index[p.at] = vacated
}

// candidates yields the position of each live entry with that hash, until the dict changes.
func (d *Dict) candidates(t *Thread, hash int64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		if d.index == nil {
			for i := 0; i < len(d.entries); i++ { //nolint:intrange // A comparison may shorten it.
				if d.entries[i].Hash == hash && d.entries[i].Key.h != nil && !yield(i) {
					return
				}
			}
			return
		}
		for p := newProbe(hash, len(d.index)); d.index[p.at] != 0; p = p.next() {
			i := uint(d.index[p.at]^uint32(hash)&^uint32(p.mask)) - 1
			if i < uint(len(d.entries)) && d.entries[i].Hash == hash && d.entries[i].Key.h != nil && !yield(int(i)) {
				return
			}
			if p.rest == 0 {
				t.Owe(1)
			}
		}
	}
}

// firstCandidate returns the first of candidates, or -1. It is nearly always the key that is sought.
func (d *Dict) firstCandidate(t *Thread, hash int64) int {
	entries, index := d.entries, d.index
	if len(index) == 0 {
		for i := range entries {
			if e := &entries[i]; e.Hash == hash && e.Key.h != nil {
				return i
			}
		}
		return -1
	}
	for p := newProbe(hash, len(index)); ; p = p.next() {
		place := index[p.at]
		if i := uint(place^uint32(hash)&^uint32(p.mask)) - 1; place == 0 {
			return -1
		} else if i < uint(len(entries)) && entries[i].Hash == hash && entries[i].Key.h != nil {
			return int(i)
		}
		if p.rest == 0 {
			t.Owe(1)
		}
	}
}

// Find returns the position of key, whose hash is given, or -1.
func (d *Dict) Find(t *Thread, key Value, hash int64) (int, error) {
	if i := d.firstCandidate(t, hash); i < 0 || d.entries[i].Key == key || plainlyEqual(d.entries[i].Key, key) {
		return i, nil
	}
	return d.findByComparing(t, key, hash)
}

func (d *Dict) findByComparing(t *Thread, key Value, hash int64) (int, error) {
	defer t.Drop(t.Height())
	t.Push(d.Value())
	t.Push(key)
restart:
	for {
		version := d.version
		for i := range d.candidates(t, hash) {
			equal, err := t.Equal(d.entries[i].Key, key)
			if err == nil {
				err = t.Spend(1)
			}
			if err == nil && d.version != version {
				continue restart
			}
			if equal || err != nil {
				return i, err
			}
		}
		return -1, nil
	}
}

// QuickGet is Get if that is sure to run no Python, and otherwise reports false.
func (d *Dict) QuickGet(t *Thread, key Value) (Value, bool) {
	hash, ok := readyHash(key)
	if !ok {
		if hash, ok = t.plainHash(key); !ok {
			return Value{}, false
		}
	}
	i := d.firstCandidate(t, hash)
	if i < 0 {
		return Value{}, true
	}
	if e := &d.entries[i]; e.Key == key || plainlyEqual(e.Key, key) {
		return e.Value, true
	}
	return Value{}, false
}

// FindTuple looks for the tuple of items, without making it, in a dict or a set of exactly that
// type. It returns the value or the member, if any, and whether it could tell without running Python.
func (t *Thread) FindTuple(container Value, items []Value) (v Value, sure bool) {
	hash, ok := t.plainItemsHash(items)
	var key Value
	switch typ := container.h.typ; {
	case ok && typ == DictType:
		d := container.Dict()
		if i := d.firstCandidate(t, hash); i >= 0 {
			key, v = d.entries[i].Key, d.entries[i].Value
		}
	case ok && (typ == SetType || typ == FrozenSetType):
		key = container.Set().firstCandidate(t, hash)
		v = key
	default:
		return Value{}, false
	}
	if key.Absent() || key.h.typ == TupleType && plainlyEqualItems(key.Tuple().Items, items) {
		return v, true
	}
	return Value{}, false
}

// IndexStr returns the position of the key that is a str with that text, or -1. It runs no Python.
func (d *Dict) IndexStr(t *Thread, name string) int {
	// A name is sought in the dict of each of a class's ancestors, so a huge one is not hashed for each.
	if len(name) > hugeName && len(d.entries) < len(name)/hugeName*64 {
		for i := range d.entries {
			if key := d.entries[i].Key; key.Present() && key.Str() != nil && key.Str().s == name {
				return i
			}
		}
		t.Owe(len(d.entries) / 8)
		return -1
	}
	return d.indexText(t, name, t.HashText(name))
}

const hugeName = 4096

// IndexKey is IndexStr for a str, which has its hash at hand.
func (d *Dict) IndexKey(t *Thread, key *Str) int { return d.indexText(t, key.s, key.Hash(t)) }

// indexHashed is IndexStr where the result of hashText is known.
func (d *Dict) indexHashed(t *Thread, name string, hash uint32) int {
	return d.indexText(t, name, widenHash(hash))
}

func (d *Dict) indexText(t *Thread, name string, hash int64) int {
	if i := d.firstCandidate(t, hash); i < 0 || d.entries[i].Key.h.kind == KindStr && d.entries[i].Key.Str().s == name {
		return i
	}
	for i := range d.candidates(t, hash) {
		if key := d.entries[i].Key.Str(); key != nil && key.s == name {
			return i
		}
	}
	return -1
}
