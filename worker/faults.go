package worker

// This file carries the error of a request from the worker to its parent.

import (
	"errors"
	"fmt"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/relay"
)

// A fault has one field set, but that an Exception may have Other for its cause.
type fault struct {
	Syntax    *gopy.SyntaxError  `json:",omitempty"`
	Exception *gopy.Exception    `json:",omitempty"`
	Exit      *gopy.ExitError    `json:",omitempty"`
	Limit     *LimitError        `json:",omitempty"`
	Internal  *internalFault     `json:",omitempty"`
	Value     *gopy.ValueError   `json:",omitempty"`
	Import    *gopy.ImportError  `json:",omitempty"`
	Check     *gopy.CheckError   `json:",omitempty"`
	Journal   *gopy.JournalError `json:",omitempty"`
	Other     *relay.Failure     `json:",omitempty"`
}

type internalFault struct{ Panic, Stack string }

// faultsOf returns err, or the errors that Check has joined in it.
func faultsOf(err error, client *relay.Client) (faults []fault) {
	var f fault
	switch e := err.(type) { //nolint:errorlint // Package gopy returns these unwrapped.
	case *gopy.SyntaxError:
		f.Syntax = e
	case *gopy.Exception:
		f.Exception, f.Other = e, client.Failure(e.Unwrap())
	case *gopy.ExitError:
		f.Exit = e
	case *gopy.LimitError:
		f.Limit = &LimitError{e.Limit, e.Error(), e.Frames, e.Traceback}
	case *gopy.InternalError:
		f.Internal = &internalFault{fmt.Sprint(e.Panic), e.Stack}
	case *gopy.ValueError:
		f.Value = e
	case *gopy.ImportError:
		f.Import = e
	case *gopy.CheckError:
		f.Check = e
	case *gopy.JournalError:
		f.Journal = e
	default:
		joined, ok := err.(interface{ Unwrap() []error })
		if !ok || !errors.As(err, new(*gopy.ImportError)) && !errors.As(err, new(*gopy.CheckError)) {
			return []fault{{Other: client.Failure(err)}}
		}
		for _, each := range joined.Unwrap() {
			faults = append(faults, faultsOf(each, client)...)
		}
		return faults
	}
	return []fault{f}
}

// boundedFaults returns their JSON or, if the parent would refuse so much, that of a stop which says so.
func boundedFaults(faults []fault, maxMemory int64) []byte {
	data, room := jsonOf(faults), maxMemory+relay.Slack-chunkSize // The rest of an outcome is far shorter than a chunk.
	if int64(len(data)) <= room && partsOf(data) <= room/partSize {
		return data
	}
	return jsonOf([]fault{{Limit: &LimitError{Limit: gopy.LimitMemory, Message: "the script's error exceeds the memory limit of " + budget.FormatBytes(maxMemory)}}})
}

func errorOf(faults []fault, server *relay.Server) error {
	errs := make([]error, len(faults))
	for i, f := range faults {
		errs[i] = f.err(server)
	}
	if len(faults) == 1 && faults[0].Import == nil && faults[0].Check == nil {
		return errs[0]
	}
	return errors.Join(errs...)
}

func (f fault) err(server *relay.Server) error {
	switch {
	case f.Syntax != nil:
		return f.Syntax
	case f.Exception != nil:
		relay.Root.SetCause(f.Exception, server.Error(f.Other))
		return f.Exception
	case f.Exit != nil:
		return f.Exit
	case f.Limit != nil:
		return limitError(f.Limit)
	case f.Internal != nil:
		return &gopy.InternalError{Panic: f.Internal.Panic, Stack: f.Internal.Stack}
	case f.Value != nil:
		return f.Value
	case f.Import != nil:
		return f.Import
	case f.Check != nil:
		return f.Check
	case f.Journal != nil:
		return f.Journal
	case f.Other != nil:
		return server.Error(f.Other)
	}
	return errors.New("worker: the error is unknown")
}

// partSize is about the memory that an object or an item of a fault takes once it is decoded, however short its JSON.
const partSize = 64

// partsOf counts the objects of valid JSON, and the items of its arrays after their first.
func partsOf(valid []byte) (n int64) {
	var open []byte
	for i, quoted := 0, false; i < len(valid); i++ {
		switch c := valid[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			n, open = n+1, append(open, c)
		case c == '[':
			open = append(open, c)
		case c == '}' || c == ']':
			open = open[:len(open)-1]
		case c == ',' && open[len(open)-1] == '[':
			n++
		}
	}
	return n
}
