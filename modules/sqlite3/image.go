package sqlite3

import (
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// An image is the contents of a file that is in the run's memory.
type image struct{ data []byte }

func (m *image) ReadAt(t *object.Thread, p []byte, offset int64) (int, error) {
	return copy(p, m.data[min(uint64(offset), uint64(len(m.data))):]), t.SpendBytes(len(p))
}

func (m *image) WriteAt(t *object.Thread, p []byte, offset int64) error {
	if end := uint64(offset) + uint64(len(p)); offset < 0 || end > uint64(len(m.data)) {
		if err := m.Truncate(t, max(offset, 0)+int64(len(p))); err != nil {
			return err
		}
	}
	return t.SpendBytes(copy(m.data[max(offset, 0):], p))
}

func (m *image) Size(*object.Thread) (int64, error) { return int64(len(m.data)), nil }

func (m *image) Truncate(t *object.Thread, size int64) (err error) {
	if size < 0 || size > maxMemory {
		return t.Raise(object.MemoryError, "a file of SQLite in memory is larger than %s", budget.FormatBytes(maxMemory))
	}
	if size > int64(cap(m.data)) {
		if m.data, err = enlarge(t, m.data, int(size)); err != nil {
			return err
		}
	}
	clear(m.data[min(len(m.data), int(size)):]) // What is past the end stays zero.
	m.data = m.data[:size]
	return nil
}

func (m *image) Sync(*object.Thread) error { return nil }

// image returns the contents of the main database, if that is a file of the VFS memdb.
func (db *database) image(t *object.Thread) (*image, error) {
	e := db.engine
	var found *node
	err := db.do(t, func() int32 {
		found = e.images[string(e.text(e.lib.Xsqlite3_db_filename(db.handle, 0)))]
		return codeOK
	})
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, misuse(t, "the database is not a file in memory")
	}
	return &found.image, nil
}

func databaseReadImage(t *object.Thread, db *database, _ object.Args) (object.Value, error) {
	m, err := db.image(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.CopyBytes(m.data)
}

func databaseWriteImage(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	m, err := db.image(t)
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, m.WriteAt(t, data, 0)
}
