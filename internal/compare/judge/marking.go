package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

const (
	markings    = choosing | document.Italic | document.Doubled
	tellingMark = "telling_mark"
)

// shownMarkings gives the markings that a side's format can show.
func shownMarkings(s *align.Side) document.Mark {
	switch traits := s.Doc.Traits; {
	case traits.LaidOut, traits.Styled && !traits.Typed:
		return markings
	case traits.Styled:
		return document.Emphasis
	}
	return 0
}

func (j *judge) bothOnPages() bool {
	return j.Base.Doc.Traits.LaidOut && j.Candidate.Doc.Traits.LaidOut
}

// markingOf gives how a token is marked. The first of an item also has the colour of its bullet.
func markingOf(s *align.Side, at int) (own, label document.Mark) {
	if own = s.Tokens[at].Marks; own&document.Ruled != 0 {
		own |= document.Underlined
	}
	if s.StartsLine(at) {
		label = s.LineOf(at).LabelInk & document.Inks
	}
	return own & markings, label
}

// remarking is a stretch of words whose marking differs in one way.
type remarking struct {
	align.Pair
	was, is document.Mark
	telling bool
	ofLabel bool
}

// checkMarkings reports the words that are marked otherwise. It leaves out most signs, which are often marked by chance.
func (j *judge) checkMarkings() {
	for p, run := range j.remarkedRuns {
		var open remarking
		for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; a, b = a+1, b+1 {
			was, wasLabel := markingOf(j.Base, a)
			is, isLabel := markingOf(j.Candidate, b)
			if wasLabel != isLabel && j.Base.LineOf(a).Label == j.Candidate.LineOf(b).Label && (j.sameFormat() || j.Base.LineOf(a).Label == "•") {
				label := j.remarked(a, b, wasLabel, isLabel)
				label.ofLabel = true
				j.reportMarking(p, label)
			}
			if was == is && open.was == open.is || !wording.HasWords(j.Base.Word(a)) && !isSignal(j.Base, a) {
				continue
			}
			next := j.remarked(a, b, was, is)
			if next.was == open.was && next.is == open.is && next.telling == open.telling && next.was != next.is && !j.Base.StartsParagraph(a) {
				open.Pair = open.Join(next.Pair)
				continue
			}
			j.reportMarking(p, open)
			open = next
		}
		j.reportMarking(p, open)
	}
}

// remarkedRuns adds to the unlike runs those of the headers and footers that have the same words.
func (j *judge) remarkedRuns(yield func(*align.Passage, align.Pair) bool) {
	for _, run := range j.unlike {
		if (j.isJudged(run.passage) || run.passage.Alike) && !yield(run.passage, run.Pair) {
			return
		}
	}
}

// remarked keeps what counts of the difference between two tokens' markings.
func (j *judge) remarked(a, b int, was, is document.Mark) remarking {
	differs := was ^ is
	if isHeading(j.Base, j.Base.LineOf(a)) || isHeading(j.Candidate, j.Candidate.LineOf(b)) {
		differs &^= document.Emphasis | document.Doubled // A heading's type is its markup's.
	}
	if differs == 0 {
		return remarking{}
	}
	oneFormat := j.sameFormat() || j.bothOnPages()
	if !oneFormat && was&document.Grounds != 0 && is&document.Grounds != 0 && (was&document.Grounds == document.Grey.Ground() || is&document.Grounds == document.Grey.Ground()) {
		differs &^= document.Grounds // Word's patterns count as grey, whatever their colour.
	}
	telling := differs & (j.meaningful(j.Base, a) | j.meaningful(j.Candidate, b) | j.swappedMarks(a, was, is) | j.changedCamps(a, was, is))
	if differs&document.Grounds != 0 && j.isColourCode(was&document.Grounds, is&document.Grounds) {
		telling |= differs & document.Grounds
	}
	if !oneFormat {
		if own, theirs := j.Base.LineOf(a), j.Candidate.LineOf(b); own.Drawn || theirs.Drawn || own.Contents || theirs.Contents {
			return remarking{} // A drawing and a table of contents set their words in their own way.
		}
		if j.Base.LineOf(a).Flow.Kind == document.TextBox {
			telling &^= document.Boxed | document.Grounds // A page shows the box's own border and fill.
		}
		if telling != 0 && (hasShapeAt(j.Base, a) || hasShapeAt(j.Candidate, b)) {
			telling &^= document.Boxed | document.Grounds
		}
		if telling&document.Boxed != 0 && (j.hasBoxRound(j.Base, a) || j.hasBoxRound(j.Candidate, b)) {
			telling &^= document.Boxed
		}
		if (was^is)&document.Boxed != 0 && (j.Base.Marked(a, document.Ruled) || j.Candidate.Marked(b, document.Ruled)) {
			telling &^= document.Boxed | document.Underlined // Of a faint frame, a page may show only the line under the words.
		}
		differs = telling &^ (impliedAt(j.Base, a) | impliedAt(j.Candidate, b))
	}
	differs = withWholeColours(differs)
	return remarking{Pair: tokens(a, b), was: was & differs, is: is & differs, telling: telling&differs != 0}
}

// impliedAt gives the marking that a text file leaves to whatever renders it: that of a link, and of a table's first row.
func impliedAt(s *align.Side, at int) (marks document.Mark) {
	if !s.Doc.Traits.Typed {
		return 0
	}
	if len(linksIn(s, tokenize.Only(at))) > 0 {
		marks = document.Underlined | document.Blue.Ink()
	}
	if l := s.LineOf(at); l.InTable() && l.Cell.Row == 0 {
		marks |= document.Bold | document.Grounds
	}
	return marks
}

// hasShapeAt reports whether a Word file lays a drawing over a token's line. A page shows it as marking, and it needs a look as a drawing.
func hasShapeAt(s *align.Side, at int) bool {
	return !s.Doc.Traits.LaidOut && slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool {
		return g.Kind == document.Drawing && g.Floats && !g.Plain && g.Place.Line == s.LineOf(at).Index
	})
}

// hasBoxRound reports whether a Word file floats a plain box where the other side's page shows a token.
func (j *judge) hasBoxRound(s *align.Side, at int) bool {
	word, known := placeOnPage(s.Other, tokenize.Only(s.Across(at)))
	if !known || !s.Other.Doc.Traits.LaidOut {
		return false
	}
	l := s.Other.LineOf(s.Across(at))
	shown := document.Box{Left: word.Left, Top: l.Box.Top, Right: word.Right, Bottom: l.Box.Bottom}
	return slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool {
		middle := (word.Left + word.Right) / 2
		return g.Plain && (g.Frame == nil || g.Frame.Box.Contains(middle-g.Frame.Margin, g.Frame.Box.Top)) && j.mayFloatAt(s, &g, l.Page, shown)
	})
}

func (j *judge) reportMarking(p *align.Passage, r remarking) {
	if r.was == r.is {
		return
	}
	for _, s := range j.Sides() {
		if own := [2]document.Mark{r.was, r.is}[s.Index]; r.telling && own&^shownMarkings(s.Other) != 0 {
			j.doubtWords(s, r.On(s), fmt.Sprintf("the document gives marking a meaning, and the %s cannot show that this is %s", s.Other.Name(), strings.Join(markingNames(own), " and ")))
			return
		}
	}
	f := Finding{Pair: r.Pair, Kind: api.KindEmphasis, Note: markingNote(r.was, r.is)}
	if r.ofLabel {
		f.Note = "its bullet or number is " + f.Note
	}
	j.foundMarking(p, f, r.telling)
}

// foundMarking records a change of marking, which is cosmetic unless the document gives it a meaning.
func (j *judge) foundMarking(p *align.Passage, f Finding, telling bool) {
	if f.Class = api.Cosmetic; telling {
		f.Class, f.Rule = api.Substantive, tellingMark
	}
	j.found(p, f)
}

// markingNote says how marking has changed, as in "no longer bold, now in red".
func markingNote(was, is document.Mark) string {
	var parts []string
	differs := withWholeColours(was ^ is)
	for _, name := range markingNames(was & differs) {
		parts = append(parts, "no longer "+name)
	}
	for _, name := range markingNames(is & differs) {
		parts = append(parts, "now "+name)
	}
	return strings.Join(parts, ", ")
}

// withWholeColours takes in all of a colour that some marks are part of.
func withWholeColours(marks document.Mark) document.Mark {
	for _, colour := range []document.Mark{document.Inks, document.Grounds} {
		if marks&colour != 0 {
			marks |= colour
		}
	}
	return marks
}

func markingNames(marks document.Mark) (names []string) {
	add := func(mark document.Mark, name string) {
		if marks&mark != 0 {
			names = append(names, name)
		}
	}
	add(document.Bold, "bold")
	add(document.Italic, "italic")
	add(document.Underlined, "underlined")
	add(document.Doubled, "double-underlined")
	add(document.Boxed, "boxed")
	add(document.Inks, "in "+marks.InkName())
	add(document.Grounds, "on "+marks.GroundName())
	return names
}

// shadedRow is a table's row with empty cells that are shaded.
type shadedRow struct {
	// cells spells each by its column and hue.
	cells []string
	// apart holds, by column, the colours that the row's first word does not stand on.
	apart   map[int]document.Mark
	grounds document.Mark
}

// shadedTables is both sides' rows, by their first token.
type shadedTables struct {
	rows [2]map[int]shadedRow
	// used holds the colours of each side's empty cells.
	used [2]map[document.Mark]bool
}

func (j *judge) shadedTables() (t shadedTables) {
	for _, s := range j.Sides() {
		t.rows[s.Index], t.used[s.Index] = shadedRows(s), map[document.Mark]bool{}
		for _, row := range t.rows[s.Index] {
			for _, ground := range row.apart {
				t.used[s.Index][ground] = true
			}
		}
	}
	return t
}

// sayOtherwise reports whether a row's empty cells have gained, lost or changed a colour that both sides use for such cells.
// Shading is all that they say, as in a timetable. A colour that goes everywhere is a change of style.
func (t shadedTables) sayOtherwise(a, b int) bool {
	was, is := t.rows[0][a].apart, t.rows[1][b].apart
	changes := func(own, theirs map[int]document.Mark) bool {
		for column, ground := range own {
			if theirs[column] != ground && t.used[0][ground] && t.used[1][ground] {
				return true
			}
		}
		return false
	}
	return changes(was, is) || changes(is, was) || len(was) > 0 && len(is) > 0 && !maps.EqualFunc(was, is, func(_, _ document.Mark) bool { return true })
}

// checkPatches holds the shaded empty cells of each row on a page to those of the other side's row, which has the same first word.
func (j *judge) checkPatches() {
	base, candidate := j.Base.Doc, j.Candidate.Doc
	if j.spacingIsKnown() || len(base.Patches)+len(candidate.Patches)+len(base.Shaded)+len(candidate.Shaded) == 0 {
		return
	}
	onPages := j.bothOnPages()
	tables := j.shadedTables()
	for a := range j.Base.Tokens {
		b := j.Base.Across(a)
		if b < 0 || !j.Base.StartsLine(a) {
			continue
		}
		was, is := tables.rows[0][a], tables.rows[1][b]
		if slices.Equal(was.cells, is.cells) {
			continue
		}
		telling := (was.grounds|is.grounds)&j.meaningful(j.Base, a) != 0 || tables.sayOtherwise(a, b)
		if onPages {
			j.foundMarking(j.Base.PassageOf(a), Finding{Pair: tokens(a, b), Kind: api.KindEmphasis, Note: otherCellsShaded}, telling)
		} else if telling { // A page's columns are only inferred.
			j.doubtWords(j.Candidate, tokenize.Only(b), "other empty cells seem to be shaded in this row")
		}
	}
}

const otherCellsShaded = "other empty cells of its row are shaded"

// shadedRows lists a side's rows by their first token.
func shadedRows(s *align.Side) map[int]shadedRow {
	rows := map[int]shadedRow{}
	add := func(first, column int, ground document.Mark) {
		row := rows[first]
		row.cells, row.grounds = append(row.cells, fmt.Sprint(column, ground)), row.grounds|ground
		slices.Sort(row.cells)
		if row.apart == nil {
			row.apart = map[int]document.Mark{}
		}
		if s.Tokens[first].Marks&document.Grounds != ground && (s.LineOf(first).InTable() || s.Other.Doc.Traits.LaidOut) {
			row.apart[column] = ground
		}
		rows[first] = row
	}
	firsts, onPage := map[[2]int]int{}, map[int][]*tokenize.Line{}
	for i := range slices.Backward(s.Lines) {
		if l := &s.Lines[i]; !l.Tokens.Empty() && l.InBody() {
			firsts[[2]int{l.Cell.Table, l.Cell.Row}], onPage[l.Page] = l.Tokens.Lo, append(onPage[l.Page], l)
		}
	}
	for _, c := range s.Doc.Shaded {
		if first, known := firsts[[2]int{c.Table, c.Row}]; known && document.GroundOf(c.Shading) != 0 {
			column := int(c.Columns.Left)
			if s.Other.Doc.Traits.LaidOut {
				column = c.Before
			}
			add(first, column, document.GroundOf(c.Shading))
		}
	}
	for _, patch := range s.Doc.Patches {
		for _, l := range slices.Backward(onPage[patch.Page]) {
			if y := (l.Box.Top + l.Box.Bottom) / 2; y <= patch.Box.Top || y >= patch.Box.Bottom {
				continue
			}
			if mayBeCellOf(s, l, patch) {
				// Without rules, only its place tells its column.
				add(l.Tokens.Lo, cmp.Or(patch.Column+1, -int(patch.Box.Left/patch.Box.Width()+0.5))-1, patch.Ground)
			}
			break
		}
	}
	return rows
}

// mayBeCellOf reports whether a patch that is level with a line may be an empty cell of its row. Shading within a line is that of its spaces,
// a tall panel is the page's, and a cell's is painted again where its row goes on over the page.
func mayBeCellOf(s *align.Side, l *tokenize.Line, patch document.Patch) bool {
	const tallestRow = 6 // lines
	inLine := !l.InTable() && !l.Tabbed && l.Box.Left < patch.Box.Left && patch.Box.Right < l.Box.Right
	isPanel := !l.InTable() && patch.Box.Height() > tallestRow*l.Box.Height()
	resumes := l.Tokens.Lo > 0 && s.LineOf(l.Tokens.Lo-1).Page < l.Page && l.SharesRow(s.LineOf(l.Tokens.Lo-1))
	return !inLine && !isPanel && !resumes
}
