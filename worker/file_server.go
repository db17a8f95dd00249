package worker

// This file serves one session's Config.Files to its worker. A call that the interpreter would never make breaks the protocol.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/memfs"
	"github.com/gopy/gopy/sandbox"
)

const (
	// spareFiles are those that the interpreter opens besides the script's, as for an import.
	spareFiles = 16
	writeFlags = os.O_WRONLY | os.O_RDWR
	knownFlags = writeFlags | os.O_APPEND | os.O_CREATE | os.O_EXCL | os.O_TRUNC | os.O_SYNC
)

// A fileServer lasts for one session.
type fileServer struct {
	files   sandbox.Files
	granted []fileOp
	// These are the largest that any of its calls has had.
	maxOpen, maxWritten int64

	open    map[int64]*servedFile
	opened  int64
	written int64
	nodes   map[any]int // The numbers of the files in memory that have been described.
}

type servedFile struct {
	io.ReadWriteCloser
	flag int
	can  journal.Abilities
	extent
}

// servedFiles returns a job's files, without what its profile would keep from it.
func servedFiles(files sandbox.Files, profile *sandbox.Profile) sandbox.Files {
	if profile != nil && !profile.ChangeFiles {
		return files.ReadOnly()
	}
	return files
}

func newFileServer(files sandbox.Files) *fileServer {
	return &fileServer{files: files, granted: opsOf(files), open: map[int64]*servedFile{}, nodes: map[any]int{}}
}

func (s *fileServer) allow(limits sandbox.Limits) {
	s.maxOpen, s.maxWritten = max(s.maxOpen, limits.MaxOpenFiles), max(s.maxWritten, limits.MaxFileWrite)
}

// close closes what the worker has left open, even if one of the host's methods panics.
func (s *fileServer) close() {
	for number, f := range s.open {
		delete(s.open, number)
		defer func() { _ = f.Close() }() // Nobody is left to hear of it.
	}
}

// answer returns an error only if the worker has broken the protocol.
func (s *fileServer) answer(ctx context.Context, payload, data []byte) (r fileReply, err error) {
	var c fileCall
	if json.Unmarshal(payload, &c) != nil {
		return r, errProtocol
	} else if fault := s.check(&c, data); fault != "" {
		return r, fmt.Errorf("%w: it %s", errProtocol, fault)
	}
	if c.File == 0 {
		err = s.onPath(ctx, &c, &r)
	} else {
		err = s.onFile(&c, data, &r)
	}
	if r.EOF = err == io.EOF && c.Op == opRead; !r.EOF { //nolint:errorlint // An error that wraps it is no end.
		r.Failure, r.Stopped = journal.FileFailure(err), err != nil && ctx.Err() != nil
	}
	return r, nil
}

// check returns what is wrong with a call, or "".
func (s *fileServer) check(c *fileCall, data []byte) string {
	f := s.open[c.File]
	switch {
	case c.File == 0 && !slices.Contains(s.granted, c.Op):
		return "asked for what its Files do not have"
	case strings.Contains(string(c.Path+c.To), "\x00"):
		return "gave a path with a NUL"
	case c.File == 0 && c.Flag&^knownFlags != 0:
		return "gave an unknown flag"
	case c.Op == opOpen && int64(len(s.open))-spareFiles >= s.maxOpen:
		return "passed the limit on open files"
	case c.File != 0 && (f == nil || !f.allows(c)):
		return "used a file in a way that it was not opened for"
	case c.File != 0 && f.holeOf(c) > s.maxWritten-s.written-int64(len(data)):
		return "passed the limit on writing"
	}
	return ""
}

// holeOf returns the zeros that a call would add to the file, which a host may have to store.
func (f *servedFile) holeOf(c *fileCall) int64 {
	switch {
	case c.Op == opTruncate:
		return f.holeBefore(c.Size)
	case c.Op == opWrite && f.flag&os.O_APPEND == 0:
		return f.holeBefore(f.at)
	}
	return 0
}

func (f *servedFile) allows(c *fileCall) bool {
	switch c.Op {
	case opRead:
		return f.flag&writeFlags != os.O_WRONLY && 0 <= c.Size && c.Size <= maxTransfer
	case opWrite:
		return f.flag&writeFlags != 0
	case opTruncate:
		return f.flag&writeFlags != 0 && f.can.Truncate
	case opSeek:
		return f.can.Seek && io.SeekStart <= c.Flag && c.Flag <= io.SeekEnd
	case opDescribe:
		_, ok := f.ReadWriteCloser.(describer)
		return ok
	case opMakePrivate:
		return f.flag&os.O_CREATE != 0 && f.flag&os.O_EXCL != 0
	}
	return c.Op == opSync || c.Op == opClose
}

func (s *fileServer) onPath(ctx context.Context, c *fileCall, r *fileReply) (err error) {
	path := string(c.Path)
	switch c.Op {
	case opOpen:
		err = s.openFile(ctx, path, c.Flag, r)
	case opStat:
		r.Infos, err = s.describe(s.files.Stat(ctx, path))
	case opLstat:
		r.Infos, err = s.describe(s.files.Lstat(ctx, path))
	case opList:
		var entries []fs.DirEntry
		if entries, err = s.files.List(ctx, path); err == nil {
			r.Infos = journal.InfosOf(entries)
		}
	case opReadLink:
		var target string
		target, err = s.files.ReadLink(ctx, path)
		r.Target = text(target)
	case opMkdir:
		err = s.files.Mkdir(ctx, path)
	case opRemove:
		err = s.files.Remove(ctx, path)
	case opRename:
		err = s.files.Rename(ctx, path, string(c.To))
	case opSetTimes:
		err = s.files.SetTimes(ctx, path, c.Times[0].time(), c.Times[1].time())
	}
	return err
}

func (s *fileServer) openFile(ctx context.Context, path string, flag int, r *fileReply) error {
	host, err := s.files.Open(ctx, path, flag)
	if err != nil {
		return err
	}
	_, r.Can.Seek = host.(io.Seeker)
	_, r.Can.Truncate = host.(journal.Truncater)
	_, r.CanStat = host.(describer)
	s.opened++
	r.N, s.open[s.opened] = s.opened, &servedFile{ReadWriteCloser: host, flag: flag, can: r.Can}
	return nil
}

func (s *fileServer) describe(described fs.FileInfo, err error) ([]journal.Info, error) {
	if err != nil {
		return nil, err
	}
	info := journal.InfoOf(described)
	if node := memfs.Node(described); node != nil {
		s.nodes[node] = cmp.Or(s.nodes[node], len(s.nodes)+1)
		info.Node = s.nodes[node]
	}
	return []journal.Info{info}, nil
}

type describer interface{ Stat() (fs.FileInfo, error) }

func (s *fileServer) onFile(c *fileCall, data []byte, r *fileReply) (err error) {
	f := s.open[c.File]
	host, n := f.ReadWriteCloser, 0
	switch c.Op {
	case opRead:
		r.data = make([]byte, c.Size)
		n, err = host.Read(r.data)
		r.data = r.data[:n]
		f.transferred(n)
	case opWrite:
		n, err = host.Write(data)
		if r.N = int64(n); n > 0 { // A buffer sends the rest again, and has paid for it once.
			s.written += f.holeOf(c) + r.N
		}
		if f.flag&os.O_APPEND != 0 {
			f.at = 0 // It has gone to the end, wherever that is.
		}
		f.transferred(n)
	case opSeek:
		if r.N, err = host.(io.Seeker).Seek(c.Size, c.Flag); err == nil {
			f.sought(c.Size, c.Flag, r.N)
		}
	case opTruncate:
		if err = host.(journal.Truncater).Truncate(c.Size); err == nil {
			s.written += f.holeOf(c)
			f.reached(c.Size)
		}
	case opDescribe:
		r.Infos, err = s.describe(host.(describer).Stat())
	case opSync:
		if own, ok := host.(interface{ Sync() error }); ok {
			err = own.Sync()
		}
	case opMakePrivate:
		err = makePrivate(host)
	case opClose:
		delete(s.open, c.File)
		err = host.Close()
	}
	return err
}

func makePrivate(host io.ReadWriteCloser) error {
	f, ok := host.(interface {
		describer
		Chmod(fs.FileMode) error
	})
	if !ok {
		return nil
	}
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return f.Chmod(info.Mode().Perm() & 0o700)
}
