package sqlite3

import (
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// SQLite's types.
const (
	typeInteger = iota + 1
	typeFloat
	typeText
	typeBlob
	typeNull
)

// A cell is a value on its way into SQLite. Its kind is 0 if SQLite has no type for it.
type cell struct {
	kind    int
	integer int64
	float   float64
	data    string
}

func toCell(t *object.Thread, v object.Value) (c cell, err error) {
	switch {
	case v.IsNone():
		c.kind = typeNull
	case v.IsInt():
		n, fits := v.AsInt64()
		if c = (cell{kind: typeInteger, integer: n}); !fits {
			err = t.Raise(object.OverflowError, "Python int too large to convert to SQLite INTEGER")
		}
	case v.IsA(object.FloatType):
		c.kind = typeFloat
		c.float, _ = v.AsFloat()
	case v.Str() != nil:
		c.kind = typeText
		c.data, err = toUTF8(t, v)
	case t.IsBuffer(v):
		var data []byte
		if data, err = t.Buffer(v); err == nil {
			c.kind, c.data, err = typeBlob, object.StringOf(data), t.SpendBytes(len(data))
		}
	}
	return c, err
}

func toUTF8(t *object.Thread, v object.Value) (string, error) {
	s, err := t.ToText(v, "argument")
	if err != nil {
		return "", err
	}
	if wtf8.IndexSurrogate(s) >= 0 {
		return text.Encode(t, codec.Lookup("utf-8"), v, "strict", nil)
	}
	return s, t.SpendBytes(len(s))
}

// toName converts a str that becomes a C string.
func toName(t *object.Thread, v object.Value) (string, error) {
	s, err := toUTF8(t, v)
	if err == nil && strings.Contains(s, "\x00") {
		err = t.Raise(object.ValueError, "embedded null character")
	}
	return s, err
}

// fromText returns a str, or bytes if data is not UTF-8.
func fromText(t *object.Thread, data []byte) (object.Value, error) {
	if !utf8.Valid(data) {
		return t.CopyBytes(data)
	}
	if err := t.Charge(len(data)); err != nil {
		return object.Value{}, err
	}
	return t.CopyStr(data), nil
}

// fromName converts a C string, which may be NULL.
func (e *engine) fromName(address int32) (object.Value, error) {
	if address == 0 {
		return object.None, nil
	}
	data := e.text(address)
	if err := e.t.Charge(3 * len(data)); err != nil {
		return object.Value{}, err
	}
	return e.t.Str(strings.ToValidUTF8(object.StringOf(data), "\uFFFD")), nil
}

// fromValue converts a sqlite3_value of that type. A text that is not UTF-8 comes as bytes.
func (e *engine) fromValue(value, kind int32) (object.Value, error) {
	switch kind {
	case typeInteger:
		return object.Int(e.lib.Xsqlite3_value_int64(value)), nil
	case typeFloat:
		return object.Float(e.lib.Xsqlite3_value_double(value)), nil
	case typeNull:
		return object.None, nil
	}
	var address int32
	if kind == typeText {
		address = e.lib.Xsqlite3_value_text(value)
	} else {
		address = e.lib.Xsqlite3_value_blob(value)
	}
	size := e.lib.Xsqlite3_value_bytes(value)
	switch {
	case address == 0 && (size > 0 || kind == typeText):
		return object.Value{}, e.noMemory(e.excuse)
	case kind == typeText:
		return fromText(e.t, e.bytes(address, size))
	}
	return e.t.CopyBytes(e.bytes(address, size))
}

// noMemory prefers the run's own error, which names its limit.
func (e *engine) noMemory(excuse error) error {
	if object.IsRaised(excuse, object.MemoryError) {
		return excuse
	}
	return e.t.RaiseWith(object.MemoryError)
}

func (e *engine) bind(statement, index int32, c cell) int32 {
	switch c.kind {
	case typeInteger:
		return e.lib.Xsqlite3_bind_int64(statement, index, c.integer)
	case typeFloat:
		return e.lib.Xsqlite3_bind_double(statement, index, c.float)
	case typeNull:
		return e.lib.Xsqlite3_bind_null(statement, index)
	}
	switch address := e.copyIn(c.data); { // SQLite frees it.
	case address == 0:
		return codeNoMemory
	case c.kind == typeText:
		return e.lib.Xsqlite3_bind_text_go(statement, index, address, int64(len(c.data)))
	default:
		return e.lib.Xsqlite3_bind_blob_go(statement, index, address, int64(len(c.data)))
	}
}

func (e *engine) setResult(context int32, c cell) {
	switch c.kind {
	case typeInteger:
		e.lib.Xsqlite3_result_int64(context, c.integer)
	case typeFloat:
		e.lib.Xsqlite3_result_double(context, c.float)
	case typeText, typeBlob:
		switch address := e.copyIn(c.data); { // SQLite frees it.
		case address == 0:
			e.lib.Xsqlite3_result_error_nomem(context)
		case c.kind == typeText:
			e.lib.Xsqlite3_result_text_go(context, address, int64(len(c.data)))
		default:
			e.lib.Xsqlite3_result_blob_go(context, address, int64(len(c.data)))
		}
	}
}
