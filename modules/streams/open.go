package streams

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/gopy/gopy/object"
)

// NullDevice is os.devnull. Opening it needs no grant, and reaches nothing of the host's.
const NullDevice = "/dev/null"

// standardStream returns the number of the run's own stream that a path names. It needs no grant either.
func standardStream(path string) (fd int, ok bool) {
	switch path {
	case "/dev/stdin", "/dev/fd/0":
		return stdinFD, true
	case "/dev/stdout", "/dev/fd/1":
		return stdoutFD, true
	case "/dev/stderr", "/dev/fd/2":
		return stderrFD, true
	}
	return 0, false
}

type nullDevice struct{}

func (nullDevice) Read([]byte) (int, error)    { return 0, io.EOF }
func (nullDevice) Write(p []byte) (int, error) { return len(p), nil }
func (nullDevice) Close() error                { return nil }

func (nullDevice) Stat() (fs.FileInfo, error) {
	return deviceInfo(fs.ModeDevice | fs.ModeCharDevice | 0o666), nil
}

// A mode is the second argument of open.
type mode struct {
	access
	flag    int
	binary  bool
	folders bool // A folder may be opened too.
}

func parseMode(t *object.Thread, v object.Value, function string) (m mode, err error) {
	s, err := t.ToText(v, function+"() argument 'mode'")
	if err != nil {
		return m, err
	}
	kinds := 0
	for i, c := range s {
		if !strings.ContainsRune("rwxab+t", c) || strings.ContainsRune(s[:i], c) {
			return m, t.RaiseRepr(object.ValueError, "invalid mode: %s", v)
		}
		if at := strings.IndexRune("rwxa", c); at >= 0 {
			kinds++
			m.access = access{read: c == 'r', write: c != 'r'}
			m.flag = [...]int{0, os.O_CREATE | os.O_TRUNC, os.O_CREATE | os.O_EXCL, os.O_CREATE | os.O_APPEND}[at]
		}
	}
	switch m.binary = strings.Contains(s, "b"); {
	case m.binary && strings.Contains(s, "t"):
		return m, t.Raise(object.ValueError, "can't have text and binary mode at once")
	case kinds > 1:
		return m, t.Raise(object.ValueError, "must have exactly one of create/read/write/append mode")
	case kinds == 0:
		return m, t.Raise(object.ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
	case strings.Contains(s, "+"):
		m.access, m.flag = access{read: true, write: true}, m.flag|os.O_RDWR
	case m.write:
		m.flag |= os.O_WRONLY
	}
	return m, nil
}

// raw returns the mode as a FileIO reports it.
func (m mode) raw() string {
	s := "wb"
	switch {
	case m.flag&os.O_EXCL != 0:
		s = "xb"
	case m.flag&os.O_APPEND != 0:
		s = "ab"
	case m.read:
		s = "rb"
	}
	if m.read && m.write {
		s += "+"
	}
	return s
}

// callOpener returns the descriptor that a script's opener gives for a path.
func callOpener(t *object.Thread, opener, path object.Value, m mode) (object.Value, error) {
	number, err := t.Call(opener, path, object.Int(m.scriptFlags()))
	switch {
	case err != nil:
		return number, err
	case !number.IsInt():
		return number, t.Raise(object.TypeError, "expected integer from opener")
	case number.Sign() < 0:
		return number, t.RaiseRepr(object.ValueError, "opener returned %s", number)
	}
	return number, nil
}

func open(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	m, err := parseMode(t, args[1], "open")
	if err != nil {
		return object.Value{}, err
	}
	buffering, err := t.ToInt(args[2])
	if err != nil {
		return object.Value{}, err
	}
	for i, what := range [...]string{"an encoding", "an errors", "a newline"} {
		if m.binary && args[3+i].Given() {
			return object.Value{}, t.Raise(object.ValueError, "binary mode doesn't take %s argument", what)
		}
	}
	if buffering == 0 && !m.binary {
		return object.Value{}, t.Raise(object.ValueError, "can't have unbuffered text I/O")
	}
	raw := object.New[file](t, fileType)
	if err := raw.open(t, args[0], m, args[6], args[7]); err != nil || buffering == 0 {
		return raw.Value(), err
	}
	b := newBuffered(t, raw, buffering)
	if m.binary {
		return b.Value(), nil
	}
	w := object.New[wrapper](t, wrapperType)
	if err := w.init(t, b.Value(), "open", args[3:6]); err != nil {
		_ = raw.close(t) // Nothing was written.
		return object.Value{}, err
	}
	w.mode, w.lineBuffering = args[1], buffering == 1
	return w.Value(), nil
}

func openCode(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Call(t.FrozenBuiltin("open"), args[0], t.Str("rb"))
}
