package judge

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkCitations finds the notes that are cited elsewhere than they were, or no longer.
func (j *judge) checkCitations() {
	for _, s := range j.Sides() {
		for _, own := range s.Citations {
			if theirs := s.FlowPartner(own.Note); s.CitationPartner(own) == nil && theirs != nil && (theirs.Cited != nil || !theirs.WasInBody() || keepsMarkers(s.Other, s.PlaceAcross(own.At))) {
				j.foundNoteMoved(s, own, "")
			}
		}
	}
	j.checkNamedNotes()
	inPrint((*judge).checkMarkerPlaces)(j)
}

func (j *judge) foundNoteMoved(s *align.Side, c *tokenize.Citation, how string) {
	j.foundAside(s, c.At-1, strings.Join(strings.Fields(s.Raw(c.Note.Span)), " "), api.KindMoved, how)
}

// keepsMarkers reports whether a side would show a note's marker before a token, if it had one. A text file or a scan may have lost it.
func keepsMarkers(s *align.Side, at int) bool {
	return !s.Doc.Traits.Typed && !isScanned(s, tokenize.At(at))
}

var noteWords = keyed(map[string]bool{"note notes footnote footnotes endnote endnotes fußnote nota voetnoot": true})

// checkNamedNotes finds wording that calls a note by its marker, as "see note 2" and a typed "Hose*" do, and stays while that note gets another.
func (j *judge) checkNamedNotes() {
	s, lost := j.Base, map[string]bool{}
	for _, own := range s.Citations {
		if theirs := s.CitationPartner(own); theirs != nil && own.Marker != theirs.Marker && keepsMarkers(s, own.At) && keepsMarkers(s.Other, theirs.At) {
			lost[own.Marker] = true
		}
	}
	for at := 1; at < len(s.Tokens) && len(lost) > 0; at++ {
		isTypedMark := !wording.HasWords(s.Word(at)) && s.SpaceBefore(at) == ""
		isTypedMark = isTypedMark || s.Marked(at, document.Raised) && len(s.Word(at-1)) > len("km")
		if lost[norm.NFKC.String(s.Word(at))] && (isTypedMark || noteWords[s.Keys[at-1]]) && j.isJudgedAt(s, at) {
			j.found(s.PassageOf(at), Finding{Pair: tokens(at, s.Across(at)), Kind: api.KindReference, Note: "the note that had this marker now has another"})
		}
	}
}

// checkMarkerPlaces finds a note's marker that stands between the same words, but on the next item or in another cell.
func (j *judge) checkMarkerPlaces() {
	s := j.Base
	for _, own := range s.Citations {
		theirs := s.CitationPartner(own)
		if theirs == nil || own.Note.WasInBody() || theirs.Note.WasInBody() {
			continue
		}
		if !j.sameFormat() && len(own.Line.Blanks) > 0 {
			continue // a page's blanks go with the word before them, ahead of any marker
		}
		if was, is := markerOf(s, own), markerOf(s.Other, theirs); !was.standsAlike(&is) {
			j.foundNoteMoved(s, own, "its marker stands elsewhere")
		}
	}
}

func markerOf(s *align.Side, c *tokenize.Citation) wordless {
	offset, _ := c.Line.SourceRange(c.Offset, c.Offset)
	blank := len(strings.TrimRight(c.Line.Line.Text[:offset], "_")) // one after a blank stands where that does
	return withinLine(s, c.Line, blank, offset, c.At)
}
