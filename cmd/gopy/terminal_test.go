//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readUntil returns what r gives up to and including want.
func readUntil(t *testing.T, r *bufio.Reader, want string) string {
	var seen []byte
	for !strings.HasSuffix(string(seen), want) {
		c, err := r.ReadByte()
		require.NoError(t, err, "waiting for %q after %q", want, seen)
		seen = append(seen, c)
	}
	return string(seen)
}

func TestREPL(t *testing.T) { useThePrompt(t, command(t)) }

func TestIsolatedREPL(t *testing.T) { useThePrompt(t, command(t, "--isolate=auto")) }

func useThePrompt(t *testing.T, c *exec.Cmd) {
	terminal, err := pty.StartWithSize(c, &pty.Winsize{Rows: 40, Cols: 120})
	require.NoError(t, err)
	defer time.AfterFunc(30*time.Second, func() { _ = c.Process.Kill() }).Stop() // Turns a hang into a failure.
	screen := bufio.NewReader(terminal)
	readUntil(t, screen, ">>> ")
	for _, step := range [][2]string{
		{"6 * 7\r", "42\r\n"},
		{"_ + 1\r", "43\r\n"},
		{"\x1b[A\r", "44\r\n"},
		{"def triple(n):\r    m = n * 3\r    return m\rtriple(111)\r", "333\r\n"},
		{"trip\t(5).bit_len\t\x01\x0btrip\t(222)\r", "666\r\n"},
		{"1 / 0\r", "\x1b[1;35mZeroDivisionError"},
		{"while print('spin' + 'ning') or any(iter(int, 1)): pass\r\r", "spinning\r\n"},
		{"\x03", "KeyboardInterrupt"},
		{"triple(333)\r", "999\r\n"},
	} {
		_, err := io.WriteString(terminal, step[0])
		require.NoError(t, err)
		if readUntil(t, screen, step[1]); step[1] != "spinning\r\n" {
			readUntil(t, screen, ">>> ")
		}
	}
	_, err = io.WriteString(terminal, "exit(7)\r")
	require.NoError(t, err)
	go io.Copy(io.Discard, screen) //nolint:errcheck // It ends with the terminal.
	assert.EqualError(t, c.Wait(), "exit status 7")
}

func TestPromptAfterAScript(t *testing.T) {
	c := command(t, "-i", "tool.py")
	terminal, err := pty.StartWithSize(c, &pty.Winsize{Rows: 40, Cols: 120})
	require.NoError(t, err)
	defer time.AfterFunc(30*time.Second, func() { _ = c.Process.Kill() }).Stop() // Turns a hang into a failure.
	screen := bufio.NewReader(terminal)
	assert.Contains(t, readUntil(t, screen, ">>> "), "main\r\n")
	_, err = io.WriteString(terminal, "exit(area(3)['area'])\r")
	require.NoError(t, err)
	go io.Copy(io.Discard, screen) //nolint:errcheck // It ends with the terminal.
	assert.EqualError(t, c.Wait(), "exit status 6")
}

func TestPipesAndSignals(t *testing.T) {
	const endless = "while True: print('x' * 99)"
	for name, test := range map[string]struct {
		timeout string
		act     func(process *os.Process, output io.Closer) error
		status  int
	}{
		"closed": {"30s", func(_ *os.Process, output io.Closer) error { return output.Close() }, 141},
		"interrupted": {"30s", func(process *os.Process, _ io.Closer) error {
			time.Sleep(200 * time.Millisecond)
			return process.Signal(os.Interrupt)
		}, 130},
		"full": {"1s", func(*os.Process, io.Closer) error { return nil }, 124},
	} {
		c := command(t, "--timeout", test.timeout, "-c", endless)
		output, err := c.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, c.Start())
		readUntil(t, bufio.NewReader(output), "\n")
		require.NoError(t, test.act(c.Process, output))
		require.Error(t, c.Wait())
		assert.Equal(t, test.status, c.ProcessState.ExitCode(), name)
	}
}
