// Package sqlite3 links Python's sqlite3 module, and with it SQLite, into the program.
package sqlite3

import (
	"github.com/gopy/gopy"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/sqlite3"
)

// Extension, in gopy.Config.Extensions, lets a script import sqlite3.
const Extension gopy.Extension = "sqlite3"

func init() { modules.Link(string(Extension), sqlite3.Module) }
