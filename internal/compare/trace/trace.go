// Package trace reads the pages of one side by the structure that the other side declares.
//
// A PDF reader can only guess which words are a cell, a note or a header. A Word file says so. This
// stage looks for each declared paragraph as a path through the words on the pages, one that a reader
// would follow, and returns the pages' own words regrouped along those paths:
//
//	declared   [Set up and test] [500 net]         on the page   Set up      500
//	                                                             ── page break ──
//	                                                             and test    net
//
// gives the lines "Set up", "and test", "500", "net". It only reorders, but for the names of right-to-left glyphs that
// share a shape. No word is dropped unlisted, what no path covers stays where the reader had it, and the judge still holds each
// cell to its box.
package trace

import (
	"fmt"
	"iter"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// tracer is the work on one pair of documents.
type tracer struct {
	declared, pages *document.Document
	// words are in the reader's order, page by page, and pageStarts holds each page's first.
	words      []word
	pageStarts []int
	// body holds the declared body's paragraphs, and flows those of each other flow.
	body  []*paragraph
	flows [][]*paragraph
	// margins holds the parts of headers and footers that were found, page by page.
	margins map[int32][]*paragraph
	// steps is how much searching is left. Past it, the rest is read as the reader guessed.
	steps int
	// taken counts the words that lie on a path.
	taken int
	fired script.Fired

	// These are worked out on first need.
	variants map[document.FlowKind][][]*paragraph
	headings map[string]bool
	widest   map[document.Cell]float32
}

// rule is one pass of the search.
type rule struct {
	script.Rule
	apply func(*tracer)
	// byPages: it also runs where the other side is pages too, whose reader could only guess.
	byPages bool
}

// rules run in this order. Each takes its words from those that the ones before it left.
var rules = []rule{
	{script.Rule{Name: "traced_margin", Doc: "On a page, words in the margin that spell the other side's header or footer are read as that."}, (*tracer).findRunningMargins, false},
	{script.Rule{Name: "traced_paragraph", Doc: "On a page, a paragraph or cell that the other side declares is read along a path that a reader would follow."}, (*tracer).findBody, true},
	{script.Rule{Name: "traced_note", Doc: "On a page, a note that the other side declares is read as that, under its citation and with its marker."}, (*tracer).findNotes, true},
	{script.Rule{Name: repeatedHeader, Doc: "A table's first rows, repeated at the top of a page within it, are set aside, unless they hold an amount and are not marked as a header."}, (*tracer).findRepeatedHeads, true},
	{script.Rule{Name: "traced_box", Doc: "On a page, a text box that the other side declares is read as that, within a page of its anchor."}, (*tracer).findTextBoxes, false},
	{script.Rule{Name: "lone_margin", Doc: "A header or footer that too few pages show to be known as one is read as that, if it stands clear of the body."}, (*tracer).findLoneMargins, false},
	{script.Rule{Name: "line_numbers", Doc: "Numbers that count the lines in the margin are set aside."}, (*tracer).findLineNumbers, false},
	{script.Rule{Name: "drawn_words", Blocks: true, Doc: "Words that one side has as text and the other only in a drawing are unverified, and no edit."}, (*tracer).findDrawnWords, false},
}

var (
	undecidedGap = script.Rule{Name: "undecided_gap", Doc: "A gap that is too narrow to be surely a space is read as the other side has it."}
	brokenWord   = script.Rule{Name: "broken_word", Doc: "A word or amount that is too long for its cell or text box, or at the end of a full line of Chinese or of a paragraph that is set to wrap anywhere, may go on in the next line."}
)

// Rules lists this stage's rules.
func Rules() []script.Rule {
	return append(each.Map(rules, func(r rule) script.Rule { return r.Rule }), declaredDirection, undecidedGap, brokenWord, coveredWords)
}

// Reading is what tracing has made of two documents.
type Reading struct {
	// Pages has the words of the pages in the flows, cells and order that the other side declares.
	Pages *document.Document
	// Corrections are of the declared side.
	Corrections []tokenize.Correction
	Fired       script.Fired
}

// Reread reads pages by the structure of declared.
func Reread(declared, pages *document.Document) Reading {
	t, reordered := tracedInOrder(declared, pages)
	if t == nil {
		return Reading{Pages: pages, Fired: script.Fired{}}
	}
	covered := t.findCovered()
	if covered.cuts != nil {
		t = traced(covered.declared, covered.pages)
	}
	if reordered > 0 {
		t.fired[declaredDirection.Name] = reordered
	}
	reading := Reading{Pages: t.regroup(), Corrections: covered.cuts, Fired: t.fired}
	for _, p := range t.unprintedDrawings() {
		reading.Corrections = append(reading.Corrections, tokenize.Correction{Rule: drawnWords, Action: tokenize.Omit, Line: p.source})
		reading.Pages.Unverified = append(reading.Pages.Unverified, document.Unverified{
			Reason: fmt.Sprintf("the other side has a drawing that says %q, which the pages can only show as shapes or pixels", wording.Shorten(p.line.Text, 120)),
		})
	}
	return reading
}

// tracedInOrder first puts lines in the declared direction, and counts those that it changes.
func tracedInOrder(declared, pages *document.Document) (t *tracer, reordered int) {
	o := newOrdering(declared, pages)
	if o == nil {
		return traced(declared, pages), 0
	}
	pages, reordered = o.reordered()
	if t = traced(declared, pages); t != nil && o.holdToOwners(t) {
		pages, reordered = o.reordered()
		t = traced(declared, pages)
	}
	return t, reordered
}

// traced runs the rules. It is nil for pages without boxes.
func traced(declared, pages *document.Document) *tracer {
	const stepsPerWord, leastSteps = 2000, 1 << 22
	t := &tracer{declared: declared, pages: pages, fired: script.Fired{}, margins: map[int32][]*paragraph{}, variants: map[document.FlowKind][][]*paragraph{}}
	var hasWords bool
	if each.AtOnce(t.readParagraphs, func() { hasWords = t.readWords() }); !hasWords {
		return nil
	}
	t.steps = leastSteps + stepsPerWord*len(t.words)
	for _, r := range rules {
		if declared.Traits.LaidOut && !r.byPages {
			continue
		}
		before := t.taken
		if r.apply(t); t.taken > before {
			t.fired[r.Name] += t.taken - before
		}
	}
	return t
}

// runs cuts the indexes below n into runs, each as long as goesOn holds for its start and the next index.
func runs(n int, goesOn func(start, next int) bool) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < n; {
			end := start + 1
			for end < n && goesOn(start, end) {
				end++
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}
