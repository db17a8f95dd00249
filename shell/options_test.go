package shell_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

func TestPythonsOptionsNeedNoPrivilege(t *testing.T) {
	var out strings.Builder
	status := shell.Main(t.Context(), []string{"-iOO", "-Werror", "app"}, gopy.Config{
		Files: sandbox.FromFS(fstest.MapFS{"app/__main__.py": {Data: []byte("'doc'\nimport sys")}}),
		Stdin: strings.NewReader("__doc__, sys.orig_argv\nsys.exit(3)\n"), Stdout: &out,
	})
	assert.Equal(t, "(None, ['python', '-iOO', '-Werror', 'app'])\n", out.String())
	assert.Equal(t, 3, status)
}
