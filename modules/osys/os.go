// Package osys is Python's os, os.path, stat and errno modules, over what the host grants.
// It is not for importing by hosts.
package osys

import (
	"encoding/binary"
	"io"
	"io/fs"
	mathrand "math/rand/v2"
	"runtime"
	"slices"
	"syscall"

	"github.com/gopy/gopy/internal/errno"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
	"github.com/gopy/gopy/sandbox"
)

var terminalSize = classes.NewRecord("os.terminal_size", 2, "columns", "lines")

// Module describes os.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "os",
		Doc:  "The files and the environment that the host grants.",
		Functions: object.Methods{
			{Name: "__getattr__", Params: "name, /", Func: lateAttr},
			{Name: "access", Params: "path, mode, *, follow_symlinks=True", Func: access},
			{Name: "cpu_count", Func: cpuCount},
			{Name: "device_encoding", Params: "fd", Func: undetermined},
			{Name: "fsdecode", Params: "filename", Func: fsDecode},
			{Name: "fsencode", Params: "filename", Func: fsEncode},
			{Name: "fspath", Params: "path", Func: fsPath},
			{Name: "fstat", Params: "fd", Func: fstat},
			{Name: "get_terminal_size", Params: "fd=1, /", Func: getTerminalSize},
			{Name: "getcwd", Func: getCwd},
			{Name: "getcwdb", Func: getCwdBytes},
			{Name: "getenv", Params: "key, default=None", Func: getEnv},
			{Name: "getpid", Func: getPID},
			{Name: "getrandom", Params: "size, flags=0", Func: getRandom},
			{Name: "isatty", Params: "fd, /", Func: never},
			{Name: "listdir", Params: "path=None", Func: listDir},
			{Name: "lstat", Params: "path", Func: lstat},
			{Name: "major", Params: "device, /", Func: devicePart(majorOf)},
			{Name: "makedev", Params: "major, minor, /", Func: makeDevice},
			{Name: "minor", Params: "device, /", Func: devicePart(minorOf)},
			{Name: "process_cpu_count", Func: cpuCount},
			{Name: "readlink", Params: "path", Func: readLink},
			{Name: "scandir", Params: "path=None", Func: scanDir},
			{Name: "stat", Params: "path, *, follow_symlinks=True", Func: stat},
			{Name: "strerror", Params: "code, /", Func: strError},
			{Name: "times", Func: times},
			{Name: "urandom", Params: "size, /", Func: urandom},
		},
		Classes: []*object.Class{terminalSize.Class(), statResult.Class(), timesResult.Class(), entryClass(), scannerClass(), walkerClass(), environClass()},
		Init:    initOS,
	}
}

// powers is the module os, whose functions depend on the profile.
type powers struct{ module *object.Module }

// Forked implements object.Forker.
func (p *powers) Forked(t *object.Thread) error {
	p.grant(t, t.ForkedFrom.Profile)
	return nil
}

// grant adds the functions that the run's profile has and another has not.
func (p *powers) grant(t *object.Thread, other *sandbox.Profile) {
	var granted object.Methods
	if t.Host.Profile.WalkFiles && !other.WalkFiles {
		granted = append(granted, walkFunction)
	}
	if t.Host.Profile.ChangeFiles && !other.ChangeFiles {
		granted = slices.Concat(granted, changeFunctions(), streams.DescriptorFunctions())
		addOwnership(t, p.module)
	}
	for _, method := range granted {
		f := t.NewFunction(method)
		f.Module = "os"
		p.module.Add(t, f.Name, f.Value())
	}
}

func initOS(t *object.Thread, m *object.Module) error {
	p := object.State[powers](t)
	p.module = m
	p.grant(t, &sandbox.Profile{})
	name, lineEnd := "posix", "\n"
	if addSeparators(t, m); runtime.GOOS == "windows" {
		name, lineEnd = "nt", "\r\n"
	}
	m.Add(t, "name", t.Str(name))
	m.Add(t, "linesep", t.Str(lineEnd))
	m.Add(t, "error", object.OSError.Value())
	m.Add(t, "supports_bytes_environ", object.True)
	streams.AddDescriptorConstants(t, m)
	addConstants(t, m, []constant{
		{"F_OK", 0}, {"X_OK", mayRun}, {"W_OK", mayWrite}, {"R_OK", mayRead},
		{"SEEK_SET", io.SeekStart}, {"SEEK_CUR", io.SeekCurrent}, {"SEEK_END", io.SeekEnd}, {"EX_OK", 0},
		{"GRND_NONBLOCK", randomNoBlock}, {"GRND_RANDOM", randomPool}, {"TMP_MAX", 238328},
	})
	for i, name := range [...]string{
		"EX_USAGE", "EX_DATAERR", "EX_NOINPUT", "EX_NOUSER", "EX_NOHOST", "EX_UNAVAILABLE", "EX_SOFTWARE", "EX_OSERR",
		"EX_OSFILE", "EX_CANTCREAT", "EX_IOERR", "EX_TEMPFAIL", "EX_PROTOCOL", "EX_NOPERM", "EX_CONFIG",
	} {
		m.Add(t, name, object.Int(64+i))
	}
	environ, err := environOf(t)
	if err != nil {
		return err
	}
	m.Add(t, "environ", environ.Value())
	path, err := t.Import("posixpath")
	if err != nil {
		return err
	}
	m.Add(t, "path", path)
	return t.Runtime.(interface{ Modules() *object.Dict }).Modules().SetStr(t, "os.path", path)
}

// addSeparators describes paths as os.path builds them, which Windows accepts too.
func addSeparators(t *object.Thread, m *object.Module) {
	for _, pair := range [...][2]string{
		{"curdir", "."}, {"pardir", ".."}, {"extsep", "."}, {"sep", "/"}, {"pathsep", ":"}, {"devnull", streams.NullDevice},
		{"defpath", "/bin:/usr/bin"},
	} {
		m.Add(t, pair[0], t.Str(pair[1]))
	}
	m.Add(t, "altsep", object.None)
}

// lateAttr spares most scripts the import of abc, on which PathLike and environb rest.
func lateAttr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	switch name {
	case "PathLike":
		return t.ImportFrom("_pathlike", name)
	case "environb", "getenvb", "get_exec_path":
		return t.ImportFrom("_environb", name)
	}
	return object.Value{}, t.Raise(object.AttributeError, "module 'os' has no attribute '%s'", name)
}

func never(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.False, nil }

func getTerminalSize(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, streams.Error(t, syscall.ENOTTY)
}

func fsPath(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return streams.FSPath(t, args[0])
}

func fsEncode(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	path, err := streams.FSPath(t, args[0])
	if err != nil {
		return path, err
	}
	data, err := streams.FSEncode(t, path)
	return t.Bytes(data), err
}

func fsDecode(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	path, err := streams.FSPath(t, args[0])
	if err != nil || path.Str() != nil {
		return path, err
	}
	return t.CallMethod(path, "decode", t.Str("utf-8"), t.Str("surrogateescape"))
}

func workingDir(t *object.Thread) string {
	if moved := object.State[streams.Folder](t).Name; moved != "" {
		return normalize(joinPath(firstDir(t), moved))
	}
	return firstDir(t)
}

func firstDir(t *object.Thread) string {
	if !t.Host.Profile.ShowDir || t.Host.Dir == "" {
		return "/"
	}
	return t.Host.Dir
}

func getCwd(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return t.Str(wtf8.Repair(workingDir(t))), nil
}

func getCwdBytes(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return t.Bytes(workingDir(t)), nil
}

func strError(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	code, err := t.ToInt(args[0])
	return t.Str(errno.Text(code)), err
}

// entropy is the source of urandom in a run that is seeded.
type entropy struct {
	seeded *mathrand.ChaCha8 `heap:"own"`
}

func urandom(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	if err == nil && size < 0 {
		err = t.Raise(object.ValueError, "negative argument not allowed")
	}
	if err == nil {
		err = t.CheckRepeat(size)
	}
	if err == nil {
		err = t.Charge(size)
	}
	if err != nil {
		return object.Value{}, err
	}
	read := func(p []byte) { t.Host.Journal.Entropy("urandom", p) }
	if t.Host.Seeded {
		e := object.State[entropy](t)
		if e.seeded == nil {
			var seed [32]byte
			binary.LittleEndian.PutUint64(seed[:], t.Host.Seed)
			e.seeded = mathrand.NewChaCha8(seed)
		}
		read = func(p []byte) { _, _ = e.seeded.Read(p) } // It cannot fail.
	}
	data := make([]byte, size)
	for piece := range slices.Chunk(data, 1<<16) {
		read(piece)
		if err := t.Spend(len(piece)); err != nil {
			return object.Value{}, err
		}
	}
	return t.AdoptBytes(data), nil
}

// The flags of getrandom, which make no difference to a source that never blocks.
const (
	randomNoBlock = 1 << iota
	randomPool
)

func getRandom(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	flags, err := t.ToInt(args[1])
	if err == nil && (size < 0 || flags&^(randomNoBlock|randomPool) != 0) {
		err = streams.Error(t, syscall.EINVAL)
	}
	if err != nil {
		return object.Value{}, err
	}
	return urandom(t, self, object.Args{object.Int(size)})
}

// The bits of the mode of os.access.
const (
	mayRun = 1 << iota
	mayWrite
	mayRead
)

func access(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	mode, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	path, err := streams.ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	info, err := describe(t, path.Name, args[2] != object.False)
	if err != nil {
		return object.False, t.Poll()
	}
	if mode&mayWrite != 0 && !isWritable(t, path.Name, info) {
		return object.False, t.Poll()
	}
	return object.Bool(mode&mayRun == 0 || info.IsDir() || info.Mode()&0o111 != 0), nil
}

// isWritable asks the host to open the file for writing, which changes nothing.
func isWritable(t *object.Thread, name string, info fs.FileInfo) bool {
	if !t.Host.Profile.ChangeFiles || t.Host.Files.Open == nil {
		return false
	}
	f, err := t.Host.Files.Open(t.Context(), name, syscall.O_WRONLY)
	if err != nil {
		number, _ := errno.Of(err)
		return info.IsDir() && number == errno.Number("EISDIR")
	}
	return f.Close() == nil
}
