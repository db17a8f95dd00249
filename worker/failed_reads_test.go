package worker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cutshort"
)

func TestOnlyEOFEndsAWorkersStdin(t *testing.T) {
	const script = "import sys\ntry:\n for line in sys.stdin: print(line, end='')\nexcept OSError as e: print(e)"
	p := newPool(t, Options{Size: 1})
	for stdin, failure := range cutshort.Readers("a\n") {
		var out strings.Builder
		_, err := p.Run(t.Context(), "a.py", script, gopy.Config{Stdin: stdin, Stdout: &out})
		require.NoError(t, err, stdin)
		want := "a\n"
		if failure != nil {
			want += fmt.Sprintf("[Errno 5] %v\n", failure)
		}
		assert.Equal(t, want, out.String(), stdin)
	}
}
