package codecs

import (
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// withShift runs do in the shift state that a bytearray holds, and stores the one that results even after an error.
// If there is a byte after the state, it is set to whether the input ended within a code.
func withShift(t *object.Thread, shift object.Value, do func(*codec.State) error) error {
	held, err := t.WritableBuffer(shift, "shift")
	if err != nil {
		return err
	}
	state := codec.State{Started: true}
	copy(state.Shift[:], held)
	err = do(&state)
	after := append(state.Shift[:], 0)
	if state.Truncated {
		after[len(state.Shift)] = 1
	}
	copy(held, after)
	return err
}

// decodeWhole is bytes.decode without its note on errors.
func decodeWhole(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s, _, err := decodeBuffer(t, args, true, nil)
	return s, err
}

// decodeShifted returns the text and the number of bytes used.
func decodeShifted(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s, used := object.None, 0
	err := withShift(t, args[4], func(state *codec.State) (err error) {
		s, used, err = decodeBuffer(t, args, args[3] == object.True, state)
		return err
	})
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(s, object.Int(used)), nil
}

// encodeShifted returns the bytes, and the character that is kept back for the next piece or an empty str.
func encodeShifted(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	c, errors, err := codecAndErrors(t, args)
	if err == nil {
		_, err = strArgument(t, args[1])
	}
	if err != nil {
		return object.Value{}, err
	}
	data, held := object.None, ""
	err = withShift(t, args[4], func(state *codec.State) (err error) {
		state.Final = args[3] == object.True
		if data, err = text.EncodeBytes(t, c, args[1], errors, state); state.Held != 0 {
			held = string(state.Held)
		}
		return err
	})
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(data, t.Str(held)), nil
}

// resetShift returns the shift state that follows a reset, or given None the first one.
// It returns None for a codec that is not multi-byte.
func resetShift(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := strArgument(t, args[0])
	c := codec.Lookup(name)
	if err != nil || c == nil || !c.Multibyte() {
		return object.None, err
	}
	state := codec.State{Started: !args[1].IsNone()}
	if state.Started {
		held, err := t.Buffer(args[1])
		if err != nil {
			return object.Value{}, err
		}
		copy(state.Shift[:], held)
	}
	state = c.Reset(state, args[2] == object.True)
	return t.Bytes(string(state.Shift[:])), nil
}
