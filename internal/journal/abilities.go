package journal

import (
	"io"
	"io/fs"
)

// Abilities are the optional methods of the host's file that a script can tell it has.
type Abilities struct {
	Seek     bool `json:"seek,omitempty"`
	Truncate bool `json:"truncate,omitempty"`
}

// A Truncater is a file that can change its size.
type Truncater interface{ Truncate(size int64) error }

type plainFile interface {
	io.ReadWriteCloser
	Stat() (fs.FileInfo, error)
	Sync() error
	Chmod(fs.FileMode) error
}

// A StandIn takes the place of a file of the host's, and has all the methods that one may.
type StandIn interface {
	plainFile
	io.Seeker
	Truncater
}

// Only returns f without the abilities that the host's file lacks.
func (can Abilities) Only(f StandIn) io.ReadWriteCloser {
	switch {
	case can.Seek && can.Truncate:
		return f
	case can.Seek:
		return struct {
			plainFile
			io.Seeker
		}{f, f}
	case can.Truncate:
		return struct {
			plainFile
			Truncater
		}{f, f}
	}
	return struct{ plainFile }{f}
}
