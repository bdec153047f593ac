package fill

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// lifter takes marks off a copy of the candidate.
type lifter struct {
	base *document.Document
	doc  document.Document
	// gone holds the graphics that were lifted.
	gone  map[int]bool
	fills []Fill
	// agreed is the base's text without its spaces, in lower case.
	agreed string
}

// Lift returns the candidate without what signing adds outside the base's blanks: certificate pages, frames and initials.
func Lift(ctx context.Context, base, candidate *document.Document) (*document.Document, []Fill) {
	l := &lifter{base: base, doc: *candidate, gone: map[int]bool{}}
	l.doc.Lines, l.doc.Unverified = slices.Clone(candidate.Lines), slices.Clone(candidate.Unverified)
	if !candidate.Traits.LaidOut {
		l.liftTypedInitials()
		return &l.doc, l.fills
	}
	l.agreed = squeezed(strings.Join(each.Map(base.Lines, func(line document.Line) string { return line.Text }), ""))
	l.readCrossedValues()
	l.dropLoneStrokes()
	l.keepOrder()
	l.keepRows()
	l.liftCertificate(ctx)
	l.liftSeals()
	l.liftFrames(ctx)
	l.liftInitials(ctx)
	return l.compact(candidate), l.fills
}

func squeezed(text string) string { return strings.ToLower(wording.WithoutSpaces(text)) }

// readCrossedValues takes back the reader's word that a new line is struck out: a value that was set a little low has its own rule through it.
func (l *lifter) readCrossedValues() {
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if slices.ContainsFunc(line.Spans, func(sp document.Span) bool {
			return sp.Marks&document.Struck != 0 && sp.Start == 0 && sp.End == len(line.Text)
		}) && !strings.Contains(l.agreed, squeezed(line.Text)) {
			line.Spans = slices.Clone(line.Spans)
			line.Spans[0].Marks &^= document.Struck
		}
	}
}

// dropLoneStrokes drops what a tinted field leaves to be seen of its blank, where that is too short to count as one.
func (l *lifter) dropLoneStrokes() {
	if slices.ContainsFunc(l.base.Lines, func(line document.Line) bool { return slices.Contains(strings.Fields(line.Text), "_") }) {
		return
	}
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		for _, a := range line.Anchors {
			if line.Text[a.Start:a.End] == "_" {
				erase(line, int(a.Start), int(a.End))
			}
		}
	}
}

// erase puts spaces in the place of some of a line's words, so that offsets stay as they are, and returns their box.
func erase(line *document.Line, start, end int) (box document.Box) {
	line.Text = line.Text[:start] + strings.Repeat(" ", end-start) + line.Text[end:]
	line.Anchors = each.Filter(line.Anchors, func(a document.Anchor) bool {
		if int(a.Start) < start || int(a.End) > end {
			return true
		}
		if box == (document.Box{}) {
			box = a.Box
		}
		box = box.Union(a.Box)
		return false
	})
	return box
}

// compact drops the lines that were emptied and the graphics that were lifted, and keeps all else in its place.
func (l *lifter) compact(original *document.Document) *document.Document {
	doc, moved := l.doc, make([]int, len(l.doc.Lines)+1)
	doc.Lines, doc.Graphics = nil, nil
	startsParagraph := map[document.Flow]bool{}
	for i, line := range l.doc.Lines {
		if moved[i] = len(doc.Lines); line.Text != original.Lines[i].Text && strings.TrimSpace(line.Text) == "" {
			startsParagraph[line.Flow] = startsParagraph[line.Flow] || !line.Continues
			continue
		}
		line.Continues, startsParagraph[line.Flow] = line.Continues && !startsParagraph[line.Flow], false
		doc.Lines = append(doc.Lines, line)
	}
	moved[len(l.doc.Lines)] = len(doc.Lines)
	move := func(p document.Place) document.Place {
		if p.Line >= len(l.doc.Lines) || moved[p.Line] == moved[p.Line+1] {
			p.Offset = 0
		}
		return document.Place{Line: moved[min(p.Line, len(l.doc.Lines))], Offset: p.Offset}
	}
	for i, g := range l.doc.Graphics {
		if g.Place = move(g.Place); !l.gone[i] {
			doc.Graphics = append(doc.Graphics, g)
		}
	}
	doc.Blanks = each.Map(doc.Blanks, func(b document.Blank) document.Blank {
		b.Place = move(b.Place)
		return b
	})
	for i, u := range doc.Unverified {
		if u.Place != nil {
			doc.Unverified[i].Place = new(move(*u.Place))
		}
	}
	return &doc
}

// frameWords are Docusign's caption and the start of its signature's id, and the line under one of Adobe's or SignNow's.
var frameWords = regexp.MustCompile(`(?:DocuSigned|Signed|Initials?|Signé|Signiert|Firmado) (?:by|par|von|por) ?:|\b[0-9A-F]{15}(?:\.\.\.|…)|^(?:DS|Initial)$|` +
	`^\p{L}[\p{L} .'’-]{1,50} \(\p{L}{3,4}\.? \d\d?, \d{4},? \d\d:\d\d(?::\d\d)? [A-Z]{2,5}(?:[+-][\d:.]+)?\)$`)

func (l *lifter) liftFrames(ctx context.Context) {
	const largestType, tallestFrame = 7.5, 50
	first := len(l.fills)
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if !slices.ContainsFunc(line.Anchors, func(a document.Anchor) bool { return a.Box.Height() <= largestType }) {
			continue
		}
		for _, at := range frameWords.FindAllStringIndex(line.Text, -1) {
			text, words := line.Text[at[0]:at[1]], line.Origins(at[0], at[1])
			isLarge := slices.ContainsFunc(words, func(a document.Anchor) bool { return a.Box.Height() > largestType })
			if isLarge || !isValue(text, "name") || l.isSmallPrintOfBase(text, largestType) {
				continue
			}
			frame := Fill{Rule: signatureFrame.Name, Caption: "Signing service's frame", Value: text, Page: line.Page, Box: erase(line, at[0], at[1])}
			if k := slices.IndexFunc(l.fills[first:], func(f Fill) bool {
				return f.Page == frame.Page && overlap(f.Box, frame.Box) > 0 && f.Box.Union(frame.Box).Height() < tallestFrame
			}); k >= 0 {
				other := &l.fills[first+k]
				other.Value, other.Box = other.Value+" "+text, other.Box.Union(frame.Box)
			} else {
				l.fills = append(l.fills, frame)
			}
		}
	}
	for _, i := range newGraphics(ctx, l.base, &l.doc, func(g *document.Graphic) bool { return l.isBracket(g, l.fills[first:]) }) {
		l.gone[i] = true
	}
}

// isBracket reports whether a graphic is a stroke that joins a frame's lines at their left, and touches no figure.
func (l *lifter) isBracket(g *document.Graphic, frames []Fill) bool {
	const widest = 20
	joins := func(f Fill) bool {
		return f.Page == g.Page && g.Box.Left > f.Box.Left-widest && g.Box.Right < f.Box.Left+slack && g.Box.Top > f.Box.Top-slack && g.Box.Bottom < f.Box.Bottom+slack
	}
	return g.Kind == document.Drawing && slices.ContainsFunc(frames, joins) && !slices.ContainsFunc(l.doc.Lines, func(line document.Line) bool {
		return line.Page == g.Page && line.Box.Meets(g.Box) && (strings.ContainsAny(line.Text, wording.Digits) || wording.HasWords(line.Text) && !isInSignatureBlock(line.Text))
	})
}

// isSmallPrintOfBase reports whether the base has the words too, as it does if one party had signed it already.
func (l *lifter) isSmallPrintOfBase(text string, largest float32) bool {
	return strings.Contains(l.agreed, squeezed(text)) && slices.ContainsFunc(l.base.Lines, func(line document.Line) bool {
		return line.Size > 0 && line.Size <= largest && strings.Contains(line.Text, text)
	})
}

var (
	initials = regexp.MustCompile(`^(?:\p{Lu}{2,3}|(?:\p{Lu}\.){1,3}\p{Lu}\.?)$`)
	// verdicts are words that look like initials, and that someone may write beside a clause.
	verdicts = wording.Set("no not nil na n.a. out off del tbc tbd tba")
)

// liftInitials lifts letters and small marks that stand clear of the body.
func (l *lifter) liftInitials(ctx context.Context) {
	const widest, tallest = 80, 60
	const caption = "Initials"
	margins := marginsOf(&l.doc, l.base)
	inMargin, anywhere := l.baseInitials()
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		isInitials := func(a document.Anchor) bool {
			text := strings.Trim(line.Text[a.Start:a.End], "_")
			isAgreed := inMargin[text] || anywhere[text] && !line.Flow.Kind.IsMargin()
			return looksLikeInitials(text) && !isAgreed && margins.hold(line.Page, a.Box)
		}
		for _, run := range tightRuns(line) {
			if len(run) <= 4 && !slices.ContainsFunc(run, func(a document.Anchor) bool { return !isInitials(a) }) {
				start, end := int(run[0].Start), int(run[len(run)-1].End)
				text := strings.Trim(line.Text[start:end], "_")
				l.fills = append(l.fills, Fill{Rule: marginInitials.Name, Caption: caption, Value: text, Page: line.Page, Box: erase(line, start, end)})
			}
		}
	}
	for _, i := range newGraphics(ctx, l.base, &l.doc, func(g *document.Graphic) bool {
		return g.Box.Width() <= widest && g.Box.Height() <= tallest && margins.hold(g.Page, g.Box)
	}) {
		if g := &l.doc.Graphics[i]; !l.gone[i] {
			l.gone[i], l.fills = true, append(l.fills, Fill{Rule: marginInitials.Name, Caption: caption, Page: g.Page, Box: g.Box, Digest: g.Digest})
		}
	}
}

var captionedWord = regexp.MustCompile(`(?i)\binitials?\b[: \t_]*((?:\pL\.?)+)_*`)

// liftTypedInitials lifts the letters after the caption "Initials" in a header or footer that has no page.
func (l *lifter) liftTypedInitials() {
	inMargin, _ := l.baseInitials()
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if !line.Flow.Kind.IsMargin() {
			continue
		}
		for _, at := range captionedWord.FindAllStringSubmatchIndex(line.Text, -1) {
			if text := line.Text[at[2]:at[3]]; looksLikeInitials(text) && !inMargin[text] {
				erase(line, len(strings.TrimRight(line.Text[:at[2]], "_")), at[1])
				l.fills = append(l.fills, Fill{Rule: marginInitials.Name, Caption: "Initials", Value: text})
			}
		}
	}
}

func looksLikeInitials(text string) bool {
	return len(text) <= 16 && initials.MatchString(text) && !verdicts[strings.ToLower(text)]
}

// baseInitials lists the base's own words that look like initials: those in its headers and footers, and all.
func (l *lifter) baseInitials() (inMargin, anywhere map[string]bool) {
	inMargin, anywhere = map[string]bool{}, map[string]bool{}
	for i := range l.base.Lines {
		line := &l.base.Lines[i]
		for text := range strings.FieldsSeq(line.Text) {
			if len(text) <= 16 && wording.IsCapitals(text) {
				anywhere[text], inMargin[text] = true, inMargin[text] || line.Flow.Kind != document.Body || line.Page > 0 && len(line.Anchors) <= 4
			}
		}
	}
	return inMargin, anywhere
}

// tightRuns parts a line's words at wide gaps, after a caption's colon and round the strokes of a blank.
func tightRuns(line *document.Line) (runs [][]document.Anchor) {
	parted := true
	for i, a := range line.Anchors {
		text := line.Text[a.Start:a.End]
		if parted || a.Box.Left-line.Anchors[i-1].Box.Right > a.Box.Height() || strings.HasPrefix(text, "__") {
			runs = append(runs, nil)
		}
		runs[len(runs)-1], parted = append(runs[len(runs)-1], a), endsInColon(text) || strings.HasSuffix(text, "__") || strings.EqualFold(text, "initials")
	}
	return runs
}

// margins knows what the body's wording covers of each page.
type margins struct {
	pages []document.Size
	// text holds what the long lines of all pages cover, and lines each page's own.
	text  document.Box
	lines map[int][]document.Box
}

func marginsOf(doc, base *document.Document) margins {
	const fewestWords = 3
	// A footer that too few pages repeat has been read as the body.
	running := squeezed(strings.Join(each.Map(each.Filter(base.Lines, func(l document.Line) bool { return l.Flow.Kind.IsMargin() }), func(l document.Line) string { return l.Text }), ""))
	m := margins{pages: doc.Pages, lines: map[int][]document.Box{}}
	for i := range doc.Lines {
		line := &doc.Lines[i]
		for _, run := range tightRuns(line) {
			text := line.Text[run[0].Start:run[len(run)-1].End]
			if box := run[0].Box.Union(run[len(run)-1].Box); line.Flow.Kind == document.Body && !wording.IsCapitals(text) && !strings.Contains(running, squeezed(text)) {
				if m.lines[line.Page] = append(m.lines[line.Page], box); len(run) >= fewestWords && m.text == (document.Box{}) {
					m.text = box
				} else if len(run) >= fewestWords {
					m.text = m.text.Union(box)
				}
			}
		}
	}
	return m
}

// hold reports whether a box lies in a margin: near an edge of its page, and beyond the body's words on that side.
func (m margins) hold(page int, box document.Box) bool {
	const edge = 0.14 // of the page's width or height
	if page < 1 || page > len(m.pages) {
		return false
	}
	size, x, y := m.pages[page-1], (box.Left+box.Right)/2, middleOf(box)
	isClear := func(test func(document.Box) bool) bool { return !slices.ContainsFunc(m.lines[page], test) }
	isBeside := x < edge*size.Width && box.Right < m.text.Left || x > (1-edge)*size.Width && box.Left > m.text.Right
	return isBeside && isClear(box.Grown(slack).Meets) ||
		y < edge*size.Height && isClear(func(b document.Box) bool { return middleOf(b) < box.Bottom }) ||
		y > (1-edge)*size.Height && isClear(func(b document.Box) bool { return middleOf(b) > box.Top })
}
