//go:build !linux

package prefault

// Widen does nothing here.
func Widen() {}
