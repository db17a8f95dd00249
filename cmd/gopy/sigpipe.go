//go:build !js

package main

import (
	"os/signal"
	"syscall"
)

// ignoreClosedPipes makes a closed pipe come back as an error, so that files are closed.
func ignoreClosedPipes() { signal.Ignore(syscall.SIGPIPE) }
