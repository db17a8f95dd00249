package gopy_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func printedBy[S gopy.Source](t *testing.T, source S) string {
	var out strings.Builder
	_, err := gopy.Run(t.Context(), "main.py", source, gopy.Config{Stdout: &out})
	require.NoError(t, err)
	return out.String()
}

func TestAStringIsTextAndBytesAreAFile(t *testing.T) {
	const source = "# coding: latin-1\r\nprint('é')"
	assert.Equal(t, "é\n", printedBy(t, source))
	assert.Equal(t, "é\n", printedBy(t, "\ufeff"+source))
	assert.Equal(t, "Ã©\n", printedBy(t, []byte(source)))
	assert.Equal(t, "é\n", printedBy(t, "# coding: latin-1\nprint('\xe9')"))

	result, err := gopy.NewSession(gopy.Config{}).Eval(t.Context(), "# coding: latin-1\n'é'")
	require.NoError(t, err)
	assert.Equal(t, "é", result.Value)
}

func TestFlags(t *testing.T) {
	var out strings.Builder
	config := gopy.Config{Stdout: &out, Optimize: true, Flags: []string{"-bWerror", "-Xa"}}
	const source = "import sys; print(sys.flags.optimize, sys.warnoptions, sys._xoptions, sys.orig_argv)"
	_, err := gopy.Run(t.Context(), "main.py", source, config)
	require.NoError(t, err)

	config.Flags = []string{"-Xperf"}
	_, err = gopy.Run(t.Context(), "main.py", source, config)
	require.EqualError(t, err, "gopy: Config.Flags: -X perf is not supported")
	assert.Equal(t, "1 ['error', 'default::BytesWarning'] {'a': True} ['main.py']\n", out.String())
}
