package cli

// This file is the folder in memory that a job or a session in a batch gets with its files.

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

const (
	defaultFolder = 64 << 20
	// maxPaths bounds the time and the room that listing a folder takes. Each path repeats the names above it, which the quota counts once.
	maxPaths = 8 << 20
)

type digest = [sha256.Size]byte

// A folder is a working directory in memory. The name of a folder within it ends in "/".
type folder struct {
	memory *sandbox.Memory
	quota  int64
	// known has what the host has given, or has been told of.
	known   map[string]digest
	release func()
}

// newFolder makes an empty folder the working directory in o, beside the grants and the scratch folder.
func newFolder(o *Options) *folder {
	f := &folder{memory: sandbox.NewMemory(o.MaxFolder), quota: finite(o.MaxFolder), known: map[string]digest{}}
	f.release = o.holding(f.quota)
	o.Config.Files = o.Grants.Files()
	o.Config, o.Scratch = o.freshConfig(), 0
	o.Config.Dir, o.Config.Files = scratch.Workspace(o.Grants, f.memory.Files(), o.Config.Files)
	return f
}

// put writes files, and removes those that are nil.
func (f *folder) put(ctx context.Context, files map[string]*journal.Text) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range slices.Backward(names) { // What is in a folder goes before it.
		path := strings.TrimSuffix(name, "/")
		if !fs.ValidPath(path) || path == "." {
			return fmt.Errorf(`%q is not a relative path without "." and ".."`, name)
		} else if files[name] != nil && path != name && *files[name] != "" {
			return fmt.Errorf("%q is a folder, and cannot have contents", name)
		} else if files[name] != nil {
			continue
		} else if err := f.memory.Files().Remove(ctx, path); err != nil && f.knows(name) {
			return fmt.Errorf("can't remove %q: %w", name, withoutPath(err))
		}
		delete(f.known, name)
	}
	for _, name := range names {
		if files[name] == nil {
			continue
		}
		var data []byte
		var err error
		if strings.HasSuffix(name, "/") {
			err = f.makeFolders(ctx, name)
		} else {
			data = []byte(*files[name])
			err = f.memory.WriteFile(name, data)
		}
		if err != nil {
			return fmt.Errorf("can't write %q: %w", name, withoutPath(err))
		}
		f.known[name] = sha256.Sum256(data)
	}
	return nil
}

func (f *folder) knows(name string) bool {
	_, known := f.known[name]
	return known
}

func (f *folder) makeFolders(ctx context.Context, name string) error {
	for end, c := range name {
		if c != '/' {
			continue
		} else if info, err := fs.Stat(f.memory, name[:end]); err == nil && info.IsDir() {
			continue
		} else if err := f.memory.Files().Mkdir(ctx, name[:end]); err != nil {
			return err
		}
	}
	return nil
}

// changes returns the files and the empty folders that the host does not have, and nil for those that are gone.
func (f *folder) changes() (map[string]any, error) {
	changed, present, names := map[string]any{}, map[string]digest{}, int64(0)
	limit := min(f.quota, maxPaths)
	err := fs.WalkDir(f.memory, ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if names += int64(len(name)); err != nil || name == "." {
			return err
		} else if names > limit {
			return errors.New("their paths exceed the limit of " + budget.FormatBytes(limit))
		} else if !entry.IsDir() {
			data, err = fs.ReadFile(f.memory, name)
		} else if inside, _ := fs.ReadDir(f.memory, name); len(inside) > 0 && !f.knows(name+"/") { // The walk reports a failure.
			return nil
		} else {
			name += "/"
		}
		if present[name] = sha256.Sum256(data); present[name] != f.known[name] {
			changed[name] = contentsOf(data)
		}
		return err
	})
	if err != nil {
		if errors.Is(err, fs.ErrInvalid) {
			err = errors.New("a name is not UTF-8")
		}
		return nil, fmt.Errorf("can't return the job's files: %w", withoutPath(err))
	}
	for name := range f.known {
		if _, stays := present[name]; !stays {
			changed[name] = nil
		}
	}
	f.known = present
	return changed, nil
}

// contentsOf returns a file as an answer has it. In a string, most control characters would take six bytes each.
func contentsOf(data []byte) any {
	if utf8.Valid(data) && !bytes.ContainsFunc(data, func(c rune) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' }) {
		return string(data)
	}
	return map[string][]byte{"base64": data}
}
