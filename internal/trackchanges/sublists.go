package trackchanges

import (
	"fmt"

	"chirograph/internal/extract/docx"
)

// listed is the level of a host's list that numbers a line of the other side, if one does.
type listed struct {
	docx.ListLevel
	ok bool
}

// newLevel finds the level for an item without a sibling in the host: the one below its parent's, if that gives its very label.
// Word starts it anew under each parent, so it must number the items before this one too.
func (f *flow) newLevel(line int) listed {
	const reach = 2000
	lines, ordinal := f.Lines[f.other], 0
	own := lines[line].Label
	for i := line - 1; i >= max(0, line-reach); i-- {
		switch above := lines[i].Label; {
		case above.Text == "" || above.Depth > own.Depth:
		case above.Depth == own.Depth:
			if ordinal++; !f.levels[i].ok {
				return listed{}
			}
		default:
			parent := f.levelOf(i)
			if !parent.ok {
				return listed{}
			}
			level, ok := f.word.LevelBelow(f.ctx, parent.ListLevel, above.Text, ordinal, own.Text)
			return listed{level, ok}
		}
	}
	return listed{}
}

// levelOf gives the level that a line of the other side has in the host, once it has been written.
func (f *flow) levelOf(line int) listed {
	if level, known := f.levels[line]; known || f.partners[line] < 0 {
		return level
	}
	return f.levelOfParagraph(f.paragraph(f.ourLine(f.partners[line])))
}

func (f *flow) levelOfParagraph(p *element) listed {
	if p == nil || !p.source.Exists() {
		return listed{}
	}
	level, ok := f.word.LevelOf(f.ctx, p.source)
	return listed{level, ok}
}

// number gives a style the host's own numbering where a level that has no items there would give the label, and notes its level.
func (f *flow) number(line int, s *style) {
	if f.levels == nil {
		f.levels = map[int]listed{}
	}
	if s.automatic {
		f.levels[line] = f.levelOfParagraph(s.model)
		return
	}
	f.levels[line] = listed{}
	// A number that the other Word file types stays typed.
	if s.label == "" || f.bothWord && f.theirLine(line).Label == "" {
		return
	}
	level := f.newLevel(line)
	if !level.ok {
		return
	}
	f.levels[line], s.automatic, s.label = level, true, ""
	s.properties.drop("ind", "outlineLvl")
	s.properties.set(create("numPr", create(fmt.Sprintf(`ilvl w:val="%d"`, level.Index)), create(`numId w:val="`+escape(level.List)+`"`)))
	if level.Style != "" {
		s.properties.set(create(`pStyle w:val="` + escape(level.Style) + `"`))
	}
}
