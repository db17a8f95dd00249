package budget

import "unsafe"

// Enlarge returns a copy of items that has the given capacity, for which it charges. If it fails, it returns items.
func Enlarge[T any](m Meter, items []T, capacity int) ([]T, error) {
	var item T
	if err := m.Charge(capacity * int(unsafe.Sizeof(item))); err != nil {
		return items, err
	}
	larger, err := Append(m, make([]T, 0, capacity), items)
	if err != nil {
		return items, err
	}
	return larger, nil
}

// Extend is append, which charges for the room that it adds.
func Extend[T any](m Meter, items, more []T) (_ []T, err error) {
	if need := len(items) + len(more); need > cap(items) {
		if items, err = Enlarge(m, items, max(need, cap(items)+cap(items)/2)); err != nil {
			return items, err
		}
	}
	return Append(m, items, more)
}
