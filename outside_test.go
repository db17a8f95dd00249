package gopy_test

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outside matches what differs from one run to the next.
var outside = regexp.MustCompile(`^(time\.(Now|Since|Until|After|AfterFunc|Sleep|Tick|NewTimer|NewTicker|Local|LoadLocation)$|crypto/rand\.|` +
	`math/rand(/v2)?\.|hash/maphash\.MakeSeed|os\.(Get|Environ|LookupEnv|Hostname|Open|Read|Stat|Lstat)|runtime\.(NumCPU|GOMAXPROCS|ReadMemStats))`)

// seeded are the names of math/rand/v2 that draw nothing themselves.
var seeded = []string{"math/rand/v2.ChaCha8", "math/rand/v2.NewChaCha8"}

// doors says, for each file that a script's work can reach and that looks outside, why a journal can still replay that.
var doors = map[string]string{
	"boundary.go":                   "It times a call for the host.",
	"config.go":                     "The seed is in the journal.",
	"eval/shelves.go":               "A run with a journal shares no nodes.",
	"internal/budget/clock.go":      "The script sees only a stop, which is recorded.",
	"internal/budget/run.go":        "The same.",
	"internal/budget/waits.go":      "The same, or the end of a wait.",
	"internal/filetime/filetime.go": "It stamps the host's files, which the script sees through the journal.",
	"internal/journal/readings.go":  "It is the door for entropy.",
	"modules/clock/time.go":         "It is the door for the clock.",
	"modules/pickle/memo.go":        "No pickle depends on the order of its table.",
	"modules/sqlite3/fuse.go":       "It only hastens a stop.",
	"object/turns.go":               "Each turn is recorded, and each reading of WaitClock.",
	"turns.go":                      "It is the queue of the host's calls.",
}

// TestNothingLooksOutsideAroundTheJournal keeps the real clock, entropy and the process behind their doors: clock.Now,
// Thread.Wait and WaitClock, Host.Journal.Entropy and Host.Files.
func TestNothingLooksOutsideAroundTheJournal(t *testing.T) {
	hostSide := regexp.MustCompile(`^(cmd|examples|tests|shell|worker|sandbox|internal/(grant|longtest|scratch|host/(cli|relay)))/|_test\.go$`)
	found := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if name = filepath.ToSlash(name); err != nil || path.Ext(name) != ".go" || hostSide.MatchString(name) {
			return err
		}
		for _, used := range importedNames(t, name) {
			if outside.MatchString(used) && !slices.Contains(seeded, used) {
				found[name] = doors[name]
				assert.NotEmpty(t, doors[name], "%s uses %s", name, used)
			}
		}
		if !slices.Contains([]string{"modules/clock/time.go", "modules/streams/path.go"}, name) {
			assert.False(t, strings.Contains(readAll(t, name), "Host.Now"), "%s reads the host's clock, and not clock.Now", name)
		}
		return nil
	}))
	assert.Equal(t, doors, found)
}
