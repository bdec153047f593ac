package trackchanges

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// markOf gives the change of ours to a paragraph's mark, or nil.
func markOf(p *element) *element {
	for e := range p.child("pPr").child("rPr").children {
		if e.revision != nil {
			return e
		}
	}
	return nil
}

// trackMark tracks a paragraph's mark. One that ends a section stays, since the page set-up would go with it.
func (w *writer) trackMark(p *element, kind string, r *revision) {
	w.edited = append(w.edited, p)
	if p.child("pPr").child("sectPr") == nil && p.child("pPr").child("rPr").child(sameWay[kind]...) == nil {
		p.need("pPr").need("rPr").place(tracked(kind, r))
	}
}

// shape is a copy of a paragraph's properties, without those of its mark and its section.
func shape(properties *element) *element {
	return cmp.Or(properties.clone(), create("pPr")).drop("rPr", "sectPr", "pPrChange")
}

// shapeFor gives a paragraph's properties as they are once the changes of a kind have come about and the others have not.
func shapeFor(p *element, kind string) *element {
	if change := p.child("pPr").child("pPrChange"); change != nil && kind == "del" {
		return shape(change.child("pPr"))
	}
	return shape(p.child("pPr"))
}

// reshape gives a paragraph other properties on the side that has the text of a kind of change: "ins" for the candidate.
func reshape(p *element, kind string, wanted *element, r *revision) {
	if wanted = shape(wanted); wanted.content() == shapeFor(p, kind).content() {
		return
	}
	old, now := wanted, shapeFor(p, "ins")
	if kind == "ins" {
		old, now = shapeFor(p, "del"), wanted
	}
	now.add(p.child("pPr").child("rPr"), p.child("pPr").child("sectPr"), tracked("pPrChange", r, old))
	p.set(now)
}

func (f *flow) revision() *revision { return &revision{author: f.credit.ofGap()} }

// withdraw tracks whole paragraphs as the host's alone, with the rows that hold nothing else and the empty lines among them.
func (f *flow) withdraw(paragraphs []segment) {
	var last *element
	for _, s := range paragraphs {
		all := f.paragraphs(f.ourLine(s.first))
		if len(all) == 0 {
			continue
		}
		words := f.newPassage(f.own, s.atoms)
		if _, ok := f.trackAtoms(s.atoms, words); !ok {
			f.cursor = all[len(all)-1]
			continue
		}
		r := &revision{author: f.authorOf(f.host, s)}
		if f.withdrawRow(s.first, r) {
			continue
		}
		for _, p := range all {
			f.withdrawParagraph(p, r)
		}
		f.cursor = all[len(all)-1]
		words.holdsAll(f.cursor)
		if last != nil && isSpacer(last.next) && last.next.next == all[0] {
			f.trackMark(last.next, f.own, r)
		}
		// Of the empty lines before and after it, one is enough.
		if last = f.cursor; isSpacer(last.next) && isSpacer(all[0].previous) {
			f.trackMark(last.next, f.own, r)
			f.cursor = last.next
		}
	}
}

func (f *flow) authorOf(side int, s segment) author {
	if len(s.atoms) == 0 {
		return f.credit.ofGap()
	}
	return f.credit.of(side, s.atoms[len(s.atoms)-1])
}

// isSpacer reports whether e is an empty paragraph. It may be nil.
func isSpacer(e *element) bool {
	if !e.is("p") || e.child("pPr").child("sectPr", "numPr") != nil {
		return false
	}
	for run := range e.all("r") {
		for child := range run.children {
			if !child.is("rPr", "lastRenderedPageBreak") && (!child.is("t") || textOf(child) != "") {
				return false
			}
		}
	}
	return true
}

// withdrawParagraph tracks a paragraph's mark and all its text and fields. Pictures and comments pass to the next paragraph.
func (w *writer) withdrawParagraph(p *element, r *revision) {
	_, loose := fieldsOf(p)
	for _, run := range slices.Collect(p.all("r")) {
		if added := pending(run, w.added); added != nil && added.revision != nil {
			continue
		}
		if !loose[run] && !slices.ContainsFunc(slices.Collect(run.children), func(e *element) bool {
			return !isText(e) && !e.is("rPr", "fldChar", "instrText", "footnoteRef", "endnoteRef")
		}) {
			trackRun(run, w.own, r)
		}
	}
	w.trackMark(p, w.own, r)
}

// content makes the tracked label and runs of a paragraph of the other side.
func (f *flow) content(s segment, look style, words *passage) []*element {
	var label []atom
	if l := &f.Lines[f.other][s.first]; look.label != "" {
		label = []atom{{text: look.label, index: l.Index, end: l.Start, marks: sample{line: f.theirLine(s.first), offset: 0}.span().Marks &^ document.Underlined}}
	}
	return append(f.newRuns(label, look.samples, "", nil), f.newRuns(s.atoms, look.samples, "", words)...)
}

// newParagraph makes a tracked paragraph of the other side's.
func (f *flow) newParagraph(s segment) (*element, style) {
	look, words := f.styleFor(s.first, wordsOf(s.atoms)), f.newPassage(f.added, s.atoms)
	p := create("p", look.properties)
	p.add(f.content(s, look, words)...)
	f.trackMark(p, f.added, &revision{author: f.authorOf(f.other, s)})
	words.holdsAll(p)
	return p, look
}

// addParagraph adds one of the other side's after the cursor.
func (f *flow) addParagraph(s segment) {
	if f.passContents(s); f.addToTable(s) {
		return
	}
	p, look := f.newParagraph(s)
	spaced := look.model != nil && (isSpacer(look.model.next) || isSpacer(look.model.previous))
	f.addBlock(p)
	keepReadable(p, look.model.within("tc"), p.within("tc"))
	f.cursor = p
	// Where empty lines part the paragraphs, a new one gets its own.
	if !spaced || !isSpacer(p.next) || isSpacer(p.previous) {
		return
	}
	spacer := create("p", shape(p.next.child("pPr")))
	f.trackMark(spacer, f.added, &revision{author: f.authorOf(f.other, s)})
	p.putBefore(spacer)
}

// addBlock puts a paragraph or table between the cursor and the paragraph ahead, outside any table or control that holds only one of them.
func (f *flow) addBlock(block *element) {
	outermost := func(e, other *element) *element {
		top := e
		for ; e.parent.is("tc", "tr", "tbl", "sdt", "sdtContent", "customXml") && !e.parent.holds(other); e = e.parent {
			if e.parent.is("tbl", "sdt", "customXml") && !e.parent.parent.is("tbl", "tr") {
				top = e.parent
			}
		}
		return top
	}
	switch {
	case f.cursor != nil:
		outermost(f.cursor, f.ahead).putAfter(block)
	case f.ahead != nil:
		outermost(f.ahead, nil).putBefore(block)
	default:
		home := cmp.Or(f.home, f.body())
		home.open().link(block, home.child("sectPr"))
	}
	unbind(block)
}

// split tracks a gap in which only the other side ends a paragraph. The file's own mark ends the last part.
func (f *flow) split(g gap) {
	ours, head := g.ours[0], g.theirs[len(g.theirs)-1]
	start, end := edge{Point: g.from[f.host]}, edge{Point: g.to[f.host]}
	at := f.rewrite(ours.atoms, g.theirs[0].atoms, start, end)
	if at.parent == nil {
		return
	}
	// A paragraph cannot end within a link or control.
	for !at.parent.is("p") {
		at = spot{at.parent.parent, at.parent.next}
	}
	second := at.parent
	first := create("p", shapeFor(second, f.added))
	for e := range second.children {
		if e == at.before {
			break
		}
		if !e.is("pPr") {
			first.add(e)
		}
	}
	second.putBefore(first)
	f.trackMark(first, f.added, f.revision())
	f.cursor, f.ahead = first, second
	for _, s := range middle(g.theirs) {
		p, _ := f.newParagraph(s)
		second.putBefore(p)
	}
	look := f.styleFor(head.first, "")
	reshape(second, f.added, look.properties, f.revision())
	look.samples = append([]sample{f.sample(end, false)}, look.samples...)
	for _, e := range f.content(head, look, nil) {
		at.put(e)
	}
}

// join tracks a gap in which only the host ends a paragraph. Two cells cannot be joined, so there only the words change.
func (f *flow) join(g gap) {
	tail, head := g.ours[0], g.ours[len(g.ours)-1]
	first, last := f.paragraphOf(tail), f.paragraphOf(head)
	joins := first != nil && last != nil && first.parent == last.parent
	if theirs := g.theirs[0].atoms; joins || hasWording(tail.atoms) || hasWording(theirs) {
		f.replace(tail.atoms, theirs, g.from[f.host], f.endOf(tail))
	}
	f.withdraw(middle(g.ours))
	if l := &f.Lines[f.host][head.first]; joins && l.Start > 0 {
		head.atoms = slices.Insert(head.atoms, 0, atom{text: l.Label.Text, index: l.Index, end: l.Start})
	}
	f.replace(head.atoms, nil, redline.Point{Line: head.first}, g.to[f.host])
	if !joins {
		return
	}
	for p := first; p != nil && p != last; p = p.next {
		if p == first || isSpacer(p) {
			f.trackMark(p, f.own, f.revision())
		}
	}
	// The joined paragraph ends with the last mark, and is to look as the first did.
	reshape(last, f.added, shapeFor(first, f.added), f.revision())
}

// relabel tracks another number or bullet on a paragraph that both sides have. Word renumbers its own lists.
func (f *flow) relabel(ourLine, theirLine int) {
	ours, theirs, own := &f.Lines[f.host][ourLine], &f.Lines[f.other][theirLine], f.ourLine(ourLine)
	p := f.paragraph(own)
	if !f.bothWord && !ours.Label.Differs && !theirs.Label.Differs || ours.Label.Text == theirs.Label.Text || !theirs.Starts || p == nil {
		return
	}
	// A new number is no edit, so only a revision of that very label says that it was tracked.
	f.credit.silent = true
	at := func(offset int) redline.Point { return redline.Point{Line: ourLine, Offset: offset} }
	label := func(text string, start int) []atom {
		if text == "" {
			return nil
		}
		return []atom{{text: text, index: theirs.Index, end: theirs.Start, marks: sample{line: own, offset: start}.span().Marks}}
	}
	if start, end := typedLabel(own, ours); end > 0 {
		if theirs.Label.Text == "" {
			end = ours.Start
		}
		f.replace([]atom{{text: own.Text[start:end], index: ours.Index, start: start, end: end}}, label(theirs.Label.Text, start), at(start), at(end))
		return
	}
	look := f.styleFor(theirLine, "")
	if own.Label != "" && ours.Label.Number != "" && theirs.Label.Number != "" && ours.Label.Depth == theirs.Label.Depth {
		return
	}
	if own.Label != "" && look.label != "" && theirs.Label.Changed {
		// The item stays as it is set, and its new sign is typed.
		look.properties, look.label = unnumbered(shapeFor(p, f.added), own), theirs.Label.Text+"\t"
	}
	if own.Label != "" || look.automatic {
		reshape(p, f.added, look.properties, f.revision())
		f.edited = append(f.edited, p)
	}
	f.replace(nil, label(look.label, 0), at(0), at(0))
}

// settleLastMarks finishes the edited paragraphs. The last mark of a cell, note or body can never go, so
// where it is tracked, the mark before the tracked paragraphs goes in its place.
func (w *writer) settleLastMarks() {
	done := map[*element]bool{}
	for _, p := range w.edited {
		if done[p] || p.parent == nil {
			continue
		}
		done[p] = true
		trackEmptiedFields(p, w.own)
		mark := markOf(p)
		if mark == nil || neighbour(p, true) != nil || p.parent.is("sdtContent", "customXml") || goesWhole(p) {
			continue
		}
		kind, r, lacking := mark.name, mark.revision, map[string]string{"ins": "del", "del": "ins"}[mark.name]
		mark.remove()
		first := p
		for neighbour(first, false).is("p") && markOf(neighbour(first, false)).is(kind) {
			first = neighbour(first, false)
		}
		stays := neighbour(first, false)
		switch {
		case !stays.is("p") || stays.child("pPr").child("sectPr") != nil:
			if bare := shapeFor(p, lacking); kind == "del" && bare.child("numPr") != nil {
				reshape(p, lacking, bare.drop("numPr"), r)
			}
			continue
		case markOf(stays) == nil:
			w.trackMark(stays, kind, r)
		default:
			// It goes the other way, so one mark serves both.
			at := spot{first, first.need("pPr").next}
			for e := range stays.children {
				if !e.is("pPr") {
					at.put(e)
				}
			}
			stays.remove()
		}
		reshape(p, lacking, shapeFor(stays, lacking), r)
	}
}

// neighbour gives the paragraph, table or control after a paragraph or before it, or nil.
func neighbour(e *element, after bool) *element {
	for {
		if after {
			e = e.next
		} else {
			e = e.previous
		}
		if e == nil || e.is("p", "tbl", "sdt", "customXml", "altChunk") {
			return e
		}
	}
}

// goesWhole reports whether a paragraph's row or note is itself tracked.
func goesWhole(p *element) bool {
	if p.parent.is("footnote", "endnote") {
		for other := range p.parent.all("p") {
			if !markOf(other).is(markOf(p).name) {
				return false
			}
		}
		return true
	}
	return p.within("tr").child("trPr").child(markOf(p).name) != nil
}
