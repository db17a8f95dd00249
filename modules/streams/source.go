package streams

import (
	"context"
	"io"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// ReadFile returns the contents of a source file, through the host's grants and within
// the limit on source. They stay charged as by Charge. A file that cannot be opened is not
// found; one that then cannot be read is an error. The context derives from the thread's.
func ReadFile(ctx context.Context, t *object.Thread, name string) (data string, found bool, err error) {
	if err := object.State[openFiles](t).flush(t); err != nil {
		return "", false, err
	}
	host, err := openHost(ctx, t, Path{t.Str(wtf8.Repair(name)), name}, mode{access: access{read: true}})
	if object.IsRaised(err, object.OSError) {
		return "", false, nil
	} else if err != nil {
		return "", false, err
	}
	defer host.Close() //nolint:errcheck // It was only read.
	room := defaultBufferSize
	if described, ok := host.(describer); ok {
		if info, err := described.Stat(); err == nil && info.IsDir() {
			return "", false, nil
		} else if err == nil && info.Size() > 0 {
			room = int(min(info.Size(), maxTransfer)) + 1 // The last byte is for finding the end.
		}
	}
	data, err = readSource(t, host, name, room)
	return data, true, err
}

func readSource(t *object.Thread, host io.ReadWriteCloser, name string, room int) (string, error) {
	if err := t.Charge(room); err != nil {
		return "", err
	}
	d, limit, source := opening{host: host}, t.Host.Limits.MaxSource, make([]byte, 0, room)
	for {
		n, err := readWithin(t, limit-int64(len(source)), source[len(source):cap(source)], d.readHost)
		switch source = source[:len(source)+n]; {
		case err != nil:
		case n == 0 && cap(source) > len(source)+1:
			return strings.Clone(object.StringOf(source)), nil // The program keeps it, and counts only its length.
		case n == 0:
			return object.StringOf(source), nil
		case int64(len(source)) > limit:
			err = t.Raise(object.MemoryError, "source limit of %s exceeded by %s", budget.FormatBytes(limit), t.Quote(wtf8.Repair(name)))
		case len(source) == cap(source):
			more := max(len(source)/2, defaultBufferSize)
			if err = t.Charge(more); err == nil {
				source, err = budget.Append(t, make([]byte, 0, len(source)+more), source)
			}
		}
		if err != nil {
			return "", err
		}
	}
}
