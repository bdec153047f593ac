// Package tokenize turns a document into a Stream: the wording that a person sees, as one row of tokens.
//
// Labels, contents entries and blanks are kept out of the row. From
//
//	(a) pay ~~not~~ £5; and ____
//
// it makes a unit "(a)" and the tokens pay £ 5 ; and.
package tokenize

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// rule rewrites the lines of a stream that is being built.
type rule struct {
	script.Rule
	apply func(*Stream)
}

// rules run in this order.
var rules = []rule{
	{script.Rule{Name: "label_words", Blocks: true, Doc: "An automatic label that holds words, such as \"Never 1:\", is wording."}, (*Stream).spellOutWordyLabels},
	{script.Rule{Name: "hidden_text", Doc: "Hidden text is read as removed."}, func(s *Stream) { s.removeMarked(document.Hidden, "hidden_text") }},
	{script.Rule{Name: "struck_text", Doc: "Struck text is read as removed."}, func(s *Stream) { s.removeMarked(document.Struck, "struck_text") }},
	{script.Rule{Name: "typesetting", Doc: "Ligatures are spelled out, and characters that only guide line breaking are dropped."}, (*Stream).undoTypesetting},
	{script.Rule{Name: "raised_figures", Blocks: true, Doc: "A raised or lowered figure is not the plain one: 10² is not 102."}, (*Stream).spellOutRaised},
	{script.Rule{Name: "underlined_sign", Blocks: true, Doc: "A sign that is underlined by itself is the sign that it shows: < is then ≤, and + is ±. So is a < or > that is underlined with only its number."}, (*Stream).spellOutUnderlined},
	{script.Rule{Name: "blank_line", Doc: "The length and strokes of a line to sign on, a leader or a row of stars are not wording."}, (*Stream).removeBlanks},
	{script.Rule{Name: "contents", Doc: "Contents entries that mirror the document's own headings are set aside, with their page numbers."}, (*Stream).setContentsAside},
}

// Rules lists this stage's rules.
func Rules() []script.Rule { return each.Map(rules, func(r rule) script.Rule { return r.Rule }) }

// Read tokenizes a document, as corrected by what the other side has shown about it.
func Read(doc *document.Document, corrections []Correction) *Stream {
	s := &Stream{Doc: doc, Lines: make([]Line, len(doc.Lines)), SetAside: slices.Clone(doc.SetAside), Fired: script.Fired{}}
	for i := range doc.Lines {
		source := &doc.Lines[i]
		s.Lines[i] = Line{Line: source, Index: i, Text: source.Text, Label: strings.TrimSpace(source.Label), Spans: source.Spans, Citations: source.Citations, Flow: source.Flow}
	}
	s.cutMarkers(corrections)
	for _, r := range rules {
		r.apply(s)
	}
	s.moveLines(corrections)
	s.findUnits(corrections)
	s.build(corrections)
	s.placeFills(corrections)
	s.markPageNumbers()
	s.findClauses()
	return s
}

func (s *Stream) setAside(rule, text string) {
	s.Fired[rule]++
	s.SetAside = append(s.SetAside, document.SetAside{Rule: rule, Text: strings.TrimSpace(text)})
}
