package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// kindsOfMarking are told apart from one another, each with all its colours.
var kindsOfMarking = []document.Mark{document.Bold, document.Italic, document.Underlined, document.Inks, document.Grounds}

// changedCamps gives the kinds of marking by which an entry of a list or a table has left some of its peers and joined others.
// Marking that sorts entries means something, in whatever words or language the key is given:
//
//	**Cleaning**      **Cleaning**
//	Catering      →   **Catering**
//	Security          Security
func (j *judge) changedCamps(a int, was, is document.Mark) (kinds document.Mark) {
	s, own := j.Base, j.Base.LineOf(a)
	if !isWholeEntry(s, own) || !isMarkedAlike(s.Other, facing(s, own.Tokens)) || isInHeadRow(s.Other, s.Other.LineOf(s.Across(a))) {
		return 0
	}
	var left, joined document.Mark
	for _, peer := range peersOf(s, own) {
		if !isWholeEntry(s, peer) || !s.Matched(peer.Tokens.Lo) {
			continue
		}
		before, _ := markingOf(s, peer.Tokens.Lo)
		after, _ := markingOf(s.Other, s.Across(peer.Tokens.Lo))
		for _, kind := range kindsOfMarking {
			switch kept := before & kind; {
			case kept != after&kind:
			case kept == was&kind:
				left |= kind
			case kept == is&kind:
				joined |= kind
			}
		}
	}
	return left & joined
}

// isWholeEntry reports whether a line is a few words that are all marked alike, and is not in a table's head.
func isWholeEntry(s *align.Side, l *tokenize.Line) bool {
	const longest = 12
	if l.Tokens.Empty() || l.Tokens.Len() > longest || l.Heading > 0 || !s.StartsParagraph(l.Tokens.Lo) || !s.StartsParagraph(l.Tokens.Hi) || isInHeadRow(s, l) {
		return false
	}
	return isMarkedAlike(s, l.Tokens)
}

func isMarkedAlike(s *align.Side, words tokenize.Span) bool {
	return !words.Any(func(at int) bool {
		first, _ := markingOf(s, words.Lo)
		own, _ := markingOf(s, at)
		return own != first
	})
}

// isInHeadRow reports whether a line is in a table's first row, and the cells there are all marked alike.
func isInHeadRow(s *align.Side, l *tokenize.Line) bool {
	if !l.InTable() {
		return false
	}
	row := rowOf(s, l)
	if row[0].Lo > 0 && s.LineOf(row[0].Lo-1).Cell.Table == l.Cell.Table {
		return false
	}
	own, _ := markingOf(s, l.Tokens.Lo)
	return own != 0 && len(row) > 1 && !tokenize.Between(0, len(row)).Any(func(i int) bool { marks, _ := markingOf(s, row[i].Lo); return marks != own })
}

// peersOf lists the nearby cells of a line's column, or the items of its list.
func peersOf(s *align.Side, own *tokenize.Line) (peers []*tokenize.Line) {
	const reach = 60
	for i := max(0, own.Index-reach); i < min(len(s.Lines), own.Index+reach); i++ {
		l := &s.Lines[i]
		inColumn := own.InTable() && l.Cell.Table == own.Cell.Table && l.Cell.Columns == own.Cell.Columns && l.Cell.Row != own.Cell.Row
		if inColumn || l != own && l.Flow == own.Flow && areSiblings(l.Unit, own.Unit) {
			peers = append(peers, l)
		}
	}
	return peers
}

// areSiblings reports whether two units count in one list, or are bullets under one number. Either may be nil.
func areSiblings(a, b *tokenize.Unit) bool {
	if a == nil || b == nil || a.Numbered() != b.Numbered() {
		return false
	}
	return a.Numbered() && a.First == b.First || !a.Numbered() && a.Text == b.Text && a.LastNumbered == b.LastNumbered
}
