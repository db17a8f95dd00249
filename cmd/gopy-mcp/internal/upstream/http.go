package upstream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/lines"
)

func httpTransport(entry *Entry) (mcp.Transport, error) {
	address, err := url.Parse(entry.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New(`its entry needs a "command", or a "url" of http or https`)
	}
	client := &http.Client{Transport: &courier{host: address.Host, headers: entry.Headers}}
	if entry.Type == "sse" || entry.Type == "" && strings.HasSuffix(address.Path, "/sse") {
		return tapped{&mcp.SSEClientTransport{Endpoint: entry.URL, HTTPClient: client, MaxEventSize: lines.MaxMessage}}, nil
	}
	// The SDK tells only its own type of connection what was negotiated, so the courier fills the slots.
	return &mcp.StreamableClientTransport{Endpoint: entry.URL, HTTPClient: client, MaxEventSize: lines.MaxMessage}, nil
}

// A courier adds an entry's headers, though not after a redirection to another host, and bounds what comes back.
type courier struct {
	host    string
	headers map[string]word
}

func (c *courier) RoundTrip(request *http.Request) (*http.Response, error) {
	if request = request.Clone(request.Context()); request.URL.Host == c.host {
		for name, value := range c.headers {
			request.Header.Set(name, string(value))
		}
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		kept, _ := request.Context().Value(slotKey{}).(*slot)
		isStream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
		response.Body = &body{ReadCloser: response.Body, kept: kept, isStream: isStream}
	}
	return response, err
}

// A body is one message or, if it is a stream, events that each hold one.
type body struct {
	io.ReadCloser
	kept     *slot // Nil if no result is wanted.
	isStream bool
	line     []byte
	message  []byte
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.isStream {
		b.scanEvents(p[:n])
	} else {
		b.message = append(b.message, p[:n]...)
	}
	if len(b.line)+len(b.message) > lines.MaxMessage {
		return 0, lines.ErrTooLong
	} else if err != nil {
		b.endMessage()
	}
	return n, err
}

func (b *body) scanEvents(piece []byte) {
	for part := range bytes.Lines(piece) {
		if b.line = append(b.line, part...); !bytes.HasSuffix(part, []byte("\n")) {
			return
		} else if data, ok := bytes.CutPrefix(b.line, []byte("data:")); ok {
			b.message = append(b.message, data...)
		} else if len(bytes.TrimSpace(b.line)) == 0 {
			b.endMessage()
		}
		b.line = b.line[:0]
	}
}

func (b *body) endMessage() {
	var response struct{ Result json.RawMessage }
	if b.kept != nil && json.Unmarshal(b.message, &response) == nil && response.Result != nil {
		b.kept.Store(&response.Result)
	}
	b.message = nil
}
