package modules

import (
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/modules/atexit"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/modules/threads"
	"github.com/gopy/gopy/object"
)

// Finish does what modules have to do at the end of a run, unless it was stopped.
func Finish(t *object.Thread) {
	if t.Stopped() != nil || joinThreads(t) != nil || atexit.Run(t) != nil {
		return
	}
	threads.End(t)
	// A script may have put a buffered stream of its own in place of a standard one.
	for _, name := range [...]string{"stdout", "stderr"} {
		stream, _ := eval.Of(t).SysAttr(name)
		if !stream.Given() {
			continue
		}
		if closed, _ := t.OptionalAttr(stream, "closed"); closed == object.True {
			continue
		}
		if _, err := t.CallMethod(stream, "flush"); object.AsException(err) != nil && !object.IsRaised(err, object.AttributeError) {
			sys.ReportUnraisable(t, object.AsException(err), stream)
		}
	}
}

// joinThreads waits for the threads that are not daemons. It fails only with a stop.
func joinThreads(t *object.Thread) error {
	module := eval.Of(t).Modules().GetStr(t, "threading")
	if !module.Given() || module.Module() == nil || module.Module().FromFile {
		return nil
	}
	shutdown, err := t.OptionalAttr(module, "_shutdown")
	if shutdown.Present() {
		_, err = t.Call(shutdown)
	}
	if e := object.AsException(err); e != nil {
		sys.ReportUnraisable(t, e, module)
	}
	return t.Poll()
}
