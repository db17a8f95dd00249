package json

import (
	"slices"

	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

const classFlags = object.Subclassable | object.InstanceDict | object.WeakReferable | object.SameLayout

var (
	encoderType = object.NewType("json.encoder.JSONEncoder", classFlags, object.ObjectType)
	chunksType  = object.NewType("json.encoder.iterencode", 0, object.ObjectType)
)

// The options of an encoder, in the order of encoderParams.
const (
	optionSkipKeys = iota
	optionASCII
	optionCircular
	optionNaN
	optionSort
	optionIndent
	optionSeparators
	optionDefault
	encoderOptions
)

var encoderNames = []string{"skipkeys", "ensure_ascii", "check_circular", "allow_nan", "sort_keys", "indent", "separators", "default"}

func encoderClass() *object.Class {
	return &object.Class{
		Type: encoderType,
		Doc:  "An encoder of Python values as JSON, which a subclass extends through its default method.",
		New:  object.Method{Params: object.AnyArgs, Func: newInstance},
		Methods: object.Methods{
			{Name: "__init__", Params: "*, " + encoderParams, Func: encoderInit},
			{Name: "default", Params: "o", Func: encoderDefault},
			{Name: "encode", Params: "o", Func: encoderEncode},
			{Name: "iterencode", Params: "o, _one_shot=False", Func: encoderIterate},
		},
		Getters: object.Getters{separator("item_separator", ", "), separator("key_separator", ": ")},
	}
}

// separator is an attribute of the class that an instance may override.
func separator(name, fallback string) object.Getter {
	return object.Getter{
		Name: name,
		Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			if self.Class() == nil {
				return t.InstanceDict(self).GetStr(t, name).Or(t.Str(fallback)), nil
			}
			return t.Str(fallback), nil
		},
		Set:      func(t *object.Thread, self, v object.Value) error { return t.InstanceDict(self).SetStr(t, name, v) },
		Constant: true,
	}
}

// separatorsOf returns the two separators, each absent if it is left as it is by default.
func separatorsOf(t *object.Thread, options []object.Value) (item, key object.Value, err error) {
	switch {
	case options[optionSeparators].Given():
		pair, err := t.Unpack(options[optionSeparators], 2)
		if err != nil {
			return item, key, err
		}
		return pair[0], pair[1], nil
	case options[optionIndent].Given():
		item = t.Str(",")
	}
	return item, key, nil
}

func encoderInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	item, key, err := separatorsOf(t, args)
	set := func(name string, v object.Value) {
		if err == nil && v.Present() {
			err = t.SetAttr(self, name, v)
		}
	}
	for i, name := range encoderNames[:optionSeparators] {
		set(name, args[i])
	}
	set("item_separator", item)
	set("key_separator", key)
	if args[optionDefault].Given() {
		set("default", args[optionDefault])
	}
	return object.None, err
}

func encoderDefault(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.Value{}, notSerializable(t, args[0])
}

func notSerializable(t *object.Thread, v object.Value) error {
	return t.Raise(object.TypeError, "Object of type %s is not JSON serializable", v.Type().Name)
}

// configure takes the options up to the indent, the separators, and the default function.
func (w *writer) configure(t *object.Thread, options []object.Value, item, key, fallback object.Value) (err error) {
	*w = writer{t: t, out: t.NewBuilder(), fallback: fallback, itemSeparator: ", ", keySeparator: ": "}
	for i, flag := range [...]*bool{&w.skipKeys, &w.ascii, &w.checkCircular, &w.allowNaN, &w.sortKeys} {
		if *flag, err = t.Truth(options[i]); err != nil {
			return err
		}
	}
	if item.Present() {
		if w.itemSeparator, err = t.ToText(item, "item_separator"); err != nil {
			return err
		}
	}
	if key.Present() {
		if w.keySeparator, err = t.ToText(key, "key_separator"); err != nil {
			return err
		}
	}
	indent := options[optionIndent]
	if w.indented = indent.Given(); !w.indented {
		return nil
	}
	if indent.Str() == nil {
		if indent, err = t.Binary(object.Mul, t.Str(" "), indent); err != nil {
			return err
		}
	}
	w.indent, err = t.ToText(indent, "indent")
	return err
}

func (w *writer) fromOptions(t *object.Thread, options []object.Value) error {
	item, key, err := separatorsOf(t, options)
	if err != nil {
		return err
	}
	return w.configure(t, options, item, key, options[optionDefault])
}

func (w *writer) fromEncoder(t *object.Thread, encoder object.Value) error {
	values, err := attributes(t, encoder, slices.Concat(encoderNames[:optionSeparators], []string{"item_separator", "key_separator", "default"}))
	if err != nil {
		return err
	}
	return w.configure(t, values, values[optionSeparators], values[optionSeparators+1], values[optionSeparators+2])
}

func (w *writer) text(v object.Value) (object.Value, error) {
	if err := w.value(v); err != nil {
		return object.Value{}, err
	}
	return w.out.Str()
}

func encoderEncode(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil && self.Type().Lookup(t, "iterencode") != encoderType.Lookup(t, "iterencode") {
		iterate, err := t.GetAttr(self, "iterencode")
		if err != nil {
			return iterate, err
		}
		pieces, err := t.CallNamed(iterate, []object.Value{args[0], object.True}, []string{"_one_shot"})
		if err != nil {
			return pieces, err
		}
		return t.CallMethod(object.EmptyStr, "join", pieces)
	}
	var w writer
	if err := w.fromEncoder(t, self); err != nil {
		return object.Value{}, err
	}
	return w.text(args[0])
}

// customEncoder returns the encoder for options that end with cls and **kw, if they call for one.
func customEncoder(t *object.Thread, options []object.Value) (object.Value, error) {
	class, more := options[encoderOptions], options[encoderOptions+1]
	if class.IsNone() {
		if class = encoderType.Value(); more.Absent() {
			return object.Value{}, nil
		}
	}
	return construct(t, class, encoderNames, options, more)
}

func dumps(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch encoder, err := customEncoder(t, args[1:]); {
	case err != nil:
		return object.Value{}, err
	case encoder.Present():
		return t.CallMethod(encoder, "encode", args[0])
	}
	var w writer
	if err := w.fromOptions(t, args[1:]); err != nil {
		return object.Value{}, err
	}
	return w.text(args[0])
}

func dump(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	encoder, err := customEncoder(t, args[2:])
	if err != nil {
		return object.Value{}, err
	}
	if encoder.Present() {
		pieces, err := t.CallMethod(encoder, "iterencode", args[0])
		if err != nil {
			return pieces, err
		}
		return object.None, t.Each(pieces, func(piece object.Value) error {
			_, err := t.CallMethod(args[1], "write", piece)
			return err
		})
	}
	var w writer
	if err := w.fromOptions(t, args[2:]); err != nil {
		return object.Value{}, err
	}
	// What came before a failure is written too, as it is in CPython.
	w.file = args[1]
	failure := w.value(args[0])
	if e := object.AsException(failure); e != nil {
		t.Push(e.Value())
	}
	if err := w.spill(); err != nil {
		return object.Value{}, err
	}
	return object.None, failure
}

// spill moves the text so far to the file.
func (w *writer) spill() error {
	if w.out.Len() == 0 || w.out.Err() != nil {
		return w.out.Err()
	}
	defer w.t.Drop(w.t.Height())
	text := w.t.CopyStr(w.out.View())
	w.t.Push(text)
	w.out.Truncate(0)
	_, err := streams.Write(w.t, w.file, text)
	return err
}

// chunks is what iterencode returns. It encodes the whole value when it is first advanced.
type chunks struct {
	object.Native
	encoder, subject object.Value
	text             []byte
	cuts             []int
	at               int
	failure          *object.Exception
}

func chunksClass() *object.Class {
	return &object.Class{Type: chunksType, Iterator: true, Hidden: true}
}

func encoderIterate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c := object.New[chunks](t, chunksType)
	c.encoder, c.subject = self, args[0]
	return c.Value(), nil
}

// Next implements object.Iterator.
func (c *chunks) Next(t *object.Thread) (object.Value, error) {
	if subject := c.subject; subject.Present() {
		t.Push(subject)
		c.subject = object.Value{}
		var w writer
		if err := w.fromEncoder(t, c.encoder); err != nil {
			return object.Value{}, err
		}
		w.cuts = []int{}
		err := w.value(subject)
		if c.failure = object.AsException(err); err != nil && c.failure == nil {
			return object.Value{}, err
		}
		w.cut()
		c.text, c.cuts = w.out.View(), w.cuts
	}
	for len(c.cuts) > 0 {
		piece := c.text[c.at:c.cuts[0]]
		if c.at, c.cuts = c.cuts[0], c.cuts[1:]; len(piece) > 0 {
			return t.CopyStr(piece), nil
		}
	}
	failure := c.failure
	if c.text, c.failure = nil, nil; failure != nil {
		return object.Value{}, failure
	}
	return object.Value{}, nil
}

func quoting(ascii bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if args[0].Str() == nil {
			return object.Value{}, t.Raise(object.TypeError, "first argument must be a string, not %s", args[0].TypeName())
		}
		w := writer{t: t, out: t.NewBuilder(), ascii: ascii}
		return w.text(args[0])
	}
}
