package docx

import (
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
	graphics  []*document.Graphic
	blanks    []*document.Blank
	revisions []*document.Revision
	// reported holds the reason and digest of each Unverified entry.
	reported map[[2]string]bool
}

func (f *findings) copyTo(doc *document.Document) {
	doc.Graphics, doc.Blanks, doc.Revisions = values(f.graphics), values(f.blanks), values(f.revisions)
}

func values[T any](pointers []*T) []T {
	var all []T
	for _, p := range pointers {
		all = append(all, *p)
	}
	return all
}

// unverified reports something that may be seen here and was not read. Content is what identifies it.
func (s *story) unverified(reason, content string) {
	key := [2]string{reason, digestOf(content)}
	if s.reported[key] {
		return
	}
	if s.reported == nil {
		s.reported = map[[2]string]bool{}
	}
	s.reported[key] = true
	entry := document.Unverified{Reason: reason, Digest: key[1], Place: &document.Place{}}
	s.draft.pin(entry.Place)
	if len(s.draft.text) == 0 && len(s.draft.lines) > 0 { // the paragraph has just ended
		entry.Place.Line = 0
	}
	s.doc.Unverified = append(s.doc.Unverified, entry)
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
	s.draft.pin(&r.To)
	s.revisions = append(s.revisions, r)
}
