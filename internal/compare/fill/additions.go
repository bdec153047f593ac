package fill

import (
	"context"
	"slices"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// addition is something that only the candidate has: words that stand together on one line, or a graphic.
type addition struct {
	tokens tokenize.Span
	// start and end bound the words in their line's text.
	line       *tokenize.Line
	start, end int
	graphic    *document.Graphic
	page       int
	box        document.Box
	seat       seat
}

// isAgreed reports whether one of the candidate's tokens is the base's. A word of a value may happen to match one of its placeholder.
func (f *finder) isAgreed(at int) bool {
	s := f.Candidate
	return at >= 0 && at < len(s.Tokens) && mayHoldFills(s.LineOf(at)) && f.partner(at) >= 0 && !f.replaced[f.partner(at)]
}

// partner gives the base's token that faces one of the candidate's, or a negative number.
func (f *finder) partner(at int) int {
	if own, found := f.between[at]; found {
		return own
	}
	return f.Candidate.Across(at)
}

// pairBetweenRooms pairs the few words between two rooms, which the alignment takes for part of one edit: "of" in "[Name] of ______".
func (f *finder) pairBetweenRooms() {
	const longest = 400
	for _, p := range f.Passages {
		for _, gap := range p.Gaps {
			if gap.Size() <= longest && gap.Base.Any(func(at int) bool { return f.replaced[at] || len(f.after[at]) > 0 }) {
				f.pairWithin(gap)
			}
		}
	}
}

func (f *finder) pairWithin(gap align.Pair) {
	for lo, from := gap.Base.Lo, gap.Candidate.Lo; lo < gap.Base.Hi; {
		hi := lo
		for hi < gap.Base.Hi && !f.replaced[hi] && (hi == lo || len(f.before[hi]) == 0) {
			hi++
		}
		words := f.Base.KeysOf(tokenize.Between(lo, hi))
		for at := from; len(words) > 0 && at+len(words) <= gap.Candidate.Hi; at++ {
			if slices.Equal(words, f.Candidate.KeysOf(tokenize.Between(at, at+len(words)))) {
				for k := range words {
					f.between[at+k], f.kept[lo+k] = lo+k, true
				}
				from = at + len(words)
				break
			}
		}
		lo = max(hi, lo+1)
	}
}

// unpairLoneNumbers keeps a value whole whose first figure happens to match a line of the base, as the 3 of "3/5/2027" does a page's number.
func (f *finder) unpairLoneNumbers() {
	s := f.Candidate
	for i := range f.Base.Lines {
		l := &f.Base.Lines[i]
		if l.Tokens.Hi != l.Tokens.Lo+1 || !f.Base.Matched(l.Tokens.Lo) || strings.Trim(f.Base.Word(l.Tokens.Lo), wording.Digits) != "" {
			continue
		}
		if at := f.Base.Across(l.Tokens.Lo); at >= 0 && s.LineOf(at).Tokens.Holds(at+1) && !f.isAgreed(at+1) && s.SpaceBefore(at+1) == "" {
			f.between[at] = -1
		}
	}
}

func (f *finder) addedWords() (found []*addition) {
	s := f.Candidate
	for i := range s.Lines {
		l := &s.Lines[i]
		for at := l.Tokens.Lo; at < l.Tokens.Hi && mayHoldFills(l); at++ {
			if f.isAgreed(at) {
				continue
			}
			a := &addition{tokens: tokenize.Only(at), line: l, page: l.Page}
			for at+1 < l.Tokens.Hi && !f.isAgreed(at+1) && (l.Flow.Kind == document.TextBox || !isApart(s, at+1)) {
				at++
			}
			a.tokens.Hi = at + 1
			a.start, a.end = l.TextOffset(int(s.Tokens[a.tokens.Lo].Start)), l.TextOffset(int(s.Tokens[at].End))
			// "J. Smith" looks like an item of a list.
			if a.tokens.Lo == l.Tokens.Lo && l.Skip > 0 && (l.Unit == nil || s.UnitPartner(l.Unit) == nil) {
				a.start = len(l.Text) - len(strings.TrimLeft(l.Text, " \t"))
			}
			a.box = boxOf(l, a.start, a.end)
			found = append(found, a)
		}
	}
	return found
}

// isApart reports whether a tab or a wide gap parts a token from the one before it on its line.
func isApart(s *align.Side, at int) bool {
	if strings.Contains(s.SpaceBefore(at), "\t") {
		return true
	}
	left, right := tokenBox(s, at-1), tokenBox(s, at)
	return s.Doc.Traits.LaidOut && right.Left-left.Right > 1.5*right.Height()
}

// The size of a signature or a company's seal at most, in points. A larger picture may be a rider.
const (
	widestSignature  = 300
	tallestSignature = 130
)

func (f *finder) addedGraphics(ctx context.Context) (found []*addition) {
	s := f.Candidate
	additionOf := func(g *document.Graphic) *addition {
		return &addition{tokens: tokenize.At(s.TokenAtPlace(g.Place)), graphic: g, page: g.Page, box: g.Box}
	}
	mayBeSignature := func(g *document.Graphic) bool {
		fits := max(g.Size.Width, g.Box.Width()) <= widestSignature && max(g.Size.Height, g.Box.Height()) <= tallestSignature
		return fits && !g.Plain && !g.Border && (g.Page > 0 || !g.Flow.Kind.IsMargin()) && f.seatOf(additionOf(g), nil).room != nil
	}
	for _, i := range newGraphics(ctx, f.Base.Doc, s.Doc, mayBeSignature) {
		found = append(found, additionOf(&s.Doc.Graphics[i]))
	}
	return found
}

func tokenBox(s *align.Side, at int) document.Box {
	l, t := s.LineOf(at), s.Tokens[at]
	return boxOf(l, l.TextOffset(int(t.Start)), l.TextOffset(int(t.End)))
}

// boxOf gives the place of Text[start:end] on its page. That of a part of a word, as of the strokes in "By:_____", is estimated.
func boxOf(l *tokenize.Line, start, end int) (box document.Box) {
	if l.Page == 0 {
		return box
	}
	from, to := l.SourceRange(start, end)
	for _, word := range l.Anchors {
		if int(word.End) <= from || int(word.Start) >= to {
			continue
		}
		part, perByte := word.Box, word.Box.Width()/float32(word.End-word.Start)
		part.Left += perByte * float32(max(0, from-int(word.Start)))
		part.Right -= perByte * float32(max(0, int(word.End)-to))
		if box == (document.Box{}) {
			box = part
		}
		box = box.Union(part)
	}
	return box
}
