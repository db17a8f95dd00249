// Package crossing copies values between Go and Python, in the forms that gopy.Func documents.
package crossing

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gopy/gopy/object"
)

// A Host converts what crosses by reference: functions, tools, sequences and handles.
type Host interface {
	// ToGo returns the host's hold on v, or nil if it takes none.
	ToGo(v object.Value) any
	// Owns reports whether ToPython takes values of that type.
	Owns(typ reflect.Type) bool
	// ToPython returns the object for a value that is not nil. Any error but Python's and a stop says why there is none.
	ToPython(value any, name string) (object.Value, error)
}

// An Error is a value that cannot cross.
type Error struct {
	Path, Reason string

	root, below string
}

func (e *Error) Error() string { return e.Path + ": " + e.Reason }

// maxValueDepth bounds the nesting of a value that crosses.
const maxValueDepth = 1000

// Within adds a step to the front of the path of err, if that is a *Error.
func Within(err error, format string, args ...any) error {
	if e := (*Error)(nil); errors.As(err, &e) && len(e.below) < 200 {
		e.below = fmt.Sprintf(format, args...) + e.below
		e.Path = e.root + e.below
	}
	return err
}

// A crossing converts one value, in either direction.
type crossing struct {
	host    Host
	t       *object.Thread
	root    string
	depth   int
	ordered bool // It is for ToOrdered.
	// open holds the containers that are being converted.
	open map[any]bool
	// fields has the names of each type of named tuple that has been met.
	fields map[*object.Type]fieldNames
}

func (c *crossing) refuse(format string, args ...any) error {
	return &Error{Path: c.root, Reason: fmt.Sprintf(format, args...), root: c.root}
}

// enter starts on a container, which is known by identity. Leave follows unless it fails.
func (c *crossing) enter(identity any) error {
	switch {
	case c.open[identity]:
		return c.refuse("the value contains itself")
	case c.depth >= maxValueDepth:
		return c.refuse("the value is nested deeper than the limit of %d", maxValueDepth)
	case c.open == nil:
		c.open = map[any]bool{}
	}
	c.open[identity] = identity != nil
	c.depth++
	return nil
}

func (c *crossing) leave(identity any) {
	delete(c.open, identity)
	c.depth--
}
