package docx

import (
	"cmp"
	"strconv"
	"strings"

	"chirograph/internal/document"
)

// field is a field that has begun and not ended. Its code comes first, then perhaps a result.
type field struct {
	state fieldState
	// outer is the state around the field.
	outer fieldState
	code  strings.Builder
	// swallowed is the ordinary text among the code, which Word does not show.
	swallowed                      strings.Builder
	form                           node
	format                         format
	separated, hasResult, hasWords bool
	// locked says that Word never computes it anew, and paged that its code holds a page number.
	locked, paged bool
	// dirty says that Word computes it anew when it opens the file.
	dirty bool
}

// fieldState is what the open fields together say of the text that comes next.
type fieldState struct {
	// code is the field whose code the text belongs to, if any.
	code     *field
	marks    document.Mark
	link     string
	contents bool
}

var marksByField = map[string]document.Mark{
	"PAGE": document.PageNumber, "NUMPAGES": document.PageNumber, "SECTIONPAGES": document.PageNumber, "PAGEREF": document.PageNumber,

	"NOTEREF": document.Reference,

	"DATE": document.Refreshed, "TIME": document.Refreshed, "PRINTDATE": document.Refreshed, "SAVEDATE": document.Refreshed,
	"FILENAME": document.Refreshed, "FILESIZE": document.Refreshed, "TEMPLATE": document.Refreshed, "REVNUM": document.Refreshed,
	"EDITTIME": document.Refreshed, "NUMWORDS": document.Refreshed, "NUMCHARS": document.Refreshed, "LASTSAVEDBY": document.Refreshed,
}

// derivedFields bring no words that the document lacks when Word computes them anew.
var derivedFields = set("TOC SEQ REF STYLEREF PAGEREF HYPERLINK INDEX TOA")

// bookmark gives a bookmark's offset in the main part, or 0 if there is none.
func (r *reader) bookmark(name string) int {
	if r.bookmarks == nil {
		r.bookmarks = map[string]int{}
		for n := range r.main.root.Descendants() {
			if n.Is(spaceWord, "bookmarkStart") {
				r.bookmarks[strings.ToLower(n.Attr("name"))], _ = n.Bounds()
			}
		}
	}
	return r.bookmarks[strings.ToLower(name)]
}

// referToPage notes a reference to a bookmark's page, and reports whether there is such a bookmark.
func (s *story) referToPage(bookmark string) bool {
	reference := &document.PageReference{Target: s.bookmark(bookmark)}
	if reference.Target > 0 && s.isShown() {
		s.draft.pin(&reference.Place)
		s.pageReferences = append(s.pageReferences, reference)
	}
	return reference.Target > 0
}

func (f *field) swallow(text string) {
	f.code.WriteString(text)
	f.swallowed.WriteString(text)
}

func (s *story) fieldState() fieldState {
	if len(s.fields) == 0 {
		return fieldState{}
	}
	return s.fields[len(s.fields)-1].state
}

func (s *story) fieldCharacter(n node, f format) {
	switch kind := n.Attr("fldCharType"); {
	case s.deleted:
	case kind == "begin":
		s.beginField(n, f)
	case len(s.fields) == 0:
	case kind == "separate":
		s.separateField()
	case kind == "end":
		s.endField()
	}
}

func (s *story) simpleField(n node) {
	if s.deleted {
		s.walk(n)
		return
	}
	depth := len(s.fields)
	s.beginField(n, s.formatOf(n.Child("r").Child("rPr")))
	s.fields[depth].code.WriteString(n.Attr("instr"))
	s.separateField()
	s.walk(n)
	for len(s.fields) > depth {
		s.endField()
	}
}

// instruction takes a piece of field code. Outside any code, Word shows it as text.
func (s *story) instruction(text string, f format) {
	if code := s.fieldState().code; code == nil {
		s.write(lineEnds.Replace(text), f)
	} else if !s.deleted {
		code.code.WriteString(text)
	}
}

func (s *story) beginField(n node, f format) {
	const maxNesting = 1000
	if len(s.fields) == maxNesting {
		s.fail(malformed("it has over %d fields that begin and do not end", maxNesting))
		s.fields = s.fields[:0]
	}
	opened := &field{outer: s.fieldState(), form: n.Child("ffData"), format: f, locked: isTrue(n.Attr("fldLock")), dirty: isTrue(n.Attr("dirty"))}
	opened.state.code = opened
	s.fields = append(s.fields, opened)
}

func (s *story) separateField() {
	f := s.fields[len(s.fields)-1]
	if f.separated {
		return
	}
	f.state, f.separated = f.outer, true
	code := parseFieldCode(f.code.String())
	marks := marksByField[code.name]
	if f.paged && strings.HasPrefix(code.name, "=") { // such as { = { NUMPAGES } - 1 }
		marks = document.PageNumber
	}
	if f.locked || code.name == "PAGEREF" && !f.outer.contents && !s.contents && !s.referToPage(code.argument()) {
		marks &^= document.Refreshed | document.PageNumber
	}
	if f.dirty && marks == 0 && !derivedFields[code.name] {
		s.unverified("a field is marked for Word to compute anew on opening: "+quote(f.code.String()), f.code.String())
	}
	if strings.ContainsAny(code.name, "!?#") {
		// No field or bookmark can have such a name, and word processors differ in whether they print its stored result.
		s.unverified("a field's code is damaged: "+quote(f.code.String()), f.code.String())
		f.state.code = f
	}
	if f.state.marks |= marks; marks == document.PageNumber && f.outer.code != nil {
		f.outer.code.paged = true
	}
	if marks == document.PageNumber && code.name == "NUMPAGES" {
		f.state.marks |= document.PageCount
	}
	switch code.name {
	case "ASK", "SET", "XE", "TC", "TA", "RD", "PRIVATE", "PRINT", "ADVANCE":
		// Word keeps a result for these, and never shows it.
		f.state.code = f
	case "FORMCHECKBOX", "FORMDROPDOWN":
		// Word shows the form's state, whatever result is stored.
		if f.form.Exists() {
			s.computeField(f)
			f.state.code, f.hasResult = f, true
		}
	case "HYPERLINK":
		if target := code.argument(); target != "" && !strings.HasPrefix(target, "#") {
			f.state.link = withAnchor(target, code.option(`\l`))
		}
	case "REF":
		if code.namesNumber() {
			f.state.marks |= document.Reference
		}
	case "TOC":
		f.state.contents = true
	case "STYLEREF":
		// In a header it shows the heading of whichever page it is on.
		if s.flow.Kind.IsMargin() {
			f.state.marks |= document.Running | document.Refreshed
		} else if code.has(`\s`) || code.namesNumber() {
			f.state.marks |= document.Reference
		}
	case "INCLUDETEXT", "LINK", "DDE", "DDEAUTO":
		s.warn("takes text from another file; the text that was last saved with it was compared")
	}
}

func (s *story) endField() {
	if len(s.fields) == 0 {
		return
	}
	s.separateField()
	f := s.fields[len(s.fields)-1]
	if !f.hasResult {
		s.computeField(f)
	}
	if list, stored := f.form.Child("ddList"), withoutSpace(f.swallowed.String()); list.Exists() && stored != "" && stored != withoutSpace(selectedEntry(list)) {
		s.unverifiedWhole("a drop-down's stored text is not the entry that is chosen: "+quote(stored), stored)
	}
	if f.form.Child("textInput").Exists() && !f.hasWords && f.outer.code == nil && s.isShown() {
		s.addBlank(len(s.draft.text))
	}
	s.fields = s.fields[:len(s.fields)-1]
	if n := len(s.fields); n > 0 && f.hasResult && s.fields[n-1].separated {
		s.fields[n-1].hasResult = true
	}
	s.setAside(ruleFieldCode, f.swallowed.String())
}

// closeFields deals with the fields that are still open at the end of the story.
func (s *story) closeFields() {
	for _, f := range s.fields {
		if s.setAside(ruleFieldCode, f.swallowed.String()) {
			s.unverified("a field begins and never ends, so the text after it may or may not be shown", f.swallowed.String())
		}
	}
	s.fields = nil
}

// computeField writes what Word shows for a field that has no stored result.
func (s *story) computeField(f *field) {
	code := parseFieldCode(f.code.String())
	switch code.name {
	case "PAGE", "NUMPAGES", "SECTIONPAGES":
		s.write("1", f.format)
	case "FORMCHECKBOX":
		box, sign := f.form.Child("checkBox"), "☐"
		if isOn(cmp.Or(box.Child("checked"), box.Child("default"))) {
			sign = "☒"
		}
		s.write(sign, f.format)
	case "FORMDROPDOWN":
		s.write(selectedEntry(f.form.Child("ddList")), f.format)
	case "SYMBOL":
		if sign, err := strconv.ParseUint(code.argument(), 0, 16); err == nil {
			s.write(cmp.Or(fontNamed(code.option(`\f`)), f.format.font).translate(string(rune(sign))), f.format)
		}
	case "MACROBUTTON", "GOTOBUTTON":
		s.write(strings.Join(code.words[min(1, len(code.words)):], " "), f.format)
		f.swallowed.Reset()
	case "EQ":
		s.write(strings.Join(code.words, " "), f.format)
	case "QUOTE":
		s.write(code.argument(), f.format)
	case "LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT":
		s.numberField(code, f.format)
	}
}

func selectedEntry(dropDown node) string {
	index := integer(cmp.Or(value(dropDown, "result"), value(dropDown, "default")), 0)
	for entry := range dropDown.Children() {
		if wordName(entry) != "listEntry" {
			continue
		}
		if index == 0 {
			return entry.Attr("val")
		}
		index--
	}
	return ""
}

func (s *story) numberField(code fieldCode, f format) {
	label := s.numbering.advanceField(code, *s.paragraphLayout)
	s.chargeLabel(label)
	if s.draft.isAtStart() && s.draft.label == "" {
		s.draft.label = label
	} else {
		s.write(label, f)
	}
}
