package docx

import (
	"context"

	"chirograph/internal/document"
)

// rejection says which tracked changes a reader undoes.
type rejection struct {
	// decided holds those that are a Revision, and inherited who made the ones that stay pending.
	decided   map[site]bool
	inherited map[maker]bool
}

// site is where an element starts in a part.
type site struct {
	part   string
	offset int
}

// Reject reads a Word file again with its own tracked changes rejected, and lists them. Those that
// an earlier version already has pending are not its own: they stay accepted, as they are in that version.
func Reject(ctx context.Context, doc, earlier *document.Document) (rejected *document.Document, own []document.Revision, err error) {
	r := &rejection{decided: map[site]bool{}, inherited: map[maker]bool{}}
	names := laterNames(earlier, doc)
	for _, name := range names {
		r.inherited[name] = true
	}
	for i, inherited := range alreadyPending(ctx, earlier, doc, names) {
		change := doc.Revisions[i]
		if r.decided[site{doc.Parts[change.Part], int(change.Element)}] = !inherited; !inherited {
			own = append(own, change)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	rejected, err = readRejecting(ctx, doc.File, r)
	return rejected, own, err
}

// rejects reports whether a tracked change is to be undone. n may be absent.
func (s *story) rejects(n node) bool {
	if s.rejection == nil || !n.Exists() {
		return false
	}
	start, _ := n.Bounds()
	if rejected, known := s.rejection.decided[site{s.part.name, start}]; known {
		return rejected
	}
	return !s.rejection.inherited[maker{n.Attr("author"), n.Attr("date")}]
}

// standing gives the changes that insert and delete a paragraph's mark, a row or a cell, once the rejected ones are turned round.
// holder is the paragraph, row or cell: a change without words of its own goes the way of the same change to the holder's words.
func (s *story) standing(inserted, deleted, holder node) (stillInserted, stillDeleted node) {
	rejects := func(n node) bool {
		if s.rejection == nil || !n.Exists() || s.rejects(n) {
			return s.rejects(n)
		}
		for inner := range holder.Descendants() {
			if inner.Name() == n.Name() && inner.Attr("author") == n.Attr("author") && inner.Attr("date") == n.Attr("date") && s.rejects(inner) {
				return true
			}
		}
		return false
	}
	switch {
	case rejects(inserted):
		return node{}, inserted
	case rejects(deleted):
		return inserted, node{}
	}
	return inserted, deleted
}

// asTracked gives a w:pPr or w:rPr, or what it was before a change that is rejected.
func (s *story) asTracked(properties node) node {
	if s.rejection == nil {
		return properties
	}
	if change := properties.Child(properties.Name() + "Change"); s.rejects(change) {
		return change.Child(properties.Name())
	}
	return properties
}

// trackedContent reads a w:ins, w:del, w:moveFrom or w:moveTo.
func (s *story) trackedContent(n node, inserted bool) {
	switch {
	case !s.rejects(n):
		s.tracked(n, inserted, func() { s.walk(n) })
	case inserted:
		s.tracked(n, false, func() { s.walk(n) })
	default:
		outer := s.restored
		s.restored = true
		s.walk(n)
		s.restored = outer
	}
}
