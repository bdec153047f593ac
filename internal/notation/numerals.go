package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Numerals is a way of writing numbers.
type Numerals uint8

// The ways of writing numbers.
const (
	Decimal Numerals = iota
	LowerLetters
	UpperLetters
	LowerRoman
	UpperRoman
	Han
	Circled
	// Words is "ONE" or "Primeira", which is a numeral only after a keyword.
	Words
)

// Reading is one meaning of a numeral. "i" has two.
type Reading struct {
	Numerals Numerals
	Value    int
}

var alphabets = [][]rune{
	[]rune("abcdefghijklmnopqrstuvwxyz"),
	[]rune("абвгдежзиклмнопрстуфхцчшщэюя"),
	[]rune("αβγδεζηθικλμνξοπρστυφχψω"),
}

// decimalReadings spares the commonest labels an allocation.
var decimalReadings = func() (readings [1000]Reading) {
	for value := range readings {
		readings[value] = Reading{Decimal, value}
	}
	return readings
}()

// ReadNumeral gives the meanings of one numeral, such as "12", "iv", "b" or "十二", the likelier first.
func ReadNumeral(numeral string) []Reading {
	if value, ok := decimal(numeral); ok {
		if value >= len(decimalReadings) {
			return []Reading{{Decimal, value}}
		}
		return decimalReadings[value : value+1 : value+1]
	}
	first, _ := utf8.DecodeRuneInString(numeral)
	if value, ok := han(numeral); ok {
		return []Reading{{Han, value}}
	}
	if first >= '①' && first <= '⑳' {
		return []Reading{{Circled, int(first-'①') + 1}}
	}
	lower, letters, romans := strings.ToLower(numeral), LowerLetters, LowerRoman
	if lower != numeral {
		if strings.ToUpper(numeral) != numeral {
			return nil
		}
		letters, romans = UpperLetters, UpperRoman
	}
	var readings []Reading
	if value, ok := roman(lower); ok {
		readings = append(readings, Reading{romans, value})
	}
	if value, ok := letter(lower); ok {
		readings = append(readings, Reading{letters, value})
	}
	if len(readings) == 2 && !strings.ContainsRune("ivx", unicode.ToLower(first)) {
		readings[0], readings[1] = readings[1], readings[0]
	}
	return readings
}

// decimal reads up to five digits. Whether 2027 is a label or a year is for the Sequence to say.
func decimal(numeral string) (value int, ok bool) {
	count := 0
	for _, r := range numeral {
		if count++; r >= '０' && r <= '９' {
			r += '0' - '０'
		}
		if r < '0' || r > '9' {
			return 0, false
		}
		value = value*10 + int(r-'0')
	}
	return value, count > 0 && count <= 5
}

// letter reads a to z, then aa to zz, as word processors count.
func letter(numeral string) (value int, ok bool) {
	first, size := utf8.DecodeRuneInString(numeral)
	if size == 0 || len(numeral) > 2*size || strings.Trim(numeral, string(first)) != "" {
		return 0, false
	}
	for _, alphabet := range alphabets {
		for i, r := range alphabet {
			if r == first {
				return i + 1 + len(alphabet)*(len(numeral)/size-1), true
			}
		}
	}
	return 0, false
}

var romanPlaces = [][]string{
	{"", "c"},
	{"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"},
	{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"},
}

func roman(numeral string) (value int, ok bool) {
	if numeral == "" || strings.IndexByte("ivxlc", numeral[0]) < 0 {
		return 0, false
	}
	for _, place := range romanPlaces {
		digit := 0
		for d, written := range place {
			if strings.HasPrefix(numeral, written) && len(written) > len(place[digit]) {
				digit = d
			}
		}
		value, numeral = value*10+digit, numeral[len(place[digit]):]
	}
	return value, value > 0 && numeral == ""
}

const hanDigits = "零一二三四五六七八九"

func han(numeral string) (value int, ok bool) {
	digit := 0
	for _, r := range numeral {
		switch at := strings.IndexRune(hanDigits, r); {
		case at >= 0:
			digit = at / len("一")
		case r == '十':
			value, digit = value+10*max(digit, 1), 0
		case r == '百':
			value, digit = value+100*max(digit, 1), 0
		default:
			return 0, false
		}
	}
	return value + digit, numeral != ""
}

func isHanNumeral(r rune) bool {
	return r > unicode.MaxLatin1 && strings.ContainsRune(hanDigits+"十百", r)
}
