// Package deflate encodes DEFLATE (RFC 1951) for a reader whose window is small. Package
// compress/flate always refers back as far as 32 KiB.
package deflate

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const (
	blockSize          = 32 << 10
	minMatch, maxMatch = 3, 258
	hashBits           = 13
	// maxTries is how many earlier places are compared with each one.
	maxTries = 32
)

// A Writer compresses into a buffer. Its methods never fail.
type Writer struct {
	out     bitWriter
	window  int
	text    []byte // Up to a window of what was encoded, and then what is pending.
	encoded int
}

// NewWriter returns a Writer whose matches reach back at most window bytes, which is at most 32 KiB.
func NewWriter(out *bytes.Buffer, window int) *Writer {
	return &Writer{out: bitWriter{to: out}, window: window}
}

// Bytes returns the size of what w holds, which grows with the input to about a window and a block.
func (w *Writer) Bytes() int { return int(unsafe.Sizeof(*w)) + cap(w.text) }

// Write encodes each block that fills.
func (w *Writer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), w.encoded+blockSize-len(w.text))
		if w.text, rest = append(w.text, rest[:n]...), rest[n:]; len(w.text) == w.encoded+blockSize {
			w.endBlock(false)
		}
	}
	return len(data), nil
}

// Flush encodes what is pending, and then an empty stored block, as zlib's Z_SYNC_FLUSH does.
func (w *Writer) Flush() error {
	if len(w.text) > w.encoded {
		w.endBlock(false)
	}
	w.out.stored(nil, false)
	return nil
}

// Close encodes the last block.
func (w *Writer) Close() error {
	w.endBlock(true)
	w.out.align()
	return nil
}

func (w *Writer) endBlock(last bool) {
	w.out.block(w.tokens(), w.text[w.encoded:], last)
	w.encoded = copy(w.text, w.text[max(len(w.text)-w.window, 0):])
	w.text = w.text[:w.encoded]
}

// A token is a match, or a literal byte in length if distance is 0.
type token struct{ length, distance uint16 }

// tokens takes the longest match that it finds at each place of the pending text.
func (w *Writer) tokens() (tokens []token) {
	// Both hold places plus one: the latest with each hash, and for each place the one before it.
	latest, earlier := make([]int32, 1<<hashBits), make([]int32, len(w.text))
	for at, next := 0, w.encoded; at < len(w.text); at++ {
		if at+minMatch <= len(w.text) {
			hash := (uint32(binary.LittleEndian.Uint16(w.text[at:])) | uint32(w.text[at+2])<<16) * 0x9e3779b1 >> (32 - hashBits)
			earlier[at], latest[hash] = latest[hash], int32(at+1)
		}
		if at < next {
			continue
		}
		best, length := token{length: uint16(w.text[at])}, 1
		ahead := w.text[at:min(at+maxMatch, len(w.text))]
		for from, tries := int(earlier[at])-1, maxTries; from >= max(at-w.window, 0) && tries > 0 && length < len(ahead); tries-- {
			if n := commonPrefix(ahead, w.text[from:]); n > length && n >= minMatch {
				best, length = token{uint16(n), uint16(at - from)}, n
			}
			from = int(earlier[from]) - 1
		}
		tokens, next = append(tokens, best), at+length
	}
	return tokens
}

// commonPrefix expects b to be the longer.
func commonPrefix(a, b []byte) (n int) {
	for ; n+8 <= len(a); n += 8 {
		if difference := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
