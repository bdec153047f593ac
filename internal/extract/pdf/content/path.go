package content

import (
	"math"
	"slices"

	"chirograph/internal/document"
)

// path is the shape under construction.
type path struct {
	shape
	// points backs the subpaths of a whole page, and start is where the last one begins in it.
	points []point
	start  int
	clips  bool
}

const (
	// maxPoints bounds the memory that a page's paths take.
	maxPoints = 2_000_000
	// curveSteps is how many lines stand for a curve.
	curveSteps = 4
)

func (p *path) reset() { p.parts, p.clips = p.parts[:0], false }

// kept returns the shape, to outlive the path.
func (p *path) kept() *shape { return &shape{slices.Clone(p.parts), p.evenOdd} }

func (p *path) at() point { return p.points[len(p.points)-1] }

func (p *path) moveTo(to point) {
	p.dropLonePoint()
	p.start, p.points = len(p.points), append(p.points, to)
	p.parts = append(p.parts, subpath{points: p.points[p.start:], box: to.box()})
}

func (p *path) dropLonePoint() {
	if n := len(p.parts); n > 0 && len(p.parts[n-1].points) == 1 {
		p.parts = p.parts[:n-1]
	}
}

func (p *path) extend(to point) *subpath {
	if len(p.parts) == 0 {
		p.moveTo(to)
	}
	part := &p.parts[len(p.parts)-1]
	p.points = append(p.points, to)
	part.points, part.box = p.points[p.start:], part.box.Union(to.box())
	return part
}

func (p *path) lineTo(to point) {
	part := p.extend(to)
	from := part.points[len(part.points)-2]
	if part.lines++; math.Abs(to.x-from.x) > 0.25 && math.Abs(to.y-from.y) > 0.25 {
		part.slants++
	}
}

func (p *path) curveTo(b, c, d point) {
	if len(p.parts) == 0 {
		p.moveTo(b)
	}
	a := p.at()
	for i := 1; i <= curveSteps; i++ {
		t := float64(i) / curveSteps
		ka, kb, kc, kd := (1-t)*(1-t)*(1-t), 3*(1-t)*(1-t)*t, 3*(1-t)*t*t, t*t*t
		p.extend(point{ka*a.x + kb*b.x + kc*c.x + kd*d.x, ka*a.y + kb*b.y + kc*c.y + kd*d.y})
	}
	p.parts[len(p.parts)-1].curves++
}

func (p *path) close() {
	if len(p.parts) > 0 && (p.points[p.start] != p.at() || p.start == len(p.points)-1) {
		p.lineTo(p.points[p.start])
	}
}

func (p *path) addRectangle(ctm *matrix, x, y, width, height float64) {
	p.moveTo(ctm.apply(x, y))
	p.lineTo(ctm.apply(x+width, y))
	p.lineTo(ctm.apply(x+width, y+height))
	p.lineTo(ctm.apply(x, y+height))
	p.close()
}

func (in *Interpreter) pathOperator(operator []byte, args operands) bool {
	p, ctm := &in.path, &in.state.ctm
	at := func(n int) point { return ctm.apply(args.number(2*n), args.number(2*n-1)) }
	switch string(operator) {
	case "m":
		p.moveTo(at(1))
	case "l":
		p.lineTo(at(1))
	case "c":
		p.curveTo(at(3), at(2), at(1))
	case "v":
		if len(p.parts) > 0 {
			p.curveTo(p.at(), at(2), at(1))
		}
	case "y":
		p.curveTo(at(2), at(1), at(1))
	case "h":
		p.close()
	case "re":
		p.addRectangle(ctm, args.number(4), args.number(3), args.number(2), args.number(1))
	case "W", "W*":
		p.clips, p.evenOdd = true, len(operator) == 2
	case "n":
		in.endPath(false, false)
	case "f", "F", "f*":
		p.evenOdd = len(operator) == 2
		in.endPath(true, false)
	case "s":
		p.close()
		fallthrough
	case "S":
		in.endPath(false, true)
	case "b", "b*":
		p.close()
		fallthrough
	case "B", "B*":
		p.evenOdd = len(operator) == 2
		in.endPath(true, true)
	default:
		return false
	}
	if len(p.points) > maxPoints {
		in.exceed("has more than %d points in the shapes of a page", maxPoints)
	}
	return true
}

func (in *Interpreter) endPath(fills, strokes bool) {
	p, s := &in.path, &in.state
	if p.dropLonePoint(); len(p.parts) == 0 {
		p.reset()
		return
	}
	if fills && !in.top().off {
		in.fillPath()
	}
	if strokes && !in.top().off {
		with := in.brush(s.stroke, p.bounds())
		for _, part := range p.parts {
			in.strokePart(part, &with)
		}
	}
	if p.clips {
		in.clipToPath()
	}
	p.reset()
}

func (in *Interpreter) clipToPath() {
	if p, c := &in.path, &in.state.clip; len(p.parts) == 1 && p.parts[0].isRectangle() {
		c.box = c.box.Intersect(p.parts[0].box)
	} else {
		*c = c.within(p.kept())
	}
}

func (in *Interpreter) fillPath() {
	p := &in.path
	if in.state.fill.pattern != nil && in.drawTiles() {
		return
	}
	with := in.brush(in.state.fill, p.bounds())
	apart, plain := true, true
	for i := range p.parts {
		part := &p.parts[i]
		apart = apart && (part.isRule() || part.isRectangle() && p.standsAlone(i))
		plain = plain && (part.isRule() || part.isPanel())
		// Bullets and rounded corners have fewer segments than letters.
		if size := part.box.Height(); !part.isSquareCornered() && part.lines+2*part.curves > 10 && size > 3 && size < 40 && part.box.Width() < 2*size {
			in.page.Outlines++
		} else {
			in.noteRule(part.box, &with)
		}
	}
	if !apart {
		in.scene.add(paint{brush: with, box: p.bounds(), shape: p.kept(), plain: plain})
		return
	}
	for i := range p.parts {
		in.scene.add(paint{brush: with, box: p.parts[i].box, corners: p.parts[i].points, plain: true})
	}
}

// standsAlone reports whether no other subpath can cut a hole in this one, as in a frame.
func (p *path) standsAlone(i int) bool {
	const fewParts = 64
	own := p.parts[i].box
	if len(p.parts) > fewParts {
		return isThin(own)
	}
	for j := range p.parts {
		if other := p.parts[j].box; j != i && other.Intersect(own).Area() > 0.2*min(other.Area(), own.Area()) {
			return false
		}
	}
	return true
}

// noteRule hands a thin box on to the layout, which finds tables by them.
func (in *Interpreter) noteRule(box document.Box, with *brush) {
	box = box.Intersect(with.clip.box)
	isLong := longerSide(box) >= 1.5*min(box.Width(), box.Height())
	if !box.IsEmpty() && isThin(box) && isLong && with.alpha >= faintest && with.annotation == 0 && len(in.page.Rules) < maxPaints {
		in.page.Rules = append(in.page.Rules, box)
	}
}

func (in *Interpreter) strokePart(part subpath, with *brush) {
	s := &in.state
	half := bounded(math.Abs(s.lineWidth)*s.ctm.scale()) / 2
	stroke := paint{brush: *with, halfWidth: max(half, thinnestLine/2), dashed: s.dashed}
	if part.isRectangle() {
		in.scene.noteFrame(part.box, with)
	}
	if !part.isSquareCornered() || longerSide(part.box) == 0 {
		stroke.box, stroke.shape = part.box.Grown(stroke.halfWidth), &shape{parts: []subpath{part}}
		stroke.plain = part.isPanel() && part.lines+part.curves >= 4 || part.isRule()
		in.scene.add(stroke)
	}
	for i := 1; i < len(part.points); i++ {
		box := part.points[i-1].box().Union(part.points[i].box())
		length, beyond := longerSide(box), float32(0)
		if min(box.Width(), box.Height()) >= 0.5 || length == 0 || stroke.shape != nil && length < 12 {
			continue
		}
		if s.capped || len(part.points) > 2 && 2*half > thickestRule {
			beyond = half
		}
		if box.Width() > box.Height() {
			box = document.Box{Left: box.Left - beyond, Top: box.Top - stroke.halfWidth, Right: box.Right + beyond, Bottom: box.Bottom + stroke.halfWidth}
		} else {
			box = document.Box{Left: box.Left - stroke.halfWidth, Top: box.Top - beyond, Right: box.Right + stroke.halfWidth, Bottom: box.Bottom + beyond}
		}
		if length > 1 {
			in.noteRule(box, with)
		}
		if stroke.shape == nil {
			stroke.box, stroke.corners, stroke.plain = box, part.points[i-1:i+1], true
			in.scene.add(stroke)
		}
	}
}

// thinnestLine is the width, in points, that a viewer gives a line of no width.
const thinnestLine = 0.1
