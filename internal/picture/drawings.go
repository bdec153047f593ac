package picture

import "chirograph/internal/document"

// A Word file stores a drawing as shapes, a chart or a metafile, and a page holds the paths that those became.
// Neither is drawn here, and their size and place say nothing of a bar's height or an arrow's target.
// So across formats a drawing stays unmatched, but for a straight stroke, which has only its length to show.

// widestStroke, in points, allows for the width of the pen, which a Word file leaves out of a line's size.
const widestStroke = 5

func sameStroke(a, b *figure) bool {
	const slack = 0.03
	along := func(s document.Size, level bool) (length, width float32) {
		if level {
			return s.Width, s.Height
		}
		return s.Height, s.Width
	}
	level := a.size.Width > a.size.Height
	lengthA, widthA := along(a.size, level)
	lengthB, widthB := along(b.size, level)
	areDrawings := a.parts[0].Kind == document.Drawing && b.parts[0].Kind == document.Drawing
	areStrokes := max(widthA, widthB) <= widestStroke && lengthA > 2*widestStroke
	return areDrawings && areStrokes && max(lengthA-lengthB, lengthB-lengthA) <= widestStroke+slack*lengthA
}
