package worker

import (
	"bytes"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func bytesOf(f frame) []byte {
	var sent bytes.Buffer
	_ = newLink(nil, &sent).send(f) // A buffer takes it.
	return sent.Bytes()
}

func said(kind byte, message string) []byte {
	return bytesOf(frame{kind: kind, message: []byte(message)})
}

func callFrame(c fileCall) []byte { return bytesOf(frame{kind: frameFile, message: jsonOf(c)}) }

func openFrame(flag int) []byte { return callFrame(fileCall{Op: opOpen, Path: "a.txt", Flag: flag}) }

func writeFrame(file int64, size int) []byte {
	return bytesOf(frame{kind: frameFile, message: jsonOf(fileCall{Op: opWrite, File: file}), data: make([]byte, size)})
}

// misdeeds are what only a worker that had been taken over would send, by the parent's complaint.
var misdeeds = []struct {
	complaint string
	sent      []byte
}{
	{"exceeds the limit", bytesOf(frame{kind: frameStdout, data: make([]byte, chunkSize+1)})},
	{"exceeds the limit", said(frameFile, strings.Repeat(" ", maxFileCall+1))},
	{"exceeds the limit", said(frameAnswer, "{}")},
	{"protocol", said(frameInput, "{}")},
	{"protocol", said(frameOutcome, `{"Faults": 1}`)},
	{"too many parts", said(frameOutcome, `{"Faults": [`+strings.Repeat("{},", 150_000)+`{}]}`)},
	{"too many parts", said(frameOutcome, `{"Faults": [{"Other": "\"", "Limit": {"Frames": [`+strings.Repeat("0,", 300_000)+`0]}}]}`)},
	{"protocol", said(frameFile, `{"Op": 1}`)},
	{"do not have", callFrame(fileCall{Op: opRemove, Path: "a.txt"})},
	{"do not have", callFrame(fileCall{Op: opRead})},
	{"a NUL", callFrame(fileCall{Op: opStat, Path: "a.txt\x00"})},
	{"unknown flag", openFrame(^knownFlags)},
	{"limit on open files", bytes.Repeat(openFrame(0), 3+spareFiles)},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), writeFrame(1, 60), writeFrame(1, 60))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrame(1, 1))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: math.MaxInt64}), writeFrame(1, 1))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), bytes.Repeat(slices.Concat(callFrame(fileCall{Op: opSeek, File: 1, Size: 60, Flag: io.SeekEnd}), writeFrame(1, 1)), 2))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 60}), writeFrame(1, 60))},
	{"limit on writing", slices.Concat(
		openFrame(os.O_RDWR|os.O_APPEND), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrame(1, 1),
		openFrame(os.O_WRONLY|os.O_APPEND), writeFrame(2, 1),
		callFrame(fileCall{Op: opRead, File: 1, Size: 1}), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}),
	)},
	{"not opened for", writeFrame(1, 1)},
	{"not opened for", slices.Concat(openFrame(os.O_CREATE), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opSeek, File: 1, Flag: 3}))},
	{"not opened for", slices.Concat(openFrame(0), writeFrame(1, 1))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opTruncate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRemove, File: 1, Path: "a.txt"}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: -1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: maxTransfer + 1}))},
	{"not opened for", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opRead, File: 1, Size: 1}))},
	{"not opened for", slices.Concat(openFrame(0), bytes.Repeat(callFrame(fileCall{Op: opClose, File: 1}), 2))},
}

// hear has a pool run a job in a worker that sends just that.
func hear(t testing.TB, sent []byte, config gopy.Config) (Result, error) {
	p := &Pool{setup: setup{MaxMemory: 1 << 20}, slots: make(chan struct{}, 1), closed: t.Context()}
	w := &process{link: newLink(bytes.NewReader(sent), io.Discard), cmd: &exec.Cmd{Process: &os.Process{}}, exited: make(chan struct{}), life: t.Context()}
	close(w.exited)
	p.idle = []*process{w}
	config.Limits = sandbox.Limits{MaxOutput: 100, MaxOpenFiles: 2, MaxFileWrite: 100, MaxToolCalls: 5, MaxToolsInFlight: 2}
	return p.Run(t.Context(), "a.py", "", config)
}

func TestTheParentRefusesWhatNoInterpreterSends(t *testing.T) {
	for i, misdeed := range misdeeds {
		files := memoryWith(t, "kept").Files()
		files.Remove = nil
		_, err := hear(t, misdeed.sent, gopy.Config{Files: files})
		assert.ErrorIs(t, err, errProtocol, i)
		assert.ErrorContains(t, err, misdeed.complaint, i)
	}
}
