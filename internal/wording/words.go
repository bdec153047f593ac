package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words of a kind, in lower case.
var (
	Negations = Set(`not no never neither nor none nothing without cannot non unless except nicht kein keine keinen ohne nie ne pas sans ni sin não sem не нет без
		不 无 未 非 没 否 無`)
	Modals = Set(`shall may must will should can could would might muss müssen darf dürfen kann können soll doit peut debe deberá puede podrá deve pode
		должен обязан может вправе 应 可 须 必 当 以`)
	Conjunctions = Set("and or und oder et ou y e o и или")
	NumberWords  = Set(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
		thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half once twice first second third fourth fifth
		zwei drei vier fünf sechs sieben acht neun zehn zwölf 一 二 两 三 四 五 六 七 八 九 十 百 千 万 壹 贰 叁 肆 伍 陆 柒 捌 玖 拾 佰 仟`)
	Months = Set(`january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec
		januar februar märz mai juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		janvier février mars avril juin juillet août septembre octobre novembre décembre`)
)

// LooksLikeTitle reports whether a whole line is short, and not a sentence or a part of one.
func LooksLikeTitle(text string) bool {
	const mostWords, mostCharacters, mostWordsWithStop = 12, 20, 4
	endsInStop := (strings.HasSuffix(text, ".") || strings.HasSuffix(text, ":")) && !IsCapitals(text)
	if len(text) > 160 || endsInStop && len(text) > 60 || unicode.IsLower(FirstRune(text)) || strings.ContainsRune(",;，；。：", LastRune(text)) {
		return false
	}
	if IsUnspaced(FirstRune(text)) {
		return utf8.RuneCountInString(text) <= mostCharacters
	}
	count, last, minor := 0, "", false
	for word := range strings.FieldsSeq(text) {
		if count, last, minor = count+1, word, minor || len(word) > 3 && unicode.IsLower(FirstRune(word)); count > mostWords {
			return false
		}
	}
	if endsInStop {
		return count <= mostWordsWithStop && !minor
	}
	return !Conjunctions[last]
}

// IsCapitals reports whether text has capitals and no small letters.
func IsCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// EndsSentence reports whether text ends in a full stop.
func EndsSentence(text string) bool { return LastRune(text) == '.' || LastRune(text) == '。' }
