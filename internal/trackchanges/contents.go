package trackchanges

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/redline"
	"chirograph/internal/script"
	"chirograph/internal/seqdiff"
	"chirograph/internal/wording"
)

// entry is one of a table of contents. The comparison sets those aside, but left alone they would list headings that are gone.
type entry struct {
	// index is that of its last line in the document.
	index                   int
	label, title, page, key string
	// compared says that it is in the body's flow after all, since it mirrors no heading.
	compared bool
}

func titleKey(title string) string { return wording.Squeeze(wording.WithoutAccents(title)) }

// entriesOf lists a side's entries, with the other lines that end as one does.
func entriesOf(s *script.Script, flows []redline.Flow, side int) (entries []entry) {
	// Being in no flow does not make a line an entry, since a header found on a page is in none either.
	var listed strings.Builder
	for _, a := range s.Sides[side].SetAside {
		if a.Rule == "contents" {
			listed.WriteString(titleKey(a.Text))
		}
	}
	if listed.Len() == 0 {
		return nil
	}
	lines := s.Sides[side].Document.Lines
	compared := make([]bool, len(lines))
	for _, f := range flows {
		for _, l := range f.Lines[side] {
			compared[l.Index] = true
		}
	}
	const longestEntry = 1000
	var text string
	for i := range lines {
		l := &lines[i]
		if l.Flow.Kind != document.Body || compared[i] && !l.Contents && !strings.Contains(l.Text, "\t") || len(text) > longestEntry {
			text = ""
			continue
		}
		if !l.Continues && strings.ContainsFunc(text, unicode.IsLetter) || i > 0 && compared[i-1] && !compared[i] {
			text = ""
		}
		text = strings.TrimSpace(text + " " + l.Label + " " + l.Text)
		at := notation.TrailingPageNumber(text)
		if at <= 0 {
			continue
		}
		e := entry{index: i, title: text[:at], page: strings.TrimLeft(text[at:], leaders), compared: compared[i]}
		if label, ok := notation.ParseLabel(e.title); ok && label.Keyword == "" {
			e.label, e.title = label.Text, e.title[len(label.Text):]
		}
		e.title, text = strings.Trim(e.title, leaders), ""
		if e.key = titleKey(e.title); e.key != "" && (e.compared || strings.Contains(listed.String(), e.key)) {
			entries = append(entries, e)
		}
	}
	return entries
}

const leaders = " \t.…·_"

// writeContents tracks the entries that only one side's table of contents has, and their numbers. Pages are Word's to count.
func (w *writer) writeContents() {
	ours := each.Filter(w.entries[w.host], func(e entry) bool { return !e.compared || w.doc.Lines[e.index].Contents })
	theirs := each.Filter(w.entries[w.other], func(e entry) bool { return !e.compared })
	if len(w.edited) == 0 || len(ours) == 0 || len(theirs) == 0 {
		return
	}
	var from, to [2]document.Place
	for side, entries := range map[int][]entry{w.host: ours, w.other: theirs} {
		from[side].Line, to[side].Line = entries[0].index, entries[len(entries)-1].index+1
	}
	r, seed := &revision{author: w.creditFor(from, to).ofGap()}, maphash.MakeSeed()
	hash := func(e entry) uint64 { return maphash.String(seed, e.key) }
	// A page may break an entry otherwise, so a part of one is enough to leave it be.
	has := func(side int, e entry) bool {
		return slices.ContainsFunc(w.entries[side], func(other entry) bool {
			return other.compared && strings.Contains(other.key, e.key) || w.theirs.Traits.LaidOut && (strings.HasSuffix(other.key, e.key) || strings.HasSuffix(e.key, other.key))
		})
	}
	a, b := 0, 0
	var last *element
	for _, run := range append(seqdiff.Align(each.Map(ours, hash), each.Map(theirs, hash)), seqdiff.Run{A: len(ours), B: len(theirs)}) {
		for _, e := range ours[a:run.A] {
			if last = w.paragraph(&w.doc.Lines[e.index]); last != nil && !has(w.other, e) && w.ctx.Err() == nil {
				w.withdrawParagraph(last, r)
			}
		}
		for _, e := range theirs[b:run.B] {
			if !has(w.host, e) && w.ctx.Err() == nil {
				last = w.addEntry(e, ours, last, r)
			}
		}
		for a, b = run.A, run.B; a < run.A+run.Len; a, b = a+1, b+1 {
			last = w.paragraph(&w.doc.Lines[ours[a].index])
			w.renumberEntry(ours[a], theirs[b].label, r)
		}
	}
}

// entryRun makes tracked text in the format of the start of one of the host's entries.
func (w *writer) entryRun(like entry, text string, r *revision) *element {
	var format *element
	if anchors := w.doc.Lines[like.index].Anchors; len(anchors) > 0 && w.origin(anchors[0]) != nil {
		format = fromFile(w.origin(anchors[0]).source.Child("rPr")).drop("rPrChange")
	}
	run := textRun(format, text)
	if w.added == "del" {
		renameText(run, deletedNames)
	}
	return tracked(w.added, r, run)
}

// addEntry adds one of the other side's, set like the host's of its level, after a paragraph or else first. It returns the last paragraph so far.
func (w *writer) addEntry(e entry, ours []entry, last *element, r *revision) *element {
	level := func(e entry) int { return strings.Count(strings.TrimSuffix(e.label, "."), ".") + min(len(e.label), 1) }
	like := ours[max(0, slices.IndexFunc(ours, func(own entry) bool { return level(own) == level(e) }))]
	model, first := w.paragraph(&w.doc.Lines[like.index]), w.paragraph(&w.doc.Lines[ours[0].index])
	if model == nil || first == nil {
		return last
	}
	p, text := create("p", shape(model.child("pPr"))), e.title+"\t"+e.page
	if e.label != "" && w.doc.Lines[like.index].Label == "" {
		text = e.label + "\t" + text
	}
	if last != nil {
		last.putAfter(p)
	} else {
		// The field begins in the first entry, and the new one is to be within it.
		_, loose := fieldsOf(first)
		for child := range first.children {
			if loose[child] {
				p.add(child)
			}
		}
		first.putBefore(p)
	}
	p.add(w.entryRun(like, text, r))
	w.trackMark(p, w.added, r)
	return p
}

func (w *writer) renumberEntry(e entry, label string, r *revision) {
	l := &w.doc.Lines[e.index]
	if e.compared || e.label == "" || label == "" || e.label == label || !strings.HasPrefix(l.Text, e.label) {
		return
	}
	if runs, ok := w.runs(l, 0, len(e.label)); ok && len(runs) > 0 {
		for _, run := range runs {
			trackRun(run, w.own, r)
		}
		after(runs[len(runs)-1]).put(w.entryRun(e, label, r))
	}
}

// passContents lets a paragraph that follows the other side's table of contents follow the host's too.
func (f *flow) passContents(s segment) {
	if s.first == 0 || f.ahead == nil || f.cursor == nil || f.Kind != document.Body {
		return
	}
	lines := f.Lines[f.other]
	from, _ := f.cursor.source.Bounds()
	to, _ := f.ahead.source.Bounds()
	follows := slices.ContainsFunc(f.entries[f.other], func(e entry) bool { return lines[s.first-1].Index < e.index && e.index < lines[s.first].Index })
	if follows && slices.ContainsFunc(f.entries[f.host], func(e entry) bool {
		at := f.doc.Lines[e.index].SourceStart
		return !e.compared && from < at && at < to
	}) {
		f.cursor = nil
	}
}
