package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// presentation names what differs in a cosmetic or typographic edit.
func presentation(class api.Class, edit *api.Edit) string {
	if edit.Kind == api.KindSpacing || edit.Kind == api.KindEmphasis {
		return string(edit.Kind)
	}
	differ := func(in func(rune) bool) bool { return only(edit.Base, in) != only(edit.Candidate, in) }
	var aspects []string
	for _, aspect := range []struct {
		name  string
		class api.Class
		holds bool
	}{
		{"capitals", api.Typographic, differ(unicode.IsUpper)},
		{"number style", api.Typographic, edit.Kind == api.KindNumber && !strings.EqualFold(edit.Base, edit.Candidate)},
		{"comma", api.Typographic, edit.Kind != api.KindNumber && differ(among(","))},
		{"quotation marks", api.Cosmetic, differ(func(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) })},
		{"dashes", api.Cosmetic, differ(func(r rune) bool { return unicode.Is(unicode.Dash, r) })},
		{"ellipsis", api.Cosmetic, differ(among("…"))},
		{"spacing", api.Cosmetic, differ(isInkless)},
	} {
		if aspect.class == class && aspect.holds {
			aspects = append(aspects, aspect.name)
		}
	}
	return cmp.Or(strings.Join(aspects, ", "), "another form of the same characters")
}

func among(signs string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(signs, r) }
}

func only(text string, kept func(rune) bool) string {
	return replaceRunes(text, func(r rune) bool { return !kept(r) }, func(rune) string { return "" })
}

// changeFacts is what the redline knows of a change, and the report does not.
type changeFacts struct {
	// class is Moved for a cosmetic change whose sides lie apart, since a move must not be folded away.
	class api.Class
	// paragraph is the last that has a run of it.
	paragraph int
	// words are those of each side, by redline.Op. They are kept for cosmetic changes.
	words [3]string
}

func gatherFacts(paragraphs []redline.Paragraph) map[int]changeFacts {
	all := map[int]changeFacts{}
	for i, paragraph := range paragraphs {
		for _, run := range paragraph.Runs {
			if run.Change == 0 {
				continue
			}
			facts, seen := all[run.Change]
			if !seen {
				facts.class = run.Class
			} else if facts.class == api.Cosmetic && i > facts.paragraph+1 {
				facts.class = api.Moved
			}
			facts.paragraph = i
			if run.Class == api.Cosmetic {
				facts.words[run.Op] += only(run.Text, func(r rune) bool { return !unicode.IsSpace(r) })
			}
			all[run.Change] = facts
		}
	}
	return all
}

// sameWords says whether striking one side and inserting the other would show the same words twice.
func (f changeFacts) sameWords() bool {
	return f.class == api.Cosmetic && f.words[redline.Deleted] != "" && f.words[redline.Deleted] == f.words[redline.Inserted]
}

// withoutEchoes keeps the words that the verdict does not count and that would be struck only to be put back,
// as where a line was wrapped anew in a clause with a graver change.
func withoutEchoes(paragraphs []redline.Paragraph) []redline.Paragraph {
	paragraphs = slices.Clone(paragraphs)
	alike := func(a, b *redline.Run) bool { return a.Op == b.Op && isUncounted(*a) == isUncounted(*b) }
	for i, paragraph := range paragraphs {
		if !slices.ContainsFunc(paragraph.Runs, isUncounted) {
			continue
		}
		var runs, before []redline.Run
		for group := range groups(paragraph.Runs, alike) {
			echo := before != nil && isUncounted(before[0]) && isUncounted(group[0]) && reading(before) == reading(group)
			if !echo {
				runs, before = append(runs, group...), group
				continue
			}
			runs, before = runs[:len(runs)-len(before)], nil
			for _, run := range group {
				runs = append(runs, redline.Run{Text: run.Text, Marks: run.Marks, Note: run.Note})
			}
		}
		paragraphs[i].Runs = runs
	}
	return paragraphs
}

// reading is the same for runs that differ at most in emphasis.
func reading(runs []redline.Run) string {
	var text strings.Builder
	for _, run := range runs {
		if marks := run.Marks &^ document.Emphasis; marks != 0 || run.Note != 0 {
			fmt.Fprintf(&text, "\x00%d %d %d\x00", marks, run.Note, len(run.Text))
		}
		text.WriteString(run.Text)
	}
	return text.String()
}

// distinct joins the first few different phrases.
func distinct(phrases []string) string {
	const most = 4
	var seen []string
	for _, phrase := range phrases {
		switch {
		case phrase == "" || slices.Contains(seen, phrase):
		case len(seen) == most:
			return strings.Join(seen, "; ") + "; and more"
		default:
			seen = append(seen, phrase)
		}
	}
	return strings.Join(seen, "; ")
}
