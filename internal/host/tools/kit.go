// Package tools turns a host's Go functions, sequences and types into Python objects, and describes them as stubs.
package tools

import (
	"context"
	"reflect"
	"sync"

	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/object"
)

// A Spec has the fields of gopy.Tool.
type Spec struct {
	Doc, Params string
	Schema      []byte
	Async       bool
	Func        any
}

// IsBare reports whether it says nothing but its function.
func (spec *Spec) IsBare() bool {
	return spec.Doc == "" && spec.Params == "" && spec.Schema == nil && !spec.Async
}

// A Host is the session, as its tools need it.
type Host interface {
	crossing.Host
	// Lend runs the host's code, which may call back into the session with ctx. It fails without running
	// it if the output cannot be flushed, and afterwards if the run must stop.
	Lend(work func(ctx context.Context)) error
	// Apart returns the context for code that runs beside the script.
	Apart() context.Context
	// Raise returns the exception for an error of the host's. Typed says that it is not a gopy.Func's.
	Raise(err error, typed bool) error
	// StopCause returns the error with which err asks to stop the run, or nil. Any goroutine may call it.
	StopCause(err error) error
	// Recorder is called only under a journal.
	Recorder() Recorder
}

// A Kit is what one session has of tools.
type Kit struct {
	host       Host             `heap:"cache"`
	handles    []handleClass    `heap:"own"`
	exceptions []exceptionClass `heap:"own"`
	named      map[memberName]namedObject
	traffic
	recordedTraffic
	sequences int                    // How many have been made.
	spare     *invocation            `heap:"cache"`
	producers map[*producer]struct{} `heap:"cache"` // Those that have a goroutine.
}

var bindTypes sync.Once

// KitOf returns the Kit of a thread.
func KitOf(t *object.Thread, host Host) *Kit {
	bindTypes.Do(func() {
		t.Library.Bind(toolClass(), flightClass(), sequenceClass(), &object.Class{Type: handleType})
	})
	k := object.State[Kit](t)
	k.host = host
	return k
}

// Close implements object.Closer.
func (k *Kit) Close() {
	for p := range k.producers {
		delete(k.producers, p)
		p.stop()
		if p.crash != nil {
			defer panic(p.crash.Value) // For the guard around Close, once the others have ended.
		}
	}
}

func (k *Kit) decoder(t *object.Thread) crossing.Decoder {
	if len(k.handles) == 0 {
		return crossing.Decoder{Meter: t}
	}
	return crossing.Decoder{Meter: t, Opaque: k.declares}
}

// declares reports whether exactly that type is one of handles.
func (k *Kit) declares(typ reflect.Type) bool {
	for _, h := range k.handles {
		if h.typ == typ {
			return true
		}
	}
	return false
}
