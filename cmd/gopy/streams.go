package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"regexp"
	"sync"
	"time"

	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// newStream returns f as a writer that gives up once the run is over, even on a full pipe.
// A pipe calls listen before it writes, since its reader may answer with an interrupt.
func newStream(f *os.File, listen func()) io.Writer {
	if info, err := f.Stat(); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return f
	}
	return &pipe{file: f, listen: listen}
}

// A pipe is a stream whose writes can block for ever. An inherited one takes no deadline, so
// a blocked write is left to a goroutine, which ends with the process.
type pipe struct {
	file   *os.File
	listen func()
	stuck  error
}

// grace is how long the last writes of a stopped run may take.
const grace = 40 * time.Millisecond

// Write is for the command's own messages, which may wait for a slow reader but not for ever.
func (p *pipe) Write(data []byte) (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return p.WriteContext(ctx, data)
}

func (p *pipe) WriteContext(ctx context.Context, data []byte) (int, error) {
	if p.stuck != nil {
		return 0, p.stuck
	}
	p.listen()
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = p.file.Write(data)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return n, err
	case <-time.After(grace):
		p.stuck = ctx.Err()
		return 0, p.stuck
	}
}

// A painter colours the tracebacks that are written to it whole, as CPython does on a terminal.
type painter struct{ io.Writer }

type paint struct {
	pattern     *regexp.Regexp
	replacement string
}

var paints = sync.OnceValue(func() []paint {
	const magenta, bold, red, reset = "\x1b[35m", "\x1b[1;35m", "\x1b[1;31m", "\x1b[0m"
	return []paint{
		{regexp.MustCompile(`(?m)^([ |]*File )(".*")(, line )(\d+)`), "${1}" + magenta + "${2}" + reset + "${3}" + magenta + "${4}" + reset},
		{regexp.MustCompile(`(?m)^([ |]+)([~^]+)$`), "${1}" + red + "${2}" + reset},
		{regexp.MustCompile(`(?m)^([\pL_][\pL\d_.]*)(: .*)?$`), bold + "${1}" + reset + magenta + "${2}" + reset},
	}
})

func (p *painter) Write(data []byte) (int, error) {
	if !bytes.Contains(data, []byte(`  File "`)) {
		return p.Writer.Write(data)
	}
	painted := data
	for _, paint := range paints() {
		painted = paint.pattern.ReplaceAll(painted, []byte(paint.replacement))
	}
	_, err := p.Writer.Write(painted)
	return len(data), err
}
