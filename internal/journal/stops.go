package journal

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gopy/gopy/internal/budget"
)

// ErrPause is gopy.ErrPause.
var ErrPause = errors.New("gopy: the run is paused")

// A Stop is how a call into the session was stopped.
type Stop struct {
	Reason  string `json:"reason"`
	Message Text   `json:"message"`
	// Steps is where a stop from outside came, unless the script was waiting for something.
	Steps Int `json:"steps,omitempty"`
	// Release and Where are set if only counting steps or bytes can find the place again.
	Release string `json:"release,omitempty"`
	Where   Text   `json:"where,omitempty"`
}

var reasons = [...]string{
	budget.StopTime: "time", budget.StopSteps: "steps", budget.StopOutput: "output", budget.StopRunTime: "run time",
	budget.StopToolCalls: "tool calls", budget.StopMemory: "memory", budget.StopCanceled: "canceled", budget.StopPipe: "pipe",
	budget.StopHost: "host",
}

func (s *Stop) reason() budget.Reason {
	return budget.Reason(max(slices.Index(reasons[:], s.Reason), 0))
}

func stopOf(stop *budget.Stop, release, where string) *Stop {
	s := &Stop{Reason: reasons[stop.Reason], Message: Text(stop.Error()), Steps: Int(stop.Steps)}
	if stop.Steps > 0 || stop.Reason == budget.StopSteps || stop.Reason == budget.StopMemory {
		s.Release, s.Where = release, Text(where)
	}
	return s
}

// HostStop returns the Stop that a tool has asked for.
func HostStop(cause error) *Stop {
	return stopOf(&budget.Stop{Reason: budget.StopHost, Cause: cause}, "", "")
}

// comesByItself reports whether a replay under the same limits meets the stop without being made to.
func (s *Stop) comesByItself() bool {
	return !slices.Contains([]budget.Reason{budget.StopTime, budget.StopRunTime, budget.StopCanceled, budget.StopHost}, s.reason())
}

// again returns the stop for a replay.
func (s *Stop) again(nested bool) *budget.Stop {
	cause := &replayed{text: string(s.Message)}
	switch s.reason() {
	case budget.StopTime:
		cause.causes = []error{context.DeadlineExceeded}
	case budget.StopCanceled:
		cause.causes = []error{context.Canceled}
	}
	return &budget.Stop{Reason: s.reason(), Cause: cause, Steps: int64(s.Steps), Nested: nested}
}

// release names this build of the interpreter, as far as Go has recorded that.
var release = sync.OnceValue(func() string {
	const path = "github.com/gopy/gopy"
	name := []string{"unknown"}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(slices.Clone(build.Deps), &build.Main) {
			if module.Path == path && module.Replace != nil {
				name = []string{module.Replace.Version, module.Replace.Sum}
			} else if module.Path == path {
				name = []string{module.Version}
			}
		}
	}
	return strings.Join(slices.DeleteFunc(append(name, fmt.Sprintf("%d-bit", strconv.IntSize)), func(s string) bool { return s == "" }), " ")
})
