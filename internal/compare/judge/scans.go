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

// inPrint keeps a check off the scanned pages, where OCR knows too little of type and place. The other pages of a signed copy are still held to it.
func inPrint(check func(*judge)) func(*judge) {
	return func(j *judge) {
		j.printOnly = true
		check(j)
		j.printOnly = false
	}
}

// passesOver reports whether the running check has nothing to say of some words.
func (j *judge) passesOver(words align.Pair) bool {
	return j.printOnly && (isScanned(j.Base, words.Base) || isScanned(j.Candidate, words.Candidate))
}

// dropScanned takes out the findings that a test explains for a side that has scans.
func (j *judge) dropScanned(explains func(s *align.Side, f *Finding) bool) {
	for _, s := range j.Sides() {
		for i := 0; i < len(j.Findings) && len(s.Doc.Scans) > 0; i++ {
			j.Findings[i] = slices.DeleteFunc(j.Findings[i], func(f *Finding) bool { return explains(s, f) })
		}
	}
}

// forgiveScannedSigns drops what OCR cannot tell: the shape of a quote or a dash, a space between letters, a note's marker, a blank from a rule.
func (j *judge) forgiveScannedSigns() {
	j.dropScanned(func(s *align.Side, f *Finding) bool {
		own, theirs := s.Raw(f.On(s)), s.Other.Raw(f.On(s.Other))
		plain := func(text string) string { return wording.WithoutSpaces(strings.ReplaceAll(plainSigns(text), `"`, "'")) }
		respaced := f.Rule == "wording" && plain(own) == plain(theirs) && !strings.ContainsAny(own, wording.Digits)
		uncited := f.Rule == "moved_float" && f.Passage.Kind() != document.TextBox && len(s.Citations) == 0
		forgiven := isScanned(s, f.On(s)) && (f.Class == api.Cosmetic || respaced || uncited || f.Rule == "lone_blank" || isNoteMarker(s, f))
		if forgiven {
			j.Fired[j.rule]++
		}
		return forgiven
	})
}

// isNoteMarker reports whether a finding is one sign where the other side cites a note or starts one. OCR reads a small raised figure as "’" or "?".
func isNoteMarker(s *align.Side, f *Finding) bool {
	own, theirs := s.Raw(f.On(s)), f.On(s.Other)
	return theirs.Empty() && len([]rune(own)) == 1 && strings.Contains("'’‘\"”*?!°®", own) && slices.ContainsFunc(s.Other.Citations, func(c *tokenize.Citation) bool {
		return c.At == theirs.Lo || c.Note != nil && c.Note.Lo == theirs.Lo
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
