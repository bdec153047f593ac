package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

// Harmless spells out the characters of a text that could steer a terminal or reorder what it shows.
func Harmless(text string) string { return replaceRunes(text, isControl, spelled) }

// isControl leaves out line feeds, tabs and the direction marks that right-to-left text needs.
func isControl(r rune) bool {
	switch {
	case r == '\n' || r == '\t':
		return false
	case r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069', r == '\ufffe', r == '\uffff':
		return true
	default:
		return unicode.IsControl(r)
	}
}

func spelled(r rune) string { return fmt.Sprintf("<%U>", r) }

func replaceRunes(text string, matches func(rune) bool, replacement func(rune) string) string {
	if !strings.ContainsFunc(text, matches) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if matches(r) {
			out.WriteString(replacement(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isInkless(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// visible gives a shape to changed text that has no ink, which would otherwise look like no change.
func visible(text string) string {
	if strings.TrimFunc(text, isInkless) != "" {
		return text
	}
	return replaceRunes(text, isInkless, func(r rune) string {
		switch r {
		case ' ':
			return "␣"
		case '\t':
			return "→"
		case '\n':
			return "↵"
		default:
			return spelled(r)
		}
	})
}

// foreignLetters names the characters beyond ASCII that text has and other lacks.
func foreignLetters(text, other string) []string {
	const most = 4
	var names []string
	for _, r := range text {
		if r <= unicode.MaxASCII || strings.ContainsRune(other, r) {
			continue
		}
		if name := fmt.Sprintf("%U %s", r, strings.ToLower(runenames.Name(r))); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) == most {
			break
		}
	}
	return names
}

// oneLine joins the lines of a text.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }
