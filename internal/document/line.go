package document

import "slices"

// Line is a stretch of text with no break in it: a paragraph of a Word file (or its part up to
// a line break), a line of a text file, or a line on a page. It never spans two table cells.
// Lines without text or citations are left out, but for one that only carries a Label.
type Line struct {
	// Text is valid UTF-8 without markup. Typed labels, bullets, tabs, struck and hidden
	// words and a hyphen at the end all stay in it.
	Text string
	// Label is an automatic number or bullet, as shown, that is not part of Text.
	Label string
	// LabelInk is the mark of its colour, with Struck if a line runs through it.
	LabelInk Mark
	// Bullet is the sign that is shown where Label is the "•" that stands for any, or 0 if that is not known.
	Bullet rune
	// Spans and Anchors are each sorted and do not overlap. Anchors cover all of Text but its white space.
	Spans   []Span
	Anchors []Anchor
	// Citations are sorted by offset.
	Citations []Citation
	Flow      Flow
	// Continues says that the line goes on with the paragraph of the flow's previous line.
	Continues bool
	// Traces, on a page, is 1 more than the index of the other side's line that starts the paragraph which it was found to print.
	Traces int
	// Contents says that the line is declared part of a generated table of contents.
	Contents bool
	// Equation says that it is declared to hold one.
	Equation bool
	// Drawn says that it is part of a drawing, such as WordArt, a chart or a label in a diagram, which an export may turn into shapes or pixels.
	Drawn bool
	// InRelief says that all its words have a text effect, for which Word prints them as a picture. Other programs print text.
	InRelief bool
	// Faint says that its words have the colour of the paper, so that only a drawing behind them could show them.
	Faint bool
	// Floats says that it is in a text box or frame. In a header or footer, its flow does not tell.
	Floats bool
	// FollowsEmpty says that a Word paragraph has a line without text just before it.
	FollowsEmpty bool
	// OpensColumn says that a column break comes before it.
	OpensColumn bool
	// Confined is the height of its row or box in points, where that is fixed and so may cut it off.
	Confined float32
	// WrapsAnywhere says that its lines on a page may end within a word, as code and Korean are often set.
	WrapsAnywhere bool
	// RightToLeft says that its paragraph is declared to run so.
	RightToLeft bool
	// Levels, on a page, has the bidirectional level of each byte of Text, by which the reader guessed its order. It is nil where all runs from left to right.
	Levels []uint8
	// Heading is the declared level of a heading, from 1, or 0.
	Heading int
	// Depth is the declared level of a list item, from 1, or 0.
	Depth int
	// Indent is how far the paragraph's wrapped lines are declared to start from the margin, in
	// points, and Hanging how far to the left of that its first line or label does.
	Indent, Hanging float32
	// FarIndent is how far short of the other margin its lines are declared to wrap.
	FarIndent float32
	// Align is 0.5 for a Word paragraph that is centred, and 1 for one that is set against the far margin.
	Align float32
	// TabStops are those of a Word paragraph that has tabs, from left to right.
	TabStops []TabStop
	// Size is the commonest type size in points, or 0.
	Size float32
	// MixesSizes says that a Word file sets some of it in larger type.
	MixesSizes bool
	// Page counts from 1, and is 0 where the format has no fixed pages. Box is the line's place on it.
	Page int
	Box  Box
	Cell Cell
	// Rung counts it among the lines of a declared row, from 1 at the top, empty ones included. It is 0 where only a layout could tell.
	Rung int
	// Frame is where its text box is declared to float, if that can be told.
	Frame *Frame
	// InCell is the same for a text box that hangs from a paragraph of a table.
	InCell *CellFrame
	// Section is an index of Document.Sections, where there are any.
	Section int
	// SourceStart and SourceEnd bound the line, markup and indent included: in Document.Source,
	// or its w:p element in its Word part.
	SourceStart, SourceEnd int
}

// Frame places a text box or a picture, in points: across from the left margin, and down from what From names.
type Frame struct {
	Box Box
	// Margin is the width of that margin.
	Margin float32
	// From is the SourceStart of the paragraph that it moves with, or FromPage or FromMargin.
	From int
	// Layer is higher for what lies in front.
	Layer int
}

// CellFrame is a Frame that counts across from the start of a cell's text.
type CellFrame struct {
	Frame
	Cell Cell
}

// What a Frame may count down from, other than a paragraph.
const (
	FromPage = -1 - iota
	FromMargin
)

// TabStop is where a tab leads, in points from the margin.
type TabStop struct {
	Position float32
	// Align is how much of the text lies before the stop: 0 for a left tab, 0.5 for a centred and 1 for a right one.
	Align float32
}

// Cell places a line in a table. The zero Cell is outside any table.
type Cell struct {
	// Table counts from 1, nested tables included.
	Table int
	Row   int
	// RowsBelow is how many further rows the cell spans, and RowsAbove how many empty ones before it no line parts it from.
	RowsBelow, RowsAbove int
	// Columns is what the cell covers of the table's width, empty cells beside it counted:
	// grid columns (the third is {2, 3}) where a grid is declared, points on a page otherwise.
	Columns Extent
	// Width is the declared width in points, or 0.
	Width float32
	// Bounds is the cell's box on a page, where rules are drawn all round it.
	Bounds Box
	// Shading is its background as 0xRRGGBB with bit 24 set, or 0 for none.
	Shading uint32
	// Once: its row is not declared to repeat at the top of each page, in a format that can declare it.
	Once bool
	// Sinks: its text is declared to stand in its middle or at its foot.
	Sinks bool
	// Floats: its table is placed on the page apart from the text around it.
	Floats bool
	// Across and Down are the declared offsets of its table, in points.
	Across, Down float32
	// FromText: its table floats, and Down counts from the paragraph after it.
	FromText bool
	// Ruled: its table declares a line between every two cells, and RuledAcross between every two rows.
	Ruled, RuledAcross bool
	// RightToLeft: its table is declared to have its first column on the right.
	RightToLeft bool
	// Outer is the cell that holds a nested table. Lines of one table share the pointer.
	Outer *Cell
}

// IsLeftOf reports whether a cell is declared to stand left of another of its table.
func (c Cell) IsLeftOf(other Cell) bool {
	if c.RightToLeft {
		return other.Columns.Right <= c.Columns.Left
	}
	return c.Columns.Right <= other.Columns.Left
}

// FlowKind tells the body from the text that runs beside it.
type FlowKind uint8

// The kinds of flow.
const (
	Body FlowKind = iota
	// Note is a footnote or endnote, without its own marker.
	Note
	// TextBox is text that floats: a text box, a frame, an annotation.
	TextBox
	Header
	Footer
)

// String is what reports call the kind.
func (k FlowKind) String() string {
	return [...]string{"body", "note", "text box", "header", "footer"}[min(k, Footer)]
}

// IsMargin reports whether the flow is a header or a footer.
func (k FlowKind) IsMargin() bool { return k == Header || k == Footer }

// Flow is one sequence of text. The zero Flow is the body.
type Flow struct {
	Kind FlowKind
	// ID tells flows of one kind apart. For a header or footer on fixed pages, it is the page.
	ID int
	// Optional marks a header or footer that no page may turn out to show, such as one for even pages.
	Optional bool
}

// Citation is the place where a note is cited. Its marker is not part of the line's text.
type Citation struct {
	Offset int
	// Note is the ID of the note's flow.
	Note int
	// Marker is the number or sign as shown.
	Marker string
}

// Mark is a set of properties of a run of text.
type Mark uint32

// The marks.
const (
	Bold Mark = 1 << iota
	Italic
	Underlined
	// Capitals: shown in capitals or small capitals, however it was typed.
	Capitals
	Raised
	Lowered
	Struck
	Hidden
	// PageNumber: a page's number or the count of pages, which layout decides.
	PageNumber
	// Reference: a declared cross-reference to a numbered unit.
	Reference
	// Refreshed: a field that is computed anew on export, such as today's date or the file's name.
	Refreshed
	// Running: a field that repeats a heading or other styled text of the page that shows it (STYLEREF).
	Running
	// Spaced: its letters are declared to stand so far apart that a page may seem to have spaces between them.
	Spaced
	// RightToLeft: declared to run so. PageCount: a PageNumber that counts all the pages.
	RightToLeft
	PageCount
	// Doubled: its underline is two lines.
	Doubled

	// Clipped: on a page, Hidden by the edge of what holds it. It borrows Doubled, as no underline is seen there.
	Clipped  = Hidden | Doubled
	Emphasis = Bold | Italic | Underlined
)

// Span marks the bytes Text[Start:End].
type Span struct {
	Start, End int
	Marks      Mark
	// Link is the target of a link that leaves the document.
	Link string
}

// HasMark reports whether any of a line's text has one of some marks.
func (l *Line) HasMark(marks Mark) bool {
	return slices.ContainsFunc(l.Spans, func(sp Span) bool { return sp.Marks&marks != 0 })
}
