package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// The last four are the codes of Symbol's and Wingdings' bullets, as text pasted from a Word list has them.
	mereBullets = "•◦▪▫‣⁃∙❖➢➤►▸➔⇨\uF0B7\uF0A7\uF0D8\uF076"
	// fillable are bullets too, but on a form it matters whether they are filled.
	fillable = "●○■□◼◻◆◇"
)

// IsMereBullet reports whether r is a bullet that says nothing by its shape.
func IsMereBullet(r rune) bool { return r > unicode.MaxLatin1 && strings.ContainsRune(mereBullets, r) }

func isBullet(r rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case r == '-' || r == '*' || r == '–' || r == '—' || r == '·':
		return unicode.IsSpace(next)
	case r == 'o':
		return next == '\t'
	case r < unicode.MaxLatin1:
		return false
	}
	return strings.ContainsRune(mereBullets+fillable, r)
}

// MayBeBullet reports whether a word could stand for a bullet that the other side declares: a sign
// that people type for one, or a letter that a symbol font's bullet is stored as.
func MayBeBullet(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	isSign := !unicode.IsLetter(r) && !unicode.IsNumber(r) && !IsAnswer(word) && !strings.ContainsRune("$€£¥", r)
	return size > 0 && size == len(word) && (isSign || strings.ContainsRune("oØüvqln", r))
}

// Wingdings stores these bullets as letters, which a page gives as they are where it does not name the font.
var storedAsLetters = map[string]string{"o": "☐", "q": "☐", "ü": "✓", "n": "■", "l": "●"}

// MayShow reports whether a page's bullet could be a symbol font's code for the same answer as a sign.
func MayShow(code, sign string) bool {
	r, _ := utf8.DecodeRuneInString(code)
	return unicode.Is(unicode.Co, r) && !IsMereBullet(r) || storedAsLetters[code] != "" && Choice(storedAsLetters[code]) == Choice(sign)
}

// IsPlainBullet tells a bullet that is never anything else from one that may be a dash or a sign.
func (l *Label) IsPlainBullet() bool {
	return !l.Numbered() && !strings.ContainsAny(l.Text, "-–—*·")
}

var choices = map[string]string{
	"☐": "empty box", "□": "empty box", "◻": "empty box", "☒": "ticked box", "☑": "ticked box", "■": "full box", "◼": "full box", "○": "empty ring", "●": "full ring",
	"✓": "tick", "✔": "tick", "✅": "tick", "🗸": "tick", "✗": "cross", "✘": "cross", "×": "cross", "✕": "cross", "✖": "cross", "❌": "cross", "🗴": "cross", "🗶": "cross",
	"☺": "smile", "☹": "frown", "◎": "double ring", "△": "triangle",
}

// Choice names the answer that a sign gives on a form, or is "". Lists also use these signs as mere bullets.
func Choice(sign string) string { return choices[sign] }

// IsCheckBox reports whether a sign is a box that is made to be ticked, whether or not it is.
func IsCheckBox(sign string) bool { return sign == "☐" || sign == "☑" || sign == "☒" }

var typedBoxes = map[string]string{"[ ]": "☐", "[x]": "☒", "[X]": "☒"}

// TypedBox gives the box to tick that brackets spell, or "".
func TypedBox(typed string) string { return typedBoxes[typed] }

var leadingBox = regexp.MustCompile(`^(?:\[ *[xX✓]? *\]|[☐☑☒□❏❐❑❒])`)

// StartsWithBox reports whether a text opens with a box to tick, as a sign or typed: "[ ] Support".
func StartsWithBox(text string) bool { return leadingBox.MatchString(text) }

// IsAnswer reports whether a sign is a check box, a tick or a cross, which say something even as a list's bullet.
func IsAnswer(sign string) bool { return Choice(sign) != "" && !strings.Contains(fillable, sign) }
