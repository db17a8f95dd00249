//go:build unix

package shell_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

// output returns what a shell with the options prints to stdout.
func output(t *testing.T, script string, options ...interp.RunnerOption) string {
	var out lockedBuffer
	runner, err := interp.New(append([]interp.RunnerOption{interp.StdIO(nil, &out, nil)}, options...)...)
	require.NoError(t, err)
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	require.NoError(t, err)
	require.NoError(t, runner.Run(t.Context(), file))
	return out.text.String()
}

func folderWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(dir+"/"+name), 0o700))
		require.NoError(t, os.WriteFile(dir+"/"+name, []byte(text), 0o700))
	}
	return dir
}

func TestNoProgramOfTheHostRuns(t *testing.T) {
	dir := folderWith(t, map[string]string{"tool": "#!/bin/sh\necho ran\n"})
	const script = `./tool; echo $?; command ./tool; echo $?; (exec ./tool); echo $?; PATH=. tool; echo $?`
	assert.Equal(t, strings.Repeat("ran\n0\n", 4), output(t, script, interp.Dir(dir)))
	for _, option := range []interp.RunnerOption{interp.ExecHandlers(shell.Handler(shell.Options{})), shell.Restrict(shell.Options{})} {
		assert.Equal(t, strings.Repeat("127\n", 4), output(t, script, interp.Dir(dir), option))
	}
}

func TestOtherMiddlewaresKeepTheirCommands(t *testing.T) {
	echo := func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
		return func(ctx context.Context, args []string) error {
			if args[0] != "greet" {
				return next(ctx, args)
			}
			_, err := fmt.Fprintln(interp.HandlerCtx(ctx).Stdout, "hello")
			return err
		}
	}
	const script, want = `greet; python -c 'print(1)'`, "hello\n1\n"
	assert.Equal(t, want, output(t, script, interp.ExecHandlers(shell.Handler(shell.Options{}), echo)))
	assert.Equal(t, want, output(t, script, interp.ExecHandlers(echo), shell.Restrict(shell.Options{})))
}

func TestRestrictHoldsTheShellToTheGrants(t *testing.T) {
	dir := folderWith(t, map[string]string{"in/b": "beta\n", "in/a": "alpha\n", "out/keep": "", "secret/s": "echo hidden\n"})
	t.Setenv("TMPDIR", dir+"/secret")
	t.Setenv("SHOWN", "1")
	t.Setenv("HIDDEN", "2")
	restricted := shell.Restrict(shell.Options{
		Paths: sandbox.AllowedPaths{Read: []string{"in"}, Write: []string{"out"}, Dir: dir}, Env: []string{"SHOWN"},
	})
	for script, want := range map[string]string{
		`read x < in/a; echo $x > out/x; python -c 'print(input())' < out/x 2>/dev/null`: "alpha\n",
		`echo in/*; cd in && test -r a -a -f b && echo *`:                                "in/a in/b\na b\n",
		`echo "$SHOWN,$HIDDEN"`:                                          "1,\n",
		`read x < secret/s || echo no`:                                   "no\n",
		`read x < in/../secret/s || echo no`:                             "no\n",
		`x=$(echo "$(< secret/s)"); echo "[$x]"`:                         "[]\n",
		`source secret/s || echo no`:                                     "no\n",
		`echo x > in/a || echo no`:                                       "no\n",
		`echo x > secret/new || echo no`:                                 "no\n",
		`echo x > $PWD/secret/sh-interp-1 || echo no`:                    "no\n",
		`(echo secret/*) | { read x; test "$x" = secret/s || echo no; }`: "no\n",
		`cd secret || test -e secret/s || echo no`:                       "no\n",
	} {
		assert.Equal(t, want, output(t, script, interp.Dir(dir), restricted), script)
	}
	left, err := os.ReadDir(dir + "/secret")
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestConfigFilesFollowTheShellsDirectory(t *testing.T) {
	dir := folderWith(t, map[string]string{"a": "top", "sub/a": "below", "sub/m.py": "print(open('a').read())"})
	inMemory := sandbox.FromFS(fstest.MapFS{
		"a": {Data: []byte("top")}, "sub/a": {Data: []byte("below")}, "sub/m.py": {Data: []byte("print(open('a').read())")},
	})
	onDisk := sandbox.AllowedPaths{Read: []string{"."}, Dir: dir}.Files()
	options := func(files sandbox.Files, dir string) shell.Options {
		return shell.Options{Config: gopy.Config{Files: files, Dir: dir, Profile: sandbox.Default()}}
	}
	const script = `python sub/m.py; cd sub; python m.py; python -c 'import m, os; print(sorted(os.listdir()))'; cd ..; python sub/m.py`
	const want = "top\nbelow\nbelow\n['a', 'm.py']\ntop\n"
	assert.Equal(t, want, output(t, script, interp.Dir(dir), interp.ExecHandlers(shell.Handler(options(onDisk, "")))))
	assert.Equal(t, want, output(t, script, interp.Dir(dir), interp.ExecHandlers(shell.Handler(options(inMemory, dir)))))
	assert.Equal(t, want, output(t, script, interp.Dir(t.TempDir()), shell.Restrict(options(inMemory, ""))))
	assert.Equal(t, "top\n", output(t, "python sub/m.py", interp.Dir(dir), interp.ExecHandlers(shell.Handler(options(inMemory, "")))))
	t.Chdir(dir)
	assert.Equal(t, want, output(t, script, interp.ExecHandlers(shell.Handler(options(inMemory, "")))))
}
