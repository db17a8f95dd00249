package upstream

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// exitPatience is how long a server has to exit once its stdin is closed, and again after SIGTERM. Both fit in the
// two seconds that clients give gopy-mcp itself.
const exitPatience = 700 * time.Millisecond

// A process is a server and, where the system has groups, all that it starts: a launcher such as npx passes on no signal.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	exited chan struct{}
}

func startProcess(entry *Entry) (*process, error) {
	cmd := exec.Command(entry.Command)
	for _, arg := range entry.Args {
		cmd.Args = append(cmd.Args, string(arg))
	}
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = entry.Cwd, os.Stderr, attributes()
	cmd.Env = append(cmd.Environ(), lineageVariable+"="+entry.lineage)
	for name, value := range entry.Env {
		cmd.Env = append(cmd.Env, name+"="+string(value))
	}
	stdout, theirs, err := os.Pipe() // Wait would close a StdoutPipe before the last answer was read.
	if err != nil {
		return nil, err
	}
	defer theirs.Close() //nolint:errcheck // The child has its own.
	cmd.Stdout = theirs
	p := &process{cmd: cmd, stdout: stdout, exited: make(chan struct{})}
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		started := make(chan error)
		go p.run(started)
		err = <-started
	}
	if err != nil {
		_ = stdout.Close() // Nothing was read.
		return nil, err
	}
	return p, nil
}

func (p *process) run(started chan<- error) {
	runtime.LockOSThread() // Linux kills the child when the thread that started it ends.
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	if started <- err; err != nil {
		return
	}
	_ = p.cmd.Wait() // ProcessState has the outcome.
	signalGroup(p.cmd.Process, syscall.SIGKILL)
	close(p.exited)
}

// stop ends the process as the protocol asks, and returns how it ended.
func (p *process) stop() string {
	defer p.stdout.Close() //nolint:errcheck // It was only read.
	_ = p.stdin.Close()    // It may be closed already.
	for _, signal := range [...]syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		select {
		case <-p.exited:
		case <-time.After(exitPatience):
			signalGroup(p.cmd.Process, signal)
		}
	}
	<-p.exited
	return p.cmd.ProcessState.String()
}
