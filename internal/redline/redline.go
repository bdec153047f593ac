// Package redline holds two documents merged into one marked-up text, for people to read.
package redline

import (
	"chirograph/api"
	"chirograph/internal/document"
)

// DefaultAuthor names the tracked changes of a Word redline, unless the caller does.
const DefaultAuthor = "Chirograph"

// Op says which side has a piece of text.
type Op uint8

// The operations.
const (
	Kept Op = iota
	Deleted
	Inserted
)

// Document is the whole of both sides. Its Kept and Deleted runs give the base's wording,
// and its Kept and Inserted runs give the candidate's.
type Document struct {
	// Paragraphs are in reading order: headers, the body with its text boxes, notes, footers.
	Paragraphs []Paragraph
}

// Paragraph is a paragraph of either side or of both. Its label is in its first runs.
type Paragraph struct {
	Runs []Run
	// End says which side ends a paragraph here. On the other side the text runs on into the next.
	End  Op
	Flow document.FlowKind
	// Heading is set on a clause's heading and on other declared headings.
	Heading bool
	// Depth is how deeply its numbered unit is nested, from 0.
	Depth int
	// Cell is its place in a table. Rows and columns count from 0, and the paragraphs of a table are consecutive.
	Cell Cell
	// Page is the page that it starts on in a side that has pages, the candidate first, or 0.
	Page int
	// Note numbers the note that it is part of, the same on both sides, or is 0.
	Note int
}

// Cell is a place in a table. Table counts from 1, and is 0 outside tables.
type Cell struct{ Table, Row, Column int }

// Run is text with one fate.
type Run struct {
	Op   Op
	Text string
	// Marks holds emphasis, Raised and Lowered.
	Marks document.Mark
	// Class is that of the change. It is Clean where the sides differ in something
	// that the report does not count, such as a new number or a filtered clause.
	Class api.Class
	// Change numbers the report's changes from 1, so that the runs of one share a number:
	// each edit in the order of the uncut report, and each difference without edits. It is 0 for other runs.
	Change int
	// Note is set on a note's marker, where it is cited and at the start of the note.
	Note int
}
