package trace

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// writeParagraph writes a path's words, a line of the page at a time.
func (g *regrouping) writeParagraph(p *paragraph) {
	for start, end := range runs(len(p.path), func(start, k int) bool { return g.staysOnLine(p, start, k) }) {
		words := g.line[:0]
		for _, i := range p.path[start:end] {
			words = append(append(append(words, g.before[int(i)]...), int(i)), g.after[int(i)]...)
		}
		g.line = words
		g.writeLine(p, words, start == 0)
		for _, i := range p.path[start:end] {
			g.writeLoose(int(i))
		}
	}
}

// staysOnLine reports whether the word at k goes into the line that started at start. Besides the page's own lines, that joins
// a contents entry that wraps, and the two parts of a word that its cell is too narrow for.
func (g *regrouping) staysOnLine(p *paragraph, start, k int) bool {
	from, to := &g.words[p.path[k-1]], &g.words[p.path[k]]
	if g.declared.Traits.LaidOut && from.line.Cell.Bounds != to.line.Cell.Bounds && from.isLevelWith(to) {
		return false // a rule parts them, and the judge must see that
	}
	if from.line == to.line || from.isLevelWith(to) || p.line.Contents {
		return true
	}
	if p.hasSpaceAt(to.at) || strings.HasSuffix(from.text(), "-") || len(g.after[int(p.path[k-1])])+len(g.before[int(p.path[k])]) > 0 {
		return false
	}
	// Chinese and Japanese lines end anywhere, even within a Latin word or a number.
	unspaced := wording.IsWordRune(wording.FirstRune(to.text())) && wording.IsWordRune(wording.LastRune(from.text())) && strings.ContainsFunc(from.text(), wording.IsUnspaced)
	if (unspaced || p.line.WrapsAnywhere) && from.box.Right > p.extent.Right-2*from.line.Size {
		g.fired[brokenWord.Name]++
		return true
	}
	if from.linkAt(from.end-1) != to.linkAt(to.start) {
		g.fired[brokenWord.Name]++ // a line may end at a link's edge, as it does at a space
		return true
	}
	box := from.box
	for at := k - 1; at > start && g.words[p.path[at-1]].isLevelWith(from); at-- {
		if p.mayWrapAt(g.words[p.path[at]].at) && int(g.words[p.path[at]].at) != p.labelled {
			return false
		}
		box = box.Union(g.words[p.path[at-1]].box)
	}
	// A deep indent may leave room on the first line for only a letter or two.
	isPushedOut := start == 0 && k == 1 && from.box.Left > to.box.Left+5*from.line.Size && !wording.IsNumber(from.key)
	broken := isPushedOut || g.overfills(p, box, from.line.Size) || isTurned(from) && p.line.Cell.Table != 0
	if broken {
		g.fired[brokenWord.Name]++
	}
	return broken
}

// writeLoose writes the lines without a path that follow a word, in the flows that the reader gave them.
func (g *regrouping) writeLoose(after int) {
	for _, run := range g.loose[after] {
		g.writeLine(nil, run, false)
	}
}

// writeLine writes words as a line of a paragraph, or with nil as the reader had them.
func (g *regrouping) writeLine(p *paragraph, words []int, opens bool) {
	first := &g.words[words[0]]
	out := document.Line{Page: int(first.page), Size: first.line.Size, Box: first.box, Flow: first.line.Flow, Cell: first.line.Cell, Continues: first.line.Continues}
	if p == nil {
		out.Heading, out.Contents, out.Equation = first.line.Heading, first.line.Contents, g.equationPages[first.page] && strings.ContainsFunc(first.line.Text, wording.IsSetAsMath)
		if out.Flow.Kind == document.Note || out.Flow.Kind == document.TextBox {
			out.Flow.ID += readersIDs
		}
		if host := g.hostOf(words); host != nil {
			out.Flow = host.flow
		}
		if out.Cell.Table != 0 && !g.declared.Traits.LaidOut {
			out.Cell.Table += readersIDs
		}
	} else {
		followsReader := g.previous == words[0]-1 && first.line.Cell.Table+p.line.Cell.Table == 0 && int(first.at) > p.labelled && !g.wrapsAtGraphic(words[0])
		out.Flow, out.Heading, out.Contents, out.Align = p.flow, p.line.Heading, p.line.Contents, p.line.Align
		out.Equation, out.Traces, out.RightToLeft = p.equation, p.source+1, p.line.RightToLeft
		out.Continues = !opens && (out.Continues || !followsReader) || opens && p.line.Continues
		// Cells that were only guessed from other pages do not replace these pages' own, which the judge holds against them.
		if !g.declared.Traits.LaidOut {
			out.Cell, out.Cell.Bounds = p.line.Cell, first.line.Cell.Bounds
		}
	}
	if first.start == 0 && first.line.Label != "" {
		out.Label, out.LabelInk, out.Bullet, out.Box.Left = first.line.Label, first.line.LabelInk, first.line.Bullet, first.line.Box.Left
	}
	if opens && p.drawnLabel {
		out.Label = p.line.Label
	}
	l := &out
	if n := len(g.doc.Lines); n > 0 && g.runsOn(&g.doc.Lines[n-1], l, words[0]) {
		l = &g.doc.Lines[n-1]
	} else {
		if opens {
			words = g.takeLabel(p, words, l)
		}
		g.doc.Lines = append(g.doc.Lines, out)
		l, g.previous = &g.doc.Lines[n], -1
	}
	g.writeWords(l, words)
	if strings.TrimSpace(l.Text) == "" && l.Label == "" && len(l.Citations) == 0 {
		g.doc.Lines = g.doc.Lines[:len(g.doc.Lines)-1]
	}
}

// wrapsAtGraphic reports whether a picture beside the line before left no room there for a word.
func (g *regrouping) wrapsAtGraphic(i int) bool {
	before, w := g.words[i-1].line, &g.words[i]
	return !w.line.Continues && before.Box.Right+w.box.Width()+w.line.Size > g.pages.RoomBeside(before).Right
}

// runsOn reports whether the page has two paragraphs in one line. That is kept, since it may change what the second belongs to.
func (g *regrouping) runsOn(last, next *document.Line, first int) bool {
	return first > 0 && g.previous == first-1 && g.words[first].line == g.words[first-1].line && last.Flow == next.Flow && last.Cell == next.Cell && !next.Flow.Kind.IsMargin()
}

// takeLabel makes a line's first words its label, if they spell the automatic one.
func (g *regrouping) takeLabel(p *paragraph, words []int, l *document.Line) []int {
	var text strings.Builder
	for k, i := range words {
		if g.words[i].owner != p || int(g.words[i].at) >= p.labelled || p.key[0] == markerStart {
			break
		}
		w, label := &g.words[i], wording.WithoutSpaces(p.line.Label)
		text.WriteString(wording.WithoutSpaces(w.text()))
		shown := text.String()
		// With no space declared after it, a label runs into the first word: "Annex A—Fees".
		rest, runsOn := strings.CutPrefix(shown, label)
		runsOn = runsOn && unicode.IsLetter(wording.FirstRune(rest)) && !wording.IsWordRune(wording.LastRune(label)) && strings.HasSuffix(w.line.Text[:w.end], rest)
		if !runsOn && !strings.EqualFold(shown, label) {
			continue
		}
		for _, taken := range words[:k+1] {
			g.places[taken] = document.Place{Line: len(g.doc.Lines)}
		}
		if l.Label = p.line.Label; runsOn {
			w.start = w.end - int32(len(rest))
			return words[k:]
		}
		return words[k+1:]
	}
	return words
}

// writeWords appends words to a line with their spans and anchors. A note's marker becomes a citation.
func (g *regrouping) writeWords(l *document.Line, words []int) {
	if g.isWholeLine(l, words) {
		source := g.words[words[0]].line
		box := source.Box
		if l.Label != "" { // which the reader may have given a line of its own
			box.Left = min(box.Left, l.Box.Left)
		}
		l.Text, l.Spans, l.Anchors, l.Box, g.previous = source.Text, slices.Clip(source.Spans), slices.Clip(source.Anchors), box, words[len(words)-1]
		for _, i := range words {
			g.places[i] = document.Place{Line: len(g.doc.Lines) - 1, Offset: int(g.words[i].start)}
		}
		return
	}
	text := append(make([]byte, 0, 256), l.Text...)
	l.Anchors = slices.Grow(l.Anchors, len(words))
	for _, i := range words {
		w := &g.words[i]
		g.places[i] = document.Place{Line: len(g.doc.Lines) - 1, Offset: len(text)}
		if w.page == int32(l.Page) {
			l.Box = l.Box.Union(w.box)
		}
		switch note, cites := g.citedBy(w); {
		case l.Flow.Kind == document.Note && (w == g.heads[l.Flow.ID] || w.owner == nil && (w.isReadersHead() || w.key == "↩" || w.key == "↑")):
		case cites:
			if g.standsInSpace(i) {
				text = append(text, ' ')
			}
			l.Citations = append(l.Citations, document.Citation{Offset: len(text), Note: note, Marker: markerOf(w)})
		case w.marker != nil:
			l.Spans = append(l.Spans, document.Span{Start: len(text), End: len(text) + len(w.marker.Marker), Marks: document.Raised})
			l.Anchors = append(l.Anchors, document.Anchor{Start: int32(len(text)), End: int32(len(text) + len(w.marker.Marker)), Origin: document.Origin{Page: w.page, Box: w.box}})
			text = append(text, w.marker.Marker...)
		default:
			if len(text) > 0 {
				text = append(text, g.spaceBefore(i)...)
			}
			head, page := w.splitOffPageNumber()
			if text = g.copyWord(l, text, &head); page.start < page.end {
				text = g.copyWord(l, append(text, '\t'), &page)
			}
		}
		g.previous = i
	}
	l.Text = string(text)
}

// standsInSpace reports whether a note's marker has the only space between two words before it, as in "spot ²or".
func (g *regrouping) standsInSpace(i int) bool {
	w := &g.words[i]
	return w.start < w.end && w.line.Text[w.start] == ' ' && int(w.end) < len(w.line.Text) && wording.IsWordRune(wording.FirstRune(w.line.Text[w.end:]))
}

// splitOffPageNumber parts a contents entry's last word from a page number that it runs into.
func (w *word) splitOffPageNumber() (head, page word) {
	head, page = *w, *w
	page.start = page.end
	if p := w.owner; p != nil && p.line.Contents && p.key[len(p.key)-1] == anyNumber {
		if lost := notation.LostPageNumber(w.line.Text[w.start:w.end]); lost > 0 {
			head.end, page.start = w.start+int32(lost), w.start+int32(lost)
		} else if title := p.key[w.at : len(p.key)-1]; title != "" && len(w.key) > len(title) && strings.HasSuffix(w.text(), w.key[len(title):]) {
			head.end -= int32(len(w.key) - len(title))
			page.start = head.end
		}
	}
	return head, page
}

// isWholeLine reports the common case, in which a line stays just as the reader had it.
func (g *regrouping) isWholeLine(l *document.Line, words []int) bool {
	if l.Text != "" || len(l.Citations) > 0 || len(words) == 0 {
		return false
	}
	first, last := &g.words[words[0]], &g.words[words[len(words)-1]]
	if first.start != 0 || first.line != last.line || int(last.end) != len(last.line.Text) || words[len(words)-1]-words[0] != len(words)-1 || l.Flow.Kind != document.Body || l.Contents {
		return false
	}
	return !slices.ContainsFunc(words, func(i int) bool {
		w := &g.words[i]
		return w.marker != nil || w.undecided || i > words[0] && (changesScript(&g.words[i-1], w) || g.words[i-1].isAbove(w)) || w.owner != nil && len(w.owner.citations)+len(w.owner.spaced) > 0
	})
}

// citedBy gives the note that a word is the marker of: the one declared at its place, if that shows the same marker, or the reader's.
func (g *regrouping) citedBy(w *word) (note int, cites bool) {
	if w.owner == nil {
		if w.marker != nil {
			note, cites = g.readersNotes[w.marker.Note]
		}
		return note, cites
	}
	for _, c := range w.owner.citations {
		if c.at != w.at {
			continue
		}
		// A stop has no key, and must not go with the marker.
		if head := g.heads[c.note]; head != nil && markerOf(head) == markerOf(w) && !strings.ContainsAny(w.text(), "._-") {
			return c.note, true
		}
		if w.marker != nil {
			note, cites = g.readersNotes[w.marker.Note]
		}
	}
	return note, cites
}

// spaceBefore is the white space that the page has before a word or, where the page leaves that open, the declared paragraph.
func (g *regrouping) spaceBefore(i int) string {
	w := &g.words[i]
	text := w.line.Text[w.start:w.end]
	own := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	if g.previous < 0 || w.owner == nil || g.words[g.previous].owner != w.owner {
		if g.previous == i-1 && g.words[i-1].line == w.line {
			return own
		}
		return " "
	}
	declared := ""
	if w.owner.hasSpaceAt(w.at) || w.owner.key[0] == anyHeading && own != "" {
		declared = " "
	}
	switch before := &g.words[g.previous]; {
	case w.owner.line.Contents && w.owner.key[w.at] == anyNumber:
		return "\t"
	case before.line == w.line && w.owner.line.Cell.Table != 0 && before.isAbove(w) && declared == "" && g.overfills(w.owner, before.box, w.line.Size):
		g.fired[brokenWord.Name]++ // the reader made one line of its two parts, beside cells that are set between them
	case g.previous == i-1 && before.line == w.line && !w.undecided && !w.owner.isSpacedAt(w.at) && (declared != "" || !changesScript(before, w)):
		return own
	case g.previous == i-1 && before.line == w.line:
		if declared != own {
			g.fired[undecidedGap.Name]++
		}
	case g.declared.Traits.LaidOut && before.isLevelWith(w) && w.box.Left-before.box.Right > 2*w.line.Size:
		return "\t" // the judge must see that they stand apart
	case before.isLevelWith(w) && !isTurned(before) && w.box.Left-before.box.Right > 0.15*w.line.Size:
		return " "
	}
	return declared
}

// changesScript reports whether Hangul meets other letters or digits. Word sets a gap there, which justifying may widen to a space.
func changesScript(a, b *word) bool {
	from, to := wording.LastRune(a.key), wording.FirstRune(b.key)
	return max(from, to) >= utf8.RuneSelf && b.box.Left-a.box.Right < b.line.Size && unicode.Is(unicode.Hangul, from) != unicode.Is(unicode.Hangul, to)
}

// copyWord appends a word without the space before it. Where it stands for a field, it gets that field's mark.
func (g *regrouping) copyWord(l *document.Line, text []byte, w *word) []byte {
	end := int(w.end)
	start := end - len(strings.TrimLeft(w.line.Text[w.start:end], " \t"))
	shift, done := len(text)-start, start
	field, from, to := w.field(start)
	addSpan := func(sp document.Span) {
		for _, bounds := range [][2]int{{sp.Start, min(sp.End, from)}, {max(sp.Start, from), min(sp.End, to)}, {max(sp.Start, to), sp.End}} {
			part := document.Span{Start: bounds[0] + shift, End: bounds[1] + shift, Marks: sp.Marks, Link: sp.Link}
			if bounds[0] >= from && bounds[1] <= to {
				part.Marks |= field
			}
			if part.Start < part.End && (part.Marks != 0 || part.Link != "") {
				l.Spans = appendSpan(l.Spans, part, text)
			}
		}
	}
	for _, sp := range w.line.Spans {
		if w.owner != nil && w.owner.flow.Kind.IsMargin() {
			sp.Marks &^= document.PageNumber // the reader may have taken the 6 of a date for that of page 6
		}
		if sp.Start, sp.End = max(sp.Start, start), min(sp.End, end); sp.Start < sp.End {
			addSpan(document.Span{Start: done, End: sp.Start})
			addSpan(sp)
			done = sp.End
		}
	}
	addSpan(document.Span{Start: done, End: end})
	copied := len(l.Anchors)
	l.Anchors = w.line.AppendOrigins(l.Anchors, start, end)
	for i := range l.Anchors[copied:] {
		a := &l.Anchors[copied+i]
		a.Start, a.End = a.Start+int32(shift), a.End+int32(shift)
	}
	return append(text, w.line.Text[start:end]...)
}

// appendSpan lets a span run on over the space between two words.
func appendSpan(spans []document.Span, next document.Span, text []byte) []document.Span {
	if n := len(spans); n > 0 && spans[n-1].Marks == next.Marks && spans[n-1].Link == next.Link && next.Start <= len(text) && len(bytes.TrimSpace(text[min(spans[n-1].End, next.Start):next.Start])) == 0 {
		return append(spans[:n-1:n-1], document.Span{Start: spans[n-1].Start, End: next.End, Marks: next.Marks, Link: next.Link})
	}
	return append(spans, next)
}

// field says which field of a header or footer a word's text stands for, from one offset of its line to another.
func (w *word) field(start int) (mark document.Mark, from, to int) {
	switch p := w.owner; {
	case p == nil || !p.flow.Kind.IsMargin():
	case p.key[0] == anyHeading:
		return document.Running, start, int(w.end)
	case p.key[w.at] == anyNumber && (wording.IsNumber(w.key) || strings.Trim(w.key, "ivxl") == "") || strings.HasPrefix(p.key[w.at:], "\x01/\x01"):
		return document.PageNumber, start, int(w.end)
	case strings.IndexByte(p.key[w.at:min(len(p.key), int(w.at)+len(w.key))], anyNumber) >= 0:
		// The number is the part of a word such as "A-7" or "p.7" that the declared text lacks.
		next, _ := p.advance(int(w.at), w)
		at := strings.IndexByte(p.key[w.at:next], anyNumber)
		if number := w.key[max(0, at):max(0, at, len(w.key)-(next-int(w.at)-at-1))]; at >= 0 && wording.IsNumber(number) {
			if found := strings.LastIndex(w.line.Text[start:w.end], number); found >= 0 {
				return document.PageNumber, start + found, start + found + len(number)
			}
		}
	}
	return 0, start, start
}
