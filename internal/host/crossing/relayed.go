package crossing

// This file has the forms in which a value of the host's comes from another process, where it has crossed once.

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
)

// A Str is the text of a Python str, which may have surrogates.
type Str string

// A Refusal takes the place of a value that could not cross, and fails as that did.
type Refusal struct {
	// Raised names the built-in exception, or is "" for an *Error whose path starts below the value.
	Raised, Path, Reason string
}

func (c *crossing) refusal(r *Refusal) error {
	if class := c.t.FrozenBuiltin(r.Raised).Or(object.None).Class(); class != nil {
		return c.t.RaiseWith(class, c.t.Str(r.Reason))
	}
	return &Error{Path: c.root + r.Path, Reason: r.Reason, root: c.root, below: r.Path}
}

func (c *crossing) orderedToPython(items journal.Dict) (object.Value, error) {
	t := c.t
	defer t.Drop(t.Height())
	d, height := t.NewDict(), t.Height()
	for pair := range slices.Chunk(items, 2) {
		key, err := c.toPython(pair[0])
		if t.Push(key); err != nil {
			return key, err
		}
		item, err := c.toPython(pair[1])
		if err == nil {
			err = cmp.Or(d.Set(t, key, item), t.Spend(1))
		}
		if t.Drop(height); err != nil {
			return object.Value{}, Within(err, "[%#v]", pair[0])
		}
	}
	return d.Value(), nil
}

// FieldNames returns those of the items of a named tuple, as ToGo gave them, or nil.
func FieldNames(items []any) []any { return namesOf(items) }

// WithFieldNames undoes FieldNames.
func WithFieldNames(items, names []any) []any { return append(items, fieldNames(names))[:len(items)] }
