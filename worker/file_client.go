package worker

// This file is a worker's side of the files that its parent serves.

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// call asks for a file or stdin. It waits for the parent even if the script is stopped, so that nothing read is lost.
func (g *guest) call(kind byte, c any, data []byte) (r fileReply, err error) {
	answer := g.questions.await(frame{kind: kind, message: jsonOf(c), data: data})
	if err := json.Unmarshal(answer.message, &r); err != nil {
		return r, err
	} else if r.data = answer.data; r.Stopped {
		ctx := relay.Root.Context(g.client.Session)
		<-ctx.Done() // The stop is on its way, and the script must not see an OSError for it.
		return r, ctx.Err()
	} else if r.EOF {
		return r, io.EOF
	}
	return r, r.Failure.Err()
}

// servedFiles returns the callbacks that the parent's has.
func (g *guest) servedFiles() (f sandbox.Files) {
	for _, op := range g.FileOps {
		describe := func(_ context.Context, path string) (fs.FileInfo, error) {
			return infoIn(g.call(frameFile, fileCall{Op: op, Path: text(path)}, nil))
		}
		change := func(_ context.Context, path string) error {
			return errorIn(g.call(frameFile, fileCall{Op: op, Path: text(path)}, nil))
		}
		switch op {
		case opOpen:
			f.Open = g.open
		case opStat:
			f.Stat = describe
		case opLstat:
			f.Lstat = describe
		case opList:
			f.List = g.list
		case opReadLink:
			f.ReadLink = g.readLink
		case opMkdir:
			f.Mkdir = change
		case opRemove:
			f.Remove = change
		case opRename:
			f.Rename = g.rename
		case opSetTimes:
			f.SetTimes = g.setTimes
		}
	}
	return f
}

func errorIn(_ fileReply, err error) error { return err }

func infoIn(r fileReply, err error) (fs.FileInfo, error) {
	if err != nil {
		return nil, err
	}
	return &r.Infos[0], nil
}

func (g *guest) open(_ context.Context, path string, flag int) (io.ReadWriteCloser, error) {
	r, err := g.call(frameFile, fileCall{Op: opOpen, Path: text(path), Flag: flag}, nil)
	if err != nil {
		return nil, err
	}
	f := &farFile{g, r.N}
	if !r.CanStat {
		return withoutStat(f, r.Can), nil
	}
	return r.Can.Only(f), nil
}

// withoutStat is can.Only for a host's file that has no Stat, which the interpreter treats differently.
func withoutStat(f *farFile, can journal.Abilities) io.ReadWriteCloser {
	type plain interface {
		io.ReadWriteCloser
		Sync() error
	}
	switch {
	case can.Seek && can.Truncate:
		return struct {
			plain
			io.Seeker
			journal.Truncater
		}{f, f, f}
	case can.Seek:
		return struct {
			plain
			io.Seeker
		}{f, f}
	case can.Truncate:
		return struct {
			plain
			journal.Truncater
		}{f, f}
	}
	return struct{ plain }{f}
}

func (g *guest) list(_ context.Context, path string) ([]fs.DirEntry, error) {
	r, err := g.call(frameFile, fileCall{Op: opList, Path: text(path)}, nil)
	return journal.Listing(r.Infos), err
}

func (g *guest) readLink(_ context.Context, path string) (string, error) {
	r, err := g.call(frameFile, fileCall{Op: opReadLink, Path: text(path)}, nil)
	return string(r.Target), err
}

func (g *guest) rename(_ context.Context, from, to string) error {
	return errorIn(g.call(frameFile, fileCall{Op: opRename, Path: text(from), To: text(to)}, nil))
}

func (g *guest) setTimes(_ context.Context, path string, accessed, modified time.Time) error {
	c := fileCall{Op: opSetTimes, Path: text(path), Times: [2]instant{instantOf(accessed), instantOf(modified)}}
	return errorIn(g.call(frameFile, c, nil))
}

// A farFile is one that the parent holds open.
type farFile struct {
	guest  *guest
	number int64
}

func (f *farFile) call(c fileCall, data []byte) (fileReply, error) {
	c.File = f.number
	return f.guest.call(frameFile, c, data)
}

func (f *farFile) Read(p []byte) (int, error) {
	r, err := f.call(fileCall{Op: opRead, Size: int64(min(len(p), maxTransfer))}, nil)
	return copy(p, r.data), err
}

func (f *farFile) Write(p []byte) (n int, _ error) {
	for piece := range slices.Chunk(p, maxTransfer) {
		r, err := f.call(fileCall{Op: opWrite}, piece)
		if n += int(r.N); err != nil || int(r.N) < len(piece) {
			return n, err
		}
	}
	return n, nil
}

func (f *farFile) Seek(offset int64, whence int) (int64, error) {
	r, err := f.call(fileCall{Op: opSeek, Size: offset, Flag: whence}, nil)
	return r.N, err
}

func (f *farFile) Truncate(size int64) error {
	return errorIn(f.call(fileCall{Op: opTruncate, Size: size}, nil))
}

// Chmod takes away the permissions of others, which is all that the interpreter asks for.
func (f *farFile) Chmod(fs.FileMode) error { return errorIn(f.call(fileCall{Op: opMakePrivate}, nil)) }

func (f *farFile) Stat() (fs.FileInfo, error) { return infoIn(f.call(fileCall{Op: opDescribe}, nil)) }
func (f *farFile) Sync() error                { return errorIn(f.call(fileCall{Op: opSync}, nil)) }
func (f *farFile) Close() error               { return errorIn(f.call(fileCall{Op: opClose}, nil)) }
