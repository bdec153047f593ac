package redline

import "chirograph/internal/document"

// Flow is a body, note, text box, header or footer with its counterpart, as places in the two documents.
// It is what a renderer needs to write the changes into one side's own file. Each pair is the base's, then the candidate's.
type Flow struct {
	Kind document.FlowKind
	// Lines is empty on a side that lacks the flow.
	Lines [2][]Line
	// Matches are in the order of both sides. The last is empty, and stands after the last lines.
	Matches []Match
	// Anchor is the line of each document's body that a text box follows, or -1.
	Anchor [2]int
}

// Line is a document's line, with what the comparison made of it.
type Line struct {
	// Index is its place in Document.Lines.
	Index int
	// Start and End bound its wording in its text: without a typed label, or a hyphen that only splits a word.
	Start, End int
	// Starts says that it starts a paragraph. Otherwise Join parts it from the line before: a break, a space or nothing.
	Starts  bool
	Join    string
	Heading bool
	Label   Label
	Notes   []Citation
	// Aside bounds the words that were not compared, such as a page's number.
	Aside [][2]int
}

// Label is a paragraph's number or bullet, typed or automatic.
type Label struct {
	// Text is as shown, and Number what it counts, which is empty for a bullet.
	Text, Number string
	// Depth counts from 0. List is the same for the items of one list, and not 0.
	Depth, List int
	// Differs says that the other side has another there, or none, and Changed that this is reported as an edit: it is no mere renumbering.
	Differs, Changed bool
}

// Citation is a note's marker, before a byte of its line's text. Flow is an index of Document.Flows.
type Citation struct{ Offset, Flow int }

// Point is a place before a byte of a line's text. Line is an index of Flow.Lines.
type Point struct{ Line, Offset int }

// Match is wording that both sides have.
type Match struct {
	From, To [2]Point
	// Differs says that something differs between it and the match before. Elsewhere only the layout may.
	Differs bool
}
