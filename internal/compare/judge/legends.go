package judge

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

var (
	// legends say nothing about the terms, or about whether they bind. "Draft" and "Subject to contract" do.
	legends = wording.Set(`confidential strictlyconfidential privateandconfidential privateconfidential strictlyprivateandconfidential strictlyprivateconfidential
		confidentialandproprietary proprietaryandconfidential confidentialproprietary proprietaryconfidential commercialinconfidence commerciallyconfidential
		executionversion executioncopy signatureversion signingversion finalversion
		vertraulich strengvertraulich unterschriftsfassung confidentiel strictementconfidentiel confidencial riservato vertrouwelijk конфиденциально 保密 机密 機密 签署版`)
	legalForms = wording.Set("ltd limited plc llc llp lp inc incorporated corp corporation co company gmbh ag kg se sa sas sarl srl spa bv nv ab as oy pty lda ltda ооо 公司")

	fileName = regexp.MustCompile(`(?i)^(?:\S.*[\\/])?([^\\/]+)\.(?:docx?|docm|dotx?|odt|rtf|pdf|md|txt)$`)
	// A number with a caption may have any form. Without one it must not be an amount, a date or a period: "QL-2027-0318", "4823-1123-5512.2", "10482233v3", "{00123456.DOCX;2}".
	captionedNumber = regexp.MustCompile(`(?i)^(?:(?:our )?ref(?:erence)?|(?:(?:doc(?:ument)?|contract|agreement|matter|file|ref(?:erence)?)\.? ?(?:no|nr|number|id|ref|#))|doc|vertragsnummer|az|réf|合同编号|编号)[.:：# ]+[\pL\d._/-]*\d[\pL\d._/-]*(?: v\.? ?\d+)?$`)
	documentNumber  = regexp.MustCompile(`^#?(?:\{[A-Z]{0,3}\d{5,}(?i:\.docx?)?(?: ?[;/.] ?\d{0,2} ?)?\}|[A-Z][A-Z_]{0,11}[-_/:\\][A-Z\d._/\\-]*\d{3}[A-Z\d._/\\-]*|\d{4}-\d{4}-\d{4}(?:\.\d+)?|\d{6,}(?:[._-]\d|\s?[vV]\.?\d+))(?:,? ?[vV]\.? ?\d+)?$`)
)

// isHarmless reports whether all that a header or footer says is a page number, a name that the other side has too, a file's name or number, or a legend.
func (j *judge) isHarmless(s *align.Side, f *tokenize.Flow) bool {
	const longest = 200
	harmless, known := j.harmless[f]
	if known || f.Len() > longest {
		return harmless
	}
	if j.names[s.Other.Index] == nil {
		j.names[s.Other.Index] = namesIn(s.Other)
	}
	// The text is cut only where a reader sees a break, so that harmless words cannot be made into a sentence.
	cuts := []int{f.Lo}
	for at := f.Lo + 1; at <= f.Hi; at++ {
		if at == f.Hi || isSeparator(s, at) || isSeparator(s, at-1) || s.IsPaging(at) || s.IsPaging(at-1) || isWideSpace(s.SpaceBefore(at)) || s.StartsLine(at) {
			cuts = append(cuts, at)
		}
	}
	explained := map[int]bool{f.Lo: true}
	for i, hi := range cuts {
		explained[hi] = explained[hi] || slices.ContainsFunc(cuts[:i], func(lo int) bool {
			return explained[lo] && (hi == lo+1 && (s.IsPaging(lo) || isSeparator(s, lo) || lettersPage(s, lo)) || isHarmlessPart(s.Raw(tokenize.Between(lo, hi)), j.names[s.Other.Index]))
		})
	}
	j.harmless[f] = explained[f.Hi]
	return explained[f.Hi]
}

// lettersPage reports whether a token is the letter of an exhibit's page number, as in "A-1".
func lettersPage(s *align.Side, at int) bool {
	return len(s.Word(at)) == 1 && wording.IsCapitals(s.Word(at)) && s.IsPaging(at+1) && s.Word(at+1) == "-" && s.SpaceBefore(at+1) == ""
}

// isLoneLegend excuses what would be a harmless header or footer, on a page that has no others to show it as one.
func (j *judge) isLoneLegend(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil {
		return false
	}
	kind := marginAt(s, d.On(s))
	return kind.IsMargin() && j.isHarmless(s, &tokenize.Flow{Span: d.On(s)}) && !j.replacesMargin(s, d.On(s), kind)
}

// replacesMargin reports whether some words stand where the other side has a header that this one lacks, as one party's name could for another's.
func (j *judge) replacesMargin(s *align.Side, words tokenize.Span, kind document.FlowKind) bool {
	return slices.ContainsFunc(s.Other.Variants(kind), func(f *tokenize.Flow) bool {
		return !f.Optional && s.Other.FlowPartner(f) == nil && !s.MarginsAlike(&tokenize.Flow{Span: words}, f)
	})
}

// marginAt says whether some words are all of a line that stands above or below the usual text area, and clear of the body.
func marginAt(s *align.Side, words tokenize.Span) document.FlowKind {
	l := s.LineOf(words.Lo)
	if l.Tokens != words || !l.InBody() || l.InTable() {
		return document.Body
	}
	isClear := func(at int) bool {
		if !s.Body.Holds(at) || s.LineOf(at).Page != l.Page {
			return true
		}
		next := s.LineOf(at).Box
		return max(next.Top-l.Box.Bottom, l.Box.Top-next.Bottom) > l.Box.Height()
	}
	if !isClear(words.Lo-1) || !isClear(words.Hi) {
		return document.Body
	}
	return s.MarginOf(l)
}

func isSeparator(s *align.Side, at int) bool { return s.IsOneOf(at, "|--–—·•,:/()[]：，") }

func isWideSpace(space string) bool { return strings.Contains(space, "\t") || len(space) >= len("   ") }

func isHarmlessPart(text string, names map[string]bool) bool {
	key := wording.Squeeze(text)
	// Signs such as ? or ✗ say something, and squeezing would lose them.
	isPlain := !strings.ContainsFunc(text, func(r rune) bool { return r == '?' || r == '%' || unicode.In(r, unicode.So, unicode.Sc) })
	if isPlain && (legends[key] || names[key]) {
		return true
	}
	if name := fileName.FindStringSubmatch(text); name != nil {
		return !strings.ContainsAny(text, "\t\n") && !saysATerm(text) && (!strings.Contains(name[1], " ") || isAllCapitalised(name[1]))
	}
	return (captionedNumber.MatchString(text) || documentNumber.MatchString(text)) && !saysATerm(text)
}

// termWords make a statement, a status or an amount of what looks like a file's name or number.
var termWords = wording.Set(statusWords + " is are was were subject valid until expires expiry limit cap max min discount vat percent")

const statusWords = "draft entwurf void sample specimen cancelled superseded nonbinding rejected"

var currencies = wording.Set("gbp usd eur chf jpy cny rmb cad aud")

func saysATerm(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		return word != "no" && (wording.Negations[word] || wording.Modals[word]) || termWords[word] || currencies[word]
	})
}

// isAllCapitalised lets short words such as "of" and "v2" be in lower case.
func isAllCapitalised(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) > 3 && unicode.IsLower(wording.FirstRune(word)) })
}

var status = regexp.MustCompile(`(?i)^(?:subject to |without |not? |non-?binding)|^(?:` + strings.ReplaceAll(statusWords, " ", "|") + `)$`)

// namesIn gathers a side's title, headings and party names, squeezed.
func namesIn(s *align.Side) map[string]bool {
	const titleParagraphs, longestTitle = 4, 40
	names, paragraphs := map[string]bool{}, 0
	add := func(sp tokenize.Span, u *tokenize.Unit) {
		// Over every page, a clause's heading such as "Subject to Contract" speaks of the whole.
		if sp.Len() > longestTitle || paragraphs > 1 && status.MatchString(s.Raw(sp)) {
			return
		}
		title := wording.Squeeze(s.Raw(sp))
		if names[title] = true; u != nil && u.Numbered() {
			names[wording.Squeeze(u.Text)+title] = true
			names[wording.Squeeze(u.Text)] = names[wording.Squeeze(u.Text)] || u.Keyword != ""
		}
	}
	for i := range s.Lines {
		l := &s.Lines[i]
		if !l.InBody() || l.Continues && l.Unit == nil {
			continue
		}
		whole := l.Tokens.Join(tokenize.At(min(s.Body.Hi, s.ParagraphEnd(l.Tokens.Lo))))
		if paragraphs++; isHeading(s, l) || l.Unit != nil && l.Unit.Title || paragraphs <= titleParagraphs && wording.LooksLikeTitle(l.Wording()) {
			add(l.Tokens, l.Unit)
			add(whole, l.Unit)
		}
	}
	for _, h := range s.Headings {
		add(h.Span, h.Line.Unit)
	}
	for party := range partyNames(s) {
		add(party, nil)
	}
	delete(names, "")
	return names
}

// partyNames yields the rows of capitalised words, near the start, that end in a legal form or are followed by the name that the contract gives them.
func partyNames(s *align.Side) iter.Seq[tokenize.Span] {
	const reach = 600
	end := min(s.Body.Hi, reach)
	return func(yield func(tokenize.Span) bool) {
		for next := 0; next < end; {
			lo, hi := next, nameEnd(s, next, end)
			next = max(hi, lo+1)
			if hi-lo < 2 {
				continue
			}
			name, after := tokenize.Between(lo, hi), s.Raw(tokenize.Between(hi, min(end, hi+4)))
			if s.Keys[lo] == tokenize.KeyOf("between") {
				name.Lo++
			}
			hasForm := legalForms[strings.ToLower(s.Word(hi-1))]
			if (hasForm || definesName.MatchString(after)) && !yield(name) || hasForm && !yield(tokenize.Between(name.Lo, hi-1)) {
				return
			}
		}
	}
}

// nameEnd gives the end of the row of capitalised words that starts at a token.
func nameEnd(s *align.Side, lo, end int) int {
	hi := lo
	for ; hi < end && (hi == lo || !s.StartsParagraph(hi)); hi++ {
		word := s.Word(hi)
		isPart := unicode.IsUpper(wording.FirstRune(word)) || legalForms[strings.ToLower(word)] && word != "as" || word == "&"
		// "Ash, Inc." and "J. Ash" go on past their signs.
		goesOn := hi > lo && hi+1 < end && (word == "," && legalForms[strings.ToLower(s.Word(hi+1))] || word == "." && len(s.Word(hi-1)) == 1)
		if !isPart && !goesOn {
			break
		}
	}
	return hi
}

var definesName = regexp.MustCompile(`^\.?\s*\((?:the\s+)?["“„«]`)
