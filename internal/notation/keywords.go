package notation

import "strings"

// Rank orders the kinds of numbered unit: a unit never lies within one of a higher rank.
type Rank uint8

// The ranks. A number such as 7.2 ranks one above Titled for each dot.
const (
	Attachment Rank = iota + 1
	Part
	Article
	Section
	Titled
	ListItem Rank = 20
)

var keywordRanks = rankWords(map[Rank]string{
	Attachment: "schedule exhibit annex annexure appendix attachment addendum anlage anhang annexe anexo apéndice allegato bijlage приложение 附件 附录 附表",
	Part:       "part chapter title teil kapitel abschnitt partie chapitre titre parte capítulo título capitolo deel hoofdstuk глава раздел 章 编 部分",
	Article:    "article art artikel artículo artigo articolo статья 节 節",
	Section:    "section sec clause § paragraph ziffer sección seção cláusula sezione пункт 条 條",
})

func rankWords(lists map[Rank]string) map[string]Rank {
	ranks := map[string]Rank{}
	for rank, list := range lists {
		for word := range strings.FieldsSeq(list) {
			ranks[word] = rank
		}
	}
	return ranks
}

// KeywordRank gives the rank that a word such as "Article" or "Schedule" announces, or 0.
func KeywordRank(word string) Rank { return keywordRanks[strings.ToLower(word)] }
