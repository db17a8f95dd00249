//go:build unix

package sandbox

import (
	"io/fs"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFIFOIsRefusedWithoutBlocking(t *testing.T) {
	dir, files := tree(t)
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "data/pipe"), 0o600))
	_, err := read(t, files, "data/pipe")
	require.ErrorIs(t, err, fs.ErrPermission)
	_, err = files.List(t.Context(), "data/pipe")
	require.ErrorIs(t, err, fs.ErrPermission)
}
