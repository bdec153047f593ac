package fill

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

type roomKind uint8

const (
	// blankRoom is a rule, a leader or an empty form field.
	blankRoom roomKind = iota
	placeholderRoom
	// lineRoom is the rest of the line after a caption such as "Name:".
	lineRoom
	// cellRoom is the empty cells that follow a caption's.
	cellRoom
	// captionRoom is the space over a caption such as "Signature", or under it at the head of a column.
	captionRoom
)

// room is a place that the base leaves for a value.
type room struct {
	kind roomKind
	// line, start and end say where it is. Only a placeholder has any text, or any tokens.
	line       *tokenize.Line
	start, end int
	tokens     tokenize.Span
	// follows and precedes: words stand before it, and after it, in its paragraph.
	follows, precedes bool
	// drawn is set for a blank that is no row of characters.
	drawn *document.Blank
	// forInk: only a signature may stand there.
	forInk bool
	// inEmptyRow: it is the cell over its caption's.
	inEmptyRow bool
	caption    string
	// shown: the candidate's page still has the blank. taken: something stands in it.
	shown, taken bool
}

func (r *room) isAlone() bool { return !r.follows && !r.precedes }

func (r *room) headsColumn() bool { return r.line.InTable() && r.line.Cell.Row <= 1 }

// takes reports whether a value may replace the room's own text. A placeholder's words that were kept are wording, and a year goes on as it was begun.
func (r *room) takes(value string) bool {
	own := r.line.Text[r.start:r.end]
	if strings.HasPrefix(own, "20") {
		return isBegunYear(own, value)
	}
	return r.kind != placeholderRoom || !strings.EqualFold(wording.Squeeze(own), wording.Squeeze(value))
}

// endsYearOf reports whether the room is a year that was begun, and a value ends with that year.
func (r *room) endsYearOf(value string) bool {
	return strings.HasPrefix(r.line.Text[r.start:r.end], "20") && r.takes(value)
}

// rooms indexes the base's.
type rooms struct {
	base *align.Side
	// after and before hold the rooms between two agreed tokens, by the first and by the second.
	after, before map[int][]*room
	// cells holds the room beside each cell, and captions the one over each token of a caption.
	cells    map[document.Cell]*room
	captions map[int]*room
	// replaced holds the tokens of the placeholders that the candidate lacks.
	replaced map[int]bool
	drawn    []*room
	// underRule holds the lines that follow a short one drawn on a page, such as a cell's border.
	underRule map[*tokenize.Line]bool
	// parties holds whose each room is, where its caption does not tell.
	parties map[*room]string
}

func findRooms(base *align.Side) *rooms {
	rs := &rooms{base: base, after: map[int][]*room{}, before: map[int][]*room{}, cells: map[document.Cell]*room{}, captions: map[int]*room{}, replaced: map[int]bool{}}
	rs.underRule = map[*tokenize.Line]bool{}
	var lines []*tokenize.Line
	for i := range base.Lines {
		if l := &base.Lines[i]; mayHoldFills(l) {
			lines = append(lines, l)
		}
	}
	var found []*room
	for _, l := range lines {
		found = append(found, slices.Concat(rs.begunYears(l), rs.typedBlanks(l), rs.placeholders(l))...)
	}
	for i := range base.Doc.Blanks {
		if r := rs.drawnBlank(&base.Doc.Blanks[i]); r != nil {
			found, rs.drawn = append(found, r), append(rs.drawn, r)
			if r.isAlone() && r.drawn.Page > 0 && r.drawn.Box.Width() < widestSignature && middleOf(r.line.Box) > r.drawn.Box.Bottom {
				rs.underRule[r.line] = true
			}
		}
	}
	hasRoom := map[*tokenize.Line]bool{}
	for _, r := range found {
		hasRoom[r.line] = hasRoom[r.line] || r.drawn == nil || r.follows
	}
	for i := range lines {
		found = append(found, rs.besideCaptions(lines, i, hasRoom)...)
	}
	slices.SortStableFunc(found, func(a, b *room) int {
		return cmp.Or(a.tokens.Lo-b.tokens.Lo, a.line.Index-b.line.Index, a.start-b.start)
	})
	for _, r := range found {
		rs.index(r)
	}
	rs.parties = rs.partiesOf(slices.Concat(found, slices.Collect(maps.Values(rs.cells)), slices.Collect(maps.Values(rs.captions))))
	return rs
}

func mayHoldFills(l *tokenize.Line) bool { return l.Flow.Kind <= document.TextBox }

func (rs *rooms) index(r *room) {
	lo, hi := r.tokens.Lo-1, r.tokens.Hi
	for rs.replaced[lo] {
		lo--
	}
	for rs.replaced[hi] {
		hi++
	}
	rs.after[lo], rs.before[hi] = append(rs.after[lo], r), append(rs.before[hi], r)
}

func (rs *rooms) newRoom(kind roomKind, l *tokenize.Line, start, end int) *room {
	s := rs.base
	r := &room{kind: kind, line: l, start: start, end: end, tokens: tokenize.Between(s.TokenAt(l, start), s.TokenAt(l, end))}
	// A page or a text file may wrap a sentence just at its blank.
	wraps := s.Doc.Traits.LaidOut || s.Doc.Traits.Typed
	r.follows = r.tokens.Lo > l.Tokens.Lo || wraps && l.Continues && l.Index > 0 && !s.Lines[l.Index-1].Tokens.Empty() && !l.Tokens.Empty()
	r.precedes = r.tokens.Hi < l.Tokens.Hi || wraps && r.follows && !s.StartsParagraph(r.tokens.Hi)
	r.caption = rs.captionOf(r)
	return r
}

// ledValue is what the dots of a price list lead to.
var ledValue = regexp.MustCompile(`^\s*(\p{Sc}|[A-Z]{3} )?\s*\d`)

func (rs *rooms) typedBlanks(l *tokenize.Line) (found []*room) {
	for _, at := range l.Blanks {
		if at >= len(l.Text) || at > 0 && wording.HasWords(l.Text[at-1:at]) && rs.replaced[rs.base.TokenAt(l, at)-1] {
			continue
		}
		from, to := l.SourceRange(at, at+1)
		strokes := l.Line.Text[from:to]
		isLeader := !strings.ContainsAny(strokes, "_＿") && ledValue.MatchString(l.Text[at:]) && !year.MatchString(l.Text[at:])
		if isDivider := l.Tokens.Empty() && !strings.ContainsAny(strokes, "_＿.…"); !isLeader && !isDivider {
			found = append(found, rs.newRoom(blankRoom, l, at, at))
		}
	}
	return found
}

var year = regexp.MustCompile(`^\s*20(\d\d)?\b[^,.\d]|^\s*20(\d\d)?\W*$`)

func (rs *rooms) drawnBlank(b *document.Blank) *room {
	s := rs.base
	if len(s.Lines) == 0 {
		return nil
	}
	l := &s.Lines[min(b.Place.Line, len(s.Lines)-1)]
	if !mayHoldFills(l) && b.Page == 0 {
		return nil
	}
	offset := len(l.Text)
	if at := s.TokenAtPlace(b.Place); l.Tokens.Holds(at) {
		offset = l.TextOffset(int(s.Tokens[at].Start))
	}
	r := rs.newRoom(blankRoom, l, offset, offset)
	// One that is a paragraph to itself is placed at the start of the next.
	if r.drawn = b; b.Place.Line >= len(s.Lines) || b.Place.Offset == 0 && !strings.HasPrefix(l.Line.Text, "\t") && !strings.HasPrefix(l.Line.Text, " ") {
		r.follows, r.precedes = false, false
	}
	return r
}

// bracketed matches placeholders that stand side by side as one: "[City] [Postcode]". Word's own prompt in an empty control is one too.
var bracketed = regexp.MustCompile(`\[[^\[\]]{0,120}\](?: ?\[[^\[\]]{0,120}\])*|Click (?:or tap )?(?:here )?to enter (?:text|a date)\.|Choose an item\.`)

func (rs *rooms) placeholders(l *tokenize.Line) (found []*room) {
	if !strings.Contains(l.Text, "[") && !strings.Contains(l.Text, "C") {
		return nil
	}
	for _, at := range bracketed.FindAllStringIndex(l.Text, -1) {
		text := l.Text[at[0]:at[1]]
		if text[0] != '[' || isPlaceholder(strings.Trim(text, "[] \t")) {
			found = append(found, rs.ifReplaced(l, at[0], at[1])...)
		}
	}
	return found
}

// begunYear matches the "20" of "20____" and the "202_" of a year, which make one word with what is typed after them.
var begunYear = regexp.MustCompile(`(?:^|[^\d.,]|\D[.,])(20\d?_{1,2}|20\d?)(?:\t|\b)`)

// isBegunYear reports whether begun is how the year that ends a value starts.
func isBegunYear(begun, value string) bool {
	year := value[strings.LastIndexAny(value, " /.-")+1:]
	return len(year) == 4 && strings.Trim(year, wording.Digits) == "" && strings.HasPrefix(year, strings.Trim(begun, "_,/ \t"))
}

func (rs *rooms) begunYears(l *tokenize.Line) (found []*room) {
	if !strings.Contains(l.Text, "20") {
		return nil
	}
	for _, at := range begunYear.FindAllStringSubmatchIndex(l.Text, -1) {
		if l.Text[at[3]-1] == '_' || slices.Contains(l.Blanks, at[3]) {
			found = append(found, rs.ifReplaced(l, at[2], at[3])...)
		}
	}
	return found
}

// ifReplaced makes a placeholder of Text[start:end], if the candidate lacks it.
func (rs *rooms) ifReplaced(l *tokenize.Line, start, end int) []*room {
	r := rs.newRoom(placeholderRoom, l, start, end)
	if r.tokens.Empty() || rs.base.Matched(r.tokens.Lo) {
		return nil
	}
	for at := r.tokens.Lo; at < r.tokens.Hi; at++ {
		rs.replaced[at] = true
	}
	return []*room{r}
}

// besideCaptions finds the rooms that nothing marks but a caption.
func (rs *rooms) besideCaptions(lines []*tokenize.Line, i int, hasRoom map[*tokenize.Line]bool) (found []*room) {
	l := lines[i]
	if l.Tokens.Empty() || len(l.Text) > 200 || l.Heading > 0 || l.Unit != nil && !l.InTable() {
		return nil
	}
	var next *tokenize.Line
	if i+1 < len(lines) {
		next = lines[i+1]
	}
	above := lineAbove(lines, i)
	underBlank := hasRoom[above] && !wording.HasWords(above.Text) || rs.underRule[l] || rs.isUnderEmptyRow(l)
	// The last of a run of captions, before the text goes on.
	endsForm := i > 0 && !l.InTable() && countWords(l.Text) <= 3 && isCaption(lines[i-1].Text) && endsInColon(lines[i-1].Wording()) && next != nil && next.Depth == 0 && next.Unit == nil
	// The cell beside a block of captions is another party's, and no answer.
	endsBlock := l.InTable() && i > 0 && lines[i-1].Cell == l.Cell && (hasRoom[lines[i-1]] || endsInColon(lines[i-1].Wording()))
	parts := segments(l.Text[l.Skip:], l.Skip)
	for k, part := range parts {
		text := l.Text[part[0]:part[1]]
		if !isCaption(text) || k == 0 && l.Continues && !underBlank && !isSigningCaption(text) {
			continue
		}
		isLast := k+1 == len(parts)
		isOpen := endsInColon(text) && (!isLast && endsInColon(l.Text[:parts[k+1][1]]) || isLast && (isAnswerless(l, text, next, hasRoom) || endsForm || endsBlock && isSigningCaption(text)))
		if isOpen && !hasRoom[l] {
			found = append(found, rs.newRoom(lineRoom, l, part[1], part[1]))
		}
		rs.overCaption(l, part[0], part[1], underBlank, endsInColon(text) || hasRoom[l])
	}
	endsCell := l.InTable() && (next == nil || next.Cell != l.Cell)
	if endsCell && !hasRoom[l] && isCaption(l.Text) && rs.hasEmptyCellAfter(l, next) {
		rs.cells[l.Cell] = rs.newRoom(cellRoom, l, len(l.Text), len(l.Text))
	}
	return found
}

// lineAbove gives the line before one, or in a table the last before it in its column. It may be nil.
func lineAbove(lines []*tokenize.Line, i int) *tokenize.Line {
	const reach = 40
	for _, above := range slices.Backward(lines[max(0, i-reach):i]) {
		if !isInOtherColumn(lines[i], above) {
			return above
		}
	}
	return nil
}

func isInOtherColumn(l, other *tokenize.Line) bool {
	own, theirs := l.Cell.Columns, other.Cell.Columns
	return l.InTable() && other.Cell.Table == l.Cell.Table && own != theirs && min(own.Right, theirs.Right) <= max(own.Left, theirs.Left)
}

// isUnderEmptyRow reports whether a line is in a row with no words in those above and below it. The borders over it are then lines to sign on.
func (rs *rooms) isUnderEmptyRow(l *tokenize.Line) bool {
	if !l.InTable() || l.Cell.Row == 0 || rs.base.Doc.Traits.LaidOut {
		return false
	}
	lines, first, last := rs.base.Lines, l.Index, l.Index
	for first >= 0 && (l.SharesRow(&lines[first]) || lines[first].Tokens.Empty()) {
		first--
	}
	for last < len(lines) && (l.SharesRow(&lines[last]) || lines[last].Tokens.Empty()) {
		last++
	}
	isIn := func(i, row int) bool {
		return i >= 0 && i < len(lines) && lines[i].Cell.Table == l.Cell.Table && lines[i].Cell.Row == row
	}
	return !isIn(first, l.Cell.Row-1) && !isIn(last, l.Cell.Row+1)
}

// overCaption notes the room over Text[start:end]. One that asks for a value after it, as "Name:" does, has room over it only for a signature.
func (rs *rooms) overCaption(l *tokenize.Line, start, end int, underBlank, asks bool) {
	text := l.Text[start:end]
	if (underBlank || namesSignature.MatchString(text)) && !asks || isSigningCaption(text) && (!asks || asksName.MatchString(text)) {
		r := rs.newRoom(captionRoom, l, start, start)
		r.caption, r.forInk, r.inEmptyRow = trimCaption(text), asks, rs.underRule[l] || rs.isUnderEmptyRow(l)
		for at := r.tokens.Lo; at < rs.base.TokenAt(l, end); at++ {
			rs.captions[at] = r
		}
	}
}

// isAnswerless reports whether a caption that ends its line is not followed by its value, or by the list that it opens.
func isAnswerless(l *tokenize.Line, caption string, next *tokenize.Line, hasRoom map[*tokenize.Line]bool) bool {
	switch {
	case next == nil || strings.ContainsAny(next.Text, ":：") && next.Unit == nil && !next.Continues && len(next.Text) < 80:
		return true
	case l.InTable() && next.Cell != l.Cell:
		return !l.SharesRow(next) || hasRoom[next]
	}
	return isSigningCaption(caption)
}

// hasEmptyCellAfter reports whether the row goes on with an empty cell. A column that is empty throughout leaves no trace, so it is supposed after captions.
func (rs *rooms) hasEmptyCellAfter(l, next *tokenize.Line) bool {
	const rounding = 1e-3
	columns, endsRow := rs.base.Columns[l.Cell.Table], !l.SharesRow(next)
	if slices.ContainsFunc(columns, func(left float32) bool {
		return left >= l.Cell.Columns.Right-rounding && (endsRow || left < next.Cell.Columns.Left)
	}) {
		return true
	}
	asks := func(l *tokenize.Line) bool { return isSigningCaption(l.Text) || endsInColon(l.Wording()) }
	if endsRow {
		return len(columns) == 1 || asks(l)
	}
	return asks(l) && asks(next) && next.Cell.Columns.Left > l.Cell.Columns.Right+rounding
}

var segment = regexp.MustCompile(`[^\s](?:[^\s]| [^\s]|  [^\s])*`)

// segments gives the parts of a text that tabs or wide spaces keep apart, as offsets counted from origin.
func segments(text string, origin int) [][]int {
	parts := segment.FindAllStringIndex(text, -1)
	for _, part := range parts {
		part[0], part[1] = part[0]+origin, part[1]+origin
	}
	return parts
}

// captionOf names a room by the words before it or, failing those, by the cell beside it or the words after it.
func (rs *rooms) captionOf(r *room) string {
	const fewWords = 6
	s, l := rs.base, r.line
	lastWords := func(text string) string {
		for _, part := range slices.Backward(segments(text, 0)) {
			if strings.ContainsFunc(text[part[0]:], wording.IsSpacedLetter) {
				text = strings.TrimRight(text[part[0]:], "/.,-\t ")
				break
			}
		}
		if _, rest, found := strings.Cut(text[max(0, strings.LastIndexByte(text, ']')):], "]"); found && wording.HasWords(rest) {
			text = rest
		}
		words := strings.Fields(text)
		return trimCaption(strings.Join(words[max(0, len(words)-fewWords):], " "))
	}
	own := l.Text[r.start:r.end]
	switch at := r.tokens; {
	case at.Lo > l.Tokens.Lo:
		return strings.TrimSpace(lastWords(l.Text[l.Skip:r.start]) + " " + own)
	case at.Lo > 0 && (r.follows || s.LineOf(at.Lo-1).SharesRow(l) && s.LineOf(at.Lo-1).Cell != l.Cell || endsInColon(s.Word(at.Lo-1))):
		return strings.TrimSpace(lastWords(s.LineOf(at.Lo-1).Wording()) + " " + own)
	case own != "" || at.Hi >= len(s.Tokens):
		return cmp.Or(own, "Blank")
	}
	// In a table, the words after it are those in its column.
	at := r.tokens.Hi
	for k := at; !r.precedes && l.InTable() && k < len(s.Tokens) && s.LineOf(k).Cell.Table == l.Cell.Table && s.LineOf(k).Cell.Row <= l.Cell.Row+1; k++ {
		if s.LineOf(k).Cell.Columns == l.Cell.Columns {
			at = k
			break
		}
	}
	next := s.LineOf(at)
	rest, _, _ := strings.Cut(next.Text[next.TextOffset(int(s.Tokens[at].Start)):], "\t")
	// Blanks side by side have their captions side by side.
	if k, parts := slices.Index(l.Blanks, r.start), segments(next.Text, 0); k > 0 && l.Tokens.Empty() && len(parts) == len(l.Blanks) {
		rest = next.Text[parts[k][0]:parts[k][1]]
	}
	words := strings.Fields(rest)
	return trimCaption(strings.Join(words[:min(len(words), fewWords)], " "))
}

func trimCaption(text string) string {
	return cmp.Or(wording.Shorten(strings.Trim(text, ":： "), 80), "Blank")
}
