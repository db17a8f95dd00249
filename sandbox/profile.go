// Package sandbox describes what a script may use: its limits, its modules and
// the files that its host grants it.
package sandbox

import "time"

// A Profile is a set of limits and of the powers that the language has.
type Profile struct {
	// Limits gives each limit that the host leaves at zero.
	Limits Limits
	// Modules names the built-in modules that a script may import, each with its
	// submodules. Nil means all of them.
	Modules []string
	// DynamicCode grants eval, exec, compile and __import__.
	DynamicCode bool
	// ChangeFiles lets a script use the host's grants for writing, and gives os
	// its functions that change something.
	ChangeFiles bool
	// WalkFiles gives os its walk function.
	WalkFiles bool
	// ShowDir lets os.getcwd report the folder that the host names, in place of "/".
	ShowDir bool
}

const (
	mib = 1 << 20
	gib = 1 << 30
)

// Default returns the profile for whole programs. Its caps are above what honest
// scripts need; docs/security.md gives the reason for each.
func Default() *Profile {
	return &Profile{
		Limits: Limits{
			Timeout: 60 * time.Second, MaxSteps: Unlimited, MaxOutput: gib,
			MaxMemory: 512 * mib, MaxDepth: Unlimited, MaxSource: 64 * mib,
			MaxStdin: 16 * gib, MaxFileRead: 16 * gib, MaxFileWrite: gib, MaxOpenFiles: 256, MaxThreads: 1024,
			MaxRepeat: 2 * gib, MaxItems: gib, MaxIntBits: gib, MaxFactorial: 10_000_000, MaxChoose: Unlimited,
			MaxRunTime: Unlimited, MaxToolCalls: Unlimited, MaxToolsInFlight: 256, KeptOutput: Unlimited,
		},
		DynamicCode: true, ChangeFiles: true, WalkFiles: true, ShowDir: true,
	}
}

// Strict returns the profile for short, read-only scripts, as in a restricted shell.
func Strict() *Profile {
	return &Profile{
		Limits: Limits{
			MaxDepth: 500, MaxSource: mib, MaxStdin: mib, MaxFileRead: mib,
			MaxRepeat: mib, MaxItems: 128 << 10, MaxIntBits: 8 * mib, MaxFactorial: 10_000, MaxChoose: 10_000,
		}.Or(Default().Limits),
		Modules: []string{"binascii", "io", "json", "math", "os", "string", "sys", "time"},
	}
}
