package osys

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// changeFunctions are those that only a profile with ChangeFiles has.
func changeFunctions() object.Methods {
	return object.Methods{
		{Name: "chdir", Params: "path", Func: changeDir},
		{Name: "chmod", Params: "path, mode, *, follow_symlinks=True", Func: changeMode},
		{Name: "makedirs", Params: "name, mode=511, exist_ok=False", Func: makeDirs},
		{Name: "mkdir", Params: "path, mode=511", Func: changing(makeDir)},
		{Name: "putenv", Params: "name, value, /", Func: putEnv},
		{Name: "remove", Params: "path", Func: changing(removeFile)},
		{Name: "removedirs", Params: "name", Func: removeDirs},
		{Name: "rename", Params: "src, dst", Func: rename},
		{Name: "renames", Params: "old, new", Func: renames},
		{Name: "replace", Params: "src, dst", Func: rename},
		{Name: "rmdir", Params: "path", Func: changing(removeDir)},
		{Name: "umask", Params: "mask, /", Func: setMask},
		{Name: "unlink", Params: "path", Func: changing(removeFile)},
		{Name: "unsetenv", Params: "name, /", Func: putEnv},
		{Name: "utime", Params: "path, times=None, *, ns=?, follow_symlinks=True", Func: setTimes},
	}
}

// changing makes a function of a change, whose errors are the host's.
func changing(change func(t *object.Thread, name string) error) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		path, err := streams.ToPath(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		if err := change(t, path.Name); err != nil {
			return object.Value{}, streams.AccessError(t, err, true, path)
		}
		return object.None, t.Poll()
	}
}

// changeDir moves only the run. It may always go back to where it began, granted or not.
func changeDir(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	path, err := streams.ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	real, err := resolve(t, path.Name)
	if err != nil {
		return object.Value{}, err
	}
	name := normalize(path.Name)
	if real != normalize(joinPath(firstDir(t), name)) && needFolder(t, real) == nil {
		name = real // The run is where the links led, and ".." goes up from there.
	}
	folder := object.State[streams.Folder](t)
	if path.Name != "" && normalize(joinPath(firstDir(t), name)) == normalize(firstDir(t)) {
		folder.Name = ""
		return object.None, nil
	}
	if err := needFolder(t, path.Name); err != nil {
		return object.Value{}, streams.AccessError(t, err, false, path)
	}
	folder.Name = name
	return object.None, nil
}

// needFolder returns why name is not a folder that the script may see, or nil.
func needFolder(t *object.Thread, name string) error {
	info, err := describe(t, name, true)
	if err == nil && !info.IsDir() {
		err = syscall.ENOTDIR
	}
	return err
}

func makeDir(t *object.Thread, name string) error {
	if t.Host.Files.Mkdir == nil {
		return fs.ErrPermission
	}
	if err := streams.SpendEntry(t); err != nil {
		return err
	}
	return t.Host.Files.Mkdir(streams.ChangeContext(t), name)
}

func parentOf(name string) string {
	parent, _ := splitPath(strings.TrimRight(name, "/"))
	return parent
}

// makeAll works upwards from name, since the folders above a grant cannot be looked at.
func makeAll(t *object.Thread, name string) error {
	err := makeDir(t, name)
	if parent := parentOf(name); errors.Is(err, fs.ErrNotExist) && parent != "" {
		if err := makeAll(t, parent); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		return makeDir(t, name)
	}
	return err
}

func makeDirs(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	existOK, err := t.Truth(args[2])
	if err != nil {
		return object.Value{}, err
	}
	return changing(func(t *object.Thread, name string) error {
		isThere := func() bool {
			info, err := describe(t, name, true)
			return err == nil && info.IsDir()
		}
		if existOK && isThere() {
			return nil
		}
		err := makeAll(t, name)
		if existOK && errors.Is(err, fs.ErrExist) && isThere() { // Making "a" has made "a/..".
			return nil
		}
		return err
	})(t, self, args)
}

// remove adds the check of the kind, since the host has one callback for both.
func remove(t *object.Thread, name string, folder bool, mismatch error) error {
	if t.Host.Files.Remove == nil {
		return fs.ErrPermission
	}
	if info, err := describe(t, name, false); err == nil && info.IsDir() != folder {
		return mismatch
	}
	return t.Host.Files.Remove(streams.ChangeContext(t), name)
}

func removeFile(t *object.Thread, name string) error { return remove(t, name, false, syscall.EISDIR) }

func removeDir(t *object.Thread, name string) error { return remove(t, name, true, syscall.ENOTDIR) }

// removeDirs goes no higher than the path spells out, wherever chdir has moved the run.
func removeDirs(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return changing(func(t *object.Thread, name string) error {
		moved := object.State[streams.Folder](t).Name
		err := removeDir(t, name)
		for above := err; above == nil && parentOf(name) != "" && parentOf(name) != moved; above = removeDir(t, name) {
			name = parentOf(name)
		}
		return err
	})(t, self, args)
}

func rename(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	from, err := streams.ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	to, err := streams.ToPath(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	if err = fs.ErrPermission; t.Host.Files.Rename != nil {
		err = t.Host.Files.Rename(streams.ChangeContext(t), from.Name, to.Name)
	}
	if err != nil {
		return object.Value{}, streams.AccessError(t, err, true, from, to)
	}
	return object.None, t.Poll()
}

// renames makes the folders above the new name, and prunes the empty ones that the old name spells out.
func renames(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var parents [2]object.Value
	for i, v := range args {
		p, err := spell(t, v)
		if err != nil {
			return object.Value{}, err
		}
		if parent := parentOf(p.text); parent != "" {
			parents[i] = p.value(t, parent)
			t.Push(parents[i])
		}
	}
	if parents[1].Present() {
		// The folder of a file that is granted by name cannot be seen; renaming reports any real refusal.
		_, err := makeDirs(t, self, object.Args{parents[1], object.None, object.True})
		if err != nil && !object.IsRaised(err, object.PermissionError) {
			return object.Value{}, err
		}
	}
	if _, err := rename(t, self, args); err != nil || parents[0].Absent() {
		return object.None, err
	}
	if _, err := removeDirs(t, self, parents[:1]); !object.IsRaised(err, object.OSError) {
		return object.None, err
	}
	return object.None, nil
}
