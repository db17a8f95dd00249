package re

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

// flagNames are the names that re gets from re._flags when one of them is first used, so that
// a script which uses none does not wait for enum to load.
const flagNames = "A ASCII DEBUG DOTALL I IGNORECASE L LOCALE M MULTILINE NOFLAG RegexFlag S U UNICODE VERBOSE X"

func reGetAttr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.ToText(args[0], "attribute name")
	if err != nil {
		return object.Value{}, err
	}
	if !slices.Contains(strings.Fields(flagNames), name) {
		return object.Value{}, t.RaiseRepr(object.AttributeError, "module 're' has no attribute %s", args[0])
	}
	class, err := t.ImportFrom("re._flags", "RegexFlag")
	if err != nil || name == "RegexFlag" {
		return class, err
	}
	return t.GetAttr(class, name)
}

func reDir(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	names, err := t.ImportFrom("re", "__dict__")
	if err == nil {
		_, err = t.Import("re._flags")
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(object.ListType.Value(), names)
}

// spell joins the names of flags, and then their unknown bits.
func spell(bits regex.Flags) string {
	var names []string
	for _, f := range [...]struct {
		name string
		bit  regex.Flags
	}{
		{"IGNORECASE", regex.IgnoreCase}, {"LOCALE", regex.Locale}, {"MULTILINE", regex.Multiline}, {"DOTALL", regex.DotAll},
		{"UNICODE", regex.Unicode}, {"VERBOSE", regex.Verbose}, {"DEBUG", regex.Debug}, {"ASCII", regex.ASCII},
	} {
		if bits&f.bit != 0 {
			names, bits = append(names, "re."+f.name), bits&^f.bit
		}
	}
	if bits != 0 {
		names = append(names, fmt.Sprintf("%#x", int(bits)))
	}
	return strings.Join(names, "|")
}
