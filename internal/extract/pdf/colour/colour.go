// Package colour says what a PDF's colours, in any space, look like on a screen.
package colour

import (
	"math"
	"slices"

	"chirograph/internal/extract/pdf/object"
)

// RGB is a colour with parts from 0 to 1.
type RGB [3]float32

// White is the colour of the paper.
var White = RGB{1, 1, 1}

// Distance is the greatest difference in any part.
func (c RGB) Distance(d RGB) float32 {
	return max(c[0]-d[0], d[0]-c[0], c[1]-d[1], d[1]-c[1], c[2]-d[2], d[2]-c[2])
}

// Mix returns the colour that is so much of the way from c to d.
func (c RGB) Mix(d RGB, share float32) RGB {
	return RGB{c[0] + (d[0]-c[0])*share, c[1] + (d[1]-c[1])*share, c[2] + (d[2]-c[2])*share}
}

// Bytes returns the colour in eight bits a part.
func (c RGB) Bytes() [3]byte {
	return [3]byte{byte(c[0]*255 + 0.5), byte(c[1]*255 + 0.5), byte(c[2]*255 + 0.5)}
}

// Space is a colour space. One that is not understood is nil.
type Space struct {
	// Components is how many numbers make a colour.
	Components int
	// Indexed: the one component is a place in a palette.
	Indexed bool
	// tints: the components are amounts of ink.
	tints   bool
	convert func([]float64) RGB
}

// The device spaces. Calibrated and profiled spaces are read as the one with as many components.
var (
	DeviceGray = &Space{Components: 1, convert: func(c []float64) RGB { return RGB{unit(c[0]), unit(c[0]), unit(c[0])} }}
	DeviceRGB  = &Space{Components: 3, convert: func(c []float64) RGB { return RGB{unit(c[0]), unit(c[1]), unit(c[2])} }}
	DeviceCMYK = &Space{Components: 4, convert: func(c []float64) RGB {
		white := 1 - unit(c[3])
		return RGB{(1 - unit(c[0])) * white, (1 - unit(c[1])) * white, (1 - unit(c[2])) * white}
	}}
	// lab keeps the lightness alone, which is what makes letters legible.
	lab = &Space{Components: 3, convert: func(c []float64) RGB { return RGB{}.Mix(White, unit(c[0]/100)) }}
)

func unit(v float64) float32 {
	if v > 0 {
		return float32(min(v, 1))
	}
	return 0
}

// Device returns the device space with so many components.
func Device(components int) *Space {
	switch components {
	case 1:
		return DeviceGray
	case 3:
		return DeviceRGB
	case 4:
		return DeviceCMYK
	}
	return nil
}

// Of converts components, and reports whether the space understands them.
func (s *Space) Of(components []float64) (RGB, bool) {
	if s == nil || len(components) != s.Components {
		return RGB{}, false
	}
	return s.convert(components), true
}

// Initial returns the colour that selecting the space selects.
func (s *Space) Initial() (RGB, bool) {
	switch {
	case s == nil || !s.Indexed && !s.tints:
		return RGB{}, s != nil
	case s.tints:
		return s.Of(slices.Repeat([]float64{1}, s.Components))
	}
	return s.Of([]float64{0})
}

// Named returns the space that needs no definition, as "DeviceRGB" does.
func Named(name string) *Space {
	switch name {
	case "DeviceGray", "CalGray", "G":
		return DeviceGray
	case "DeviceRGB", "CalRGB", "RGB":
		return DeviceRGB
	case "DeviceCMYK", "CMYK":
		return DeviceCMYK
	}
	return nil
}

// maxDepth ends spaces and functions that are defined by themselves.
const maxDepth = 4

// Load reads the definition of a space.
func Load(definition object.Value) *Space { return load(definition, maxDepth) }

func load(definition object.Value, depth int) *Space {
	if depth == 0 {
		return nil
	}
	switch family := definition.Name() + definition.Index(0).Name(); family {
	case "ICCBased":
		return Device(definition.Index(1).Key("N").Int())
	case "Lab":
		return lab
	case "Pattern": // The space of an uncoloured pattern's paint.
		return load(definition.Index(1), depth-1)
	case "Indexed", "I":
		return indexed(load(definition.Index(1), depth-1), definition.Index(2).Int(), definition.Index(3))
	case "Separation", "DeviceN":
		return tinted(definition.Index(1), load(definition.Index(2), depth-1), LoadFunction(definition.Index(3)))
	default:
		return Named(family)
	}
}

func indexed(base *Space, highest int, lookup object.Value) *Space {
	table := lookup.Bytes()
	if lookup.IsStream() {
		table, _ = lookup.Stream(nil) // A damaged table is too short.
	}
	if base == nil || base == lab || highest < 0 || len(table) < base.Components {
		return nil
	}
	palette, components := make([]RGB, min(highest+1, 256, len(table)/base.Components)), make([]float64, base.Components)
	for i := range palette {
		for k := range components {
			components[k] = float64(table[i*len(components)+k]) / 255
		}
		palette[i] = base.convert(components)
	}
	return &Space{Components: 1, Indexed: true, convert: func(c []float64) RGB {
		return palette[min(max(int(math.Round(c[0])), 0), len(palette)-1)]
	}}
}

func tinted(inks object.Value, alternate *Space, tint *Function) *Space {
	// The ink "None" is to leave no mark, but not every viewer knows that.
	if alternate == nil || tint == nil || inks.Name()+inks.Index(0).Name() == "None" ||
		tint.inputs != max(inks.Len(), 1) || tint.outputs != alternate.Components {
		return nil
	}
	return &Space{Components: tint.inputs, tints: true, convert: func(c []float64) RGB { return alternate.convert(tint.Of(c...)) }}
}
