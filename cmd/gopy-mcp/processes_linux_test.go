package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func awaitEnd(t *testing.T, pid string) {
	assert.Eventually(t, func() bool {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	}, 30*time.Second, time.Millisecond, "process %s lives on", pid)
}

func TestServersEndWithTheCommand(t *testing.T) {
	for name, test := range map[string]struct {
		signal syscall.Signal
		pids   string
	}{
		"its stdin closes": {0, "await m.place(), await m.spawn()"},
		"it is terminated": {syscall.SIGTERM, "await m.place(), await m.spawn()"},
		"it is hung up on": {syscall.SIGHUP, "await m.place(), await m.spawn()"},
		"it is killed":     {syscall.SIGKILL, "await m.place(),"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := start(t, serversFlag(t, object{"m": mock{Stubborn: true}.entry(t)}))
			pids := strings.Fields(c.succeed("for p in " + test.pids + ": print(p['pid'])"))
			require.NotEmpty(t, pids)
			if test.signal == 0 {
				require.NoError(t, c.Close())
			} else {
				require.NoError(t, c.cmd.Process.Signal(test.signal))
			}
			for _, pid := range pids {
				awaitEnd(t, pid)
			}
		})
	}
}

func TestAClosedStdoutIsAnError(t *testing.T) {
	closed, stdout, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	cmd := command(t)
	cmd.Stdin, cmd.Stdout = strings.NewReader(handshake), stdout
	_ = cmd.Run()
	require.NoError(t, stdout.Close())
	assert.True(t, cmd.ProcessState.Exited(), "it had no chance to stop its servers: %s", cmd.ProcessState)
}

func TestAClientThatStopsReadingCanEndTheCommand(t *testing.T) {
	cmd := command(t, "--max-result=8MB")
	cmd.Stdin = strings.NewReader(handshake + callLine(1, "'x' * 10**6"))
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = io.CopyN(io.Discard, stdout, 1000) // The long answer has begun.
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, cmd.Wait())
}

func TestALostWorkerIsReplaced(t *testing.T) {
	c := start(t)
	c.succeed("x = 1")
	lists, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", c.cmd.Process.Pid))
	require.NoError(t, err)
	var children []string
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		children = append(children, strings.Fields(string(text))...)
	}
	if len(lists) == 0 {
		t.Skip("this kernel does not list children")
	}
	require.Len(t, children, 1)
	pid, err := strconv.Atoi(children[0])
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	awaitEnd(t, children[0])
	assert.Equal(t, "False\n"+lostNote, c.succeed("y = 2; 'x' in globals()"))
	assert.Equal(t, "2", c.succeed("y"))
}
