package trackchanges

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// sample is a letter of the host's whose format new text may take. Its offset may lie outside the line.
type sample struct {
	line   *document.Line
	offset int
	// size, unless 0, is the one that new text has in place of the letter's.
	size float32
}

func (s sample) span() document.Span {
	i, _ := slices.BinarySearchFunc(s.line.Spans, s.offset+1, func(s document.Span, at int) int { return s.End - at })
	if i < len(s.line.Spans) && s.line.Spans[i].Start <= s.offset {
		return s.line.Spans[i]
	}
	return document.Span{}
}

// samplesOf gives one for each of a line's runs, the longest first.
func samplesOf(l *document.Line) (samples []sample) {
	const most = 12
	anchors := slices.SortedStableFunc(slices.Values(l.Anchors), func(a, b document.Anchor) int { return int(b.End - b.Start - (a.End - a.Start)) })
	for _, a := range anchors[:min(len(anchors), most)] {
		samples = append(samples, sample{line: l, offset: int(a.End) - 1})
	}
	return samples
}

const shifts = document.Raised | document.Lowered

// formatFor gives the w:rPr for a word of the other side: that of the first of the samples most like it, with its own emphasis.
func (f *flow) formatFor(a atom, samples []sample) *element {
	known := shifts
	// A heading's weight is its markup's in any other format.
	if f.bothWord || f.emphatic && f.theirs.Lines[a.index].Heading == 0 {
		known |= document.Bold | document.Italic
	}
	if f.bothWord || a.marks&document.Underlined != 0 {
		known |= document.Underlined
	}
	if f.bothWord {
		known |= document.Capitals
	}
	// A page's shading of a cell cannot be told from a highlight.
	if f.theirs.Lines[a.index].Cell.Table == 0 {
		known |= f.colours() & document.Grounds &^ document.Grey.Ground()
	}
	var format *element
	has, least := document.Mark(0), 1<<10
	for _, s := range samples {
		anchors, span := s.line.Origins(max(s.offset, 0), s.offset+1), s.span()
		if len(anchors) == 0 || anchors[0].Derived || span.Marks&(document.Hidden|document.Struck) != 0 || f.origin(anchors[0]) == nil {
			continue
		}
		distance := bits.OnesCount32(uint32((span.Marks ^ a.marks) & known))
		if (span.Link != "") != (a.link != "") && (a.link != "" || f.theirs.Traits.Linked) {
			distance += 4
		}
		if distance < least {
			format, has, least = fromFile(f.origin(anchors[0]).source.Child("rPr")), span.Marks, distance
		}
	}
	if format == nil {
		format = create("rPr")
	}
	if len(samples) > 0 && samples[0].size > 0 {
		format.set(create(fmt.Sprintf(`sz w:val="%.0f"`, 2*samples[0].size)))
	}
	if emphasise(format.drop("rPrChange"), has&known, a.marks&known); format.first == nil {
		return nil
	}
	return format
}

// emphasise changes a format that has some marks into one that has others.
func emphasise(format *element, has, wants document.Mark) {
	paint(format, has, wants)
	for _, setting := range []struct {
		mark    document.Mark
		on, off string
	}{
		{document.Bold, "b", `b w:val="0"`},
		{document.Italic, "i", `i w:val="0"`},
		{document.Capitals, "caps", `caps w:val="0"`},
		{document.Underlined, `u w:val="single"`, `u w:val="none"`},
		{document.Raised, `vertAlign w:val="superscript"`, `vertAlign w:val="baseline"`},
		{document.Lowered, `vertAlign w:val="subscript"`, `vertAlign w:val="baseline"`},
	} {
		switch {
		case (has^wants)&setting.mark == 0:
		case wants&setting.mark != 0:
			format.set(create(setting.on))
		case setting.mark&shifts == 0 || wants&shifts == 0:
			format.set(create(setting.off))
		}
	}
}

// style is how a paragraph of the other side is to look in the host.
type style struct {
	// model is the host's paragraph that it is copied from, or nil, and samples are of that paragraph's text.
	model   *element
	samples []sample
	// properties is a w:pPr without the paragraph's mark.
	properties *element
	// label is to be typed, with the space after it, where no list of the host's would number it.
	label     string
	automatic bool
}

// styleFor picks the nearest paragraph that both sides have, and that the other side sets most like one of its lines.
// So a new item of a list takes the numbering of its siblings, and Word renumbers by itself.
func (f *flow) styleFor(line int, words string) style {
	best := f.mostLike(line)
	wanted, model, listed := f.Lines[f.other][line].Label, -1, false
	if best >= 0 {
		model, listed = f.partners[best], f.continuesList(line, best)
	}
	origin, moved := f.lone[words]
	if moved = moved && words != "" && (!listed || f.isSetAlike(origin, model)); moved {
		model = origin
	} else if model < 0 && len(f.Lines[f.host]) > 0 {
		model = 0
	}
	s := style{properties: create("pPr")}
	space := " "
	if model >= 0 {
		own, l := f.ourLine(model), &f.Lines[f.host][model]
		s.model, s.samples = f.paragraph(own), samplesOf(own)
		// Headings of one kind may each open a page. Other paragraphs do so by chance.
		if s.properties = propertiesOf(s.model); own.Heading == 0 && !moved {
			s.properties.drop("pageBreakBefore")
		}
		_, typed := typedLabel(own, l)
		switch {
		case typed > 0 && (own.Label == "" || listed): // it may follow an automatic bullet, which stays
			space = own.Text[typed:l.Start]
		case own.Label != "" && (listed || wanted.Text == own.Label && wanted.Number == ""):
			s.automatic = true
		case own.Label != "":
			s.properties, space = unnumbered(s.properties, own), "\t"
		}
		if f.bothWord && !s.automatic && best >= 0 && !moved {
			setLike(s.properties, f.theirLine(best), f.theirLine(line))
		}
	}
	if wanted.Text != "" && !s.automatic {
		s.label = wanted.Text + space
	}
	if len(s.samples) > 0 {
		s.samples[0].size = f.titleSize(line, best)
	}
	f.number(line, &s)
	return s
}

// mostLike gives the nearest line that both sides have and that the other side sets most like one of its own, or -1.
func (f *flow) mostLike(line int) int {
	const reach, perfect = 2000, 255
	best, most := -1, -1
	for distance := 1; distance <= min(reach, len(f.partners)) && most < perfect; distance++ {
		for _, i := range [2]int{line - distance, line + distance} {
			if i < 0 || i >= len(f.partners) || !f.isModel(i) {
				continue
			}
			if score := f.likeness(line, i); score > most {
				best, most = i, score
			}
		}
	}
	return best
}

// titleSize gives the size of a title of the other side, which is all that ranks it, unless the line most like it has that size too. Otherwise it is 0.
func (f *flow) titleSize(line, like int) float32 {
	size := f.theirLine(line).Size
	if like < 0 || line+1 == len(f.partners) || size <= f.theirLine(line+1).Size+1 || math.Abs(float64(size-f.theirLine(like).Size)) < 0.7 {
		return 0
	}
	return size
}

// propertiesOf copies the w:pPr that a paragraph has in the file, without its section and tracked changes. p may be nil.
func propertiesOf(p *element) *element {
	if p == nil || !p.source.Child("pPr").Exists() {
		return create("pPr")
	}
	properties := fromFile(p.source.Child("pPr")).drop("sectPr", "pPrChange")
	properties.child("rPr").drop("ins", "del", "moveFrom", "moveTo", "rPrChange")
	return properties
}

// isModel reports whether a line of the other side starts a paragraph that the host has too, at the same level and with a like label.
func (f *flow) isModel(line int) bool {
	own := f.partners[line]
	l := &f.Lines[f.other][line]
	return own >= 0 && l.Starts && (!l.Label.Changed || l.Label.Number != "") && !isArt(f.ourLine(own)) && (!f.bothWord || f.ourLine(own).Depth == f.theirLine(line).Depth)
}

func (f *flow) isSetAlike(a, b int) bool {
	p, q := f.paragraph(f.ourLine(a)), f.paragraph(f.ourLine(b))
	return p != nil && q != nil && f.ourLine(a).Depth == f.ourLine(b).Depth && listOf(p) == listOf(q) && (f.ourLine(a).Label == "") == (f.ourLine(b).Label == "")
}

// listOf gives the id of a paragraph's own list. It is "" for one that a style numbers.
func listOf(p *element) string {
	return p.source.Child("pPr").Child("numPr").Child("numId").Attr("val")
}

// likeness scores how alike the other side sets two of its lines. Each trait outweighs all those after it.
func (f *flow) likeness(a, b int) (score int) {
	x, y, p, q := &f.Lines[f.other][a], &f.Lines[f.other][b], f.theirLine(a), f.theirLine(b)
	isBold := func(l *document.Line) bool {
		return sample{line: l, offset: len(l.Text) - 2}.span().Marks&document.Bold != 0
	}
	near := func(a, b float32) bool { return a-b < 2 && b-a < 2 }
	for _, alike := range []bool{
		x.Label.List == y.Label.List,
		(x.Label.Text == "") == (y.Label.Text == "") && (x.Label.Number == "") == (y.Label.Number == ""),
		p.Cell.Table == q.Cell.Table && near(p.Cell.Columns.Left, q.Cell.Columns.Left),
		x.Label.Depth == y.Label.Depth && p.Depth == q.Depth,
		p.Heading == q.Heading,
		isBold(p) == isBold(q),
		p.Size == q.Size,
		near(p.Indent, q.Indent) && near(p.Box.Left, q.Box.Left),
	} {
		if score *= 2; alike {
			score++
		}
	}
	return score
}

// continuesList reports whether a line of the other side gets its label by being numbered as the partner of another is:
// both are of one list, or it starts a list at the same level of the numbering that is running there.
func (f *flow) continuesList(line, like int) bool {
	x, y := f.Lines[f.other][line].Label, f.Lines[f.other][like].Label
	switch {
	case x.Text == "" || y.Text == "" || f.bothWord && (f.theirLine(line).Label == "") != (f.theirLine(like).Label == ""):
		return false
	case x.Changed && x.Number == "":
		return x.Text == f.ourLine(f.partners[like]).Label
	case x.List == y.List && x.List != 0, x.Number == "" && y.Number == "" && x.List != 0 && y.List != 0:
		return true
	case x.Depth != y.Depth || f.theirLine(line).Depth != f.theirLine(like).Depth:
		return false
	}
	model := f.paragraph(f.ourLine(f.partners[like]))
	for i := line - 1; i >= 0 && model != nil; i-- {
		if f.partners[i] >= 0 && f.ourLine(f.partners[i]).Label != "" {
			running := f.paragraph(f.ourLine(f.partners[i]))
			return running != nil && listOf(running) == listOf(model)
		}
	}
	return false
}

// typedLabel bounds the label that a line's text starts with. Both are 0 if it has none.
func typedLabel(own *document.Line, l *redline.Line) (start, end int) {
	head := strings.TrimRightFunc(own.Text[:l.Start], unicode.IsSpace)
	return len(head) - len(strings.TrimLeftFunc(head, unicode.IsSpace)), len(head)
}

// unnumbered takes a paragraph's properties out of its list, and keeps the indents that it had from that.
func unnumbered(properties *element, l *document.Line) *element {
	properties.set(create("numPr", create(`ilvl w:val="0"`), create(`numId w:val="0"`)))
	if properties.child("ind") == nil && l.Hanging >= 0 {
		properties.place(indents(l.Indent, l.Hanging, l.FarIndent))
	}
	return properties
}
