package judge

import (
	"slices"
	"strings"
	"sync"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// blank is a place to sign or fill in on, however it is drawn.
type blank struct {
	// at is the token after it.
	at   int
	line *tokenize.Line
	// drawn: it is no row of characters, so another format may show only the room that it takes.
	drawn bool
	// doubtful: it may be a border, or the rest of another blank. It can answer for one, and needs no answer itself.
	doubtful bool
	// inText: words stand before it on its line, which fixes its place in the wording.
	inText bool
	// leads: it is dots that guide the eye to a value.
	leads    bool
	answered bool
	// pieces counts the rows of strokes that spaces part it into, and strokes all that they have.
	pieces, strokes int
	// typed is its row of characters.
	typed string
	// width is that of a drawn one on a page.
	width float32
	// find says where it stands.
	find func() wordless
}

// typedBlanks lists those that are rows of characters.
func (j *judge) typedBlanks(s *align.Side) (blanks []*blank) {
	const border = 60 // so many strokes alone on a line are a rule across the page
	var last document.Box
	for i := range s.Lines {
		l := &s.Lines[i]
		for n, offset := range l.Blanks {
			if !strings.HasPrefix(l.Text[offset:], "\t") {
				continue // a leader that went with its page number
			}
			from, to := l.SourceRange(offset, offset+1)
			strokes := l.Line.Text[from:to]
			b := &blank{at: s.TokenAt(l, offset), line: l, typed: strokes, pieces: strings.Count(strokes, " ") + 1, strokes: len(strokes) - strings.Count(strokes, " ")}
			b.find = sync.OnceValue(func() wordless { return withinLine(s, l, from, to, b.at) })
			b.inText, b.leads = b.at > l.Tokens.Lo, b.at < l.Tokens.Hi && !strings.ContainsAny(strokes, "_＿")
			// Only underscores stay what they are between a Word file and its pages.
			mayBeRedrawn := !j.sameFormat() && (s.Doc.Traits.Typed || s.Other.Doc.Traits.Typed || !strings.ContainsAny(strokes, "_＿"))
			isRule := l.Tokens.Empty() && (len(strokes) > border && mayBeRedrawn || !strings.ContainsAny(strokes, "_＿.…") && !cancelsCell(s, l))
			// A page may wrap a blank, or close the gap between two.
			isRest := !j.sameFormat() && len(blanks) > 0 && blanks[len(blanks)-1].at == b.at && (n > 0 && (mayBeRedrawn || l.Page > 0) || l.Continues || s.Doc.Traits.LaidOut && wrapsOnto(s, blanks[len(blanks)-1].line, l))
			if anchors := l.Origins(from, to); len(anchors) > 0 && l.Page > 0 {
				box := anchors[0].Box.Union(anchors[len(anchors)-1].Box)
				standsBeside := box.Top < last.Bottom && box.Left > last.Right+defaultTab/2
				isRest, last = isRest && !standsBeside, box
			}
			isLeaderOrBar := (l.Contents || l.Equation) && !j.sameFormat()
			b.doubtful, blanks = isRule || isRest || isLeaderOrBar, append(blanks, b)
		}
		if len(l.Blanks) == 0 && isBlankUnderPicture(s, l) {
			blanks = append(blanks, &blank{at: s.TokenAtPlace(document.Place{Line: i}), line: l, doubtful: true, pieces: 1, strokes: len(l.Line.Text)})
		}
	}
	return blanks
}

// blanksOf lists a side's blanks in the order of its tokens.
func (j *judge) blanksOf(s *align.Side) []*blank {
	blanks := j.typedBlanks(s)
	for _, drawn := range s.Doc.Blanks {
		if drawn.Place.Line < len(s.Lines) {
			blanks = append(blanks, drawnBlank(s, drawn))
		} else {
			blanks = append(blanks, &blank{at: s.Body.Hi, line: &tokenize.Line{Line: &document.Line{}}, drawn: true, doubtful: !j.sameFormat() || s.Doc.Traits.Typed})
		}
	}
	blanks = slices.DeleteFunc(blanks, func(b *blank) bool { return b.line.Flow.Kind > document.TextBox })
	slices.SortStableFunc(blanks, func(a, b *blank) int { return a.at - b.at })
	return blanks
}

// isBlankUnderPicture reports whether a line on a page is only strokes that a picture hides, as a pasted signature may.
func isBlankUnderPicture(s *align.Side, l *tokenize.Line) bool {
	return l.Page > 0 && strings.Trim(l.Line.Text, "_ ") == "" && slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool {
		return g.Kind == document.Bitmap && g.Page == l.Page && g.Box.Meets(l.Box)
	})
}

// wrapsOnto reports whether a line on a page may go on with the one before, which fills its column.
func wrapsOnto(s *align.Side, before, l *tokenize.Line) bool {
	return before.InTable() || l.Box.Top < before.Box.Bottom+l.Box.Height()/2 || before.Page != l.Page || before.Box.Right > pageExtent(s, before).Right-usualSize && before.Box.Width() > l.Box.Width()+usualSize
}

func drawnBlank(s *align.Side, drawn document.Blank) *blank {
	l := &s.Lines[drawn.Place.Line]
	b := &blank{at: s.TokenAtPlace(drawn.Place), line: l, drawn: true, pieces: 1, strokes: 1, width: drawn.Box.Width()}
	b.find = sync.OnceValue(func() wordless {
		if drawn.Page > 0 {
			return onPage(s, l.Index, drawn.Page, drawn.Box)
		}
		return atPlace(s, drawn.Place, l.Line.Flow, l.Cell)
	})
	if !s.Doc.Traits.LaidOut {
		b.inText = b.at > l.Tokens.Lo
		isEmptyField := strings.HasSuffix(l.Line.Text[:min(drawn.Place.Offset, len(l.Line.Text))], "\u2002") // it prints as spaces
		b.doubtful = (!b.inText || isEmptyField) && s.Other.Doc.Traits.LaidOut || s.Doc.Traits.Typed         // there it may be a mere rule
		return b
	}
	// On a page it belongs after the words that end where it starts.
	const reach = 6
	for i := max(0, l.Index-reach); i < min(len(s.Lines), l.Index+reach); i++ {
		near := &s.Lines[i]
		if middle := (near.Box.Top + near.Box.Bottom) / 2; near.Page != drawn.Page || middle < drawn.Box.Top || middle > drawn.Box.Bottom {
			continue
		}
		for at := near.Tokens.Lo; at < near.Tokens.Hi; at++ {
			if word, known := placeOnPage(s, tokenize.Only(at)); known && abs(drawn.Box.Left-word.Right) < usualSize {
				b.at, b.line, b.inText = at+1, near, true
			}
		}
	}
	// Justifying may stretch the space between two underlined words.
	isUnderline := b.inText && b.at < b.line.Tokens.Hi && s.Marked(b.at-1, document.Ruled) && s.Marked(b.at, document.Ruled)
	b.doubtful = !b.inText || isUnderline || b.line.Contents || b.line.Equation // there it is a leader, or a fraction's bar
	return b
}

// checkLoneBlanks finds the blanks that the other side lacks.
func (j *judge) checkLoneBlanks() {
	blanks := [2][]*blank{j.blanksOf(j.Base), j.blanksOf(j.Candidate)}
	j.checkValuesOnBlanks(blanks)
	j.checkBlankColumns(blanks)
	j.checkDashedBlanks(blanks)
	// Those in their very place are paired first. A page may have a line of nothing but blanks out of order.
	const nearby = 80
	first := j.Base
	if first.Doc.Traits.LaidOut && !j.bothOnPages() {
		first = j.Candidate // only a declared blank is known to be whole
	}
	for _, reach := range []int{0, nearby} {
		for _, s := range []*align.Side{first, first.Other} {
			for i, b := range blanks[s.Index] {
				if !b.answered && !b.doubtful {
					j.answer(s, blanks[s.Index][i:], blanks[s.Other.Index], reach)
				}
			}
		}
	}
	for _, s := range j.Sides() {
		for _, b := range blanks[s.Index] {
			if !b.answered && !b.doubtful && len(s.Tokens) > 0 && !j.isBesideEdit(s, b.at) && !leavesRoom(s, b) {
				at := max(0, b.at-1)
				if !b.inText && b.at < b.line.Tokens.Hi {
					at = b.at
				}
				j.found(s.PassageOf(at), Finding{Pair: s.Pair(tokenize.At(b.at), tokenize.At(s.FacingAfter(b.at-1).Lo)), Kind: api.KindWording, Texts: texts(s, "____", "")})
			}
		}
	}
}

// placesAcross gives the tokens of the other side before which a blank's counterpart may stand.
func placesAcross(s *align.Side, b *blank) tokenize.Span {
	places := s.FacingAfter(b.at - 1)
	if b.at < b.line.Tokens.Hi {
		places = places.Join(s.FacingBefore(b.at))
	}
	return places
}

// answer pairs the first of a side's blanks with one of the other's.
func (j *judge) answer(s *align.Side, own, theirs []*blank, reach int) {
	b := own[0]
	if len(s.Tokens) == 0 || reach > 0 && j.spacingIsKnown() {
		return
	}
	places := placesAcross(s, b)
	from, _ := slices.BinarySearchFunc(theirs, places.Lo-reach, func(other *blank, at int) int { return other.at - at })
	const mostTried = 200
	for i, other := range theirs[from:min(len(theirs), from+mostTried)] {
		if other.at > places.Hi+reach {
			return
		}
		strays := (!b.inText || !other.inText) && (mayStray(s, b) || mayStray(s.Other, other))
		if !other.answered && (reach == 0 || strays) && keepsItsWords(b, other) && !isOtherRule(s, b, other, reach) {
			if isDashedOut(s, b, other) || isDashedOut(s.Other, other, b) {
				j.found(s.PassageOf(max(0, b.at-1)), Finding{Pair: s.Pair(tokenize.At(b.at), tokenize.At(other.at)), Kind: api.KindWording, Texts: texts(s, b.typed, other.typed)})
			}
			if b.answered, other.answered = true, true; other.line.Page > 0 {
				answerParts(b, theirs[from+i:])
				answerParts(other, own)
			}
			return
		}
	}
}

// isOtherRule reports whether what a page draws without a caption, such as the rule above its notes, is too far away to be a certain blank.
func isOtherRule(s *align.Side, b, other *blank, reach int) bool {
	if !other.drawn || !other.doubtful || other.line.Page == 0 {
		return false
	}
	if !b.inText || !s.Matched(b.at-1) {
		return reach > 0 && !b.drawn
	}
	caption, rule := s.Other.LineOf(s.Across(b.at-1)), other.find().box
	return !other.inText && (caption.Page != other.line.Page || !caption.Box.Grown(usualSize).Meets(document.Box{Left: caption.Box.Left, Top: rule.Top, Right: caption.Box.Right, Bottom: rule.Bottom}))
}

// mayStray reports whether a blank may be read out of its order: it is drawn on a page, or has something beside it.
func mayStray(s *align.Side, b *blank) bool {
	l := b.line
	// One that is declared in a paragraph of its own is where it is said to be.
	if b.drawn && l.Page == 0 && !b.inText && !l.InTable() && l.InBody() {
		return hasColumns(s, l.Section)
	}
	return b.drawn || l.InTable() || !l.InBody() || !l.Tokens.Empty() || len(l.Blanks) > 1 || hasLineBeside(s, l) || l.Page == 0 && hasColumns(s, l.Section) || s.Doc.Traits.Typed
}

// answerParts lets a long blank answer for those that a page wraps it into, or has joined into it, as far as its strokes go.
func answerParts(b *blank, parts []*blank) {
	strokes := 0
	for _, rest := range parts {
		if strokes += rest.strokes; rest.at != parts[0].at || strokes > b.strokes {
			return
		}
		rest.answered = true
	}
}

// isBesideEdit reports whether the words at a blank are reported already, as when it was filled in.
func (j *judge) isBesideEdit(s *align.Side, at int) bool {
	isEdit := func(s *align.Side, at int) bool {
		return at >= 0 && at < len(s.Tokens) && !s.Matched(at) && j.isSubstantive(s.GapOf(at).Pair)
	}
	theirs := s.FacingAfter(at - 1)
	isFilled := s.Fills[at] != nil || s.Other.Fills[theirs.Lo] != nil
	return isFilled || isEdit(s, at-1) || isEdit(s, at) || !theirs.Empty() && isEdit(s.Other, theirs.Lo)
}

// leavesRoom reports whether the other side shows a blank as its format would: as a tab, a gap or a cell to write in, or as a shape.
func leavesRoom(s *align.Side, b *blank) bool {
	other, at := s.Other, s.FacingAfter(b.at-1).Lo
	if s.Doc.Traits == other.Doc.Traits && !b.leads || !b.drawn && !b.leads || len(other.Tokens) == 0 {
		return false
	}
	if b.drawn && b.line.Page > 0 && (extendsUnderline(s, b, b.at-1) || extendsUnderline(s, b, b.at)) {
		return true
	}
	before := other.LineOf(max(0, at-1))
	if at < before.Tokens.Hi {
		return isWideSpace(other.SpaceBefore(at)) || strings.ContainsAny(other.SpaceBefore(at), "\u2002\u00a0") || gapOnPage(other, at) > usualSize
	}
	hasShape := slices.ContainsFunc(other.Doc.Graphics, func(g document.Graphic) bool { return g.Plain })
	trails := strings.HasSuffix(before.Text, "\t") || strings.HasSuffix(before.Text, "     ")
	return b.leads || b.at < b.line.Tokens.Hi || before.InTable() || b.line.InTable() || other.Doc.Traits.Typed && !other.Doc.Traits.Styled || hasShape || trails
}

// extendsUnderline reports whether a rule on a page only runs a little past a word that the other side underlines, with the spaces round it.
func extendsUnderline(s *align.Side, b *blank, word int) bool {
	const longest = 3 * usualSize
	return b.width < longest && b.line.Tokens.Holds(word) && s.Matched(word) && s.Other.Marked(s.Across(word), document.Underlined)
}

// gapOnPage is the room before a token, or 0 without a page.
func gapOnPage(s *align.Side, at int) float32 {
	if at == 0 || !s.Doc.Traits.LaidOut {
		return 0
	}
	left, _ := placeOnPage(s, tokenize.Only(at-1))
	right, _ := placeOnPage(s, tokenize.Only(at))
	return right.Left - left.Right
}

// checkBlanks finds a line whose words stand before its blank on one side and after it on the other, as when the other party signs.
func (j *judge) checkBlanks() {
	for i := range j.Base.Lines {
		own := &j.Base.Lines[i]
		before, after := blanksBeside(j.Base, own)
		if before == after || own.Tokens.Empty() || j.Base.CountMatched(own.Tokens) < own.Tokens.Len() {
			continue
		}
		at, p := j.Base.Across(own.Tokens.Lo), j.Base.PassageOf(own.Tokens.Lo)
		theirs := j.Candidate.LineOf(at)
		if theirsBefore, theirsAfter := blanksBeside(j.Candidate, theirs); theirsBefore == after && theirsAfter == before && theirs.Tokens == tokenize.Between(at, at+own.Tokens.Len()) && j.isJudged(p) {
			j.foundMoved(p, align.Pair{Base: own.Tokens, Candidate: theirs.Tokens})
		}
	}
}

// blanksBeside reports whether a blank stands before all of a line's words, and after them. Where
// the line is all of its cell, a neighbouring cell that is only a blank counts.
func blanksBeside(s *align.Side, l *tokenize.Line) (before, after bool) {
	if n := len(l.Blanks); n > 0 {
		before, after = !wording.HasWords(l.Text[:l.Blanks[0]]), !wording.HasWords(l.Text[l.Blanks[n-1]:])
	}
	isWholeCell := func(i int) bool {
		return (i == 0 || s.Lines[i-1].Cell != s.Lines[i].Cell) && (i+1 == len(s.Lines) || s.Lines[i+1].Cell != s.Lines[i].Cell)
	}
	isBlankCell := func(i int) bool {
		if i < 0 || i >= len(s.Lines) || !l.SharesRow(&s.Lines[i]) {
			return false
		}
		return isWholeCell(l.Index) && isWholeCell(i) && len(s.Lines[i].Blanks) > 0 && !wording.HasWords(s.Lines[i].Text)
	}
	return before || isBlankCell(l.Index-1), after || isBlankCell(l.Index+1)
}
