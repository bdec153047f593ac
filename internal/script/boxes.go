package script

import (
	"chirograph/internal/document"
)

// PageBox is a box on a page as it was read.
type PageBox struct {
	Page int
	document.Box
}

// Boxes gives where sources stand on pages: a box for each line, of no width for a place between words.
// There are none where the format has no fixed pages.
func (s *Side) Boxes(sources []Source) (boxes []PageBox) {
	for _, source := range sources {
		l := &s.Document.Lines[source.Line]
		if l.Page == 0 {
			continue
		}
		box := placeOnLine(l, source.Start)
		for i, word := range l.Origins(source.Start, source.End) {
			if i == 0 && source.Start < source.End {
				box = word.Box
			}
			box = box.Union(word.Box)
		}
		boxes = append(boxes, PageBox{l.Page, box})
	}
	return boxes
}

// placeOnLine gives the left edge of the word that starts at an offset, or else the right edge of the one before.
func placeOnLine(l *document.Line, offset int) document.Box {
	at := l.Box
	at.Right = at.Left
	for _, word := range l.Anchors {
		if int(word.Start) > offset {
			break
		}
		if at = word.Box; int(word.Start) == offset {
			at.Right = at.Left
		} else {
			at.Left = at.Right
		}
	}
	return at
}
