package classes

import "github.com/gopy/gopy/object"

func cellClass() *object.Class {
	return &object.Class{
		Type: object.CellType, Hidden: true,
		New: object.Method{Params: "contents=?, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return t.NewCell(args[0]).Value(), nil
		}},
		Methods: append(object.Comparisons(cellCompare), object.Method{Name: "__repr__", Func: cellRepr}),
		Getters: object.Getters{{Name: "cell_contents", Get: cellContents, Set: cellSetContents, Deletable: true}},
	}
}

// cellCompare puts an empty cell before any other.
func cellCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if other.Cell() == nil {
		return object.NotImplemented, nil
	}
	a, b := self.Cell().Content, other.Cell().Content
	if a.Absent() || b.Absent() {
		a, b = object.Bool(a.Present()), object.Bool(b.Present())
	}
	return t.Compare(c, a, b)
}

func cellRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	v := self.Cell().Content
	if v.Absent() {
		return t.Sprintf("<cell at %#x: empty>", t.Address(self)), nil
	}
	return t.Sprintf("<cell at %#x: %s object at %#x>", t.Address(self), v.TypeName(), t.Address(v)), nil
}

func cellContents(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Cell().Content.Absent() {
		return object.Value{}, t.Raise(object.ValueError, "Cell is empty")
	}
	return self.Cell().Content, nil
}

func cellSetContents(_ *object.Thread, self, v object.Value) error {
	self.Cell().Content = v
	return nil
}
