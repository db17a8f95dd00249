//go:build !wasm

package scenarios

import (
	"bytes"
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
	grants "github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/worker"
)

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

// TestScenariosInWorkers gives the workers no disk, so that the parent serves every file.
func TestScenariosInWorkers(t *testing.T) {
	pool, err := worker.New(t.Context(), worker.Options{Auto: true, MaxMemory: grants.Unlimited})
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	runAll(t, func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int {
		command, args := s.command(dir, stdout, stderr)
		command.Execute = func(ctx context.Context, o *cli.Options, job cli.Job) (gopy.Result, error) {
			if job.Check {
				return gopy.Result{}, pool.Check(ctx, job.Name, string(job.Source), o.Config)
			}
			result, err := pool.Run(ctx, job.Name, string(job.Source), o.Config)
			return result.Result, err
		}
		return command.Run(t.Context(), args)
	})
}
