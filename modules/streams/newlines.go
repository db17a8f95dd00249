package streams

import (
	"runtime"
	"strings"

	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/object"
)

// newlines is the newline argument of a text stream, and the endings that it has met.
type newlines struct {
	ending    string // Empty if any of the three ends a line.
	translate bool   // Whether each of them reads as "\n".
	seen      [len(endings)]bool
}

var endings = [...]string{"\r", "\n", "\r\n"}

func parseNewlines(t *object.Thread, v object.Value, what string) (newlines, error) {
	if !v.Given() {
		return newlines{translate: true}, nil
	}
	if v.Str() == nil {
		return newlines{}, t.WrongType(what, "str or None", v)
	}
	switch s := v.Str().String(); s {
	case "", "\r", "\n", "\r\n":
		return newlines{ending: s}, nil
	}
	if what == "newline" { // Only StringIO quotes it.
		return newlines{}, t.RaiseRepr(object.ValueError, "illegal newline value: %s", v)
	}
	return newlines{}, t.Raise(object.ValueError, "illegal newline value: %s", v.Str().String())
}

// written returns what a file gets in place of "\n".
func (n *newlines) written() string {
	switch {
	case n.translate && runtime.GOOS == "windows":
		return "\r\n"
	case n.ending == "":
		return "\n"
	}
	return n.ending
}

// read returns a whole text as the script gets it.
func (n *newlines) read(t *object.Thread, s string) (string, error) {
	if !n.translate || !strings.Contains(s, "\r") {
		return s, nil
	}
	b := t.NewBuilder()
	b.Reserve(len(s))
	for s != "" && b.Err() == nil {
		line, rest, found := strings.Cut(s, "\r")
		if b.Add(line); found && !strings.HasPrefix(rest, "\n") {
			b.AddByte('\n')
		}
		if err := t.Spend(1 + len(line)/64); err != nil {
			return "", err
		}
		s = rest
	}
	return object.StringOf(b.View()), b.Err()
}

// find returns the offset and the length of the first ending in s, or -1. HasReturn may
// be false only if s has no "\r".
func (n *newlines) find(s string, hasReturn bool) (at, length int) {
	switch {
	case len(n.ending) > 1:
		return strings.Index(s, n.ending), len(n.ending)
	case n.ending != "":
		return strings.IndexByte(s, n.ending[0]), 1
	case !hasReturn:
		return strings.IndexByte(s, '\n'), 1
	}
	at = strings.IndexAny(s, "\r\n")
	if at >= 0 && strings.HasPrefix(s[at:], "\r\n") {
		return at, 2
	}
	return at, 1
}

// note records the endings in s.
func (n *newlines) note(s string) {
	if n.ending != "" {
		return
	}
	if !strings.Contains(s, "\r") {
		n.seen[1] = n.seen[1] || strings.Contains(s, "\n")
		return
	}
	both := strings.Count(s, "\r\n")
	for i, count := range [...]int{strings.Count(s, "\r") - both, strings.Count(s, "\n") - both, both} {
		n.seen[i] = n.seen[i] || count > 0
	}
}

// met is the newlines attribute.
func (n *newlines) met(t *object.Thread) object.Value {
	var met []string
	for i, ending := range endings {
		if n.seen[i] {
			met = append(met, ending)
		}
	}
	switch len(met) {
	case 0:
		return object.None
	case 1:
		return t.Str(met[0])
	}
	return t.Strs(met...)
}

// expand replaces each "\n" with ending.
func expand(t *object.Thread, s, ending string) (string, error) {
	if ending == "\n" || !strings.Contains(s, "\n") {
		return s, nil
	}
	if err := t.Charge((len(ending) - 1) * len(s)); err != nil {
		return "", err
	}
	return substr.Replace(t, s, "\n", ending)
}
