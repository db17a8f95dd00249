package worker

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func (s signal) Read([]byte) (int, error) {
	s()
	return 0, nil
}

func TestAFaultInAStreamCostsOneJob(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	boom := signal(func() { panic("boom") })
	for name, test := range map[string]struct {
		config  gopy.Config
		returns bool
	}{
		"Stdout":           {gopy.Config{Stdout: boom}, true},
		"Stderr":           {gopy.Config{Stderr: boom}, true},
		"Stdin":            {gopy.Config{Stdin: boom}, true},
		"Goexit in Stdin":  {gopy.Config{Stdin: signal(runtime.Goexit)}, true},
		"Goexit in Stdout": {gopy.Config{Stdout: signal(runtime.Goexit)}, false},
	} {
		w, ended := p.idle[0], make(chan error, 1)
		go func() {
			defer close(ended)
			_, err := p.Run(t.Context(), "a.py", "import sys\nprint(flush=True); print(file=sys.stderr); sys.stdin.read()\nwhile True: pass", test.config)
			ended <- err
		}()
		if err, returned := <-ended; assert.Equal(t, test.returns, returned, name) && returned {
			assert.ErrorAs(t, err, new(*gopy.InternalError), name)
		}
		assert.True(t, w.dead.Load(), name)
		var out strings.Builder
		_, err := p.Run(t.Context(), "a.py", "print('alive')", gopy.Config{Stdout: &out})
		require.NoError(t, err, name)
		assert.Equal(t, "alive\n", out.String(), name)
	}
}
