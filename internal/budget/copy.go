package budget

import "strings"

// A copy into fresh memory takes up to a millisecond for each MiB, mostly in page faults. These functions
// give the Meter a chance to stop a long one. They spend nothing, since the charge for the memory did.

// copyItems is copyBytes for items of any size.
const copyItems = copyBytes / 16

// Append is append, where dst has the room. If it fails, it has appended only the first items.
func Append[T any](m Meter, dst, src []T) ([]T, error) {
	for ; len(src) > copyItems; src = src[copyItems:] {
		dst = append(dst, src[:copyItems]...)
		if err := m.Spend(0); err != nil {
			return dst, err
		}
	}
	return append(dst, src...), nil
}

// Join returns the concatenation of parts in memory of its own.
func Join(m Meter, parts ...string) (string, error) {
	var out strings.Builder
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	out.Grow(size)
	for _, part := range parts {
		for ; len(part) > copyBytes; part = part[copyBytes:] {
			out.WriteString(part[:copyBytes])
			if err := m.Spend(0); err != nil {
				return "", err
			}
		}
		out.WriteString(part)
	}
	return out.String(), nil
}

// Text is string(b).
func Text(m Meter, b []byte) (string, error) {
	var out strings.Builder
	for out.Grow(len(b)); len(b) > copyBytes; b = b[copyBytes:] {
		out.Write(b[:copyBytes])
		if err := m.Spend(0); err != nil {
			return "", err
		}
	}
	out.Write(b)
	return out.String(), nil
}

// Headroom returns items with room for n more if they are many. A few are left to append, which copies them quickly.
func Headroom[T any](m Meter, items []T, n int) ([]T, error) {
	if len(items) <= copyItems || cap(items)-len(items) >= n {
		return items, nil
	}
	larger, err := Append(m, make([]T, 0, len(items)+max(n, len(items)/4)), items)
	if err != nil {
		return items, err
	}
	return larger, nil
}
