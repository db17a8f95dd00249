package zones

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"time"
)

// An Error says why data is not a zone in the format of RFC 8536.
type Error string

func (e Error) Error() string { return string(e) }

const errShort = Error("unexpected end of file")

const (
	headerSize = 44
	// maxFile is some sixty times the size of the largest zone.
	maxFile = 256 << 10
	maxRule = 256
)

// FromRule returns the zone of a POSIX rule, such as "EST5EDT,M3.2.0,M11.1.0".
func FromRule(rule string) (*time.Location, error) {
	// Package time reads a rule only from the end of a file, and ignores one that is malformed. This
	// file has no transitions, and one zone without a name.
	block := "TZif2" + strings.Repeat("\x00", 15+4*4) + "\x00\x00\x00\x01\x00\x00\x00\x01" + strings.Repeat("\x00", 6+1)
	location, err := time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
	if err == nil {
		if name, _ := time.Unix(0, 0).In(location).Zone(); name != "" {
			return location, nil
		}
	}
	return nil, Error("malformed TZ string")
}

// Read returns the zone in a stream and a bound on the memory that it takes. It asks next for so many
// bytes at a time, and for none past the zone's end.
func Read(next func(n int) ([]byte, error)) (*time.Location, int, error) {
	r := reader{next: next}
	if r.block(4); r.err == nil && r.data[4] != 0 {
		r.data[4] = '3' // Package time refuses later versions, which differ only in leap seconds. It ignores those.
		r.block(8)
		r.rule()
	}
	if r.err != nil {
		return nil, 0, r.err
	}
	location, err := time.LoadLocationFromTZData("", r.data)
	if err != nil {
		return nil, 0, Error(err.Error())
	}
	return location, 6*len(r.data) + r.names, nil
}

// A reader does nothing after its first error.
type reader struct {
	next  func(n int) ([]byte, error)
	data  []byte
	names int // The most that the abbreviations take, of which each type of time gets a copy.
	err   error
}

// take returns the next n bytes, or those that came before an error.
func (r *reader) take(n int64) []byte {
	start := len(r.data)
	if r.err == nil && n > int64(maxFile-start) {
		r.err = Error("it exceeds the limit of 256 KiB")
	}
	for left := int(n); r.err == nil && left > 0; {
		var part []byte
		if part, r.err = r.next(left); r.err == nil && (len(part) == 0 || len(part) > left) {
			r.err = errShort
		} else if r.err == nil {
			r.data, left = append(r.data, part...), left-len(part)
		}
	}
	return r.data[start:]
}

// block takes a header, and the data whose size follows from it and from the size of a time.
func (r *reader) block(timeSize int64) {
	if r.err != nil {
		return
	}
	if magic := r.take(4); string(magic) != "TZif" && (r.err == nil || errors.Is(r.err, errShort)) {
		r.err = Error("magic not found")
	}
	if header := r.take(headerSize - 4); r.err == nil {
		count := func(i int) int64 { return int64(binary.BigEndian.Uint32(header[16+4*i:])) }
		flags, leaps, transitions, types, letters := count(0)+count(1), count(2), count(3), count(4), count(5)
		if types > 256 || letters > 512 { // One byte chooses a type, and one the start of its name.
			r.err = Error("too many types of time or abbreviations")
		}
		r.names = int(types * letters)
		r.take(flags + leaps*(timeSize+4) + transitions*(timeSize+1) + 6*types + letters)
	}
}

// rule takes the footer, which is between two newlines.
func (r *reader) rule() {
	start := len(r.data)
	for r.err == nil && bytes.Count(r.data[start:], []byte("\n")) < 2 {
		if r.take(1); r.err == nil && (r.data[start] != '\n' || len(r.data) > start+maxRule) {
			r.err = Error("malformed TZ string")
		}
	}
	if r.err == nil && len(r.data) > start+2 {
		_, r.err = FromRule(string(r.data[start+1 : len(r.data)-1]))
	}
}
