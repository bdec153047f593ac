package trace

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

const drawnWords = "drawn_words"

// findDrawnWords takes out the words that stand where the other side has a drawing, such as a chart or a metafile,
// if they fit into it. Whether the drawing says the same is for a person to see.
func (t *tracer) findDrawnWords() {
	rooms := t.drawingRooms()
	// Words that stand between a drawing's neighbours are surely its own. Those that only lie in a graphic may be the next one's.
	for _, inGraphics := range []bool{false, true} {
		for _, r := range rooms {
			const mostPages = 4
			first, last := t.pagesBetween(r.before, r.after)
			if last = min(last, first+mostPages); r.floats && r.before != nil {
				first = max(t.first(r.before).page, first-mostPages) // it may be anchored anywhere in that paragraph
			}
			edited := t.editedLines(r, first, last)
			for page := first; page <= last && t.steps > 0; page++ {
				t.takeDrawnWords(r, page, func(w *word) bool { return !edited[w.line] && (t.isBetween(r, w) || inGraphics && t.mayBeDrawn(r, w)) }, inGraphics)
			}
		}
	}
}

// drawingRoom is what the declared drawings between two paragraphs take up together.
type drawingRoom struct {
	before, after  *paragraph
	size           document.Size
	floats, worded bool
	// inText: one stands among the words of before, as an equation may.
	inText bool
}

const drawingSlack = 12 // points

func (t *tracer) drawingRooms() (rooms []drawingRoom) {
	for _, g := range t.declared.Graphics {
		if g.Flow.Kind.IsMargin() || g.Kind != document.Drawing || t.steps <= 0 {
			continue
		}
		r := drawingRoom{size: document.Size{Width: g.Size.Width + drawingSlack, Height: g.Size.Height + drawingSlack}, floats: g.Floats || g.Flow.Kind == document.TextBox, worded: g.Worded}
		r.before, r.after = t.neighbours(g.Place.Line+min(g.Place.Offset, 1), len(t.body))
		r.inText = g.Place.Offset > 0 && r.before != nil && r.before.lastSource >= g.Place.Line
		if n := len(rooms) - 1; n >= 0 && !r.floats && !rooms[n].floats && rooms[n].before == r.before && rooms[n].after == r.after {
			r.worded, r.inText = r.worded || rooms[n].worded, r.inText || rooms[n].inText
			r.size, rooms = document.Size{Width: max(r.size.Width, rooms[n].size.Width), Height: r.size.Height + rooms[n].size.Height}, rooms[:n]
		}
		rooms = append(rooms, r)
	}
	return rooms
}

func (t *tracer) isBetween(r drawingRoom, w *word) bool {
	comesBefore := func(a, b *word) bool { return a.isAbove(b) || a.isLevelWith(b) && a.box.Right <= b.box.Left }
	follows := r.before == nil || comesBefore(t.last(r.before), w) || r.inText && comesBefore(t.first(r.before), w)
	return !r.floats && !w.line.Flow.Kind.IsMargin() && follows && (r.after == nil || comesBefore(w, t.first(r.after)))
}

// mayBeDrawn holds for a word in a graphic. A chart may be only bars and rules, so with one it also holds for a word of a label that stands by itself.
func (t *tracer) mayBeDrawn(r drawingRoom, w *word) bool {
	const longestLabel = 60
	isLabel := w.line.Flow.Kind == document.Body && !wording.EndsSentence(w.line.Text) && (len(w.line.Text) <= longestLabel || strings.Contains(w.line.Text, "\t") || !strings.ContainsFunc(w.line.Text, unicode.IsLetter))
	return r.worded && isLabel && (r.floats || t.isBetween(r, w)) || t.liesInGraphic(w)
}

// takeDrawnWords sets aside a page's picked words if they all fit into the room, or else with inGraphics those that may be drawn all the same.
func (t *tracer) takeDrawnWords(r drawingRoom, page int32, pick func(*word) bool, inGraphics bool) {
	path, box := t.freeWords(page, pick)
	path = slices.DeleteFunc(path, t.isBulletOfPath)
	holds := func(w *word) bool {
		return box.Union(w.box) == box || t.isBetween(r, w) && box.Union(w.box).Height() <= r.size.Height
	}
	if len(path) > 0 && box.Width() <= r.size.Width && box.Height() <= r.size.Height {
		t.setAside(drawnWords, t.withSignsAmong(path, holds))
	} else if path = slices.DeleteFunc(path, func(i int32) bool { return !inGraphics || !t.mayBeDrawn(r, &t.words[i]) }); len(path) > 0 {
		t.setAside(drawnWords, path)
	}
}

// isBulletOfPath reports whether a word stands just before a paragraph that is declared with a bullet.
func (t *tracer) isBulletOfPath(i int32) bool {
	if int(i)+1 == len(t.words) {
		return false
	}
	next := &t.words[i+1]
	return next.line == t.words[i].line && next.owner != nil && next.owner.path[0] == i+1 && next.owner.line.Label != "" && notation.MayBeBullet(t.words[i].text())
}

// withSignsAmong adds to some words the lines of their drawing that have no key, such as "…".
func (t *tracer) withSignsAmong(path []int32, holds func(*word) bool) []int32 {
	lo, hi := t.onPages(t.words[path[0]].page, t.words[path[0]].page)
	for i := lo; i < hi; i++ {
		if w := &t.words[i]; w.key == "" && w.owner == nil && w.start == 0 && holds(w) && t.endsSegment(i) {
			path = append(path, int32(i))
		}
	}
	slices.Sort(path)
	return path
}

// liesInGraphic reports whether a word is within a drawing or picture on its page, or just beside one, as an axis's figures are.
func (t *tracer) liesInGraphic(w *word) bool {
	const beside = 30
	t.steps -= len(t.pages.Graphics)
	return slices.ContainsFunc(t.pages.Graphics, func(g document.Graphic) bool {
		return g.Page == int(w.page) && g.Flow.Kind == document.Body && g.Box.Grown(beside).Meets(w.box)
	})
}

// editedLines picks the lines of some pages whose free words are mostly those of a paragraph that was not found there, and so are its edited form.
// Round a drawing in the text, that is one between the same neighbours, and not a table further down that has the chart's figures.
func (t *tracer) editedLines(r drawingRoom, first, last int32) map[*document.Line]bool {
	missing := map[string]bool{}
	t.steps -= len(t.body)
	for _, p := range slices.Concat(append(t.flowsOf(document.TextBox), t.body)...) {
		isElsewhere := !r.floats && p.flow.Kind == document.Body && (r.before != nil && p.source < r.before.source || r.after != nil && p.source > r.after.source)
		if !p.found() && !isElsewhere && p.pages[0] <= last && p.pages[1] >= first {
			for key := range p.wordKeys {
				missing[key] = true
			}
		}
	}
	balance, edited := map[*document.Line]int{}, map[*document.Line]bool{}
	lo, hi := t.onPages(first, last)
	for i := lo; i < hi; i++ {
		if w := &t.words[i]; w.isFree() {
			if balance[w.line]--; missing[w.key] {
				balance[w.line] += 2
			}
			edited[w.line] = balance[w.line] >= 0
		}
	}
	return edited
}

// unprintedDrawings lists the declared words of drawings, such as a watermark's, that no page has as text, edited or not,
// where a page has a graphic that could show them.
func (t *tracer) unprintedDrawings() (lost []*paragraph) {
	free, shown := map[string][]int32{}, map[string]bool{}
	for i := range t.words {
		if w := &t.words[i]; w.isFree() && !w.line.Flow.Kind.IsMargin() {
			free[w.key] = append(free[w.key], w.page)
		} else if w.isFree() {
			shown[w.key] = true
		} else if w.owner != nil && w.owner.flow.Kind.IsMargin() {
			shown[w.owner.key] = true
		}
	}
	for _, p := range slices.Concat(append([][]*paragraph{t.body}, t.flows...)...) {
		margin := p.flow.Kind.IsMargin()
		mayBeEdited := func(key string) bool {
			return margin && shown[key] || slices.ContainsFunc(free[key], func(page int32) bool { return margin || page >= p.pages[0] && page <= p.pages[1] })
		}
		if !p.line.Drawn && !p.line.InRelief || p.found() || margin && shown[p.key] || slices.ContainsFunc(slices.Collect(p.wordKeys), mayBeEdited) {
			continue
		}
		if slices.ContainsFunc(t.pages.Graphics, func(g document.Graphic) bool { return margin || g.Page >= int(p.pages[0]) && g.Page <= int(p.pages[1]) }) {
			lost = append(lost, p)
		}
	}
	return lost
}

// readDrawnLabels takes a small picture before a paragraph for the automatic number that the page lacks there, as
// Word prints a number that has a text effect. Whether the pictures show those numbers is one thing to look at.
func (g *regrouping) readDrawnLabels() {
	const widestLabel = 100
	var labels, digests []string
	var first document.Graphic
	for _, p := range g.body {
		if !p.found() || p.labelled == 0 || int(g.first(p).at) != p.labelled || g.declared.Traits.LaidOut || g.steps <= 0 {
			continue
		}
		w := g.first(p)
		g.steps -= len(g.doc.Graphics)
		at := slices.IndexFunc(g.doc.Graphics, func(graphic document.Graphic) bool {
			drawn := word{page: int32(graphic.Page), box: graphic.Box}
			return drawn.isLevelWith(w) && graphic.Box.Height() < 2*w.height() && graphic.Box.Right < w.box.Left+1 && graphic.Box.Left > w.box.Left-widestLabel
		})
		if at < 0 || w.start > 0 || w.line.Label != "" {
			continue
		}
		if labels == nil {
			first, g.doc.Graphics = g.doc.Graphics[at], slices.Clone(g.doc.Graphics)
		}
		p.drawnLabel, labels, digests = true, append(labels, p.line.Label), append(digests, g.doc.Graphics[at].Digest)
		g.doc.Graphics = slices.Delete(g.doc.Graphics, at, at+1)
	}
	if labels != nil {
		g.fired[drawnWords] += len(labels)
		g.doc.Unverified = append(g.doc.Unverified, document.Unverified{
			Page: first.Page, Box: first.Box, Digest: fmt.Sprint(labels, digests),
			Reason: fmt.Sprintf("the pages have pictures where the other side has these numbers: %q", wording.Shorten(strings.Join(labels, " "), 120)),
		})
	}
}
