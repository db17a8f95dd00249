package object

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/pyflags"
	"github.com/gopy/gopy/sandbox"
)

// A Thread is the state of one run or session. It is used by one goroutine at a time.
type Thread struct {
	// Run is the budget. The package comment lists what of it a module uses.
	budget.Run `heap:"own"`
	maxDepth   int
	stacks

	// Host is what the run was granted.
	Host Host `heap:"own"`
	// ForkedFrom has the settings of a fork's template, and none of its streams or files. It is nil unless this is a fork.
	ForkedFrom     *Host    `heap:"cache"`
	unfinishedFork []Forker `heap:"cache"`
	// Library holds the built-in types and modules.
	Library *Library `heap:"shared"`
	// Runtime is the evaluator.
	Runtime Runtime
	// MaxStrDigits is the limit of sys.set_int_max_str_digits, or 0.
	MaxStrDigits int
	// NoShortcuts turns the specialised nodes and the shortcuts for common operands off, so that tests can compare them with the general paths.
	NoShortcuts bool

	epoch      uint8 // The mark of the latest census.
	unfinished uint8 // Censuses begun since one came to its end.
	finalizers
	holdings `heap:"own"`
	strands

	hashSeed     uint64
	lastID       uint32
	sharedIDs    map[*Header]uint32
	states       []any
	hasVirtual   bool            // RegisterSubclass has been called.
	classes      []*Type         // Classes that the script made; not roots.
	versions     uint64          // How many the classes have had.
	builtinDicts map[*Type]*Dict `heap:"cache"` // For Type.Dict, until the next census.
	routes       routeTable      `heap:"cache"`
	rebasing     *rebasing       // The assignment to __bases__ that is under way, or nil.
	builtins     *Module
	chars        *recentChars        `heap:"cache"`
	ints         intScratch          `heap:"cache"` // For mediumBinary.
	scratch      *[ScratchBytes]byte `heap:"cache"`
}

// Host is what a host hands to a run.
type Host struct {
	Profile *sandbox.Profile
	Limits  sandbox.Limits // Complete and finite.
	Files   sandbox.Files
	Args    []string
	Path    []string // The first value of sys.path.
	Env     map[string]string
	Dir     string
	// Stdin honours the context that it is given; it may be nil.
	Stdin interface {
		ReadContext(ctx context.Context, p []byte) (int, error)
	}
	Stdout, Stderr io.Writer // Either may be nil.
	// Seed seeds string hashes, and every source of randomness if Seeded is set.
	Seed     uint64
	Seeded   bool
	Now      func() time.Time // The script's clock; nil means the real one.
	Location *time.Location
	OrigArgs []string
	Flags    pyflags.Flags
	// Unbuffered is Python's -u.
	Unbuffered bool
	// Journal, unless it is nil, records or replays all that crosses the wall. The streams and Files go through it already.
	Journal *journal.Cursor
}

// Runtime is what the kernel and the modules need of the evaluator.
type Runtime interface {
	// Import returns the module of that dotted name, whatever the allow-list says.
	Import(name string) (Value, error)
	// Intern returns the str that the names in code with that text share.
	Intern(text string) Value
	// Unraisable reports an exception that nobody can catch, raised by source.
	Unraisable(err *Exception, source Value)
	// Globals returns the globals of the running Python function, or nil.
	Globals() *Dict
	// InPackage reports whether the running code, or the nearest caller of the library's, belongs to a package.
	// What a module of the library does as it loads counts as a package's.
	InPackage() bool
	// InLibrary reports whether the running code is one of our modules.
	InLibrary() bool
	// IsLibraryMethod reports whether v is a function or method of one of our Python modules.
	IsLibraryMethod(v Value) bool
	// ExchangeFrames puts a strand's frames, or none, in place of the running ones, which it returns.
	ExchangeFrames(next Tracer) Tracer
	// CallFunction is Apply for an instance of FunctionType and no keywords.
	CallFunction(function, first Value, args []Value) (Value, error)
	Tracer
}

// NewThread returns a thread for one run. Begin must be called before it runs anything.
func NewThread(library *Library, host *Host) *Thread {
	t := &Thread{Library: library, MaxStrDigits: DefaultMaxStrDigits, maxDepth: defaultRecursionLimit, hashSeed: mix(host.Seed^hashKeyA, hashKeyB)}
	t.start(host)
	return t
}

// start gives a new thread or a fork what is its own.
func (t *Thread) start(host *Host) {
	t.Host, t.roots, t.stackRoom, t.nativeRoom = *host, make([]Value, 0, 16), segmentBytes, maxNativeDepth
	t.SetRecursionLimit(t.maxDepth)
	budget.Init(&t.Run, host.Budget(), heap{t})
}

// Budget returns the limits that package budget keeps.
func (h *Host) Budget() budget.Limits {
	l := &h.Limits
	return budget.Limits{Timeout: l.Timeout, Steps: l.MaxSteps, Output: l.MaxOutput, Memory: l.MaxMemory, RunTime: l.MaxRunTime, ToolCalls: l.MaxToolCalls}
}

const maxInt = 1<<(8*wordBytes-1) - 1

// State returns the run's one value of type T, zeroed on first use. Modules keep
// their caches and settings there. It is a root.
func State[T any](t *Thread) *T { return stateIn[T](&t.states) }

func stateIn[T any](states *[]any) *T {
	for _, state := range *states {
		if state, ok := state.(*T); ok {
			return state
		}
	}
	state := new(T)
	*states = append(*states, state)
	return state
}

// A Closer is a State that holds something which Go's collector does not free, such as a goroutine.
type Closer interface {
	// Close is called once, at the end of the run or session, even if that was stopped. It runs no Python.
	Close()
}

// CloseStates closes each State that is a Closer, the newest first.
func (t *Thread) CloseStates() {
	var parts []func()
	for _, state := range slices.Backward(t.states) {
		if closer, ok := state.(Closer); ok {
			parts = append(parts, closer.Close)
		}
	}
	t.GuardEach(parts...)
}

// Import returns the module of that dotted name, whatever the allow-list says.
func (t *Thread) Import(name string) (Value, error) { return t.Runtime.Import(name) }

// ImportFrom returns an attribute of a module.
func (t *Thread) ImportFrom(module, name string) (Value, error) {
	m, err := t.Import(module)
	if err != nil {
		return Value{}, err
	}
	return t.GetAttr(m, name)
}

// Warn issues a warning, attributed to the running Python code.
func (t *Thread) Warn(category *Type, format string, args ...any) error {
	defer t.Release(t.Mark())
	warn, err := t.ImportFrom("warnings", "warn")
	if err != nil {
		return err
	}
	_, err = t.Call(warn, t.Sprintf(format, args...), category.Value(), Int(1))
	return err
}

// ID returns Python's id of v: stable, and the same on every run of the same script.
func (t *Thread) ID(v Value) Value {
	if v.h.kind == KindInt || v.h.kind == KindFloat {
		// Odd, unlike the ids of objects, and distinct for distinct numbers.
		id := t.Uint64(v.n)
		id, _ = t.IntBinary(Mul, id, Int(4))
		id, _ = t.IntBinary(Add, id, Int(1+int(v.h.kind-KindInt)))
		return id.Or(Int(1))
	}
	return Int(t.Address(v))
}

// Address returns the id of an object, as its default repr shows it.
func (t *Thread) Address(v Value) int64 {
	const base, stride = 0x7f0000000000, 32
	return base + stride*int64(t.serial(v.h)) + 16*int64(v.n&1)
}

func (t *Thread) serial(h *Header) uint32 {
	if !h.shared || h.id != 0 { // A template's objects keep theirs.
		if h.id == 0 {
			t.lastID++
			h.id = t.lastID
		}
		return h.id
	}
	id, ok := t.sharedIDs[h]
	if !ok {
		if t.sharedIDs == nil {
			t.sharedIDs = map[*Header]uint32{}
		}
		t.lastID++
		id = t.lastID
		t.sharedIDs[h] = id
	}
	return id
}
