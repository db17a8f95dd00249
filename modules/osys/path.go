package osys

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/fileid"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// PathModule describes posixpath, which is os.path.
func PathModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "posixpath",
		Doc:  "Operations on paths.",
		Functions: object.Methods{
			{Name: "abspath", Params: "path", Func: onPath(absPath)},
			{Name: "basename", Params: "p", Func: onText(baseName)},
			{Name: "commonpath", Params: "paths", Func: commonPath},
			{Name: "commonprefix", Params: "m", Func: commonPrefix},
			{Name: "dirname", Params: "p", Func: onText(dirName)},
			{Name: "exists", Params: "path", Func: fileIs(true, anyKind)},
			{Name: "expanduser", Params: "path", Func: onPath(expandUser)},
			{Name: "expandvars", Params: "path", Func: onPath(expandVars)},
			{Name: "getatime", Params: "filename", Func: getTime},
			{Name: "getctime", Params: "filename", Func: getTime},
			{Name: "getmtime", Params: "filename", Func: getTime},
			{Name: "getsize", Params: "filename", Func: getSize},
			{Name: "isabs", Params: "s", Func: isAbs},
			{Name: "isdevdrive", Params: "path", Func: never},
			{Name: "isdir", Params: "s", Func: fileIs(true, fs.FileMode.IsDir)},
			{Name: "isfile", Params: "path", Func: fileIs(true, fs.FileMode.IsRegular)},
			{Name: "isjunction", Params: "path", Func: never},
			{Name: "islink", Params: "path", Func: fileIs(false, isLink)},
			{Name: "ismount", Params: "path", Func: isRoot},
			{Name: "join", Params: "a, *p", Func: join},
			{Name: "lexists", Params: "path", Func: fileIs(false, anyKind)},
			{Name: "normcase", Params: "s", Func: fsPath},
			{Name: "normpath", Params: "path", Func: onText(normalize)},
			{Name: "realpath", Params: "filename, *, strict=False", Func: realPath},
			{Name: "relpath", Params: "path, start=None", Func: relPath},
			{Name: "samefile", Params: "f1, f2", Func: sameFile},
			{Name: "sameopenfile", Params: "fp1, fp2", Func: sameOpenFile},
			{Name: "samestat", Params: "s1, s2", Func: sameStat},
			{Name: "split", Params: "p", Func: splitting(func(s string) []string { head, tail := splitPath(s); return []string{head, tail} })},
			{Name: "splitdrive", Params: "p", Func: splitting(func(s string) []string { return []string{"", s} })},
			{Name: "splitext", Params: "p", Func: splitting(splitExt)},
			{Name: "splitroot", Params: "p", Func: splitting(func(s string) []string { return []string{"", rootOf(s), s[len(rootOf(s)):]} })},
		},
		Classes: []*object.Class{allowMissingClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			addSeparators(t, m)
			m.Add(t, "ALLOW_MISSING", object.New[allowMissing](t, allowMissingType).Value())
			m.Add(t, "supports_unicode_filenames", object.False)
			return nil
		},
	}
}

// A spelling is the text of a str or of a bytes that is a path.
type spelling struct {
	text    string
	isBytes bool
}

// partBytes allows for the list of a path's parts and for a result, for each byte of it.
const partBytes = 12

// maxSpelling is far longer than any system's paths, and short enough for package path, which cannot be stopped.
const maxSpelling = 1 << 20

func spell(t *object.Thread, v object.Value) (p spelling, err error) {
	if v, err = streams.FSPath(t, v); err != nil {
		return p, err
	}
	if p.isBytes = v.Bytes() != nil; p.isBytes {
		p.text = v.Bytes().String()
	} else {
		p.text = v.Str().String()
	}
	if len(p.text) > maxSpelling {
		return p, t.Raise(object.ValueError, "a path exceeds the limit of %d bytes", maxSpelling)
	}
	return p, t.Charge(partBytes * len(p.text))
}

// spellAll converts paths that must be all strs or all bytes.
func spellAll(t *object.Thread, values []object.Value) ([]spelling, error) {
	if err := t.Charge(2 * object.ValueBytes * len(values)); err != nil {
		return nil, err
	}
	all := make([]spelling, len(values))
	for i, v := range values {
		var err error
		if all[i], err = spell(t, v); err != nil {
			return nil, err
		}
		if all[i].isBytes != all[0].isBytes {
			return nil, t.Raise(object.TypeError, "Can't mix strings and bytes in path components")
		}
	}
	return all, nil
}

// value returns a copy of text as the same type as the path.
func (p spelling) value(t *object.Thread, text string) object.Value {
	if p.isBytes {
		return t.Bytes(text)
	}
	return t.Str(text)
}

// fromHost spells a name of the host's like the path.
func (p spelling) fromHost(name string) string {
	if p.isBytes {
		return name
	}
	return wtf8.Repair(name)
}

func onPath(f func(*object.Thread, spelling) (string, error)) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		p, err := spell(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		result, err := f(t, p)
		return p.value(t, result), err
	}
}

func onText(f func(string) string) object.Func {
	return onPath(func(_ *object.Thread, p spelling) (string, error) { return f(p.text), nil })
}

func splitting(split func(string) []string) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		p, err := spell(t, args[0])
		var values []object.Value
		for _, part := range split(p.text) {
			values = append(values, p.value(t, part))
		}
		return t.Tuple(values...), err
	}
}

func splitPath(s string) (head, tail string) {
	head, tail = path.Split(s)
	if trimmed := strings.TrimRight(head, "/"); trimmed != "" {
		head = trimmed
	}
	return head, tail
}

func baseName(s string) string { return s[strings.LastIndexByte(s, '/')+1:] }

func dirName(s string) string {
	head, _ := splitPath(s)
	return head
}

func splitExt(s string) []string {
	ext := path.Ext(strings.TrimLeft(baseName(s), "."))
	return []string{s[:len(s)-len(ext)], ext}
}

// rootOf keeps exactly two leading slashes, to which POSIX allows a meaning.
func rootOf(s string) string {
	slashes := len(s) - len(strings.TrimLeft(s, "/"))
	if slashes > 2 {
		return "/"
	}
	return s[:slashes]
}

func normalize(s string) string {
	if rootOf(s) == "//" {
		return "/" + path.Clean(s)
	}
	return path.Clean(s)
}

func joinPath(a, b string) string {
	switch {
	case path.IsAbs(b) || a == "":
		return b
	case strings.HasSuffix(a, "/"):
		return a + b
	}
	return a + "/" + b
}

func join(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for _, v := range args[1:] {
		if v.Str() == nil && v.Bytes() == nil && !v.Type().Lookup(t, "__fspath__").Given() {
			return object.Value{}, t.Raise(object.TypeError, "join() argument must be str, bytes, or os.PathLike object, not '%s'", v.Type().Name)
		}
	}
	parts, err := spellAll(t, args)
	if err != nil {
		return object.Value{}, err
	}
	var joined []byte
	for _, part := range parts {
		if path.IsAbs(part.text) {
			joined = joined[:0]
		} else if len(joined) > 0 && joined[len(joined)-1] != '/' {
			joined = append(joined, '/')
		}
		joined = append(joined, part.text...)
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return parts[0].value(t, object.StringOf(joined)), nil
}

func isAbs(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p, err := spell(t, args[0])
	return object.Bool(path.IsAbs(p.text)), err
}

// isRoot is ismount: the grants show no other mount points.
func isRoot(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p, err := spell(t, args[0])
	return object.Bool(p.absolute(t) == "/"), err
}

func (p spelling) absolute(t *object.Thread) string {
	return normalize(joinPath(p.fromHost(workingDir(t)), p.text))
}

func absPath(t *object.Thread, p spelling) (string, error) { return p.absolute(t), nil }

func partsOf(s string) []string {
	return slices.DeleteFunc(strings.Split(s, "/"), func(part string) bool { return part == "" || part == "." })
}

func sharedLength(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func relPath(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].IsNone() {
		args = args[:1]
	}
	paths, err := spellAll(t, args)
	if err != nil {
		return object.Value{}, err
	}
	if paths[0].text == "" {
		return object.Value{}, t.Raise(object.ValueError, "no path specified")
	}
	paths = append(paths, spelling{isBytes: paths[0].isBytes})
	target, start := partsOf(paths[0].absolute(t)), partsOf(paths[1].absolute(t))
	shared := sharedLength(target, start)
	return paths[0].value(t, path.Clean(strings.Repeat("../", len(start)-shared)+strings.Join(target[shared:], "/"))), nil
}

func commonPath(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	values, err := t.Items(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if len(values) == 0 {
		return object.Value{}, t.Raise(object.ValueError, "commonpath() arg is an empty sequence")
	}
	paths, err := spellAll(t, values)
	if err != nil {
		return object.Value{}, err
	}
	common, root := partsOf(paths[0].text), ""
	if path.IsAbs(paths[0].text) {
		root = "/"
	}
	for _, p := range paths {
		if path.IsAbs(p.text) != (root != "") {
			return object.Value{}, t.Raise(object.ValueError, "Can't mix absolute and relative paths")
		}
		common = common[:sharedLength(common, partsOf(p.text))]
		if err := t.Spend(1 + len(p.text)/8); err != nil {
			return object.Value{}, err
		}
	}
	return paths[0].value(t, root+strings.Join(common, "/")), nil
}

// commonPrefix works item by item, on lists and tuples of parts as well as on paths.
func commonPrefix(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	values, err := t.Items(args[0])
	if err != nil || len(values) == 0 {
		return object.EmptyStr, err
	}
	var first object.Value
	var shared []object.Value
	for i, v := range values {
		if v.List() == nil && v.Tuple() == nil {
			if v, err = streams.FSPath(t, v); err != nil {
				return v, err
			}
		}
		items, err := t.Items(v)
		if err != nil {
			return v, err
		}
		if i == 0 {
			first, shared = v, items
		}
		shared = shared[:min(len(shared), len(items))]
		for n := 0; n < len(shared); n++ {
			if same, err := t.Equal(shared[n], items[n]); err != nil {
				return v, err
			} else if !same {
				shared = shared[:n]
			}
		}
	}
	return t.GetItem(first, t.NewSlice(object.None, object.Int(len(shared)), object.None))
}

// noHome is the home of a run without HOME, as it is of Unix's user nobody. Packages ask for one as they are imported.
const noHome = "/nonexistent"

func expandUser(t *object.Thread, p spelling) (string, error) {
	if p.text != "~" && !strings.HasPrefix(p.text, "~/") {
		return p.text, nil
	}
	home, err := variable(t, "HOME")
	if err != nil {
		return "", err
	}
	folder := noHome
	if home.Present() && home.Str() != nil {
		folder = home.Str().String()
	}
	if expanded := strings.TrimRight(folder, "/") + p.text[1:]; expanded != "" {
		return expanded, nil
	}
	return "/", nil
}

func expandVars(t *object.Thread, p spelling) (string, error) {
	b := t.NewBuilder()
	for rest := p.text; b.Err() == nil; {
		before, after, found := strings.Cut(rest, "$")
		if b.Add(before); !found {
			break
		}
		name := after[:len(after)-len(strings.TrimLeftFunc(after, isWord))]
		end := len(name)
		if strings.HasPrefix(after, "{") {
			if end = strings.IndexByte(after, '}') + 1; end > 0 {
				name = after[1 : end-1]
			} else if err := t.SpendBytes(len(after)); err != nil {
				return "", err
			}
		}
		value, err := variable(t, name)
		if err != nil {
			return "", err
		}
		if rest = after[end:]; value.Present() && value.Str() != nil {
			b.Add(value.Str().String())
		} else {
			b.Add("$" + after[:end])
		}
	}
	return object.StringOf(b.View()), b.Err()
}

func isWord(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// allowMissing is the value of realpath's strict that tolerates only files that do not exist.
type allowMissing struct{ object.Native }

var allowMissingType = object.NewType("genericpath.ALLOW_MISSING", 0, object.ObjectType)

func allowMissingClass() *object.Class {
	return &object.Class{
		Type: allowMissingType,
		Methods: object.Methods{
			{Name: "__reduce__", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.Str("ALLOW_MISSING"), nil
			}},
			{Name: "__repr__", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.Str("os.path.ALLOW_MISSING"), nil
			}},
		},
		Hidden: true,
	}
}

// realPath follows the links that the grants show.
func realPath(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	strict, err := t.Truth(args[1])
	if err == nil && strict {
		_, err = describeArgument(t, args[0], true)
	}
	if err != nil && (args[1].Type() != allowMissingType || !object.IsRaised(err, object.FileNotFoundError)) {
		return object.Value{}, err
	}
	given, err := streams.ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	resolved, err := resolve(t, given.Name)
	if err != nil {
		return object.Value{}, err
	}
	return nameLike(t, given.Given, resolved), nil
}

// resolve returns the absolute form of a name that is ready for the host, without the links that the grants show.
func resolve(t *object.Thread, name string) (string, error) {
	resolved, left := "/", partsOf(joinPath(firstDir(t), name))
	for links := 0; len(left) > 0; {
		next := path.Join(resolved, left[0])
		left = left[1:]
		target, err := linkTarget(t, next)
		if err := t.Poll(); err != nil {
			return "", err
		}
		if err != nil || links == maxLinks {
			resolved = next
			continue
		}
		if links, left = links+1, append(partsOf(target), left...); path.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved, nil
}

// probe describes a file, or returns nil if there is none that the script may see.
func probe(t *object.Thread, v object.Value, follow bool) (fs.FileInfo, error) {
	if v.IsInt() && !follow {
		return nil, nil
	}
	info, err := describeArgument(t, v, follow)
	if object.IsRaised(err, object.OSError) || object.IsRaised(err, object.ValueError) {
		return nil, nil
	}
	return info, err
}

func anyKind(fs.FileMode) bool     { return true }
func isLink(mode fs.FileMode) bool { return mode&fs.ModeSymlink != 0 }

func fileIs(follow bool, test func(fs.FileMode) bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		info, err := probe(t, args[0], follow)
		return object.Bool(info != nil && test(info.Mode())), err
	}
}

func getTime(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	info, err := describeArgument(t, args[0], true)
	if err != nil {
		return object.Value{}, err
	}
	return seconds(info), nil
}

func getSize(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	info, err := describeArgument(t, args[0], true)
	if err != nil {
		return object.Value{}, err
	}
	return object.Int(info.Size()), nil
}

func sameFile(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	var infos [2]fs.FileInfo
	var names [2]string
	for i, v := range args {
		p, err := spell(t, v)
		if err == nil {
			infos[i], err = describeArgument(t, v, true)
		}
		if err != nil {
			return object.Value{}, err
		}
		names[i] = p.absolute(t)
	}
	return object.Bool(names[0] == names[1] || fileid.Same(infos[0], infos[1])), nil
}
