package osys

import (
	"io/fs"
	"strings"

	"github.com/gopy/gopy/internal/errno"
	"github.com/gopy/gopy/internal/fileid"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

var statResult = classes.NewRecord("os.stat_result", 10,
	"st_mode", "st_ino", "st_dev", "st_nlink", "st_uid", "st_gid", "st_size", "", "", "",
	"st_atime", "st_mtime", "st_ctime", "st_atime_ns", "st_mtime_ns", "st_ctime_ns")

// The kinds of file, in st_mode.
const (
	kindMask  = 0o170000
	kindFIFO  = 0o010000
	kindChar  = 0o020000
	kindDir   = 0o040000
	kindBlock = 0o060000
	kindFile  = 0o100000
	kindLink  = 0o120000
	kindSock  = 0o140000
)

// describe asks the host about a file. Its errors are the host's.
func describe(t *object.Thread, name string, follow bool) (fs.FileInfo, error) {
	files := &t.Host.Files
	switch {
	case !follow && files.Lstat != nil:
		return files.Lstat(t.Context(), name)
	case files.Stat != nil:
		return files.Stat(t.Context(), name)
	}
	return nil, fs.ErrPermission
}

func describeArgument(t *object.Thread, v object.Value, follow bool) (fs.FileInfo, error) {
	if v.IsInt() && follow {
		return streams.DescribeNumber(t, v)
	}
	path, err := streams.ToPath(t, v)
	if err != nil {
		return nil, err
	}
	info, err := describe(t, path.Name, follow)
	if err != nil {
		return nil, streams.AccessError(t, err, false, path)
	}
	return info, t.Poll()
}

func modeBits(mode fs.FileMode) int {
	kind := kindFile
	switch {
	case mode.IsDir():
		kind = kindDir
	case mode&fs.ModeSymlink != 0:
		kind = kindLink
	case mode&fs.ModeNamedPipe != 0:
		kind = kindFIFO
	case mode&fs.ModeSocket != 0:
		kind = kindSock
	case mode&fs.ModeCharDevice != 0:
		kind = kindChar
	case mode&fs.ModeDevice != 0:
		kind = kindBlock
	}
	return kind | int(mode.Perm())
}

func seconds(info fs.FileInfo) object.Value {
	return object.Float(float64(info.ModTime().Unix()) + float64(float64(info.ModTime().Nanosecond())*1e-9))
}

// statOf shows what fs.FileInfo knows: all three times are that of the last change.
func statOf(t *object.Thread, v object.Value, follow bool) (object.Value, error) {
	info, err := describeArgument(t, v, follow)
	if err != nil {
		return object.Value{}, err
	}
	id := fileid.Of(info)
	whole, exact, nanos := object.Int(info.ModTime().Unix()), seconds(info), object.Int(info.ModTime().UnixNano())
	return statResult.New(t, object.Int(modeBits(info.Mode())), t.Uint64(id.Inode), t.Uint64(id.Device), t.Uint64(id.Links),
		object.Int(0), object.Int(0), object.Int(info.Size()), whole, whole, whole, exact, exact, exact, nanos, nanos, nanos), nil
}

func stat(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	follow, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	return statOf(t, args[0], follow)
}

func fstat(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	number, err := t.Index(args[0])
	if err != nil {
		return number, err
	}
	return statOf(t, number, true)
}

func sameOpenFile(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	var results [2]object.Value
	for i := range results {
		if results[i], err = fstat(t, self, args[i:]); err != nil {
			return object.Value{}, err
		}
		t.Push(results[i])
	}
	if args[0] == args[1] {
		return object.True, nil
	}
	return sameStat(t, self, results[:])
}

func lstat(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return statOf(t, args[0], false)
}

func linkTarget(t *object.Thread, name string) (string, error) {
	if t.Host.Files.ReadLink == nil {
		return "", fs.ErrPermission
	}
	return t.Host.Files.ReadLink(t.Context(), name)
}

func readLink(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	path, err := streams.ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	target, err := linkTarget(t, path.Name)
	if err != nil {
		return object.Value{}, streams.AccessError(t, err, false, path)
	}
	return nameLike(t, path.Given, target), nil
}

type constant struct {
	name  string
	value int64
}

func addConstants(t *object.Thread, m *object.Module, constants []constant) {
	for _, c := range constants {
		m.Add(t, c.name, object.Int(c.value))
	}
}

// StatModule describes stat.
func StatModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "stat",
		Doc:  "The meaning of what os.stat returns.",
		Functions: object.Methods{
			onMode("S_IFMT", func(_ *object.Thread, mode int) object.Value { return object.Int(mode & kindMask) }),
			onMode("S_IMODE", func(_ *object.Thread, mode int) object.Value { return object.Int(mode & 0o7777) }),
			isKind("S_ISBLK", kindBlock), isKind("S_ISCHR", kindChar), isKind("S_ISDIR", kindDir), isKind("S_ISFIFO", kindFIFO),
			isKind("S_ISLNK", kindLink), isKind("S_ISREG", kindFile), isKind("S_ISSOCK", kindSock),
			onMode("S_ISDOOR", foreignKind), onMode("S_ISPORT", foreignKind), onMode("S_ISWHT", foreignKind),
			onMode("filemode", fileMode),
		},
		Init: func(t *object.Thread, m *object.Module) error {
			addConstants(t, m, []constant{
				{"S_IFBLK", kindBlock}, {"S_IFCHR", kindChar}, {"S_IFDIR", kindDir}, {"S_IFIFO", kindFIFO}, {"S_IFLNK", kindLink},
				{"S_IFREG", kindFile}, {"S_IFSOCK", kindSock}, {"S_ISUID", 0o4000}, {"S_ISGID", 0o2000}, {"S_ISVTX", 0o1000},
				{"S_IREAD", 0o400}, {"S_IWRITE", 0o200}, {"S_IEXEC", 0o100}, {"S_ENFMT", 0o2000},
				{"S_IFDOOR", 0}, {"S_IFPORT", 0}, {"S_IFWHT", 0},
				{"UF_SETTABLE", 0xffff}, {"UF_NODUMP", 0x1}, {"UF_IMMUTABLE", 0x2},
				{"UF_APPEND", 0x4}, {"UF_OPAQUE", 0x8}, {"UF_NOUNLINK", 0x10},
				{"UF_COMPRESSED", 0x20}, {"UF_TRACKED", 0x40}, {"UF_DATAVAULT", 0x80},
				{"UF_HIDDEN", 0x8000}, {"SF_SETTABLE", 0xffff0000}, {"SF_ARCHIVED", 0x10000},
				{"SF_IMMUTABLE", 0x20000}, {"SF_APPEND", 0x40000}, {"SF_RESTRICTED", 0x80000},
				{"SF_NOUNLINK", 0x100000}, {"SF_SNAPSHOT", 0x200000}, {"SF_FIRMLINK", 0x800000},
				{"SF_DATALESS", 0x40000000}, {"FILE_ATTRIBUTE_ARCHIVE", 0x20}, {"FILE_ATTRIBUTE_COMPRESSED", 0x800},
				{"FILE_ATTRIBUTE_DEVICE", 0x40}, {"FILE_ATTRIBUTE_DIRECTORY", 0x10}, {"FILE_ATTRIBUTE_ENCRYPTED", 0x4000},
				{"FILE_ATTRIBUTE_HIDDEN", 0x2}, {"FILE_ATTRIBUTE_INTEGRITY_STREAM", 0x8000}, {"FILE_ATTRIBUTE_NORMAL", 0x80},
				{"FILE_ATTRIBUTE_NOT_CONTENT_INDEXED", 0x2000}, {"FILE_ATTRIBUTE_NO_SCRUB_DATA", 0x20000}, {"FILE_ATTRIBUTE_OFFLINE", 0x1000},
				{"FILE_ATTRIBUTE_READONLY", 0x1}, {"FILE_ATTRIBUTE_REPARSE_POINT", 0x400}, {"FILE_ATTRIBUTE_SPARSE_FILE", 0x200},
				{"FILE_ATTRIBUTE_SYSTEM", 0x4}, {"FILE_ATTRIBUTE_TEMPORARY", 0x100}, {"FILE_ATTRIBUTE_VIRTUAL", 0x10000},
			})
			for i, who := range [...]string{"OTH", "GRP", "USR"} {
				shift := 3 * i
				addConstants(t, m, []constant{
					{"S_IR" + who, mayRead << shift}, {"S_IW" + who, mayWrite << shift}, {"S_IX" + who, mayRun << shift}, {"S_IRWX" + who[:1], 7 << shift},
				})
			}
			for i, item := range strings.Fields("MODE INO DEV NLINK UID GID SIZE ATIME MTIME CTIME") {
				m.Add(t, "ST_"+item, object.Int(i))
			}
			return nil
		},
	}
}

func onMode(name string, f func(t *object.Thread, mode int) object.Value) object.Method {
	return object.Method{Name: name, Params: "mode, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if !args[0].IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "an integer is required")
		}
		mode, err := t.ToInt(args[0])
		if err == nil && mode < 0 {
			err = t.Raise(object.OverflowError, "can't convert negative value to unsigned int")
		}
		return f(t, mode), err
	}}
}

func isKind(name string, kind int) object.Method {
	return onMode(name, func(_ *object.Thread, mode int) object.Value { return object.Bool(mode&kindMask == kind) })
}

// foreignKind tests for a kind of file that only Solaris or BSD has.
func foreignKind(*object.Thread, int) object.Value { return object.False }

// sameStat refuses files that have no inode, which would all seem to be one.
func sameStat(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for _, field := range [...]string{"st_ino", "st_dev"} {
		a, err := t.GetAttr(args[0], field)
		if err != nil {
			return object.Value{}, err
		}
		b, err := t.GetAttr(args[1], field)
		if err != nil {
			return object.Value{}, err
		}
		if same, err := t.Equal(a, b); !same || err != nil {
			return object.False, err
		}
		if field == "st_ino" && a == object.Int(0) {
			return object.Value{}, t.Raise(object.OSError, "these files have no inode numbers; use samefile()")
		}
	}
	return object.True, nil
}

func fileMode(t *object.Thread, mode int) object.Value {
	text := []byte(fs.FileMode(mode & 0o777).String())
	text[0] = "?pc?d?b?-?l?s???"[mode&kindMask>>12]
	for i, letters := range [...]string{"Ss", "Ss", "Tt"} {
		if mode&(0o4000>>i) != 0 {
			text[3*i+3] = letters[mode>>(6-3*i)&1]
		}
	}
	return t.CopyStr(text)
}

// ErrnoModule describes errno.
func ErrnoModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "errno",
		Doc:  "The numbers of errors, which are Linux's on every host.",
		Init: func(t *object.Thread, m *object.Module) error {
			names := t.NewDict()
			m.Add(t, "errorcode", names.Value())
			for number, e := range errno.Table {
				if e.Name == "" {
					continue
				}
				m.Add(t, e.Name, object.Int(number))
				if err := names.Set(t, object.Int(number), t.Str(e.Name)); err != nil {
					return err
				}
			}
			for _, alias := range [...][2]string{{"EWOULDBLOCK", "EAGAIN"}, {"EOPNOTSUPP", "ENOTSUP"}, {"EDEADLK", "EDEADLOCK"}} {
				m.Add(t, alias[0], object.Int(errno.Number(alias[1])))
			}
			return nil
		},
	}
}
