package sqlite3

import (
	"math/bits"

	"github.com/gopy/gopy/object"
)

// A snapshot tells whether a connection may be reading an old state of a database in WAL mode. An unfinished statement
// keeps it there without hindering any writer, even if the script has dropped it and CPython would have closed it.
type snapshot struct {
	// known counts the writes to logs that the connection has made, or that came before it began to read.
	known int64
	// doubts counts the statements that have begun since the connection was last up to date.
	doubts uint
}

// catchUp closes the dropped cursors and blobs that hide what other connections have written. A loop
// over a cursor that is alive pays for ever fewer collections.
func (db *database) catchUp(t *object.Thread) error {
	s := &db.snapshot
	if s.known == db.engine.logWrites {
		return nil
	}
	reading, err := db.isReading()
	if err != nil || !reading {
		return err
	}
	const exactBits = 5
	if s.doubts++; bits.Len(s.doubts)-bits.TrailingZeros(s.doubts) > exactBits {
		return nil
	}
	if _, err := t.Collect(); err != nil {
		return err
	}
	_, err = db.isReading()
	return err
}

// isReading reports whether a statement or a blob is unfinished. If none is, the connection is up to date.
func (db *database) isReading() (reading bool, err error) {
	e := db.engine
	err = e.call(db, func() {
		for handle, isBlob := range db.children {
			reading = reading || isBlob || e.lib.Xsqlite3_stmt_busy(handle) != 0
		}
	}).failure
	if !reading {
		db.snapshot = snapshot{known: e.logWrites}
	}
	return reading, err
}
