package colour

import (
	"math"

	"chirograph/internal/extract/pdf/object"
)

// Shading is a gradient along a line or between two circles. A mesh is not understood, and is nil.
type Shading struct {
	ramp [32]RGB
	// coords is x0 y0 x1 y1 for a line, and x0 y0 r0 x1 y1 r1 for circles.
	coords        []float64
	before, after bool
}

// LoadShading reads a shading dictionary.
func LoadShading(dict object.Value) *Shading {
	extend := dict.Key("Extend")
	s := &Shading{coords: dict.Key("Coords").Floats(), before: extend.Index(0).Bool(), after: extend.Index(1).Bool()}
	kind, domain, space := dict.Key("ShadingType").Int(), floatsOr(dict.Key("Domain"), 0, 1), Load(dict.Key("ColorSpace"))
	if kind != 2 && kind != 3 || len(s.coords) != 2*kind || len(domain) != 2 || dict.Key("Function").Len() > 4 {
		return nil
	}
	var components [len(s.ramp)][]float64
	for definition := range dict.Key("Function").Each() {
		f := LoadFunction(definition)
		if f == nil {
			return nil
		}
		for i := range components {
			components[i] = append(components[i], f.Of(rescale(float64(i), 0, float64(len(s.ramp)-1), domain[0], domain[1]))...)
		}
	}
	for i := range s.ramp {
		var known bool
		if s.ramp[i], known = space.Of(components[i]); !known {
			return nil
		}
	}
	return s
}

// At returns the colour at a point of the shading's own space, and reports whether it paints there.
func (s *Shading) At(x, y float64) (RGB, bool) {
	for _, t := range s.positions(x-s.coords[0], y-s.coords[1]) {
		if (t >= 0 || t < 0 && s.before) && (t <= 1 || s.after) {
			return s.ramp[int(unit(t)*float32(len(s.ramp)-1)+0.5)], true
		}
	}
	return RGB{}, false
}

// positions says how far along the gradient a point lies. It may be on two circles, of which the later counts.
func (s *Shading) positions(x, y float64) [2]float64 {
	c, none := s.coords, math.NaN()
	if len(c) == 4 {
		dx, dy := c[2]-c[0], c[3]-c[1]
		return [2]float64{(x*dx + y*dy) / (dx*dx + dy*dy), none}
	}
	dx, dy, dr := c[3]-c[0], c[4]-c[1], c[5]-c[2]
	a, b, rest := dx*dx+dy*dy-dr*dr, x*dx+y*dy+c[2]*dr, x*x+y*y-c[2]*c[2]
	found := [2]float64{rest / (2 * b), none}
	if root := math.Sqrt(b*b - a*rest); a != 0 {
		found = [2]float64{max((b+root)/a, (b-root)/a), min((b+root)/a, (b-root)/a)}
	}
	for i, t := range found {
		if c[2]+t*dr < 0 {
			found[i] = none
		}
	}
	return found
}
