package streams

import (
	"context"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/filetime"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// maxPath is Linux's limit on the length of a path.
const maxPath = 4095

// A Path is a file's name, as the script gave it and as the host gets it.
type Path struct {
	Given object.Value // A str or a bytes.
	Name  string
}

// FSPath is os.fspath.
func FSPath(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Str() != nil || v.Bytes() != nil {
		return v, nil
	}
	if !v.Type().Lookup(t, "__fspath__").Given() {
		return object.Value{}, t.Raise(object.TypeError, "expected str, bytes or os.PathLike object, not %s", v.TypeName())
	}
	path, err := t.CallOptional(v, "__fspath__")
	if err == nil && path.Str() == nil && path.Bytes() == nil {
		err = t.Raise(object.TypeError, "expected %s.__fspath__() to return str or bytes, not %s", v.TypeName(), path.TypeName())
	}
	return path, err
}

// FSEncode returns the bytes of a str or a bytes that names a file.
func FSEncode(t *object.Thread, v object.Value) (string, error) {
	if b := v.Bytes(); b != nil {
		return b.String(), nil
	}
	return text.Encode(t, codec.Lookup("utf-8"), v, "surrogateescape", nil)
}

// ToPath converts an argument that is about to be handed to the host. It first flushes
// pending writes, since scripts expect the files that they dropped to have been closed.
func ToPath(t *object.Thread, v object.Value) (p Path, err error) {
	if p.Given, err = FSPath(t, v); err != nil {
		return p, err
	}
	t.Push(p.Given)
	p.Name, err = FSEncode(t, p.Given)
	switch {
	case err != nil:
		return p, err
	case len(p.Name) > maxPath:
		return p, Error(t, syscall.ENAMETOOLONG, p.Given)
	case strings.Contains(p.Name, "\x00"):
		return p, t.Raise(object.ValueError, "embedded null byte")
	}
	if dir := object.State[Folder](t).Name; dir != "" && p.Name != "" && !filepath.IsAbs(p.Name) && p.Name[0] != '/' {
		p.Name = dir + "/" + p.Name
	}
	return p, object.State[openFiles](t).flush(t)
}

// ChangeContext returns the context for a callback that may change a file. It carries the script's clock.
func ChangeContext(t *object.Thread) context.Context {
	if t.Host.Now == nil {
		return t.Context()
	}
	return filetime.With(t.Context(), t.Host.Now)
}

// Folder is the run's state of os.chdir: what ToPath puts before a relative path, or "".
type Folder struct{ Name string }
