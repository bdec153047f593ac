package docx

import (
	"context"
	"strconv"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx/xmltree"
)

// ListLevel is a level of one of a file's lists. Index counts from 0, and Style is the paragraph style that the level names, if any.
type ListLevel struct {
	List, Style string
	Index       int
}

// lists reads the numbering on first need. Read has already refused a file in which it is malformed.
func (f *File) lists(ctx context.Context) *numbering {
	if f.numbering == nil {
		r := &reader{ctx: ctx, archive: f.archive, main: f.main, doc: &document.Document{}}
		f.numbering = newNumbering(r.loadRelated("numbering"), newStyleSheet(r.loadRelated("styles").root))
	}
	return f.numbering
}

// LevelOf gives the level that numbers a paragraph, by its own properties or by its style.
func (f *File) LevelOf(ctx context.Context, paragraph xmltree.Node) (ListLevel, bool) {
	n, properties := f.lists(ctx), paragraph.Child("pPr")
	shape := n.styles.get(value(properties, "pStyle"), "paragraph").layout.with(parseLayout(properties))
	l := n.list(shape.listID)
	if l == nil {
		return ListLevel{}, false
	}
	return ListLevel{List: shape.listID, Index: l.levelOf(shape)}, true
}

// LevelBelow gives the next level of a list, if that would give a label to the item with an ordinal, from 0, under a parent with another.
func (f *File) LevelBelow(ctx context.Context, parent ListLevel, parentLabel string, ordinal int, label string) (ListLevel, bool) {
	l, index := f.lists(ctx).list(parent.List), parent.Index+1
	if l == nil || index >= listLevels || l.levels[index].restartAfter < index {
		return ListLevel{}, false
	}
	trial, own := *l, l.levels[index]
	trial.counters = &counters{}
	trial.counters.values[index] = own.start + ordinal
	// In "%1.%2.%3", the parent's "%1.%2" stands for its label.
	inherited := ""
	if rest, found := strings.CutPrefix(own.pattern, strings.TrimRight(l.levels[parent.Index].pattern, ".")); found && strings.HasPrefix(own.pattern, "%") && rest != own.pattern {
		inherited, trial.levels[index].pattern = strings.TrimRight(parentLabel, "."), rest
	}
	countsOthers := strings.Contains(strings.ReplaceAll(trial.levels[index].pattern, "%"+strconv.Itoa(index+1), ""), "%")
	return ListLevel{List: parent.List, Index: index, Style: own.style}, !countsOthers && inherited+trial.label(index) == label
}
