package lexer

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
)

// maxSource keeps every offset within an int32.
const maxSource = math.MaxInt32 / 2

// Decode returns the text of a source file, honouring a byte order mark and a
// coding line. The filename is for messages. An error is an *ast.Error.
func Decode(data []byte, filename string) (string, error) {
	src, hasBOM := strings.CutPrefix(string(data), "\xEF\xBB\xBF")
	src = translateNewlines(src)
	// A file in UTF-16 has NULs too, but what is wrong with it is its encoding.
	if i := strings.IndexByte(src, 0); i >= 0 && (utf8.ValidString(src[:i]) || declaredEncoding(src) != "") {
		return "", errorAtOffset(src, i, "source code cannot contain null bytes")
	}
	declared := declaredEncoding(src)
	name := strings.ReplaceAll(strings.ToLower(declared), "_", "-")
	switch {
	case declared == "" || name == "utf-8" || strings.HasPrefix(name, "utf-8-"):
	case hasBOM:
		return "", &ast.Error{Msg: "encoding problem: " + declared + " with BOM"}
	case name != "utf8":
		return transcode(src, declared, name)
	}
	if utf8.ValidString(src) {
		return src, nil
	}
	i := firstInvalid(src)
	err := &ast.Error{} // The message has the line, and CPython shows no other place.
	err.Msg = fmt.Sprintf("Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, but no encoding declared; "+
		"see https://peps.python.org/pep-0263/ for details", src[i], filename, strings.Count(src[:i], "\n")+1)
	if declared != "" {
		return "", &ast.Error{Msg: "encoding problem: " + declared}
	}
	return "", err
}

// Normalize prepares text for New: every line ends with "\n" alone.
func Normalize(src string, meter budget.Meter) (string, error) {
	if len(src) > maxSource {
		return "", &ast.Error{Msg: fmt.Sprintf("source code is longer than the limit of %d bytes", maxSource)}
	}
	if strings.IndexByte(src, 0) >= 0 {
		return "", &ast.Error{Msg: "source code string cannot contain null bytes"}
	}
	if strings.IndexByte(src, '\r') < 0 {
		return src, nil
	}
	if err := meter.Charge(2 * len(src)); err != nil {
		return "", err
	}
	return translateNewlines(src), nil
}

func translateNewlines(src string) string {
	return strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n")
}

func errorAtOffset(src string, i int, msg string) *ast.Error {
	line := strings.Count(src[:i], "\n") + 1
	text := src[strings.LastIndexByte(src[:i], '\n')+1 : i]
	return &ast.Error{Msg: msg, Line: line, EndLine: line, Text: strings.ToValidUTF8(text, "\uFFFD")}
}

func firstInvalid(src string) int {
	for i, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[i:], "\uFFFD") {
			return i
		}
	}
	return len(src)
}

// declaredEncoding returns the name in a coding line, as PEP 263 defines it.
func declaredEncoding(src string) string {
	for range 2 {
		var line string
		line, src, _ = strings.Cut(src, "\n")
		if line = strings.TrimLeft(line, " \t\f"); line != "" && line[0] != '#' {
			break
		}
		for found := true; found; {
			if _, line, found = strings.Cut(line, "coding"); line == "" || line[0] != ':' && line[0] != '=' {
				continue
			}
			name, n := strings.TrimLeft(line[1:], " \t"), 0
			for n < len(name) && (name[n] < utf8.RuneSelf && isNameByte(name[n]) || name[n] == '-' || name[n] == '.') {
				n++
			}
			if n > 0 {
				return name[:n]
			}
		}
	}
	return ""
}

func transcode(src, declared, name string) (string, error) {
	problem := &ast.Error{Msg: "encoding problem: " + declared}
	if name == "ascii" || name == "us-ascii" {
		if strings.ContainsFunc(src, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return "", problem
		}
		return src, nil
	}
	enc := singleByteEncoding(name)
	if enc == nil {
		return "", problem
	}
	text, err := enc.NewDecoder().String(src)
	if err != nil || strings.Contains(text, "\uFFFD") {
		return "", problem
	}
	return text, nil
}

// singleByteEncoding finds a character map by one of Python's names for it. The
// multi-byte encodings are left out: their tables would weigh on every start.
func singleByteEncoding(name string) encoding.Encoding {
	squeeze := strings.NewReplacer("-", "", " ", "", "windows", "cp", "ibm code page", "cp", "code page", "cp", "macintosh", "mac")
	switch name = squeeze.Replace(name); name {
	case "latin", "l1", "latin1", "isolatin1", "latin1unix":
		return charmap.ISO8859_1
	case "latin2":
		return charmap.ISO8859_2
	case "latin9":
		return charmap.ISO8859_15
	case "macroman":
		return charmap.Macintosh
	}
	for _, enc := range charmap.All {
		if m, ok := enc.(*charmap.Charmap); ok && squeeze.Replace(strings.ToLower(m.String())) == name {
			return m
		}
	}
	return nil
}
