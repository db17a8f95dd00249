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

// leastSize returns a lower bound on the size of its JSON, which is six times its own if it is all control characters.
func (t Text) leastSize() int64 {
	size := int64(len(t))
	for i := range len(t) {
		if b := t[i]; b < ' ' && (b < '\b' || b > '\r') {
			size += int64(len(`\u0001`)) - 1
		}
	}
	if size > int64(len(t)) && !t.isPlain() {
		return int64(len(t))
	}
	return size
}

// leastSize is that of the texts whose length a script can choose.
func (e *Entry) leastSize() int64 {
	size := e.Name.leastSize() + e.Source.leastSize() + e.Raised.leastSize()
	if e.Stop != nil {
		size += e.Stop.Message.leastSize() + e.Stop.Where.leastSize()
	}
	if f := e.Error; f != nil {
		size += f.Text.leastSize() + f.Type.leastSize() + f.Message.leastSize()
	}
	return size
}
