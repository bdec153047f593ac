package document

import "math"

// RoomBeside is how far a line on a page could reach before it meets a graphic that text wraps round.
// A side without one is infinite.
func (d *Document) RoomBeside(l *Line) Extent {
	const wrapDistance = 9 // points, Word's default
	room := Extent{float32(math.Inf(-1)), float32(math.Inf(1))}
	for i := range d.Graphics {
		g := &d.Graphics[i]
		isLevel := g.Page == l.Page && g.Box.Top < l.Box.Bottom && l.Box.Top < g.Box.Bottom
		switch {
		case !isLevel || l.Page == 0 || g.Box.Height() < 2*l.Box.Height(): // a small one is part of the line
		case g.Box.Left >= l.Box.Right:
			room.Right = min(room.Right, g.Box.Left-wrapDistance)
		case g.Box.Right <= l.Box.Left:
			room.Left = max(room.Left, g.Box.Right+wrapDistance)
		}
	}
	return room
}
