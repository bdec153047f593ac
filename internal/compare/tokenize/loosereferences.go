package tokenize

import (
	"regexp"
	"strings"
	"unicode"

	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// This file reads what only may be a reference. None of it is ever excused for following a renumbered clause.

// BareNumberAt reads a number that no keyword announces, as in "subject to 4.1" or "under No. 3".
// An amount is none, nor the number of something that is named before it: "version 4.1", "Invoice No. 3", "Ley 3/2004".
func (s *Stream) BareNumberAt(at int) (Reference, bool) {
	first := at
	if s.Word(at) == "#" {
		first++
	} else if s.Keys[at] == KeyOf("no") && at+1 < len(s.Tokens) && s.Word(at+1) == "." {
		first += 2
	}
	if first >= len(s.Tokens) {
		return Reference{}, false
	}
	ref, announced := s.readReference(first)
	if ref.At = at; announced || len(ref.Targets) == 0 || ref.Lo != first || ref.Scope == AnotherDocument {
		return ref, false
	}
	// An item of a list within a sentence is "(a)", and a number again in figures "(3)".
	if t := ref.Targets[0]; t.Relative && t.Numerals != notation.UpperLetters {
		return ref, false
	}
	isNamed := false
	if !s.StartsSentence(at) {
		before := s.Word(at - 1)
		isNamed = isSign(before) || versionWords[strings.ToLower(before)] || unicode.IsUpper(wording.FirstRune(before)) && !s.StartsSentence(at-1) && !isCapitalised(s, at-2)
	}
	return ref, !isNamed && !s.ContinuesWord(first) && !s.ContinuesWord(ref.Hi) && !amountUnit.MatchString(s.Text[s.Tokens[ref.Hi-1].End:])
}

// isCapitalised holds for a word in a passage of capitals, where a capital makes no name: "SUBJECT TO 4.1".
func isCapitalised(s *Stream, at int) bool {
	return at >= 0 && shouted.MatchString(s.Word(at)) && shouted.MatchString(s.Word(at+1))
}

var (
	shouted      = regexp.MustCompile(`^\p{Lu}{2,}$`)
	versionWords = wording.Set("version versions release v")
	// In "under this clause three notices are due", the clause is already named.
	demonstratives = wording.Set("this that each any every such said")
)

// spelledReferenceAt reads "clause three", or "third clause".
func (s *Stream) spelledReferenceAt(at int) (Reference, bool) {
	if at+1 >= len(s.Tokens) || !s.NamesUnits(at) && !s.NamesUnits(at+1) || s.StartsParagraph(at+1) || at > 0 && demonstratives[strings.ToLower(s.Word(at-1))] {
		return Reference{}, false
	}
	named, number := at, at+1
	if !s.NamesUnits(at) {
		named, number = at+1, at
	}
	keyword := referenceWords[s.Keys[named]]
	value, end := notation.ReadWords(s.Text, int(s.Tokens[number].Start))
	if value == 0 || s.Keys[named] != KeyOf(keyword) {
		return Reference{}, false
	}
	// "The second paragraph" and "the first part" are counted within whatever is spoken of.
	if rank := notation.KeywordRank(keyword); number == at && (!notation.IsOrdinal(s.Word(at), value) || rank == 0 || rank == notation.Part || keyword == "paragraph") {
		return Reference{}, false
	}
	words := Span{number, s.TokenFrom(end)}
	ref := Reference{Span: words, At: at, Keyword: keyword, Targets: []Target{{Span: words, Path: []int{value}, Numerals: notation.Words}}}
	ref.Scope = max(Unclear, s.scopeOf(keyword, "", s.Text[s.Tokens[max(at+1, words.Hi-1)].End:]))
	return ref, true
}
