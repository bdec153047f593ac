package judge

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// decimalSign is what the two documents, taken together, put before decimals.
type decimalSign uint8

const (
	notYetKnown decimalSign = iota
	decimalPoint
	decimalComma
	// eitherSign: they are not consistent, so only a number with one reading can be simplified.
	eitherSign
)

var (
	// Each matches a number in its own notation, with the whole part and the decimals as groups.
	pointNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?:['’]\d{3})+)|\d+)(?:\.(\d+))?$`)
	commaNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,(\d+))?$`)
)

func (j *judge) decimalSign() decimalSign {
	if j.decimals != notYetKnown {
		return j.decimals
	}
	var points, commas, loneCommas bool
	for _, s := range j.Sides() {
		// Only numbers with a comma tell, as clause numbers have points in every language.
		for word, next := range numbersWithCommas(s.Text) {
			point, comma := pointNumber.MatchString(word), commaNumber.MatchString(word)
			points = points || point && !comma
			// "1,2" may be a list that lost its space.
			if comma && !point {
				sure := len(word) > len("1,2") || next == '%' || next == '€'
				commas, loneCommas = commas || sure, loneCommas || !sure
			}
		}
	}
	switch {
	case commas && !points:
		j.decimals = decimalComma
	case commas || loneCommas:
		j.decimals = eitherSign
	default:
		j.decimals = decimalPoint
	}
	return j.decimals
}

// numbersWithCommas yields each number of a text that holds a comma, with the first sign after it.
// The commonest kind, 12,345, reads both ways and is passed over.
func numbersWithCommas(text string) iter.Seq2[string, rune] {
	return func(yield func(string, rune) bool) {
		for rest := text; ; {
			before, after, found := strings.Cut(rest, ",")
			if !found {
				return
			}
			whole := len(before) - len(strings.TrimRight(before, wording.Digits+"."))
			if whole == 0 || after == "" || !wording.IsDigit(after[0]) {
				rest = after
				continue
			}
			tail := strings.TrimRight(after[:len(after)-len(strings.TrimLeft(after, wording.Digits+".,"))], ".,")
			word := strings.TrimLeft(rest[len(before)-whole:len(before)+1+len(tail)], ".")
			if rest = after[len(tail):]; (whole > 3 || len(tail) != 3) && !yield(word, wording.FirstRune(strings.TrimSpace(rest[:min(len(rest), 8)]))) {
				return
			}
		}
	}
}

// plainNumber drops a number's thousands separators and zero decimals, where every reading agrees that they are such.
func (j *judge) plainNumber(s *align.Side, at int) string {
	word := s.Word(at)
	figures := strings.TrimRightFunc(word, wording.IsSpacedLetter)
	if figures == "" || !wording.IsDigit(figures[0]) || !strings.ContainsAny(figures, ".,'’") {
		return word
	}
	point, comma := pointNumber.FindStringSubmatch(figures), commaNumber.FindStringSubmatch(figures)
	parts, sign := point, "."
	switch both := point != nil && comma != nil; {
	case both && (j.decimalSign() == eitherSign || j.decimalSign() == decimalPoint && isInCommaLanguage(s, at)), point == nil && comma == nil, mayBeSpanishDecimal(s, at), point != nil && point[2] == "" && isNoQuantity(s, at):
		return word
	case point == nil || both && j.decimalSign() == decimalComma:
		parts, sign = comma, ","
	}
	whole, decimals := wording.Squeeze(parts[1]), parts[2]
	// Three zeros could be thousands in the other notation.
	if decimals != "" && (strings.Trim(decimals, "0") != "" || len(decimals) == 3) {
		whole += sign + decimals
	}
	return whole + word[len(figures):]
}

var numberedThings = keyed(map[string]bool{"sections clauses articles paragraphs schedules pages items nos numbers lots plots parcels rooms spaces units flats suites": true})

// isNoQuantity reports whether a comma is unlikely to part thousands: "4,375%" is a rate, and "lots 12,114" are two.
func isNoQuantity(s *align.Side, number int) bool {
	return number+1 < len(s.Tokens) && s.Word(number+1) == "%" || number > 0 && numberedThings[s.Keys[number-1]] && s.SpaceBefore(number) == " "
}

// commaLanguages holds the commonest small words of those that write a decimal comma.
var commaLanguages = keyed(map[string]bool{"der das und ist je für le les des est une el los las del por il di che het een och är av jest oraz się não uma": true})

// isInCommaLanguage reports whether the words round a number suggest that "1,250" may be one and a quarter, though no other number shows it.
func isInCommaLanguage(s *align.Side, number int) bool {
	return wordsRound(s, number).Any(func(at int) bool {
		return commaLanguages[s.Keys[at]] || unicode.In(wording.FirstRune(s.Word(at)), unicode.Cyrillic)
	})
}

var spanishWords = keyed(map[string]bool{"el los las del por y": true})

// mayBeSpanishDecimal holds for "1'250", which is a thousand and more in Switzerland, and one and a quarter in Spain.
func mayBeSpanishDecimal(s *align.Side, number int) bool {
	return strings.ContainsAny(s.Word(number), "'’") && wordsRound(s, number).Any(func(at int) bool { return spanishWords[s.Keys[at]] })
}

func wordsRound(s *align.Side, at int) tokenize.Span {
	const reach = 20
	return tokenize.Between(max(0, at-reach), min(len(s.Tokens), at+reach))
}

// plainFigures writes a stretch without its thousands separators, zero decimals and serial commas.
func (j *judge) plainFigures(s *align.Side, sp tokenize.Span) string {
	var text strings.Builder
	for at := sp.Lo; at < sp.Hi; at++ {
		if isDashForCents(s, at) {
			at++
		} else if !isSerialComma(s, at) {
			if at == sp.Lo || !isSpacedThousands(s, at) {
				text.WriteString(s.SpaceBefore(at))
			}
			text.WriteString(j.plainNumber(s, at))
		}
	}
	return plainSigns(withTypedHyphens(s, sp, text.String()))
}

// isDashForCents reports whether a token and the next are the ",–" of "100,– €".
func isDashForCents(s *align.Side, at int) bool {
	if at == 0 || at+1 >= len(s.Tokens) || !s.IsOneOf(at, ",.") || !s.IsOneOf(at+1, "-–—") || s.SpaceBefore(at)+s.SpaceBefore(at+1) != "" {
		return false
	}
	// In "2027,—unless" it leads on to the next words.
	leadsOn := at+2 < len(s.Tokens) && (wording.IsDigit(s.Word(at + 2)[0]) || s.SpaceBefore(at+2) == "" && wording.HasWords(s.Word(at+2)))
	return unicode.IsDigit(wording.LastRune(s.Word(at-1))) && !leadsOn
}

// isSpacedThousands reports whether three digits follow a number after the thin space that typesetters group digits with.
func isSpacedThousands(s *align.Side, at int) bool {
	group, _, _ := strings.Cut(s.Word(at), ",")
	space, before := s.SpaceBefore(at), s.Word(at-1)
	return (space == "\u202f" || space == "\u2009") && len(group) == 3 && len(before) <= 3 && strings.Trim(before+group, wording.Digits) == ""
}

// isSerialComma leaves out one that says how two conjunctions group their words: "Ames and Baker, or Cole".
func isSerialComma(s *align.Side, at int) bool {
	isConjunction := func(at int) bool {
		return at >= 0 && at < len(s.Tokens) && (strings.EqualFold(s.Word(at), "and") || strings.EqualFold(s.Word(at), "or"))
	}
	return s.Word(at) == "," && isConjunction(at+1) && !isConjunction(at-2) && !(isConjunction(at+3) && wording.HasWords(s.Word(at+2)))
}
