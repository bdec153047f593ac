package compare

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

// Flows that the comparer adds to the model's own.
const (
	contentsFlow = document.Footer + 1 + iota
	// droppedFlow holds lines that were set aside whole.
	droppedFlow
)

// side is one of the two documents as the comparison works on it. Its lines last, and are amended as
// the other side confirms or refutes what was proposed about them. The rest is rebuilt from them.
type side struct {
	doc    *document.Document
	other  *side
	isBase bool
	lines  []line
	asides []document.SetAside
	// adoptedMarkers holds the markers of the notes that were found in its body.
	adoptedMarkers map[int]string

	stream
	units []*unit
	// unitStarts holds the units' first tokens, to search by.
	unitStarts []int
	spareUnits []unit
	clauses    []*clause
	tier       string
	// across gives, for each token, its partner on the other side, or ^n if it lies in gap n.
	across []int32
	// passages are those that hold its tokens, in their order. They and columns are listed on first need.
	passages []*passage
	columns  map[int][]float32
}

// line is a document's line with only what a person sees.
type line struct {
	*document.Line
	text string
	// autoLabel is the automatic label, unless that holds wording and so was put into text.
	autoLabel string
	spans     []document.Span
	citations []document.Citation
	flow      document.Flow
	// concealed is the hidden text that was taken out.
	concealed string
	// hadBlank: a line to sign or fill in on was taken out. hadLeader: it was a row of dots.
	hadBlank, hadLeader bool
	// blankFirst and blankLast: a blank stood before all its words, or after them.
	blankFirst, blankLast bool
	// emptied: all its wording was struck or hidden.
	emptied bool
	// settled: the other side has shown which flow it belongs to.
	settled bool
	unit    *unit
	// skip is how much of text is a typed label.
	skip int
	// skimKey is set if the whole line is taken as one token, and is its key.
	skimKey uint64

	// start and end bound its wording in the stream's text, and tokens its tokens.
	start, end int
	tokens     span
	// anchor is the body token before which the line stands, whatever its flow.
	anchor int
}

func newSide(doc *document.Document, isBase bool) *side {
	s := &side{doc: doc, isBase: isBase, lines: make([]line, len(doc.Lines)), asides: slices.Clone(doc.SetAside), adoptedMarkers: map[int]string{}}
	for i := range doc.Lines {
		if s.lines[i] = s.visible(&doc.Lines[i]); i > 0 && doc.Traits.LaidOut {
			s.lines[i].dropRestOfBlank(&s.lines[i-1])
		}
	}
	s.noteBlankCells()
	s.setContentsAside()
	s.findUnits()
	return s
}

func (s *side) name() string {
	if s.isBase {
		return "base"
	}
	return "candidate"
}

func (s *side) setAside(rule, text string) {
	s.asides = append(s.asides, document.SetAside{Rule: rule, Text: strings.TrimSpace(text)})
}

// tally lists what was set aside, with repeats counted.
func tally(asides []document.SetAside) []api.SetAside {
	entries, index := []api.SetAside{}, map[document.SetAside]int{}
	for _, aside := range asides {
		at, seen := index[aside]
		if !seen {
			at, index[aside] = len(entries), len(entries)
			entries = append(entries, api.SetAside{Rule: aside.Rule, Text: aside.Text})
		}
		entries[at].Count++
	}
	return entries
}

func (l *line) inBody() bool  { return l.flow.Kind == document.Body }
func (l *line) inTable() bool { return l.Cell.Table != 0 }

// wording is the line's text without its label.
func (l *line) wording() string { return strings.TrimSpace(l.text[l.skip:]) }

// replacement puts text in place of the bytes from start to end.
type replacement struct {
	start, end int
	text       string
}

// replace applies replacements, sorted and apart, and keeps spans and citations on their words.
func (l *line) replace(replacements ...replacement) {
	if len(replacements) == 0 {
		return
	}
	var text strings.Builder
	ends, done := make([]int, len(replacements)), 0
	for i, r := range replacements {
		text.WriteString(l.text[done:r.start])
		text.WriteString(r.text)
		ends[i], done = text.Len(), r.end
	}
	text.WriteString(l.text[done:])
	moved := func(offset int) int {
		i, _ := slices.BinarySearchFunc(replacements, offset, func(r replacement, at int) int { return r.start - at })
		if i == 0 {
			return offset
		}
		return ends[i-1] + max(0, offset-replacements[i-1].end)
	}

	spans := make([]document.Span, 0, len(l.spans))
	for _, sp := range l.spans {
		if sp.Start, sp.End = moved(sp.Start), moved(sp.End); sp.Start < sp.End {
			spans = append(spans, sp)
		}
	}
	citations := slices.Clone(l.citations)
	for i := range citations {
		citations[i].Offset = moved(citations[i].Offset)
	}
	l.text, l.spans, l.citations, l.skip = text.String(), spans, citations, moved(l.skip)
}

// isBoldFrom reports whether all the wording from an offset on is bold.
func (l *line) isBoldFrom(start int) bool {
	return len(l.spans) > 0 && hasWording(l.text[start:]) && !hasWording(l.text[l.markedUntil(start, document.Bold):])
}

// markedUntil says how far from start the letters go on having one of the marks.
func (l *line) markedUntil(start int, marks document.Mark) int {
	for _, sp := range l.spans {
		if sp.End <= start || sp.Marks&marks == 0 {
			continue
		}
		if sp.Start > start && hasWording(l.text[start:sp.Start]) {
			break
		}
		start = sp.End
	}
	return start
}
