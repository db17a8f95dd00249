package scenarios

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/longtest"
)

// needPreemption are the scenarios in which a thread loses its turn without waiting.
var needPreemption = []string{
	"stdlib/threads/a busy thread does not keep the others waiting", "stdlib/sqlite3/another thread interrupts a query",
}

// TestScenariosReplay records each scenario, takes its files and its input away, and replays it. Whatever reaches a
// script around the journal shows here, if only in the count of steps.
func TestScenariosReplay(t *testing.T) {
	forEach(t, func(t *testing.T, s scenario) {
		if slices.Contains(s.Flags, "--check") || slices.Contains(needPreemption, s.Name) {
			t.Skip("it cannot run under a journal")
		} else if !longtest.On() && crc32.ChecksumIEEE([]byte(s.Name))%8 != 0 {
			t.Skip("only the long mode takes them all")
		}
		dir, journal := s.folder(t), filepath.Join(t.TempDir(), "journal")
		report := func(s scenario, choose func(args []string) []string) (r cli.Report) {
			var stdout bytes.Buffer
			command, args := s.command(dir, &stdout, io.Discard)
			command.Run(t.Context(), choose(args))
			require.NoError(t, json.Unmarshal(stdout.Bytes(), &r))
			r.Seconds = 0
			return r
		}
		recorded := report(s, func(args []string) []string {
			return slices.Concat([]string{"--json", "--record", journal}, args)
		})
		require.NoError(t, os.RemoveAll(dir))
		replayed := report(scenario{}, func([]string) []string { return []string{"--json", "--replay", journal} })
		assert.Empty(t, cmp.Diff(recorded, replayed))
		assert.Empty(t, cmp.Diff(strings.ToValidUTF8(s.Stdout, "\uFFFD"), strings.ReplaceAll(recorded.Stdout, dir+string(filepath.Separator), "")))
	})
}
