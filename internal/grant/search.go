package grant

import (
	"context"
	"sync"
)

// A search is a few lookups in a row, between which no script runs, and which share one survey.
// That gives a script nothing: a Map holds against whatever any run does after it was made.
type search struct {
	mutex sync.Mutex
	ended bool
	paths *Paths
	found *Map
}

type searchKey struct{}

// BeginSearch returns a context under which SurveyFor looks only once, until end is called.
func BeginSearch(ctx context.Context) (_ context.Context, end func()) {
	s := &search{}
	return context.WithValue(ctx, searchKey{}, s), func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.ended = true
	}
}

// InSearch reports whether ctx is that of a search.
func InSearch(ctx context.Context) bool { return ctx.Value(searchKey{}) != nil }

// SurveyFor is Survey for an operation that changes nothing, and so may be part of a search.
func (p *Paths) SurveyFor(ctx context.Context) *Map {
	s, ok := ctx.Value(searchKey{}).(*search)
	if !ok {
		return p.Survey()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ended || s.paths != p {
		s.paths, s.found = p, p.Survey()
	}
	return s.found
}
