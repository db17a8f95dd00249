package gopy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
)

// ErrPause is the error with which a tool pauses the run. No except or finally clause sees it, and the run
// returns the tool's error. A session that has a [Journal] closes, and a later one with that journal asks the tool again.
//
// Cancelling the context with ErrPause as its cause pauses a run that has a journal, wherever it is.
var ErrPause = journal.ErrPause

// A Journal records all that crosses the wall of one run or session: see Config.Journal. Given to another, it is
// replayed up to its end, with no effect repeated, and the script then goes on. It holds secrets: all that the
// script was given, read or drew at random.
//
// The zero Journal is empty. Its methods are safe for concurrent use, and its JSON opens in every later release.
type Journal struct {
	// Store, unless it is nil, is given each new entry, as one line of JSON without the newline. The run
	// waits for it, and ends with its error. A tool is called only once the entry that announces that is stored.
	// It gets one entry at a time, and must not call Retry or Answer. Once it has failed, it is given no more until Load.
	Store func(entry []byte) error
	// MaxSize limits the bytes of the entries, with a *LimitError. Zero means 256 MiB, and sandbox.Unlimited lifts it.
	// In a single large value, each item counts for 32 bytes.
	MaxSize int64

	log journal.Log
}

// NewJournal returns an empty journal.
func NewJournal() *Journal { return &Journal{} }

func (j *Journal) sink() journal.Sink {
	return journal.Sink{Store: j.Store, Limit: journal.MaxSize(j.MaxSize)}
}

// MarshalJSON returns the entries, as an array.
func (j *Journal) MarshalJSON() ([]byte, error) { return j.log.JSON(), nil }

// UnmarshalJSON is Load.
func (j *Journal) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return j.Load(bytes.NewReader(data))
}

// Load replaces the entries with those in r: what MarshalJSON gave, or what Store was given, one entry after
// another. The first few alone are a journal too. One that is torn or malformed is a *JournalError, and changes nothing.
func (j *Journal) Load(r io.Reader) error { return journalError(j.log.Read(r, j.sink().Limit), nil) }

// A PendingCall is one that the script has made, and whose outcome the journal lacks.
type PendingCall struct {
	// Entry is its number in the journal.
	Entry int
	// Tool is its name, after that of its module or its class. It is "os.mkdir", "os.remove", "os.rename" or
	// "open" for a change to files that cannot be made twice.
	Tool string
	// Args and Kwargs are as the script gave them, in the forms that a [Func] gets. What crosses by
	// reference is a string, such as "<handle Shelf>".
	Args   []any
	Kwargs map[string]any
	// InFlight says that it had begun, and may or may not have had its effect. The journal is then refused
	// until Retry or Answer is called. Any other call has paused, or was yet to begin, and is made on resuming.
	InFlight bool
}

// Pending returns the calls that have not ended, in the order in which they were made.
func (j *Journal) Pending() (calls []PendingCall) {
	for _, p := range j.log.Pending() {
		call := PendingCall{Entry: p.N, Tool: string(p.Name), InFlight: p.InFlight}
		args, _ := journal.Decode(p.Args) // They were checked as they were added.
		kwargs, _ := journal.Decode(p.Kwargs)
		call.Args, _ = journal.Plain(args).([]any)
		call.Kwargs, _ = journal.Plain(kwargs).(map[string]any)
		calls = append(calls, call)
	}
	return calls
}

// Retry records that a pending call is to be made again. No run may be using the journal.
func (j *Journal) Retry(entry int) error {
	return journalError(j.log.Decide(entry, nil, j.sink()), nil)
}

// Answer records the outcome of a pending call, as if its tool had returned that, so that it is not made again. The
// result cannot hold a handle, and only an *Exception can name an [ExceptionClass]. No run may be using the journal.
func (j *Journal) Answer(entry int, result any, err error) error {
	if errors.Is(err, ErrPause) {
		return j.Retry(entry)
	}
	c := newConverter(&Config{}, nil, j.sink().Limit)
	outcome, failure := c.outcome(&tools.Request{Name: "the answer", Typed: true}, []any{result}, err)
	if failure != nil {
		return journalError(failure, nil)
	}
	return journalError(j.log.Decide(entry, outcome, j.sink()), nil)
}

// Resume makes the calls that the session's journal holds, in order, and returns what the last gives. They leave the
// variables, threads and files as they were, and a call that was paused, or cut short by a crash, goes on. It is the
// first thing to do with a session whose journal is not empty.
func (s *Session) Resume(ctx context.Context) (result Result, err error) {
	for entered := false; ; entered = true {
		r := request{resumes: true}
		next, failure := s.do(ctx, &r)
		if errors.Is(failure, errNothingLeft) || entered && failure == ErrClosed { //nolint:errorlint // It is not wrapped.
			return result, err
		} else if result, err = next, failure; !r.entered {
			return result, err
		}
	}
}

var errNothingLeft = errors.New("the journal holds no more calls")

// A JournalError says that a journal is torn, malformed or foreign, or that a replay has departed from it or cannot
// go on. The replay has had no new effect, and a session is closed.
type JournalError struct {
	// Entry is the number of the one at fault, from 1.
	Entry  int
	Reason string
	// Traceback is where the script was, as Python prints it, or "".
	Traceback string
}

func (e *JournalError) Error() string { return fmt.Sprintf("journal entry %d: %s", e.Entry, e.Reason) }

// journalError returns the host's form of an error of package journal, and any other as it is. At may be nil.
func journalError(err error, at *LimitError) error {
	if at == nil {
		at = &LimitError{}
	}
	switch e := err.(type) { //nolint:errorlint // One that is wrapped is of another run.
	case *journal.Error:
		return &JournalError{Entry: e.Entry, Reason: e.Reason, Traceback: at.Traceback}
	case journal.Full:
		at.Limit, at.Err = LimitJournal, e
		return at
	}
	return err
}
