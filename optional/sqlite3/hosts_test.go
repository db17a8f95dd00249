package sqlite3_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
	"github.com/gopy/gopy/worker"
)

const (
	notAdded = "because the host has not added its extension"
	// usesFiles prints "(2,)" twice.
	usesFiles = `
import sqlite3
for mode in "truncate", "wal":
    con = sqlite3.connect(mode)
    con.executescript(f"pragma journal_mode = {mode}; create table t as select random(); insert into t values(datetime('now', 'localtime')); vacuum")
    print(con.execute("select count(*) from t").fetchone())
    con.close()`
)

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

func TestARunMustAskForTheExtension(t *testing.T) {
	output(t, "", gopy.Config{}) // What another run has loaded makes no difference.
	for _, script := range []string{"import sqlite3", "import _sqlite3", "from sqlite3.dbapi2 import connect", "import importlib; importlib.import_module('_sqlite3')"} {
		_, err := gopy.Run(t.Context(), "main.py", script, gopy.Config{})
		require.ErrorContains(t, err, "ModuleNotFoundError", script)
		require.ErrorContains(t, err, notAdded, script)
	}
	_, err := gopy.Run(t.Context(), "main.py", "from importlib.util import find_spec\nassert find_spec('sqlite3') is find_spec('_sqlite3') is None", gopy.Config{})
	require.NoError(t, err)
	require.ErrorContains(t, gopy.Check(t.Context(), "main.py", "import sqlite3", gopy.Config{}), notAdded)
	require.NoError(t, gopy.Check(t.Context(), "main.py", "import sqlite3", gopy.Config{Extensions: optional.All()}))
}

func TestAnUnknownExtensionIsRefused(t *testing.T) {
	for _, name := range []gopy.Extension{"", "sqlite", "_sqlite3", "csv"} {
		_, err := gopy.Run(t.Context(), "main.py", "", gopy.Config{Extensions: []gopy.Extension{name}})
		assert.ErrorContains(t, err, "Config.Extensions", name)
	}
}

func TestWorkers(t *testing.T) {
	for name, auto := range map[string]bool{"as confined as can be": true, "fully confined": false} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			pool, err := worker.New(t.Context(), worker.Options{Size: 1, Auto: auto, Paths: sandbox.AllowedPaths{Write: []string{dir}, Dir: dir}})
			if errors.Is(err, errors.ErrUnsupported) {
				t.Skip(err)
			}
			require.NoError(t, err)
			defer pool.Close()
			var out strings.Builder
			_, err = pool.Run(t.Context(), "main.py", usesFiles, gopy.Config{Stdout: &out, Extensions: optional.All()})
			require.NoError(t, err)
			assert.Equal(t, "(2,)\n(2,)\n", out.String())
			_, err = pool.Run(t.Context(), "main.py", usesFiles, gopy.Config{})
			require.ErrorContains(t, err, notAdded)
			_, err = pool.Run(t.Context(), "main.py", "", gopy.Config{Extensions: []gopy.Extension{"sqlite"}})
			require.ErrorContains(t, err, "Config.Extensions")
		})
	}
}

func TestTheShellBuiltin(t *testing.T) {
	for want, config := range map[string]gopy.Config{
		`^\(2,\)\n\(2,\)\n$`:  {Profile: sandbox.Default(), Extensions: optional.All()},
		notAdded:              {Profile: sandbox.Default()},
		"ModuleNotFoundError": {Profile: sandbox.Strict(), Extensions: optional.All()},
	} {
		var out strings.Builder
		config.Stdout, config.Stderr, config.Files = &out, &out, granting(t.TempDir())
		shell.Main(t.Context(), []string{"-c", usesFiles}, config)
		assert.Regexp(t, want, out.String())
	}
}
