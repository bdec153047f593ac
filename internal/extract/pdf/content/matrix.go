package content

import (
	"math"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// matrix is an affine transformation, as PDF writes it.
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

func matrixOf(v object.Value) matrix {
	if n := v.Floats(); len(n) == 6 {
		return matrix{n[0], n[1], n[2], n[3], n[4], n[5]}
	}
	return identity
}

// then returns the transformation that applies m first and n second.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m.a*n.a + m.b*n.c, m.a*n.b + m.b*n.d,
		m.c*n.a + m.d*n.c, m.c*n.b + m.d*n.d,
		m.e*n.a + m.f*n.c + n.e, m.e*n.b + m.f*n.d + n.f,
	}
}

func (m matrix) inverse() matrix {
	det := m.a*m.d - m.b*m.c
	return matrix{m.d / det, -m.b / det, -m.c / det, m.a / det, (m.c*m.f - m.d*m.e) / det, (m.b*m.e - m.a*m.f) / det}
}

func (m *matrix) shift(x, y float64) {
	m.e += x*m.a + y*m.c
	m.f += x*m.b + y*m.d
}

// point is finer than a box, so that a shape's digest does not depend on where it lies.
type point struct{ x, y float64 }

func (p point) box() document.Box {
	return document.Box{Left: float32(p.x), Top: float32(p.y), Right: float32(p.x), Bottom: float32(p.y)}
}

func (p point) in(box document.Box) bool { return box.Contains(float32(p.x), float32(p.y)) }

func (m matrix) apply(x, y float64) point {
	return point{finite(x*m.a + y*m.c + m.e), finite(x*m.b + y*m.d + m.f)}
}

func bounded(v float64) float32 { return float32(finite(v)) }

// finite keeps infinities and NaN, which no sorting or measuring survives, off the page.
func finite(v float64) float64 {
	const far = 1e7
	if v > -far && v < far {
		return v
	}
	if v < 0 {
		return -far
	}
	return far
}

// bounds returns the box around the points (x0 y0 x1 y1 ...) of a rectangle or a quadrilateral.
func (m matrix) bounds(points []float64) document.Box {
	if len(points) < 4 {
		return document.Box{}
	}
	if len(points) == 4 {
		points = append(points[:4:4], points[0], points[3], points[2], points[1])
	}
	box := m.apply(points[0], points[1]).box()
	for ; len(points) >= 2; points = points[2:] {
		box = box.Union(m.apply(points[0], points[1]).box())
	}
	return box
}

func (m matrix) boundsOf(box document.Box) document.Box {
	return m.bounds([]float64{float64(box.Left), float64(box.Top), float64(box.Right), float64(box.Bottom)})
}

func (m matrix) scale() float64 { return math.Sqrt(math.Abs(m.a*m.d - m.b*m.c)) }

func (m matrix) keepsAxes() bool {
	const slight = 1e-3
	return math.Abs(m.b)+math.Abs(m.c) <= slight*m.scale() || math.Abs(m.a)+math.Abs(m.d) <= slight*m.scale()
}

// Direction returns the sine and cosine of an angle in degrees.
func Direction(angle int16) (sin, cos float32) {
	s, c := math.Sincos(float64(angle) * math.Pi / 180)
	return float32(s), float32(c)
}

// angleOf snaps a slight skew, such as a scan's, to the nearest quarter turn.
func angleOf(x, y float64) int16 {
	if y == 0 && x >= 0 {
		return 0
	}
	degrees := float64(bounded(math.Atan2(y, x) * 180 / math.Pi))
	if quarter := math.Round(degrees/90) * 90; math.Abs(degrees-quarter) < 5 {
		degrees = quarter
	}
	return int16((int(math.Round(degrees)) + 360) % 360)
}

// display returns the transformation from a page's own space to how it is shown after further quarter turns, and the size shown.
func display(page object.Value, turns int) (m matrix, width, height float32) {
	box := identity.bounds(page.Inherited("MediaBox").Floats())
	if box.Area() == 0 {
		box = document.Box{Right: 612, Bottom: 792}
	}
	if crop := identity.bounds(page.Inherited("CropBox").Floats()).Intersect(box); crop.Area() > 0 {
		box = crop
	}
	w, h := float64(box.Width()), float64(box.Height())
	m = matrix{1, 0, 0, -1, -float64(box.Left), float64(box.Bottom)}
	for range (page.Inherited("Rotate").Int()/90%4 + 8 + turns) % 4 {
		m = m.then(matrix{0, 1, -1, 0, h, 0})
		w, h = h, w
	}
	if unit := page.Key("UserUnit").Float(); unit > 0 {
		m, w, h = m.then(matrix{a: unit, d: unit}), w*unit, h*unit
	}
	return m, bounded(w), bounded(h)
}
