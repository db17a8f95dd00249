// Package remote joins package gopy to the packages that run its sessions in other processes, so that it need not
// export what they use.
package remote

// Root is set by package gopy. Package relay declares its methods, in types that this package cannot name.
var Root any

// A Request is one call into a session, on its way to the process that has the session.
type Request struct {
	// Op is as in a journal. It is empty for Close, and with Resumes.
	Op string
	// Name is that of the script, the module or the variable, and Entry the function of CallJSON.
	Name, Entry string
	Source      string
	// IsText says that Source has been decoded, and IsProgram that it has been compiled too.
	IsText, IsProgram bool
	Input             []byte
	// Function, unless it is nil, is the *gopy.Function to call in place of Name. The last of Args may be a gopy.Keywords.
	Function any
	Args     []any
	// Last closes the session, and Resumes asks for whichever call its journal holds next.
	Last, Resumes bool
	// Nested says that a tool makes it, within the call under way.
	Nested bool

	Effect
}

// An Effect is what a request has done to its session.
type Effect struct {
	// Entered says that the journal has the call, and Exhausted that it had none to resume.
	Entered, Exhausted bool `json:",omitempty"`
	Closed             bool `json:",omitempty"`
}

const (
	// OpRun runs Source.
	OpRun = "run"
	// OpSet is the Op whose one argument may be a tool or a class.
	OpSet = "set"
)
