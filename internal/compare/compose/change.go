package compose

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/judge"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

func (c *composer) change(f *judge.Finding, moved bool) script.Change {
	e := api.Edit{Op: api.OpReplace, Kind: api.KindMoved, Base: c.display(c.Base, f.Base), Candidate: c.display(c.Candidate, f.Candidate)}
	if !moved {
		e.Kind = c.kindOf(f)
	}
	if f.Texts != nil {
		e.Base, e.Candidate = f.Texts[script.Base], f.Texts[script.Candidate]
	} else if f.Rule == "wording" && !moved && e.Base == e.Candidate && strings.Contains(c.Base.Raw(f.Base)+c.Candidate.Raw(f.Candidate), "-\n") {
		// What differs is the hyphen at a line's end, which running text leaves out.
		e.Base, e.Candidate = strings.ReplaceAll(c.Base.Raw(f.Base), "\n", " "), strings.ReplaceAll(c.Candidate.Raw(f.Candidate), "\n", " ")
	}
	shown := c.Base
	switch {
	case e.Base == "":
		e.Op, shown = api.OpInsert, c.Candidate
	case e.Candidate == "":
		e.Op = api.OpDelete
	}
	e.Before, e.After = c.context(shown, f.On(shown), f.Passage.On(shown))
	e.Label = cmp.Or(labelOf(shown, f), labelOf(shown.Other, f))
	if kind := f.Passage.Kind(); kind == document.Note || kind == document.TextBox {
		e.In = kind.String()
	}
	e.PageBase, e.PageCandidate = pageOf(c.Base, f), pageOf(c.Candidate, f)
	e.ID, e.Note, e.Doubtful = c.editID(f, e), f.Note, f.Doubtful

	if f.Texts != nil && f.On(shown).Empty() {
		c.setApart(&e, shown, f)
	}

	change := script.Change{Edit: e, Class: f.Class, Rule: f.Rule}
	for _, s := range c.Sides() {
		change.Sources[s.Index], change.Sentences[s.Index] = sourcesOf(s, f), c.sentences(s, f)
		change.Refreshed = change.Refreshed || f.On(s).Any(func(at int) bool { return s.Marked(at, document.Refreshed) })
	}
	return change
}

// setApart mends the context of text that is not among the words, such as a link's target: it would run into the next one.
func (c *composer) setApart(e *api.Edit, s *align.Side, f *judge.Finding) {
	if last := f.On(s).Lo - 1; isHidden(f) && f.Passage.On(s).Holds(last) {
		before, _ := c.context(s, tokenize.Only(last), f.Passage.On(s))
		e.Before, e.After = before+c.shownWord(s, last)+" ", ""
	} else if e.After != "" {
		e.After = " " + e.After
	}
}

// isHidden reports whether a finding is of hidden text, which is placed at the end of its line.
func isHidden(f *judge.Finding) bool { return f.Rule == "hidden_wording" && f.Texts != nil }

// join makes one change of a clause and its notes.
func join(whole *script.Change, part script.Change) {
	whole.Base, whole.Candidate = strings.TrimSpace(whole.Base+" "+part.Base), strings.TrimSpace(whole.Candidate+" "+part.Candidate)
	whole.ID, whole.Doubtful = digest(whole.ID, part.ID), whole.Doubtful && part.Doubtful
	for side := range whole.Sources {
		whole.Sources[side] = append(whole.Sources[side], part.Sources[side]...)
	}
}

func sourcesOf(s *align.Side, f *judge.Finding) []script.Source {
	if !f.On(s).Empty() || len(s.Tokens) == 0 {
		return s.Sources(f.On(s))
	}
	at := tokenOf(s, f)
	beside := s.Sources(tokenize.Only(at))
	if place := beside[len(beside)-1]; at < f.On(s).Lo {
		return []script.Source{{Line: place.Line, Start: place.End, End: place.End}}
	}
	return []script.Source{{Line: beside[0].Line, Start: beside[0].Start, End: beside[0].Start}}
}

// labelOf gives the finest number that a finding lies under on one side.
func labelOf(s *align.Side, f *judge.Finding) string {
	if f.Passage.Kind().IsMargin() {
		return ""
	}
	at := tokenOf(s, f)
	if own := f.Passage.Flows[s.Index]; own != nil {
		s, at = s.SurerAnchor(own)
		at--
	}
	if u := s.UnitHolding(min(at, s.Body.Hi-1)); u != nil && f.Passage.Only != s.Other {
		return u.FullLabel()
	}
	return ""
}

// tokenOf gives a finding's first token or, where it has none on this side, the one that it is next to.
func tokenOf(s *align.Side, f *judge.Finding) int {
	own := f.On(s)
	joinsPrevious := !s.Other.StartsParagraph(f.On(s.Other).Lo) || own.Lo >= f.Passage.On(s).Hi
	if own.Empty() && own.Lo > 0 && (isHidden(f) || joinsPrevious && f.Texts == nil) {
		return own.Lo - 1
	}
	return min(own.Lo, len(s.Tokens)-1)
}

func pageOf(s *align.Side, f *judge.Finding) *int {
	if len(s.Tokens) == 0 {
		return nil
	}
	return pageOrNil(s.LineOf(tokenOf(s, f)).Page)
}

func pageOrNil(page int) *int {
	if page == 0 {
		return nil
	}
	return &page
}

// sentences quotes the sentences of a side that hold a finding.
func (c *composer) sentences(s *align.Side, f *judge.Finding) string {
	const reach = 30
	own, within := f.On(s), f.Passage.On(s)
	if own.Lo < within.Lo || own.Hi > within.Hi {
		return ""
	}
	for floor := max(within.Lo, own.Lo-reach); own.Lo > floor && !s.StartsSentence(own.Lo); {
		own.Lo--
	}
	for ceiling := min(within.Hi, own.Hi+reach); own.Hi < ceiling && !s.StartsSentence(own.Hi); {
		own.Hi++
	}
	return c.display(s, own)
}

// movedWords picks the findings whose words were taken out in one place and put in at another.
func (c *composer) movedWords() map[*judge.Finding]bool {
	const fewestWords = 3
	findings, moved := slices.Concat(c.judgement.Findings...), map[*judge.Finding]bool{}
	only := func(s *align.Side) []*judge.Finding {
		return each.Filter(findings, func(f *judge.Finding) bool {
			return f.Kind == "" && f.On(s.Other).Empty() && f.On(s).Len() >= fewestWords
		})
	}
	words := func(s *align.Side) func(*judge.Finding) string {
		return func(f *judge.Finding) string { return wording.Squeeze(s.Raw(f.On(s))) }
	}
	each.PairEqual(only(c.Base), only(c.Candidate), words(c.Base), words(c.Candidate), func(out, in *judge.Finding) { moved[out], moved[in] = true, true })
	return moved
}
