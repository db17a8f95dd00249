package journal

import (
	"io/fs"
	"time"

	"github.com/gopy/gopy/internal/fileid"
)

// An Info is an fs.FileInfo that can be stored.
type Info struct {
	Base    Text        `json:"name"`
	Bits    fs.FileMode `json:"mode,omitempty"`
	Length  Int         `json:"size,omitempty"`
	Seconds Int         `json:"modified,omitempty"`
	Nanos   int         `json:"nanos,omitempty"`
	fileid.ID
}

func (i *Info) Name() string       { return string(i.Base) }
func (i *Info) Size() int64        { return int64(i.Length) }
func (i *Info) Mode() fs.FileMode  { return i.Bits }
func (i *Info) ModTime() time.Time { return time.Unix(int64(i.Seconds), int64(i.Nanos)) }
func (i *Info) IsDir() bool        { return i.Bits.IsDir() }
func (i *Info) Sys() any           { return i.ID }

// InfoOf copies a description. The caller gives a file in memory its Node.
func InfoOf(described fs.FileInfo) Info {
	modified := described.ModTime()
	return Info{Text(described.Name()), described.Mode(), Int(described.Size()), Int(modified.Unix()), modified.Nanosecond(), fileid.Of(described)}
}

// InfosOf copies a listing.
func InfosOf(entries []fs.DirEntry) []Info {
	children := make([]Info, len(entries))
	for i, entry := range entries {
		children[i] = Info{Base: Text(entry.Name()), Bits: entry.Type()}
	}
	return children
}

// Listing undoes InfosOf.
func Listing(children []Info) []fs.DirEntry {
	entries := make([]fs.DirEntry, len(children))
	for i := range children {
		entries[i] = fs.FileInfoToDirEntry(&children[i])
	}
	return entries
}
