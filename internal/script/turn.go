package script

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// Turn is what the candidate's tracked changes show, and what they do not.
type Turn struct {
	// Revisions are the candidate's own: not those that the base already has pending.
	Revisions []document.Revision
	// Untracked is what differs between the base and the candidate with those rejected. Only its base's Sources count.
	Untracked []Change
}

// WithTurn returns the script with its changes marked as tracked or not. rejected compares the base with the
// candidate as it reads once its own revisions are rejected.
func (s Script) WithTurn(rejected Script, own []document.Revision) Script {
	s.Turn = &Turn{Revisions: own}
	for _, sec := range rejected.Sections {
		if sec.Move != 0 {
			edit := api.Edit{Op: api.OpReplace, Kind: api.KindMoved, Base: sec.Title, Candidate: sec.Title}
			s.Turn.Untracked = append(s.Turn.Untracked, Change{Edit: edit, Class: api.Moved})
		}
		for _, change := range sec.Changes {
			change.Label = cmp.Or(change.Label, sec.Title)
			s.Turn.Untracked = append(s.Turn.Untracked, change)
		}
	}
	silent, byLine := s.Turn.UntrackedByLine(), s.Turn.RevisionsByLine()
	s.Sections = slices.Clone(s.Sections)
	for i := range s.Sections {
		changes := slices.Clone(s.Sections[i].Changes)
		for j := range changes {
			if r := s.Turn.showing(&changes[j], silent, byLine); r != nil {
				changes[j].Tracked, changes[j].Author, changes[j].Date = true, r.Author, r.Date
			}
		}
		s.Sections[i].Changes = changes
	}
	return s
}

// showing gives the revision that shows a change, or nil if any of the change was not shown.
func (t *Turn) showing(c *Change, silent map[int][]Source, byLine map[int][]*document.Revision) *document.Revision {
	for _, own := range c.Sources[Base] {
		if slices.ContainsFunc(silent[own.Line], func(s Source) bool { return s.Start <= own.End && own.Start <= s.End }) {
			return nil
		}
	}
	if sources := c.Sources[Candidate]; len(sources) > 0 {
		first, last := sources[0], sources[len(sources)-1]
		if near := Nearest(byLine, document.Place{Line: first.Line, Offset: first.Start}, document.Place{Line: max(first.Line, last.Line), Offset: last.End}); len(near) > 0 {
			return near[0]
		}
	}
	// A note or header that is gone has no place in the candidate.
	words := wording.WithoutSpaces(c.Base)
	for i, r := range t.Revisions {
		if text := wording.WithoutSpaces(r.Text); c.Op == api.OpDelete && !r.Inserted && text != "" && strings.Contains(words, text) {
			return &t.Revisions[i]
		}
	}
	return nil
}

// UntrackedByLine gives the base's text that was changed without being shown.
func (t *Turn) UntrackedByLine() map[int][]Source {
	byLine := map[int][]Source{}
	for _, change := range t.Untracked {
		for _, source := range change.Sources[Base] {
			byLine[source.Line] = append(byLine[source.Line], source)
		}
	}
	return byLine
}

// RevisionsByLine lists each revision under the candidate's lines that it touches.
func (t *Turn) RevisionsByLine() map[int][]*document.Revision {
	byLine := map[int][]*document.Revision{}
	for i, r := range t.Revisions {
		for line := r.From.Line; line <= r.To.Line; line++ {
			byLine[line] = append(byLine[line], &t.Revisions[i])
		}
	}
	return byLine
}

// Nearest gives the revisions that touch the text between two places, or else the nearest one within a line of
// it: where words repeat, a comparison may put an edit a little way from where it was made.
func Nearest(byLine map[int][]*document.Revision, from, to document.Place) (touching []*document.Revision) {
	const line = 1 << 20
	distance := func(a, b document.Place) int { return max(0, (b.Line-a.Line)*line+b.Offset-a.Offset) }
	var nearest []*document.Revision
	least := 2 * line
	for i := from.Line - 1; i <= to.Line+1; i++ {
		for _, r := range byLine[i] {
			switch d := max(distance(r.To, from), distance(to, r.From)); {
			case i > from.Line-1 && i > r.From.Line: // it has been seen
			case d == 0:
				touching = append(touching, r)
			case d < least:
				nearest, least = []*document.Revision{r}, d
			}
		}
	}
	if touching == nil {
		return nearest
	}
	return touching
}
