package compose

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/redline"
	"chirograph/internal/seqdiff"
)

// merger writes the tokens of both sides into the paragraphs of one redline.
type merger struct {
	*composer
	// lead is the side whose paragraphs and spelling are followed where the sides agree.
	lead       *align.Side
	states     [2]sideState
	paragraphs []paragraph
	// text is that of the last run, until another starts.
	text strings.Builder
	// afterEdit: the last word written is not on both sides.
	afterEdit bool
	// marker is the note whose marker is being written, or 0.
	marker int
	// labels holds the change that reports a unit's label.
	labels map[*tokenize.Unit]int
}

// sideState is what the merger keeps about one side.
type sideState struct {
	op redline.Op
	// citations and boxes are keyed by the token that they follow, and that they stand before.
	citations map[int][]*tokenize.Citation
	boxes     map[int][]*align.Passage
	// ledIn is the token whose break and label were written last.
	ledIn int
}

// paragraph is one of the redline's, with the first line that each side has in it.
type paragraph struct {
	redline.Paragraph
	lines [2]*tokenize.Line
}

const (
	// absent stands for the token of a side that has none at a place.
	absent = -1
	// unreported stands for the change of text that differs and is no finding, such as a new clause number.
	unreported = 0
)

// merge gives both documents as one text: headers, the body with its text boxes, notes, footers.
func (c *composer) merge() redline.Document {
	m := c.newMerger()
	byKind := map[document.FlowKind][]*align.Passage{}
	for _, p := range c.Passages {
		switch s, kind := cmp.Or(p.Only, m.lead), p.Kind(); {
		case kind == document.TextBox || kind == tokenize.Contents:
			at := s.ParagraphEnd(p.Flows[s.Index].Anchor - 1)
			m.of(s).boxes[at] = append(m.of(s).boxes[at], p)
		case p.Alike && p.Only != nil: // another way to lay out a header that is already there
		default:
			byKind[kind] = append(byKind[kind], p)
		}
	}
	m.writeAll(byKind[document.Header])
	m.writeBody(byKind[document.Body])
	m.writeAll(byKind[document.Note])
	m.writeAll(byKind[document.Footer])
	return m.finish()
}

func (c *composer) newMerger() *merger {
	m := &merger{composer: c, lead: c.Candidate, labels: map[*tokenize.Unit]int{}}
	if c.Candidate.Doc.Traits.LaidOut && !c.Base.Doc.Traits.LaidOut {
		m.lead = c.Base
	}
	for i, s := range c.Sides() {
		m.states[i] = sideState{op: redline.Deleted + redline.Op(i), citations: map[int][]*tokenize.Citation{}, boxes: map[int][]*align.Passage{}, ledIn: absent}
		for _, cited := range s.Citations {
			m.of(s).citations[cited.At-1] = append(m.of(s).citations[cited.At-1], cited)
		}
	}
	for f, number := range c.numbers {
		if f.Unit != nil {
			m.labels[f.Unit] = number
		}
	}
	return m
}

func (m *merger) of(s *align.Side) *sideState { return &m.states[s.Index] }

func (m *merger) writeAll(passages []*align.Passage) {
	for _, p := range passages {
		m.writePassage(p)
	}
}

// writeBody follows the candidate's order. What is gone or has moved away is struck where the base had it.
func (m *merger) writeBody(passages []*align.Passage) {
	left, right := inOrderOf(m.Base, passages), inOrderOf(m.Candidate, passages)
	staying := m.stayingPassages(left, right)
	for len(left)+len(right) > 0 {
		switch {
		case len(left) > 0 && !staying[left[0]]:
			m.writeOneSide(left[0], m.Base)
			left = left[1:]
		case !staying[right[0]]:
			m.writeOneSide(right[0], m.Candidate)
			right = right[1:]
		default:
			m.writePassage(right[0])
			left, right = left[1:], right[1:]
		}
	}
	for _, s := range m.Sides() {
		for _, at := range slices.Sorted(maps.Keys(m.of(s).boxes)) {
			m.writeBoxes(s, at)
		}
	}
}

// inOrderOf lists the passages that a side has, as it has them.
func inOrderOf(s *align.Side, passages []*align.Passage) []*align.Passage {
	list := each.Filter(passages, func(p *align.Passage) bool { return p.Only != s.Other })
	slices.SortStableFunc(list, func(a, b *align.Passage) int { return cmp.Or(a.On(s).Lo-b.On(s).Lo, a.On(s).Hi-b.On(s).Hi) })
	return list
}

// stayingPassages picks the passages that both sides have in the same order.
func (m *merger) stayingPassages(left, right []*align.Passage) map[*align.Passage]bool {
	places := map[*align.Passage]int{}
	for i, p := range left {
		places[p] = i
	}
	unmoved := each.Filter(right, func(p *align.Passage) bool {
		return p.Only == nil && (!p.Section.Moved() || p.Base.Lo != p.Section.Clauses[0].Lo)
	})
	staying := map[*align.Passage]bool{}
	for _, i := range seqdiff.LongestRising(each.Map(unmoved, func(p *align.Passage) int { return places[p] })) {
		staying[unmoved[i]] = true
	}
	return staying
}

func (m *merger) writeOneSide(p *align.Passage, s *align.Side) {
	change := m.moves[p.Section]
	if findings := m.judgement.Findings[p.Index]; len(findings) > 0 && (change == 0 || p.Only != nil) {
		change = m.numbers[findings[0]]
	}
	m.writeSpan(s, p.On(s), change, false)
}

// stretch is a place in a passage where the redline shows both sides.
type stretch struct {
	align.Pair
	change int
}

func (m *merger) writePassage(p *align.Passage) {
	if p.Only != nil {
		m.writeOneSide(p, p.Only)
		return
	}
	a, b := p.Base.Lo, p.Candidate.Lo
	for _, st := range append(m.stretches(p), stretch{Pair: m.Base.Pair(tokenize.At(p.Base.Hi), tokenize.At(p.Candidate.Hi))}) {
		for ; a < st.Base.Lo; a, b = a+1, b+1 {
			m.writeKept(m.Base.Pair(tokenize.Only(a), tokenize.Only(b)))
		}
		m.writeStretch(p, st)
		a, b = st.Base.Hi, st.Candidate.Hi
	}
}

// stretches merges a passage's findings with the gaps that are not reported.
func (m *merger) stretches(p *align.Passage) []stretch {
	all := each.Map(p.Gaps, func(g align.Pair) stretch { return stretch{g, unreported} })
	for _, f := range m.judgement.Findings[p.Index] {
		st := stretch{f.Pair, m.numbers[f]}
		// A link's target is not among the words, so its first word is marked for it.
		if f.Texts != nil && f.Kind == api.KindReference {
			st.Pair = st.Join(st.Shifted(1))
		}
		if !st.Empty() {
			all = append(all, st)
		}
	}
	slices.SortStableFunc(all, func(x, y stretch) int { return x.Base.Lo + x.Candidate.Lo - y.Base.Lo - y.Candidate.Lo })
	var merged []stretch
	var last stretch
	for _, st := range all {
		n := len(merged)
		// Two findings that share a gap each keep their part of it.
		if st.change != unreported {
			if last.change != unreported && st.Base.Lo == last.Base.Hi && st.Candidate.Lo == last.Candidate.Hi {
				shared := &merged[n-1]
				st.Base.Hi, st.Candidate.Hi = max(st.Base.Hi, shared.Base.Hi), max(st.Candidate.Hi, shared.Candidate.Hi)
				shared.Base.Hi, shared.Candidate.Hi = st.Base.Lo, st.Candidate.Lo
			}
			last = st
		}
		if n == 0 || st.Base.Lo >= merged[n-1].Base.Hi && st.Candidate.Lo >= merged[n-1].Candidate.Hi {
			merged = append(merged, st)
			continue
		}
		if merged[n-1].Pair = merged[n-1].Join(st.Pair); merged[n-1].change == 0 {
			merged[n-1].change = st.change
		}
	}
	return merged
}

func (m *merger) writeStretch(p *align.Passage, st stretch) {
	switch s := m.SoleSide(st.Pair); {
	case st.Empty():
		return
	case s == nil && st.change == 0 && m.judgement.Respelled[st.Pair]:
		m.writeKept(st.Pair)
		return
	case s == nil, st.On(s).Hi < p.On(s).Hi && s.StartsParagraph(st.On(s).Lo) && !s.StartsParagraph(st.On(s).Hi) && s.Other.StartsParagraph(st.On(s.Other).Lo):
		// Both sides' paragraph starts here, though perhaps not with the same words.
		m.writeLeadIn([2]int{st.Base.Lo, st.Candidate.Lo}, st.change)
	}
	replaced := m.SoleSide(st.Pair) == nil
	m.writeSpan(m.Base, st.Base, st.change, replaced)
	m.writeSpan(m.Candidate, st.Candidate, st.change, replaced)
	if replaced {
		m.writeBlanksAfter(redline.Kept, m.lead, st.On(m.lead).Hi-1, unreported)
	}
}

// writeBoxes writes the text boxes and contents that stand before a token.
func (m *merger) writeBoxes(s *align.Side, at int) {
	boxes := m.of(s).boxes[at]
	delete(m.of(s).boxes, at)
	m.writeAll(boxes)
}
