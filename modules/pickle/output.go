package pickle

import (
	"encoding/binary"
	"math"

	"github.com/gopy/gopy/object"
)

const (
	// frameTarget is the size at which a frame ends, and from which a str or a bytes stays outside the frames.
	frameTarget = 64 << 10
	// frameHeader is the size of opFrame and its operand. Fewer bytes than minFrame get no header.
	frameHeader = 9
	minFrame    = 4
	noFrame     = -1
)

// An output gathers instructions in frames, and hands them to the file if there is one.
type output struct {
	t     *object.Thread
	out   object.Builder
	write object.Value // The file's method, or absent.
	frame int          // Where the header of the open frame is, or noFrame.
}

// op writes an opcode and, if it takes one, its number.
func (o *output) op(code byte, operand uint64) {
	instruction := [frameHeader]byte{code}
	binary.LittleEndian.PutUint64(instruction[1:], operand)
	o.out.AddBytes(instruction[:1+operandWidths[code]])
}

// narrowest returns the first of three opcodes, which take one, four and eight bytes, that can hold n.
func narrowest(n int, short, medium, long byte) byte {
	switch {
	case n <= math.MaxUint8:
		return short
	case uint64(n) <= math.MaxUint32:
		return medium
	}
	return long
}

// line writes an opcode and a line of text.
func (o *output) line(code byte, text string) {
	o.out.AddByte(code)
	o.out.Add(text)
	o.out.AddByte('\n')
}

func (o *output) openFrame() {
	o.frame = o.out.Len()
	o.op(opFrame, 0)
}

// closeFrame completes the open frame, and reports whether there was one.
func (o *output) closeFrame() bool {
	if o.frame == noFrame || o.out.Err() != nil {
		return false
	}
	frame := o.out.View()[o.frame:]
	if size := len(frame) - frameHeader; size >= minFrame {
		binary.LittleEndian.PutUint64(frame[1:], uint64(size))
	} else {
		o.out.Truncate(o.frame + copy(frame, frame[frameHeader:]))
	}
	o.frame = noFrame
	return true
}

// boundary is called between objects, where a frame may end.
func (o *output) boundary() error {
	if o.out.Len()-o.frame < frameTarget+frameHeader || o.frame == noFrame && o.write.Absent() {
		return o.out.Err()
	}
	framed := o.closeFrame()
	err := o.flush()
	if framed {
		o.openFrame()
	}
	return err
}

// flush hands the file, if there is one, all that has been written. No frame is open.
func (o *output) flush() error {
	if o.write.Absent() || o.out.Err() != nil {
		return o.out.Err()
	}
	err := o.send(o.out.View())
	o.out.Truncate(0)
	return err
}

func (o *output) send(data []byte) error {
	defer o.t.Release(o.t.Mark())
	chunk, err := o.t.CopyBytes(data)
	if err == nil {
		_, err = o.t.Call(o.write, chunk)
	}
	return err
}

// counted writes an opcode, the length of data, and data, which no script can change.
func (o *output) counted(code byte, data string) error {
	if len(data) < frameTarget {
		o.op(code, uint64(len(data)))
		o.out.Add(data)
		return nil
	}
	framed := o.closeFrame()
	o.op(code, uint64(len(data)))
	err := o.flush()
	if o.write.Absent() {
		o.out.Add(data)
	} else if err == nil {
		err = o.send(object.BytesOf(data))
	}
	if framed {
		o.openFrame()
	}
	return err
}
