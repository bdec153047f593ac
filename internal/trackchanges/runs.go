package trackchanges

import (
	"slices"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
)

// piece is a run that holds the bytes from start to end of an original run's text.
type piece struct {
	run        *element
	start, end int
}

func isText(e *element) bool {
	return e.is("t", "delText", "tab", "ptab", "br", "cr", "sym", "noBreakHyphen", "softHyphen", "lastRenderedPageBreak")
}

// holdsText tells a run of wording from one with a picture, a citation or a part of a field.
func holdsText(run *element) bool { return isText(run.open().last) }

func textOf(e *element) string {
	if e.source.Exists() {
		return docx.Text(e.source)
	}
	return e.text
}

func textElement(name, text string) *element {
	e := create(name + ` xml:space="preserve"`)
	e.text = text
	return e
}

// splitRun moves a child of a run, and those after it, into a new run with the same format.
func splitRun(run, from *element) *element {
	second := run.shell()
	second.add(run.child("rPr").clone())
	for from != nil {
		next := from.next
		second.add(from)
		from = next
	}
	run.putAfter(second)
	return second
}

// piecesOf first parts a run's text from whatever else it holds, so that either can be tracked alone.
func (f *file) piecesOf(run *element) []piece {
	if f.pieces[run] == nil {
		pieces := []piece{{run: run}}
		for child := range run.children {
			if child.is("rPr") {
				continue
			}
			last := pieces[len(pieces)-1]
			if before := child.previous; before != nil && !before.is("rPr") && isText(before) != isText(child) {
				pieces = append(pieces, piece{splitRun(last.run, child), last.end, last.end})
			}
			pieces[len(pieces)-1].end += len(textOf(child))
		}
		f.pieces[run] = pieces
	}
	return f.pieces[run]
}

// cut makes a piece of a run start at an offset of its text.
func (f *file) cut(run *element, offset int) {
	pieces := f.piecesOf(run)
	i, _ := slices.BinarySearchFunc(pieces, offset+1, func(p piece, at int) int { return p.end - at })
	if i == len(pieces) || pieces[i].start >= offset {
		return
	}
	whole := pieces[i]
	rest := offset - whole.start
	for child := range whole.run.children {
		text := textOf(child)
		if rest >= len(text) {
			rest -= len(text)
			continue
		}
		if rest > 0 {
			if !child.is("t", "delText") || !utf8.RuneStart(text[rest]) {
				return
			}
			head, tail := textElement(child.name, text[:rest]), textElement(child.name, text[rest:])
			child.putBefore(head)
			child.putBefore(tail)
			child.remove()
			child = tail
		}
		pieces[i].end = offset
		f.pieces[run] = slices.Insert(pieces, i+1, piece{splitRun(whole.run, child), offset, whole.end})
		return
	}
}

// origin gives the original run of an anchor, or nil where its text is in none, as a formula's is.
func (f *file) origin(a document.Anchor) *element {
	if a.Run == 0 {
		return nil
	}
	if run := f.part(f.doc.Parts[a.Part]).find(int(a.Run)); run.is("r") {
		return run
	}
	return nil
}

// runs cuts out the runs that hold Text[start:end] of a line. ok is false if some of it is not a run's text.
func (f *file) runs(l *document.Line, start, end int) (found []*element, ok bool) {
	ok = !isArt(l)
	for _, a := range l.Origins(start, end) {
		run := f.origin(a)
		if run == nil || !ok {
			return nil, false
		}
		from, to := int(a.Offset), int(a.Offset+a.End-a.Start)
		if !a.Derived {
			f.cut(run, from)
			f.cut(run, to)
		}
		var held []*element
		for _, p := range f.piecesOf(run) {
			switch {
			case a.Derived && p.run.child("fldChar") != nil:
				held = append(held, wholeField(p.run)...) // what a drop-down shows is in no run
			case a.Derived && holdsText(p.run), p.start < p.end && p.start >= from && p.end <= to:
				held = append(held, p.run)
			}
		}
		if ok = len(held) > 0; ok && (len(found) == 0 || found[len(found)-1] != held[len(held)-1]) {
			found = append(found, held...)
		}
	}
	return found, ok
}

// runBefore gives the run that ends at an offset of a line's text, once it is cut there, and runAfter the one that starts there. Either may be nil.
func (f *file) runBefore(l *document.Line, offset int) *element { return f.runBeside(l, offset, -1) }
func (f *file) runAfter(l *document.Line, offset int) *element  { return f.runBeside(l, offset, 0) }

func (f *file) runBeside(l *document.Line, offset, shift int) *element {
	anchors := l.Origins(offset+shift, offset+shift+1)
	if offset+shift < 0 || len(anchors) == 0 || isArt(l) || f.origin(anchors[0]) == nil {
		return nil
	}
	a, run := anchors[0], f.origin(anchors[0])
	if !a.Derived {
		f.cut(run, int(a.Offset)-shift)
	}
	for _, p := range f.piecesOf(run) {
		if p.start <= int(a.Offset) && int(a.Offset) < p.end {
			return p.run
		}
	}
	return run
}

// leave splits the tracked changes that lie around e, so that what is put after it, or before it, is outside them.
func leave(e *element, after bool) *element {
	for ; e.parent.is("ins", "del", "moveFrom", "moveTo"); e = e.parent {
		if after && e.next != nil {
			splitWrapper(e.next)
		} else if !after && e.previous != nil {
			splitWrapper(e)
		}
	}
	return e
}

// splitWrapper moves an element, and its siblings after it, into a copy of their parent.
func splitWrapper(from *element) {
	wrapper := from.parent
	second := wrapper.shell()
	if wrapper.revision == nil && wrapper.is("ins", "del", "moveFrom", "moveTo") {
		second = tracked(wrapper.name, &revision{author: author{wrapper.source.Attr("author"), wrapper.source.Attr("date")}})
	}
	for from != nil {
		next := from.next
		second.add(from)
		from = next
	}
	wrapper.putAfter(second)
}

// pending gives the tracked change of one of some kinds that a run lies in, or nil.
func pending(run *element, kinds ...string) *element {
	for e := run.parent; e != nil && !e.is("p"); e = e.parent {
		if e.is(kinds...) {
			return e
		}
	}
	return nil
}

// sameWay lists the tracked changes that have the effect of an insertion, or of a deletion.
var sameWay = map[string][]string{"ins": {"ins", "moveTo"}, "del": {"del", "moveFrom"}}

// trackRun marks a run of the file as inserted or deleted.
func trackRun(run *element, kind string, r *revision) {
	if pending(run, sameWay[kind]...) != nil {
		return
	}
	e := run
	if kind == "del" {
		renameText(run, deletedNames)
	} else {
		// Word has an insertion outside a deletion, never within.
		leave(run, true)
		e = leave(run, false)
	}
	if before := e.previous; !before.is(kind) || before.revision == nil || *before.revision != *r {
		e.putBefore(tracked(kind, r))
	}
	e.previous.add(e)
	unbind(run)
}

var (
	deletedNames = map[string]string{"t": "delText", "instrText": "delInstrText"}
	plainNames   = map[string]string{"delText": "t", "delInstrText": "instrText"}
)

func renameText(run *element, names map[string]string) {
	for child := range run.children {
		if name := names[child.name]; name != "" {
			child.rename(name)
		}
	}
}

// unbind frees the controls around an edit from their data, with which Word would overwrite it on opening.
func unbind(e *element) {
	for control := e.within("sdt"); control != nil; control = control.within("sdt") {
		for setting := range control.child("sdtPr").children {
			if name := setting.source.Name(); name == "dataBinding" || name == "showingPlcHdr" {
				setting.remove()
			}
		}
	}
}
