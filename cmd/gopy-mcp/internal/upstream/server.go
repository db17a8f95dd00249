package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Patience is how long Settle waits for a list of tools. Some clients give gopy-mcp ten seconds to start. Only tests change it.
var Patience = 8 * time.Second

const (
	// answerLimit is how long a server may take to start, which may include its download, or to list its tools.
	answerLimit = 2 * time.Minute
	// listPause keeps a server that announces changes without end from taking a processor.
	listPause = 20 * time.Millisecond
)

var (
	errStarting = errors.New("it is still starting")
	errSilent   = fmt.Errorf("it did not answer within the limit of %s", answerLimit)
)

// A Server is one entry's connection, and its list of tools, which it keeps current.
type Server struct {
	entry   Entry
	client  *mcp.Client
	life    context.Context
	changed func()
	running sync.WaitGroup
	stale   chan context.CancelFunc // It holds what ends listed, while a list is wanted and not yet asked for.

	mu     sync.Mutex
	link   *link
	tools  []Tool
	fault  error           // Why link is nil.
	listed context.Context // It ends when the latest list has come, or has taken too long.
	ended  context.Context // It ends when the latest link has, and fault is set.
}

// New returns a server that runs from Start until life ends. It calls changed whenever Tools has news.
func New(life context.Context, entry Entry, self *mcp.Implementation, changed func()) *Server {
	s := &Server{entry: entry, life: life, changed: changed, stale: make(chan context.CancelFunc, 1)}
	s.client = mcp.NewClient(self, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{}, // Without roots, which would replace the folders that a server was given.
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { s.wantList() },
	})
	return s
}

// Name returns the key of its entry.
func (s *Server) Name() string { return s.entry.Name }

// Tools returns the latest list, which a server that has stopped keeps, and why they cannot be called, if so.
func (s *Server) Tools() ([]Tool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tools, s.fault
}

// Start starts the server, unless it is running. It does not wait.
func (s *Server) Start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link != nil || errors.Is(s.fault, errStarting) {
		return
	}
	var listed, ended context.CancelFunc
	s.listed, listed = context.WithTimeout(s.life, Patience)
	s.ended, ended = context.WithCancel(s.life)
	s.fault = errStarting
	s.running.Go(func() {
		defer listed()
		defer ended()
		err := s.withoutURL(s.serve(listed))
		if s.life.Err() == nil {
			log.Printf("the server %q is not available: %v", s.Name(), err)
			s.update(func() { s.link, s.fault = nil, err })
		}
	})
}

// Settle waits for a list of tools that is on its way, though not for long.
func (s *Server) Settle(ctx context.Context) {
	s.mu.Lock()
	listed, ended := s.listed, s.ended
	s.mu.Unlock()
	select {
	case <-listed.Done():
	case <-ended.Done():
	case <-ctx.Done():
	}
}

// Wait returns once the server's life has ended, and its process too.
func (s *Server) Wait() { s.running.Wait() }

func (s *Server) update(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	s.changed()
}

func (s *Server) wantList() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.stale) == 0 {
		listed, done := context.WithTimeout(s.life, Patience)
		s.listed = listed
		s.stale <- done
	}
}

// serve connects, and returns why that has ended. It calls listed once it has the first list.
func (s *Server) serve(listed func()) error {
	ctx, cancel := context.WithCancelCause(s.life)
	defer cancel(nil)
	limit := time.AfterFunc(answerLimit, func() { cancel(errSilent) })
	l, err := connect(ctx, s.client, &s.entry)
	if limit.Stop(); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	go func() { cancel(cmp.Or(l.session.Wait(), mcp.ErrConnectionClosed)) }()
	tools, err := listTools(ctx, l.session)
	if err != nil {
		return l.close(cmp.Or(context.Cause(ctx), err))
	}
	s.update(func() { s.link, s.tools, s.fault = l, tools, nil })
	for listed(); ; time.Sleep(listPause) {
		select {
		case <-ctx.Done():
			return l.close(context.Cause(ctx))
		case listed = <-s.stale:
		}
		if tools, err := listTools(ctx, l.session); err == nil {
			s.update(func() { s.tools = tools })
		} else if ctx.Err() == nil {
			log.Printf("the server %q keeps its earlier tools: %v", s.Name(), err)
		}
		listed()
	}
}

// withoutURL returns an error that a script may read. A URL may hold a key.
func (s *Server) withoutURL(err error) error {
	text := err.Error()
	if failed, ok := errors.AsType[*url.Error](err); ok {
		text = failed.Err.Error()
	} else if address, err := url.Parse(s.entry.URL); err == nil && address.Host != "" {
		for _, secret := range [...]string{address.RawQuery, strings.Trim(address.EscapedPath(), "/"), address.User.Username()} {
			if len(secret) > len("mcp") {
				text = strings.ReplaceAll(text, secret, "...")
			}
		}
	}
	return errors.New(text)
}
