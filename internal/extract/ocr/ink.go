package ocr

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// Sizes in points.
const (
	// inkReach is how far apart the strokes of one mark may be.
	inkReach = 5
	// smallestMark is larger than dirt, and smaller than a figure in small print.
	smallestMark = 4
)

// outside gives the pieces of ink that are no part of any of the words.
func outside(ink []document.Box, words []Word) []document.Box {
	return each.Filter(ink, func(piece document.Box) bool {
		var inWords float32
		for i := range words {
			if inWords += piece.Intersect(words[i].Box.Grown(1)).Area(); inWords > 0.75*piece.Area() {
				return false
			}
		}
		return true
	})
}

// legibleWords are those that go into the document.
func (p *Page) legibleWords() []Word {
	if !p.IsLegible() {
		return nil
	}
	// A pen joins several letters, which are taller than print. Tesseract makes a word of anything, as "CARE?" of a flourish.
	usual := usualSize(p.Words)
	strokes := each.Filter(p.Ink, func(piece document.Box) bool { return piece.Width() > 2.5*usual && piece.Height() > 1.2*usual })
	isScrawl := func(w Word) bool {
		return w.Confidence < sure && slices.ContainsFunc(strokes, func(stroke document.Box) bool {
			return stroke.Intersect(w.Box).Area() > max(w.Box.Area(), stroke.Area())/3
		})
	}
	return each.Filter(p.Words, func(w Word) bool { return (w.Confidence >= legible || w.Confirmed) && !isScrawl(w) })
}

// unread gives the marks that are in no word: signatures, strokes of a pen, pictures, print that was passed over.
func (p *Page) unread(words []Word) []document.Box {
	marks := each.Filter(gather(outside(p.Ink, words)), func(b document.Box) bool { return max(b.Width(), b.Height()) >= smallestMark })
	slices.SortFunc(marks, func(a, b document.Box) int { return cmp.Or(cmp.Compare(a.Top, b.Top), cmp.Compare(a.Left, b.Left)) })
	return marks
}

// gather joins the boxes that are near each other.
func gather(pieces []document.Box) (marks []document.Box) {
	for _, piece := range pieces {
		for {
			i := slices.IndexFunc(marks, func(m document.Box) bool {
				// The larger two pieces are, the wider a space between them may be.
				across := min(max(inkReach, min(m.Height(), piece.Height())/2), 4*inkReach)
				return m.Meets(document.Box{Left: piece.Left - across, Top: piece.Top - inkReach/3.0, Right: piece.Right + across, Bottom: piece.Bottom + inkReach/3.0})
			})
			if i < 0 {
				break
			}
			piece = piece.Union(marks[i])
			marks = slices.Delete(marks, i, i+1)
		}
		marks = append(marks, piece)
	}
	return marks
}

// strikes reports whether a rule runs through the small letters of a word, and not under them.
func strikes(rule document.Box, w Word) bool {
	middle, shared := (rule.Top+rule.Bottom)/2, rule.Intersect(w.Box)
	return rule.Width() > rule.Height() && shared.Width() > w.Box.Width()/2 &&
		middle > w.Box.Top+0.2*w.Box.Height() && middle < w.Box.Bottom-0.3*w.Box.Height() && w.Baseline-middle > 0.12*w.Size
}

// strikeThroughs gives the words that a rule was drawn through. They were read as if it were not there.
func (p *Page) strikeThroughs(words []Word) []document.Box {
	var struck []document.Box
	for _, w := range words {
		if slices.ContainsFunc(p.Rules, func(rule document.Box) bool { return strikes(rule, w) }) {
			struck = append(struck, w.Box)
		}
	}
	return gather(struck)
}
