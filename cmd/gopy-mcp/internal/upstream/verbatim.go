package upstream

// The SDK decodes schemas and structured results into maps of float64, which lose the order of keys, the last digits
// of a large ID and the point of 1.0. This file keeps a result as the server wrote it.

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A slot, in the context of a request, receives its result.
type slot = atomic.Pointer[json.RawMessage]

type slotKey struct{}

// verbatim makes a request, and returns the JSON of its result.
func verbatim[P, R any](ctx context.Context, request func(context.Context, P) (R, error), params P) (json.RawMessage, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var kept slot
	result, err := request(context.WithValue(ctx, slotKey{}, &kept), params)
	if err != nil {
		return nil, err
	} else if text := kept.Load(); text != nil {
		return *text, nil
	}
	return json.Marshal(result) // It came from the SDK's cache.
}

// A tapped is a transport whose connection fills slots.
type tapped struct{ mcp.Transport }

func (t tapped) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &tap{Connection: conn, writing: make(chan struct{}, 1)}, err
}

// maxOwed bounds the requests of a server that reads no answers, since the SDK holds a goroutine for each.
const maxOwed = 1000

var errOwed = fmt.Errorf("its open requests exceed the limit of %d", maxOwed)

type tap struct {
	mcp.Connection
	slots   sync.Map // By jsonrpc.ID.
	writing chan struct{}
	owed    atomic.Int64 // The server's requests whose answers it has not read.
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		if kept, ok := t.slots.LoadAndDelete(response.ID); ok {
			kept.(*slot).Store(&response.Result)
		}
	} else if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && t.owed.Add(1) > maxOwed {
		message, err = nil, errOwed
	}
	if err != nil {
		_ = t.Close() // The SDK would first wait for its writes, which the server may never read.
	}
	return message, err
}

// Write also returns when ctx ends, which the SDK's does not if the server has stopped reading.
func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && ctx.Value(slotKey{}) != nil {
		t.slots.Store(request.ID, ctx.Value(slotKey{}))
		context.AfterFunc(ctx, func() { t.slots.Delete(request.ID) })
	}
	select {
	case t.writing <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	written := make(chan error, 1)
	go func() {
		if _, ok := message.(*jsonrpc.Response); ok {
			t.owed.Add(-1)
		}
		written <- t.Connection.Write(ctx, message)
		<-t.writing
	}()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
