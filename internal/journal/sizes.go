package journal

// This file keeps the memory that one entry takes, as it is made or read, in proportion to the journal's limit.

const (
	// itemBytes is what an item of an array or an object counts for. Its JSON may be two bytes, and Go's form of it over a hundred.
	itemBytes = 32
	// leastItems may be in an entry under any limit.
	leastItems = 1 << 16
)

// isCrowded reports whether the JSON of an entry has more items than a limit allows.
func isCrowded(data []byte, limit int64) bool {
	left, quoted := max(limit/itemBytes, leastItems), false
	if int64(len(data)) <= left {
		return false
	}
	for i := 0; i < len(data) && left >= 0; i++ {
		switch b := data[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case !quoted && (b == ',' || b == '[' || b == '{'):
			left--
		}
	}
	return left < 0
}
