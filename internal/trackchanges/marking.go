package trackchanges

import (
	"cmp"
	"encoding/hex"
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// tellingMarks lists, by line, the host's words whose marking differs where the document gives that a meaning.
func tellingMarks(s *script.Script, host int) map[int][]script.Source {
	lines := map[int][]script.Source{}
	for _, section := range s.Sections {
		for _, change := range section.Changes {
			if change.Kind == api.KindEmphasis && change.Class == api.Substantive {
				for _, source := range change.Sources[host] {
					lines[source.Line] = append(lines[source.Line], source)
				}
			}
		}
	}
	return lines
}

// carried gives the marks that a word which both sides have takes from the other.
func (w *writer) carried(ours atom) (marks document.Mark) {
	if w.bothWord && !ours.isSpace() {
		marks = document.Emphasis
	}
	if slices.ContainsFunc(w.telling[ours.index], func(s script.Source) bool { return s.Start < ours.end && ours.start < s.End }) {
		marks = document.Emphasis | w.colours()
	}
	return marks
}

// colours gives the marks of colour, if the other side's format shows them.
func (w *writer) colours() document.Mark {
	if w.bothWord || w.theirs.Traits.LaidOut && len(w.theirs.Scans) == 0 {
		return document.Inks | document.Grounds
	}
	return 0
}

// paints gives Word's plain colour for letters and for a highlight of each hue.
var paints = map[document.Hue]struct{ ink, highlight string }{
	document.Grey: {"808080", "lightGray"}, document.Red: {"FF0000", "red"}, document.Yellow: {"E36C0A", "yellow"},
	document.Green: {"00B050", "green"}, document.Blue: {"0070C0", "cyan"}, document.Purple: {"7030A0", "magenta"},
}

// paint changes a format that has some colours into one that has others.
func paint(format *element, has, wants document.Mark) {
	var ink, highlight string
	for _, hue := range document.Hues {
		if wants&hue.Ink() != 0 {
			ink = paints[hue].ink
		}
		if wants&hue.Ground() != 0 {
			highlight = paints[hue].highlight
		}
	}
	if (has^wants)&document.Inks != 0 {
		format.set(create(`color w:val="` + cmp.Or(ink, "auto") + `"`))
	}
	if (has^wants)&document.Grounds != 0 {
		if format.drop("highlight", "shd"); highlight != "" {
			format.place(create(`highlight w:val="` + highlight + `"`))
		}
	}
}

// keepReadable lets Word choose the colour of a new paragraph whose format was made for another ground,
// as a head's white letters are. from and to are cells, or nil.
func keepReadable(p, from, to *element) {
	if isDark(from) == isDark(to) {
		return
	}
	for run := range p.all("r") {
		run.need("rPr").set(create(`color w:val="auto"`))
	}
}

func isDark(cell *element) bool {
	shading := cell.child("tcPr").child("shd")
	if shading == nil {
		return false
	}
	rgb, err := hex.DecodeString(shading.source.Attr("fill"))
	return err == nil && len(rgb) == 3 && 0.3*float32(rgb[0])+0.59*float32(rgb[1])+0.11*float32(rgb[2]) < 128
}
