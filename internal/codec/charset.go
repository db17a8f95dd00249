package codec

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/codec/whatwg"
)

//go:generate python3.13 multibyte_gen.py
//go:generate python3.13 digests_gen.py

// charsetList has a paragraph for each multi-byte encoding. A line is a keyword and its items, most of which are
// hexadecimal numbers joined by commas.
//
//	names  the name, then the aliases
//	from   a checksum, then the lists of characters that make up the source: package whatwg's, or other paragraphs'
//	sets   the escape sequences of ISO 2022, one for each plane of codes
//	lead   a byte that starts a longer code
//	copy   code,index,n: n codes mean the characters of the source from an index on
//	count  code,character,n: n codes mean consecutive characters
//	text   code,text: consecutive codes mean the characters of a text
//	pair   code,first,second: a code means two characters
//	void   a code that is illegal as a whole, and not only in its first byte
//
// A character is encoded as the lowest code that means it, with these exceptions.
//
//	encode character,code
//	refuse a character that has no encoding
//	wait   a character that is not encoded until the next is known
//	join   first,second,code: two characters have one code. CPython looks at only 16 bits of the second, and
//	       so the plane after the first stands for all the later ones
//
//go:embed multibyte.txt
var charsetList string

// A charset maps between characters and codes. A code is one or two bytes as a big-endian number, in a plane
// whose meaning is the encoding's own.
type charset struct {
	sets     []string
	leads    [256]bool
	meanings sparse
	codes    sparse
	pairs    map[int32]string // An empty text marks a void code.
	waiting  []rune
	joined   map[[2]rune]int32
}

const plane = 1 << 16

// A sparse maps small numbers to others, neither negative.
type sparse []*[256]int32

func (s sparse) get(key int32) (int32, bool) {
	if page := int(key >> 8); page < len(s) && s[page] != nil {
		value := s[page][byte(key)]
		return value - 1, value != 0
	}
	return 0, false
}

// set removes the key if the value is -1.
func (s *sparse) set(key, value int32) {
	page := int(key >> 8)
	if page >= len(*s) {
		*s = append(*s, make(sparse, page+1-len(*s))...)
	}
	if (*s)[page] == nil {
		(*s)[page] = new([256]int32)
	}
	(*s)[page][byte(key)] = value + 1
}

// all yields the entries in the order of their keys.
func (s sparse) all(yield func(key, value int32) bool) {
	for key := range int32(len(s)) << 8 {
		if value, ok := s.get(key); ok && !yield(key, value) {
			return
		}
	}
}

// multibyteCodecs maps each alias to a function that builds its codec once.
var multibyteCodecs = sync.OnceValue(func() map[string]func() *Codec {
	codecs := map[string]func() *Codec{}
	for paragraph := range strings.SplitSeq(charsetList, "\n\n") {
		head, body, _ := strings.Cut(paragraph, "\n")
		names := strings.Fields(head)[1:]
		build := sync.OnceValue(func() *Codec {
			if set := parseCharset(body, codecs); set != nil {
				return newMultibyte(names[0], set)
			}
			return nil
		})
		for _, name := range names {
			codecs[name] = build
		}
	}
	return codecs
})

// lookupMultibyte returns the multi-byte codec with a normalized name, or nil.
func lookupMultibyte(name string) *Codec {
	if build := multibyteCodecs()[name]; build != nil {
		return build()
	}
	return nil
}

// sourceOf joins lists of characters, and returns their checksum too.
func sourceOf(names []string, codecs map[string]func() *Codec) (source []rune, checksum uint32) {
	for _, name := range names {
		if build := codecs[name]; build == nil {
			source = append(source, whatwg.Characters(name)...)
		} else if c := build(); c != nil {
			for _, r := range c.charset.meanings.all {
				source = append(source, r)
			}
		}
	}
	for _, r := range source {
		checksum = checksum*31 + uint32(r)
	}
	return source, checksum % (1 << 31)
}

// parseCharset returns nil if the host links a release of x/text with other tables than the generator saw.
func parseCharset(paragraph string, codecs map[string]func() *Codec) *charset {
	set := &charset{pairs: map[int32]string{}, joined: map[[2]rune]int32{}}
	var source []rune
	for line := range strings.Lines(paragraph) {
		switch words := strings.Fields(line); words[0] {
		case "from":
			var checksum uint32
			if source, checksum = sourceOf(words[2:], codecs); checksum != uint32(hexadecimal(words[1])) {
				return nil
			}
		case "sets":
			set.sets = words[1:]
		default:
			for _, item := range words[1:] {
				set.add(words[0], item, source)
			}
		}
	}
	return set
}

func hexadecimal(digits string) int32 {
	n, _ := strconv.ParseInt(digits, 16, 32)
	return int32(n)
}

func (s *charset) add(keyword, item string, source []rune) {
	first, rest, _ := strings.Cut(item, ",")
	second, third, _ := strings.Cut(rest, ",")
	switch a, b, c := hexadecimal(first), hexadecimal(second), hexadecimal(third); keyword {
	case "lead":
		s.leads[a] = true
	case "copy":
		for i := range c {
			s.define(a+i, source[b+i])
		}
	case "count":
		for i := range c {
			s.define(a+i, b+i)
		}
	case "text":
		for i, r := range []rune(rest) {
			s.define(a+int32(i), r)
		}
	case "pair":
		s.pairs[a] = string([]rune{b, c})
	case "void":
		s.pairs[a] = ""
	case "encode":
		s.codes.set(a, b)
	case "refuse":
		s.codes.set(a, -1)
	case "wait":
		s.waiting = append(s.waiting, a)
	case "join":
		s.joined[[2]rune{a, b}] = c
	}
}

func (s *charset) define(code int32, r rune) {
	s.meanings.set(code, r)
	if other, ok := s.codes.get(r); !ok || code < other {
		s.codes.set(r, code)
	}
}

func (s *charset) keepsASCII() bool {
	for c := range rune(utf8.RuneSelf) {
		r, decodes := s.meanings.get(c)
		if code, encodes := s.codes.get(c); !decodes || !encodes || r != c || code != c {
			return false
		}
	}
	return true
}

func (s *charset) waits(r rune) bool {
	_, found := slices.BinarySearch(s.waiting, r)
	return found
}
