package trackchanges

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/script"
)

type author struct{ name, date string }

func (a author) attributes() string {
	text := ` w:author="` + escape(a.name) + `"`
	if a.date != "" {
		text += ` w:date="` + escape(a.date) + `"`
	}
	return text
}

// revision is a tracked change of ours. Neighbouring runs with equal ones share a wrapper.
type revision struct {
	author
	// passage is set on wording that may turn out to have moved.
	passage *passage
}

func tracked(kind string, r *revision, children ...*element) *element {
	e := create(kind, children...)
	e.revision = r
	return e
}

// authors says who made each change: whoever tracked it in the candidate, or else the caller.
type authors struct {
	caller author
	// revisions lists the candidate's own by each of its lines that they touch, and untracked the base's text that it changed without one.
	revisions map[int][]*document.Revision
	untracked map[int][]script.Source
	deletions []*document.Revision
}

func newAuthors(s *script.Script, caller author) *authors {
	a := &authors{caller: caller}
	if s.Turn != nil {
		a.revisions, a.untracked = s.Turn.RevisionsByLine(), s.Turn.UntrackedByLine()
		for i, r := range s.Turn.Revisions {
			if !r.Inserted {
				a.deletions = append(a.deletions, &s.Turn.Revisions[i])
			}
		}
	}
	return a
}

// credit knows the authors within one gap.
type credit struct {
	*authors
	// near lists the candidate's revisions there, and silent says that something else changed there too.
	near   []*document.Revision
	silent bool
}

// creditFor looks at a gap, given by its ends in the base and in the candidate.
func (a *authors) creditFor(from, to [2]document.Place) credit {
	c := credit{authors: a}
	if a.revisions == nil {
		return c
	}
	base, candidate := script.Base, script.Candidate
	for line := from[base].Line; line <= to[base].Line; line++ {
		for _, s := range a.untracked[line] {
			c.silent = c.silent || !(document.Place{Line: line, Offset: s.End}).Before(from[base]) && !to[base].Before(document.Place{Line: line, Offset: s.Start})
		}
	}
	c.near = script.Nearest(a.revisions, from[candidate], to[candidate])
	return c
}

// ofGap is the author of what belongs to no word, such as a paragraph's mark.
func (c credit) ofGap() author {
	if c.silent || len(c.near) == 0 {
		return c.caller
	}
	return author{c.near[0].Author, c.near[0].Date}
}

// of gives the author of a word that only one side has.
func (c credit) of(side int, a atom) author {
	if side == script.Base {
		for _, s := range c.untracked[a.index] {
			if s.Start < a.end && a.start < s.End {
				return c.caller
			}
		}
	}
	start, end := document.Place{Line: a.index, Offset: a.start}, document.Place{Line: a.index, Offset: a.end}
	for _, r := range c.near {
		covers, overlaps := !start.Before(r.From) && !r.To.Before(end), start.Before(r.To) && r.From.Before(end)
		if side == script.Base && !r.Inserted && strings.Contains(r.Text, a.text) || side == script.Candidate && r.Inserted && (covers || overlaps && !c.silent) {
			return author{r.Author, r.Date}
		}
	}
	return c.ofGap()
}

// creditByWords is for a note, text box or header that the candidate lacks, so that no place there can tell who deleted it.
func (a *authors) creditByWords(paragraphs []segment) credit {
	c := credit{authors: a}
	for _, s := range paragraphs {
		words := wordsOf(s.atoms)
		if i := slices.IndexFunc(a.deletions, func(r *document.Revision) bool {
			return words != "" && strings.Contains(strings.Join(strings.Fields(r.Text), " "), words)
		}); i >= 0 {
			c.near = append(c.near, a.deletions[i])
		} else if words != "" {
			c.silent = true
		}
	}
	return c
}
