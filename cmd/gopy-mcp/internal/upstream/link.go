package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/lines"
)

// A link is one connection to a server.
type link struct {
	session *mcp.ClientSession
	process *process // Nil for a URL.
}

// versions are tried in turn. The SDK's own choice, "", opens with a request that comes before initialize, at which
// many servers exit or say nothing. So it is only for those that refuse initialize.
var versions = [...]string{"2025-11-25", ""}

// connect returns a link that lasts no longer than ctx.
func connect(ctx context.Context, client *mcp.Client, entry *Entry) (l *link, err error) {
	for _, version := range versions {
		l, err = connectAs(ctx, client, entry, version)
		if refusal, ok := errors.AsType[*jsonrpc.Error](err); !ok ||
			refusal.Code != jsonrpc.CodeMethodNotFound && refusal.Code != mcp.CodeUnsupportedProtocolVersion {
			break
		}
	}
	return l, err
}

func connectAs(ctx context.Context, client *mcp.Client, entry *Entry, version string) (_ *link, err error) {
	l := &link{}
	var transport mcp.Transport
	if entry.Command == "" {
		transport, err = httpTransport(entry)
	} else if l.process, err = startProcess(entry); err == nil {
		transport = tapped{lines.Transport(l.process.stdout, l.process.stdin, fmt.Sprintf("the server %q", entry.Name))}
	}
	if err != nil {
		return nil, err
	}
	if l.session, err = client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: version}); err != nil {
		return nil, l.close(err)
	}
	return l, nil
}

// close ends the link, and returns the best account of what broke it.
func (l *link) close(cause error) error {
	if l.process != nil {
		if outcome := l.process.stop(); isHangUp(cause) {
			cause = fmt.Errorf("its process ended with %s", outcome)
		}
	}
	if l.session != nil {
		_ = l.session.Close() // The cause says more.
	}
	return cause
}

// isHangUp reports whether an error says only that the other side has gone.
func isHangUp(err error) bool {
	_, isPipe := errors.AsType[*fs.PathError](err)
	return errors.Is(err, io.EOF) || errors.Is(err, mcp.ErrConnectionClosed) || isPipe
}
