package trackchanges

import (
	"fmt"
	"slices"
	"strconv"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// note gives the w:footnote or w:endnote of a flow that the host has, or nil.
func (w *writer) note(index int) *element {
	for _, l := range w.flows[index].Lines[w.host] {
		if note := w.paragraph(&w.doc.Lines[l.Index]).within("footnote", "endnote"); note != nil {
			return note
		}
	}
	return nil
}

// citation gives the run with which a line cites a note, and the next if that holds a marker of the author's own.
func (w *writer) citation(l *document.Line, index int) []*element {
	note := w.note(index)
	if note == nil {
		return nil
	}
	for _, p := range w.paragraphs(l) {
		runs := slices.Collect(p.all("r"))
		for i, run := range runs {
			switch reference := run.child(note.name + "Reference"); {
			case reference == nil || reference.source.Attr("id") != note.source.Attr("id"):
			case reference.source.Attr("customMarkFollows") != "" && reference.next == nil && i+1 < len(runs):
				return runs[i : i+2]
			case reference.source.Attr("customMarkFollows") == "" && w.pieces[run] == nil && len(w.piecesOf(run)) > 1:
				return []*element{reference.parent}
			default:
				return runs[i : i+1]
			}
		}
	}
	return nil
}

// withdrawNote tracks all of a note as the host's alone.
func (w *writer) withdrawNote(index int, r *revision) {
	w.withdrawn[index] = true
	for p := range w.note(index).all("p") {
		w.withdrawParagraph(p, r)
	}
}

const separators = `<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>` +
	`<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>`

// addNote adds a note of the other side, set like the host's own, and returns the run that cites it.
func (w *writer) addNote(index int, r *revision) *element {
	model := index
	if w.note(model) == nil {
		model = slices.IndexFunc(w.flows, func(f redline.Flow) bool { return f.Kind == document.Note && len(f.Lines[w.host]) > 0 })
	}
	kind, properties, format := "footnote", create("pPr"), create("rPr", create(`vertAlign w:val="superscript"`))
	var samples []sample
	if model >= 0 && w.note(model) != nil {
		note := w.note(model)
		first := note.source.Child("p")
		kind, properties, samples = note.name, shape(fromFile(first.Child("pPr"))), samplesOf(&w.doc.Lines[w.flows[model].Lines[w.host][0].Index])
		if marker := first.Child("r"); marker.Child(kind+"Ref").Exists() && marker.Child("rPr").Exists() {
			format = fromFile(marker.Child("rPr")).drop("rPrChange")
		}
	}
	notes := w.companion(kind+"s", separators)
	id := w.newNoteID()
	note := create(fmt.Sprintf(`%s w:id="%d"`, kind, id))
	notes.add(note)

	f := &flow{writer: w, Flow: &w.flows[index], credit: credit{authors: &authors{caller: r.author}}}
	for i, s := range middle(f.segments(w.other, redline.Point{Line: -1}, redline.Point{Line: len(f.Lines[w.other])})) {
		p := create("p", properties.clone())
		// A note that cites a note is none of Word's.
		s.atoms = slices.DeleteFunc(s.atoms, func(a atom) bool { return a.note != 0 })
		look := style{samples: samples}
		if label := f.Lines[w.other][s.first].Label.Text; label != "" {
			look.label = label + " "
		}
		if i == 0 {
			p.add(tracked(w.added, r, create("r", format.clone(), create(kind+"Ref"))))
			if len(s.atoms) > 0 && !s.atoms[0].isSpace() {
				look.label = " " + look.label
			}
		}
		p.add(f.content(s, look, nil)...)
		note.add(p)
		w.trackMark(p, w.added, r)
	}
	if note.first == nil {
		note.add(create("p"))
	}
	return create("r", format, create(fmt.Sprintf(`%sReference w:id="%d"`, kind, id)))
}

// newNoteID counts on from a part's notes, since Word takes no high ids for them.
func (w *writer) newNoteID() int {
	if w.lastNote == 0 {
		for _, kind := range []string{"footnotes", "endnotes"} {
			if name := w.word.Related(kind); name != "" {
				for note := range w.part(name).children {
					id, _ := strconv.Atoi(note.source.Attr("id"))
					w.lastNote = max(w.lastNote, id)
				}
			}
		}
	}
	w.lastNote++
	return w.lastNote
}

// findHome says where a text box, header or footer goes that the host lacks, and reports whether there is such a place.
// A text box's words follow its anchor as plain paragraphs.
func (f *flow) findHome() bool {
	if !f.Kind.IsMargin() {
		if at := f.Anchor[f.host]; at >= 0 {
			f.anchor = f.paragraph(&f.doc.Lines[at])
		}
		return true
	}
	kind := f.Kind.String()
	var section *element
	for p := range f.body().children {
		if section = p.child("pPr").child("sectPr"); p.is("sectPr") {
			section = p
		}
		if section != nil {
			break
		}
	}
	if section == nil {
		section = create("sectPr")
		f.body().add(section)
	}
	for reference := range section.children {
		if reference.is(kind+"Reference") && reference.source.Attr("type") == "default" {
			name := f.word.Target(reference.source)
			if name != "" {
				f.home = f.part(name)
			}
			return name != ""
		}
	}
	if f.made[kind] == "" {
		var id string
		f.made[kind], id = f.addPart(kind, marginRoots[kind], "")
		section.place(f.reference(kind, "default", id))
	}
	f.home = f.part(f.made[kind])
	return true
}
