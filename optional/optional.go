// Package optional gathers the standard modules that need a dependency which package gopy lacks.
// A host that wants only one imports its package below this one, and links only that.
package optional

import "github.com/gopy/gopy"

// All returns every extension, for gopy.Config.Extensions.
func All() []gopy.Extension {
	return []gopy.Extension{}
}
