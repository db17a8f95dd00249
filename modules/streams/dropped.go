package streams

import "github.com/gopy/gopy/object"

// droppedLayers holds the text and buffered layers that a collection has found unreachable, and
// that are not yet closed. A layer is made after what it wraps, so the outermost come last.
type droppedLayers struct{ layers []object.Value }

// A layerWatch closes a layer that the script has dropped, and so the stream under it.
type layerWatch struct {
	dropped *droppedLayers
	layer   object.Value
}

func watchOf(t *object.Thread, layer object.Value) layerWatch {
	return layerWatch{object.State[droppedLayers](t), layer}
}

// watchLayer arranges for a layer to be closed once it is dropped. An instance of a subclass has
// __del__ for that, and a plain file drains its buffer and closes itself.
func watchLayer(t *object.Thread, layer, inner object.Value) {
	if b := object.As[buffered](inner); b != nil && b.file != nil {
		return
	}
	if layer.Type().Builtin() && inner.Type() != fileType {
		t.OnCollect(layer, watchOf(t, layer))
	}
}

// Doom implements object.Doomed.
func (w layerWatch) Doom() { w.dropped.layers = append(w.dropped.layers, w.layer) }

// Finalize implements object.Finalizer.
func (w layerWatch) Finalize(t *object.Thread, _ object.Value) error { return w.dropped.close(t) }

// close closes the layers from the outside in, so that each can still flush into the next.
func (d *droppedLayers) close(t *object.Thread) error {
	for mark := t.Mark(); len(d.layers) > 0; t.Release(mark) {
		last := len(d.layers) - 1
		layer := d.layers[last]
		t.Push(layer)
		d.layers[last], d.layers = object.Value{}, d.layers[:last]
		err := closeIfOpen(t, layer)
		if e := object.AsException(err); e != nil {
			t.Runtime.Unraisable(e, layer)
		} else if err != nil {
			return err
		}
	}
	d.layers = nil
	return nil
}

func closeIfOpen(t *object.Thread, stream object.Value) error {
	if closed, _ := t.OptionalAttr(stream, "closed"); closed != object.False {
		return t.Spend(1)
	}
	_, err := t.CallMethod(stream, "close")
	return err
}
