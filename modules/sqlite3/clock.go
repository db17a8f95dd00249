package sqlite3

import (
	"encoding/binary"
	mathrand "math/rand/v2"
	"time"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

// localTime fills the fields of a struct tm that SQLite reads.
func (e *engine) localTime(seconds, result int32) int32 {
	at := time.Unix(int64(binary.LittleEndian.Uint64(e.bytes(seconds, 8))), 0).In(clock.Location(e.t))
	for i, field := range [...]int{at.Second(), at.Minute(), at.Hour(), at.Day(), int(at.Month()) - 1, at.Year() - 1900} {
		e.store(result+4*int32(i), int32(field))
	}
	return codeOK
}

// Xgo_current_time_64 gives the milliseconds since the Julian epoch.
func (e *engine) Xgo_current_time_64(_, result int32) int32 {
	const unixEpoch = 210866760000000
	var now time.Time
	_ = e.callOut(func(t *object.Thread) error {
		now = clock.Now(t)
		return nil
	})
	e.store64(result, unixEpoch+now.UnixMilli())
	return codeOK
}

// Xgo_randomness seeds SQLite's generator.
func (e *engine) Xgo_randomness(_, n, result int32) int32 {
	if !e.t.Host.Seeded {
		e.t.Host.Journal.Entropy("sqlite3", e.bytes(result, n))
		return n
	}
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], e.t.Host.Seed)
	binary.LittleEndian.PutUint64(seed[8:], e.run.engines)
	_, _ = mathrand.NewChaCha8(seed).Read(e.bytes(result, n)) // It cannot fail.
	return n
}

// Xgo_sleep does not wait, since no lock can change hands meanwhile.
func (e *engine) Xgo_sleep(_, _ int32) int32 { return codeOK }

// Xgo_busy_timeout leaves the waiting to database.insist, for the same reason.
func (e *engine) Xgo_busy_timeout(_, milliseconds int32) int32 {
	e.patient = time.Duration(milliseconds) * time.Millisecond
	return 0
}
