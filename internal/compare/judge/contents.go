package judge

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// checkContents holds two tables of contents to each other, where no field writes either. They may differ only as their headings do.
func (j *judge) checkContents() {
	j.checkStruckEntries()
	j.checkLostHeadings()
	j.checkStaleEntries()
	own, theirs := typedEntries(j.Base), typedEntries(j.Candidate)
	if len(own) == 0 || len(theirs) == 0 {
		return
	}
	free := map[string][]*tokenize.Entry{}
	for _, e := range theirs {
		free[e.Key] = append(free[e.Key], e)
	}
	// Pages do not tell a field from typing, so between them the candidate may have been brought up to date.
	mayUpdate := j.bothOnPages()
	var last [2]*tokenize.Entry
	for _, a := range own {
		if len(free[a.Key]) == 0 {
			j.checkLoneEntry(j.Base, a)
			continue
		}
		b := free[a.Key][0]
		free[a.Key] = free[a.Key][1:]
		sameHeadingLabel := headingNumber(a) == headingNumber(b)
		switch {
		case a.Label.Numbered() && b.Label.Numbered() && a.Label.Number != b.Label.Number && sameHeadingLabel && (!mayUpdate || b.Label.Number != headingNumber(b)):
			j.foundEntry(j.Base, a, Finding{Kind: api.KindNumber, Texts: texts(j.Base, a.Text, b.Text)})
		case last[0] != nil && b.Line.Index < last[1].Line.Index && follows(a, last[0]) == follows(b, last[1]) && (!mayUpdate || follows(b, last[1])):
			j.foundEntry(j.Base, a, Finding{Kind: api.KindMoved, Texts: texts(j.Base, last[0].Text+"; "+a.Text, b.Text+"; "+last[1].Text)})
		}
		last = [2]*tokenize.Entry{a, b}
	}
	for _, b := range theirs {
		if !mayUpdate && slices.Contains(free[b.Key], b) {
			j.checkLoneEntry(j.Candidate, b)
		}
	}
}

// checkLostHeadings finds a heading that the other side has only in its table of contents. An entry
// that names no heading is wording, and the first heading comes next after it.
func (j *judge) checkLostHeadings() {
	for _, s := range j.Sides() {
		for _, e := range s.Entries {
			title := e.Heading.Tokens
			if !title.Empty() && !e.Heading.Listed && j.isJudgedAt(s, title.Lo) && partnerLine(s, e.Heading).Listed && s.CountMatched(e.Line.Tokens) == 0 {
				j.foundLineMoved(s, title.Lo)
			}
		}
	}
}

// checkStaleEntries finds an entry of the candidate's that puts a title under another's number, and is not the base's.
// To update a field gives no such entry. The base's pages may have been updated when they were printed.
func (j *judge) checkStaleEntries() {
	if len(j.Base.Entries) == 0 || j.Base.Doc.Traits.LaidOut && !j.bothOnPages() {
		return
	}
	known := map[[2]string]bool{}
	for _, e := range j.Base.Entries {
		known[[2]string{e.Label.Number, e.Key}] = true
	}
	for i := range j.Candidate.Entries {
		if e := &j.Candidate.Entries[i]; e.Stale && !known[[2]string{e.Label.Number, e.Key}] {
			j.foundEntry(j.Candidate, e, Finding{Kind: api.KindWording, Texts: texts(j.Candidate, e.Text, "")})
		}
	}
}

// checkStruckEntries finds an entry of a contents field that only one side strikes through. It would pass for one that an update has dropped.
func (j *judge) checkStruckEntries() {
	struck := func(s *align.Side) (lines []*tokenize.Line) {
		for i := range s.Lines {
			l, before, after := &s.Lines[i], s.Lines[max(i-1, 0)].Listed, s.Lines[min(i+1, len(s.Lines)-1)].Listed
			// The first and the last have one neighbour, and a leader.
			if isEntry := l.Contents || before && after || (before || after) && len(l.Blanks) > 0; isEntry && l.HasMark(document.Struck) {
				lines = append(lines, l)
			}
		}
		return lines
	}
	for _, s := range j.Sides() {
		if own, theirs := struck(s), struck(s.Other); len(own) > len(theirs) {
			l := own[len(theirs)]
			j.foundEntry(s, &tokenize.Entry{Line: l}, Finding{Kind: api.KindWording, Texts: texts(s, "", strings.Join(strings.Fields(l.Line.Text), " "))})
		}
	}
}

// typedEntries lists the entries of a side's tables of contents that the other side has too, or none if a field writes them.
func typedEntries(s *align.Side) (entries []*tokenize.Entry) {
	for i := range s.Entries {
		e := &s.Entries[i]
		if e.Line.Contents {
			return nil
		}
		if e.Line.Flow.Kind == tokenize.Contents && !e.Line.Tokens.Empty() && s.FlowPartner(s.FlowOf(e.Line.Tokens.Lo)) != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func follows(e, other *tokenize.Entry) bool { return e.Heading.Index > other.Heading.Index }

func headingNumber(e *tokenize.Entry) string {
	label, _, _ := e.Heading.LeadingLabel()
	return label.Number
}

// checkLoneEntry reports an entry that the other side lacks, if it has the heading.
func (j *judge) checkLoneEntry(s *align.Side, e *tokenize.Entry) {
	if title := e.Heading.Tokens; !title.Empty() && !facing(s, title).Empty() && s.CountMatched(e.Line.Tokens) < e.Line.Tokens.Len() {
		j.foundEntry(s, e, Finding{Kind: api.KindWording, Texts: texts(s, e.Text, "")})
	}
}

// foundEntry places a finding in the body, where the contents stand.
func (j *judge) foundEntry(s *align.Side, e *tokenize.Entry, f Finding) {
	at := e.Line.Anchor
	f.Pair, f.Note = s.Pair(tokenize.At(at), tokenize.At(s.PlaceAcross(at))), "in the table of contents"
	j.found(s.PassageOf(max(0, at-1)), f)
}
