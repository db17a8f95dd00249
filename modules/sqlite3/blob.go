package sqlite3

import "github.com/gopy/gopy/object"

var blobType = object.NewType("_sqlite3.Blob", 0, object.ObjectType)

// A blob is an open value of one row and column.
type blob struct {
	object.Native
	db           *database
	handle, size int32
}

func blobClass() *object.Class {
	return &object.Class{
		Type: blobType,
		Methods: object.Methods{
			{Name: "close", Func: blobClose},
			{Name: "read", Params: "offset, length, /", Func: onBlob(blobRead)},
			{Name: "size", Func: onBlob(blobSize)},
			{Name: "write", Params: "offset, data, /", Func: onBlob(blobWrite)},
		},
	}
}

func databaseOpenBlob(t *object.Thread, db *database, args object.Args) (_ object.Value, err error) {
	var names string // The schema, the table and the column, one C string after another.
	var starts [3]int32
	for i := range starts {
		name, err := toName(t, args[i])
		if err != nil {
			return object.Value{}, err
		}
		starts[i], names = int32(len(names)), names+name+"\x00"
	}
	row, err := t.ToInt64(args[3])
	if err != nil {
		return object.Value{}, err
	}
	e, b := db.engine, object.New[blob](t, blobType)
	b.db = db
	t.OnCollect(b.Value(), blobCloser{})
	return b.Value(), db.insist(t, func() int32 {
		return e.with(names, func(at int32) int32 {
			return e.withResults(func(result int32) int32 {
				code := e.lib.Xsqlite3_blob_open(db.handle, at, at+starts[1], at+starts[2], row, flag(args[4] == object.True), result)
				if b.handle = e.load(result); b.handle != 0 {
					db.children[b.handle], b.size = true, e.lib.Xsqlite3_blob_bytes(b.handle)
				}
				return code
			})
		})
	})
}

func onBlob(method func(t *object.Thread, b *blob, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		b := object.As[blob](self)
		return b.db.use(t, func() (object.Value, error) { return method(t, b, args) })
	}
}

// do looks at the handle last, since converting an argument may have closed it.
func (b *blob) do(t *object.Thread, work func() int32) error {
	if b.handle == 0 {
		return misuse(t, "Cannot operate on a closed blob.")
	}
	return b.db.do(t, work)
}

func blobSize(t *object.Thread, b *blob, _ object.Args) (object.Value, error) {
	return object.Int(b.size), b.do(t, func() int32 { return codeOK })
}

func blobRead(t *object.Thread, b *blob, args object.Args) (data object.Value, err error) {
	var offset, length int32
	if err := toInts(t, args, &offset, &length); err != nil {
		return data, err
	}
	e := b.db.engine
	err = b.do(t, func() int32 {
		room := e.lib.Xsqlite3_malloc64(int64(max(length, 1)))
		if room == 0 {
			return codeNoMemory
		}
		code := e.lib.Xsqlite3_blob_read(b.handle, room, length, offset)
		if code == codeOK {
			data, err = t.CopyBytes(e.bytes(room, length))
			e.fail(err)
		}
		e.lib.Xsqlite3_free(room)
		return code
	})
	return data, err
}

func blobWrite(t *object.Thread, b *blob, args object.Args) (object.Value, error) {
	var offset int32
	if err := toInts(t, args, &offset); err != nil {
		return object.Value{}, err
	}
	data, err := t.Buffer(args[1])
	if err == nil {
		err = t.SpendBytes(len(data))
	}
	if err != nil {
		return object.Value{}, err
	}
	e := b.db.engine
	return object.None, b.do(t, func() int32 {
		return e.with(object.StringOf(data), func(address int32) int32 {
			return e.lib.Xsqlite3_blob_write(b.handle, address, int32(len(data)), offset)
		})
	})
}

func blobClose(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[blob](self)
	return object.None, b.db.drop(&b.handle)
}

type blobCloser struct{}

func (blobCloser) Finalize(t *object.Thread, target object.Value) error {
	_, err := blobClose(t, target, nil)
	return err
}
