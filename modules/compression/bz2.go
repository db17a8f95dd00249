package compression

import (
	"unsafe"

	"github.com/gopy/gopy/internal/bzip2"
	"github.com/gopy/gopy/object"
)

var (
	bz2CompressorType   = object.NewType("_bz2.BZ2Compressor", 0, object.ObjectType)
	bz2DecompressorType = object.NewType("_bz2.BZ2Decompressor", 0, object.ObjectType)
)

// BZ2Module describes _bz2.
func BZ2Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_bz2",
		Classes: []*object.Class{
			{
				Type:    bz2CompressorType,
				Doc:     "Compresses data that comes in pieces to one bzip2 stream.",
				New:     object.Method{Params: "compresslevel=9, /", Func: bz2CompressorNew},
				Methods: compressorMethods(),
			},
			{
				Type: bz2DecompressorType,
				Doc:  "Decompresses one bzip2 stream that comes in pieces.",
				New:  object.Method{Func: bz2DecompressorNew},
				Methods: object.Methods{
					decompressMethod("End of stream already reached", object.ValueError, "Decompressor is unusable after a previous error"),
				},
				Getters: decompressorGetters(),
			},
		},
	}
}

func bz2CompressorNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	level, err := t.ToInt(args[0])
	if err == nil && (level < 1 || level > 9) {
		err = t.Raise(object.ValueError, "compresslevel must be between 1 and 9")
	}
	if err != nil {
		return object.Value{}, err
	}
	c := object.New[compressor](t, bz2CompressorType)
	c.encoder = bzip2.NewEncoder(level)
	return c.Value(), t.Grow(int(unsafe.Sizeof(bzip2.Encoder{})))
}

func bz2DecompressorNew(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return newDecompressor(t, bz2DecompressorType, new(bzip2.Decoder)).Value(), t.Grow(int(unsafe.Sizeof(bzip2.Decoder{})))
}
