package journal

// This file puts a journal between a script and its file system. open_file.go does so for the files that it opens.

import (
	"cmp"
	"context"
	"io/fs"
	"time"

	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/memfs"
	"github.com/gopy/gopy/sandbox"
)

type disk struct {
	host  sandbox.Files
	dir   string // Where the script takes a relative path to begin.
	open  map[*file]struct{}
	nodes map[any]int // The numbers of the files in memory that have been described.
}

// HasFiles reports whether a host grants anything.
func HasFiles(f sandbox.Files) bool {
	return f.Open != nil || f.Stat != nil || f.List != nil || f.Lstat != nil || f.ReadLink != nil ||
		f.Mkdir != nil || f.Remove != nil || f.Rename != nil || f.SetTimes != nil
}

// Files returns the host's files under the journal. Every callback is set, since a replay may be granted less.
// Dir is the script's first working folder, or "" for the root.
func (c *Cursor) Files(host sandbox.Files, dir string) sandbox.Files {
	if host.Lstat == nil {
		host.Lstat = host.Stat
	}
	c.disk = disk{host: host, dir: dir, open: map[*file]struct{}{}, nodes: map[any]int{}}
	return sandbox.Files{
		Open: c.openFile, Stat: c.describer("stat", host.Stat), Lstat: c.describer("lstat", host.Lstat), List: c.list,
		ReadLink: c.readLink, Mkdir: c.mkdir, Remove: c.remove, Rename: c.rename, SetTimes: c.setTimes,
	}
}

// ask returns the answer to a question, and its entry. One that a later release does not ask is passed over.
func ask[T any](c *Cursor, want *Entry, host func() (T, error)) (answer T, e *Entry, err error) {
	want.Kind = kindAsk
	if e = c.take(want, c.passed); e != nil {
		return answer, e, c.decode(e, &answer)
	} else if err := c.mayLook(want); err != nil {
		return answer, want, err
	}
	answer, err = consult(c, want, host, c.append)
	return answer, want, err
}

// unsought reports whether want is part of a search for a module that the recording did not make. Its library had
// then imported that module already, so no file is to be found.
func (c *Cursor) unsought(ctx context.Context, want *Entry) bool {
	if !grant.InSearch(ctx) || !c.isBehind() {
		return false
	}
	want.Kind = kindAsk
	return c.seek(want, c.passed) == 0
}

// do is ask for a change that can be made twice, as it is if the process dies before the entry is stored.
func do[T any](c *Cursor, want *Entry, host func() (T, error)) (answer T, e *Entry, err error) {
	want.Kind = kindDo
	if e, err = c.follow(want); err != nil {
		return answer, want, err
	} else if e != nil {
		return answer, e, c.decode(e, &answer)
	}
	answer, err = consult(c, want, host, c.extend)
	return answer, want, err
}

// consult records in e what the host answers, and returns that as a replay will.
func consult[T any](c *Cursor, e *Entry, host func() (T, error), record func(*Entry) error) (T, error) {
	answer, err := host()
	if stop := cmp.Or(c.refusal(), c.cutShort(err)); stop != nil {
		return answer, stop
	} else if _, isNothing := any(answer).(nothing); err == nil && !isNothing {
		e.Value = marshal(answer)
	}
	e.Error = FileFailure(err)
	return answer, cmp.Or(record(e), e.Error.Err())
}

// nothing is the answer to a change.
type nothing struct{}

// change makes a change that cannot be made twice, and so is a call like a tool's.
func (c *Cursor) change(name Text, host func() error, paths ...any) error {
	args, _ := Encode(paths, c.Room(), nil) // Strings have a form, and the limit is checked again.
	call, err := c.Announce(&Entry{Op: opChange, Name: name, Args: args})
	if err != nil {
		return err
	}
	outcome := c.Outcome(call)
	if outcome == nil {
		if err := c.Launch(call, false); err != nil {
			return err
		}
		err := host()
		if stop := c.cutShort(err); stop != nil {
			c.Interrupted(call)
			return stop
		}
		outcome = &Entry{Error: FileFailure(err)}
		if err := c.Return(call, outcome); err != nil {
			return err
		}
	}
	if c.Forget(call); outcome.Stop != nil {
		return c.Halt(outcome.Stop)
	}
	return outcome.Error.Err()
}

// granted calls one of the host's callbacks, or refuses if that is nil.
func granted[T any](ctx context.Context, callback func(context.Context, string) (T, error), path string) (none T, _ error) {
	if callback == nil {
		return none, fs.ErrPermission
	}
	return callback(ctx, path)
}

func (c *Cursor) changePath(ctx context.Context, name Text, callback func(context.Context, string) error, path string) error {
	return c.change(name, func() error {
		if callback == nil {
			return fs.ErrPermission
		}
		return callback(ctx, path)
	}, path)
}

func (c *Cursor) mkdir(ctx context.Context, path string) error {
	return c.changePath(ctx, "os.mkdir", c.host.Mkdir, path)
}

func (c *Cursor) remove(ctx context.Context, path string) error {
	err := c.changePath(ctx, "os.remove", c.host.Remove, path)
	if err == nil {
		c.moved(path, "")
	}
	return err
}

func (c *Cursor) rename(ctx context.Context, from, to string) error {
	err := c.change("os.rename", func() error {
		if c.host.Rename == nil {
			return fs.ErrPermission
		}
		return c.host.Rename(ctx, from, to)
	}, from, to)
	if err == nil {
		c.moved(from, to)
	}
	return err
}

func (c *Cursor) setTimes(ctx context.Context, path string, accessed, modified time.Time) error {
	args := marshal([]Int{Int(accessed.UnixNano()), Int(modified.UnixNano())})
	_, _, err := do(c, &Entry{Op: "utime", Name: Text(path), Args: args}, func() (nothing, error) {
		if c.host.SetTimes == nil {
			return nothing{}, fs.ErrPermission
		}
		return nothing{}, c.host.SetTimes(ctx, path, accessed, modified)
	})
	return err
}

func (c *Cursor) readLink(ctx context.Context, path string) (string, error) {
	target, _, err := ask(c, &Entry{Op: "readlink", Name: Text(path)}, func() (Text, error) {
		target, err := granted(ctx, c.host.ReadLink, path)
		return Text(target), err
	})
	return string(target), err
}

func (c *Cursor) list(ctx context.Context, path string) ([]fs.DirEntry, error) {
	children, _, err := ask(c, &Entry{Op: "list", Name: Text(path)}, func() ([]Info, error) {
		entries, err := granted(ctx, c.host.List, path)
		return InfosOf(entries), err
	})
	return Listing(children), err
}

func (c *Cursor) describer(op string, callback func(context.Context, string) (fs.FileInfo, error)) func(context.Context, string) (fs.FileInfo, error) {
	return func(ctx context.Context, path string) (fs.FileInfo, error) {
		want := &Entry{Op: op, Name: Text(path)}
		if c.unsought(ctx, want) {
			return nil, fs.ErrNotExist
		}
		return c.describe(want, func() (fs.FileInfo, error) { return granted(ctx, callback, path) })
	}
}

func (c *Cursor) describe(want *Entry, host func() (fs.FileInfo, error)) (fs.FileInfo, error) {
	answer, _, err := ask(c, want, func() (i Info, _ error) {
		described, err := host()
		if err != nil {
			return i, err
		}
		i = InfoOf(described)
		if node := memfs.Node(described); node != nil {
			c.nodes[node] = cmp.Or(c.nodes[node], c.length+c.unwritten+1)
			i.Node = c.nodes[node]
		}
		return i, nil
	})
	if err != nil {
		return nil, err
	}
	return &answer, nil
}
