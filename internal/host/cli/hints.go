package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/python"
	"github.com/gopy/gopy/sandbox"
)

const (
	strictHint = "the strict profile forbids this; --profile default allows more"
	allowHint  = "to allow it, pass "
	// invalidPath starts the message of an attempt to remove a folder that is itself the grant.
	invalidPath = "[Errno 22] Invalid argument: '"
)

// hint returns advice that gets a script past its error, or "" if no option would.
func (c *Command) hint(o *Options, err error) string {
	if !c.Privileged {
		return ""
	}
	if e, ok := errors.AsType[*gopy.ImportError](err); ok {
		return c.moduleHint(o, e.Module, e.Reason)
	}
	e, ok := errors.AsType[*gopy.Exception](err)
	if !ok {
		if limit, ok := errors.AsType[*gopy.LimitError](err); ok && limit.Limit == gopy.LimitJournal {
			return limitHint(o, limit.Error())
		} else if f := Classify(err); f.Status == ExitLimit {
			return limitHint(o, f.Message)
		}
		return ""
	}
	// The names that tempfile makes are random, so only their folder can be granted.
	temporary := slices.ContainsFunc(e.Frames, func(f gopy.Frame) bool { return f.File == python.FilePrefix+"tempfile.py" })
	switch r := e.Refusal; {
	case r != nil && r.Module != "":
		return c.moduleHint(o, r.Module, e.Message)
	case r != nil && r.From != "":
		return c.moveHint(o, r.From, r.Path)
	case r != nil && r.Write && temporary:
		return c.pathHint(o, filepath.Dir(r.Path), true)
	case r != nil:
		return c.pathHint(o, r.Path, r.Write)
	case temporary && strings.Contains(e.Message, "No usable temporary directory"):
		env := o.Config.Env
		return c.pathHint(o, cmp.Or(env["TMPDIR"], env["TEMP"], env["TMP"], "/tmp"), true)
	case e.Type == "OSError" && strings.HasPrefix(e.Message, invalidPath):
		return c.removalHint(o, strings.TrimSuffix(e.Message[len(invalidPath):], "'"))
	case e.Type == "MemoryError" || e.Type == "OSError" || e.Type == "OverflowError":
		return limitHint(o, e.Message)
	}
	return ""
}

func (o *Options) isStrict() bool { return o.Config.Profile != nil && !o.Config.Profile.ChangeFiles }

// limitOptions gives the option for each limit, by what its message calls it.
var limitOptions = [...]struct{ limit, option string }{
	{"file write", "--max-write"}, {"journal", "--max-journal"}, {"memory", "--max-memory"}, {"output", "--max-output"},
	{"stdin", "--max-stdin"}, {"step", "--max-steps"}, {"time", "--timeout"},
}

func limitHint(o *Options, message string) string {
	for _, l := range limitOptions {
		if strings.HasPrefix(message, l.limit+" limit of ") {
			return "to allow more, pass a higher " + l.option
		}
	}
	if o.Scratch != 0 && strings.Contains(message, "(the quota is ") {
		return "to allow more, pass a higher --scratch=SIZE"
	}
	if o.isStrict() && strings.Contains(message, " limit of ") {
		return strictHint
	}
	return ""
}

func (c *Command) moduleHint(o *Options, name, reason string) string {
	withheld := strings.HasSuffix(reason, modules.NotAllowed)
	switch {
	case withheld && o.isStrict():
		return strictHint
	case withheld:
		return allowHint + "--allow-import " + quote(name)
	case strings.ContainsFunc(name, func(r rune) bool { return r != '.' && !IsNameRune(r) }):
		return ""
	}
	for _, folder := range o.Config.Path {
		folder = cmp.Or(folder, ".")
		base := grant.Join(folder, strings.ReplaceAll(name, ".", "/"))
		for _, path := range [...]string{base + "/__init__.py", base + ".py", base + "/"} {
			if _, err := os.Stat(grant.Join(c.From, path)); err != nil {
				continue
			} else if reaches(o.Grants, folder, false) {
				return c.pathHint(o, path, false) // It is a link that leads out.
			}
			return c.pathHint(o, folder, false)
		}
	}
	if strings.Contains(name, ".") || strings.Contains(reason, modules.NotAvailable+", which") {
		return "" // Its package was found, or it needs what no library can give.
	}
	return quote(name) + " is not available in the sandbox; if it is pure Python, pass --lib with the folder that holds it"
}

// moveHint names the nearest folder that holds both paths, since nothing moves between grants.
func (c *Command) moveHint(o *Options, from, to string) string {
	folder, to := filepath.Dir(grant.Below(o.Config.Dir, from)), grant.Below(o.Config.Dir, to)
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if strings.HasPrefix(to, folder+string(filepath.Separator)) {
			return c.pathHint(o, folder, true)
		}
	}
	return "a move needs both of its paths in one folder that is granted for writing"
}

// removalHint names the folder above a granted one, from which alone that can be removed.
func (c *Command) removalHint(o *Options, path string) string {
	absolute := func(path string) string { return filepath.Clean(grant.Below(o.Config.Dir, path)) }
	path = absolute(path)
	isWorkingDir := path == absolute(".") // Removing "." is invalid whatever is granted.
	if isWorkingDir || !slices.ContainsFunc(o.Grants.Write, func(granted string) bool { return absolute(granted) == path }) {
		return ""
	}
	return c.pathHint(o, filepath.Dir(path), true)
}

// pathHint tries the grants that could allow a path, and names the first that does. Whoever wrote the
// script may read the hint, so it must not tell what exists elsewhere on the host.
func (c *Command) pathHint(o *Options, path string, write bool) string {
	local := filepath.IsLocal(path)
	switch {
	case write && o.isStrict():
		return strictHint
	case path == "":
		return ""
	case (local || reaches(o.Grants, path, false) || strings.HasPrefix(filepath.Clean(path), "/dev/")) && c.isSpecial(path):
		return quote(path) + " cannot be granted: it is neither a regular file nor a folder"
	}
	named, granted := path, reaches(o.Grants, path, write)
	for write && (local || granted) && c.isMissing(filepath.Dir(named)) { // The script may be making the folders above it.
		named = filepath.Dir(named)
	}
	if granted && reaches(o.Grants, named, write) {
		return ""
	}
	candidates := [][]string{{named}}
	if real := resolve(grant.Join(o.Config.Dir, named)); real != "" && (local || reaches(o.Grants, filepath.Dir(named), false)) {
		candidates = append(candidates, []string{real}, []string{named, real})
	}
	for _, paths := range candidates {
		wider, option := o.Grants, "--allow-read "
		if write {
			wider.Write, option = slices.Concat(wider.Write, paths), "--allow-write "
		} else {
			wider.Read = slices.Concat(wider.Read, paths)
		}
		if reaches(wider, path, write) {
			words := make([]string, len(paths))
			for i, path := range paths {
				words[i] = option + quote(path)
			}
			return allowHint + strings.Join(words, " ")
		}
	}
	return ""
}

func (c *Command) isSpecial(path string) bool {
	info, err := os.Stat(grant.Join(c.From, path))
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

func (c *Command) isMissing(path string) bool {
	_, err := os.Stat(grant.Join(c.From, path))
	return errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path)
}

// resolve returns a path without its links, or "". Its last name need not exist.
func resolve(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	folder, name := filepath.Split(path)
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		return filepath.Join(real, name)
	}
	return ""
}

// reaches reports whether grants let a script at a path, whether or not it exists. It changes nothing.
func reaches(grants sandbox.AllowedPaths, path string, write bool) bool {
	if write {
		grants.Read = nil
	}
	stat := grants.Files().Stat
	if stat == nil {
		return false
	}
	_, err := stat(context.Background(), path)
	_, system := errors.AsType[syscall.Errno](err)
	return system || !errors.Is(err, fs.ErrPermission)
}

// quote makes a script's text one word for a shell, and harmless to a terminal.
func quote(text string) string {
	escaped := strconv.Quote(text)
	escaped = strings.ReplaceAll(escaped[1:len(escaped)-1], `\"`, `"`)
	switch {
	case escaped != strings.ReplaceAll(text, `\`, `\\`):
		return "$'" + strings.ReplaceAll(escaped, "'", `\'`) + "'"
	case text == "" || strings.ContainsAny(text, " !\"#$&'()*;<>?[\\]^`{|}~"):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return text
}
