package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// checkPictureLabels finds a label that points at another part of a picture, or has left it, as "Bins" may on a plan. A Word file declares where its boxes are, for checkFrames.
func (j *judge) checkPictureLabels() {
	if !j.bothOnPages() {
		return
	}
	for _, pair := range j.pictures {
		for _, s := range j.Sides() {
			own, theirs := &s.Doc.Graphics[pair[s.Index]], &s.Other.Doc.Graphics[pair[s.Other.Index]]
			if own.Kind == document.Bitmap && !isBackdrop(s.Doc, own) {
				j.holdLabels(s, own, theirs)
			}
		}
	}
}

func (j *judge) holdLabels(s *align.Side, own, theirs *document.Graphic) {
	lines := around(s, own.Place.Line)
	for i := range lines {
		l := &lines[i]
		if l.Page != own.Page || own.Box.Union(l.Box) != own.Box || l.Tokens.Empty() || !j.isJudgedAt(s, l.Tokens.Lo) || !isLabel(s, l) {
			continue
		}
		there, scale := boxAt(s.Other, s.Across(l.Tokens.Lo)), own.Box.Width()/theirs.Box.Width()
		across := boxAt(s, l.Tokens.Lo).Left - own.Box.Left - scale*(there.Left-theirs.Box.Left)
		down := l.Box.Top - own.Box.Top - scale*(there.Top-theirs.Box.Top)
		if partnerLine(s, l).Page != theirs.Page || max(abs(across), abs(down)) > nudgeAcross {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// isLabel tells words that were put on a picture from text that flows over one, whose lines start one under the other.
func isLabel(s *align.Side, l *tokenize.Line) bool {
	const longest = 8
	isInLine := l.Tokens.Lo > 0 && abs(s.LineOf(l.Tokens.Lo-1).Box.Left-l.Box.Left) < 1
	return l.Tokens.Len() <= longest && l.Unit == nil && !l.Continues && !isInLine
}
