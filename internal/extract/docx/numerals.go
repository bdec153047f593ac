package docx

import (
	"fmt"
	"strconv"
	"strings"

	"chirograph/internal/notation"
)

// largestNumeral is as far as Word counts in anything but digits.
const largestNumeral = 32767

// repeating holds the alphabets that go on by doubling: a to z, then aa, bb.
var repeating = map[string]string{
	"lowerLetter":  "abcdefghijklmnopqrstuvwxyz",
	"upperLetter":  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
	"russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
	"chicago":      "*†‡§",
	"arabicAlpha":  "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
	"arabicAbjad":  "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
	"hebrew2":      "אבגדהוזחטיכלמנסעפצקרשת",
	"thaiLetters":  "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
	"α, β, γ, ...": "αβγδεζηθικλμνξοπρστυφχψω",
	"Α, Β, Γ, ...": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
}

// finite holds the series that give way to digits when they run out.
var finite = map[string]string{
	"decimalEnclosedCircle":        "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
	"decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
	"decimalEnclosedFullstop":      "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
	"decimalEnclosedParen":         "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
	"ideographEnclosedCircle":      "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
	"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
	"ideographZodiac":              "子丑寅卯辰巳午未申酉戌亥",
	"aiueo":                        "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ",
	"aiueoFullWidth":               "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
	"iroha":                        "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
	"irohaFullWidth":               "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
	"ganada":                       "가나다라마바사아자차카타파하",
	"chosung":                      "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
	"hindiVowels":                  "कखगघङचछजझञटठडढणतथदधन",
	"hindiConsonants":              "अआइईउऊऋऌऍऎएऐऑऒओऔ",
}

// positional holds the digits of other scripts, from zero.
var positional = map[string]string{
	"decimalFullWidth":  "０１２３４５６７８９",
	"decimalFullWidth2": "０１２３４５６７８９",
	"ideographDigital":  "〇一二三四五六七八九",
	"taiwaneseDigital":  "○一二三四五六七八九",
	"koreanDigital":     "영일이삼사오육칠팔구",
	"koreanDigital2":    "零一二三四五六七八九",
	"hindiNumbers":      "०१२३४५६७८९",
	"thaiNumbers":       "๐๑๒๓๔๕๖๗๘๙",

	"japaneseDigitalTenThousand": "〇一二三四五六七八九",
}

// counting is an East Asian way of writing numbers, with signs for ten up to ten thousand.
type counting struct {
	digits, units string
	// bareUnits leaves out the "one" before any unit, and marks no gap with a zero.
	bareUnits bool
	// bareTeens leaves it out from ten to nineteen.
	bareTeens bool
}

var countings = map[string]counting{
	"chineseCounting":           {digits: "〇一二三四五六七八九", units: "十百千万", bareTeens: true},
	"chineseCountingThousand":   {digits: "零一二三四五六七八九", units: "十百千万", bareTeens: true},
	"taiwaneseCounting":         {digits: "○一二三四五六七八九", units: "十百千萬", bareTeens: true},
	"taiwaneseCountingThousand": {digits: "零一二三四五六七八九", units: "十百千萬", bareTeens: true},
	"chineseLegalSimplified":    {digits: "零壹贰叁肆伍陆柒捌玖", units: "拾佰仟万"},
	"ideographLegalTraditional": {digits: "零壹貳參肆伍陸柒捌玖", units: "拾佰仟萬"},
	"japaneseCounting":          {digits: "〇一二三四五六七八九", units: "十百千万", bareUnits: true},
	"japaneseLegal":             {digits: "〇壱弐参四伍六七八九", units: "拾百阡萬"},
	"koreanCounting":            {digits: "영일이삼사오육칠팔구", units: "십백천만", bareUnits: true},
}

// numeral writes n in one of Word's number formats, and in digits if that has no way to.
func numeral(n int, kind string) string {
	digits := strconv.Itoa(n)
	switch {
	case kind == "none" || kind == "bullet":
		return ""
	case kind == "decimal" || n < 0 || n > largestNumeral:
		return digits
	case kind == "decimalZero":
		return fmt.Sprintf("%02d", n)
	case strings.HasPrefix(kind, "00"): // a custom format, such as "001, 002, 003, ..."
		return fmt.Sprintf("%0*d", min(strings.IndexByte(kind, '1')+1, 5), n)
	case positional[kind] != "":
		signs := []rune(positional[kind])
		return strings.Map(func(digit rune) rune { return signs[digit-'0'] }, digits)
	case n == 0 && (kind == "taiwaneseCounting" || kind == "chineseCounting"):
		return "○" // Files that were converted from PDF use it as a bullet.
	case n == 0:
		return digits
	}
	return positiveNumeral(n, kind)
}

func positiveNumeral(n int, kind string) string {
	switch kind {
	case "upperRoman":
		return additive(n, romanSigns)
	case "lowerRoman":
		return strings.ToLower(additive(n, romanSigns))
	case "hebrew1":
		return hebrewTeens.Replace(additive(n, hebrewSigns))
	case "ordinal":
		return strconv.Itoa(n) + ordinalSuffix(n)
	case "cardinalText":
		return capitalised(notation.Cardinal(n))
	case "ordinalText":
		return capitalised(notation.Ordinal(n))
	case "hex":
		return fmt.Sprintf("%X", n)
	case "numberInDash":
		return fmt.Sprintf("- %d -", n)
	}
	if letters := []rune(repeating[kind]); len(letters) > 0 {
		return strings.Repeat(string(letters[(n-1)%len(letters)]), (n-1)/len(letters)+1)
	}
	if signs := []rune(finite[kind]); n <= len(signs) {
		return string(signs[n-1])
	}
	if system, ok := countings[kind]; ok {
		return system.write(n)
	}
	return strconv.Itoa(n)
}

type weightedSign struct {
	weight int
	sign   string
}

var (
	romanSigns = []weightedSign{
		{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"},
		{50, "L"}, {40, "XL"}, {10, "X"}, {9, "IX"}, {5, "V"}, {4, "IV"}, {1, "I"},
	}
	hebrewSigns = []weightedSign{
		{400, "ת"}, {300, "ש"}, {200, "ר"}, {100, "ק"}, {90, "צ"}, {80, "פ"}, {70, "ע"}, {60, "ס"}, {50, "נ"}, {40, "מ"}, {30, "ל"},
		{20, "כ"}, {10, "י"}, {9, "ט"}, {8, "ח"}, {7, "ז"}, {6, "ו"}, {5, "ה"}, {4, "ד"}, {3, "ג"}, {2, "ב"}, {1, "א"},
	}
	// Fifteen and sixteen are written as nine and six, and nine and seven.
	hebrewTeens = strings.NewReplacer("יה", "טו", "יו", "טז")
)

func additive(n int, signs []weightedSign) string {
	var out strings.Builder
	for _, s := range signs {
		for ; n >= s.weight; n -= s.weight {
			out.WriteString(s.sign)
		}
	}
	return out.String()
}

func (c counting) write(n int) string {
	digits, units, decimal := []rune(c.digits), []rune(c.units), strconv.Itoa(n)
	var out []rune
	for i, digit := range decimal {
		place := len(decimal) - 1 - i
		if digit == '0' {
			continue
		}
		if i > 0 && decimal[i-1] == '0' && !c.bareUnits {
			out = append(out, digits[0])
		}
		if bare := c.bareUnits || c.bareTeens && n < 20; digit != '1' || place == 0 || !bare {
			out = append(out, digits[digit-'0'])
		}
		if place > 0 {
			out = append(out, units[place-1])
		}
	}
	return string(out)
}
