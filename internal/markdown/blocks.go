// Package markdown finds the code blocks of a model's answer. It follows the structure of CommonMark's
// blocks and ignores their text, except that tags such as <answer> start no HTML block.
package markdown

import (
	"bytes"
	"fmt"
	"strings"
)

// maxDepth bounds the nesting of quotes and list items, and so the work for each line.
const maxDepth = 100

// A Block is a fenced or indented code block.
type Block struct {
	Language string // The first word after the opening fence.
	Code     []byte
	Part     Part
}

// A container is an open block quote or list item.
type container struct {
	indent int  // Of an item's content, and 0 for a quote.
	empty  bool // An item with no content yet, which a blank line ends.
}

// A leaf is the kind of block that takes the next line.
type leaf uint8

const (
	noLeaf leaf = iota
	paragraph
	fenced
	indented
	html
)

const codeIndent = 4

type scanner struct {
	blocks     []Block
	containers []container
	leaf       leaf

	fence       string
	fenceIndent int
	blanks      []byte   // Lines that belong to indented code only if more of it follows.
	htmlEnds    []string // What ends an HTML block.

	part     Part
	reasoned bool // There has been a tag of reasoning.
	afterTag bool // The last line that was not blank ended in a tag.
}

// CodeBlocks returns the code blocks of a document, in order.
func CodeBlocks(document string) ([]Block, error) {
	var s scanner
	for text := range strings.Lines(strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(document)) {
		if !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		if s.addTagged(text); len(s.containers) > maxDepth {
			return nil, fmt.Errorf("the Markdown exceeds the limit of %d nested lists and quotes", maxDepth)
		}
	}
	return s.blocks, nil
}

// addLine takes a line that has no tags left in it.
func (s *scanner) addLine(text string) {
	l := &line{text: text}
	matched := s.enterContainers(l)
	if matched < len(s.containers) || !s.continueLeaf(l) {
		s.startBlocks(l, matched)
	}
	s.afterTag = s.afterTag && isBlank(text)
}

// enterContainers passes the markers of the containers that the line goes on with, and counts them.
func (s *scanner) enterContainers(l *line) int {
	for i, c := range s.containers {
		switch indent, text := l.peek(); {
		case c.indent == 0 && indent < codeIndent && strings.HasPrefix(text, ">"):
			l.skipMarker(indent, 1)
			l.skipSpace(1)
		case c.indent > 0 && (text == "" && !c.empty || text != "" && indent >= c.indent):
			l.skipSpace(c.indent)
		default:
			return i
		}
	}
	return len(s.containers)
}

// continueLeaf reports whether the open code or HTML block has taken the line.
func (s *scanner) continueLeaf(l *line) bool {
	switch indent, text := l.peek(); {
	case s.leaf == fenced && (indent < codeIndent || indent <= s.fenceIndent) && s.closesFence(text):
		s.leaf = noLeaf
	case s.leaf == fenced:
		l.skipSpace(s.fenceIndent)
		s.addCode(l.appendRest(nil))
	case s.leaf == indented && (text == "" || indent >= codeIndent):
		l.skipSpace(codeIndent)
		if s.blanks = l.appendRest(s.blanks); text != "" {
			s.addCode(s.blanks)
			s.blanks = s.blanks[:0]
		}
	case s.leaf == html:
		if endsHTML(text, s.htmlEnds) {
			s.leaf = noLeaf
		}
	default:
		return false
	}
	return true
}

func (s *scanner) closesFence(text string) bool {
	return strings.HasPrefix(text, s.fence) && strings.Trim(text, s.fence[:1]) == ""
}

func (s *scanner) addCode(code []byte) {
	last := &s.blocks[len(s.blocks)-1]
	last.Code = append(last.Code, code...)
}

// startBlocks opens what the line starts, inside the first depth containers.
func (s *scanner) startBlocks(l *line, depth int) {
	for ; depth <= maxDepth; depth++ {
		indent, text := l.peek()
		interrupts := s.leaf == paragraph && depth == len(s.containers)
		if indent >= codeIndent || isRule(text) || interrupts && isUnderline(text) {
			break
		}
		var c container
		if strings.HasPrefix(text, ">") {
			l.skipMarker(indent, 1)
			l.skipSpace(1)
		} else if width := itemMarker(text, interrupts); width > 0 {
			l.skipMarker(indent, width)
			gap, content := l.peek()
			if gap > codeIndent || content == "" {
				gap = 1
			}
			l.skipSpace(gap)
			c = container{indent: indent + width + gap, empty: true}
		} else {
			break
		}
		s.open(noLeaf, depth)
		s.containers = append(s.containers, c)
	}
	s.startLeaf(l, depth)
}

func (s *scanner) startLeaf(l *line, depth int) {
	indent, text := l.peek()
	fence, info := openingFence(text)
	switch {
	case text == "":
		s.containers, s.leaf = s.containers[:depth], noLeaf
		return
	case fence != "" && s.afterTag: // What a tag holds may be indented.
	case indent >= codeIndent && s.leaf == paragraph:
		return
	case indent >= codeIndent:
		s.open(indented, depth)
		s.blocks, s.blanks = append(s.blocks, Block{Part: s.part}), nil
		s.continueLeaf(l)
		return
	}
	if fence != "" {
		s.open(fenced, depth)
		s.fence, s.fenceIndent = fence, indent
		s.blocks = append(s.blocks, Block{Language: firstWord(info), Part: s.part})
	} else if ends, ok := startsHTML(text); ok {
		s.open(html, depth)
		s.htmlEnds = ends
		s.continueLeaf(l)
	} else if isHeading(text) || isRule(text) || s.leaf == paragraph && depth == len(s.containers) && isUnderline(text) {
		s.open(noLeaf, depth)
	} else if s.leaf != paragraph { // A paragraph goes on even where its containers' markers are missing.
		s.open(paragraph, depth)
	}
}

// open closes all but the first depth containers, and starts a block in the last of those.
func (s *scanner) open(kind leaf, depth int) {
	if s.containers, s.leaf = s.containers[:depth], kind; depth > 0 {
		s.containers[depth-1].empty = false
	}
}

// A line is what is left of a line, which ends with a newline.
type line struct {
	text   string
	column int // Where text starts.
	spare  int // Columns before text that remain of a tab which was partly skipped.
}

const tabSize = 4

// peek returns the width of the leading space, and what follows without the trailing space.
func (l *line) peek() (indent int, text string) {
	column, i := l.column, 0
	for ; l.text[i] == ' ' || l.text[i] == '\t'; i++ {
		column = advance(column, l.text[i])
	}
	return l.spare + column - l.column, strings.TrimRight(l.text[i:], " \t\r\n")
}

func advance(column int, space byte) int {
	if space == '\t' {
		return column + tabSize - column%tabSize
	}
	return column + 1
}

// skipSpace passes at most that many columns of space.
func (l *line) skipSpace(columns int) {
	for l.spare < columns && (l.text[0] == ' ' || l.text[0] == '\t') {
		next := advance(l.column, l.text[0])
		l.text, l.column, l.spare = l.text[1:], next, l.spare+next-l.column
	}
	l.spare = max(0, l.spare-columns)
}

// skipMarker passes the indent that peek returned, and a marker of that width.
func (l *line) skipMarker(indent, width int) {
	l.skipSpace(indent)
	l.text, l.column = l.text[width:], l.column+width
}

func (l *line) appendRest(code []byte) []byte {
	return append(append(code, bytes.Repeat([]byte(" "), l.spare)...), l.text...)
}
