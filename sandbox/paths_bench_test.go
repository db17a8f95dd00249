package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkStat(b *testing.B) {
	for _, count := range []int{1, 10, 300} {
		b.Run(fmt.Sprint(count, "_grants"), func(b *testing.B) {
			paths := AllowedPaths{Dir: b.TempDir()}
			for i := range count {
				paths.Write = append(paths.Write, fmt.Sprint(i))
				require.NoError(b, os.MkdirAll(filepath.Join(paths.Dir, paths.Write[i], "a"), 0o700))
			}
			files, path := paths.Files(), paths.Write[count/2]+"/a"
			for b.Loop() {
				_, err := files.Stat(b.Context(), path)
				require.NoError(b, err)
			}
		})
	}
}
