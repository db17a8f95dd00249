package text

import "github.com/gopy/gopy/object"

// An Export forbids resizing a bytes-like object while an iterator reads it. It ends
// with Release, or once nothing holds it. The zero Export holds nothing.
//
// Only a collection can tell that an iterator was dropped. If a script needs too many of those,
// an Export lets the resizing pass, and Check fails instead if the iterator is used again.
type Export struct {
	view, source object.Value
	length       int
}

// NewExport returns an Export of source, rooted until the running built-in returns.
func NewExport(t *object.Thread, source object.Value) (Export, error) {
	if _, native := source.Native().(object.Buffer); !native && source.ByteArray() == nil {
		return Export{}, nil
	}
	if !t.ExportsAreCheap() {
		data, _, err := t.KeptBuffer(source)
		return Export{source: source, length: len(data)}, err
	}
	v, err := NewView(t, source)
	return Export{view: v}, err
}

// Check raises BufferError if the source has been resized.
func (e *Export) Check(t *object.Thread) error {
	if e.source.Absent() {
		return nil
	}
	data, _, err := t.KeptBuffer(e.source)
	if err == nil && len(data) != e.length {
		return t.Raise(object.BufferError, "buffer was resized during iteration")
	}
	return err
}

// Release allows resizing again.
func (e *Export) Release(t *object.Thread) {
	if e.view.Present() {
		v := object.As[view](e.view)
		v.release()
		t.Unwatch(e.view, v)
	}
	*e = Export{}
}
