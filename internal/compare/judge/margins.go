package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// listRepeats lists the page numbers, repeated headers and footers, and contents entries that are not compared.
func (j *judge) listRepeats() {
	for _, s := range j.Sides() {
		for _, f := range s.Flows {
			if f.Kind == tokenize.Contents {
				for _, l := range f.Lines {
					j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: "contents", Text: l.Wording()})
				}
			}
			if !f.Kind.IsMargin() {
				continue
			}
			if f.Any(s.IsPaging) {
				j.setAside(s, "page_number", "in the "+f.Kind.String())
			}
			if text := s.MarginText(f); text != "" && (f.Repeat || s.Doc.Traits.LaidOut && !isUnmatched(s, f)) {
				j.setAside(s, "repeated_"+f.Kind.String(), text)
			}
		}
	}
}

func isUnmatched(s *align.Side, f *tokenize.Flow) bool {
	return s.FlowPartner(f) == nil && (len(s.Other.Variants(f.Kind)) == 0 || f.Optional && s.Other.Doc.Traits.LaidOut)
}

func (j *judge) setAsideLoneMargins() {
	for _, p := range j.Passages {
		if s := p.Only; s != nil && p.Kind().IsMargin() && isUnmatched(s, p.Flows[s.Index]) {
			text := s.MarginText(p.Flows[s.Index])
			j.unjudged[p] = true
			j.setAside(s, "unmatched_"+p.Kind().String(), text)
			j.warn("only the %s has the %s %q, so it was not compared", s.Name(), p.Kind(), wording.Shorten(text, 200))
		}
	}
}
