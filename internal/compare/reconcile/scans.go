package reconcile

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// dropPicturedWords sets aside the lines that OCR read where the other side has a picture, such as a logo.
func (p *proposal) dropPicturedWords(s *align.Side) {
	if len(s.Doc.Scans) == 0 {
		return
	}
	// taken holds what each picture has explained on each page, all of which must fit in it together.
	taken := map[[2]int]document.Box{}
	for i := range s.Lines {
		l := &s.Lines[i]
		if l.Tokens.Empty() || s.Doc.ScanOf(l.Page) == nil || 2*s.CountMatched(l.Tokens) >= l.Tokens.Len() || isOthersMargin(s, l) {
			continue
		}
		for n, g := range s.Other.Doc.Graphics {
			all, key := l.Box, [2]int{n, l.Page}
			if before, known := taken[key]; known {
				all = all.Union(before)
			}
			if fitsIn(all, g.Size) && standsAt(s, l, g) && p.claim(s, tokenize.Correction{Action: tokenize.Drop}, l) {
				taken[key] = all
				break
			}
		}
	}
}

// isOthersMargin reports whether a line starts as one of the other side's headers or footers does. A repeated one has no partner.
func isOthersMargin(s *align.Side, l *tokenize.Line) bool {
	keys := s.KeysOf(l.Tokens)
	return slices.ContainsFunc(s.Other.Flows, func(f *tokenize.Flow) bool {
		return f.Kind.IsMargin() && indexOf(s.Other.KeysOf(f.Span), keys[:min(len(keys), 2)]) >= 0
	})
}

// fitsIn allows for a page that was printed on other paper, and for the room round a line's letters.
func fitsIn(box document.Box, size document.Size) bool {
	const scale, room = 1.15, 6
	return box.Width() <= scale*size.Width+room && box.Height() <= scale*size.Height+room
}

// standsAt reports whether a scanned line is where a picture of the other side's is shown.
func standsAt(s *align.Side, l *tokenize.Line, g document.Graphic) bool {
	const margin, fewTokens = 0.15, 3
	height := s.Doc.Pages[l.Page-1].Height
	switch g.Flow.Kind {
	case document.Header:
		return l.Box.Top < margin*height
	case document.Footer:
		return l.Box.Bottom > (1-margin)*height
	}
	at := s.Other.TokenAtPlace(g.Place)
	if g.Floats {
		// It may be shown anywhere on the page of the words that it is anchored to.
		return len(s.Tokens) > 0 && s.LineOf(min(s.Other.PlaceAcross(min(at+1, s.Other.Body.Hi)), len(s.Tokens)-1)).Page == l.Page
	}
	facing := s.FacingAfter(l.Anchor - 1)
	if l.InBody() {
		facing = s.FacingAfter(l.Tokens.Lo)
	}
	return at >= facing.Lo-fewTokens && at <= facing.Hi+fewTokens
}
