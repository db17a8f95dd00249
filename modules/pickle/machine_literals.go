package pickle

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// counted returns the value in the size bytes that follow an opcode.
func (m *machine) counted(code byte, size uint64) (object.Value, error) {
	t := m.t
	switch {
	case size <= math.MaxInt32:
	case code == opLong4:
		return object.Value{}, t.Raise(unpicklingError, "LONG pickle has negative byte count")
	case code == opBinString:
		return object.Value{}, t.Raise(unpicklingError, "BINSTRING pickle has negative byte count")
	case size <= math.MaxInt:
	case code == opByteArray8:
		return object.Value{}, t.Raise(object.OverflowError, "BYTEARRAY8 exceeds system's maximum size of %d bytes", math.MaxInt)
	case code == opBinBytes || code == opBinBytes8:
		return object.Value{}, t.Raise(object.OverflowError, "BINBYTES exceeds system's maximum size of %d bytes", math.MaxInt)
	default:
		return object.Value{}, t.Raise(object.OverflowError, "BINUNICODE exceeds system's maximum size of %d bytes", math.MaxInt)
	}
	data, err := m.in.take(t, int(size))
	if err != nil {
		return object.Value{}, err
	}
	switch code {
	case opShortBinUnicode, opBinUnicode, opBinUnicode8:
		return decodeUTF8(t, data, "surrogatepass")
	case opLong1, opLong4:
		return decodeLong(t, data)
	}
	v, err := t.CopyBytes(object.BytesOf(data))
	switch {
	case err != nil:
		return object.Value{}, err
	case code == opByteArray8:
		return t.Call(object.ByteArrayType.Value(), v)
	case code == opShortBinString || code == opBinString:
		return m.oldString(v)
	}
	return v, nil
}

func decodeUTF8(t *object.Thread, data, errors string) (object.Value, error) {
	if len(data) <= budget.PieceBytes && utf8.ValidString(data) {
		return t.Str(data), t.SpendBytes(len(data))
	}
	return decode(t, data, "utf-8", errors)
}

func decode(t *object.Thread, data, encoding, errors string) (object.Value, error) {
	v, err := t.CopyBytes(object.BytesOf(data))
	if err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(v, "decode", t.Str(encoding), t.Str(errors))
}

// decodeLong returns the int in little-endian two's complement.
func decodeLong(t *object.Thread, data string) (object.Value, error) {
	if len(data) <= 8 {
		var n int64
		for i := range len(data) {
			n |= int64(data[i]) << (8 * i)
		}
		spare := 64 - 8*len(data)
		return object.Int(n << spare >> spare), nil
	}
	fromBytes, err := attribute(t, object.IntType.Value(), "from_bytes")
	if err != nil {
		return object.Value{}, err
	}
	v, err := t.CopyBytes(object.BytesOf(data))
	if err != nil {
		return object.Value{}, err
	}
	return t.CallNamed(fromBytes, []object.Value{v, t.Str("little"), object.True}, []string{"signed"})
}

// oldString returns what stands for a str of Python 2, which is given as a bytes.
func (m *machine) oldString(v object.Value) (object.Value, error) {
	if m.encoding.Str().String() == "bytes" {
		return v, nil
	}
	return m.t.CallMethod(v, "decode", m.encoding, m.errors)
}

// textual returns the value in the line that follows an opcode.
func (m *machine) textual(code byte) (object.Value, error) {
	t := m.t
	line, err := m.in.line(t)
	switch {
	case err != nil:
		return object.Value{}, err
	case code == opUnicode:
		return decode(t, line, "raw-unicode-escape", "strict")
	case code == opString:
		return m.quoted(line)
	case code == opPersID:
		id, err := decode(t, line, "ascii", "strict")
		if object.IsRaised(err, object.UnicodeDecodeError) {
			err = t.Raise(unpicklingError, "persistent IDs in protocol 0 must be ASCII strings")
		}
		if err != nil {
			return object.Value{}, err
		}
		return m.loadPersistent(id)
	case line == "":
		return object.Value{}, truncated(t)
	case code == opFloat:
		return parseFloat(t, line)
	case code == opLong && line[len(line)-1] == 'L':
		return parseInt(t, line[:len(line)-1], 0)
	case code == opLong:
		return parseInt(t, line, 0)
	case line == "00" || line == "01":
		return object.Bool(line == "01"), nil
	}
	v, err := parseInt(t, line, 0)
	if object.IsRaised(err, object.ValueError) {
		err = t.Raise(object.ValueError, "could not convert string to int")
	}
	return v, err
}

func parseFloat(t *object.Thread, line string) (object.Value, error) {
	v, err := parse(t, object.FloatType, line)
	if object.IsRaised(err, object.ValueError) {
		if strings.IndexByte("0123456789", line[0]) >= 0 {
			return object.Value{}, t.Raise(object.ValueError, "could not convert string to float")
		}
		return object.Value{}, t.Raise(object.ValueError, "could not convert string to float: '%.200s\n'", wtf8.Repair(line[:min(len(line), 800)]))
	}
	return v, err
}

// parse calls int or float on a line.
func parse(t *object.Thread, typ *object.Type, line string, args ...object.Value) (object.Value, error) {
	s, err := decodeUTF8(t, line, "replace")
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(typ.Value(), append([]object.Value{s}, args...)...)
}

func parseInt(t *object.Thread, line string, base int) (object.Value, error) {
	const maxDigits = 18
	if len(line) <= maxDigits {
		if n, err := strconv.ParseInt(line, 10, 64); err == nil {
			return object.Int(n), nil
		}
	}
	return parse(t, object.IntType, line, object.Int(base))
}

// decimalIndex returns the place in the memo that the next line names.
func (m *machine) decimalIndex() (int64, error) {
	line, err := m.in.line(m.t)
	if err != nil {
		return 0, err
	} else if line == "" {
		return 0, truncated(m.t)
	}
	n, err := parseInt(m.t, line, 10)
	if err != nil {
		return 0, err
	}
	return m.t.ToInt64(n)
}

func (m *machine) quoted(line string) (object.Value, error) {
	t, last := m.t, len(line)-1
	if last < 1 || line[0] != line[last] || line[0] != '\'' && line[0] != '"' {
		return object.Value{}, t.Raise(unpicklingError, "the STRING opcode argument must be quoted")
	}
	v, err := t.CopyBytes(object.BytesOf(line[1:last]))
	if err == nil {
		v, err = callFrom(t, "_byte_escapes", "escape_decode", v)
	}
	if err == nil {
		v, err = t.GetItem(v, object.Int(0))
	}
	if err != nil {
		return object.Value{}, err
	}
	return m.oldString(v)
}
