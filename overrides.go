package gopy

import (
	"context"
	"io"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/sandbox"
)

// Overrides are the streams and limits of one call into a session. What is nil or zero stays as in its Config.
type Overrides struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Limits         sandbox.Limits
}

type overridesKey struct{ session *Session }

// With returns a context under which calls into s have their own streams and limits. A call back
// from a host function keeps those of the call that it is in.
func (s *Session) With(ctx context.Context, overrides Overrides) context.Context {
	return context.WithValue(ctx, overridesKey{s}, &overrides)
}

func inputOf(r io.Reader) streams.Input {
	if input, ok := r.(*journal.Input); ok {
		return input
	}
	return sandbox.NewInput(r)
}

// override applies o until restore is called. Both are between calls.
func (s *Session) override(o *Overrides) (restore func()) {
	t, host := s.t, &s.t.Host
	stdout, stderr, limits, depth, restoreStdin := host.Stdout, host.Stderr, host.Limits, t.RecursionLimit(), func() {}
	if o.Stdin != nil {
		restoreStdin = streams.LendStdin(t, inputOf(o.Stdin))
	}
	if o.Stdout != nil {
		host.Stdout = o.Stdout
	}
	if o.Stderr != nil {
		host.Stderr = o.Stderr
	}
	host.Limits = o.Limits.Or(limits).Finite()
	t.Limit(host.Budget())
	t.SetRecursionLimit(depth)
	return func() {
		restoreStdin()
		host.Stdout, host.Stderr, host.Limits = stdout, stderr, limits
		if t.Limit(host.Budget()); o.Limits.MaxDepth != 0 {
			t.SetRecursionLimit(depth)
		}
	}
}
