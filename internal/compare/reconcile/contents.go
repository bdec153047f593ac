package reconcile

import (
	"regexp"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// dropPrintedEntries sets aside, on both sides, a contents entry that a page prints to the letter, where the two were read otherwise.
// One paragraph of "Fees....3⇥Term....4" names no heading, but each of its two lines on the page does.
func (p *proposal) dropPrintedEntries(s *align.Side) {
	if s.Fired["contents"]+s.Other.Fired["contents"] == 0 {
		return
	}
	printed := map[int][]*tokenize.Line{}
	for i := range s.Lines {
		if l := &s.Lines[i]; l.Traces > 0 && (l.InBody() || l.Flow.Kind == tokenize.Contents) {
			printed[l.Traces] = append(printed[l.Traces], l)
		}
	}
	for i := range s.Other.Lines {
		shown := printed[i+1]
		if shown == nil {
			continue
		}
		declared := paragraphAt(s.Other, i)
		own, theirs := readingOf(shown), readingOf(declared)
		if (own.isEntry || theirs.isEntry) && own != theirs && own.source == theirs.source && !own.emptied && !theirs.emptied {
			drop := tokenize.Correction{Action: tokenize.Drop, Aside: "contents"}
			p.claim(s, drop, shown...)
			p.claim(s.Other, drop, declared...)
		}
	}
}

func paragraphAt(s *align.Side, first int) (lines []*tokenize.Line) {
	for i := first; i < len(s.Lines) && (i == first || s.Lines[i].Continues && s.Lines[i].Line.Flow == s.Lines[first].Line.Flow); i++ {
		lines = append(lines, &s.Lines[i])
	}
	return lines
}

// reading is what was made of some lines. Its texts have no spaces.
type reading struct {
	source, inBody, inContents string
	// isEntry: one of them was taken for an entry. emptied: one has struck or hidden words, which source does not tell.
	isEntry, emptied bool
}

var leader = regexp.MustCompile(`[.…]{4,}`)

func readingOf(lines []*tokenize.Line) (r reading) {
	for _, l := range lines {
		r.source += strings.ReplaceAll(wording.WithoutSpaces(leader.ReplaceAllString(l.Line.Label+l.Line.Text, "")), "\u2011", "-")
		if l.InBody() {
			r.inBody += wording.WithoutSpaces(l.Wording())
		} else {
			r.inContents += wording.WithoutSpaces(l.Text)
		}
		r.isEntry, r.emptied = r.isEntry || l.Listed || l.Contents, r.emptied || l.Emptied
	}
	return r
}
