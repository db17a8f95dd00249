package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/gopy/gopy/internal/budget"
)

// An Error says why a journal cannot be read, or cannot be followed any further.
type Error struct {
	Entry  int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("journal entry %d: %s", e.Entry, e.Reason) }

func errorAt(entry int, format string, args ...any) error {
	return &Error{entry, fmt.Sprintf(format, args...)}
}

// A Full is the error of a journal that would grow beyond that many bytes.
type Full int64

func (f Full) Error() string {
	return fmt.Sprintf("journal limit of %s exceeded", budget.FormatBytes(int64(f)))
}

// IsFault reports whether err is itself an *Error or a Full.
func IsFault(err error) bool {
	switch err.(type) { //nolint:errorlint // One that is wrapped is of another run.
	case *Error, Full:
		return true
	}
	return false
}

// A Log is the entries of a journal. The zero Log is empty, and any goroutine may use it.
type Log struct {
	// storing is held from before an entry is added until the Sink has it, so that it gets them in order.
	storing sync.Mutex
	mu      sync.Mutex
	index
}

// A lane is the entries that are replayed in order among themselves.
type lane struct {
	kind     Kind
	op, mode string
	name     Text
	file     int
}

func (e *Entry) lane() lane {
	if e.File != 0 {
		return lane{kind: e.Kind, op: e.Op, file: e.File}
	}
	return lane{kind: e.Kind, op: e.Op, mode: e.Mode, name: e.Name}
}

// An index keeps entries as their JSON, and the numbers by which a replay finds them. Its slices only grow.
type index struct {
	entries []json.RawMessage
	size    int64
	spine   []int
	lanes   map[lane][]int
	effects []int // The writes that a replay must make again, all but those to stderr.
	// ends has the end of each cell, and the return of each call, that has one.
	ends     map[int]int
	cells    []int        // Those that have not ended, the outermost first.
	inFlight map[int]bool // It has the calls that have not returned.
	ended    int          // How many calls from outside have.
	unstored int          // The entry that a Sink has failed to store, or 0.
}

// MaxSize returns the limit for what a host has asked: the default for 0, and none for less.
func MaxSize(asked int64) int64 {
	switch {
	case asked == 0:
		return 256 << 20
	case asked < 0 || asked > math.MaxInt64/4:
		return math.MaxInt64 / 4
	}
	return asked
}

// parse returns the entry that is to be the nth.
func parse(data []byte, n int) (*Entry, error) {
	e := &Entry{}
	err := unmarshal(data, e)
	switch {
	case n == 1 && e.Kind != kindHeader:
		return nil, errorAt(n, "this is not the beginning of a journal of gopy's")
	case n == 1 && e.Version != Version:
		return nil, errorAt(n, "its format is version %d, and this release reads version %d", e.Version, Version)
	case err != nil:
		return nil, errorAt(n, "it is malformed: %s", abridge(err.Error()))
	case e.N != n:
		return nil, errorAt(n, "entry %d stands in its place", e.N)
	}
	return e, nil
}

// fault returns what is wrong with e as the next entry, or "".
func (x *index) fault(e *Entry) string {
	_, isOpen := x.inFlight[e.Call]
	switch {
	case e.Kind == kindHeader && (e.N != 1 || e.Settings == nil):
		return "a journal begins once, with its settings"
	case e.Kind == kindHeader:
		return ""
	case e.Stop != nil && e.Stop.reason() == 0:
		return "its stop has no known reason"
	case min(e.Size, e.File, e.Of, e.Thread) < 0 || e.Idle < 0 || e.At < 0 && e.Kind != kindClock:
		return "it has a negative number"
	}
	switch e.Kind {
	case kindStart, kindPause, kindReturn:
		if !isOpen {
			return fmt.Sprintf("entry %d is not a call that is yet to return", e.Call)
		}
	case kindEntropy:
	case kindCell:
		if (e.Call != 0) != (len(x.cells) > 0) || e.Call != 0 && !isOpen {
			return "it begins a call into the session while another is under way"
		}
	case kindEnd:
		if _, found := slices.BinarySearch(x.cells, e.Cell); !found {
			return fmt.Sprintf("entry %d is not a call into the session that is yet to end", e.Cell)
		}
	case kindCall, kindLand, kindWait, kindDo, kindAsk, kindRead, kindWrite, kindClose, kindClock:
		if len(x.cells) == 0 {
			return "it is outside any call into the session"
		} else if e.Kind == kindClock && len(e.Nanos) == 0 || e.Kind == kindWrite && e.Size == 0 && e.Error == nil {
			return "it is empty"
		}
	default:
		return fmt.Sprintf("its kind, %q, is unknown", abridge(string(e.Kind)))
	}
	return ""
}

// add appends an entry, whose JSON is data.
func (x *index) add(e *Entry, data []byte, limit int64) error {
	if x.size+int64(len(data))+1 > limit || isCrowded(data, limit) {
		return Full(limit)
	} else if fault := x.fault(e); fault != "" {
		return errorAt(e.N, "%s", fault)
	}
	x.entries, x.size = append(x.entries, data), x.size+int64(len(data))+1
	switch e.Kind {
	case kindHeader:
		x.lanes, x.ends, x.inFlight = map[lane][]int{}, map[int]int{}, map[int]bool{}
	case kindCell:
		x.spine, x.cells = append(x.spine, e.N), append(x.cells, e.N)
	case kindEnd:
		depth, _ := slices.BinarySearch(x.cells, e.Cell)
		x.spine, x.ends[e.Cell], x.cells = append(x.spine, e.N), e.N, x.cells[:depth]
		if depth == 0 {
			x.ended++
		}
		if depth == 0 && len(x.inFlight) > 0 {
			x.inFlight = map[int]bool{}
		}
	case kindCall:
		x.spine, x.inFlight[e.N] = append(x.spine, e.N), !e.Queued
	case kindLand, kindWait, kindDo:
		x.spine = append(x.spine, e.N)
	case kindStart, kindPause:
		x.inFlight[e.Call] = e.Kind == kindStart
	case kindReturn:
		x.ends[e.Call] = e.N
		delete(x.inFlight, e.Call)
	default:
		if x.lanes[e.lane()] = append(x.lanes[e.lane()], e.N); e.Kind == kindWrite && e.Name != Stderr {
			x.effects = append(x.effects, e.N)
		}
	}
	return nil
}

// parseStored returns an entry that comes from outside, and is to be the nth.
func parseStored(data []byte, n int, limit int64) (*Entry, error) {
	if isCrowded(data, limit) {
		return nil, Full(limit)
	}
	e, err := parse(data, n)
	if err != nil {
		return nil, err
	}
	values := []json.RawMessage{e.Args, e.Kwargs}
	if e.Kind == kindReturn {
		values = append(values, e.Value)
	}
	for _, value := range values {
		if _, err := Decode(value); err != nil {
			return nil, errorAt(n, "it is malformed: %s", abridge(err.Error()))
		}
	}
	return e, nil
}

// addStored appends an entry that comes from outside.
func (x *index) addStored(data []byte, limit int64) error {
	e, err := parseStored(data, len(x.entries)+1, limit)
	if err != nil {
		return err
	}
	return x.add(e, marshal(e), limit) // As it was made, whatever a store has done to its keys and escapes.
}

// entry returns the nth.
func (x *index) entry(n int) *Entry {
	e := &Entry{}
	if err := json.Unmarshal(x.entries[n-1], e); err != nil {
		panic(fmt.Sprintf("journal: %v", err)) // It was made by marshal.
	}
	return e
}

const (
	byteOrderMark = "\ufeff"
	// maxPadding is how many times its size a journal may take once it is indented and escaped.
	maxPadding = 2
)

// Read replaces the entries with those in r: a JSON array, or one after another. If it fails, nothing is changed.
func (l *Log) Read(r io.Reader, limit int64) error {
	data, err := io.ReadAll(io.LimitReader(r, maxPadding*limit+1))
	if err != nil {
		return err
	} else if int64(len(data)) > maxPadding*limit {
		return Full(limit)
	}
	read, err := readEntries(bytes.TrimSpace(bytes.TrimPrefix(data, []byte(byteOrderMark))), limit)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.index = *read
	return nil
}

func readEntries(text []byte, limit int64) (*index, error) {
	x, decoder, isArray := &index{}, json.NewDecoder(bytes.NewReader(text)), bytes.HasPrefix(text, []byte("["))
	torn := func(err error) error {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errorAt(len(x.entries)+1, "it is torn: the journal ends in the middle of it")
		}
		return errorAt(len(x.entries)+1, "it is not JSON: %v", err)
	}
	if isArray {
		_, _ = decoder.Token() // It is the bracket.
	}
	for decoder.More() {
		var data json.RawMessage
		if err := decoder.Decode(&data); err != nil {
			return nil, torn(err)
		} else if err := x.addStored(data, limit); err != nil {
			return nil, err
		}
	}
	if isArray {
		if _, err := decoder.Token(); err != nil {
			return nil, torn(err)
		}
	}
	if _, err := decoder.Token(); err == nil {
		return nil, torn(errors.New("more follows the end"))
	} else if !errors.Is(err, io.EOF) {
		return nil, torn(err)
	}
	return x, nil
}

// JSON returns the entries as an array.
func (l *Log) JSON() []byte {
	data, _, _ := l.Snapshot()
	return data
}

// Snapshot returns JSON, how many entries that has, and how many of its calls from outside have ended.
func (l *Log) Snapshot() (data []byte, entries, ended int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	out := append(make([]byte, 0, l.size+2), '[')
	for i, data := range l.entries {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, data...)
	}
	return append(out, ']'), len(l.entries), l.ended
}

// Settings returns those that the first entry has, or nil.
func (l *Log) Settings() *Settings {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.entries) == 0 {
		return nil
	}
	return l.entry(1).Settings
}

// Opening returns the settings in what JSON gave, and the first cell, or nil for both if it has no cell.
func Opening(data []byte) (*Settings, *Entry) {
	var header, cell Entry
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil || decoder.Decode(&header) != nil || decoder.Decode(&cell) != nil {
		return nil, nil
	}
	return header.Settings, &cell
}

// A Pending is a call that has not returned.
type Pending struct {
	*Entry
	InFlight bool
}

// Pending returns the calls that have not returned, in order.
func (l *Log) Pending() (calls []Pending) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, n := range slices.Sorted(maps.Keys(l.inFlight)) {
		calls = append(calls, Pending{l.entry(n), l.inFlight[n]})
	}
	return calls
}

// A Sink is where a Log's new entries go besides, and how large it may grow.
type Sink struct {
	Store func(entry []byte) error // It may be nil.
	Limit int64
}

// refusal returns why no entry can follow that many, or nil. The caller holds the lock.
func (l *Log) refusal(after int, sink Sink) error {
	if l.unstored != 0 && sink.Store != nil {
		return errorAt(l.unstored, "storing it failed, and the store would have a gap: use Journal.Load to go on from what that holds")
	} else if after >= 0 && after != len(l.entries) {
		return errorAt(after+1, "the journal was changed while this run was using it")
	}
	return nil
}

// Admits returns the error that append would, for an entry of that size.
func (l *Log) Admits(size, after int, sink Sink) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.size+int64(size) > sink.Limit {
		return Full(sink.Limit)
	}
	return l.refusal(after, sink)
}

// append makes e the next entry. Unless after is negative, the log must still have that many.
func (l *Log) append(e *Entry, after int, sink Sink) error {
	if e.leastSize() > sink.Limit {
		return Full(sink.Limit)
	}
	l.storing.Lock()
	defer l.storing.Unlock()
	l.mu.Lock()
	e.N = len(l.entries) + 1
	data, err := marshal(e), l.refusal(after, sink)
	if err == nil {
		err = l.add(e, data, sink.Limit)
	}
	if l.mu.Unlock(); err != nil || sink.Store == nil {
		return err
	}
	stored := false
	defer func() {
		if !stored { // By an error or a panic.
			l.mu.Lock()
			l.unstored = e.N
			l.mu.Unlock()
		}
	}()
	if err := sink.Store(bytes.Clone(data)); err != nil {
		return fmt.Errorf("storing journal entry %d: %w", e.N, err)
	}
	stored = true
	return nil
}

// Relay appends an entry that a run in another process has made, which began with that many.
func (l *Log) Relay(data []byte, after int, sink Sink) error {
	e, err := parseStored(data, after+1, sink.Limit)
	if err != nil {
		return err
	}
	return l.append(e, after, sink)
}

// Decide appends the host's decision about a pending call: its outcome or, for nil, that it is to be made again.
func (l *Log) Decide(call int, outcome *Entry, sink Sink) error {
	l.mu.Lock()
	_, isPending := l.inFlight[call]
	if l.mu.Unlock(); !isPending {
		return errorAt(call, "it is not a pending call")
	} else if outcome == nil {
		return l.append(&Entry{Kind: kindPause, Call: call}, -1, sink)
	}
	outcome.Kind, outcome.Call = kindReturn, call
	return l.append(outcome, -1, sink)
}
