package docx

import (
	"cmp"
	"strconv"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx/xmltree"
)

// formatOf resolves a run's properties against the styles.
func (s *story) formatOf(properties node) format {
	styled := s.paragraphFormat
	if !properties.Exists() {
		return s.styles.defaults.with(styled)
	}
	if id := value(properties, "rStyle"); id != "" {
		styled = styled.withStyle(s.styles.get(id, "character").format)
	}
	return s.styles.defaults.with(styled).with(parseFormat(properties))
}

func (s *story) run(n node) {
	f := s.formatOf(n.ChildIn(spaceWord, "rPr"))
	for child := range n.Children() {
		s.runChild(child, f)
	}
}

func (s *story) runChild(n node, f format) {
	switch {
	case n.Space() == spaceWord && s.runContent(n, f):
	case isAlternatives(n):
		for child := range chosen(n).Children() {
			s.runChild(child, f)
		}
	case n.Is(spaceMath, "t"):
		s.write(lineEnds.Replace(n.Text()), f)
	default:
		s.element(n)
	}
}

// runContent reads an element that belongs in a run, and reports whether n is one.
func (s *story) runContent(n node, f format) bool {
	switch n.Name() {
	case "t":
		s.write(f.font.translate(s.textOf(n)), f)
	case "delText":
		s.deletedText(n, f)
	case "instrText":
		s.instruction(n.Text(), f)
	case "fldChar":
		s.fieldCharacter(n, f)
	case "tab", "ptab":
		s.write("\t", f)
	case "br", "cr":
		s.lineBreak(n, f)
	case "noBreakHyphen":
		s.write("\u2011", f)
	case "sym":
		code, _ := strconv.ParseUint(n.Attr("char"), 16, 16)
		s.write(fontNamed(n.Attr("font")).translate(string(rune(code))), f)
	case "footnoteReference", "endnoteReference":
		s.cite(n, f)
	case "drawing", "pict", "object", "contentPart":
		s.graphic(n, f)
	case "ruby":
		s.walk(n.Child("rubyBase"))
		s.draft.floats = append(s.draft.floats, s.floating().read(n.Child("rt"))...)
	case "pgNum":
		s.writeMarked("1", f, document.PageNumber)
	case "dayShort", "dayLong", "monthShort", "monthLong", "yearShort", "yearLong":
		s.writeMarked("["+n.Name()+"]", f, document.Refreshed)
	case "rPr", "softHyphen", "delInstrText", "lastRenderedPageBreak", "footnoteRef", "endnoteRef":
	default:
		return false
	}
	return true
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// textOf returns a text element's content as Word shows it.
func (s *story) textOf(n node) string {
	text := n.Text()
	if trimmed := xmltree.TrimSpace(text); len(trimmed) < len(text) && !n.PreservesSpace() && !s.part.preservesSpace {
		text = trimmed
	}
	if strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 {
		return lineEnds.Replace(text)
	}
	return text
}

func (s *story) deletedText(n node, f format) {
	write := func() { s.write(f.font.translate(s.textOf(n)), f) }
	if s.deleted {
		write()
	} else {
		s.tracked(n, false, write)
	}
}

func (s *story) lineBreak(n node, f format) {
	if s.change != nil {
		s.change.text.WriteByte('\n')
	}
	if s.deleted || f.on&flagVanish != 0 || s.fieldState().code != nil {
		return
	}
	if n.Attr("type") == "page" {
		s.backdrop = min(s.backdrop, 1)
	}
	if s.draft.endLine(); len(s.draft.lines) > maxLines {
		s.countLines(len(s.draft.lines))
		s.draft.lines = s.draft.lines[:0]
	}
}

func (s *story) writeMarked(text string, f format, marks document.Mark) {
	outer := s.marks
	s.marks |= marks
	s.write(text, f)
	s.marks = outer
}

// write is the one way by which text enters a line.
func (s *story) write(text string, f format) {
	if s.change != nil {
		s.change.text.WriteString(text)
	}
	if s.deleted || text == "" {
		return
	}
	field := s.fieldState()
	if field.code != nil {
		field.code.swallow(text)
		return
	}
	if text = s.withoutMarker(text); text == "" {
		return
	}
	marks, blank := s.marks|field.marks|f.marks(), isBlank(text)
	// A space parts its words whatever its colour or size.
	if !blank && f.isSpeck() {
		marks |= document.Hidden
	} else if !blank && f.blendsInto(s.background) {
		marks |= faint
	}
	if s.contents || field.contents {
		s.draft.contents = true
	} else if !blank {
		s.draft.prose = true
	}
	if len(s.fields) > 0 {
		s.fields[len(s.fields)-1].hasResult = true
	}
	s.draft.add(text, marks, cmp.Or(field.link, s.link), f.size)
}
