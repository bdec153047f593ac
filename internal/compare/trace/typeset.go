package trace

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/bidi"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// typeset is a line's characters in the order in which they are read, with what it takes to lay them out.
type typeset struct {
	chars []char
	// printed lists those that have a shape.
	printed []int
}

type char struct {
	r rune
	// shape is the same for characters that a glyph may stand for. It is 0 for what is not matched: spaces, marks, leaders and hidden text.
	shape rune
	// offset is its place in the text of a page's line, and level its embedding level.
	offset int
	level  uint8
}

func (c char) isSpace() bool { return unicode.IsSpace(c.r) }

// mayStandFor reports whether a page's character may be its file's name for the glyph of a declared one of the same shape.
// Mirrored signs are named by their shape in some files, and by their meaning in others.
func (c char) mayStandFor(declared char) bool {
	return unicode.Is(unicode.Arabic, c.r) || unicode.Is(unicode.Arabic, declared.r) ||
		strings.ContainsRune(brackets, c.r) || declared.isMirroredComparison()
}

func (c char) isMirroredComparison() bool {
	return c.level%2 == 1 && strings.ContainsRune(comparisons, c.r)
}

const (
	rightToLeftMark, arabicLetterMark = '\u200f', '\u061c'
	leftToRightMark, zeroWidthSpace   = '\u200e', '\u200b'
	// comparisons say the opposite when they are mirrored, as brackets do not.
	comparisons, brackets = "<>≤≥", "()[]{}"
)

// shapes knows how a document's language is written.
type shapes struct{ persian bool }

func shapesOf(doc *document.Document) shapes {
	count := func(letters string) (n int) {
		for i := range doc.Lines {
			for _, r := range letters {
				n += strings.Count(doc.Lines[i].Text, string(r))
			}
		}
		return n
	}
	return shapes{persian: count("پچژگ") > count("ىة")}
}

// shapeOf folds what fonts draw alike. Arabic and Persian have a kaf, a heh and a yeh each, but only
// Arabic tells two words apart by the dots of a last yeh: علي is not على.
func (s shapes) shapeOf(r, next rune) rune {
	switch {
	case unicode.IsSpace(r) || unicode.In(r, unicode.Mn, unicode.Cf) || r == wording.Tatweel:
		return 0
	case r == 'ی' && (s.persian || unicode.Is(unicode.Arabic, next) && unicode.IsLetter(next)), r == 'ى' && s.persian:
		return 'ي'
	case wording.IsSetAsMath(r):
		r = wording.FirstRune(wording.PlainMath(r))
	}
	const variants, shared = "یکھہ)]}>≥", "ىكهه([{<≤"
	if strings.ContainsRune(variants, r) {
		return wording.FirstRune(wording.Transpose(string(r), variants, shared))
	}
	return wording.FoldCase(wording.PlainSign(wording.WesternDigit(r)))
}

func (s shapes) typeset(chars []char) typeset {
	t := typeset{chars: chars}
	for start, end := range runs(len(chars), func(i, k int) bool { return chars[i].r == chars[k].r }) {
		isLeader := end-start > 3 && strings.ContainsRune("._", chars[start].r)
		for i := start; i < end; i++ {
			next := char{}
			if k := slices.IndexFunc(chars[i+1:min(i+4, len(chars))], func(c char) bool { return !unicode.Is(unicode.Mn, c.r) }); k >= 0 {
				next = chars[i+1+k]
			}
			if c := &chars[i]; isLeader || c.shape == 0 {
				c.shape = 0
			} else if c.shape = s.shapeOf(c.r, next.r); c.shape != 0 {
				t.printed = append(t.printed, i)
			}
		}
	}
	return t
}

// charsOf gives a line's text. Until it is typeset, a character's shape says only whether it is seen.
func charsOf(l *document.Line) (chars []char) {
	for i, r := range l.Text {
		c := char{r: r, shape: r, offset: i}
		if spanAt(l, c.offset).Marks&document.Hidden != 0 {
			c.shape = 0
		}
		if c.offset < len(l.Levels) {
			c.level = l.Levels[c.offset]
		}
		chars = append(chars, c)
	}
	return chars
}

func (s shapes) pageLine(l *document.Line) typeset { return s.typeset(charsOf(l)) }

func isRightToLeftRun(sp document.Span) bool { return sp.Marks&document.RightToLeft != 0 }

// declaredLine lays a line out as Word does, run by run: a run's own flag gives the direction of its spaces, signs and figures.
// Without byRuns it follows the Unicode algorithm alone, as other programs do.
func (s shapes) declaredLine(l *document.Line, byRuns bool) typeset {
	var chars []char
	// After an Arabic letter "12-34" is two numbers, and shows as 34-12.
	mark := rightToLeftMark
	classOf := func(c char) rune {
		if c.r == '/' && byRuns {
			return '-' // Word keeps the slash's older class, and so shows 25/5/1989 as 1989/5/25.
		}
		return c.r
	}
	addRun := func(run []char, flagged bool) {
		edge := char{r: leftToRightMark}
		if flagged {
			edge.r = mark
		}
		for _, c := range run {
			if class := wording.DirectionOf(c.r); class == bidi.AL || class == bidi.R {
				if mark = map[bidi.Class]rune{bidi.AL: arabicLetterMark, bidi.R: rightToLeftMark}[class]; !flagged {
					edge.r = zeroWidthSpace // Without its flag, such a run is left to the algorithm.
				}
			}
		}
		if !byRuns {
			edge.r = zeroWidthSpace
		}
		run = slices.Concat([]char{edge}, run, []char{edge})
		for i, level := range wording.Levels(each.Map(run, classOf), flagged || l.RightToLeft) {
			if run[i].level = level; run[i].r == '\t' && !l.RightToLeft {
				run[i].level = 0
			}
		}
		chars = append(chars, run...)
	}
	if label := l.Label + "\t"; wording.HasWords(label) && !notation.MayBeBullet(l.Label) {
		addRun(charsOf(&document.Line{Text: label}), l.RightToLeft)
	}
	all := charsOf(l)
	isFlagged := func(i int) bool { return byRuns && isRightToLeftRun(spanAt(l, all[i].offset)) }
	for start, end := range runs(len(all), func(i, k int) bool { return isFlagged(i) == isFlagged(k) }) {
		addRun(all[start:end], isFlagged(start))
	}
	return s.typeset(chars)
}

// keysOf lists the printed characters as they stand from the left, with keys to match them by. A number matches as a whole, so 1.5 is not "1. 5",
// and a dash that touches one matches no other: -5 is not "- 5".
func keysOf(chars []char) (printed []int, keys []uint64) {
	order := wording.Reordered(each.Map(chars, func(c char) uint8 { return c.level }))
	order = each.Filter(order, func(i int) bool { return chars[i].shape != 0 || chars[i].isSpace() })
	isDigit := func(k int) bool { return k >= 0 && k < len(order) && unicode.IsDigit(chars[order[k]].shape) }
	inNumber := func(k int) bool {
		return isDigit(k) || strings.ContainsRune(".,٫٬/", chars[order[k]].shape) && isDigit(k-1) && isDigit(k+1)
	}
	for start, end := range runs(len(order), func(i, k int) bool { return inNumber(i) && inNumber(k) }) {
		whole := xxhash.Sum64String(string(each.Map(order[start:end], func(i int) rune { return chars[i].shape })))
		if chars[order[start]].shape == '-' && (isDigit(start-1) || isDigit(end)) {
			whole++
		}
		for k, i := range order[start:end] {
			if !chars[i].isSpace() {
				printed, keys = append(printed, i), append(keys, whole+uint64(k))
			}
		}
	}
	return printed, keys
}

func fromTheLeft(chars []char) []char {
	return each.Map(wording.Reordered(each.Map(chars, func(c char) uint8 { return c.level })), func(i int) char { return chars[i] })
}

// spelling gives the shapes of the letters and digits among some characters.
func spelling(chars []char) string {
	return wording.Squeeze(string(each.Map(chars, func(c char) rune { return c.shape })))
}
