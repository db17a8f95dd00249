package gopy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
)

func readAll(t *testing.T, patterns ...string) (text string) {
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			text += string(data)
		}
	}
	return text
}

func codeBlocks(t *testing.T, language string) (blocks []string) {
	pages := readAll(t, "README.md", "docs/architecture.md", "docs/code-mode.md", "docs/embedding.md", "docs/forks.md", "docs/journals.md", "docs/shell.md", "docs/command.md", "docs/workers.md")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(pages, -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks)
	return blocks
}

func TestGoInTheDocsIsFromExamples(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	examples := squeeze(readAll(t, "example*_test.go", "shell/shell_test.go", "worker/example_test.go", "modules/bisect/bisect.go", "modules/registry.go"))
	for _, block := range codeBlocks(t, "go") {
		assert.True(t, strings.HasPrefix(block, "package main") || strings.Contains(examples, squeeze(block)), "no example has:\n%s", block)
	}
}

// A whole program has what it prints as its last comment.
func TestProgramsInTheDocsWorkAsPasted(t *testing.T) {
	t.Parallel()
	programs := slices.DeleteFunc(codeBlocks(t, "go"), func(block string) bool { return !strings.HasPrefix(block, "package main") })
	require.NotEmpty(t, programs)
	for _, program := range programs {
		file := filepath.Join(t.TempDir(), "main.go")
		require.NoError(t, os.WriteFile(file, []byte(program), 0o600))
		out, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.True(t, strings.HasSuffix(program, "// "+string(out)+"}\n"), "%s\nprinted %s", program, out)
	}
}

func TestCommandsInTheDocsPrintWhatTheySay(t *testing.T) {
	for _, block := range codeBlocks(t, "console") {
		line, want, _ := strings.Cut(block, "\n")
		words, err := shell.Fields(strings.TrimPrefix(line, "$ gopy "), nil)
		require.NoError(t, err)
		var out strings.Builder
		(&cli.Command{Name: "gopy", Privileged: true, Base: gopy.Config{Stdout: &out}}).Run(t.Context(), words)
		assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(out.String()), line)
	}
}

func TestTheDocsListEachPlatformThatIsBuilt(t *testing.T) {
	_, rule, _ := strings.Cut(readAll(t, "Makefile"), "\ncross:\n")
	line, _, _ := strings.Cut(rule, "\n")
	platform := regexp.MustCompile(`\w+/\w+`)
	platforms := platform.FindAllString(line, -1)
	assert.Subset(t, platforms, []string{"js/wasm", "wasip1/wasm", "linux/386", "linux/arm"})
	assert.Subset(t, platform.FindAllString(readAll(t, "docs/compatibility.md"), -1), platforms)
}
