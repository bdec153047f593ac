package docx

import (
	"fmt"
	"strings"

	"chirograph/internal/document"
)

// passage is lines whose position in the document is not yet known, with the places that point into them.
type passage struct {
	lines  []document.Line
	places []*document.Place
}

// append adds the lines of next, and moves its places along with them.
func (p *passage) append(next passage) {
	for _, place := range next.places {
		place.Line += len(p.lines)
	}
	p.lines, p.places = append(p.lines, next.lines...), append(p.places, next.places...)
}

// findings are what the walk meets beside the lines. Their places are final only when it has ended.
type findings struct {
	graphics       []*document.Graphic
	blanks         []*document.Blank
	emptyItems     []*document.Place
	revisions      []*document.Revision
	pageReferences []*document.PageReference
	// reported gives the index of each Unverified entry by its reason and digest.
	reported map[[2]string]int
}

func (f *findings) copyTo(doc *document.Document) {
	doc.Graphics, doc.Blanks, doc.Revisions = values(f.graphics), values(f.blanks), values(f.revisions)
	doc.EmptyItems, doc.PageReferences = values(f.emptyItems), values(f.pageReferences)
}

func values[T any](pointers []*T) []T {
	var all []T
	for _, p := range pointers {
		all = append(all, *p)
	}
	return all
}

// unverified reports something that may be seen here and was not read. Content is what identifies it.
func (s *story) unverified(reason, content string) { s.report(reason, content) }

// unverifiedWhole is unverified for something whose content and setting are all that decides what it shows.
// One entry stands for all its repeats, so its appearance takes in the words that each follows.
func (s *story) unverifiedWhole(reason, content string, setting ...any) {
	const reach = 40
	u, before := s.report(reason, content), s.draft.text
	if len(before) == 0 && len(s.out.lines) > 0 {
		before = []byte(s.out.lines[len(s.out.lines)-1].Text)
	}
	u.Appearance = digestOf(fmt.Sprintf("%s %s %v %q", u.Digest, u.Appearance, setting, before[max(0, len(before)-reach):]))
}

func (s *story) report(reason, content string) *document.Unverified {
	key := [2]string{reason, digestOf(content)}
	if at, known := s.reported[key]; known {
		return &s.doc.Unverified[at]
	}
	if s.reported == nil {
		s.reported = map[[2]string]int{}
	}
	s.reported[key] = len(s.doc.Unverified)
	entry := document.Unverified{Reason: reason, Digest: key[1], Place: &document.Place{}}
	s.draft.pin(entry.Place)
	if len(s.draft.text) == 0 && len(s.draft.lines) > 0 { // the paragraph has just ended
		entry.Place.Line = 0
	}
	s.doc.Unverified = append(s.doc.Unverified, entry)
	return &s.doc.Unverified[len(s.doc.Unverified)-1]
}

// change is a tracked insertion or deletion whose text is being gathered.
type change struct{ text strings.Builder }

// tracked reads content that the element n marks as inserted or deleted.
func (s *story) tracked(n node, inserted bool, readContent func()) {
	outer, wasDeleted, revision := s.change, s.deleted, &document.Revision{}
	s.change, s.deleted = &change{}, wasDeleted || !inserted
	s.draft.pin(&revision.From)
	readContent()
	if text := s.change.text.String(); text != "" {
		s.revise(revision, n, !s.deleted, text)
	}
	s.change, s.deleted = outer, wasDeleted
}

// revise records a revision that ends here.
func (s *story) revise(r *document.Revision, n node, inserted bool, text string) {
	r.Inserted, r.Text, r.Author, r.Date = inserted, text, strings.Clone(n.Attr("author")), strings.Clone(n.Attr("date"))
	start, _ := n.Bounds()
	r.Part, r.Element = s.partIndex, int32(start)
	s.draft.pin(&r.To)
	s.revisions = append(s.revisions, r)
}
