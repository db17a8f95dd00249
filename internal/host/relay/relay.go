// Package relay carries a session's values, tools and errors between the process of its host and that of its
// script. The host's side is a Server, which trusts nothing that a Client sends. docs/protocol.md has the format.
package relay

import (
	"context"
	"errors"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
)

// ErrProtocol is in the error for a message that no interpreter sends.
var ErrProtocol = errors.New("it broke the protocol")

// A Doer makes the requests of one session, one at a time. The overrides may be nil.
type Doer = func(context.Context, *remote.Request, *gopy.Overrides) (gopy.Result, error)

// A Place is where sessions run. The pulse tells those who wait for one whether it is stuck in the host's code.
type Place = interface {
	Open(*gopy.Session, *gopy.Config, *budget.Pulse) Doer
}

// Root is what package gopy does not export.
var Root = remote.Root.(interface {
	// NewTemplate returns one whose sessions run in that place, and PlaceOf returns the place, or nil.
	NewTemplate(Place) *gopy.Template
	PlaceOf(*gopy.Template) any

	// Members returns the globals and the attributes of the modules, each as by SpecOf.
	Members(*gopy.Config) []tools.Member
	// SpecOf returns a tool or a class as package tools takes it, and any other value as it is.
	SpecOf(any) any
	// StopCause returns the error with which a tool's error asks to stop the run, or nil.
	StopCause(error) error
	SetCause(*gopy.Exception, error)
	Log(*gopy.Journal) (*journal.Log, journal.Sink)
	// JournalError returns the host's form of an error of package journal.
	JournalError(error) error

	// NewFunction returns one of a session in another process. NumberOf gives 0 if it is released, or another session's.
	NewFunction(s *gopy.Session, number int, release func()) *gopy.Function
	NumberOf(*gopy.Function, *gopy.Session) int
	// Lend runs a tool of the call under way, which may call back into the session. Apart returns an async tool's context.
	Lend(context.Context, *gopy.Session, func(context.Context))
	Apart(context.Context, *gopy.Session) context.Context

	// The rest are for a session in this process. Context is that of its tools, for the code that its script waits for.
	Context(*gopy.Session) context.Context
	Do(context.Context, *gopy.Session, *remote.Request) (gopy.Result, error)
	OnThread(context.Context, *gopy.Session, func(*object.Thread) (any, error)) (any, error)
})

// The ops of a question.
const (
	opFit   = "fit"
	opCall  = "call"
	opNext  = "next"
	opClose = "close"
	// opCollect has the host find what it has dropped of the script's.
	opCollect = "collect"
)

// A question is about a tool or a sequence. Its values are the receiver, the names and the arguments.
type question struct {
	Op string
	Of int64
	tools.Arguments
}

// An answer's values are the results. That of a fit has one if all arguments of the same Shape fit too.
type answer struct {
	Misfit  *tools.Misfit `json:",omitempty"`
	Failure *Failure      `json:",omitempty"`
	// Ended says that a sequence has no more, and Stopped that the call's context had ended.
	Ended, Stopped bool `json:",omitempty"`
	// Lasts says that the results may still need the tool's context.
	Lasts bool `json:",omitempty"`
}

// A declaration is the text of a ref to a class. A class of handles has Methods. Since Set can give
// a path to another class, a handle or a Failure names its class by the ref's number, in decimal.
type declaration struct {
	Base, Doc journal.Text
	Methods   []method
}

type method struct {
	Name   journal.Text
	Number int64
	tools.Description
}
