package compose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/redline"
	"chirograph/internal/wording"
)

// matcher lists what the sides share in one flow after another.
type matcher struct {
	*merger
	// numbers holds each flow's index in the result, and places each line's index in its flow.
	numbers map[*tokenize.Flow]int
	places  [2][]int
	current *redline.Flow
	matches []redline.Match
	// open is the match that is growing, and differs says that something has differed since the last.
	open    align.Pair
	differs bool
}

// flows gives the body, and each other flow that is a note or has a change, by places in the documents.
func (c *composer) flows() []redline.Flow {
	m := c.newMerger()
	k := &matcher{merger: m, numbers: map[*tokenize.Flow]int{}, places: [2][]int{make([]int, len(m.Base.Lines)), make([]int, len(m.Candidate.Lines))}}
	others := each.Filter(m.Passages, func(p *align.Passage) bool {
		kind := p.Kind()
		return kind != document.Body && (len(m.judgement.Findings[p.Index]) > 0 || p.Only == nil && (kind == document.Note || kind == document.TextBox))
	})
	for i, p := range others {
		k.numbers[p.Flows[0]], k.numbers[p.Flows[1]] = i+1, i+1
	}
	flows := []redline.Flow{k.body(each.Filter(m.Passages, func(p *align.Passage) bool { return p.Kind() == document.Body }))}
	for _, p := range others {
		flows = append(flows, k.flow(p))
	}
	for i, p := range others {
		flows = append(flows, k.repeats(p, flows[i+1])...)
	}
	return flows
}

func (k *matcher) body(passages []*align.Passage) (flow redline.Flow) {
	for _, s := range k.Sides() {
		var lines []*tokenize.Line
		for i := range s.Lines {
			if s.Lines[i].InBody() {
				lines = append(lines, &s.Lines[i])
			}
		}
		flow.Lines[s.Index] = k.lines(s, lines)
	}
	right := inOrderOf(k.Candidate, passages)
	k.current = &flow
	staying, done := k.stayingPassages(inOrderOf(k.Base, passages), right), align.Pair{}
	for _, p := range right {
		if staying[p] {
			k.differIf(p.Base.Lo > done.Base.Hi || p.Candidate.Lo > done.Candidate.Hi)
			k.passage(p)
			done = p.Pair
		}
	}
	k.differIf(k.Base.Body.Hi > done.Base.Hi || k.Candidate.Body.Hi > done.Candidate.Hi)
	return k.finish(flow)
}

func (k *matcher) flow(p *align.Passage) redline.Flow {
	flow := redline.Flow{Kind: p.Kind(), Anchor: [2]int{-1, -1}}
	if flow.Kind == tokenize.Contents {
		flow.Kind = document.Body
	}
	for _, s := range k.Sides() {
		own := p.Flows[s.Index]
		if own == nil {
			continue
		}
		flow.Lines[s.Index] = k.lines(s, own.Lines)
		if at := s.PlaceAcross(own.Anchor); at > 0 {
			flow.Anchor[s.Other.Index] = s.Other.LineOf(at - 1).Index
		}
	}
	k.current = &flow
	if k.differIf(p.Only != nil); p.Only == nil {
		k.passage(p)
	}
	return k.finish(flow)
}

// repeats gives a changed header or footer again for each other part of a Word file that has the same text.
func (k *matcher) repeats(p *align.Passage, flow redline.Flow) (flows []redline.Flow) {
	s := k.Base
	if s.Doc.File == nil {
		s = k.Candidate
	}
	own := p.Flows[s.Index]
	for _, f := range s.Flows {
		if own != nil && f.Repeats == own && slices.EqualFunc(f.Lines, own.Lines, func(a, b *tokenize.Line) bool { return a.Line.Text == b.Line.Text }) {
			flow.Lines[s.Index] = k.lines(s, f.Lines)
			flows = append(flows, flow)
		}
	}
	return flows
}

func (k *matcher) finish(flow redline.Flow) redline.Flow {
	k.close()
	end := [2]redline.Point{{Line: len(flow.Lines[0])}, {Line: len(flow.Lines[1])}}
	flow.Matches = append(k.matches, redline.Match{From: end, To: end, Differs: k.differs})
	k.matches, k.differs = nil, false
	return flow
}

func (k *matcher) passage(p *align.Passage) {
	relinked := k.relinked(p)
	a, b := p.Base.Lo, p.Candidate.Lo
	for _, st := range append(k.stretches(p), stretch{Pair: k.Base.Pair(tokenize.At(p.Base.Hi), tokenize.At(p.Candidate.Hi))}) {
		for ; a < st.Base.Lo; a, b = a+1, b+1 {
			if k.differIf(relinked[0][a] || relinked[1][b]); !relinked[0][a] && !relinked[1][b] {
				k.keep(k.Base.Pair(tokenize.Only(a), tokenize.Only(b)))
			}
		}
		switch {
		case st.change != unreported:
			k.differIf(true)
		case st.Empty():
		case k.SoleSide(st.Pair) != nil:
			k.close()
			k.excuse(k.SoleSide(st.Pair), st.On(k.SoleSide(st.Pair)))
		case k.judgement.Respelled[st.Pair] || k.Base.IsPaging(st.Base.Lo) || k.Base.Marked(st.Base.Lo, document.PageNumber) || k.Candidate.Marked(st.Candidate.Lo, document.PageNumber):
			k.close()
			k.keep(st.Pair)
			k.close()
		default: // such as a reference that follows its renumbered target
			k.differIf(true)
		}
		a, b = st.Base.Hi, st.Candidate.Hi
	}
	for _, f := range k.judgement.Findings[p.Index] {
		// What has no words of its own, such as a blank, lies between two matches.
		if f.Empty() && f.Unit == nil {
			k.breakAt(f.Base.Lo)
		}
	}
}

// breakAt notes a difference before a token of the base. Matches end wherever the white space differs.
func (k *matcher) breakAt(at int) {
	if k.close(); at >= len(k.Base.Tokens) {
		k.differs = true
		return
	}
	from, _ := k.bounds(k.Base, tokenize.Only(at))
	for i := len(k.matches) - 1; i >= 0 && k.matches[i].From[0].Line >= from.Line; i-- {
		k.matches[i].Differs = k.matches[i].Differs || k.matches[i].From[0] == from
	}
}

// relinked picks each side's tokens of the links whose targets differ.
func (k *matcher) relinked(p *align.Passage) (tokens [2]map[int]bool) {
	for _, f := range k.judgement.Findings[p.Index] {
		if f.Texts == nil || f.Kind != api.KindReference {
			continue
		}
		for _, s := range k.Sides() {
			i, found := slices.BinarySearchFunc(s.Links, f.On(s).Lo, func(l tokenize.Link, at int) int { return l.Lo - at })
			if tokens[s.Index] == nil {
				tokens[s.Index] = map[int]bool{}
			}
			for at := f.On(s).Lo; found && at < s.Links[i].Hi; at++ {
				tokens[s.Index][at] = true
			}
		}
	}
	return tokens
}

func (k *matcher) differIf(differs bool) {
	if differs {
		k.close()
		k.differs = true
	}
}

// keep adds words to the open match. That ends at a line's end, at a citation, and where the spacing differs.
func (k *matcher) keep(p align.Pair) {
	if space := k.Base.SpaceBefore(p.Base.Lo); space != k.Candidate.SpaceBefore(p.Candidate.Lo) || strings.Contains(space, "\n") {
		k.close()
	}
	if k.open.Empty() {
		k.open = p
	}
	k.open = k.open.Join(p)
	for _, s := range k.Sides() {
		for _, cited := range k.of(s).citations[p.On(s).Hi-1] {
			theirs, there := s.FlowPartner(cited.Note), s.CitationPartner(cited)
			k.close()
			k.differIf(theirs == nil && k.numbers[cited.Note] != 0 || theirs != nil && theirs.Cited != nil && (there == nil || there.At != p.On(s.Other).Hi))
		}
	}
}

func (k *matcher) close() {
	if k.open.Empty() {
		return
	}
	match := redline.Match{Differs: k.differs}
	for _, s := range k.Sides() {
		match.From[s.Index], match.To[s.Index] = k.bounds(s, k.open.On(s))
	}
	k.matches, k.open, k.differs = append(k.matches, match), align.Pair{}, false
}

func (k *matcher) bounds(s *align.Side, sp tokenize.Span) (from, to redline.Point) {
	sources := s.Sources(sp)
	first, last := sources[0], sources[len(sources)-1]
	return redline.Point{Line: k.places[s.Index][first.Line], Offset: first.Start}, redline.Point{Line: k.places[s.Index][last.Line], Offset: last.End}
}

func (k *matcher) lines(s *align.Side, lines []*tokenize.Line) []redline.Line {
	out := make([]redline.Line, len(lines))
	for i, l := range lines {
		k.places[s.Index][l.Index] = i
		text := l.Line.Text
		out[i] = redline.Line{Index: l.Index, End: len(text), Starts: i == 0 || !l.Continues, Join: "\n", Heading: l.Heading > 0, Label: k.label(s, l), Notes: k.notes(s, l)}
		if l.Skip > 0 {
			_, out[i].Start = l.SourceRange(0, len(strings.TrimRightFunc(l.Text[:l.Skip], unicode.IsSpace)))
		}
		if l.Skip > 0 || s.Doc.File == nil {
			out[i].Start = len(text) - len(strings.TrimLeftFunc(text[out[i].Start:], unicode.IsSpace))
		}
		if s.Doc.File == nil && i > 0 {
			k.unwrap(s, lines[i-1], l, &out[i-1], &out[i])
		}
		if l.Text != text || l.Flow.Kind.IsMargin() {
			out[i].Aside = aside(s, l, out[i].Start)
		}
	}
	return out
}

// aside bounds the words of a line that are in none of its tokens, or only count pages.
func aside(s *align.Side, l *tokenize.Line, from int) (ranges [][2]int) {
	skip := func(to int) {
		between := l.Line.Text[min(from, to):to]
		if start := strings.IndexFunc(between, wording.IsAlphanumeric); start >= 0 {
			ranges = append(ranges, [2]int{from + start, from + len(strings.TrimRightFunc(between, unicode.IsSpace))})
		}
	}
	// The token before its first may end on it.
	for at := max(0, l.Tokens.Lo-1); at < l.Tokens.Hi; at++ {
		for _, source := range s.Sources(tokenize.Only(at)) {
			if source.Line == l.Index && !s.IsPaging(at) {
				skip(source.Start)
				from = max(from, source.End)
			}
		}
	}
	skip(len(l.Line.Text))
	return ranges
}

// excuse sets aside words that one side has and a rule explains.
func (k *matcher) excuse(s *align.Side, sp tokenize.Span) {
	for _, source := range s.Sources(sp) {
		l := &k.current.Lines[s.Index][k.places[s.Index][source.Line]]
		l.Aside = append(l.Aside, [2]int{source.Start, source.End})
	}
}

// unwrap joins a line to the one before it, in a format whose lines end wherever the room does.
func (k *matcher) unwrap(s *align.Side, before, l *tokenize.Line, previous, line *redline.Line) {
	at := l.Tokens.Lo
	switch {
	case !before.Tokens.Empty() && strings.Contains(s.Word(before.Tokens.Hi-1), "-\n"):
		head, _, _ := strings.Cut(s.Word(before.Tokens.Hi-1), "\n")
		if line.Starts, line.Join = false, ""; !strings.HasPrefix(k.shownWord(s, before.Tokens.Hi-1), head) {
			previous.End = max(previous.Start, strings.LastIndexAny(before.Line.Text, "-\u00ad\u2010\u2011"))
		}
	case l.Tokens.Empty():
	case before.Tokens.Empty() && before.Unit != nil && l.Unit == nil && before.Cell == l.Cell && !isOwnParagraph(s, before.Unit):
		line.Starts, line.Join = false, ""
	default:
		line.Starts, line.Join = s.StartsParagraph(at), shownSpace(s, at)
	}
}

// isOwnParagraph reports whether a label that is alone on its line is a paragraph too, as "Article 5" often is. The Word side knows.
func isOwnParagraph(s *align.Side, u *tokenize.Unit) bool {
	if theirs := s.UnitPartner(u); theirs != nil {
		return theirs.Line.Tokens.Empty()
	}
	return u.Keyword != ""
}

func (k *matcher) label(s *align.Side, l *tokenize.Line) redline.Label {
	u := l.Unit
	if u == nil || u.Spelled {
		return redline.Label{Text: strings.TrimSpace(l.Line.Label)}
	}
	theirs := s.UnitPartner(u)
	label := redline.Label{Text: shownLabel(u), Depth: depthOf(u), List: u.Order + 1, Changed: k.labels[u] != 0 || k.labels[theirs] != 0}
	if label.Differs = label.Changed; label.Changed && !u.Numbered() {
		label.Text = cmp.Or(u.Shape(), label.Text)
	}
	if u.Numbered() {
		renumbered := s.KeepsNumber(u) && !u.CountsAs(&theirs.Item) && !slices.Equal(u.Path(), theirs.Path())
		label.Differs = label.Differs || renumbered || theirs == nil && u.At < len(s.Tokens) && !s.Matched(u.At)
		label.Number = strings.TrimFunc(u.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	}
	if u.First != nil {
		label.List = u.First.Order + 1
	}
	return label
}

// notes leaves out a citation that the other side has but could not be seen to have.
func (k *matcher) notes(s *align.Side, l *tokenize.Line) (notes []redline.Citation) {
	for _, c := range l.Line.Citations {
		at := s.TokenAtPlace(document.Place{Line: l.Index, Offset: c.Offset})
		for _, cited := range k.of(s).citations[at-1] {
			theirs := s.FlowPartner(cited.Note)
			if cited.Note.ID == c.Note && k.numbers[cited.Note] != 0 && (theirs == nil || theirs.Cited != nil) {
				notes = append(notes, redline.Citation{Offset: c.Offset, Flow: k.numbers[cited.Note]})
				break
			}
		}
	}
	return notes
}
