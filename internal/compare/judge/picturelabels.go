package judge

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// checkPictureLabels finds a label that points at another part of a picture, as "Bins" may on a plan. A Word file declares where its boxes are, for checkFrames.
func (j *judge) checkPictureLabels() {
	s := j.Base
	if !j.bothOnPages() {
		return
	}
	pictures := [2]map[int][]*document.Graphic{labelledPictures(s), labelledPictures(s.Other)}
	for i := range s.Lines {
		l := &s.Lines[i]
		own := pictureUnder(pictures[0], l)
		if own == nil || l.Tokens.Empty() || !j.isJudgedAt(s, l.Tokens.Lo) || !isLabel(s, l) {
			continue
		}
		partner := partnerLine(s, l)
		theirs := pictureUnder(pictures[1], partner)
		if theirs == nil || theirs.Digest != own.Digest || partner.Tokens != facing(s, l.Tokens) {
			continue
		}
		scale := own.Box.Width() / theirs.Box.Width()
		across := l.Box.Left - own.Box.Left - scale*(partner.Box.Left-theirs.Box.Left)
		down := l.Box.Top - own.Box.Top - scale*(partner.Box.Top-theirs.Box.Top)
		if max(abs(across), abs(down)) > nudgeAcross {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// labelledPictures lists by page those of the body that are too small to be its background.
func labelledPictures(s *align.Side) map[int][]*document.Graphic {
	const mostOnPage = 50
	byPage := map[int][]*document.Graphic{}
	for i := range s.Doc.Graphics {
		g := &s.Doc.Graphics[i]
		if g.Flow.Kind != document.Body || g.Kind != document.Bitmap || g.Page < 1 || g.Page > len(s.Doc.Pages) || len(byPage[g.Page]) == mostOnPage {
			continue
		}
		if page := s.Doc.Pages[g.Page-1]; g.Box.Area() < page.Width*page.Height*3/4 {
			byPage[g.Page] = append(byPage[g.Page], g)
		}
	}
	return byPage
}

func pictureUnder(pictures map[int][]*document.Graphic, l *tokenize.Line) *document.Graphic {
	onPage := pictures[l.Page]
	if at := slices.IndexFunc(onPage, func(g *document.Graphic) bool { return g.Box.Union(l.Box) == g.Box }); at >= 0 {
		return onPage[at]
	}
	return nil
}

// isLabel tells words that were put on a picture from text that flows over one, whose lines start one under the other.
func isLabel(s *align.Side, l *tokenize.Line) bool {
	const longest = 8
	isInLine := l.Tokens.Lo > 0 && abs(s.LineOf(l.Tokens.Lo-1).Box.Left-l.Box.Left) < 1
	return l.Tokens.Len() <= longest && l.Unit == nil && !l.Continues && !isInLine
}
