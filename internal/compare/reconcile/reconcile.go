// Package reconcile checks what one side's reader could only guess against what the other side
// declares, and returns corrections. It decides how words are read, and never that a difference is none.
//
// A PDF reader may take a title at the top of page 1 for a header. If the other side has those words,
// unmatched, at the start of its body, the correction moves the line there, and the sides are aligned again.
// A stray line, here, is one of the body's that the other side's body mostly lacks.
package reconcile

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// rule looks for corrections of one side.
type rule struct {
	script.Rule
	find func(*proposal, *align.Side)
	// needsStrays: it goes by the lines that are left unmatched, and so waits for a round in which no rule before it has moved one.
	needsStrays bool
}

var rules = []rule{
	{Rule: script.Rule{Name: "scanned_picture", Doc: "Words that OCR read where the other side has a picture that they fit in, such as a logo, are set aside."}, find: (*proposal).dropPicturedWords},
	{Rule: script.Rule{Name: "printed_entry", Doc: "A contents entry that a page prints to the letter is set aside on both sides, however each was read."}, find: (*proposal).dropPrintedEntries},
	{Rule: script.Rule{Name: "body_line", Doc: "A line that was taken for a header, a footer or a contents entry is wording where the other side has it as wording."}, find: (*proposal).takeBackLines},
	{Rule: script.Rule{Name: "margin_in_body", Doc: "A stray line that is the other side's header or footer is compared as one, or in a text file set aside."}, find: (*proposal).findMargins, needsStrays: true},
	{Rule: script.Rule{Name: "numbered_margin", Doc: "Stray lines in a page's margin are compared as a header or footer if one ends in that page's number, as in \"Lease, page 2\"."}, find: (*proposal).findNumberedMargins, needsStrays: true},
	{Rule: script.Rule{Name: "page_number", Doc: "Page numbers are set aside, with wording such as \"Page 2 of 9\"."}, find: (*proposal).dropPageNumbers, needsStrays: true},
	{Rule: script.Rule{Name: "float_in_body", Doc: "Stray lines that are the other side's note or text box are compared as that, if they stand where it may."}, find: (*proposal).findFloats, needsStrays: true},
	{Rule: script.Rule{Name: "label", Doc: "A number or bullet that only one side knows as a label is read the same way on both."}, find: (*proposal).settleLabels},
}

// Rules lists this stage's rules.
func Rules() []script.Rule { return each.Map(rules, func(r rule) script.Rule { return r.Rule }) }

// Corrections gives, for each side, what the alignment shows to be wrong with its reading.
func Corrections(a *align.Alignment) [2][]tokenize.Correction {
	p := &proposal{claimed: map[*tokenize.Line]bool{}, cited: map[[2]int]bool{}}
	moved := false
	for _, r := range rules {
		if p.rule = r.Name; !r.needsStrays || !moved {
			r.find(p, a.Base)
			r.find(p, a.Candidate)
		}
		moved = moved || !r.needsStrays && len(p.claimed) > 0
	}
	return p.corrections
}

// proposal gathers the corrections of one round.
type proposal struct {
	corrections [2][]tokenize.Correction
	// claimed holds the lines that are to change flow or label.
	claimed map[*tokenize.Line]bool
	// cited holds the line and offset of each marker that is to become a citation.
	cited map[[2]int]bool
	// rule is the one that is running.
	rule string
}

// claim makes one correction of each of some lines, unless any of them is already to change.
func (p *proposal) claim(s *align.Side, c tokenize.Correction, lines ...*tokenize.Line) bool {
	if slices.ContainsFunc(lines, func(l *tokenize.Line) bool { return p.claimed[l] }) {
		return false
	}
	for _, l := range lines {
		p.claimed[l] = true
		p.add(s, c, l)
	}
	return true
}

// add takes Start and End as offsets in the line as it is shown.
func (p *proposal) add(s *align.Side, c tokenize.Correction, l *tokenize.Line) {
	c.Rule, c.Line = p.rule, l.Index
	c.Start, c.End = l.SourceRange(c.Start, c.End)
	p.corrections[s.Index] = append(p.corrections[s.Index], c)
}

func strayLines(s *align.Side) []*tokenize.Line {
	return each.Filter(s.LinesWithGaps(), func(l *tokenize.Line) bool { return isStray(s, l) })
}

func isStray(s *align.Side, l *tokenize.Line) bool {
	return l.InBody() && 2*s.CountMatched(l.Tokens) < l.Tokens.Len()
}

// indexOf finds part in whole, or gives -1. It gives up on a whole too long to be a stray line or label.
func indexOf(whole, part []uint64) int {
	const longest = 4000
	for at := 0; len(part) > 0 && at+len(part) <= len(whole) && len(whole) <= longest; at++ {
		if whole[at] == part[0] && slices.Equal(whole[at:at+len(part)], part) {
			return at
		}
	}
	return -1
}
