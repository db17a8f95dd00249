package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An excerpt keeps the head and the tail of what is written to it, in bounded memory.
type excerpt struct {
	limit      int
	head, tail []byte // Each has at least the limit, if there was so much. They may overlap.
	size       int64
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.size += int64(len(p))
	e.head = append(e.head, p[:min(len(p), e.limit-len(e.head))]...)
	if e.tail = append(e.tail, p[max(0, len(p)-e.limit):]...); len(e.tail) > 2*e.limit {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.limit:]...)
	}
	return len(p), nil
}

func excerptOf(text string, limit int) *excerpt {
	kept := min(len(text), limit)
	return &excerpt{limit: limit, head: []byte(text[:kept]), tail: []byte(text[len(text)-kept:]), size: int64(len(text))}
}

// within returns at most size bytes of it, which is no more than its limit, and a line in place of those that are cut.
func (e *excerpt) within(size int) string {
	if e.size <= int64(size) {
		return strings.ToValidUTF8(string(e.head), "\uFFFD")
	}
	end, start := size/2, len(e.tail)-size/2
	for range utf8.UTFMax - 1 {
		if end > 0 && !utf8.RuneStart(e.head[end]) {
			end--
		}
		if start < len(e.tail) && !utf8.RuneStart(e.tail[start]) {
			start++
		}
	}
	cut := e.size - int64(end+len(e.tail)-start)
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[... truncated: %d bytes cut ...]\n%s", e.head[:end], cut, e.tail[start:]), "\uFFFD")
}

func shorten(text string, limit int) string { return excerptOf(text, limit).within(limit) }

// join puts each part on lines of its own. They share size, so that a long one crowds out no other.
func join(size int, parts ...*excerpt) string {
	texts := map[*excerpt]string{}
	for i, part := range slices.SortedFunc(slices.Values(parts), func(a, b *excerpt) int { return cmp.Compare(a.size, b.size) }) {
		share := int(min(part.size, int64(size/(len(parts)-i))))
		texts[part], size = part.within(share), size-share
	}
	var whole string
	for _, part := range parts {
		if whole != "" && texts[part] != "" && !strings.HasSuffix(whole, "\n") {
			whole += "\n"
		}
		whole += texts[part]
	}
	return whole
}
