// Package bitmap turns a PDF's images into the model's. Most stay packed as they are, in a file
// format that can hold them, and are decoded only by whoever needs their pixels.
package bitmap

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg" // These are the formats that images are handed on in.
	_ "image/png"

	_ "golang.org/x/image/tiff" // The same.

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
)

// Limits on memory. An image that is past them has a digest and no pixels.
const (
	// maxPixels is more than a page that is scanned at 600 dots an inch has.
	maxPixels = 40 << 20
	// maxUnpacked bounds the bytes that are unpacked over a whole file, and maxDecoded those that are held to look at.
	maxUnpacked = 48 << 20
	maxDecoded  = 32 << 20
	// maxLookedAt bounds the bytes that are decoded over a whole file, since some are decoded again.
	maxLookedAt = 1 << 30
	// pixelCost is the work of decoding a byte, beside that of unpacking one.
	pixelCost = 2
)

// Bitmap is an image as it is stored.
type Bitmap struct {
	// Image is nil where the pixels cannot be had.
	Image         *document.Image
	Digest        string
	Width, Height int
	// Masked says that some of it may let the page show through.
	Masked bool
	mask   *document.Image
}

// Store loads the images of one file, each once. The zero Store is ready for use.
type Store struct {
	// Progress, if set, counts the work of unpacking.
	Progress              *object.Progress
	loaded                map[string]*Bitmap
	unpacked              int
	decoded               map[*document.Image]image.Image
	decodedSize, lookedAt int
}

// Load reads an image whose samples are in the given space. A stencil is painted in fill.
func (s *Store) Load(dict object.Value, space func() *colour.Space, fill colour.RGB) *Bitmap {
	digest, stencil := dict.Digest(), dict.Key("ImageMask").Bool()
	if stencil {
		digest = object.Digest(digest, fill.Bytes())
	}
	if b := s.loaded[digest]; b != nil {
		return b
	}
	if s.loaded == nil {
		s.loaded = map[string]*Bitmap{}
	}
	soft, hard := dict.Key("SMask"), dict.Key("Mask")
	b := &Bitmap{Digest: digest, Width: dict.Key("Width").Int(), Height: dict.Key("Height").Int()}
	b.Masked = stencil || soft.IsStream() || !hard.IsNull() || dict.Key("SMaskInData").Int() != 0
	s.loaded[digest] = b
	var mask *document.Image
	switch {
	case stencil:
		if mask = s.stencil(dict); mask != nil {
			b.Image = s.filled(mask, fill)
		}
	case soft.IsStream():
		b.Image, mask = s.read(dict, space(), false), s.read(soft, colour.DeviceGray, false)
	case hard.IsStream():
		b.Image, mask = s.read(dict, space(), false), s.stencil(hard)
	default:
		if b.Image = s.read(dict, space(), false); b.Image != nil {
			b.mask = b.Image.Mask
		}
		return b
	}
	if b.mask = mask; mask == nil || b.Image == nil {
		b.Image = nil
	} else {
		// The only matte that exporters use is black.
		b.Image.Mask, b.Image.Premultiplied = mask, !soft.Key("Matte").IsNull()
	}
	return b
}

// stencil reads a mask of one bit a pixel, in which 0 is opaque.
func (s *Store) stencil(dict object.Value) *document.Image {
	return s.read(dict, colour.DeviceGray, true)
}

func (s *Store) filled(like *document.Image, with colour.RGB) *document.Image {
	pixel := with.Bytes()
	channels := 3
	if pixel[0] == pixel[1] && pixel[1] == pixel[2] {
		channels = 1
	}
	if !s.afford(like.Width * like.Height * channels) {
		return nil
	}
	return &document.Image{Pixels: bytes.Repeat(pixel[:channels], like.Width*like.Height), Width: like.Width, Height: like.Height, Channels: channels}
}

func (s *Store) afford(size int) bool {
	if s.unpacked+size > maxUnpacked {
		return false
	}
	s.unpacked += size
	s.Progress.Add(pixelCost * size)
	return true
}

// Colour returns the colour at a point, in fractions from the top left, and reports whether it is known.
func (s *Store) Colour(of *document.Image, x, y float32) (colour.RGB, bool) {
	if of == nil {
		return colour.RGB{}, false
	}
	column, row := min(max(int(x*float32(of.Width)), 0), of.Width-1), min(max(int(y*float32(of.Height)), 0), of.Height-1)
	var pixel color.RGBA
	if of.File == nil {
		parts := of.Pixels[(row*of.Width+column)*of.Channels:]
		pixel = color.RGBA{R: parts[0], G: parts[of.Channels/2], B: parts[of.Channels-1]}
	} else if decoded := s.decode(of); decoded != nil {
		pixel, _ = color.RGBAModel.Convert(decoded.At(column, row)).(color.RGBA)
	} else {
		return colour.RGB{}, false
	}
	return colour.RGB{float32(pixel.R) / 255, float32(pixel.G) / 255, float32(pixel.B) / 255}, true
}

// Opacity is like Colour, for how much the bitmap hides there.
func (s *Store) Opacity(b *Bitmap, x, y float32) (float32, bool) {
	if !b.Masked || b.mask == nil {
		return 1, !b.Masked
	}
	grey, known := s.Colour(b.mask, x, y)
	return grey[0], known
}

func (s *Store) decode(of *document.Image) image.Image {
	decoded, ok := s.decoded[of]
	if ok {
		return decoded
	}
	if s.decoded == nil || s.decodedSize > maxDecoded && len(s.decoded) > 2 {
		s.decoded, s.decodedSize = map[*document.Image]image.Image{}, 0
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(of.File))
	cost := of.Width * of.Height * of.Channels
	if s.lookedAt += cost; err == nil && size.Width == of.Width && size.Height == of.Height && cost <= maxDecoded && s.lookedAt <= maxLookedAt {
		s.Progress.Add(pixelCost * cost)
		if found, _, err := image.Decode(bytes.NewReader(of.File)); err == nil {
			decoded = found
			s.decodedSize += cost
		}
	}
	s.decoded[of] = decoded
	return decoded
}

// Join stacks strips of one width into a picture, from the top down.
func (s *Store) Join(strips []*Bitmap) *Bitmap {
	whole := &Bitmap{Width: strips[0].Width}
	for _, strip := range strips {
		whole.Digest, whole.Height = object.Digest(whole.Digest, strip.Digest), whole.Height+strip.Height
	}
	if known := s.loaded[whole.Digest]; known != nil {
		return known
	}
	s.loaded[whole.Digest] = whole
	if min(whole.Width, whole.Height) < 1 || whole.Width > maxPixels/whole.Height || !s.afford(3*whole.Width*whole.Height) {
		return whole
	}
	pixels := make([]byte, 0, 3*whole.Width*whole.Height)
	for _, strip := range strips {
		for i := range strip.Width * strip.Height {
			x, y := (float32(i%strip.Width)+0.5)/float32(strip.Width), (float32(i/strip.Width)+0.5)/float32(strip.Height)
			own, known := s.Colour(strip.Image, x, y)
			opacity, alsoKnown := s.Opacity(strip, x, y)
			if !known || !alsoKnown {
				return whole
			}
			pixel := colour.White.Mix(own, opacity).Bytes()
			pixels = append(pixels, pixel[:]...)
		}
	}
	whole.Image = &document.Image{Pixels: pixels, Width: whole.Width, Height: whole.Height, Channels: 3}
	return whole
}
