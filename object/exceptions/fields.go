package exceptions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// This file holds the exceptions that only add a few attributes.

func keyErrorStr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if items := self.Exception().Args.Items; len(items) == 1 {
		return t.ReprValue(items[0])
	}
	return baseStr(t, self, args)
}

func stopIterationInit(_ *object.Thread, e *object.Exception, args []object.Value) error {
	*e.Field(0) = object.None
	if len(args) > 0 {
		*e.Field(0) = args[0]
	}
	return nil
}

func systemExitInit(_ *object.Thread, e *object.Exception, args []object.Value) error {
	if len(args) == 1 {
		*e.Field(0) = args[0]
	} else if len(args) > 1 {
		*e.Field(0) = e.Args.Value()
	}
	return nil
}

// initWithKeywords returns an __init__ whose keywords fill the fields from first on. A field
// before them takes a lone argument.
func initWithKeywords(class string, first int, keywords ...string) object.Method {
	return object.Method{Name: "__init__", Params: anyArguments, Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		for i := range first + len(keywords) {
			*self.Field(i) = object.Value{}
		}
		if first > 0 && len(args) == 2 {
			*self.Field(0) = args[1]
		}
		if args[0].Present() {
			for key, v := range args[0].Dict().All() {
				at := slices.Index(keywords, key.Str().String())
				if at < 0 {
					return object.Value{}, t.UnexpectedKeyword(class, key.Str().String(), keywords)
				}
				*self.Field(first + at) = v
			}
		}
		return object.None, storeArgs(t, self.Exception(), args[1:])
	}}
}

func attributeErrorClass() *object.Class {
	return withMethods(object.AttributeError, initWithKeywords("AttributeError", 0, "name", "obj"), object.Method{Name: "__str__", Func: baseStr}, object.Method{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return reduceWith(t, self, self.Exception().Args.Value(), "name", "args")
	}})
}

func importErrorClass() *object.Class {
	return &object.Class{Type: object.ImportError, Methods: object.Methods{
		initWithKeywords("ImportError", 1, "name", "path", "name_from"),
		{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return reduceWith(t, self, self.Exception().Args.Value(), "name", "path", "name_from")
		}},
		{Name: "__str__", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if message := *self.Field(0); message.Present() && message.Type() == object.StrType {
				return message, nil
			}
			return baseStr(t, self, args)
		}},
	}}
}

func syntaxErrorClass() *object.Class {
	return withMethods(object.SyntaxError, initializer(syntaxErrorInit), object.Method{Name: "__str__", Func: syntaxErrorStr})
}

// syntaxErrorInit relies on the fields after msg being in the order of the details.
func syntaxErrorInit(t *object.Thread, e *object.Exception, args []object.Value) error {
	if len(args) > 0 {
		*e.Field(0) = args[0]
	}
	if len(args) != 2 {
		return nil
	}
	details, err := t.Items(args[1])
	if err != nil {
		return err
	}
	switch n := len(details); {
	case n < 4:
		return t.Raise(object.TypeError, "function takes at least 4 arguments (%d given)", n)
	case n == 5:
		return t.Raise(object.TypeError, "end_offset must be provided when end_lineno is provided")
	case n > 6:
		return t.Raise(object.TypeError, "function takes at most 6 arguments (%d given)", n)
	}
	*e.Field(5), *e.Field(6) = object.Value{}, object.Value{}
	for i, v := range details {
		*e.Field(1 + i) = v
	}
	return nil
}

func syntaxErrorStr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	message, err := t.String(self.Field(0).Or(object.None))
	if err != nil {
		return object.Value{}, err
	}
	var place []string
	if file := self.Field(1).Or(object.None).Str(); file != nil {
		place = append(place, file.String()[strings.LastIndexByte(file.String(), '/')+1:])
	}
	if line := *self.Field(2); line.IsSmall() {
		place = append(place, fmt.Sprintf("line %d", line.Small()))
	}
	if place == nil {
		return t.Str(message), nil
	}
	return t.Sprintf("%s (%s)", message, strings.Join(place, ", ")), nil
}
