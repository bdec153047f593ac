package picture

import (
	"bytes"
	"image"
	"image/color"
	_ "image/gif" // each format registers its decoder
	_ "image/jpeg"
	_ "image/png"
	"math"
	"slices"

	_ "golang.org/x/image/bmp" // likewise
	"golang.org/x/image/draw"
	_ "golang.org/x/image/tiff" // likewise
	_ "golang.org/x/image/webp"

	"chirograph/internal/document"
)

const (
	// maxDecoded is the most pixels that a picture may have: an A4 page at 600 dots to the inch.
	maxDecoded = 36 << 20
	// maxKept is the most that are compared: an A4 page at 200.
	maxKept = 4 << 20
)

// raster is a picture as it shows on white paper. Its planes are brightness, then two of colour.
type raster [3]plane

func (r *raster) size() (width, height int) { return r[0].width, r[0].height }

// pixelCount reads a picture's header. It is 0 for one that cannot be decoded.
func pixelCount(img *document.Image) int {
	width, height := img.Width, img.Height
	if img.File != nil {
		config, _, _ := image.DecodeConfig(bytes.NewReader(img.File))
		width, height = config.Width, config.Height
	}
	if width <= 0 || height <= 0 || width > maxDecoded/height {
		return 0
	}
	return width * height
}

// decode returns nil for a picture that is broken, too large, or in an unknown format.
func decode(img *document.Image) image.Image {
	count, bounds := pixelCount(img), image.Rect(0, 0, img.Width, img.Height)
	switch {
	case count == 0:
	case img.File != nil:
		if decoded, _, err := image.Decode(bytes.NewReader(img.File)); err == nil {
			return decoded
		}
	case img.Channels == 1 && len(img.Pixels) >= count:
		return &image.Gray{Pix: img.Pixels, Stride: img.Width, Rect: bounds}
	case img.Channels == 3 && len(img.Pixels) >= 3*count:
		decoded := image.NewRGBA(bounds)
		for i := range count {
			copy(decoded.Pix[4*i:], img.Pixels[3*i:3*i+3])
			decoded.Pix[4*i+3] = 0xFF
		}
		return decoded
	}
	return nil
}

// render returns a picture as cropped, masked and turned, or nil. One that is lost on white paper, as a white logo for a dark banner is, is shown on black.
func render(img *document.Image) *raster {
	decoded := decode(img)
	if decoded == nil || img.Turn%90 != 0 {
		return nil
	}
	r := flatten(decoded, img.Crop)
	if r != nil && img.Mask != nil {
		var mask *raster
		if decoded = decode(img.Mask); decoded != nil {
			mask = flatten(decoded, img.Crop)
		}
		if mask == nil {
			return nil
		}
		if r.applyMask(mask[0], img.Premultiplied); r.isNearlyBlank() {
			r.darkenClear(mask[0])
		}
	} else if r != nil && r.isNearlyBlank() {
		r.darkenClear(flatten(opacityOf{decoded}, img.Crop)[0])
	}
	if r != nil {
		for i := range r {
			r[i] = r[i].turned(img.Mirrored, (img.Turn/90%4+4)%4)
		}
	}
	return r
}

// isNearlyBlank allows for the fringe that scaling leaves round a white shape.
func (r *raster) isNearlyBlank() bool {
	const palest, tint = 0xD8, 8
	return slices.Min(r[0].pixels) > palest && !slices.ContainsFunc(r[1:], func(p plane) bool { return slices.Min(p.pixels) < 0x80-tint || slices.Max(p.pixels) > 0x80+tint })
}

// darkenClear makes the paper black where it shows.
func (r *raster) darkenClear(opacity plane) {
	if slices.Max(opacity.pixels) == 0 {
		return
	}
	for at, share := range opacity.scaled(r.size()).pixels {
		r[0].pixels[at] = uint8(int(r[0].pixels[at]) * int(share) / 0xFF)
	}
}

// opacityOf is white where an image is opaque, and black where it is clear.
type opacityOf struct{ image.Image }

func (o opacityOf) ColorModel() color.Model { return color.Gray16Model }

func (o opacityOf) At(x, y int) color.Color {
	_, _, _, alpha := o.Image.At(x, y).RGBA()
	return color.Gray16{Y: uint16(alpha)}
}

// flatten lays a part of an image on white, a row at a time, and reduces it to at most maxKept pixels.
func flatten(src image.Image, crop document.Box) *raster {
	bounds := src.Bounds()
	if crop != (document.Box{}) {
		at := func(share float32, length int) int { return int(math.Round(float64(share) * float64(length))) }
		width, height := bounds.Dx(), bounds.Dy()
		bounds = bounds.Intersect(image.Rect(at(crop.Left, width), at(crop.Top, height), at(crop.Right, width), at(crop.Bottom, height)).Add(bounds.Min))
	}
	if bounds.Empty() {
		return nil
	}
	scale := min(1, math.Sqrt(maxKept/float64(bounds.Dx()*bounds.Dy())))
	var scalers [3]*scaler
	var rows [3][]uint8
	for i := range scalers {
		scalers[i] = newScaler(bounds.Dx(), bounds.Dy(), max(1, int(scale*float64(bounds.Dx()))), max(1, int(scale*float64(bounds.Dy()))))
		rows[i] = make([]uint8, bounds.Dx())
	}
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		draw.Draw(line, line.Rect, src, image.Pt(bounds.Min.X, y), draw.Src)
		for x := range rows[0] {
			p := line.Pix[4*x : 4*x+4]
			paper := 0xFF - p[3]
			rows[0][x], rows[1][x], rows[2][x] = color.RGBToYCbCr(p[0]+paper, p[1]+paper, p[2]+paper)
		}
		for i := range scalers {
			scalers[i].add(rows[i])
		}
	}
	return &raster{scalers[0].out, scalers[1].out, scalers[2].out}
}

// The levels of white and black in each plane.
var white, black = [3]int{0xFF, 0x80, 0x80}, [3]int{0, 0x80, 0x80}

// applyMask lets the paper show where the mask is dark. The finer of the two sets the size: text may be all in the mask.
func (r *raster) applyMask(mask plane, premultiplied bool) {
	width, height := r.size()
	if len(mask.pixels) > width*height {
		width, height = mask.width, mask.height
	}
	mask = mask.scaled(width, height)
	for i := range r {
		r[i] = r[i].scaled(width, height)
		for at, opacity := range mask.pixels {
			// What the paper replaces is the picture's own colour, or the black that it was blended with.
			own := int(r[i].pixels[at])
			replaced := own
			if premultiplied {
				replaced = black[i]
			}
			r[i].pixels[at] = uint8(min(max(own+(white[i]-replaced)*int(0xFF-opacity)/0xFF, 0), 0xFF))
		}
	}
}

// stack puts strips of one width under each other.
func stack(strips []*raster) *raster {
	var whole raster
	width, _ := strips[0].size()
	for _, strip := range strips {
		for i, p := range strip {
			p = p.scaled(width, p.height)
			whole[i] = plane{append(whole[i].pixels, p.pixels...), width, whole[i].height + p.height}
		}
	}
	return &whole
}
