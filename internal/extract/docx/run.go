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
	if properties = s.asTracked(properties); !properties.Exists() {
		return s.styles.defaults.with(styled)
	}
	if id := value(properties, "rStyle"); id != "" {
		styled = styled.withStyle(s.styles.get(id, "character").format)
	}
	return s.styles.defaults.with(styled).with(parseFormat(properties))
}

func (s *story) run(n node) {
	f := s.formatOf(n.ChildIn(spaceWord, "rPr"))
	outer := s.source
	if start, _ := n.Bounds(); n.Space() == spaceWord {
		s.source = source{run: int32(start)}
	}
	for child := range n.Children() {
		s.runChild(child, f)
	}
	s.source = outer
}

func (s *story) runChild(n node, f format) {
	switch {
	case n.Space() == spaceWord && s.runContent(n, f):
	case isAlternatives(n):
		for child := range s.branch(n).Children() {
			s.runChild(child, f)
		}
	case n.Is(spaceRecent, "symEx"):
		s.write(signOf(n), f)
	case n.Is(spaceMath, "t"):
		s.write(lineEnds.Replace(s.mathText(n)), f)
	default:
		s.element(n)
	}
}

// runContent reads an element that belongs in a run, and reports whether n is one.
func (s *story) runContent(n node, f format) bool {
	switch n.Name() {
	case "t":
		s.writeOwn(s.textOf(n), f.font, f)
	case "delText":
		s.deletedText(n, f)
	case "instrText":
		s.instruction(n.Text(), f)
	case "delInstrText":
		if s.restored {
			s.instruction(n.Text(), f)
		}
	case "fldChar":
		s.fieldCharacter(n, f)
	case "tab", "ptab":
		s.writeOwn("\t", textFont, f)
	case "br", "cr":
		s.lineBreak(n, f)
	case "noBreakHyphen":
		s.writeOwn("\u2011", textFont, f)
	case "sym":
		s.writeOwn(signOf(n), fontNamed(n.Attr("font")), f)
	case "footnoteReference", "endnoteReference":
		s.cite(n, f)
	case "drawing", "pict", "object", "contentPart":
		s.graphic(n, f)
	case "ruby":
		s.ruby(n)
	case "commentReference":
		s.commentMark(n)
	case "pgNum":
		s.writeMarked("1", f, document.PageNumber)
	case "dayShort", "dayLong", "monthShort", "monthLong", "yearShort", "yearLong":
		s.writeMarked("["+n.Name()+"]", f, document.Refreshed)
	case "lastRenderedPageBreak":
		s.breaks++
	case "rPr", "softHyphen", "footnoteRef", "endnoteRef":
	default:
		return false
	}
	return true
}

// ruby reads the small letters over a word as a text box. Those over neighbouring characters share one, as a page shows them in a row.
func (s *story) ruby(n node) {
	d := &s.draft
	goesOn := len(d.floats.lines) > 0 && d.rubyEnd == document.Place{Line: len(d.lines), Offset: len(d.text)} && len(d.text) > 0
	s.walk(n.Child("rubyBase"))
	reading := s.floating().read(n.Child("rt"))
	for i := 0; i < len(reading.lines) && goesOn; i++ {
		reading.lines[i].Flow, reading.lines[i].Continues = d.floats.lines[len(d.floats.lines)-1].Flow, true
	}
	d.floats.append(reading)
	d.rubyEnd = document.Place{Line: len(d.lines), Offset: len(d.text)}
}

func signOf(symbol node) string { return character(symbol.Attr("char")) }

// character reads a code in hexadecimal. A control character shows as a space.
func character(hex string) string {
	code, _ := strconv.ParseUint(hex, 16, 21)
	return string(max(rune(code), ' '))
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// textOf returns a text element's content as Word shows it.
func (s *story) textOf(n node) string { return shownText(n, s.part.preservesSpace) }

func shownText(n node, preservesSpace bool) string {
	text := n.Text()
	if trimmed := xmltree.TrimSpace(text); len(trimmed) < len(text) && !n.PreservesSpace() && !preservesSpace {
		text = trimmed
	}
	if strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 {
		return lineEnds.Replace(text)
	}
	return text
}

func (s *story) deletedText(n node, f format) {
	write := func() { s.writeOwn(s.textOf(n), f.font, f) }
	if s.deleted || s.restored {
		write()
	} else {
		s.unverifiedWhole("text is stored as deleted outside any tracked change, and programs differ in whether they show it: "+quote(n.Text()), n.Text())
		s.tracked(n, false, write)
	}
}

func (s *story) lineBreak(n node, f format) {
	s.source.offset++
	if s.change != nil {
		s.change.text.WriteByte('\n')
	}
	if s.deleted || f.on&flagVanish != 0 || s.fieldState().code != nil {
		return
	}
	if n.Attr("type") == "page" {
		s.breaks++
	}
	if s.endLine(s.paragraphLayout.tabs); len(s.draft.lines) > maxLines {
		s.countLines(len(s.draft.lines))
		s.draft.lines = s.draft.lines[:0]
	}
	s.draft.opensWithBreak = s.draft.opensWithBreak || len(s.draft.lines) == 0 && cmp.Or(n.Attr("type"), "textWrapping") == "textWrapping"
	s.draft.opensColumn = s.draft.opensColumn || n.Attr("type") == "column"
}

func (s *story) writeMarked(text string, f format, marks document.Mark) {
	outer := s.marks
	s.marks |= marks
	s.write(text, f)
	s.marks = outer
}

// checkLegible notes text that is painted in a way that a reader may miss. Its paragraph reports it.
func (s *story) checkLegible(text string, f *format) {
	if f.strange.Exists() {
		s.strangeProperty(f.strange, text)
	}
	if f.isHardToSee(s.background) {
		s.draft.illegible = append(s.draft.illegible, text...)
	}
}

// writeOwn writes text that the run itself holds, in a font.
//
// A run's text, in which an Origin's offset counts, is what passes through here, and one byte for each break:
// w:t, w:tab, w:ptab, w:noBreakHyphen and w:sym, with a symbol font's codes as the signs that it draws.
func (s *story) writeOwn(text string, in font, f format) {
	shown := in.translate(text)
	s.source.literal = s.source.run != 0 && shown == text
	s.write(shown, f)
	s.source.offset, s.source.literal = s.source.offset+int32(len(shown)), false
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
	if n := len(s.fields); n > 0 && s.fields[n-1].separated {
		inner := s.fields[n-1]
		inner.hasResult, inner.hasWords = true, inner.hasWords || !isBlank(text)
	}
	if field.code != nil {
		field.code.swallow(text)
		return
	}
	whole := len(text)
	if text = s.withoutMarker(text); text == "" {
		return
	}
	origin := document.Origin{Part: s.partIndex, Run: s.source.run, Offset: s.source.offset + int32(whole-len(text))}
	s.draft.anchor(len(text), origin, !s.source.literal)
	marks, blank := s.marks|field.marks|f.marks(), isBlank(text)
	switch {
	case blank: // a space parts its words whatever its colour or size
		marks |= s.paintMarks(text, &f) &^ (document.Slight | document.Small)
	case f.isSpeck():
		marks |= document.Hidden
	case f.blendsInto(s.background):
		if marks |= faint; marks&(document.Underlined|document.Hidden) == document.Underlined && f.on&flagOwnUnderline != 0 {
			s.draft.padding = append(s.draft.padding, document.Span{Start: len(s.draft.text), End: len(s.draft.text) + len(text)})
		}
	case marks&document.Hidden == 0:
		s.checkLegible(text, &f)
		marks |= s.paintMarks(text, &f)
	}
	if s.contents || field.contents {
		s.draft.contents = true
	} else if !blank {
		s.draft.prose = true
	}
	s.draft.plain = s.draft.plain || !blank && f.on&flagEffect == 0
	s.draft.effect = s.draft.effect || !blank && f.on&flagEffect != 0
	s.draft.add(text, marks, cmp.Or(field.link, s.link), f.lineSize())
}
