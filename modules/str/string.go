// Package str is Python's string module. It is not for importing by hosts.
package str

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Module describes string.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "string",
		Doc:       "Common string constants, Template and Formatter.",
		Functions: object.Methods{{Name: "capwords", Params: "s, sep=None", Func: capWords}},
		Classes:   []*object.Class{formatterClass(), templateClass()},
		Init:      initModule,
	}
}

func initModule(t *object.Thread, m *object.Module) error {
	const (
		lower       = "abcdefghijklmnopqrstuvwxyz"
		upper       = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		digits      = "0123456789"
		punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
		whitespace  = " \t\n\r\v\f"
	)
	public := []object.Value{t.Str("capwords"), t.Str("Formatter"), t.Str("Template")}
	for _, constant := range [...][2]string{
		{"ascii_letters", lower + upper}, {"ascii_lowercase", lower}, {"ascii_uppercase", upper},
		{"digits", digits}, {"hexdigits", digits + "abcdefABCDEF"}, {"octdigits", digits[:8]},
		{"printable", digits + lower + upper + punctuation + whitespace}, {"punctuation", punctuation}, {"whitespace", whitespace},
	} {
		m.Add(t, constant[0], t.Str(constant[1]))
		public = append(public, t.Str(constant[0]))
	}
	m.Add(t, "__all__", t.AdoptList(public).Value())
	return nil
}

// calls makes a series of calls, and keeps the first error.
type calls struct {
	t   *object.Thread
	err error
}

func (c *calls) method(self object.Value, name string, args ...object.Value) object.Value {
	v := object.None
	if c.err == nil {
		v, c.err = c.t.CallMethod(self, name, args...)
	}
	return v.Or(object.None)
}

func (c *calls) attr(self object.Value, name string) object.Value {
	v := object.None
	if c.err == nil {
		v, c.err = c.t.GetAttr(self, name)
		c.t.Push(v)
	}
	return v.Or(object.None)
}

func (c *calls) text(v object.Value) (s string) {
	if c.err == nil {
		s, c.err = c.t.String(v)
	}
	return s
}

// unpack returns the n items of v.
func (c *calls) unpack(v object.Value, n int) (items []object.Value) {
	if c.err == nil {
		items, c.err = c.t.Unpack(v, n)
	}
	if c.err != nil {
		return slices.Repeat([]object.Value{object.None}, n)
	}
	return items
}

func capWords(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	c, words := calls{t: t}, t.NewList()
	parts := c.method(args[0], "split", args[1])
	if c.err == nil {
		c.err = t.Each(parts, func(word object.Value) error {
			word, err := t.CallMethod(word, "capitalize")
			if err != nil {
				return err
			}
			return words.Append(t, word)
		})
	}
	sep := args[1]
	if sep.IsNone() {
		sep = t.Str(" ")
	}
	return c.method(sep, "join", words.Value()), c.err
}

const plainClass = object.Subclassable | object.InstanceDict | object.WeakReferable | object.SameLayout

var plainNew = object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return class.Class().NewInstance(t), nil
}}
