package sandbox

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAbandonedReadLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		in := NewInput(r)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := in.ReadContext(ctx, make([]byte, 64))
		require.ErrorIs(t, err, context.DeadlineExceeded)

		_, err = io.WriteString(w, "late")
		require.NoError(t, err)
		require.NoError(t, w.Close())
		in.Unread([]byte("early, "))
		rest, err := io.ReadAll(in)
		require.NoError(t, err)
		assert.Equal(t, "early, late", string(rest))
	})
}

func TestInputIsAReader(t *testing.T) {
	const text = "one\ntwo\n"
	for _, r := range []io.Reader{strings.NewReader(text), iotest.DataErrReader(strings.NewReader(text))} {
		require.NoError(t, iotest.TestReader(NewInput(r), []byte(text)))
	}
}
