package cli

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/gopy/gopy/sandbox"
)

// A pipedConsole is the Console of -i where stdin is not a terminal. It shares its input with the script.
type pipedConsole struct {
	input   *sandbox.Input
	markers io.Writer
}

func (c *pipedConsole) ReadLine(ctx context.Context, marker string) (string, error) {
	_, err := io.WriteString(c.markers, marker)
	var line []byte
	for room := make([]byte, 512); err == nil && !bytes.HasSuffix(line, []byte("\n")); {
		var n int
		n, err = c.input.ReadContext(ctx, room)
		if line = append(line, room[:n]...); len(line) > maxPrompted {
			return "", errTooLong
		}
	}
	if err == io.EOF && len(line) > 0 { //nolint:errorlint // An error that wraps it is no end.
		err = nil
	}
	return strings.TrimRight(string(line), "\r\n"), err
}

func (*pipedConsole) Lend(ctx context.Context, run func(context.Context)) { run(ctx) }

func (*pipedConsole) Close() error { return nil }

// lineByLine ends each read with its line, so that a script's input() takes none of the prompt's.
type lineByLine struct{ *bufio.Reader }

func (r lineByLine) Read(p []byte) (int, error) {
	if _, err := r.Peek(1); err != nil {
		return 0, err
	}
	ready, _ := r.Peek(min(len(p), r.Buffered()))
	if end := bytes.IndexByte(ready, '\n'); end >= 0 {
		ready = ready[:end+1]
	}
	return r.Discard(copy(p, ready))
}
