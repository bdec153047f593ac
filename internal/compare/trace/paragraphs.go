package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// These bytes in a paragraph's key stand for what only the page can say.
const (
	// anyNumber is a page's number.
	anyNumber = 1 + iota
	// markerStart and markerEnd enclose a note's marker, which the page may count otherwise.
	markerStart
	markerEnd
	// anyHeading is a field that repeats a heading.
	anyHeading
)

// paragraph is declared text that is sought as one path.
type paragraph struct {
	// line is its first, which is the declared document's at source, as its last is at lastSource. index is its place among those of its flow.
	line                      *document.Line
	source, lastSource, index int
	// key joins the keys of its words. It starts with labelled bytes of its automatic number or its marker.
	key      string
	labelled int
	// spaces and tabs hold the places in key before which white space stands, and ties those where no line may end at it.
	spaces, tabs, ties []int32
	// spaced holds the stretches of key whose letters are set apart.
	spaced    [][2]int32
	citations []citation
	// pages bounds where it may be, and hint is the word that it probably starts at, or -1.
	pages [2]int32
	hint  int
	// opensCell: it is the first in its table cell.
	opensCell bool
	// drawnLabel: the page has a picture in the place of its automatic number.
	drawnLabel bool
	// equation: one of its lines holds one.
	equation bool
	// sure: the words round the hint are in the declared order too.
	sure bool

	// path lists its words, once it is found. extent is how far they reach across the page.
	path   []int32
	extent document.Extent
	// flow is the one that its words go into, unless aside names a rule that takes them out of the wording.
	flow  document.Flow
	aside string
}

type citation struct {
	at   int32
	note int
}

// readParagraphs gathers the declared lines into paragraphs, flow by flow.
func (t *tracer) readParagraphs() {
	type open struct {
		paragraphs []*paragraph
		key        []byte
	}
	flows, markers := map[document.Flow]*open{}, map[int]string{}
	var order []*open
	for i := range t.declared.Lines {
		for _, c := range t.declared.Lines[i].Citations {
			markers[c.Note] = keyOf(c.Marker)
		}
	}
	for i := range t.declared.Lines {
		l := &t.declared.Lines[i]
		f := flows[l.Flow]
		if f == nil {
			f = &open{}
			flows[l.Flow], order = f, append(order, f)
		}
		n := len(f.paragraphs)
		if n == 0 || !l.Continues || l.Label != "" || l.Cell != f.paragraphs[n-1].line.Cell || l.Flow.Kind.IsMargin() || opensColumn(&t.declared.Lines[i-1], l) {
			if n > 0 {
				f.paragraphs[n-1].key = string(f.key)
			}
			if f.key = f.key[:0]; n == 0 && l.Flow.Kind == document.Note && markers[l.Flow.ID] != "" {
				f.key = appendMarker(f.key, markers[l.Flow.ID])
			}
			f.key = appendLabel(f.key, l.Label)
			f.paragraphs = append(f.paragraphs, &paragraph{line: l, source: i, labelled: len(f.key), flow: l.Flow, hint: -1})
		}
		p := f.paragraphs[len(f.paragraphs)-1]
		f.key, p.lastSource = p.add(f.key, l), i
	}
	for _, f := range order {
		f.paragraphs[len(f.paragraphs)-1].key = string(f.key)
		kept := slices.DeleteFunc(f.paragraphs, func(p *paragraph) bool { return p.key == "" })
		for i, p := range kept {
			p.index, p.opensCell = i, i == 0 || kept[i-1].line.Cell != p.line.Cell
		}
		if len(kept) > 0 && kept[0].flow.Kind == document.Body {
			t.body = kept
		} else if len(kept) > 0 {
			t.flows = append(t.flows, kept)
		}
	}
}

func appendLabel(key []byte, label string) []byte {
	if wording.HasWords(label) && !notation.MayBeBullet(label) {
		for word := range strings.FieldsSeq(label) { // the dash of "Article 1 –" has a key only as a word
			key = append(key, keyOf(word)...)
		}
	}
	return key
}

func appendMarker(key []byte, marker string) []byte {
	return append(append(append(key, markerStart), marker...), markerEnd)
}

// add appends a line's words to the paragraph's key.
func (p *paragraph) add(key []byte, l *document.Line) []byte {
	end := len(l.Text)
	if p.equation = p.equation || l.Equation; l.Contents {
		end = cmp.Or(max(notation.TrailingPageNumber(l.Text), 0), end)
	}
	cited, fields := 0, each.Filter(l.Spans, func(sp document.Span) bool {
		return sp.Marks&document.PageNumber != 0 && notation.TrailingPageNumber(l.Text[sp.Start:sp.End]) == 0 || sp.Marks&document.Running != 0 && l.Flow.Kind.IsMargin()
	})
	p.spaces = append(p.spaces, int32(len(key)))
	for at := typedBullet(l); at < end || cited < len(l.Citations); {
		stop := end
		if len(fields) > 0 {
			stop = min(stop, fields[0].Start)
		}
		if cited < len(l.Citations) {
			stop = min(stop, l.Citations[cited].Offset)
		}
		switch {
		case at < stop:
			key, at = p.addWords(key, l, at, stop), stop
		case cited < len(l.Citations) && (l.Citations[cited].Offset <= at || at >= end):
			p.citations = append(p.citations, citation{int32(len(key)), l.Citations[cited].Note})
			key, cited = appendMarker(key, keyOf(l.Citations[cited].Marker)), cited+1
		default:
			wildcard := byte(anyNumber)
			if fields[0].Marks&document.Running != 0 {
				wildcard = anyHeading
			}
			if n := len(key); n == 0 || key[n-1] != wildcard || wildcard == anyNumber && int(p.spaces[len(p.spaces)-1]) == n {
				key = append(key, wildcard)
			}
			at, fields = max(at, fields[0].End), fields[1:]
		}
	}
	if end < len(l.Text) {
		p.tabs, key = append(p.tabs, int32(len(key))), append(key, anyNumber)
	}
	return key
}

// typedBullet gives the length of a bullet that a line starts with. A page's reader takes it out of the text, as it does any.
func typedBullet(l *document.Line) int {
	text := strings.TrimLeft(l.Text, " \t")
	r, size := utf8.DecodeRuneInString(text)
	if !notation.IsMereBullet(r) && !unicode.Is(unicode.Co, r) || !unicode.IsSpace(wording.FirstRune(text[size:])) || !wording.HasWords(text) {
		return 0
	}
	return len(l.Text) - len(text) + size
}

func (p *paragraph) addWords(key []byte, l *document.Line, at, end int) []byte {
	for at < end {
		length := strings.IndexFunc(l.Text[at:end], unicode.IsSpace)
		if length < 0 {
			length = end - at
		}
		if length > 0 {
			own, marks := visibleKey(l, at, at+length)
			if marks&document.Spaced != 0 {
				p.spaced = append(p.spaced, [2]int32{int32(len(key)), int32(len(key) + len(own))})
			}
			key, at = append(key, own...), at+length
			continue
		}
		r, size := utf8.DecodeRuneInString(l.Text[at:])
		if n := len(p.spaces); p.spaces[n-1] == int32(len(key)) || r == '\t' {
			p.tabs = append(p.tabs, int32(len(key)))
		}
		if r == '\u00a0' {
			p.ties = append(p.ties, int32(len(key)))
		}
		p.spaces, at = append(p.spaces, int32(len(key))), at+size
	}
	return key
}

// wordKeys yields the keys of the paragraph's words.
func (p *paragraph) wordKeys(yield func(string) bool) {
	from := int32(0)
	for _, to := range p.spaces {
		if to > from && !yield(p.key[from:to]) {
			return
		}
		from = to
	}
	if int(from) < len(p.key) {
		yield(p.key[from:])
	}
}

func (p *paragraph) hasSpaceAt(at int32) bool {
	_, found := slices.BinarySearch(p.spaces, at)
	return found
}

// mayWrapAt reports whether a place in the key has a space at which a line may end.
func (p *paragraph) mayWrapAt(at int32) bool {
	_, tied := slices.BinarySearch(p.ties, at)
	return !tied && p.hasSpaceAt(at)
}

// isSpacedAt reports whether a place in the key is in or beside a word whose letters are set apart.
func (p *paragraph) isSpacedAt(at int32) bool {
	next, _ := slices.BinarySearchFunc(p.spaced, at, func(word [2]int32, at int32) int { return int(word[1] - at) })
	return next < len(p.spaced) && p.spaced[next][0] <= at
}

// advance matches a word against the key from a place on, and gives the place after it.
func (p *paragraph) advance(at int, w *word) (next int, ok bool) {
	rest := w.key
	if strings.HasPrefix(p.key[at:], rest) {
		return at + len(rest), true
	}
	if rest == "-" && w.undecided {
		return at, at > 0 // "cross‸-‸reference": a key has no hyphen within a word
	}
	for rest != "" && at < len(p.key) {
		switch p.key[at] {
		case anyNumber:
			after := strings.TrimLeft(rest, wording.Digits)
			if after == rest {
				after = strings.TrimLeft(rest, "ivxl")
			}
			// "2.1" has the key "21", and is a label.
			if after == rest || !strings.Contains(strings.ToLower(w.text()), rest[:len(rest)-len(after)]) && notation.LostPageNumber(w.text()) < 0 {
				return 0, false
			}
			rest, at = after, at+1
		case markerStart:
			marker, _, _ := strings.Cut(p.key[at+1:], string(rune(markerEnd)))
			after, found := strings.CutPrefix(strings.TrimLeft(rest, "[(,"), marker)
			if after = strings.TrimPrefix(after, "]"); w.raised && len(rest) <= 4 && (!found || wording.IsNumber(after) && !strings.HasPrefix(p.key[at+len(marker)+2:], string(rune(markerStart)))) {
				after, found = "", true
			}
			if !found {
				return 0, false
			}
			rest, at = after, at+len(marker)+2
		case rest[0]:
			rest, at = rest[1:], at+1
		default:
			// A glyph that the page does not name may be any one character.
			after, unnamed := strings.CutPrefix(rest, string(utf8.RuneError))
			r, size := utf8.DecodeRuneInString(p.key[at:])
			if !unnamed || r == utf8.RuneError || r <= anyHeading {
				return 0, false
			}
			rest, at = after, at+size
		}
	}
	return at, rest == ""
}

func (p *paragraph) found() bool { return p != nil && p.path != nil }
