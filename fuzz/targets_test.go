package fuzz

import (
	_ "embed"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

//go:embed testdata/targets.py
var targetsScript string

// goModules returns the names of the modules that are written in Go.
func goModules() []string { return append(modules.Library().ModuleNames(), "builtins") }

// startSweep returns a session that has found the TARGETS of a module and then run script, and the targets' names.
func startSweep(t *testing.T, module, script string, limits sandbox.Limits) (*gopy.Session, []string) {
	t.Helper()
	s := gopy.NewSession(gopy.Config{Seed: new(int64(1)), Globals: map[string]any{"MODULE": module}, Limits: limits, Extensions: optional.All()})
	for _, source := range []string{targetsScript, script} {
		_, err := s.Exec(t.Context(), source)
		require.NoError(t, err)
	}
	targets, err := s.Eval(t.Context(), "[name for name, _, _ in TARGETS]")
	require.NoError(t, err)
	var names []string
	for _, name := range targets.Value.([]any) {
		names = append(names, name.(string))
	}
	return s, names
}
