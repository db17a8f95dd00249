package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cutshort"
)

// The last line may have been cut short, so it runs only if the input ends properly.
func TestOnlyEOFEndsTheCommandsInput(t *testing.T) {
	for _, test := range []struct {
		option, input string
		runsFirst     bool
	}{
		{"-", "print('first')\nprint('last')", false},
		{"-iq", "print('first')\nprint('last')", true},
		{"--batch", `{"code": "print('first')"}` + "\n" + `{"code": "print('last')"}`, true},
	} {
		for stdin, failure := range cutshort.Readers(test.input) {
			var stdout, stderr strings.Builder
			command := Command{Name: "gopy", Privileged: true, Base: gopy.Config{Stdin: stdin, Stdout: &stdout, Stderr: &stderr}}
			status, whole := command.Run(t.Context(), []string{test.option}), failure == nil
			got := []bool{status == 0, strings.Contains(stdout.String(), "first"), strings.Contains(stdout.String(), "last")}
			assert.Equal(t, []bool{whole, whole || test.runsFirst, whole}, got, "%s with %v", test.option, failure)
			if !whole {
				assert.Contains(t, stderr.String(), failure.Error(), test.option)
			}
		}
	}
}
