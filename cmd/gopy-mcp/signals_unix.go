//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
)

// endingSignals returns those at which to stop the servers and exit. It also makes a closed stdout or stderr an error,
// where it would end the process. With signal.Ignore the servers would inherit that.
func endingSignals() []os.Signal {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}
