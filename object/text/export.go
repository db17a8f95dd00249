package text

import "github.com/gopy/gopy/object"

// An Export forbids resizing a bytes-like object while an iterator reads it. It ends
// with Release, or once nothing holds it. The zero Export holds nothing.
type Export struct{ view object.Value }

// NewExport returns an Export of source, rooted until the running built-in returns.
func NewExport(t *object.Thread, source object.Value) (Export, error) {
	if _, native := source.Native().(object.Buffer); !native && source.ByteArray() == nil {
		return Export{}, nil
	}
	v, err := NewView(t, source)
	return Export{v}, err
}

// Release allows resizing again.
func (e *Export) Release(t *object.Thread) {
	if e.view.Present() {
		v := object.As[view](e.view)
		v.release()
		t.Unwatch(e.view, v)
		e.view = object.Value{}
	}
}
