// Package lines picks the protocol's messages out of a stream. The SDK ends a connection at the first line that is
// anything else, and many servers print a greeting or their log among them.
package lines

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/internal/budget"
)

// MaxMessage bounds one message, since it is held whole.
const MaxMessage = 64 << 20

// maxLogged keeps a sender from filling the file in which a client keeps stderr.
const maxLogged = 100

// ErrTooLong ends a connection.
var ErrTooLong = fmt.Errorf("a message exceeds the limit of %s", budget.FormatBytes(MaxMessage))

// Transport returns a transport over r and w, which logs the first lines from sender that are not messages. It closes only w.
func Transport(r io.Reader, w io.WriteCloser, sender string) mcp.Transport {
	messages := &reader{source: bufio.NewReaderSize(r, 64<<10), sender: sender}
	return &mcp.IOTransport{Reader: io.NopCloser(messages), Writer: w, MaxLineLength: -1}
}

type reader struct {
	source *bufio.Reader
	sender string
	logged int
	unread []byte
}

// nextLine takes time in proportion to the line. A bufio.Scanner would search it again after each read of a pipe.
func (r *reader) nextLine() (line []byte, err error) {
	for {
		piece, err := r.source.ReadSlice('\n')
		if line = append(line, piece...); len(line) > MaxMessage {
			return nil, ErrTooLong
		} else if err == io.EOF && len(line) > 0 {
			return line, nil
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func (r *reader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		line, err := r.nextLine()
		if err != nil {
			return 0, err
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); isMessage(line) || isBatch(line) {
			r.unread = append(line, '\n')
		} else if len(line) > 0 && r.logged < maxLogged {
			r.logged++
			log.Printf("%s sent what is not a message: %.200q", r.sender, line)
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func isMessage(text json.RawMessage) bool {
	_, err := jsonrpc.DecodeMessage(text)
	return err == nil && json.Valid(text)
}

func isBatch(line []byte) bool {
	var batch []json.RawMessage
	return json.Unmarshal(line, &batch) == nil && len(batch) > 0 &&
		!slices.ContainsFunc(batch, func(each json.RawMessage) bool { return !isMessage(each) })
}
