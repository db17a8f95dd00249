package worker

// This file has the messages by which a job uses the files that its parent serves.

import (
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// A fileOp is a callback of sandbox.Files, or a method of an open file.
type fileOp string

const (
	opOpen     fileOp = "open"
	opStat     fileOp = "stat"
	opList     fileOp = "list"
	opLstat    fileOp = "lstat"
	opReadLink fileOp = "readlink"
	opMkdir    fileOp = "mkdir"
	opRemove   fileOp = "remove"
	opRename   fileOp = "rename"
	opSetTimes fileOp = "utime"

	opRead        fileOp = "read"
	opWrite       fileOp = "write"
	opSeek        fileOp = "seek"
	opTruncate    fileOp = "truncate"
	opDescribe    fileOp = "describe"
	opSync        fileOp = "sync"
	opMakePrivate fileOp = "private"
	opClose       fileOp = "close"
)

// opsOf returns the callbacks that are set.
func opsOf(f sandbox.Files) (ops []fileOp) {
	for _, callback := range [...]struct {
		op  fileOp
		set bool
	}{
		{opOpen, f.Open != nil}, {opStat, f.Stat != nil}, {opList, f.List != nil}, {opLstat, f.Lstat != nil}, {opReadLink, f.ReadLink != nil},
		{opMkdir, f.Mkdir != nil}, {opRemove, f.Remove != nil}, {opRename, f.Rename != nil}, {opSetTimes, f.SetTimes != nil},
	} {
		if callback.set {
			ops = append(ops, callback.op)
		}
	}
	return ops
}

const (
	// maxTransfer is the most that one call reads or writes, as in the interpreter.
	maxTransfer = 1 << 20
	// maxFileCall bounds the JSON of a call, which has at most two paths.
	maxFileCall = 256 << 10
)

// A fileCall is a worker's question. Its frame has the data of a write.
type fileCall struct {
	Op       fileOp
	File     int64      `json:",omitempty"` // The number of an open file, or 0 for a callback.
	Path, To text       `json:",omitempty"`
	Size     int64      `json:",omitempty"` // Or the offset of a seek.
	Flag     int        `json:",omitempty"` // Or the whence of a seek.
	Times    [2]instant `json:",omitzero"`
}

// An instant is a time of any year, which time.Time's own JSON is not.
type instant struct{ Seconds, Nanos int64 }

func instantOf(t time.Time) instant { return instant{t.Unix(), int64(t.Nanosecond())} }
func (i instant) time() time.Time   { return time.Unix(i.Seconds, i.Nanos) }

// A fileReply is the parent's answer. Its frame has the data of a read.
type fileReply struct {
	N       int64             `json:",omitempty"` // A file's number, a position or the bytes written.
	Can     journal.Abilities `json:",omitzero"`
	CanStat bool              `json:",omitempty"`
	Infos   []journal.Info    `json:",omitempty"`
	Target  text              `json:",omitempty"`
	EOF     bool              `json:",omitempty"`
	Failure *journal.Failure  `json:",omitempty"`
	// Stopped says that the job's context had ended, which may be why it failed.
	Stopped bool `json:",omitempty"`

	data []byte
}
