package streams

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// An editable is the text of a StringIO, and a position in it. It begins as UTF-8, in which
// finding a character may take a walk, and overwriting one may move all the rest. Once those have
// cost more than converting would, it is wide: it has four bytes for each character.
type editable struct {
	data     []byte
	wide     bool
	length   int // In characters, as is position.
	position int
	offset   int // The byte at position, or the end if that is past it.
	toil     int // The bytes that have been walked over or moved.
	// value is what str returned, if that is still the text. Data is then its bytes, unless it is wide.
	value object.Value
	shown bool // Whether str has been called since the last change.
}

const wideBytes = 4

// widenIfDue counts work that is about to be done, and converts if that is cheaper.
func (e *editable) widenIfDue(t *object.Thread, work int) error {
	if e.toil += work; e.toil/wideBytes <= len(e.data)+minShared {
		return t.SpendBytes(work)
	}
	size := object.Product(e.length, wideBytes)
	if err := t.Charge(size); err != nil {
		return err
	}
	data := make([]byte, size)
	if err := putWide(t, data, object.StringOf(e.data)); err != nil {
		return err
	}
	e.data, e.wide, e.offset, e.value = data, true, wideBytes*min(e.position, e.length), object.Value{}
	return nil
}

func putWide(t *object.Thread, room []byte, text string) error {
	return budget.Each(t, text, func(piece string) {
		for _, r := range wtf8.Runes(piece) {
			binary.LittleEndian.PutUint32(room, uint32(r))
			room = room[wideBytes:]
		}
	})
}

// narrow returns a part of the data as UTF-8.
func (e *editable) narrow(t *object.Thread, part []byte) (string, error) {
	if !e.wide {
		return object.StringOf(part), nil
	}
	if err := t.Charge(len(part)); err != nil {
		return "", err
	}
	text := make([]byte, 0, len(part))
	err := budget.Ranges(t, len(part)/wideBytes, func(from, to int) {
		for i := from; i < to; i++ {
			text = wtf8.Append(text, rune(binary.LittleEndian.Uint32(part[wideBytes*i:])))
		}
	})
	return object.StringOf(text), err
}

// offsetOf returns the byte at which a position starts, walking from the current one if it must.
func (e *editable) offsetOf(t *object.Thread, position int) (int, error) {
	switch {
	case position >= e.length:
		return len(e.data), nil
	case e.wide:
		return wideBytes * position, nil
	case position == 0 || e.length == len(e.data):
		return position, nil
	}
	at, offset := min(e.position, e.length), e.offset
	if err := e.widenIfDue(t, max(at-position, position-at)); err != nil || e.wide {
		return wideBytes * position, err
	}
	for ; at < position; at++ {
		offset += wtf8.Width(e.data[offset])
	}
	for at > position {
		if offset--; utf8.RuneStart(e.data[offset]) {
			at--
		}
	}
	return offset, nil
}

func (e *editable) moveTo(t *object.Thread, position int) error {
	offset, err := e.offsetOf(t, position)
	if err == nil {
		e.position, e.offset = position, offset
	}
	return err
}

// resize comes before any change to the data.
func (e *editable) resize(t *object.Thread, size int) (err error) {
	if e.shown = false; e.value.Absent() || e.wide {
		e.value = object.Value{}
		e.data, err = object.Resize(t, e.data, size)
		return err
	}
	if err := t.Grow(size); err != nil {
		return err
	}
	own := make([]byte, size)
	copy(own, e.data)
	e.data, e.value = own, object.Value{}
	return nil
}

// overwrite puts count characters at the position.
func (e *editable) overwrite(t *object.Thread, text string, count int) error {
	if e.wide {
		return e.overwriteWide(t, text, count)
	}
	gap := min(max(e.position-e.length, 0), object.MaxTextBytes)
	old, _ := prefix(object.StringOf(e.data[e.offset:]), count)
	size, start, tail := len(e.data), e.offset+gap, e.offset+len(old)
	needed := size + gap + len(text) - len(old)
	if needed > object.MaxTextBytes {
		return t.Raise(object.OverflowError, "new buffer size too large")
	}
	if needed != size && tail < size {
		if err := e.widenIfDue(t, size-tail); err != nil {
			return err
		} else if e.wide {
			return e.overwriteWide(t, text, count)
		}
	}
	if err := e.resize(t, max(needed, size)); err != nil {
		return err
	}
	if needed != size {
		copy(e.data[start+len(text):], e.data[tail:size])
	}
	e.data, e.offset = e.data[:needed], start+copy(e.data[start:], text)
	e.position += count
	e.length = max(e.length, e.position)
	return t.SpendBytes(len(text))
}

func (e *editable) overwriteWide(t *object.Thread, text string, count int) error {
	if e.position > object.MaxTextBytes-count {
		return t.Raise(object.OverflowError, "new buffer size too large")
	}
	end := e.position + count
	if err := e.resize(t, object.Product(max(e.length, end), wideBytes)); err != nil {
		return err
	}
	room := e.data[wideBytes*e.position:]
	e.position, e.offset, e.length = end, wideBytes*end, max(e.length, end)
	return putWide(t, room, text)
}

func (e *editable) truncate(t *object.Thread, length int) error {
	end, err := e.offsetOf(t, length)
	if err != nil || end == len(e.data) {
		return err
	}
	if err = e.resize(t, end); err == nil {
		e.length, e.offset = length, min(e.offset, end)
	}
	return err
}

// peek returns what follows the position: at least count characters if there are so many, and perhaps a part of another.
func (e *editable) peek(t *object.Thread, count int) (string, error) {
	rest := e.data[e.offset:]
	if count <= len(rest)/wideBytes {
		rest = rest[:wideBytes*count]
	}
	return e.narrow(t, rest)
}

// take returns at most count characters of what peek returned, and moves past them.
func (e *editable) take(t *object.Thread, text string, count int) (object.Value, error) {
	if count < len(text) && count < e.length-e.position {
		text, _ = prefix(text, count)
	}
	v, err := copyText(t, text)
	if err != nil {
		return v, err
	}
	if e.position += v.Str().Len(); e.wide {
		e.offset += wideBytes * v.Str().Len()
	} else {
		e.offset += len(text)
	}
	return v, nil
}

func copyText(t *object.Thread, text string) (object.Value, error) {
	if len(text) > object.MaxTextBytes {
		return object.Value{}, t.Raise(object.OverflowError, "string is too long")
	} else if len(text) > defaultBufferSize {
		if err := t.Charge(len(text)); err != nil {
			return object.Value{}, err
		}
	}
	return t.Str(text), nil
}

// str returns the whole text, and keeps a long one that is asked for twice until it changes.
func (e *editable) str(t *object.Thread) (object.Value, error) {
	if e.value.Present() {
		return e.value, nil
	}
	text, err := e.narrow(t, e.data)
	if err != nil {
		return object.Value{}, err
	}
	v, err := copyText(t, text)
	if err == nil && len(text) >= minShared && e.shown {
		if e.value = v; !e.wide {
			e.data = object.BytesOf(v.Str().String())
		}
	}
	e.shown = true
	return v, err
}
