// Package whatwg reads the Chinese, Japanese and Korean character sets out of x/text, which has them as the WHATWG
// defines them. Package codec builds its tables from stretches of these.
package whatwg

import (
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// Characters returns an encoding's characters of more than one byte, in the order of their codes.
// It returns nil for any name but Big5, EUC-JP, EUC-KR, GBK and Shift_JIS.
func Characters(name string) []rune {
	switch name {
	case "Big5":
		return decodePairs(traditionalchinese.Big5, "")
	case "EUC-JP":
		return append(decodePairs(japanese.EUCJP, ""), decodePairs(japanese.EUCJP, "\x8F")...)
	case "EUC-KR":
		return decodePairs(korean.EUCKR, "")
	case "GBK":
		return decodePairs(simplifiedchinese.GBK, "")
	case "Shift_JIS":
		return decodePairs(japanese.ShiftJIS, "")
	}
	return nil
}

// decodePairs returns the characters whose codes are a prefix and two more bytes.
func decodePairs(e encoding.Encoding, prefix string) (characters []rune) {
	decoder, code, out := e.NewDecoder(), []byte(prefix+"\x00\x00"), make([]byte, 4*utf8.UTFMax)
	for pair := 0x8100; pair < 0xFF00; pair++ {
		code[len(prefix)], code[len(prefix)+1] = byte(pair>>8), byte(pair)
		n, _, err := decoder.Transform(out, code, true)
		if r, width := utf8.DecodeRune(out[:n]); err == nil && width == n && r != utf8.RuneError {
			characters = append(characters, r)
		}
	}
	return characters
}
