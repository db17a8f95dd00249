package gopy_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func TestSleepAdvancesTheMonotonicClock(t *testing.T) {
	const script = `
import asyncio, time
async def main():
    await asyncio.sleep(0.01)
    try: await asyncio.wait_for(asyncio.Event().wait(), 0.02)
    except TimeoutError: print("timed out")
start, busy = time.monotonic(), time.process_time()
asyncio.run(main())
time.sleep(0.005)
print(round(time.monotonic() - start, 6), time.process_time() - busy, time.time() <= 1000)`
	for name, step := range map[string]time.Duration{"fixed": 0, "going back": -time.Second} {
		var out strings.Builder
		now := time.Unix(1000, 0)
		_, err := gopy.Run(t.Context(), "main.py", script, placed(gopy.Config{Stdout: &out, Now: func() time.Time {
			now = now.Add(step)
			return now
		}}))

		require.NoError(t, err, name)
		assert.Equal(t, "timed out\n0.035 0.0 True\n", out.String(), name)
	}
}
