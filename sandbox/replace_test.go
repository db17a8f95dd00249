//go:build unix

package sandbox

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAFolderWithinTheGrantIsReplaced(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"outside", "shown", "work/source/mark", "work/granted", "work/empty"} {
		require.NoError(t, os.MkdirAll(top+"/"+name, 0o700))
	}
	require.NoError(t, os.Symlink("../outside", top+"/work/link"))
	files := AllowedPaths{Write: []string{"work"}, Read: []string{"shown", "work/granted"}, Dir: top}.Files()
	for _, target := range []string{
		"outside", "shown", "work", "work/.", "work/empty/..", "work/../outside", "work/link", "work/link/", "work/link/.", "work/granted",
	} {
		assert.Error(t, files.Rename(t.Context(), "work/source", target), target)
		require.DirExists(t, top+"/work/source/mark", target)
	}
	require.NoError(t, files.Rename(t.Context(), "work/source", "work/empty"))
	assert.DirExists(t, top+"/work/empty/mark")
}
