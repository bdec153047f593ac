package trackchanges

import (
	"cmp"
	"hash/maphash"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/redline"
	"chirograph/internal/seqdiff"
)

// flow is the work on a body, note, text box, header or footer.
type flow struct {
	*writer
	*redline.Flow
	credit credit
	grid
	// partners gives, for each line of the other side, the host's line that has its first kept words, or -1.
	partners []int
	// levels holds how the lines of the other side that were given a style are numbered.
	levels map[int]listed
	// lone holds the paragraphs that only the host has, and wanted those that only the other has, by their words.
	lone   map[string]int
	wanted map[string]bool
	// cursor is the last paragraph that stays, or that was added, and ahead the next that stays. Either may be nil.
	cursor, ahead *element
	// A flow that the host lacks follows the paragraph anchor, or else goes at the end of home.
	anchor, home *element
}

// gap is what each side has between two matches.
type gap struct {
	from, to     [2]redline.Point
	ours, theirs []segment
}

func (f *flow) ourLine(i int) *document.Line   { return &f.doc.Lines[f.Lines[f.host][i].Index] }
func (f *flow) theirLine(i int) *document.Line { return &f.theirs.Lines[f.Lines[f.other][i].Index] }

func (f *flow) write() {
	matches := f.withinCells(f.Matches)
	f.partners = slices.Repeat([]int{-1}, len(f.Lines[f.other]))
	for _, m := range slices.Backward(matches[:len(matches)-1]) {
		f.partners[m.From[f.other].Line] = m.From[f.host].Line
	}
	f.pairCells(matches[:len(matches)-1])
	if f.theirs.Traits.LaidOut {
		f.outlineTables(matches[:len(matches)-1])
	}

	gaps := f.gaps(matches)
	f.lone, f.wanted = map[string]int{}, map[string]bool{}
	for _, g := range gaps {
		for _, s := range middle(g.ours) {
			f.lone[wordsOf(s.atoms)] = s.first
		}
		for _, s := range middle(g.theirs) {
			f.wanted[wordsOf(s.atoms)] = true
		}
	}
	for _, g := range gaps {
		if f.ctx.Err() == nil {
			f.writeGap(g)
		}
	}
	f.shift()
}

// middle gives the whole paragraphs of a gap.
func middle(segments []segment) []segment {
	if len(segments) < 2 {
		return nil
	}
	return segments[1 : len(segments)-1]
}

func (f *flow) gaps(matches []redline.Match) (gaps []gap) {
	from := [2]redline.Point{{Line: -1}, {Line: -1}}
	for _, m := range matches {
		if m.Differs || f.isRelabelled(from, m.From) {
			g := gap{from: from, to: m.From, ours: f.segments(f.host, from[f.host], m.From[f.host]), theirs: f.segments(f.other, from[f.other], m.From[f.other])}
			if !f.bothWord {
				f.agreeOnBreaks(&g)
			}
			if f.theirs.Traits.LaidOut {
				f.seat(&g)
			}
			gaps = append(gaps, g)
		}
		from = m.To
	}
	return gaps
}

func (f *flow) isRelabelled(from, to [2]redline.Point) bool {
	for side, lines := range f.Lines {
		for i := from[side].Line + 1; i <= to[side].Line && i < len(lines); i++ {
			if lines[i].Label.Differs {
				return true
			}
		}
	}
	return false
}

// agreeOnBreaks reads the other side's line ends as the host has them, since its format cannot say which end a paragraph.
func (f *flow) agreeOnBreaks(g *gap) {
	endsLine := func(a atom) bool { return a.ends }
	labelled := func(s segment) bool { return f.Lines[f.other][s.first].Label.Text != "" }
	switch {
	case len(g.ours) > 1 && len(g.theirs) == 1:
		s := g.theirs[0]
		if i := slices.IndexFunc(s.atoms, endsLine); i >= 0 {
			g.theirs = []segment{{first: s.first, last: s.first, atoms: s.atoms[:i]}, {first: s.last, last: s.last, atoms: s.atoms[i+1:]}}
		}
	case len(g.ours) == 1 && len(g.theirs) > 1 && !slices.ContainsFunc(g.theirs[1:], labelled):
		join := atom{text: "\n", ends: true}
		if !slices.ContainsFunc(g.ours[0].atoms, endsLine) {
			if join.text = " "; !f.theirs.Traits.LaidOut || len(g.theirs) > 2 {
				return
			}
		}
		joined := g.theirs[0]
		for _, s := range g.theirs[1:] {
			joined.last, joined.atoms = s.last, slices.Concat(joined.atoms, []atom{join}, s.atoms)
		}
		g.theirs = []segment{joined}
	}
}

func (f *flow) place(side int, p redline.Point) document.Place {
	switch lines := f.Lines[side]; {
	case len(lines) == 0:
		return document.Place{Line: f.Anchor[side]}
	case p.Line < 0:
		return document.Place{Line: lines[0].Index}
	case p.Line == len(lines):
		return document.Place{Line: lines[p.Line-1].Index + 1}
	default:
		return document.Place{Line: lines[p.Line].Index, Offset: p.Offset}
	}
}

func (f *flow) writeGap(g gap) {
	f.credit = f.creditFor([2]document.Place{f.place(0, g.from[0]), f.place(1, g.from[1])}, [2]document.Place{f.place(0, g.to[0]), f.place(1, g.to[1])})
	if len(f.Lines[f.other]) == 0 {
		f.credit = f.creditByWords(g.ours)
	}
	ourTail, theirTail, ourHead, theirHead := g.ours[0], g.theirs[0], g.ours[len(g.ours)-1], g.theirs[len(g.theirs)-1]
	from, to := g.from[f.host], g.to[f.host]
	// Beside changed words, white space is the format's own, and a blank that one side seems to lack may be drawn.
	blanksCount := !f.drawsBlank(g)
	fillersCount := f.bothWord || !slices.ContainsFunc(slices.Concat(g.ours, g.theirs), func(s segment) bool { return hasWording(s.atoms) })
	replace := func(ours, theirs segment, from, to redline.Point) {
		reworded, blankDiffers := hasWording(ours.atoms) || hasWording(theirs.atoms), (wordsOf(ours.atoms) == "") != (wordsOf(theirs.atoms) == "")
		if ours.exists() && (fillersCount || reworded || blanksCount && blankDiffers) {
			f.replace(ours.atoms, theirs.atoms, from, to)
		}
	}
	switch {
	case len(g.ours) == 1 && len(g.theirs) == 1:
		replace(ourTail, theirTail, from, to)
	case len(g.ours) == 1:
		f.split(g)
	case len(g.theirs) == 1:
		f.join(g)
	default:
		replace(ourTail, theirTail, from, f.endOf(ourTail))
		f.cursor, f.ahead = cmp.Or(f.paragraphOf(ourTail), f.anchor), f.paragraphOf(ourHead)
		if f.cursor == nil && ourTail.exists() {
			f.cursor = f.anchorBefore(ourTail.first)
		}
		ours, theirs := middle(g.ours), middle(g.theirs)
		f.writeParagraphs(f.worthTracking(f.host, ours, theirs, fillersCount), f.worthTracking(f.other, theirs, ours, fillersCount))
		if ourHead.exists() {
			replace(ourHead, theirHead, f.startOf(ourHead), to)
			f.relabel(ourHead.first, theirHead.first)
		}
	}
}

// drawsBlank reports whether either side has a blank that is not typed in a gap, or on a line beside it.
func (f *flow) drawsBlank(g gap) bool {
	for side := range f.Lines {
		from, to := f.place(side, g.from[side]).Line-1, f.place(side, g.to[side]).Line+1
		if slices.ContainsFunc(f.document(side).Blanks, func(b document.Blank) bool { return from <= b.Place.Line && b.Place.Line <= to }) {
			return true
		}
	}
	return false
}

func (f *flow) startOf(s segment) redline.Point {
	return redline.Point{Line: s.first, Offset: f.Lines[f.host][s.first].Start}
}

func (f *flow) endOf(s segment) redline.Point {
	if !s.exists() {
		return redline.Point{}
	}
	return redline.Point{Line: s.last, Offset: f.Lines[f.host][s.last].End}
}

// paragraphOf gives the host's paragraph, or nil.
func (f *flow) paragraphOf(s segment) *element {
	if !s.exists() {
		return nil
	}
	return f.paragraph(f.ourLine(s.last))
}

// anchorBefore gives the last paragraph before a line that is in none.
func (f *flow) anchorBefore(line int) (p *element) {
	for ; line >= 0 && p == nil; line-- {
		p = f.paragraph(f.ourLine(line))
	}
	return p
}

// worthTracking leaves out the paragraphs that hold nothing that was compared, such as a page's number.
// A label alone counts if the facing paragraphs have it too, so that it is not added a second time.
func (f *flow) worthTracking(side int, paragraphs, facing []segment, fillersCount bool) []segment {
	labels := map[string]bool{}
	for _, s := range facing {
		if label := f.Lines[1-side][s.first].Label; label.Number != "" && !hasWording(s.atoms) {
			labels[label.Text] = true
		}
	}
	fillersCount = fillersCount || slices.ContainsFunc(paragraphs, func(s segment) bool { return hasWording(s.atoms) })
	return each.Filter(paragraphs, func(s segment) bool {
		l := &f.Lines[side][s.first]
		return hasWording(s.atoms) || fillersCount && (wordsOf(s.atoms) != "" || l.Label.Text != "" && len(l.Aside) == 0) || l.Label.Differs || labels[l.Label.Text]
	})
}

// writeParagraphs tracks whole paragraphs. One that has its like on the other side, in the same cell or
// with the same label, is rewritten in place, unless its words have moved.
func (f *flow) writeParagraphs(ours, theirs []segment) {
	type likeness struct {
		label   string
		cell    *element
		heading bool
		depth   int
		alone   int
	}
	seed := maphash.MakeSeed()
	// A paragraph that has only changed its indent counts as moved, and stays where it is.
	stays := len(ours) == 1 && len(theirs) == 1 && f.Lines[f.host][ours[0].first].Label.Text == "" && wordsOf(ours[0].atoms) == wordsOf(theirs[0].atoms)
	keys := func(side int, paragraphs []segment) []uint64 {
		return each.Map(paragraphs, func(s segment) uint64 {
			l, words := &f.Lines[side][s.first], wordsOf(s.atoms)
			key := likeness{label: l.Label.Text, cell: f.cellFor(side, s), heading: l.Heading && (f.bothWord || l.Label.Number == "")}
			if f.bothWord && l.Label.Number == "" { // a bullet does not show its level
				key.depth = f.document(side).Lines[l.Index].Depth
			}
			_, moved := f.lone[words]
			if inTable := f.isInTable(side, s); inTable && key.cell == nil || !inTable && moved && !stays && f.wanted[words] && hasWording(s.atoms) {
				key.alone = 1 + side
			}
			return maphash.Comparable(seed, key)
		})
	}
	a, b, ahead := 0, 0, f.ahead
	for _, run := range append(seqdiff.Align(keys(f.host, ours), keys(f.other, theirs)), seqdiff.Run{A: len(ours), B: len(theirs)}) {
		if f.ahead = ahead; run.Len > 0 {
			f.ahead = f.paragraphOf(ours[run.A])
		}
		f.withdraw(ours[a:run.A])
		for _, s := range theirs[b:run.B] {
			f.addParagraph(s)
		}
		for a, b = run.A, run.B; a < run.A+run.Len; a, b = a+1, b+1 {
			f.partners[theirs[b].first] = ours[a].first
			f.replace(ours[a].atoms, theirs[b].atoms, f.startOf(ours[a]), f.endOf(ours[a]))
			if p := f.paragraphOf(ours[a]); p != nil {
				f.cursor = p
			}
		}
	}
}
