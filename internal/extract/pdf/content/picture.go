package content

import (
	"regexp"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// mask says where a picture is opaque. Without samples, as when they cannot be decoded, it is so everywhere.
type mask struct {
	samples              []byte
	width, height, depth int
	// inverse says that low values are the opaque ones.
	inverse bool
}

// maxMask is in pixels. A page scanned at 600 dots an inch has fewer.
const maxMask = 40 << 20

// maskOf decodes an image's soft or hard mask, or the image itself if it is a stencil.
func (in *Interpreter) maskOf(image object.Value) *mask {
	if m := in.masks[image.ID()]; m != nil {
		return m
	}
	m, source := &mask{depth: 1, inverse: true}, image.Key("Mask")
	if image.Key("ImageMask").Bool() {
		source = image
	} else if soft := image.Key("SMask"); soft.IsStream() {
		source, m.depth, m.inverse = soft, soft.Key("BitsPerComponent").Int(), false
	}
	m.width, m.height = source.Key("Width").Int(), source.Key("Height").Int()
	m.inverse = m.inverse != (source.Key("Decode").Index(0).Float() > 0.5)
	if min(m.width, m.height, m.depth) > 0 && m.depth <= 16 && m.width <= maxMask/m.height {
		if samples, err := source.Stream(nil); err == nil && len(samples) >= m.stride()*m.height {
			m.samples = samples
		}
	}
	in.masks[image.ID()] = m
	return m
}

func (m *mask) stride() int { return (m.width*m.depth + 7) / 8 }

// isOpaque takes a point of the unit square. A sample's first bit tells whether it is more than half opaque.
func (m *mask) isOpaque(p point) bool {
	if m.samples == nil {
		return true
	}
	row, column := int((1-p.y)*float32(m.height)), int(p.x*float32(m.width))
	bit := min(max(column, 0), m.width-1) * m.depth
	high := m.samples[min(max(row, 0), m.height-1)*m.stride()+bit/8]<<(bit%8) >= 0x80
	return high != m.inverse
}

// covers tells a patch, which is opaque all over a letter, from the strokes of a signature or a seal.
func (m *mask) covers(g *Glyph, toImage *matrix) bool {
	x, y := g.centre()
	for i := range 25 {
		across, down := float32(i%5-2), float32(i/5-2)
		if !m.isOpaque(toImage.apply(float64(x+across*g.Size/8), float64(y+down*g.Size/8))) {
			return false
		}
	}
	return true
}

// drawImage takes no value for an inline image.
func (in *Interpreter) drawImage(image object.Value) {
	s := &in.state
	box := s.ctm.bounds([]float64{0, 0, 1, 1}).Intersect(s.clip)
	switch {
	case box.IsEmpty() || in.top().off || s.fill.alpha*s.fade < faintest || len(in.page.Images) == maxPaints:
	case min(box.Width(), box.Height()) < 1.5: // Some producers draw their rules so.
		in.paintBox(box, ink{alpha: 1}, true)
	default:
		in.page.Images = append(in.page.Images, Image{Box: box, ID: image.ID()})
		in.canvas.add(paint{box: box})
		if s.showsThrough(s.fill.alpha) {
			return
		}
		masked := image.Key("ImageMask").Bool() || !image.Key("Mask").IsNull() || image.KeyID("SMask") != 0
		if masked || !s.ctm.keepsAxes() {
			in.coverWithin(box, image)
		} else {
			in.cover(box, true)
		}
	}
}

// coverWithin hides the glyphs under the opaque parts of an image that does not fill its box.
func (in *Interpreter) coverWithin(box document.Box, image object.Value) {
	toImage := in.state.ctm.inverse()
	for g := range in.glyphsIn(box) {
		x, y := g.centre()
		at := toImage.apply(float64(x), float64(y))
		if g.Marks&document.Hidden == 0 && (document.Box{Right: 1, Bottom: 1}).Contains(at.x, at.y) && in.spend(25) && in.maskOf(image).covers(g, &toImage) {
			g.Marks |= document.Hidden
			g.unseen, g.covered = true, true
		}
	}
}

// pictograph leaves out tick boxes and plain shapes, which answer questions on forms.
var pictograph = regexp.MustCompile(`^[\x{231a}-\x{23ff}\x{2600}-\x{260f}\x{2614}-\x{2712}\x{2719}-\x{27bf}\x{2b50}\x{1f300}-\x{1faff}]`)

// revealEmoji makes an invisible pictograph count as seen under a picture of its own size, which is how Word draws one.
func (in *Interpreter) revealEmoji(image Image) {
	for g := range in.glyphsIn(image.Box) {
		if g.unseen && !g.covered && max(image.Box.Width(), image.Box.Height()) < 2*g.Size && pictograph.MatchString(g.Text) {
			g.Marks &^= document.Hidden
			g.unseen = false
		}
	}
}

// noteCovered reports wording under a picture, which may show other words in its place.
func (in *Interpreter) noteCovered() {
	if len(in.page.Images) == 0 {
		return
	}
	if in.revealOCR() {
		in.page.Unread = append(in.page.Unread, "the page is a scan, and its text layer may differ from what it shows")
		return
	}
	for _, image := range in.page.Images {
		in.revealEmoji(image)
		for g := range in.glyphsIn(image.Box) {
			if r, _ := utf8.DecodeRuneInString(g.Text); g.unseen && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				in.unread("a picture stands in the place of some wording")
			}
		}
	}
}

// revealOCR makes the text behind a scan count as visible, if that is what the page is.
func (in *Interpreter) revealOCR() bool {
	unseen := 0
	for i := range in.page.Glyphs {
		if in.page.Glyphs[i].unseen {
			unseen++
		}
	}
	if in.page.ImageShare(func(Image) bool { return true }) < 0.3 || 3*unseen <= len(in.page.Glyphs) {
		return false
	}
	for i := range in.page.Glyphs {
		if g := &in.page.Glyphs[i]; g.unseen {
			g.Marks &^= document.Hidden
		}
	}
	return true
}

// ImageShare returns how much of the page the images that count take up.
func (p *Page) ImageShare(counts func(Image) bool) float32 {
	var area float32
	for _, image := range p.Images {
		if counts(image) {
			area += image.Box.Area()
		}
	}
	return area / max(p.Width*p.Height, 1)
}
