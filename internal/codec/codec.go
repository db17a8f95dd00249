// Package codec converts between bytes and Python strings, which are in the
// encoding of package wtf8. What cannot be converted goes to a handler, with the
// positions and reasons that CPython gives.
package codec

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Fault is a stretch of input that cannot be converted. Its positions count
// bytes when decoding and code points when encoding.
type Fault struct {
	Encoding   string
	Start, End int
	Reason     string
	// Input is the stretch itself. When decoding, it runs on to the end of the data.
	Input string
}

// Error lets a handler that gives up return the fault.
func (f *Fault) Error() string { return f.Encoding + ": " + f.Reason }

// A Repair is a handler's answer to a fault.
type Repair struct {
	Text    string // what to put in the fault's place
	IsBytes bool   // Text is already encoded
	Resume  int    // where to go on, within the input
}

// A Handler repairs a fault, or returns the error that ends the conversion.
// A nil Handler returns the fault.
type Handler func(*Fault) (Repair, error)

// State is what a codec remembers between the pieces of a stream. The zero
// value is the start of one.
type State struct {
	Started   bool // the byte order mark has been read or written, or Shift has been set
	BigEndian bool
	Final     bool // set by the caller for an encoder's last piece
	Truncated bool // set by a multi-byte decoder whose last piece ends within a code
	Shift     Shift
	// Held is a character that an encoder has kept back, or 0. The caller puts it before the next piece.
	Held rune
}

// A Codec is one text encoding.
type Codec struct {
	// Name is the name that codecs.lookup reports.
	Name string
	// KeepsASCII is set if ASCII text is its own encoding, both ways.
	KeepsASCII bool

	label  string // the name in faults
	unit   int    // the bytes in a code unit, if more than one
	decode func(*decoder) error
	encode func(*encoder) error

	charset *charset // These are for the multi-byte codecs.
	scheme  scheme
}

// pollBytes is how much input is converted between calls of the meter.
const pollBytes = budget.PieceBytes

// conversion is the progress of one call.
type conversion struct {
	meter   budget.Meter
	handler Handler
	state   *State
	piece   bool // the input is a piece of a stream
	label   string
	in      string
	at      int
	out     []byte
	polled  int // the offset of the last poll
	charged int // the size of output paid for
	err     error
}

// more reports whether input remains and the conversion may go on.
func (c *conversion) more() bool {
	if c.at-c.polled >= pollBytes {
		c.poll()
	}
	return c.at < len(c.in) && c.err == nil
}

func (c *conversion) poll() {
	if c.err == nil {
		c.err = c.meter.Spend(max(c.at-c.polled, 0)/8 + 1)
	}
	if c.err == nil && len(c.out) > c.charged {
		c.err, c.charged = c.meter.Charge(len(c.out)), 2*len(c.out)
	}
	c.polled = c.at
}

func (c *conversion) begin() error {
	if c.piece = c.state != nil; !c.piece {
		c.state = new(State)
	}
	c.charged = len(c.in) + pollBytes
	if err := c.meter.Charge(len(c.in)); err != nil {
		return err
	}
	c.out = make([]byte, 0, len(c.in))
	return nil
}

func (c *conversion) repair(f *Fault) (r Repair) {
	if c.poll(); c.err != nil {
		return r
	}
	if c.err = f; c.handler != nil {
		r, c.err = c.handler(f)
	}
	return r
}

type decoder struct {
	conversion
	final bool
}

// fault repairs the next n bytes.
func (d *decoder) fault(n int, reason string) {
	r := d.repair(&Fault{d.label, d.at, d.at + n, reason, d.in[d.at:]})
	d.out, d.at = append(d.out, r.Text...), r.Resume
}

// truncated deals with input that ends too soon: it is a fault in the last
// piece of a stream, and otherwise left for the next.
func (d *decoder) truncated(reason string) {
	if d.final {
		d.fault(len(d.in)-d.at, reason)
	} else {
		d.in = d.in[:d.at]
	}
}

func (d *decoder) emit(r rune, width int) { d.out, d.at = wtf8.Append(d.out, r), d.at+width }

// passes reports whether every piece of s passes a test.
func passes(m budget.Meter, s string, test func(piece string) bool) (bool, error) {
	if len(s) <= budget.PieceBytes {
		return test(s), m.Spend(len(s) / budget.BytesPerStep)
	}
	n, err := budget.Span(m, s, func(piece string) int {
		if test(piece) {
			return len(piece)
		}
		return 0
	})
	return n == len(s), err
}

// Decode decodes a piece of a stream and returns how many bytes it used: all,
// if the piece is final. The state may be nil for a whole stream.
func (c *Codec) Decode(m budget.Meter, data string, final bool, state *State, h Handler) (string, int, error) {
	if c == &utf8Codec {
		if plain, err := passes(m, data, utf8.ValidString); plain || err != nil {
			return data, len(data), err
		}
	}
	d := decoder{conversion{meter: m, handler: h, state: state, label: c.label, in: data}, final}
	if err := d.begin(); err != nil {
		return "", 0, err
	}
	if err := c.decode(&d); err != nil {
		return "", 0, err
	}
	text, err := budget.Text(m, d.out)
	return text, d.at, err
}

type encoder struct {
	conversion
	unit  int
	index int // the code point at offset at
}

// An appender appends the encoding of a character, or reports that it has none.
type appender func([]byte, rune) ([]byte, bool)

// each encodes the input a character at a time.
func (e *encoder) each(put appender, reason string) error {
	for e.more() {
		r, n := wtf8.Decode(e.in[e.at:])
		if out, ok := put(e.out, r); ok {
			e.out, e.at, e.index = out, e.at+n, e.index+1
		} else {
			e.fault(put, reason)
		}
	}
	return e.err
}

// fault repairs the run of characters that put refuses; in the wide encodings,
// only the first.
func (e *encoder) fault(put appender, reason string) {
	f, end := &Fault{Encoding: e.label, Start: e.index, End: e.index, Reason: reason}, e.at
	pace := budget.Pace{Meter: e.meter}
	for end < len(e.in) && (e.unit == 1 || end == e.at) && pace.Advance(4) {
		r, n := wtf8.Decode(e.in[end:])
		if _, ok := put(e.out, r); ok {
			break
		}
		end, f.End = end+n, f.End+1
	}
	f.Input, e.err = e.in[e.at:end], pace.Err
	repair := e.repair(f)
	if e.err != nil {
		return
	}
	ok := len(repair.Text)%e.unit == 0
	if repair.IsBytes {
		e.out = append(e.out, repair.Text...)
	} else {
		ok = true
		for _, r := range wtf8.Runes(repair.Text) {
			if e.out, ok = put(e.out, r); !ok || !pace.Advance(2) {
				break
			}
		}
	}
	if !ok {
		e.err = f
		return
	}
	if e.err = pace.Err; e.err == nil {
		e.resume(repair.Resume)
	}
}

// resume moves to the code point with an index.
func (e *encoder) resume(index int) {
	pace := budget.Pace{Meter: e.meter}
	if index < e.index {
		e.err = e.meter.Spend(e.at / 16)
		e.at, e.index = 0, 0
	}
	for ; e.index < index && pace.Advance(1); e.index++ {
		e.at += wtf8.Width(e.in[e.at])
	}
	e.err = cmp.Or(e.err, pace.Err)
}

// Encode encodes a piece of a stream. The state may be nil for a whole stream.
func (c *Codec) Encode(m budget.Meter, text string, state *State, h Handler) (string, error) {
	if c == &utf8Codec {
		if plain, err := passes(m, text, func(piece string) bool { return wtf8.IndexSurrogate(piece) < 0 }); plain || err != nil {
			return text, err
		}
	}
	e := encoder{conversion: conversion{meter: m, handler: h, state: state, label: c.label, in: text}, unit: max(c.unit, 1)}
	if err := e.begin(); err != nil {
		return "", err
	}
	if err := c.encode(&e); err != nil {
		return "", err
	}
	return budget.Text(m, e.out)
}

// maxName is the longest name that is worth normalising.
const maxName = 1024

// Normalize reduces the name of an encoding to lower-case words joined by underscores.
func Normalize(name string) string {
	if len(name) > maxName {
		return ""
	}
	return strings.Join(strings.FieldsFunc(ucd.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.'
	}), "_")
}

// Lookup returns the codec with a name or alias, or nil.
func Lookup(name string) *Codec {
	if c := lookup(name); c != nil {
		return c
	}
	name = Normalize(name)
	if c := lookup(name); c != nil {
		return c
	}
	if c := lookupCodePage(name); c != nil {
		return c
	}
	return lookupMultibyte(name)
}

func lookup(name string) *Codec {
	switch name {
	case "utf-8", "utf_8", "utf8", "u8", "utf", "cp65001", "utf8_ucs2", "utf8_ucs4":
		return &utf8Codec
	case "utf_8_sig":
		return &utf8SigCodec
	case "ascii", "us_ascii", "us", "646", "ansi_x3.4_1968", "iso646_us", "cp367", "ibm367", "csascii",
		"ansi_x3_4_1968", "ansi_x3.4_1986", "iso_646.irv_1991", "iso_ir_6":
		return &asciiCodec
	case "latin-1", "latin_1", "latin1", "latin", "l1", "iso8859_1", "iso_8859_1", "iso8859", "8859", "cp819", "ibm819",
		"csisolatin1", "iso_8859_1_1987", "iso_ir_100":
		return &latin1Codec
	case "charmap":
		return &charmapCodec
	case "utf_16", "utf16", "u16":
		return wideCodec("utf-16", 2, byMark)
	case "utf_16_le", "utf_16le", "unicodelittleunmarked":
		return wideCodec("utf-16-le", 2, littleEndian)
	case "utf_16_be", "utf_16be", "unicodebigunmarked":
		return wideCodec("utf-16-be", 2, bigEndian)
	case "utf_32", "utf32", "u32":
		return wideCodec("utf-32", 4, byMark)
	case "utf_32_le", "utf_32le":
		return wideCodec("utf-32-le", 4, littleEndian)
	case "utf_32_be", "utf_32be":
		return wideCodec("utf-32-be", 4, bigEndian)
	case "utf_7", "utf7", "u7", "unicode_1_1_utf_7":
		return &utf7Codec
	case "unicode_escape":
		return &escapeCodec
	case "raw_unicode_escape":
		return &rawEscapeCodec
	}
	return nil
}
