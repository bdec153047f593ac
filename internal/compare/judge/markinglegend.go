package judge

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// This file finds the kinds of marking that a document's own words give a meaning, as in "only the underlined option applies".

// choosing is what a person may do to pick one of several options.
const choosing = document.Bold | document.Underlined | document.Boxed | document.Inks | document.Grounds

// tones are the marks that tell a light colour from a dark one, and orange from yellow.
var tones = document.Grey.Ink() | document.Grey.Ground() | document.Red.Ink() | document.Red.Ground()

// markingWords name a kind of marking, in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Swedish.
var markingWords = keyed(map[string]document.Mark{
	"highlighted shaded shading hervorgehoben hervorgehobene hervorgehobenen hinterlegte hinterlegten unterlegt unterlegte unterlegten schattiert schattierte schattierten " +
		"surligné surlignée surlignés surlignées grisé grisée grisés grisées resaltado resaltada resaltados resaltadas sombreado sombreada sombreados sombreadas " +
		"evidenziata evidenziate ombreggiato ombreggiata ombreggiate realçado realçada gearceerd gearceerde zacieniowane skuggad skuggade": document.Grounds,
	"greyed grayed greyed-out grayed-out ausgegraut ausgegraute ausgegrauten": document.Grey.Ink() | document.Grey.Ground(),
	"underlined unterstrichen unterstrichene unterstrichenen unterstreichen souligné soulignée soulignés soulignées soulignez subrayado subrayada subrayados subrayadas subraye " +
		"sottolineato sottolineata sottolineate sottolineare sublinhado sublinhada onderstreept onderstreepte podkreślić podkreślone understruken understrukna": document.Underlined,
	"double-underlined double-underline double-underlining double-underscored":                                                                                                              document.Underlined | document.Doubled,
	"bold boldface bolded fettgedruckt fettgedruckte fettgedruckten fettdruck gras negrita negritas negrilla negrillas grassetto neretto negrito vetgedrukt vetgedrukte pogrubione fetstil": document.Bold,
	"italics italicised italicized kursiv kursive kursiven italique italiques cursiva corsivo itálico cursief kursywą":                                                                      document.Italic,
	"boxed circled encircled ringed eingerahmt eingerahmte umrahmt umrahmte eingekreist eingekreiste einkreisen encadré encadrée entouré entourée entourez entourer " +
		"recuadrado recuadrada cerchiato cerchiata cerchiare omcirkeld omcirkelde omkaderd inringad": document.Boxed,
})

// markingTerms are the same in languages that join their words, or add to them at both ends: Chinese, Japanese, Korean, Arabic and Hebrew.
var markingTerms = map[document.Mark][]string{
	document.Bold:                    {"加粗", "粗体", "粗體", "黑体字", "太字", "굵은 글", "굵게", "볼드", "خط عريض", "خط العريض", "خط غامق", "خط الغامق", "מודגש"},
	document.Italic:                  {"斜体", "斜體", "기울임", "خط مائل", "خط المائل", "כתב נטוי"},
	document.Underlined:              {"下划线", "下劃線", "下線", "밑줄", "تحته خط", "تحتها خط", "קו תחת"},
	document.Grounds:                 {"高亮", "底纹", "網掛け", "蛍光ペン", "음영", "형광펜", "مظلل"},
	document.Inks:                    {"色字", "赤字の", "赤字部", "赤文字", "青字", "朱書"},
	document.Inks | document.Grounds: {"色标", "色標", "色で示", "색으로 표시", "색 글", "باللون", "באדום", "בצהוב", "בכחול", "בירוק"},
}

// These tell a double underline from a single one.
var (
	doubleWords    = keyed(map[string]bool{"double doubly twice doppelt doublement doble dubbel podwójnie": true})
	underlineWords = keyed(map[string]bool{"underline underlines underlining underscore underscored underscoring": true})
)

// colourWords name a colour. They are a legend only beside one of the words that follow, so that "Red Cross" and "green energy" are none.
var (
	colourWords = keyed(map[string]document.Hue{
		"grey gray grau graue grauen grauer gris grise grigio cinza cinzento grijs grijze szary grått":    document.Grey,
		"red rot rote roten roter rouge rojo roja rosso rossa vermelho rood rode czerwono rött":           document.Red,
		"yellow amber orange gelb gelbe gelben gelber jaune amarillo giallo amarelo geel gele żółto gult": document.Yellow,
		"green grün grüne grünen grüner vert verte verde groen groene zielono grönt":                      document.Green,
		"blue blau blaue blauen blauer bleu bleue azul blu blauw blauwe niebiesko blått":                  document.Blue,
		"purple violet pink lila violett morado viola roxo paars":                                         document.Purple,
	})
	// toneWords tell one colour of a hue from another.
	toneWords    = keyed(map[string]bool{"light dark pale amber orange pink clair foncé claro oscuro escuro chiaro scuro": true})
	beforeColour = keyed(map[string]bool{"in en em na i marked coloured colored shaded highlighted printed shown texte texto testo option opción opzione": true})
	afterColour  = keyed(map[string]bool{"text highlighting shading type print font ink words wording option options item items cell cells field fields row rows clause clauses bullet bullets " +
		"figure figures amount amounts number numbers price prices entry entries paragraph paragraphs section sections passages provisions " +
		"is means indicates marks denotes shows = markiert markierte markierten hinterlegt gedruckt schrift felder bedeutet signifie indique significa indica tekst betekent": true})
)

// An instruction to choose is one of these verbs, with one of these words soon after or before it: "mark one", "Zutreffendes markieren".
var (
	choosingVerbs = keyed(map[string]bool{"mark circle underline highlight delete markieren kennzeichnen streichen marquer rayer biffer marque marcar táchese barrare contrassegnare assinalar markeer doorhalen zaznaczyć skreślić": true})
	choosingWords = keyed(map[string]bool{"one applicable appropriate whichever zutreffendes nichtzutreffendes unzutreffendes mention mentions proceda corresponda interessa aplicável toepassing właściwe niepotrzebne": true})
	// An answer beside its opposite needs no instruction.
	answers = keyed(map[string]int{"yes ja oui sí sì sim tak": 1, "no nein non não nee nie nej": -1})
	// "The audit highlighted that…" names no marking.
	figurative = keyed(map[string]bool{"that the a an by dass que che": true})
)

func keyed[T any](grouped map[string]T) map[uint64]T {
	single := map[uint64]T{}
	for words, value := range grouped {
		for word := range strings.FieldsSeq(words) {
			single[tokenize.KeyOf(word)] = value
		}
	}
	return single
}

// legend is what a document says of its markings.
type legend struct {
	// named holds the marks that it names. They count everywhere.
	named document.Mark
	// instructions holds the tokens that ask for a choice. Any marking counts near them.
	instructions []int
}

func legendOf(s *align.Side) *legend {
	const reach = 3
	l := &legend{}
	key := func(at int) uint64 {
		if at < 0 || at >= len(s.Keys) {
			return 0
		}
		return s.Keys[at]
	}
	for marks, terms := range markingTerms {
		if slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(s.Text, term) }) {
			l.named |= marks
		}
	}
	for at, own := range s.Keys {
		if marks := markingWords[own]; marks != 0 && !figurative[key(at+1)] {
			if l.named |= marks; marks == document.Underlined && tokenize.Between(at-2, at+2).Any(func(at int) bool { return doubleWords[key(at)] }) {
				l.named |= document.Doubled
			}
		} else if doubleWords[own] && underlineWords[key(at+1)] {
			l.named |= document.Underlined | document.Doubled
		} else if hue, is := colourWords[own]; is && (beforeColour[key(at-1)] || afterColour[key(at+1)] || toneWords[key(at-1)] && beforeColour[key(at-2)]) && (s.StartsSentence(at) || !isName(s.Word(at))) {
			l.named |= hue.Ink() | hue.Ground()
			if toneWords[own] || toneWords[key(at-1)] || toneWords[key(at+1)] {
				l.named |= tones
			}
		} else if choosingVerbs[own] && tokenize.Between(at-reach+1, at+reach+1).Any(func(at int) bool { return choosingWords[key(at)] }) {
			l.instructions = append(l.instructions, at)
		}
	}
	return l
}

// isName holds for "Green", as in "in Green Street", but not for "green" or "GREEN".
func isName(word string) bool {
	return word != strings.ToLower(word) && word != strings.ToUpper(word) && wording.IsASCII(word) && !strings.EqualFold(word, "rot")
}

// meaningful gives the marks that mean something on one of a side's tokens.
func (j *judge) meaningful(s *align.Side, at int) document.Mark {
	const instructionReach, answerReach = 40, 3
	if j.legends[s.Index] == nil {
		j.legends[s.Index] = legendOf(s)
	}
	l := j.legends[s.Index]
	for _, asked := range l.instructions {
		if max(at-asked, asked-at) < instructionReach && s.ParagraphEnd(s.ParagraphEnd(min(at, asked))) > max(at, asked) {
			return l.named | choosing
		}
	}
	if answer := answers[s.Keys[at]]; answer != 0 {
		isOpposite := func(other int) bool {
			return answers[s.Keys[other]] == -answer && s.LineOf(other) == s.LineOf(at) && (s.Tokens[other].Marks^s.Tokens[at].Marks)&(choosing|document.Ruled) != 0
		}
		if tokenize.Between(max(at-answerReach, 0), min(at+answerReach+1, len(s.Keys))).Any(isOpposite) {
			return l.named | choosing
		}
	}
	if isPickedOut(s, at) || isPickedFromRow(s, at) {
		return l.named | choosing
	}
	if isSignal(s, at) {
		return l.named | document.Inks
	}
	if isNumerator(s, s.LineOf(at)) {
		return l.named | document.Underlined
	}
	if isRinged(s, at) {
		return l.named | document.Boxed
	}
	return l.named
}

// isNumerator reports whether a short line is centred over a figure, so that a line under it is a fraction's bar.
func isNumerator(s *align.Side, l *tokenize.Line) bool {
	const longest = 12
	if l.Tokens.Hi >= s.Body.Hi || l.Tokens.Len() > longest || l.Heading > 0 {
		return false
	}
	below := s.LineOf(l.Tokens.Hi)
	centred := l.Align == 0.5 && below.Align == 0.5
	if l.Page > 0 {
		centred = abs(l.Box.Left+l.Box.Right-below.Box.Left-below.Box.Right) < boxSlack && l.Box.Left != below.Box.Left && below.Box.Top < l.Box.Bottom+l.Size
	}
	return centred && l.Cell == below.Cell && below.Tokens.Len() == 1 && wording.IsDigit(s.Word(below.Tokens.Lo)[0])
}

// isPickedOut reports whether a token is in one of several options that strokes part, as in "30 days / 60 days", and is marked unlike the next.
func isPickedOut(s *align.Side, at int) bool {
	const longestOption = 4
	line := s.LineOf(at).Tokens
	return tokenize.Between(max(at-longestOption, line.Lo+1), min(at+longestOption+1, line.Hi-1)).Any(func(stroke int) bool {
		if s.Word(stroke) != "/" || s.SpaceBefore(stroke) == "" && !areWords(s, stroke-1, stroke+1) {
			return false
		}
		own, other := stroke-1, stroke+1
		if at > stroke {
			own, other = other, own
		}
		marksOf := func(at int) document.Mark { marks, _ := markingOf(s, at); return marks & choosing }
		return wording.HasWords(s.Word(own)) && wording.HasWords(s.Word(other)) && marksOf(own) == marksOf(at) && marksOf(own) != marksOf(other)
	})
}

// isPickedFromRow is the same for options that tabs or cells part after a caption, as in "Delivery by: ⇥ Air ⇥ Sea".
func isPickedFromRow(s *align.Side, at int) bool {
	const longestOption = 4
	parts := tabbedParts(s, s.LineOf(at))
	if s.LineOf(at).InTable() && parts == nil {
		parts = rowOf(s, s.LineOf(at))
	}
	isCaption := func(part tokenize.Span) bool { return s.IsOneOf(part.Hi-1, ":?") }
	if len(parts) < 3 || !isCaption(parts[0]) || parts[0].Holds(at) || slices.ContainsFunc(parts[1:], func(part tokenize.Span) bool { return isCaption(part) || part.Len() > longestOption }) {
		return false
	}
	own, _ := markingOf(s, at)
	return slices.ContainsFunc(parts[1:], func(part tokenize.Span) bool {
		other, _ := markingOf(s, part.Lo)
		return (own^other)&choosing != 0
	})
}

// rowOf lists the lines of a short table row.
func rowOf(s *align.Side, own *tokenize.Line) (cells []tokenize.Span) {
	const most = 8
	for i := max(0, own.Index-most); i < min(len(s.Lines), own.Index+most); i++ {
		if l := &s.Lines[i]; l.SharesRow(own) && !l.Tokens.Empty() {
			cells = append(cells, l.Tokens)
		}
	}
	return cells
}

// isSignal holds for a dot, square, arrow or star that is all there is in its line or cell, so that only its colour can speak.
func isSignal(s *align.Side, at int) bool {
	r := wording.FirstRune(s.Word(at))
	return (r >= '■' && r <= '◿' || strings.ContainsRune("•⬤★", r)) && s.LineOf(at).Tokens.Len() == 1
}

func areWords(s *align.Side, a, b int) bool {
	return unicode.IsLetter(wording.FirstRune(s.Word(a))) && unicode.IsLetter(wording.FirstRune(s.Word(b)))
}

// isRinged reports whether a frame picks a token out from the words beside it. Google Docs frames a link to another file.
func isRinged(s *align.Side, at int) bool {
	l := s.LineOf(at)
	return s.Marked(at, document.Boxed) && l.InBody() && len(linksIn(s, tokenize.Only(at))) == 0 && l.Tokens.Any(func(other int) bool { return !s.Marked(other, document.Boxed) && wording.HasWords(s.Word(other)) })
}

// isColourCode reports whether words changed from one ground to another, while other words keep each of the two, as those of a key do.
func (j *judge) isColourCode(was, is document.Mark) bool {
	if j.keptGrounds == nil {
		j.keptGrounds = map[document.Mark]bool{}
		for a, token := range j.Base.Tokens {
			if ground := token.Marks & document.Grounds; ground != 0 && j.Base.Matched(a) && j.Candidate.Tokens[j.Base.Across(a)].Marks&document.Grounds == ground {
				j.keptGrounds[ground] = true
			}
		}
		delete(j.keptGrounds, document.Grey.Ground())
	}
	return j.keptGrounds[was] && j.keptGrounds[is]
}

// swappedMarks gives the marks that a token of the base has changed for those of a word nearby, as when another option is picked.
// A table's bands change from row to row, and bold type with the house style from line to line.
func (j *judge) swappedMarks(a int, was, is document.Mark) (swapped document.Mark) {
	const reach = 12
	s := j.Base
	own := s.LineOf(a)
	for at := max(0, a-reach); at < min(len(s.Tokens), a+reach+1); at++ {
		l := s.LineOf(at)
		if !s.Matched(at) || !wording.HasWords(s.Word(at)) || l.Flow != own.Flow || l.Heading != own.Heading || (l.InTable() || own.InTable()) && !l.SharesRow(own) {
			continue
		}
		otherWas, _ := markingOf(s, at)
		otherIs, _ := markingOf(s.Other, s.Across(at))
		for _, kind := range append(kindsOfMarking, document.Boxed) {
			isHouseStyle := kind&(document.Bold|document.Italic) != 0 && l != own && !l.SharesRow(own)
			if !isHouseStyle && otherWas&kind == is&kind && otherIs&kind == was&kind {
				swapped |= kind
			}
		}
	}
	return swapped
}
