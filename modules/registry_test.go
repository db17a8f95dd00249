package modules

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestListingsHaveTheirModulesNames(t *testing.T) {
	for _, listing := range goModules {
		assert.Equal(t, listing.Name, listing.Describe().Name)
	}
}
