package modules

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/modules/python"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/modules/syntax"
	"github.com/gopy/gopy/object"
)

// NotAvailable is how the message of each import that the sandbox refuses goes on.
const NotAvailable = "it is not available in the sandbox"

// NotAllowed ends the message of an import that only the host's list of modules refuses.
const NotAllowed = NotAvailable + ", because the host does not allow it"

// A Loader is the eval.Loader of one run.
type Loader struct {
	// Allowed holds lists of names. A script may import one of our modules only if each
	// list that is not nil names it, a package above it or a module below it.
	Allowed [2][]string
	// Extensions names those that the host has added.
	Extensions []string
}

// Has reports whether one of our modules has that dotted name.
func Has(name string) bool {
	return name == "builtins" || name == "os.path" || Library().Module(name) != nil || python.Has(name)
}

// Has implements eval.Loader.
func (*Loader) Has(name string) bool { return Has(name) }

// Refusal implements eval.Loader.
func (l *Loader) Refusal(name string) string {
	related := func(allowed string) bool {
		return allowed == name || strings.HasPrefix(name, allowed+".") || strings.HasPrefix(allowed, name+".")
	}
	for _, list := range l.Allowed {
		if list != nil && name != "__future__" && !slices.ContainsFunc(list, related) && Has(name) {
			return cmp.Or(Powerless(name), NotAllowed)
		}
	}
	if l.lacks(name) {
		return NotAdded
	}
	return ""
}

// Powerless returns why a standard module, or one below it, cannot do its job in the sandbox, or "".
// Most of these import all the same, for the packages that need only their names, and refuse when used.
func Powerless(name string) string {
	switch name {
	case "subprocess", "multiprocessing", "pty", "signal", "webbrowser":
		return NotAvailable + ", which has no processes"
	case "socket", "ssl", "select", "selectors", "socketserver", "http.client", "http.server", "urllib.request", "smtplib", "ftplib",
		"wsgiref.simple_server":
		return NotAvailable + ", which has no network"
	case "ctypes", "mmap", "posix", "nt", "fcntl", "resource", "termios", "tty":
		return NotAvailable + ", which has no native code or system calls"
	case "bdb", "pdb", "dis", "opcode", "faulthandler", "tracemalloc", "cProfile", "profile", "pstats":
		return NotAvailable + ", which has none of CPython's bytecode or hooks"
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		return Powerless(name[:dot])
	}
	return ""
}

// Missing implements eval.Loader.
func (l *Loader) Missing(name string) string {
	if reason := Powerless(name); reason != "" {
		return reason
	}
	if l.lacks(name) {
		return NotAdded
	}
	if top, _, _ := strings.Cut(name, "."); !slices.Contains(strings.Fields(standardNames), top) {
		return "" // CPython would not have it either, and scripts print its message.
	}
	return NotAvailable
}

// Library implements eval.Loader.
func (*Loader) Library(name string) (*eval.Program, error) { return python.Program(name) }

// Command implements eval.Loader.
func (*Loader) Command(name string) (string, bool) { return python.Command(name) }

// IsPackage implements eval.Loader.
func (*Loader) IsPackage(name string) bool { return python.IsPackage(name) }

// ReadFile implements eval.Loader.
func (*Loader) ReadFile(ctx context.Context, t *object.Thread, path string) (data string, found bool, err error) {
	return streams.ReadFile(ctx, t, path)
}

// Trees implements eval.Loader.
func (*Loader) Trees() eval.Trees { return syntax.Trees{} }

// Clone returns a copy that shares nothing with l.
func (l *Loader) Clone() Loader {
	return Loader{[...][]string{slices.Clone(l.Allowed[0]), slices.Clone(l.Allowed[1])}, slices.Clone(l.Extensions)}
}

// Withholds returns something that other lets a script import and l does not, or "".
func (l *Loader) Withholds(other *Loader) string {
	for _, name := range other.Extensions {
		if !slices.Contains(l.Extensions, name) && other.Refusal(name) == "" {
			return name
		}
	}
	for i, list := range l.Allowed {
		if list == nil || other.Allowed[i] != nil && slices.Equal(list, other.Allowed[i]) {
			continue
		} else if other.Allowed[0] == nil && other.Allowed[1] == nil {
			return "every module"
		}
		for _, name := range slices.Concat(other.Allowed[:]...) {
			if Has(name) && other.allowsWhole(name) && !coversWhole(list, name) {
				return name
			}
		}
	}
	return ""
}

func (l *Loader) allowsWhole(name string) bool {
	return coversWhole(l.Allowed[0], name) && coversWhole(l.Allowed[1], name)
}

// coversWhole reports whether a list allows a module and all below it.
func coversWhole(list []string, name string) bool {
	return list == nil || slices.ContainsFunc(list, func(allowed string) bool { return allowed == name || strings.HasPrefix(name, allowed+".") })
}
