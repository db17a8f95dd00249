package worker

import (
	"encoding/binary"
	"slices"
	"strings"
	"time"
)

// zoneData returns a location in the format of RFC 8536, which time.LoadLocationFromTZData reads, for all the years
// that Python has. A worker can read no file, and the host may have made the location itself.
func zoneData(location *time.Location) []byte {
	var times, indexes, types []byte
	var names string
	var seen []string // Those of the types, but for the first, which is only for the time before any transition.
	last := ""
	for t := time.Date(0, 1, 1, 0, 0, 0, 0, location); t.Year() <= 10_000; {
		name, offset := t.Zone()
		if !strings.Contains(names, name+"\x00") {
			names += name + "\x00"
		}
		record := append(binary.BigEndian.AppendUint32(nil, uint32(offset)), 0, byte(strings.Index(names, name+"\x00")))
		if t.IsDST() {
			record[4] = 1
		}
		if last == "" {
			types = record
		} else if string(record) != last {
			if !slices.Contains(seen, string(record)) {
				seen, types = append(seen, string(record)), append(types, record...)
			}
			times, indexes = binary.BigEndian.AppendUint64(times, uint64(t.Unix())), append(indexes, byte(1+slices.Index(seen, string(record))))
		}
		_, end := t.ZoneBounds()
		if last = string(record); end.IsZero() {
			break
		} else if !end.After(t) { // So it is on the last day of a leap year.
			end = t.Add(24 * time.Hour)
		}
		t = end
	}
	header := func(counts ...int) []byte {
		out := append([]byte("TZif2"), make([]byte, 15+3*4)...)
		for _, n := range counts {
			out = binary.BigEndian.AppendUint32(out, uint32(n))
		}
		return out
	}
	return slices.Concat(header(0, 0, 0), header(len(indexes), 1+len(seen), len(names)), times, indexes, types, []byte(names))
}
