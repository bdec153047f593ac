package docx

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
)

// frame holds a paragraph's w:framePr and those of its styles, the nearest first. Each setting is inherited by itself:
// Word writes only wrap="around" on a margin note whose style places it.
type frame []node

func (f frame) with(top frame) frame {
	if top == nil {
		return f
	}
	const deepest = 8
	return slices.Concat(top, f[:min(len(f), deepest)])
}

func (f frame) setting(name string) (value string) {
	for _, n := range f {
		value = cmp.Or(value, n.Attr(name))
	}
	return value
}

func (f frame) place() [4]string {
	return [4]string{f.setting("x"), f.setting("y"), f.setting("xAlign"), f.setting("yAlign")}
}

func (f frame) isDropCap() bool {
	kind := f.setting("dropCap")
	return kind == "drop" || kind == "margin"
}

// isPositioned tells a frame from the zeros with which a paragraph cancels its style's.
func (f frame) isPositioned() bool {
	if f == nil {
		return false
	}
	if f[0].Attr("wrap") == "auto" {
		f = f[:1]
	}
	return slices.ContainsFunc([]string{"x", "y", "w", "xAlign"}, func(name string) bool {
		return !slices.Contains([]string{"", "0"}, f.setting(name))
	})
}

// placeOfFrame places a frame that moves with the text, as a note in the margin does. It is nil for any other.
func (s *story) placeOfFrame(f frame, first *document.Line) *document.Frame {
	x, hasX := twips(f.setting("x"))
	width, hasWidth := twips(f.setting("w"))
	y, _ := twips(f.setting("y"))
	margin, room := s.page().left, s.page().textWidth()
	if f.setting("hAnchor") == "page" {
		room = s.page().Width
	}
	if side := f.setting("xAlign"); side != "" {
		x, hasX = justifications[side]*(room-width), side != "inside" && side != "outside"
	}
	if !hasX || !hasWidth || s.table != nil || s.nesting > 0 || f.setting("vAnchor") != "text" || f.setting("hAnchor") == "" || f.setting("yAlign") != "" {
		return nil
	}
	if f.setting("hAnchor") == "page" {
		x -= margin
	}
	return &document.Frame{Box: document.Box{Left: x, Top: y, Right: x + width, Bottom: y + first.Size}, Margin: margin, From: first.SourceStart}
}
