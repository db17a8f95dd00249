package sqlite3

import (
	"bytes"
	"encoding/binary"
	"math"

	wasm "github.com/ncruces/go-sqlite3-wasm/v6"

	"github.com/gopy/gopy/object"
)

const (
	pageBytes = 64 << 10
	// maxMemory keeps every address positive, and within what a 32-bit process can allocate.
	maxMemory = min(math.MaxInt32, math.MaxInt/4) &^ (pageBytes - 1)
	// piece is how much is copied between two looks at the budget.
	piece = 1 << 20
)

// Xmemory is imported by SQLite.
func (e *engine) Xmemory() wasm.Memory { return e }

// Slice implements wasm.Memory.
func (e *engine) Slice() *[]byte { return &e.memory }

// Grow implements wasm.Memory. A refusal makes malloc return NULL, from which SQLite recovers.
func (e *engine) Grow(pages, _ int64) int64 {
	memory := e.memory
	if len(memory) == 0 && e.lib != nil {
		panic(errAbandoned) // The fuse has blown.
	}
	old, size := len(memory), int64(len(memory))+pages*pageBytes
	if pages < 0 || size > maxMemory {
		return -1
	}
	if size > int64(cap(memory)) {
		err := e.callOut(func(t *object.Thread) (err error) {
			memory, err = enlarge(t, memory, int(size))
			return err
		})
		if err != nil {
			e.excuse = err
			return -1
		}
	}
	e.fuse.replace(memory[:size])
	return int64(old / pageBytes)
}

// enlarge returns a copy of data with room for size bytes, and as much to spare as is useful and fits.
func enlarge(t *object.Thread, data []byte, size int) ([]byte, error) {
	room := max(size, min(cap(data)+cap(data)/2, maxMemory))
	err := t.Grow(room - cap(data))
	if least := max(size, min(cap(data)+cap(data)/16, maxMemory)); object.IsRaised(err, object.MemoryError) && least < room {
		room = least
		err = t.Grow(room - cap(data))
	}
	if err != nil {
		return data, err
	}
	larger := make([]byte, len(data), room)
	for done := 0; done < len(data); done += piece {
		if err := t.SpendBytes(copy(larger[done:], data[done:min(done+piece, len(data))])); err != nil {
			return data, err
		}
	}
	return larger, nil
}

// bytes returns a part of SQLite's memory, which is stale once SQLite has run again.
func (e *engine) bytes(address, n int32) []byte {
	rest := e.memory[uint32(address):]
	return rest[:n:len(rest)]
}

// text is bytes for a C string, which may be NULL.
func (e *engine) text(address int32) []byte {
	if address == 0 {
		return nil
	}
	rest := e.memory[uint32(address):]
	return rest[:bytes.IndexByte(rest, 0)]
}

func (e *engine) load(address int32) int32 {
	return int32(binary.LittleEndian.Uint32(e.bytes(address, 4)))
}

func (e *engine) store(address, n int32) {
	binary.LittleEndian.PutUint32(e.bytes(address, 4), uint32(n))
}

func (e *engine) store64(address int32, n int64) {
	binary.LittleEndian.PutUint64(e.bytes(address, 8), uint64(n))
}

// with calls use with a copy of s, as a C string in SQLite's memory.
func (e *engine) with(s string, use func(address int32) int32) int32 {
	address := e.copyIn(s)
	if address == 0 {
		return codeNoMemory
	}
	code := use(address)
	e.lib.Xsqlite3_free(address)
	return code
}

// withResults calls use with four zeroed words, for what a function returns through pointers.
func (e *engine) withResults(use func(address int32) int32) int32 {
	const size = 16
	top := e.lib.X__stack_pointer()
	*top -= size
	clear(e.bytes(*top, size))
	code := use(*top)
	*top += size
	return code
}

// copyIn returns the address of a C string that the caller must free, or 0 if there is no memory for it.
func (e *engine) copyIn(s string) int32 {
	address := e.lib.Xsqlite3_malloc64(int64(len(s)) + 1)
	if address != 0 {
		room := e.bytes(address, int32(len(s))+1)
		room[copy(room, s)] = 0
	}
	return address
}
