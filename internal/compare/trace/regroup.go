package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// regrouping builds the document anew from the words of the old.
type regrouping struct {
	*tracer
	doc document.Document
	// before and after hold the words without a path that go with one that has: by that word, in the reader's order.
	// Those after -1 come before all.
	before, after map[int][]int
	// loose holds the runs of words without a path that are lines of their own, by the body's word that they follow.
	loose map[int][][]int
	// heads holds the marker that each note starts with on the page, and readersNotes the flow that each of the reader's notes became.
	heads        map[int]*word
	readersNotes map[int]int
	// places holds where each word went, and previous the last word that was written.
	places   []document.Place
	previous int
	// equationPages are those that may show an equation which has no path.
	equationPages map[int32]bool
	// line is room for the words of the next.
	line []int
}

// readersIDs is added to the ids of the reader's own tables, notes and boxes, to keep them apart from the declared ones.
const readersIDs = 1 << 24

// regroup writes the body in the declared order, then the other flows. Words without a path follow the word that the reader had before them.
func (t *tracer) regroup() *document.Document {
	g := &regrouping{
		tracer: t, doc: *t.pages, before: map[int][]int{}, after: map[int][]int{}, loose: map[int][][]int{},
		heads: map[int]*word{}, readersNotes: map[int]int{}, places: make([]document.Place, len(t.words)), previous: -1,
	}
	g.doc.Lines, g.doc.AsideLines = make([]document.Line, 0, len(t.pages.Lines)), nil
	g.doc.SetAside = each.Filter(t.pages.SetAside, func(a document.SetAside) bool { return !isOpenToDoubt(a.Rule) })
	g.doc.Unverified = slices.Clone(t.pages.Unverified)
	g.equationPages = t.pagesOfLostEquations()
	g.readHeads()
	g.readDrawnLabels()
	g.sortLeftovers()

	// A note or a text box goes where it is declared, and a page's margins where the body comes to that page.
	flows, page := slices.Clone(t.flows), int32(0)
	writeFlowsBefore := func(source int) {
		for ; len(flows) > 0 && flows[0][0].source < source; flows = flows[1:] {
			for _, p := range flows[0] {
				g.writeParagraph(p)
			}
		}
	}
	writeMarginsUpTo := func(last int32) {
		for ; page < last; page++ {
			for _, p := range t.margins[page+1] {
				g.writeParagraph(p)
			}
		}
	}
	g.writeLoose(-1)
	for _, p := range t.body {
		if writeFlowsBefore(p.source); p.found() {
			writeMarginsUpTo(t.first(p).page)
			g.writeParagraph(p)
		}
	}
	writeFlowsBefore(math.MaxInt)
	writeMarginsUpTo(t.pageCount())
	g.movePlaces()
	return &g.doc
}

func (t *tracer) pagesOfLostEquations() map[int32]bool {
	pages := map[int32]bool{}
	for _, p := range t.body {
		for page := p.pages[0]; page <= p.pages[1] && p.equation && !p.found(); page++ {
			pages[page] = true
		}
	}
	return pages
}

// readHeads finds the marker that each traced note shows, and which of the reader's notes are left as it found them.
// A marker that is neither the declared one nor the one at the note's citation stays among the words, as an edit.
func (g *regrouping) readHeads() {
	cited := map[int]string{}
	for _, p := range g.body {
		for _, c := range p.citations {
			if p.found() {
				cited[c.note] = markerOf(g.wordAt(p, c.at))
			}
		}
	}
	for _, flow := range g.flowsOf(document.Note) {
		p := flow[0]
		if p.key[0] != markerStart || len(p.path) < 2 {
			continue
		}
		head, end := g.first(p), strings.IndexByte(p.key, markerEnd)
		if int(g.words[p.path[1]].at) == end+1 && (markerOf(head) == p.key[1:end] || markerOf(head) == cited[p.flow.ID]) {
			if g.heads[p.flow.ID] = head; head.marker != nil {
				g.readersNotes[head.marker.Note] = p.flow.ID
			}
		}
	}
	for i := range g.words {
		if w := &g.words[i]; w.owner == nil && w.isReadersHead() {
			g.readersNotes[w.marker.Note] = readersIDs + w.marker.Note
		}
	}
}

func markerOf(w *word) string { return strings.Trim(w.key, "[](),") }

func (w *word) isReadersHead() bool {
	return w.marker != nil && w.line.Flow.Kind == document.Note && w.line.Flow.ID == w.marker.Note
}

// sortLeftovers decides where each run of words without a path goes, and lists what is set aside.
func (g *regrouping) sortLeftovers() {
	lastInBody := -1
	for start, end := range runs(len(g.words), func(i, k int) bool { return g.words[k].line == g.words[i].line && g.words[k].owner == g.words[i].owner }) {
		w := &g.words[start]
		if w.owner != nil && w.owner.aside == "" {
			if w.owner.flow.Kind == document.Body {
				lastInBody = end - 1
			}
			continue
		}
		run := make([]int, end-start)
		for k := range run {
			run[k] = start + k
		}
		placed := func(i int) bool {
			return i >= 0 && i < len(g.words) && g.words[i].line == w.line && g.words[i].owner != nil && g.words[i].owner.aside == ""
		}
		switch left, right := g.wordsBeside(run); {
		case w.owner != nil || w.aside != "":
			g.listAside(run)
		case w.tight && placed(start-1):
			g.after[start-1] = run
		case placed(end) && (g.words[end].tight || len(run) <= 2 && int(g.words[end].owner.path[0]) == end):
			g.before[end] = run // such as a bullet, or a new number
		case placed(start-1) && !g.words[start-1].owner.flow.Kind.IsMargin() && !liesPastFrame(w, g.words[start-1].owner):
			g.after[start-1] = run
		case left >= 0:
			g.after[left] = append(g.after[left], run...)
		case right >= 0:
			g.before[right] = append(g.before[right], run...)
		case g.hostOf(run) != nil:
			g.loose[start-1] = append(g.loose[start-1], run)
		default:
			after := g.endOfCellBeside(lastInBody, w)
			g.loose[after] = append(g.loose[after], run)
		}
	}
}

// endOfCellBeside gives the last word of the cell that holds the word at last, if w stands to the right of it. That cell may go on over the page.
func (g *regrouping) endOfCellBeside(last int, w *word) int {
	if last < 0 || !inOtherColumn(g.words[last].line.Cell, w.line.Cell) || w.box.Left < g.words[last].box.Right {
		return last
	}
	own := g.words[last].owner
	for _, p := range g.body[own.index:] {
		if p.line.Cell != own.line.Cell || p.line.Cell.Table == 0 {
			break
		}
		if p.found() {
			last = int(p.path[len(p.path)-1])
		}
	}
	return last
}

// liesPastFrame reports whether a word stands to the right of the text box that holds a paragraph.
func liesPastFrame(w *word, p *paragraph) bool {
	frame := p.line.Frame
	return frame != nil && frame.Box.Width() > 0 && w.box.Left > frame.Margin+frame.Box.Right
}

// wordsBeside gives the nearest placed words, outside any table, on either side of a blank that the reader gave a line or a cell of its own. Either may be -1.
func (g *regrouping) wordsBeside(run []int) (left, right int) {
	blank := &g.words[run[0]]
	if left, right = -1, -1; len(run) > 1 || blank.key != "" {
		return left, right
	}
	const reach = 200
	for i := max(0, run[0]-reach); i < min(len(g.words), run[0]+reach); i++ {
		switch w := &g.words[i]; {
		case w.owner == nil || w.owner.aside != "" || w.owner.line.Cell.Table != 0 || w.line.Flow != blank.line.Flow || !w.isLevelWith(blank) || liesPastFrame(blank, w.owner):
		case w.box.Left < blank.box.Left && (left < 0 || w.box.Left > g.words[left].box.Left):
			left = i
		case w.box.Left > blank.box.Left && (right < 0 || w.box.Left < g.words[right].box.Left):
			right = i
		}
	}
	return left, right
}

// hostOf gives the paragraph before a line that has no key to be found by, such as "…" or a blank, if it lies
// between two of one text box or note, or the reader too has it in one with that paragraph.
func (g *regrouping) hostOf(run []int) *paragraph {
	at := run[0]
	if len(run) > 1 || at == 0 || g.words[at].key != "" {
		return nil
	}
	before := g.words[at-1].owner
	if before == nil || before.flow.Kind != document.TextBox && before.flow.Kind != document.Note {
		return nil
	}
	isBetween := at+1 < len(g.words) && g.words[at+1].owner != nil && g.words[at+1].owner.flow == before.flow
	if own := g.words[at].line.Flow; isBetween || own.Kind == before.flow.Kind && own == g.words[at-1].line.Flow {
		return before
	}
	return nil
}

func (g *regrouping) listAside(run []int) {
	first := &g.words[run[0]]
	rule, text := first.aside, strings.TrimSpace(first.line.Text[first.start:g.words[run[len(run)-1]].end])
	if first.owner != nil {
		rule = first.owner.aside
	}
	if rule != drawnWords {
		g.doc.SetAside = append(g.doc.SetAside, document.SetAside{Rule: rule, Text: text})
	} else if int(first.owner.path[0]) == run[0] {
		texts, box := make([]string, 0, len(first.owner.path)), first.box
		for _, i := range first.owner.path {
			texts, box = append(texts, g.words[i].text()), box.Union(g.words[i].box)
		}
		text = strings.Join(texts, " ")
		g.doc.Unverified = append(g.doc.Unverified, document.Unverified{
			Page: int(first.page), Box: box, Digest: text,
			Reason: fmt.Sprintf("the page has words where the other side has a drawing: %q", wording.Shorten(text, 120)),
		})
	}
}

// movePlaces keeps graphics, blanks and unverified things beside the words that they stood beside.
func (g *regrouping) movePlaces() {
	firstWords := map[*document.Line]int{}
	for i := range slices.Backward(g.words) {
		if i == 0 || g.words[i-1].line != g.words[i].line {
			firstWords[g.words[i].line] = i
		}
	}
	moved := func(old document.Place, kind document.FlowKind) document.Place {
		if old.Line >= len(g.pages.Lines) {
			return document.Place{Line: len(g.doc.Lines)}
		}
		l := &g.pages.Lines[old.Line]
		for i := firstWords[l]; i < len(g.words); i++ {
			w, place := &g.words[i], g.places[i]
			if w.owner != nil && w.owner.aside != "" || w.owner == nil && w.aside != "" || place.Line >= len(g.doc.Lines) || g.doc.Lines[place.Line].Flow.Kind != kind && kind == document.Body {
				continue
			}
			if w.line != l {
				return place
			}
			if old.Offset <= int(w.end) || i+1 == len(g.words) || g.words[i+1].line != l {
				place.Offset = min(place.Offset+max(0, old.Offset-int(w.start)), len(g.doc.Lines[place.Line].Text))
				return place
			}
		}
		return document.Place{Line: len(g.doc.Lines)}
	}
	g.doc.Graphics = each.Map(g.doc.Graphics, func(graphic document.Graphic) document.Graphic {
		graphic.Place = moved(graphic.Place, graphic.Flow.Kind)
		return graphic
	})
	g.doc.Blanks = each.Map(g.doc.Blanks, func(blank document.Blank) document.Blank {
		blank.Place = moved(blank.Place, document.Body)
		return blank
	})
	for i, u := range g.doc.Unverified {
		if u.Place != nil {
			g.doc.Unverified[i].Place = new(moved(*u.Place, document.Body))
		}
	}
}
