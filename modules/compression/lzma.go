package compression

import (
	"math"
	"unsafe"

	"github.com/gopy/gopy/internal/lzma"
	"github.com/gopy/gopy/object"
)

var (
	lzmaError            = object.NewExceptionType("_lzma.LZMAError", object.ExceptionType)
	lzmaCompressorType   = object.NewType("_lzma.LZMACompressor", 0, object.ObjectType)
	lzmaDecompressorType = object.NewType("_lzma.LZMADecompressor", 0, object.ObjectType)
)

const (
	defaultPreset = 6
	defaultCheck  = -1
)

// LZMAModule describes _lzma.
func LZMAModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_lzma",
		Functions: object.Methods{
			{Name: "_decode_filter_properties", Params: "filter_id, encoded_props, /", Func: decodeFilterProperties},
			{Name: "_encode_filter_properties", Params: "filter, /", Func: encodeFilterProperties},
			{Name: "is_check_supported", Params: "check_id, /", Func: isCheckSupported},
		},
		Classes: []*object.Class{
			{Type: lzmaError, Doc: "Call to liblzma failed."},
			{
				Type:    lzmaCompressorType,
				Doc:     "Compresses data that comes in pieces to one stream.",
				New:     object.Method{Params: "format=1, check=-1, preset=None, filters=None", Func: lzmaCompressorNew},
				Methods: compressorMethods(),
			},
			{
				Type:    lzmaDecompressorType,
				Doc:     "Decompresses one stream that comes in pieces.",
				New:     object.Method{Params: "format=0, memlimit=None, filters=None", Func: lzmaDecompressorNew},
				Methods: object.Methods{decompressMethod("Already at end of stream", lzmaError, string(lzma.ErrMisuse))},
				Getters: append(decompressorGetters(), attribute("check", func(d *decompressor) object.Value { return object.Int(int(d.check)) })),
			},
		},
		Init: addLZMAConstants,
	}
}

func addLZMAConstants(t *object.Thread, m *object.Module) error {
	for _, c := range [...]struct {
		name  string
		value int64
	}{
		{"FORMAT_AUTO", int64(lzma.Auto)}, {"FORMAT_XZ", int64(lzma.XZ)}, {"FORMAT_ALONE", int64(lzma.Alone)}, {"FORMAT_RAW", int64(lzma.Raw)},
		{"CHECK_NONE", int64(lzma.CheckNone)}, {"CHECK_CRC32", int64(lzma.CheckCRC32)}, {"CHECK_CRC64", int64(lzma.CheckCRC64)},
		{"CHECK_SHA256", int64(lzma.CheckSHA256)}, {"CHECK_ID_MAX", int64(lzma.MaxCheck)}, {"CHECK_UNKNOWN", int64(lzma.CheckUnknown)},
		{"FILTER_LZMA1", lzma.LZMA1}, {"FILTER_LZMA2", lzma.LZMA2}, {"FILTER_DELTA", lzma.Delta}, {"FILTER_X86", lzma.X86},
		{"FILTER_IA64", lzma.IA64}, {"FILTER_ARM", lzma.ARM}, {"FILTER_ARMTHUMB", lzma.ARMThumb}, {"FILTER_SPARC", lzma.SPARC},
		{"FILTER_POWERPC", lzma.PowerPC},
		{"MF_HC3", lzma.HC3}, {"MF_HC4", lzma.HC4}, {"MF_BT2", lzma.BT2}, {"MF_BT3", lzma.BT3}, {"MF_BT4", lzma.BT4},
		{"MODE_FAST", lzma.ModeFast}, {"MODE_NORMAL", lzma.ModeNormal}, {"PRESET_DEFAULT", defaultPreset}, {"PRESET_EXTREME", lzma.Extreme},
	} {
		m.Add(t, c.name, object.Int(c.value))
	}
	return nil
}

func isCheckSupported(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	check, err := t.ToInt(args[0])
	return object.Bool(lzma.Check(check).Supported()), err
}

func lzmaCompressorNew(t *object.Thread, _ object.Value, args object.Args) (v object.Value, err error) {
	number, err := t.ToInt(args[0])
	if err != nil {
		return v, err
	}
	format := lzma.Format(number)
	check, err := t.ToInt(args[1])
	switch {
	case err != nil:
		return v, err
	case check == defaultCheck && format == lzma.XZ:
		check = int(lzma.CheckCRC64)
	case check == defaultCheck:
		check = int(lzma.CheckNone)
	case check != int(lzma.CheckNone) && format != lzma.XZ:
		return v, t.Raise(object.ValueError, "Integrity checks are only supported by FORMAT_XZ")
	}
	chain, err := encodingChain(t, format, args[2], args[3])
	if err != nil {
		return v, err
	}
	codec, err := lzma.NewEncoder(holding{t}, format, chain, lzma.Check(check))
	if err != nil {
		return v, raised(t, err)
	}
	c := object.New[compressor](t, lzmaCompressorType)
	c.encoder = codec
	return c.Value(), t.Grow(int(unsafe.Sizeof(*codec)))
}

func encodingChain(t *object.Thread, format lzma.Format, preset, filters object.Value) (chain []lzma.Filter, err error) {
	level := uint32(defaultPreset)
	if !preset.IsNone() {
		if !filters.IsNone() {
			return nil, t.Raise(object.ValueError, "Cannot specify both preset and filter chain")
		}
		if level, err = toUint32(t, preset); err != nil {
			return nil, err
		}
	}
	switch {
	case format < lzma.XZ || format > lzma.Raw:
		return nil, t.Raise(object.ValueError, "Invalid container format: %d", format)
	case !filters.IsNone():
		if chain, err = chainOf(t, filters); err == nil && format == lzma.Alone && (len(chain) != 1 || chain[0].ID != lzma.LZMA1) {
			err = t.Raise(object.ValueError, "Invalid filter chain for FORMAT_ALONE - must be a single LZMA1 filter")
		}
		return chain, err
	case format == lzma.Raw:
		return nil, t.Raise(object.ValueError, "Must specify filters for FORMAT_RAW")
	case format == lzma.Alone:
		f, err := presetFilter(t, lzma.LZMA1, level)
		return []lzma.Filter{f}, err
	}
	f, ok := lzma.Preset(lzma.LZMA2, level)
	if !ok {
		return nil, raised(t, lzma.ErrOptions)
	}
	return []lzma.Filter{f}, nil
}

func lzmaDecompressorNew(t *object.Thread, _ object.Value, args object.Args) (v object.Value, err error) {
	number, err := t.ToInt(args[0])
	if err != nil {
		return v, err
	}
	format, memLimit, filters := lzma.Format(number), uint64(math.MaxUint64), args[2]
	if !args[1].IsNone() {
		if format == lzma.Raw {
			return v, t.Raise(object.ValueError, "Cannot specify memory limit with FORMAT_RAW")
		}
		if memLimit, err = toUint64(t, args[1]); err != nil {
			return v, err
		}
	}
	var chain []lzma.Filter
	switch {
	case format == lzma.Raw && filters.IsNone():
		err = t.Raise(object.ValueError, "Must specify filters for FORMAT_RAW")
	case format == lzma.Raw:
		chain, err = chainOf(t, filters)
	case !filters.IsNone():
		err = t.Raise(object.ValueError, "Cannot specify filters except with FORMAT_RAW")
	case format < lzma.Auto || format > lzma.Raw:
		err = t.Raise(object.ValueError, "Invalid container format: %d", format)
	}
	if err != nil {
		return v, err
	}
	codec, err := lzma.NewDecoder(holding{t}, format, chain, memLimit)
	if err != nil {
		return v, raised(t, err)
	}
	return newDecompressor(t, lzmaDecompressorType, codec).Value(), t.Grow(int(unsafe.Sizeof(*codec)))
}
