package main

// This file writes the description of run_python, which is all that a model knows of it.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/sandbox"
)

// A model reads the description at every turn. Past these, it searches for the stubs that it needs.
const (
	maxShownTools = 40
	maxShownStubs = 20_000
	// maxShownNames is the bytes of names that stand in for the stubs.
	maxShownNames = 2000
)

const aboutSnippets = `Run Python 3.13 in a sandbox. Returns what the code prints, the repr of its last expression and any traceback; ` +
	`a long result is cut in the middle. Variables, imports and scratch files persist between calls, even after an error, until reset. ` +
	`Top-level await works. There is no network, subprocess, pip or stdin.`

const aboutTools = `The modules below are already imported, and their async functions call the tools of other servers: ` +
	`await module.tool(name=value). Make many calls in one snippet, in loops or with asyncio.gather, and return only what you need. ` +
	`A call gives the tool's structured result, or else its text as a str (use json.loads if that is JSON), ` +
	`or a list of content blocks if they are not all text. A failure raises ` + toolError + `. Calls are checked before anything runs.`

// describe also reports whether it has left the stubs to the search tool.
func describe(o *options, offered catalog) (text string, needsSearch bool) {
	paragraphs := append([]string{aboutSnippets + " " + describeGrants(o)}, describeFaults(offered)...)
	if functions := offered.functions(); len(functions) > 0 {
		var source string
		if len(functions) <= maxShownTools {
			source = stubs(functions)
		}
		if needsSearch = source == "" || len(source) > maxShownStubs; needsSearch {
			source = "Use the tool " + searchName + " to read a function's signature before you call it.\n" + listModules(offered)
		}
		paragraphs = append(paragraphs, aboutTools, source)
	}
	return strings.Join(paragraphs, "\n\n"), needsSearch
}

func describeGrants(o *options) string {
	profile, limits := cmp.Or(o.Config.Profile, sandbox.Default()), o.Limits()
	var sentences []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	imports := o.Config.AllowImports
	if imports == nil {
		imports = profile.Modules
	}
	say(imports == nil, "Most of the standard library is there.")
	say(imports != nil, "Of the standard library, only these can be imported: %q.", imports)
	say(profile.ChangeFiles, "Scratch files go in %s.", o.scratchFolder)
	say(!profile.ChangeFiles, "No file can be written.")
	say(profile.ShowDir, "The working directory is %q.", o.Config.Dir)
	readable := o.Grants.Read
	if !profile.ChangeFiles {
		readable = slices.Concat(readable, o.Grants.Write)
	}
	say(len(readable) > 0, "It can read %q.", readable)
	say(len(o.Grants.Write) > 0 && profile.ChangeFiles, "It can read and write %q.", o.Grants.Write)
	say(limits.Timeout < 24*time.Hour, "Each call may take %s.", limits.Timeout)
	say(limits.MaxMemory < 1<<40, "The session may hold %s.", budget.FormatBytes(limits.MaxMemory))
	return strings.Join(sentences, " ")
}

func describeFaults(offered catalog) (notes []string) {
	for _, m := range offered {
		if m.fault != nil {
			notes = append(notes, fmt.Sprintf("Module %s: %s.", m.name, strings.Join(strings.Fields(m.fault.Error()), " ")))
		}
	}
	return notes
}

func listModules(offered catalog) (text string) {
	for _, m := range offered {
		names := make([]string, len(m.functions))
		for i, f := range m.functions {
			names[i] = f.name
		}
		if len(names) > 0 {
			text += fmt.Sprintf("- %s (%d): %s\n", m.name, len(names), listNames(names, maxShownNames/len(offered)))
		}
	}
	return text
}

// listNames lists as many as fit in size bytes, and counts the rest.
func listNames(names []string, size int) string {
	for i, name := range names {
		if size -= len(name) + len(", "); size < 0 {
			return strings.Join(append(names[:i:i], fmt.Sprintf("and %d more", len(names)-i)), ", ")
		}
	}
	return strings.Join(names, ", ")
}
