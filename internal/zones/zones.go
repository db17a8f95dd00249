// Package zones holds the IANA time zone database, which is in the public domain, as Go
// compiles it. Package time cannot be used for this: it tries the machine's files first.
package zones

import (
	"archive/zip"
	_ "embed" // For the database.
	"io/fs"
	"strings"
	"sync"
	"time"
)

//go:generate cp $GOROOT/lib/time/zoneinfo.zip .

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

// Names returns the name of every zone.
func Names() (names []string) {
	for _, f := range database().File {
		names = append(names, f.Name)
	}
	return names
}
