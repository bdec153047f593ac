package docx

import (
	"cmp"
	"slices"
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

func (f frame) isDropCap() bool {
	kind := f.setting("dropCap")
	return kind == "drop" || kind == "margin"
}

// isPositioned tells a frame from the zeros with which a paragraph cancels its style's.
func (f frame) isPositioned() bool {
	if f != nil && f[0].Attr("wrap") == "auto" {
		f = f[:1]
	}
	return slices.ContainsFunc([]string{"x", "y", "w", "xAlign"}, func(name string) bool {
		return !slices.Contains([]string{"", "0"}, f.setting(name))
	})
}
