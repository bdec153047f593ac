package reconcile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// takeBackLines returns to the body a supposed header, footer or contents entry that the other side has as wording just there.
func (p *proposal) takeBackLines(s *align.Side) {
	used := map[int]bool{}
	for _, f := range s.Flows {
		if f.Kind != tokenize.Contents && (!f.Kind.IsMargin() || !s.Doc.Traits.LaidOut) {
			continue
		}
		// What the other side has as a header too is one, but for a title on the first page.
		first := cmp.Or(f.Repeats, f)
		confirmed := f.Kind.IsMargin() && !first.Repeat && s.PassageOf(first.Lo).Alike
		for _, l := range f.Lines {
			at, found := facesOwnWords(s, l)
			if !found || l.Settled || used[at] || confirmed && (l.Page > 1 || f.Kind == document.Footer) || numbersPage(s, l) && !s.Other.Doc.TypesPageNumber(s.Other.LineOf(at).Line, s.Doc) {
				continue
			}
			// A text file's copy of a header is set aside, even where it happens to face one.
			if theirs := s.Other.LineOf(at); !f.Kind.IsMargin() || !s.Other.Doc.Traits.Typed || theirs.InTable() || !showsMargin(s, f, theirs) {
				used[at] = true
				p.claim(s, tokenize.Correction{Action: tokenize.Move}, l)
			}
		}
	}
}

// numbersPage reports whether a line in a margin is only a number that the page before or after counts on from, in the same place.
func numbersPage(s *align.Side, l *tokenize.Line) bool {
	value, err := strconv.Atoi(l.Wording())
	return err == nil && l.Flow.Kind.IsMargin() && s.IsPaging(l.Tokens.Lo) && slices.ContainsFunc(s.Lines, func(other tokenize.Line) bool {
		step := other.Page - l.Page
		return step*step == 1 && other.Flow.Kind == l.Flow.Kind && other.Box.Meets(l.Box) && other.Wording() == strconv.Itoa(value+step)
	})
}

// facesOwnWords finds a line's words among the other side's unmatched ones at the line's place in the body.
func facesOwnWords(s *align.Side, l *tokenize.Line) (at int, found bool) {
	places := []tokenize.Span{s.FacingAfter(min(l.Anchor, s.Body.Hi) - 1)}
	if l.Anchor < s.Body.Hi {
		places = append(places, s.FacingBefore(l.Anchor))
	}
	for _, facing := range places {
		if at := indexOf(s.Other.KeysOf(facing), s.KeysOf(l.Tokens)); at >= 0 && facing.Hi <= s.Other.Body.Hi {
			return facing.Lo + at, true
		}
	}
	return 0, false
}

// straysAtEdges lists the stray lines that could be a header or footer: any in a text file, and those at a page's top or foot.
func straysAtEdges(s *align.Side) []*tokenize.Line {
	return each.Filter(strayLines(s), func(l *tokenize.Line) bool {
		return !l.Settled && (s.Doc.Traits.Typed || s.Doc.Traits.LaidOut && (reachesEdge(s, l, -1) || reachesEdge(s, l, 1)))
	})
}

// reachesEdge reports whether only a few stray lines of the body stand between a line and the top (-1) or foot (1) of its page.
func reachesEdge(s *align.Side, from *tokenize.Line, step int) bool {
	const few = 8
	for i := from.Index + step; i >= 0 && i < len(s.Lines) && s.Lines[i].Page == from.Page; i += step {
		if l := &s.Lines[i]; l.InBody() && !l.Tokens.Empty() && !isStray(s, l) || (i-from.Index)*step > few {
			return false
		}
	}
	return true
}

// findMargins finds the other side's headers and footers among this side's stray lines.
func (p *proposal) findMargins(s *align.Side) {
	const mostVariants = 20
	variants := each.Filter(s.Other.Flows, func(f *tokenize.Flow) bool { return f.Kind.IsMargin() && !f.Repeat })
	variants = variants[:min(len(variants), mostVariants)]
	for _, l := range straysAtEdges(s) {
		at := slices.IndexFunc(variants, func(f *tokenize.Flow) bool { return showsMargin(s.Other, f, l) })
		switch {
		case at < 0:
		case s.Doc.Traits.Typed:
			p.claim(s, tokenize.Correction{Action: tokenize.Drop, Aside: "other_sides_" + variants[at].Kind.String()}, l)
		default:
			p.claim(s, tokenize.Correction{Action: tokenize.Move, Flow: document.Flow{Kind: variants[at].Kind, ID: l.Page}}, l)
		}
	}
}

// findNumberedMargins finds a header or footer that only one page has, as the second of a letter does, by the page's number at the end of a line.
func (p *proposal) findNumberedMargins(s *align.Side) {
	strays := each.Filter(straysAtEdges(s), func(l *tokenize.Line) bool { return !l.InTable() && s.MarginOf(l) != document.Body })
	for _, l := range strays {
		if page := notation.ClosingPageNumber(l.Text); page != 1 && page != l.Page {
			continue
		}
		kind := s.MarginOf(l)
		lines := each.Filter(strays, func(other *tokenize.Line) bool { return other.Page == l.Page && s.MarginOf(other) == kind })
		p.claim(s, tokenize.Correction{Action: tokenize.Move, Flow: document.Flow{Kind: kind, ID: l.Page}}, lines...)
	}
}

// showsMargin reports whether a line of the other side is made of whole segments of a header or footer,
// perhaps with a page number. On a page, where it will then be compared, a likeness is enough.
func showsMargin(s *align.Side, f *tokenize.Flow, l *tokenize.Line) bool {
	const leastLikeness = 0.6
	if keys := s.Other.KeysOf(l.Tokens); s.Other.Doc.Traits.LaidOut {
		if len(keys) > 2 && indexOf(s.KeysOf(f.Span), keys) >= 0 || slices.ContainsFunc(f.Lines, func(own *tokenize.Line) bool {
			return align.Overlap(s.KeysOf(own.Tokens), keys) >= leastLikeness
		}) {
			return true
		}
	}
	rest, found := wording.WithoutSpaces(l.Text), false
	for _, segment := range s.Segments(f.Span) {
		if before, after, cut := strings.Cut(rest, wording.WithoutSpaces(s.Raw(segment))); cut {
			rest, found = before+" "+after, true
		}
	}
	rest = strings.Trim(rest, " |-–—·•")
	return found && (rest == "" || f.Any(s.IsPaging) && (notation.IsWordedPageNumber(rest) || len(rest) <= 3 && wording.IsNumber(rest)))
}

// dropPageNumbers sets aside the stray lines that say "Page 2" and, if the other side numbers its pages or both have them, those that could be their page's number.
func (p *proposal) dropPageNumbers(s *align.Side) {
	strays := straysAtEdges(s)
	var counting map[*tokenize.Line]bool
	if s.Doc.Traits.LaidOut && s.Other.Doc.Traits.LaidOut || tokenize.Between(s.Other.Body.Hi, len(s.Other.Tokens)).Any(s.Other.IsPaging) {
		counting = risingNumbers(s, strays)
	}
	for _, l := range strays {
		if !l.InTable() && (counting[l] || notation.IsWordedPageNumber(strings.TrimSpace(l.Text))) {
			p.claim(s, tokenize.Correction{Action: tokenize.Drop}, l)
		}
	}
}

// risingNumbers picks the lines that hold only a number which could be their page's: one of a row
// that counts up, or that of the last page at the very end.
func risingNumbers(s *align.Side, lines []*tokenize.Line) map[*tokenize.Line]bool {
	const shortestPage = 50
	picked, lastValue := map[*tokenize.Line]bool{}, 0
	var last *tokenize.Line
	for _, l := range lines {
		value, err := strconv.Atoi(strings.TrimSpace(l.Text))
		if err != nil || l.Continues || s.Doc.Traits.LaidOut && value != l.Page {
			continue
		}
		if last != nil && value == lastValue+1 && l.Tokens.Lo-last.Tokens.Lo > shortestPage {
			picked[last], picked[l] = true, true
		}
		if l.Tokens.Hi == s.Body.Hi && (value == 1 || value == l.Page) {
			picked[l] = true
		}
		last, lastValue = l, value
	}
	return picked
}
