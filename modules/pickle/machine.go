package pickle

import (
	"math"
	"math/bits"

	"github.com/gopy/gopy/object"
)

// A machine runs one pickle. An instruction's operands stay on the stack, and so rooted, until it is done.
type machine struct {
	*unpickler
	t     *object.Thread
	stack *object.List
	marks *object.List // The fence before each open mark.
	fence int          // The height of the stack at the last open mark.
	// These are absent unless they are overridden.
	findClass, persistentLoad object.Value
}

func (u *unpickler) run(t *object.Thread, findClass, persistentLoad object.Value) (object.Value, error) {
	m := machine{unpickler: u, t: t, stack: t.ListFor(16), marks: t.ListFor(4), findClass: findClass, persistentLoad: persistentLoad}
	t.Push(m.stack.Value())
	t.Push(m.marks.Value())
	u.protocol = 0
	for mark := t.Mark(); ; t.Release(mark) {
		code, operand, err := u.in.instruction(t)
		if err == nil && code == opStop {
			break
		}
		if err == nil {
			err = m.execute(code, operand)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	if err := u.in.settle(t); err != nil {
		return object.Value{}, err
	}
	return m.top()
}

func (m *machine) execute(code byte, operand uint64) error {
	t := m.t
	switch code {
	case opNone:
		return m.push(object.None, nil)
	case opNewTrue, opNewFalse:
		return m.push(object.Bool(code == opNewTrue), nil)
	case opBinInt1, opBinInt2:
		return m.push(object.Int(int64(operand)), nil)
	case opBinInt:
		return m.push(object.Int(int32(operand)), nil)
	case opBinFloat:
		return m.push(t.NewFloat(object.FloatType, math.Float64frombits(bits.ReverseBytes64(operand))), nil)
	case opBinBytes, opBinBytes8, opBinString, opBinUnicode, opBinUnicode8, opByteArray8, opLong1, opLong4,
		opShortBinBytes, opShortBinString, opShortBinUnicode:
		return m.push(m.counted(code, operand))
	case opFloat, opInt, opLong, opPersID, opString, opUnicode:
		return m.push(m.textual(code))
	case opEmptyDict:
		return m.push(t.SmallDict(0).Value(), nil)
	case opEmptyList:
		return m.push(t.ListFor(0).Value(), nil)
	case opEmptySet:
		return m.push(t.NewSet(object.SetType).Value(), nil)
	case opEmptyTuple:
		return m.push(object.EmptyTuple, nil)
	case opTuple1, opTuple2, opTuple3:
		return m.combine(code, int(code-opTuple1+1))
	case opBinPersID, opReadOnlyBuffer:
		return m.combine(code, 1)
	case opNewObj, opReduce, opStackGlobal:
		return m.combine(code, 2)
	case opNewObjEx:
		return m.combine(code, 3)
	case opDict, opFrozenSet, opInst, opList, opObj, opTuple:
		count, err := m.popMark()
		if err != nil {
			return err
		}
		return m.combine(code, count)
	case opAppend, opBuild:
		return m.alter(code, 1)
	case opSetItem:
		return m.alter(code, 2)
	case opAddItems, opAppends, opSetItems:
		count, err := m.popMark()
		if err != nil {
			return err
		}
		return m.alter(code, count)
	case opMark:
		outer := m.fence
		m.fence = len(m.stack.Items)
		return m.marks.Append(t, object.Int(outer))
	case opPop, opPopMark:
		return m.discard(code)
	case opDup:
		return m.push(m.top())
	case opBinGet, opLongBinGet:
		return m.get(int64(operand))
	case opBinPut, opLongBinPut:
		return m.put(int64(operand))
	case opMemoize:
		return m.put(int64(m.memo.len()))
	case opGet, opPut:
		n, err := m.decimalIndex()
		if err != nil {
			return err
		} else if code == opGet {
			return m.get(n)
		}
		return m.put(n)
	case opGlobal:
		return m.push(m.namedGlobal())
	case opExt1, opExt2, opExt4:
		return m.push(m.extension(int32(operand)))
	case opNextBuffer:
		return m.push(m.nextBuffer())
	case opFrame:
		if operand > math.MaxInt {
			return t.Raise(object.OverflowError, "FRAME length exceeds system's maximum of %d bytes", math.MaxInt)
		}
		return m.in.enterFrame(t, int(operand))
	case opProto:
		if operand > highestProtocol {
			return t.Raise(object.ValueError, "unsupported pickle protocol: %d", operand)
		}
		m.protocol = int(operand)
		return nil
	}
	if code < ' ' || code > '~' || code == '\'' || code == '\\' {
		return t.Raise(unpicklingError, `invalid load key, '\x%02x'.`, code)
	}
	return t.Raise(unpicklingError, "invalid load key, '%c'.", code)
}

// push takes the results of a function that makes a value.
func (m *machine) push(v object.Value, err error) error {
	if err != nil {
		return err
	}
	m.t.Push(v)
	return m.stack.Append(m.t, v)
}

// operands returns the last count values on the stack.
func (m *machine) operands(count int) ([]object.Value, error) {
	if start := len(m.stack.Items) - count; start >= m.fence {
		return m.stack.Items[start:], nil
	}
	return nil, m.underflow()
}

func (m *machine) underflow() error {
	if len(m.marks.Items) > 0 {
		return m.t.Raise(unpicklingError, "unexpected MARK found")
	}
	return m.t.Raise(unpicklingError, "unpickling stack underflow")
}

func (m *machine) top() (object.Value, error) {
	values, err := m.operands(1)
	if err != nil {
		return object.Value{}, err
	}
	return values[0], nil
}

func (m *machine) drop(count int) {
	height := len(m.stack.Items) - count
	clear(m.stack.Items[height:])
	m.stack.Items = m.stack.Items[:height]
}

// popMark closes the last mark, and returns how many values have been pushed since.
func (m *machine) popMark() (int, error) {
	last, count := len(m.marks.Items)-1, len(m.stack.Items)-m.fence
	if last < 0 {
		return 0, m.t.Raise(unpicklingError, "could not find MARK")
	}
	m.fence, m.marks.Items = int(m.marks.Items[last].Small()), m.marks.Items[:last]
	return count, nil
}

func (m *machine) discard(code byte) (err error) {
	count := 1
	if code == opPopMark || len(m.marks.Items) > 0 && len(m.stack.Items) == m.fence {
		count, err = m.popMark()
	} else {
		_, err = m.top()
	}
	if err == nil {
		m.drop(count)
	}
	return err
}

// combine replaces the last count values with what the opcode makes of them.
func (m *machine) combine(code byte, count int) error {
	values, err := m.operands(count)
	if err != nil {
		return err
	}
	v, err := m.construct(code, values)
	m.drop(count)
	return m.push(v, err)
}

// alter puts the last count values into the object below them, in the opcode's way.
func (m *machine) alter(code byte, count int) error {
	values, err := m.operands(count + 1)
	if err != nil || count == 0 {
		return err
	}
	switch code {
	case opAppend, opAppends:
		err = appendItems(m.t, values[0], values[1:])
	case opSetItem, opSetItems:
		err = setItems(m.t, values[0], values[1:], "SETITEMS")
	case opAddItems:
		err = addItems(m.t, values[0], values[1:])
	default:
		err = setState(m.t, values[0], values[1])
	}
	m.drop(count)
	return err
}

func (m *machine) get(n int64) error {
	v, err := m.memo.get(m.t, n)
	if v.Absent() && err == nil {
		err = m.t.Raise(unpicklingError, "Memo value not found at index %d", n)
	}
	return m.push(v, err)
}

func (m *machine) put(n int64) error {
	v, err := m.top()
	if err != nil {
		return err
	} else if n < 0 {
		return m.t.Raise(object.ValueError, "negative PUT argument")
	}
	return m.memo.put(m.t, n, v)
}

func (m *machine) nextBuffer() (object.Value, error) {
	if m.buffers.Absent() {
		return object.Value{}, m.t.Raise(unpicklingError, "pickle stream refers to out-of-band data but no *buffers* argument was given")
	}
	m.t.Push(m.buffers)
	v, err := m.t.Next(m.buffers)
	if v.Absent() && err == nil {
		err = m.t.Raise(unpicklingError, "not enough out-of-band buffers")
	}
	return v, err
}
