package worker

// This file has the frames that pass between a parent and a worker. docs/protocol.md describes them.

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/gopy/gopy/internal/host/relay"
)

// The kinds of frame.
const (
	// From the parent.
	frameSetup   = iota // A setup. Each gets a frameReady.
	frameJournal        // The entries of the next session.
	frameOpen           // An opening, and the session's globals and modules.
	frameSource         // The source of the next request, and its input.
	frameRequest        // A request and its arguments. Its number is that of the question whose tool makes it, or 0.
	frameCancel         // Its number is a request's Serial.
	frameAnswer         // Its number is the question's.

	// From the worker.
	frameReady // A greeting.
	frameStdout
	frameStderr
	frameDrop    // The async tool of that question is no longer wanted.
	frameOutcome // An outcome and a value, which end the innermost request.

	// The worker's questions.
	frameInput // An inputCall.
	frameFile  // A fileCall, and what it writes.
	frameTool  // As in package relay.
	frameClock
	frameEntry // One of the journal's. With the number 0 it gets no answer.
)

// A frame is sent as its kind, then its number and the sizes of its two parts in eight bytes each, and then those parts.
type frame struct {
	kind    byte
	number  uint64
	message []byte // It is JSON, but for a source.
	data    []byte
}

const (
	headerSize = 25
	chunkSize  = 64 << 10 // What a pipe holds on Linux.
)

var errProtocol = relay.ErrProtocol

// jsonOf takes a message, which has only strings, integers and bools.
func jsonOf(message any) []byte {
	text, _ := json.Marshal(message)
	return text
}

// A link carries frames. Any goroutine may send, and one at a time receives.
type link struct {
	in  *bufio.Reader
	mu  sync.Mutex
	out *bufio.Writer
}

func newLink(r io.Reader, w io.Writer) *link {
	return &link{in: bufio.NewReader(r), out: bufio.NewWriter(w)}
}

// send writes the frames with none of another goroutine's between them.
func (l *link) send(frames ...frame) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range frames {
		header := append(l.out.AvailableBuffer(), f.kind)
		for _, field := range [...]uint64{f.number, uint64(len(f.message)), uint64(len(f.data))} {
			header = binary.BigEndian.AppendUint64(header, field)
		}
		for _, part := range [...][]byte{header, f.message, f.data} {
			_, _ = l.out.Write(part) // Flush reports it.
		}
	}
	return l.out.Flush()
}

// A sizer gives the most bytes that each part of a frame of that kind may have.
type sizer func(kind byte) (message, data int64)

func anySize(byte) (message, data int64) { return math.MaxInt64, math.MaxInt64 }

func (l *link) receive(limit sizer) (f frame, err error) {
	header, err := l.in.Peek(headerSize)
	if err != nil {
		return f, err
	}
	f.kind, f.number = header[0], binary.BigEndian.Uint64(header[1:])
	message, data := binary.BigEndian.Uint64(header[9:]), binary.BigEndian.Uint64(header[17:])
	_, _ = l.in.Discard(headerSize) // It is in the buffer.
	maxMessage, maxData := limit(f.kind)
	if f.message, err = l.part(message, maxMessage); err == nil {
		f.data, err = l.part(data, maxData)
	}
	return f, err
}

// part allocates no more for a large one than has arrived.
func (l *link) part(size uint64, limit int64) (part []byte, err error) {
	if size > uint64(limit) {
		return nil, fmt.Errorf("%w: a message exceeds the limit of %d bytes", errProtocol, limit)
	} else if size <= chunkSize {
		part = make([]byte, size)
		_, err = io.ReadFull(l.in, part)
	} else if part, err = io.ReadAll(io.LimitReader(l.in, int64(size))); err == nil && uint64(len(part)) < size {
		err = io.ErrUnexpectedEOF
	}
	return part, err
}
