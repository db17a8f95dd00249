package gopy_test

import (
	"context"
	"io"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// A faultyHost offers every kind of callback. Once it is armed, one of them fails each time.
type faultyHost struct {
	callback     string
	fail         func()
	armed, fired atomic.Bool
	opened       atomic.Int64
	closed       atomic.Int64
	journaled    bool
}

func (h *faultyHost) at(callback string) {
	if callback == h.callback && h.armed.Load() {
		h.fired.Store(true)
		h.fail()
	}
}

// failing returns an error if one of the error's methods is the callback that is to fail.
func (h *faultyHost) failing(source string) error {
	for _, method := range []string{"Error", "Unwrap"} {
		if h.callback == source+" error."+method && h.armed.Load() {
			return faultyError{h, source}
		}
	}
	return nil
}

func (h *faultyHost) config() gopy.Config {
	function := func(result func() (any, error)) gopy.Func {
		return func(context.Context, []any, map[string]any) (any, error) { return result() }
	}
	giving := func(value any) gopy.Func { return function(func() (any, error) { return value, nil }) }
	named := func(name string) gopy.Func {
		return function(func() (any, error) { h.at(name); return nil, h.failing(name) })
	}
	change := func(name string) func(context.Context, string) error {
		return func(context.Context, string) error { h.at(name); return nil }
	}
	stat := func(name string) func(context.Context, string) (fs.FileInfo, error) {
		return func(context.Context, string) (fs.FileInfo, error) { h.at(name); return faultyInfo{h}, nil }
	}
	config := gopy.Config{
		Stdin: faultyStream{h, "Stdin"}, Stdout: faultyStream{h, "Stdout"}, Stderr: faultyStream{h, "Stderr"},
		Now: func() time.Time { h.at("Now"); return time.Unix(1, 0) }, Path: []string{"lib"}, PrintErrors: true,
		Modules: map[string]map[string]any{"host": {"function": named("Modules")}},
		Globals: map[string]any{
			"arm": function(func() (any, error) { h.armed.Store(true); return nil, nil }), "function": named("Globals"),
			"as_json": giving(faultyJSON{h}), "as_text": giving(faultyText{h}), "as_key": giving(map[faultyText]int{{h}: 1}),
			"as_field": giving(struct {
				Field faultyText `json:",omitzero"`
			}{faultyText{h}}),
			"apply": gopy.Func(apply), "apply_elsewhere": gopy.Func(applyElsewhere),
		},
		Files: sandbox.Files{
			Open: func(context.Context, string, int) (io.ReadWriteCloser, error) {
				h.at("Files.Open")
				if err := h.failing("Files.Open"); err != nil {
					return nil, err
				}
				h.opened.Add(1)
				return faultyFile{faultyStream{h, "file"}}, nil
			},
			Stat: stat("Files.Stat"), Lstat: stat("Files.Lstat"), Mkdir: change("Files.Mkdir"), Remove: change("Files.Remove"),
			List: func(context.Context, string) ([]fs.DirEntry, error) {
				h.at("Files.List")
				return []fs.DirEntry{faultyInfo{h}}, nil
			},
			ReadLink: func(context.Context, string) (string, error) { h.at("Files.ReadLink"); return "a", nil },
			Rename:   func(context.Context, string, string) error { h.at("Files.Rename"); return nil },
			SetTimes: func(context.Context, string, time.Time, time.Time) error { h.at("Files.SetTimes"); return nil },
		},
	}
	if h.journaled || h.callback == "Journal.Store" {
		config.Journal = &gopy.Journal{Store: func([]byte) error { h.at("Journal.Store"); return nil }}
	}
	if h.callback == "Stdout.WriteContext" {
		config.Stdout = patientStream{faultyStream{h, "Stdout"}}
	}
	return config
}

// apply calls its argument.
func apply(ctx context.Context, args []any, _ map[string]any) (any, error) {
	return args[0].(*gopy.Function).Call(ctx)
}

// applyElsewhere calls its argument on another goroutine.
func applyElsewhere(ctx context.Context, args []any, _ map[string]any) (value any, err error) {
	onGoroutine(func() { value, err = apply(ctx, args, nil) })
	return value, err
}

// onGoroutine waits for work, and reports false if that ended in runtime.Goexit.
func onGoroutine(work func()) (returned bool) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
		returned = true
	}()
	<-done
	return returned
}

type faultyStream struct {
	*faultyHost
	name string
}

func (s faultyStream) Read([]byte) (int, error) {
	s.at(s.name + ".Read")
	if err := s.failing(s.name + ".Read"); err != nil {
		return 0, err
	}
	return 0, io.EOF
}

func (s faultyStream) Write(p []byte) (int, error) {
	s.at(s.name + ".Write")
	return len(p), s.failing(s.name + ".Write")
}

type patientStream struct{ faultyStream }

func (s patientStream) WriteContext(_ context.Context, p []byte) (int, error) {
	s.at(s.name + ".WriteContext")
	return len(p), nil
}

type faultyFile struct{ faultyStream }

func (f faultyFile) Chmod(fs.FileMode) error        { f.at("file.Chmod"); return nil }
func (f faultyFile) Close() error                   { f.closed.Add(1); f.at("file.Close"); return nil }
func (f faultyFile) Seek(int64, int) (int64, error) { f.at("file.Seek"); return 0, nil }
func (f faultyFile) Sync() error                    { f.at("file.Sync"); return nil }
func (f faultyFile) Truncate(int64) error           { f.at("file.Truncate"); return nil }
func (f faultyFile) Stat() (fs.FileInfo, error) {
	f.at("file.Stat")
	return faultyInfo{f.faultyHost}, nil
}

// A faultyInfo is an fs.FileInfo and an fs.DirEntry.
type faultyInfo struct{ *faultyHost }

func (i faultyInfo) Info() (fs.FileInfo, error) { return i, nil }
func (i faultyInfo) IsDir() bool                { i.at("info.IsDir"); return false }
func (i faultyInfo) ModTime() time.Time         { i.at("info.ModTime"); return time.Unix(1, 0) }
func (i faultyInfo) Mode() fs.FileMode          { i.at("info.Mode"); return 0o644 }
func (i faultyInfo) Name() string               { i.at("info.Name"); return "a" }
func (i faultyInfo) Size() int64                { i.at("info.Size"); return 0 }
func (i faultyInfo) Sys() any                   { return nil }
func (i faultyInfo) Type() fs.FileMode          { i.at("info.Type"); return 0 }

type faultyError struct {
	*faultyHost
	source string
}

func (e faultyError) Error() string { e.at(e.source + " error.Error"); return "failed" }
func (e faultyError) Unwrap() error { e.at(e.source + " error.Unwrap"); return nil }

type faultyJSON struct{ h *faultyHost }

func (m faultyJSON) MarshalJSON() ([]byte, error) {
	m.h.at("MarshalJSON")
	return []byte("1"), m.h.failing("MarshalJSON")
}

type faultyText struct{ h *faultyHost }

func (m faultyText) IsZero() bool { m.h.at("IsZero"); return false }

func (m faultyText) MarshalText() ([]byte, error) {
	m.h.at("MarshalText")
	return []byte("a"), m.h.failing("MarshalText")
}
