package layout

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// noteFinder takes the footnotes off the pages, one after the other.
type noteFinder struct {
	builder *Builder
	// last is the last line of the previous page's notes, and separator the rule above them.
	last      *line
	separator document.Box
	// markers holds those of all pages so far, and the previous page's start at previous.
	markers  []*marker
	previous int
}

// marker is raised text that may cite a note.
type marker struct {
	segment    *segment
	start, end int
	sign       string
	// line is its index in the page's body, or -1 on the page before. note is 0 until one claims it.
	line, note int
}

// withinNote replaces the sign of raised text in a note, so that it cites nothing.
const withinNote = " "

// maxMarkers bounds the matching on one page.
const maxMarkers = 200

// findMarkers lists the raised signs in the lines, but for those that start one, as a note's own does.
func findMarkers(lines []*line) []*marker {
	var markers []*marker
	for i, l := range lines {
		for _, seg := range l.segments {
			for _, s := range seg.unpaintedSpans() {
				if s.Marks&(document.Raised|document.Hidden) != document.Raised || s.Start == 0 && seg == l.first() || len(markers) > maxMarkers {
					continue
				}
				start := s.Start // A comma between two markers goes with the second.
				for _, found := range notation.FindMarkers(seg.text[s.Start:s.End], maxMarkers) {
					if strings.Trim(seg.text[start:s.Start+found.Start], ", ") != "" {
						start = s.Start + found.Start
					}
					markers = append(markers, &marker{segment: seg, start: start, end: s.Start + found.End, sign: found.Sign, line: i})
					start = s.Start + found.End
				}
			}
		}
	}
	return markers
}

// leadingMarker returns the sign that a line starts with, and how many bytes it takes with its space.
func leadingMarker(l *line) (sign string, length int, raised bool) {
	seg := l.first()
	if len(seg.spans) > 0 && seg.spans[0].Start == 0 && seg.spans[0].Marks&document.Raised != 0 {
		end := seg.unpaintedSpans()[0].End
		rest := seg.text[end:]
		if after, dotted := strings.CutPrefix(rest, "."); dotted && strings.TrimLeft(after, "0123456789") == after { // not the point of ".5"
			rest = after
		}
		return strings.Trim(seg.text[:end], "[]()."), len(seg.text) - len(strings.TrimLeft(rest, " ")), true
	}
	// The sign must be a word by itself, as in "3 See", "(b) See" or "§ See".
	word := seg.text[:strings.IndexAny(seg.text+" ", " \t")]
	found := notation.FindMarkers(word, 1)
	if len(found) == 0 || found[0].Start > 0 || found[0].End < len(strings.TrimSuffix(word, ".")) {
		return "", 0, false
	}
	rest := strings.TrimLeft(seg.text[len(word):], " \t")
	return found[0].Sign, len(seg.text) - len(rest), rest == "" && len(l.segments) > 1 && seg.y < l.last().y-param.scriptRise*l.last().size
}

// citing returns the unclaimed marker above line i that has the sign. What may be an exponent,
// as in "40 m²" or "10³", is the last choice.
func citing(markers []*marker, sign string, i int) *marker {
	var exponent *marker
	for _, m := range markers {
		if m.note != 0 || m.sign != sign || m.line >= i {
			continue
		}
		if before := m.segment.text[:m.start]; !strings.HasSuffix(before, " m") && (before == "" || before[len(before)-1]-'0' >= 10) {
			return m
		}
		exponent = cmp.Or(exponent, m)
	}
	return exponent
}

// take moves a page's notes out of its body. A note is known by a raised marker above it that has its sign.
func (f *noteFinder) take(p *page) {
	// A note for which there is no room starts on the page after its marker.
	from := f.previous
	for _, m := range f.markers[from:] {
		m.line = -1
	}
	f.previous, f.markers = len(f.markers), append(f.markers, findMarkers(p.body)...)
	markers := slices.Concat(f.markers[f.previous:], f.markers[from:f.previous])
	if f.last != nil && f.last.page < p.number-1 {
		f.last = nil
	}
	for i := 1; i < min(len(p.body), maxOrdered) && (len(markers) > 0 || f.last != nil); i++ {
		if p.body[i].note != 0 || p.body[i].cell != nil {
			continue
		}
		sign, _, raised := leadingMarker(p.body[i])
		switch m := citing(markers, sign, i); {
		case m != nil && p.startsNotes(i, markers, raised, m.line < 0):
			f.separator, _ = p.ruleAbove(i)
			f.claim(noteArea(p.body, i), i, markers, 0)
		case !raised && f.isCarriedOver(p, i):
			f.claim(noteArea(p.body, i), i, markers, f.last.note)
		}
	}
	p.body = slices.DeleteFunc(p.body, func(l *line) bool {
		if l.note != 0 {
			l.cell, p.notes = nil, append(p.notes, l)
		}
		return l.note != 0
	})
}

// noteArea returns the lines from i to the foot of their column.
func noteArea(lines []*line, i int) []*line {
	end := i + 1
	for column := lines[i].extent; end < len(lines); end++ {
		l := lines[end]
		// Tags may put the body of the next column straight after the notes of this one.
		if l.y <= lines[i].y-lines[i].size || l.note != 0 || !l.overlaps(column) && l.y < lines[end-1].y-l.size {
			break
		}
		column = column.union(l.extent)
	}
	return lines[i:end]
}

// startsNotes reports whether the lines from i on, which open with a cited sign, are notes and not a numbered clause.
func (p *page) startsNotes(i int, markers []*marker, raised, citedEarlier bool) bool {
	area := noteArea(p.body, i)
	if !keepsNoteSize(area, markers, i) || !raised && slices.ContainsFunc(area[1:], opensRaised) {
		return false
	}
	rule, ruled := p.ruleAbove(i)
	smaller := isSmaller(area, p.body[i-1].size)
	if citedEarlier && (!ruled || rule.Width() > p.width/2) {
		return false
	}
	if raised {
		return ruled || smaller
	}
	return ruled && (smaller || rule.Width() < p.width/2) || smaller && area[0].y > param.notesStart*p.height
}

// keepsNoteSize reports whether the lines from i on grow larger only where another note opens, as one that was pasted in may.
func keepsNoteSize(area []*line, markers []*marker, i int) bool {
	size := area[0].size
	for k, l := range area {
		if sign, _, _ := leadingMarker(l); citing(markers, sign, i) != nil {
			size = max(area[0].size, l.size)
		}
		if !isSmaller(area[k:k+1], 1.1*size) {
			return false
		}
	}
	return true
}

func opensRaised(l *line) bool {
	_, _, raised := leadingMarker(l)
	return raised
}

func isSmaller(lines []*line, size float32) bool {
	return !slices.ContainsFunc(lines, func(l *line) bool { return l.size > param.noteSize*size })
}

// ruleAbove returns a rule that stands between line i and the one before, at their left edge, and underlines neither.
func (p *page) ruleAbove(i int) (document.Box, bool) {
	l, above := p.body[i], p.body[i-1]
	for _, r := range p.freeRules {
		underlinesNothing := above.y > l.y || above.left > r.Right || above.right < r.Left || r.Top > above.y+0.25*above.size
		justAbove := r.Top < l.y-0.6*l.size && r.Top > l.y-param.separatorGap*l.size
		if underlinesNothing && justAbove && abs(r.Left-l.left) < 4*l.size && r.Width() > 3*l.size {
			return r, true
		}
	}
	return document.Box{}, false
}

// claim gives each line at a page's foot to the note that it opens, or else to the note before.
// offset is the index of the first of them in the page's body.
func (f *noteFinder) claim(area []*line, offset int, markers []*marker, note int) {
	for _, m := range markers {
		if m.line >= offset && m.line < offset+len(area) {
			m.sign = withinNote
		}
	}
	wasRaised := false
	for _, l := range area {
		sign, length, raised := leadingMarker(l)
		// Where notes open with raised signs, a line that starts with a plain number is a wrapped one.
		if m := citing(markers, sign, offset); m != nil && (raised || !wasRaised) {
			f.builder.notes++
			note, m.note, wasRaised = f.builder.notes, f.builder.notes, raised
			if l.first().cut(0, length); l.first().text == "" && len(l.segments) > 1 {
				l.segments[1].box, l.segments = l.segments[1].box.Union(l.first().box), l.segments[1:]
			}
		}
		l.note, f.last = note, l
	}
}

// isCarriedOver reports whether line i starts the rest of the last note: in its type, under a separator like its own.
func (f *noteFinder) isCarriedOver(p *page, i int) bool {
	if f.last == nil || f.separator.Width() == 0 || abs(p.body[i].size-f.last.size) > 0.04*f.last.size {
		return false
	}
	rule, ruled := p.ruleAbove(i)
	if !ruled || !isSmaller(noteArea(p.body, i), 1.1*f.last.size) {
		return false
	}
	// Word draws the separator of a continued note right across the page.
	sameRule := abs(rule.Width()-f.separator.Width()) < 1
	smaller, unfinished := p.body[i].size < param.noteSize*p.body[i-1].size, !endsSentence(f.last.last().text)
	ranOutOfRoom := unfinished || f.last.y > 0.85*p.height
	return sameRule && (smaller || unfinished) || rule.Width() > p.width/3 && smaller && ranOutOfRoom
}

// cite turns the claimed markers into citations, from the last so that offsets hold.
func cite(markers []*marker) {
	for _, m := range slices.Backward(markers) {
		if m.note != 0 {
			m.segment.cut(m.start, m.end)
			m.segment.citations = slices.Insert(m.segment.citations, 0, document.Citation{Offset: m.start, Note: m.note, Marker: m.sign})
		}
	}
}
