package ocr

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/extract/layout"
)

// Layout gives the page as the layout analysis takes it.
func (p *Page) Layout() layout.Page {
	page := layout.Page{Width: p.Size.Width, Height: p.Size.Height, Rules: p.Rules}
	words := p.legibleWords()
	usual := usualSize(words)
	for _, run := range runsOf(words) {
		size, baseline := run[0].Size, run[len(run)/2].Baseline
		// Sizes are measured on a line's tallest letters, and vary by more than those of type do.
		if size > 0.75*usual && size < 1.25*usual || size < 4 {
			size = usual
		}
		for i, w := range run {
			// A word's ink is narrower than its letters, so a space between two looks wider than it is.
			left, right := w.Box.Left, w.Box.Right
			if i+1 < len(run) {
				gap := run[i+1].Box.Left - right
				right = max(left+1, run[i+1].Box.Left-min(max(gap, 0.25*size), 0.4*size))
			}
			advance, x := (right-left)/float32(utf8.RuneCountInString(w.Text)), left
			for at, r := range w.Text {
				page.Glyphs = append(page.Glyphs, layout.Glyph{Text: string(r), X: x, Y: baseline, Advance: advance, Size: size, Spaced: at == 0 && i > 0})
				x += advance
			}
		}
	}
	return page
}

// runsOf splits words where a line ends or has a wide gap.
func runsOf(words []Word) (runs [][]Word) {
	start := 0
	for i := range words {
		if i+1 == len(words) || !words[i].isFollowedBy(words[i+1]) {
			runs, start = append(runs, words[start:i+1]), i+1
		}
	}
	return runs
}

func (w Word) isFollowedBy(next Word) bool {
	return next.Box.Left > w.Box.Left && next.Box.Left-w.Box.Right < 0.85*w.Size && abs(next.Baseline-w.Baseline) < 0.4*w.Size
}

func usualSize(words []Word) float32 {
	if len(words) == 0 {
		return 10
	}
	sizes := each.Map(words, func(w Word) float32 { return w.Size })
	slices.Sort(sizes)
	return max(sizes[len(sizes)/2], 4)
}

// LaidOut lays out pages that are all that their file has.
func LaidOut(pages []*Page) *document.Document {
	var builder layout.Builder
	for _, p := range pages {
		builder.Add(p.Layout())
	}
	return builder.Document()
}

// mostMarks is how many marks on a page are pointed out one by one.
const mostMarks = 12

// Described adds to a document what OCR made of its pages, and what it could not.
func Described(doc *document.Document, pages []*Page) *document.Document {
	for _, p := range pages {
		p.describe(doc)
	}
	slices.SortStableFunc(doc.Unverified, func(a, b document.Unverified) int { return a.Page - b.Page })
	return doc
}

func (p *Page) describe(doc *document.Document) {
	words := p.legibleWords()
	scan := document.Scan{Page: p.Page, Unread: p.unread(words), Illegible: !p.IsLegible()}
	for _, w := range words {
		scan.Words = append(scan.Words, document.ScannedWord{Box: w.Box, Sure: !w.Disputed && (w.Confidence >= sure || w.Confirmed && w.Confidence >= 2*legible)})
	}
	doc.Scans, doc.Turns = append(doc.Scans, scan), append(doc.Turns, p.Turn)
	for _, text := range p.Replaced {
		doc.SetAside = append(doc.SetAside, document.SetAside{Rule: "read_again", Text: text})
	}
	note := func(reason string, box document.Box) {
		doc.Unverified = append(doc.Unverified, document.Unverified{Page: p.Page, Reason: reason, Box: box, Digest: fmt.Sprint(p.Digest, box)})
	}
	if scan.Illegible {
		note("the page is a scan that could not be read; look at it, or scan it again", document.Box{})
		return
	}
	note("the page is a scan: OCR finds changes, and cannot prove that there are none", document.Box{})
	marks := scan.Unread
	if len(marks) > mostMarks {
		marks = []document.Box{union(marks)}
	}
	for _, box := range marks {
		note("the scan has ink that is not print, or could not be read", box)
	}
	for _, box := range p.strikeThroughs(words) {
		note("a line is drawn through words of the scan", box)
	}
}

func union(boxes []document.Box) document.Box {
	all := boxes[0]
	for _, b := range boxes {
		all = all.Union(b)
	}
	return all
}

func abs(v float32) float32 { return max(v, -v) }
