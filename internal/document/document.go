// Package document is the one model that every reader produces and the comparer consumes.
// Nothing changes a Document once it is read.
//
// A reader loses nothing silently: whatever a person can see is in a Line or a Graphic, in SetAside
// under a named rule, or covered by an Unverified entry. Where a reader can only guess, as
// a PDF reader must, it proposes, and the comparer confirms against the other side.
package document

import (
	"strconv"
	"strings"
)

// Document is a contract as read from one file.
type Document struct {
	// Lines holds every flow. Those of one flow are in reading order. A text box, and
	// whatever stands in a page's margins or at its foot, lies where it is met in the body.
	Lines []Line
	// Source is the decoded text, with "\n" line ends, of a format that people type by hand.
	Source string
	// Parts names the parts of a Word file, such as "word/document.xml", for Origin.Part.
	Parts []string
	// File is that Word file, for a redline to be written into.
	File []byte
	// Pages holds the size of each page, where the format has fixed pages.
	Pages []Size
	// Turns holds the pages that were turned to be read, and Scans those that were read by OCR.
	Turns    []Turn
	Scans    []Scan
	Sections []Section
	// TabSpacing is the distance in points between the default tab stops of a Word file, or 0 if it does not say.
	TabSpacing float32
	// Shaded holds the declared cells that have shading and no text.
	Shaded []ShadedCell
	// Patches holds the like on pages.
	Patches []Patch
	// Dividers are in the order of the pages.
	Dividers []Divider
	// Decoration holds, for each page of a PDF, a checksum of its rules and shading.
	Decoration []uint32
	Traits     Traits

	Graphics []Graphic
	Blanks   []Blank
	// EmptyItems are where a bullet has no text after it.
	EmptyItems []Place
	// PageReferences leaves out those of a table of contents.
	PageReferences []PageReference
	Revisions      []Revision
	Comments       []Comment
	Signatures     []Signature
	SetAside       []SetAside
	// AsideLines holds the words of SetAside that stand on a page, with their anchors.
	AsideLines []AsideLine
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
}

// Section is a stretch of a Word file's body with one page set-up.
type Section struct {
	// Columns is the number of text columns, from 1.
	Columns int
	// NewPage: it starts on a page of its own. LineNumbers: they are printed in its margin.
	NewPage, LineNumbers bool
	Headers, Footers     Margins
	// RightToLeft: its first column is on the right.
	RightToLeft bool
	// StartsEven: its pages are numbered from an even number.
	StartsEven bool
}

// Margins gives the ID of the header or footer flow that each kind of page shows, or 0 for none.
// Where the section has no special even pages, Even repeats Odd. Without a special first page, First repeats one of them.
type Margins struct{ First, Even, Odd int }

// Place is a point in the wording: before the byte Lines[Line].Text[Offset]. Line may be len(Lines).
type Place struct{ Line, Offset int }

// Before reports whether p comes before another place.
func (p Place) Before(q Place) bool {
	return p.Line < q.Line || p.Line == q.Line && p.Offset < q.Offset
}

// Blank is a place to sign or fill in that is not typed as characters, as "____" is: an underlined
// or leadered tab, underlined spaces, an empty form field, a rule drawn beside a caption.
type Blank struct {
	Place Place
	Page  int
	Box   Box
}

// PageReference is a field that gives the page on which something stands, as in "see page 7".
type PageReference struct {
	// Place is where its number starts, and Target the byte offset in the main Word part of what it points at.
	Place  Place
	Target int
}

// Revision is a pending tracked change. Lines hold the text as if it were accepted.
type Revision struct {
	Inserted           bool
	Text, Author, Date string
	// From and To bound an insertion. For a deletion both are where it was.
	From, To Place
	// Part is an index of Document.Parts, and Element the byte offset in it of the element that tracks the change.
	Part, Element int32
}

// Comment is a reviewer's remark on the wording between From and To.
type Comment struct {
	Text, Author, Date string
	From, To           Place
}

// SetAside is text that a reader kept out of Lines. Rule is a snake_case name that the manual lists.
type SetAside struct {
	Rule, Text string
}

// AsideLine is a line that was set aside under a rule.
type AsideLine struct {
	Rule string
	Line
}

// Unverified is something that may hold wording and could not be read. It blocks.
type Unverified struct {
	Page   int
	Reason string
	// Box is where it is on its page, and Place where in the wording. Either may be unknown.
	Box   Box
	Place *Place
	// Digest identifies its content, so that accepting it accepts nothing else.
	Digest string
	// Appearance is a digest of all that decides what it shows, or "" where the reader cannot gather that, as for a script.
	Appearance string
}

// TypesPageNumber reports whether a line of the body may be a page's number that was typed, or read as wording:
// it is only a number, and so is another, one more or less, which the pages do not have in their body.
func (d *Document) TypesPageNumber(l *Line, pages *Document) bool {
	value, err := strconv.Atoi(strings.TrimSpace(l.Text))
	return err == nil && l.Cell.Table == 0 && (d.countLone(value-1) > pages.countLone(value-1) || d.countLone(value+1) > pages.countLone(value+1))
}

// countLone counts the body's lines, outside any table, that are only a certain number.
func (d *Document) countLone(number int) (count int) {
	text := strconv.Itoa(number)
	for i := range d.Lines {
		if l := &d.Lines[i]; l.Flow.Kind == Body && l.Cell.Table == 0 && strings.TrimSpace(l.Text) == text {
			count++
		}
	}
	return count
}
