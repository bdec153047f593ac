package compose

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/judge"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// An id lets a caller accept one known thing, in this copy and in the next. So it is made of what the
// thing is and of the agreed words around it, and never of a page, a clause's number or a count.

// digest has 64 bits, so that nobody can search for a harmful edit with the id of a harmless one.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:8])
}

func (c *composer) editID(f *judge.Finding, e api.Edit) string {
	if kind := f.Passage.Kind(); kind.IsMargin() {
		return digest(kind.String(), e.Base, e.Candidate, e.Before, e.After)
	}
	parts := []string{e.Base, e.Candidate, f.Rule, c.placeOf(c.Base, f.Base)}
	if f.Kind == api.KindEmphasis {
		parts = append(parts, f.Note)
	}
	if !f.Candidate.Empty() {
		parts = append(parts, c.slotOf(f))
	}
	if f.Kind == api.KindMoved || f.Kind == api.KindReference {
		// The words are the same, so only the candidate can say where they went.
		parts = append(parts, c.placeOf(c.Candidate, f.Candidate), e.Label)
		if at := tokenOf(c.Candidate, f); at >= 0 {
			l := c.Candidate.LineOf(at)
			parts = append(parts, fmt.Sprint(l.Cell.Columns, l.Cell.RowsBelow, l.Indent, int(l.Box.Left)))
		}
	}
	return digest(parts...)
}

// slotOf tells apart the places that lie between the same two agreed words: the end of one item and the
// start of the next, or two empty cells of a row.
func (c *composer) slotOf(f *judge.Finding) string {
	s, cell := c.Candidate, c.Candidate.LineOf(f.Candidate.Lo).Cell
	column, _ := slices.BinarySearch(s.Columns[cell.Table], cell.Columns.Left)
	return fmt.Sprint(column, f.Base.Empty() && s.StartsParagraph(f.Candidate.Lo), f.Base.Empty() && s.StartsParagraph(f.Candidate.Hi))
}

// placeOf is the words on either side of a span, and how many times those have stood so before in
// the document: the same edit of a repeated sentence gets another id at each place.
func (c *composer) placeOf(s *align.Side, sp tokenize.Span) string {
	const reach = 8
	around := func(at int) uint64 {
		return tokenize.Fingerprint(s.KeysOf(tokenize.Between(max(0, at-reach), min(len(s.Tokens), at+reach))))
	}
	// Only places before the same word can be the same.
	before, own := 0, around(sp.Lo)
	if c.searched += sp.Lo; c.searched > mostSearched || sp.Lo >= len(s.Tokens) {
		return fmt.Sprint(own, around(sp.Hi), "token", sp.Lo)
	}
	first := s.Keys[sp.Lo]
	for at, key := range s.Keys[:sp.Lo] {
		if key == first && around(at) == own {
			before++
		}
	}
	return fmt.Sprint(own, around(sp.Hi), before)
}

// mostSearched bounds the work of counting repeats. Past it, a place is known by its token's number, which is as sure and less lasting.
const mostSearched = 100_000_000

func (c *composer) unverifiedID(s *align.Side, u document.Unverified) string {
	content, place := u.Digest, fmt.Sprint(u.Page, u.Box)
	if content == "" {
		// Nothing says what it holds, so it is accepted for this document alone.
		content = digest(s.Text)
	}
	if u.Place != nil {
		at := s.TokenAtPlace(*u.Place)
		if f := s.FlowOf(at); f != nil && f.Kind.IsMargin() {
			place = f.Kind.String()
		} else {
			place = c.placeOf(s, tokenize.At(at)) + fmt.Sprint(int(u.Box.Left))
		}
	}
	return digest(s.Name(), u.Reason, content, place)
}
