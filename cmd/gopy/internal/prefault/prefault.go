// Package prefault, when imported, maps the first part of the heap in one system call. The
// command's start-up is otherwise mostly page faults. It imports next to nothing, so that it
// is initialised before the packages that allocate.
package prefault
