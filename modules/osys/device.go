package osys

import (
	"math"

	"github.com/gopy/gopy/object"
)

// Device numbers have Linux's layout on every host. From the top, their hexadecimal
// digits are MMMMMmmmmmmMMMmm, for the major and the minor number.

func majorOf(device uint64) uint64 { return device>>32&0xfffff000 | device>>8&0xfff }

func minorOf(device uint64) uint64 { return device>>12&0xffffff00 | device&0xff }

// noDevice is NODEV, which Python spells -1.
const noDevice = math.MaxUint64

func toDevice(t *object.Thread, v object.Value) (uint64, error) {
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	switch small, fits := v.AsInt64(); {
	case fits && small >= -1:
		return uint64(small), nil
	case v.Sign() < 0:
		return 0, t.Raise(object.OverflowError, "can't convert negative int to unsigned")
	case !v.Big().IsUint64():
		return 0, t.Raise(object.OverflowError, "int too big to convert")
	}
	return v.Big().Uint64(), nil
}

func devicePart(part func(uint64) uint64) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		device, err := toDevice(t, args[0])
		if part(device) == math.MaxUint32 {
			return object.Int(-1), err
		}
		return t.Uint64(part(device)), err
	}
}

func makeDevice(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var parts [2]uint64
	for i, arg := range args {
		n, err := toDevice(t, arg)
		if err == nil && n > math.MaxUint32 && n != noDevice {
			err = t.Raise(object.OverflowError, "Python int too large to convert to C unsigned int")
		}
		if err != nil {
			return object.Value{}, err
		}
		parts[i] = n
	}
	device := parts[0]&0xfffff000<<32 | parts[0]&0xfff<<8 | parts[1]&0xffffff00<<12 | parts[1]&0xff
	if device == noDevice {
		return object.Int(-1), nil
	}
	return t.Uint64(device), nil
}
