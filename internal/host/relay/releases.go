package relay

import (
	"slices"
	"sync"
	"weak"
)

// releases are the numbers of the other side's refs that this one has let go of, and has yet to tell it of.
type releases struct {
	mu      sync.Mutex
	numbers []int64
}

func (r *releases) add(number int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.numbers = append(r.numbers, number)
}

func (r *releases) take() (numbers []int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	numbers, r.numbers = r.numbers, nil
	return numbers
}

// A watchlist has the script's functions that the host may still hold, and the exceptions of its calls back, whose numbers are negated.
type watchlist struct {
	held   []watched
	canary weak.Pointer[*byte] // It is gone once Go has collected since the last sweep.
}

type watched struct {
	isGone func() bool
	number int64
}

func watch[T any](w *watchlist, held weak.Pointer[T], number int64, r *releases) {
	w.sweep(r)
	w.held = append(w.held, watched{func() bool { return held.Value() == nil }, number})
}

// sweep releases those that Go has collected.
func (w *watchlist) sweep(r *releases) {
	if len(w.held) == 0 || w.canary.Value() != nil {
		return
	}
	w.held = slices.DeleteFunc(w.held, func(each watched) bool {
		isGone := each.isGone()
		if isGone {
			r.add(each.number)
		}
		return isGone
	})
	w.canary = weak.Make(new(*byte))
}
