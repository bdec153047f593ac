// Package document is the one model that every reader produces and the comparer consumes.
//
// A reader loses nothing silently: each character of the source is in a Line, in SetAside
// under a named rule, or covered by an Unverified entry. Where a reader can only guess, as
// a PDF reader must, it proposes, and the comparer confirms against the other side.
package document

// Document is a contract as read from one file.
type Document struct {
	// Lines holds every flow. Those of one flow are in reading order. A text box, and
	// whatever stands in a page's margins or at its foot, lies where it is met in the body.
	Lines []Line
	// Source is the decoded text, with "\n" line ends, of a format that people type by hand.
	Source string
	Traits Traits

	Pictures   []Picture
	Revisions  []Revision
	SetAside   []SetAside
	Unverified []Unverified
	// Warnings go on from "the base" or "the candidate", as in "has comments".
	Warnings []string
}

// Traits say what a document's format can be trusted to tell.
type Traits struct {
	// LaidOut: lines, spaces and structure were inferred from glyphs on pages.
	LaidOut bool
	// Typed: the wrapping and spacing in Source are the author's own.
	Typed bool
	// Styled: emphasis is declared, so its absence means something.
	Styled bool
	// Linked: every link is declared, so its absence means something.
	Linked bool
	// StoresPictures: Picture.Digest identifies a picture across files.
	StoresPictures bool
}

// Line is a stretch of text with no break in it: a paragraph of a Word file (or its part up to
// a line break), a line of a text file, or a line on a page. It never spans two table cells.
// Lines without text or citations are left out, but for one that only carries a Label.
type Line struct {
	// Text is valid UTF-8 without markup. Typed labels, bullets, tabs, struck and hidden
	// words and a hyphen at the end all stay in it.
	Text string
	// Label is an automatic number or bullet, as shown, that is not part of Text.
	Label string
	// Spans are sorted and do not overlap.
	Spans []Span
	// Citations are sorted by offset.
	Citations []Citation
	Flow      Flow
	// Continues says that the line goes on with the paragraph of the flow's previous line.
	Continues bool
	// Heading is the declared level of a heading, from 1, or 0.
	Heading int
	// Depth is the declared level of a list item, from 1, or 0.
	Depth int
	// Contents says that the line is declared part of a generated table of contents.
	Contents bool
	// Size is the commonest type size in points, or 0.
	Size float32
	// Page counts from 1, and is 0 where the format has no fixed pages.
	Page int
	// Extent is how far the text reaches across its page, in points.
	Extent Extent
	Cell   Cell
	// SourceStart and SourceEnd bound the line in Document.Source, markup and indent included.
	SourceStart, SourceEnd int
}

// Extent is a horizontal interval.
type Extent struct{ Left, Right float32 }

// Cell places a line in a table. The zero Cell is outside any table.
type Cell struct {
	// Table counts from 1, nested tables included.
	Table int
	Row   int
	// Columns is what the cell covers of the table's width, empty cells beside it counted:
	// grid columns (the third is {2, 3}) where a grid is declared, points on a page otherwise.
	Columns Extent
}

// FlowKind tells the body from the text that runs beside it.
type FlowKind uint8

// The kinds of flow.
const (
	Body FlowKind = iota
	// Note is a footnote or endnote, without its own marker.
	Note
	// Box is text that floats: a text box, a frame, an annotation.
	Box
	Header
	Footer
)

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
type Mark uint16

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

	Emphasis = Bold | Italic | Underlined
)

// Span marks the bytes Text[Start:End].
type Span struct {
	Start, End int
	Marks      Mark
	// Link is the target of a link that leaves the document.
	Link string
}

// Picture is an image, chart or drawing.
type Picture struct {
	Digest string
	Page   int
}

// Revision is a pending tracked change. Lines hold the text as if it were accepted.
type Revision struct {
	Inserted           bool
	Text, Author, Date string
}

// SetAside is text that a reader kept out of Lines. Rule is a snake_case name that the manual lists.
type SetAside struct {
	Rule, Text string
}

// Unverified is something that may hold wording and could not be read. It blocks.
type Unverified struct {
	Page   int
	Reason string
}
