package docx

import (
	"slices"
	"strings"
	"unicode"
)

// fieldCode is a field's name, in capitals, and the words after it, without their quotes.
type fieldCode struct {
	name  string
	words []string
}

var fieldEscapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

func parseFieldCode(code string) fieldCode {
	var words []string
	for code = strings.TrimSpace(code); code != ""; code = strings.TrimSpace(code) {
		var word string
		word, code = cutFieldWord(code)
		words = append(words, word)
	}
	if len(words) == 0 {
		return fieldCode{}
	}
	return fieldCode{strings.ToUpper(words[0]), words[1:]}
}

func cutFieldWord(code string) (word, rest string) {
	if code[0] != '"' {
		end := strings.IndexFunc(code[1:], func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\\' })
		if end < 0 {
			return code, ""
		}
		return code[:end+1], code[end+1:]
	}
	for i := 1; i < len(code); i++ {
		switch code[i] {
		case '\\':
			i++
		case '"':
			return fieldEscapes.Replace(code[1:i]), code[i+1:]
		}
	}
	return code[1:], ""
}

func isSwitch(word string) bool { return len(word) == 2 && word[0] == '\\' }

func takesValue(word string) bool {
	return isSwitch(word) && word != `\h` && word != `\m` && word != `\n`
}

// argument returns the first word that is neither a switch nor a switch's value.
func (c fieldCode) argument() string {
	for i, word := range c.words {
		if !isSwitch(word) && (i == 0 || !takesValue(c.words[i-1])) {
			return word
		}
	}
	return ""
}

func (c fieldCode) index(name string) int {
	return slices.IndexFunc(c.words, func(word string) bool { return strings.EqualFold(word, name) })
}

func (c fieldCode) has(name string) bool { return c.index(name) >= 0 }

// namesNumber reports whether a reference shows its target's number in place of its text.
func (c fieldCode) namesNumber() bool { return c.has(`\r`) || c.has(`\n`) || c.has(`\w`) }

// option returns the word after a switch.
func (c fieldCode) option(name string) string {
	if i := c.index(name); i >= 0 && i+1 < len(c.words) {
		return c.words[i+1]
	}
	return ""
}
