package worker

// This file is a worker's side of the files that its parent serves.

import (
	"context"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// call waits for the parent even if the job is stopped, so that no reply is left for a later call.
func (j *job) call(ctx context.Context, c fileCall, data []byte) (r fileReply, err error) {
	if len(data) > 0 {
		j.link.queue(frameFileData, data)
	}
	if err := j.link.sendJSON(frameFileCall, c); err != nil {
		return r, err
	}
	if r = <-j.replies; r.Stopped {
		<-ctx.Done() // The stop is on its way, and the script must not see an OSError for it.
	}
	if r.EOF {
		return r, io.EOF
	}
	return r, r.Failure.Err()
}

// files returns the callbacks that the parent's has.
func (j *job) files() (f sandbox.Files) {
	for _, op := range j.FileOps {
		describe := func(ctx context.Context, path string) (fs.FileInfo, error) {
			return infoIn(j.call(ctx, fileCall{Op: op, Path: text(path)}, nil))
		}
		change := func(ctx context.Context, path string) error {
			return errorIn(j.call(ctx, fileCall{Op: op, Path: text(path)}, nil))
		}
		switch op {
		case opOpen:
			f.Open = j.open
		case opStat:
			f.Stat = describe
		case opLstat:
			f.Lstat = describe
		case opList:
			f.List = j.list
		case opReadLink:
			f.ReadLink = j.readLink
		case opMkdir:
			f.Mkdir = change
		case opRemove:
			f.Remove = change
		case opRename:
			f.Rename = j.rename
		case opSetTimes:
			f.SetTimes = j.setTimes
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

func (j *job) open(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
	r, err := j.call(ctx, fileCall{Op: opOpen, Path: text(path), Flag: flag}, nil)
	if err != nil {
		return nil, err
	}
	f := &farFile{j, ctx, r.N}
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

func (j *job) list(ctx context.Context, path string) ([]fs.DirEntry, error) {
	r, err := j.call(ctx, fileCall{Op: opList, Path: text(path)}, nil)
	return journal.Listing(r.Infos), err
}

func (j *job) readLink(ctx context.Context, path string) (string, error) {
	r, err := j.call(ctx, fileCall{Op: opReadLink, Path: text(path)}, nil)
	return string(r.Target), err
}

func (j *job) rename(ctx context.Context, from, to string) error {
	return errorIn(j.call(ctx, fileCall{Op: opRename, Path: text(from), To: text(to)}, nil))
}

func (j *job) setTimes(ctx context.Context, path string, accessed, modified time.Time) error {
	c := fileCall{Op: opSetTimes, Path: text(path)}
	for i, t := range [...]time.Time{accessed, modified} {
		c.Times[i] = instant{t.Unix(), int64(t.Nanosecond())}
	}
	return errorIn(j.call(ctx, c, nil))
}

// A farFile is one that the parent holds open.
type farFile struct {
	job    *job
	ctx    context.Context
	number int64
}

func (f *farFile) call(c fileCall, data []byte) (fileReply, error) {
	c.File = f.number
	return f.job.call(f.ctx, c, data)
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
