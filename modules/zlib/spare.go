package zlib

import (
	"compress/flate"
	"io"

	"github.com/gopy/gopy/object"
)

// writerBytes is about the size of a flate.Writer.
const writerBytes = 1200 << 10

// A spare is the flate.Writer that a run last finished with, and that is still in its account.
// Without it, compressing many short texts would take a census for every few of them.
type spare struct {
	writer *flate.Writer `heap:"cache"`
	level  int
}

// Trace implements object.Tracer. It drops the writer, which therefore never causes a MemoryError.
func (s *spare) Trace(*object.Census) { s.writer = nil }

// takeWriter returns a writer at the start of a stream. The level must be valid.
func takeWriter(t *object.Thread, out io.Writer, level int) (*flate.Writer, error) {
	if s := object.State[spare](t); s.writer != nil && s.level == level {
		writer := s.writer
		s.writer = nil
		writer.Reset(out)
		return writer, t.SpendBytes(writerBytes)
	}
	if err := t.Grow(writerBytes); err != nil {
		return nil, err
	}
	return flate.NewWriter(out, level)
}
