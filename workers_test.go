package gopy_test

import (
	"context"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/worker"
)

// bothWays are the files whose tests run in this process and through a worker, and expect the same.
var bothWays = []string{
	"async_tools", "boundary", "check", "clock", "failed_reads", "journal", "journal_property", "journal_session", "journal_stored",
	"memory_files", "session", "session_memory", "snippets", "stubs", "threads", "tools", "turns", "values", "values_property",
}

const onFakeClock = "A worker cannot share the clock of package synctest."

// onlyHere says why each of these does not.
var onlyHere = map[string]string{
	"TestACallBackKeepsItsOwnDeadline":                 onFakeClock,
	"TestAsyncTools":                                   onFakeClock,
	"TestCallingBackWithTheWrongContextNeverDeadlocks": onFakeClock,
	"TestCloseWhileBusy":                               onFakeClock,
	"TestNoToolRunsBetweenTheCallsOfASession":          onFakeClock,
	"TestThreadsEndWithTheirRun":                       onFakeClock,
	"TestThreadsSleepAtTheSameTime":                    onFakeClock,
	"TestWaitingForASessionHonoursTheContext":          onFakeClock,
	"TestAFaultInAnyCallbackEndsOneRun":                "Each of its thousands of faults would cost a worker.",
	"TestCancelledRunsLeakNothing":                     "It counts goroutines, and each idle worker has some.",
}

const throughWorker = "GOPY_THROUGH_WORKER"

// pooled is nil, unless the tests are running through a worker.
var pooled *gopy.Template

func placed(config gopy.Config) gopy.Config {
	if config.Template == nil {
		config.Template = pooled
	}
	return config
}

func TestMain(m *testing.M) {
	if worker.Main(); os.Getenv(throughWorker) != "" {
		pool, err := worker.New(context.Background(), worker.Options{Size: 64, MaxMemory: sandbox.Unlimited, Auto: true})
		if err != nil {
			log.Fatal(err)
		}
		defer pool.Close()
		pooled = gopy.TemplateOf(pool.NewSession(gopy.Config{}))
	}
	m.Run()
}

func TestPlaced(t *testing.T) {
	_, err := newSession(t, gopy.Config{}).Template(t.Context())
	assert.Equal(t, os.Getenv(throughWorker) != "", err != nil && strings.Contains(err.Error(), "in a worker"), err)
}

func TestTheSameThroughAWorker(t *testing.T) {
	t.Parallel()
	names := []string{"TestPlaced"}
	for _, file := range bothWays {
		source := readAll(t, file+"_test.go")
		for _, match := range regexp.MustCompile(`(?m)^func (Test\w+)`).FindAllStringSubmatch(source, -1) {
			names = append(names, match[1])
		}
		starts := regexp.MustCompile(`\bgopy\.(Run|RunModule|CallJSON|Check|NewSession)\(`).FindAllString(source, -1)
		assert.GreaterOrEqual(t, strings.Count(source, "placed("), len(starts), "%s has a Config that is not placed", file)
	}
	require.Subset(t, names, slices.Collect(maps.Keys(onlyHere)))
	names = slices.DeleteFunc(names, func(name string) bool { return onlyHere[name] != "" })
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=5m", "-test.run=^("+strings.Join(names, "|")+")$")
	command.Env = append(os.Environ(), throughWorker+"=1")
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s", regexp.MustCompile(`(?m)^(=== | *--- PASS).*\n`).ReplaceAll(out, nil))
	assert.Len(t, regexp.MustCompile(`(?m)^--- (PASS|SKIP)`).FindAll(out, -1), len(names))
}
