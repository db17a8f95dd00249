// Package cutshort gives tests the readers that fail in each way that could be taken for an end.
package cutshort

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
)

// A Reader returns its error once, with the last of its text or after it, and then only io.EOF.
type Reader struct {
	text     string
	err      error
	together bool
}

func (r *Reader) Read(p []byte) (n int, err error) {
	n = copy(p, r.text)
	if r.text = r.text[n:]; r.text == "" && (r.together || n == 0) {
		err, r.err = r.err, io.EOF
	}
	return n, err
}

// Readers yields readers of text, each with its failure. That is nil for those that end properly.
func Readers(text string) iter.Seq2[*Reader, error] {
	return func(yield func(*Reader, error) bool) {
		for _, together := range []bool{true, false} {
			for _, failure := range []error{errors.New("cut"), fmt.Errorf("cut: %w", io.EOF), io.ErrUnexpectedEOF, nil} {
				if !yield(&Reader{text, cmp.Or(failure, io.EOF), together}, failure) {
					return
				}
			}
		}
	}
}
