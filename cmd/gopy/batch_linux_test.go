package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/gopy/gopy/internal/host/cli"
)

// workersOf returns descriptors for the children of a command that the test has started. Unlike
// a number, a descriptor cannot come to mean another process.
func workersOf(t *testing.T, parent int) (pidfds []int) {
	lists, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	require.NoError(t, err)
	if len(lists) == 0 {
		t.Skip("the kernel does not list a process's children")
	}
	for _, list := range lists {
		children, _ := os.ReadFile(list) // The thread may have ended.
		for _, child := range strings.Fields(string(children)) {
			pid, err := strconv.Atoi(child)
			require.NoError(t, err)
			if fd, err := unix.PidfdOpen(pid, 0); err == nil {
				t.Cleanup(func() { _ = unix.Close(fd) })
				if status, _ := os.ReadFile("/proc/" + child + "/status"); strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
					pidfds = append(pidfds, fd)
				}
			}
		}
	}
	return pidfds
}

func TestBatchSurvivesKills(t *testing.T) {
	const lines = 10000
	bad := []struct{ rest, failure string }{
		{`"code": "while True: pass", "timeout": 0.002}`, "LimitError"},
		{`"code": "while True: print('x' * 99)", "max_output": 1000}`, "LimitError"},
		{`"code": "x = []\nwhile True: x.append(bytes(9999))", "max_memory": "1MiB"}`, "MemoryError"},
		{`"code": "def f(): f()\nf()"}`, "RecursionError"},
		{`"code": "print(`, "UsageError"},
	}
	c, stdin, answers := converse(t, "--batch", "--jobs=3", "--isolate=auto")
	written := make(chan error, 1)
	go func() {
		w := bufio.NewWriter(stdin)
		for n := 1; n <= lines; n++ {
			rest := fmt.Sprintf(`"code": "print(%d * 2)"}`, n)
			if n%10 == 0 {
				rest = bad[n/10%len(bad)].rest
			}
			_, _ = fmt.Fprintf(w, "{\"id\": %d, %s\n", n, rest) // Flush reports it.
		}
		written <- w.Flush()
	}()
	random, seen, kills, lost := rand.New(rand.NewPCG(1, 2)), map[int]bool{}, 0, 0
	for len(seen) < lines && answers.Scan() {
		r := parseReport(t, answers.Text())
		require.Equal(t, strconv.Itoa(r.Line), string(r.ID))
		require.False(t, seen[r.Line], "two answers for line %d", r.Line)
		switch seen[r.Line] = true; {
		case r.Error != nil && r.Error.Type == "WorkerLost":
			lost++
		case r.Line%10 == 0:
			require.NotNil(t, r.Error)
			require.Equal(t, bad[r.Line/10%len(bad)].failure, r.Error.Type)
		default:
			require.Equal(t, fmt.Sprintln(r.Line*2), r.Stdout, answers.Text())
		}
		if random.IntN(100) == 0 {
			if workers := workersOf(t, c.Process.Pid); len(workers) > 0 && unix.PidfdSendSignal(workers[random.IntN(len(workers))], unix.SIGKILL, nil, 0) == nil {
				kills++
			}
		}
	}
	require.NoError(t, <-written)
	require.NoError(t, stdin.Close())
	assert.False(t, answers.Scan())
	require.NoError(t, c.Wait())
	assert.Len(t, seen, lines)
	assert.Positive(t, lost)
	assert.LessOrEqual(t, lost, kills)
	t.Logf("%d kills cost %d jobs", kills, lost)
}

// TestWorkersDieWithTheCommand stops the worker first, so that only the kernel can end it.
func TestWorkersDieWithTheCommand(t *testing.T) {
	c, _, output := converse(t, "--isolate=auto", "-uc", "print()\nwhile True: pass")
	require.True(t, output.Scan())
	workers := workersOf(t, c.Process.Pid)
	require.Len(t, workers, 1)
	defer unix.PidfdSendSignal(workers[0], unix.SIGKILL, nil, 0) //nolint:errcheck // Only if the test fails is it there.
	require.NoError(t, unix.PidfdSendSignal(workers[0], unix.SIGSTOP, nil, 0))
	require.NoError(t, c.Process.Kill())
	require.Error(t, c.Wait())
	ended, err := 0, error(syscall.EINTR)
	for errors.Is(err, syscall.EINTR) {
		ended, err = unix.Poll([]unix.PollFd{{Fd: int32(workers[0]), Events: unix.POLLIN}}, 60_000)
	}
	require.NoError(t, err)
	assert.Equal(t, 1, ended)
}

func TestBatchShowsProgressOnATerminal(t *testing.T) {
	screen, terminal, err := pty.Open()
	require.NoError(t, err)
	c := command(t, "--batch")
	c.Stdin, c.Stderr = strings.NewReader("{\"code\": \"\"}\n?"), terminal
	require.NoError(t, c.Run())
	shown, err := bufio.NewReader(screen).ReadString('\n')
	require.NoError(t, errors.Join(err, screen.Close(), terminal.Close()))
	assert.Contains(t, shown, "\r2 done, 1 failed")
}

func TestASessionEndsWithItsWorker(t *testing.T) {
	c, stdin, output := converse(t, "--batch", "--isolate=auto")
	_, err := fmt.Fprintln(stdin, `{"session": "s", "op": "open", "tools": [{"name": "f"}]}
		{"session": "s", "code": "f()"}
		{"session": "s", "code": ""}
		{"session": "s", "op": "close"}`)
	require.NoError(t, err)
	var got []string
	for len(got) < 4 && output.Scan() {
		if strings.HasPrefix(output.Text(), `{"ask"`) {
			for _, worker := range workersOf(t, c.Process.Pid) {
				require.NoError(t, unix.PidfdSendSignal(worker, unix.SIGKILL, nil, 0))
			}
		} else if strings.HasPrefix(output.Text(), `{"id"`) {
			got = append(got, cmp.Or(parseReport(t, output.Text()).Error, &cli.Failure{}).Type)
		}
	}
	assert.Equal(t, []string{"", "WorkerLost", "SessionEnded", ""}, got)
	require.NoError(t, stdin.Close())
	assert.NoError(t, c.Wait())
}
