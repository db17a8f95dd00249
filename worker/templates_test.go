package worker

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func valueIn(t *testing.T, template *gopy.Template, source string, globals map[string]any) string {
	t.Helper()
	result, err := gopy.Run(t.Context(), "a.py", source, gopy.Config{Template: template, Snippet: true, Globals: globals})
	require.NoError(t, err)
	return fmt.Sprint(result.Value)
}

func TestATemplateIsTheSameInEveryWorkerAndHasItsEffectsOnce(t *testing.T) {
	p, disk, calls := newPool(t, Options{Size: 1}), memoryWith(t, "rules"), 0
	var printed strings.Builder
	toolsOf := func(owner string) map[string]any {
		return map[string]any{
			"Shelf": gopy.HandleClass{Type: reflect.TypeFor[*shelf](), Methods: map[string]gopy.Tool{"name": {Func: func(s *shelf) string { return s.name }}}},
			"shelf": &shelf{owner},
			"fetch": func(n int) string { calls++; return fmt.Sprint(owner, n) },
		}
	}
	const source = `
import random, time, sys
kept = [fetch(1), shelf.name(), open('a.txt').read(), input()]
drawn = [random.random(), time.time(), hash('a')]
with open('log', 'a') as f: f.write('once')
print('once')
def use(get=fetch, mine=shelf): kept.append(0); return [get(2), mine.name(), kept]
`
	template, err := p.Template(t.Context(), "t.py", source, gopy.Config{
		Globals: toolsOf("maker"), Files: disk.Files(), Stdin: strings.NewReader("typed\n"), Stdout: &printed,
	})
	require.NoError(t, err)
	drawn := valueIn(t, template, "drawn", nil)
	for _, owner := range []string{"ada", "bob"} {
		p.idle[0].stop()
		assert.Equal(t, fmt.Sprintf("[%s2 %s [maker1 maker rules typed 0]]", owner, owner), valueIn(t, template, "use()", toolsOf(owner)))
		assert.Equal(t, drawn, valueIn(t, template, "drawn", nil))
	}
	log, err := fs.ReadFile(disk, "log")
	require.NoError(t, err)
	assert.Equal(t, []any{3, "once\n", "once"}, []any{calls, printed.String(), string(log)})

	s := template.NewSession(gopy.Config{Snippet: true})
	assert.Equal(t, "maker1", execute(t, s, "kept[0]"))
	_, err = s.Exec(t.Context(), "use()")
	assert.ErrorContains(t, err, "RuntimeError")
	assert.NoError(t, s.Close(t.Context()))
}

func TestATemplatesSnippetMayAwait(t *testing.T) {
	p, globals := newPool(t, Options{Size: 1}), map[string]any{"fetch": gopy.Tool{Async: true, Func: func() int { return 7 }}}
	template, err := p.Template(t.Context(), "t.py", "n = await fetch()", gopy.Config{Globals: globals, Snippet: true})
	require.NoError(t, err)
	p.idle[0].stop()
	assert.Equal(t, "7", valueIn(t, template, "n", nil))
}

func TestATemplatesFinalisersAreRecorded(t *testing.T) {
	p, calls := newPool(t, Options{Size: 1}), 0
	const source = "class Last:\n def __del__(self): kept.append(count())\nkept, cycle = [], [Last()]\ncycle += [cycle]\ncycle = 0"
	template, err := p.Template(t.Context(), "t.py", source, gopy.Config{Globals: map[string]any{"count": func() int { calls++; return calls }}})
	require.NoError(t, err)
	p.idle[0].stop()
	assert.Equal(t, "[1]", valueIn(t, template, "kept", nil))
}

func TestAWorkerKeepsFewTemplates(t *testing.T) {
	p := newPool(t, Options{Size: 1, MaxMemory: 16 << 20})
	require.NoError(t, p.Preload(t.Context(), "p.py", "n = 'preloaded'", gopy.Config{}))
	var templates []*gopy.Template
	for n := range 2 * maxTemplates {
		config, source := gopy.Config{}, fmt.Sprintf("n = %d; ballast = bytes(%d)", n, n/12*(3<<20))
		if n%4 != 0 {
			config.Template, source = templates[n-1], "n += 1"
		}
		template, err := p.Template(t.Context(), "t.py", source, config)
		require.NoError(t, err)
		templates = append(templates, template)
	}
	for range 2 {
		for n, template := range templates {
			assert.Equal(t, fmt.Sprint(n), valueIn(t, template, "n", nil))
			assert.LessOrEqual(t, len(p.idle[0].templates), maxTemplates)
		}
		assert.Equal(t, "preloaded", execute(t, p.NewSession(gopy.Config{Snippet: true}), "n"))
	}
}

func TestNoTemplate(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	foreign, err := newPool(t, Options{}).Template(t.Context(), "t.py", "", gopy.Config{})
	require.NoError(t, err)
	for _, test := range []struct {
		source, want string
		config       gopy.Config
	}{
		{"1 / 0", "ZeroDivisionError", gopy.Config{}},
		{"(", "SyntaxError", gopy.Config{}},
		{"f = open('a.txt')", "no template", gopy.Config{Files: memoryWith(t, "").Files()}},
		{"", "journal", gopy.Config{Journal: gopy.NewJournal()}},
		{"", "not this pool's", gopy.Config{Template: foreign}},
	} {
		_, err := p.Template(t.Context(), "t.py", test.source, test.config)
		assert.ErrorContains(t, err, test.want)
	}
	_, err = p.NewSession(gopy.Config{}).Template(t.Context())
	assert.ErrorContains(t, err, "use Pool.Template")
}
