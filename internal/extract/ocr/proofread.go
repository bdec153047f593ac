package ocr

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// Wording is the other document's words, and which follow which. It only ever picks among
// readings that Tesseract gave without it.
type Wording struct {
	words map[string]bool
	pairs map[[2]string]bool
	// labels holds those of the numbered paragraphs, by the word that follows.
	labels map[string][]string
}

// WordingOf takes automatic labels for words, as a page shows them.
func WordingOf(doc *document.Document) *Wording {
	w := &Wording{map[string]bool{}, map[[2]string]bool{}, map[string][]string{}}
	last := map[document.Flow]string{}
	for i := range doc.Lines {
		l := &doc.Lines[i]
		words := strings.Fields(plainSigns.Replace(l.Label + " " + l.Text))
		if len(words) > 1 && isNumbered(l, words[0]) {
			w.labels[words[1]] = append(w.labels[words[1]], words[0])
		}
		for _, word := range words {
			w.words[word], w.pairs[[2]string{last[l.Flow], word}], last[l.Flow] = true, true, word
		}
	}
	return w
}

// isNumbered tells "1.5→The" and "4. Fees" from "1.5 million" at the start of a line.
func isNumbered(l *document.Line, first string) bool {
	setOff := strings.HasPrefix(l.Text, first+"\t") || strings.HasSuffix(first, ".") || strings.HasSuffix(first, ")")
	return l.Label != "" || setOff && !l.Continues && l.Cell.Table == 0 && notation.IsLabel(first)
}

// MendLabels reads "4," as "4.", "11" as "1.1" and a dot that was taken for "e" as a bullet, where the other document
// labels the same words so. The stops of a label are what Tesseract most often loses, since no word helps it there.
func (p *Page) MendLabels(expected *Wording) {
	for i := 0; i+1 < len(p.Words); i++ {
		w, next := &p.Words[i], plainSigns.Replace(p.Words[i+1].Text)
		if startsLine := i == 0 || p.Words[i-1].Box.Left > w.Box.Left || w.Box.Top > p.Words[i-1].Box.Bottom; !startsLine || expected.pairs[[2]string{w.Text, next}] {
			continue
		}
		isDot := max(w.Box.Width(), w.Box.Height()) < 0.6*w.Size && p.Words[i+1].Box.Left-w.Box.Right > 0.6*w.Size
		labels := expected.labels[next]
		at := slices.IndexFunc(labels, func(label string) bool {
			return wording.MayBeMisread(w.Text, label) || isDot && strings.Contains("•●▪■◦○", label)
		})
		if at >= 0 {
			p.Replaced = append(p.Replaced, w.Text+" → "+labels[at])
			w.Text, w.Confirmed, w.Disputed = labels[at], true, false
		}
	}
}

var plainSigns = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "_", " ")

func (w *Wording) has(word string) bool { return w.words[plainSigns.Replace(word)] }

// fits reports whether some words follow each other in the wording, and follow before or are followed by after.
func (w *Wording) fits(before, text, after string) bool {
	words := strings.Fields(plainSigns.Replace(text))
	for i := 1; i < len(words); i++ {
		if !w.pairs[[2]string{words[i-1], words[i]}] {
			return false
		}
	}
	before, after = plainSigns.Replace(before), plainSigns.Replace(after)
	if len(words) == 0 {
		return w.pairs[[2]string{before, after}]
	}
	return w.pairs[[2]string{before, words[0]}] || w.pairs[[2]string{words[len(words)-1], after}]
}

// Settle weighs a spot's readings against each other, a word at a time, and changes its page's words to the outcome.
func (s *Spot) Settle(expected *Wording) {
	p := s.page
	inSpot := func(w Word) bool { return s.box.Grown(0.5).Intersect(w.Box).Area() > 0.9*w.Box.Area() }
	start := slices.IndexFunc(p.Words, inSpot)
	if start < 0 {
		start = p.placeFor(s.box)
	}
	end := start
	for end < len(p.Words) && inSpot(p.Words[end]) {
		end++
	}
	textAt := func(words []Word, at int) string {
		if at < 0 || at >= len(words) {
			return ""
		}
		return words[at].Text
	}
	settled, rest := slices.Clone(p.Words[:start]), p.Words[start:]
	for _, column := range columns(append([][]Word{p.Words[start:end]}, s.readings[:]...)) {
		first := column[0]
		rest = rest[len(first):]
		fits := func(text string) bool { return expected.fits(textAt(settled, len(settled)-1), text, textAt(rest, 0)) }
		chosen := choose(column, fits)
		if textOf(chosen) != textOf(first) && len(first) > 0 {
			p.Replaced = append(p.Replaced, textOf(first)+" → "+textOf(chosen))
			for i := range chosen {
				chosen[i].Baseline, chosen[i].Size = first[0].Baseline, first[0].Size
			}
		}
		settled = append(settled, chosen...)
	}
	p.Words = append(settled, rest...)
}

// placeFor gives the index of the first word that is read after a box.
func (p *Page) placeFor(box document.Box) int {
	for i, w := range p.Words {
		if middle := (w.Box.Top + w.Box.Bottom) / 2; middle > box.Bottom || middle > box.Top && w.Box.Left > box.Left {
			return i
		}
	}
	return len(p.Words)
}

// columns cuts readings of one line wherever all have a space, so that "of the", "ofthe" and "of the" are one column.
func columns(readings [][]Word) (all [][][]Word) {
	for slices.ContainsFunc(readings, func(words []Word) bool { return len(words) > 0 }) {
		column, right, started := make([][]Word, len(readings)), float32(0), false
		for {
			next := -1
			for i, words := range readings {
				if len(words) > 0 && (next < 0 || words[0].Box.Left < readings[next][0].Box.Left) {
					next = i
				}
			}
			if next < 0 || started && readings[next][0].Box.Left > right-1 {
				break
			}
			w := readings[next][0]
			column[next], readings[next], right, started = append(column[next], w), readings[next][1:], max(right, w.Box.Right), true
		}
		all = append(all, column)
	}
	return all
}

// choose picks among the readings of one word, the page's own first. A further reading that is the other
// document's wording wins only if the first is not repeated, or is a known slip for it. So "150" that is read
// again as "150" and as the agreed "750" stays, as disputed, and "1d" gives way to "1.1".
func choose(readings [][]Word, fits func(text string) bool) []Word {
	texts := each.Map(readings, textOf)
	votes := func(i int) int { return len(each.Filter(texts, func(text string) bool { return text == texts[i] })) }
	marked := func(i int, disputed bool) []Word {
		return each.Map(readings[i], func(w Word) Word {
			w.Confirmed, w.Disputed = fits(texts[i]) || votes(i) > 1 && w.Confidence >= legible, disputed
			return w
		})
	}
	if votes(0) == len(texts) || texts[0] != "" && fits(texts[0]) {
		return marked(0, false)
	}
	for i, text := range texts[1:] {
		if !fits(text) {
			continue
		}
		outvoted := votes(0) == 1 && (votes(i+1) > 1 || confidenceOf(readings[0]) < sure)
		if outvoted || texts[0] == "" || wording.MayBeMisread(texts[0], text) {
			return marked(i+1, false)
		}
		return marked(0, true)
	}
	if votes(1) > 1 && votes(0) == 1 && !strings.EqualFold(texts[0], texts[1]) {
		return marked(1, true)
	}
	return marked(0, votes(0) == 1)
}

func textOf(words []Word) string {
	return strings.Join(each.Map(words, func(w Word) string { return w.Text }), " ")
}

func confidenceOf(words []Word) float32 {
	if len(words) == 0 {
		return 0
	}
	return slices.MinFunc(words, func(a, b Word) int { return cmp.Compare(a.Confidence, b.Confidence) }).Confidence
}
