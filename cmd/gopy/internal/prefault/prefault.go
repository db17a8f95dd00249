// Package prefault, when imported, moves the heap on to a huge page. The command's start-up is
// otherwise mostly page faults. It imports next to nothing, so that it is initialised before
// the packages that allocate.
package prefault
