//go:build !(amd64 || arm64 || 386 || arm)

package worker

import (
	"errors"
	"runtime"
)

func filterCalls() error { return errors.New("unsupported arch: " + runtime.GOARCH) }
