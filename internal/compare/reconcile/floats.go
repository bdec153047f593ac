package reconcile

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// findFloats finds, among this side's stray lines, the notes and text boxes that only the other side declares.
func (p *proposal) findFloats(s *align.Side) {
	other := s.Other
	lone := append(other.LoneFlows(document.Note), other.LoneFlows(document.TextBox)...)
	var search *straySearch
	if len(lone) > 0 {
		search = newStraySearch(s)
	}
	found := map[*tokenize.Flow]*tokenize.Flow{}
	for _, f := range lone {
		lines := search.find(other.KeysOf(f.Span), other.PlaceAcross(f.Anchor))
		if lines == nil {
			continue
		}
		marker, end := leadingMarker(lines[0])
		if n, err := strconv.Atoi(marker); err == nil && n > 2*len(other.Flows) && (f.Cited == nil || marker != f.Cited.Marker) {
			marker = "" // an amount, not the count of a note
		}
		noteInMidPage := f.Kind == document.Note && marker == "" && !search.reachesFoot(lines)
		if noteInMidPage || f.Kind == document.TextBox && !boxMayLieAt(other, f, lines[0]) {
			continue
		}
		// Readers count their flows up from 0, so these cannot clash.
		flow := document.Flow{Kind: f.Kind, ID: -1 - lines[0].Index}
		if !p.claim(s, tokenize.Correction{Action: tokenize.Move, Flow: flow}, lines...) {
			continue
		}
		search.take(lines)
		if found[f] = (&tokenize.Flow{Flow: flow, Marker: marker}); f.Kind == document.Note {
			// A note that itself starts with "3" keeps it, unless it comes twice.
			if first := other.Word(f.Lo); marker == "" || marker == first && !strings.HasPrefix(strings.TrimSpace(lines[0].Text[end:]), first) {
				end = 0
			}
			p.add(s, tokenize.Correction{Action: tokenize.Cut, End: end, Flow: flow, Marker: marker}, lines[0])
		}
	}
	for _, cited := range other.Citations {
		if note := cmp.Or(found[cited.Note], other.FlowPartner(cited.Note)); note != nil && other.CitationPartner(cited) == nil {
			p.findCitation(s, cited, note)
		}
	}
}

// boxMayLieAt allows a text box anywhere near its anchor, but not in another table cell than its own.
func boxMayLieAt(s *align.Side, box *tokenize.Flow, l *tokenize.Line) bool {
	if facing := s.FacingAfter(box.Anchor - 1); l.InTable() && !s.Other.Doc.Traits.LaidOut {
		return facing.Lo <= l.Tokens.Lo && l.Tokens.Lo <= facing.Hi
	}
	return s.FloatsNearby(box.Anchor, l.Tokens.Lo+1)
}

// leadingMarker reads the number or sign that a note starts with.
func leadingMarker(l *tokenize.Line) (marker string, end int) {
	if l.Unit != nil && l.Unit.Numbered() && !l.Unit.Spelled {
		return l.Unit.Number, l.Skip
	}
	return notation.LeadingMarker(l.Text)
}

// findCitation turns a note's marker, typed or raised in this side's wording at the place of the other side's citation, into a citation.
func (p *proposal) findCitation(s *align.Side, theirs *tokenize.Citation, note *tokenize.Flow) {
	const reach = 40
	facing, marker := s.Other.FacingAfter(theirs.At-1), cmp.Or(note.Marker, theirs.Marker)
	for at := facing.Lo; marker != "" && at < min(facing.Hi, facing.Lo+reach); at++ {
		l, t := s.LineOf(at), s.Tokens[at]
		if start, end, found := markerAt(l, l.TextOffset(int(t.Start)), l.TextOffset(int(t.End)), marker); found && !p.cited[[2]int{l.Index, start}] {
			p.cited[[2]int{l.Index, start}] = true
			p.add(s, tokenize.Correction{Action: tokenize.Cite, Start: start, End: end, Flow: note.Flow, Marker: marker}, l)
			return
		}
	}
}

// markerAt finds a marker that starts with the token text[start:end], or ends it. Plain digits are one only
// where they hang on a word or stop, and never on other digits: "May2" may cite note 2, and "5001" never note 1.
func markerAt(l *tokenize.Line, start, end int, marker string) (from, to int, found bool) {
	for _, form := range []string{"[" + marker + "]", "[^" + marker + "]", wording.Transpose(marker, wording.Digits, wording.RaisedDigits)} {
		if form != marker && strings.HasPrefix(l.Text[start:], form) {
			return start, start + len(form), true
		}
	}
	stem, ends := strings.CutSuffix(l.Text[start:end], marker)
	from = start + len(stem)
	before := wording.LastRune(l.Text[:from])
	hangs := from > 0 && !unicode.IsSpace(before) && !unicode.IsDigit(before) && !strings.ContainsAny(stem, wording.Digits)
	return from, end, ends && (hangs || !wording.HasWords(marker))
}
