package object

import (
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A Dict is a dict: its entries in order of insertion, and an index into them.
type Dict struct {
	Header
	entries []DictEntry
	index   []uint32 // Nil while scanning the entries is quicker.
	live    int32
	first   int32  // No live entry comes before this one.
	filled  int32  // Places in index that are not empty.
	version uint32 // Changes whenever a key is added or removed.
}

// A DictEntry is a key and its value. The Key of a deleted entry is absent.
type DictEntry struct {
	Key, Value Value
	Hash       int64
}

const (
	maxScannedEntries = 8
	// rehashedPiece is how many entries of a dict or a set move to a new table between two chances to stop.
	rehashedPiece = 2048
)

func (t *Thread) newDict() *Dict {
	t.Account(dictBytes)
	return &Dict{Header: Header{typ: DictType, mark: t.epoch, kind: KindDict}}
}

// NewDict returns an empty dict, rooted until the running built-in returns.
func (t *Thread) NewDict() *Dict {
	d := t.newDict()
	t.Push(d.Value())
	return d
}

// SmallDict returns an empty dict, with room for n keys if they are few. It is not rooted.
func (t *Thread) SmallDict(n int) *Dict {
	if n == 0 || n > maxScannedEntries {
		return t.newDict()
	}
	t.Account(dictBytes + n*dictEntryBytes)
	return &Dict{Header: Header{typ: DictType, mark: t.epoch, kind: KindDict}, entries: newEntries(n)}
}

// Record returns a dict of a few keys, which are different strs, and their values. It is not rooted.
func (t *Thread) Record(keys, values []Value) *Dict {
	d := t.SmallDict(len(keys))
	if len(keys) > maxScannedEntries {
		t.Account(len(keys) * (dictEntryBytes + 8))
		d.reserveFew(len(keys))
	}
	d.entries, d.live = d.entries[:len(keys)], int32(len(keys))
	for i, key := range keys {
		e := &d.entries[i]
		if e.Key, e.Value, e.Hash = key, values[i], key.Str().Hash(t); d.index != nil {
			d.link(i)
		}
	}
	return d
}

// newEntries is make([]DictEntry, 0, n), but quicker for a few: see NewValues.
func newEntries(n int) []DictEntry {
	switch {
	case n <= 1 || n > 12:
		return make([]DictEntry, 0, n)
	case n == 2:
		return new([2]DictEntry)[:0]
	case n == 3:
		return new([3]DictEntry)[:0]
	case n == 4:
		return new([4]DictEntry)[:0]
	case n <= 6:
		return new([6]DictEntry)[:0:n]
	case n <= 8:
		return new([8]DictEntry)[:0:n]
	case n == 9:
		return new([9]DictEntry)[:0]
	}
	return new([12]DictEntry)[:0:n]
}

// NewDictOf is NewDict for an instance of dict or of a subclass.
func (t *Thread) NewDictOf(class *Type) *Dict {
	d := allocate[Dict](t, class, KindDict)
	t.Push(d.Value())
	return d
}

// Frozen implements Freezer. Few of a template's dicts grow in a fork, so none keeps its spare room.
func (d *Dict) Frozen() {
	if d.entries = slices.Clip(d.entries); len(d.entries) == 0 {
		d.entries = nil
	}
}

// Len returns the number of keys.
func (d *Dict) Len() int { return int(d.live) }

// Version changes whenever a key is added or removed.
func (d *Dict) Version() uint32 { return d.version }

// EntryAt returns the entry at a position if its key is the very object key, and otherwise nil.
func (d *Dict) EntryAt(i int, key Value) *DictEntry {
	if uint(i) < uint(len(d.entries)) && d.entries[i].Key.h == key.h && key.h != nil {
		return &d.entries[i]
	}
	return nil
}

// Holds reports whether there is an entry at a position.
func (d *Dict) Holds(i int) bool { return uint(i) < uint(len(d.entries)) && d.entries[i].Key.h != nil }

// Entry returns the entry at a position that Find or Next returned, until a key is added or removed.
func (d *Dict) Entry(i int) *DictEntry { return &d.entries[i] }

// Get returns the value for key, or the zero Value.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	if v, sure := d.QuickGet(t, key); sure {
		return v, nil
	}
	hash, err := t.hashFor(d.Value(), key)
	if err != nil {
		return Value{}, err
	}
	i, err := d.Find(t, key, hash)
	if i < 0 || err != nil {
		return Value{}, err
	}
	return d.entries[i].Value, nil
}

// GetStr is Get for a str key.
func (d *Dict) GetStr(t *Thread, name string) Value {
	if i := d.IndexStr(t, name); i >= 0 {
		return d.entries[i].Value
	}
	return Value{}
}

// Set sets the value for key.
func (d *Dict) Set(t *Thread, key, v Value) error {
	hash, ok := readyHash(key)
	if !ok {
		hash, ok = t.plainHash(key)
	}
	if ok {
		i := d.firstCandidate(t, hash)
		if i < 0 {
			return d.Insert(t, key, hash, v)
		}
		if e := &d.entries[i]; e.Key == key || plainlyEqual(e.Key, key) {
			e.Value = v
			return nil
		}
	}
	height := t.Height()
	t.Push(v)
	hash, err := t.hashFor(d.Value(), key)
	if err == nil {
		err = d.SetHashed(t, key, hash, v)
	}
	t.Drop(height)
	return err
}

// SetHashed is Set where the key's hash is known.
func (d *Dict) SetHashed(t *Thread, key Value, hash int64, v Value) error {
	i, err := d.Find(t, key, hash)
	switch {
	case err != nil:
		return err
	case i >= 0:
		d.entries[i].Value = v
		return nil
	}
	return d.Insert(t, key, hash, v)
}

// SetStr is Set for a str key.
func (d *Dict) SetStr(t *Thread, name string, v Value) error {
	key := t.Hashed(name)
	if i := d.indexHashed(t, name, key.hash); i >= 0 {
		d.entries[i].Value = v
		return nil
	}
	return d.Insert(t, key.Str(t), key.Hash(), v)
}

// Insert adds a key that Find has just not found.
func (d *Dict) Insert(t *Thread, key Value, hash int64, v Value) error {
	if d.isFull() && d.live > maxScannedEntries {
		if err := d.Reserve(t, d.growth()); err != nil {
			return err
		}
	}
	d.appendNew(t, key, hash, v)
	return nil
}

func (d *Dict) isFull() bool {
	return len(d.entries) == cap(d.entries) || int(d.filled) > len(d.index)*3/4
}

func (d *Dict) growth() int {
	if d.live > 1<<16 {
		return d.Len() / 2
	}
	return max(d.Len(), 4)
}

// appendNew is Insert for a dict too small for its growth to need checking.
func (d *Dict) appendNew(t *Thread, key Value, hash int64, v Value) {
	if d.isFull() {
		size := d.Len() + d.growth()
		t.Account(size * (dictEntryBytes + 8))
		d.reserveFew(size)
	}
	at := len(d.entries)
	d.entries = d.entries[:at+1]
	e := &d.entries[at]
	e.Key, e.Value, e.Hash = key, v, hash // A literal would be built on the stack, and copied.
	d.live++
	d.version++
	if d.index != nil {
		d.link(at)
	}
}

// Reserve makes room for n more keys.
func (d *Dict) Reserve(t *Thread, n int) error {
	if n <= cap(d.entries)-len(d.entries) && (n == 0 || !d.isFull()) {
		return nil
	}
	size := d.Len() + n
	if size > 1<<30 {
		return t.OutOfMemory()
	}
	if err := t.Grow(max(size-cap(d.entries), 0) * (dictEntryBytes + 8)); err != nil {
		return err
	}
	if err := d.rebuild(t, size); err != nil {
		return err
	}
	return t.Spend(d.Len())
}

// reserveFew is rebuild for a dict that is too small to need stopping.
func (d *Dict) reserveFew(size int) { _ = d.rebuild(budget.Unlimited{}, size) }

// rebuild drops the deleted entries, and makes room for size in all. If it is stopped, it changes nothing.
func (d *Dict) rebuild(m budget.Meter, size int) error {
	if d.Len() == len(d.entries) && size <= maxScannedEntries {
		d.entries, d.index, d.filled = append(newEntries(size), d.entries...), nil, 0
		d.version++
		return nil
	}
	fresh := Dict{entries: newEntries(size)}
	if size > maxScannedEntries {
		places := 16
		for places*2 < size*3 {
			places *= 2
		}
		fresh.index = make([]uint32, places)
	}
	for rest := d.entries[d.first:]; len(rest) > 0; {
		piece, linked := rest[:min(len(rest), rehashedPiece)], len(fresh.entries)
		if d.Len() == len(d.entries) {
			fresh.entries = append(fresh.entries, piece...)
		} else {
			for _, e := range piece {
				if e.Key.h != nil {
					fresh.entries = append(fresh.entries, e)
				}
			}
		}
		for ; linked < len(fresh.entries) && fresh.index != nil; linked++ {
			fresh.link(linked)
		}
		if rest = rest[len(piece):]; len(rest) > 0 {
			if err := m.Spend(0); err != nil {
				return err
			}
		}
	}
	d.entries, d.index, d.first, d.filled = fresh.entries, fresh.index, 0, fresh.filled
	d.version++
	return nil
}

// Delete removes key, and returns its value or the zero Value.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	hash, err := t.hashFor(d.Value(), key)
	if err != nil {
		return Value{}, err
	}
	i, err := d.Find(t, key, hash)
	if i < 0 || err != nil {
		return Value{}, err
	}
	return d.DeleteAt(i).Value, nil
}

// Remove is dict.__delitem__.
func (d *Dict) Remove(t *Thread, key Value) error {
	v, err := d.Delete(t, key)
	if v.Absent() && err == nil {
		return t.RaiseWith(KeyError, key)
	}
	return err
}

// DeleteStr is Delete for a str key.
func (d *Dict) DeleteStr(t *Thread, name string) Value {
	if i := d.IndexStr(t, name); i >= 0 {
		return d.DeleteAt(i).Value
	}
	return Value{}
}

// DeleteAt removes and returns the entry at a position.
func (d *Dict) DeleteAt(i int) DictEntry {
	removed := d.entries[i]
	if d.index != nil {
		d.unlink(i)
	}
	d.entries[i] = DictEntry{}
	d.live--
	d.version++
	for len(d.entries) > 0 && d.entries[len(d.entries)-1].Key.h == nil {
		d.entries = d.entries[:len(d.entries)-1]
	}
	d.first = min(d.first, int32(len(d.entries)))
	for int(d.first) < len(d.entries) && d.entries[d.first].Key.h == nil {
		d.first++
	}
	return removed
}

// Prepend is Insert at the front.
func (d *Dict) Prepend(t *Thread, e DictEntry) error {
	if d.first == 0 || int(d.filled) > len(d.index)*3/4 {
		n, gap := d.Len(), d.Len()/2+1
		if err := t.Grow((n + 2*gap) * (dictEntryBytes + 8)); err != nil {
			return err
		}
		if err := d.rebuild(t, n+2*gap); err != nil {
			return err
		}
		d.entries = d.entries[:n+gap]
		copy(d.entries[gap:], d.entries[:n])
		clear(d.entries[:gap])
		d.first = int32(gap)
		for i, number := range d.index {
			if number != 0 {
				d.index[i] += uint32(gap)
			}
		}
	}
	d.first--
	d.entries[d.first] = e
	d.live++
	d.version++
	if d.index != nil {
		d.link(int(d.first))
	}
	return nil
}

// Clear removes every key.
func (d *Dict) Clear() { *d = Dict{Header: d.Header, version: d.version + 1} }

// Next returns the position of the first entry at or after from, or -1.
func (d *Dict) Next(from int) int {
	for i := max(from, int(d.first)); i < len(d.entries); i++ {
		if d.entries[i].Key.h != nil {
			return i
		}
	}
	return -1
}

// Previous returns the position of the last entry at or before from, or -1.
func (d *Dict) Previous(from int) int {
	for i := min(from, len(d.entries)-1); i >= int(d.first); i-- {
		if d.entries[i].Key.h != nil {
			return i
		}
	}
	return -1
}

// All yields each key and value. It is safe, if imprecise, while the dict changes, and
// spends no steps.
func (d *Dict) All() func(yield func(key, v Value) bool) {
	return func(yield func(key, v Value) bool) {
		for i := d.Next(0); i >= 0 && yield(d.entries[i].Key, d.entries[i].Value); {
			i = d.Next(i + 1)
		}
	}
}

// Copy returns a plain dict with the same entries, rooted as by NewDict.
func (d *Dict) Copy(t *Thread) (*Dict, error) {
	c := t.NewDict()
	return c, c.Merge(t, d)
}

// Merge sets each key of other.
func (d *Dict) Merge(t *Thread, other *Dict) error { return d.MergeLeaving(t, other, 0) }

// MergeLeaving is Merge where about so many more keys will follow.
func (d *Dict) MergeLeaving(t *Thread, other *Dict, more int) error {
	if d == other || other.live == 0 {
		return nil
	}
	empty, version := d.live == 0, other.version
	if other.live > d.live { // Otherwise there may be no new key.
		if err := d.Reserve(t, other.Len()+more); err != nil {
			return err
		}
	}
	if empty && other.Len() == len(other.entries) && other.live <= rehashedPiece {
		d.mirror(other)
		return t.Spend(other.Len() / 2)
	}
	for i := other.Next(0); i >= 0; i = other.Next(i + 1) {
		if e := &other.entries[i]; empty {
			d.appendNew(t, e.Key, e.Hash, e.Value)
		} else if err := d.SetHashed(t, e.Key, e.Hash, e.Value); err != nil {
			return err
		}
		if other.version != version {
			return t.Raise(RuntimeError, "dict mutated during update")
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return nil
}

// mirror copies the entries of a dict that has no deleted ones into d, which is empty and has the room.
func (d *Dict) mirror(other *Dict) {
	d.entries, d.live = append(d.entries, other.entries...), other.live
	if d.version++; len(d.index) == len(other.index) && other.filled == other.live {
		copy(d.index, other.index)
		d.filled = other.filled
		return
	}
	clear(d.index)
	d.filled = 0
	for i := 0; i < len(d.entries) && d.index != nil; i++ {
		d.link(i)
	}
}

// EachItem calls visit for each key and value of a mapping, through its keys method unless
// it is a dict that iterates as usual. It reports false if there is no such method.
func (t *Thread) EachItem(mapping Value, visit func(key, v Value) error) (bool, error) {
	return t.EachKey(mapping, func(key, v Value) (err error) {
		if v.Absent() {
			if v, err = t.GetItem(mapping, key); err != nil {
				return err
			}
		}
		return visit(key, v)
	})
}

// EachKey is EachItem, but leaves the value absent where reading it would call the mapping.
func (t *Thread) EachKey(mapping Value, visit func(key, v Value) error) (bool, error) {
	if d := t.PlainDict(mapping); d != nil {
		version := d.version
		for key, v := range d.All() {
			if err := visit(key, v); err != nil {
				return true, err
			}
			if d.version != version {
				return true, t.Raise(RuntimeError, "dictionary changed size during iteration")
			}
			if err := t.Spend(1); err != nil {
				return true, err
			}
		}
		return true, nil
	}
	method, err := t.OptionalAttr(mapping, "keys")
	if method.Absent() {
		return false, err
	}
	keys, err := t.Call(method)
	if err != nil {
		return true, err
	}
	items, err := t.Items(keys)
	for i := 0; i < len(items) && err == nil; i++ {
		err = visit(items[i], Value{})
	}
	return true, err
}

// PlainDict returns v if it is a dict whose class does not override __iter__.
func (t *Thread) PlainDict(v Value) *Dict {
	if v.h.typ == DictType || isFrom(t.Special(v.h.typ, SlotIter), DictType) {
		return v.Dict()
	}
	return nil
}
