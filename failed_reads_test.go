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
	"github.com/gopy/gopy/internal/cutshort"
	"github.com/gopy/gopy/sandbox"
)

type readOnlyFile struct {
	io.Reader
	io.Writer
}

func (readOnlyFile) Close() error { return nil }

func TestOnlyEOFEndsAStream(t *testing.T) {
	const text = "x = 1\n"
	for reader, failure := range cutshort.Readers(text) {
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
			_, err := gopy.Run(t.Context(), "main.py", "import sys\ntry:\n "+script+"\nexcept OSError as e: print(e)", placed(gopy.Config{
				Stdout: &out, Stdin: new(*reader), Path: []string{""},
				Files: sandbox.Files{Open: func(_ context.Context, path string, _ int) (io.ReadWriteCloser, error) {
					if path != "m.py" {
						return nil, fs.ErrNotExist
					}
					return readOnlyFile{Reader: new(*reader)}, nil
				}},
			}))

			require.NoError(t, err, script)
			if failure != nil {
				before += fmt.Sprintf("[Errno 5] %v\n", failure)
			}
			assert.Equal(t, before, out.String(), "%s, from %+v", script, reader)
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
