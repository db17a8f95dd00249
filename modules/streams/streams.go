// Package streams is Python's io module, with open, print and input. It is the only way
// from a script to its host's streams and to the contents of its files. It is not for
// importing by hosts.
package streams

import "github.com/gopy/gopy/object"

const (
	// defaultBufferSize is io.DEFAULT_BUFFER_SIZE.
	defaultBufferSize = 8 << 10
	// maxChunk is the most that is read ahead, or held back from a writer.
	maxChunk = 32 << 10

	streamFlags = object.Subclassable | object.InstanceDict | object.WeakReferable
	openParams  = "file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None"
)

var (
	unsupportedType = object.NewExceptionType("io.UnsupportedOperation", object.OSError, object.ValueError)

	baseType         = object.NewType("io.IOBase", streamFlags, object.ObjectType)
	rawBaseType      = object.NewType("io.RawIOBase", streamFlags|object.SameLayout, baseType)
	bufferedBaseType = object.NewType("io.BufferedIOBase", streamFlags|object.SameLayout, baseType)
	textBaseType     = object.NewType("io.TextIOBase", streamFlags|object.SameLayout, baseType)

	fileType     = object.NewType("_io.FileIO", streamFlags, rawBaseType)
	readerType   = object.NewType("_io.BufferedReader", streamFlags, bufferedBaseType)
	writerType   = object.NewType("_io.BufferedWriter", streamFlags, bufferedBaseType)
	randomType   = object.NewType("_io.BufferedRandom", streamFlags, bufferedBaseType)
	pairType     = object.NewType("_io.BufferedRWPair", streamFlags, bufferedBaseType)
	bytesIOType  = object.NewType("_io.BytesIO", streamFlags, bufferedBaseType)
	wrapperType  = object.NewType("_io.TextIOWrapper", streamFlags, textBaseType)
	stringIOType = object.NewType("_io.StringIO", streamFlags, textBaseType)
)

// Builtins are the built-in functions that read and write.
var Builtins = object.Methods{
	{Name: "input", Params: "prompt=?, /", Func: input, Doc: "Read a string from standard input.  The trailing newline is stripped."},
	{Name: "open", Params: openParams, Func: open, Doc: "Open file and return a stream.  Raise OSError upon failure."},
	{Name: "print", Params: "*args, sep=None, end=None, file=None, flush=False", Func: printValues, Doc: "Prints the values to a stream, or to sys.stdout by default."},
}

// Module describes io.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "io",
		Doc:  "Streams of bytes and of text.",
		Functions: object.Methods{
			{Name: "__getattr__", Params: "name, /", Func: lateAttr},
			{Name: "open_code", Params: "path", Func: openCode},
			{Name: "text_encoding", Params: "encoding, stacklevel=2, /", Func: textEncoding},
		},
		Classes: []*object.Class{
			{Type: unsupportedType}, baseClass(), rawBaseClass(), bufferedBaseClass(), textBaseClass(), fileClass(),
			bufferedClass(readerType, true, false), bufferedClass(writerType, false, true), bufferedClass(randomType, true, true),
			pairClass(), bytesIOClass(), wrapperClass(), stringIOClass(),
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "open", t.FrozenBuiltin("open"))
			m.Add(t, "BlockingIOError", object.BlockingIOError.Value())
			m.Add(t, "DEFAULT_BUFFER_SIZE", object.Int(defaultBufferSize))
			for whence, name := range [...]string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
				m.Add(t, name, object.Int(whence))
			}
			return nil
		},
	}
}

// Implementation describes _io, the module that the concrete classes name as theirs.
func Implementation() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_io",
		Init: func(t *object.Thread, m *object.Module) error {
			def := t.Library.Module("io")
			m.AddFunctions(t, def)
			return def.Init(t, m)
		},
	}
}

// lateAttr imports the one class of io that is written in Python.
func lateAttr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if name != "IncrementalNewlineDecoder" {
		return object.Value{}, t.Raise(object.AttributeError, "module 'io' has no attribute '%s'", name)
	}
	m, err := t.Import("_newlines")
	if err != nil {
		return object.Value{}, err
	}
	return t.GetAttr(m, name)
}

func textEncoding(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if _, err := t.ToInt(args[1]); err != nil {
		return object.Value{}, err
	}
	if args[0].IsNone() {
		return t.Str("utf-8"), nil
	}
	return args[0], nil
}
