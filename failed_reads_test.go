package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// A cutShort returns its error once, with the last of its text or after it, and then only io.EOF.
type cutShort struct {
	io.WriteCloser
	text     string
	err      error
	together bool
}

func (c *cutShort) Read(p []byte) (n int, err error) {
	n = copy(p, c.text)
	if c.text = c.text[n:]; c.text == "" && (c.together || n == 0) {
		err, c.err = c.err, io.EOF
	}
	return n, err
}

func (*cutShort) Close() error { return nil }

func TestOnlyEOFEndsAStream(t *testing.T) {
	const text = "x = 1\n"
	for _, failure := range []error{errors.New("cut"), fmt.Errorf("cut: %w", io.EOF), io.ErrUnexpectedEOF, io.EOF} {
		for _, together := range []bool{true, false} {
			for script, before := range map[string]string{
				"open('m.py').read()":                           "",
				"open('m.py', 'rb').read()":                     "",
				"open('m.py', 'rb').read(100)":                  "",
				"open('m.py', 'rb', 0).readall()":               "",
				"open('m.py', 'rb').readinto(bytearray(99))":    "",
				"open('m.py').readlines()":                      "",
				"for line in open('m.py'): print(line, end='')": text,
				"import m":                "",
				"sys.stdin.read()":        "",
				"sys.stdin.buffer.read()": "",
				"for line in sys.stdin: print(line, end='')": text,
			} {
				var out strings.Builder
				_, err := gopy.Run(t.Context(), "main.py", "import sys\ntry:\n "+script+"\nexcept OSError as e: print(e)", gopy.Config{
					Stdout: &out, Stdin: &cutShort{text: text, err: failure, together: together}, Path: []string{""},
					Files: sandbox.Files{Open: func(_ context.Context, path string, _ int) (io.ReadWriteCloser, error) {
						if path != "m.py" {
							return nil, fs.ErrNotExist
						}
						return &cutShort{text: text, err: failure, together: together}, nil
					}},
				})
				require.NoError(t, err, script)
				if failure != io.EOF { //nolint:errorlint // One of them wraps it.
					before += fmt.Sprintf("[Errno 5] %v\n", failure)
				}
				assert.Equal(t, before, out.String(), "%s, with %v, together: %t", script, failure, together)
			}
		}
	}
}

func TestInputReturnsAnErrorAfterItsData(t *testing.T) {
	cut := errors.New("cut")
	in, room := sandbox.NewInput(iotest.DataErrReader(io.MultiReader(strings.NewReader("ab"), iotest.ErrReader(cut)))), make([]byte, 9)
	n, err := in.Read(room)
	require.NoError(t, err)
	assert.Equal(t, "ab", string(room[:n]))
	_, err = in.Read(room)
	assert.Equal(t, cut, err)
}
