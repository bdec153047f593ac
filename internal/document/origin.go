package document

import "sort"

// Origin says where text stands in its file. A format sets only its own fields.
type Origin struct {
	// Part is an index of Document.Parts, and Run the byte offset of a w:r element in that part.
	Part, Run int32
	// Offset counts bytes: of the Word run's text as read, or of Document.Source.
	Offset int32
	// Page counts from 1. Box reaches from the ascenders to the descenders of the type.
	Page int32
	Box  Box
}

// Anchor ties the bytes Text[Start:End] of a line to their origin: a run of a Word file, a stretch
// of a text file between two pieces of markup, or a word on a page.
type Anchor struct {
	Start, End int32
	Origin
	// Derived: the source spells the text otherwise, as "&amp;" does "&", so offsets within it mean nothing.
	Derived bool
	// Undecided: on a page, the gap before it is too narrow to be surely a space, and too wide to be
	// surely none. Text holds the likelier reading.
	Undecided bool
}

// Origins lists where the bytes Text[start:end] came from, one entry for each anchor that they touch.
// Start and End of each are cut to the range. A box stays that of the whole word.
func (l *Line) Origins(start, end int) []Anchor { return l.AppendOrigins(nil, start, end) }

// AppendOrigins adds the Origins to a list.
func (l *Line) AppendOrigins(found []Anchor, start, end int) []Anchor {
	first := sort.Search(len(l.Anchors), func(i int) bool { return int(l.Anchors[i].End) > start })
	for _, a := range l.Anchors[first:] {
		if int(a.Start) >= end {
			break
		}
		if cut := int32(start) - a.Start; cut > 0 {
			if a.Start += cut; !a.Derived && a.Page == 0 {
				a.Offset += cut
			}
		}
		a.End = min(a.End, int32(end))
		found = append(found, a)
	}
	return found
}
