package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func frame(kind byte, payload []byte) []byte {
	var sent bytes.Buffer
	_ = newLink(nil, &sent).send(kind, payload) // A buffer takes it.
	return sent.Bytes()
}

func callFrame(c fileCall) []byte {
	payload, _ := json.Marshal(c) // It has only strings and integers.
	return frame(frameFileCall, payload)
}

func openFrame(flag int) []byte { return callFrame(fileCall{Op: opOpen, Path: "a.txt", Flag: flag}) }

func writeFrames(size int) []byte {
	return slices.Concat(frame(frameFileData, make([]byte, size)), callFrame(fileCall{Op: opWrite, File: 1}))
}

// misdeeds are what only a worker that had been taken over would send, by the parent's complaint.
var misdeeds = []struct {
	complaint string
	sent      []byte
}{
	{"exceeds the limit", frame(frameStdout, make([]byte, chunkSize+1))},
	{"exceeds the limit", frame(frameFileCall, make([]byte, maxFileCall+1))},
	{"exceeds the limit", frame(frameFileReply, []byte("{}"))},
	{"protocol", frame(frameRead, nil)},
	{"protocol", frame(frameValue, []byte("{"))},
	{"protocol", frame(frameOutcome, []byte(`{"Faults": 1}`))},
	{"too many parts", frame(frameOutcome, []byte(`{"Faults": [`+strings.Repeat("{},", 150_000)+`{}]}`))},
	{"too many parts", frame(frameOutcome, []byte(`{"Faults": [{"Other": "\"", "Limit": {"Frames": [`+strings.Repeat("0,", 300_000)+`0]}}]}`))},
	{"protocol", frame(frameFileCall, []byte(`{"Op": 1}`))},
	{"do not have", callFrame(fileCall{Op: opRemove, Path: "a.txt"})},
	{"do not have", callFrame(fileCall{Op: opRead})},
	{"a NUL", callFrame(fileCall{Op: opStat, Path: "a.txt\x00"})},
	{"unknown flag", openFrame(^knownFlags)},
	{"limit on open files", bytes.Repeat(openFrame(0), 3+spareFiles)},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), writeFrames(60), writeFrames(60))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrames(1))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: math.MaxInt64}), writeFrames(1))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), bytes.Repeat(slices.Concat(callFrame(fileCall{Op: opSeek, File: 1, Size: 60, Flag: io.SeekEnd}), writeFrames(1)), 2))},
	{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 60}), writeFrames(60))},
	{"limit on writing", slices.Concat(
		openFrame(os.O_RDWR|os.O_APPEND), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrames(1),
		openFrame(os.O_WRONLY|os.O_APPEND), frame(frameFileData, []byte("x")), callFrame(fileCall{Op: opWrite, File: 2}),
		callFrame(fileCall{Op: opRead, File: 1, Size: 1}), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}),
	)},
	{"not opened for", writeFrames(1)},
	{"not opened for", slices.Concat(openFrame(os.O_CREATE), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opSeek, File: 1, Flag: 3}))},
	{"not opened for", slices.Concat(openFrame(0), writeFrames(1))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opTruncate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRemove, File: 1, Path: "a.txt"}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: -1}))},
	{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: maxTransfer + 1}))},
	{"not opened for", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opRead, File: 1, Size: 1}))},
	{"not opened for", slices.Concat(openFrame(0), bytes.Repeat(callFrame(fileCall{Op: opClose, File: 1}), 2))},
}

// hear has the parent serve a worker that sends just that.
func hear(sent []byte, config gopy.Config) (*exchange, error) {
	limits := sandbox.Limits{MaxMemory: 1 << 20, MaxOutput: 100, MaxOpenFiles: 2, MaxFileWrite: 100}
	x := &exchange{link: newLink(bytes.NewReader(sent), io.Discard), config: config, limits: limits}
	return x, x.perform(context.Background(), &request{}, "")
}

func TestTheParentRefusesWhatNoInterpreterSends(t *testing.T) {
	for i, misdeed := range misdeeds {
		files := memoryWith(t, "kept").Files()
		files.Remove = nil
		_, err := hear(misdeed.sent, gopy.Config{Files: files})
		assert.ErrorIs(t, err, errProtocol, i)
		assert.ErrorContains(t, err, misdeed.complaint, i)
	}
}

// FuzzExchange checks that nothing a worker sends makes the parent panic, leave a file open or pass the job's profile.
func FuzzExchange(f *testing.F) {
	for _, misdeed := range misdeeds {
		if len(misdeed.sent) < chunkSize {
			f.Add(misdeed.sent, true)
			f.Add(misdeed.sent, false)
		}
	}
	f.Add(slices.Concat(openFrame(os.O_RDWR|os.O_TRUNC), callFrame(fileCall{Op: opSeek, File: 1, Size: 9, Flag: 2}), writeFrames(3)), true)
	f.Add(slices.Concat(callFrame(fileCall{Op: opRename, Path: "a.txt", To: "b"}), callFrame(fileCall{Op: opList, Path: "."})), true)
	f.Add(frame(frameOutcome, []byte(`{"Faults": [{"Limit": {"Limit": "time"}}, {"Exception": {}}, {"Internal": {}}, {}]}`)), true)
	f.Fuzz(func(t *testing.T, sent []byte, changes bool) {
		disk := memoryWith(t, "kept")
		x, err := hear(sent, gopy.Config{Files: disk.Files(), Profile: &sandbox.Profile{ChangeFiles: changes}, Stdin: strings.NewReader("input")})
		assert.NotContains(t, fmt.Sprint(errors.Join(err, x.err)), "PANIC=")
		if x.files != nil {
			assert.Empty(t, x.files.open)
		}
		if !changes {
			entries, _ := fs.ReadDir(disk, ".")
			require.Len(t, entries, 1)
			data, _ := fs.ReadFile(disk, "a.txt")
			assert.Equal(t, "kept", string(data))
		}
	})
}
