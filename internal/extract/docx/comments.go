package docx

import (
	"fmt"
	"strings"

	"chirograph/internal/document"
)

// commentRange is the wording that a comment is on. An end that the file does not mark is nil.
type commentRange struct{ from, to *document.Place }

// commentMark reads the start or end of a comment's range, or its reference, which stands in for either.
func (s *story) commentMark(n node) {
	id := n.Attr("id")
	marked := s.commentRanges[id]
	if marked.from == nil {
		marked.from = &document.Place{}
		s.draft.pin(marked.from)
	}
	if marked.to == nil && n.Name() != "commentRangeStart" {
		marked.to = &document.Place{}
		s.draft.pin(marked.to)
	}
	s.commentRanges[id] = marked
}

func (r *reader) readComments() {
	comments := r.loadRelated("comments")
	for n := range comments.root.Children() {
		if wordName(n) != "comment" {
			continue
		}
		marked, text := r.commentRanges[n.Attr("id")], r.textAlone(comments, n)
		if !r.setAside(ruleComment, text) {
			continue
		}
		comment := document.Comment{Text: strings.TrimSpace(text), Author: strings.Clone(n.Attr("author")), Date: strings.Clone(n.Attr("date"))}
		if marked.from != nil {
			comment.From, comment.To = *marked.from, *marked.from
		}
		if marked.to != nil {
			comment.To = *marked.to
		}
		r.doc.Comments = append(r.doc.Comments, comment)
	}
	if count := len(r.doc.Comments); count > 0 {
		r.warn(fmt.Sprintf("has comments (%d), which were set aside and not compared", count))
	}
}

// textAlone returns the text beneath n. Nothing else that it holds, such as a picture or a tracked change, is the document's.
func (r *reader) textAlone(p *part, n node) string {
	doc, found := r.doc, r.findings
	r.doc, r.findings = &document.Document{}, findings{}
	var texts []string
	for _, line := range r.newStory(p, document.Flow{Kind: document.Note}).read(n).lines {
		texts = append(texts, line.Text)
	}
	r.doc, r.findings = doc, found
	return strings.Join(texts, "\n")
}
