package sandbox

import (
	"math"
	"time"
)

// Unlimited, as the value of any field of Limits, lifts that limit.
const Unlimited = -1

// Limits bounds one run. A zero field takes the value that the profile gives it.
//
// Running out of time, steps, output or tool calls stops a script for good. KeptOutput and MaxToolsInFlight
// are no error. The other limits raise a Python exception that names the limit, and which the script may catch.
type Limits struct {
	// Timeout is the wall-clock time of a run, or of one call into a session.
	Timeout time.Duration
	// MaxSteps counts calls, turns of loops and the work of built-in functions.
	MaxSteps int64
	// MaxOutput is the bytes written to stdout and stderr together.
	MaxOutput int64

	// MaxMemory is the bytes that the script keeps alive at once.
	MaxMemory int64
	// MaxDepth is the ceiling for sys.setrecursionlimit.
	MaxDepth int64
	// MaxSource is the bytes of one script, imported file or string to compile.
	MaxSource int64
	// MaxStdin is the bytes read from stdin in all.
	MaxStdin int64
	// MaxFileRead is the bytes read from one open file.
	MaxFileRead int64
	// MaxFileWrite is the bytes written to all files together.
	MaxFileWrite int64
	// MaxOpenFiles is the files open at once, and the host's sequences that are partly read.
	MaxOpenFiles int64
	// MaxRepeat is the length of the result of a repetition, and of bytes(n).
	MaxRepeat int64
	// MaxItems is the items collected from one iterable.
	MaxItems int64
	// MaxIntBits is the bits in the result of a shift or a power.
	MaxIntBits int64
	// MaxFactorial is the number of factors in math.factorial, comb and perm.
	MaxFactorial int64
	// MaxChoose is the n of math.comb and perm, however few of them are chosen.
	MaxChoose int64
	// MaxThreads is the threads alive at once, besides the main one.
	MaxThreads int64

	// MaxRunTime is Timeout without the time spent asleep, or waiting for tools and the standard streams.
	MaxRunTime time.Duration
	// MaxToolCalls counts the calls of the host's functions, tools and methods.
	MaxToolCalls int64
	// MaxToolsInFlight is the async tools that run at once. Further calls wait their turn.
	MaxToolsInFlight int64
	// KeptOutput is the bytes of stdout, and of stderr, that reach the host. The rest is dropped,
	// and does not count towards MaxOutput.
	KeptOutput int64
}

// Or returns l with each zero field taken from fallback.
func (l Limits) Or(fallback Limits) Limits {
	others := fallback.fields()
	for i, field := range l.fields() {
		if *field == 0 {
			*field = *others[i]
		}
	}
	return l
}

// Finite returns l with each lifted limit replaced by a number that no run
// reaches, and to which sizes can still be added without overflow.
func (l Limits) Finite() Limits {
	const huge = math.MaxInt64 / 4
	for _, field := range l.fields() {
		if *field < 0 || *field > huge {
			*field = huge
		}
	}
	return l
}

func (l *Limits) fields() [20]*int64 {
	return [...]*int64{
		(*int64)(&l.Timeout), &l.MaxSteps, &l.MaxOutput, &l.MaxMemory, &l.MaxDepth, &l.MaxSource, &l.MaxStdin,
		&l.MaxFileRead, &l.MaxFileWrite, &l.MaxOpenFiles, &l.MaxRepeat, &l.MaxItems, &l.MaxIntBits, &l.MaxFactorial, &l.MaxChoose,
		&l.MaxThreads, (*int64)(&l.MaxRunTime), &l.MaxToolCalls, &l.MaxToolsInFlight, &l.KeptOutput,
	}
}
