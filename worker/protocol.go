package worker

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

// A frame is its kind, the length of its payload in eight bytes, and the payload.
const (
	// From the parent.
	frameSetup      = iota // A setup, once.
	frameSource            // The source of the next request.
	frameRequest           // A request.
	frameInput             // The answer to frameRead, which is empty at the end of stdin.
	frameInputError        // The answer if reading failed.
	frameCancel
	frameFileReply // A fileReply.

	// From either.
	frameFileData // What the next call writes, or the next reply has read.

	// From the worker.
	frameReady // A greeting, once.
	frameStdout
	frameStderr
	frameRead
	frameFileCall // A fileCall.
	frameValue    // The JSON that a call returned.
	frameOutcome  // An outcome, which ends the job.
)

const (
	headerSize = 9
	chunkSize  = 64 << 10 // What a pipe holds on Linux.
)

// A link carries frames. Any goroutine may send, and one receives.
type link struct {
	in  *bufio.Reader
	mu  sync.Mutex
	out *bufio.Writer
}

func newLink(r io.Reader, w io.Writer) *link {
	return &link{in: bufio.NewReader(r), out: bufio.NewWriter(w)}
}

// queue writes a frame that leaves with the next send, which also reports its error.
func (l *link) queue(kind byte, payload []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.out.Write(binary.BigEndian.AppendUint64(append(l.out.AvailableBuffer(), kind), uint64(len(payload))))
	_, _ = l.out.Write(payload)
}

func (l *link) send(kind byte, payload []byte) error {
	l.queue(kind, payload)
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Flush()
}

func (l *link) sendJSON(kind byte, message any) error {
	payload, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return l.send(kind, payload)
}

// receive returns the next frame. Limit gives the most bytes that one of a kind may have.
func (l *link) receive(limit func(kind byte) int64) (kind byte, payload []byte, err error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(l.in, header[:]); err != nil {
		return 0, nil, err
	}
	size := binary.BigEndian.Uint64(header[1:])
	if limit := limit(header[0]); size > uint64(limit) {
		return 0, nil, fmt.Errorf("%w: a message exceeds the limit of %d bytes", errProtocol, limit)
	} else if size <= chunkSize {
		payload = make([]byte, size)
		_, err = io.ReadFull(l.in, payload)
	} else if payload, err = io.ReadAll(io.LimitReader(l.in, int64(size))); err == nil && uint64(len(payload)) < size {
		err = io.ErrUnexpectedEOF
	}
	return header[0], payload, err
}

func atMost(size int64) func(byte) int64 { return func(byte) int64 { return size } }

var errProtocol = errors.New("it broke the protocol")

// A text is a string that crosses byte for byte, where JSON would replace invalid UTF-8.
type text string

func (t text) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(t)), nil }

func (t *text) UnmarshalText(quoted []byte) error {
	s, err := strconv.Unquote(string(quoted))
	*t = text(s)
	return err
}

func convert[To, From ~string](from []From) (to []To) {
	for _, s := range from {
		to = append(to, To(s))
	}
	return to
}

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

const (
	opRun = iota
	opModule
	opCall
	opCheck
	opPreload // It replaces the worker's template.
)

// A request is a job, with the parts of its Config that are data.
type request struct {
	Operation           int
	Name, Function, Dir text
	Input               []byte
	Args, Path, Env     []text // Env has each name, then its value.
	Flags, OrigArgs     []text
	Profile             *sandbox.Profile
	Limits              sandbox.Limits
	AllowImports        []string
	Extensions          []gopy.Extension
	Seed                *int64
	OwnFiles            bool     // They take the place of the pool's.
	FileOps             []fileOp // Their callbacks.
	Forks               bool     // It starts from the worker's template.

	Stdin, PrintErrors, Optimize, Unbuffered, Snippet bool
}

func (r *request) configure(c gopy.Config, maxMemory int64) error {
	switch {
	case c.Template != nil:
		return errors.New("worker: Config.Template cannot reach a worker; use Pool.Preload")
	case len(c.Globals) > 0 || len(c.Modules) > 0 || c.Now != nil || c.Location != nil && c.Location != time.UTC:
		return errors.New("worker: Config.Globals, Modules, Now and Location cannot reach a worker")
	case c.Journal != nil:
		return errors.New("worker: Config.Journal cannot reach a worker")
	}
	r.Limits = c.Limits.Or(cmp.Or(c.Profile, sandbox.Default()).Limits).Or(sandbox.Default().Limits)
	if r.Limits.Finite().MaxMemory > maxMemory {
		if c.Limits.MaxMemory != 0 {
			return fmt.Errorf("worker: Limits.MaxMemory exceeds the pool's MaxMemory of %d bytes", maxMemory)
		}
		r.Limits.MaxMemory = maxMemory
	}
	r.OwnFiles, r.FileOps = journal.HasFiles(c.Files), opsOf(servedFiles(c.Files, c.Profile))
	for name, value := range c.Env {
		r.Env = append(r.Env, text(name), text(value))
	}
	r.Args, r.Path, r.Dir = convert[text](c.Args), convert[text](c.Path), text(c.Dir)
	r.Flags, r.OrigArgs = convert[text](c.Flags), convert[text](c.OrigArgs)
	r.Profile, r.AllowImports, r.Extensions, r.Seed = c.Profile, c.AllowImports, c.Extensions, c.Seed
	r.Stdin, r.PrintErrors, r.Optimize, r.Unbuffered, r.Snippet = c.Stdin != nil, c.PrintErrors, c.Optimize, c.Unbuffered, c.Snippet
	return nil
}

func (r *request) config() gopy.Config {
	env := map[string]string{}
	for i := 0; i+1 < len(r.Env); i += 2 {
		env[string(r.Env[i])] = string(r.Env[i+1])
	}
	return gopy.Config{
		Args: convert[string](r.Args), Path: convert[string](r.Path), Dir: string(r.Dir), Env: env,
		Profile: r.Profile, Limits: r.Limits, AllowImports: r.AllowImports, Extensions: r.Extensions, Seed: r.Seed,
		Flags: convert[string](r.Flags), OrigArgs: convert[string](r.OrigArgs), PrintErrors: r.PrintErrors, Optimize: r.Optimize, Unbuffered: r.Unbuffered,
		Snippet: r.Snippet,
	}
}

// An outcome is how a job ended.
type outcome struct {
	Steps, PeakMemory, DroppedOutput int64
	Time                             time.Duration
	Faults                           json.RawMessage `json:",omitempty"` // A []fault, whose many types a job that succeeds need not load.
}
