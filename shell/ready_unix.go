//go:build unix

package shell

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sys/unix"
)

// pollMilliseconds is the time between two looks at the context.
const pollMilliseconds = 20

// await returns when file has the event, or when ctx is done. Any failure is left for the transfer to report.
func await(ctx context.Context, file *os.File, event int16) error {
	raw, err := file.SyscallConn()
	for waiting := err == nil; waiting && ctx.Err() == nil; {
		waiting = false
		_ = raw.Control(func(fd uintptr) {
			n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, pollMilliseconds)
			waiting = err == nil && n == 0 || errors.Is(err, unix.EINTR)
		})
	}
	return ctx.Err()
}

func awaitInput(ctx context.Context, file *os.File) error { return await(ctx, file, unix.POLLIN) }

// writeAsRoomComes writes PIPE_BUF bytes at a time, which a pipe that is ready takes without blocking.
func writeAsRoomComes(ctx context.Context, file *os.File, data []byte) (written int, err error) {
	size := 512
	if runtime.GOOS == "linux" {
		size = 4096
	}
	for piece := range slices.Chunk(data, size) {
		if err := await(ctx, file, unix.POLLOUT); err != nil {
			return written, err
		}
		n, err := file.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
