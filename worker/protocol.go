package worker

// This file has the messages that open a session, and begin and end each call into it.

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

// A text is a string that crosses byte for byte, where JSON would replace invalid UTF-8.
type text = journal.Text

// A setup is what a worker confines itself to.
type setup struct {
	Read, Write []text
	Dir         text
	MaxMemory   int64
	Scratch     int64
	Auto        bool
}

// footprint returns what a worker may keep alive.
func (s setup) footprint() int64 { return scratch.Footprint(s.MaxMemory, s.Scratch) }

// resourceWall is the name of the limits on resources: no core dumps, and a bound on resident memory.
const resourceWall = "rlimit"

// A greeting says which walls a worker has raised, and why it lacks the others.
type greeting struct{ Walls, Missing []string }

// An opening is the parts of a session's Config that are data.
type opening struct {
	Args, Path, Flags, OrigArgs []text           `json:",omitempty"`
	Env                         [][2]text        `json:",omitempty"`
	Dir                         text             `json:",omitempty"`
	Profile                     *sandbox.Profile `json:",omitempty"`
	Limits                      sandbox.Limits
	AllowImports                []string
	Extensions                  []gopy.Extension `json:",omitempty"`
	Seed                        *int64           `json:",omitempty"`
	Stdin                       inputKind        `json:",omitempty"`

	PrintErrors, Optimize, Unbuffered, Snippet bool `json:",omitempty"`

	// OwnFiles take the place of the pool's, and FileOps are their callbacks.
	OwnFiles bool     `json:",omitempty"`
	FileOps  []fileOp `json:",omitempty"`
	// Clock says that the parent has one. Zoned is for a Location, which is Zone or else the last that was sent.
	Clock, Zoned bool   `json:",omitempty"`
	Zone         []byte `json:",omitempty"`
	// JournalSize is 0 without a journal. Stores says that each entry waits for its answer.
	JournalSize int64 `json:",omitempty"`
	Stores      bool  `json:",omitempty"`
	// Forks is the template that it starts from, and Makes the one that its only request leaves. The worker drops all but Keeps.
	Forks, Makes int64   `json:",omitempty"`
	Keeps        []int64 `json:",omitempty"`
}

func openingOf(c *gopy.Config, limits sandbox.Limits) *opening {
	texts := journal.Convert[text, string]
	o := &opening{
		Args: texts(c.Args), Path: texts(c.Path), Flags: texts(c.Flags), OrigArgs: texts(c.OrigArgs), Env: journal.Pairs(c.Env), Dir: text(c.Dir),
		Profile: c.Profile, Limits: limits, AllowImports: c.AllowImports, Extensions: c.Extensions, Seed: c.Seed, Stdin: kindOf(c.Stdin),
		PrintErrors: c.PrintErrors, Optimize: c.Optimize, Unbuffered: c.Unbuffered, Snippet: c.Snippet,
		OwnFiles: journal.HasFiles(c.Files), FileOps: opsOf(servedFiles(c.Files, c.Profile)),
		Clock: c.Now != nil, Zoned: c.Location != nil && c.Location != time.UTC,
	}
	if j := c.Journal; j != nil {
		o.JournalSize, o.Stores = journal.MaxSize(j.MaxSize), j.Store != nil
	}
	return o
}

func (o *opening) config() gopy.Config {
	strings := journal.Convert[string, text]
	return gopy.Config{
		Args: strings(o.Args), Path: strings(o.Path), Flags: strings(o.Flags), OrigArgs: strings(o.OrigArgs), Env: journal.Map(o.Env), Dir: string(o.Dir),
		Profile: o.Profile, Limits: o.Limits, AllowImports: o.AllowImports, Extensions: o.Extensions, Seed: o.Seed,
		PrintErrors: o.PrintErrors, Optimize: o.Optimize, Unbuffered: o.Unbuffered, Snippet: o.Snippet,
	}
}

// An inputKind says what a stdin is.
type inputKind int

const (
	noInput inputKind = iota
	plainInput
	sharedInput // A *sandbox.Input, which takes back what was read ahead.
)

func kindOf(stdin io.Reader) inputKind {
	switch stdin.(type) {
	case nil:
		return noInput
	case *sandbox.Input:
		return sharedInput
	}
	return plainInput
}

// An inputCall asks for Size bytes of the session's stdin, or of the one that the call has been Lent. With a Sum it
// asks for journal.PassOver instead. The answer is a fileReply.
type inputCall struct {
	Lent bool `json:",omitempty"`
	Size int64
	Sum  []byte `json:",omitempty"`
}

// A request is a remote.Request, with what its context and its overrides say.
type request struct {
	// Serial is 0 for a call back that has the context of its tool, and so cannot be cancelled by itself.
	Serial      uint64 `json:",omitempty"`
	Op          string `json:",omitempty"`
	Name, Entry text   `json:",omitempty"`

	IsText, IsProgram, HasInput, Last, Resumes, Shows bool `json:",omitempty"`

	Form   crossing.Form  `json:",omitempty"`
	Limits sandbox.Limits `json:",omitzero"`
	Stdin  inputKind      `json:",omitempty"`
	// Within is the time left to its context's deadline. Cancelled is set if that context already is.
	Within    *time.Duration `json:",omitempty"`
	Cancelled *cancellation  `json:",omitempty"`
}

// A cancellation says whether its cause was gopy.ErrPause.
type cancellation struct{ Pauses bool }

// cancellationOf returns nil unless the context has been cancelled. The worker keeps its own deadlines.
func cancellationOf(ctx context.Context) *cancellation {
	if !errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return &cancellation{errors.Is(context.Cause(ctx), gopy.ErrPause)}
}

func (c *cancellation) cause() error {
	if c.Pauses {
		return gopy.ErrPause
	}
	return nil
}

// An outcome is how a request ended.
type outcome struct {
	Steps, PeakMemory, DroppedOutput int64
	Time                             time.Duration
	remote.Effect
	// Unread is how many bytes go back to the session's stdin, and UnreadLent to the call's.
	Unread, UnreadLent int64           `json:",omitempty"`
	Faults             json.RawMessage `json:",omitempty"` // A []fault, whose many types a job that succeeds need not load.
}
