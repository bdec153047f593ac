package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"chirograph/internal/document"
)

// Picture is a view for a person to look at.
type Picture struct {
	View
	// Marks are boxes on the page to draw attention to.
	Marks []document.Box
	// Quarters is how many quarter turns anticlockwise make it upright.
	Quarters int
}

// PNG draws a picture, and says what box it shows.
func (f *File) PNG(p Picture) ([]byte, document.Box, error) {
	p.Grey = false
	drawn, box, err := f.Draw(p.View)
	if err != nil {
		return nil, box, err
	}
	canvas := drawn.(*image.RGBA)
	scale := float32(canvas.Rect.Dx()) / box.Width()
	pixel := func(points float32) int { return int(scale * points) }
	for _, m := range p.Marks {
		outline(canvas, image.Rect(pixel(m.Left-box.Left), pixel(m.Top-box.Top), pixel(m.Right-box.Left)+1, pixel(m.Bottom-box.Top)+1))
	}
	for range p.Quarters {
		canvas = turned(canvas)
	}
	var file bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, coarse(canvas))
	return file.Bytes(), box, err
}

func outline(canvas *image.RGBA, r image.Rectangle) {
	draw.Draw(canvas, r, image.NewUniform(color.NRGBA{255, 200, 0, 60}), image.Point{}, draw.Over)
	outer, red := r.Inset(-2), image.NewUniform(color.RGBA{204, 0, 0, 255})
	for _, side := range []image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, r.Min.Y), image.Rect(outer.Min.X, r.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, r.Min.Y, r.Min.X, r.Max.Y), image.Rect(r.Max.X, r.Min.Y, outer.Max.X, r.Max.Y),
	} {
		draw.Draw(canvas, side, red, image.Point{}, draw.Src)
	}
}

// turned turns a picture a quarter anticlockwise.
func turned(from *image.RGBA) *image.RGBA {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewRGBA(image.Rect(0, 0, height, width))
	for y := range height {
		for x := range width {
			to.SetRGBA(y, width-1-x, from.RGBAAt(x, y))
		}
	}
	return to
}

// palette has 16 greys, and then 6 levels of each colour.
var palette = func() (all color.Palette) {
	for level := range uint8(16) {
		all = append(all, color.Gray{Y: 17 * level})
	}
	for i := range uint8(6 * 6 * 6) {
		all = append(all, color.RGBA{51 * (i / 36), 51 * (i / 6 % 6), 51 * (i % 6), 255})
	}
	return all
}()

// coarse keeps the colours of palette. A scan's grain would otherwise make the file several times as large.
func coarse(canvas *image.RGBA) *image.Paletted {
	out := image.NewPaletted(canvas.Rect, palette)
	for i := range out.Pix {
		r, g, b := int(canvas.Pix[4*i]), int(canvas.Pix[4*i+1]), int(canvas.Pix[4*i+2])
		if max(r, g, b)-min(r, g, b) < 24 {
			out.Pix[i] = uint8((g + 8) / 17)
		} else {
			out.Pix[i] = uint8(16 + (r+25)/51*36 + (g+25)/51*6 + (b+25)/51)
		}
	}
	return out
}
