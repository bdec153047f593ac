package trackchanges

import (
	"fmt"
	"slices"

	"chirograph/internal/document"
)

// reference makes the element by which a section shows a header or footer on some pages.
func (f *file) reference(kind, pages, id string) *element {
	_, relationships := f.namespaces()
	return create(fmt.Sprintf(`%sReference w:type=%q xmlns:r=%q r:id=%q`, kind, pages, relationships, id))
}

// marginRoots names the root element of a header's part, and of a footer's.
var marginRoots = map[string]string{"header": "hdr", "footer": "ftr"}

// bareFrom gives the first line of a document's last pages or sections, if they have no header or footer and the one before has. Else it is -1.
func bareFrom(doc *document.Document) int {
	worded := map[int]bool{}
	for i := range doc.Lines {
		if flow := doc.Lines[i].Flow; flow.Kind.IsMargin() {
			worded[flow.ID] = true
		}
	}
	first := -1
	for i := range slices.Backward(doc.Lines) {
		l := &doc.Lines[i]
		if l.Flow.Kind != document.Body {
			continue
		}
		shown := []int{l.Page}
		if l.Section < len(doc.Sections) {
			h, f := doc.Sections[l.Section].Headers, doc.Sections[l.Section].Footers
			shown = []int{h.First, h.Odd, h.Even, f.First, f.Odd, f.Even}
		}
		if slices.ContainsFunc(shown, func(id int) bool { return worded[id] }) {
			return first
		}
		first = i
	}
	return -1
}

// appendedFrom gives the blocks of the body that hold the other side's lines from one on, if we added them all, and nothing else is in them.
func (w *writer) appendedFrom(line int) (first, last *element) {
	blockOf := func(l landing) *element {
		e := l.wrapper
		for e != nil && e.parent != w.body() {
			e = e.parent
		}
		return e
	}
	for _, l := range slices.Backward(w.flows[0].Lines[w.other]) {
		landed := w.landings[l.Index]
		if l.Index < line {
			if len(landed) > 0 && blockOf(landed[len(landed)-1]) == first {
				return nil, nil
			}
			break
		}
		if len(landed) == 0 {
			return nil, nil
		}
		if first = blockOf(landed[0]); first == nil || first.source.Exists() {
			return nil, nil
		}
		if last == nil {
			last = first
		}
	}
	return first, last
}

// setOffAppendix gives a section of their own to appended pages that lack the header and footer, such as a signing service's certificate.
//
// Word cannot track which header a section shows. So the pages stand between two inserted section breaks,
// and rejecting those leaves the file's own last section, which never loses its header.
func (w *writer) setOffAppendix() {
	line := bareFrom(w.theirs)
	if line < 0 || w.added != "ins" {
		return
	}
	first, last := w.appendedFrom(line)
	own := w.body().child("sectPr")
	if first == nil || own == nil || own.child("sectPrChange") != nil {
		return
	}
	for e := first; e != own; e = e.next {
		if e == nil || e.child("pPr").child("sectPr") != nil {
			return
		}
	}
	r := &revision{author: w.caller}
	mark := func(section *element) *element {
		p := create("p")
		w.trackMark(p, w.added, r)
		p.need("pPr").add(section)
		return p
	}
	references := []string{"headerReference", "footerReference"}
	bare, sections := own.clone().drop(references...).drop("type", "titlePg", "pgNumType"), w.doc.Sections
	for _, kind := range []string{"header", "footer"} {
		_, id := w.addPart(kind, marginRoots[kind], "<w:p/>")
		bare.place(w.reference(kind, "default", id))
		if s := sections[len(sections)-1]; s.Headers.Even != s.Headers.Odd || s.Footers.Even != s.Footers.Odd {
			_, id = w.addPart(kind, marginRoots[kind], "<w:p/>")
			bare.place(w.reference(kind, "even", id))
		}
	}
	end := mark(bare)
	first.putBefore(mark(own.clone()))
	if last.putAfter(end); neighbour(end, true) == nil {
		end.putAfter(mark(nil))
	}
	// What is left of the last section needs no page of its own.
	before := own.clone().drop(references...)
	own.set(create(`type w:val="continuous"`))
	own.add(tracked("sectPrChange", r, before))
}
