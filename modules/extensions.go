package modules

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// NotAdded ends the message of an import of an extension that the host has left out.
const NotAdded = NotAvailable + ", because the host has not added its extension"

// extensions lists the standard modules that need a dependency which the library lacks. Each rests on a
// Go module of the same name with an underscore, which a package under optional links.
var extensions = [...]string{"sqlite3"}

// Link adds the Go module of an extension to the process. A run has it only if its Loader lists it.
func Link(extension string, describe func() *object.ModuleDef) {
	Library().Add(object.Listing{Name: "_" + extension, Describe: describe})
}

// IsLinked reports whether there is such an extension, and Link has been called for it.
func IsLinked(extension string) bool {
	return slices.Contains(extensions[:], extension) && Library().Lists("_"+extension)
}

// lacks reports whether a module belongs to an extension that the run does not have.
func (l *Loader) lacks(name string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(name, "_"), ".")
	return slices.Contains(extensions[:], top) && !slices.Contains(l.Extensions, top)
}

// Definition implements eval.Loader.
func (l *Loader) Definition(name string) *object.ModuleDef {
	if l.lacks(name) {
		return nil
	}
	return Library().Module(name)
}
