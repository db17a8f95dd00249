// Package crossing copies values between Go and Python, in the forms that gopy.Func documents.
package crossing

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gopy/gopy/object"
)

// A Host converts functions, whose Go types belong to the API.
type Host interface {
	// FunctionToGo returns the host's handle on a callable.
	FunctionToGo(v object.Value) any
	// IsFunction reports whether FunctionToPython takes values of that type.
	IsFunction(typ reflect.Type) bool
	// FunctionToPython returns the callable for a value that is not nil, or the zero Value if that is a
	// handle which it cannot follow.
	FunctionToPython(value any, name string) object.Value
}

// An Error is a value that cannot cross.
type Error struct {
	Path, Reason string

	root, below string
}

func (e *Error) Error() string { return e.Path + ": " + e.Reason }

// maxValueDepth bounds the nesting of a value that crosses.
const maxValueDepth = 1000

// within adds a step to the front of the path of err, if that is a *Error.
func within(err error, format string, args ...any) error {
	if e := (*Error)(nil); errors.As(err, &e) && len(e.below) < 200 {
		e.below = fmt.Sprintf(format, args...) + e.below
		e.Path = e.root + e.below
	}
	return err
}

// A crossing converts one value, in either direction.
type crossing struct {
	host  Host
	t     *object.Thread
	root  string
	depth int
	// open holds the containers that are being converted.
	open map[any]bool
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
