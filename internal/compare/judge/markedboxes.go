package judge

import (
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// picking is what a person may do to a box, or to the option beside it, in place of ticking it.
const picking = document.Grounds | document.Boxed

// markedBox is a box to tick that both sides have, with how each marks it and the first word of its option.
type markedBox struct {
	align.Pair
	was, is [2]document.Mark
}

// checkMarkedBoxes finds a box that is marked otherwise, and so leaves the boxes that were marked like it, or joins others.
func (j *judge) checkMarkedBoxes() {
	if shownMarkings(j.Base)&shownMarkings(j.Candidate)&picking == 0 {
		return
	}
	boxes := j.markedBoxes()
	were, are, both := map[[2]document.Mark]int{}, map[[2]document.Mark]int{}, map[[2][2]document.Mark]int{}
	for _, box := range boxes {
		were[box.was]++
		are[box.is]++
		both[[2][2]document.Mark{box.was, box.is}]++
	}
	for _, box := range boxes {
		alike := both[[2][2]document.Mark{box.was, box.is}]
		if box.was != box.is && (were[box.was] > alike || are[box.is] > alike) {
			note := "its box or option is " + markingNote(box.was[0]|box.was[1], box.is[0]|box.is[1])
			if box.was[0] != box.is[0] {
				note = "its box is " + markingNote(box.was[0], box.is[0])
			}
			j.found(j.Base.PassageOf(box.Base.Lo), Finding{Pair: box.Pair, Kind: api.KindEmphasis, Note: note})
		}
	}
}

func (j *judge) markedBoxes() (boxes []markedBox) {
	s := j.Base
	for _, u := range s.Units {
		theirs := s.UnitPartner(u)
		if isTickBox(u.Text) && theirs != nil && !u.Line.Tokens.Empty() && j.isJudgedAt(s, u.At) {
			box := markedBox{Pair: tokens(u.At, s.Across(u.At))}
			if box.was[1], box.is[1] = pickingOf(s, u.At), pickingOf(s.Other, s.Across(u.At)); !u.Automatic && !theirs.Automatic {
				box.was[0], box.is[0] = pickingOfLabel(u), pickingOfLabel(theirs)
			}
			boxes = append(boxes, box)
		}
	}
	for at := range s.Tokens {
		if t := s.Tokens[at]; int(t.End-t.Start) != len("☐") || !isTickBox(s.Word(at)) || !j.isJudgedAt(s, at) {
			continue
		}
		box := markedBox{Pair: tokens(at, s.Across(at))}
		box.was[0], box.is[0] = pickingOf(s, at), pickingOf(s.Other, s.Across(at))
		if next := at + 1; next < len(s.Tokens) && s.Matched(next) && wording.HasWords(s.Word(next)) && (!s.StartsLine(next) || s.StartsLaterCell(next)) {
			box.was[1], box.is[1] = pickingOf(s, next), pickingOf(s.Other, s.Across(next))
		}
		boxes = append(boxes, box)
	}
	return boxes
}

func isTickBox(sign string) bool {
	return notation.IsCheckBox(sign) || strings.HasPrefix(notation.Choice(sign), "empty")
}

func pickingOf(s *align.Side, at int) document.Mark { return s.Tokens[at].Marks & picking }

func pickingOfLabel(u *tokenize.Unit) (marks document.Mark) {
	for _, sp := range u.Line.Spans {
		if sp.Start < u.Line.Skip && strings.Contains(u.Line.Text[sp.Start:sp.End], u.Text) {
			marks |= sp.Marks & picking
		}
	}
	return marks
}
