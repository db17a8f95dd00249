package worker

import "io"

// An extent is what the answers about an open file have shown of it, from which the parent counts the holes
// that a worker makes. It never counts more than the interpreter, which seeks to the end before it makes one.
type extent struct {
	at  int64 // The position, or less after a write that was appended.
	end int64 // The greatest length that the file is known to have had.
}

// holeBefore returns the zeros that would fill the file up to offset.
func (e *extent) holeBefore(offset int64) int64 { return max(offset, e.end) - e.end }

func (e *extent) reached(length int64) { e.end = max(e.end, length) }

func (e *extent) transferred(n int) {
	if n > 0 {
		e.at += int64(n)
		e.reached(e.at)
	}
}

func (e *extent) sought(offset int64, whence int, position int64) {
	if e.at = position; whence == io.SeekEnd {
		e.reached(position - offset)
	}
}
