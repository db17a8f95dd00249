package streams

import (
	"os"

	"github.com/gopy/gopy/object"
)

// The flags of os.open, which are Linux's on every host.
const (
	flagWriteOnly = 0o1
	flagReadWrite = 0o2
	flagAccess    = 0o3
	flagCreate    = 0o100
	flagExclusive = 0o200
	flagNoTTY     = 0o400
	flagTruncate  = 0o1000
	flagAppend    = 0o2000
	flagNoBlock   = 0o4000
	flagSyncData  = 0o10000
	flagFolder    = 0o200000
	flagNoFollow  = 0o400000
	flagNoATime   = 0o1000000
	flagCloseExec = 0o2000000
	flagSync      = 0o4010000

	knownFlags = flagAccess | flagCreate | flagExclusive | flagNoTTY | flagTruncate | flagAppend | flagNoBlock |
		flagFolder | flagNoFollow | flagNoATime | flagCloseExec | flagSync
)

// The two kinds of seek that only os.lseek has.
const (
	seekData = 3
	seekHole = 4
)

// AddDescriptorConstants gives os the constants of open and lseek.
func AddDescriptorConstants(t *object.Thread, m *object.Module) {
	for _, c := range [...]struct {
		name  string
		value int
	}{
		{"O_RDONLY", 0}, {"O_WRONLY", flagWriteOnly}, {"O_RDWR", flagReadWrite}, {"O_ACCMODE", flagAccess},
		{"O_CREAT", flagCreate}, {"O_EXCL", flagExclusive}, {"O_TRUNC", flagTruncate}, {"O_APPEND", flagAppend},
		{"O_DIRECTORY", flagFolder}, {"O_NOFOLLOW", flagNoFollow}, {"O_CLOEXEC", flagCloseExec}, {"O_LARGEFILE", 0},
		{"O_NOCTTY", flagNoTTY}, {"O_NONBLOCK", flagNoBlock}, {"O_NDELAY", flagNoBlock}, {"O_NOATIME", flagNoATime},
		{"O_SYNC", flagSync}, {"O_FSYNC", flagSync}, {"O_RSYNC", flagSync}, {"O_DSYNC", flagSyncData},
		{"SEEK_DATA", seekData}, {"SEEK_HOLE", seekHole},
	} {
		m.Add(t, c.name, object.Int(c.value))
	}
}

// hostFlags pairs a script's flags with those that reach the host.
var hostFlags = [...]struct{ script, host int }{
	{flagWriteOnly, os.O_WRONLY}, {flagReadWrite, os.O_RDWR}, {flagCreate, os.O_CREATE}, {flagExclusive, os.O_EXCL},
	{flagTruncate, os.O_TRUNC}, {flagAppend, os.O_APPEND}, {flagSyncData, os.O_SYNC},
}

// modeOfFlags never asks the host to create or truncate without also asking to write, so
// that a host need only look at the access mode.
func modeOfFlags(flags int) (m mode, ok bool) {
	m.access, m.folders = access{read: flags&flagWriteOnly == 0, write: flags&flagAccess != 0}, true
	if !m.write {
		if flags &^= flagAppend | flagSync; flags&(flagCreate|flagTruncate) != 0 {
			flags |= flagReadWrite
		}
	}
	for _, f := range hostFlags {
		if flags&f.script != 0 {
			m.flag |= f.host
		}
	}
	return m, flags&^knownFlags == 0 && flags&flagAccess != flagAccess
}

// scriptFlags returns what an opener is called with.
func (m mode) scriptFlags() int {
	flags := flagCloseExec
	for _, f := range hostFlags {
		if m.flag&f.host != 0 {
			flags |= f.script
		}
	}
	return flags
}
