package grant

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASearchSharesOnlyItsOwnSurvey(t *testing.T) {
	paths, others := &Paths{Read: []string{t.TempDir()}}, &Paths{Read: []string{t.TempDir()}}
	ctx, end := BeginSearch(t.Context())
	first := paths.SurveyFor(ctx)
	assert.Same(t, first, paths.SurveyFor(ctx))
	assert.NotSame(t, first, paths.SurveyFor(t.Context()))
	last := others.SurveyFor(ctx)
	assert.NotEqual(t, first.Grants[0].Path(), last.Grants[0].Path())
	end()
	assert.NotSame(t, last, others.SurveyFor(ctx))
}
