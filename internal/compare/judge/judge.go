// Package judge decides what the differences in an alignment mean. Whatever differs is a finding
// unless a named rule explains it, and other named rules find changes among words that are the same.
//
// Keys only align: tokens that are paired are still compared as text.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// Judgement is what the rules made of an alignment.
type Judgement struct {
	// Findings holds those of each passage, by its index, in reading order.
	Findings [][]*Finding
	// Respelled holds the gaps whose two sides are the same words, as "re-\nsign" and "resign" are.
	Respelled  map[align.Pair]bool
	SetAside   [2][]document.SetAside
	Unverified [2][]document.Unverified
	Renumbered []api.Renumbered
	Warnings   []string
	Fired      script.Fired
}

// Finding is one difference that no rule explains.
type Finding struct {
	align.Pair
	Passage *align.Passage
	Class   api.Class
	// Rule found it, or gave it its class.
	Rule string
	// Kind is set where the words alone would not show it.
	Kind api.EditKind
	// Texts replace the tokens' in the report where what changed is not among them: a label, a link's target, hidden text.
	Texts *[2]string
	// Unit is the one whose label it reports.
	Unit *tokenize.Unit
	// Note says what differs, where the words do not show it.
	Note string
	// Doubtful: it may be a misreading of a scan.
	Doubtful bool
}

// judge is the work on one alignment.
type judge struct {
	*align.Alignment
	Judgement
	ctx context.Context
	// rule is the check that is running.
	rule string
	// printOnly: it finds nothing on a scanned page.
	printOnly bool
	// count is of the findings, up to align.MostEdits.
	count int
	// retargeted holds each side's tokens that are part of a cross-reference which followed its renumbered target.
	retargeted [2]map[int]bool
	// inEquation holds the gaps that are unverified as part of an equation.
	inEquation map[align.Pair]bool
	// doubtedEquations holds the declared lines that they are in.
	doubtedEquations map[*tokenize.Line]bool
	// unjudged holds the passages that a rule set aside.
	unjudged map[*align.Passage]bool
	unlike   []passageRun
	// pictures holds the indexes of the graphics that "picture" has paired in one place.
	pictures [][2]int
	decimals decimalSign
	// hyphenated is found out for each side on first need.
	hyphenated [2]*bool
	// These are worked out on first need.
	harmless map[*tokenize.Flow]bool
	names    [2]map[string]bool
	terms    map[string][]termPlace
	legends  [2]*legend
	// loneLetters holds the base's letters that may name an item, but for those in cross-references.
	loneLetters map[string]bool
	// capitalised lists each side's words that have a capital in mid-sentence, by their first letters.
	capitalised [2]map[string][]string
	starIsCited *bool
	// keptGrounds holds the colours that some word stands on in both documents.
	keptGrounds map[document.Mark]bool
}

// Alignment applies every rule.
func Alignment(ctx context.Context, a *align.Alignment) Judgement {
	j := &judge{ctx: ctx, Alignment: a, retargeted: [2]map[int]bool{{}, {}}, unjudged: map[*align.Passage]bool{}, harmless: map[*tokenize.Flow]bool{}}
	j.Findings, j.Respelled, j.Fired = make([][]*Finding, len(a.Passages)), map[align.Pair]bool{}, script.Fired{}
	for _, p := range a.Passages {
		for run := range p.Runs {
			if !a.Base.SetAlike(run.Base, a.Candidate.Stream, run.Candidate) {
				j.unlike = append(j.unlike, passageRun{run, p})
			}
		}
	}
	for _, r := range checks {
		j.rule = r.Name
		r.apply(j)
	}
	for _, p := range a.Passages {
		j.tidy(p)
	}
	for _, r := range scanChecks {
		j.rule = r.Name
		r.apply(j)
	}
	for _, p := range a.Passages {
		j.partAtRows(p)
	}
	if j.count >= align.MostEdits {
		j.warn("past %d edits, the rest of each clause is shown as one edit", align.MostEdits)
	}
	return j.Judgement
}

func (j *judge) warn(format string, args ...any) {
	j.Warnings = append(j.Warnings, fmt.Sprintf(format, args...))
}

// setAside lists text under a name, on behalf of the rule that is running.
func (j *judge) setAside(s *align.Side, name, text string) {
	j.Fired[j.rule]++
	j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: name, Text: strings.TrimSpace(text)})
}

// isJudged reports whether a passage's words are to be compared.
func (j *judge) isJudged(p *align.Passage) bool {
	return !p.Alike && p.Kind() != tokenize.Contents && !j.unjudged[p]
}

// runs yields the stretches of judged passages in which the tokens pair off.
func (j *judge) runs(yield func(*align.Passage, align.Pair) bool) {
	for _, p := range j.Passages {
		for run := range p.Runs {
			if j.isJudged(p) && !yield(p, run) {
				return
			}
		}
	}
}

// unlikeRuns yields those of the runs that differ in their text, marks or breaks. Most do not, and so hold nothing for most rules.
func (j *judge) unlikeRuns(yield func(*align.Passage, align.Pair) bool) {
	for _, run := range j.unlike {
		if j.isJudged(run.passage) && !yield(run.passage, run.Pair) {
			return
		}
	}
}

type passageRun struct {
	align.Pair
	passage *align.Passage
}

// found records a finding. It is substantive, and found by the rule that is running, unless it says otherwise.
func (j *judge) found(p *align.Passage, f Finding) {
	if j.passesOver(f.Pair) {
		return
	}
	f.Passage, f.Class, f.Rule = p, cmp.Or(f.Class, api.Substantive), cmp.Or(f.Rule, j.rule)
	j.Fired[f.Rule]++
	j.count++
	own := j.Findings[p.Index]
	if n := len(own); j.count > align.MostEdits && n > 0 && f.Texts == nil && own[n-1].Texts == nil {
		own[n-1].absorb(&f)
		return
	}
	j.Findings[p.Index] = append(own, &f)
}

// foundMoved records words that both sides have, in places that mean different things.
func (j *judge) foundMoved(p *align.Passage, words align.Pair) {
	j.found(p, Finding{Pair: words, Kind: api.KindMoved, Note: j.noteOnMove(words)})
}

// foundAside records text that is not among the tokens and that only one side has, after one of that side's tokens.
func (j *judge) foundAside(s *align.Side, after int, text string, kind api.EditKind, note string) {
	j.found(s.PassageOf(max(0, after)), Finding{Pair: s.Pair(tokenize.At(after+1), tokenize.At(s.FacingAfter(after).Lo)), Kind: kind, Note: note, Texts: texts(s, text, "")})
}

// texts puts one side's text and the other's in the order of a finding.
func texts(s *align.Side, own, theirs string) *[2]string {
	var both [2]string
	both[s.Index], both[s.Other.Index] = own, theirs
	return &both
}

// tokens is the pair of one token of the base and one of the candidate.
func tokens(a, b int) align.Pair {
	return align.Pair{Base: tokenize.Only(a), Candidate: tokenize.Only(b)}
}

func (f *Finding) absorb(other *Finding) {
	const longestNote = 120
	switch {
	case other.Class.Gravity() > f.Class.Gravity() || other.Kind == api.KindReference:
		f.Class, f.Kind, f.Rule, f.Note = other.Class, other.Kind, other.Rule, other.Note
	case f.Kind == api.KindEmphasis && other.Kind != api.KindEmphasis && other.Class == api.Substantive:
		f.Kind, f.Rule, f.Note = other.Kind, other.Rule, other.Note
	case f.Note != "" && !strings.Contains(f.Note, other.Note) && len(f.Note) < longestNote:
		f.Note += "; then " + other.Note
	}
	f.Pair = f.Join(other.Pair)
}

// tidy widens each finding of a passage to whole words, and makes one of those that then touch.
func (j *judge) tidy(p *align.Passage) {
	findings := j.Findings[p.Index]
	slices.SortStableFunc(findings, func(a, b *Finding) int { return a.Base.Lo + a.Candidate.Lo - b.Base.Lo - b.Candidate.Lo })
	var kept []*Finding
	var last *Finding
	for _, f := range findings {
		if f.Texts != nil {
			kept = append(kept, f)
			continue
		}
		if f.Class != api.Cosmetic && (last == nil || f.Base.Hi > last.Base.Hi || f.Candidate.Hi > last.Candidate.Hi) {
			f.Pair = j.wholeWords(p, f.Pair)
		}
		switch {
		case last == nil || !j.runsInto(last, f):
			kept, last = append(kept, f), f
		case last.Class == api.Cosmetic && f.Class != api.Cosmetic:
			*last = *f // the spacing round an edit is no part of it
		case f.Class != api.Cosmetic || last.Class == api.Cosmetic:
			last.absorb(f)
		}
	}
	j.Findings[p.Index] = kept
}

// runsInto reports whether a finding overlaps the next, or touches one of its own class within a paragraph.
func (j *judge) runsInto(f, next *Finding) bool {
	touches := next.Base.Lo == f.Base.Hi && next.Candidate.Lo == f.Candidate.Hi
	inParagraph := !j.Base.StartsParagraph(next.Base.Lo) && !j.Candidate.StartsParagraph(next.Candidate.Lo)
	return next.Base.Lo < f.Base.Hi || next.Candidate.Lo < f.Candidate.Hi || touches && inParagraph && f.Class == next.Class
}

func (j *judge) wholeWords(within *align.Passage, p align.Pair) align.Pair {
	const longestWord = 40
	inside := func(a, b int) bool { return j.Base.ContinuesWord(a) || j.Candidate.ContinuesWord(b) }
	paired := func(a, b int) bool { return within.Base.Holds(a) && j.Base.Across(a) == b }
	for n := 0; n < longestWord && paired(p.Base.Lo-1, p.Candidate.Lo-1) && inside(p.Base.Lo, p.Candidate.Lo); n++ {
		p.Base.Lo, p.Candidate.Lo = p.Base.Lo-1, p.Candidate.Lo-1
	}
	for n := 0; n < longestWord && paired(p.Base.Hi, p.Candidate.Hi) && inside(p.Base.Hi, p.Candidate.Hi); n++ {
		p.Base.Hi, p.Candidate.Hi = p.Base.Hi+1, p.Candidate.Hi+1
	}
	return p
}

// sameFormat reports whether both sides declare their structure, and in the same way.
func (j *judge) sameFormat() bool {
	return j.Base.Doc.Traits == j.Candidate.Doc.Traits && !j.Base.Doc.Traits.LaidOut
}

func (j *judge) spacingIsAuthors() bool {
	return j.Base.Doc.Traits.Typed && j.Candidate.Doc.Traits.Typed
}

func (j *judge) spacingIsKnown() bool {
	return !j.Base.Doc.Traits.LaidOut && !j.Candidate.Doc.Traits.LaidOut
}

// declared gives the side that declares its structure: the base, unless that is pages.
func (j *judge) declared() *align.Side {
	if j.Base.Doc.Traits.LaidOut {
		return j.Candidate
	}
	return j.Base
}
