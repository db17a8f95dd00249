package codec

import (
	"cmp"

	"github.com/gopy/gopy/internal/wtf8"
)

const (
	illegalSequence    = "illegal multibyte sequence"
	incompleteSequence = "incomplete multibyte sequence"
)

// A scheme is how a multi-byte encoding spells the codes of its charset.
type scheme interface {
	// start returns the shift state at the start of a stream.
	start(decoding bool) Shift
	// read decodes what comes next, or reports a fault.
	read(d *decoder)
	// write appends the encoding of a character, and reports whether there is one.
	write(e *encoder, r rune) bool
	writeCode(e *encoder, code int32)
	// unshift appends what leads back to ASCII.
	unshift(out []byte, s *Shift) []byte
}

// A Shift says which character sets are in force, in the bytes that getstate shows in CPython.
type Shift [8]byte

// A ReplacementFault is a fault in the text that a handler gave in place of another.
type ReplacementFault struct {
	Fault
	Text string
}

func newMultibyte(name string, set *charset) *Codec {
	c := &Codec{Name: name, label: name, charset: set}
	switch {
	case name == "hz":
		c.scheme = hz{set}
	case set.sets != nil:
		c.scheme = newISO2022(set, name == "iso2022_kr")
	default:
		c.scheme, c.KeepsASCII = newDoubleByte(name, set), set.keepsASCII()
	}
	c.decode, c.encode = c.decodeMultibyte, c.encodeMultibyte
	return c
}

// Multibyte reports whether c is one of the Chinese, Japanese and Korean codecs.
func (c *Codec) Multibyte() bool { return c.scheme != nil }

// Reset returns the state after the reset method of an incremental decoder or encoder. In ISO 2022, that
// forgets only some of the character sets.
func (c *Codec) Reset(s State, decoding bool) State {
	if !c.Multibyte() {
		return State{}
	}
	c.startShift(&s, decoding)
	c.scheme.unshift(nil, &s.Shift)
	return State{Started: true, Shift: s.Shift}
}

func (c *Codec) startShift(s *State, decoding bool) {
	if !s.Started {
		s.Started, s.Shift = true, c.scheme.start(decoding)
	}
}

func (c *Codec) decodeMultibyte(d *decoder) error {
	for c.startShift(d.state, true); d.more(); {
		c.scheme.read(d)
	}
	return d.err
}

// need returns the next n bytes, or deals with there being fewer.
func (d *decoder) need(n int) (string, bool) {
	if rest := d.in[d.at:]; len(rest) >= n {
		return rest[:n], true
	}
	d.state.Truncated = d.final
	if d.truncated(incompleteSequence); d.piece && d.err == nil {
		d.in = d.in[:d.at] // Wherever the handler resumes, the rest waits for another piece.
	}
	return "", false
}

// emitCode decodes a code of some bytes, of which the first few are at fault if it means nothing.
func (d *decoder) emitCode(set *charset, code int32, width, faulty int) {
	if r, ok := set.meanings.get(code); ok {
		d.emit(r, width)
		return
	}
	switch text, ok := set.pairs[code]; {
	case !ok:
		d.fault(faulty, illegalSequence)
	case text == "":
		d.fault(width, illegalSequence)
	default:
		d.out, d.at = append(d.out, text...), d.at+width
	}
}

func twoBytes(s string) int32 { return int32(s[0])<<8 | int32(s[1]) }

func (c *Codec) encodeMultibyte(e *encoder) error {
	final := !e.piece || e.state.Final
	c.startShift(e.state, false)
	for e.more() {
		r, n := wtf8.Decode(e.in[e.at:])
		if !final && e.at+n == len(e.in) && c.charset.waits(r) {
			e.state.Held = r
			return nil
		}
		if !c.encodeNext(e, r, n) {
			c.repairNext(e, n)
		}
	}
	if e.err == nil {
		if e.state.Held = 0; final {
			e.out = c.scheme.unshift(e.out, &e.state.Shift)
		}
	}
	return e.err
}

// encodeNext encodes the character r of n bytes, with the one after it if the two have one code.
func (c *Codec) encodeNext(e *encoder, r rune, n int) bool {
	if e.at+n < len(e.in) && c.charset.waits(r) {
		second, m := wtf8.Decode(e.in[e.at+n:])
		if code, ok := c.charset.joined[[2]rune{r, min(second, plane+second%plane)}]; ok {
			c.scheme.writeCode(e, code)
			e.at, e.index = e.at+n+m, e.index+2
			return true
		}
	}
	if !c.scheme.write(e, r) {
		return false
	}
	e.at, e.index = e.at+n, e.index+1
	return true
}

// repairNext hands the next character, of n bytes, to the handler.
func (c *Codec) repairNext(e *encoder, n int) {
	repair := e.repair(&Fault{e.label, e.index, e.index + 1, illegalSequence, e.in[e.at : e.at+n]})
	if e.err != nil {
		return
	}
	if repair.IsBytes {
		e.out = append(e.out, repair.Text...)
	} else {
		c.encodeReplacement(e, repair.Text)
	}
	if e.err == nil {
		e.resume(repair.Resume)
	}
}

func (c *Codec) encodeReplacement(e *encoder, text string) {
	in, at, index := e.in, e.at, e.index
	for e.in, e.at, e.index, e.polled = text, 0, 0, 0; e.more(); {
		if r, n := wtf8.Decode(text[e.at:]); !c.encodeNext(e, r, n) {
			e.err = &ReplacementFault{Fault{e.label, e.index, e.index + 1, illegalSequence, text[e.at : e.at+n]}, text}
		}
	}
	e.err = cmp.Or(e.err, e.meter.Spend((e.at-e.polled)/8))
	e.in, e.at, e.index, e.polled = in, at, index, at
}
