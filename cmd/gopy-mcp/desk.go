package main

// The SDK starts a client's requests in no order, and drops them all when its stdin ends. This file keeps them in line.

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastPatience is how long the next answer may take once stdin has ended, which is also how a client says to exit.
const lastPatience = 3 * time.Second

// A desk is the transport to the client, and its one connection.
type desk struct {
	mcp.Connection
	transport mcp.Transport
	life      context.Context

	mu       sync.Mutex
	owed     []*jsonrpc.Request // Those without an answer, as they came.
	answered chan struct{}      // It is closed and replaced at each answer.
}

func (d *desk) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	d.life, d.answered = ctx, make(chan struct{})
	d.Connection, err = d.transport.Connect(ctx)
	return d, err
}

func (d *desk) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := d.Connection.Read(ctx)
		if err != nil {
			d.drain()
			return nil, err
		} else if request, ok := message.(*jsonrpc.Request); !ok || !request.IsCall() || d.admit(request) {
			return message, nil
		}
	}
}

// admit refuses a request whose ID is in use, since the SDK would never answer it.
func (d *desk) admit(request *jsonrpc.Request) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if slices.ContainsFunc(d.owed, func(other *jsonrpc.Request) bool { return other.ID == request.ID }) {
		return false
	}
	request.Extra = new(mcp.RequestExtra) // Its handler is given this, and not its ID.
	d.owed = append(d.owed, request)
	return true
}

// Write also returns when life ends, which the SDK's does not if the client has stopped reading.
func (d *desk) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		d.mu.Lock()
		d.owed = slices.DeleteFunc(d.owed, func(request *jsonrpc.Request) bool { return request.ID == response.ID })
		close(d.answered)
		d.answered = make(chan struct{})
		d.mu.Unlock()
	}
	written := make(chan error, 1)
	go func() { written <- d.Connection.Write(ctx, message) }()
	select {
	case err := <-written:
		return err
	case <-d.life.Done():
		return d.life.Err()
	}
}

// oldest returns the first request that is owed and has a wanted method, or nil, and what tells of the next answer.
func (d *desk) oldest(wanted func(method string) bool) (*jsonrpc.Request, <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, request := range d.owed {
		if wanted(request.Method) {
			return request, d.answered
		}
	}
	return nil, nil
}

// awaitTurn waits until each call of a tool that came before this one has been answered, unless ctx ends.
func (d *desk) awaitTurn(ctx context.Context, call *mcp.CallToolRequest) error {
	for ctx.Err() == nil {
		first, answered := d.oldest(func(method string) bool { return method == "tools/call" })
		if first.Extra == call.Extra {
			break
		}
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// drain waits for the answers that are owed, as long as they keep coming.
func (d *desk) drain() {
	for {
		first, answered := d.oldest(func(method string) bool { return method != "subscriptions/listen" }) // That lasts until the end.
		if first == nil {
			return
		}
		select {
		case <-answered:
		case <-d.life.Done():
			return
		case <-time.After(lastPatience):
			return
		}
	}
}
