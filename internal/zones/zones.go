// Package zones holds the IANA time zone database, which is in the public domain.
// Package time cannot be used for this: it tries the machine's files first.
package zones

import (
	"archive/zip"
	_ "embed" // For the database.
	"io/fs"
	"strings"
	"sync"
	"time"
)

// TZDIR is a folder of zones from "zic -b slim", with its tzdata.zi, such as conda-forge's tzdata has.
//go:generate python3.13 generate.py $TZDIR

//go:embed zoneinfo.zip
var compiled string

var database = sync.OnceValue(func() *zip.Reader {
	r, err := zip.NewReader(strings.NewReader(compiled), int64(len(compiled)))
	if err != nil {
		panic(err)
	}
	return r
})

// Load returns the zone with a name such as "Europe/Paris".
func Load(name string) (*time.Location, error) {
	data, err := fs.ReadFile(database(), name)
	if err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData(name, data)
}

// Release returns the name of the database's release, such as "2020a".
func Release() string { return database().Comment }

// Names returns the name of every zone.
func Names() (names []string) {
	for _, f := range database().File {
		names = append(names, f.Name)
	}
	return names
}
