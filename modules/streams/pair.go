package streams

import "github.com/gopy/gopy/object"

// A pair is a BufferedRWPair.
type pair struct {
	base
	halves [2]object.Value
}

const (
	readHalf = iota
	writeHalf
)

func pairClass() *object.Class {
	return &object.Class{
		Type: pairType,
		Doc:  "A buffered reader and a buffered writer as one stream.",
		New:  blank[pair](),
		Methods: object.Methods{
			{Name: "__init__", Params: "reader, writer, buffer_size=8192, /", Func: pairInit},
			{Name: "close", Func: pairClose},
			forward(writeHalf, "flush"), forward(readHalf, "peek"), forward(readHalf, "read"), forward(readHalf, "read1"),
			forward(readHalf, "readable"), forward(writeHalf, "writable"), forward(writeHalf, "write"),
		},
	}
}

func pairInit(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	for i, typ := range [...]*object.Type{readerType, writerType} {
		if object.As[pair](self).halves[i], err = t.Call(typ.Value(), args[i], args[2]); err != nil {
			break
		}
	}
	return object.None, err
}

func (p *pair) call(t *object.Thread, half int, method string, args ...object.Value) (object.Value, error) {
	if p.halves[half].Absent() {
		return object.Value{}, t.Raise(object.ValueError, "I/O operation on uninitialized object")
	}
	return t.CallMethod(p.halves[half], method, args...)
}

func forward(half int, method string) object.Method {
	return object.Method{Name: method, Params: "*args", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return object.As[pair](self).call(t, half, method, args...)
	}}
}

func pairClose(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p := object.As[pair](self)
	p.closed = true
	_, written := p.call(t, writeHalf, "close")
	if _, err := p.call(t, readHalf, "close"); err != nil {
		return object.None, err
	}
	return object.None, written
}
