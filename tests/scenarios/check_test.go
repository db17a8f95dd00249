package scenarios

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
	grants "github.com/gopy/gopy/sandbox"
)

func TestCheckFindsNoMistakeInWhatSucceeds(t *testing.T) {
	forEach(t, func(t *testing.T, s scenario) {
		dir := s.folder(t)
		config := gopy.Config{Snippet: true, Extensions: optional.All(), Path: []string{dir}, Files: grants.AllowedPaths{Read: []string{dir}}.Files()}
		err := gopy.Check(t.Context(), "main.py", []byte(s.Script), config)
		assert.NotErrorAs(t, err, new(*gopy.InternalError))
		if _, found := errors.AsType[*gopy.CheckError](err); found {
			assert.NotZero(t, s.Exit, err)
		}
	})
}
