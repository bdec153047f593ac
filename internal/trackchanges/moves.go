package trackchanges

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// passage is wording that was deleted or inserted in one piece. Two with the same words are a move.
type passage struct {
	kind, words string
	// paragraph is set if the passage is all of it.
	paragraph *element
	wrappers  []*element
}

// newPassage gives nil for what Word does not move, such as a citation.
func (w *writer) newPassage(kind string, atoms []atom) *passage {
	words := wordsOf(atoms)
	if !wording.HasWords(words) || slices.ContainsFunc(atoms, func(a atom) bool { return a.note != 0 }) {
		return nil
	}
	p := &passage{kind: kind, words: words}
	w.passages = append(w.passages, p)
	return p
}

func (p *passage) holdsAll(paragraph *element) {
	if p != nil {
		p.paragraph = paragraph
	}
}

// markMoves turns each deletion and insertion of the same words into a move: of a paragraph, or of enough words not to be chance.
func (w *writer) markMoves() {
	const fewestWords = 5
	seen := map[*element]bool{}
	for _, p := range w.edited {
		if seen[p] || p.parent == nil || p.within("tr").child("trPr").child("ins", "del") != nil {
			continue
		}
		seen[p] = true
		for e := range p.children {
			if e.revision != nil && e.revision.passage != nil {
				e.revision.passage.wrappers = append(e.revision.passage.wrappers, e)
			}
		}
	}
	of := func(kind string) []*passage {
		return each.Filter(w.passages, func(p *passage) bool {
			return p.kind == kind && p.isPlain() && (p.paragraph != nil && p.paragraph.within("tc") == nil || strings.Count(p.words, " ") >= fewestWords-1)
		})
	}
	type key struct {
		words string
		part  *element
	}
	keyOf := func(p *passage) key {
		return key{p.words, p.wrappers[0].within("body", "hdr", "ftr", "footnotes", "endnotes")}
	}
	each.PairEqual(of("del"), of("ins"), keyOf, keyOf, func(from, to *passage) {
		name, whole := fmt.Sprint("move", w.newID()), from.paragraph != nil && to.paragraph != nil
		w.markMove(from, "moveFrom", name, whole)
		w.markMove(to, "moveTo", name, whole)
	})
}

// isPlain reports whether all its words stand directly in a paragraph, in none of its links, controls or pending changes.
func (p *passage) isPlain() bool {
	var text strings.Builder
	for _, wrapper := range p.wrappers {
		for run := range wrapper.children {
			if !run.is("r") || wrapper.within("txbxContent") != nil {
				return false
			}
			for child := range run.children {
				if isText(child) {
					text.WriteString(textOf(child))
				}
			}
		}
	}
	return wording.WithoutSpaces(text.String()) == wording.WithoutSpaces(p.words)
}

func (w *writer) markMove(p *passage, kind, name string, whole bool) {
	for _, wrapper := range p.wrappers {
		wrapper.rename(kind)
		for run := range wrapper.children {
			renameText(run, plainNames)
		}
	}
	id, first, last := w.newID(), p.wrappers[0], p.wrappers[len(p.wrappers)-1]
	if whole && last.parent == p.paragraph && markOf(p.paragraph).is(p.kind) {
		markOf(p.paragraph).rename(kind)
		last = p.paragraph
	}
	by := first.revision.author
	// The schema demands a date here alone.
	by.date = cmp.Or(by.date, "1970-01-01T00:00:00Z")
	first.putBefore(create(fmt.Sprintf(`%sRangeStart w:id="%d"%s w:name=%q`, kind, id, by.attributes(), name)))
	last.putAfter(create(fmt.Sprintf(`%sRangeEnd w:id="%d"`, kind, id)))
}
