package budget

// This file keeps the objects that await finalising, and decides when a collection is worth its cost.

import "slices"

const (
	// MinWatchGrowth is how many objects may come under watch between two collections.
	MinWatchGrowth = 4096
	// A collection on a hint is earned by this many steps for each object that it visits.
	stepsPerHintWork = 512
	// Besides, while the script has objects of its own under watch, its hints may visit freeHintWork
	// objects, of which freeIdleWork in collections that find none of them while none has a __del__
	// from outside the library. Other hints get only freePackageWork.
	freeHintWork    = 2_000_000
	freeIdleWork    = 150_000
	freePackageWork = 10_000
	// typicalBytes is the size of an object, for guessing their number before a census.
	typicalBytes = 256
	// maxCollecting is how deep finalisers may run within finalisers.
	maxCollecting = 16
)

// An Interest says how much a script would notice that a finaliser ran late.
type Interest uint8

// The interests.
const (
	OfPackage   Interest = iota // A package's code began the watch.
	OfScript                    // The script's own code did.
	OfScriptDel                 // And it is for a __del__ from outside the library.
)

// A Watchlist holds a run's watches, each an object and its finaliser. It is not a root.
type Watchlist[W comparable] struct {
	watched    []entry[W]
	dying      []W // What collections have found, and not yet finalised. Some are the zero W.
	interests  [OfScriptDel + 1]int
	watchLimit int
	hintWork   int64
	idleWork   int64
	lastWork   int
}

type entry[W any] struct {
	watch    W
	interest Interest
}

// Len returns the number of watches that are not yet finalised.
func (l *Watchlist[W]) Len() int { return len(l.watched) + len(l.dying) }

// Watched yields the watches whose objects were alive at the last collection, or are newer.
func (l *Watchlist[W]) Watched(yield func(W) bool) {
	for i := 0; i < len(l.watched) && yield(l.watched[i].watch); {
		i++
	}
}

// Dying returns the watches that have been condemned and not yet finalised, among zero ones.
func (l *Watchlist[W]) Dying() []W { return l.dying }

// LastWork returns how many objects the last collection visited.
func (l *Watchlist[W]) LastWork() int { return l.lastWork }

// Add begins a watch, and reports whether there are so many new ones that a collection is due.
func (l *Watchlist[W]) Add(w W, interest Interest) (crowded bool) {
	l.watched = append(l.watched, entry[W]{w, interest})
	l.interests[interest]++
	return len(l.watched) > l.watchLimit+MinWatchGrowth
}

// Remove undoes Add if that was among the latest calls, and reports whether it was.
func (l *Watchlist[W]) Remove(w W) bool {
	const searched = 8
	for i := len(l.watched) - 1; i >= max(0, len(l.watched)-searched); i-- {
		if e := l.watched[i]; e.watch == w {
			l.interests[e.interest]--
			l.watched = slices.Delete(l.watched, i, i+1)
			return true
		}
	}
	return false
}

// Condemn moves the watches that are dead among the dying, and returns their number.
func (l *Watchlist[W]) Condemn(isDead func(W) bool) int {
	before := len(l.dying)
	l.watched = slices.DeleteFunc(l.watched, func(e entry[W]) bool {
		if !isDead(e.watch) {
			return false
		}
		l.dying = append(l.dying, e.watch)
		l.interests[e.interest]--
		return true
	})
	return len(l.dying) - before
}

// Collect takes a census, which condemns the dead, resets the account and finalises them. It does
// nothing within too many finalisers.
func (l *Watchlist[W]) Collect(r *Run, census func() (Tally, error), finalize func(W)) error {
	if r.share.collecting >= maxCollecting {
		return nil
	}
	first := 0 // The outermost collection takes over what a stop has left.
	if r.notePeak(); r.share.collecting > 0 {
		first = len(l.dying)
	}
	found, err := census()
	if err != nil {
		r.audited = false
		return err
	}
	l.lastWork, l.watchLimit = found.Objects, 2*len(l.watched)+found.Objects/4
	r.collected(found)
	l.Finalize(r, first, finalize)
	return r.Poll()
}

// Finalize runs the finalisers of the dying, from the first on. If the run stops, the rest stay there.
func (l *Watchlist[W]) Finalize(r *Run, first int, finalize func(W)) {
	var none W
	r.share.collecting++
	for i := first; i < len(l.dying) && r.stop == nil && (i%1024 != 1023 || r.Poll() == nil); i++ {
		if w := l.dying[i]; w != none {
			l.dying[i] = none
			finalize(w)
		}
	}
	for len(l.dying) > first && l.dying[len(l.dying)-1] == none { // What is left may be another thread's.
		l.dying = l.dying[:len(l.dying)-1]
	}
	if len(l.dying) == 0 {
		l.dying = nil
	}
	r.share.collecting--
}

// Hint calls collect if that is cheap enough to be unnoticed. InPackage says whether a package's code asks.
func (l *Watchlist[W]) Hint(r *Run, inPackage func() bool, collect func() error) error {
	if len(l.watched) == 0 || r.share.collecting > 0 || !l.affordsHint(r, inPackage) {
		return nil
	}
	own := l.own()
	err := collect()
	if l.hintWork += int64(l.lastWork); l.own() >= own && l.interests[OfScriptDel] == 0 {
		l.idleWork += int64(l.lastWork)
	}
	if r.trial != nil && r.trial.Hinted != nil {
		r.trial.Hinted(l.lastWork)
	}
	return err
}

func (l *Watchlist[W]) own() int { return l.interests[OfScript] + l.interests[OfScriptDel] }

func (l *Watchlist[W]) affordsHint(r *Run, inPackage func() bool) bool {
	earned, next := r.Steps()/stepsPerHintWork, int64(l.lastWork)
	switch {
	case l.hintWork+max(next, int64(r.used()/typicalBytes)) <= freePackageWork+earned:
		return true
	case l.own() == 0 || l.hintWork+next > freeHintWork+earned || l.interests[OfScriptDel] == 0 && l.idleWork > freeIdleWork+earned:
		return false
	}
	return !inPackage()
}
