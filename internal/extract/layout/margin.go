package layout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/notation"
)

// stampPattern is the whole of a signing service's stamp: its fixed words and an identifier.
var stampPattern = regexp.MustCompile(`^(?i:docu ?sign envelope id|authentisign id|doc id|document ref|zoho sign document id|` +
	`(?:adobe (?:acrobat )?sign )?transaction (?:number|id)|signnow e-signature id|digisign verified|` +
	`dotloop signature verification|penneo (?:document key|dokumentnøgle)|envelope id|signature id|yousign id)` +
	` ?[:-]? ?(?:[0-9A-Fa-f-]{32,64}|[0-9A-Z]{5}(?:-[0-9A-Z]{5,6}){3,5}|CBJ[\w-]{30,60}|[0-9A-F]{8}-[\w-]{30,50}|dtlp\.us/[\w-]{8,20})$`)

func isStamp(seg *segment) bool { return len(seg.text) < 120 && stampPattern.MatchString(seg.text) }

// setAsideStamps takes out an e-signature service's stamp, in a page's top or bottom margin or along its side.
func (b *Builder) setAsideStamps(p *page) {
	take := func(own *segment) bool {
		if !isStamp(own) {
			return false
		}
		b.setAside("esignature_stamp", onPage([]*line{newLine(own)}, p.number)...)
		return true
	}
	p.segments = slices.DeleteFunc(p.segments, func(own *segment) bool { return min(own.y, p.height-own.y) < param.stampMargin*p.height && take(own) })
	for i := range p.textBoxes {
		if f := &p.textBoxes[i]; f.marginal {
			f.segments = slices.DeleteFunc(f.segments, take)
		}
	}
}

// setAsideLineNumbers takes out the numbers that count lines in the margin. One page must prove
// that they are such; on the others it is enough that they stand in the same place.
func (b *Builder) setAsideLineNumbers() {
	found := make([][]*segment, len(b.pages))
	var places []extent
	for i, p := range b.pages {
		if found[i] = marginNumbers(p); len(places) < 8 && countLines(p, found[i]) {
			places = append(places, found[i][len(found[i])-1].extent)
		}
	}
	for i, p := range b.pages {
		taken := map[*segment]bool{}
		var lines []*line
		for _, n := range found[i] {
			if slices.ContainsFunc(places, n.overlaps) {
				taken[n], lines = true, append(lines, newLine(n))
			}
		}
		if len(taken) > 0 {
			b.setAside("line_numbers", onPage(lines, p.number)...)
			p.segments = slices.DeleteFunc(p.segments, func(own *segment) bool { return taken[own] })
		}
	}
}

func isCount(seg *segment) bool {
	return len(seg.text) <= 5 && seg.cell == nil && strings.Trim(seg.text, "0123456789") == ""
}

// marginNumbers returns the whole numbers that stand to the left of all other text, or else to its right.
func marginNumbers(p *page) []*segment {
	text := extent{p.width, 0}
	for _, own := range p.segments {
		if !isCount(own) && min(own.y, p.height-own.y) > param.outerMargin*p.height {
			text = text.union(own.extent)
		}
	}
	var left, right []*segment
	for _, own := range p.segments {
		switch {
		case !isCount(own):
		case own.right < text.left && own.right < param.lineNumbersLeft*p.width:
			left = append(left, own)
		case own.left > text.right && own.left > param.lineNumbersRight*p.width:
			right = append(right, own)
		}
	}
	if len(right) > len(left) {
		return right
	}
	return left
}

// countLines reports whether numbers count a page's lines. Unlike the numbers of clauses
// they rise evenly, and stand beside lines that start in the middle of a sentence.
func countLines(p *page, numbers []*segment) bool {
	if len(numbers) < 4 {
		return false
	}
	value := func(i int) int {
		n, _ := strconv.Atoi(numbers[i].text)
		return n
	}
	middle := len(numbers) / 2
	step := value(middle) - value(middle-1)
	uneven := 0 // Headers, notes and new sections may start the count afresh.
	for i := 1; i < len(numbers); i++ {
		if value(i)-value(i-1) != step {
			uneven++
		}
	}
	if step < 1 || 5*uneven > len(numbers) {
		return false
	}
	rows, midSentence := rowsOf(p.segments), 0
	for i := 1; i < len(rows); i++ {
		row, above := rows[i], rows[i-1]
		numbered := len(row) > 1 && (slices.Contains(numbers, row[0]) || slices.Contains(numbers, row[len(row)-1]))
		if numbered && startsLower(firstText(row).text) && firstText(above).width() > p.width/2 && !endsClause(above) {
			midSentence++
		}
	}
	return midSentence >= 2 && 6*midSentence >= len(numbers) || isPleadingPaper(p, numbers)
}

func firstText(row []*segment) *segment {
	return row[max(slices.IndexFunc(row, func(seg *segment) bool { return !isCount(seg) && !notation.IsLabel(seg.text) }), 0)]
}

func endsClause(row []*segment) bool {
	text := firstText(row).text
	return endsSentence(text) || strings.HasSuffix(text, "; and") || strings.HasSuffix(text, "; or")
}

// isPleadingPaper reports whether numbers run evenly down the page, whether or not text stands beside them.
func isPleadingPaper(p *page, numbers []*segment) bool {
	pitch, bare := numbers[1].y-numbers[0].y, 0
	for i := 1; i < len(numbers); i++ {
		if abs(numbers[i].y-numbers[i-1].y-pitch) > 1 {
			return false
		}
	}
	for _, row := range rowsOf(p.segments) {
		if len(row) == 1 && isCount(row[0]) {
			bare++
		}
	}
	return len(numbers) >= 20 && bare >= 3 && numbers[0].text == "1"
}
