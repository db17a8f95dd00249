package codec

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	asciiCodec  = Codec{Name: "ascii", KeepsASCII: true, label: "ascii", decode: decodeASCII, encode: encodeASCII}
	latin1Codec = Codec{Name: "iso8859-1", KeepsASCII: true, label: "latin-1", decode: decodeLatin1, encode: encodeLatin1}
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

// codePage returns the table and the canonical name of a one-byte encoding.
func codePage(name string) (*charmap.Charmap, string) {
	for _, page := range [...]struct {
		table *charmap.Charmap
		names string
	}{
		{charmap.CodePage037, "cp037"}, {charmap.CodePage437, "cp437"}, {charmap.CodePage850, "cp850"},
		{charmap.CodePage852, "cp852"}, {charmap.CodePage855, "cp855"}, {charmap.CodePage858, "cp858"},
		{charmap.CodePage860, "cp860"}, {charmap.CodePage862, "cp862"}, {charmap.CodePage863, "cp863"},
		{charmap.CodePage865, "cp865"}, {charmap.CodePage866, "cp866"}, {charmap.CodePage1140, "cp1140"},
		{charmap.Windows874, "cp874"}, {charmap.Windows1250, "cp1250"}, {charmap.Windows1251, "cp1251"},
		{charmap.Windows1252, "cp1252"}, {charmap.Windows1253, "cp1253"}, {charmap.Windows1254, "cp1254"},
		{charmap.Windows1255, "cp1255"}, {charmap.Windows1256, "cp1256"}, {charmap.Windows1257, "cp1257"},
		{charmap.Windows1258, "cp1258"}, {charmap.KOI8R, "koi8-r koi8_r"},
		{charmap.ISO8859_2, "iso8859-2 latin2 l2"}, {charmap.ISO8859_3, "iso8859-3 latin3 l3"},
		{charmap.ISO8859_4, "iso8859-4 latin4 l4"}, {charmap.ISO8859_5, "iso8859-5 cyrillic"},
		{charmap.ISO8859_6, "iso8859-6 arabic"}, {charmap.ISO8859_7, "iso8859-7 greek"},
		{charmap.ISO8859_8, "iso8859-8 hebrew"}, {charmap.ISO8859_9, "iso8859-9 latin5 l5"},
		{charmap.ISO8859_10, "iso8859-10 latin6 l6"}, {charmap.ISO8859_13, "iso8859-13 latin7 l7"},
		{charmap.ISO8859_14, "iso8859-14 latin8 l8"}, {charmap.ISO8859_15, "iso8859-15 latin9 l9"},
		{charmap.ISO8859_16, "iso8859-16 latin10 l10"},
		{charmap.Macintosh, "mac-roman mac_roman macroman macintosh"},
		{charmap.MacintoshCyrillic, "mac-cyrillic mac_cyrillic maccyrillic"},
	} {
		if strings.Contains(" "+page.names+" ", " "+name+" ") {
			canonical, _, _ := strings.Cut(page.names, " ")
			return page.table, canonical
		}
	}
	return nil, ""
}

// lookupCodePage returns the one-byte codec with a normalized name, or nil.
func lookupCodePage(name string) *Codec {
	for _, alias := range [...][2]string{{"windows_", "cp"}, {"ibm", "cp"}, {"iso_8859_", "iso8859-"}, {"iso8859_", "iso8859-"}} {
		if number, ok := strings.CutPrefix(name, alias[0]); ok {
			name = alias[1] + number
		}
	}
	if strings.Trim(name, "0123456789") == "" {
		name = "cp" + name
	}
	table, name := codePage(name)
	if table == nil {
		return nil
	}
	// x/text leaves out the C1 controls of the ISO pages.
	hasControls := strings.HasPrefix(name, "iso")
	// It also gives cp1255 a Hebrew point that Python's table lacks.
	isDefined := func(r rune) bool { return r != utf8.RuneError && r != 0x5BA }
	const undefined = "character maps to <undefined>"
	return &Codec{
		Name: name, KeepsASCII: table.DecodeByte('A') == 'A', label: "charmap",
		decode: func(d *decoder) error {
			for d.more() {
				if c := d.in[d.at]; hasControls && c < 0xA0 {
					d.emit(rune(c), 1)
				} else if r := table.DecodeByte(c); isDefined(r) {
					d.emit(r, 1)
				} else {
					d.fault(1, undefined)
				}
			}
			return d.err
		},
		encode: func(e *encoder) error {
			return e.each(func(b []byte, r rune) ([]byte, bool) {
				if hasControls && r < 0xA0 {
					return append(b, byte(r)), true
				}
				c, ok := table.EncodeRune(r)
				return append(b, c), ok && isDefined(r)
			}, undefined)
		},
	}
}
