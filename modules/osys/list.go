package osys

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// A child is one name in a folder.
type child struct {
	name string
	kind fs.FileMode
}

// childBytes is about what the host and we hold for one name.
const childBytes = 256

// children lists a folder in the order of the names, so that runs are repeatable.
func children(t *object.Thread, v object.Value) (streams.Path, []child, error) {
	if v.IsNone() {
		v = t.Str(".")
	}
	path, err := streams.ToPath(t, v)
	if err != nil {
		return path, nil, err
	}
	entries, err := []fs.DirEntry(nil), fs.ErrPermission
	if list := t.Host.Files.List; list != nil {
		entries, err = list(t.Context(), path.Name)
	}
	if err != nil {
		return path, nil, streams.AccessError(t, err, false, path)
	}
	if err := t.Charge(childBytes * len(entries)); err != nil {
		return path, nil, err
	}
	all := make([]child, len(entries))
	for i, e := range entries {
		all[i] = child{e.Name(), e.Type()}
	}
	slices.SortFunc(all, func(a, b child) int { return strings.Compare(a.name, b.name) })
	return path, all, t.Poll()
}

// nameLike returns a name of the host's as a bytes if model is one, and otherwise as a str.
func nameLike(t *object.Thread, model object.Value, name string) object.Value {
	if model.Bytes() != nil {
		return t.Bytes(name)
	}
	return t.Str(wtf8.Repair(name))
}

// resolve returns the child's kind once a link is followed, or the link's own if it is broken.
func (c child) resolve(t *object.Thread, path string) fs.FileMode {
	if c.kind&fs.ModeSymlink != 0 {
		if info, err := describe(t, path, true); err == nil {
			return info.Mode().Type()
		}
	}
	return c.kind
}

func listDir(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	path, all, err := children(t, args[0])
	names := t.NewList()
	for i := 0; i < len(all) && err == nil; i++ {
		err = names.Append(t, nameLike(t, path.Given, all[i].name))
	}
	return names.Value(), err
}

var (
	entryType   = object.NewType("posix.DirEntry", 0, object.ObjectType)
	scannerType = object.NewType("posix.ScandirIterator", 0, object.ObjectType)
	walkerType  = object.NewType("os.walk", 0, object.ObjectType)
)

type entry struct {
	object.Native
	child
	path streams.Path
}

func entryClass() *object.Class {
	return &object.Class{
		Type: entryType,
		Methods: object.Methods{
			{Name: "__fspath__", Func: entryFSPath},
			{Name: "__repr__", Func: entryRepr},
			{Name: "is_dir", Params: "*, follow_symlinks=True", Func: entryIs(fs.ModeDir)},
			{Name: "is_file", Params: "*, follow_symlinks=True", Func: entryIs(0)},
			{Name: "is_junction", Func: never},
			{Name: "is_symlink", Func: entryIs(fs.ModeSymlink)},
			{Name: "stat", Params: "*, follow_symlinks=True", Func: entryStat},
		},
		Getters: object.Getters{{Name: "name", Get: entryName}, {Name: "path", Get: entryPath}},
		Generic: true,
	}
}

func entryName(t *object.Thread, self object.Value) (object.Value, error) {
	e := object.As[entry](self)
	return nameLike(t, e.path.Given, e.name), nil
}

func entryPath(_ *object.Thread, self object.Value) (object.Value, error) {
	return object.As[entry](self).path.Given, nil
}

func entryFSPath(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return entryPath(t, self)
}

func entryRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	e := object.As[entry](self)
	name, err := t.Repr(nameLike(t, e.path.Given, e.name))
	return t.Sprintf("<DirEntry %s>", name), err
}

func entryIs(kind fs.FileMode) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		e := object.As[entry](self)
		if len(args) > 0 {
			if follow, err := t.Truth(args[0]); follow || err != nil {
				return object.Bool(e.resolve(t, e.path.Name) == kind), err
			}
		}
		return object.Bool(e.kind == kind), nil
	}
}

func entryStat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return stat(t, self, object.Args{object.As[entry](self).path.Given, args[0]})
}

// A scanner is what scandir returns. The folder was read at once, so it holds nothing open.
type scanner struct {
	object.Native
	folder streams.Path
	left   []child
}

func scannerClass() *object.Class {
	return &object.Class{
		Type: scannerType,
		Methods: object.Methods{
			{Name: "__enter__", Func: object.ReturnSelf},
			{Name: "__exit__", Params: "*args", Func: scannerClose},
			{Name: "close", Func: scannerClose},
		},
		Iterator: true,
		Hidden:   true,
	}
}

func scanDir(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	s := object.New[scanner](t, scannerType)
	s.folder, s.left, err = children(t, args[0])
	return s.Value(), err
}

// Next implements object.Iterator.
func (s *scanner) Next(t *object.Thread) (object.Value, error) {
	if len(s.left) == 0 {
		return object.Value{}, nil
	}
	e := object.New[entry](t, entryType)
	e.child, s.left = s.left[0], s.left[1:]
	written, err := streams.FSEncode(t, s.folder.Given)
	e.path = streams.Path{Given: nameLike(t, s.folder.Given, joinPath(written, e.name)), Name: joinPath(s.folder.Name, e.name)}
	return e.Value(), err
}

func scannerClose(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	object.As[scanner](self).left = nil
	return object.None, nil
}

// A walker is what walk returns.
type walker struct {
	object.Native
	topDown, followLinks bool
	onError              object.Value
	// stack holds paths to list and, when walking bottom-up, tuples to yield.
	stack *object.List
	// last is the tuple that was yielded last, whose folders the script may have pruned.
	last object.Value
}

func walkerClass() *object.Class {
	return &object.Class{Type: walkerType, Iterator: true, Hidden: true}
}

var walkFunction = object.Method{Name: "walk", Params: "top, topdown=True, onerror=None, followlinks=False", Func: walk}

func walk(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	w := object.New[walker](t, walkerType)
	w.stack, w.onError = t.NewList(), args[2]
	top, err := streams.FSPath(t, args[0])
	if err == nil {
		w.topDown, err = t.Truth(args[1])
	}
	if err == nil {
		w.followLinks, err = t.Truth(args[3])
	}
	if err == nil {
		err = w.stack.Append(t, top)
	}
	return w.Value(), err
}

// Next implements object.Iterator.
func (w *walker) Next(t *object.Thread) (object.Value, error) {
	for mark := t.Mark(); ; t.Release(mark) {
		if err := w.descend(t); err != nil || len(w.stack.Items) == 0 {
			return object.Value{}, err
		}
		last := len(w.stack.Items) - 1
		top := w.stack.Items[last]
		if w.stack.Items = slices.Delete(w.stack.Items, last, last+1); top.Tuple() != nil {
			return top, nil
		}
		listing, err := listingOf(t, top)
		switch {
		case object.IsRaised(err, object.OSError):
			if failure := object.AsException(err); w.onError.Given() {
				_, err = t.Call(w.onError, failure.Value())
			} else {
				err = nil
			}
		case err == nil && w.topDown:
			w.last = listing
			return listing, nil
		case err == nil:
			w.last, err = listing, w.stack.Append(t, listing)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
}

func (w *walker) descend(t *object.Thread) error {
	if w.last.Absent() {
		return nil
	}
	t.Push(w.last)
	listing := w.last.Tuple().Items
	w.last = object.Value{}
	folders, err := t.Items(listing[1])
	if err != nil {
		return err
	}
	for _, folder := range slices.Backward(folders) {
		joined, err := join(t, object.None, object.Args{listing[0], folder})
		if err != nil {
			return err
		}
		if !w.followLinks {
			info, err := probe(t, joined, false)
			if err != nil {
				return err
			}
			if info != nil && info.Mode()&fs.ModeSymlink != 0 {
				continue
			}
		}
		if err := w.stack.Append(t, joined); err != nil {
			return err
		}
	}
	return nil
}

func listingOf(t *object.Thread, top object.Value) (object.Value, error) {
	path, all, err := children(t, top)
	folders, files := t.NewList(), t.NewList()
	for i := 0; i < len(all) && err == nil; i++ {
		list := files
		if all[i].resolve(t, joinPath(path.Name, all[i].name)).IsDir() {
			list = folders
		}
		err = list.Append(t, nameLike(t, top, all[i].name))
	}
	return t.Tuple(top, folders.Value(), files.Value()), err
}
