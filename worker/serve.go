package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/preload"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

// Main returns at once, unless this process is a worker. Then it serves the pool that started
// it, and never returns. Call it first in main, and in TestMain: all that runs before it,
// package initialisers included, runs unconfined in every worker.
func Main() {
	if !isWorker() {
		return
	}
	if err := serve(newLink(fromParent(), os.Stdout)); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// serve returns when the link fails, even in the middle of a job. That is how a worker ends
// with its parent on any system.
func serve(l *link) error {
	var s setup
	_, payload, err := l.receive(atMost(math.MaxInt64))
	if err == nil {
		err = json.Unmarshal(payload, &s)
	}
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), 2)) // The script's, and one for the collector.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(2*min(s.footprint(), maxBudget) + 32<<20)
	paths := sandbox.AllowedPaths{Read: convert[string](s.Read), Write: convert[string](s.Write), Dir: string(s.Dir)}
	g := confine(paths)
	if err := l.sendJSON(frameReady, g); err != nil || len(g.Missing) > 0 && !s.Auto {
		return errors.Join(err, io.EOF)
	}

	jobs, files := make(chan *job, 1), paths.Files()
	go func() {
		var template *gopy.Template
		for j := range jobs {
			config := j.config()
			if j.Forks {
				config.Template = template
			}
			if config.Files = files; j.OwnFiles {
				config.Files = j.files()
			} else if s.Scratch != 0 {
				config.Files, config.Env = scratch.New(paths, s.Scratch, config.Env)
			}
			j.run(config, &template)
		}
	}()
	current, fileData := newJob(l, nil), []byte(nil)
	for {
		kind, payload, err := l.receive(atMost(math.MaxInt64))
		if err != nil {
			return err
		}
		switch kind {
		case frameSource:
			current = newJob(l, payload)
		case frameRequest:
			if err := json.Unmarshal(payload, &current.request); err != nil {
				return err
			}
			jobs <- current
		case frameInput:
			current.input <- reply{data: payload}
		case frameInputError:
			current.input <- reply{err: errors.New(string(payload))}
		case frameFileData:
			fileData = payload
		case frameFileReply:
			r := fileReply{data: fileData}
			if err := json.Unmarshal(payload, &r); err != nil {
				return err
			}
			fileData = nil
			current.replies <- r
		case frameCancel:
			current.cancel()
		}
	}
}

// maxBudget is a limit on memory so large that it means none.
const maxBudget = 1 << 50

// A job is the worker's side of a request. As an io.Reader it is the script's stdin.
type job struct {
	request
	link   *link
	source string
	ctx    context.Context
	cancel context.CancelFunc

	asking sync.Mutex // Keeps a read that outlives the job from asking after its outcome.
	input  chan reply
	unread []byte

	replies chan fileReply
}

type reply struct {
	data []byte
	err  error
}

func newJob(l *link, source []byte) *job {
	j := &job{link: l, source: string(source), input: make(chan reply, 1), replies: make(chan fileReply, 1)}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	return j
}

// run carries out the job, which may be to replace the template.
func (j *job) run(config gopy.Config, template **gopy.Template) {
	name := string(j.Name)
	config.Stdout, config.Stderr = stream{j.link, frameStdout}, stream{j.link, frameStderr}
	if j.Stdin {
		config.Stdin = j
	}
	var result gopy.Result
	var err error
	switch j.Operation {
	case opRun:
		result, err = gopy.Run(j.ctx, name, j.source, config)
	case opModule:
		result, err = gopy.RunModule(j.ctx, name, config)
	case opCall:
		result, err = gopy.CallJSON(j.ctx, name, j.source, string(j.Function), j.Input, config)
	case opPreload:
		*template, err = preload.Template(j.ctx, name, j.source, config)
	case opCheck:
		err = gopy.Check(j.ctx, name, j.source, config)
	}
	j.cancel()
	j.asking.Lock()
	defer j.asking.Unlock()
	if value, ok := result.Value.(json.RawMessage); ok {
		j.link.queue(frameValue, value)
	}
	o := outcome{Steps: result.Steps, PeakMemory: result.PeakMemory, DroppedOutput: result.DroppedOutput, Time: result.Time}
	if err != nil {
		o.Faults, _ = json.Marshal(faultsOf(err)) // They hold only strings and integers.
	}
	_ = j.link.sendJSON(frameOutcome, o) // If the parent has gone, serve is returning.
}

func (j *job) Read(p []byte) (int, error) {
	if len(j.unread) == 0 {
		if err := j.ask(); err != nil {
			return 0, err
		}
		select {
		case r := <-j.input:
			if j.unread = r.data; r.err != nil {
				return 0, r.err
			} else if len(r.data) == 0 {
				return 0, io.EOF
			}
		case <-j.ctx.Done():
			return 0, j.ctx.Err()
		}
	}
	n := copy(p, j.unread)
	j.unread = j.unread[n:]
	return n, nil
}

func (j *job) ask() error {
	j.asking.Lock()
	defer j.asking.Unlock()
	if err := j.ctx.Err(); err != nil {
		return err
	}
	return j.link.send(frameRead, nil)
}

// A stream is a script's stdout or stderr.
type stream struct {
	link *link
	kind byte
}

func (s stream) Write(p []byte) (n int, err error) {
	for chunk := range slices.Chunk(p, chunkSize) {
		if err := s.link.send(s.kind, chunk); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}
