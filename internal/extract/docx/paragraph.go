package docx

import (
	"cmp"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// paragraphMark is what the mark at a paragraph's end says.
type paragraphMark struct {
	inserted, deleted node
	hidden            bool
	struck            bool
	ink               colour
}

func (s *story) markOf(properties node) paragraphMark {
	own := properties.Child("rPr")
	inserted, deleted := s.standing(cmp.Or(own.Child("ins"), own.Child("moveTo")), cmp.Or(own.Child("del"), own.Child("moveFrom")), s.paragraphNode)
	f := s.formatOf(own)
	return paragraphMark{inserted: inserted, deleted: deleted, hidden: f.on&flagVanish != 0, struck: f.on&flagsStruck != 0, ink: f.ink}
}

func (s *story) paragraph(n node) {
	if s.stopped() {
		return
	}
	properties := n.Child("pPr")
	style := s.styles.get(value(s.asTracked(properties), "pStyle"), "paragraph")
	shape := style.layout.with(parseLayout(s.asTracked(properties)))

	outer, revisions := s.surroundings, len(s.revisions)
	start, end := n.Bounds()
	s.draft.start = cmp.Or(s.draft.start, start)
	s.paragraphFormat, s.paragraphLayout, s.paragraphNode = s.cellFormat.withStyle(style.format), &shape, n
	s.background = shape.shade.over(s.background)
	mark := s.markOf(properties)
	// The paragraph is counted before any numbered field in it, which goes on from its number. Word counts none in a cell that another covers.
	if !s.deleted && !mark.deleted.Exists() && !mark.hidden && s.marks&document.Hidden == 0 && !shape.frame.isDropCap() && !isSectionBreak(n, properties) {
		s.count(shape)
	} else if list := s.numbering.list(shape.listID); list != nil && mark.hidden && !s.deleted && !mark.deleted.Exists() && !holdsText(n) {
		list.skip(list.levelOf(shape))
	}
	if s.rungs != nil {
		const line = 24 // points, with the space that usually follows it
		*s.rungs += int(min(shape.spaceBefore, 1000)/line + 0.25)
	}
	graphics := len(s.graphics)
	s.walk(n)
	s.noteSetting(s.graphics[graphics:], &shape)
	if shape.shade.isDark() && s.cell == nil && s.isShown() && !holdsText(n) {
		s.addBlackPanel(document.Size{})
	}
	s.surroundings, s.draft.start, s.draft.end = outer, cmp.Or(s.draft.start, start), end

	if tracked := cmp.Or(mark.deleted, mark.inserted); tracked.Exists() && len(s.revisions) == revisions {
		revision := &document.Revision{}
		s.draft.pin(&revision.From)
		s.revise(revision, tracked, !mark.deleted.Exists(), "¶")
	}
	// Without its mark, a paragraph runs on into the next and takes that one's properties.
	if s.deleted || mark.deleted.Exists() || shape.frame.isDropCap() {
		return
	}
	s.endParagraph(shape, mark)
	if section := properties.Child("sectPr"); section.Exists() {
		s.endSection(section)
	}
}

// isSectionBreak reports whether a paragraph holds nothing but the end of a section. Word gives it no number.
func isSectionBreak(paragraph, properties node) bool {
	if !properties.Child("sectPr").Exists() {
		return false
	}
	for n := range paragraph.Descendants() {
		if name := wordName(n); name == "t" || name == "drawing" || name == "pict" {
			return false
		}
	}
	return true
}

func (s *story) alignmentOf(shape *layout) float32 {
	return justifications[cmp.Or(shape.alignment, s.cellAlignment, s.styles.alignment)]
}

// flush ends text that no paragraph mark has ended.
func (s *story) flush() {
	if !s.draft.isEmpty() {
		s.endParagraph(layout{}, paragraphMark{})
	}
	s.draft.runsOn = false
}

func (s *story) endParagraph(shape layout, mark paragraphMark) {
	d, markHidden := &s.draft, mark.hidden
	shape = s.numbering.laidOut(shape)
	if s.cellIsBare && len(d.lines)+len(d.text) == 0 && len(d.places) == 0 && (notation.MayBeBullet(d.label) || notation.IsAnswer(d.label)) {
		s.write(d.label, s.formatOf(node{}))
		d.label = ""
	}
	s.endLine(shape.tabs)
	d.settleFaint(d.hasTextWithout(document.Hidden) && !d.hasTextWithout(faint) && s.mayHaveBackdrop())
	shown := !markHidden || d.hasVisibleText()
	if markHidden && shown {
		s.count(shape)
	}
	if d.runsOn {
		d.label = "" // It counts, but Word shows no number in mid-line.
	}
	if d.setLabel(d.label, s.partIndex); d.label != "" && len(d.lines) == 0 {
		s.emptyItems = append(s.emptyItems, &document.Place{})
		d.pin(s.emptyItems[len(s.emptyItems)-1])
		s.countLines(1)
	}
	s.checkParagraph(&shape, d.lines)
	if text := string(d.illegible); strings.ContainsFunc(text, isLetterOrDigit) {
		s.unverifiedWhole("text is too pale, or too far from its line, to be sure that a reader sees it: "+quote(text), text, textOf(d.lines))
	}

	flow, section := s.flowOf(shape), s.section
	if s.part == s.main {
		section = len(s.sections)
	}
	for i := range d.lines {
		line := &d.lines[i]
		line.Flow, line.Section, line.Depth, line.Heading = flow, section, d.depth, shape.outline%bodyText
		line.Indent, line.Hanging, line.TabStops = shape.indent.left, shape.indent.hanging, tabStopsOf(line.Text, shape.tabs)
		line.FarIndent = shape.indent.right
		line.Align = cmp.Or(line.Align, s.alignmentOf(&shape))
		line.SourceStart, line.SourceEnd = min(d.start, d.end), d.end
		if line.Floats = shape.frame.isPositioned(); line.Floats {
			line.Frame = s.placeOfFrame(shape.frame, line)
		}
		line.WrapsAnywhere = shape.wordWrap.Exists() && !isOn(shape.wordWrap)
		bidi := cmp.Or(shape.bidi, s.styles.bidi)
		if line.RightToLeft = bidi.Exists() && isOn(bidi); line.Label != "" {
			line.LabelInk, line.Bullet = s.labelLook(&shape, mark)
		}
		if s.cell != nil {
			line.Cell = *s.cell
		}
		line.Continues = i > 0 || d.runsOn
		if d.opensWithBreak && d.label == "" {
			line.Hanging = 0 // the line that hangs is the empty one
		}
	}
	s.out.append(d.passage)
	s.out.append(d.floats)
	s.countLines(len(d.lines))
	d.runsOn = markHidden && (shown || d.runsOn)
	d.passage, d.floats, d.placed, d.rubyEnd = passage{d.lines[:0], d.places[:0]}, passage{}, 0, document.Place{}
	d.label, d.depth, d.start, d.end, d.illegible, d.opensWithBreak = "", 0, 0, 0, nil, false
}

// count gives the paragraph its automatic number, if it has one.
func (s *story) count(shape layout) {
	if list := s.numbering.list(shape.listID); list != nil {
		index := list.levelOf(shape)
		s.draft.label, s.draft.depth = list.advance(index), index+1
		s.chargeLabel(s.draft.label)
		if f := list.levels[index].format; f.ink.isRGB() && f.blendsInto(s.background) && !s.mayHaveBackdrop() {
			s.draft.label = "" // a number in white only serves to count the levels below
		}
		if picture := s.numbering.bullets[list.levels[index].picture]; picture.Exists() {
			s.pictureBullet(picture)
		}
	}
}

// flowOf gives neighbouring paragraphs that are framed in one place a flow of their own.
func (s *story) flowOf(shape layout) document.Flow {
	if !shape.frame.isPositioned() {
		s.frame = document.Flow{}
		return s.flow
	}
	if place := shape.frame.place(); s.frame == (document.Flow{}) || place != s.framePlace {
		s.frame, s.framePlace = s.boxFlow(), place
	}
	return s.frame
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
