// Package filetime carries a run's clock to the file systems that stamp their own files.
package filetime

import (
	"context"
	"time"
)

type key struct{}

// With returns a context under which changes are stamped by now.
func With(ctx context.Context, now func() time.Time) context.Context {
	return context.WithValue(ctx, key{}, now)
}

// Clock returns the clock that With gave ctx, or the real one.
func Clock(ctx context.Context) func() time.Time {
	if now, ok := ctx.Value(key{}).(func() time.Time); ok && now != nil {
		return now
	}
	return time.Now
}
