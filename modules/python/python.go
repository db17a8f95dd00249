// Package python holds the modules that are written in Python. Each is parsed once for a
// process, on first import. It is not for importing from outside this module.
package python

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/object"
)

//go:generate python3.13 constants_gen.py
//go:generate python3.13 entities_gen.py
//go:generate python3.13 tokens_gen.py
//go:generate python3.13 locales_gen.py
//go:generate python3.13 mimetypes_gen.py

//go:embed all:lib
var files embed.FS

// programs caches Program: it maps a module's name to a function that parses it once.
var programs sync.Map

// FilePrefix starts the file name that tracebacks show for these modules.
const FilePrefix = "<gopy>/"

// locate returns the path of a module's source in files, or "".
func locate(name string) string {
	if strings.Contains(name, "/") || strings.HasSuffix(name, "__init__") {
		return ""
	}
	base := "lib/" + strings.ReplaceAll(name, ".", "/")
	for _, path := range [...]string{base + ".py", base + "/__init__.py"} {
		if _, err := fs.Stat(files, path); err == nil {
			return path
		}
	}
	if isCodecModule(name) {
		return codecSource
	}
	return ""
}

// Has reports whether there is a module of that dotted name.
func Has(name string) bool { return locate(name) != "" }

// IsPackage reports whether there are modules below that dotted name.
func IsPackage(name string) bool {
	info, err := fs.Stat(files, "lib/"+strings.ReplaceAll(name, ".", "/"))
	return err == nil && info.IsDir()
}

// Program returns the module of that dotted name, or nil.
func Program(name string) (*eval.Program, error) {
	parse, ok := programs.Load(name)
	if !ok {
		path := locate(name)
		if path == "" {
			return nil, nil
		}
		parse, _ = programs.LoadOrStore(name, sync.OnceValues(func() (*eval.Program, error) {
			filename := FilePrefix + strings.TrimPrefix(path, "lib/")
			return eval.ParseLibrary(filename, Source(filename))
		}))
	}
	return parse.(func() (*eval.Program, error))()
}

// Source returns the text of the module with that file name, or "".
func Source(filename string) string {
	path, ok := strings.CutPrefix(filename, FilePrefix)
	if !ok {
		return ""
	}
	data, _ := files.ReadFile("lib/" + path)
	return object.StringOf(data)
}

// Names returns the names of the top-level modules.
func Names() []string {
	entries, _ := files.ReadDir("lib")
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".py")
	}
	return names
}
