package content

import (
	"math"

	"chirograph/internal/document"
)

// shape is a path with its curves flattened.
type shape struct {
	parts   []subpath
	evenOdd bool
}

type subpath struct {
	points []point
	box    document.Box
	// lines counts its straight segments, slants those that are neither level nor upright, and curves the others.
	lines, slants, curves int
}

// thickestRule is in points.
const thickestRule = 4

func isThin(box document.Box) bool { return min(box.Width(), box.Height()) <= thickestRule }

func longerSide(box document.Box) float32 { return max(box.Width(), box.Height()) }

func encloses(outer, inner document.Box) bool { return outer.Union(inner) == outer }

func middle(box document.Box) point {
	return point{float64(box.Left+box.Right) / 2, float64(box.Top+box.Bottom) / 2}
}

// rectangle has its corners in the order of drawing.
func rectangle(box document.Box) []point {
	left, top, right, bottom := float64(box.Left), float64(box.Top), float64(box.Right), float64(box.Bottom)
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// area is signed by the direction of drawing.
func (s *subpath) area() float32 {
	var twice float64
	start := s.points[0]
	for i := 2; i < len(s.points); i++ {
		from, to := s.points[i-1], s.points[i]
		twice += (from.x-start.x)*(to.y-start.y) - (to.x-start.x)*(from.y-start.y)
	}
	return float32(twice / 2)
}

func (s *subpath) isSquareCornered() bool { return s.slants+s.curves == 0 }

func (s *subpath) isRectangle() bool {
	return s.isSquareCornered() && s.lines >= 3 && abs(s.area()) >= 0.98*s.box.Area()
}

// isPanel reports whether it is a rectangle, perhaps with rounded or mitred corners. An ellipse fills only 79% of its box.
func (s *subpath) isPanel() bool {
	return s.lines >= 2 && s.curves <= 8 && abs(s.area()) >= 0.9*s.box.Area()
}

// isRule reports whether it is long and thin. Its ends may be mitred, and it may wave.
func (s *subpath) isRule() bool {
	return isThin(s.box) && longerSide(s.box) > smallMark
}

func (s *shape) bounds() document.Box {
	box := s.parts[0].box
	for i := range s.parts {
		box = box.Union(s.parts[i].box)
	}
	return box
}

// contains reports whether filling the shape paints p. It counts its steps in work.
func (s *shape) contains(p point, work *int) bool {
	winding := 0
	*work += len(s.parts)
	for i := range s.parts {
		part := &s.parts[i]
		if !p.in(part.box) {
			continue
		}
		*work += len(part.points)
		from := part.points[len(part.points)-1]
		for _, to := range part.points {
			if rises := to.y > p.y; rises != (from.y > p.y) && p.x < from.x+(p.y-from.y)/(to.y-from.y)*(to.x-from.x) {
				if winding--; rises {
					winding += 2
				}
			}
			from = to
		}
	}
	return winding%2 != 0 || winding != 0 && !s.evenOdd
}

// passes reports whether the shape's outline comes within reach of p.
func (s *shape) passes(p point, reach float64, work *int) bool {
	for i := range s.parts {
		points := s.parts[i].points
		*work += len(points)
		for k := 1; k < len(points); k++ {
			from := points[k-1]
			dx, dy, x, y := points[k].x-from.x, points[k].y-from.y, p.x-from.x, p.y-from.y
			along := math.Min(math.Max((x*dx+y*dy)/(dx*dx+dy*dy+1e-12), 0), 1)
			if x, y = x-along*dx, y-along*dy; x*x+y*y <= reach*reach {
				return true
			}
		}
	}
	return false
}

// clip is what clipping leaves: the part of box that is in every outline.
type clip struct {
	box      document.Box
	outlines *outline
}

// outline is a clipping path that is no rectangle, within those that were set before it.
type outline struct {
	*shape
	outer *outline
}

func (c clip) within(s *shape) clip {
	c.box = c.box.Intersect(s.bounds())
	if len(s.parts) > 1 || !s.parts[0].isRectangle() {
		c.outlines = &outline{s, c.outlines}
	}
	return c
}

func (c *clip) contains(p point, work *int) bool {
	for o := c.outlines; o != nil; o = o.outer {
		if !o.contains(p, work) {
			return false
		}
	}
	return p.in(c.box)
}
