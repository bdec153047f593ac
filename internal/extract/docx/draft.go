package docx

import (
	"bytes"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// faint marks text in its background's colour until its paragraph ends, which settles whether it is hidden.
// It borrows a mark that only pages have.
const faint = document.Ruled

// draft is the paragraph that is being read.
type draft struct {
	passage
	// floats are the lines of the text boxes that the paragraph anchors.
	floats passage
	// rubyEnd is where the last word with small letters over it ends.
	rubyEnd document.Place
	// placed is how many of the places lie in ended lines.
	placed int
	label  string
	depth  int
	// start and end bound the w:p elements that it is read from.
	start, end int
	// opensColumn says that a column break has come since the last line.
	opensColumn bool
	// skipped says that an empty line has come since the last one.
	skipped bool
	// opensWithBreak says that a line break came before the paragraph's first text.
	opensWithBreak bool
	// runsOn says that the mark of the paragraph before was hidden.
	runsOn bool
	// illegible is its text that is hard to read.
	illegible []byte

	text      []byte
	spans     []document.Span
	anchors   []document.Anchor
	citations []document.Citation
	sizes     []sizeCount
	// padding is text that only its underline shows, as of white dashes that are typed for a line to write on.
	padding []document.Span
	// contents and prose say whether the line has text inside and outside a table of contents.
	contents, prose bool
	// plain and effect say whether it has text without and with a text effect.
	plain, effect bool
	equation      bool
	// displayAlign is the alignment of an equation that has the line to itself.
	displayAlign float32
}

type sizeCount struct {
	size  float32
	bytes int
}

func (d *draft) isEmpty() bool {
	return len(d.lines)+len(d.places)+len(d.floats.lines)+len(d.floats.places)+len(d.text)+len(d.citations) == 0
}

// pin sets a place to the end of the text so far. It moves with its line from then on.
func (d *draft) pin(place *document.Place) {
	*place = document.Place{Line: len(d.lines), Offset: len(d.text)}
	d.places = append(d.places, place)
}

// anchor ties the next so many bytes of text to their origin.
func (d *draft) anchor(length int, origin document.Origin, derived bool) {
	start, end := int32(len(d.text)), int32(len(d.text)+length)
	if n := len(d.anchors); n > 0 && !derived {
		if last := &d.anchors[n-1]; !last.Derived && last.Run == origin.Run && last.Offset+start-last.Start == origin.Offset {
			last.End = end
			return
		}
	}
	d.anchors = append(d.anchors, document.Anchor{Start: start, End: end, Origin: origin, Derived: derived})
}

func (d *draft) isAtStart() bool { return len(d.lines) == 0 && len(bytes.TrimSpace(d.text)) == 0 }

func (d *draft) add(text string, marks document.Mark, link string, size float32) {
	start := len(d.text)
	d.text = append(d.text, text...)
	d.countSize(size, len(text))
	d.spans = appendSpan(d.spans, document.Span{Start: start, End: len(d.text), Marks: marks, Link: link})
}

// appendSpan leaves out a span that says nothing, and joins one that goes on from the last.
func appendSpan(spans []document.Span, span document.Span) []document.Span {
	if span.Marks == 0 && span.Link == "" {
		return spans
	}
	if last := len(spans) - 1; last >= 0 && spans[last].End == span.Start && spans[last].Marks == span.Marks && spans[last].Link == span.Link {
		spans[last].End = span.End
		return spans
	}
	return append(spans, span)
}

func (d *draft) countSize(size float32, length int) {
	const mostSizes = 16
	for i := range d.sizes {
		if d.sizes[i].size == size {
			d.sizes[i].bytes += length
			return
		}
	}
	if len(d.sizes) < mostSizes {
		d.sizes = append(d.sizes, sizeCount{size, length})
	}
}

func (d *draft) endLine(rung int) {
	if len(bytes.TrimSpace(d.text)) > 0 || len(d.citations) > 0 {
		line := document.Line{Text: string(d.text), Spans: d.spans, Anchors: slices.Clone(d.anchors), Citations: d.citations, Contents: d.contents && !d.prose, Rung: rung}
		if len(d.sizes) > 0 {
			line.Size = slices.MaxFunc(d.sizes, func(a, b sizeCount) int { return a.bytes - b.bytes }).size
			line.MixesSizes = slices.ContainsFunc(d.sizes, func(other sizeCount) bool { return other.size > line.Size })
		}
		line.OpensColumn, d.opensColumn = d.opensColumn, false
		line.FollowsEmpty, d.skipped = d.skipped && len(d.lines) > 0, false
		line.Equation, line.Align, d.equation, d.displayAlign = d.equation, d.displayAlign, false, 0
		line.InRelief, d.effect, d.plain = d.effect && !d.plain, false, false
		d.lines = append(d.lines, line)
	} else {
		d.skipped = true
		for _, place := range d.places[d.placed:] {
			place.Offset = 0
		}
	}
	d.placed, d.anchors, d.padding = len(d.places), d.anchors[:0], nil
	d.text, d.sizes, d.spans, d.citations, d.contents, d.prose = d.text[:0], d.sizes[:0], nil, nil, false, false
}

// hasTextWithout reports whether any ended line has text that carries none of the marks.
func (d *draft) hasTextWithout(marks document.Mark) bool {
	for i := range d.lines {
		line, from := &d.lines[i], 0
		for _, span := range line.Spans {
			if span.Marks&marks != 0 {
				if !isBlank(line.Text[from:span.Start]) {
					return true
				}
				from = span.End
			}
		}
		if !isBlank(line.Text[from:]) {
			return true
		}
	}
	return false
}

func (d *draft) hasVisibleText() bool { return d.hasTextWithout(document.Hidden) }

// settleFaint hides faint text, unless it may lie over a drawing, as the title on a cover does.
func (d *draft) settleFaint(overDrawing bool) {
	becomes := document.Hidden
	if overDrawing {
		becomes = 0
	}
	for i := range d.lines {
		settled := d.lines[i].Spans[:0]
		for _, span := range d.lines[i].Spans {
			if span.Marks&faint != 0 {
				span.Marks = span.Marks&^faint | becomes
			}
			settled = appendSpan(settled, span)
		}
		d.lines[i].Spans, d.lines[i].Faint = settled, overDrawing
	}
}

// setLabel labels the first line. A check box is wording, so it goes into the text.
func (d *draft) setLabel(label string, part int32) {
	if label == "" || notation.MayBeBullet(label) && len(d.lines) == 0 {
		return
	}
	if len(d.lines) == 0 {
		d.lines = append(d.lines, document.Line{})
	}
	line := &d.lines[0]
	if !notation.IsCheckBox(label) {
		line.Label = label
		return
	}
	shift := len(label) + 1
	line.Text = label + " " + line.Text
	for i := range line.Spans {
		line.Spans[i].Start += shift
		line.Spans[i].End += shift
	}
	for i := range line.Citations {
		line.Citations[i].Offset += shift
	}
	for i := range line.Anchors {
		line.Anchors[i].Start += int32(shift)
		line.Anchors[i].End += int32(shift)
	}
	line.Anchors = slices.Insert(line.Anchors, 0, document.Anchor{End: int32(len(label)), Origin: document.Origin{Part: part}, Derived: true})
	for _, place := range d.places {
		if place.Line == 0 {
			place.Offset += shift
		}
	}
}
