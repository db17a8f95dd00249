package lexer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// maxSource keeps every offset within an int32.
const maxSource = math.MaxInt32 / 2

// Decode returns the text of a source file, honouring a byte order mark and a
// coding line. The filename is for messages. An error is an *ast.Error or comes from the meter.
func Decode(data, filename string, meter budget.Meter) (string, error) {
	src, hasBOM := strings.CutPrefix(data, "\xEF\xBB\xBF")
	src, err := translateNewlines(src, meter)
	if err != nil {
		return "", err
	}
	valid, err := budget.Span(meter, src, wtf8.ValidPrefix)
	if err != nil {
		return "", err
	}
	declared, err := declaredEncoding(src, meter)
	if err != nil {
		return "", err
	}
	// A file in UTF-16 has NULs too, but what is wrong with it is its encoding.
	if i := strings.IndexByte(src, 0); i >= 0 && (i <= valid || declared != "") {
		return "", errorAtOffset(src, i, "source code cannot contain null bytes")
	}
	name := strings.ReplaceAll(ucd.ToLower(declared), "_", "-")
	switch {
	case declared == "" || name == "utf-8" || strings.HasPrefix(name, "utf-8-"):
	case hasBOM:
		return "", &ast.Error{Msg: "encoding problem: " + declared + " with BOM"}
	case name != "utf8":
		return transcode(src, declared, name, meter)
	}
	switch {
	case valid == len(src):
		return src, nil
	case declared != "":
		return "", &ast.Error{Msg: "encoding problem: " + declared}
	}
	// The message has the line, and CPython shows no other place.
	return "", &ast.Error{Msg: fmt.Sprintf("Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, but no encoding declared; "+
		"see https://peps.python.org/pep-0263/ for details", src[valid], filename, strings.Count(src[:valid], "\n")+1)}
}

// Normalize prepares text for New: every line ends with "\n" alone.
func Normalize(src string, meter budget.Meter) (string, error) {
	if len(src) > maxSource {
		return "", &ast.Error{Msg: fmt.Sprintf("source code is longer than the limit of %d bytes", maxSource)}
	}
	if strings.IndexByte(src, 0) >= 0 {
		return "", &ast.Error{Msg: "source code string cannot contain null bytes"}
	}
	return translateNewlines(src, meter)
}

func translateNewlines(src string, meter budget.Meter) (string, error) {
	src, err := substr.Replace(meter, src, "\r\n", "\n")
	if err != nil {
		return "", err
	}
	return substr.Replace(meter, src, "\r", "\n")
}

func errorAtOffset(src string, i int, msg string) *ast.Error {
	line := strings.Count(src[:i], "\n") + 1
	text := src[strings.LastIndexByte(src[:i], '\n')+1 : i]
	return &ast.Error{Msg: msg, Line: line, EndLine: line, Text: strings.ToValidUTF8(text, "\uFFFD")}
}

// maxEncodingName is longer than the name of any encoding.
const maxEncodingName = 256

// declaredEncoding returns the name in a coding line, as PEP 263 defines it.
func declaredEncoding(src string, meter budget.Meter) (_ string, err error) {
	for range 2 {
		var line string
		line, src, _ = strings.Cut(src, "\n")
		if line, err = substr.TrimLeft(meter, line, " \t\f"); err != nil || line != "" && line[0] != '#' {
			break
		}
		for pace := (budget.Pace{Meter: meter}); line != ""; {
			i, err := substr.Index(meter, line, "coding")
			if err != nil || !pace.Advance(len("coding")) {
				return "", cmp.Or(err, pace.Err)
			}
			if i < 0 {
				break
			}
			if line = line[i+len("coding"):]; line == "" || line[0] != ':' && line[0] != '=' {
				continue
			}
			name, err := substr.TrimLeft(meter, line[1:], " \t")
			n := 0
			for n < min(len(name), maxEncodingName) && (name[n] < utf8.RuneSelf && isNameByte(name[n]) || name[n] == '-' || name[n] == '.') {
				n++
			}
			if n > 0 || err != nil {
				return name[:n], err
			}
		}
	}
	return "", err
}

// transcode takes the encodings in which the coding line, being ASCII, has been read rightly.
func transcode(src, declared, name string, meter budget.Meter) (string, error) {
	if strings.HasPrefix(name, "latin-1-") || strings.HasPrefix(name, "iso-8859-1-") || strings.HasPrefix(name, "iso-latin-1") {
		name = "latin-1" // Emacs adds the kind of line ending.
	}
	if c := codec.Lookup(name); c != nil && (c.KeepsASCII || c.Multibyte()) {
		text, _, err := c.Decode(meter, src, true, nil, nil)
		if _, undecodable := errors.AsType[*codec.Fault](err); !undecodable && !errors.Is(err, codec.ErrInternal) {
			return text, err
		}
	}
	return "", &ast.Error{Msg: "encoding problem: " + declared}
}
