package content

import "chirograph/internal/document"

// path is the path under construction, reduced to what tells rules, boxes and letters apart.
type path struct {
	parts []subpath
	// edges are its straight segments.
	edges []edge
	at    point
	clips bool
}

type subpath struct {
	box      document.Box
	start    point
	segments int
	// crooked says that some segment is neither level nor upright.
	crooked bool
	// area is twice the signed area of a subpath that is not crooked.
	area float32
}

type edge struct{ from, to point }

const (
	// maxPathParts bounds memory. Larger paths are drawings, of which the rest does not matter.
	maxPathParts = 50_000
	// thickestRule is in points.
	thickestRule = 4
)

func (p *path) reset() { p.parts, p.edges, p.clips = p.parts[:0], p.edges[:0], false }

func (p *path) moveTo(to point) {
	if n := len(p.parts); n > 0 && (p.parts[n-1].segments == 0 || n == maxPathParts) {
		p.parts = p.parts[:n-1]
	}
	p.parts, p.at = append(p.parts, subpath{box: to.box(), start: to}), to
}

func (p *path) lineTo(to point) {
	from := p.at
	part := p.extend(to)
	part.crooked = part.crooked || abs(to.x-from.x) > 0.1 && abs(to.y-from.y) > 0.1
	part.area += (from.x-part.start.x)*(to.y-part.start.y) - (to.x-part.start.x)*(from.y-part.start.y)
	if len(p.edges) < maxPathParts {
		p.edges = append(p.edges, edge{from, to})
	}
}

func (p *path) extend(to point) *subpath {
	if len(p.parts) == 0 {
		p.moveTo(to)
	}
	part := &p.parts[len(p.parts)-1]
	part.box, p.at = part.box.Union(to.box()), to
	part.segments++
	return part
}

func (p *path) close() {
	if n := len(p.parts); n > 0 && p.parts[n-1].start != p.at {
		p.lineTo(p.parts[n-1].start)
	}
}

func (s subpath) isRectangle() bool {
	return !s.crooked && s.segments >= 3 && abs(s.area)/2 >= 0.98*s.box.Area()
}

func (in *Interpreter) pathOperator(operator []byte, args operands) bool {
	p, ctm := &in.path, &in.state.ctm
	switch string(operator) {
	case "m":
		p.moveTo(ctm.apply(args.number(2), args.number(1)))
	case "l":
		p.lineTo(ctm.apply(args.number(2), args.number(1)))
	case "c", "v", "y":
		p.extend(ctm.apply(args.number(4), args.number(3)))
		p.extend(ctm.apply(args.number(2), args.number(1))).crooked = true
	case "h":
		p.close()
	case "re":
		x, y, width, height := args.number(4), args.number(3), args.number(2), args.number(1)
		p.moveTo(ctm.apply(x, y))
		p.lineTo(ctm.apply(x+width, y))
		p.lineTo(ctm.apply(x+width, y+height))
		p.lineTo(ctm.apply(x, y+height))
		p.close()
	case "W", "W*":
		p.clips = true
	case "n":
		in.endPath(false, false)
	case "f", "F", "f*":
		in.endPath(true, false)
	case "S":
		in.endPath(false, true)
	case "s":
		p.close()
		in.endPath(false, true)
	case "B", "B*", "b", "b*":
		p.close()
		in.endPath(true, true)
	default:
		return false
	}
	return true
}

func (in *Interpreter) endPath(fills, strokes bool) {
	p, s := &in.path, &in.state
	if n := len(p.parts); n > 0 && p.parts[n-1].segments == 0 {
		p.parts = p.parts[:n-1]
	}
	if len(p.parts) == 0 {
		p.reset()
		return
	}
	shown := !in.top().off
	if fills && shown && s.fill.alpha*s.fade >= faintest {
		in.fillPath()
	}
	if strokes && shown && s.stroke.alpha*s.fade >= faintest {
		in.strokePath()
	}
	if p.clips {
		box := p.parts[0].box
		for _, part := range p.parts {
			box = box.Union(part.box)
		}
		s.clip, s.shaped = s.clip.Intersect(box), s.shaped || len(p.parts) > 1 || !p.parts[0].isRectangle()
	}
	p.reset()
	if fills && shown && s.fill.pattern != nil {
		in.drawPattern(*s.fill.pattern)
	}
}

func (in *Interpreter) fillPath() {
	for i, part := range in.path.parts {
		// Bullets and rounded corners have fewer segments than letters.
		if size := part.box.Height(); part.crooked && part.segments > 10 && size > 3 && size < 40 && part.box.Width() < 2*size {
			in.page.Outlines++
			continue
		}
		in.paintBox(part.box, in.state.fill, part.isRectangle() && in.path.standsAlone(i))
	}
}

// standsAlone reports whether no other subpath can cut a hole in this one, as in a frame.
func (p *path) standsAlone(i int) bool {
	const fewParts = 64
	if len(p.parts) > fewParts {
		return false
	}
	for j, other := range p.parts {
		if j != i && other.box.Intersect(p.parts[i].box).Area() > 0.2*min(other.box.Area(), p.parts[i].box.Area()) {
			return false
		}
	}
	return true
}

func (in *Interpreter) strokePath() {
	half := bounded(in.state.lineWidth*in.state.ctm.scale()) / 2
	for _, e := range in.path.edges {
		box := e.from.box().Union(e.to.box())
		short := max(box.Width(), box.Height()) < 12
		switch {
		case short && in.path.parts[0].crooked: // part of a letter's outline
		case box.Height() < 0.5 && box.Width() > 1:
			in.paintBox(document.Box{Left: box.Left, Top: box.Top - half, Right: box.Right, Bottom: box.Bottom + half}, in.state.stroke, true)
		case box.Width() < 0.5 && box.Height() > 1:
			in.paintBox(document.Box{Left: box.Left - half, Top: box.Top, Right: box.Right + half, Bottom: box.Bottom}, in.state.stroke, true)
		}
	}
	for _, part := range in.path.parts {
		if part.crooked && !in.state.stroke.resembles(paper) {
			in.canvas.addFreehand(part.box)
		}
	}
}
