package lzma

import "github.com/gopy/gopy/internal/budget"

// A window is a decoder's dictionary. It grows as it fills, and becomes a ring once it has its full size.
type window struct {
	data  []byte
	next  int
	size  uint64
	total uint64 // How much was written since the last reset.
}

// room returns how much may be written now, which is at least a byte.
func (w *window) room(m budget.Meter) (int, error) {
	const maxInt = uint64(^uint(0) >> 1)
	switch length := uint64(len(w.data)); {
	case w.next < len(w.data):
	case length >= w.size:
		w.next = 0
	default:
		larger, err := budget.Enlarge(m, w.data, int(min(max(2*length, minDictSize), w.size, maxInt)))
		if err != nil {
			return 0, err
		}
		w.data = larger[:cap(larger)]
	}
	return min(len(w.data)-w.next, budget.PieceBytes), nil
}

func (w *window) reset() { w.next, w.total = 0, 0 }

// has reports whether a distance, less one, is inside the dictionary.
func (w *window) has(distance uint32) bool { return uint64(distance) < min(w.total, w.size) }

func (w *window) index(distance uint32) int {
	i := w.next - int(distance) - 1
	if i < 0 {
		i += len(w.data)
	}
	return i
}

// back returns 0 for a byte that the window lacks.
func (w *window) back(distance uint32) byte {
	if !w.has(distance) {
		return 0
	}
	return w.data[w.index(distance)]
}

func (w *window) advance(n int) { w.next, w.total = w.next+n, w.total+uint64(n) }

func (w *window) repeat(distance uint32, n int) {
	for from := w.index(distance); n > 0; {
		source := w.data[from:]
		if from < w.next {
			source = w.data[from:w.next] // It doubles with each turn.
		} else {
			from = 0
		}
		copied := copy(w.data[w.next:w.next+n], source)
		w.advance(copied)
		n -= copied
	}
}
