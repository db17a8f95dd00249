package object

// maxShortBytes is the most that shares one allocation with its Bytes.
const maxShortBytes = 120

// shortBytes returns a copy of s, which is not empty. The rooms fill Go's size classes.
func (t *Thread) shortBytes(s string) Value {
	var b *Bytes
	var room []byte
	switch n := len(s); {
	case n <= 8:
		w := new(inline[Bytes, [8]byte])
		b, room = &w.object, w.room[:]
	case n <= 24:
		w := new(inline[Bytes, [24]byte])
		b, room = &w.object, w.room[:]
	case n <= 56:
		w := new(inline[Bytes, [56]byte])
		b, room = &w.object, w.room[:]
	case n <= 88:
		w := new(inline[Bytes, [88]byte])
		b, room = &w.object, w.room[:]
	default:
		w := new(inline[Bytes, [maxShortBytes]byte])
		b, room = &w.object, w.room[:]
	}
	t.account(strBytes + len(room))
	b.typ, b.mark, b.kind, b.s = BytesType, t.epoch, KindBytes, StringOf(room[:copy(room, s)])
	return b.Value()
}
