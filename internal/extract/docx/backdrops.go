package docx

import (
	"regexp"
	"slices"
)

// backdrops knows which paragraphs of a part may share their page with a drawing that is set behind the text.
type backdrops struct {
	// starts holds the offset of each paragraph, and near whether it is such a one.
	starts []int
	near   []bool
}

var behindText = regexp.MustCompile(`z-index:\s*-`)

func findBackdrops(root node) *backdrops {
	const reach = 30 // about a page of paragraphs
	b := &backdrops{}
	// first is the page's first paragraph, and last the last that its drawings reach.
	first, last, endsSection := 0, -1, false
	for n := range root.Descendants() {
		count := len(b.starts)
		switch {
		case wordName(n) == "p":
			if endsSection {
				first, last, endsSection = count, -1, false
			}
			start, _ := n.Bounds()
			b.starts, b.near = append(b.starts, start), append(b.near, count <= last)
		case wordName(n) == "sectPr" || wordName(n) == "br" && n.Attr("type") == "page":
			endsSection = true
		case n.Is(spacePlacement, "anchor") && isTrue(n.Attr("behindDoc")), n.Space() == spaceVML && behindText.MatchString(n.Attr("style")):
			for i := max(first, count-reach); i < count; i++ {
				b.near[i] = true
			}
			last, endsSection = count+reach, false
		}
	}
	return b
}

// mayHaveBackdrop reports whether the paragraph that is being read may lie over such a drawing.
func (s *story) mayHaveBackdrop() bool {
	if s.part.backdrops == nil {
		s.part.backdrops = findBackdrops(s.part.root)
	}
	at, found := slices.BinarySearch(s.part.backdrops.starts, s.draft.start)
	return found && s.part.backdrops.near[at]
}
