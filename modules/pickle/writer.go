package pickle

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// A writer makes one pickle. Its errors may wait in its Builder until the next object is saved.
type writer struct {
	output
	memo           *written
	protocol       int
	oldNames, fast bool
	// These may be absent.
	bufferCallback, persistentID, reducerOverride, dispatchTable object.Value
	// moduleNames maps each name of a module to one str, so that the memo finds it again.
	moduleNames *object.Dict
}

// newWriter roots what it takes, since a script may initialise p again during the dump.
func (p *pickler) newWriter(t *object.Thread) writer {
	t.Push(p.write)
	t.Push(p.bufferCallback)
	return writer{
		output: output{t: t, out: t.NewBuilder(), write: p.write, frame: noFrame},
		memo:   &p.memo, protocol: p.protocol, oldNames: p.oldNames, fast: p.fast, bufferCallback: p.bufferCallback,
		moduleNames: t.NewDict(),
	}
}

func (w *writer) dump(v object.Value) error {
	if w.protocol >= 2 {
		w.op(opProto, uint64(w.protocol))
	}
	if w.protocol >= 4 {
		w.openFrame()
	}
	if err := w.save(v); err != nil {
		return err
	}
	w.out.AddByte(opStop)
	w.closeFrame()
	return w.flush()
}

// save writes the instructions that push v. It roots v for as long as it needs it.
func (w *writer) save(v object.Value) error {
	height := w.t.Height()
	w.t.Push(v)
	err := w.boundary()
	switch {
	case err != nil:
	case w.persistentID.Present():
		err = w.savePersistent(v)
	default:
		err = w.saveItself(v)
	}
	w.t.Drop(height)
	return err
}

func (w *writer) saveAll(values ...object.Value) error {
	for _, v := range values {
		if err := w.save(v); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) savePersistent(v object.Value) error {
	id, err := w.t.Call(w.persistentID, v)
	switch {
	case err != nil:
		return err
	case id.IsNone():
		return w.saveItself(v)
	case w.protocol > 0:
		err = w.saveItself(id)
		w.out.AddByte(opBinPersID)
		return err
	}
	if id, err = w.t.StrValue(id); err != nil {
		return err
	} else if !id.Str().ASCII() {
		return w.t.Raise(picklingError, "persistent IDs in protocol 0 must be ASCII strings")
	}
	w.line(opPersID, id.Str().String())
	return nil
}

func (w *writer) saveItself(v object.Value) error {
	if err := w.t.Spend(1); err != nil {
		return err
	}
	typ := v.Type()
	switch typ {
	case object.NoneType:
		w.out.AddByte(opNone)
		return nil
	case object.BoolType:
		w.saveBool(v == object.True)
		return nil
	case object.IntType:
		return w.saveInt(v)
	case object.FloatType:
		return w.saveFloat(v)
	}
	if n, ok := w.memo.find(v); ok {
		w.recall(n)
		return nil
	} else if typ == object.StrType {
		return w.saveStr(v)
	}
	if err := w.t.Enter(" while pickling an object"); err != nil {
		return err
	}
	defer w.t.Leave()
	switch typ {
	case object.BytesType, object.ByteArrayType:
		return w.saveBytes(v, typ == object.ByteArrayType)
	case object.DictType:
		return w.saveDict(v)
	case object.ListType:
		return w.saveList(v)
	case object.SetType, object.FrozenSetType:
		return w.saveSet(v)
	case object.TupleType:
		return w.saveTuple(v)
	}
	if typ.Value() == object.State[imports](w.t).bufferType {
		return w.saveBuffer(v)
	}
	return w.saveObject(v)
}

// remember puts v, which the last instruction pushed, in the memo.
func (w *writer) remember(v object.Value) error {
	if w.fast {
		return nil
	}
	n, err := w.memo.add(w.t, v)
	switch {
	case w.protocol >= 4:
		w.out.AddByte(opMemoize)
	case w.protocol > 0:
		w.op(narrowest(n, opBinPut, opLongBinPut, opLongBinPut), uint64(n))
	default:
		w.line(opPut, strconv.Itoa(n))
	}
	return err
}

func (w *writer) recall(n int) {
	if w.protocol > 0 {
		w.op(narrowest(n, opBinGet, opLongBinGet, opLongBinGet), uint64(n))
	} else {
		w.line(opGet, strconv.Itoa(n))
	}
}

func (w *writer) saveBool(b bool) {
	switch {
	case w.protocol >= 2 && b:
		w.out.AddByte(opNewTrue)
	case w.protocol >= 2:
		w.out.AddByte(opNewFalse)
	case b:
		w.line(opInt, "01")
	default:
		w.line(opInt, "00")
	}
}

func (w *writer) saveInt(v object.Value) error {
	n, fits := v.AsInt64()
	switch {
	case !fits || n != int64(int32(n)):
		return w.saveLong(v)
	case w.protocol == 0:
		w.line(opInt, strconv.FormatInt(n, 10))
	case n>>8 == 0:
		w.op(opBinInt1, uint64(n))
	case n>>16 == 0:
		w.op(opBinInt2, uint64(n))
	default:
		w.op(opBinInt, uint64(n))
	}
	return nil
}

// saveLong writes an int in decimal, or else in as few bytes of two's complement as hold it.
func (w *writer) saveLong(v object.Value) error {
	if w.protocol < 2 {
		digits, err := w.t.IntText(v)
		w.line(opLong, digits+"L")
		return err
	}
	n, sign := v.Big(), byte(0)
	if n.Sign() < 0 {
		w.t.Account(n.BitLen() / 8)
		n, sign = new(big.Int).Not(n), math.MaxUint8
	}
	size, words := n.BitLen()/8+1, n.Bits()
	w.op(narrowest(size, opLong1, opLong4, opLong4), uint64(size))
	const wordBytes = bits.UintSize / 8
	for i := 0; i < size && w.out.Err() == nil; i++ {
		b := sign
		if i/wordBytes < len(words) {
			b ^= byte(words[i/wordBytes] >> (i % wordBytes * 8))
		}
		w.out.AddByte(b)
	}
	return nil
}

func (w *writer) saveFloat(v object.Value) error {
	if w.protocol == 0 {
		digits, err := w.t.Repr(v)
		w.line(opFloat, digits)
		return err
	}
	f, _ := v.AsFloat()
	w.op(opBinFloat, bits.ReverseBytes64(math.Float64bits(f)))
	return nil
}

// saveStr rests on a str's text being UTF-8 in which surrogates pass.
func (w *writer) saveStr(v object.Value) error {
	s, short := v.Str().String(), byte(opBinUnicode)
	if w.protocol >= 4 {
		short = opShortBinUnicode
	}
	if w.protocol == 0 {
		w.escape(s)
	} else if err := w.counted(narrowest(len(s), short, opBinUnicode, opBinUnicode8), s); err != nil {
		return err
	}
	return w.remember(v)
}

// escape writes a line in raw-unicode-escape, with the characters escaped that would spoil it.
func (w *writer) escape(s string) {
	w.out.AddByte(opUnicode)
	for _, r := range wtf8.Runes(s) {
		switch {
		case w.out.Err() != nil:
			return
		case r > math.MaxUint8:
			w.out.AddEscape(r)
		case r == '\\' || r == 0 || r == '\n' || r == '\r' || r == 0x1a:
			const hex = "0123456789abcdef"
			w.out.AddBytes([]byte{'\\', 'u', '0', '0', hex[r>>4], hex[r&15]})
		default:
			w.out.AddByte(byte(r))
		}
	}
	w.out.AddByte('\n')
}

var latin1 = object.SharedStr("latin1")

// saveBytes writes a bytes-like object as a bytes or, if it is writable, as a bytearray.
func (w *writer) saveBytes(v object.Value, writable bool) (err error) {
	t, contents := w.t, v
	if v.Type() != object.BytesType {
		if contents, err = t.Call(object.BytesType.Value(), v); err != nil {
			return err
		}
	}
	switch data := contents.Bytes().String(); {
	case writable && w.protocol >= 5:
		err = w.counted(opByteArray8, data)
	case !writable && w.protocol >= 3:
		err = w.counted(narrowest(len(data), opShortBinBytes, opBinBytes, opBinBytes8), data)
	case data == "":
		return w.saveCall(v, v.Type().Value())
	case writable:
		return w.saveCall(v, v.Type().Value(), contents)
	default:
		encode, err := t.ImportFrom("codecs", "encode")
		if err == nil {
			t.Push(encode)
			contents, err = t.CallMethod(v, "decode", latin1)
		}
		if err != nil {
			return err
		}
		return w.saveCall(v, encode, contents, latin1)
	}
	if err != nil {
		return err
	}
	return w.remember(v)
}

// saveBuffer writes a PickleBuffer, unless the callback takes it.
func (w *writer) saveBuffer(v object.Value) error {
	t := w.t
	if w.protocol < 5 {
		return t.Raise(picklingError, "PickleBuffer can only be pickled with protocol >= 5")
	}
	_, readOnly, err := viewOf(t, v)
	if err != nil {
		return err
	}
	inBand := true
	if w.bufferCallback.Present() {
		answer, err := t.Call(w.bufferCallback, v)
		if err == nil {
			inBand, err = t.Truth(answer)
		}
		if err != nil {
			return err
		}
	}
	if inBand {
		return w.saveBytes(v, !readOnly)
	}
	if w.out.AddByte(opNextBuffer); readOnly {
		w.out.AddByte(opReadOnlyBuffer)
	}
	return nil
}

// viewOf returns memoryview(v), rooted.
func viewOf(t *object.Thread, v object.Value) (view object.Value, readOnly bool, err error) {
	if view, err = text.NewView(t, v); err != nil {
		return view, false, err
	}
	t.Push(view)
	flag, err := t.GetAttr(view, "readonly")
	return view, flag == object.True, err
}
