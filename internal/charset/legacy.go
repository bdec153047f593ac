package charset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// legacy is an encoding with what text in it usually looks like.
type legacy struct {
	name     string
	encoding encoding.Encoding
	// common holds the commonest letters of a script other than Latin, and share is how much of a text they make up.
	common string
	share  float64
	// alphabets holds, for each language in Latin script, its letters beyond ASCII.
	alphabets []string
}

const (
	cyrillic = "оеаинтсрвлі"
	kana     = "のにはをたがでてとしれさるすいなもらかりこうっまんよお、。甲乙条本契約"
)

var western = []string{"àâçéèêëîïôùûœ", "äöüßé", "áéíóúñüºª", "áàâãçéêíóôõúºª", "àèéìòù", "åäöé", "æøåé", "éëïèö", "áðéíóúýþæö", "àçèéíïòóú", "äöõüšž"}

var central = []string{"ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľĺňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"}

// Of encodings that fit equally well, the earlier is taken.
var legacies = []legacy{
	{name: "Windows-1252", encoding: charmap.Windows1252, alphabets: western},
	{name: "Mac Roman", encoding: charmap.Macintosh, alphabets: western},
	{name: "Windows-1250", encoding: charmap.Windows1250, alphabets: central},
	{name: "ISO 8859-2", encoding: charmap.ISO8859_2, alphabets: central},
	{name: "Windows-1254", encoding: charmap.Windows1254, alphabets: []string{"çğıİöşüâ"}},
	{name: "Windows-1257", encoding: charmap.Windows1257, alphabets: []string{"ąčęėįšųūž", "āčēģīķļņšūž"}},
	{name: "DOS code page 850", encoding: charmap.CodePage850, alphabets: western},
	{name: "Windows-1251", encoding: charmap.Windows1251, common: cyrillic, share: 0.65},
	{name: "KOI8-R", encoding: charmap.KOI8R, common: cyrillic, share: 0.65},
	{name: "DOS code page 866", encoding: charmap.CodePage866, common: cyrillic, share: 0.65},
	{name: "Windows-1253", encoding: charmap.Windows1253, common: "αοιετσνηυρς", share: 0.65},
	{name: "Windows-1255", encoding: charmap.Windows1255, common: "יוהלארתבמש", share: 0.7},
	{name: "Windows-1256", encoding: charmap.Windows1256, common: "اليمونرتبةع", share: 0.7},
	{name: "Windows-874", encoding: charmap.Windows874, common: "านรอกเงม่ั้ยว", share: 0.6},
	{name: "GB18030", encoding: simplifiedchinese.GB18030, share: 0.35, common: "，。、的一是不在有和人为以及或本方合同条第甲乙应当定约任权款双日内期务行法对其由并于按付"},
	{name: "Big5", encoding: traditionalchinese.Big5, share: 0.35, common: "，。、的一是不在有之人為以及或本方合同條第甲乙應當定約任權款雙日內期務行法對其由並於得付"},
	{name: "Shift JIS", encoding: japanese.ShiftJIS, share: 0.45, common: kana},
	{name: "EUC-JP", encoding: japanese.EUCJP, share: 0.45, common: kana},
	{name: "EUC-KR", encoding: korean.EUCKR, share: 0.4, common: "이다의는에을를은하한가고로기지서자사계약정조제수여대과및갑본"},
}

// decodeLegacy reads data in the encoding under which it looks most like language.
func decodeLegacy(data []byte) (text, name string) {
	first := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	sample := data[max(first-1, 0):]
	sample = sample[:min(len(sample), sampleSize)]

	fits := make(map[string]float64, len(legacies))
	for _, l := range legacies {
		decoded, _ := l.decode(sample)
		fits[l.name] = l.fit([]rune(" " + decoded + " "))
	}
	ranked := slices.Clone(legacies)
	slices.SortStableFunc(ranked, func(a, b legacy) int { return int(1e6 * (fits[b.name] - fits[a.name])) })
	for _, l := range ranked {
		if text, ok := l.decode(data); ok {
			return text, l.name
		}
	}
	return decodeMixed(data), legacies[0].name
}

// decode reports whether all of data is valid in the encoding.
func (l legacy) decode(data []byte) (string, bool) {
	page, ok := l.encoding.(*charmap.Charmap)
	if !ok {
		text, err := l.encoding.NewDecoder().String(string(data))
		return text, err == nil && !strings.ContainsRune(text, utf8.RuneError)
	}
	var text strings.Builder
	text.Grow(len(data))
	for _, b := range data {
		text.WriteRune(decodeByte(page, b))
	}
	return text.String(), true
}

// fit is about 1 for text that was decoded rightly, and less for any other. The text is padded with a space at each end.
func (l legacy) fit(text []rune) float64 {
	total, count := 0.0, 0.0
	letters := map[rune]float64{}
	for i, r := range text {
		if r < utf8.RuneSelf {
			continue
		}
		count++
		before, after := text[i-1], text[i+1]
		switch {
		case l.common != "":
			total += l.scriptFit(before, r, after)
		case !unicode.IsLetter(r):
			total += signFit(before, r, after)
		case isPlausibleLatin(before, r, after):
			letters[r]++
		}
	}
	if l.common != "" {
		// Beyond the usual share, more is no better than Latin text that fits throughout.
		share := total / max(count, 1) / l.share
		return min(share, 0.98+share/100)
	}
	return (total + l.bestAlphabet(letters)) / max(count, 1)
}

func (l legacy) scriptFit(before, r, after rune) float64 {
	_, singleByte := l.encoding.(*charmap.Charmap)
	switch {
	case singleByte && (isASCIILetter(before) || isASCIILetter(after) || before < utf8.RuneSelf && after < utf8.RuneSelf):
		return 0
	case unicode.IsUpper(r) && unicode.IsLower(before):
		return -1
	case strings.ContainsRune(l.common, r):
		return 1
	case strings.ContainsRune(l.common, unicode.ToLower(r)):
		return 0.8
	}
	return 0
}

func (l legacy) bestAlphabet(letters map[rune]float64) float64 {
	best := 0.0
	for _, alphabet := range l.alphabets {
		score := 0.0
		for r, count := range letters {
			switch {
			case strings.ContainsRune(alphabet, r):
				score += count
			case strings.ContainsRune(alphabet, unicode.ToLower(r)):
				score += 0.7 * count
			default:
				score += 0.3 * count
			}
		}
		best = max(best, score)
	}
	return best
}

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// isPlausibleLatin refuses a letter whose case does not suit its word, or that has no plain letter near it.
func isPlausibleLatin(before, r, after rune) bool {
	if before >= utf8.RuneSelf && after >= utf8.RuneSelf {
		return false
	}
	if unicode.IsUpper(r) {
		return !unicode.IsLower(before) && (unicode.IsLetter(before) || unicode.IsLetter(after))
	}
	if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
		return strings.ContainsRune("àèéåáíºª", r)
	}
	return !unicode.IsUpper(after)
}

// signFit scores a sign by whether it stands where such a sign does.
func signFit(before, r, after rune) float64 {
	afterLetter, beforeLetter := unicode.IsLetter(before), unicode.IsLetter(after)
	switch {
	case strings.ContainsRune("’–—\u00A0\u00AD", r):
		return 1
	case strings.ContainsRune("“”‘„«»…•·§¶£€¥¢°©®™±×½¼¾¿¡", r):
		if afterLetter && beforeLetter {
			return 0
		}
		return 1
	case unicode.IsControl(r) || unicode.Is(unicode.Co, r) || afterLetter && beforeLetter:
		return -1
	}
	return 0.4
}
