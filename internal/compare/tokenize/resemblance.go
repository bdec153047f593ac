package tokenize

import (
	"regexp"
	"strings"

	"chirograph/internal/wording"
)

// sparsePage is how many bytes of text the emptiest usual page has.
const sparsePage = 500

var namesUnit = regexp.MustCompile(`(?:\bin |\()(?:(?:working |business )?(?:hours|days|weeks|months|years)|GBP|USD|EUR|CHF|[%\p{Sc}])\)?\s*$`)

// onlyResemblesContents tells terms that name headings, such as a timetable or a list of the parts that bind, from a
// table of contents that has neither a title nor a field. A sentence or a caption such as "Fees in GBP" leads into terms, and their figures are not pages.
func (f *contentsFinder) onlyResemblesContents(start int, entries []contentsEntry) bool {
	if start > 0 && len(entries) > 0 {
		before := f.body[start-1]
		isSentence := strings.ContainsRune(":：.。", wording.LastRune(strings.TrimSpace(before.Text))) && !wording.LooksLikeTitle(strings.TrimRight(before.Text, ". "))
		const titleLines = 4
		isAmongTerms := !entries[0].paged && (start > titleLines || start > 1 && before.Heading > 0)
		if (isSentence || namesUnit.MatchString(before.Text)) && !before.hadLeader || isAmongTerms || len(entries) == 1 && before.hadLeader && before.InBody() {
			return true
		}
	}
	votes, last := 0, contentsEntry{heading: -1}
	for _, entry := range entries {
		if entry.page == 0 || entry.heading <= last.heading {
			continue
		}
		if last.heading >= 0 && f.mayBePagesApart(last.heading, entry.heading, entry.page-last.page) {
			votes++
		} else if last.heading >= 0 {
			votes--
		}
		last = entry
	}
	return votes < 0
}

// mayBePagesApart reports whether two body lines could be so many pages apart. Contents may be a little out of date.
func (f *contentsFinder) mayBePagesApart(from, to, pages int) bool {
	size := 0
	for _, l := range f.body[from:to] {
		size += len(l.Text)
	}
	return pages <= f.body[to].Page-f.body[from].Page+(size+sparsePage/2)/sparsePage
}
