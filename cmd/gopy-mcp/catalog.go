package main

// This file turns the servers' lists of tools into Python's modules.

import (
	"context"
	"path"
	"regexp"
	"slices"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/modules"
)

// A catalog is what scripts are offered at one moment. It never changes, and its modules keep their names and places in the next.
type catalog []*module

// A module stands for a server.
type module struct {
	name      string
	server    *upstream.Server
	functions []*function
	fault     error // Why they cannot be called, or nil.
}

// special matches the names to which Python gives a meaning.
var special = regexp.MustCompile(`^__.*[^_]__$`)

// moduleNames returns names that hide nothing of Python's.
func moduleNames(entries []upstream.Entry) []string {
	keys := make([]string, len(entries))
	for i, entry := range entries {
		keys[i] = entry.Name
	}
	return tools.Names(keys, func(name string) bool {
		isBuiltin := gopy.Check(context.Background(), "", name, gopy.Config{Snippet: true}) == nil
		return isBuiltin || modules.Has(name) || special.MatchString(name) || name == toolError
	})
}

// current returns the module as its server is now, with the tools that patterns offer. One that is unchanged keeps its function.
func (m *module) current(patterns []string) *module {
	listed, fault := m.server.Tools()
	next := &module{name: m.name, server: m.server}
	if fault != nil {
		next.fault = m.server.Unavailable(fault)
	}
	keys := make([]string, len(listed))
	for i, tool := range listed {
		keys[i] = tool.Name
	}
	known := m.byName()
	for i, name := range tools.Names(keys, special.MatchString) {
		if patterns != nil && !slices.ContainsFunc(patterns, func(pattern string) bool { return m.matches(pattern, name, keys[i]) }) {
			continue
		}
		f := known[name]
		if f == nil || !f.standsFor(listed[i]) {
			f = newFunction(m, name, listed[i])
		}
		next.functions = append(next.functions, f)
	}
	return next
}

// matches reports whether a pattern of --tools names the module or one of its tools, as either Python or the server spells them.
func (m *module) matches(pattern, name, key string) bool {
	for _, server := range [...]string{m.name, m.server.Name()} {
		for _, candidate := range [...]string{server, server + "." + name, server + "." + key} {
			if matched, _ := path.Match(pattern, candidate); matched { // The pattern was checked as an option.
				return true
			}
		}
	}
	return false
}

func (m *module) byName() map[string]*function {
	functions := make(map[string]*function, len(m.functions))
	for _, f := range m.functions {
		functions[f.name] = f
	}
	return functions
}

func (c catalog) functions() (all []*function) {
	for _, m := range c {
		all = append(all, m.functions...)
	}
	return all
}

// unmatched returns the patterns that offer nothing.
func (c catalog) unmatched(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		return slices.ContainsFunc(c, func(m *module) bool {
			return slices.ContainsFunc(m.functions, func(f *function) bool { return m.matches(pattern, f.name, f.listed.Name) })
		})
	})
}
