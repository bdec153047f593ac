package wording

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"
)

// DirectionOf gives a character's class in the Unicode bidirectional algorithm.
func DirectionOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// IsRightToLeft reports whether r is a letter of Hebrew, Arabic or another script that runs so.
func IsRightToLeft(r rune) bool {
	return r >= '\u0590' && (DirectionOf(r) == bidi.R || DirectionOf(r) == bidi.AL)
}

// Tatweel is the stroke that lengthens an Arabic word.
const Tatweel = '\u0640'

// Levels gives each character's embedding level in a paragraph of a direction. An odd one runs from right to left.
func Levels(text []rune, rightToLeft bool) []uint8 {
	first, even := "\u200e", uint8(0)
	if rightToLeft {
		first, even = "\u200f", 2
	}
	levels := slices.Repeat([]uint8{even}, len(text)+1)
	var paragraph bidi.Paragraph
	_, _ = paragraph.SetString(first + strings.Map(withinParagraph, string(text))) // It has no error to give.
	runs, _ := paragraph.Order()                                                   // Nor has a paragraph without separators.
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		start, last := run.Pos()
		if run.Direction() == bidi.RightToLeft {
			copy(levels[start:], slices.Repeat([]uint8{1}, last+1-start))
		} else if i > 0 {
			// The library tells only directions. A number after a right-to-left word moves with it.
			copy(levels[start:], slices.Repeat([]uint8{2}, numberLength(text[start-1:last])))
		}
	}
	return pairBrackets(text, levels[1:])
}

// pairBrackets gives a closing bracket its opening one's level. The library has that rule, but never finds a pair.
func pairBrackets(text []rune, levels []uint8) []uint8 {
	var open []uint8
	for i, r := range text {
		if properties, _ := bidi.LookupRune(r); properties.IsOpeningBracket() {
			open = append(open, levels[i])
		} else if n := len(open) - 1; properties.IsBracket() && n >= 0 {
			levels[i], open = open[n], open[:n]
		}
	}
	return levels
}

func withinParagraph(r rune) rune {
	if DirectionOf(r) == bidi.B {
		return ' '
	}
	return r
}

// numberLength counts the characters of the number that a text starts with, such as "2.5%".
func numberLength(text []rune) (length int) {
	for i, r := range text {
		if class := DirectionOf(r); class == bidi.EN || class == bidi.AN || class == bidi.ET {
			length = i + 1
		} else if class != bidi.CS && class != bidi.ES {
			break
		}
	}
	return length
}

// Reordered turns the order in which characters are read into that in which they stand from the left, and back.
// It gives their indexes.
func Reordered(levels []uint8) []int {
	order, highest := make([]int, len(levels)), uint8(0)
	for i, level := range levels {
		order[i], highest = i, max(highest, level)
	}
	for level := highest; level > 0; level-- {
		start := 0
		for end := range len(levels) + 1 {
			if end == len(levels) || levels[end] < level {
				slices.Reverse(order[start:end])
				start = end + 1
			}
		}
	}
	return order
}
