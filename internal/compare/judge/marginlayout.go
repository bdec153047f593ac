package judge

import (
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkMarginLayout holds a header or footer whose words are the same to its columns and its blanks.
func (j *judge) checkMarginLayout() {
	for _, p := range j.Passages {
		if p.Only != nil || !p.Kind().IsMargin() || len(p.Gaps) > 0 && !p.Alike || j.hasScans() {
			continue
		}
		if own, theirs := countBlanks(p.Flows[j.Base.Index]), countBlanks(p.Flows[j.Candidate.Index]); own != theirs && own*theirs > 0 {
			j.found(p, Finding{Pair: j.Base.Pair(tokenize.At(p.Base.Hi), tokenize.At(p.Candidate.Hi)), Kind: api.KindWording, Texts: &[2]string{blanksText(own), blanksText(theirs)}})
		}
		j.checkMarginColumns(p)
	}
}

// countBlanks counts the rows of underscores. Any other blank may be drawn otherwise in the next format.
func countBlanks(f *tokenize.Flow) (count int) {
	for _, l := range f.Lines {
		for word := range strings.FieldsSeq(l.Line.Text) {
			if strings.Contains(word, "___") && l.Tokens.Len() > 0 {
				count++
			}
		}
	}
	return count
}

func blanksText(count int) string { return strings.TrimSpace(strings.Repeat("____ ", count)) }

// checkMarginColumns finds a lone value that stands under another part of the row above it.
func (j *judge) checkMarginColumns(p *align.Passage) {
	s := j.Base
	var above, row []tokenize.Span
	lines := p.Flows[s.Index].Lines
	for i, l := range lines {
		row = append(row, s.Segments(l.Tokens)...)
		if i+1 < len(lines) && (l.SharesRow(lines[i+1]) || l.Page > 0 && lines[i+1].Box.Top < l.Box.Bottom-l.Size/2) {
			continue
		}
		if len(row) == 1 && len(above) > 1 && !l.Floats && !l.Tokens.Any(s.IsPaging) && allFace(s, append(above, row[0])) {
			if note := j.changeOfColumn(s, row[0], above); note != "" {
				j.found(p, Finding{Pair: s.Pair(row[0], facing(s, row[0])), Kind: api.KindMoved, Note: note})
			}
		}
		above, row = row, nil
	}
}
