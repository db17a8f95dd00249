package streams

import (
	"encoding/binary"
	"math/big"

	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/object"
)

// A cookie is what tell returns beyond an offset in bytes. Only the multi-byte codecs need one.
type cookie struct {
	shift codec.Shift // The decoder's at the offset.
	skip  int         // The characters to pass over from there, if one code gave several.
}

// In an int, the offset, the shift state and the number to skip take 64 bits each, from the lowest on.
const cookieBytes = 24

// flagBits is the room that CPython leaves below the shift state, for its decoder of universal newlines.
func (w *wrapper) flagBits() int {
	if w.newlines.ending == "" {
		return 1
	}
	return 0
}

func (w *wrapper) packCookie(t *object.Thread, offset object.Value, c cookie) (object.Value, error) {
	if c == (cookie{}) {
		return offset, nil
	}
	var packed [cookieBytes]byte
	binary.BigEndian.PutUint64(packed[:], uint64(c.skip))
	binary.BigEndian.PutUint64(packed[8:], binary.LittleEndian.Uint64(c.shift[:])<<w.flagBits())
	return t.Binary(object.Add, offset, t.BigInt(new(big.Int).SetBytes(packed[:])))
}

// unpackCookie leaves all in the offset if v cannot have come from packCookie.
func (w *wrapper) unpackCookie(t *object.Thread, v object.Value) (offset object.Value, c cookie) {
	if !w.codec.Multibyte() || !v.IsInt() {
		return v, c
	}
	n := v.Big()
	if n.Sign() < 0 || n.BitLen() > 2*64+31 {
		return v, c
	}
	packed := n.FillBytes(make([]byte, cookieBytes))
	c.skip = int(binary.BigEndian.Uint64(packed))
	binary.LittleEndian.PutUint64(c.shift[:], binary.BigEndian.Uint64(packed[8:])>>w.flagBits())
	return t.BigInt(new(big.Int).SetBytes(packed[16:])), c
}

// restore readies a multi-byte codec for the place that seek has moved to.
func (w *wrapper) restore(t *object.Thread, atStart bool, c cookie) error {
	decoder := codec.State{Started: true, Shift: c.shift}
	if c.shift == (codec.Shift{}) {
		decoder = w.codec.Reset(w.decoder, true)
	}
	w.window = window{decoder: decoder, shift: c.shift}
	if atStart && c.shift == (codec.Shift{}) {
		w.encoder = w.codec.Reset(w.encoder, false)
	} else {
		w.encoder = codec.State{Started: true} // No character set is known to be in force, so the next write names one.
	}
	for c.skip > 0 {
		more, err := w.fill(t)
		if err != nil {
			return err
		}
		if !more {
			return t.Raise(object.OSError, "can't restore logical file position")
		}
		passed, count := prefix(w.decoded[w.at:], c.skip)
		w.at, c.skip = w.at+len(passed), c.skip-count
	}
	return nil
}
