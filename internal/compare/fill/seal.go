package fill

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

var (
	// sealWords are what Acrobat and the programs that follow it print in a digital signature's box.
	sealWords = regexp.MustCompile(`^Digitally signed by:? (.+?) (?:DN: (.+?) )?(?:Reason: (.+?) )?(?:Location: ?(.*?) )?Date: [\d./-]{10} [\d:]{5,8}(?: ?(?:[+-]\d\d['’:]?\d\d['’]?|[A-Z]{1,4}))?$`)
	// nameKey opens each part of the name in a signer's certificate.
	nameKey = regexp.MustCompile(`(?:^|, ?)[\w.]{1,20}=`)
)

// row is the words of one line that stand together.
type row struct {
	line       *document.Line
	start, end int
}

// liftSeals lifts the text of each digital signature's box. It is sized to the box, and wraps anywhere.
func (l *lifter) liftSeals() {
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if !strings.Contains(line.Text, "Digitally") {
			continue
		}
		for _, a := range line.Anchors {
			if line.Text[a.Start:a.End] != "Digitally" {
				continue
			}
			rows, text := l.sealFrom(line.Page, a.Box)
			if rows == nil || strings.Contains(l.agreed, squeezed(text[strings.LastIndex(text, "Date: "):])) {
				continue
			}
			seal := Fill{Rule: signatureFrame.Name, Caption: "Digital signature's box", Value: text, Page: line.Page, Box: a.Box}
			for _, r := range rows {
				seal.Box = seal.Box.Union(erase(r.line, r.start, r.end))
			}
			l.fills = append(l.fills, seal)
		}
	}
}

// sealFrom gives the most rows from a word down that are a seal's words and nothing else.
func (l *lifter) sealFrom(page int, at document.Box) (seal []row, sealText string) {
	const mostRows = 12
	var rows []row
	text, next := "", at
	for range mostRows {
		r, box, found := l.rowAt(page, next)
		if !found {
			break
		}
		rows, text = append(rows, r), strings.TrimSpace(text+" "+r.line.Text[r.start:r.end])
		if parts := sealWords.FindStringSubmatch(text); parts != nil && !slices.ContainsFunc(parts[1:], holdsTerm) {
			seal, sealText = rows, text
		}
		next.Top, next.Bottom = box.Bottom, box.Bottom+box.Height()
	}
	return seal, sealText
}

var ownReason = regexp.MustCompile(`^I (?:am (?:the author of|approving)|have reviewed) this document$`)

func holdsTerm(part string) bool {
	return !ownReason.MatchString(part) && slices.ContainsFunc(nameKey.Split(part, -1), func(value string) bool { return value != "" && !isValue(value, "name") })
}

// rowAt finds the words that start where a box does, in type of its height.
func (l *lifter) rowAt(page int, at document.Box) (row, document.Box, bool) {
	isLike := func(b document.Box) bool {
		return abs(b.Height()-at.Height()) < 1 && abs(b.Top-at.Top) < 0.6*at.Height()
	}
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if line.Page != page {
			continue
		}
		if first := slices.IndexFunc(line.Anchors, func(a document.Anchor) bool { return isLike(a.Box) && abs(a.Box.Left-at.Left) < 1 }); first >= 0 {
			words := line.Anchors[first:]
			n := 1
			for n < len(words) && isLike(words[n].Box) && words[n].Box.Left-words[n-1].Box.Right < at.Height() {
				n++
			}
			return row{line, int(words[0].Start), int(words[n-1].End)}, words[0].Box, true
		}
	}
	return row{}, document.Box{}, false
}
