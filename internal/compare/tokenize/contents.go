package tokenize

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

var contentsTitles = wording.Set(`contents tableofcontents index inhalt inhaltsverzeichnis inhaltsübersicht sommaire tabledesmatières índice indice
	contenido contenidos tabladecontenido tabladecontenidos sumário conteúdo sommario inhoud inhoudsopgave содержание оглавление 目录 目錄 目次`)

const (
	longestEntry = 240
	// entryLines is how many lines one entry may take, its label and page number included.
	entryLines = 4
	// fewestUnannounced is how many entries it takes to know a table of contents by them alone.
	fewestUnannounced = 4
	// worthRereading bounds the search: after more lines than this that turn out to be no contents, it goes on past them.
	worthRereading = 200
)

// contentsEntry is a run of body lines that names one heading.
type contentsEntry struct {
	lines []*Line
	// heading is the body line that it mirrors, or -1.
	heading int
	paged   bool
	// page is the number that it ends in, or 0 if that is none or not in figures.
	page int
}

func (e contentsEntry) isDrawnAsEntry() bool {
	return e.lines[0].Contents || len(e.lines) <= 2 && e.lines[len(e.lines)-1].hadLeader
}

// Entry is one of a table of contents, with the heading that it mirrors.
type Entry struct {
	Line, Heading *Line
	// Text has no page number. Key is the same for the same title under any Label.
	Text, Key string
	Label     notation.Label
	// Stale: each heading with that title has another number.
	Stale bool
}

func (f *contentsFinder) listed(entry contentsEntry) Entry {
	var words []string
	for _, l := range entry.lines {
		words = append(words, strings.Fields(l.Label+" "+l.Text)...)
	}
	text := strings.Join(words, " ")
	label, _ := notation.ParseLabel(text)
	key := titleKey(text)
	var numbers []string
	for _, at := range f.headings[key] {
		if own, _, _ := f.body[at].LeadingLabel(); !f.body[at].Listed && own.Numbered() {
			numbers = append(numbers, own.Number)
		}
	}
	stale := label.Numbered() && numbers != nil && !slices.Contains(numbers, label.Number)
	return Entry{Line: entry.lines[0], Heading: f.body[entry.heading], Text: text, Key: key, Label: label, Stale: stale}
}

// contentsFinder looks for tables of contents among a side's body lines.
type contentsFinder struct {
	body      []*Line
	mostPages int
	// headings lists the body lines that start with each title. It is made on first need.
	headings map[string][]int
}

// setContentsAside takes out of the body the contents entries that mirror the document's own headings.
// Other entries stay as wording, without their page numbers.
func (s *Stream) setContentsAside() {
	f, size := contentsFinder{body: make([]*Line, 0, len(s.Lines))}, 0
	for l := range s.allLines {
		if l.InBody() {
			f.body, size = append(f.body, l), size+len(l.Text)
		}
	}
	// The same on both sides, so it goes by the text. A few pages may have only a heading.
	const sparePages = 12
	f.mostPages = sparePages + size/sparsePage
	for at := 0; at < len(f.body); {
		title, entries, end := f.contentsAt(at)
		for _, entry := range entries {
			for _, l := range entry.lines {
				l.Listed = true
			}
			if entry.paged {
				last := entry.lines[len(entry.lines)-1]
				s.setAside("page_number", "in the contents")
				last.replace(replacement{notation.TrailingPageNumber(last.Text), len(last.Text), ""})
			}
			if entry.heading >= 0 {
				title, s.Entries = append(title, entry.lines...), append(s.Entries, f.listed(entry))
			}
		}
		for _, l := range title {
			l.Flow, l.Listed = document.Flow{Kind: Contents, ID: at}, true
			l.spellOutAutoLabel()
			s.Fired["contents"]++
		}
		at = max(at+1, end)
	}
}

// contentsAt reads the table of contents that starts at a body line, if one does.
func (f *contentsFinder) contentsAt(start int) (title []*Line, entries []contentsEntry, end int) {
	first, end := f.body[start], start
	if len(first.Text) < 40 && contentsTitles[wording.Squeeze(withoutSectionNumber(first.Text))] {
		title, end = []*Line{first}, start+1
	}
	announced := title != nil || first.Contents || first.hadLeader && notation.TrailingPageNumber(first.Text) >= 0
	if !announced && !f.startsShortList(start) {
		return nil, nil, start
	}
	for lastPage := 0; end < len(f.body); {
		entry, ok := f.entryAt(end, announced)
		if !ok || len(entries) > 0 && end == entries[0].heading || !f.couldBePage(entry, lastPage) {
			break
		}
		lastPage = entry.page
		entries, end = append(entries, entry), end+len(entry.lines)
	}
	// Wording that happens to end in a number may follow the last entry.
	for n := len(entries); n > 0 && entries[n-1].heading < 0 && !entries[n-1].isDrawnAsEntry(); n-- {
		entries, end = entries[:n-1], end-len(entries[n-1].lines)
	}
	// Dotted leaders alone announce contents only ahead of all that they list.
	if title == nil && !first.Contents && slices.ContainsFunc(entries, func(e contentsEntry) bool { return e.heading >= 0 && e.heading < start }) {
		entries = nil
	}
	if !mirrorsHeadings(entries, announced, end) {
		if end-start <= worthRereading {
			end = start
		}
		return nil, nil, end
	}
	if title == nil && !first.Contents && f.onlyResemblesContents(start, entries) {
		return nil, nil, end
	}
	return title, entries, end
}

// withoutSectionNumber cuts the label off "0. Contents", and leaves the year of "2027 Contents".
func withoutSectionNumber(title string) string {
	if number, rest, _ := strings.Cut(title, "."); len(number) <= 2 && wording.IsNumber(number) {
		return rest
	}
	return title
}

// couldBePage tells an entry's page from a price: pages do not fall, and the document has only so many.
func (f *contentsFinder) couldBePage(entry contentsEntry, last int) bool {
	return entry.page == 0 || entry.lines[0].Contents || entry.page <= f.mostPages && (entry.page >= last || entry.heading >= 0 && entry.page == 1)
}

// mirrorsHeadings tells a table of contents from a list or price table that happens to name clauses.
// Unless a title, a field or dotted leaders announce it, it must lead straight to its first heading.
func mirrorsHeadings(entries []contentsEntry, announced bool, end int) bool {
	// The most entries whose headings come in their order: rising[k] is the least heading that ends k+1 of them.
	var rising []int
	for _, entry := range entries {
		if k, _ := slices.BinarySearch(rising, entry.heading); entry.heading >= 0 && k == len(rising) {
			rising = append(rising, entry.heading)
		} else if entry.heading >= 0 {
			rising[k] = entry.heading
		}
	}
	mirrored := len(rising)
	if announced {
		return mirrored >= min(2, len(entries)) && 2*mirrored >= len(entries) && mirrored > 0
	}
	return mirrored >= fewestUnannounced && mirrored == len(entries) && entries[0].heading == end
}

func (f *contentsFinder) startsShortList(start int) bool {
	if start+fewestUnannounced > len(f.body) {
		return false
	}
	for _, l := range f.body[start : start+fewestUnannounced] {
		if len(l.Text) > 100 || !wording.LooksLikeTitle(strings.TrimSpace(l.Text)) || l.InTable() {
			return false
		}
	}
	return true
}

func (f *contentsFinder) entryAt(start int, announced bool) (contentsEntry, bool) {
	var text string
	var found contentsEntry
	for end := start + 1; end <= min(start+entryLines, len(f.body)) && len(text) < longestEntry; end++ {
		last := f.body[end-1]
		text = strings.TrimSpace(text + " " + last.Label + " " + last.Text)
		entry := contentsEntry{lines: f.body[start:end], heading: f.heading(text, start, end)}
		if page, own := notation.TrailingPageNumber(text), notation.TrailingPageNumber(last.Text); page > 0 && entry.heading < 0 && own >= 0 {
			entry.heading, entry.paged = f.heading(text[:page], start, end), true
			entry.page, _ = strconv.Atoi(strings.TrimSpace(strings.ReplaceAll(text[page:], ".", "")))
			standsOff := last.Contents || strings.Contains(text[page:], "\t") || !wording.HasWords(last.Text[:own])
			if entry.heading >= 0 || found.lines == nil && announced && standsOff {
				return entry, true
			}
		}
		if entry.heading >= 0 {
			found = entry
		} else if found.lines != nil && !found.lines[0].Continues && !last.Continues {
			break
		}
	}
	if found.lines == nil && f.body[start].Contents {
		found = contentsEntry{lines: f.body[start : start+1], heading: -1}
	}
	return found, found.lines != nil
}

// heading finds the first line after an entry that has its title, or else the first before it.
func (f *contentsFinder) heading(entry string, start, end int) int {
	if f.headings == nil {
		f.indexHeadings()
	}
	places := f.headings[titleKey(entry)]
	for _, at := range places {
		if at >= end {
			return at
		}
	}
	if len(places) > 0 && places[0] < start-1 {
		return places[0]
	}
	return -1
}

func (f *contentsFinder) indexHeadings() {
	f.headings = map[string][]int{}
	note := func(title string, at int) {
		const mostRepeats = 50
		if len(title) > longestEntry {
			return
		}
		if key := titleKey(title); key != "" && len(f.headings[key]) < mostRepeats {
			f.headings[key] = append(f.headings[key], at)
		}
	}
	// No heading starts or ends in mid-sentence.
	goesOnAt := func(at int) bool {
		return at < len(f.body) && f.body[at].Continues && unicode.IsLower(wording.FirstRune(f.body[at].Text))
	}
	for at, l := range f.body {
		if l.Contents || goesOnAt(at) {
			continue
		}
		text := l.Label + " " + l.Text
		if !goesOnAt(at + 1) {
			note(text, at)
		}
		if _, _, skip := l.LeadingLabel(); l.runInTitleEnd(skip) > skip {
			note(l.Label+" "+l.Text[:l.runInTitleEnd(skip)], at)
		}
		for next := at + 1; next < min(at+entryLines-1, len(f.body)) && len(text) < longestEntry; next++ {
			if !f.body[next].Continues && f.body[next].Heading == 0 && len(l.Text) > 20 {
				break
			}
			if text += " " + f.body[next].Text; !goesOnAt(next + 1) {
				note(text, at)
			}
		}
	}
}

// IsLoneContentsTitle reports whether words are just the title of a table of contents that was never filled in.
func (s *Stream) IsLoneContentsTitle(sp Span) bool {
	l := s.LineOf(sp.Lo)
	if l.Tokens != sp || !l.InBody() || l.Unit != nil || l.InTable() || !contentsTitles[wording.Squeeze(l.Text)] {
		return false
	}
	// After the first clause, "Contents" heads one, as it does in a policy on a house.
	startsClause := func(before Line) bool {
		return before.InBody() && (before.Unit != nil || before.Heading > 0 && before.Tokens.Lo > 0)
	}
	return l.Contents || sp.Len() > 1 || l.Heading > 0 && !slices.ContainsFunc(s.Lines[:l.Index], startsClause)
}

// titleKey is a heading's words without its label, or the label where it has no others.
func titleKey(title string) string {
	title = strings.TrimLeftFunc(title, unicode.IsSpace)
	if found, ok := notation.ParseLabel(title); ok && (found.Keyword == "" || wording.HasWords(title[len(found.Text):])) {
		title = title[len(found.Text):]
	}
	if wording.IsASCII(title) {
		return wording.Squeeze(title)
	}
	// Word may drop the accents of an entry that it sets in capitals.
	key := wording.Squeeze(wording.WithoutAccents(title))
	if at := strings.IndexFunc(title, func(r rune) bool { return r > unicode.MaxLatin1 && notation.IsAnswer(string(r)) }); at >= 0 {
		key += string(wording.FirstRune(title[at:])) // "☒ Delivery" says more than its heading
	}
	return key
}
