package sqlite3

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// The flags of sqlite3_open_v2 and xOpen.
const (
	openReadOnly  = 0x1
	openReadWrite = 0x2
	openCreate    = 0x4
	openExclusive = 0x10
	openURI       = 0x40
	openMain      = 0x100
	openLog       = 0x80000
	openExtended  = 0x2000000
)

// memoryVFS keeps its files in the run's memory. The default VFS keeps them where the host's grants allow.
const memoryVFS = "memdb"

// sharedPrefix starts the names of files that the default VFS keeps in memory too. SQLite reserves names with a colon.
const sharedPrefix = ":shared:"

// sharedName turns the URI of a database in memory with a shared cache, which this build lacks, into that of such
// a file. It keeps the default VFS, since ATTACH and VACUUM INTO inherit that of the connection.
func sharedName(name string) (_ string, changed bool) {
	uri, _, _ := strings.Cut(name, "#")
	uri, query, _ := strings.Cut(uri, "?")
	path, isURI := strings.CutPrefix(uri, "file:")
	options := "&" + query + "&"
	if isURI && strings.Contains(options, "&cache=shared&") && (path == ":memory:" || strings.Contains(options, "&mode=memory&")) {
		return "file:" + sharedPrefix + path, true
	}
	return name, false
}

// storage is a streams.RandomAccess or an image.
type storage interface {
	ReadAt(t *object.Thread, p []byte, offset int64) (int, error)
	WriteAt(t *object.Thread, p []byte, offset int64) error
	Size(t *object.Thread) (int64, error)
	Truncate(t *object.Thread, size int64) error
	Sync(t *object.Thread) error
}

// A file is one opening of a node.
type file struct {
	node  *node
	host  *streams.RandomAccess // Nil if the node holds the contents.
	isLog bool
	locks
}

// A node is what the openings of one file share.
type node struct {
	name     string
	image    image
	openings []*file
	// regions are the addresses of the index of the write-ahead log, which is never in a file.
	regions []int32
}

func (f *file) storage() storage {
	if f.host != nil {
		return f.host
	}
	return &f.node.image
}

// file finds the handle that Xgo_open left in a sqlite3_file.
func (e *engine) file(address int32) *file { return e.files[e.load(address+4)] }

func (e *engine) inMemory(vfs int32, name string) bool {
	const nameOffset = 16
	return strings.HasPrefix(name, sharedPrefix) || e.Xgo_vfs_find(e.load(vfs+nameOffset)) != 0
}

// Xgo_vfs_find reports whether there is a VFS of that name, besides the default.
func (e *engine) Xgo_vfs_find(name int32) int32 { return flag(string(e.text(name)) == memoryVFS) }

func flag(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// Xgo_full_pathname gives the name that the host gets, which a later os.chdir does not change.
func (e *engine) Xgo_full_pathname(vfs, relative, room, result int32) int32 {
	name := string(e.text(relative))
	if dir := object.State[streams.Folder](e.t).Name; dir != "" && !e.inMemory(vfs, name) && !filepath.IsAbs(name) && !strings.HasPrefix(name, "/") {
		name = dir + "/" + name
	}
	if len(name) >= int(room) {
		return codeCantOpen
	}
	copy(e.bytes(result, room), name+"\x00")
	return codeOK
}

// Xgo_open opens a file. A temporary one has no name, and stays in memory.
func (e *engine) Xgo_open(vfs, path, address, flags, flagsResult, methodsResult int32) int32 {
	name := string(e.text(path))
	f := &file{node: &node{name: name}, isLog: flags&openLog != 0}
	switch {
	case path == 0:
	case !e.inMemory(vfs, name):
		// Making room for a descriptor may run finalisers.
		if e.excuse = e.callOut(e.current.sealed(func(t *object.Thread) error { return e.openHost(t, f, &flags) })); e.excuse != nil {
			return codeCantOpen
		}
	case !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, sharedPrefix): // It is private.
	case e.images[name] != nil:
		f.node = e.images[name]
	default:
		e.images[name] = f.node
	}
	f.node.openings = append(f.node.openings, f)
	handle := slices.Index(e.files, nil)
	if handle < 0 {
		handle, e.files = len(e.files), append(e.files, nil)
	}
	e.files[handle] = f
	e.store(address+4, int32(handle))
	if flagsResult != 0 {
		e.store(flagsResult, flags)
	}
	e.store(methodsResult, flag(f.host != nil)) // The second table has the methods of shared memory, and neither maps a file.
	return codeOK
}

// openHost falls back on reading, as SQLite does on Unix.
func (e *engine) openHost(t *object.Thread, f *file, flags *int32) (err error) {
	mode := os.O_RDONLY
	if *flags&openReadWrite != 0 {
		mode = os.O_RDWR
	}
	if *flags&openCreate != 0 {
		mode |= os.O_CREATE
	}
	if *flags&openExclusive != 0 {
		mode |= os.O_EXCL
	}
	f.host, err = streams.OpenRandomAccess(t, f.node.name, mode)
	if object.IsRaised(err, object.PermissionError) && mode != os.O_RDONLY && *flags&openExclusive == 0 {
		// A log that is absent and cannot be made is an empty one, in memory.
		host, refusal := streams.OpenRandomAccess(t, f.node.name, os.O_RDONLY)
		if refusal == nil || f.isLog && object.IsRaised(refusal, object.FileNotFoundError) {
			f.host, err, *flags = host, nil, *flags&^(openReadWrite|openCreate)|openReadOnly
		}
	}
	if err != nil || *flags&openMain == 0 {
		return err
	}
	for _, other := range e.files {
		if other != nil && other.host != nil && f.host.SameFile(other.host) {
			f.node = other.node
			break
		}
	}
	return nil
}

// Xgo_close closes a file, which is the end of one in memory unless it has other openings.
func (e *engine) Xgo_close(address int32) int32 {
	f := e.file(address)
	e.files[e.load(address+4)] = nil
	n := f.node
	if n.openings = slices.DeleteFunc(n.openings, func(other *file) bool { return other == f }); len(n.openings) == 0 && e.images[n.name] == n {
		delete(e.images, n.name)
	}
	return e.transfer(func(t *object.Thread) error {
		if f.host != nil {
			f.host.Close(t)
		}
		return nil
	})
}

func (e *engine) closeFiles() {
	for _, f := range e.files {
		if f != nil && f.host != nil {
			f.host.Close(e.t)
		}
	}
}

// transfer runs an operation on a file. Its error reaches the script as it is, since it may name a limit.
func (e *engine) transfer(work func(t *object.Thread) error) int32 {
	if err := e.callOut(work); err != nil {
		e.fail(err)
		return codeIO
	}
	return codeOK
}

// Xgo_delete removes a journal.
func (e *engine) Xgo_delete(vfs, path, _ int32) int32 {
	name, missing := string(e.text(path)), false
	if e.inMemory(vfs, name) {
		return codeOK
	}
	code := e.transfer(func(t *object.Thread) error {
		err := fs.ErrPermission
		if t.Host.Profile.ChangeFiles && t.Host.Files.Remove != nil {
			err = t.Host.Files.Remove(streams.ChangeContext(t), name)
		}
		if missing = errors.Is(err, fs.ErrNotExist); err == nil || missing {
			return nil
		}
		return streams.Error(t, err, t.Str(strings.ToValidUTF8(name, "\uFFFD")))
	})
	if missing {
		return codeNoEntry
	}
	return code
}

// Xgo_access reports whether a file exists. As on Unix, an empty one does not.
func (e *engine) Xgo_access(vfs, path, _, result int32) int32 {
	name, found, code := string(e.text(path)), false, int32(codeOK)
	if stat := e.t.Host.Files.Stat; stat != nil && !e.inMemory(vfs, name) {
		code = e.transfer(func(t *object.Thread) error {
			info, err := stat(t.Context(), name)
			found = err == nil && (info.IsDir() || info.Size() > 0)
			return t.Poll() // A journal must not seem absent only because the run has stopped.
		})
	}
	e.store(result, flag(found))
	return code
}

// Xgo_read reads, and fills what is past the end with zeros.
func (e *engine) Xgo_read(address, buffer, size int32, offset int64) int32 {
	s, room, n := e.file(address).storage(), e.bytes(buffer, size), 0
	code := e.transfer(func(t *object.Thread) (err error) {
		n, err = s.ReadAt(t, room, offset)
		return err
	})
	if code == codeOK && n < len(room) {
		clear(room[n:])
		return codeShortRead
	}
	return code
}

// Xgo_write is xWrite.
func (e *engine) Xgo_write(address, buffer, size int32, offset int64) int32 {
	f := e.file(address)
	if f.isLog {
		e.logWrites++
		e.current.snapshot.known++
	}
	s, data := f.storage(), e.bytes(buffer, size)
	return e.transfer(func(t *object.Thread) error { return s.WriteAt(t, data, offset) })
}

// Xgo_truncate is xTruncate.
func (e *engine) Xgo_truncate(address int32, size int64) int32 {
	s := e.file(address).storage()
	return e.transfer(func(t *object.Thread) error { return s.Truncate(t, size) })
}

// Xgo_sync is xSync.
func (e *engine) Xgo_sync(address, _ int32) int32 { return e.transfer(e.file(address).storage().Sync) }

// Xgo_file_size is xFileSize.
func (e *engine) Xgo_file_size(address, result int32) int32 {
	s, size := e.file(address).storage(), int64(0)
	code := e.transfer(func(t *object.Thread) (err error) {
		size, err = s.Size(t)
		return err
	})
	e.store64(result, size)
	return code
}

// Xgo_file_control knows no request.
func (e *engine) Xgo_file_control(_, _, _ int32) int32 { return codeNotFound }

// Xgo_sector_size gives SQLite's default.
func (e *engine) Xgo_sector_size(int32) int32 { return 4096 }

// Xgo_device_characteristics gives SQLITE_IOCAP_POWERSAFE_OVERWRITE, which is SQLite's default.
func (e *engine) Xgo_device_characteristics(int32) int32 { return 0x1000 }
