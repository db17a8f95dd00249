//go:build !unix

package shell

import (
	"context"
	"os"
)

// Without poll, a file is taken to be ready.

func awaitInput(ctx context.Context, _ *os.File) error { return ctx.Err() }

func writeAsRoomComes(_ context.Context, file *os.File, data []byte) (int, error) {
	return file.Write(data)
}
