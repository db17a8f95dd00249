package eval

// This file keeps the programs of scripts' modules for the process, within a bound. A run gets one only for
// bytes that it has read itself, and pays for it as if it had parsed them.

import (
	"container/list"
	"sync"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser/scope"
)

// maxParsedBytes bounds the sources, trees and shelved nodes of all the modules that are kept.
const maxParsedBytes = 32 << 20

// A moduleFile is all that the program of a module depends on.
type moduleFile struct {
	name, data string
	maxDigits  int
	vetted     bool
}

type parsedModule struct {
	file    moduleFile
	program *Program
	bill    budget.Bill
	bytes   int
}

// parsedModules drops the module that has been unused for longest.
type parsedModules struct {
	mutex  sync.Mutex
	byFile map[moduleFile]*list.Element
	recent list.List // Of *parsedModule, the latest first.
	bytes  int
}

var parsed = parsedModules{byFile: map[moduleFile]*list.Element{}}

func (all *parsedModules) find(file moduleFile) *parsedModule {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	found := all.byFile[file]
	if found == nil {
		return nil
	}
	all.recent.MoveToFront(found)
	return found.Value.(*parsedModule)
}

// add must come before any run has loaded the program.
func (all *parsedModules) add(module *parsedModule) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	bytes := len(module.file.data) + module.program.bytes
	if all.byFile[module.file] != nil || bytes > maxParsedBytes/4 {
		return
	}
	all.byFile[module.file] = all.recent.PushFront(module)
	module.program.shelf.grew = func(bytes int) {
		all.mutex.Lock()
		defer all.mutex.Unlock()
		if module.bytes > 0 { // Otherwise it has been dropped.
			all.grow(module, bytes)
		}
	}
	all.grow(module, bytes)
}

func (all *parsedModules) grow(module *parsedModule, bytes int) {
	module.bytes += bytes
	for all.bytes += bytes; all.bytes > maxParsedBytes; {
		oldest := all.recent.Remove(all.recent.Back()).(*parsedModule)
		delete(all.byFile, oldest.file)
		all.bytes, oldest.bytes = all.bytes-oldest.bytes, 0
	}
}

// parseModule returns the program in the contents of a file. Most of a module's functions never
// run, so their bodies are vetted and dropped. Its errors are Python's.
func parseModule(t *object.Thread, filename, data string) (*Program, error) {
	if err := CheckSource(t, len(data)); err != nil {
		return nil, err
	}
	defer t.Release(t.Mark())
	options := ParserOptions(t, ast.Exec)
	if !t.NoShortcuts {
		options.Vet = scope.Vet
	}
	file := moduleFile{filename, data, options.MaxDigits, options.Vet != nil}
	var module *parsedModule
	shares := t.Host.Journal == nil && !tuning.SingleRun.Load() // A replay must spend each step just where the recording did.
	if shares {
		module = parsed.find(file)
	}
	err := t.OnSpareStack(func() (err error) {
		if module != nil {
			return module.bill.Pay(t)
		}
		module = &parsedModule{file: file}
		if module.program, err = ParseBytes(filename, data, options, false, module.bill.Noting(t)); err == nil && shares {
			parsed.add(module)
		}
		return err
	})
	if err != nil {
		return nil, RaiseSyntax(t, filename, err)
	}
	return module.program, nil
}
