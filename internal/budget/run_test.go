package budget

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errMemory = errors.New("MemoryError")

// A fakeHeap reports what a test says is alive.
type fakeHeap struct {
	Tally
	dropped  int // What the host holds, and has let go of.
	censuses int
}

func (h *fakeHeap) Count() (Tally, error)    { h.censuses++; return h.Tally, nil }
func (h *fakeHeap) OutOfMemory(string) error { return errMemory }
func (h *fakeHeap) WantsSafePoint() bool     { return false }

func (h *fakeHeap) AwaitDropped() bool {
	h.Live, h.Held = h.Live-h.dropped, h.Held-h.dropped
	return h.dropped > 0
}

const megabyte = 1 << 20

var ample = Limits{Timeout: time.Hour, Steps: 1 << 50, Output: 10, Memory: megabyte}

func begin(ctx context.Context, t *testing.T, limits Limits) (*Run, *fakeHeap) {
	r, heap := new(Run), new(fakeHeap)
	Init(r, limits, heap)
	r.Begin(ctx)
	t.Cleanup(r.End)
	return r, heap
}

func reasonOf(err error) Reason {
	if stop, ok := errors.AsType[*Stop](err); ok {
		return stop.Reason
	}
	return 0
}

func TestTheStepLimitIsExactHoweverStepsAreSpent(t *testing.T) {
	for seed := range uint64(200) {
		random, limits := rand.New(rand.NewPCG(seed, 0)), ample
		limits.Steps = 1 + random.Int64N(5*PollSteps)
		r, _ := begin(t.Context(), t, limits)
		var spent int64
		var err error
		for err == nil {
			require.LessOrEqual(t, spent, limits.Steps, "seed %d", seed)
			switch steps := 1 + random.IntN(300); random.IntN(3) {
			case 0:
				spent, err = spent+int64(steps), r.Spend(steps)
			case 1:
				r.Owe(steps)
				spent, err = spent+int64(steps), r.Spend(0)
			default:
				if spent++; r.Tick() {
					err = r.Settle()
				}
			}
		}
		assert.Equal(t, StopSteps, reasonOf(err))
		assert.Greater(t, spent, limits.Steps, "seed %d", seed)
		assert.Equal(t, spent, r.Steps(), "seed %d", seed)
	}
}

func TestACancelledContextStopsARunThatSpendsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, _ := begin(ctx, t, ample)
	require.NoError(t, r.Spend(2*firstFuel)) // The alarm is set.
	cancel()
	require.Eventually(t, r.Overdrawn, time.Minute, time.Millisecond)
	assert.Equal(t, StopCanceled, reasonOf(r.Spend(0)))
}

func TestASleepEndsWithTheTimeLimit(t *testing.T) {
	limits := ample
	limits.Timeout = time.Millisecond
	r, _ := begin(t.Context(), t, limits)
	_, err := r.Sleep(time.Minute, false)
	assert.Equal(t, StopTime, reasonOf(err))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestTheFirstStopStandsUntilTheNextCall(t *testing.T) {
	r, _ := begin(t.Context(), t, ample)
	written, err := r.SpendOutput(25)
	assert.Equal(t, 10, written)
	require.EqualError(t, err, "output limit of 10 bytes exceeded")
	assert.Equal(t, StopOutput, reasonOf(r.Stop(StopPipe, errors.New("later"))))
	assert.Equal(t, StopOutput, reasonOf(r.Spend(1)))
	assert.Equal(t, StopInternal, reasonOf(r.Guard(func() error { panic("a crash outranks it") })))
	r.End()
	r.Begin(t.Context())
	_, err = r.SpendOutput(10)
	assert.NoError(t, err)
}

func TestAnInnerContextStopsOnlyItsOwnWork(t *testing.T) {
	r, _ := begin(t.Context(), t, ample)
	ctx, cancel := context.WithCancel(t.Context())
	stop := r.Within(ctx, func() {
		cancel()
		assert.Equal(t, StopCanceled, reasonOf(r.Poll()))
	})
	assert.Equal(t, StopCanceled, stop.Reason)
	assert.NoError(t, r.Spend(2*PollSteps))
}

func TestWhatACensusFindsDecidesARequest(t *testing.T) {
	for name, test := range map[string]struct {
		heap     fakeHeap
		reserved int
		raises   bool
		stops    Reason
	}{
		"garbage is forgotten":          {heap: fakeHeap{Tally: Tally{Live: megabyte / 4}}},
		"what is alive stays":           {heap: fakeHeap{Tally: Tally{Live: megabyte * 3 / 4}}, raises: true},
		"so do charges":                 {heap: fakeHeap{Tally: Tally{Live: megabyte / 4}}, reserved: megabyte / 2, raises: true},
		"waiting garbage is forgiven":   {heap: fakeHeap{Tally: Tally{Garbage: megabyte}}},
		"but only up to the limit":      {heap: fakeHeap{Tally: Tally{Garbage: megabyte * 7 / 4}}, raises: true},
		"the host may have let go":      {heap: fakeHeap{Tally: Tally{Live: megabyte, Held: megabyte}, dropped: megabyte}},
		"or not":                        {heap: fakeHeap{Tally: Tally{Live: megabyte, Held: megabyte}}, raises: true},
		"hoarding beyond it is the end": {heap: fakeHeap{Tally: Tally{Live: megabyte * 5 / 4}}, stops: StopMemory},
	} {
		t.Run(name, func(t *testing.T) {
			r, heap := begin(t.Context(), t, ample)
			require.NoError(t, r.Charge(test.reserved))
			require.NoError(t, r.Grow(megabyte-test.reserved))
			require.Zero(t, heap.censuses)
			*heap = test.heap
			err := r.Grow(megabyte / 2)
			assert.Equal(t, test.raises, errors.Is(err, errMemory))
			assert.Equal(t, test.stops, reasonOf(err))
			assert.Positive(t, heap.censuses)
		})
	}
}

func TestARequestBeyondTheLimitIsRefusedWithoutACensus(t *testing.T) {
	r, heap := begin(t.Context(), t, ample)
	require.ErrorIs(t, r.Grow(megabyte+1), errMemory)
	require.ErrorIs(t, r.Charge(-1), errMemory)
	assert.Zero(t, heap.censuses)
}

func TestASmallAllocationFailsAtTheNextStep(t *testing.T) {
	r, heap := begin(t.Context(), t, ample)
	heap.Live = megabyte + 1
	r.Account(megabyte + 1)
	assert.ErrorIs(t, r.Spend(1), errMemory)
}

func TestAChargedBufferIsCountedOnce(t *testing.T) {
	r, _ := begin(t.Context(), t, ample)
	require.NoError(t, r.Charge(1000))
	r.Adopt(1000)
	assert.Equal(t, []int{megabyte - 1000, 0}, []int{r.Room(), r.Reserved()})
	require.NoError(t, r.Borrow(500, func() { assert.Equal(t, 500, r.Reserved()) }))
	assert.Equal(t, []int{megabyte - 1000, 0}, []int{r.Room(), r.Reserved()})
}

func TestCensusesStayApartNearTheLimit(t *testing.T) {
	r, heap := begin(t.Context(), t, ample)
	heap.Live = megabyte - 1000
	for range 100 * megabyte / 100 {
		require.NoError(t, r.Grow(100))
	}
	assert.Less(t, heap.censuses, 1000)
}
