package main

// This file is the MCP server: what it lists, and how it starts and ends.

import (
	"context"
	"log"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
)

type service struct {
	options *options
	life    context.Context
	server  *mcp.Server
	desk    *desk
	python  *interpreter // It is for the request whose turn it is.

	mu          sync.Mutex
	catalog     catalog
	description string
}

// serve answers a client until it hangs up or ctx ends. It then closes python, and stops the servers.
func serve(ctx context.Context, o *options, python *interpreter, transport mcp.Transport) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &service{options: o, life: ctx, desk: &desk{transport: transport}, python: python}
	s.server = mcp.NewServer(identity(), &mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}})
	for i, name := range moduleNames(o.servers) {
		s.catalog = append(s.catalog, &module{name: name, server: upstream.New(ctx, o.servers[i], identity(), func() { s.refresh(i) })})
	}
	s.publish()
	defer func() {
		cancel()
		python.close()
		for _, m := range s.offered() {
			m.server.Wait()
		}
	}()
	s.startServers()
	for _, pattern := range s.settled(ctx).unmatched(o.patterns) {
		log.Printf("--tools %q matches no tool", pattern)
	}
	return s.server.Run(ctx, s.desk)
}

// startServers starts those that are not running.
func (s *service) startServers() {
	for i, m := range s.offered() {
		m.server.Start()
		s.refresh(i)
	}
}

func (s *service) offered() catalog {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.catalog
}

// settled returns the catalog, with the changes that servers have announced.
func (s *service) settled(ctx context.Context) catalog {
	for _, m := range s.offered() {
		m.server.Settle(ctx)
	}
	return s.offered()
}

// refresh takes the news of the server at that place in the catalog.
func (s *service) refresh(i int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.catalog = slices.Clone(s.catalog)
	s.catalog[i] = s.catalog[i].current(s.options.patterns)
	s.publish()
}

// publish lists the tools as the catalog has them. The SDK tells the client.
func (s *service) publish() {
	description, needsSearch := describe(s.options, s.catalog)
	if description == s.description {
		return
	}
	s.description = description
	s.server.AddTool(&mcp.Tool{Name: "run_python", Description: description, InputSchema: runSchema}, s.runPython)
	if needsSearch {
		mcp.AddTool(s.server, searchTool(), s.searchTools)
	} else {
		s.server.RemoveTools(searchName)
	}
}

func textResult(text string, isError bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: isError}
}
