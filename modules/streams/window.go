package streams

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// A window is the piece of a text stream that was read last. Line endings are translated
// as they leave it, so that a place in it can be traced back to an offset in bytes.
type window struct {
	source    string // The bytes, of which the last few may be an incomplete character.
	used      int    // How many of them were decoded.
	decoded   string
	at        int // How much of decoded the script has read.
	hasReturn bool
	verbatim  bool // The text is the bytes themselves.
	traced    place
	decoder   codec.State
	shift     codec.Shift // What tell reports of the decoder when the window is used up.
}

// A place is an offset in a window's text, with the one in its source and the decoder there.
type place struct {
	at, used int
	state    codec.State
}

func (w *wrapper) readChunk(t *object.Thread) (string, error) {
	if b := w.direct; b != nil {
		if err := b.mutex.Lock(t); err != nil {
			return "", err
		}
		defer b.mutex.Unlock(t)
		_, err := b.fill(t)
		t.Account(len(b.ahead))
		return string(b.take(-1)), err
	}
	if err := w.checkAttached(t); err != nil {
		return "", err
	}
	read, err := t.OptionalAttr(w.buffer, "read1")
	switch {
	case err != nil:
		return "", err
	case read.Absent():
		return callForBytes(t, w.buffer.Or(object.None), "read", defaultBufferSize)
	}
	return callForBytes(t, w.buffer.Or(object.None), "read1", defaultBufferSize)
}

// advance moves the window, which is used up, on to chunk.
func (w *wrapper) advance(t *object.Thread, chunk string, final bool) (err error) {
	next := window{source: w.source[w.used:] + chunk, traced: place{state: w.decoder}, decoder: w.decoder}
	if err := w.checkByteOrderMark(t, next.source); err != nil {
		return err
	}
	if next.source != "" {
		if next.decoded, next.used, err = text.Decode(t, w.codec, next.source, w.errors, final, &next.decoder); err != nil {
			return err
		}
	}
	next.hasReturn, next.verbatim = strings.Contains(next.decoded, "\r"), !w.codec.Multibyte() && next.decoded == next.source[:next.used]
	next.shift = next.decoder.Shift
	w.newlines.note(strings.TrimSuffix(next.decoded, "\r"))
	w.window = next
	return nil
}

// checkByteOrderMark refuses a stream that was opened as UTF-16 or UTF-32 and starts without one.
// Unlike bytes.decode, a stream does not guess.
func (w *wrapper) checkByteOrderMark(t *object.Thread, start string) error {
	little, big := "\xFF\xFE", "\xFE\xFF"
	if w.codec.Name == "utf-32" {
		little, big = "\xFF\xFE\x00\x00", "\x00\x00\xFE\xFF"
	} else if w.codec.Name != "utf-16" {
		return nil
	}
	if w.decoder.Started || len(start) < len(little) || strings.HasPrefix(start, little) || strings.HasPrefix(start, big) {
		return nil
	}
	return t.RaiseWith(object.UnicodeDecodeError,
		t.Str(w.codec.Name), t.Bytes(start), object.Int(0), object.Int(len(little)), t.Str("Stream does not start with BOM"))
}

// fill reports whether there is text left, after reading more if need be.
func (w *wrapper) fill(t *object.Thread) (bool, error) {
	for mark := t.Mark(); w.at == len(w.decoded); t.Release(mark) {
		chunk, err := w.readChunk(t)
		if err == nil {
			err = w.advance(t, chunk, chunk == "")
		}
		if err != nil || chunk == "" {
			return w.at < len(w.decoded), err
		}
	}
	return true, nil
}

// readAll decodes the rest in one piece, from whose start a fault's position counts.
func (w *wrapper) readAll(t *object.Thread) (object.Value, error) {
	if err := w.checkReadable(t); err != nil {
		return object.Value{}, err
	}
	data, err := w.callBuffer(t, "read")
	if err != nil {
		return object.Value{}, err
	}
	if data.Bytes() == nil {
		return object.Value{}, t.Raise(object.TypeError, "read() should return bytes")
	}
	head := w.decoded[w.at:]
	if w.source != "" {
		err = t.Charge(len(data.Bytes().String()))
	}
	if err == nil {
		err = w.advance(t, data.Bytes().String(), true)
	}
	if err != nil {
		return object.Value{}, err
	}
	all := head + w.decoded
	w.window = window{decoder: w.decoder}
	w.newlines.note(all)
	s, err := w.newlines.read(t, all)
	if head == "" && s == all { // Otherwise it may be a small part of its memory.
		return t.AdoptStr(object.BytesOf(s)), err
	}
	return t.Str(s), err
}

// usedBytes returns how much of the source has become text that the script has read, and how to go on from there.
func (w *wrapper) usedBytes(t *object.Thread) (int, cookie, error) {
	win := w.window
	switch {
	case win.at == len(win.decoded):
		return win.used, cookie{shift: win.shift}, nil
	case win.verbatim:
		return win.at, cookie{}, nil
	}
	// The search starts where the last one ended, so that a tell for each line stays linear.
	from, found := win.traced, win.traced
	last := from // The last place between codes that is known not to lie beyond.
	for short, long := from.used, -1; found.at < win.at || short+1 < long; {
		next := from
		if next.used = (short + long) / 2; long < 0 {
			next.used = min(2*short-from.used+win.at-from.at, win.used)
		}
		decoded, used, err := text.Decode(t, w.codec, win.source[from.used:next.used], w.errors, false, &next.state)
		if err != nil {
			return 0, cookie{}, err
		}
		if next.at += len(decoded); next.at <= win.at && next.at >= last.at {
			last = place{next.at, from.used + used, next.state}
		}
		if next.at < win.at && next.used < win.used {
			short = next.used
		} else {
			next.at = max(next.at, win.at)
			long, found = next.used, next
		}
	}
	var rest cookie
	if w.codec.Multibyte() {
		found, rest = last, cookie{last.state.Shift, wtf8.Count(win.decoded[min(last.at, win.at):win.at])}
	}
	if found.at == win.at && w.source == win.source {
		w.traced = found
	}
	return found.used, rest, nil
}

// takeReadAhead removes and returns the bytes that the script has not consumed, without
// running Python. Text that cannot be traced back to its bytes so is returned as UTF-8.
func (w *wrapper) takeReadAhead() []byte {
	var ahead []byte
	for _, r := range wtf8.Runes(w.decoded[w.at:]) {
		if wtf8.IsSurrogate(r) {
			ahead = append(ahead, byte(r))
		} else {
			ahead = utf8.AppendRune(ahead, r)
		}
	}
	ahead = append(ahead, w.source[w.used:]...)
	if w.window = (window{decoder: w.decoder}); w.direct != nil {
		ahead = append(ahead, w.direct.take(-1)...)
	}
	return ahead
}

// prefix returns the first n characters of s, or all if n is negative, and their number
// unless n is negative.
func prefix(s string, n int) (string, int) {
	if n < 0 {
		return s, 0
	}
	end, count := 0, 0
	const word, highBits = 8, 0x8080808080808080
	for end+word <= min(len(s), n) && binary.LittleEndian.Uint64(object.BytesOf(s[end:]))&highBits == 0 {
		end, count = end+word, count+word
	}
	for ; end < len(s) && count < n; count++ {
		end += wtf8.Width(s[end])
	}
	return s[:end], count
}

func (w *wrapper) checkReadable(t *object.Thread) error {
	if err := w.check(t); err != nil || w.access.read {
		return err
	}
	return unsupported(t, "not readable")
}

// read returns up to size characters, or with line no more than a line. The result may be
// a small part of the window.
func (w *wrapper) read(t *object.Thread, size int, line bool) (string, error) {
	if err := w.checkReadable(t); err != nil {
		return "", err
	}
	if rest := w.decoded[w.at:]; line && size < 0 && !w.hasReturn {
		if at, _ := w.newlines.find(rest, false); at >= 0 {
			w.at += at + 1
			return rest[:at+1], nil
		}
	}
	all := t.NewBuilder()
	for done := false; !done && size != 0 && all.Err() == nil; {
		more, err := w.fill(t)
		if err != nil {
			return "", err
		}
		if !more {
			break
		}
		piece, count := prefix(w.decoded[w.at:], size)
		at := -1
		if line || w.hasReturn && w.newlines.translate {
			at, _ = w.newlines.find(piece, w.hasReturn)
		}
		if line && w.newlines.ending == "\r\n" && piece[0] == '\n' && strings.HasSuffix(object.StringOf(all.View()), "\r") {
			all.AddByte('\n')
			w.at++
			break
		}
		if at >= 0 {
			piece, done = piece[:at], line
			count = wtf8.Count(piece) + 1
		}
		all.Add(piece)
		if w.at += len(piece); at >= 0 {
			if err := w.readEnding(t, &all, size < 0 || size > count); err != nil {
				return "", err
			}
		}
		if size > 0 {
			size -= count
		}
	}
	return object.StringOf(all.View()), all.Err()
}

// readEnding moves the line ending that comes next to all. Unless it is translated, its
// second character is left if there is no room for it.
func (w *wrapper) readEnding(t *object.Thread, all *object.Builder, room bool) error {
	ending := w.decoded[w.at : w.at+1]
	w.at++
	if ending == "\r" && w.newlines.ending != "\r" && (room || w.newlines.translate) {
		seen := w.newlines.seen
		more, err := w.fill(t)
		if err != nil {
			return err
		}
		if more && w.decoded[w.at] == '\n' {
			if ending = "\r\n"; w.at == 0 {
				w.newlines.seen = seen
				w.newlines.note(strings.TrimSuffix(w.decoded[1:], "\r"))
			}
			w.at++
		}
		w.newlines.note(ending)
	}
	if w.newlines.translate {
		ending = "\n"
	}
	all.Add(ending)
	return nil
}

// Next implements object.Iterator.
func (w *wrapper) Next(t *object.Thread) (object.Value, error) {
	line, err := w.read(t, -1, true)
	if w.iterating = line != ""; line == "" {
		return object.Value{}, err
	}
	return t.Str(line), err
}

func readingText(line bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		size, err := toSize(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		w := object.As[wrapper](self)
		if size < 0 && !line {
			return w.readAll(t)
		}
		s, err := w.read(t, size, line)
		if err != nil {
			return object.Value{}, err
		}
		return t.Str(s), nil
	}
}
