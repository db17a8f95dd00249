package compression

import (
	"math"

	"github.com/gopy/gopy/internal/lzma"
	"github.com/gopy/gopy/object"
)

func toUint64(t *object.Thread, v object.Value) (uint64, error) {
	switch {
	case !v.IsInt():
		return 0, t.Raise(object.TypeError, "an integer is required")
	case v.Big().Sign() < 0:
		return 0, t.Raise(object.OverflowError, "can't convert negative int to unsigned")
	case !v.Big().IsUint64():
		return 0, t.Raise(object.OverflowError, "int too big to convert")
	}
	return v.Big().Uint64(), nil
}

func toUint32(t *object.Thread, v object.Value) (uint32, error) {
	n, err := toUint64(t, v)
	if n > math.MaxUint32 {
		err = t.Raise(object.OverflowError, "Value too large for uint32_t type")
	}
	return uint32(n), err
}

func presetFilter(t *object.Thread, id uint64, preset uint32) (lzma.Filter, error) {
	f, ok := lzma.Preset(id, preset)
	if !ok {
		return f, t.Raise(lzmaError, "Invalid compression preset: %d", preset)
	}
	return f, nil
}

// An option is a key of a filter's specifier.
type option struct {
	name  string
	field *uint32
}

// optionsOf returns what messages call a filter, and its options. At most the first four are in its properties.
func optionsOf(f *lzma.Filter) (kind string, options []option) {
	switch {
	case f.Compresses():
		return "LZMA", []option{
			{"lc", &f.LC}, {"lp", &f.LP}, {"pb", &f.PB}, {"dict_size", &f.DictSize},
			{"mode", &f.Mode}, {"nice_len", &f.NiceLen}, {"mf", &f.MatchFinder}, {"depth", &f.Depth}, {"preset", new(uint32)},
		}
	case f.ID == lzma.Delta:
		return "delta", []option{{"dist", &f.Dist}}
	case f.Branches():
		return "BCJ", []option{{"start_offset", &f.StartOffset}}
	}
	return "", nil
}

func chainOf(t *object.Thread, specifiers object.Value) ([]lzma.Filter, error) {
	if specifiers.IsA(object.DictType) {
		return nil, t.Raise(object.TypeError, "%s is not a sequence", specifiers.TypeName())
	}
	n, err := t.Len(specifiers)
	if err == nil && n > lzma.MaxFilters {
		err = t.Raise(object.ValueError, "Too many filters - liblzma supports a maximum of %d", lzma.MaxFilters)
	}
	if err != nil {
		return nil, err
	}
	chain := make([]lzma.Filter, n)
	for i := range chain {
		specifier, err := t.GetItem(specifiers, object.Int(i))
		if err != nil {
			return nil, err
		}
		t.Push(specifier)
		if chain[i], err = filterOf(t, specifier); err != nil {
			return nil, err
		}
	}
	return chain, nil
}

func filterOf(t *object.Thread, specifier object.Value) (f lzma.Filter, err error) {
	if specifier.Type().Lookup(t, "__getitem__").Absent() {
		return f, t.Raise(object.TypeError, "Filter specifier must be a dict or dict-like object")
	}
	id, err := t.OptionalItem(specifier, t.Str("id"))
	if err == nil && id.Absent() {
		err = t.Raise(object.ValueError, `Filter specifier must have an "id" entry`)
	}
	if err == nil {
		f.ID, err = toUint64(t, id)
	}
	if err == nil {
		f, err = defaultsOf(t, f.ID, specifier)
	}
	if err != nil {
		return f, err
	}
	kind, options := optionsOf(&f)
	if options == nil {
		return f, t.Raise(object.ValueError, "Invalid filter ID: %d", f.ID)
	}
	if specifier.IsA(object.DictType) {
		valid := 1 // The ID.
		for _, o := range options {
			v, err := specifier.Dict().Get(t, t.Str(o.name))
			if err != nil {
				return f, err
			}
			if v.Present() && v.IsInt() && v.Big().IsUint64() && v.Big().Uint64() <= math.MaxUint32 {
				*o.field, valid = uint32(v.Big().Uint64()), valid+1
			}
		}
		if valid == specifier.Dict().Len() {
			return f, nil
		}
	}
	return f, t.Raise(object.ValueError, "Invalid filter specifier for %s filter", kind)
}

func defaultsOf(t *object.Thread, id uint64, specifier object.Value) (lzma.Filter, error) {
	if f := (lzma.Filter{ID: id, Dist: 1}); !f.Compresses() {
		return f, nil
	}
	level := uint32(defaultPreset)
	preset, err := t.OptionalItem(specifier, t.Str("preset"))
	if err == nil && preset.Present() {
		level, err = toUint32(t, preset)
	}
	if err != nil {
		return lzma.Filter{}, err
	}
	return presetFilter(t, id, level)
}

func encodeFilterProperties(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	f, err := filterOf(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	properties, err := f.Properties()
	return t.Bytes(string(properties)), raised(t, err)
}

func decodeFilterProperties(t *object.Thread, _ object.Value, args object.Args) (v object.Value, err error) {
	id, err := toUint64(t, args[0])
	if err != nil {
		return v, err
	}
	data, err := t.Buffer(args[1])
	if err != nil {
		return v, err
	}
	f, err := lzma.ParseProperties(id, data)
	if err != nil {
		return v, raised(t, err)
	}
	_, options := optionsOf(&f)
	switch {
	case id == lzma.LZMA1:
		options = options[:4]
	case id == lzma.LZMA2:
		options = options[3:4]
	case f.Branches() && f.StartOffset == 0:
		options = nil
	}
	specifier := t.NewDict().Value()
	err = t.SetItem(specifier, t.Str("id"), t.Uint64(id))
	for _, o := range options {
		if err == nil {
			err = t.SetItem(specifier, t.Str(o.name), object.Int(*o.field))
		}
	}
	return specifier, err
}
