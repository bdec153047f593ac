package trackchanges

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/wording"
)

// spot is a place in a paragraph: before a child of parent, or at its end.
type spot struct{ parent, before *element }

func after(e *element) spot {
	e = leave(e, true)
	return spot{e.parent, e.next}
}

func before(e *element) spot {
	e = leave(e, false)
	return spot{e.parent, e}
}

func (s spot) put(e *element) { s.parent.open().link(e, s.before) }

// replace tracks the difference between two stretches of one paragraph. from and to bound the host's.
func (f *flow) replace(ours, theirs []atom, from, to redline.Point) {
	var previous, next *atom
	for len(ours) > 0 && len(theirs) > 0 && f.same(ours[0], theirs[0]) {
		f.keep(ours[0], theirs[0])
		previous, ours, theirs = &ours[0], ours[1:], theirs[1:]
	}
	for len(ours) > 0 && len(theirs) > 0 && f.same(ours[len(ours)-1], theirs[len(theirs)-1]) {
		next = &ours[len(ours)-1]
		f.keep(*next, theirs[len(theirs)-1])
		ours, theirs = ours[:len(ours)-1], theirs[:len(theirs)-1]
	}
	if len(ours)+len(theirs) > 0 {
		f.rewrite(ours, theirs, edge{from, previous}, edge{to, next})
	}
}

// edge is an end of what is replaced: a point of the host's, or else the atom that is kept beside it.
type edge struct {
	redline.Point
	kept *atom
}

// sample gives the text that borders on an edge: before it, or after it.
func (f *flow) sample(e edge, isStart bool) sample {
	switch {
	case e.kept != nil && isStart:
		return sample{line: &f.doc.Lines[e.kept.index], offset: e.kept.end - 1}
	case e.kept != nil:
		return sample{line: &f.doc.Lines[e.kept.index], offset: e.kept.start}
	case isStart:
		return sample{line: f.ourLine(e.Line), offset: e.Offset - 1}
	}
	return sample{line: f.ourLine(e.Line), offset: e.Offset}
}

// runAt gives the run that borders on an edge, or nil.
func (f *flow) runAt(e edge, isStart bool) *element {
	if e.kept != nil && (e.kept.note != 0 || e.kept.ends) {
		runs, _ := f.runsOf(*e.kept)
		if len(runs) == 0 {
			return nil
		}
		if isStart {
			return runs[len(runs)-1]
		}
		return runs[0]
	}
	if s := f.sample(e, isStart); !isStart {
		return f.runAfter(s.line, s.offset)
	} else if s.offset >= 0 {
		return f.runBefore(s.line, s.offset+1)
	}
	return nil
}

// rewrite tracks all of both stretches. It returns where the other side's ends, or no spot if the host's cannot be tracked.
func (f *flow) rewrite(ours, theirs []atom, start, end edge) spot {
	p := f.paragraph(f.ourLine(start.Line))
	if p == nil {
		return spot{}
	}
	gone, ok := f.trackAtoms(ours, f.newPassage(f.own, ours))
	if !ok {
		return spot{}
	}
	samples := []sample{f.sample(start, true), f.sample(end, false)}
	if len(ours) > 0 {
		samples = slices.Insert(samples, 0, sample{line: &f.doc.Lines[ours[0].index], offset: ours[0].start})
	}
	at, link := f.spotFor(p, gone, ours, theirs, start, end)
	for _, e := range f.newRuns(theirs, samples, link, f.newPassage(f.added, theirs)) {
		at.put(e)
		unbind(e)
	}
	f.edited = append(f.edited, p)
	return at
}

// spotFor says where the other side's words go, and which link they are in there. They follow the words
// that they replace, into a field or link if all those are in it.
func (f *flow) spotFor(p *element, gone []*element, ours, theirs []atom, start, end edge) (at spot, link string) {
	previous, next := f.runAt(start, true), f.runAt(end, false)
	if len(gone) > 0 {
		link = ours[0].link
		relinked := slices.ContainsFunc(theirs, func(a atom) bool { return a.link != link && (a.link != "" || f.theirs.Traits.Linked) })
		if last := shallowest(gone); !relinked && holdsText(last) {
			return after(last), link
		}
		previous = gone[len(gone)-1]
	}
	if link = f.sample(start, true).span().Link; link != f.sample(end, false).span().Link {
		link = ""
	}
	switch {
	case previous != nil:
		return after(outside(previous, next, true)), link
	case next != nil:
		return before(outside(next, nil, false)), link
	}
	return spot{parent: p}, link
}

// keep notes where a word of the other side is, and gives the host's the other's marking.
func (f *flow) keep(ours, theirs atom) {
	f.landings[theirs.index] = append(f.landings[theirs.index], landing{start: theirs.start, end: theirs.end, line: ours.index, offset: ours.start, length: ours.end - ours.start})
	carried := f.carried(ours)
	if theirs.marks&document.Ruled != 0 {
		theirs.marks |= document.Underlined
	}
	if (ours.marks^theirs.marks)&carried == 0 {
		return
	}
	runs, _ := f.runsOf(ours)
	for _, run := range runs {
		format := run.need("rPr")
		if format.child("rPrChange") == nil {
			format.place(tracked("rPrChange", &revision{author: f.credit.ofGap()}, format.clone()))
		}
		emphasise(format, ours.marks&carried, theirs.marks&carried)
		f.edited = append(f.edited, run.within("p"))
	}
}

// runsOf gives the runs that hold an atom of the host's.
func (f *flow) runsOf(a atom) (runs []*element, ok bool) {
	line := &f.doc.Lines[a.index]
	switch {
	case a.note != 0:
		return f.citation(line, a.note), true
	case a.ends:
		return f.breaksBefore(a.index), true
	}
	return f.runs(line, a.start, a.end)
}

// breaksBefore gives the runs of white space between a line and the one before it in its paragraph.
func (f *flow) breaksBefore(index int) (runs []*element) {
	earlier, line := &f.doc.Lines[max(index-1, 0)], &f.doc.Lines[index]
	first, last := f.runBefore(earlier, len(earlier.Text)), f.runAfter(line, 0)
	if first == nil || last == nil || first.within("p") != last.within("p") {
		return nil
	}
	all := slices.Collect(first.within("p").all("r"))
	from := slices.Index(all, first) + 1
	for _, run := range all[from:max(from, slices.Index(all, last))] {
		if holdsText(run) {
			runs = append(runs, run)
		}
	}
	return runs
}

// trackAtoms marks text as the host's alone, and returns its runs. If any of it cannot be marked, none is.
func (f *flow) trackAtoms(atoms []atom, in *passage) (all []*element, ok bool) {
	var revisions []*revision
	for len(atoms) > 0 {
		// Neighbours with one author are cut out together.
		whole, by := atoms[0], f.credit.of(f.host, atoms[0])
		for atoms = atoms[1:]; len(atoms) > 0 && adjoin(whole, atoms[0]) && f.credit.of(f.host, atoms[0]) == by; atoms = atoms[1:] {
			whole.end = atoms[0].end
		}
		runs, ok := f.runsOf(whole)
		if !ok {
			return nil, false
		}
		if whole.note != 0 && len(runs) > 0 {
			f.withdrawNote(whole.note, &revision{author: by})
		}
		all, revisions = append(all, runs...), append(revisions, slices.Repeat([]*revision{{by, in}}, len(runs))...)
	}
	for i, run := range all {
		trackRun(run, f.own, revisions[i])
	}
	return all, true
}

func adjoin(a, b atom) bool {
	return a.index == b.index && a.end == b.start && a.note == 0 && b.note == 0 && !a.ends && !b.ends
}

// newRuns makes tracked runs of the other side's text, each in the format of the sample that is most like it.
// link is the one that they will stand in.
func (f *flow) newRuns(atoms []atom, samples []sample, link string, in *passage) (wrappers []*element) {
	var wrapper, fieldEnd *element
	put := func(by author, runs ...*element) {
		if wrapper == nil || wrapper.revision.author != by {
			wrapper = tracked(f.added, &revision{by, in})
			wrappers = append(wrappers, wrapper)
		}
		for _, run := range runs {
			if wrapper.add(run); f.added == "del" {
				renameText(run, deletedNames)
			}
		}
	}
	for len(atoms) > 0 {
		whole, by := atoms[0], f.credit.of(f.other, atoms[0])
		n := 1
		for n < len(atoms) && f.shareRun(whole, atoms[n]) && (atoms[n].isSpace() || f.credit.of(f.other, atoms[n]) == by) {
			n++
		}
		if whole.link != "" && whole.link != link && fieldEnd == nil {
			var start []*element
			start, fieldEnd = fieldRuns(` HYPERLINK "` + strings.NewReplacer(`\`, `\\`, `"`, "%22").Replace(whole.link) + `" `)
			put(by, start...)
		}
		if whole.note != 0 {
			put(by, f.addNote(whole.note, &revision{author: by}))
		} else {
			put(by, f.newRun(atoms[:n], samples))
		}
		for _, a := range atoms[:n] {
			f.landings[a.index] = append(f.landings[a.index], landing{start: a.start, end: a.end, wrapper: wrapper})
		}
		if atoms = atoms[n:]; fieldEnd != nil && (len(atoms) == 0 || atoms[0].link != whole.link) {
			put(by, fieldEnd)
			fieldEnd = nil
		}
	}
	return wrappers
}

func (w *writer) shareRun(a, b atom) bool {
	return a.note == 0 && b.note == 0 && a.link == b.link && (a.marks == b.marks || b.isSpace() && !w.bothWord && (a.marks^b.marks)&document.Underlined == 0)
}

func (f *flow) newRun(atoms []atom, samples []sample) *element {
	var text strings.Builder
	for _, a := range atoms {
		for _, r := range a.text {
			if f.theirs.Traits.LaidOut && wording.IsPresentationForm(r) {
				text.WriteString(wording.PlainForm(r))
			} else {
				text.WriteRune(r)
			}
		}
	}
	return textRun(f.formatFor(atoms[0], samples), text.String())
}

// textRun makes a run, in which tabs and line breaks are elements. format may be nil.
func textRun(format *element, text string) *element {
	run := create("r", format)
	for text != "" {
		end := strings.IndexAny(text, "\t\n")
		switch {
		case end < 0:
			end = len(text)
			fallthrough
		case end > 0:
			run.add(textElement("t", text[:end]))
		case text[0] == '\t':
			run.add(create("tab"))
		default:
			run.add(create("br"))
		}
		text = text[cmp.Or(end, 1):]
	}
	return run
}
