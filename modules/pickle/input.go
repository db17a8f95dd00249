package pickle

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// peekBytes is how much an input asks to see of a file in advance.
const peekBytes = 128 << 10

// An input is the bytes of a pickle. It takes no more from a file than the pickle needs, so that
// something else may follow. What it returns is valid until its next call.
type input struct {
	read, readline, peek object.Value // The file's methods. All are absent if there is no file, and peek may be.
	chunk                object.Value // A bytes, which ends in rest and then afterFrame.
	rest, afterFrame     string
	inFrame              bool // Rest is what is left of a frame.
	peeked               bool // The file has yet to move past chunk.
}

func (in *input) open(t *object.Thread, file object.Value) (err error) {
	var methods [3]object.Value
	for i, name := range [...]string{"peek", "read", "readline"} {
		if methods[i], err = attribute(t, file, name); err != nil {
			return err
		}
	}
	if methods[1].Absent() || methods[2].Absent() {
		return t.Raise(object.TypeError, "file must have 'read' and 'readline' attributes")
	}
	*in = input{peek: methods[0], read: methods[1], readline: methods[2]}
	return nil
}

// accept makes a bytes-like object the chunk.
func (in *input) accept(t *object.Thread, data object.Value) error {
	if data.Bytes() == nil {
		contents, err := t.Buffer(data)
		if err != nil {
			return err
		}
		if data, err = t.CopyBytes(contents); err != nil {
			return err
		}
	}
	in.chunk, in.rest, in.afterFrame, in.inFrame, in.peeked = data, data.Bytes().String(), "", false, false
	return nil
}

// settle moves the file past what has been used of a chunk that was only peeked at, and forgets the rest.
func (in *input) settle(t *object.Thread) error {
	if !in.peeked {
		return nil
	}
	used := len(in.chunk.Bytes().String()) - len(in.rest) - len(in.afterFrame)
	*in = input{read: in.read, readline: in.readline, peek: in.peek}
	if used == 0 {
		return nil
	}
	_, err := t.Call(in.read, object.Int(used))
	return err
}

// extend adds what one of the file's methods returns to the rest.
func (in *input) extend(t *object.Thread, method object.Value, args ...object.Value) error {
	more, err := t.Call(method, args...)
	if err == nil && in.rest != "" {
		more, err = t.Binary(object.Add, t.Bytes(in.rest), more)
	}
	if err != nil {
		return err
	}
	t.Push(more)
	return in.accept(t, more)
}

// enterFrame makes the next n bytes a frame, which no operand may straddle.
func (in *input) enterFrame(t *object.Thread, n int) error {
	if in.inFrame && in.rest != "" {
		return t.Raise(unpicklingError, "beginning of a new frame before end of current frame")
	} else if err := in.need(t, n); err != nil {
		return err
	}
	in.rest, in.afterFrame, in.inFrame = in.rest[:n], in.rest[n:], true
	return nil
}

// leaveFrame is called when more is needed than the rest.
func (in *input) leaveFrame(t *object.Thread) error {
	if in.inFrame && in.rest != "" {
		return t.Raise(unpicklingError, "pickle exhausted before end of frame")
	} else if in.inFrame {
		in.rest, in.afterFrame, in.inFrame = in.afterFrame, "", false
	}
	return nil
}

// fill tries to make n bytes available, and reports whether they are.
func (in *input) fill(t *object.Thread, n int) (bool, error) {
	if err := in.leaveFrame(t); err != nil || len(in.rest) >= n || in.read.Absent() {
		return len(in.rest) >= n, err
	}
	defer t.Release(t.Mark())
	if err := in.lookAhead(t, n); err != nil || len(in.rest) >= n {
		return true, err
	}
	if err := in.settle(t); err != nil {
		return false, err
	}
	err := in.extend(t, in.read, object.Int(n-len(in.rest)))
	return len(in.rest) >= n, err
}

// lookAhead peeks at the file if that may give n bytes.
func (in *input) lookAhead(t *object.Thread, n int) error {
	if err := in.settle(t); err != nil || in.peek.Absent() || in.rest != "" || n >= peekBytes {
		return err
	}
	ahead, err := t.Call(in.peek, object.Int(peekBytes))
	if object.IsRaised(err, object.NotImplementedError) {
		in.peek = object.Value{}
		return nil
	} else if err == nil {
		err = in.accept(t, ahead)
	}
	if err == nil {
		in.peeked = true
	}
	return err
}

// need is fill, and fails if the bytes are not there.
func (in *input) need(t *object.Thread, n int) error {
	if ok, err := in.fill(t, n); ok || err != nil {
		return err
	}
	return truncated(t)
}

func (in *input) take(t *object.Thread, n int) (string, error) {
	if len(in.rest) < n {
		if err := in.need(t, n); err != nil {
			return "", err
		}
	}
	data := in.rest[:n]
	in.rest = in.rest[n:]
	return data, nil
}

// instruction returns the next opcode, and its number if it has one.
func (in *input) instruction(t *object.Thread) (code byte, operand uint64, err error) {
	if in.rest == "" {
		if ok, err := in.fill(t, 1); err != nil {
			return 0, 0, err
		} else if !ok {
			return 0, 0, t.Raise(object.EOFError, "Ran out of input")
		}
	}
	code, in.rest = in.rest[0], in.rest[1:]
	data, err := in.take(t, int(operandWidths[code]))
	for i := range len(data) {
		operand |= uint64(data[i]) << (8 * i)
	}
	return code, operand, err
}

// line returns the next line, without its end.
func (in *input) line(t *object.Thread) (string, error) {
	n, err := lineLength(t, in.rest)
	if err == nil && n == len(in.rest) && in.inFrame {
		if err = in.leaveFrame(t); err == nil {
			n, err = lineLength(t, in.rest)
		}
	}
	if err == nil && n == len(in.rest) && in.readline.Present() {
		if err = in.settle(t); err == nil {
			err = in.extend(t, in.readline)
		}
		if err == nil {
			n, err = lineLength(t, in.rest)
		}
	}
	if err != nil {
		return "", err
	} else if n == len(in.rest) {
		return "", truncated(t)
	}
	line := in.rest[:n]
	in.rest = in.rest[n+1:]
	return line, t.SpendBytes(n)
}

func lineLength(t *object.Thread, data string) (int, error) {
	return budget.Span(t, data, func(piece string) int {
		before, _, _ := strings.Cut(piece, "\n")
		return len(before)
	})
}

func truncated(t *object.Thread) error { return t.Raise(unpicklingError, "pickle data was truncated") }
