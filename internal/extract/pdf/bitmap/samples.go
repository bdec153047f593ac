package bitmap

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
)

// samples says how an image's bytes make pixels.
type samples struct {
	space                *colour.Space
	width, height, depth int
	// decode has the least and the greatest value of each component.
	decode []float64
	// key has, likewise, the samples that are not painted.
	key []float64
}

func (m *samples) stride() int { return (m.width*m.space.Components*m.depth + 7) / 8 }

// read returns nil for an image that it cannot turn into pixels. A stencil comes as a mask: white where it paints.
func (s *Store) read(dict object.Value, space *colour.Space, stencil bool) *document.Image {
	m := samples{space, dict.Key("Width").Int(), dict.Key("Height").Int(), dict.Key("BitsPerComponent").Int(), dict.Key("Decode").Floats(), nil}
	if stencil {
		m.depth = 1
	} else if dict.KeyID("SMask") == 0 {
		m.key = dict.Key("Mask").Floats()
	}
	if space == nil || min(m.width, m.height) < 1 || m.width > maxPixels/m.height || !slices.Contains([]int{1, 2, 4, 8, 16}, m.depth) {
		return nil
	}
	if len(m.decode) != 2*space.Components {
		m.decode = m.usualDecode()
	}
	if stencil {
		slices.Reverse(m.decode)
	}
	if file := m.asFile(dict); file != nil {
		return &document.Image{File: file, Width: m.width, Height: m.height, Channels: min(space.Components, 3)}
	}
	// Its stream is unpacked only as far as it should reach, so that no image can swell.
	size := m.stride() * m.height
	if !s.afford(max(size, m.width*m.height*m.channels())) {
		return nil
	}
	data, err := dict.Samples(size)
	if err != nil || len(data) < size {
		return nil
	}
	return m.unpack(data)
}

func (m *samples) usualDecode() []float64 {
	if m.space.Indexed {
		return []float64{0, float64(int(1)<<m.depth - 1)}
	}
	return slices.Repeat([]float64{0, 1}, m.space.Components)
}

// isPlain reports whether the samples are grey or RGB just as image files hold them.
func (m *samples) isPlain() bool {
	return (m.space == colour.DeviceGray || m.space == colour.DeviceRGB) && len(m.key) == 0 && slices.Equal(m.decode, m.usualDecode())
}

func (m *samples) channels() int {
	if m.space == colour.DeviceGray {
		return 1
	}
	return 3
}

func (m *samples) unpack(data []byte) *document.Image {
	channels, count := m.channels(), m.space.Components
	out := &document.Image{Width: m.width, Height: m.height, Channels: channels}
	if m.isPlain() && m.depth == 8 {
		out.Pixels = data[:m.stride()*m.height]
		return out
	}
	if len(m.key) == 2*count {
		out.Mask = &document.Image{Width: m.width, Height: m.height, Channels: 1}
	}
	out.Pixels = make([]byte, 0, m.width*m.height*channels)
	// Pictures have few colours or long runs, so each is remembered by its last sample.
	type conversion struct {
		samples string
		pixel   [3]byte
		opacity byte
	}
	var recent [256]conversion
	own, kept := make([]byte, count), min(m.depth, 8)
	for row := range slices.Chunk(data[:m.stride()*m.height], m.stride()) {
		for bit := 0; bit < m.width*count*m.depth; {
			for k := range own {
				own[k] = row[bit/8] << (bit % 8) >> (8 - kept)
				bit += m.depth
			}
			c := &recent[own[count-1]]
			if c.samples != string(own) {
				c.samples = string(own)
				c.pixel, c.opacity = m.convert(own, kept)
			}
			if out.Pixels = append(out.Pixels, c.pixel[:channels]...); out.Mask != nil {
				out.Mask.Pixels = append(out.Mask.Pixels, c.opacity)
			}
		}
	}
	return out
}

func (m *samples) convert(own []byte, depth int) (pixel [3]byte, opacity byte) {
	components := make([]float64, len(own))
	for k, sample := range own {
		v := float64(sample)
		components[k] = m.decode[2*k] + v/float64(int(1)<<depth-1)*(m.decode[2*k+1]-m.decode[2*k])
		if len(m.key) == 2*len(own) && (v < m.key[2*k] || v > m.key[2*k+1]) {
			opacity = 0xff
		}
	}
	shown, _ := m.space.Of(components)
	return shown.Bytes(), opacity
}
