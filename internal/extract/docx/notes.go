package docx

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
)

// note is a footnote or an endnote.
type note struct {
	// kind is "footnote" or "endnote".
	kind    string
	part    *part
	content node
	// id is the flow's, from 1, once the note is cited.
	id int
	// page changes with each page break before the citation.
	section, page int
	custom        bool
	marker        string
	// withdrawn is where a tracked change deletes the citation.
	withdrawn *document.Place
}

type noteKey struct{ kind, id string }

type notes struct {
	all, cited []*note
	byKey      map[noteKey]*note
}

func (r *reader) indexNotes() {
	r.notes.byKey = map[noteKey]*note{}
	for _, kind := range []string{"footnote", "endnote"} {
		p := r.loadRelated(kind + "s")
		for n := range p.root.Children() {
			if wordName(n) == kind {
				entry := &note{kind: kind, part: p, content: n}
				r.notes.all = append(r.notes.all, entry)
				r.notes.byKey[noteKey{kind, n.Attr("id")}] = entry
			}
		}
	}
}

func (s *story) cite(n node, f format) {
	kind := strings.TrimSuffix(n.Name(), "Reference")
	cited := s.notes.byKey[noteKey{kind, n.Attr("id")}]
	switch {
	case s.deleted:
		if cited != nil {
			cited.withdrawn = &document.Place{}
			s.draft.pin(cited.withdrawn)
		}
		return
	case cited == nil:
		s.unverified("a "+kind+" is cited whose text is missing from the file", n.Attr("id"))
		return
	case (f.marks()|s.marks)&document.Hidden != 0 || s.fieldState().code != nil:
		return
	}
	if last, _ := utf8.DecodeLastRune(s.draft.text); unicode.IsDigit(last) && f.marks()&document.Raised == 0 && !isTrue(n.Attr("customMarkFollows")) {
		s.unverified("a "+kind+"'s number is not raised, and so reads as part of the number before it", string(s.draft.text))
	}
	if cited.id == 0 {
		s.notes.cited = append(s.notes.cited, cited)
		cited.id, cited.section, cited.page = len(s.notes.cited), len(s.sections), s.breaks+len(s.sections)
		if cited.custom = isTrue(n.Attr("customMarkFollows")); cited.custom {
			s.customMarked = cited
		}
	}
	s.draft.citations = append(s.draft.citations, document.Citation{Offset: len(s.draft.text), Note: cited.id})
}

// withoutMarker takes a note's custom marker out of the text, where it is cited and where it begins.
func (s *story) withoutMarker(text string) string {
	const longestMarker = 10
	if cited := s.customMarked; cited != nil {
		s.customMarked = nil
		if len(text) <= longestMarker {
			cited.marker = strings.TrimSpace(text)
			return ""
		}
	}
	if s.ownMarker != "" && !isBlank(text) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(text, " \t"), s.ownMarker); ok && (rest == "" || rest[0] <= ' ') {
			text = rest
		}
		s.ownMarker = ""
	}
	return text
}

func (r *reader) readNotes() {
	// The list grows while it is read if a note cites another.
	for done := 0; done < len(r.notes.cited); {
		n := r.notes.cited[done]
		done++
		s := r.newStory(n.part, document.Flow{Kind: document.Note, ID: n.id})
		s.ownMarker, s.section = n.marker, min(n.section, len(r.sections)-1)
		r.all.append(s.read(n.content))
	}
	for i, n := range r.notes.all {
		if n.id == 0 {
			r.readUncited(n, len(r.notes.all)+1+i)
		}
	}
	if len(r.notes.cited) == 0 {
		return
	}
	r.numberNotes()
	for _, line := range r.all.lines {
		for i := range line.Citations {
			line.Citations[i].Marker = r.notes.cited[line.Citations[i].Note-1].marker
		}
	}
}

// readUncited reads a note that no page shows as hidden text, and the separator above the notes as a footer.
func (r *reader) readUncited(n *note, id int) {
	s := r.newStory(n.part, document.Flow{Kind: document.Note, ID: id})
	switch kind := n.content.Attr("type"); {
	case kind != "" && kind != "normal":
		s.flow = document.Flow{Kind: document.Footer, ID: len(r.main.relationships) + id, Optional: true}
	case n.withdrawn != nil:
		s.tracked(n.content, false, func() { s.walk(n.content) })
		// It stands where its citation did.
		for _, place := range s.draft.places {
			*place = *n.withdrawn
		}
		return
	default:
		s.marks = document.Hidden
	}
	r.all.append(s.read(n.content))
}

func (r *reader) numberNotes() {
	for kind, usual := range map[string]string{"footnote": "decimal", "endnote": "lowerRoman"} {
		count, lastSection, lastPage := 0, -1, -1
		shared, own := r.settings.Child(kind+"Pr"), node{}
		setting := func(name string) string { return cmp.Or(value(own, name), value(shared, name)) }
		for _, n := range r.notes.cited {
			if n.kind != kind || n.custom || r.stopped() {
				continue
			}
			if n.section != lastSection && n.section < len(r.sections) {
				own = r.sections[n.section].Child(kind + "Pr")
			}
			if restart := setting("numRestart"); restart == "eachSect" && n.section != lastSection || restart == "eachPage" && n.page != lastPage {
				count = 0
			}
			n.marker = numeral(integer(setting("numStart"), 1)+count, cmp.Or(setting("numFmt"), usual))
			count, lastSection, lastPage = count+1, n.section, n.page
		}
	}
}
