package relay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/journal"
)

// A Failure is an error on its way, in either direction.
type Failure struct {
	journal.Failure
	// Number, unless it is 0, is that of the host's own error, which its side still has.
	Number int64 `json:",omitempty"`
	// Holds names the known errors that errors.Is finds in it. Exact says that it is the only one itself.
	Holds []journal.Text `json:",omitempty"`
	Exact bool           `json:",omitempty"`
	// Thrown, unless it is 0, is the number of the exception of a call back that a tool has passed on.
	Thrown int64 `json:",omitempty"`
	// Stop says that it ends the run, and Refused that it is a *gopy.ValueError.
	Stop, Refused bool `json:",omitempty"`
}

// A known is an error that both sides have a name for: one of ours, or the Is of an ExceptionClass, which may be nil, by its number.
type known struct {
	name string
	err  error
}

var ours = []known{{"<canceled>", context.Canceled}, {"<pause>", gopy.ErrPause}, {"<closed>", gopy.ErrClosed}, {"<busy>", gopy.ErrBusy}}

func failureOf(err error, classes []known) *Failure {
	f := &Failure{Failure: *journal.FailureOf(err)}
	for _, k := range slices.Concat(ours, classes) {
		if errors.Is(err, k.err) {
			f.Holds = append(f.Holds, journal.Text(k.name))
		}
	}
	f.Exact = len(f.Holds) == 1 && slices.ContainsFunc(ours, func(k known) bool { return k.err == err }) //nolint:errorlint // The very same is meant.
	if named, ok := errors.AsType[*gopy.Exception](err); ok {
		f.Type, f.Message = journal.Text(cmp.Or(named.Type, "?")), journal.Text(named.Message)
	}
	_, f.Refused = errors.AsType[*gopy.ValueError](err)
	return f
}

// err undoes failureOf. The first of causes that errors.As finds stands.
func (f *Failure) err(classes []known, causes ...error) error {
	for _, k := range slices.Concat(ours, classes) {
		if k.err == nil || !slices.Contains(f.Holds, journal.Text(k.name)) {
			continue
		} else if f.Exact && f.Number == 0 {
			return k.err
		}
		causes = append(causes, k.err)
	}
	if f.Type != "" {
		causes = append(causes, &gopy.Exception{Type: string(f.Type), Message: string(f.Message)})
	}
	if f.Refused {
		causes = append(causes, &gopy.ValueError{Reason: string(f.Text)})
	}
	return f.Err(causes...)
}

// A hostError is among the causes of an error that the host's side has under that number.
type hostError int64

func (hostError) Error() string { return "an error of the host's" }

// A classError takes the place of the Is of the ExceptionClass with that number.
type classError string

func (e classError) Error() string { return string(e) }

// A recent numbers values from 1, and keeps the latest of them.
type recent[T comparable] struct {
	last int64
	kept []T
}

// maxRecent is more than the errors that a call remembers.
const maxRecent = 512

func (r *recent[T]) add(value T) int64 {
	if r.last++; len(r.kept) == maxRecent {
		r.kept = slices.Delete(r.kept, 0, maxRecent/4)
	}
	r.kept = append(r.kept, value)
	return r.last
}

// place returns the index in kept of a number, or -1.
func (r *recent[T]) place(number int64) int {
	if number <= 0 || number > r.last || r.last-number >= int64(len(r.kept)) {
		return -1
	}
	return len(r.kept) - 1 - int(r.last-number)
}

// get returns the zero T for a number that it does not have.
func (r *recent[T]) get(number int64) (value T) {
	if at := r.place(number); at >= 0 {
		value = r.kept[at]
	}
	return value
}

// find returns 0 for a value that it does not have.
func (r *recent[T]) find(value T) int64 {
	if at := slices.Index(r.kept, value); at >= 0 {
		return r.last - int64(len(r.kept)-1-at)
	}
	return 0
}
