package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// checkHidden reports hidden wording that only the candidate has. Wording that was visible in the base is already a deletion.
func (j *judge) checkHidden() {
	const reach = 20_000 // how much hidden text of the base the candidate may lack before this
	var known strings.Builder
	inMargins := ""
	for i := range j.Base.Lines {
		l := &j.Base.Lines[i]
		if known.WriteString(wording.WithoutSpaces(l.Concealed)); l.Flow.Kind.IsMargin() && len(inMargins) < reach {
			inMargins += wording.WithoutSpaces(l.Concealed + l.Text)
		}
	}
	unclaimed, drawn, cropped := known.String(), j.pagesOfDrawings(), map[int]string{}
	for i := range j.Candidate.Lines {
		l := &j.Candidate.Lines[i]
		if !wording.HasWords(l.Concealed) || notation.IsWordedPageNumber(l.Concealed) || j.isCoveredPageNumber(l) || isHiddenLabel(l) {
			continue
		}
		text := wording.WithoutSpaces(l.Concealed)
		if l.Flow.Kind.IsMargin() && strings.Contains(inMargins, text) {
			continue // each page has it again, and a cover may hide it
		}
		if at := strings.Index(unclaimed[:min(len(unclaimed), len(text)+reach)], text); at >= 0 {
			unclaimed = unclaimed[at+len(text):]
		} else if gap, deleted := j.deletedNear(l, wording.Squeeze(l.Concealed)); deleted {
			j.noteHidden(j.Candidate.PassageOf(max(0, l.Tokens.Hi-1)), gap)
		} else if drawn[l.Page] {
			cropped[l.Page] += " " + l.Concealed
		} else {
			j.foundAside(j.Candidate, l.Tokens.Hi-1, l.Concealed, "", "hidden text, within or after this line")
			j.warn("the candidate has hidden text: %q", wording.Shorten(l.Concealed, 200))
		}
	}
	for _, page := range slices.Sorted(maps.Keys(cropped)) {
		reason := fmt.Sprintf("the page hides words, perhaps a cropped part of the other side's drawing: %q", wording.Shorten(strings.TrimSpace(cropped[page]), 120))
		j.foundUnverified(j.Candidate, document.Unverified{Page: page, Reason: reason, Digest: cropped[page]})
	}
}

// pagesOfDrawings picks the candidate's pages on which the base has a drawing whose words it cannot read, such as a metafile.
func (j *judge) pagesOfDrawings() map[int]bool {
	const mostPages = 3
	pages := map[int]bool{}
	for i := range j.Base.Doc.Graphics {
		if g := &j.Base.Doc.Graphics[i]; j.Candidate.Doc.Traits.LaidOut && g.Page == 0 && g.Kind == document.Drawing && !g.Plain && g.Flow.Kind == document.Body {
			at := j.spotOf(j.Base, g)
			for page := at.firstPage; page <= min(at.lastPage, at.firstPage+mostPages); page++ {
				pages[page] = true
			}
		}
	}
	return pages
}

// isCoveredPageNumber reports whether all that a line hides is a number in the margin, as a large picture may.
func (j *judge) isCoveredPageNumber(l *tokenize.Line) bool {
	const margin = 0.12
	if l.Page == 0 || l.Page > len(j.Candidate.Doc.Pages) || !l.Tokens.Empty() || !wording.IsNumber(l.Concealed) {
		return false
	}
	height := j.Candidate.Doc.Pages[l.Page-1].Height
	return l.Box.Bottom < margin*height || l.Box.Top > (1-margin)*height
}

// isHiddenLabel reports whether a line on a page hides only the number that it starts with, as an automatic one in white is.
func isHiddenLabel(l *tokenize.Line) bool {
	label := strings.TrimSpace(l.Concealed)
	return l.Page > 0 && (wording.IsNumber(label) || notation.IsLabel(label)) && strings.HasPrefix(l.Line.Text, label+"\t")
}

// noteHidden says of a deletion that its words are still in the candidate.
func (j *judge) noteHidden(p *align.Passage, gap align.Pair) {
	const mostSearched = 1000
	findings := j.Findings[p.Index]
	for _, f := range findings[:min(len(findings), mostSearched)] {
		if f.Pair == gap && f.Texts == nil {
			f.Note = "still in the file, but hidden or covered"
		}
	}
}

// deletedNear finds the deletion at one of the candidate's lines that holds the squeezed text.
func (j *judge) deletedNear(l *tokenize.Line, text string) (gap align.Pair, found bool) {
	p := j.Candidate.PassageOf(max(0, l.Tokens.Hi-1))
	from, _ := slices.BinarySearchFunc(p.Gaps, l.Tokens.Lo-1, func(g align.Pair, at int) int { return g.Candidate.Hi - at })
	for _, g := range p.Gaps[from:] {
		if g.Candidate.Lo > l.Tokens.Hi+1 {
			break
		}
		if j.isJudged(p) && g.Base.Len() < 2000 && strings.Contains(wording.Squeeze(j.Base.Raw(g.Base)), text) {
			return g, true
		}
	}
	return gap, false
}
