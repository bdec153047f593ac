package judge

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// scanAt gives the scanned page that a token stands on, or nil. The end of a stream counts as its last token.
func scanAt(s *align.Side, at int) *document.Scan {
	if len(s.Doc.Scans) == 0 || len(s.Tokens) == 0 {
		return nil
	}
	return s.Doc.ScanOf(s.LineOf(min(max(at, 0), len(s.Tokens)-1)).Page)
}

// isScanned reports whether a span, or the place that an empty one marks, is on a scanned page.
func isScanned(s *align.Side, sp tokenize.Span) bool {
	return scanAt(s, sp.Lo) != nil || scanAt(s, sp.Hi-1) != nil
}

// dropScanned takes out the findings that a test explains for a side that has scans.
func (j *judge) dropScanned(explains func(s *align.Side, f *Finding) bool) {
	for _, s := range j.Sides() {
		for i := 0; i < len(j.Findings) && len(s.Doc.Scans) > 0; i++ {
			j.Findings[i] = slices.DeleteFunc(j.Findings[i], func(f *Finding) bool { return explains(s, f) })
		}
	}
}

// forgiveScannedSigns drops what OCR cannot tell: the shape of a quote or a dash, and a space between letters.
func (j *judge) forgiveScannedSigns() {
	j.dropScanned(func(s *align.Side, f *Finding) bool {
		own, theirs := s.Raw(f.On(s)), s.Other.Raw(f.On(s.Other))
		plain := func(text string) string { return wording.WithoutSpaces(plainSigns(text)) }
		respaced := f.Rule == "wording" && plain(own) == plain(theirs) && !strings.ContainsAny(own, wording.Digits)
		forgiven := isScanned(s, f.On(s)) && (f.Class == api.Cosmetic || respaced)
		if forgiven {
			j.Fired[j.rule]++
		}
		return forgiven
	})
}

// forgiveScannedBlanks sets aside what was read on one of the other side's blanks. It may be handwriting, and so nonsense.
func (j *judge) forgiveScannedBlanks() {
	const mostWords = 12
	j.dropScanned(func(s *align.Side, f *Finding) bool {
		own := f.On(s)
		if f.Texts != nil || own.Empty() || !f.On(s.Other).Empty() || !isScanned(s, own) {
			return false
		}
		isTerm := own.Any(func(at int) bool {
			word := strings.ToLower(s.Word(at))
			return wording.Negations[word] || wording.Modals[word] && s.Word(at) != "May"
		})
		if isTerm || len(strings.Fields(s.Raw(own))) > mostWords || !hasBlankAt(s.Other, f.On(s.Other).Lo) {
			return false
		}
		j.setAside(s, j.rule, s.Raw(own))
		return true
	})
}

// hasBlankAt reports whether a blank stands just before a token.
func hasBlankAt(s *align.Side, at int) bool {
	for i := range s.Lines {
		l := &s.Lines[i]
		if slices.ContainsFunc(l.Blanks, func(offset int) bool { return s.TokenAt(l, offset) == at }) {
			return true
		}
	}
	return slices.ContainsFunc(s.Doc.Blanks, func(b document.Blank) bool { return s.TokenAtPlace(b.Place) == at })
}

// forgiveUnreadPages drops the differences that lie wholly on pages that could not be read, or where those stand.
// Such a page is unverified, and says so once.
func (j *judge) forgiveUnreadPages() {
	const pageful = 1500 // tokens
	excused := [2]int{}
	j.dropScanned(func(s *align.Side, f *Finding) bool {
		own, theirs := f.On(s), f.On(s.Other)
		if f.Passage.Kind().IsMargin() || !own.Empty() {
			return false
		}
		first, last := pagesAround(s, f)
		unread := each.Filter(s.Doc.Scans, func(scan document.Scan) bool { return scan.Illegible })
		room := pageful*len(unread) - excused[s.Index]
		if theirs.Len() > room || !slices.ContainsFunc(unread, func(scan document.Scan) bool { return scan.Page > first && scan.Page < last }) {
			return false
		}
		excused[s.Index] += theirs.Len()
		j.setAside(s.Other, j.rule, wording.Shorten(s.Other.Raw(theirs), 200))
		return true
	})
}

// pagesAround gives the pages of the side's last words before those that it lacks, and of its first after them.
func pagesAround(s *align.Side, f *Finding) (before, after int) {
	theirs := f.On(s.Other)
	if flow := s.Other.FlowOf(theirs.Lo); flow != nil {
		theirs = tokenize.At(flow.Anchor)
	}
	before, after = 0, len(s.Doc.Pages)+1
	for at := theirs.Lo - 1; at >= 0 && before == 0; at-- {
		if s.Other.Matched(at) {
			before = s.LineOf(s.Other.Across(at)).Page
		}
	}
	for at := theirs.Hi; at < s.Other.Body.Hi; at++ {
		if s.Other.Matched(at) {
			return before, s.LineOf(s.Other.Across(at)).Page
		}
	}
	return before, after
}

// doubtScanned marks the findings that may be misreadings. They still block.
func (j *judge) doubtScanned() {
	for _, s := range j.Sides() {
		for i := 0; i < len(j.Findings) && len(s.Doc.Scans) > 0; i++ {
			for _, f := range j.Findings[i] {
				if isScanned(s, f.On(s)) && mayBeMisread(s, f) {
					f.Doubtful = true
					j.Fired[j.rule]++
				}
			}
		}
	}
}

func mayBeMisread(s *align.Side, f *Finding) bool {
	own, theirs := s.Raw(f.On(s)), s.Other.Raw(f.On(s.Other))
	switch {
	case f.Texts != nil || f.Kind != "" || f.Class != api.Substantive:
		// Labels, cells and indents are the first things that OCR gets wrong.
		return true
	case wording.MayBeMisread(own, theirs):
		return true
	case own == "":
		return len([]rune(theirs)) == 1 || isBesideUnread(s, f.On(s).Lo)
	}
	sure, all := countSure(s, f.On(s))
	// In a long edit a few unsure words change nothing.
	return 4*sure < 3*all || all < 8 && sure < all || theirs == "" && len([]rune(own)) == 1
}

// countSure counts the scanned words that a span touches, and those of them that were surely read.
func countSure(s *align.Side, sp tokenize.Span) (sure, all int) {
	for _, source := range s.Sources(sp) {
		l := &s.Doc.Lines[source.Line]
		scan := s.Doc.ScanOf(l.Page)
		for _, word := range l.Origins(source.Start, source.End) {
			if all++; scan == nil || scan.IsSure(word.Box) {
				sure++
			}
		}
	}
	return sure, all
}

// isBesideUnread reports whether some ink that gave no word lies between the lines on either side of a place.
func isBesideUnread(s *align.Side, at int) bool {
	before, after := s.LineOf(max(at-1, 0)), s.LineOf(min(at, len(s.Tokens)-1))
	for _, l := range []*tokenize.Line{before, after} {
		scan := s.Doc.ScanOf(l.Page)
		if scan != nil && slices.ContainsFunc(scan.Unread, func(ink document.Box) bool {
			return (at == 0 || before.Page < l.Page || ink.Bottom > before.Box.Top) && (at >= s.Body.Hi || after.Page > l.Page || ink.Top < after.Box.Bottom)
		}) {
			return true
		}
	}
	return false
}
