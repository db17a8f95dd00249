package codec

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	asciiCodec  = Codec{Name: "ascii", KeepsASCII: true, label: "ascii", decode: decodeASCII, encode: encodeASCII}
	latin1Codec = Codec{Name: "iso8859-1", KeepsASCII: true, label: "latin-1", decode: decodeLatin1, encode: encodeLatin1}
	// charmapCodec is the codec of character maps when it is given none.
	charmapCodec = Codec{Name: "charmap", KeepsASCII: true, label: "latin-1", decode: decodeLatin1, encode: encodeLatin1}
)

func decodeASCII(d *decoder) error {
	for d.more() {
		if c := d.in[d.at]; c < 0x80 {
			d.emit(rune(c), 1)
		} else {
			d.fault(1, "ordinal not in range(128)")
		}
	}
	return d.err
}

func encodeASCII(e *encoder) error {
	return e.each(func(b []byte, r rune) ([]byte, bool) { return append(b, byte(r)), r < 128 }, "ordinal not in range(128)")
}

func decodeLatin1(d *decoder) error {
	for d.more() {
		d.emit(rune(d.in[d.at]), 1)
	}
	return d.err
}

func encodeLatin1(e *encoder) error {
	return e.each(func(b []byte, r rune) ([]byte, bool) { return append(b, byte(r)), r < 256 }, "ordinal not in range(256)")
}

//go:generate python3.13 pages_gen.py

// pageList has a line for each one-byte encoding: its name, its aliases, a colon, and four hexadecimal digits for
// each byte's character. A page that begins as ASCII leaves that half out, and U+FFFD marks an undefined byte.
//
//go:embed pages.txt
var pageList string

// codePages maps each alias to a function that builds its codec once.
var codePages = sync.OnceValue(func() map[string]func() *Codec {
	pages := map[string]func() *Codec{}
	for line := range strings.Lines(pageList) {
		head, table, _ := strings.Cut(strings.TrimSpace(line), ":")
		names := strings.Fields(head)
		page := sync.OnceValue(func() *Codec { return newCodePage(names[0], table) })
		for _, alias := range names[1:] {
			pages[alias] = page
		}
	}
	return pages
})

// lookupCodePage returns the one-byte codec with a normalized name, or nil.
func lookupCodePage(name string) *Codec {
	if page := codePages()[name]; page != nil {
		return page()
	}
	return nil
}

func newCodePage(name, table string) *Codec {
	const digits, undefined = 4, "character maps to <undefined>"
	var runes [256]rune
	kept, bytes := len(runes)-len(table)/digits, map[rune]byte{}
	for i := range runes {
		if runes[i] = rune(i); i >= kept {
			r, _ := strconv.ParseUint(table[(i-kept)*digits:][:digits], 16, 16)
			runes[i] = rune(r)
		}
		bytes[runes[i]] = byte(i) // Of several bytes for one character, the last wins.
	}
	delete(bytes, utf8.RuneError)
	keepsASCII := true
	for c := range byte(utf8.RuneSelf) {
		keepsASCII = keepsASCII && runes[c] == rune(c) && bytes[rune(c)] == c
	}
	return &Codec{
		Name: name, KeepsASCII: keepsASCII, label: "charmap",
		decode: func(d *decoder) error {
			for d.more() {
				if r := runes[d.in[d.at]]; r != utf8.RuneError {
					d.emit(r, 1)
				} else {
					d.fault(1, undefined)
				}
			}
			return d.err
		},
		encode: func(e *encoder) error {
			return e.each(func(b []byte, r rune) ([]byte, bool) {
				if keepsASCII && r < utf8.RuneSelf {
					return append(b, byte(r)), true
				}
				c, ok := bytes[r]
				return append(b, c), ok
			}, undefined)
		},
	}
}
