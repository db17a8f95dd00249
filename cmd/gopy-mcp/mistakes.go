package main

// This file decides which findings of the check keep a snippet from running.

import (
	"errors"
	"slices"
	"strings"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/ucd"
)

// mistakes is what the check has found in a snippet, which has not run.
type mistakes struct{ error }

func (m mistakes) Unwrap() error { return m.error }

// objection returns why code is not to run, given the error of its check. Mistakes stop a snippet that may call tools, since
// it would fail after some had taken effect. Any other runs as in Python, where a function may use a name that comes later.
func objection(err error, code string, offered catalog) error {
	if _, isFull := errors.AsType[*gopy.Exception](err); isFull {
		return nil // The snippet may be what frees the memory.
	}
	_, isWrong := errors.AsType[*gopy.CheckError](err)
	if _, isRefused := errors.AsType[*gopy.ImportError](err); !isWrong && !isRefused {
		return err
	}
	mayCall := slices.ContainsFunc(offered, func(m *module) bool { return hasWord(code, m.name) })
	if mayCall || len(offered) > 0 && hasWord(code, "await") || faultsACall(err) {
		return mistakes{err}
	}
	return nil
}

// faultsACall reports whether a finding has one of the types that only the call of a tool gives.
func faultsACall(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return slices.ContainsFunc(joined.Unwrap(), faultsACall)
	}
	finding, ok := errors.AsType[*gopy.CheckError](err)
	return ok && (finding.Type == "TypeError" || finding.Type == "RuntimeWarning")
}

func hasWord(code, word string) bool {
	for each := range strings.FieldsFuncSeq(code, func(r rune) bool { return !ucd.IsIdentifierPart(r) }) {
		if each == word {
			return true
		}
	}
	return false
}
