package fill

import (
	"slices"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// partiesOf tells apart rooms with one caption, such as "Print name", by the heads of their blocks.
func (rs *rooms) partiesOf(all []*room) map[*room]string {
	parties, last, differs := map[*room]string{}, map[string]string{}, map[string]bool{}
	for _, r := range all {
		if _, done := parties[r]; done || !isSigningCaption(r.caption) {
			continue
		}
		if parties[r] = rs.headOf(r); parties[r] != "" {
			differs[r.caption] = differs[r.caption] || last[r.caption] != "" && last[r.caption] != parties[r]
			last[r.caption] = parties[r]
		}
	}
	for r := range parties {
		if !differs[r.caption] {
			delete(parties, r)
		}
	}
	return parties
}

// headOf gives the first words above a room, in its column, that are no caption of a signature block.
func (rs *rooms) headOf(r *room) string {
	const reach = 40
	s, l, start := rs.base, r.line, r.start
	if at := r.tokens.Lo - 1; l.Tokens.Empty() && at >= 0 && s.LineOf(at).SharesRow(l) {
		l, start = s.LineOf(at), len(s.LineOf(at).Text)
	}
	own := segments(l.Text, 0)
	column := len(each.Filter(own, func(part []int) bool { return part[0] < start || part[0] == start && r.kind == captionRoom })) - 1
	for i := l.Index - 1; i >= max(0, l.Index-reach) && column >= 0; i-- {
		above := &s.Lines[i]
		if above.Tokens.Empty() || above.Flow != l.Flow || isInOtherColumn(l, above) {
			continue
		}
		parts := each.Map(segments(above.Text, 0), func(part []int) string { return above.Text[part[0]:part[1]] })
		if !slices.ContainsFunc(parts, func(text string) bool { return !isField(above, text) }) {
			continue
		}
		if above.Cell.Table != l.Cell.Table || len(parts) != len(own) || above.Unit != nil || above.Continues || !isCaption(parts[column]) || isField(above, parts[column]) {
			break
		}
		return trimCaption(parts[column])
	}
	return ""
}

// headOver gives the head of a value's column, in a table that has the captions at its side and a column for each party.
func (f *finder) headOver(r *room, a *addition) string {
	if r.kind != cellRoom || !isSigningCaption(r.caption) {
		return ""
	}
	const reach = 40
	var own document.Cell
	if a.graphic != nil {
		own = a.graphic.Cell
	} else {
		own = a.line.Cell
	}
	var heads []*tokenize.Line
	for i := r.line.Index - 1; i >= max(0, r.line.Index-reach) && f.Base.Lines[i].Cell.Table == r.line.Cell.Table; i-- {
		if l := &f.Base.Lines[i]; !l.Tokens.Empty() && l.Cell.Columns.Left >= r.line.Cell.Columns.Right-1e-3 && isCaption(l.Text) && !isField(l, l.Text) && f.Base.Across(l.Tokens.Lo) >= 0 {
			heads = append(heads, l)
		}
	}
	for _, l := range heads {
		head, x := f.Candidate.LineOf(f.Base.Across(l.Tokens.Lo)).Cell, (a.box.Left+a.box.Right)/2
		isOver := a.page == 0 && head.Columns == own.Columns || a.page > 0 && head.Bounds.Left < x && x < head.Bounds.Right
		if isOver && len(heads) == len(f.Base.Columns[l.Cell.Table])-1 && len(heads) > 1 {
			return trimCaption(l.Text)
		}
	}
	return ""
}

// isField reports whether part of a line asks for a value or gives one. "COMPANY:" is a head, unless a blank goes with it.
func isField(l *tokenize.Line, text string) bool {
	caption, value, _ := strings.Cut(text, ":")
	isHead := caption == "COMPANY"
	return len(l.Blanks) > 0 || strings.HasPrefix(text, "(") || value != "" || isSigningCaption(caption) && !isHead
}
