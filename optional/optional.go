// Package optional gathers the standard modules that need a dependency which package gopy lacks.
// A host that wants only one imports its package below this one, and links only that.
package optional

import (
	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional/sqlite3"
)

// All returns every extension, for gopy.Config.Extensions.
func All() []gopy.Extension {
	return []gopy.Extension{sqlite3.Extension}
}
